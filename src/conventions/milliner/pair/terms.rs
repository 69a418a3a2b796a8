//! The terms that describe a table and a hand.

use super::belief::SLOTS;
use super::faces::{AT_RISK, ByFace, CRITICAL, FITS, NEEDED, NEXT, SUITLESS, Traits};
use super::lanes::Lanes;
use super::layers::{Layer, Terms, layer, room};
use crate::game::{Card, CardSet, Clue, Hand, Rank, Suit, Table};

/// The number of [`table`]'s terms.
pub const TABLE: usize = 47;

/// What all can see.
#[inline(never)]
pub fn table(table: &Table) -> Lanes<{ room(TABLE) }> {
    let (rules, needed, deck) = (table.rules(), table.needed(), table.deck_left());
    let variant = rules.variant();
    let lives = rules.options().strikes.saturating_sub(table.strikes());
    let pace = (deck + table.turns_left().unwrap_or(2)) as i32 - needed.len() as i32;
    let lost = (variant.faces() - table.played() - needed).len();
    let fifths = |faces: CardSet| faces.len() as f32 / 5.0;
    let of_rank = |number| CardSet::of_rank(Rank::new(number));
    let red = variant.touched_by(Clue::Colour(0)).unwrap_or_default();
    let unspent = table.unspent();
    let mut all = Lanes::ZERO;
    let mut terms = Terms::of(&mut all);
    terms.flags([true, lives <= 2, lives <= 1, table.turns_left() == Some(1)]);
    terms.flags([0, 1, 2, 3, 4, 5, 6, 7].map(|it| table.tokens() <= it));
    terms.flags([0, 1, 2, 3, 4, 6, 9, 13, 18, 24, 31].map(|it| deck <= it));
    terms.flags([-1, 0, 1, 2, 3, 4, 6, 9, 12].map(|it| pace <= it));
    terms.flags([
        lost > 0,
        variant.suits() > 5,
        !red.is_subset(CardSet::of_suit(Suit::new(0))),
        !(variant.faces() & of_rank(1)).is_subset(variant.copies().several()),
    ]);
    terms.add(&[1, 2, 3, 4, 5].map(|it| fifths(needed & of_rank(it))));
    terms.add(&[
        deck as f32 / 40.0,
        lost as f32 / 5.0,
        fifths(needed) / 5.0,
        fifths(table.critical() - of_rank(5)),
        fifths(table.playable() & needed),
        unspent.total(needed) as f32 / unspent.total(CardSet::ALL).max(1) as f32,
    ]);
    terms.end(TABLE);
    all
}

/// The number of [`holdings`]' terms.
pub const HOLDINGS: usize = 16;

/// Where the needed faces are, from the chance that each hand holds each.
#[inline(never)]
pub fn holdings(table: &Table, [own, other]: [ByFace; 2]) -> Lanes<{ room(HOLDINGS) }> {
    let needed = ByFace::of(table.needed());
    let (own, other) = (own * needed, other * needed);
    let missing = needed * own.lacking() * other.lacking();
    let last = missing * ByFace::of(table.critical());
    // A face is ready if no lower one of its suit is missing.
    let mut ready = missing.lacking();
    (1..Rank::COUNT).for_each(|_| ready = missing.lacking() * ready.lacking().raised().lacking());
    let of_rank = |faces: ByFace, rank: usize| {
        faces[rank * Suit::COUNT..][..Suit::COUNT]
            .iter()
            .sum::<f32>()
            / 2.0
    };
    let mut all = Lanes::ZERO;
    let mut terms = Terms::of(&mut all);
    terms.add(&[0, 1, 2, 3, 4].map(|it| of_rank(missing, it)));
    terms.add(&[0, 1, 2, 3].map(|it| of_rank(last, it)));
    let (mine, theirs) = (own * other.lacking(), other * own.lacking());
    let follow = ready * (own.raised() * theirs + other.raised() * mine);
    let held = [
        mine,
        theirs,
        own * other,
        mine * ready,
        theirs * ready,
        own * other * ready,
        follow,
    ];
    terms.add(&held.map(|it| it.sum() / 2.0));
    terms.end(HOLDINGS);
    all
}

/// The terms of one card in sight, and the units that each card's give.
pub const CARD: usize = 26;
/// Those units.
pub const CARD_UNITS: usize = 32;
/// The number of terms that [`Seen`] gives for a hand.
pub const HAND: usize = CARD_UNITS + 10;

