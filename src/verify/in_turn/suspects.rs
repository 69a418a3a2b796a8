//! The proof: every card that a responder can be told of, judged one at a time.
//!
//! A responder works out the later responders' values as the giver did, from the same cards. So the
//! first to go wrong does so because their own value is too large, or because an earlier value cannot
//! be read back from its move. Until then each does as the giver meant, with one card. Each of those
//! is a matter of that card's kind, traits and slot, and all of these are tried. What no card
//! shows cannot happen. What one does show is only a suspect, as no table may hold that card.

use std::collections::BTreeMap;

use crate::game::{CardSet, MAX_PLAYERS, Slot, Slots};
use crate::hat::in_turn::{Among, Called, InTurn, Traits};
use crate::hat::{Action, Age, Kinds, Prefer, Status};
use crate::verify::blocked::{self, Blocked};
use crate::verify::classes::Domain;
use crate::verify::clue::Held;
use crate::verify::{Fault, Faults};

#[derive(Default)]
pub(crate) struct Suspects {
    /// Each failure that is not ruled out, and a size below which no table has it.
    pub(super) floors: BTreeMap<Fault, usize>,
    /// For each sum that may be blocked, the hands that do so.
    pub(super) blocks: Vec<Vec<Blocked>>,
    /// The cards that were judged.
    pub(super) cases: u64,
}

/// A card as a responder's cases see it, and the least size of a table that holds it so.
#[derive(Clone, Copy)]
struct Looks {
    held: Held,
    traits: usize,
    /// The choices that it fits.
    fits: u64,
    size: usize,
}

/// A responder, and the values that they may be given.
#[derive(Clone, Copy)]
struct Role {
    steps: usize,
    is_free: bool,
    among: Among,
}

struct Judge<'a> {
    domain: &'a Domain<'a>,
    in_turn: &'a InTurn,
    /// By slot.
    cards: Vec<Vec<Looks>>,
    found: Suspects,
    /// By steps, a bit for each value that the responder may have, reduced.
    values: [u128; MAX_PLAYERS],
    /// By steps, and by whether they are the free responder: the needed faces whose only copy in
    /// their hand they may be told to discard.
    discards: [[CardSet; 2]; MAX_PLAYERS],
    /// The least size of a table with such a discard.
    discard_floor: usize,
}

impl Suspects {
    pub(crate) fn new(domain: &Domain, in_turn: &InTurn) -> Self {
        let size = domain.rules.hand_size();
        let mut judge = Judge {
            domain,
            in_turn,
            cards: Vec::from_iter((0..size).map(|slot| looks(domain, in_turn, slot))),
            found: Self::default(),
            // A player who does not respond adds nothing.
            values: [1; MAX_PLAYERS],
            discards: Default::default(),
            discard_floor: usize::MAX,
        };
        for steps in 1..domain.players() {
            let roles = [
                (false, Among::All),
                (true, Among::All),
                (true, Among::NoMove),
            ];
            // With no called card, the first responder is the first receiver.
            let is_possible = |is_free: bool| match domain.fixed {
                Some(_) => is_free == (in_turn.obeys && steps == 1),
                None => in_turn.obeys || !is_free,
            };
            for (is_free, among) in roles.into_iter().filter(|it| is_possible(it.0)) {
                judge.responder(Role {
                    steps,
                    is_free,
                    among,
                });
            }
        }
        judge.double_discards();
        judge.sums();
        judge.found
    }

    pub(crate) fn faults(&self) -> Faults {
        self.floors.keys().copied().collect()
    }

    fn add(&mut self, fault: Fault, size: usize) {
        let floor = self.floors.entry(fault).or_insert(size);
        *floor = size.min(*floor);
    }
}

