//! What a move says of the other hand. It is handed public facts only, so both seats read alike.

use std::array::from_fn;

use super::belief::{Belief, Cards, SLOTS, copies_left};
use super::faces::{ByFace, CRITICAL, FITS, NEEDED, NEXT, TRAITS, Traits};
use super::lanes::Lanes;
use super::layers::{Net, Terms, Units, room};
use super::terms::{self, TABLE, cost};
use crate::game::{CardSet, Clue, Move, Rank, Slot, Slots, Suit, Table};
use crate::knowledge::{settled_rank, suit_is_settled};

/// From the table and a move to the worth of each trait, for each of the listener's cards.
pub type Reader = Net<FIRST, SECOND, SLOTS>;
const FIRST: usize = room(128);
const SECOND: usize = room(96);
/// The number of terms of a turn.
pub const READ_TURN: usize = TABLE + SLOTS * (TRAITS + 3) + SLOTS * 4 + 2;
/// The number of terms of a move.
pub const READ_MOVE: usize = 2 * (SLOTS + 7) + Rank::COUNT + Suit::COUNT + 6 + SLOTS * 5;

/// No inference makes a face less likely than about this, beside a card's likeliest.
const LEAST: f32 = 1e-5;

/// What both players know before a move.
pub struct Scene<'a> {
    reader: &'a Reader,
    table: &'a Table<'a>,
    listener: &'a Cards,
    /// For each of the listener's cards, the copies that it can be.
    pub copies: [ByFace; SLOTS],
    /// Those of the listener's faces.
    pub traits: Traits,
    /// The mean traits of the mover's cards, as the public believes them.
    own: [Lanes<1>; SLOTS],
    /// The terms of the turn.
    #[cfg_attr(not(feature = "fit"), expect(dead_code))]
    pub terms: Lanes<{ room(READ_TURN) }>,
    start: Lanes<FIRST>,
}

/// One move, read.
#[derive(Clone, Copy)]
pub struct Reading {
    /// The listener's cards afterwards.
    pub cards: Cards,
    /// The terms of the move.
    pub terms: Lanes<{ room(READ_MOVE) }>,
    /// What the reader made of them.
    pub units: Units<FIRST, SECOND, SLOTS>,
}

impl Reading {
    /// Room for one.
    pub const BLANK: Self = Self {
        cards: Cards {
            weights: [ByFace::ZERO; SLOTS],
            len: 0,
        },
        terms: Lanes::ZERO,
        units: Units::BLANK,
    };
}

/// The chance that two guesses at a card agree.
#[inline(always)]
pub fn sureness(chances: &ByFace) -> f32 {
    (*chances * *chances).sum()
}

impl<'a> Scene<'a> {
    /// Before the move of the table's mover.
    #[inline(never)]
    pub fn new(reader: &'a Reader, belief: &'a Belief, table: &'a Table<'a>) -> Self {
        let (own, listener) = (
            &belief.0[table.mover().index()],
            &belief.0[1 - table.mover().index()],
        );
        let both: [_; 2 * SLOTS] = from_fn(|it| [own, listener][it % 2].weights[it / 2]);
        let left = copies_left(&both, ByFace::counts(table.unspent()));
        let [own_copies, copies]: [[_; SLOTS]; 2] =
            from_fn(|hand| from_fn(|it| left[2 * it + hand]));
        let (own_chances, chances) = (own.chances(&own_copies), listener.chances(&copies));
        let traits = Traits::new(table, ByFace::held(&own_chances));
        let own_traits = Traits::new(table, ByFace::held(&chances));
        let means = own_chances.map(|it| own_traits.mean(&it));

        let mut all = Lanes::ZERO;
        let mut terms = Terms::of(&mut all);
        terms.add(&terms::table(table)[..TABLE]);
        for (chances, weights) in chances.iter().zip(&listener.weights) {
            terms.add(&traits.mean(chances));
            terms.add(&[sureness(chances)]);
            let faces = weights.faces();
            terms.flags([suit_is_settled(faces), settled_rank(faces).is_some()]);
        }
        for (mean, chances) in means.iter().zip(&own_chances) {
            terms.add(&[mean[NEEDED], mean[FITS], mean[CRITICAL], sureness(chances)]);
        }
        terms.add(&best_moves(&means[..own.len]));
        terms.end(READ_TURN);
        Self {
            reader,
            table,
            listener,
            copies,
            traits,
            own: means,
            start: reader.start(&all),
            terms: all,
        }
    }

