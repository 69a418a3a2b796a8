//! The seat's view: one move for all the hands that the mover may hold.

use std::ops::ControlFlow;

use hashbrown::HashMap;

use super::bounds::Wins;
use super::ceiling::Ceiling;
use super::chance::Chance;
use super::crew::{Allowance, Crew};
use super::search::{Model, Outcome};
use super::seated::{Seated, State, cases};
use super::table::{LANES, Odds};
use crate::game::{Card, CardSet, Move, Position, Slot, Variant};
use crate::knowledge::{Clued, each_hand};

/// Past this many undrawn cards the seat's view settles too little to be worth its listing of hands.
const MAX_UNDRAWN: usize = 8;

/// A move of the seat's view.
pub(crate) struct SeatMove {
    pub(crate) action: Move,
    /// What the card of a play or a discard can be.
    pub(crate) candidates: CardSet,
    pub(crate) chance: Chance,
}

/// Refuses the variants in which a player does not know the stacks, or what their move will be.
pub(crate) fn check_seat_view(variant: &Variant) -> Result<(), String> {
    let rule = match (variant.hides_plays(), variant.inverted().is_empty()) {
        (true, _) => "hides what is played",
        (_, false) => "swaps the play and the discard of an orange card",
        _ => return Ok(()),
    };
    Err(format!(
        "{} {rule}, which the seat's view does not cover; the table's view does",
        variant.name()
    ))
}

impl<'r> Odds<'r> {
    pub(crate) const MAX_SEAT_UNDRAWN: usize = MAX_UNDRAWN;

    /// Every legal move, with its chance over the hands that the clues and the cards in sight allow.
    /// The mover's real cards and the order of the deck have no say. `None` if that is out of reach.
    pub(crate) fn seat_moves(
        &self,
        position: &Position<'r>,
        clued: &Clued,
        target: u8,
    ) -> Option<Vec<SeatMove>> {
        (position.deck_left() <= MAX_UNDRAWN).then_some(())?;
        let unseen = position.unseen(position.mover());
        let candidates =
            Vec::from_iter(State::new(*position, *clued, target).candidates(position.mover()));
        // Half of the memory is for the positions that the moves lead to.
        let most = self.memory / 2 / (2 * size_of::<(Outcome<State>, <Seated as Model>::Key)>());
        let mut hands: Vec<(Vec<Card>, u64)> = Vec::new();
        let listing = each_hand(&candidates, unseen, |hand, ways| {
            hands.push((hand.to_vec(), ways));
            if hands.len() > most {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        listing.is_continue().then_some(())?;

        let lanes = (0..LANES).map(|_| Seated {
            ceiling: Ceiling::new(self.rules, self.memory / 8 / LANES),
        });
        let mut crew = Crew::new(lanes, self.memory / 8 * 3);
        let mut allowance = Allowance::new(self.budget, &self.hook);
        // Each position once, and for each move the ways to each of those.
        let (mut outcomes, mut places, mut moves) = (Vec::new(), HashMap::new(), Vec::new());
        for action in position.legal_moves() {
            // The hands list cards with the same candidates in one order, and any of them may be in the slot.
            let slots = (0..candidates.len()).map(Slot::new);
            let is_alike = |a: Slot, b: Slot| candidates[a.index()] == candidates[b.index()];
            let alike = match action {
                Move::Play(slot) => slots
                    .filter(|&it| is_alike(it, slot))
                    .map(Move::Play)
                    .collect(),
                Move::Discard(slot) => slots
                    .filter(|&it| is_alike(it, slot))
                    .map(Move::Discard)
                    .collect(),
                _ => vec![action],
            };
            let (mut leads, mut faces) = (Vec::new(), CardSet::EMPTY);
            for (hand, deals) in &hands {
                let state = State::new(position.with_hand(hand), *clued, target);
                for &action in &alike {
                    faces |= state.card(action).map(CardSet::of).unwrap_or_default();
                    state.each_next(action, |ways, next| {
                        let place = *places.entry(Seated::key(&next)).or_insert_with(|| {
                            outcomes.push(crew.outcome(1, next, &mut allowance));
                            outcomes.len() - 1
                        });
                        leads.push((
                            Wins::from(deals / alike.len() as u64) * Wins::from(ways),
                            place,
                        ));
                    });
                }
                (outcomes.len().max(leads.len() / 8) <= most).then_some(())?;
            }
            moves.push((action, faces, leads));
        }
        drop(places);
        crew.settle(&mut Vec::from_iter(&mut outcomes), &mut allowance);
        let cases = hands.iter().map(|it| Wins::from(it.1)).sum::<Wins>() * cases(position);
        let weighed = |(action, candidates, leads): (Move, CardSet, Vec<(Wins, usize)>)| {
            let mut chance = Chance {
                wins: Default::default(),
                cases,
            };
            for (ways, place) in leads {
                chance.wins.low += ways * outcomes[place].bounds.low;
                chance.wins.high += ways * outcomes[place].bounds.high;
            }
            SeatMove {
                action,
                candidates,
                chance,
            }
        };
        Some(moves.into_iter().map(weighed).collect())
    }
}
