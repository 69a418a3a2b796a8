//! The parts of a code, as its file names and numbers them.

use super::case::Pick;
use super::code::Code;
use super::meaning::Action;
use crate::game::{Rules, Slot, Slots};

impl Code {
    /// The names of the rules of its turn and of its free rules, if it states any.
    pub(crate) fn rule_names(&self) -> impl Iterator<Item = &'static str> {
        let turn = self.script.iter().flat_map(|it| &it.turn).map(|it| it.name);
        turn.chain(
            self.in_turn
                .iter()
                .flat_map(|it| &it.free)
                .map(|it| it.name),
        )
    }

    /// The name of the case or free rule behind a pick.
    pub(crate) fn case_name(&self, pick: &Pick) -> Option<&str> {
        let index = usize::from(pick.named?.0);
        Some(match &self.in_turn {
            Some(in_turn) => &in_turn.choices[index].name,
            None => &self.cases()[index].name,
        })
    }

    /// A slot as the code's file numbers it.
    pub(crate) fn slot_number(&self, slot: Slot, rules: &Rules) -> usize {
        match rules.hand_size().checked_sub(slot.index()) {
            Some(number @ 1..) if self.from_newest => number,
            _ => slot.index() + usize::from(self.from_newest),
        }
    }

    /// The plays and discards, by slot, that no value below the modulus calls for, though some
    /// value calls for that move.
    pub(crate) fn lacks(&self, rules: &Rules) -> Vec<(Action, usize)> {
        let (size, mut lacks) = (rules.hand_size(), Vec::new());
        for action in [Action::Play, Action::Discard] {
            let said = (0..self.modulus())
                .filter_map(|it| self.meaning(it))
                .filter(|it| it.action == action);
            let said: Option<Vec<_>> = said.map(|it| it.place.slot(Slots::EMPTY)).collect();
            if let Some(said) = said.filter(|it| !it.is_empty()) {
                let unsaid = Slots::below(size).iter().filter(|it| !said.contains(it));
                lacks.extend(unsaid.map(|it| (action, self.slot_number(it, rules))));
            }
        }
        lacks.sort();
        lacks
    }
}