/// Every card that a slot can hold, with every set of traits that the code tells apart.
fn looks(domain: &Domain, in_turn: &InTurn, slot: usize) -> Vec<Looks> {
    let (hand, mut all) = (domain.rules.hand_size(), Vec::new());
    let calls = Traits::TO_DISCARD | Traits::TO_HOLD;
    for &held in &domain.cards {
        let Some(gone) = domain.fewest_gone(&held.kind()) else {
            continue;
        };
        // A copy that is on its way to the stack may still be in a hand.
        let is_down = held.status == Status::Played && domain.fixed.is_some();
        let copies = held.kept - u8::from(is_down);
        for traits in
            (0..Traits::SETS).filter(|it| it & !(in_turn.reads | Traits::SOLE | Traits::TWIN) == 0)
        {
            let has = |bits: usize| traits & bits != 0;
            let others = Traits::TAKEN | Traits::ELSEWHERE;
            let is_possible = u8::from(has(Traits::TWIN)) + u8::from(has(others)) < copies
                && (!has(Traits::TWIN) || hand > 1)
                && (!has(Traits::REPEAT) || has(Traits::TWIN) && slot > 0)
                && (has(Traits::SOLE) || held.kept > 1)
                && (!has(Traits::SOLE) || !has(others) && usize::from(held.kept) <= hand)
                && (!has(others) || domain.players() > 2)
                && traits & calls != calls
                && (!has(calls) || domain.fixed.is_none());
            let fits = in_turn.fits(traits, InTurn::byte(held.card, held.status, held.kept > 1));
            all.extend(is_possible.then_some(Looks {
                held,
                traits,
                fits,
                size: gone + usize::from(has(calls)),
            }));
        }
    }
    all
}

