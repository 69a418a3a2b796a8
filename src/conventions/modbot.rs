//! `modbot`: the hat of the forum post as its author programmed it, slips included.

use super::entry::{Choices, EMPTY_CLUES, HatCode, Need};
use super::heard::hat_clue;
use super::rule::{best_play, discard, gamble, last_resort};
use super::{Convention, Decision, Entry, Player, Without};
use crate::game::{CardSet, Clue, Event, MAX_PLAYERS, Move, Outcome, Rules, Seat, Slot, View};
use crate::hat::{Action, Advice, Code, Marks, Sight};
use crate::knowledge::Public;

pub(super) static ENTRY: Entry = Entry {
    name: "modbot",
    about: "The mod-20 hat as its author programmed it: mod 30 with four or five players.",
    players: 3..=5,
    usual_players: 4,
    variant: "rainbow",
    options: EMPTY_CLUES,
    needs: &[Need::EmptyClues, Need::TenClues, Need::HandAtMost(5)],
    rules: Turn::RULES,
    settings: &[],
    code: Some(HatCode::Cases(code)),
    build: |choices, rules| Ok(Box::new(ModBot(code(choices, rules), choices.without))),
};

fn code(_: &Choices, rules: &Rules) -> Code {
    Code::modbot(rules.players())
}

struct ModBot(Code, Without);

impl Convention for ModBot {
    type Player<'a> = Mind<'a>;

    fn player(&self, rules: &Rules, _: Seat) -> Mind<'_> {
        Mind {
            code: &self.0,
            without: self.1,
            public: Public::new(rules),
            marks: Marks::NONE,
            orders: Default::default(),
            ordered_on: 0,
            just_discarded: CardSet::EMPTY,
        }
    }
}

struct Mind<'a> {
    code: &'a Code,
    without: Without,
    public: Public,
    marks: Marks,
    /// Every seat's order, and the turn of the clue that gave them.
    orders: [Advice; MAX_PLAYERS],
    ordered_on: usize,
    /// The card that the previous move discarded, if it did.
    just_discarded: CardSet,
}

impl Mind<'_> {
    #[inline]
    fn order(&self, seat: Seat, action: Action) -> Option<Slot> {
        let order = self.orders[seat.index()];
        order.slot.filter(|_| order.action == action)
    }

    fn has_order(&self, seat: Seat) -> bool {
        matches!(
            self.orders[seat.index()].action,
            Action::Play | Action::Discard
        )
    }

    fn take_orders(&mut self, view: &View, to: Seat, clue: Clue) {
        let sight = Sight::new(view, view.mover(), self.marks);
        self.orders = self.code.read_all(&sight, to, clue).unwrap_or_default();
        self.ordered_on = view.turn();
        // The original does not record the plays that it orders with the last token.
        if view.tokens() > 1 {
            let ordered = |seats, seat: usize| {
                seats | u8::from(self.orders[seat].action == Action::Play) << seat
            };
            let mut players = (0..MAX_PLAYERS).fold(0, ordered);
            while players != 0 {
                let seat = players.trailing_zeros() as usize;
                players &= players - 1;
                if let Some(slot) = self.orders[seat].slot {
                    self.public.restrict(Seat::new(seat), slot, view.playable());
                }
            }
        }
    }
}

impl Player for Mind<'_> {
    fn act(&mut self, view: &View) -> Decision {
        let decision = Turn { mind: self, view }.decide(self.without);
        let order = self.orders[view.seat().index()];
        match (order.action, decision.action) {
            (Action::Play, Move::Play(slot)) | (Action::Discard, Move::Discard(slot))
                if order.slot == Some(slot) =>
            {
                decision.told(self.ordered_on, order.action.name())
            }
            _ => decision,
        }
    }

    #[inline(always)]
    fn observe(&mut self, view: &View, event: &Event) {
        self.orders[event.seat.index()] = Advice::default();
        self.just_discarded = CardSet::EMPTY;
        match (event.action, event.outcome) {
            (Move::Clue(to, clue), Outcome::Clued(touched)) => {
                self.take_orders(view, to, clue);
                self.public.hear(view.rules(), to, clue, touched);
            }
            (_, Outcome::Discarded(card)) => {
                self.just_discarded = CardSet::of(card);
                if view.critical().contains(card) {
                    self.orders = Default::default();
                }
                self.public.spend(view, event);
            }
            _ => self.public.spend(view, event),
        }
        self.marks.observe(self.code.marking, view, event);
        self.public.eliminate();
    }

    fn public_faces(&self, seat: Seat, slot: Slot) -> Option<CardSet> {
        self.public.faces(seat, slot)
    }
}

