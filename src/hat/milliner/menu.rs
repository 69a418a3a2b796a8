//! Sum to clue and back: the clues that a hand is sure to allow.

use crate::game::{CardSet, Clue, MAX_HAND, Rank, Slot, Slots, Suit, Variant};
use crate::hat::clues::place;

/// A set of clues: ranks 1 to 5 in the low bits, then the colours.
pub(crate) type Group = u16;

const RANKS: Group = (1 << Rank::COUNT) - 1;
pub(crate) const CLUES: usize = Rank::COUNT + Suit::COUNT;

pub(super) fn members(variant: &Variant, group: Group) -> impl Iterator<Item = Clue> {
    (variant.clues()).filter(move |&clue| group >> place(clue) & 1 != 0)
}

/// The faces that some clue of the group touches.
pub(super) fn touched(variant: &Variant, group: Group) -> CardSet {
    let each = members(variant, group).filter_map(|clue| variant.touched_by(clue));
    each.fold(CardSet::EMPTY, |all, faces| all | faces)
}

/// What each group of a variant's clues touches.
#[derive(Clone, Debug)]
pub(crate) struct ClueGroups {
    by_ranks: [CardSet; 1 << Rank::COUNT],
    by_colours: [CardSet; 1 << Suit::COUNT],
    pub(crate) all: Group,
    /// The faces that every colour touches.
    pub(crate) wild: CardSet,
}

impl ClueGroups {
    /// `None` unless each clue touches its own rank or suit, and colours at most one suit more.
    pub(crate) fn new(variant: &Variant) -> Option<Self> {
        let touched = |group: usize| touched(variant, group as Group);
        let faces = variant.faces();
        let colours = members(variant, !RANKS).count();
        let wild = (colours..Suit::COUNT).fold(CardSet::EMPTY, |wild, suit| {
            wild | faces & CardSet::of_suit(Suit::new(suit))
        });
        let plain = variant.clues().all(|clue| {
            let own = match clue {
                Clue::Rank(number) => CardSet::of_rank(Rank::new(number)),
                Clue::Colour(suit) => CardSet::of_suit(Suit::new(suit.into())) | wild,
            };
            variant.touched_by(clue) == Some(own & faces)
        });
        let clues = Self {
            by_ranks: std::array::from_fn(touched),
            by_colours: std::array::from_fn(|group| touched(group << Rank::COUNT)),
            all: variant.clues().fold(0, |all, clue| all | 1 << place(clue)),
            wild,
        };
        let covered = [RANKS, !RANKS].map(|kind| clues.touched(kind & clues.all)) == [faces; 2];
        (plain && covered && variant.suits() <= colours + 1).then_some(clues)
    }

    #[inline]
    pub(crate) fn touched(&self, group: Group) -> CardSet {
        self.by_ranks[usize::from(group & RANKS)]
            | self.by_colours[usize::from(group >> Rank::COUNT) % (1 << Suit::COUNT)]
    }

    /// The ranks that a card may have, and the colours that it may have if it is not wild.
    #[inline]
    fn names(&self, set: CardSet) -> [Group; 2] {
        const TOPS: u32 = 0x2082_0820;
        const BELOW: u32 = TOPS - (TOPS >> 5);
        let bits = set.bits();
        // The top bit of each lane that holds a face, gathered by one multiplication.
        let lanes = u64::from((((bits & BELOW) + BELOW) | bits) & TOPS);
        let ranks = ((lanes * 0x10_8421) >> 25) as Group & RANKS;
        let plain = (set - self.wild).bits();
        let folded = plain | plain >> 12 | plain >> 24;
        let colours = (folded | folded >> 6) as Group & 0x3f;
        [ranks, colours << Rank::COUNT]
    }
}

/// The codes that one receiver offers. Each has a legal clue, whatever the hand turns out to be.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Menu {
    groups: [Group; CLUES],
    len: u8,
    taken: Group,
    /// With a focus there are three codes: its rank, its colour, and any clue that misses it.
    focus: Option<Slot>,
}

