//! A code's cases worked out beforehand for every card, so that valuing a hand is one look-up for
//! each card and no branch.

use std::fmt;

use super::{Age, Case, Code, Facts, Kinds, Look, Pick, Prefer, Sight, Status};
use crate::game::{Card, CardSet, Hand, MAX_HAND, MAX_PLAYERS, Seat, Slot, Slots, Standings};

/// A card's place in the order of picking, and the pick that names it. The lowest is picked.
///
/// ```text
/// bit  63..56  55..51      50..48  47..40  39..32  31..0
///      case    preference  age     slot    value   the face, if it is shared
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Key(u64);

impl Key {
    /// That of a card which fits no case, or of a vacant slot.
    const UNNAMED: Self = Self(!0 << 40);

    fn new(code: &Code, index: u8, slot: Slot, card: Card) -> Self {
        let case = &code.cases()[usize::from(index)];

        let age = match case.age {
            Age::Oldest => slot.index(),
            Age::Newest => MAX_HAND - slot.index(),
        };
        let pick = code.naming(index.into(), slot, card);
        let order = usize::from(index) << 8 | case.prefer.place(card) << 3 | age;
        let named = (order as u64) << 16 | (slot.index() as u64) << 8 | u64::from(pick.value);
        Self(named << 32 | u64::from(pick.shared.bits()))
    }

    /// The value, which is 0 for no card.
    #[inline(always)]
    fn value(self) -> u8 {
        (self.0 >> 32) as u8
    }

    #[inline(always)]
    fn pick(self, otherwise: u8) -> Pick {
        let [.., slot, _, case] = self.0.to_le_bytes();
        let named = (self != Self::UNNAMED).then_some((case, Slot::new(slot.into())));
        Pick {
            value: named.map_or(otherwise, |_| self.value()),
            named,
            shared: CardSet::from_bits(self.0 as u32),
        }
    }
}

/// The keys for one slot and one *context*, by a face's byte in [`Standings`].
type Page = [Key; 256];

/// A page for each slot. The last two name no card.
type Row = [Page; 8];

/// The bits of a context: what a case may ask of a card besides its kind.
const MARKED: usize = 1;
const TWIN: usize = 2;
const ELSEWHERE: usize = 4;

/// The newest of each set of slots. For the empty set it is 7, whose page names no card.
static NEWEST: [u8; 256] = {
    let (mut newest, mut slots) = ([7; 256], 1usize);
    while slots < 256 {
        newest[slots] = slots.ilog2() as u8;
        slots += 1;
    }
    newest
};

/// How little of a hand must be looked at.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Shortcut {
    #[default]
    None,
    /// The cases ask nothing but a card's kind, of every receiver alike.
    Kinds,
    /// The one case takes the newest unmarked card, whatever it is, and shares none.
    NewestUnmarked,
}

/// The key of every card in every circumstance that the code's cases tell apart.
#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct Ranking {
    /// The bits of a context that some case reads.
    reads: usize,
    /// The first row for a receiver, by whether the clue spends the last token and by steps.
    /// Receivers to whom the same cases apply share their rows, one for each context.
    first_row: [[u8; MAX_PLAYERS]; 2],
    rows: Vec<Row>,
    shortcut: Shortcut,
}

impl Ranking {
    /// Asks [`Code::pick`] about each card alone.
    pub(super) fn new(code: &Code) -> Self {
        let cases = code.cases();
        let bit = |bit, reads: fn(&Case) -> bool| bit * usize::from(cases.iter().any(reads));
        let mut ranking = Self {
            reads: bit(MARKED, |case| case.marked.is_some())
                | bit(TWIN, |case| case.twin_kinds != case.kinds)
                | bit(ELSEWHERE, |case| case.elsewhere.is_some()),
            ..Self::default()
        };
        let keys: Vec<[[Key; MAX_HAND]; Card::COUNT]> = (0..cases.len() as u8)
            .map(|case| {
                let key =
                    |face, slot| Key::new(code, case, Slot::new(slot), Card::from_index(face));
                std::array::from_fn(|face| std::array::from_fn(|slot| key(face, slot)))
            })
            .collect();
        let mut classes = Vec::new();
        for (last_token, steps) in (0..2).flat_map(|it| (1..MAX_PLAYERS).map(move |n| (it, n))) {
            let applies = |case: &Case| case.receivers[last_token] >> steps & 1;
            let class: Vec<_> = cases.iter().map(applies).collect();
            let place = classes.iter().position(|it| *it == class);
            let place = place.unwrap_or_else(|| {
                let row = |context| row(code, &keys, (last_token == 1, steps), context);
                ranking.rows.extend((0..=ranking.reads).map(row));
                classes.push(class);
                classes.len() - 1
            });
            ranking.first_row[last_token][steps] = (place * (ranking.reads + 1)) as u8;
        }
        let takes_newest = |case: &Case| {
            (case.kinds, case.marked, case.prefer, case.age)
                == (Kinds::ANY, Some(false), Prefer::Nothing, Age::Newest)
                && case.receivers == [Case::ALL; 2]
                && !case.shared
        };
        ranking.shortcut = match (classes.len(), ranking.reads, cases) {
            (1, 0, _) => Shortcut::Kinds,
            (1, MARKED, [case]) if takes_newest(case) => Shortcut::NewestUnmarked,
            _ => Shortcut::None,
        };
        ranking
    }

