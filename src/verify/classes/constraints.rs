//! What a few held cards imply about the stacks and the discards.

use crate::game::{Card, CardSet, Copies, Rank, Rules, Suit, mask_set};
use crate::hat::Status;
use crate::verify::clue::{Held, MarkedSetup};

/// How far one suit has come: the height of its stack, and the lowest rank above that which has
/// lost every copy, or 0. This settles the status of each of its cards.
#[derive(Clone, Copy)]
struct SuitState {
    height: u8,
    lost: u8,
}

impl SuitState {
    const SIDE: u8 = Rank::COUNT as u8 + 1;

    const fn numbered(bit: u8) -> Self {
        Self {
            height: bit / Self::SIDE,
            lost: bit % Self::SIDE,
        }
    }

    /// The status of a rank, unless no copy of it is left to hold.
    const fn status(self, rank: u8) -> Option<Status> {
        Some(if rank == self.lost {
            return None;
        } else if rank <= self.height {
            Status::Played
        } else if rank == self.height + 1 {
            Status::Playable
        } else if self.lost != 0 && self.lost < rank {
            Status::CutOff
        } else {
            Status::Later
        })
    }
}

/// A set of states, each at the bit of its number.
#[derive(Clone, Copy)]
struct SuitStates(u64);

mask_set!(SuitStates, SuitState, SuitState::numbered);

/// By rank and status, the states that allow it.
const STATES: [[SuitStates; Status::ALL.len()]; Rank::COUNT] = {
    let mut masks = [[SuitStates::EMPTY; Status::ALL.len()]; Rank::COUNT];
    let mut i = 0;
    while i < SuitState::SIDE * SuitState::SIDE * Rank::COUNT as u8 {
        let (bit, rank) = (i / Rank::COUNT as u8, i % Rank::COUNT as u8);
        if let Some(status) = SuitState::numbered(bit).status(rank + 1) {
            masks[rank as usize][status as usize].0 |= 1 << bit;
        }
        i += 1;
    }
    masks
};

/// The stacks and discards that are still possible, given the cards placed so far.
#[derive(Clone, Copy)]
pub(crate) struct Constraints {
    copies: Copies,
    states: [SuitStates; Suit::COUNT],
    /// By face, the fewest and the most copies that are outside the discards.
    kept: [(u8, u8); Card::COUNT],
    /// The copies that the receivers' hands are sure to hold, and those placed in them so far.
    pinned: Copies,
    placed: Copies,
    /// By suit, the fewest cards played or discarded.
    gone: [u8; Suit::COUNT],
}

impl Constraints {
    pub(crate) fn new(rules: &Rules) -> Self {
        let variant = rules.variant();
        let (top, copies) = (variant.top_rank().number(), variant.copies());
        let exists = |&bit: &u8| {
            let SuitState { height, lost } = SuitState::numbered(bit);
            height <= top && (lost == 0 || (height < lost && lost <= top))
        };
        let states = (0..SuitState::SIDE * SuitState::SIDE).filter(exists);
        Self {
            copies,
            states: [SuitStates(states.map(|bit| 1 << bit).sum()); Suit::COUNT],
            kept: std::array::from_fn(|i| (0, copies.count(Card::from_index(i)))),
            pinned: Copies::default(),
            placed: Copies::default(),
            gone: [0; Suit::COUNT],
        }
    }

    /// The fewest cards played or discarded.
    #[inline]
    pub(crate) fn gone(&self) -> usize {
        self.gone.iter().sum::<u8>().into()
    }

    /// The constraints once one more hand holds each of these cards, if they can be met.
    #[inline]
    pub(crate) fn pinning(&self, pins: &[Held]) -> Option<Self> {
        let mut constraints = *self;
        for &held in pins {
            let used =
                constraints.pinned.count(held.card) + u8::from(held.status == Status::Played);
            (used < held.kept).then_some(())?;
            constraints.pinned.add(CardSet::of(held.card));
            constraints.narrow(held, (held.kept, held.kept))?;
        }
        Some(constraints)
    }

    /// The constraints once one more card of this kind is in a hand, if they can be met. Unless
    /// `exact`, a spare card may have any number of copies above one.
    #[inline]
    pub(crate) fn holding(&self, held: Held, exact: bool) -> Option<Self> {
        let used = self.placed.count(held.card) + 1 + u8::from(held.status == Status::Played);
        let kept = match held.kept {
            kept if exact || kept == 1 => (used.max(kept), kept),
            _ => (used.max(2), Copies::MAX),
        };
        let mut constraints = *self;
        constraints.narrow(held, kept)?;
        constraints.placed.add(CardSet::of(held.card));
        Some(constraints)
    }

