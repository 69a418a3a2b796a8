//! The one interpreter that plays every code.
//!
//! Arrays here are indexed by *steps*, the distance from the giver: 0 is the giver and 1 is LH1.

use super::case::first_pick;
use super::in_turn::{InTurn, Value};
use super::ranking::Ranking;
use super::{
    Action, Advice, Block, Case, ClueTable, Facts, Look, Marking, Meaning, Pick, Place, Script,
    Sight,
};
use crate::game::{
    Card, CardSet, Clue, Event, Hand, MAX_PLAYERS, Move, Outcome, Rules, Seat, Slot, Slots, Table,
    Variant,
};

/// The pick of each hand. The giver's and the observer's own are the default, which adds nothing.
pub(crate) type Picks = [Pick; MAX_PLAYERS];

/// How the holders of one playable card decide who plays it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Settle {
    /// Each discards it, unless a playable card has been discarded since the clue.
    AnyDiscard,
    /// Each discards it, unless some named card has been discarded by every holder that it sees.
    LastHolder,
    /// The offset names the later holder's seat, so the first holder can take it off again.
    Offset,
}

/// What a code does when two receivers' named cards are the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Duplicates {
    /// Added to the value of each holder but the first, by steps.
    pub(crate) offsets: [u8; MAX_PLAYERS],
    pub(crate) settle: Settle,
}

/// The other hands that a code reads when it values one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Whose {
    pub(crate) giver: bool,
    pub(crate) earlier: bool,
    pub(crate) later: bool,
}

impl Whose {
    /// Those hands as a mask of steps, for the hand at `steps`.
    pub(crate) fn mask(self, steps: usize) -> u8 {
        let earlier = (1 << steps) - 2;
        let later = !0 << (steps + 1);
        u8::from(self.giver) | (earlier * u8::from(self.earlier)) | (later * u8::from(self.later))
    }
}

/// A hat code: how hands get values, which clue stands for each sum, and what each value means.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Code {
    pub(crate) name: String,
    pub(crate) clues: ClueTable,
    cases: Vec<Case>,
    /// By value.
    meanings: Vec<Option<Meaning>>,
    /// The action and place of each value's meaning, apart so that they stay in the cache.
    orders: [(Action, Place); 256],
    pub(crate) duplicates: Option<Duplicates>,
    pub(crate) whose: Whose,
    pub(crate) marking: Marking,
    /// The value of a hand that fits no case.
    pub(crate) otherwise: u8,
    ranking: Ranking,
    /// If it is decoded in turn: what then stands in for its cases, marks and rule for duplicates.
    pub(crate) in_turn: Option<Box<InTurn>>,
    pub(crate) script: Option<Script>,
    /// Whether its slots count from the newest card, as 1.
    pub(crate) from_newest: bool,
}

/// What a receiver makes of a clue.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Reading {
    pub(crate) advice: Advice,
    /// The total of the values that it sees.
    pub(crate) seen: u16,
    /// The later receiver whose duplicate offset it took off its remainder.
    pub(crate) unseen_offset: Option<u8>,
    /// For each other receiver, the mask of the seen receivers that name the same card. Filled in
    /// only where the code needs it.
    pub(crate) holders: [u8; MAX_PLAYERS],
}

/// What has happened since a clue, as far as it settles duplicates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Since {
    /// The players who have discarded a card that was playable then, as a mask of steps.
    pub(crate) discarded_playable: u8,
}

impl Since {
    /// Follows a move made after `giver`'s clue. `table` is as it was before the move.
    #[inline(always)]
    pub(crate) fn observe(&mut self, giver: Seat, table: &Table, event: &Event) {
        if let Outcome::Discarded(card) = event.outcome
            && table.playable().contains(card)
        {
            self.discarded_playable |= 1 << table.rules().distance(giver, event.seat);
        }
    }
}