    /// The total of the values in sight with their offsets, if the code has a shortcut to it.
    #[inline(always)]
    pub(super) fn quick_total(&self, code: &Code, sight: &Sight) -> Option<u32> {
        let row = self.rows.first().filter(|_| code.otherwise == 0)?;
        let (mut total, mut earlier) = (0, 0);
        match self.shortcut {
            Shortcut::None => return None,
            Shortcut::Kinds => {
                for (steps, _, hand) in sight.receivers() {
                    let key = lowest(hand, |slot| look_up(row, sight.standings(), hand, slot));
                    total += u32::from(key.value());
                    if earlier & key.0 as u32 != 0 {
                        total += u32::from(code.offset(steps));
                    }
                    earlier |= key.0 as u32;
                }
            }
            Shortcut::NewestUnmarked => {
                for (_, seat, hand) in sight.receivers() {
                    let slot = usize::from(NEWEST[usize::from(sight.unmarked(seat).bits())] % 8);
                    total += u32::from(row[slot][usize::from(hand.byte(slot))].value());
                }
            }
        }
        Some(total)
    }

    /// The pick of the hand at `steps`, which `seat` holds.
    #[inline(always)]
    pub(super) fn pick(
        &self,
        code: &Code,
        sight: &Sight,
        (steps, seat, hand): (usize, Seat, &Hand),
    ) -> Pick {
        let first = usize::from(self.first_row[usize::from(sight.last_token())][steps]);
        let mut contexts = sight.marks(seat).spread() | (hand.repeats() * TWIN as u64);
        if self.reads & ELSEWHERE != 0 {
            let elsewhere = sight.faces(code.whose.mask(steps));
            contexts |= hand.slots(elsewhere).spread() * ELSEWHERE as u64;
        }
        // A context is kept to the bits that are read, and so within the receiver's rows.
        let contexts =
            (contexts & (Slots::below(MAX_HAND).spread() * self.reads as u64)).to_le_bytes();
        let rows = &self.rows[first..];
        let best = lowest(hand, |slot| {
            look_up(
                &rows[usize::from(contexts[slot])],
                sight.standings(),
                hand,
                slot,
            )
        });
        best.pick(code.otherwise)
    }
}

#[inline(always)]
fn look_up(row: &Row, standings: &Standings, hand: &Hand, slot: usize) -> Key {
    row[slot][usize::from(standings.of(hand.byte(slot)))]
}

/// The tables follow from the cases, so there is nothing to show.
impl fmt::Debug for Ranking {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Ranking")
    }
}

#[inline(always)]
fn lowest(hand: &Hand, key: impl Fn(usize) -> Key) -> Key {
    let min = |a: Key, b: Key| Key(a.0.min(b.0));
    let of_four = min(min(key(0), key(1)), min(key(2), key(3)));
    if !hand.exceeds(4) {
        return of_four;
    }
    let of_five = min(of_four, key(4));
    if hand.exceeds(5) {
        min(of_five, key(5))
    } else {
        of_five
    }
}

