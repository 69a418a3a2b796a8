//! Which step to try first. Nothing here can change an answer, only its cost.

use super::counting;
use super::deck::Deck;
use super::node::{Act, Node, Step, blocked, count, playable};
use crate::game::{Card, CardSet, MAX_DECK, MAX_PLAYERS, Tokens};

/// The cut still to come that leaves the least pace.
#[derive(Clone, Copy)]
struct Bottleneck {
    /// The cards that wait for it.
    late: CardSet,
    /// Their number, less the draws after it.
    excess: i32,
}

/// The bottleneck for each size of the deck.
pub(super) struct Bottlenecks([Bottleneck; MAX_DECK]);

impl Bottlenecks {
    pub(super) fn new(deck: &Deck, root: &Node) -> Self {
        let mut tightest = Bottleneck {
            late: CardSet::EMPTY,
            excess: -(MAX_DECK as i32),
        };
        let mut bottlenecks = [tightest; MAX_DECK];
        for cut in counting::cuts(deck, root) {
            let excess = count(cut.waiting) - i32::from(cut.depth);
            bottlenecks[usize::from(cut.depth) + 1] = Bottleneck {
                late: cut.waiting,
                excess,
            };
        }
        for bottleneck in &mut bottlenecks[..=root.left.into()] {
            if bottleneck.excess > tightest.excess {
                tightest = *bottleneck;
            }
            *bottleneck = tightest;
        }
        Self(bottlenecks)
    }
}

/// What the steps from one node have in common.
pub(super) struct Costs<'a> {
    deck: &'a Deck,
    node: &'a Node,
    held: CardSet,
    shared: CardSet,
    /// The cards that wait for no draw, and those that wait for the bottleneck.
    ready: CardSet,
    late: CardSet,
    /// The next card, if a seat would have to hold it.
    drawn: CardSet,
    /// The seats that hold the cards below and above it, and the cost of each turn in between.
    neighbours: [(u32, i32); 2],
    /// The costs of a pass, of a turn in which nobody could play, and of a discard.
    pass: i32,
    idle: i32,
    discard: i32,
}

impl<'a> Costs<'a> {
    #[inline(always)]
    pub(super) fn new(deck: &'a Deck, node: &'a Node, bottlenecks: &Bottlenecks) -> Self {
        let (need, held, (w, _)) = (node.need, node.held(), deck.weights());
        let bottleneck = bottlenecks.0[usize::from(node.left) % MAX_DECK];
        let (ready, late) = (need - blocked(need, held), bottleneck.late & need);
        let drawn = deck.useful(node.left - 1, need) - node.wild;
        let (below, above) = if late.meets(drawn) {
            if held.meets(drawn) {
                (w.beside_late_twin, w.beside_late_twin)
            } else {
                (w.below_late, w.above_late)
            }
        } else if held.meets(drawn) {
            (w.beside_twin, w.beside_twin)
        } else if (ready.successors() | playable(need)).meets(drawn) {
            (w.below_ready, w.above_ready)
        } else {
            (w.below_other, w.above_other)
        };

        // Discards before the bottleneck that nothing can avoid. They cost no pace, and bring tokens.
        let forced = (i32::from(node.left) - count(need) + bottleneck.excess).max(0);
        let pace = i32::from(node.left + node.last_turns) - count(need);
        let tokens = i32::from(node.half_tokens / Tokens::CLUE);
        let surplus = (tokens + forced - 8).clamp(0, 4);
        let pass = w.pass + w.pass_per_token * tokens + w.pass_per_surplus * surplus;
        let (pass, idle, discard) = match (forced, pace) {
            (1.., _) => (pass + w.pass_forced, w.idle_forced, w.discard_forced),
            (_, 2..) => (pass, w.idle_loose, w.discard_loose),
            _ => (pass, w.idle_tight, w.discard_tight),
        };
        Self {
            deck,
            node,
            held,
            shared: node.shared(),
            ready,
            late,
            drawn,
            neighbours: [
                (holders(deck, node, drawn.predecessors()), below),
                (holders(deck, node, drawn.successors()), above),
            ],
            pass,
            idle,
            discard,
        }
    }