impl Code {
    /// A code with no duplicate rule that reads no other hand.
    pub(crate) fn new(
        name: &str,
        clues: ClueTable,
        cases: Vec<Case>,
        meanings: Vec<Option<Meaning>>,
    ) -> Self {
        Self {
            name: name.to_owned(),
            ranking: Ranking::new(&cases),
            orders: std::array::from_fn(|value| match meanings.get(value) {
                Some(Some(meaning)) => (meaning.action, meaning.place),
                _ => (Action::Nothing, Place::Nowhere),
            }),
            clues,
            cases,
            meanings,
            duplicates: None,
            whose: Whose::default(),
            marking: Marking::Touched,
            otherwise: 0,
            in_turn: None,
            script: None,
            from_newest: false,
        }
    }

    /// The same code for the hands of these rules, on which the slots from the newest depend.
    pub(crate) fn fitted(mut self, rules: &Rules) -> Self {
        let size = rules.hand_size() as u8;
        for (meaning, order) in self.meanings.iter_mut().zip(&mut self.orders) {
            if let Some(Meaning {
                place: place @ Place::FromNewest { .. },
                ..
            }) = meaning
            {
                *place = place.for_hands_of(size);
                order.1 = place.slot(Slots::EMPTY).map_or(Place::Nowhere, Place::Slot);
            }
        }
        if self
            .cases
            .iter()
            .any(|it| it.add != it.add.for_hands_of(size))
        {
            (self.cases.iter_mut()).for_each(|it| it.add = it.add.for_hands_of(size));
            self.ranking = Ranking::new(&self.cases);
        }
        if let Some(in_turn) = &mut self.in_turn {
            for choice in &mut in_turn.choices {
                if let Value::Sum(_, add) = &mut choice.value {
                    *add = add.for_hands_of(size);
                }
            }
            in_turn.learn(&self.meanings);
        }
        self
    }

    /// The name that outputs show.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The number of sums.
    pub fn modulus(&self) -> u8 {
        self.clues.modulus()
    }

    pub(crate) fn cases(&self) -> &[Case] {
        &self.cases
    }

    #[inline]
    pub(crate) fn meaning(&self, value: u8) -> Option<&Meaning> {
        self.meanings.get(usize::from(value))?.as_ref()
    }

    pub(crate) fn meanings(&self) -> impl Iterator<Item = &Meaning> {
        self.meanings.iter().flatten()
    }

    /// Whether a value or its meaning depends on the marks.
    pub(crate) fn reads_marks(&self) -> bool {
        self.cases.iter().any(|case| case.marked.is_some())
            || (self.meanings()).any(|meaning| matches!(meaning.place, Place::Unmarked(_)))
    }

    pub(crate) fn reads_last_token(&self) -> bool {
        (self.cases.iter()).any(|case| case.receivers[0] != case.receivers[1])
    }

    /// Whether one hand's pick depends on another hand.
    pub(crate) fn reads_other_hands(&self) -> bool {
        self.whose != Whose::default() && self.cases.iter().any(|case| case.elsewhere.is_some())
    }

    /// Whether some value calls for a move.
    pub(crate) fn instructs(&self) -> bool {
        (self.meanings()).any(|meaning| meaning.action.calls_for_a_move())
    }

    /// The first case that some card fits, and of those cards the preferred, then by age.
    ///
    /// Whether a card fits, and which of two comes first, depends on no third card. So the pick is
    /// the best card of the hand in one fixed order, which is what the verifier builds on, and
    /// what lets play look each card up in a [`Ranking`].
    #[inline]
    pub(crate) fn pick(&self, facts: &Facts, look: &Look) -> Pick {
        first_pick(&self.cases, facts, look).unwrap_or(Pick {
            value: self.otherwise,
            ..Pick::default()
        })
    }

    /// The pick in which the case with this index names a card.
    #[inline]
    pub(crate) fn naming(&self, index: usize, slot: Slot, card: Card) -> Pick {
        self.cases[index].naming(index, slot, card)
    }

