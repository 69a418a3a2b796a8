//! Endings: the game from one of the last draws on, made easier, as a bound on all that comes first.

use super::counting;
use super::deck::Deck;
use super::node::{Node, blocked, playable};
use crate::game::{CardSet, MAX_DECK, Tokens};

/// The ending with `cut` cards left. The stacks are the best possible before the draw that leaves so
/// many, the tokens the most that could be gained by then, and anyone may play the cards drawn on
/// the way. Cards held now keep their holder.
pub(super) fn ending(deck: &Deck, node: &Node, cut: u8) -> Node {
    after_drawing(deck, node, cut, deck.between(node.left, cut + 1))
}

#[inline(always)]
fn after_drawing(deck: &Deck, node: &Node, cut: u8, drawn: CardSet) -> Node {
    let need = blocked(node.need, node.held() | drawn);
    let wild = (node.wild | drawn | deck.card(cut)) & need;
    let draws = node.left - cut;
    let discards = (node.left + node.last_turns).saturating_sub(node.need.len() as u8);
    let suits = ((node.need - need) & deck.tops).len() as u8;
    let gains = draws.min(discards) * deck.tokens.per_discard + suits * deck.tokens.per_suit;
    // Passes made on the way are paid for here, by tokens that may stand above the cap.
    let plenty = Tokens::FULL + Tokens::CLUE * deck.players;
    Node {
        hands: node.hands.map(|hand| (hand & need) - wild),
        need,
        wild,
        left: cut,
        last_turns: node.last_turns,
        seat: (node.seat + draws) % deck.players,
        half_tokens: (node.half_tokens + gains).min(plenty),
        cap_discards: Node::ANY_NUMBER,
    }
}

/// A set of cuts, each the number of cards left where an ending starts. None is 0.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Cuts(u64);

impl Cuts {
    pub(super) const NONE: Self = Self(0);

    /// The cuts just before a draw that some cards wait for, with at most `slack` turns to spare
    /// after it. Of two neighbours the tighter is taken. An ending cut anywhere else is handed
    /// those cards for free, and is far easier than the real one.
    pub(super) fn tightest(deck: &Deck, root: &Node, slack: u32) -> Self {
        let mut by_slack = [0u64; 16];
        let mut drawn = root.held();
        for cut in counting::cuts(deck, root) {
            let awaited = (playable(cut.waiting) - drawn).meets(deck.card(cut.depth));
            drawn |= deck.card(cut.depth);
            let spare = usize::from(deck.plays_after(cut.depth)).saturating_sub(cut.waiting.len());
            if awaited && spare < by_slack.len() {
                by_slack[spare] |= 2 << cut.depth;
            }
        }
        let (mut chosen, mut barred) = (0u64, !0u64 << root.left);
        for cuts in by_slack.into_iter().take(slack as usize + 1) {
            while let Some(cut) = (cuts & !barred).checked_ilog2() {
                chosen |= 1 << cut;
                barred |= 0b111 << (cut - 1);
            }
        }
        Self(chosen)
    }

    pub(super) fn below(self, left: u32) -> Self {
        Self(self.0 & !(!0 << left.min(63)))
    }

    /// These cuts and the two before each, where fewer than `left` cards are left.
    pub(super) fn and_just_above(self, left: u8) -> Self {
        Self(self.0 | self.0 << 1 | self.0 << 2).below(left.into())
    }

    /// The shortest ending first.
    pub(super) fn iter(self) -> impl Iterator<Item = u8> {
        (1..MAX_DECK as u8).filter(move |&cut| self.contains(cut))
    }

    fn contains(self, cut: u8) -> bool {
        self.0 >> cut & 1 != 0
    }
}

/// The endings that a search checks: each node checks the next one, and that one's nodes the next.
///
/// For each size of the deck, this has the cut to check (0 for none) and the faces drawn before it.
pub(super) struct Endings([(u8, CardSet); MAX_DECK]);

impl Endings {
    /// A node this near a cut may as well search on.
    const NEAREST: u8 = 3;

    /// The endings at these cuts, for nodes with up to `most_left` cards left.
    pub(super) fn new(deck: &Deck, cuts: Cuts, most_left: u8) -> Self {
        let mut next = [(0, CardSet::EMPTY); MAX_DECK];
        let (mut cut, mut drawn) = (0, CardSet::EMPTY);
        for left in (1..=most_left).take_while(|_| cuts != Cuts::NONE) {
            drawn |= deck.card(left - 1);
            if left > Self::NEAREST && cuts.contains(left - Self::NEAREST) {
                cut = left - Self::NEAREST;
                drawn = deck.between(left, cut + 1);
            }
            next[usize::from(left)] = (cut, drawn);
        }
        Self(next)
    }

    /// The ending that a node should check, if any.
    #[inline(always)]
    pub(super) fn next(&self, deck: &Deck, node: &Node) -> Option<Node> {
        let (cut, drawn) = self.0[usize::from(node.left) % MAX_DECK];
        if cut == 0 {
            return None;
        }
        Some(after_drawing(deck, node, cut, drawn))
    }
}
