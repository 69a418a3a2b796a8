//! The search of the last turns, over the hands and deck orders that fit what the mover knows.
//!
//! It plays a simpler game. Cards that are not needed are all alike. A player can play a card only
//! once they know it; a clue shows the others all their cards, and so does the end of the deck.
//! Each player then picks the move that wins the most deck orders.

use super::turn::Turn;
use crate::game::{CardSet, Copies, Move, Slot};
use crate::hat::milliner::{SEATS, SLOTS, surely};

/// The most hands of its own that the mover weighs.
const MOST_HANDS: i32 = 24;
/// The positions that one search may visit.
const MOST_NODES: i32 = 4000;
const MARGIN: f32 = 0.001;
const GUESS: i32 = 1;
const MEMO: usize = 1 << 10;
const ORDERS: [u32; 9] = [1, 1, 2, 6, 24, 120, 720, 5040, 40320];

#[derive(Clone, Copy)]
struct Node {
    /// The needed faces in each hand, from the mover's on.
    held: [CardSet; SEATS],
    /// Those of them that the holder does not know.
    hidden: [CardSet; SEATS],
    needed: CardSet,
    /// The needed faces in the deck, and those of them that are there twice.
    once: CardSet,
    twice: CardSet,
    deck: u8,
    tokens: u8,
    mover: u8,
}

impl Node {
    fn playable(&self) -> CardSet {
        self.needed - self.needed.successors()
    }

    fn in_hands(&self) -> CardSet {
        self.held.iter().fold(CardSet::EMPTY, |all, &it| all | it)
    }

    /// The deck orders that are not lost already: the bottom card is played last, if at all.
    fn ceiling(&self) -> u32 {
        let fatal = (self.once - self.twice - self.in_hands()) & self.needed.predecessors();
        let deck = usize::from(self.deck);
        ORDERS[deck] - fatal.len() as u32 * ORDERS[deck.saturating_sub(1)]
    }