    /// Lower is tried sooner.
    #[inline(always)]
    pub(super) fn of(&self, passes: u8, step: Step) -> i32 {
        let (deck, node, (w, _)) = (self.deck, self.node, self.deck.weights());
        let hand = node.hands[usize::from(step.seat)];
        let discard = || {
            self.discard
                + w.discard_per_token * i32::from(step.half_tokens / Tokens::CLUE)
                + w.discard_at_cap * i32::from(step.is_cap_discard())
                + w.discard_over_play * i32::from(hand.meets(playable(node.need)))
        };
        let (act, played) = match step.act {
            Act::Play(card) => {
                let face = CardSet::of(card);
                let shared = i32::from(self.shared.meets(face));
                let chain = count(face.and_above() & self.ready);
                (w.play_shared * shared + w.play_per_ready * chain, face)
            }
            Act::Trash | Act::Deck => (discard(), CardSet::EMPTY),
            Act::Discard(card) => {
                let harm = harm(deck, node, self.held, self.shared, card);
                (discard() + w.discard_needed + 3 * harm / 2, CardSet::EMPTY)
            }
        };
        let next = playable(node.need - played);
        let idle = match node.wild.meets(next) {
            true => 0,
            false => turns_until(holders(deck, node, next), step.seat),
        };
        self.pass * i32::from(passes) + act + self.idle * idle + self.seating(step.seat, hand)
    }

    /// How badly the next card would lie in this hand.
    #[inline(always)]
    fn seating(&self, seat: u8, hand: CardSet) -> i32 {
        let [(below, cost_below), (above, cost_above)] = self.neighbours;
        let (late, (w, _)) = (count(hand & self.late), self.deck.weights());
        let crowding = w.late_per_late * late + w.late_onto_late * late.min(1);
        cost_below * turns_since(below, seat + self.deck.players)
            + cost_above * turns_until(above, seat)
            + i32::from(self.late.meets(self.drawn)) * crowding
            + i32::from(!self.drawn.is_subset(self.held)) * w.new_per_needed * count(hand)
            + w.twin_in_hand * i32::from(hand.meets(self.drawn))
    }
}

/// A bit for each seat that holds one of these cards, for two rounds.
#[inline(always)]
fn holders(deck: &Deck, node: &Node, cards: CardSet) -> u32 {
    let bits: [u32; MAX_PLAYERS] =
        std::array::from_fn(|seat| u32::from(node.hands[seat].meets(cards)) << seat);
    let round = bits.into_iter().fold(0, |all, bit| all | bit);
    round | round << deck.players
}

/// The turns between that of a seat and the next of these holders; 0 if there are none.
#[inline(always)]
fn turns_until(holders: u32, seat: u8) -> i32 {
    ((holders >> (seat + 1)).trailing_zeros() % 32) as i32
}

/// The same, looking back from a seat in the second round.
#[inline(always)]
fn turns_since(holders: u32, seat: u8) -> i32 {
    ((holders << (32 - seat)).leading_zeros() % 32) as i32
}

/// The card of a hand that the goal can best do without, if it can do without any.
#[inline(always)]
pub(super) fn least_harmful(deck: &Deck, node: &Node, hand: CardSet) -> Option<Card> {
    let (held, shared) = (node.held(), node.shared());
    let spare = hand & (shared | deck.to_come(node.left, node.need));
    spare
        .iter()
        .min_by_key(|&card| harm(deck, node, held, shared, card))
}

/// How much it hurts to wait for another copy of this card.
#[inline(always)]
fn harm(deck: &Deck, node: &Node, held: CardSet, shared: CardSet, card: Card) -> i32 {
    let (face, (w, _)) = (CardSet::of(card), deck.weights());
    if shared.meets(face) {
        return 0;
    }
    let arrival = deck.arrival(card, node.left);
    if blocked(node.need, held | deck.between(node.left, arrival)).meets(face) {
        return w.harm_if_in_time;
    }
    let delayed = count(face.and_above() & node.need);
    w.harm + w.harm_per_draw * i32::from(node.left - arrival) + w.harm_per_card * delayed
}