struct Turn<'a> {
    mind: &'a Mind<'a>,
    view: &'a View<'a>,
}

impl Turn<'_> {
    crate::rules! {
        "rescue" rescue "Clue if the next player's ordered discard has become critical.";
        "play" play "Play as ordered.";
        "play-known" play_known "With no order, play a card that you know to be playable.";
        "avoid-double-discard" avoid_double "Clue if your ordered discard may be the card just discarded.";
        "stall" stall "With at least as many tokens as cards in the deck, clue.";
        "full-tokens" full_tokens "At 8 tokens, clue.";
        "clue-next" clue_next "Ordered to discard, with 2 tokens: clue if the next player has a play and no order.";
        "discard" discard "Discard as ordered.";
        "clue" clue "With a token, clue.";
        "gamble" gamble "Near the end of the deck, play a card that may be playable.";
        else "last-resort" last "Discard the oldest card, or clue at 8 tokens.";
    }

    fn order(&self, action: Action) -> Option<Slot> {
        self.mind.order(self.view.seat(), action)
    }

    fn rescue(&self) -> Option<Move> {
        let (next, hand) = self.view.others().next()?;
        let slot = self.mind.order(next, Action::Discard)?;
        if self.view.tokens() == 0 || !hand.slots(self.view.critical()).contains(slot) {
            return None;
        }
        let sight = Sight::new(self.view, self.view.seat(), self.mind.marks);
        let pick = self.mind.code.pick_at(&sight.with_tokens_to_spare(), 1);
        let in_vain = pick.shared.is_empty() && pick.named.is_some_and(|it| it.1 == slot);
        (!in_vain).then(|| self.clue())?
    }

    fn play(&self) -> Option<Move> {
        self.order(Action::Play).map(Move::Play)
    }

    fn play_known(&self) -> Option<Move> {
        let (view, public) = (self.view, &self.mind.public);
        let free = !self.mind.has_order(view.seat());
        if !free
            || public
                .privately(view, view.faces_seen(), view.playable())
                .is_empty()
        {
            return None;
        }
        best_play(&public.private(view), view.playable()).map(Move::Play)
    }

    fn avoid_double(&self) -> Option<Move> {
        let slot = self.order(Action::Discard)?;
        let last_copy = self.mind.just_discarded & self.view.critical();
        let at_risk = || self.mind.public.private(self.view)[slot].meets(last_copy);
        (!last_copy.is_empty() && at_risk()).then(|| self.clue())?
    }

    fn stall(&self) -> Option<Move> {
        (self.view.deck_left() <= self.view.tokens().into()).then(|| self.clue())?
    }

    fn full_tokens(&self) -> Option<Move> {
        (self.view.tokens() == 8).then(|| self.clue())?
    }

    fn clue_next(&self) -> Option<Move> {
        self.order(Action::Discard)
            .filter(|_| self.view.tokens() >= 2)?;
        let (next, hand) = self.view.others().next()?;
        (!self.mind.has_order(next) && hand.faces().meets(self.view.playable()))
            .then(|| self.clue())?
    }

    fn discard(&self) -> Option<Move> {
        discard(self.view, self.order(Action::Discard))
    }

    fn clue(&self) -> Option<Move> {
        hat_clue(self.mind.code, self.view, self.mind.marks)
    }

    fn gamble(&self) -> Option<Move> {
        gamble(self.view, &self.mind.public).map(Move::Play)
    }

    fn last(&self) -> Move {
        last_resort(self.view, || self.clue())
    }
}