/// From the terms of a card in sight to its units.
pub type CardLayer = Layer<{ room(CARD_UNITS) }>;

/// A hand in sight: what each card is, beside what its holder believes.
#[derive(Clone, Copy)]
pub struct Seen {
    /// Each card's terms, from the newest.
    pub cards: [Lanes<{ room(CARD) }>; SLOTS],
    /// Each card's units, or zeros.
    pub units: [Lanes<{ room(CARD_UNITS) }>; SLOTS],
    /// The most that the holder trusts a card that does fit.
    pub sees_a_play: f32,
}

/// How much a discard is to be feared, from a card's traits or their means.
#[inline(always)]
pub fn cost(traits: &Lanes<1>) -> f32 {
    traits[CRITICAL] + 0.15 * traits[AT_RISK]
}

impl Seen {
    /// Room for one.
    pub const BLANK: Self = Self {
        cards: [Lanes::ZERO; SLOTS],
        units: [Lanes::ZERO; SLOTS],
        sees_a_play: 0.0,
    };

    /// Gives the sum of the cards' units, and then the play and the discard that the holder will think
    /// best. The holder gives each card these `chances`, and `played` is the chance that each face goes on
    /// its stack first.
    #[inline(never)]
    pub fn look(
        &mut self,
        rows: &CardLayer,
        traits: &Traits,
        hand: &[Card],
        chances: &[ByFace],
        played: ByFace,
        terms: &mut Terms,
    ) {
        let fits = traits.faces[FITS] * played.lacking() + played.raised() * traits.faces[NEEDED];
        let Self {
            cards,
            units,
            sees_a_play,
        } = self;
        let (mut play, mut discard, mut right, mut wrong) =
            ([0.0; 2], [2.0, 0.0, 0.0, 0.0], 0f32, 0f32);
        for (place, (&card, chances)) in hand.iter().zip(chances).enumerate() {
            let (real, mean) = (traits.of(card), traits.mean(chances));
            let (will_fit, seems_to) = (fits[card.index()], (*chances * fits).sum());
            let named = real[NEEDED] * chances[card.index()];
            let twins = hand.iter().filter(|&&it| it == card).count() > 1;
            let mut terms = Terms::of(&mut cards[place]);
            terms.add(&real[..SUITLESS]);
            terms.add(&[mean[NEEDED], mean[NEXT], mean[CRITICAL], mean[AT_RISK]]);
            terms.add(&[
                1.0,
                place as f32 / 4.0,
                real[NEEDED] * f32::from(twins),
                played[card.index()],
            ]);
            terms.add(&[will_fit, seems_to, will_fit * seems_to, named, named.sqrt()]);
            terms.add(&[
                real[NEEDED] * mean[NEEDED],
                real[CRITICAL] * mean[CRITICAL].sqrt(),
            ]);
            terms.end(CARD);
            if seems_to > play[0] {
                play = [seems_to, will_fit];
            }
            if cost(&mean) < discard[0] {
                let risk = real[AT_RISK] * f32::from(!twins);
                discard = [
                    cost(&mean),
                    real[CRITICAL],
                    risk,
                    risk * (real[FITS] + 0.5 * real[NEXT]),
                ];
            }
            (right, wrong) = (
                right.max(seems_to * will_fit),
                wrong.max(seems_to * (1.0 - will_fit)),
            );
        }
        units[hand.len()..].fill(Lanes::ZERO);
        for (card, units) in cards[..hand.len()].iter().zip(&mut *units) {
            layer(rows, card, &Lanes::ZERO, units);
        }
        terms.add(&(units.iter().fold(Lanes::ZERO, |sum, &it| sum + it) * POOL));
        *sees_a_play = right;
        let sure = play[0] * play[0] * play[0] * play[0];
        terms.add(&[
            play[0],
            sure * play[1],
            sure * (1.0 - play[1]),
            right,
            wrong,
        ]);
        terms.add(&[
            discard[0].sqrt(),
            discard[1],
            discard[2],
            discard[3],
            discard[1] * (1.0 - sure),
        ]);
    }
}

/// Scales the sum of a hand's units.
pub const POOL: f32 = 0.4;

/// A hand from its newest card, with its length.
#[inline(always)]
pub fn from_newest(hand: Hand) -> ([Card; SLOTS], usize) {
    let mut cards = [Card::from_index(0); SLOTS];
    cards
        .iter_mut()
        .zip(hand.cards().rev())
        .for_each(|(place, card)| *place = card);
    (cards, hand.len())
}
