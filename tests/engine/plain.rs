//! The rules as the rulebook gives them, with lists and no packing.

use std::collections::VecDeque;

use hanahat::game::{Card, Clue, Deal, Move, Outcome, Rank, Rules, Slot, Slots};

/// A card and its place in the deal.
type Dealt = (usize, Card);

pub struct Plain<'r> {
    rules: &'r Rules,
    pub hands: Vec<Vec<Dealt>>,
    pub deck: VecDeque<Dealt>,
    pub stacks: Vec<u8>,
    discards: Vec<Card>,
    pub half_tokens: u8,
    pub strikes: u8,
    pub turns: usize,
    /// The number of turns that the game has, once the deck is empty.
    length: Option<usize>,
    last_clue: Option<Clue>,
}

impl<'r> Plain<'r> {
    pub fn new(rules: &'r Rules, deal: &Deal) -> Self {
        let mut deck: VecDeque<_> = deal.cards().iter().copied().enumerate().collect();
        let hands = rules
            .seats()
            .map(|_| deck.drain(..rules.hand_size()).collect());
        Self {
            rules,
            hands: hands.collect(),
            length: deck.is_empty().then_some(rules.players()),
            deck,
            stacks: vec![0; rules.variant().suits()],
            discards: Vec::new(),
            half_tokens: 16,
            strikes: 0,
            turns: 0,
            last_clue: None,
        }
    }

    pub fn mover(&self) -> usize {
        (self.rules.options().first_seat.index() + self.turns) % self.rules.players()
    }

    pub fn turns_left(&self) -> Option<usize> {
        (self.length).map(|length| {
            if self.ends_early() {
                0
            } else {
                length - self.turns
            }
        })
    }

    pub fn fails_speedrun(&self) -> bool {
        let is_lost = |card: Card| {
            card.rank().number() > self.stacks[card.suit().index()] && self.unspent(card) == 0
        };
        self.rules.options().speedrun && self.rules.variant().faces().iter().any(is_lost)
    }

    /// A speedrun also ends once no player with a turn left has a card to play.
    fn ends_early(&self) -> bool {
        let stuck = self.length.is_some_and(|length| {
            let seats = (0..length - self.turns).map(|it| (self.mover() + it) % self.hands.len());
            !seats
                .flat_map(|seat| &self.hands[seat])
                .any(|it| self.fits(it.1))
        });
        self.fails_speedrun() || self.rules.options().speedrun && stuck
    }

    /// Whether the tokens allow a move, which for an orange card takes the other gesture.
    fn gesture_is_free(&self, slot: Slot, discards: bool) -> bool {
        let is_orange = (self.hands[self.mover()].get(slot.index())).is_some_and(|it| {
            self.rules
                .variant()
                .suit_name(it.1.suit())
                .ends_with("Orange")
        });
        discards == is_orange || self.half_tokens < 16 || self.rules.options().discard_at_max
    }

    fn repeats_kind(&self, clue: Clue) -> bool {
        let is_rank = |clue| matches!(clue, Clue::Rank(_));
        self.rules.variant().name().starts_with("Alternating")
            && self
                .last_clue
                .is_some_and(|last| is_rank(last) == is_rank(clue))
    }

    pub fn fits(&self, card: Card) -> bool {
        self.stacks[card.suit().index()] + 1 == card.rank().number()
    }

    pub fn discarded(&self, card: Card) -> u8 {
        self.discards.iter().filter(|&&it| it == card).count() as u8
    }

    pub fn unspent(&self, card: Card) -> u8 {
        let cards = self.hands.iter().flatten().chain(&self.deck);
        cards.filter(|it| it.1 == card).count() as u8
    }

    pub fn is_needed(&self, card: Card) -> bool {
        let mut ranks = self.stacks[card.suit().index()] + 1..=card.rank().number();
        !ranks.is_empty()
            && ranks.all(|rank| self.unspent(Card::new(card.suit(), Rank::new(rank))) > 0)
    }

    pub fn is_over(&self) -> bool {
        self.strikes == self.rules.options().strikes
            || self.turns_left() == Some(0)
            || self.fails_speedrun()
            || self.stacks.iter().sum::<u8>() == self.rules.variant().max_score()
    }

    pub fn score(&self) -> u8 {
        let options = self.rules.options();
        let zeroed = options.strikeout_zeroes && self.strikes == options.strikes;
        if zeroed || self.fails_speedrun() {
            0
        } else {
            self.stacks.iter().sum()
        }
    }

    /// What a move would do, if it is legal.
    pub fn outcome(&self, action: Move) -> Option<Outcome> {
        let options = self.rules.options();
        let held = |slot: Slot| self.hands[self.mover()].get(slot.index()).map(|it| it.1);
        let play = |card| match self.fits(card) {
            true => Outcome::Played(card),
            false => Outcome::Misplayed(card),
        };
        match action {
            _ if self.is_over() => None,
            Move::Play(slot) if self.gesture_is_free(slot, false) => held(slot).map(play),
            Move::PlayDeck if options.deck_plays && self.deck.len() == 1 => {
                Some(play(self.deck[0].1))
            }
            Move::Clue(_, clue) if self.repeats_kind(clue) => None,
            Move::Discard(slot) if self.gesture_is_free(slot, true) => {
                held(slot).map(Outcome::Discarded)
            }
            Move::Clue(seat, clue) if self.half_tokens >= 2 && seat.index() != self.mover() => {
                let faces = self.rules.variant().touched_by(clue)?;
                let mut touched = Slots::EMPTY;
                for (slot, &(_, card)) in self.hands.get(seat.index())?.iter().enumerate() {
                    if faces.contains(card) {
                        touched |= Slots::of(Slot::new(slot));
                    }
                }
                let blind = self.rules.variant().name().contains("Blind");
                (options.empty_clues || blind || !touched.is_empty())
                    .then_some(Outcome::Clued(touched))
            }
            _ => None,
        }
    }

    pub fn apply(&mut self, action: Move) {
        let (variant, mover) = (self.rules.variant(), self.mover());
        let gain = if variant.name().contains("Clue Starved") {
            1
        } else {
            2
        };
        match self.outcome(action).expect("a legal move") {
            Outcome::Played(card) => {
                self.stacks[card.suit().index()] += 1;
                if card.rank() == variant.top_rank() && !variant.name().contains("Hole") {
                    self.half_tokens += gain;
                }
            }
            Outcome::Misplayed(card) => {
                self.discards.push(card);
                self.strikes += 1;
            }
            Outcome::Discarded(card) => {
                self.discards.push(card);
                self.half_tokens += gain;
            }
            _ => self.half_tokens -= 2,
        }
        self.half_tokens = self.half_tokens.min(16);
        match action {
            Move::Play(slot) | Move::Discard(slot) => {
                self.hands[mover].remove(slot.index());
                self.hands[mover].extend(self.deck.pop_front());
            }
            Move::PlayDeck => self.deck.clear(),
            Move::Clue(_, clue) => self.last_clue = Some(clue),
            _ => {}
        }
        self.turns += 1;
        if self.deck.is_empty() {
            self.length.get_or_insert(self.turns + self.rules.players());
        }
    }
}
