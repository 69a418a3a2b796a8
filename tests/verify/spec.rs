//! Random codes, each as TOML and with a plain interpreter that shares nothing with the library's.

use std::fmt::Write;

use hanahat::game::{Card, Clue, Move, Position, Slot, Slots};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::plain::{Reads, harm};

const FILTERS: &[&str] = &[
    "any",
    "playable",
    "playable",
    "worthless",
    "spare",
    "critical",
    "played",
    "cut-off",
    "later",
    "not playable",
    "not critical",
    "playable or spare",
    "1",
    "2",
    "red",
    "needed not 1",
];
const TWINS: &[&str] = &["twin", "worthless or twin", "playable not twin"];

#[derive(Clone, Debug)]
struct Case {
    when: &'static str,
    prefer: Option<&'static str>,
    newest: bool,
    block: u8,
    add: &'static str,
    shared: bool,
    marked: Option<bool>,
    /// Not for LH1: at all, or on the last token.
    skips_next: [bool; 2],
}

#[derive(Clone, Debug)]
pub struct Spec {
    /// Values come in blocks of one for each slot.
    slots: u8,
    modulus: u8,
    clues: Vec<(usize, &'static str)>,
    cases: Vec<Case>,
    /// By block: the claim and the action.
    meanings: Vec<(&'static str, &'static str)>,
    duplicates: Option<(u8, &'static str)>,
}

fn case() -> impl Strategy<Value = Case> {
    let rarely = || prop::bool::weighted(0.12);
    let prefers = &["lowest rank", "highest rank", "lowest card", "highest card"][..];
    let adds = &["slot", "slot", "slot", "slot", "slot", "rank", "suit"][..];
    (
        select([FILTERS, TWINS].concat()),
        prop::option::weighted(0.4, select(prefers)),
        any::<bool>(),
        0..3u8,
        select(adds),
        any::<bool>(),
        prop::option::weighted(0.1, any::<bool>()),
        [rarely(), rarely()],
    )
        .prop_map(
            |(when, prefer, newest, block, add, shared, marked, skips_next)| Case {
                when,
                prefer,
                newest,
                block,
                add,
                shared,
                marked,
                skips_next,
            },
        )
}

/// Half of these codes claim of each block just what its cases ensure, so that many hold.
pub fn spec(slots: u8) -> impl Strategy<Value = Spec> {
    let actions = &["play", "discard", "hold", "duplicate", "nothing"][..];
    let settles = &["any discard", "last holder", "offset"][..];
    let clues = [1, 2, 3].map(|to| ["1", "2", "r", "y"].map(|clue| (to, clue)));
    let loose = [1, 2, 3].map(|to| ["rank", "colour"].map(|clue| (to, clue)));
    let clues = prop_oneof![
        Just(clues.concat()),
        Just(loose.concat()),
        vec(select(clues.concat()), 4..9)
    ];
    (
        prop_oneof![Just(4 * slots), 2..=4 * slots],
        clues,
        vec(case(), 1..4),
        vec((select(FILTERS), select(actions)), 3..=4),
        prop::option::of((prop_oneof![Just(3 * slots), 0..8u8], select(settles))),
        any::<bool>(),
    )
        .prop_map(
            move |(modulus, clues, mut cases, mut meanings, duplicates, tidy)| {
                for (block, case) in (0..).zip(&mut cases).filter(|_| tidy) {
                    (case.block, case.add) = (block, "slot");
                    let claim = Some(case.when).filter(|it| !it.contains("twin") && block > 0);
                    meanings[usize::from(block)].0 = claim.unwrap_or("any");
                }
                Spec {
                    slots,
                    modulus,
                    clues,
                    cases,
                    meanings,
                    duplicates,
                }
            },
        )
}

fn fits(filter: &str, table: &Position, hand: &[Card], card: Card) -> bool {
    let needed = table.needed().contains(card);
    let is = |word: &str| match word {
        "any" => true,
        "playable" => table.playable().contains(card),
        "needed" => needed,
        "worthless" => !needed,
        "later" => needed && !table.playable().contains(card),
        "played" => table.played().contains(card),
        "cut-off" => !needed && !table.played().contains(card),
        "spare" => table.undiscarded().count(card) > 1,
        "critical" => table.critical().contains(card),
        "twin" => hand.iter().filter(|&&other| other == card).count() > 1,
        "red" => card.suit().letter() == 'r',
        rank => rank.parse() == Ok(card.rank().number()),
    };
    filter.split(" or ").any(|choice| {
        let (wanted, unwanted) = choice.split_once("not ").unwrap_or((choice, ""));
        wanted.split_whitespace().all(is) && !unwanted.split_whitespace().any(is)
    })
}

/// A hand's value, and its named card if that counts as a duplicate.
type Pick = (u32, Option<Card>);

impl Spec {
    pub fn reads(&self) -> Reads {
        Reads {
            marks: self.cases.iter().any(|case| case.marked.is_some()),
            last_token: self
                .cases
                .iter()
                .any(|case| case.skips_next[0] != case.skips_next[1]),
        }
    }

    pub fn toml(&self) -> String {
        let clues: Vec<_> = self
            .clues
            .iter()
            .map(|(to, it)| format!("LH{to}: {it}"))
            .collect();
        let mut text = format!("modulus = {}\nclues = {clues:?}\n", self.modulus);
        let mut line = |line: String| writeln!(text, "{line}").unwrap();
        if let Some((add, settle)) = self.duplicates {
            line(format!("[duplicates]\nadd = {add}\nsettle = {settle:?}"));
        }
        for case in &self.cases {
            let Case {
                when, add, shared, ..
            } = case;
            let base = case.block * self.slots;
            let age = if case.newest { "newest" } else { "oldest" };
            let [seats, last] = case
                .skips_next
                .map(|it| if it { "2 3 4 5" } else { "1 2 3 4 5" });
            line(format!(
                "[[case]]\nwhen = {when:?}\nvalue = \"{base} + {add}\"\nage = {age:?}"
            ));
            line(format!(
                "shared = {shared}\nseats = {seats:?}\nlast-token-seats = {last:?}"
            ));
            line(
                case.prefer
                    .map(|it| format!("prefer = {it:?}"))
                    .unwrap_or_default(),
            );
            line(
                case.marked
                    .map(|it| format!("marked = {it}"))
                    .unwrap_or_default(),
            );
        }
        for (block, (is, action)) in (0..).zip(&self.meanings) {
            let (first, last) = (block * self.slots, (block + 1) * self.slots - 1);
            line(format!(
                "[[meaning]]\nvalues = \"{first}-{last}\"\nis = {is:?}\ndo = {action:?}"
            ));
        }
        text
    }

    fn pick(&self, table: &Position, steps: usize, hand: &[Card], marks: Slots) -> Pick {
        let last_token = table.tokens() == 1 && table.deck_left() >= table.rules().players();
        for case in &self.cases {
            let fitting = (0..hand.len()).filter(|&slot| {
                !(steps == 1 && case.skips_next[usize::from(last_token)])
                    && case
                        .marked
                        .is_none_or(|it| it == marks.contains(Slot::new(slot)))
                    && fits(case.when, table, hand, hand[slot])
            });
            let order = |&slot: &usize| {
                let (rank, face) = (hand[slot].rank().index() as i32, hand[slot].index() as i32);
                let preference = match case.prefer {
                    Some("lowest rank") => rank,
                    Some("highest rank") => -rank,
                    Some("lowest card") => face,
                    Some(_) => -face,
                    None => 0,
                };
                (
                    preference,
                    if case.newest { hand.len() - slot } else { slot },
                )
            };
            if let Some(slot) = fitting.min_by_key(order) {
                let more = match case.add {
                    "slot" => slot,
                    "rank" => hand[slot].rank().index(),
                    _ => hand[slot].suit().index(),
                };
                let value = u32::from(case.block * self.slots) + more as u32;
                return (value, case.shared.then_some(hand[slot]));
            }
        }
        (0, None)
    }

    fn values(&self, picks: &[Pick]) -> Vec<u32> {
        let offset = self.duplicates.map_or(0, |it| it.0.into());
        let value = |(i, &(value, card)): (usize, &Pick)| {
            let repeats = card.is_some() && picks[..i].iter().any(|it| it.1 == card);
            value + offset * u32::from(repeats)
        };
        picks.iter().enumerate().map(value).collect()
    }

    /// The slot, the claim and the action of a value.
    fn meaning(&self, value: u32) -> Option<(usize, &str, &str)> {
        let (value, slots) = (value as usize, usize::from(self.slots));
        (self.meanings.get(value / slots)).map(|&(is, action)| (value % slots, is, action))
    }

    fn has_own_clue(&self, table: &Position, sum: usize) -> bool {
        let rules = table.rules();
        let Some(&(to, word)) = self.clues.get(sum).filter(|it| it.0 < rules.players()) else {
            return false;
        };
        let allowed = |clue: &Clue| match *clue {
            Clue::Rank(rank) => word == "rank" || word == rank.to_string(),
            Clue::Colour(colour) => {
                word == "colour" || Some(&word) == ["r", "y"].get(usize::from(colour))
            }
        };
        let legal = |clue| {
            table
                .preview(Move::Clue(rules.after(table.mover(), to), clue))
                .is_ok()
        };
        !self.clues[..sum].contains(&(to, word))
            && rules.variant().clues().filter(allowed).any(legal)
    }

    /// Whether each property fails on a table, and whether there is a strike.
    pub fn fails(&self, table: &Position, marks: &[Slots]) -> [bool; 5] {
        let (rules, modulus) = (table.rules(), u32::from(self.modulus));
        let seat = |steps| rules.after(table.mover(), steps);
        let hand = |steps| table.hand(seat(steps)).cards().collect::<Vec<_>>();
        let marks = |steps| marks.get(seat(steps).index()).copied().unwrap_or_default();
        let pick = |steps| self.pick(table, steps, &hand(steps), marks(steps));
        let picks: Vec<_> = [(0, None)]
            .into_iter()
            .chain((1..rules.players()).map(pick))
            .collect();
        let assigned = self.values(&picks);
        let sum = assigned.iter().sum::<u32>() % modulus;
        let decode = |steps: usize| {
            let mut seen = picks.clone();
            seen[steps] = (0, None);
            let value = (sum + 100 * modulus - self.values(&seen).iter().sum::<u32>()) % modulus;
            let takes_off = self
                .duplicates
                .filter(|it| it.1 == "offset" && steps + 1 < picks.len());
            let less = takes_off.and_then(|it| value.checked_sub(it.0.into()));
            less.filter(|&it| self.meaning(it).is_some_and(|it| it.2 == "play"))
                .unwrap_or(value)
        };
        let holders = |card, but| {
            let picks = &picks;
            (1..picks.len()).filter(move |&it| it != but && picks[it].1 == Some(card))
        };
        let is_true = |steps| {
            self.meaning(decode(steps))
                .is_some_and(|(slot, is, action)| {
                    hand(steps).get(slot).is_some_and(|&card| {
                        fits(is, table, &[], card)
                            && (action != "duplicate" || holders(card, steps).next().is_some())
                    })
                })
        };
        let [strike, lost] = harm(table, |steps, discarders| {
            let (slot, _, action) = self
                .meaning(decode(steps))
                .filter(|it| it.0 < hand(steps).len())?;
            let dropped = |card| holders(card, steps).all(|it| discarders.contains(&it));
            let mut named = (1..picks.len())
                .filter(|&it| it != steps)
                .filter_map(|it| picks[it].1);
            let plays = match (action, self.duplicates.map(|it| it.1)) {
                ("hold" | "nothing", _) => return None,
                ("duplicate", Some("any discard")) => !discarders.is_empty(),
                ("duplicate", Some("last holder")) => named.any(dropped),
                _ => action == "play",
            };
            Some(if plays { Move::Play } else { Move::Discard }(Slot::new(
                slot,
            )))
        });
        [
            (1..picks.len()).any(|steps| decode(steps) != assigned[steps]),
            !(1..picks.len()).all(is_true),
            !self.has_own_clue(table, sum as usize),
            strike || lost,
            strike,
        ]
    }
}
