//! The game of the last turns, simplified so that it can be solved many times a move.
//!
//! Cards that are not needed are all alike. A player can play a card only once they know it; a clue
//! shows the others all their cards, and so does the end of the deck. Each player sees every hand
//! but not the deck, and picks the move that wins the most deck orders.

use crate::game::{CardSet, Rules, Tokens};

/// The most players.
pub(super) const SEATS: usize = crate::game::MAX_PLAYERS;
const FULL: u8 = Tokens::FULL / Tokens::CLUE;
const MEMO: usize = 1 << 12;
/// The orders of a deck of each size. The last just fits the memo's 16 bits.
const ORDERS: [u32; 9] = [1, 1, 2, 6, 24, 120, 720, 5040, 40320];

/// A position. Seats count from the player whose move is being weighed.
#[derive(Clone, Copy)]
pub(super) struct Node {
    /// The needed faces in each hand.
    pub(super) held: [CardSet; SEATS],
    /// Those of them that the holder does not know.
    pub(super) hidden: [CardSet; SEATS],
    pub(super) needed: CardSet,
    /// The needed faces in the deck, and those of them that are there twice.
    pub(super) once: CardSet,
    pub(super) twice: CardSet,
    pub(super) deck: u8,
    pub(super) tokens: u8,
    pub(super) mover: u8,
}

impl Node {
    fn playable(&self) -> CardSet {
        self.needed - self.needed.successors()
    }

    pub(super) fn in_hands(&self) -> CardSet {
        self.held.iter().fold(CardSet::EMPTY, |all, &it| all | it)
    }

    pub(super) fn orders(&self) -> u32 {
        ORDERS[usize::from(self.deck)]
    }

    /// The deck orders that are not lost already: the bottom card is played last, if at all.
    pub(super) fn ceiling(&self) -> u32 {
        let fatal = (self.once - self.twice - self.in_hands()) & self.needed.predecessors();
        self.orders() - fatal.len() as u32 * ORDERS[usize::from(self.deck.saturating_sub(1))]
    }

    pub(super) fn play(&mut self, face: CardSet) {
        self.needed -= face;
        self.once -= face;
        self.twice -= face;
        for (held, hidden) in self.held.iter_mut().zip(&mut self.hidden) {
            *held -= face;
            *hidden -= face;
        }
        if face.successors().is_empty() {
            self.refund();
        }
    }

    pub(super) fn refund(&mut self) {
        self.tokens = (self.tokens + 1).min(FULL);
    }

