//! The tuned numbers of milliner's code. `examples/fit_milliner` fits them afresh.

/// From this many cards in the deck, a discard says nothing, so the search of the ending may make any
/// move. It is not fitted: the quickest search starts here.
pub(crate) const FREE_DECK: usize = 5;

/// What the code asks, and which moves speak. All seats must hold the same.
#[derive(Clone, Copy, Debug, Default)]
pub struct CodeWeights {
    /// The players after the mover for whom a discard speaks. Later ones can wait for a clue.
    pub silence_reach: usize,
    /// From this many cards in the deck, the order of plays matters more than what it could signal.
    pub order_deck: usize,
    /// It matters who holds the second copy of a card, since only that one may be playable in time.
    /// But three players have too few codes to ask, until the deck is down to this.
    pub twins_deck: usize,
    /// The doubt left in a card is the weight of its needed faces, plus this if it may be trash.
    pub trash_doubt: f32,
    /// Every card adds this, so that a product of doubts is never zero.
    pub base_doubt: f32,
    /// A card must be likelier than this to be spare for the question to be worth its values.
    pub spare_chance: f32,
    /// In the choice of a card to narrow, a frontier face counts this much more than any sought one.
    pub frontier_worth: f32,
    /// The same for the face just above it.
    pub second_worth: f32,
    /// The worth of naming a card that its holder is about to play: little, as the play will show it.
    pub coming_worth: f32,
    /// A card that is likelier than this to be on the frontier is asked whether it is.
    pub frontier_cut: f32,
    /// A card that is likelier than this to be spare is asked whether it is.
    pub spare_cut: f32,
}

/// The numbers for most tables. `conventions/milliner/tables.rs` has the rest.
pub const CODE_WEIGHTS: CodeWeights = CodeWeights {
    silence_reach: 2,
    order_deck: 20,
    twins_deck: 20,
    trash_doubt: 1.0,
    base_doubt: 0.5,
    spare_chance: 0.2,
    frontier_worth: 4.0,
    second_worth: 1.0,
    coming_worth: 0.01,
    frontier_cut: 0.15,
    spare_cut: 0.25,
};
