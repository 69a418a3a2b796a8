//! Depth-first search for one goal, with a table of refuted nodes.
//!
//! The search plays a slightly easier game than Hanabi: a player may always discard, even at 8
//! tokens, and a token always buys a pass. In that game strikes never help and more tokens never
//! hurt, so one refutation covers every smaller count. It contains every real line, so its "no" is
//! final; `legal` checks its "yes".

use hashbrown::HashMap;

use super::counting;
use super::deck::Deck;
use super::node::{Act, Key, Node, Step, blocked, playable};
use super::order::{Judge, w};
use super::pooled::Pooled;
use crate::game::{CardSet, MAX_DECK, MAX_PLAYERS, Position, Tokens};

/// The allowance of nodes ran out.
#[derive(Debug)]
pub(super) struct Spent;

/// What is known of the nodes that share a key.
#[derive(Clone, Copy, Default)]
struct Entry {
    /// For each seat: with fewer half tokens than this, no act of that seat wins.
    fails_below: [u8; MAX_PLAYERS],
    /// Some seat wins with every token.
    wins: bool,
}

/// Empties a table. Clearing takes time in proportion to capacity, so a large one is let go.
pub(super) fn empty<K, V>(table: &mut HashMap<K, V>) {
    if table.capacity() > 1 << 14 {
        *table = HashMap::new()
    } else {
        table.clear()
    }
}

pub(super) struct Search {
    deck: Deck,
    table: HashMap<Key, Entry>,
    pooled: Pooled,
    /// The winning line, last step first.
    steps: Vec<Step>,
    /// The untried steps of every node on the current path, each with its cost.
    untried: Vec<(i32, Step)>,
    nodes: u64,
    limit: u64,
    noise: u64,
    noise_mask: u64,
    /// For each deck size, the cut whose ending is checked there; 0 for none.
    cuts: &'static [u8; MAX_DECK],
}

const fn ladder(rungs: &[u8]) -> [u8; MAX_DECK] {
    let mut cuts = [0; MAX_DECK];
    let mut i = 0;
    while i < rungs.len() {
        let mut left = rungs[i] as usize + 2;
        while left < MAX_DECK {
            cuts[left] = rungs[i];
            left += 1;
        }
        i += 1;
    }
    cuts
}

static LADDERS: [[u8; MAX_DECK]; 6] = [
    ladder(&[]),
    ladder(&[3]),
    ladder(&[3, 6]),
    ladder(&[3, 6, 10]),
    ladder(&[3, 6, 10, 15]),
    ladder(&[3, 6, 10, 15, 22]),
];

impl Search {
    /// The table is emptied at this size, which holds a search to about 50 MB.
    const MAX_ENTRIES: usize = 900_000;

    pub(super) fn new() -> Self {
        Self {
            deck: Deck::EMPTY,
            table: HashMap::new(),
            pooled: Pooled::default(),
            steps: Vec::new(),
            untried: Vec::new(),
            nodes: 0,
            limit: 0,
            noise: 0,
            noise_mask: 0,
            cuts: &LADDERS[0],
        }
    }

    pub(super) fn load(&mut self, position: &Position) {
        self.deck.load(position);
        empty(&mut self.table);
        self.pooled.clear();
        self.nodes = 0;
    }

    pub(super) fn deck(&self) -> &Deck {
        &self.deck
    }

