//! A code's cases worked out beforehand for every card, so that valuing a hand is one look-up for
//! each card and no branch.

use std::fmt;

use super::case::first_pick;
use super::{Age, Case, Facts, Kinds, Look, Pick, Prefer, Sight, Status};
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

    fn new(case: &Case, index: u8, slot: Slot, card: Card) -> Self {
        let age = match case.age {
            Age::Oldest => slot.index(),
            Age::Newest => MAX_HAND - slot.index(),
        };
        let pick = case.naming(index.into(), slot, card);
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
pub(super) const MARKED: usize = 1;
pub(super) const TWIN: usize = 2;
pub(super) const ELSEWHERE: usize = 4;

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
    /// Asks [`first_pick`] about each card alone.
    pub(super) fn new(cases: &[Case]) -> Self {
        let bit = |bit, reads: fn(&Case) -> bool| bit * usize::from(cases.iter().any(reads));
        let mut ranking = Self {
            reads: bit(MARKED, |case| case.marked.is_some())
                | bit(TWIN, |case| case.twin_kinds != case.kinds)
                | bit(ELSEWHERE, |case| case.elsewhere.is_some()),
            ..Self::default()
        };
        let mut classes = Vec::new();
        for (last_token, steps) in (0..2).flat_map(|it| (1..MAX_PLAYERS).map(move |n| (it, n))) {
            let applies = |case: &Case| case.receivers[last_token] >> steps & 1;
            let class: Vec<_> = cases.iter().map(applies).collect();
            let place = classes.iter().position(|it| *it == class);
            let place = place.unwrap_or_else(|| {
                let row = |context| row(cases, last_token == 1, steps, context);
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
    pub(super) fn quick_total(
        &self,
        sight: &Sight,
        otherwise: u8,
        offset: impl Fn(usize) -> u8,
    ) -> Option<u32> {
        let row = self.rows.first().filter(|_| otherwise == 0)?;
        let (standings, mut total, mut earlier) = (sight.view.standings(), 0, 0);
        match self.shortcut {
            Shortcut::None => return None,
            Shortcut::Kinds => {
                for (steps, _, hand) in sight.receivers() {
                    let key = lowest(hand, |slot| look_up(row, standings, hand, slot));
                    total += u32::from(key.value());
                    if earlier & key.0 as u32 != 0 {
                        total += u32::from(offset(steps));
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

    /// The pick of the hand at `steps`, which `seat` holds. `elsewhere` gives the faces in the other
    /// hands that the code reads, and `otherwise` is the value if no case applies.
    #[inline(always)]
    pub(super) fn pick(
        &self,
        sight: &Sight,
        (steps, seat, hand): (usize, Seat, &Hand),
        elsewhere: impl FnOnce() -> CardSet,
        otherwise: u8,
    ) -> Pick {
        let first = usize::from(self.first_row[usize::from(sight.last_token())][steps]);
        let mut contexts = sight.marks.of(seat).spread() | (hand.repeats() * TWIN as u64);
        if self.reads & ELSEWHERE != 0 {
            contexts |= hand.slots(elsewhere()).spread() * ELSEWHERE as u64;
        }
        // A context is kept to the bits that are read, and so within the receiver's rows.
        let contexts =
            (contexts & (Slots::below(MAX_HAND).spread() * self.reads as u64)).to_le_bytes();
        let (rows, standings) = (&self.rows[first..], sight.view.standings());
        let best = lowest(hand, |slot| {
            look_up(&rows[usize::from(contexts[slot])], standings, hand, slot)
        });
        best.pick(otherwise)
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

/// The pages of one context.
fn row(cases: &[Case], last_token: bool, steps: usize, context: usize) -> Row {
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
        if let Some((index, _)) = first_pick(cases, &facts, &look).and_then(|it| it.named) {
            let case = &cases[usize::from(index)];
            for (slot, page) in row[..MAX_HAND].iter_mut().enumerate() {
                page[standing << 5 | card.index()] = Key::new(case, index, Slot::new(slot), card);
            }
        }
    }
    row
}
