//! The order of decisions.

use std::cmp::Reverse;
use std::ops::Deref;

use super::dialect::Dialect;
use super::mind::{Lock, Mind};
use crate::conventions::rule::{OLDEST, discard, gamble};
use crate::conventions::{Decision, Rule, Without};
use crate::game::{Card, CardSet, Clue, Hand, MAX_PLAYERS, Move, Rank, Seat, Slots, View};
use crate::knowledge::{Known, settled_rank};

pub(super) struct Turn<'a> {
    pub(super) mind: &'a Mind,
    pub(super) view: &'a View<'a>,
    /// The seats from the mover's on, and the hands that the mover sees.
    round: [(Seat, Hand); MAX_PLAYERS],
    /// The faces in the next player's hand, and in the hands after that.
    pub(super) faces: (CardSet, CardSet),
}

/// One dialect's list: the rules that all share, with its own just before and after `play`.
macro_rules! dialect {
    ($list:ident $turn:ident { $($before:tt)* } { $($after:tt)* }) => {
        struct $turn<'a>(Turn<'a>);

        pub(super) const $list: &[Rule] = $turn::RULES;

        impl<'a> Deref for $turn<'a> {
            type Target = Turn<'a>;

            fn deref(&self) -> &Turn<'a> {
                &self.0
            }
        }

        impl $turn<'_> {
            crate::rules! {
                "finesse" finesse "Point at a card whose predecessor the next player will play blind.";
                "protect-next" protect_next "Keep the next player from discarding a critical card.";
                "protect-second-first" protect_second_first "With one token, do so for the player after.";
                $($before)*
                "play" play "Play the card you are locked to, or your best sure play.";
                $($after)*
                "last-call" last_call "With the deck empty, give the next player a play.";
                "last-gamble" last_gamble "With the deck empty, play a card that may be playable.";
                "play-clue" play_clue "Give one of the next two players their best play clue.";
                "gamble" gamble "Near the end of the deck, play a card that may be playable.";
                "discard-trash" discard_trash "Discard a card that you know to be trash.";
                "discard-chop" discard_chop "Discard the oldest card not marked or known critical.";
                else "last-resort" last "Pass at 8 tokens, or else discard the highest known rank.";
            }
        }
    };
}

dialect!(AWW AwwTurn {} {
    "protect-second" protect_second "Keep the player after next from discarding a critical card.";
});
dialect!(RAINBOW RainbowTurn {
    "last-draw-call" last_draw_call "With one card in the deck, give the next player a play.";
} {
    "protect-second" protect_second "Keep the player after next from discarding a critical card.";
});
dialect!(SOB SobTurn {
    "last-draw-call" last_draw_call "With one card in the deck, give the next player a play.";
} {});

#[inline]
pub(super) fn decide(mind: &Mind, view: &View, without: Without) -> Decision {
    let mut round = [(view.seat(), Hand::EMPTY); MAX_PLAYERS];
    (round[1..].iter_mut().zip(view.others())).for_each(|(place, other)| *place = other);
    let later = round[2..view.rules().players()].iter();
    let later = later.fold(CardSet::EMPTY, |faces, (_, hand)| faces | hand.faces());
    let faces = (round[1].1.faces(), later);
    let turn = Turn {
        mind,
        view,
        round,
        faces,
    };
    match mind.dialect {
        Dialect::Aww => AwwTurn(turn).decide(without),
        Dialect::Rainbow => RainbowTurn(turn).decide(without),
        Dialect::Sob => SobTurn(turn).decide(without),
    }
}

