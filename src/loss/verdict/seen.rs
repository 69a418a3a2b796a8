//! One turn from the mover's seat. All advice is worked out from this, so none can rest on the
//! mover's own cards or the order of the deck.

use std::ops::ControlFlow;

use super::super::game::Game;
use super::finding::Danger;
use crate::game::{
    Card, CardSet, Copies, MAX_PLAYERS, Move, Outcome, Position, Seat, Shuffler, Slot, Slots, View,
};
use crate::knowledge::{Clued, Known, count_hands, each_hand};

pub(super) struct Seen<'r> {
    /// The mover's hand and the deck hold their cards in sorted order, which tells nothing.
    blind: Position<'r>,
    clued: Clued,
    /// The mover's cards, by the clues and the cards in sight.
    known: Known,
    unclued: [Slots; MAX_PLAYERS],
    /// Whether the mover saw every card that went to the stacks.
    knows_stacks: bool,
}

/// Leaves each card only the faces that it has in some hand which these copies can make.
fn narrow(known: &mut Known, unseen: Copies) {
    for slot in known.held().iter() {
        let mut candidates = known.cards().to_vec();
        candidates.swap(0, slot.index());
        let is_possible = |&card: &Card| {
            candidates[0] = CardSet::of(card);
            each_hand(&candidates, unseen, |_, _| ControlFlow::Break(())).is_break()
        };
        known.restrict(slot, known[slot].iter().filter(is_possible).collect());
    }
}

impl<'r> Seen<'r> {
    pub(super) fn new(game: &Game<'r>, index: usize) -> Self {
        let position = game.positions[index];
        let unseen = position.unseen(position.mover());
        let hand = Vec::from_iter(unseen.cards().take(position.hand_len(position.mover())));
        let (mut known, knows_stacks) = (game.known(index), game.played_unseen(index).is_empty());
        if knows_stacks {
            narrow(&mut known, unseen);
        }
        Self {
            blind: position.with_hand(&hand),
            clued: game.clued(index),
            known,
            unclued: std::array::from_fn(|seat| game.unclued(index, Seat::new(seat))),
            knows_stacks,
        }
    }

