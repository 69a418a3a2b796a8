//! The rules engine.

use std::ops::Deref;

use super::hand::Row;
use super::{
    Card, CardSet, Deal, Event, Fault, Hand, IllegalMove, MAX_PLAYERS, Move, Outcome, Rules, Seat,
    Slot, Table, Tokens, View,
};

/// A game at one moment with every card known: the public [`Table`], the hands and the deck.
///
/// It is `Copy`, and a move allocates nothing.
#[derive(Clone, Copy)]
pub struct Position<'r> {
    pub(super) table: Table<'r>,
    pub(super) hands: [Hand; MAX_PLAYERS],
    pub(super) deal: Deal,
}

impl<'r> Deref for Position<'r> {
    type Target = Table<'r>;

    #[inline]
    fn deref(&self) -> &Table<'r> {
        &self.table
    }
}

impl<'r> Position<'r> {
    /// The opening position, dealt a whole hand at a time. The deal must be of the rules' variant.
    #[inline]
    pub fn new(rules: &'r Rules, deal: &Deal) -> Self {
        let mut position = Self::undealt(rules, deal);
        for seat in rules.seats() {
            (0..rules.hand_size()).for_each(|_| position.draw(seat));
        }
        position
    }

    #[inline]
    pub(super) fn undealt(rules: &'r Rules, deal: &Deal) -> Self {
        assert_eq!(
            deal.cards().len(),
            rules.variant().deck_size(),
            "a deal of another variant"
        );
        let mut table = Table {
            rules,
            orders: [Row::EMPTY; MAX_PLAYERS],
            played: CardSet::EMPTY,
            kept: rules.variant().copies(),
            playable: CardSet::EMPTY,
            needed: CardSet::EMPTY,
            half_tokens: Tokens::FULL,
            strikes: 0,
            deck_left: deal.cards().len() as u8,
            last_turns: rules.players() as u8,
            moves_made: 0,
            mover: rules.options().first_seat,
        };
        table.refresh();
        Self {
            table,
            hands: [Hand::EMPTY; MAX_PLAYERS],
            deal: *deal,
        }
    }

    /// A seat's cards.
    #[inline]
    pub fn hand(&self, seat: Seat) -> Hand {
        self.hands[seat.index()]
    }

    /// The cards not yet drawn, top first.
    #[inline]
    pub fn deck(&self) -> &[Card] {
        &self.deal.cards()[self.next_order().into()..]
    }

    /// The undrawn cards, to reorder and nothing else.
    pub(crate) fn deck_mut(&mut self) -> &mut [Card] {
        let next = self.next_order().into();
        &mut self.deal.cards_mut()[next..]
    }

    /// The whole deal, drawn cards included.
    #[inline]
    pub fn deal(&self) -> &Deal {
        &self.deal
    }

