//! The one interpreter that plays every code.
//!
//! Arrays here are indexed by *steps*, the distance from the giver: 0 is the giver and 1 is LH1.

use super::{Action, Advice, Case, ClueTable, Facts, Look, Marking, Meaning, Pick, Place, Sight};
use crate::game::{
    Card, CardSet, Clue, Event, Hand, MAX_PLAYERS, Move, Outcome, Seat, Slot, Slots, Table, Variant,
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
    pub(crate) duplicates: Option<Duplicates>,
    pub(crate) whose: Whose,
    pub(crate) marking: Marking,
    /// The value of a hand that fits no case.
    pub(crate) otherwise: u8,
    /// Whether every case [`is_plain`](Case::is_plain).
    plain: bool,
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
    #[inline]
    pub(crate) fn observe(&mut self, giver: Seat, table: &Table, event: &Event) {
        if let Outcome::Discarded(card) = event.outcome {
            let playable = u8::from(table.playable().contains(card));
            self.discarded_playable |= playable << table.rules().distance(giver, event.seat);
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
            plain: cases.iter().all(Case::is_plain),
            clues,
            cases,
            meanings,
            duplicates: None,
            whose: Whose::default(),
            marking: Marking::Touched,
            otherwise: 0,
        }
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
    /// the best card of the hand in one fixed order, which is what the verifier builds on.
    #[inline]
    pub(crate) fn pick(&self, facts: &Facts, look: &Look) -> Pick {
        let held = look.hand.faces();
        for (index, case) in self.cases.iter().enumerate() {
            let (faces, slots) = if self.plain {
                (held & case.kinds.among(&facts.kinds), Slots::below(8))
            } else {
                case.fitting(facts, look, held)
            };
            if faces.is_empty() {
                continue;
            }
            let fitting = look.hand.slots(case.prefer.narrow(faces)) & slots;
            let slot = case.age.of(fitting).expect("a fitting face is in the hand");
            return self.naming(index, slot, look.hand.card(slot));
        }
        Pick {
            value: self.otherwise,
            ..Pick::default()
        }
    }

    /// The pick in which the case with this index names a card.
    #[inline]
    pub(crate) fn naming(&self, index: usize, slot: Slot, card: Card) -> Pick {
        let case = &self.cases[index];
        Pick {
            value: case.base + case.add.of(slot, card),
            named: Some((index as u8, slot)),
            shared: if case.shared {
                CardSet::of(card)
            } else {
                CardSet::EMPTY
            },
        }
    }

    /// The pick of a hand that the sight shows.
    #[inline]
    pub(crate) fn pick_at(&self, sight: &Sight, steps: usize) -> Pick {
        let mut look = Look {
            steps,
            hand: sight.hand(steps),
            marks: Slots::EMPTY,
            twins: CardSet::EMPTY,
            elsewhere: CardSet::EMPTY,
        };
        if !self.plain {
            look.marks = sight.marks(steps);
            look.twins = twins(look.hand);
            if self.whose != Whose::default() {
                look.elsewhere = sight.faces(self.whose.mask(steps));
            }
        }
        self.pick(&sight.facts, &look)
    }

    /// The pick of every receiver's hand that the sight shows.
    #[inline]
    pub(crate) fn picks(&self, sight: &Sight) -> Picks {
        let mut picks = Picks::default();
        for steps in (1..sight.players()).filter(|&steps| steps != sight.own_steps()) {
            picks[steps] = self.pick_at(sight, steps);
        }
        picks
    }

    /// The values of the picks, with the offset for each that repeats an earlier one's card.
    #[inline]
    pub(crate) fn values(&self, picks: &Picks) -> [u8; MAX_PLAYERS] {
        let offsets = self
            .duplicates
            .map_or([0; MAX_PLAYERS], |rule| rule.offsets);
        let mut earlier = CardSet::EMPTY;
        std::array::from_fn(|steps| {
            let pick = &picks[steps];
            let repeats = earlier.meets(pick.shared);
            earlier |= pick.shared;
            pick.value + offsets[steps] * u8::from(repeats)
        })
    }

    /// The total of the values, not reduced.
    #[inline]
    pub(crate) fn total(&self, picks: &Picks) -> u32 {
        self.values(picks).into_iter().map(u32::from).sum()
    }

    /// The clue that the giver must give, from the giver's own sight. `None` if the table has no
    /// clue for the sum or names a player who is not there. The rules may still refuse the clue.
    #[inline]
    pub(crate) fn clue(&self, variant: &Variant, sight: &Sight) -> Option<Move> {
        let sum = self.clues.reduce(self.total(&self.picks(sight)));
        self.clue_for(variant, sight, sum)
    }

    /// [`Self::clue`] for a known sum.
    #[inline]
    pub(crate) fn clue_for(&self, variant: &Variant, sight: &Sight, sum: u8) -> Option<Move> {
        let (steps, signal) = self.clues.signal(sum).filter(|to| to.0 < sight.players())?;
        let clue = signal.clue(variant, sight.hand(steps), Slot::new(0))?;
        Some(Move::Clue(sight.seat(steps), clue))
    }

    /// What a receiver makes of a clue. `None` if the clue is not in the table.
    #[inline]
    pub(crate) fn read(&self, sight: &Sight, to: Seat, clue: Clue) -> Option<Reading> {
        let sum = self.clues.sum(sight.steps(to), clue)?;
        Some(self.read_sum(sight, &self.picks(sight), sum))
    }

    /// [`Self::read`] for a known sum, and the sight's [`Self::picks`].
    #[inline]
    pub(crate) fn read_sum(&self, sight: &Sight, picks: &Picks, sum: u8) -> Reading {
        let steps = sight.own_steps();
        let mut reading = self.decode(picks, steps, sight.players(), sum);
        reading.advice = self.advice(reading.advice.value, sight.len(steps), sight.marks(steps));
        reading
    }

    /// The arithmetic of the receiver at `steps`, who sees `picks`. Of the advice it fills in the
    /// value alone.
    #[inline]
    pub(crate) fn decode(&self, picks: &Picks, steps: usize, players: usize, sum: u8) -> Reading {
        let seen = self.total(picks);
        let mut value = self.clues.remainder(sum, seen);
        let mut reading = Reading {
            seen: seen as u16,
            ..Reading::default()
        };
        match self.duplicates {
            Some(Duplicates {
                offsets,
                settle: Settle::Offset,
            }) => {
                let plays = |value| {
                    self.meaning(value)
                        .is_some_and(|m| m.action == Action::Play)
                };
                let names = |&later: &usize| value.checked_sub(offsets[later]).is_some_and(plays);
                if let Some(later) = (steps + 1..players).find(names) {
                    value -= offsets[later];
                    reading.unseen_offset = Some(later as u8);
                }
            }
            Some(Duplicates {
                settle: Settle::LastHolder,
                ..
            }) if self
                .meaning(value)
                .is_some_and(|m| m.action == Action::Duplicate) =>
            {
                reading.holders = picks.map(|pick| {
                    let same = |other: usize| u8::from(picks[other].shared.meets(pick.shared));
                    (1..players).fold(0, |mask, other| mask | same(other) << other)
                });
            }
            _ => {}
        }
        reading.advice.value = value;
        reading
    }

    /// What a value tells the holder of `len` cards with these marks.
    #[inline]
    pub(crate) fn advice(&self, value: u8, len: usize, marks: Slots) -> Advice {
        let meaning = self.meaning(value);
        let slot = meaning.and_then(|meaning| meaning.place.slot(len, marks));
        let action = meaning
            .filter(|_| slot.is_some())
            .map_or(Action::Nothing, |m| m.action);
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
        let picks = self.picks(sight);
        let mut values = self.values(&picks);
        let own = sight.own_steps();
        if own != 0 {
            let sum = self.clues.sum(sight.steps(to), clue)?;
            let reading = self.decode(&picks, own, sight.players(), sum);
            values[own] = reading.advice.value;
            if let (Some(later), Some(rule)) = (reading.unseen_offset, self.duplicates) {
                let later = usize::from(later);
                values[later] = picks[later].value + rule.offsets[later];
            }
        }
        let mut all = [Advice::default(); MAX_PLAYERS];
        for steps in 1..sight.players() {
            let advice = self.advice(values[steps], sight.len(steps), sight.marks(steps));
            all[sight.seat(steps).index()] = advice;
        }
        Some(all)
    }

    /// Whether the holder of a duplicate plays it now, rather than discards it.
    #[inline]
    pub(crate) fn plays_duplicate(&self, reading: &Reading, since: Since) -> bool {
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
    #[inline]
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

/// The faces that a hand holds more than once.
#[inline]
fn twins(hand: Hand) -> CardSet {
    let (mut once, mut twice) = (CardSet::EMPTY, CardSet::EMPTY);
    for face in hand.cards().map(CardSet::of) {
        twice |= once & face;
        once |= face;
    }
    twice
}
