//! The worth of each move, by what it does and what it will make the partner believe.

use super::belief::{Belief, SLOTS, copies_left};
use super::faces::{ByFace, CRITICAL, FITS, NEEDED, SUITLESS, Traits};
use super::lanes::Lanes;
use super::layers::{Net, Terms, Units, room, weights};
use super::reading::{READ_MOVE, READ_TURN, Reader, Reading, Scene, best_moves, sureness};
use super::terms::{self, CARD, CardLayer, HAND, HOLDINGS, Seen, TABLE, cost, from_newest};
use crate::conventions::rule::strike_to_spare;
use crate::game::{Card, Hand, Move, Seat, Slot, Slots, View};

/// From the mover's view and a move to its worth.
pub type Chooser = Net<FIRST, SECOND, 1>;
const FIRST: usize = room(96);
const SECOND: usize = room(32);
/// The number of terms of a turn.
pub const CHOOSE_TURN: usize = TABLE + HOLDINGS + SUITLESS + 3;
/// The number of terms of a move. Those of the partner's hand come first.
pub const CHOOSE_MOVE: usize = HAND + 2 * SPENT + 4;
const SPENT: usize = SUITLESS + 7;

/// A card is not played with less chance to fit: with a strike to spare, without one, and from
/// `LATE_DECK` cards in the deck.
const LEAST_FIT: [f32; 3] = [0.4, 0.7, 0.01];
const LATE_DECK: usize = 2;
/// Nor is one discarded that costs this much more than another.
const DEAR: f32 = 0.3;

/// How two players read a move and choose one. The default is all zeros.
#[derive(Clone)]
pub struct PairWeights {
    /// Reads a move.
    pub reader: Reader,
    /// From the terms of a card in sight to its units.
    pub card: CardLayer,
    /// Weighs a move.
    pub chooser: Chooser,
}

impl Default for PairWeights {
    fn default() -> Self {
        Self {
            reader: Reader::new(READ_TURN, READ_MOVE),
            card: vec![Lanes::ZERO; CARD],
            chooser: Chooser::new(CHOOSE_TURN, CHOOSE_MOVE),
        }
    }
}

impl PairWeights {
    /// The [`weights`] of each layer, in the order in which they are stored.
    pub fn layers(&mut self) -> Vec<(&mut [f32], usize)> {
        let layers = self
            .reader
            .layers()
            .into_iter()
            .chain([weights(&mut self.card)]);
        layers.chain(self.chooser.layers()).collect()
    }
}

/// What the mover knows.
pub struct Turn<'a> {
    weights: &'a PairWeights,
    view: &'a View<'a>,
    /// What both know.
    pub scene: Scene<'a>,
    partner: (Seat, Hand),
    /// The chances of the mover's cards, from the newest, and their mean traits.
    chances: [ByFace; SLOTS],
    means: [Lanes<1>; SLOTS],
    /// Those of the partner's faces.
    traits: Traits,
    /// The terms of the turn.
    #[cfg_attr(not(feature = "fit"), expect(dead_code))]
    pub terms: Lanes<{ room(CHOOSE_TURN) }>,
    start: Lanes<FIRST>,
}

/// One move, weighed.
#[derive(Clone, Copy)]
pub struct Weighed {
    /// The move.
    pub action: Move,
    /// The partner's hand after that.
    pub seen: Seen,
    /// The terms of the move.
    pub terms: Lanes<{ room(CHOOSE_MOVE) }>,
    /// Its worth is the one output.
    pub units: Units<FIRST, SECOND, 1>,
}

impl Weighed {
    /// Room for one.
    pub const BLANK: Self = Self {
        action: Move::PlayDeck,
        seen: Seen::BLANK,
        terms: Lanes::ZERO,
        units: Units::BLANK,
    };

    /// The move with the most is made.
    pub fn worth(&self) -> f32 {
        self.units.out[0]
    }
}

impl<'a> Turn<'a> {
    /// `view` is the mover's.
    #[inline(never)]
    pub fn new(weights: &'a PairWeights, belief: &'a Belief, view: &'a View<'a>) -> Self {
        let partner = view.others().next().expect("two players");
        let (own, mut unseen) = (
            &belief.0[view.seat().index()],
            ByFace::counts(view.unspent()),
        );
        partner
            .1
            .cards()
            .for_each(|card| unseen[card.index()] -= 1.0);
        let chances = own.chances(&copies_left(&own.weights, unseen.max(ByFace::ZERO)));
        let held = [ByFace::held(&chances), ByFace::of(partner.1.faces())];
        let own_traits = Traits::new(view, held[1]);
        let means = chances.map(|it| own_traits.mean(&it));
        let mut all = Lanes::ZERO;
        let mut terms = Terms::of(&mut all);
        terms.add(&terms::table(view)[..TABLE]);
        terms.add(&terms::holdings(view, held));
        terms.add(&(means.iter().fold(Lanes::ZERO, |sum, &it| sum + it) * 0.5)[..SUITLESS]);
        terms.add(&best_moves(&means[..own.len]));
        terms.add(&[chances.iter().map(sureness).sum::<f32>() / 2.0]);
        terms.end(CHOOSE_TURN);
        Self {
            weights,
            view,
            scene: Scene::new(&weights.reader, belief, view),
            partner,
            chances,
            means,
            traits: Traits::new(view, held[0]),
            start: weights.chooser.start(&all),
            terms: all,
        }
    }

