//! The part of a position that every player sees.

use super::hand::Row;
use super::{
    Card, CardSet, ClueKind, Copies, MAX_PLAYERS, Order, Rules, Seat, Slot, Slots, Standings, Suit,
    Tokens,
};

/// Stacks, discards, tokens, strikes and whose turn it is. It holds no card of any hand or of the
/// deck. [`Position`](super::Position) and [`View`](super::View) both dereference to it.
#[derive(Clone, Copy)]
pub struct Table<'r> {
    pub(super) rules: &'r Rules,
    /// Each hand's places in the deal, oldest first.
    pub(super) orders: [Row; MAX_PLAYERS],
    /// The slots that hold a card, in a byte for each seat.
    pub(super) held: u64,
    pub(super) played: CardSet,
    /// The copies that are not in the discards. A played copy still counts.
    pub(super) kept: Copies,
    /// Derived from the two above, and stored because conventions ask on every turn.
    pub(super) playable: CardSet,
    pub(super) needed: CardSet,
    pub(super) standings: Standings,
    pub(super) half_tokens: u8,
    pub(super) strikes: u8,
    pub(super) deck_left: u8,
    /// Turns left once the deck is empty; the number of players until then. The early end of a
    /// speedrun makes it 0, as does a forfeit.
    pub(super) last_turns: u8,
    pub(super) moves_made: u8,
    pub(super) mover: Seat,
    pub(super) last_clue: Option<ClueKind>,
    pub(super) is_forfeited: bool,
}

impl<'r> Table<'r> {
    /// Puts a playable card on its stack, and says whether that completes the suit.
    #[inline(always)]
    pub(super) fn stack_up(&mut self, card: Card) -> bool {
        let face = CardSet::of(card);
        let next = face.successors() & self.rules.variant().faces();
        self.played |= face;
        self.needed -= face;
        self.playable = (self.playable - face) | next;
        self.standings.play(card);
        next.is_empty()
    }

    /// Puts a card in the discards.
    #[inline(always)]
    pub(super) fn lose(&mut self, card: Card) {
        let face = CardSet::of(card);
        self.kept.remove(face);
        let mut cut_off = CardSet::EMPTY;
        if !self.kept.any().meets(face) {
            cut_off = self.needed & face.and_above();
            self.needed -= cut_off;
        }
        self.standings
            .lose(card, self.kept.several().meets(face), cut_off);
    }

    /// Follows a change in the size of a hand.
    #[inline]
    pub(super) fn note_hand(&mut self, seat: Seat) {
        let (slots, shift) = (Slots::below(self.hand_len(seat)), 8 * seat.index());
        self.held = self.held & !(0xff << shift) | u64::from(slots.bits()) << shift;
    }

    /// The slots that hold a card, in a byte for each seat.
    #[inline(always)]
    pub(crate) fn held(&self) -> u64 {
        self.held
    }

    #[inline(always)]
    pub(crate) fn standings(&self) -> &Standings {
        &self.standings
    }

