//! The rules engine.

use std::ops::Deref;

use super::hand::Row;
use super::{
    Card, CardSet, ClueKind, Copies, Deal, Event, Fault, Hand, IllegalMove, MAX_PLAYERS, Move,
    Outcome, Rank, Rules, Seat, Slot, Table, Tokens, View,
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
            let first = seat.index() * rules.hand_size();
            let cards = &deal.cards()[first..][..rules.hand_size()];
            position.hands[seat.index()] = Hand::of(cards);
            position.table.orders[seat.index()] = Row::counting(first as u8, cards.len());
            position.table.note_hand(seat);
        }
        position.table.deck_left -= (rules.players() * rules.hand_size()) as u8;
        position
    }

    #[inline]
    pub(super) fn undealt(rules: &'r Rules, deal: &Deal) -> Self {
        assert_eq!(
            deal.cards().len(),
            rules.variant().deck_size(),
            "a deal of another variant"
        );
        let (faces, ones) = (rules.variant().faces(), CardSet::of_rank(Rank::new(1)));
        let table = Table {
            rules,
            orders: [Row::EMPTY; MAX_PLAYERS],
            held: 0,
            played: CardSet::EMPTY,
            kept: rules.variant().copies(),
            playable: faces & ones,
            needed: faces,
            standings: rules.opening_standings(),
            half_tokens: Tokens::FULL,
            strikes: 0,
            deck_left: deal.cards().len() as u8,
            last_turns: rules.players() as u8,
            moves_made: 0,
            mover: rules.options().first_seat,
            last_clue: None,
            is_forfeited: false,
        };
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

    /// The same with the mover holding these cards, taken from their hand and the deck. The others
    /// of those make the deck, in sorted order.
    pub(crate) fn with_hand(mut self, cards: &[Card]) -> Self {
        let mut rest = self.unseen(self.mover);
        for (slot, &card) in cards.iter().enumerate() {
            let order = self.orders[self.mover.index()].get(slot);
            self.deal.cards_mut()[usize::from(order)] = card;
            rest = rest.without(card);
        }
        self.hands[self.mover.index()] = Hand::of(cards);
        (self.deck_mut().iter_mut().zip(rest.cards())).for_each(|(place, card)| *place = card);
        self
    }

    /// The cards that a seat cannot see: its own, and the deck.
    pub(crate) fn unseen(&self, seat: Seat) -> Copies {
        let mut copies = Copies::default();
        let cards = self.hand(seat).cards().chain(self.deck().iter().copied());
        cards.for_each(|card| copies.add(CardSet::of(card)));
        copies
    }

    /// The whole deal, drawn cards included.
    #[inline]
    pub fn deal(&self) -> &Deal {
        &self.deal
    }

    /// What one seat can see.
    #[inline]
    pub fn view(&self, seat: Seat) -> View<'_> {
        View::new(&self.table, &self.hands, seat)
    }

    /// Makes a move for the player whose turn it is, or leaves the position as it was.
    #[inline(always)]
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
    #[inline(always)]
    pub fn preview(&self, action: Move) -> Result<Event, IllegalMove> {
        self.event(action, self.outcome(action))
    }

    /// [`Self::preview`] for a caller who has just seen that the game is not over.
    #[inline(always)]
    pub(crate) fn preview_before_end(&self, action: Move) -> Result<Event, IllegalMove> {
        debug_assert!(!self.is_over());
        self.event(action, self.outcome_before_end(action))
    }

    #[inline(always)]
    fn event(&self, action: Move, outcome: Result<Outcome, Fault>) -> Result<Event, IllegalMove> {
        let seat = self.mover;
        match outcome {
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

    /// The moves that differ with every card known: each legal play and discard, and one clue for all
    /// that leave the same position.
    pub(crate) fn distinct_moves(&self) -> impl Iterator<Item = Move> + '_ {
        let cards = self
            .legal_moves()
            .take_while(|it| !matches!(it, Move::Clue(..)));
        cards.chain(self.distinct_clues())
    }

    /// Only the first clue of Alternating Clues has a choice that matters: its kind.
    pub(crate) fn distinct_clues(&self) -> impl Iterator<Item = Move> + '_ {
        let kinds_differ = self.rules.variant().alternates() && !self.rules.cards_move_alike();
        let of_kind = move |kind| {
            let fits = |it: &Move| matches!(it, Move::Clue(_, clue) if clue.kind() == kind);
            self.legal_clues().find(|it| !kinds_differ || fits(it))
        };
        let kinds = ClueKind::ALL
            .into_iter()
            .take(1 + usize::from(kinds_differ));
        kinds.filter_map(of_kind)
    }

    #[inline(always)]
    fn outcome(&self, action: Move) -> Result<Outcome, Fault> {
        if self.is_over() {
            return Err(Fault::GameOver);
        }
        self.outcome_before_end(action)
    }

    #[inline(always)]
    fn outcome_before_end(&self, action: Move) -> Result<Outcome, Fault> {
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
        let (options, inverted) = (self.rules.options(), self.rules.variant().inverted());
        match action {
            Move::Play(slot) => {
                let card = held(slot)?;
                require(
                    !inverted.contains(card) || self.may_discard(),
                    Fault::OrangeAtMax,
                )?;
                Ok(play(card))
            }
            Move::Discard(slot) => {
                let is_orange = || held(slot).is_ok_and(|card| inverted.contains(card));
                require(self.may_discard() || is_orange(), Fault::DiscardAtMax)?;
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
                require(self.last_clue != Some(clue.kind()), Fault::SameKind)?;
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
        self.make(event);
        if self.rules.options().speedrun {
            self.end_speedrun();
        }
    }

    /// Ends the game on the mover's turn, with the score of a strikeout.
    pub(crate) fn forfeit(&mut self) {
        (self.table.is_forfeited, self.table.last_turns) = (true, 0);
    }

    /// Ends a speedrun where hanab.live does. Other games may run on once nothing can be played, but
    /// here a forced discard would then cost the whole score.
    #[cold]
    pub(super) fn end_speedrun(&mut self) {
        if self.speedrun_failed() || !self.can_still_play() {
            self.table.last_turns = 0;
        }
    }

    /// Whether some stack's next card is in the deck, or with a player who has a turn left.
    /// hanab.live ends a game as soon as none is.
    pub(crate) fn can_still_play(&self) -> bool {
        let turns = self.turns_left().unwrap_or(self.rules.players());
        let held =
            (0..turns).flat_map(|steps| self.hand(self.rules.after(self.mover, steps)).cards());
        (held.chain(self.deck().iter().copied())).any(|card| self.playable.contains(card))
    }

    #[inline(always)]
    fn make(&mut self, event: &Event) {
        let table = &mut self.table;
        let variant = table.rules.variant();
        table.last_turns -= u8::from(table.deck_left == 0);
        table.moves_made += 1;
        table.mover = table.rules.after(event.seat, 1);
        match event.outcome {
            Outcome::Clued(_) => {
                table.half_tokens -= Tokens::CLUE;
                if let (true, Move::Clue(_, clue)) = (variant.alternates(), event.action) {
                    table.last_clue = Some(clue.kind());
                }
                return;
            }
            Outcome::Played(card) => {
                let completes = table.stack_up(card);
                table.half_tokens = variant.tokens().after_play(table.half_tokens, completes);
            }
            Outcome::Misplayed(card) => {
                table.lose(card);
                table.strikes += 1;
            }
            Outcome::Discarded(card) => {
                table.lose(card);
                table.half_tokens = variant.tokens().after_discard(table.half_tokens);
            }
        }
        let Some(slot) = event.slot() else {
            table.deck_left = 0;
            return;
        };
        let (seat, order) = (event.seat.index(), self.next_order());
        let (orders, hand) = (&mut self.table.orders[seat], &mut self.hands[seat]);
        if self.table.deck_left > 0 {
            let len = orders.len();
            orders.replace(slot.index(), len, order);
            hand.replace(slot, len, self.deal.card(order));
            self.table.deck_left -= 1;
        } else {
            orders.remove(slot.index());
            hand.remove(slot);
            self.table.note_hand(event.seat);
        }
    }

    #[inline]
    fn next_order(&self) -> u8 {
        self.deal.len - self.deck_left
    }

    #[inline]
    pub(super) fn draw(&mut self, seat: Seat) {
        let order = self.next_order();
        self.hands[seat.index()].push(self.deal.card(order));
        self.table.orders[seat.index()].push(order);
        self.table.note_hand(seat);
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
