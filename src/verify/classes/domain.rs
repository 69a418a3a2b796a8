//! The tables that a check ranges over.

use std::collections::BTreeMap;

use super::constraints::Constraints;
use crate::game::{Position, Rules, Slots, Tokens};
use crate::hat::{Code, Facts, Kinds, Status};
use crate::verify::Faults;
use crate::verify::clue::{Held, MarkedSetup, Round};
use crate::work::{Hook, parallel};

/// Every position on one side of the last-token rule, or every deal of the hands at one position.
pub(crate) struct Domain<'a> {
    pub(crate) code: &'a Code,
    pub(crate) rules: &'a Rules,
    pub(crate) hook: &'a Hook,
    pub(crate) last_token: bool,
    /// The position, of which the public part alone counts.
    pub(crate) fixed: Option<(&'a MarkedSetup, Position<'a>)>,
    /// Every card that a hand can hold.
    pub(crate) cards: Vec<Held>,
    /// Their kinds, by the fewest cards that must be played or discarded for each.
    by_gone: BTreeMap<usize, Kinds>,
}

/// What is public about one hand.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Outline {
    pub(crate) len: usize,
    pub(crate) marks: Slots,
    /// Its holder has had their last turn.
    pub(crate) idle: bool,
}

impl<'a> Domain<'a> {
    /// Keeps the random streams of tables apart from those of deals.
    pub(crate) const SAMPLING: u64 = 0x7461_626c_6573;

    fn new(code: &'a Code, rules: &'a Rules, hook: &'a Hook, cards: Vec<Held>) -> Self {
        let mut by_gone = BTreeMap::new();
        for &held in &cards {
            if let Some(constraints) = Constraints::new(rules).holding(held, false) {
                let kinds = by_gone.entry(constraints.gone()).or_insert(Kinds::NONE);
                *kinds = *kinds | held.kind();
            }
        }
        Self {
            code,
            rules,
            hook,
            last_token: false,
            fixed: None,
            cards,
            by_gone,
        }
    }

    /// Domains that between them hold every position.
    pub(crate) fn everywhere(code: &'a Code, rules: &'a Rules, hook: &'a Hook) -> Vec<Self> {
        let (variant, mut cards) = (rules.variant(), Vec::new());
        for card in variant.faces().iter() {
            for status in Status::ALL {
                let possible =
                    card.rank().number() > 1 || matches!(status, Status::Played | Status::Playable);
                let least = 1 + u8::from(status == Status::Played);
                let counts = (least..=variant.copies().count(card)).rev();
                cards.extend((counts.filter(|_| possible)).map(|kept| Held { card, status, kept }));
            }
        }
        let sides = [false, true].into_iter();
        (sides.filter(|&last_token| !last_token || code.reads_last_token()))
            .map(|last_token| Self {
                last_token,
                ..Self::new(code, rules, hook, cards.clone())
            })
            .collect()
    }

    pub(crate) fn at(
        code: &'a Code,
        rules: &'a Rules,
        table: &'a MarkedSetup,
        hook: &'a Hook,
    ) -> Self {
        let position = table.position(rules);
        let faces = position.unspent().any().iter();
        let cards = faces.map(|card| Held::on(&position, card)).collect();
        Self {
            last_token: Facts::on(&position).last_token,
            fixed: Some((table, position)),
            ..Self::new(code, rules, hook, cards)
        }
    }

    /// The result of `work` on each item, in parallel. Progress is counted in items, called `unit`.
    pub(crate) fn each<T: Send, R: Send>(
        &self,
        unit: &'static str,
        items: impl IntoIterator<Item = T>,
        work: impl Fn(T) -> R + Send + Sync,
    ) -> Vec<R> {
        let (items, progress) = (Vec::from_iter(items), self.hook.counter(unit));
        let total = items.len() as u64;
        parallel::map(items, |item| {
            let result = work(item);
            progress(1, total);
            result
        })
    }

    /// How the mover's clue fails on a real table. A game that is over has no clue to fail.
    pub(crate) fn faults(&self, table: &MarkedSetup) -> Faults {
        let position = table.position(self.rules);
        match position.is_over() {
            true => Faults::EMPTY,
            false => table.check_clue_at(self.code, &position).faults,
        }
    }

    pub(crate) fn players(&self) -> usize {
        self.rules.players()
    }

    /// The cards in the deck at the start.
    pub(crate) fn undealt(&self) -> usize {
        self.rules.variant().deck_size() - self.players() * self.rules.hand_size()
    }

    /// The fewest cards played or discarded with which a hand can hold one of these kinds.
    pub(crate) fn fewest_gone(&self, kinds: &Kinds) -> Option<usize> {
        let fewest = self.by_gone.iter().find(|it| it.1.meets(kinds));
        fewest.map(|it| *it.0)
    }

    /// The kinds that a hand can hold with fewer than this many cards played or discarded.
    pub(crate) fn kinds_before(&self, gone: usize) -> Kinds {
        (self.by_gone.range(..gone)).fold(Kinds::NONE, |all, it| all | *it.1)
    }

    /// The plays that end the game. Unknown stacks are taken never to end it, which can only add
    /// failures.
    pub(crate) fn to_finish(&self) -> usize {
        (self.fixed.as_ref()).map_or(usize::MAX, |(_, position)| Round::to_finish(position))
    }

    /// The tokens of a position made for this domain, in halves.
    pub(crate) fn half_tokens(&self) -> u8 {
        if self.last_token {
            Tokens::CLUE
        } else {
            Tokens::FULL
        }
    }

    /// Every outline that the hand at `steps` can have. A full hand is taken to have a turn left,
    /// since fewer moves can only take failures away.
    pub(crate) fn outlines(&self, steps: usize) -> Vec<Outline> {
        if let Some((table, position)) = &self.fixed {
            let seat = self.rules.after(position.mover(), steps);
            return vec![Outline {
                len: position.hand_len(seat),
                marks: table.marks.of(seat),
                idle: position.turns_left().is_some_and(|turns| steps >= turns),
            }];
        }
        let mut outlines = Vec::new();
        for idle in [false, true] {
            let len = self.rules.hand_size() - usize::from(idle);
            let patterns = if self.code.reads_marks() { 1 << len } else { 1 };
            let marks = (0..patterns).map(Slots::from_bits);
            if !(idle && self.last_token) {
                outlines.extend(marks.map(|marks| Outline { len, marks, idle }));
            }
        }
        outlines
    }
}