    fn play(&mut self, face: CardSet) {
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

    fn refund(&mut self) {
        self.tokens = (self.tokens + 1).min(8);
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

struct Search {
    players: u8,
    hand_size: usize,
    nodes_left: i32,
    /// The high bits of a key, then the orders won.
    memo: [u64; MEMO],
}

impl Search {
    fn next(&self, seat: u8) -> u8 {
        if seat + 1 == self.players {
            0
        } else {
            seat + 1
        }
    }

    /// Whether `turns` turns from `seat` on can play all that is needed.
    fn last_round(&self, held: &[CardSet; SEATS], needed: CardSet, seat: u8, turns: usize) -> bool {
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
    fn draw(&mut self, node: &Node, floor: u32) -> u32 {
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

    fn clue(&mut self, node: &Node, ceiling: u32) -> u32 {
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
        } else if count > plays || self.nodes_left < 0 {
            return 0;
        }
        let key = node.key();
        let place = (key >> 54) as usize % MEMO;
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
            count < plays && node.tokens < 8 && node.held[seat].len() < self.hand_size;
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

/// One hand that the mover may hold: each slot's face if it is needed, and what that leaves.
#[derive(Clone, Copy)]
struct World {
    faces: [CardSet; SLOTS],
    deck: Copies,
    weight: f32,
}

struct Worlds {
    list: [World; 64],
    len: usize,
}

impl Worlds {
    /// Adds every way to fill the slots from `slot` on, given the trash cards still unplaced.
    /// Returns `None` if there are too many.
    fn fill(&mut self, turn: &Turn, world: World, slot: usize, trash: u32) -> Option<()> {
        let Some(&set) = turn.own.get(slot).filter(|set| !set.is_empty()) else {
            *self.list[..MOST_HANDS as usize].get_mut(self.len)? = world;
            self.len += 1;
            return Some(());
        };
        let needed = turn.view.needed();
        for card in (set & needed & world.deck.any()).iter() {
            let mut next = world;
            next.faces[slot] = CardSet::of(card);
            next.weight *= f32::from(world.deck.count(card));
            next.deck.remove(CardSet::of(card));
            self.fill(turn, next, slot + 1, trash)?;
        }
        if trash > 0 && !set.is_subset(needed) {
            let mut next = world;
            next.weight *= (turn.unseen.total(set - needed) * trash) as f32;
            next.weight /= turn.unseen.total(turn.view.trash()) as f32;
            self.fill(turn, next, slot + 1, trash - 1)?;
        }
        Some(())
    }
}

/// The position if the mover holds `world`, leaving out the card in `gone`.
fn node(turn: &Turn, others: &Node, world: &World, gone: Option<Slot>) -> Node {
    let mut node = *others;
    let mut known = CardSet::EMPTY;
    for (slot, &face) in world.faces.iter().enumerate() {
        if gone != Some(Slot::new(slot)) {
            node.held[0] |= face;
            if is_known(turn, turn.own[slot]) {
                known |= face;
            }
        }
    }
    node.hidden[0] = node.held[0] - known;
    node.once = world.deck.any() & node.needed;
    node.twice = world.deck.several() & node.needed;
    node
}

/// Whether the holder of a needed card with this set will play it when it fits.
fn is_known(turn: &Turn, set: CardSet) -> bool {
    let view = turn.view;
    let may_guess = GUESS == 1 && view.strikes() + 1 < view.rules().options().strikes;
    let set = if may_guess { set & view.needed() } else { set };
    set.single().is_some() || set.is_subset(view.playable())
}

/// A move that wins more often than `usual`, if the search finds one within its budget.
pub(super) fn improve(turn: &Turn, usual: Move) -> Option<Move> {
    let (view, rules) = (turn.view, turn.view.rules());
    let world = World {
        faces: [CardSet::EMPTY; SLOTS],
        deck: turn.unseen,
        weight: 1.0,
    };
    let mut worlds = Worlds {
        list: [world; 64],
        len: 0,
    };
    worlds.fill(turn, world, 0, turn.unseen.total(view.trash()))?;
    let worlds = &worlds.list[..worlds.len];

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
        let cards = hand.cards().zip(turn.common.hand(seat));
        let known: CardSet = cards
            .filter(|it| is_known(turn, *it.1))
            .map(|it| it.0)
            .collect();
        others.held[place] = hand.faces() & view.needed();
        others.hidden[place] = others.held[place] - known;
    }
    let mut search = Search {
        players: rules.players() as u8,
        hand_size: rules.hand_size(),
        nodes_left: MOST_NODES,
        memo: [0; MEMO],
    };
    let last_life = view.strikes() + 1 >= rules.options().strikes;
    // The weight of the worlds that a move loses although they were not lost already. It stops
    // counting at `limit`. A move with no slot is a clue.
    let mut regret = |slot: Option<Slot>, plays: bool, limit: f32| {
        let mut regret = 0.0;
        for world in worlds {
            let ceiling = node(turn, &others, world, None).ceiling();
            let mut node = node(turn, &others, world, slot);
            let face = slot.map_or(CardSet::EMPTY, |slot| world.faces[slot.index()]);
            let fits = plays && face.meets(view.playable());
            if fits {
                node.play(face);
            } else if slot.is_some() && !plays {
                node.refund();
            }
            let lost = !node.needed.is_subset(node.in_hands() | node.once);
            let wins = if lost || plays && !fits && last_life {
                0
            } else if let Some(turns) = view.turns_left() {
                search
                    .last_round(&node.held, node.needed, 1, turns - 1)
                    .into()
            } else if slot.is_some() {
                search.draw(&node, 0)
            } else {
                search.clue(&node, ceiling)
            };
            regret += world.weight * (ceiling - wins) as f32;
            if regret >= limit || search.nodes_left < 0 {
                return None;
            }
        }
        Some(regret)
    };
    let parts = |action| match action {
        Move::Play(slot) => (Some(slot), true),
        Move::Discard(slot) => (Some(slot), false),
        _ => (None, false),
    };
    let margin =
        MARGIN * ORDERS[view.deck_left()] as f32 * worlds.iter().map(|it| it.weight).sum::<f32>();
    let mut least = regret(parts(usual).0, parts(usual).1, f32::MAX)?;
    let mut best = None;
    let trash = surely(&turn.own, view.trash()).oldest();
    let plays = (turn
        .slots()
        .filter(|slot| turn.own[slot.index()].meets(view.playable())))
    .map(|slot| (Some(slot), true));
    let discards = (turn
        .slots()
        .filter(|&slot| view.may_discard() && trash.is_none_or(|it| it == slot)))
    .map(|slot| (Some(slot), false));
    let clue = (view.tokens() > 0).then_some((None, false));
    for (slot, plays) in clue
        .into_iter()
        .chain(plays)
        .chain(discards)
        .filter(|&it| it != parts(usual))
    {
        if least <= margin {
            break;
        }
        if let Some(regret) = regret(slot, plays, least - margin) {
            (least, best) = (regret, Some((slot, plays)));
        }
    }
    match best? {
        (Some(slot), true) => Some(Move::Play(slot)),
        (Some(slot), false) => Some(Move::Discard(slot)),
        (None, _) => turn.common.clue(view),
    }
}
