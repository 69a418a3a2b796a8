//! How many cards a team got for its clues.

use super::game::Game;
use crate::game::{CardSet, Move, Outcome, Position, Tokens};

/// The cards gotten, which are those played and the needed ones left clued in a hand, and the clues
/// spent. A bomb, and a stack finished at 8 tokens, each spend the clue that they failed to win.
pub(crate) fn efficiency(start: &Position, moves: &[Move]) -> (u8, u8) {
    let game = Game::replay(start, moves).expect("a game's moves are legal");
    let (end, faces) = (
        &game.positions[moves.len()],
        start.rules().variant().faces(),
    );
    let clued = (end.rules().seats()).fold(CardSet::EMPTY, |all, seat| {
        all | game.clued_faces(moves.len(), seat)
    });
    let spends = game
        .positions
        .iter()
        .zip(&game.events)
        .filter(|(position, event)| match event.outcome {
            Outcome::Clued(_) | Outcome::Misplayed(_) => true,
            Outcome::Played(card) => {
                position.half_tokens() == Tokens::FULL
                    && !CardSet::of(card).successors().meets(faces)
            }
            _ => false,
        });
    (
        end.cards_played() + (clued & end.needed()).len() as u8,
        spends.count() as u8,
    )
}
