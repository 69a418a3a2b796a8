//! Codes whose values depend on the history.
//!
//! Such a code builds each clue from steps that take a few small inputs, whatever the history. Each
//! lemma here runs one of those steps, the very function that plays, on all of its inputs. That every
//! seat holds the same history, and that it is true of the cards, is left to the audit.

use super::judge::Gap;
use super::{Fault, Finding, Odds, Property, Status, Verdict};
use crate::game::{Card, CardSet, Clue, Hand, Rules, Slot, Slots, Variant};
use crate::hat::milliner::{self, CLUES, Group, Interval, Menu, SLOTS, Sets, place};
use crate::hat::{Blocks, ClueTable};

/// The number of cases that a lemma checked, or the first that failed.
type Lemma = Result<u64, String>;

/// A code of this kind.
#[derive(Clone, Copy, Debug)]
pub(super) enum History {
    CoxInfo,
    Milliner,
}

impl History {
    pub(super) fn named(convention: &str) -> Option<Self> {
        match convention {
            "cox-info" => Some(Self::CoxInfo),
            "milliner" => Some(Self::Milliner),
            _ => None,
        }
    }

    pub(super) fn verdicts(self, rules: &Rules) -> Vec<Verdict> {
        let [recovery, expressible] = match self {
            Self::CoxInfo => cox_info(rules),
            Self::Milliner => milliner(rules),
        };
        let truth = Verdict {
            property: Property::Truth,
            covered: "play alone: after every move, each card is what all take it to be".into(),
            odds: None,
            findings: vec![finding(Fault::FalseClaim, Status::Undecided)],
        };
        vec![
            verdict(Fault::Misread, recovery),
            truth,
            verdict(Fault::EmptyClue, expressible),
        ]
    }
}

fn finding(fault: Fault, status: Status) -> Finding {
    Finding {
        fault,
        status,
        odds: (status == Status::Proved).then_some(Odds::NEVER),
        counterexample: None,
    }
}

/// A failing step need not come up in any game, so it leaves the property undecided.
fn verdict(fault: Fault, (steps, lemma): (&str, Lemma)) -> Verdict {
    let (status, covered) = match lemma {
        Ok(cases) => (Status::Proved, format!("{steps} (cases checked: {cases})")),
        Err(case) => (Status::Undecided, format!("the proof breaks down: {case}")),
    };
    let finding = finding(fault, status);
    Verdict {
        property: fault.property(),
        covered,
        odds: finding.odds,
        findings: vec![finding],
    }
}

fn all(lemmas: impl IntoIterator<Item = Lemma>) -> Lemma {
    lemmas.into_iter().sum()
}

fn case(holds: bool, otherwise: impl FnOnce() -> String) -> Lemma {
    holds.then_some(1).ok_or_else(otherwise)
}

