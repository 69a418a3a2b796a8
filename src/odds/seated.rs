//! The game that follows a move in the seat's view.
//!
//! The moves are chosen with every hand in view, but a player plays a card only once they can tell
//! that it fits. On their last turn they may guess instead: they play the slot that is likeliest to
//! fit, and ties are averaged.

use std::ops::ControlFlow;

use super::bounds::{Bounds, Wins, orders};
use super::ceiling::Ceiling;
use super::draws::{after, each_draw, result, waste};
use super::keys::{counters, pack_sorted};
use super::memo::{Key, hash_words};
use super::search::{Model, Outcome, Tally};
use crate::game::{
    self, Card, CardSet, ClueTells, MAX_HAND, MAX_PLAYERS, Move, Position, Seat, Slot, Slots,
};
use crate::knowledge::{Clued, count_hands, each_hand};

/// The packed nodes that take as long as one of these.
const NODES: u64 = 5;

/// What each turn of the last round multiplies the cases by, so that any tie divides them.
const TIES: u64 = 60;

/// The moves that the true game tries, and then each narrower one.
const WIDTHS: [usize; 4] = [usize::MAX, 1, 2, 4];

#[derive(Clone, Copy)]
pub(super) struct State<'r> {
    position: Position<'r>,
    clued: Clued,
    target: u8,
    narrowing: u8,
}

/// The equally likely cases of a position, each time its deck's orders.
fn ties(position: &Position) -> Wins {
    Wins::from(TIES).pow(position.turns_left().unwrap_or(position.rules().players()) as u32)
}

pub(super) fn cases(position: &Position) -> Wins {
    orders(position.deck_left()) * ties(position)
}

impl<'r> State<'r> {
    pub(super) fn new(position: Position<'r>, clued: Clued, target: u8) -> Self {
        Self {
            position,
            clued,
            target,
            narrowing: 0,
        }
    }

    /// Whether a seat can always give up its turn at no risk, whatever the hands hold.
    fn passes_freely(&self) -> bool {
        let rules = self.position.rules();
        rules.cards_move_alike() && !rules.options().speedrun
    }

    /// The card that a legal move shows.
    pub(super) fn card(&self, action: Move) -> Option<Card> {
        self.position.preview(action).ok()?.card()
    }

    /// Each state that can follow a legal move, with its ways. Trash comes first.
    pub(super) fn each_next(&self, action: Move, mut visit: impl FnMut(u64, Self)) {
        let trash = self.position.trash();
        let kind = |card: Card| card.index() as u8 + 32 * u8::from(trash.contains(card));
        each_draw(&self.position, action, kind, |copies, stacked| {
            let (position, mut clued) = (after(stacked, action), self.clued);
            clued.follow(stacked, &stacked.preview(action).expect("a legal move"));
            // One turn's ties as a rule, but a speedrun can end early.
            let ways = copies * (ties(stacked) / ties(&position)) as u64;
            visit(
                ways,
                Self {
                    position,
                    clued,
                    ..*self
                },
            );
        });
    }

    /// What a seat's cards can be, by its clues and the cards that it sees.
    pub(super) fn candidates(&self, seat: Seat) -> impl Iterator<Item = CardSet> + Clone {
        // A clue that hides its value is heard against the earlier clues alone, so those stay whole.
        let unseen = match self.position.rules().variant().tells() {
            ClueTells::Value => self.position.unseen(seat).any(),
            _ => CardSet::ALL,
        };
        self.clued
            .of(seat)
            .cards()
            .iter()
            .map(move |&faces| faces & unseen)
    }