    /// Reads a move. If it is a clue, it `touched` these slots.
    #[inline(never)]
    pub fn read(&self, action: Move, touched: Slots, reading: &mut Reading) {
        let Reading {
            cards,
            terms: all,
            units,
        } = reading;
        let mut terms = Terms::of(all);
        *cards = *self.listener;
        let held = self.table.hand_len(self.table.mover());
        let [best_play, best_discard] = best_moves(&self.own[..held]);
        for is_play in [true, false] {
            let Some(slot) = action
                .slot()
                .filter(|_| matches!(action, Move::Play(_)) == is_play)
            else {
                terms.skip(SLOTS + 7);
                continue;
            };
            let place = held - 1 - slot.index();
            let mean = &self.own[place];
            let regret = if is_play {
                best_play - mean[FITS]
            } else {
                cost(mean).sqrt() - best_discard
            };
            terms.flags::<SLOTS>(from_fn(|it| it == place));
            terms.add(&[
                1.0,
                mean[NEEDED],
                mean[FITS],
                mean[NEXT],
                mean[CRITICAL],
                cost(mean).sqrt(),
                regret,
            ]);
        }
        match action {
            Move::Clue(_, clue) => self.hear(clue, touched, cards, &mut terms),
            _ => terms.skip(READ_MOVE - 2 * (SLOTS + 7)),
        }
        terms.end(READ_MOVE);
        self.reader.run(&self.start, all, units);
        for (place, weights) in cards.weights[..cards.len].iter_mut().enumerate() {
            let read = *weights * self.traits.factors(&units.out[place * TRAITS..][..TRAITS]);
            let unit = 1.0 / ((read * self.copies[place]).sum() + 1e-20);
            *weights = (read * unit).clamp(LEAST, 100.0).gated(read);
        }
    }

    /// Applies a clue's literal meaning, and gives its terms.
    #[inline(never)]
    fn hear(&self, clue: Clue, touched: Slots, cards: &mut Cards, terms: &mut Terms) {
        let table = self.table;
        let faces = table.rules().variant().touched_by(clue).unwrap_or_default();
        let is_colour = matches!(clue, Clue::Colour(_));
        terms.flags::<{ Rank::COUNT }>(from_fn(|it| clue == Clue::Rank(it as u8 + 1)));
        terms.flags::<{ Suit::COUNT }>(from_fn(|it| clue == Clue::Colour(it as u8)));
        let share = |of: CardSet| (faces & of).len() as f32 / faces.len().max(1) as f32;
        for is_so in [is_colour, !is_colour] {
            terms.add(
                &[1.0, share(table.playable()), share(table.trash())]
                    .map(|it| it * f32::from(is_so)),
            );
        }
        let reach = ByFace::of(faces);
        for place in 0..SLOTS {
            let is_touched =
                place < cards.len && touched.contains(Slot::new(cards.len - 1 - place));
            let before = (cards.weights[place] * self.copies[place]).shares();
            let fits = if is_touched { reach } else { reach.lacking() };
            cards.weights[place] = cards.weights[place] * fits;
            let after = (before * fits).shares();
            terms.add(&[1.0, 1.0 - (before * fits).sum()].map(|it| it * f32::from(is_touched)));
            for it in [NEEDED, FITS, CRITICAL] {
                terms.add(&[(after * self.traits.faces[it]).sum()]);
            }
        }
    }
}

/// Of cards with these mean traits: the best chance of a play, and the root of the least cost of a discard.
#[inline(always)]
pub fn best_moves(means: &[Lanes<1>]) -> [f32; 2] {
    let play = means.iter().map(|it| it[FITS]).fold(0.0, f32::max);
    [play, means.iter().map(cost).fold(1.0, f32::min).sqrt()]
}