    /// The rules in force.
    #[inline]
    pub fn rules(&self) -> &'r Rules {
        self.rules
    }

    /// Whose turn it is.
    #[inline]
    pub fn mover(&self) -> Seat {
        self.mover
    }

    /// The number of the coming turn, from 1.
    #[inline]
    pub fn turn(&self) -> usize {
        usize::from(self.moves_made) + 1
    }

    /// Whole clue tokens.
    #[inline]
    pub fn tokens(&self) -> u8 {
        self.half_tokens / Tokens::CLUE
    }

    /// Clue tokens counted in halves. Only Clue Starved variants make this odd.
    #[inline]
    pub fn half_tokens(&self) -> u8 {
        self.half_tokens
    }

    /// In Alternating Clues, the kind of the last clue, which the next may not have.
    #[inline]
    pub fn last_clue(&self) -> Option<ClueKind> {
        self.last_clue
    }

    /// Whether the tokens allow a discard. For an orange card it is the play that they may forbid.
    #[inline]
    pub fn may_discard(&self) -> bool {
        self.half_tokens < Tokens::FULL || self.rules.options().discard_at_max
    }

    /// Misplays so far.
    #[inline]
    pub fn strikes(&self) -> u8 {
        self.strikes
    }

    /// Cards not yet drawn.
    #[inline]
    pub fn deck_left(&self) -> usize {
        self.deck_left.into()
    }

    /// The turns that remain, the coming one included, once the deck is empty.
    #[inline]
    pub fn turns_left(&self) -> Option<usize> {
        (self.deck_left == 0).then_some(self.last_turns.into())
    }

    /// The number of cards that a seat holds.
    #[inline]
    pub fn hand_len(&self, seat: Seat) -> usize {
        self.orders[seat.index()].len()
    }

    /// The place in the deal of the card in a slot, if there is one.
    #[inline]
    pub fn order(&self, seat: Seat, slot: Slot) -> Option<Order> {
        let orders = self.orders[seat.index()];
        (slot.index() < orders.len()).then(|| Order(orders.get(slot.index())))
    }

    /// The cards on the stacks.
    #[inline]
    pub fn played(&self) -> CardSet {
        self.played
    }

    /// The number of cards on a suit's stack.
    #[inline]
    pub fn stack(&self, suit: Suit) -> u8 {
        (self.played & CardSet::of_suit(suit)).len() as u8
    }

    /// The height of each stack.
    pub(crate) fn heights(&self) -> Vec<u8> {
        Vec::from_iter((0..self.rules().variant().suits()).map(|suit| self.stack(Suit::new(suit))))
    }

    /// The top card of each stack that has one.
    pub(crate) fn tops(&self) -> impl Iterator<Item = Card> {
        (0..Suit::COUNT).filter_map(|suit| (self.played & CardSet::of_suit(Suit::new(suit))).last())
    }

    /// Each copy that was discarded or misplayed.
    pub(crate) fn discards(&self) -> impl Iterator<Item = Card> {
        let copies = |card| std::iter::repeat_n(card, self.discarded(card).into());
        self.rules().variant().faces().iter().flat_map(copies)
    }

    /// The next card of each stack, whether or not a copy is left.
    #[inline]
    pub fn playable(&self) -> CardSet {
        self.playable
    }

    /// The cards not yet played that the discards have not cut off.
    #[inline]
    pub fn needed(&self) -> CardSet {
        self.needed
    }

    /// The cards that are played already, or cut off by the discards.
    #[inline]
    pub fn trash(&self) -> CardSet {
        self.rules.variant().faces() - self.needed
    }

    /// The needed cards with one copy left.
    #[inline]
    pub fn critical(&self) -> CardSet {
        self.needed - self.kept.several()
    }

    /// The copies that are not in the discards, those on the stacks included.
    #[inline]
    pub fn undiscarded(&self) -> Copies {
        self.kept
    }

    /// The copies that are in a hand or in the deck.
    #[inline]
    pub fn unspent(&self) -> Copies {
        let mut copies = self.kept;
        copies.remove(self.played);
        copies
    }

    /// The copies of a card in the discards, misplays included.
    #[inline]
    pub fn discarded(&self, card: Card) -> u8 {
        self.rules.variant().copies().count(card) - self.kept.count(card)
    }

    /// The number of cards on the stacks.
    #[inline]
    pub fn cards_played(&self) -> u8 {
        self.played.len() as u8
    }

    /// The score under the rules: the cards played, or zero after a strikeout that zeroes it or a
    /// failed speedrun.
    #[inline]
    pub fn score(&self) -> u8 {
        let is_out = self.struck_out() || self.is_forfeited;
        let zeroed = is_out && self.rules.options().strikeout_zeroes || self.speedrun_failed();
        if zeroed { 0 } else { self.cards_played() }
    }

    /// Pace as hanab.live defines it: the discards to spare before the needed cards no longer fit
    /// in the turns left. `None` once the deck is empty.
    #[inline]
    pub fn pace(&self) -> Option<i8> {
        let plays = self.deck_left() + self.rules.players();
        (self.deck_left > 0).then(|| plays as i8 - self.needed.len() as i8)
    }

    /// Whether the last strike has fallen.
    #[inline]
    pub fn struck_out(&self) -> bool {
        self.strikes >= self.rules.options().strikes
    }

    #[inline]
    pub(crate) fn is_forfeited(&self) -> bool {
        self.is_forfeited
    }

    #[inline]
    pub(crate) fn speedrun_failed(&self) -> bool {
        self.rules.options().speedrun && self.played | self.needed != self.rules.variant().faces()
    }

    /// Whether the game has ended: by strikes, by the last round, or with every stack complete. A
    /// speedrun also ends once it has failed, or nothing more can be played.
    #[inline]
    pub fn is_over(&self) -> bool {
        (self.last_turns == 0) | self.playable.is_empty() | self.struck_out()
    }
}

impl std::fmt::Debug for Table<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Table")
            .field("turn", &self.turn())
            .field("mover", &self.mover)
            .field("played", &self.played)
            .field("half_tokens", &self.half_tokens)
            .field("strikes", &self.strikes)
            .field("deck_left", &self.deck_left)
            .field("turns_left", &self.turns_left())
            .finish_non_exhaustive()
    }
}