fn cox_info(rules: &Rules) -> [(&'static str, Lemma); 2] {
    let clues = ClueTable::rank_or_colour(rules.players() as u8 - 1);
    let modulus = clues.modulus();
    let blocks = |candidates, dead, card| {
        let blocks = Blocks::new(candidates, dead, modulus);
        (blocks.value(card), blocks.faces(blocks.value(card)))
    };
    let recovery = all([
        blocks_decode(rules.variant().faces(), modulus, blocks),
        sums_decode(&clues, rules.players()),
    ]);
    let expressible = match Gap::all(&clues, rules).first() {
        Some(gap) => Err(format!("sum {}: {}", gap.sum, gap.fault.about())),
        None => Ok(modulus.into()),
    };
    [
        (
            "any shared history: every number of live and dead candidates, and every sum",
            recovery,
        ),
        ("any history: every sum, for any hand", expressible),
    ]
}

/// A card's value is below the modulus, and its block holds it. Blocks go by the number of live
/// candidates, a card's place among them and whether any is dead, so these cuts give every case.
fn blocks_decode(
    faces: CardSet,
    modulus: u8,
    block: impl Fn(CardSet, CardSet, Card) -> (u8, CardSet),
) -> Lemma {
    let first = |count| faces.iter().take(count).collect::<CardSet>();
    let cuts = (1..=faces.len()).flat_map(|all| (0..=all).map(move |dead| (all, dead)));
    let cuts = cuts.map(|(all, dead)| (first(all), first(dead)));
    let cards = cuts.flat_map(|(all, dead)| all.iter().map(move |card| (all, dead, card)));
    all(cards.map(|(candidates, dead, card)| {
        let (value, faces) = block(candidates, dead, card);
        case(value < modulus && faces.contains(card), || {
            format!("{card} among {candidates} gets the value {value}, which stands for {faces}")
        })
    }))
}

/// A receiver's own value is what is left of the sum, whatever the others add up to.
fn sums_decode(clues: &ClueTable, players: usize) -> Lemma {
    let modulus = u32::from(clues.modulus());
    let seen = 0..modulus * players as u32;
    let pairs = (0..modulus).flat_map(|own| seen.clone().map(move |seen| (own, seen)));
    all(pairs.map(|(own, seen)| {
        let decoded = clues.remainder(clues.reduce(own + seen), seen);
        case(u32::from(decoded) == own, || {
            format!("a receiver with {own} who sees {seen} decodes {decoded}")
        })
    }))
}

fn milliner(rules: &Rules) -> [(&'static str, Lemma); 2] {
    let most_codes = ((rules.players() - 1) * CLUES) as u8;
    let menus = milliner::Code::new(rules).map_or(Err("no code".into()), |code| {
        let offer = |menu: &mut Menu, group, witness| menu.offer(&code.palette, group, witness);
        let around =
            |sets: &Sets, focus| Menu::around(&code.palette, sets, focus, code.most_copies);
        all([
            groups_touch(rules.variant(), offer),
            groups_differ(rules.variant(), offer),
            focus_offers(rules, around),
        ])
    });
    [
        (
            "any shared history: every range of values, and every way that a question splits it",
            splits_decode(most_codes, Interval::split),
        ),
        (
            "any shared history that is true of the cards: every group of clues, every pair of \
             groups, and every focus card",
            menus,
        ),
    ]
}

/// Each question cuts a range into two that share no value. The giver sends the lowest value of the
/// last range, so by induction a listener takes the same side of every question.
fn splits_decode(most: u8, split: impl Fn(Interval, u8) -> [Interval; 2]) -> Lemma {
    let ranges = (0..most).flat_map(|low| (2..=most - low).map(move |room| Interval { low, room }));
    let cuts = ranges.flat_map(|range| (0..=u8::MAX).map(move |share| (range, share)));
    all(cuts.map(|(range, share)| {
        let [yes, no] = split(range, share);
        let sides = |value| u8::from(yes.contains(value)) + u8::from(no.contains(value));
        let apart = (0..=most).all(|value| sides(value) <= range.contains(value).into());
        case(
            apart && yes.contains(yes.low) && no.contains(no.low),
            || format!("{range:?} splits into {yes:?} and {no:?}"),
        )
    }))
}

fn members(variant: &Variant, group: Group) -> impl Iterator<Item = Clue> {
    (variant.clues()).filter(move |&clue| group >> place(clue) & 1 != 0)
}

fn touched(variant: &Variant, group: Group) -> CardSet {
    let each = members(variant, group).filter_map(|clue| variant.touched_by(clue));
    each.fold(CardSet::EMPTY, |all, faces| all | faces)
}

const GROUPS: std::ops::Range<Group> = 0..1 << CLUES;

/// A group becomes a code only if one of its clues touches the witness, whichever face that has.
/// One face that no clue touches would do to break it, so sets of up to two faces cover all.
fn groups_touch(variant: &Variant, offer: impl Fn(&mut Menu, Group, CardSet)) -> Lemma {
    let faces = || {
        variant
            .faces()
            .iter()
            .map(CardSet::of)
            .chain([CardSet::EMPTY])
    };
    all(GROUPS.map(|group| {
        let touched = touched(variant, group);
        all(faces()
            .flat_map(|a| faces().map(move |b| a | b))
            .map(|witness| {
                let mut menu = Menu::default();
                offer(&mut menu, group, witness);
                let sure = !witness.is_empty() && witness.is_subset(touched);
                case(menu.len() == 0 || sure, || {
                    format!("the clues {group:#b} are offered for {witness:?}, which they may miss")
                })
            }))
    }))
}

/// Of any two groups in a menu, each clue is read as the code of its own group.
fn groups_differ(variant: &Variant, offer: impl Fn(&mut Menu, Group, CardSet)) -> Lemma {
    let groups: Vec<_> = (GROUPS.map(|group| (group, touched(variant, group))))
        .filter(|&(group, _)| members(variant, group).count() == group.count_ones() as usize)
        .filter(|(_, touched)| !touched.is_empty())
        .collect();
    let pairs = groups
        .iter()
        .flat_map(|a| groups.iter().map(move |b| [a, b]));
    all(pairs.map(|pair| {
        let mut menu = Menu::default();
        (pair.iter()).for_each(|&&(group, witness)| offer(&mut menu, group, witness));
        let reads = |code: u8| {
            let mut clues = members(variant, pair[usize::from(code)].0);
            clues.all(|clue| menu.code(clue, Slots::below(1)) == code)
        };
        case((0..menu.len()).all(reads), || {
            format!(
                "the clues {:#b} and {:#b} are confused",
                pair[0].0, pair[1].0
            )
        })
    }))
}

/// Each code around a focus has a clue that touches the hand. A third face can only add legal
/// clues, so hands of one or two faces cover all; and knowing less of a card only withdraws a menu.
fn focus_offers(rules: &Rules, around: impl Fn(&Sets, Slot) -> Option<Menu>) -> Lemma {
    let (variant, faces) = (rules.variant(), rules.variant().faces());
    let check = |cards: &[Card], focus: usize| {
        let hand = Hand::new(cards).expect("no more cards than the rules deal");
        let sets = std::array::from_fn(|i| cards.get(i).copied().into_iter().collect());
        let menu = around(&sets, Slot::new(focus)).unwrap_or_default();
        let sent = (variant.clues())
            .filter_map(|clue| Some((clue, hand.slots(variant.touched_by(clue)?))))
            .filter(|(_, touched)| !touched.is_empty())
            .fold(0u64, |sent, (clue, touched)| {
                sent | 1 << menu.code(clue, touched)
            });
        case((0..menu.len()).all(|code| sent >> code & 1 != 0), || {
            format!("the hand {hand} lacks a clue for a code around slot {focus}")
        })
    };
    let pairs = faces.iter().flat_map(|a| faces.iter().map(move |b| (a, b)));
    all(pairs.flat_map(|(own, other)| {
        let lens = 1..=rules.hand_size().min(SLOTS);
        let lens =
            lens.filter(move |&len| own != other || len <= variant.copies().count(own).into());
        let places = lens.flat_map(|len| (0..len).map(move |focus| (len, focus)));
        places.flat_map(move |(len, focus)| {
            let patterns = (0..1u8 << len).filter(move |others| others >> focus & 1 == 0);
            (patterns.filter(move |&others| (others == 0) == (own == other))).map(move |others| {
                let card = |slot: usize| if others >> slot & 1 == 0 { own } else { other };
                check(&(0..len).map(card).collect::<Vec<_>>(), focus)
            })
        })
    }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Options;

    fn rainbow() -> (Rules, milliner::Code) {
        let rules = Rules::new(Variant::named("rainbow").unwrap(), 4, Options::DEFAULT).unwrap();
        let code = milliner::Code::new(&rules).unwrap();
        (rules, code)
    }

    #[test]
    fn blocks_cut_for_a_larger_modulus_fail() {
        let block = |candidates, dead, card| {
            let blocks = Blocks::new(candidates, dead, 9);
            (blocks.value(card), blocks.faces(blocks.value(card)))
        };
        assert!(blocks_decode(CardSet::ALL, 9, block).is_ok());
        assert!(blocks_decode(CardSet::ALL, 8, block).is_err());
    }

    #[test]
    fn a_split_with_an_empty_or_a_shared_side_fails() {
        let overlapping = |range: Interval, share| [range.split(share)[0], range];
        let empty = |range: Interval, _| [Interval { room: 0, ..range }, range];
        assert!(splits_decode(8, Interval::split).is_ok());
        assert!(splits_decode(8, overlapping).is_err());
        assert!(splits_decode(8, empty).is_err());
    }

    #[test]
    fn a_group_that_is_only_likely_to_touch_fails() {
        let (rules, code) = rainbow();
        let hopeful = |menu: &mut Menu, group, witness| {
            menu.offer(&code.palette, group, witness & code.palette.touched(group));
        };
        assert!(groups_touch(rules.variant(), hopeful).is_err());
    }

    #[test]
    fn groups_that_share_a_clue_fail() {
        let (rules, code) = rainbow();
        let shifted = |menu: &mut Menu, group: Group, _| {
            let group = group << (menu.len() > 0) as u8 & code.palette.all;
            menu.offer(&code.palette, group, code.palette.touched(group));
        };
        assert!(groups_differ(rules.variant(), shifted).is_err());
    }

    #[test]
    fn a_focus_in_a_hand_that_may_be_all_one_face_fails() {
        let (rules, code) = rainbow();
        let around = |sets: &Sets, focus| Menu::around(&code.palette, sets, focus, 2);
        assert!(focus_offers(&rules, around).is_err());
    }

    #[test]
    fn a_failing_lemma_proves_nothing() {
        let failed = verdict(Fault::Misread, ("", Err("a case".into())));
        assert_eq!((failed.status(), failed.odds), (Status::Undecided, None));
    }
}