impl Menu {
    pub(crate) fn new(clues: &ClueGroups, sets: &[CardSet], most_copies: usize) -> Self {
        let mut menu = Self::default();
        let mut wide = [(0, CardSet::EMPTY); 2 * MAX_HAND];
        let mut count = 0;
        for &set in sets {
            let groups = clues.names(set);
            for group in groups {
                if group.is_power_of_two() {
                    menu.offer(clues, group, set);
                } else {
                    wide[count] = (group, set);
                    count += usize::from(group != 0);
                }
            }
            if groups[1] == 0 && !set.is_empty() {
                (Rank::COUNT..CLUES).for_each(|colour| menu.offer(clues, 1 << colour, set));
            }
        }
        // Narrow groups first, which leaves the most clues for others.
        while let Some(&(group, set)) = (wide[..count].iter())
            .filter(|(group, _)| group & menu.taken == 0)
            .min_by_key(|(group, _)| group.count_ones())
        {
            menu.offer(clues, group, set);
            menu.taken |= group;
        }
        let rest = clues.all & !menu.taken;
        sets.iter().for_each(|&set| menu.offer(clues, rest, set));
        if menu.len < 3 {
            let focused = (0..sets.len()).filter_map(|i| {
                let menu = Self::around(clues, sets, Slot::new(i), most_copies)?;
                Some((sets[i].len(), menu))
            });
            return focused.max_by_key(|it| it.0).map_or(menu, |it| it.1);
        }
        menu
    }

    /// Makes a code of `group`, if its clues are free and one of them must touch the `witness`,
    /// which is the set of a card in the hand.
    #[inline]
    pub(crate) fn offer(&mut self, clues: &ClueGroups, group: Group, witness: CardSet) {
        let sure = !witness.is_empty() && witness.is_subset(clues.touched(group));
        if sure && group & self.taken == 0 {
            self.groups[usize::from(self.len)] = group;
            self.len += 1;
            self.taken |= group;
        }
    }

    /// The three codes around a card that is not wild, in a hand too large to be all one face.
    pub(crate) fn around(
        clues: &ClueGroups,
        sets: &[CardSet],
        focus: Slot,
        most_copies: usize,
    ) -> Option<Self> {
        let set = sets[focus.index()];
        let large = sets.get(most_copies).is_some_and(|set| !set.is_empty());
        (large && !set.is_empty() && !set.meets(clues.wild)).then_some(Self {
            len: 3,
            focus: Some(focus),
            ..Self::default()
        })
    }

    #[inline]
    pub(crate) fn len(&self) -> u8 {
        self.len
    }

    /// The code that a clue stands for. Clues of no group are dealt out among the codes.
    #[inline]
    pub(crate) fn code(&self, clue: Clue, touched: Slots) -> u8 {
        match self.focus {
            Some(focus) if touched.contains(focus) => matches!(clue, Clue::Colour(_)).into(),
            Some(_) => 2,
            None => {
                let holds = |group: &Group| group >> place(clue) & 1 != 0;
                let group = self.groups.iter().position(holds);
                group.unwrap_or(place(clue) % usize::from(self.len.max(1))) as u8
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Deal;

    #[test]
    fn a_set_has_the_names_of_its_cards() {
        for name in ["standard", "six", "rainbow"] {
            let variant = Variant::named(name).unwrap();
            let clues = ClueGroups::new(&variant).unwrap();
            for index in 0..500 {
                let deal = Deal::random(&variant, 5, index);
                let cards = &deal.cards()[..index as usize % 12];
                let mut names = [0; 2];
                for &card in cards {
                    names[0] |= 1 << place(Clue::Rank(card.rank().number()));
                    if !clues.wild.contains(card) {
                        names[1] |= 1 << place(Clue::Colour(card.suit().index() as u8));
                    }
                }
                assert_eq!(clues.names(cards.iter().copied().collect()), names);
            }
        }
    }
}
