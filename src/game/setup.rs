//! A position described rather than played to.

use super::{Card, CardSet, ClueKind, Deal, DealError, Position, Rank, Rules, Seat, Suit, Tokens};

/// An unchecked description of a position. Every card that it does not name is in the discards.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setup {
    /// The height of each stack; missing ones are empty.
    pub stacks: Vec<u8>,
    /// Each seat's cards, oldest first.
    pub hands: Vec<Vec<Card>>,
    /// The undrawn cards, top first.
    pub deck: Vec<Card>,
    /// Clue tokens in halves: 16 is all eight.
    pub half_tokens: u8,
    /// Misplays so far.
    pub strikes: u8,
    /// Whose turn it is.
    pub mover: Seat,
    /// With an empty deck, the turns that remain; `None` is a whole round.
    pub turns_left: Option<usize>,
    /// In Alternating Clues, the kind of the last clue, if one was given.
    pub last_clue: Option<ClueKind>,
}

/// Why a setup is not a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SetupError(String);

impl Setup {
    /// These hands and this deck, with empty stacks, all tokens, no strike and seat 0 to move.
    pub fn new(hands: Vec<Vec<Card>>, deck: Vec<Card>) -> Self {
        Self {
            stacks: Vec::new(),
            hands,
            deck,
            half_tokens: Tokens::FULL,
            strikes: 0,
            mover: Seat::new(0),
            turns_left: None,
            last_clue: None,
        }
    }

    /// Checks the setup against the rules. The position counts its turns from 1.
    pub fn position<'r>(&self, rules: &'r Rules) -> Result<Position<'r>, SetupError> {
        self.check(rules).map_err(SetupError)?;
        let played: CardSet = (self.stacks.iter().enumerate())
            .flat_map(|(suit, &height)| {
                (1..=height).map(move |rank| Card::new(Suit::new(suit), Rank::new(rank)))
            })
            .collect();
        let in_play = self.hands.iter().flatten().chain(&self.deck).copied();
        let named: Vec<Card> = played.iter().chain(in_play).collect();
        let discards = Deal::left_over(rules.variant(), &named).map_err(|error| {
            SetupError(match error {
                DealError::Foreign { card, variant, .. } => {
                    format!("{card} is not in the {variant} deck")
                }
                DealError::Surplus { card, copies, .. } => {
                    format!(
                        "the stacks, hands and deck hold more {card} than the {copies} there are"
                    )
                }
                other => other.to_string(),
            })
        })?;

        let deal = Deal::unchecked(discards.iter().chain(&named).copied());
        let mut position = Position::undealt(rules, &deal);
        let table = &mut position.table;
        table.deck_left -= (discards.len() + played.len()) as u8;
        played.iter().for_each(|card| _ = table.stack_up(card));
        discards.iter().for_each(|&card| table.lose(card));
        table.half_tokens = self.half_tokens;
        table.strikes = self.strikes;
        table.mover = self.mover;
        table.last_clue = self.last_clue;
        table.last_turns = self.turns_left.unwrap_or(rules.players()) as u8;
        for (seat, hand) in rules.seats().zip(&self.hands) {
            hand.iter().for_each(|_| position.draw(seat));
        }
        if rules.options().speedrun {
            position.end_speedrun();
        }
        Ok(position)
    }

    /// The checks that look at no face.
    pub(crate) fn check(&self, rules: &Rules) -> Result<(), String> {
        let (players, variant) = (rules.players(), rules.variant());
        let top = variant.top_rank().number();
        let turns_left = self.turns_left.unwrap_or(players);
        let step = variant.tokens().per_discard;
        if self.hands.len() != players {
            return Err(format!("{} hands for {players} players", self.hands.len()));
        } else if self.stacks.len() > variant.suits() {
            return Err(format!(
                "{} stacks for {} suits",
                self.stacks.len(),
                variant.suits()
            ));
        } else if self.stacks.iter().any(|&height| height > top) {
            return Err(format!("a stack holds at most {top} cards"));
        } else if self.half_tokens > Tokens::FULL {
            return Err("there are at most 8 clue tokens".into());
        } else if !self.half_tokens.is_multiple_of(step) {
            return Err("this variant has no half tokens".into());
        } else if self.strikes > rules.options().strikes {
            return Err(format!(
                "the game ends at {} strikes",
                rules.options().strikes
            ));
        } else if self.mover.index() >= players {
            return Err(format!("the player to move is not one of the {players}"));
        } else if self.turns_left.is_some() && !self.deck.is_empty() {
            return Err("the last round starts only when the deck is empty".into());
        } else if self.last_clue.is_some() && !variant.alternates() {
            return Err("the last clue matters only in Alternating Clues".into());
        } else if turns_left > players {
            return Err(format!("the last round has at most {players} turns"));
        }
        for (seat, hand) in rules.seats().zip(&self.hands) {
            let has_moved = rules.distance(self.mover, seat) >= turns_left;
            let full = rules.hand_size();
            if hand.len() != full && !(has_moved && hand.len() + 1 == full) {
                let (number, len) = (seat.index() + 1, hand.len());
                return Err(format!(
                    "hand {number} has {len} cards, but should have {full}"
                ));
            }
        }
        Ok(())
    }
}
