//! The codes of the built-in conventions.

use super::{
    Action, Add, Age, Case, ClueTable, Code, Duplicates, Kinds, Marking, Meaning, Place, Prefer,
    Settle, Status,
};
use crate::game::{Card, CardSet, MAX_PLAYERS, Slot};

/// Whose tie-breaks the recommendation code of Cox et al. uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TieBreaks {
    /// The oldest card.
    Paper,
    /// Those of the authors' simulator, which go by suit first.
    HanSim,
}

/// The meanings of `slots` values in a row, one a slot.
fn block(slots: usize, action: Action, kinds: Kinds, duplicate: bool) -> Vec<Option<Meaning>> {
    let place = |slot| Place::Slot(Slot::new(slot));
    (0..slots)
        .map(|slot| {
            Some(Meaning {
                place: place(slot),
                kinds,
                duplicate,
                action,
            })
        })
        .collect()
}

fn preferring(prefer: Prefer, name: &str, kinds: Kinds, base: u8) -> Case {
    Case {
        prefer,
        ..Case::new(name, kinds, base)
    }
}

fn highest(name: &str, kinds: Kinds, base: u8) -> Case {
    preferring(Prefer::HighRank, name, kinds, base)
}

impl Code {
    /// The mod-20 hat: play, discard or hold one slot, with 15 added for a duplicate play.
    pub fn mod20() -> Self {
        Self::mod20_with("mod20", Settle::AnyDiscard)
    }

    /// [`Code::mod20`] with one change, after which no instruction can strike: the holder of a
    /// duplicate plays it only once every other holder that it sees has discarded that card.
    pub fn mod20_repaired() -> Self {
        Self::mod20_with("mod20 (repaired)", Settle::LastHolder)
    }

    fn mod20_with(name: &str, settle: Settle) -> Self {
        let spare = Kinds::spare() & Kinds::ranks(2..=4);
        let cases = vec![
            Case {
                shared: true,
                ..Case::new("playable", Kinds::playable(), 0)
            },
            Case::new("worthless", Kinds::worthless(), 5),
            highest("spare", spare, 5),
            highest("highest", Kinds::ANY, 10),
        ];
        let meanings = [
            block(5, Action::Play, Kinds::playable(), false),
            block(5, Action::Discard, !Kinds::critical(), false),
            block(5, Action::Hold, Kinds::status(Status::Later), false),
            block(5, Action::Duplicate, Kinds::playable(), true),
        ];
        let mut code = Self::new(name, ClueTable::tens(2), cases, meanings.concat());
        code.duplicates = Some(Duplicates {
            offsets: [15; MAX_PLAYERS],
            settle,
        });
        code
    }

    /// ModBot's code: modulo 20 for three players and 30 for more, with the last-token rule.
    pub fn modbot(players: usize) -> Self {
        let play = |name, marked| Case {
            marked,
            shared: true,
            receivers: [Case::ALL, Case::ALL & !(1 << 1)],
            ..Case::new(name, Kinds::playable(), 0)
        };
        let above_one = Kinds::ranks(2..=5);
        let cases = vec![
            play("unmarked playable", Some(false)),
            play("playable", None),
            Case {
                twin_kinds: Kinds::ANY,
                ..Case::new("trash or held twice", Kinds::worthless(), 5)
            },
            highest("not critical", above_one & !Kinds::critical(), 5),
            highest("critical", above_one, 10),
            Case {
                age: Age::Newest,
                ..Case::new("only playable 1s", Kinds::ANY, 5)
            },
        ];
        // The last case can name a critical 1, so a discard order promises no more than this.
        let discardable = !Kinds::critical() | Kinds::ranks([1]);
        let mut meanings = [
            block(5, Action::Play, Kinds::playable(), false),
            block(5, Action::Discard, discardable, false),
            block(5, Action::Hold, Kinds::critical(), false),
        ]
        .concat();
        let receivers = if players <= 3 { 2 } else { 3 };
        while meanings.len() < 10 * usize::from(receivers) {
            meanings.extend(block(5, Action::Discard, Kinds::playable(), true));
        }
        let mut code = Self::new("modbot", ClueTable::tens(receivers), cases, meanings);
        code.duplicates = Some(Duplicates {
            offsets: [0, 0, 15, 20, 25, 30],
            settle: Settle::Offset,
        });
        code
    }

    /// The mod-30 hat: each clue identifies every receiver's newest unidentified card.
    pub fn mod30() -> Self {
        let case = Case {
            marked: Some(false),
            age: Age::Newest,
            add: Add::Card,
            ..Case::new("newest unidentified", Kinds::ANY, 0)
        };
        let mut meanings = vec![None; Card::COUNT];
        for card in CardSet::ALL.iter() {
            meanings[usize::from(Add::Card.of(Slot::new(0), card))] = Some(Meaning {
                place: Place::Unmarked(Age::Newest),
                kinds: Kinds::faces(CardSet::of(card)),
                duplicate: false,
                action: Action::Nothing,
            });
        }
        let mut code = Self::new("mod30", ClueTable::tens(3), vec![case], meanings);
        code.marking = Marking::Each(Age::Newest);
        code
    }

    /// The recommendation code of Cox et al. (2015), with the paper's tie-breaks.
    pub fn cox_recommend() -> Self {
        Self::cox_with(TieBreaks::Paper)
    }

    pub(crate) fn cox_with(ties: TieBreaks) -> Self {
        let (age, low, dead, high) = match ties {
            TieBreaks::Paper => (
                Age::Oldest,
                Prefer::LowRank,
                Prefer::Nothing,
                Prefer::HighRank,
            ),
            TieBreaks::HanSim => (
                Age::Newest,
                Prefer::LowCard,
                Prefer::HighCard,
                Prefer::HighCard,
            ),
        };
        let cases = vec![
            Case {
                age,
                ..Case::new("playable 5", Kinds::playable() & Kinds::ranks([5]), 0)
            },
            preferring(low, "playable", Kinds::playable(), 0),
            preferring(dead, "dead", Kinds::status(Status::Played), 4),
            preferring(high, "not a last copy", Kinds::spare(), 4),
            Case {
                age,
                ..Case::new("fixed slot", Kinds::ANY, 4)
            },
        ];
        let meanings = [
            block(4, Action::Play, Kinds::playable(), false),
            block(4, Action::Discard, !Kinds::playable(), false),
        ];
        Self::new(
            "cox-recommend",
            ClueTable::rank_or_colour(4),
            cases,
            meanings.concat(),
        )
    }
}
