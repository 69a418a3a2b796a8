//! The mover's choice in the last turns, over the hands and deck orders that fit what they know.

use super::outlook::Outlook;
use super::search::{Node, Search};
use super::weights::{MARGIN, MOST_HANDS};
use crate::game::{CardSet, Copies, Move, Slot, View};
use crate::hat::milliner::{Common, SEATS, SLOTS, surely};

/// A move as the search sees it: all clues are alike.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Choice {
    Clue,
    Play(Slot),
    Discard(Slot),
}

/// One hand that the mover may hold: each slot's face if it is needed, and what that leaves.
#[derive(Clone, Copy, Default)]
struct World {
    faces: [CardSet; SLOTS],
    deck: Copies,
    weight: f32,
}

struct Ending<'a> {
    view: &'a View<'a>,
    own: &'a Outlook<'a>,
    /// The position without the mover's hand and the deck.
    others: Node,
    worlds: [World; MOST_HANDS],
    count: usize,
}

/// A move that wins more often than `usual`, if the search finds one within its budget.
pub(super) fn improve(view: &View, common: &Common, own: &Outlook, usual: Move) -> Option<Move> {
    let ending = Ending::new(view, common, own)?;
    let usual = match usual {
        Move::Play(slot) => Choice::Play(slot),
        Move::Discard(slot) => Choice::Discard(slot),
        _ => Choice::Clue,
    };
    let weight: f32 = ending.worlds().map(|world| world.weight).sum();
    let margin = MARGIN * weight * ending.others.orders() as f32;
    let mut search = Search::new(view.rules());
    let mut least = ending.regret(&mut search, usual, f32::MAX)?;
    let mut best = None;
    for choice in ending.choices().filter(|&choice| choice != usual) {
        if least <= margin {
            break;
        }
        if let Some(regret) = ending.regret(&mut search, choice, least - margin) {
            (least, best) = (regret, Some(choice));
        }
    }
    match best? {
        Choice::Clue => common.clue(view),
        Choice::Play(slot) => Some(Move::Play(slot)),
        Choice::Discard(slot) => Some(Move::Discard(slot)),
    }
}

/// Whether the holder of a card with this set will know when it fits.
fn is_known(view: &View, set: CardSet) -> bool {
    set.single().is_some() || set.is_subset(view.playable())
}

impl<'a> Ending<'a> {
    fn new(view: &'a View<'a>, common: &Common, own: &'a Outlook<'a>) -> Option<Self> {
        let mut others = Node {
            held: [CardSet::EMPTY; SEATS],
            hidden: [CardSet::EMPTY; SEATS],
            needed: view.needed(),
            once: CardSet::EMPTY,
            twice: CardSet::EMPTY,
            deck: view.deck_left() as u8,
            tokens: view.tokens(),
            mover: 0,
        };
        for (place, (seat, hand)) in (1..).zip(view.others()) {
            let cards = hand.cards().zip(common.hand(seat));
            let known = cards.filter_map(|(card, &set)| is_known(view, set).then_some(card));
            others.held[place] = hand.faces() & view.needed();
            others.hidden[place] = others.held[place] - known.collect();
        }
        let mut ending = Self {
            view,
            own,
            others,
            worlds: [World::default(); MOST_HANDS],
            count: 0,
        };
        let unfilled = World {
            deck: own.unseen,
            weight: 1.0,
            ..World::default()
        };
        ending.fill(unfilled, 0, own.unseen.total(view.trash()))?;
        Some(ending)
    }

    /// Adds every way to fill the slots from `slot` on, given the trash cards still unplaced.
    /// Returns `None` if there are too many.
    fn fill(&mut self, world: World, slot: usize, trash: u32) -> Option<()> {
        // A clue from outside the convention may leave a card with no face, and so with no world.
        if slot == self.view.hand_len(self.view.seat()) {
            *self.worlds.get_mut(self.count)? = world;
            self.count += 1;
            return Some(());
        }
        let set = self.own.sets[slot];
        let (needed, unseen) = (self.view.needed(), self.own.unseen);
        for card in (set & needed & world.deck.any()).iter() {
            let mut next = world;
            next.faces[slot] = CardSet::of(card);
            next.weight *= f32::from(world.deck.count(card));
            next.deck.remove(CardSet::of(card));
            self.fill(next, slot + 1, trash)?;
        }
        if trash > 0 && !set.is_subset(needed) {
            let mut next = world;
            next.weight *= (unseen.total(set - needed) * trash) as f32;
            next.weight /= unseen.total(self.view.trash()) as f32;
            self.fill(next, slot + 1, trash - 1)?;
        }
        Some(())
    }

    fn worlds(&self) -> impl Iterator<Item = &World> {
        self.worlds[..self.count].iter()
    }

    /// A clue, each card that may fit, and the discards: only of trash, if the mover knows of any.
    fn choices(&self) -> impl Iterator<Item = Choice> {
        let (view, own) = (self.view, self.own);
        let trash = surely(&own.sets, view.trash()).oldest();
        let plays = (own.slots()).filter(|slot| own.sets[slot.index()].meets(view.playable()));
        let discards = (own.slots())
            .filter(move |&slot| view.may_discard() && trash.is_none_or(|it| it == slot));
        ((view.tokens() > 0).then_some(Choice::Clue).into_iter())
            .chain(plays.map(Choice::Play))
            .chain(discards.map(Choice::Discard))
    }

    /// The position if the mover holds `world`, leaving out the card in `gone`.
    fn node(&self, world: &World, gone: Option<Slot>) -> Node {
        let mut node = self.others;
        let mut known = CardSet::EMPTY;
        for (slot, &face) in world.faces.iter().enumerate() {
            if gone != Some(Slot::new(slot)) {
                node.held[0] |= face;
                if is_known(self.view, self.own.sets[slot]) {
                    known |= face;
                }
            }
        }
        node.hidden[0] = node.held[0] - known;
        node.once = world.deck.any() & node.needed;
        node.twice = world.deck.several() & node.needed;
        node
    }

    /// The deck orders that a move wins in one world.
    fn wins(&self, search: &mut Search, world: &World, choice: Choice) -> u32 {
        let gone = match choice {
            Choice::Clue => None,
            Choice::Play(slot) | Choice::Discard(slot) => Some(slot),
        };
        let mut node = self.node(world, gone);
        match choice {
            Choice::Play(slot) if world.faces[slot.index()].meets(self.view.playable()) => {
                node.play(world.faces[slot.index()]);
            }
            Choice::Play(_) if self.view.strikes() + 1 >= self.view.rules().options().strikes => {
                return 0;
            }
            Choice::Discard(_) => node.refund(),
            Choice::Play(_) | Choice::Clue => {}
        }
        if !node.needed.is_subset(node.in_hands() | node.once) {
            0
        } else if let Some(turns) = self.view.turns_left() {
            (search.last_round(&node.held, node.needed, 1, turns - 1)).into()
        } else if gone.is_some() {
            search.draw(&node, 0)
        } else {
            search.clue(&node, node.ceiling())
        }
    }

    /// The weight of the worlds and orders that a move loses although they were not lost already.
    /// `None` if it reaches `limit` or the budget runs out.
    fn regret(&self, search: &mut Search, choice: Choice, limit: f32) -> Option<f32> {
        self.worlds().try_fold(0.0, |regret, world| {
            let lost = self.node(world, None).ceiling() - self.wins(search, world, choice);
            let regret = regret + world.weight * lost as f32;
            (regret < limit && !search.is_spent()).then_some(regret)
        })
    }
}