    /// A word for each of a seat's cards, with all that still matters of it and of its candidates.
    fn cards(&self, seat: Seat) -> [u64; MAX_HAND] {
        let (position, mut words) = (&self.position, [0; MAX_HAND]);
        let (needed, cards) = (
            position.needed(),
            position.hand(seat).cards().zip(self.candidates(seat)),
        );
        let turn = position.rules().distance(position.mover(), seat);
        let has_turn = position.turns_left().is_none_or(|turns| turn < turns);
        // A seat that knows each needed card that it will ever hold has nothing to learn or to guess.
        let is_settled = !has_turn
            || !position.deck().iter().any(|&card| needed.contains(card))
                && cards
                    .clone()
                    .all(|(card, faces)| faces.len() == 1 || !needed.contains(card));
        let counts = |card| !self.passes_freely() || has_turn && needed.contains(card);
        for (word, (card, faces)) in words.iter_mut().zip(cards) {
            let faces = CardSet::only_if(!is_settled, faces);
            let number = if !is_settled || counts(card) {
                card.index() + 1
            } else {
                0
            };
            *word = u64::from(faces.bits()) << 8 | number as u64;
        }
        words
    }

    /// The same in an order that does not depend on the slots.
    fn hand(&self, seat: Seat) -> [u64; MAX_HAND] {
        let mut hand = self.cards(seat);
        hand.sort_unstable();
        hand
    }

    /// The mover's candidates, with one card's cut down to these faces.
    fn supposing(&self, slot: Slot, faces: CardSet) -> Vec<CardSet> {
        let mut candidates = Vec::from_iter(self.candidates(self.position.mover()));
        candidates[slot.index()] &= faces;
        candidates
    }

    /// Whether the mover can tell that a play fits.
    fn can_tell(&self, action: Move) -> bool {
        let (position, mover) = (&self.position, self.position.mover());
        let (unseen, unfit) = (position.unseen(mover), CardSet::ALL - position.playable());
        let can_be = |hand: &[CardSet], copies| {
            !hand.contains(&CardSet::EMPTY)
                && each_hand(hand, copies, |_, _| ControlFlow::Break(())).is_break()
        };
        if let Some(slot) = action.slot() {
            return !can_be(&self.supposing(slot, unfit), unseen);
        }
        // The deck's one card is whichever the hand leaves over.
        let hand = Vec::from_iter(self.candidates(mover));
        !(unseen.any() & unfit)
            .iter()
            .any(|card| can_be(&hand, unseen.without(card)))
    }

    /// The slots that are likeliest to fit.
    fn guess(&self) -> Slots {
        let (position, mover) = (&self.position, self.position.mover());
        let (mut likeliest, mut most) = (Slots::EMPTY, 0);
        for slot in Slots::below(position.hand_len(mover)).iter() {
            let ways = count_hands(
                &self.supposing(slot, position.playable()),
                position.unseen(mover),
            );
            if ways > most {
                (likeliest, most) = (Slots::EMPTY, ways);
            }
            if ways == most {
                likeliest |= Slots::of(slot);
            }
        }
        likeliest
    }

    /// Orders the clues: first those that tell the most about cards soon to be played.
    fn worth(&self, told: &Self, to: Seat) -> i32 {
        let position = &self.position;
        let changes = self.candidates(to).zip(told.candidates(to));
        let worth = |(card, (before, after)): (Card, (CardSet, CardSet))| {
            let wait = i32::from(card.rank().number()) - i32::from(position.stack(card.suit()));
            let fits = position.playable() | CardSet::of(card);
            let (before, after) = ((before - fits).len() as i32, (after - fits).len() as i32);
            let gain = before - after + 10 * i32::from(before > 0 && after == 0);
            gain * (6 - wait) * i32::from(position.needed().contains(card))
        };
        position.hand(to).cards().zip(changes).map(worth).sum()
    }
}

/// The counters, the stacks, the deck, and each card with its candidates.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct SeatedKey {
    table: [u64; 4],
    hands: [[u64; MAX_HAND]; MAX_PLAYERS],
}

impl Key for SeatedKey {
    fn hash(&self) -> u32 {
        hash_words(self.table.iter().chain(self.hands.as_flattened()).copied()) as u32
    }

    fn depth(&self) -> u8 {
        self.table[0] as u8
    }
}

#[derive(Clone, Copy)]
pub(super) enum Choice {
    Make(Move),
    Guess(Slots),
}

pub(super) struct Seated<'r> {
    pub(super) ceiling: Ceiling<'r>,
}