    /// The pick of a receiver's hand, looked up.
    #[inline(always)]
    fn look_up(&self, sight: &Sight, receiver: (usize, Seat, &Hand)) -> Pick {
        let elsewhere = || sight.faces(self.whose.mask(receiver.0));
        self.ranking
            .pick(sight, receiver, elsewhere, self.otherwise)
    }

    /// The pick of a hand that the sight shows.
    #[inline(always)]
    pub(crate) fn pick_at(&self, sight: &Sight, steps: usize) -> Pick {
        let seat = sight.seat(steps);
        self.look_up(sight, (steps, seat, &sight.hand(seat)))
    }

    /// The pick of every receiver's hand that the sight shows.
    #[inline]
    pub(crate) fn picks(&self, sight: &Sight) -> Picks {
        let mut picks = Picks::default();
        for receiver in sight.receivers() {
            picks[receiver.0] = self.look_up(sight, receiver);
        }
        picks
    }

    /// The value of the pick at `steps`, with its offset if it repeats one of the `earlier` cards,
    /// which it then joins.
    #[inline(always)]
    fn value(&self, steps: usize, pick: &Pick, earlier: &mut CardSet) -> u8 {
        let repeats = earlier.meets(pick.shared);
        *earlier |= pick.shared;
        pick.value + if repeats { self.offset(steps) } else { 0 }
    }

    /// What the receiver at `steps` adds for naming the same card as an earlier one.
    #[inline(always)]
    fn offset(&self, steps: usize) -> u8 {
        self.duplicates
            .as_ref()
            .map_or(0, |rule| rule.offsets[steps])
    }

    /// The values of the picks, with the offset for each that repeats an earlier one's card.
    #[inline]
    pub(crate) fn values(&self, picks: &Picks) -> [u8; MAX_PLAYERS] {
        let mut earlier = CardSet::EMPTY;
        std::array::from_fn(|steps| self.value(steps, &picks[steps], &mut earlier))
    }

    /// The total of the values, not reduced.
    #[inline]
    pub(crate) fn total(&self, picks: &Picks) -> u32 {
        self.values(picks).into_iter().map(u32::from).sum()
    }

    /// The [`Self::total`] of the sight's [`Self::picks`], without storing them.
    #[inline(always)]
    pub(super) fn total_seen(&self, sight: &Sight) -> u32 {
        let quick = self
            .ranking
            .quick_total(sight, self.otherwise, |steps| self.offset(steps));
        quick.unwrap_or_else(|| self.total_in_full(*sight))
    }

    #[inline(never)]
    fn total_in_full(&self, sight: Sight) -> u32 {
        let (mut total, mut earlier) = (0, CardSet::EMPTY);
        for receiver in sight.receivers() {
            let pick = self.look_up(&sight, receiver);
            total += u32::from(self.value(receiver.0, &pick, &mut earlier));
        }
        total
    }

    /// The clue that the giver must give, from the giver's own sight. `None` if the table has no
    /// clue for the sum or names a player who is not there. The rules may still refuse the clue.
    #[inline(always)]
    pub(crate) fn clue(&self, variant: &Variant, sight: &Sight) -> Option<Move> {
        self.clue_for(variant, sight, self.clues.reduce(self.total_seen(sight)))
    }

    /// [`Self::clue`] for a known sum.
    #[inline(always)]
    pub(crate) fn clue_for(&self, variant: &Variant, sight: &Sight, sum: u8) -> Option<Move> {
        let (steps, signal) = self.clues.signal(sum).filter(|to| to.0 < sight.players())?;
        let to = sight.seat(steps);
        let clue = signal.clue(variant, sight.hand(to), Slot::new(0))?;
        Some(Move::Clue(to, clue))
    }