    pub(super) fn view(&self) -> View<'_> {
        self.blind.view(self.blind.mover())
    }

    /// Whether the mover knows the stacks, and which moves are legal: at 8 tokens that turns on
    /// whether a card is orange.
    pub(super) fn can_weigh(&self) -> bool {
        self.knows_stacks && (self.blind.may_discard() || self.inverted().is_empty())
    }

    pub(super) fn knows_stacks(&self) -> bool {
        self.knows_stacks
    }

    fn inverted(&self) -> CardSet {
        self.blind.rules().variant().inverted()
    }

    /// The mover's cards that are known to be orange, or known not to be.
    pub(super) fn of_known_gesture(&self) -> Slots {
        self.known.surely(self.inverted()) | self.known.surely(CardSet::ALL - self.inverted())
    }

    pub(super) fn candidates(&self, slot: Slot) -> CardSet {
        self.known[slot]
    }

    pub(super) fn unclued(&self) -> Slots {
        self.unclued[self.blind.mover().index()]
    }

    pub(super) fn chop(&self) -> Option<Slot> {
        self.unclued().oldest()
    }

    pub(super) fn clued(&self) -> Slots {
        self.known.held() - self.unclued()
    }

    /// The mover's cards that can be nothing but these faces, which the stacks decide.
    pub(super) fn surely(&self, faces: CardSet) -> Slots {
        match self.knows_stacks {
            true => self.known.known_as(faces),
            false => Slots::EMPTY,
        }
    }

    /// The chance that a card is one of these faces, over every deal that the mover cannot rule out.
    pub(super) fn chance(&self, slot: Slot, faces: CardSet) -> f64 {
        let unseen = self.blind.unseen(self.blind.mover());
        let mut candidates = self.known.cards().to_vec();
        let all = count_hands(&candidates, unseen);
        candidates[slot.index()] &= faces;
        count_hands(&candidates, unseen) as f64 / all as f64
    }

    /// The chance that a card fits, if the mover knows the stacks.
    pub(super) fn fit(&self, slot: Slot) -> Option<f64> {
        (self.knows_stacks).then(|| self.chance(slot, self.blind.playable()))
    }

    /// A position that the mover cannot rule out, with its weight among those of other numbers.
    /// `given` narrows one card further.
    pub(super) fn sample(
        &self,
        number: u64,
        given: Option<(Slot, CardSet)>,
    ) -> (Position<'r>, f64) {
        let mut random = Shuffler::new(0, 2, number);
        let mut candidates = self.known.cards().to_vec();
        if let Some((slot, faces)) = given.filter(|it| self.known[it.0].meets(it.1)) {
            candidates[slot.index()] &= faces;
        }
        let mut left = self.blind.unseen(self.blind.mover());
        // The narrowest first, so that few samples run into a dead end.
        let mut slots = Vec::from_iter(0..candidates.len());
        slots.sort_by_key(|&slot| left.total(candidates[slot]));
        let (mut hand, mut weight) = (vec![Card::from_index(0); slots.len()], 1.0);
        for slot in slots {
            let fitting = Vec::from_iter(left.cards().filter(|&it| candidates[slot].contains(it)));
            if fitting.is_empty() {
                return (self.blind, 0.0);
            }
            hand[slot] = fitting[random.below(fitting.len() as u32) as usize];
            weight *= fitting.len() as f64;
            left = left.without(hand[slot]);
        }
        let mut position = self.blind.with_hand(&hand);
        random.shuffle(position.deck_mut());
        (position, weight)
    }

    /// A clue for a player who has to pass: of an unclued playable card, if there is one.
    pub(super) fn stall(&self) -> Option<Move> {
        let (view, playable) = (self.view(), self.blind.playable());
        let useful = view.others().find_map(|(seat, hand)| {
            let slot = (hand.slots(playable) & self.unclued[seat.index()]).newest()?;
            self.clue_for(seat, slot, playable)
        });
        useful.or_else(|| self.blind.legal_clues().next())
    }

    /// A teammate's card. `None` for one of the mover's own.
    pub(super) fn danger(&self, holder: Seat, slot: Slot) -> Option<Danger> {
        let (card, unclued) = (
            self.view().hand(holder)?.card(slot),
            self.unclued[holder.index()],
        );
        Some(Danger {
            holder,
            card,
            is_last: self.blind.critical().contains(card),
            on_chop: unclued.oldest() == Some(slot),
            is_clued: !unclued.contains(slot),
        })
    }

    /// A clue that touches both a teammate's card and their chop.
    pub(super) fn clue_with_chop(&self, holder: Seat, slot: Slot) -> Option<Move> {
        let both = Slots::of(slot) | Slots::of(self.unclued[holder.index()].oldest()?);
        self.blind.legal_clues().find(|&clue| {
            let outcome = self.blind.preview(clue).map(|it| it.outcome);
            matches!((clue, outcome), (Move::Clue(to, _), Ok(Outcome::Clued(touched))) if to == holder && (both - touched).is_empty())
        })
    }

    /// The clue that best tells a teammate that a card is one of the `meant` faces, and touches the
    /// least trash.
    pub(super) fn clue_for(&self, holder: Seat, slot: Slot, meant: CardSet) -> Option<Move> {
        let (hand, variant) = (self.view().hand(holder)?, self.blind.rules().variant());
        let before = self.clued.of(holder)[slot] & self.blind.unspent().any();
        let is_new = self.unclued[holder.index()].contains(slot);
        let rated = self.blind.legal_clues().filter_map(|action| {
            let Move::Clue(to, clue) = action else {
                return None;
            };
            let faces = variant.touched_by(clue)?;
            let (touched, after) = (hand.slots(faces), before & faces);
            let tells = to == holder && touched.contains(slot) && (is_new || after != before);
            let trash =
                (touched & self.unclued[holder.index()] & hand.slots(self.blind.trash())).len();
            let doubt = 100 * (after & (self.blind.needed() - meant)).len() / after.len().max(1);
            tells.then_some(((trash, doubt, touched.len()), action))
        });
        rated.min_by_key(|it| it.0).map(|it| it.1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Deal, Options, Rules, Variant};

    /// Every way to put the unseen cards in the mover's slots that the clues allow.
    fn plain_hands(candidates: &[CardSet], cards: &[Card]) -> Vec<Vec<Card>> {
        let Some((faces, rest)) = candidates.split_first() else {
            return vec![Vec::new()];
        };
        let fitting = (0..cards.len()).filter(|&place| faces.contains(cards[place]));
        let hands = fitting.flat_map(|place| {
            let left = [&cards[..place], &cards[place + 1..]].concat();
            (plain_hands(rest, &left).into_iter())
                .map(move |hand| [vec![cards[place]], hand].concat())
        });
        hands.collect()
    }

    #[test]
    fn chances_and_weighted_samples_agree_with_a_list_of_every_hand() {
        let mut options = Options::DEFAULT;
        options.hand_size = Some(3);
        let rules = Rules::new(Variant::custom(3, &[3, 2, 1]).unwrap(), 2, options).unwrap();
        for number in 0..12 {
            let start = Position::new(&rules, &Deal::random(rules.variant(), 2, number));
            let clue = start.legal_clues().nth(number as usize % 2).unwrap();
            let game = Game::replay(&start, &[clue]).unwrap();
            let (seen, position) = (Seen::new(&game, 1), game.positions[1]);
            let unseen = Vec::from_iter(position.unseen(position.mover()).cards());
            let hands = plain_hands(game.clued(1).of(position.mover()).cards(), &unseen);
            for slot in (0..3).map(Slot::new) {
                let fits = |card| position.playable().contains(card);
                let plain = hands.iter().filter(|it| fits(it[slot.index()])).count() as f64
                    / hands.len() as f64;
                assert!((seen.fit(slot).unwrap() - plain).abs() < 1e-12);
                let (mut fitting, mut all) = (0.0, 0.0);
                for (sample, weight) in (0..2000).map(|number| seen.sample(number, None)) {
                    all += weight;
                    fitting += weight * f64::from(fits(sample.hand(sample.mover()).card(slot)));
                }
                assert!(
                    (fitting / all - plain).abs() < 0.04,
                    "{} for {plain}",
                    fitting / all
                );
            }
        }
    }
}
