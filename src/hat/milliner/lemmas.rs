//! The lemmas of milliner's code.

use super::Code;
use super::menu::{CLUES, Group, Menu, members, touched};
use super::questions::Interval;
use crate::game::{Card, CardSet, Hand, Rules, Slot, Slots, Variant};
use crate::hat::history::{Cases, HistoryCode, Lemmas, all, case};

impl HistoryCode for Code {
    fn unproved(&self, rules: &Rules) -> Option<&'static str> {
        (rules.players() == 2).then_some(
            "play alone: two players send no sum, so nothing is proved. After every move, both hold the \
             same faces possible by the literal clues, and each card has one of them. What else a move \
             suggests is a weight, which may be wrong",
        )
    }

    fn recovery(&self, rules: &Rules) -> Lemmas {
        let most_codes = ((rules.players() - 1) * CLUES) as u8;
        Lemmas {
            covered: "any shared history: every range of values, and every way that a question \
                      splits it",
            argued: Some("that a whole clue decodes if each of its questions does"),
            cases: splits_decode(most_codes, Interval::split),
        }
    }

    fn expressible(&self, rules: &Rules) -> Lemmas {
        let offer = |menu: &mut Menu, group, witness| menu.offer(&self.clues, group, witness);
        let around =
            |sets: &[CardSet], focus| Menu::around(&self.clues, sets, focus, self.most_copies);
        Lemmas {
            covered: "any shared history that is true of the cards: every group of clues, every \
                      pair of groups, and every focus card",
            argued: Some(
                "that every hand has a clue for each of its codes if these groups, pairs and \
                 focus cards do",
            ),
            cases: all([
                groups_touch(rules.variant(), offer),
                groups_differ(rules.variant(), offer),
                focus_offers(rules, around),
            ]),
        }
    }
}

/// Each question cuts a range into two that share no value. The giver sends the lowest value of the
/// last range, so by induction a listener takes the same side of every question.
fn splits_decode(most: u8, split: impl Fn(Interval, u8) -> [Interval; 2]) -> Cases {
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

const GROUPS: std::ops::Range<Group> = 0..1 << CLUES;

/// A group becomes a code only if one of its clues touches the witness, whichever face that has.
/// One face that no clue touches would do to break it, so sets of up to two faces cover all.
fn groups_touch(variant: &Variant, offer: impl Fn(&mut Menu, Group, CardSet)) -> Cases {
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
fn groups_differ(variant: &Variant, offer: impl Fn(&mut Menu, Group, CardSet)) -> Cases {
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
fn focus_offers(rules: &Rules, around: impl Fn(&[CardSet], Slot) -> Option<Menu>) -> Cases {
    let (variant, faces) = (rules.variant(), rules.variant().faces());
    let check = |cards: &[Card], focus: usize| {
        let hand = Hand::new(cards).expect("no more cards than the rules deal");
        let sets: Vec<_> = cards.iter().copied().map(CardSet::of).collect();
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
        let lens = 1..=rules.hand_size();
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

    fn rainbow() -> (Rules, Code) {
        let rules = Rules::new(Variant::named("rainbow").unwrap(), 4, Options::DEFAULT).unwrap();
        let code = Code::new(&rules).unwrap();
        (rules, code)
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
            menu.offer(&code.clues, group, witness & code.clues.touched(group));
        };
        assert!(groups_touch(rules.variant(), hopeful).is_err());
    }

    #[test]
    fn groups_that_share_a_clue_fail() {
        let (rules, code) = rainbow();
        let shifted = |menu: &mut Menu, group: Group, _| {
            let group = group << (menu.len() > 0) as u8 & code.clues.all;
            menu.offer(&code.clues, group, code.clues.touched(group));
        };
        assert!(groups_differ(rules.variant(), shifted).is_err());
    }

    #[test]
    fn a_focus_in_a_hand_that_may_be_all_one_face_fails() {
        let (rules, code) = rainbow();
        let around = |sets: &[CardSet], focus| Menu::around(&code.clues, sets, focus, 2);
        assert!(focus_offers(&rules, around).is_err());
    }
}