impl<'r> Model for Seated<'r> {
    type State = State<'r>;
    type Key = SeatedKey;
    type Move = Choice;
    const ROUND: u64 = 1 << 16;

    fn key(state: &State) -> SeatedKey {
        let position = &state.position;
        let mut key = SeatedKey {
            table: [0; _],
            hands: Default::default(),
        };
        key.table[..2].copy_from_slice(&counters(position, state.target, state.narrowing));
        pack_sorted(
            position.deck().iter().map(|card| card.index() as u8),
            &mut key.table[2..],
        );
        for (seat, hand) in position.rules().seats().zip(&mut key.hands) {
            *hand = state.hand(seat);
        }
        key
    }

    fn glance(&mut self, state: &State<'r>, tally: &mut Tally) -> Bounds {
        tally.nodes += NODES;
        let position = &state.position;
        match result(position, state.target) {
            Some(won) => Bounds::exactly(Wins::from(won) * cases(position)),
            None => {
                Bounds::at_most(self.ceiling.of(position, state.target, tally) * ties(position))
            }
        }
    }

    fn narrowed(state: &State<'r>, step: u8) -> Option<State<'r>> {
        let narrowing = step + 1;
        WIDTHS.get(usize::from(narrowing)).map(|_| State {
            narrowing,
            ..*state
        })
    }

    fn moves(&mut self, state: &State<'r>, tally: &mut Tally, mut add: impl FnMut(Choice, Wins)) {
        let (position, mover) = (&state.position, state.position.mover());
        // Each choice behind all that it does. A narrower game takes the first few, so their order
        // must follow from the key alone.
        let (mut choices, own) = (Vec::new(), state.cards(mover));
        for action in position.legal_moves() {
            let event = position.preview(action).expect("a legal move");
            let card = [action.slot().map_or(0, |slot| own[slot.index()]); MAX_HAND];
            let effect = match (event.outcome, action) {
                (game::Outcome::Played(_), _) if state.can_tell(action) => {
                    (0, 0, mover, None, card)
                }
                (_, Move::Discard(_)) => (2 + waste(position, action) / 4, 0, mover, None, card),
                (_, Move::Clue(to, clue)) => {
                    let mut told = *state;
                    told.clued.follow(position, &event);
                    let kind = position
                        .rules()
                        .variant()
                        .alternates()
                        .then(|| clue.kind() as u8);
                    match told.hand(to) {
                        // All clues that tell nothing are one move, whoever gets them.
                        hand if hand == state.hand(to) => (2, -1, mover, kind, card),
                        hand => match state.worth(&told, to) {
                            0 => (2, -1, to, kind, hand),
                            worth => (1, -worth, to, kind, hand),
                        },
                    }
                }
                _ => continue,
            };
            choices.push((effect, Choice::Make(action)));
        }
        // A guess that must fail does no more than pass, which under most rules a clue or a discard can.
        let may_fit = position.hand(mover).faces().meets(position.playable());
        if position.deck_left() == 0 && (may_fit || !state.passes_freely()) {
            choices.push(((0, 1, mover, None, own), Choice::Guess(state.guess())));
        }
        tally.nodes += NODES * choices.len() as u64 / 4;
        choices.sort_by_key(|it| it.0);
        choices.dedup_by_key(|it| it.0);
        choices.truncate(WIDTHS[usize::from(state.narrowing)]);
        choices
            .into_iter()
            .for_each(|(_, choice)| add(choice, Wins::MAX));
    }

    fn outcomes(
        &mut self,
        state: &State<'r>,
        choice: Choice,
        tally: &mut Tally,
        mut add: impl FnMut(Outcome<State<'r>>),
    ) -> Wins {
        let mut make = |action, among: usize| {
            state.each_next(action, |ways, state| {
                add(Outcome {
                    ways: ways / among as u64,
                    state,
                    bounds: self.glance(&state, tally),
                });
            });
        };
        match choice {
            Choice::Make(action) => make(action, 1),
            Choice::Guess(slots) => slots
                .iter()
                .for_each(|slot| make(Move::Play(slot), slots.len())),
        }
        0
    }
}
