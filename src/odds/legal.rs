//! The table's view over the engine's own moves, for the rules that the packed game leaves out.

use super::bounds::{Bounds, Wins, orders};
use super::ceiling::Ceiling;
use super::draws::{Kinds, after, each_draw, result, waste};
use super::keys::{counters, pack_sorted};
use super::memo::{Key, hash_words};
use super::search::{Model, Outcome, Tally};
use crate::game::{Card, MAX_PLAYERS, Move, Position};

/// The packed nodes that take as long as one of these.
const NODES: u64 = 5;

/// The moves that the true game tries, and then each narrower one.
const WIDTHS: [usize; 3] = [usize::MAX, 1, 2];

#[derive(Clone, Copy)]
pub(super) struct State<'r> {
    position: Position<'r>,
    kinds: Kinds,
    target: u8,
    narrowing: u8,
}

impl<'r> State<'r> {
    pub(super) fn new(position: Position<'r>, target: u8) -> Self {
        Self {
            position,
            kinds: Kinds::new(&position),
            target,
            narrowing: 0,
        }
    }

    fn kind(&self, card: Card) -> u8 {
        self.kinds.of(&self.position, card)
    }
}

/// The counters, the stacks, the hands and the deck, in bytes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct LegalKey([u64; 2 + MAX_PLAYERS + 4]);

impl Key for LegalKey {
    fn hash(&self) -> u32 {
        hash_words(self.0) as u32
    }

    fn depth(&self) -> u8 {
        self.0[0] as u8
    }
}

pub(super) struct Legal<'r> {
    pub(super) ceiling: Ceiling<'r>,
}

impl<'r> Model for Legal<'r> {
    type State = State<'r>;
    type Key = LegalKey;
    type Move = Move;
    const ROUND: u64 = 1 << 16;

    fn key(state: &State) -> LegalKey {
        let (position, mut key) = (&state.position, [0; _]);
        key[..2].copy_from_slice(&counters(position, state.target, state.narrowing));
        let (hands, deck) = key[2..].split_at_mut(MAX_PLAYERS);
        for (seat, word) in position.rules().seats().zip(hands.chunks_mut(1)) {
            pack_sorted(
                position.hand(seat).cards().map(|card| state.kind(card)),
                word,
            );
        }
        pack_sorted(position.deck().iter().map(|&card| state.kind(card)), deck);
        LegalKey(key)
    }

    fn glance(&mut self, state: &State<'r>, tally: &mut Tally) -> Bounds {
        tally.nodes += NODES;
        match result(&state.position, state.target) {
            Some(won) => Bounds::exactly(Wins::from(won) * orders(state.position.deck_left())),
            None => Bounds::at_most(self.ceiling.of(&state.position, state.target, tally)),
        }
    }

    fn narrowed(state: &State<'r>, step: u8) -> Option<State<'r>> {
        let narrowing = step + 1;
        WIDTHS.get(usize::from(narrowing)).map(|_| State {
            narrowing,
            ..*state
        })
    }

    fn moves(&mut self, state: &State, tally: &mut Tally, mut add: impl FnMut(Move, Wins)) {
        tally.nodes += NODES;
        let position = &state.position;
        let effect = |action: Move| {
            let kind = action
                .slot()
                .map(|slot| state.kind(position.hand(position.mover()).card(slot)));
            (waste(position, action), kind)
        };
        let mut moves = Vec::from_iter(position.distinct_moves().map(|it| (effect(it), it)));
        moves.sort_by_key(|it| it.0);
        moves.dedup_by(|a, b| a.0 == b.0 && a.1.slot().is_some());
        moves.truncate(WIDTHS[usize::from(state.narrowing)]);
        moves
            .into_iter()
            .for_each(|(_, action)| add(action, Wins::MAX));
    }

    fn outcomes(
        &mut self,
        state: &State<'r>,
        action: Move,
        tally: &mut Tally,
        mut add: impl FnMut(Outcome<State<'r>>),
    ) -> Wins {
        each_draw(
            &state.position,
            action,
            |card| state.kind(card),
            |ways, stacked| {
                let state = State {
                    position: after(stacked, action),
                    ..*state
                };
                add(Outcome {
                    ways,
                    state,
                    bounds: self.glance(&state, tally),
                });
            },
        );
        0
    }
}
