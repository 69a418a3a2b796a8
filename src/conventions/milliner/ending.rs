//! The mover's choice in the last turns, over the hands and deck orders that fit what they know.

use super::own_hand::OwnHand;
use super::search::{Node, SEATS, Search};
use super::weights::{MARGIN, Reach};
use crate::conventions::rule::strike_to_spare;
use crate::game::{CardSet, Clue, Move, Seat, Slot, View};
use crate::hat::milliner::Common;
use crate::hat::milliner::weights::FREE_DECK;
use crate::knowledge::PossibleHand;

/// Stands for every clue, since the search takes them all to be alike.
const CLUE: Move = Move::Clue(Seat::new(0), Clue::Rank(1));

struct Ending<'a> {
    view: &'a View<'a>,
    own: &'a OwnHand<'a>,
    /// The position without the mover's hand and the deck.
    others: Node,
    hands: &'a [PossibleHand],
}

/// A move that wins more often than `usual`, if the search finds one within its budget.
pub(super) fn improve(
    view: &View,
    common: &Common,
    own: &OwnHand,
    usual: Move,
    reach: Reach,
) -> Option<Move> {
    let mut room = [PossibleHand::default(); Reach::DEEP.hands];
    let hands = own.possible_hands(view.needed(), &mut room[..reach.hands])?;
    let ending = Ending::new(view, common, own, hands);
    let usual = usual.slot().map_or(CLUE, |_| usual);
    let weight: f32 = hands.iter().map(|hand| hand.weight).sum();
    let margin = MARGIN * weight * ending.others.orders() as f32;
    let mut search = Search::new(view.rules(), reach.nodes);
    let mut least = ending.regret(&mut search, usual, f32::MAX)?;
    let mut best = None;
    let would_lie = view.deck_left() > FREE_DECK && common.must_clue(view);
    let is_open =
        |&choice: &Move| choice != usual && !(would_lie && matches!(choice, Move::Discard(_)));
    for choice in ending.choices().filter(is_open) {
        if least <= margin {
            break;
        }
        if let Some(regret) = ending.regret(&mut search, choice, least - margin) {
            (least, best) = (regret, Some(choice));
        }
    }
    match best? {
        CLUE => common.clue(view),
        best => Some(best),
    }
}

/// Whether the holder of a card with this set will know when it fits.
fn is_known(view: &View, set: CardSet) -> bool {
    set.single().is_some() || set.is_subset(view.playable())
}

impl<'a> Ending<'a> {
    fn new(
        view: &'a View<'a>,
        common: &Common,
        own: &'a OwnHand<'a>,
        hands: &'a [PossibleHand],
    ) -> Self {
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
            let cards = hand.cards().zip(common.hand(seat).cards());
            let known = cards.filter_map(|(card, &set)| is_known(view, set).then_some(card));
            others.held[place] = hand.faces() & view.needed();
            others.hidden[place] = others.held[place] - known.collect();
        }
        Self {
            view,
            own,
            others,
            hands,
        }
    }

    /// A clue, each card that may fit, and the discards: only of trash, if the mover knows of any.
    fn choices(&self) -> impl Iterator<Item = Move> {
        let (view, own) = (self.view, self.own);
        let trash = own.known.known_as(view.trash()).oldest();
        let plays = (own.slots()).filter(|&slot| own.known[slot].meets(view.playable()));
        let discards = (own.slots())
            .filter(move |&slot| view.may_discard() && trash.is_none_or(|it| it == slot));
        ((view.tokens() > 0).then_some(CLUE).into_iter())
            .chain(plays.map(Move::Play))
            .chain(discards.map(Move::Discard))
    }

    /// The position if the mover holds `hand`, leaving out the card in `gone`.
    fn node(&self, hand: &PossibleHand, gone: Option<Slot>) -> Node {
        let mut node = self.others;
        let mut known = CardSet::EMPTY;
        for (slot, &face) in hand.faces.iter().enumerate() {
            if gone != Some(Slot::new(slot)) {
                node.held[0] |= face;
                if is_known(self.view, self.own.known[Slot::new(slot)]) {
                    known |= face;
                }
            }
        }
        node.hidden[0] = node.held[0] - known;
        node.once = hand.deck.any() & node.needed;
        node.twice = hand.deck.several() & node.needed;
        node
    }

    /// The deck orders that a move wins with one hand.
    fn wins(&self, search: &mut Search, hand: &PossibleHand, choice: Move) -> u32 {
        let gone = choice.slot();
        let mut node = self.node(hand, gone);
        match choice {
            Move::Play(slot) if hand.faces[slot.index()].meets(self.view.playable()) => {
                node.play(hand.faces[slot.index()]);
            }
            Move::Play(_) if !strike_to_spare(self.view) => return 0,
            Move::Discard(_) => node.refund(),
            _ => {}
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

    /// The weight of the hands and orders that a move loses although they were not lost already.
    /// `None` if it reaches `limit` or the budget runs out.
    fn regret(&self, search: &mut Search, choice: Move, limit: f32) -> Option<f32> {
        self.hands.iter().try_fold(0.0, |regret, hand| {
            let lost = self.node(hand, None).ceiling() - self.wins(search, hand, choice);
            let regret = regret + hand.weight * lost as f32;
            (regret < limit && !search.is_spent()).then_some(regret)
        })
    }
}
