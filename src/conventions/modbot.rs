//! `modbot`: the hat of the forum post as its author programmed it, slips included.

use super::coded::{self, Mind, Turn};
use super::entry::{Choices, HatCode};
use super::rule::{best_play, gamble};
use super::{Decision, Entry, Player, mod20};
use crate::game::{CardSet, Event, MAX_PLAYERS, Move, Outcome, Rules, Seat, Slot, View};
use crate::hat::{Action, Advice, Code, Sight};
use crate::knowledge::Public;

pub(super) const ENTRY: Entry = Entry {
    name: "modbot",
    about: "The mod-20 hat as its author programmed it: mod 30 with four or five players.",
    rules: Turn::<Memory>::RULES,
    settings: &[],
    code: Some(HatCode::Cases(code)),
    build: |choices, rules| Ok(coded::team(code(choices, rules), choices, Memory::new)),
    ..mod20::ENTRY
};

fn code(_: &Choices, rules: &Rules) -> Code {
    Code::modbot(rules.players())
}

struct Memory {
    public: Public,
    /// Every seat's order, and the turn of the clue that gave them.
    orders: [Advice; MAX_PLAYERS],
    ordered_on: usize,
    /// The card that the previous move discarded, if it did.
    just_discarded: CardSet,
}

impl Memory {
    fn new(rules: &Rules) -> Self {
        Self {
            public: Public::new(rules),
            orders: Default::default(),
            ordered_on: 0,
            just_discarded: CardSet::EMPTY,
        }
    }

    fn has_order(&self, seat: Seat) -> bool {
        matches!(
            self.orders[seat.index()].action,
            Action::Play | Action::Discard
        )
    }

    fn take_orders(&mut self, view: &View, orders: [Advice; MAX_PLAYERS]) {
        self.orders = orders;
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

impl Player for Mind<'_, Memory> {
    fn act(&mut self, view: &View) -> Decision {
        let order = self.memory.orders[view.seat().index()];
        // The common rules read the order from `told`.
        self.told.reading.advice = order;
        let decision = Turn { mind: self, view }.decide(self.without);
        match (order.action, decision.action) {
            (Action::Play, Move::Play(slot)) | (Action::Discard, Move::Discard(slot))
                if order.slot == Some(slot) =>
            {
                decision.told(self.memory.ordered_on, order.action.name())
            }
            _ => decision,
        }
    }

    #[inline(always)]
    fn observe(&mut self, view: &View, event: &Event) {
        let memory = &mut self.memory;
        memory.orders[event.seat.index()] = Advice::default();
        memory.just_discarded = CardSet::EMPTY;
        match (event.action, event.outcome) {
            (Move::Clue(to, clue), Outcome::Clued(touched)) => {
                let sight = Sight::new(view, event.seat, self.marks);
                let orders = self.code.read_all(&sight, to, clue);
                memory.take_orders(view, orders.unwrap_or_default());
                memory.public.hear(view.rules(), to, clue, touched);
            }
            (_, Outcome::Discarded(card)) => {
                memory.just_discarded = CardSet::of(card);
                if view.critical().contains(card) {
                    memory.orders = Default::default();
                }
                memory.public.spend(view, event);
            }
            _ => memory.public.spend(view, event),
        }
        self.marks.observe(self.code.marking, view, event);
        memory.public.eliminate();
    }

    fn public_faces(&self, seat: Seat, slot: Slot) -> Option<CardSet> {
        self.memory.public.faces(seat, slot)
    }
}

impl Turn<'_, Memory> {
    crate::rules! {
        "rescue" rescue "Clue if the next player's ordered discard has become critical.";
        "play" play "Play as ordered.";
        "play-known" play_known "With no order, play a card that you know to be playable.";
        "avoid-double-discard" avoid_double "Clue if your ordered discard may be the card just discarded.";
        "stall" stall "With at least as many tokens as cards in the deck, clue.";
        "full-tokens" full_tokens "At 8 tokens, clue.";
        "clue-next" clue_unordered "Ordered to discard, with 2 tokens: clue if the next player has a play and no order.";
        "discard" discard "Discard as ordered.";
        "clue" clue "With a token, clue.";
        "gamble" gamble "Near the end of the deck, play a card that may be playable.";
        else "last-resort" last "Discard the oldest card, or clue at 8 tokens.";
    }

    fn rescue(&self) -> Option<Move> {
        let (next, hand) = self.view.others().next()?;
        let slot = self.mind.memory.orders[next.index()].slot_to(Action::Discard)?;
        if self.view.tokens() == 0 || !hand.slots(self.view.critical()).contains(slot) {
            return None;
        }
        let sight = Sight::new(self.view, self.view.seat(), self.mind.marks);
        let pick = self.mind.code.pick_at(&sight.with_tokens_to_spare(), 1);
        let in_vain = pick.shared.is_empty() && pick.named.is_some_and(|it| it.1 == slot);
        (!in_vain).then(|| self.clue())?
    }

    fn play_known(&self) -> Option<Move> {
        let (view, memory) = (self.view, &self.mind.memory);
        let sure = || (memory.public).privately(view, view.faces_seen(), view.playable());
        if memory.has_order(view.seat()) || sure().is_empty() {
            return None;
        }
        best_play(&memory.public.private(view), view.playable()).map(Move::Play)
    }

    fn avoid_double(&self) -> Option<Move> {
        let slot = self.mind.told.slot(Action::Discard)?;
        let last_copy = self.mind.memory.just_discarded & self.view.critical();
        let at_risk = || self.mind.memory.public.private(self.view)[slot].meets(last_copy);
        (!last_copy.is_empty() && at_risk()).then(|| self.clue())?
    }

    fn clue_unordered(&self) -> Option<Move> {
        self.clue_next_if(|next| !self.mind.memory.has_order(next))
    }

    fn gamble(&self) -> Option<Move> {
        gamble(self.view, &self.mind.memory.public).map(Move::Play)
    }
}