    pub(super) fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The line of the last successful run.
    pub(super) fn steps(&self) -> impl Iterator<Item = Step> + Clone + '_ {
        self.steps.iter().rev().copied()
    }

    /// Sets the allowance, noise and ending cuts for one attempt. The first is cheap and plain.
    pub(super) fn begin(&mut self, attempt: u32, deadline: u64) {
        let allowance = if attempt == 0 {
            w(17) as u64 + 80
        } else {
            (0..attempt.min(150)).fold(w(18) as u64 + 200, |n, _| n + n / 4)
        };
        self.limit = deadline.min(self.nodes + allowance);
        self.noise = u64::from(attempt).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        self.noise_mask = if attempt < 2 { 0 } else { (16 << w(19)) - 1 };
        self.cuts = &LADDERS[if attempt == 0 {
            0
        } else {
            ((attempt as usize + w(27) as usize) / (3 + w(28) as usize) + 1).min(5 - w(29) as usize)
        }];
    }

    /// Allows this many more nodes, whatever became of the last attempt.
    pub(super) fn allow(&mut self, nodes: u64) {
        self.begin(1, u64::MAX);
        self.limit = self.nodes + nodes;
    }

    /// Whether the goal can be reached.
    pub(super) fn run(&mut self, root: &Node, attempt: u32) -> Result<bool, Spent> {
        self.steps.clear();
        self.untried.clear();
        if counting::refutes(&self.deck, root) || attempt == 1 && self.pooled_refutes(root) {
            return Ok(false);
        }
        self.wins(root, None)
    }

    pub(super) fn pooled_refutes(&mut self, node: &Node) -> bool {
        self.pooled.refutes(&self.deck, node)
    }

    /// Counts a node against the allowance.
    #[inline(always)]
    pub(super) fn spend(&mut self) -> Result<(), Spent> {
        if self.nodes >= self.limit {
            return Err(Spent);
        }
        self.nodes += 1;
        Ok(())
    }

    fn wins(&mut self, node: &Node, checked: Option<&Node>) -> Result<bool, Spent> {
        if node.need.is_empty() {
            return Ok(true);
        }
        let turns = counting::playing_turns(&self.deck, node);
        if node.need.len() > turns {
            return Ok(false);
        }
        self.spend()?;
        if node.left == 0 {
            return Ok(self.last_round(node, node.need, node.seat, node.last_turns));
        }
        let key = node.key();
        let known = self.table.get(&key).copied().unwrap_or_default();
        let first = self.untried.len();
        self.list_steps(node, &known);
        if self.untried.len() == first {
            return Ok(false);
        }

        let cut = self.cuts[usize::from(node.left) % MAX_DECK];
        let ending = (cut > 0).then(|| self.ending(node, cut));
        if let Some(ending) = &ending
            && Some(ending) != checked
            && !self.ending_wins(ending)?
        {
            self.untried.truncate(first);
            return Ok(false);
        }

        while let Some(step) = self.take_cheapest(first) {
            let child = self.after(node, step);
            if matches!(step.act, Act::Discard(_) | Act::Deck)
                && counting::refutes(&self.deck, &child)
            {
                continue;
            }
            if self.wins(&child, ending.as_ref())? {
                self.untried.truncate(first);
                self.steps.push(step);
                return Ok(true);
            }
        }
        if self.table.len() >= Self::MAX_ENTRIES {
            self.table.clear();
        }
        let movers = movers(&self.deck, node);
        let entry = self.table.entry(key).or_default();
        for (_, seat, half_tokens) in movers {
            let fails_below = &mut entry.fails_below[usize::from(seat)];
            *fails_below = (half_tokens + 1).max(*fails_below);
        }
        Ok(false)
    }

    /// The ending from `cut` cards left, made easier: the best stacks possible by then, every
    /// token, and cards drawn on the way playable by anyone. Cards held now keep their holder.
    #[inline(always)]
    pub(super) fn ending(&self, node: &Node, cut: u8) -> Node {
        let drawn = self.deck.between(node.left, cut + 1);
        let need = blocked(node.need, node.held() | drawn);
        let wild = (node.wild | drawn | self.deck.card(cut)) & need;
        let hands = node.hands.map(|hand| (hand & need) - wild);
        Node {
            hands,
            need,
            wild,
            left: cut,
            seat: 0,
            half_tokens: Tokens::FULL,
            ..*node
        }
    }

    /// Whether an ending can be won with any seat to move.
    pub(super) fn ending_wins(&mut self, ending: &Node) -> Result<bool, Spent> {
        let key = ending.key();
        if self.table.get(&key).is_some_and(|entry| entry.wins) {
            return Ok(true);
        }
        // Spare tokens beyond the cap pay for the passes to any seat.
        let half_tokens = Tokens::FULL + Tokens::CLUE * self.deck.players;
        let wins = self.wins(
            &Node {
                half_tokens,
                ..*ending
            },
            None,
        )?;
        self.steps.clear();
        if wins {
            self.table.entry(key).or_default().wins = true;
        }
        Ok(wins)
    }

    /// Lists the steps that are not known to fail. A player with trash never discards anything
    /// else, since keeping the useful card instead leaves every later move open.
    #[inline(always)]
    fn list_steps(&mut self, node: &Node, known: &Entry) {
        let deck = &self.deck;
        let judge = Judge::new(deck, node);
        let playable = playable(node.need);
        let may_discard = node.need.len() < usize::from(node.left + node.last_turns);
        for (passes, seat, half_tokens) in movers(deck, node) {
            if half_tokens < known.fails_below[usize::from(seat)] {
                continue;
            }
            let mut add = |act| {
                self.noise = self
                    .noise
                    .wrapping_mul(0x2545_f491_4f6c_dd1d)
                    .wrapping_add(1);
                let cost = judge.cost(passes, seat, half_tokens, act)
                    + (self.noise >> 40 & self.noise_mask) as i32;
                self.untried.push((
                    cost,
                    Step {
                        seat,
                        half_tokens,
                        act,
                    },
                ));
            };
            let hand = node.hands[usize::from(seat)];
            for card in ((hand | node.wild) & playable).iter() {
                add(Act::Play(card));
            }
            if deck.deck_plays && node.left == 1 {
                add(Act::Deck);
            }
            if !may_discard {
            } else if deck.has_trash(node, seat) {
                add(Act::Trash);
            } else {
                for card in judge.spare(hand).iter() {
                    add(Act::Discard(card));
                }
            }
        }
    }

    #[inline(always)]
    fn take_cheapest(&mut self, first: usize) -> Option<Step> {
        let (index, _) = self.untried[first..]
            .iter()
            .enumerate()
            .min_by_key(|(_, (cost, _))| *cost)?;
        Some(self.untried.swap_remove(first + index).1)
    }

    #[inline(always)]
    fn after(&self, node: &Node, step: Step) -> Node {
        let (deck, seat) = (&self.deck, usize::from(step.seat));
        let mut child = Node {
            left: node.left - 1,
            seat: deck.next_seat(step.seat),
            ..*node
        };
        child.half_tokens = deck.tokens.after_discard(step.half_tokens);
        match step.act {
            Act::Play(card) => {
                child.play(card);
                child.half_tokens = deck
                    .tokens
                    .after_play(step.half_tokens, deck.tops.contains(card));
            }
            Act::Trash => {}
            Act::Discard(card) => child.hands[seat] -= CardSet::of(card),
            Act::Deck => {
                // Tokens do not matter in the last round.
                if let Some(card) = (deck.card(0) & playable(node.need)).first() {
                    child.play(card);
                }
                return child;
            }
        }
        child.hands[seat] |= deck.useful(child.left, child.need) - child.wild;
        child
    }

    /// With the deck empty each player plays one card or passes, and a pass is always possible.
    fn last_round(&mut self, node: &Node, need: CardSet, seat: u8, turns: u8) -> bool {
        if need.is_empty() || need.len() > turns.into() {
            return need.is_empty();
        }
        let next = self.deck.next_seat(seat);
        let plays = (node.hands[usize::from(seat)] | node.wild) & playable(need);
        for card in plays.iter() {
            if self.last_round(node, need - CardSet::of(card), next, turns - 1) {
                self.steps.push(Step {
                    seat,
                    half_tokens: 0,
                    act: Act::Play(card),
                });
                return true;
            }
        }
        // Playing any card leaves an easier goal than passing does.
        plays.is_empty() && self.last_round(node, need, next, turns - 1)
    }
}

/// Who can make the next draw: the passes that it takes, the seat, and its half tokens then. A
/// whole round of passes only loses tokens.
#[inline(always)]
fn movers(deck: &Deck, node: &Node) -> impl Iterator<Item = (u8, u8, u8)> + use<> {
    let (players, first, half_tokens) = (deck.players, node.seat, node.half_tokens);
    (0..players.min(half_tokens / Tokens::CLUE + 1)).map(move |passes| {
        let seat = (first + passes).min((first + passes).wrapping_sub(players));
        (
            passes,
            seat,
            (half_tokens - passes * Tokens::CLUE).min(Tokens::FULL),
        )
    })
}