    #[inline]
    fn narrow(&mut self, held: Held, (least, most): (u8, u8)) -> Option<()> {
        let (suit, kept) = (held.card.suit(), &mut self.kept[held.card.index()]);
        *kept = (kept.0.max(least), kept.1.min(most));
        let states = &mut self.states[suit.index()];
        *states &= STATES[held.card.rank().index()][held.status as usize];
        if kept.0 > kept.1 {
            return None;
        }
        let cheapest = states.iter().map(|state| self.cost(suit, state)).min()?;
        let faces = CardSet::of_suit(suit).iter();
        let discards = faces.map(|card| self.copies.count(card) - self.kept[card.index()].1);
        self.gone[suit.index()] = cheapest + discards.sum::<u8>();
        Some(())
    }

    /// The cards that a suit's state itself takes out of play.
    #[inline]
    fn cost(&self, suit: Suit, state: SuitState) -> u8 {
        let lost = (state.lost != 0).then(|| Card::new(suit, Rank::new(state.lost)));
        state.height + lost.map_or(0, |card| self.copies.count(card))
    }

    /// The fewest and the most copies of a face that are left for the giver and the deck.
    fn spare(&self, card: Card, state: SuitState) -> (u8, u8) {
        let (least, most) = self.kept[card.index()];
        let Some(status) = state.status(card.rank().number()) else {
            return (0, 0);
        };
        let least = least.max(u8::from(status != Status::CutOff));
        let used = self.placed.count(card) + u8::from(status == Status::Played);
        (least.saturating_sub(used), most.saturating_sub(used))
    }

    /// Completes a table whose receivers hold the placed cards, in the first way that `accept` takes.
    /// The giver and the deck get `wanted` cards between them: at least that many, or exactly so
    /// in the last round.
    pub(crate) fn complete(
        &self,
        table: &mut MarkedSetup,
        rules: &Rules,
        wanted: usize,
        accept: &mut dyn FnMut(&MarkedSetup) -> bool,
    ) -> bool {
        let variant = rules.variant();
        let choices = (0..variant.suits()).map(Suit::new).map(|suit| {
            let mut states: Vec<_> = self.states[suit.index()].iter().collect();
            states.sort_by_key(|&state| self.cost(suit, state));
            let faces = CardSet::of_suit(suit) & variant.faces();
            let choice = |state: SuitState| Choice {
                height: state.height,
                spares: (faces.iter().map(|card| (card, self.spare(card, state)))).collect(),
            };
            states.into_iter().map(choice).collect()
        });
        let choices: Vec<Vec<_>> = choices.collect();
        Completion {
            table,
            hand_size: rules.hand_size(),
            wanted,
            accept,
            chosen: Vec::new(),
        }
        .run(&choices)
    }
}

/// One suit's state, with the range of copies of each face that it leaves over.
struct Choice {
    height: u8,
    spares: Vec<(Card, (u8, u8))>,
}

impl Choice {
    fn range(&self) -> (usize, usize) {
        let add = |(least, most), &(_, (a, b)): &(Card, (u8, u8))| {
            (least + usize::from(a), most + usize::from(b))
        };
        self.spares.iter().fold((0, 0), add)
    }
}

struct Completion<'a> {
    table: &'a mut MarkedSetup,
    hand_size: usize,
    wanted: usize,
    accept: &'a mut dyn FnMut(&MarkedSetup) -> bool,
    chosen: Vec<&'a Choice>,
}

impl<'a> Completion<'a> {
    fn run(&mut self, suits: &'a [Vec<Choice>]) -> bool {
        let exact = self.table.setup.turns_left.is_some();
        let widest = suits.iter().map(|choices| {
            let ranges = choices.iter().map(Choice::range);
            ranges.fold((usize::MAX, 0), |all, it| {
                (all.0.min(it.0), all.1.max(it.1))
            })
        });
        let ranges = self.chosen.iter().map(|it| it.range()).chain(widest);
        let (least, most) = ranges.fold((0, 0), |all, it| (all.0 + it.0, all.1 + it.1));
        if most < self.wanted || (exact && least > self.wanted) {
            return false;
        }
        let Some((choices, rest)) = suits.split_first() else {
            return self.offer(if exact { self.wanted } else { most } - least);
        };
        choices.iter().any(|choice| {
            self.chosen.push(choice);
            let found = self.run(rest);
            self.chosen.pop();
            found
        })
    }

    /// Leaves over the fewest copies of each face, and `extra` more.
    fn offer(&mut self, mut extra: usize) -> bool {
        let mut cards = Vec::new();
        for &(card, (least, most)) in self.chosen.iter().flat_map(|it| &it.spares) {
            let more = extra.min((most - least).into());
            cards.extend(std::iter::repeat_n(card, usize::from(least) + more));
            extra -= more;
        }
        let setup = &mut self.table.setup;
        setup.stacks = self.chosen.iter().map(|it| it.height).collect();
        setup.deck = cards.split_off(self.hand_size);
        setup.hands[0] = cards;
        (self.accept)(self.table)
    }
}