/// The pages of one context, given each case's `keys` by face and slot.
fn row(
    code: &Code,
    keys: &[[[Key; MAX_HAND]; Card::COUNT]],
    (last_token, steps): (bool, usize),
    context: usize,
) -> Row {
    let mut row = [[Key::UNNAMED; 256]; 8];
    for (standing, card) in
        (0..Kinds::STANDINGS).flat_map(|it| CardSet::ALL.iter().map(move |card| (it, card)))
    {
        let given = |bit| CardSet::from_bits(u32::from(context & bit != 0) << card.index());
        let facts = Facts {
            kinds: Kinds::one(card, Status::ALL[standing % 4], standing >= 4),
            last_token,
        };
        let look = Look {
            steps,
            hand: Hand::new(&[card]).expect("one card is a hand"),
            marks: Slots::below(context & MARKED),
            twins: given(TWIN),
            elsewhere: given(ELSEWHERE),
        };
        if let Some((case, _)) = code.pick(&facts, &look).named {
            for (page, key) in row.iter_mut().zip(keys[usize::from(case)][card.index()]) {
                page[standing << 5 | card.index()] = key;
            }
        }
    }
    row
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Clue, Deal, Options, Position, Rules, Shuffler, Variant};
    use crate::hat::{Add, ClueTable, Marks, Whose};

    fn random_code(random: &mut Shuffler) -> Code {
        let mut below = |bound: usize| random.below(bound as u32) as usize;
        let (asks, simple) = (below(8), below(3));
        let case = |_| {
            let mut kinds = || {
                let ranks = Kinds::ranks([below(5) as u8 + 1]);
                let status = Kinds::status(Status::ALL[below(4)]);
                [
                    status,
                    status & Kinds::spare(),
                    !status & !Kinds::spare(),
                    ranks,
                ][below(4)]
            };
            let (kinds, twin_kinds) = (kinds(), kinds());
            let choices = [None, Some(false), Some(true)];
            let prefers = [
                Prefer::Nothing,
                Prefer::LowRank,
                Prefer::HighRank,
                Prefer::LowCard,
                Prefer::HighCard,
            ];
            let case = Case {
                twin_kinds: if asks & TWIN == 0 { kinds } else { twin_kinds },
                marked: choices[below(3)].filter(|_| asks & MARKED != 0),
                elsewhere: choices[below(3)].filter(|_| asks & ELSEWHERE != 0),
                receivers: [(); 2].map(|()| Case::ALL & !(1 << below(8))),
                prefer: prefers[below(5)],
                age: [Age::Oldest, Age::Newest][below(2)],
                add: [Add::Slot, Add::Rank, Add::Card][below(3)],
                shared: below(2) == 0,
                ..Case::new("random", kinds, below(20) as u8)
            };
            // Two codes in three have a shortcut.
            let plain = Case {
                twin_kinds: kinds,
                marked: None,
                elsewhere: None,
                receivers: [Case::ALL; 2],
                ..case.clone()
            };
            match simple {
                0 => case,
                1 => plain,
                _ => Case {
                    marked: Some(false),
                    age: Age::Newest,
                    add: case.add,
                    shared: case.shared,
                    ..Case::new("newest", Kinds::ANY, case.base)
                },
            }
        };
        let cases = (0..[4, 4, 1][simple]).map(case).collect();
        let mut code = Code::new("random", ClueTable::tens(2), cases, Vec::new());
        code.otherwise = 7 * u8::from(random.below(4) == 0);
        code.duplicates = Code::mod20().duplicates;
        code.whose = Whose {
            earlier: true,
            ..Whose::default()
        };
        code
    }

    /// Also checks the standings that the engine keeps, against those worked out afresh.
    #[test]
    fn the_table_picks_as_the_cases_do_throughout_random_games() {
        let modbot = Code::modbot(5);
        for index in 0..240 {
            let mut random = Shuffler::new(1, 1, index);
            let code = random_code(&mut random);
            let options = Options {
                strikes: 64,
                hand_size: Some(1 + random.below(6) as u8),
                ..Options::default()
            };
            let variant = Variant::named(["black", "rainbow"][index as usize % 2]).unwrap();
            let rules = Rules::new(variant, 2 + index as usize % 5, options).unwrap();
            let mut position = Position::new(&rules, &Deal::random(rules.variant(), 1, index));
            while !position.is_over() {
                let giver = position.mover();
                let marks = Marks([(); 8].map(|()| Slots::from_bits(random.below(64) as u8)));
                let sight = Sight::new(&position.view(giver), giver, marks);
                let mut elsewhere = CardSet::EMPTY;
                for steps in 1..rules.players() {
                    let seat = rules.after(giver, steps);
                    let hand = position.hand(seat);
                    let twice = |&card: &Card| hand.slots(CardSet::of(card)).len() > 1;
                    let twins = hand.cards().filter(twice).collect();
                    let look = Look {
                        steps,
                        hand,
                        marks: marks.of(seat),
                        twins,
                        elsewhere,
                    };
                    let slow = code.pick(&Facts::on(&position), &look);
                    assert_eq!(code.pick_at(&sight, steps), slow, "{position:?}");
                    elsewhere |= hand.faces();
                }
                for viewer in rules.seats() {
                    let sight = Sight::new(&position.view(viewer), giver, marks);
                    let total = code.total(&code.picks(&sight));
                    assert_eq!(code.total_seen(&sight), total, "{position:?}");
                }
                let to = rules.after(giver, 1);
                for viewer in rules.seats().filter(|&seat| seat != giver) {
                    let sight = Sight::new(&position.view(viewer), giver, marks);
                    let all = modbot.read_all(&sight, to, Clue::Rank(4)).unwrap();
                    let own = modbot.read(&sight, to, Clue::Rank(4)).unwrap();
                    assert_eq!(all[viewer.index()], own.advice, "{position:?}");
                }
                let own = position.hand(giver).slots(position.playable());
                let moves: Vec<_> = position.legal_moves().collect();
                let any = moves[random.below(moves.len() as u32) as usize];
                position
                    .apply(own.oldest().map_or(any, crate::game::Move::Play))
                    .unwrap();
            }
        }
    }
}