    /// A legal clue for a sum, by the giver's sight, for any table of clues.
    #[inline]
    pub(crate) fn send(&self, sight: &Sight, sum: u8) -> Result<Move, Block> {
        let mut hands = [Hand::EMPTY; MAX_PLAYERS];
        (sight.receivers()).for_each(|(steps, _, hand)| hands[steps] = *hand);
        let (steps, clue) = self.clues.send(sight.view.rules(), sum, &hands)?;
        Ok(Move::Clue(sight.seat(steps), clue))
    }

    /// The sum that a clue stands for, for any table of clues. `table` is as it was before it.
    #[inline]
    pub(crate) fn sum_heard(&self, table: &Table, event: &Event) -> Option<u8> {
        let (Move::Clue(to, clue), Outcome::Clued(touched)) = (event.action, event.outcome) else {
            return None;
        };
        let steps = table.rules().distance(event.seat, to);
        self.clues.heard(steps, clue, touched, table.hand_len(to))
    }

    /// What a receiver makes of a clue. `None` if the clue is not in the table.
    #[inline(always)]
    pub(crate) fn read(&self, sight: &Sight, to: Seat, clue: Clue) -> Option<Reading> {
        let sum = self.clues.sum(sight.steps(to), clue)?;
        Some(self.read_sum(sight, sum))
    }

    /// The value that [`Self::read`] gives, for a code with no rule for duplicates.
    #[inline(always)]
    pub(crate) fn read_value(&self, sight: &Sight, to: Seat, clue: Clue) -> Option<u8> {
        debug_assert_eq!(self.duplicates, None);
        let sum = self.clues.sum(sight.steps(to), clue)?;
        Some(self.clues.remainder(sum, self.total_seen(sight)))
    }

    /// [`Self::read`] for a known sum.
    #[inline(always)]
    pub(crate) fn read_sum(&self, sight: &Sight, sum: u8) -> Reading {
        let own = sight.view.seat();
        let advised = |reading: Reading| Reading {
            advice: self.advice_among(reading.advice.value, sight.unmarked(own)),
            ..reading
        };
        match self.duplicates.map(|rule| rule.settle) {
            Some(Settle::LastHolder | Settle::Offset) => advised(self.decode_in_full(*sight, sum)),
            Some(Settle::AnyDiscard) | None => advised(self.subtract(sum, self.total_seen(sight))),
        }
    }

    /// The same for a receiver who has the sight's picks at hand.
    #[inline(always)]
    pub(crate) fn read_picks(&self, sight: &Sight, picks: &Picks, sum: u8) -> Reading {
        let reading = self.decode(picks, sight.own_steps(), sight.players(), sum);
        let advice = self.advice_among(reading.advice.value, sight.unmarked(sight.view.seat()));
        Reading { advice, ..reading }
    }

    /// What a value says to do, whatever its card.
    #[inline(always)]
    pub(crate) fn action(&self, value: u8) -> Action {
        self.orders[usize::from(value)].0
    }

    #[inline(never)]
    fn decode_in_full(&self, sight: Sight, sum: u8) -> Reading {
        self.decode(&self.picks(&sight), sight.own_steps(), sight.players(), sum)
    }

    /// The reading of a sum, less the total `seen`, before any rule for duplicates.
    #[inline(always)]
    fn subtract(&self, sum: u8, seen: u32) -> Reading {
        let mut reading = Reading {
            seen: seen as u16,
            ..Reading::default()
        };
        reading.advice.value = self.clues.remainder(sum, seen);
        reading
    }

    /// The arithmetic of the receiver at `steps`, who sees `picks`. Of the advice it fills in the
    /// value alone.
    #[inline]
    pub(crate) fn decode(&self, picks: &Picks, steps: usize, players: usize, sum: u8) -> Reading {
        let mut reading = self.subtract(sum, self.total(picks));
        let value = reading.advice.value;
        if let Some(later) = self.unseen_offset(value, steps, players) {
            reading.advice.value -= self.offset(later);
            reading.unseen_offset = Some(later as u8);
        }
        let by_last_holder = self
            .duplicates
            .is_some_and(|rule| rule.settle == Settle::LastHolder);
        if by_last_holder && self.orders[usize::from(value)].0 == Action::Duplicate {
            reading.holders = picks.map(|pick| {
                let same = |other: usize| u8::from(picks[other].shared.meets(pick.shared));
                (1..players).fold(0, |mask, other| mask | same(other) << other)
            });
        }
        reading
    }

