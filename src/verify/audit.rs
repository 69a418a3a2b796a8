//! The check of every clue in played games.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{ClueCheck, Fault, Faults, Onlooker, Property};
use crate::conventions::{Decision, Team};
use crate::game::{Move, Position, Slot};
use crate::hat::{Code, Marks};

/// How often a failure was seen, and where first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Seen {
    clues: u64,
    /// The lowest deal index, and its earliest turn.
    first: Option<(u64, usize)>,
}

impl Seen {
    fn merge(&mut self, other: Self) {
        self.clues += other.clues;
        self.first = self.first.into_iter().chain(other.first).min();
    }
}

/// Counts of failing clues over many games. Audits merge in any order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Audit {
    games: u64,
    clues: u64,
    properties: [u64; Property::ALL.len()],
    faults: [Seen; Fault::Blocked as usize],
    #[serde(default)]
    blocked: Seen,
}

impl Audit {
    fn of_fault(&self, fault: Fault) -> Seen {
        *self.faults.get(fault as usize).unwrap_or(&self.blocked)
    }

    fn of_fault_mut(&mut self, fault: Fault) -> &mut Seen {
        self.faults
            .get_mut(fault as usize)
            .unwrap_or(&mut self.blocked)
    }

    /// An audit in which no clue has failed yet.
    pub(crate) fn of(games: u64, clues: u64) -> Self {
        Self {
            games,
            clues,
            ..Self::default()
        }
    }

    pub(crate) fn set_failures(&mut self, property: Property, clues: u64) {
        self.properties[property as usize] = clues;
    }

    pub(crate) fn set_occurrences(
        &mut self,
        fault: Fault,
        clues: u64,
        first: Option<(u64, usize)>,
    ) {
        *self.of_fault_mut(fault) = Seen { clues, first };
    }

    /// Adds the games of another audit.
    pub fn merge(&mut self, other: &Self) {
        self.games += other.games;
        self.clues += other.clues;
        for (own, other) in self.properties.iter_mut().zip(other.properties) {
            *own += other;
        }
        for fault in Faults::ALL.iter() {
            self.of_fault_mut(fault).merge(other.of_fault(fault));
        }
    }

    /// The games audited.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// The clues given in them.
    pub fn clues(&self) -> u64 {
        self.clues
    }

    /// The clues on which a property failed.
    pub fn failures(&self, property: Property) -> u64 {
        self.properties[property as usize]
    }

    /// The clues with this kind of failure.
    pub fn occurrences(&self, fault: Fault) -> u64 {
        self.of_fault(fault).clues
    }

    /// Each kind of failure that was seen, with the deal and turn of the first.
    pub(crate) fn seen(&self) -> impl Iterator<Item = (Fault, (u64, usize))> {
        (Faults::ALL.iter()).filter_map(|fault| Some((fault, self.first(fault)?)))
    }

    /// The index of the first deal with this kind of failure, and the turn, from 1.
    pub fn first(&self, fault: Fault) -> Option<(u64, usize)> {
        self.of_fault(fault).first
    }

    #[inline]
    fn note(&mut self, faults: Faults, index: u64, turn: usize) {
        let mut failed = [false; Property::ALL.len()];
        for fault in faults.iter() {
            failed[fault.property() as usize] = true;
            let first = Some((index, turn));
            self.of_fault_mut(fault).merge(Seen { clues: 1, first });
        }
        for (count, failed) in self.properties.iter_mut().zip(failed) {
            *count += u64::from(failed);
        }
    }

    /// Tries each clue of a game that was played with this code.
    pub(super) fn add_code(&mut self, code: &Code, index: u64, start: &Position, log: &[Decision]) {
        let (mut position, mut marks) = (*start, Marks::NONE);
        self.games += 1;
        if let Some(onlooker) = Onlooker::new(code, start.rules()) {
            return self.add_in_turn(onlooker, index, position, log);
        }
        for &Decision { action, .. } in log {
            let Ok(event) = position.preview(action) else {
                return;
            };
            if let Move::Clue(..) = action {
                let check = ClueCheck::hearing(code, &position, marks, Some(action));
                self.clues += 1;
                self.note(check.faults, index, position.turn());
            }
            marks.observe(code.marking, &position, &event);
            position.commit(&event);
        }
    }

    /// Tries each clue alone, and adds what its responders made of it among the other clues.
    fn add_in_turn(
        &mut self,
        mut onlooker: Onlooker,
        index: u64,
        mut position: Position,
        log: &[Decision],
    ) {
        let mut clues = BTreeMap::<usize, Faults>::new();
        for &Decision { action, .. } in log {
            let Ok(event) = position.preview(action) else {
                break;
            };
            let misread = onlooker
                .misread(&position)
                .map(|turn| (turn, Fault::Misread));
            for (turn, fault) in misread.chain(onlooker.struck(&event)) {
                clues.entry(turn).and_modify(|faults| faults.insert(fault));
            }
            let check = onlooker.follow(&position, &event);
            if let Move::Clue(..) = action {
                // A giver who has not read every clue cannot work one out.
                clues.insert(
                    position.turn(),
                    check.map_or(Fault::Misread.into(), |it| it.faults),
                );
            }
            position.commit(&event);
        }
        self.clues += clues.len() as u64;
        clues
            .into_iter()
            .for_each(|(turn, faults)| self.note(faults, index, turn));
    }

    /// Shows a game to fresh players, and checks their common knowledge after every move. Once it
    /// is wrong it stays so, so a game counts for its first failure alone.
    pub(super) fn add_team(
        &mut self,
        team: &dyn Team,
        index: u64,
        start: &Position,
        log: &[Decision],
    ) {
        let (mut position, rules) = (*start, start.rules());
        let seated = rules.seats().map(|seat| team.seat(rules, seat));
        let Some(mut players) = seated.collect::<Option<Vec<_>>>() else {
            return;
        };
        self.games += 1;
        for &Decision { action, .. } in log {
            let Ok(event) = position.preview(action) else {
                return;
            };
            self.clues += u64::from(matches!(action, Move::Clue(..)));
            for (seat, player) in rules.seats().zip(&mut players) {
                player.observe(&position.view(seat), &event);
            }
            position.commit(&event);
            let mut faults = Faults::EMPTY;
            for seat in rules.seats() {
                for (slot, card) in position.hand(seat).cards().enumerate() {
                    let known = |i: usize| players[i].public_faces(seat, Slot::new(slot));
                    let own = known(seat.index());
                    if !own.is_some_and(|faces| faces.contains(card)) {
                        faults.insert(Fault::FalseClaim);
                    }
                    if (0..players.len()).any(|other| known(other) != own) {
                        faults.insert(Fault::Misread);
                    }
                }
            }
            if !faults.is_empty() {
                return self.note(faults, index, position.turn() - 1);
            }
        }
    }
}