impl Judge<'_> {
    /// Every set of open cards that the card in a slot can tell apart.
    fn opens(&self, slot: usize, traits: usize) -> impl Iterator<Item = Slots> + use<> {
        let is_called = traits & (Traits::TO_DISCARD | Traits::TO_HOLD) != 0;
        let own = Slots::of(Slot::new(slot));
        let fewest = if self.domain.fixed.is_some() { slot } else { 0 };
        let open = (fewest..=slot)
            .map(move |older| Slots::below(older) | own)
            .filter(move |_| !is_called);
        open.chain(self.domain.fixed.is_none().then_some(Slots::EMPTY))
    }

    fn responder(&mut self, role: Role) {
        let any = Slots::below(1);
        let calls = [
            (Slots::EMPTY, Slots::EMPTY),
            (any, Slots::EMPTY),
            (Slots::EMPTY, any),
            (any, any),
        ];
        let mut judged = Vec::new();
        for (discard, hold) in
            calls
                .into_iter()
                .take(if self.domain.fixed.is_some() { 1 } else { 4 })
        {
            let mut called = Called::default();
            (called.discard, called.hold) = (discard, hold);
            let cases = self.in_turn.cases(role.steps, &called);
            if !judged.contains(&cases) {
                judged.push(cases);
                self.cases(role, cases);
            }
        }
        if role.is_free && role.among == Among::All {
            for rule in &self.in_turn.free {
                self.each_named(role, rule.choices, &|_, _| true);
            }
        }
    }

    /// Judges each card that these cases can name, and a hand in which they name none.
    fn cases(&mut self, role: Role, cases: u64) {
        let in_turn = self.in_turn;
        // By slot, the last first case that a card can have, or 64 for none.
        let weakest = Vec::from_iter(self.cards.iter().enumerate().map(|(slot, cards)| {
            let allowed = cases & in_turn.among(role.among, Slot::new(slot));
            let first = |it: &Looks| {
                let opens = self.opens(slot, it.traits);
                opens
                    .map(|open| {
                        (it.fits & allowed & in_turn.sayable(open, Slots::EMPTY)(slot))
                            .trailing_zeros()
                    })
                    .max()
            };
            cards.iter().filter_map(first).max().unwrap_or(0) as usize
        }));
        // A queued card is never named, so it can fill any slot.
        let queued = if role.is_free || self.domain.fixed.is_some() {
            0
        } else {
            in_turn.queue - 1
        };
        let can_win = |slot: usize, index: usize| {
            let choice = &in_turn.choices[index];
            let may_tie = |other: usize| {
                choice.prefer != Prefer::Nothing || (other > slot) == (choice.age == Age::Oldest)
            };
            let loses = |other: usize| {
                other == slot
                    || weakest[other] > index
                    || (weakest[other] == index && may_tie(other))
            };
            (0..weakest.len()).filter(|&other| !loses(other)).count() <= queued
        };
        self.each_named(role, cases, &can_win);
        if weakest
            .iter()
            .filter(|&&it| it < InTurn::MAX_CHOICES)
            .count()
            <= queued
        {
            self.value(role, self.domain.code.otherwise, None);
        }

        // A reader works out an unshown value without knowing of their own play.
        let among = if role.is_free {
            Among::NoMove
        } else {
            Among::NoPlay
        };
        let is_blind = (0..self.cards.len()).any(|slot| {
            let unshown = cases & in_turn.among(among, Slot::new(slot));
            self.cards[slot]
                .iter()
                .filter(|it| it.traits & Traits::TAKEN != 0)
                .any(|it| {
                    let byte = InTurn::byte(it.held.card, it.held.status, it.held.kept > 1);
                    let first = |fits: u64| fits & unshown;
                    first(it.fits) != first(in_turn.fits(it.traits - Traits::TAKEN, byte))
                })
        });
        if is_blind {
            self.found.add(Fault::HiddenHand, 0);
            self.misread(0);
        }
    }

    fn each_named(&mut self, role: Role, choices: u64, can_win: &dyn Fn(usize, usize) -> bool) {
        let in_turn = self.in_turn;
        for index in 0..self.cards.len() {
            let (slot, cards) = (Slot::new(index), std::mem::take(&mut self.cards[index]));
            let allowed = choices & in_turn.among(role.among, slot);
            let wins = (0..in_turn.choices.len())
                .fold(0u64, |all, it| all | u64::from(can_win(index, it)) << it);
            for card in cards.iter().filter(|it| it.fits & allowed != 0) {
                for open in self.opens(index, card.traits) {
                    let first = (card.fits & allowed & in_turn.sayable(open, Slots::EMPTY)(index))
                        .trailing_zeros();
                    if wins.checked_shr(first).is_some_and(|it| it & 1 != 0) {
                        self.value(
                            role,
                            in_turn.value(first as usize, slot, open),
                            Some((card, slot, open)),
                        );
                    }
                }
            }
            self.cards[index] = cards;
        }
    }

    /// Judges a value, given for this card in this slot, with these cards open.
    fn value(&mut self, role: Role, value: u8, named: Option<(&Looks, Slot, Slots)>) {
        let (code, size) = (self.domain.code, named.map_or(0, |it| it.0.size));
        self.found.cases += 1;
        self.values[role.steps] |= 1 << (value % code.modulus());
        let is_shown = |value| {
            let action = code.meaning(value).map(|it| it.action);
            action == Some(Action::Play) || (role.is_free && action == Some(Action::Discard))
        };
        let (shows, reduced) = (is_shown(value), value % code.modulus());
        if value != reduced {
            self.found.add(Fault::Overflow, size);
            // The others still work a value out if no move is to show it.
            return if shows || is_shown(reduced) {
                self.misread(size)
            } else {
                self.any_card(reduced, size)
            };
        }
        let Some(meaning) = code.meaning(value) else {
            return self.found.add(Fault::NoMeaning, size);
        };
        let Some((card, slot, open)) = named.filter(|it| meaning.place.slot(it.2) == Some(it.1))
        else {
            // It speaks of another card, of which nothing is known.
            if meaning.place.slot(Slots::below(8)).is_some() {
                self.any_card(value, size);
            }
            return if shows {
                self.misread(size)
            };
        };
        if shows && self.in_turn.says(meaning.action, slot, open) != Some(value) {
            self.misread(size);
        }
        if !card.held.is_in(&meaning.kinds) {
            self.found.add(Fault::FalseClaim, size);
        }
        let has = |bits: usize| card.traits & bits != 0;
        match meaning.action {
            Action::Play if card.held.status != Status::Playable || has(Traits::TAKEN) => {
                self.found.add(Fault::Strike, size)
            }
            // Without the word, the code cannot tell that a later responder has the card.
            Action::Play
                if self.in_turn.reads & Traits::TAKEN == 0
                    && !has(Traits::SOLE)
                    && self.domain.players() > 2 =>
            {
                self.found.add(Fault::Strike, size);
            }
            Action::Discard if card.held.is_worthless() => {}
            Action::Discard if card.held.kept == 1 => self.found.add(Fault::LastCopy, size),
            // Another copy stays in this hand, or is played.
            Action::Discard if has(Traits::TWIN | Traits::SOLE | Traits::TAKEN) => {}
            Action::Discard => {
                self.discards[role.steps][usize::from(role.is_free)] |= CardSet::of(card.held.card);
                self.discard_floor = self.discard_floor.min(size);
            }
            _ => {}
        }
    }

    /// Suspects all that a value could do to any card.
    fn any_card(&mut self, value: u8, size: usize) {
        let Some(meaning) = self.domain.code.meaning(value) else {
            return self.found.add(Fault::NoMeaning, size);
        };
        let Some(slot) = meaning.place.slot(Slots::below(8)) else {
            return;
        };
        let may_be_queued = self.in_turn.queue > 1 && self.domain.fixed.is_none();
        let is_slot = meaning.place.slot(Slots::EMPTY).is_some();
        let faults = [
            (
                Fault::NoSuchCard,
                is_slot && (may_be_queued || slot.index() >= self.cards.len()),
            ),
            (Fault::FalseClaim, meaning.kinds != Kinds::ANY),
            (Fault::Strike, meaning.action == Action::Play),
            (Fault::LastCopy, meaning.action == Action::Discard),
            (
                Fault::DoubleDiscard,
                meaning.action == Action::Discard && self.domain.players() > 2,
            ),
        ];
        (faults.into_iter().filter(|it| it.1)).for_each(|(fault, _)| self.found.add(fault, size));
    }

    /// Once one responder goes wrong, they or a later one may take any value for their own.
    fn misread(&mut self, size: usize) {
        if self
            .found
            .floors
            .get(&Fault::Misread)
            .is_some_and(|&it| it <= size)
        {
            return;
        }
        if self.domain.players() > 2 {
            self.found.add(Fault::Misread, size);
        }
        (0..self.domain.code.modulus()).for_each(|value| self.any_card(value, size));
    }

    fn double_discards(&mut self) {
        let pairs =
            (0..MAX_PLAYERS).flat_map(|one| (0..MAX_PLAYERS).map(move |other| (one, other)));
        let share = |(one, other): (usize, usize)| {
            one != other
                && self.discards[one][0].meets(self.discards[other][0] | self.discards[other][1])
        };
        if { pairs }.any(share) {
            self.found.add(Fault::DoubleDiscard, self.discard_floor);
        }
    }

    /// Asks of each sum that the values can make whether some hand blocks it.
    fn sums(&mut self) {
        let (clues, rules) = (&self.domain.code.clues, self.domain.rules);
        let members = |set: u128| (0..clues.modulus()).filter(move |it| set >> it & 1 != 0);
        let add = |sums: u128, &values: &u128| {
            let each = members(sums)
                .flat_map(|sum| members(values).map(move |it| u32::from(sum) + u32::from(it)));
            each.fold(0, |all, total| all | 1 << clues.reduce(total))
        };
        for sum in members(self.values.iter().fold(1, add)) {
            let (faults, hands) = blocked::suspects(clues, rules, sum, sum != 0);
            faults.iter().for_each(|fault| self.found.add(fault, 0));
            self.found
                .blocks
                .extend((!hands.is_empty()).then_some(hands));
        }
    }
}
