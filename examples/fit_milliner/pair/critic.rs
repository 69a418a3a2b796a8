//! The worth of the table after a move and before its draw, with both hands seen. Only the fit uses it.

use hanahat::conventions::fit_milliner::pair::belief::{Belief, Cards, SLOTS};
use hanahat::conventions::fit_milliner::pair::faces::{ByFace, Traits};
use hanahat::conventions::fit_milliner::pair::lanes::Lanes;
use hanahat::conventions::fit_milliner::pair::layers::{Net, Terms, Units, room, weights};
use hanahat::conventions::fit_milliner::pair::terms::{
    self, CARD, CardLayer, HAND, HOLDINGS, Seen, TABLE, from_newest,
};
use hanahat::game::{Move, Position};

use super::slope;

/// What a point is worth, where a perfect game is worth 1.
pub const POINT: f32 = 0.2;
const TERMS: usize = 2 * HAND + TABLE + HOLDINGS;
const FIRST: usize = room(128);
const SECOND: usize = room(32);

#[derive(Clone)]
pub struct Critic {
    /// For the hand that moves next, and for the one that moved.
    cards: [CardLayer; 2],
    pub net: Net<FIRST, SECOND, 1>,
}

pub struct Judged {
    pub worth: f32,
    hands: [Seen; 2],
    terms: Lanes<{ room(TERMS) }>,
    units: Units<FIRST, SECOND, 1>,
}

impl Default for Critic {
    fn default() -> Self {
        Self {
            cards: [(); 2].map(|()| vec![Lanes::ZERO; CARD]),
            net: Net::new(0, TERMS),
        }
    }
}

impl Critic {
    pub fn layers(&mut self) -> impl Iterator<Item = (&mut [f32], usize)> {
        let cards = self.cards.iter_mut().map(weights);
        cards.chain(self.net.layers().into_iter().skip(1))
    }

    /// `after` is `before` with the move made, which leaves the partner's cards as `heard`.
    #[inline(never)]
    pub fn judge(
        &self,
        [before, after]: [&Position; 2],
        belief: &Belief,
        action: Move,
        heard: &Cards,
    ) -> Judged {
        let mut beliefs = [*heard, belief.0[before.mover().index()]];
        let mut hands = [after.mover(), before.mover()].map(|it| from_newest(before.hand(it)));
        if let Move::Play(slot) | Move::Discard(slot) = action {
            let (cards, len) = &mut hands[1];
            *len -= 1;
            beliefs[1].remove(*len - slot.index());
            cards.copy_within(*len - slot.index() + 1.., *len - slot.index());
        }
        let hands = hands.each_ref().map(|(cards, len)| &cards[..*len]);
        let held = hands.map(|it| ByFace::of(it.iter().copied().collect()));
        let unspent = ByFace::counts(after.unspent());
        let mut judged = Judged {
            worth: 0.0,
            hands: [Seen::BLANK; 2],
            terms: Lanes::ZERO,
            units: Units::BLANK,
        };
        let mut terms = Terms::of(&mut judged.terms);
        for it in 0..2 {
            let mut unseen = unspent;
            hands[1 - it]
                .iter()
                .for_each(|card| unseen[card.index()] -= 1.0);
            let chances = beliefs[it].chances(&[unseen; SLOTS]);
            let traits = Traits::new(after, held[1 - it]);
            judged.hands[it].look(
                &self.cards[it],
                &traits,
                hands[it],
                &chances,
                ByFace::ZERO,
                &mut terms,
            );
        }
        terms.add(&terms::table(after)[..TABLE]);
        terms.add(&terms::holdings(after, held));
        terms.end(TERMS);
        self.net.run(&Lanes::ZERO, &judged.terms, &mut judged.units);
        let lost = (after.rules().variant().faces() - after.played() - after.needed()).len();
        judged.worth = judged.units.out[0] - POINT * lost as f32;
        judged
    }

    pub fn learn(&self, slopes: &mut Self, judged: &Judged, target: f32) {
        let of_first = slope::back(
            &self.net,
            &mut slopes.net,
            (&judged.terms, &judged.units),
            &[judged.worth - target],
        );
        for it in 0..2 {
            slope::back_to_cards(
                &self.net.moves[it * HAND..],
                &mut slopes.cards[it],
                &judged.hands[it],
                &of_first,
            );
        }
    }
}
