//! A game followed from one seat, by a program that is told only what that seat sees.

use super::{Card, CardSet, Event, Hand, Move, Outcome, Position, Rules, Seat, Slot, Slots, View};

/// The engine, run with stand-ins for the deck and the seat's own cards. A [`View`] shows neither.
pub(crate) struct Follower<'r> {
    position: Position<'r>,
    seat: Seat,
}

impl<'r> Follower<'r> {
    /// The opening, from every hand but the seat's own. `None` if they do not fit the rules.
    pub(crate) fn new(rules: &'r Rules, seat: Seat, hands: &[Option<Vec<Card>>]) -> Option<Self> {
        let mut position = Position::new(rules, &rules.variant().sorted_deal());
        for other in rules.seats().filter(|&other| other != seat) {
            let hand = Hand::new(hands.get(other.index())?.as_ref()?)?;
            let fits = hand.len() == rules.hand_size() && is_in_deck(rules, hand.faces());
            position.hands[other.index()] = fits.then_some(hand)?;
        }
        (seat.index() < rules.players()).then_some(Self { position, seat })
    }

    pub(crate) fn view(&self) -> View<'_> {
        self.position.view(self.seat)
    }

    /// The event of a move that showed `card` or touched these slots, if it can have happened.
    pub(crate) fn expect(
        &mut self,
        action: Move,
        card: Option<Card>,
        touched: Slots,
    ) -> Option<Event> {
        let position = &mut self.position;
        let variant = position.rules.variant();
        let len = position.hand_len(self.seat);
        let own: Option<Vec<Card>> = match action {
            Move::Play(_) | Move::Discard(_) if position.mover == self.seat => {
                Some(vec![card?; len])
            }
            Move::Clue(receiver, clue) if receiver == self.seat => {
                let faces = variant.touched_by(clue)?;
                let stand_in = |slot| match touched.contains(Slot::new(slot)) {
                    true => faces.first(),
                    false => (variant.faces() - faces).first(),
                };
                Some((0..len).map(stand_in).collect::<Option<_>>()?)
            }
            Move::PlayDeck => {
                *position.deck_mut().first_mut()? = card?;
                None
            }
            _ => None,
        };
        if let Some(own) = own {
            position.hands[self.seat.index()] = Hand::new(&own)?;
        }
        let event = position.preview(action).ok()?;
        let agrees = match event.outcome {
            Outcome::Clued(slots) => slots == touched,
            _ => event.card() == card && is_in_deck(position.rules, CardSet::of(card?)),
        };
        agrees.then_some(event)
    }

    /// Makes the move that [`Self::expect`] has just given. `None` if another player's draw is not told.
    pub(crate) fn follow(&mut self, event: &Event, drawn: Option<Card>) -> Option<()> {
        let position = &mut self.position;
        if event.seat != self.seat && event.slot().is_some() && position.deck_left() > 0 {
            let drawn = drawn.filter(|&card| is_in_deck(position.rules, CardSet::of(card)))?;
            position.deck_mut()[0] = drawn;
        }
        position.commit(event);
        Some(())
    }
}

fn is_in_deck(rules: &Rules, faces: CardSet) -> bool {
    faces.is_subset(rules.variant().faces())
}
