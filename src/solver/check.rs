//! Confirms a counting reason from the cards alone.
//!
//! Nothing here is shared with the search, nor are the engine's derived sets trusted: the checker
//! reads the stacks, the hands and the deck, and counts.

use super::reason::{Reason, ReasonKind};
use crate::game::{Card, Position, Rank, Suit};

/// Why a reason is not a certificate for a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unconfirmed {
    /// The reason rests on search or on a spent budget.
    #[error("this reason does not rest on counting")]
    NotCounting,
    /// The cut is missing, or is not an undrawn card that this kind of reason may name.
    #[error("the reason does not cut the deck at a card that fits it")]
    Cut,
    /// A card is not lost, waiting or held as the reason says.
    #[error("what the reason says of {0} is not so")]
    Card(Card),
    /// The count allows this score, which is above the reason's limit.
    #[error("the count still allows a score of {0}")]
    Allows(u8),
}

impl Reason {
    /// Confirms, by counting and with no code of the search, that no line from the position scores
    /// more than `limit`.
    ///
    /// ```
    /// use hanahat::game::{Deal, Options, Position, Rules, Variant};
    /// use hanahat::solver::Solver;
    ///
    /// let rules = Rules::new(Variant::named("black")?, 4, Options::default())?;
    /// let mut solver = Solver::new();
    /// for index in 0..100 {
    ///     let start = Position::new(&rules, &Deal::random(rules.variant(), 1, index));
    ///     let reason = solver.score(&start).reason;
    ///     if let Some(reason) = reason.filter(|reason| reason.kind.is_counting()) {
    ///         reason.confirm(&start)?;
    ///     }
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn confirm(&self, position: &Position) -> Result<(), Unconfirmed> {
        let count = Count::new(position);
        let most = match self.kind {
            ReasonKind::LostCards => count.lost_cards(self)?,
            ReasonKind::TooFewTurns => count.turns(),
            ReasonKind::BottomCard | ReasonKind::Pace => count.pace(self)?,
            ReasonKind::HandSpace => count.hand_space(self)?,
            _ => return Err(Unconfirmed::NotCounting),
        };
        if most > self.limit.into() {
            return Err(Unconfirmed::Allows(most as u8));
        }
        Ok(())
    }
}

/// Places count from 1 at the top of the deal. A card in a hand has place 0.
struct Count<'a, 'r> {
    position: &'a Position<'r>,
    /// The place of each face's first copy in a hand or the deck.
    first: [Option<usize>; Card::COUNT],
    /// The place of the bottom card.
    bottom: usize,
    /// The place of the last card drawn.
    drawn: usize,
}

impl<'a, 'r> Count<'a, 'r> {
    fn new(position: &'a Position<'r>) -> Self {
        let bottom = position.deal().cards().len();
        let drawn = bottom - position.deck().len();
        let seats = position.rules().seats();
        let held = seats.flat_map(|seat| position.hand(seat).cards());
        let undrawn = position.deck().iter().copied().zip(drawn + 1..);
        let mut first = [None; Card::COUNT];
        for (card, place) in held.map(|card| (card, 0)).chain(undrawn) {
            first[card.index()].get_or_insert(place);
        }
        Self {
            position,
            first,
            bottom,
            drawn,
        }
    }

    /// The place that must be drawn before a card can be played; `None` if it is played or lost.
    fn waits_for(&self, card: Card) -> Option<usize> {
        let next = self.position.stack(card.suit()) + 1;
        let first = |rank| self.first[Card::new(card.suit(), Rank::new(rank)).index()];
        let mut ranks = next..=card.rank().number();
        let lowest = first(ranks.next()?)?;
        ranks.try_fold(lowest, |latest, rank| Some(latest.max(first(rank)?)))
    }

    fn is_live(&self, card: Card) -> bool {
        self.waits_for(card).is_some()
    }

    /// The score if every card that is not lost were played.
    fn ceiling(&self) -> usize {
        let ranks = |suit| (1..=5).map(move |rank| Card::new(Suit::new(suit), Rank::new(rank)));
        let faces = (0..Suit::COUNT).flat_map(ranks);
        usize::from(self.position.cards_played()) + faces.filter(|&it| self.is_live(it)).count()
    }

    fn lost_cards(&self, reason: &Reason) -> Result<usize, Unconfirmed> {
        let variant = self.position.rules().variant();
        every(reason, |card| {
            let unplayed = card.rank().number() > self.position.stack(card.suit());
            variant.faces().contains(card) && unplayed && !self.is_live(card)
        })?;
        Ok(usize::from(variant.max_score()) - reason.cards.len())
    }

    /// Each draw and each turn of the last round is one play at most. A player with no live card
    /// wastes one of them: a discard to get a card, or else their last turn.
    fn turns(&self) -> usize {
        let (position, rules) = (self.position, self.position.rules());
        let has_live_card = |&seat: &_| position.hand(seat).cards().any(|it| self.is_live(it));
        let plays = match position.turns_left() {
            _ if position.is_over() => 0,
            Some(turns) => turns,
            None => position.deck().len() + rules.seats().filter(has_live_card).count(),
        };
        usize::from(position.cards_played()) + plays
    }

    /// The cut, once every named card is seen to wait for it or for a later card.
    fn cut(&self, reason: &Reason) -> Result<usize, Unconfirmed> {
        let undrawn = self.drawn + 1..=self.bottom;
        let cut = reason.cut.filter(|cut| undrawn.contains(cut));
        let cut = cut.ok_or(Unconfirmed::Cut)?;
        every(reason, |card| self.waits_for(card) >= Some(cut))?;
        Ok(cut)
    }

    fn pace(&self, reason: &Reason) -> Result<usize, Unconfirmed> {
        let (cut, players) = (self.cut(reason)?, self.position.rules().players());
        let deck_plays = self.position.rules().options().deck_plays;
        let plays = match (cut == self.bottom, deck_plays) {
            // Whoever draws the bottom card has the very last turn.
            (true, false) => 1,
            _ if reason.kind == ReasonKind::BottomCard => return Err(Unconfirmed::Cut),
            (true, true) => 1 + players,
            (false, _) => self.bottom - cut + players,
        };
        Ok(self.ceiling() - reason.cards.len().saturating_sub(plays))
    }

    /// Once the cut is drawn, each named card is in a hand or costs a point.
    fn hand_space(&self, reason: &Reason) -> Result<usize, Unconfirmed> {
        let (cut, rules) = (self.cut(reason)?, self.position.rules());
        let deck_plays = rules.options().deck_plays;
        let mut later = &self.position.deck()[cut - self.drawn..];
        // Falling back on the bottom copy of a card costs the card above it.
        let mut counted_twice = false;
        if let Some((&card, above)) = later.split_last()
            && !deck_plays
            && reason.cards.contains(card)
            && card.rank() < rules.variant().top_rank()
            && let next = Card::new(card.suit(), Rank::new(card.rank().number() + 1))
            && self.is_live(next)
        {
            (later, counted_twice) = (above, reason.cards.contains(next));
        }
        every(reason, |card| !later.contains(&card))?;
        let from_deck = usize::from(deck_plays && cut == self.bottom);
        let slots = rules.players() * rules.hand_size() + from_deck;
        let unheld = reason.cards.len().saturating_sub(slots);
        Ok(self.ceiling() - unheld + usize::from(counted_twice && unheld > 1))
    }
}

fn every(reason: &Reason, holds: impl Fn(Card) -> bool) -> Result<(), Unconfirmed> {
    let wrong = reason.cards.iter().find(|&card| !holds(card));
    wrong.map_or(Ok(()), |card| Err(Unconfirmed::Card(card)))
}
