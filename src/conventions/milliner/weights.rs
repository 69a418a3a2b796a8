//! What each tuned number of milliner's turn means.

/// How far the ending is searched. These buy wins with time, so they are chosen and not fitted.
#[derive(Clone, Copy, Debug)]
pub(super) struct Reach {
    /// The most cards in the deck.
    pub(super) deck: usize,
    /// The most hands of their own that the mover weighs. With more, the usual rules decide.
    pub(super) hands: usize,
    /// The positions that the search of one turn may visit.
    pub(super) nodes: i32,
}

impl Reach {
    pub(super) const QUICK: Self = Self {
        deck: 5,
        hands: 24,
        nodes: 4000,
    };
    /// For six players, and for decks with a suit of single cards.
    pub(super) const LONG: Self = Self {
        deck: 7,
        hands: 64,
        nodes: 50_000,
    };
    pub(super) const DEEP: Self = Self {
        deck: 8,
        hands: 64,
        nodes: 200_000,
    };
}

/// The chance of a win that a move must add to replace another. It hides rounding errors.
pub(super) const MARGIN: f32 = 0.001;

/// A term's weight before [`Weights::late_deck`], and from then on. 100 is a factor of e in the odds.
pub type Weight = [f32; 2];

/// How a mover chooses among plays, among discards, and between a discard and another move.
#[derive(Clone, Copy, Debug, Default)]
pub struct Weights {
    /// The worth to a sure play of each higher card of its suit that can follow from the hands.
    pub follower: f32,
    /// Of each higher card that only the mover holds, which gives nobody else a play.
    pub own_follower: f32,
    /// Of a copy in another hand, whose holder may play it instead.
    pub held_elsewhere: f32,

    /// The cost of giving up a card whose twin is in a hand.
    pub twin_cost: f32,
    /// Otherwise the twin may come too late. For a 4, about this many places in the deck are.
    pub late_places: f32,
    /// Each rank below 4 adds places, since more cards must follow it.
    pub places_per_rank: f32,
    /// Each card that must go before it takes some off, since holding it would clog the hand.
    pub places_per_gap: f32,
    /// The twin may also be in the holder's own hand: this many places beside the deck's.
    pub hand_places: f32,
    /// The share of the risk that remains when two more copies are left.
    pub third_copy: f32,

    /// A discard that costs this much is never made by choice.
    pub dear_cost: f32,
    /// A later player is taken to discard willingly at this cost or less.
    pub safe_cost: f32,
    /// A clue on the way may show a later player a better discard: the share of the danger left.
    pub told_share: f32,
    /// Danger is capped, since the look-ahead is rough.
    pub most_danger: f32,
    /// With more tokens than this, nobody will be forced to discard soon.
    pub scarce_tokens: u8,
    /// From this many cards in the deck, the late weights apply.
    pub late_deck: usize,

    /// The case for a sure play over a discard starts from this.
    pub play_base: Weight,
    /// The root of the discard's cost.
    pub play_cost: Weight,
    /// The danger that the play leaves, less the discard's.
    pub play_danger: Weight,
    /// Each needed card in another hand that is not identified, and so will take a token.
    pub play_doubt: Weight,

    /// The case for a clue over a discard starts from this.
    pub clue_base: Weight,
    /// The root of the discard's cost.
    pub clue_cost: Weight,
    /// The danger that the clue leaves, less the discard's.
    pub clue_danger: Weight,
    /// Each token.
    pub clue_token: Weight,
    /// One over one more than the pace.
    pub clue_haste: Weight,
    /// Each held face that waits for a missing one. Bringing them out will take stalls.
    pub clue_blocked: Weight,
    /// Each of the first two cards that must follow the deepest missing one.
    pub clue_depth: Weight,
    /// Each other player who holds a card that fits.
    pub clue_ready: Weight,
    /// Each needed card that only the mover holds. A loaded hand should not draw the last cards.
    pub clue_own_load: Weight,
    /// The same for the most loaded other hand.
    pub clue_most_load: Weight,
}