    /// The later receiver whose offset the remainder of the receiver at `steps` holds, where the
    /// offsets name seats.
    #[inline(always)]
    fn unseen_offset(&self, remainder: u8, steps: usize, players: usize) -> Option<usize> {
        let rule = self
            .duplicates
            .as_ref()
            .filter(|rule| rule.settle == Settle::Offset)?;
        let plays = |value: u8| self.orders[usize::from(value)].0 == Action::Play;
        (steps + 1..players).find(|&later| {
            remainder
                .checked_sub(rule.offsets[later])
                .is_some_and(plays)
        })
    }

    /// What a value tells the holder of `len` cards with these marks.
    #[inline(always)]
    pub(crate) fn advice(&self, value: u8, len: usize, marks: Slots) -> Advice {
        self.advice_among(value, Slots::below(len) - marks)
    }

    #[inline(always)]
    pub(super) fn advice_among(&self, value: u8, unmarked: Slots) -> Advice {
        let (action, place) = self.orders[usize::from(value)];
        let slot = place.slot(unmarked);
        let action = slot.map_or(Action::Nothing, |_| action);
        Advice {
            value,
            action,
            slot,
        }
    }

    /// Every receiver's advice by *seat*, as this sight's seat works it out. It may be the giver.
    #[inline]
    pub(crate) fn read_all(
        &self,
        sight: &Sight,
        to: Seat,
        clue: Clue,
    ) -> Option<[Advice; MAX_PLAYERS]> {
        let (mut all, mut picks) = ([Advice::default(); MAX_PLAYERS], [0; MAX_PLAYERS]);
        let (mut seen, mut earlier) = (0, CardSet::EMPTY);
        for receiver @ (steps, seat, _) in sight.receivers() {
            let pick = self.look_up(sight, receiver);
            let value = self.value(steps, &pick, &mut earlier);
            (picks[steps], seen) = (pick.value, seen + u32::from(value));
            all[seat.index()] = self.advice_among(value, sight.unmarked(seat));
        }
        let own = sight.own_steps();
        if own != 0 {
            let sum = self.clues.sum(sight.steps(to), clue)?;
            let mut advise = |seat: Seat, value| {
                all[seat.index()] = self.advice_among(value, sight.unmarked(seat));
            };
            let mut value = self.clues.remainder(sum, seen);
            if let Some(later) = self.unseen_offset(value, own, sight.players()) {
                value -= self.offset(later);
                advise(sight.seat(later), picks[later] + self.offset(later));
            }
            advise(sight.view.seat(), value);
        }
        Some(all)
    }

    /// Whether the holder of a duplicate plays it now, rather than discards it.
    #[inline]
    fn plays_duplicate(&self, reading: &Reading, since: Since) -> bool {
        let discarders = since.discarded_playable;
        match self.duplicates.map(|rule| rule.settle) {
            Some(Settle::AnyDiscard) => discarders != 0,
            Some(Settle::LastHolder) => {
                (reading.holders.iter()).any(|&holders| holders != 0 && holders & !discarders == 0)
            }
            Some(Settle::Offset) | None => false,
        }
    }

    /// The move that a reading calls for now, if any.
    #[inline(always)]
    pub(crate) fn follow(&self, reading: &Reading, since: Since) -> Option<Move> {
        let slot = reading.advice.slot?;
        match reading.advice.action {
            Action::Play => Some(Move::Play(slot)),
            Action::Duplicate if self.plays_duplicate(reading, since) => Some(Move::Play(slot)),
            Action::Discard | Action::Duplicate => Some(Move::Discard(slot)),
            Action::Hold | Action::Nothing => None,
        }
    }
}