    fn key(&self) -> u64 {
        let pair = |a: CardSet, b: CardSet| u64::from(a.bits()) << 32 | u64::from(b.bits());
        let mix = |hash: u64, word: u64| {
            (hash.rotate_left(23) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        let counts = u32::from_le_bytes([self.deck, self.tokens, self.mover, 1]);
        let start = mix(
            mix(0, u64::from(counts) << 32 | u64::from(self.needed.bits())),
            pair(self.once, self.twice),
        );
        (0..SEATS).fold(start, |hash, i| {
            mix(hash, pair(self.held[i], self.hidden[i]))
        })
    }
}

pub(super) struct Search {
    players: u8,
    hand_size: usize,
    nodes_left: i32,
    /// The high bits of a key, then the orders won. A collision can only cost a better move.
    memo: [u64; MEMO],
}

impl Search {
    pub(super) fn new(rules: &Rules, nodes: i32) -> Self {
        Self {
            players: rules.players() as u8,
            hand_size: rules.hand_size(),
            nodes_left: nodes,
            memo: [0; MEMO],
        }
    }

    /// Whether the budget has run out, so that the last answer means nothing.
    pub(super) fn is_spent(&self) -> bool {
        self.nodes_left < 0
    }

    fn next(&self, seat: u8) -> u8 {
        if seat + 1 == self.players {
            0
        } else {
            seat + 1
        }
    }

    /// Whether `turns` turns from `seat` on can play all that is needed.
    pub(super) fn last_round(
        &self,
        held: &[CardSet; SEATS],
        needed: CardSet,
        seat: u8,
        turns: usize,
    ) -> bool {
        let count = needed.len();
        if count == 0 || count > turns {
            return count == 0;
        }
        let plays = held[usize::from(seat)] & (needed - needed.successors());
        let rest = |needed| self.last_round(held, needed, self.next(seat), turns - 1);
        if plays.is_empty() {
            rest(needed)
        } else {
            plays.iter().any(|card| rest(needed - CardSet::of(card)))
        }
    }

    /// The deck orders won once the mover has given up a card, or any number up to `floor` if they
    /// are no more than that.
    pub(super) fn draw(&mut self, node: &Node, floor: u32) -> u32 {
        let seat = usize::from(node.mover);
        let mut base = *node;
        base.deck -= 1;
        base.mover = self.next(node.mover);
        let blanks = u32::from(node.deck) - (node.once.len() + node.twice.len()) as u32;
        let mut reach = node.ceiling();
        let draws = node.once.iter().map(CardSet::of);
        for face in (blanks > 0)
            .then_some(CardSet::EMPTY)
            .into_iter()
            .chain(draws)
        {
            let mut child = base;
            let mut copies = 1;
            if face.is_empty() {
                copies = blanks;
            } else if node.twice.meets(face) {
                copies = 2;
                child.twice -= face;
            } else {
                child.once -= face;
            }
            child.hidden[seat] |= face - child.held[seat];
            child.held[seat] |= face;
            if child.deck == 0 {
                return self
                    .last_round(&child.held, child.needed, child.mover, self.players.into())
                    .into();
            }
            let ceiling = child.ceiling();
            reach -= copies * (ceiling - self.wins(&child, ceiling));
            if reach <= floor {
                break;
            }
        }
        reach
    }

    /// The deck orders won once the mover has given a clue.
    pub(super) fn clue(&mut self, node: &Node, ceiling: u32) -> u32 {
        let mut child = *node;
        child.hidden = [CardSet::EMPTY; SEATS];
        child.hidden[usize::from(node.mover)] = node.hidden[usize::from(node.mover)];
        child.tokens -= 1;
        child.mover = self.next(node.mover);
        self.wins(&child, ceiling)
    }

    /// The deck orders that best play wins, with cards left in the deck.
    fn wins(&mut self, node: &Node, ceiling: u32) -> u32 {
        let count = node.needed.len();
        let plays = usize::from(node.deck + self.players);
        self.nodes_left -= 1;
        if count <= 1 || ceiling == 0 {
            return ceiling;
        } else if count > plays || self.is_spent() {
            return 0;
        }
        let key = node.key();
        let place = (key >> 52) as usize % MEMO;
        if self.memo[place] >> 16 == key >> 16 {
            return u32::from(self.memo[place] as u16);
        }
        let seat = usize::from(node.mover);
        let mut best = 0;
        for card in ((node.held[seat] - node.hidden[seat]) & node.playable()).iter() {
            if best < ceiling {
                let mut child = *node;
                child.play(CardSet::of(card));
                best = best.max(self.draw(&child, best));
            }
        }
        let may_discard =
            count < plays && node.tokens < FULL && node.held[seat].len() < self.hand_size;
        let stall_first = node.in_hands().meets(node.playable());
        for stall in [stall_first, !stall_first] {
            if best == ceiling {
                break;
            } else if stall && node.tokens > 0 {
                best = best.max(self.clue(node, ceiling));
            } else if !stall && may_discard {
                let mut child = *node;
                child.refund();
                best = best.max(self.draw(&child, best));
            }
        }
        self.memo[place] = key >> 16 << 16 | u64::from(best);
        best
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Card, Copies, Deal, Options, Variant};

    /// The deck orders won, by trying every move and every draw to the last turn.
    fn plain(node: Node, deck: &[CardSet], rules: &Rules, turns: usize) -> u32 {
        if node.needed.is_empty() {
            return ORDERS[deck.len()];
        } else if turns == 0 {
            return 0;
        }
        let seat = usize::from(node.mover);
        let mut next = node;
        next.mover = ((seat + 1) % rules.players()) as u8;
        let draw = |after: Node| -> u32 {
            let drawn = |place: usize| {
                let (mut after, mut rest) = (after, deck.to_vec());
                let face = rest.remove(place) & after.needed;
                after.hidden[seat] |= face - after.held[seat];
                after.held[seat] |= face;
                plain(after, &rest, rules, turns)
            };
            match deck.len() {
                0 => plain(after, deck, rules, turns - 1),
                cards => (0..cards).map(drawn).sum(),
            }
        };
        let hidden = if deck.is_empty() {
            CardSet::EMPTY
        } else {
            node.hidden[seat]
        };
        let plays = (node.held[seat] - hidden) & node.playable();
        let mut best = 0;
        for card in plays.iter() {
            let mut after = next;
            after.play(CardSet::of(card));
            best = best.max(draw(after));
        }
        if deck.is_empty() || node.tokens < FULL && node.held[seat].len() < rules.hand_size() {
            let mut after = next;
            after.refund();
            best = best.max(draw(after));
        }
        if !deck.is_empty() && node.tokens > 0 {
            next.tokens -= 1;
            next.hidden = [CardSet::EMPTY; SEATS];
            next.hidden[seat] = node.hidden[seat];
            best = best.max(plain(next, deck, rules, turns));
        }
        best
    }

    /// An ending cut from the top of a deal: the hands, then the deck.
    fn ending(rules: &Rules, index: u64) -> (Node, Vec<CardSet>) {
        let deal = Deal::random(rules.variant(), 5, index);
        let (hands, rest) = deal.cards().split_at(rules.players() * rules.hand_size());
        let deck = &rest[..1 + index as usize % 3];
        let faces = |cards: &[Card]| cards.iter().copied().collect::<CardSet>();
        let gone = rules.variant().faces() - faces(hands) - faces(deck);
        let below = std::iter::successors(Some(gone), |it| Some(it.predecessors()));
        let needed = (below.take(5)).fold(rules.variant().faces(), |rest, faces| rest - faces);
        let mut copies = Copies::default();
        deck.iter().for_each(|&card| copies.add(CardSet::of(card)));
        let mut node = Node {
            held: [CardSet::EMPTY; SEATS],
            hidden: [CardSet::EMPTY; SEATS],
            needed,
            once: copies.any() & needed,
            twice: copies.several() & needed,
            deck: deck.len() as u8,
            tokens: (index / 3 % 3) as u8,
            mover: 0,
        };
        for (seat, hand) in hands.chunks(rules.hand_size()).enumerate() {
            node.held[seat] = faces(hand) & needed;
            node.hidden[seat] = faces(&hand[..1]) & needed;
        }
        (node, deck.iter().map(|&card| CardSet::of(card)).collect())
    }

    #[test]
    fn the_search_counts_the_orders_that_a_plain_one_does() {
        let (mut won, mut lost, mut mixed) = (0, 0, 0);
        for players in 3..=6 {
            let variant = Variant::custom(4, &[3, 2, 2, 2, 1]).unwrap();
            let rules = Rules::new(variant, players, Options::DEFAULT).unwrap();
            for index in 0..600 {
                let (node, deck) = ending(&rules, index);
                // With one card left to play, the search takes the win for granted.
                if node.needed.len() < 2 || node.needed.len() > deck.len() + players {
                    continue;
                }
                let mut search = Search::new(&rules, 4000);
                let wins = search.wins(&node, node.ceiling());
                assert!(!search.is_spent());
                assert_eq!(
                    wins,
                    plain(node, &deck, &rules, players),
                    "{players} {index}"
                );
                won += u32::from(wins == node.orders());
                lost += u32::from(wins == 0);
                mixed += u32::from(0 < wins && wins < node.orders());
            }
        }
        assert!(won.min(lost).min(mixed) > 20, "{won} {lost} {mixed}");
    }
}