    /// What one seat can see.
    #[inline]
    pub fn view(&self, seat: Seat) -> View<'_> {
        View::new(self, seat)
    }

    /// Makes a move for the player whose turn it is, or leaves the position as it was.
    #[inline]
    pub fn apply(&mut self, action: Move) -> Result<Event, IllegalMove> {
        let event = self.preview(action)?;
        self.commit(&event);
        Ok(event)
    }

    /// The position after these moves.
    pub fn after(mut self, moves: &[Move]) -> Result<Self, IllegalMove> {
        for &action in moves {
            self.apply(action)?;
        }
        Ok(self)
    }

    /// What a move would show, or the rule that it breaks.
    #[inline]
    pub fn preview(&self, action: Move) -> Result<Event, IllegalMove> {
        let seat = self.mover;
        match self.outcome(action) {
            Ok(outcome) => Ok(Event {
                seat,
                action,
                outcome,
            }),
            Err(fault) => Err(IllegalMove {
                turn: self.turn(),
                seat,
                action,
                fault,
            }),
        }
    }

    /// Every legal move: plays, discards, then clues from the next seat on.
    pub fn legal_moves(&self) -> impl Iterator<Item = Move> + '_ {
        let slots = (0..self.hand_len(self.mover)).map(Slot::new);
        let plays = slots.clone().map(Move::Play).chain([Move::PlayDeck]);
        plays
            .chain(slots.map(Move::Discard))
            .filter(|&action| self.outcome(action).is_ok())
            .chain(self.legal_clues())
    }

    /// Every legal clue, from the next seat on.
    pub fn legal_clues(&self) -> impl Iterator<Item = Move> + '_ {
        let rules = self.rules;
        (1..rules.players())
            .map(|steps| rules.after(self.mover, steps))
            .flat_map(|seat| {
                rules
                    .variant()
                    .clues()
                    .map(move |clue| Move::Clue(seat, clue))
            })
            .filter(|&action| self.outcome(action).is_ok())
    }

    #[inline(always)]
    fn outcome(&self, action: Move) -> Result<Outcome, Fault> {
        let require = |holds: bool, fault| if holds { Ok(()) } else { Err(fault) };
        let held = |slot: Slot| {
            let hand = self.hand(self.mover);
            require(slot.index() < hand.len(), Fault::EmptySlot).map(|()| hand.card(slot))
        };
        let play = |card| {
            if self.playable.contains(card) {
                Outcome::Played(card)
            } else {
                Outcome::Misplayed(card)
            }
        };
        let options = self.rules.options();
        require(!self.is_over(), Fault::GameOver)?;
        match action {
            Move::Play(slot) => held(slot).map(play),
            Move::Discard(slot) => {
                require(self.may_discard(), Fault::DiscardAtMax)?;
                held(slot).map(Outcome::Discarded)
            }
            Move::Clue(seat, clue) => {
                require(self.half_tokens >= Tokens::CLUE, Fault::NoToken)?;
                require(
                    seat != self.mover && seat.index() < self.rules.players(),
                    Fault::Receiver,
                )?;
                let faces = self
                    .rules
                    .variant()
                    .touched_by(clue)
                    .ok_or(Fault::NoSuchClue)?;
                let touched = self.hand(seat).slots(faces);
                // In the Blind variants some clues touch no face at all, and are always legal.
                let may_be_empty = options.empty_clues || faces.is_empty();
                require(may_be_empty || !touched.is_empty(), Fault::EmptyClue)?;
                Ok(Outcome::Clued(touched))
            }
            Move::PlayDeck => {
                require(options.deck_plays && self.deck_left == 1, Fault::DeckPlay)?;
                Ok(play(self.deck()[0]))
            }
        }
    }

    /// Makes a move that [`Self::preview`] has just accepted in this position.
    #[inline(always)]
    pub(crate) fn commit(&mut self, event: &Event) {
        debug_assert_eq!(self.preview(event.action), Ok(*event));
        let table = &mut self.table;
        let variant = table.rules.variant();
        table.last_turns -= u8::from(table.deck_left == 0);
        table.moves_made += 1;
        table.mover = table.rules.after(event.seat, 1);
        match event.outcome {
            Outcome::Clued(_) => {
                table.half_tokens -= Tokens::CLUE;
                return;
            }
            Outcome::Played(card) => {
                table.played |= CardSet::of(card);
                let completes = !variant.faces().meets(CardSet::of(card).successors());
                table.half_tokens = variant.tokens().after_play(table.half_tokens, completes);
            }
            Outcome::Misplayed(card) => {
                table.kept.remove(CardSet::of(card));
                table.strikes += 1;
            }
            Outcome::Discarded(card) => {
                table.kept.remove(CardSet::of(card));
                table.half_tokens = variant.tokens().after_discard(table.half_tokens);
            }
        }
        table.refresh();
        let Some(slot) = event.slot() else {
            table.deck_left = 0;
            return;
        };
        table.orders[event.seat.index()].remove(slot.index());
        self.hands[event.seat.index()].remove(slot);
        if self.deck_left > 0 {
            self.draw(event.seat);
        }
    }

    #[inline]
    fn next_order(&self) -> u8 {
        self.deal.cards().len() as u8 - self.deck_left
    }

    #[inline]
    pub(super) fn draw(&mut self, seat: Seat) {
        let order = self.next_order();
        self.hands[seat.index()].push(self.deal.card(order));
        self.table.orders[seat.index()].push(order);
        self.table.deck_left -= 1;
    }
}

impl std::fmt::Debug for Position<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Position")
            .field("table", &self.table)
            .field("hands", &&self.hands[..self.rules.players()])
            .field("deck", &self.deck())
            .finish()
    }
}
