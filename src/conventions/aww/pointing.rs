//! The choice of a play clue or a finesse.

use super::dialect::Dialect;
use super::turn::Turn;
use crate::game::{Card, CardSet, Clue, Hand, Move, Rank, Slot, Slots, Suit};
use crate::knowledge::{settled_rank, suit_is_settled};

/// What a double play scores: more than any other clue can.
const DOUBLE_PLAY: i32 = 200;

/// Whether the attribute that a clue names is the same in all these candidates.
#[inline]
fn is_settled(candidates: CardSet, clue: Clue) -> bool {
    match clue {
        Clue::Colour(_) => suit_is_settled(candidates),
        Clue::Rank(_) => settled_rank(candidates).is_some(),
    }
}

/// Whether a card has the very suit or rank that a clue names, which a rainbow card never does.
#[inline]
fn is_named(card: Card, clue: Clue) -> bool {
    match clue {
        Clue::Colour(colour) => card.suit() == Suit::new(colour.into()),
        Clue::Rank(rank) => card.rank() == Rank::new(rank),
    }
}

impl Turn<'_> {
    /// The best play clue for the player `steps` seats on, and its score.
    #[inline]
    pub(super) fn best_play_clue(&self, steps: usize) -> Option<(i32, Move)> {
        let (seat, hand) = self.player(steps);
        let playable = self.view.playable();
        let mut targets = hand.slots(playable);
        if targets.is_empty() {
            return None;
        }
        targets -= self.known(steps).surely(playable);
        let earlier = (steps == 2).then(|| self.expected_card(1)).flatten();
        targets -= hand.slots(earlier.into_iter().collect());
        let mut best = None;
        for target in targets.iter() {
            if let Some((score, clue)) = self.best_pointer(steps, target, earlier)
                && best.is_none_or(|(most, _)| score > most)
            {
                best = Some((score, Move::Clue(seat, clue)));
            }
        }
        best
    }

    fn expected_card(&self, steps: usize) -> Option<Card> {
        let (seat, hand) = self.player(steps);
        Some(hand.card(self.mind.expected_play(self.view, seat)?))
    }

    #[inline(always)]
    fn pointers(&self, hand: Hand, slot: Slot) -> (Option<Clue>, Option<Clue>) {
        let (dialect, size) = (self.mind.dialect, self.view.rules().hand_size());
        let rank = dialect.rank_pointer(slot, hand.len(), size);
        (dialect.colour_pointer(slot), rank)
    }

    #[inline(always)]
    fn best_pointer(
        &self,
        steps: usize,
        target: Slot,
        earlier: Option<Card>,
    ) -> Option<(i32, Clue)> {
        let (dialect, hand) = (self.mind.dialect, self.player(steps).1);
        let (mut colour, mut rank) = self.pointers(hand, target);
        if dialect == Dialect::Sob {
            if let Some(clue) = rank.take()
                && self.follower_can_play(steps, [Some(hand.card(target)), earlier])
            {
                return Some((DOUBLE_PLAY, clue));
            }
            colour = colour.filter(|&clue| steps == 1 || clue != Clue::Colour(0));
        }
        let claimed = self.is_claimed(steps, target);
        let scored = |clue| (self.score(steps, target, clue, claimed), clue);
        let removed = |clue| self.candidates_removed(steps, target, clue);
        match (colour.map(scored), rank.map(scored)) {
            (Some(colour), Some(rank)) => {
                let tie = dialect == Dialect::Rainbow && rank.0 == colour.0;
                let by_rank = rank.0 > colour.0 || tie && removed(rank.1) > removed(colour.1);
                Some(if by_rank { rank } else { colour })
            }
            (colour, rank) => colour.or(rank),
        }
    }

    /// Whether the newest card of the player after the receiver fits once `plays` are made.
    fn follower_can_play(&self, steps: usize, plays: [Option<Card>; 2]) -> bool {
        let newest =
            (steps + 1 < self.players()).then(|| self.player(steps + 1).1.cards().next_back());
        newest.flatten().is_some_and(|card| {
            let raised = plays.iter().flatten().filter(|it| it.suit() == card.suit());
            card.rank().index() == usize::from(self.view.stack(card.suit())) + raised.count()
        })
    }

    /// Whether the giver can tell that another copy of the target is marked or identified.
    #[inline(always)]
    fn is_claimed(&self, receiver: usize, target: Slot) -> bool {
        let face = CardSet::of(self.player(receiver).1.card(target));
        let own = self.known(0);
        !(own.surely(face) & own.counted()).is_empty()
            || (1..self.players()).any(|steps| {
                let known = self.known(steps);
                let mut copies = self.player(steps).1.slots(face);
                if steps == receiver {
                    copies -= Slots::of(target);
                }
                !(copies & (self.marked(steps) | known.counted())).is_empty()
            })
    }

    #[inline(always)]
    fn touched_by(&self, clue: Clue) -> CardSet {
        (self.view.rules().variant().touched_by(clue)).unwrap_or_default()
    }

    /// The worth of a pointer: low ranks first, then what it says about the rest of the hand.
    #[inline(always)]
    fn score(&self, steps: usize, target: Slot, clue: Clue, claimed: bool) -> i32 {
        let (view, hand, known) = (self.view, self.player(steps).1, self.known(steps));
        let (plain, by_rank) = (
            self.mind.dialect == Dialect::Aww,
            matches!(clue, Clue::Rank(_)),
        );
        let (pointed, faces) = (hand.card(target), self.touched_by(clue));
        let (trash, critical) = (view.trash(), view.critical());
        let height = pointed.rank().index() as i32;
        let mut score = if plain { 25 } else { 45 } - height;
        if claimed {
            score -= if plain && by_rank { 2 } else { 5 };
        }
        for slot in (hand.slots(faces) - Slots::of(target)).iter() {
            let (card, before) = (hand.card(slot), known[slot]);
            let after = before & faces;
            if is_settled(before, clue) || !plain && after == before {
                continue;
            }
            if card == pointed {
                if !self.marked(steps).contains(slot) && (plain || is_named(card, clue)) {
                    score -= if plain { 2 } else { 8 };
                }
                continue;
            }
            let was_trash = before.is_subset(trash);
            score += i32::from(!was_trash && after.is_subset(trash));
            if before.is_subset(view.playable()) {
                continue;
            }
            // The original measures this card against the target's stack, not its own.
            let above = i32::from(card.rank().number()) > height;
            score += if plain {
                2
            } else {
                i32::from(above) * (6 - height)
            };
            if !before.is_subset(critical) {
                let saved = critical.contains(card) && (plain || steps == 1);
                score += if saved {
                    15
                } else {
                    after.meets(critical).into()
                };
            }
            let other = if by_rank {
                Clue::Colour(0)
            } else {
                Clue::Rank(1)
            };
            score += 5 * i32::from(!was_trash && is_settled(after, other));
        }
        score
    }

    fn candidates_removed(&self, steps: usize, target: Slot, clue: Clue) -> usize {
        let (hand, known, faces) = (
            self.player(steps).1,
            self.known(steps),
            self.touched_by(clue),
        );
        let removed = |slot| match known[slot] {
            before if is_settled(before, clue) => 0,
            before if faces.contains(hand.card(slot)) => (before - faces).len(),
            before => (before & faces).len(),
        };
        (known.held() - Slots::of(target)).iter().map(removed).sum()
    }

    /// A clue to a card that needs the next player to play its predecessor blind.
    #[inline]
    pub(super) fn find_finesse(&self) -> Option<Move> {
        let (next, hand) = self.player(1);
        let successors = (self.faces.0 & self.view.playable()).successors();
        if !successors.meets(self.faces.1) {
            return None;
        }
        let mut usable = Slots::EMPTY;
        for slot in hand.slots(successors.predecessors()).iter() {
            let successor = CardSet::of(hand.card(slot)).successors().first()?;
            if self.mind.finesse_slot(next, successor) == Some(slot) {
                usable |= Slots::of(slot);
            }
        }
        self.finesse_from(2, usable, CardSet::EMPTY)
    }

    /// Tries the player `steps` seats on. Those in between will play the `blocked` suits.
    fn finesse_from(&self, steps: usize, usable: Slots, blocked: CardSet) -> Option<Move> {
        let (blind, (seat, hand)) = (self.player(1).1, self.player(steps));
        for (tried, slot) in (usable - blind.slots(blocked)).iter().enumerate() {
            let successor = CardSet::of(blind.card(slot)).successors();
            if let Some(target) = hand.slots(successor).oldest() {
                return Some(Move::Clue(seat, self.finesse_pointer(steps, target)?));
            }
            // The original looks further round the table before it tries a second card.
            if tried == 0
                && steps + 1 < self.players()
                && let Some(blocked) = self.wait_for(steps, blocked)
                && let Some(clue) = self.finesse_from(steps + 1, usable, blocked)
            {
                return Some(clue);
            }
        }
        None
    }

    /// The suits blocked once this player is in between too, if their move is predictable.
    fn wait_for(&self, steps: usize, blocked: CardSet) -> Option<CardSet> {
        match self.expected_card(steps) {
            Some(card) => {
                (!blocked.contains(card)).then(|| blocked | CardSet::of_suit(card.suit()))
            }
            None => (!self.known(steps).surely(self.view.trash()).is_empty()).then_some(blocked),
        }
    }

    fn finesse_pointer(&self, steps: usize, target: Slot) -> Option<Clue> {
        let (hand, known) = (self.player(steps).1, self.known(steps));
        let worth = |clue| -> usize {
            let informed = (known.held() - Slots::of(target))
                .iter()
                .filter(|&slot| is_named(hand.card(slot), clue) && !is_settled(known[slot], clue));
            let saved = hand.slots(self.view.critical()) - self.marked(steps);
            informed
                .map(|slot| if saved.contains(slot) { 5 } else { 1 })
                .sum()
        };
        match self.pointers(hand, target) {
            (colour, _) if self.mind.dialect == Dialect::Sob => colour,
            (Some(colour), Some(rank)) if worth(colour) <= worth(rank) => Some(rank),
            (colour, rank) => colour.or(rank),
        }
    }
}