    fn held(&self) -> usize {
        self.view.hand_len(self.view.seat())
    }

    fn place(&self, slot: Slot) -> usize {
        self.held() - 1 - slot.index()
    }

    /// The mover's chance that a card fits.
    pub fn fit(&self, slot: Slot) -> f32 {
        self.means[self.place(slot)][FITS]
    }

    /// The legal moves that are worth weighing.
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        let (view, (seat, hand)) = (self.view, self.partner);
        let (variant, slots) = (view.rules().variant(), Slots::below(self.held()).iter());
        let cheapest = self.means[..self.held()]
            .iter()
            .map(cost)
            .fold(1.0, f32::min);
        let is_cheap = move |&slot: &Slot| cost(&self.means[self.place(slot)]) < cheapest + DEAR;
        let discards = slots
            .clone()
            .filter(move |_| view.may_discard())
            .filter(is_cheap);
        let touches = move |&clue: &_| {
            variant
                .touched_by(clue)
                .is_some_and(|it| hand.faces().meets(it))
        };
        let clues = variant
            .clues()
            .filter(move |_| view.tokens() > 0)
            .filter(touches);
        let [bold, careful, late] = LEAST_FIT;
        let early = if strike_to_spare(view) { bold } else { careful };
        let least = if view.deck_left() > LATE_DECK {
            early
        } else {
            late
        };
        let plays = slots.filter(move |&slot| self.fit(slot) >= least);
        (plays.map(Move::Play))
            .chain(discards.map(Move::Discard))
            .chain(clues.map(move |clue| Move::Clue(seat, clue)))
    }

    /// Weighs one of them. The results are written in place, since they are large.
    #[inline(never)]
    pub fn weigh(&self, action: Move, reading: &mut Reading, weighed: &mut Weighed) {
        let (view, hand) = (self.view, self.partner.1);
        let (touched, played) = match action {
            Move::Clue(_, clue) => (
                hand.slots(view.rules().variant().touched_by(clue).unwrap_or_default()),
                ByFace::ZERO,
            ),
            Move::Play(slot) => (
                Slots::EMPTY,
                self.chances[self.place(slot)] * ByFace::of(view.playable()),
            ),
            _ => (Slots::EMPTY, ByFace::ZERO),
        };
        self.scene.read(action, touched, reading);
        let ((cards, len), chances) =
            (from_newest(hand), reading.cards.chances(&self.scene.copies));
        let mut terms = Terms::of(&mut weighed.terms);
        weighed.seen.look(
            &self.weights.card,
            &self.traits,
            &cards[..len],
            &chances,
            played,
            &mut terms,
        );
        for is_play in [true, false] {
            match action
                .slot()
                .filter(|_| matches!(action, Move::Play(_)) == is_play)
            {
                Some(slot) => self.spent(self.place(slot), &cards[..len], &mut terms),
                None => terms.skip(SPENT),
            }
        }
        let gone = action.slot().map(|slot| self.place(slot));
        let kept = (0..self.held()).filter(|&it| Some(it) != gone);
        let fits = ByFace::of(view.playable()) * played.lacking() + played.raised();
        let play = kept
            .clone()
            .map(|it| (self.chances[it] * fits).sum())
            .fold(0.0, f32::max);
        let discard = kept.map(|it| cost(&self.means[it])).fold(1.0, f32::min);
        terms.add(&[
            f32::from(gone.is_none()),
            play,
            play * play * play * play,
            discard.sqrt(),
        ]);
        terms.end(CHOOSE_MOVE);
        weighed.action = action;
        self.weights
            .chooser
            .run(&self.start, &weighed.terms, &mut weighed.units);
    }

    /// The terms of a card that is played or discarded.
    #[inline(never)]
    fn spent(&self, place: usize, partner: &[Card], terms: &mut Terms) {
        let (mean, chances) = (&self.means[place], self.chances[place]);
        let mut others = self.chances;
        others[place] = ByFace::ZERO;
        let (own, needed) = (ByFace::held(&others), self.traits.faces[NEEDED]);
        let theirs = ByFace::of(partner.iter().copied().collect());
        let before = |held: ByFace| (chances.raised() * held * needed).sum();
        terms.add(&mean[..SUITLESS]);
        terms.add(&[
            1.0,
            (1.0 - mean[FITS]).max(0.0).sqrt(),
            mean[CRITICAL].sqrt(),
            place as f32 / 4.0,
        ]);
        terms.add(&[before(theirs), before(own), (chances * own * needed).sum()]);
    }
}