impl Turn<'_> {
    #[inline(always)]
    pub(super) fn players(&self) -> usize {
        self.view.rules().players()
    }

    /// The seat `steps` turns on and its cards.
    #[inline(always)]
    pub(super) fn player(&self, steps: usize) -> (Seat, Hand) {
        self.round[steps]
    }

    #[inline(always)]
    pub(super) fn known(&self, steps: usize) -> &Known {
        self.mind.public.of(self.round[steps].0)
    }

    #[inline(always)]
    pub(super) fn marked(&self, steps: usize) -> Slots {
        self.mind.marks.of(self.round[steps].0)
    }

    /// The mover's cards that it knows, counting the cards it sees, to be one of these faces.
    #[inline(always)]
    fn privately(&self, faces: CardSet) -> Slots {
        (self.mind.public).privately(self.view, self.faces.0 | self.faces.1, faces)
    }

    #[inline(always)]
    fn lock(&self) -> Lock {
        self.mind.lock(self.view.seat())
    }

    #[inline(always)]
    fn has_token(&self) -> bool {
        self.view.tokens() > 0
    }

    /// Whether the deck will outlast a round of draws.
    #[inline(always)]
    fn is_early(&self) -> bool {
        self.view.deck_left() > self.players()
    }

    #[inline(always)]
    fn knows_a_play(&self, steps: usize) -> bool {
        !self.known(steps).surely(self.view.playable()).is_empty()
    }

    #[inline(always)]
    fn is_busy(&self, steps: usize) -> bool {
        self.mind.pending(self.player(steps).0).is_some() || self.knows_a_play(steps)
    }

    /// The chop of a player who knows no trash to discard instead.
    #[inline(always)]
    fn exposed(&self, steps: usize) -> Option<Card> {
        let (seat, hand) = self.player(steps);
        let chop = self.mind.chop(self.view, seat)?;
        (self.known(steps).surely(self.view.trash()).is_empty()).then(|| hand.card(chop))
    }

    fn play_clue_to(&self, steps: usize) -> Option<Move> {
        self.best_play_clue(steps).map(|(_, clue)| clue)
    }

    fn spare_clue_to(&self, steps: usize) -> Move {
        let clue = self.mind.dialect.spare(self.view.rules().hand_size());
        Move::Clue(self.player(steps).0, clue)
    }

    #[inline(always)]
    fn finesse(&self) -> Option<Move> {
        let free = !matches!(self.lock(), Lock::Play(_));
        (self.is_early() && self.has_token() && free && self.players() > 2)
            .then(|| self.find_finesse())?
    }

    #[inline(always)]
    fn protect_next(&self) -> Option<Move> {
        let until_the_end = self.mind.dialect == Dialect::Aww && self.view.deck_left() > 0;
        (self.is_early() || until_the_end).then(|| self.protect(1))?
    }

    #[inline(always)]
    fn protect_second_first(&self) -> Option<Move> {
        (self.view.tokens() == 1).then(|| self.protect_second())?
    }

    #[inline(always)]
    fn protect_second(&self) -> Option<Move> {
        (self.is_early() && self.players() > 2).then(|| self.protect(2))?
    }

    #[inline(always)]
    fn protect(&self, steps: usize) -> Option<Move> {
        if !self.has_token() || self.lock() != Lock::Free {
            return None;
        }
        let (dialect, chop) = (self.mind.dialect, self.exposed(steps)?);
        if self.view.critical().contains(chop) {
            let five = steps == 1 && chop.rank().number() == 5;
            let save = if five { Clue::Rank(5) } else { dialect.save() };
            let save = Move::Clue(self.player(steps).0, save);
            return (!self.is_busy(steps)).then(|| self.play_clue_to(steps).unwrap_or(save));
        }
        let matters = dialect == Dialect::Aww || self.view.needed().contains(chop);
        let twins = steps == 1 && self.players() > 2 && matters && self.exposed(2) == Some(chop);
        if !twins || self.is_busy(1) {
            return None;
        }
        self.play_clue_to(1).or_else(|| {
            (!self.is_busy(2)).then(|| self.play_clue_to(2).unwrap_or(self.spare_clue_to(2)))
        })
    }

    #[inline(always)]
    fn play(&self) -> Option<Move> {
        let (playable, public) = (self.view.playable(), self.known(0));
        match self.lock() {
            Lock::Play(slot) => return Some(Move::Play(slot)),
            Lock::NoPlay => return None,
            Lock::Free => {}
        }
        let sure = self.privately(playable);
        if sure.newest() == sure.oldest() {
            return sure.oldest().map(Move::Play);
        }
        let (private, public) = (self.mind.public.private(self.view), public.surely(playable));
        let best = sure.iter().max_by_key(|&slot| {
            let rank = settled_rank(private[slot]).map(Rank::number);
            let wins_token = rank == Some(5) && !self.has_token();
            let secret = !public.contains(slot);
            rank.map_or(7, |rank| 6 - rank) + u8::from(wins_token) + 100 * u8::from(secret)
        });
        best.map(Move::Play)
    }

    #[inline(always)]
    fn last_draw_call(&self) -> Option<Move> {
        self.call(1)
    }

    #[inline(always)]
    fn last_call(&self) -> Option<Move> {
        self.call(0)
    }

    #[inline(always)]
    fn call(&self, deck_left: usize) -> Option<Move> {
        let bound = self.mind.dialect == Dialect::Sob && matches!(self.lock(), Lock::Play(_));
        (self.view.deck_left() == deck_left && self.has_token() && !bound && !self.knows_a_play(1))
            .then(|| self.play_clue_to(1))?
    }

    fn play_clue(&self) -> Option<Move> {
        if !self.has_token() {
            return None;
        }
        let offers = (1..self.players().min(3)).filter_map(|steps| {
            let seat = self.player(steps).0;
            let free = self.mind.lock(seat) == Lock::Free && self.mind.pending(seat).is_none();
            let (score, clue) = free.then(|| self.best_play_clue(steps))??;
            let idle = usize::from(!self.knows_a_play(steps)) * 3 * (self.players() - steps);
            Some((score + idle as i32, clue))
        });
        let best = offers.min_by_key(|&(score, _)| Reverse(score));
        best.map(|(_, clue)| clue)
    }

    #[inline(always)]
    fn last_gamble(&self) -> Option<Move> {
        (self.view.deck_left() == 0).then(|| self.gamble())?
    }

    #[inline(always)]
    fn gamble(&self) -> Option<Move> {
        let free = self.lock() == Lock::Free && self.mind.pending(self.player(1).0).is_none();
        free.then(|| gamble(self.view, &self.mind.public).map(Move::Play))?
    }

    #[inline(always)]
    fn discard_trash(&self) -> Option<Move> {
        let trash = (self.view.tokens() < 8).then(|| self.view.trash())?;
        let public = self.known(0).surely(trash);
        let secret = self.privately(trash) - public;
        discard(self.view, secret.oldest().or(public.oldest()))
    }

    #[inline(always)]
    fn discard_chop(&self) -> Option<Move> {
        let chop = self.mind.chop(self.view, self.view.seat());
        discard(self.view, chop.filter(|_| self.view.tokens() < 8))
    }

    fn last(&self) -> Move {
        if self.view.tokens() == 8 {
            return self.spare_clue_to(1);
        }
        let own = self.known(0);
        let rank = |&slot: &_| Reverse(settled_rank(own[slot]));
        Move::Discard(own.held().iter().min_by_key(rank).unwrap_or(OLDEST))
    }
}
