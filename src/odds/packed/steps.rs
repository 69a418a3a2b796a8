//! The moves of the packed game. Clues only pass the turn, so a move is some clues and then a draw.

use super::super::cuts::{Cut, Cuts};
use super::counting::Totals;
use super::run::UNDRAWN;
use super::state::State;
use crate::game::{Rules, Tokens};

/// What draws a card. Suits and places are those of the state.
#[derive(Clone, Copy, Debug)]
pub(super) enum Act {
    Play {
        suit: u8,
    },
    /// A discard or, at 8 tokens, a misplay. Below 8 a misplay never does better.
    Trash,
    /// The same with a needed card.
    Drop {
        suit: u8,
        place: u8,
    },
    PlayDeck {
        suit: u8,
    },
    MisplayDeck,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::odds) struct Step {
    pub(super) clues: u8,
    pub(super) act: Act,
    /// Orders the steps, and never rules one out.
    cost: i16,
}

/// The rules, as far as the packed game has them.
#[derive(Clone, Copy)]
pub(super) struct Limits {
    pub(super) players: usize,
    hand_size: u8,
    pub(super) tokens: Tokens,
    discard_at_max: bool,
    pub(super) deck_plays: bool,
}

impl Limits {
    /// Where cards do not move alike, these allow more than the rules do.
    pub(super) fn new(rules: &Rules) -> Self {
        let (variant, options) = (rules.variant(), rules.options());
        Self {
            players: rules.players(),
            hand_size: rules.hand_size() as u8,
            tokens: variant.tokens(),
            discard_at_max: options.discard_at_max || !variant.inverted().is_empty(),
            deck_plays: options.deck_plays,
        }
    }

    #[inline(always)]
    pub(super) fn bar_discards(&self, half_tokens: u8) -> bool {
        half_tokens == Tokens::FULL && !self.discard_at_max
    }

    /// Lists the steps, cheapest first.
    #[inline(always)]
    pub(super) fn list(
        &self,
        state: &State,
        totals: &Totals,
        cuts: &mut Cuts,
        steps: &mut Vec<Step>,
    ) {
        let (tokens, at_cap) = (
            state.half_tokens / Tokens::CLUE,
            self.bar_discards(state.half_tokens),
        );
        // One bit for each next card: in the byte of its suit, the bit of its holder.
        let mut next = 0;
        for (suit, run) in state.suits.iter().enumerate() {
            let repeats = suit > 0 && state.suits[suit - 1] == *run;
            cuts.note_if(repeats & (run.0 != 0), Cut::AlikeSuits);
            next |= if repeats {
                0
            } else {
                run.card(0) << (8 * suit)
            };
        }
        let suits = |bit: u32| {
            let mut rest: u64 = next >> bit & 0x0101_0101_0101;
            std::iter::from_fn(move || {
                let suit = (rest != 0).then(|| rest.trailing_zeros() as u8 / 8)?;
                rest &= rest - 1;
                Some(suit)
            })
        };
        steps.clear();
        // A whole round of clues serves only to make room for a discard.
        for clues in 0..=tokens.min(self.players as u8 - u8::from(!at_cap)) {
            let seat = if usize::from(clues) == self.players {
                0
            } else {
                clues
            };
            let (tokens, held) = (i16::from(tokens), totals.held[usize::from(seat) % 8]);
            let spends_last = clues > 0 && i16::from(clues) == tokens;
            let passing = i16::from(clues) * (34 - 2 * tokens) + 10 * i16::from(spends_last);
            let mut add = |cost, act| {
                let step = Step {
                    clues,
                    act,
                    cost: passing + cost,
                };
                let mut place = steps.len();
                steps.push(step);
                while place > 0 && steps[place - 1].cost > step.cost {
                    steps.swap(place - 1, place);
                    place -= 1;
                }
            };
            for suit in suits(seat.into()) {
                let run = state.suits[usize::from(suit)];
                let token = if run.is_at_top() { 6 * (tokens - 4) } else { 0 };
                add(
                    5 * i16::from(held) - 2 * run.len() as i16 + token,
                    Act::Play { suit },
                );
            }
            if self.deck_plays && state.left == 1 {
                suits(UNDRAWN.ilog2()).for_each(|suit| add(0, Act::PlayDeck { suit }));
                if state.spare_strikes > 0 {
                    add(600, Act::MisplayDeck);
                }
            }
            let misplays = at_cap && clues == 0;
            let discarding = 30 + 3 * tokens + 50 * i16::from(misplays);
            if misplays && state.spare_strikes == 0 {
                continue;
            } else if held < self.hand_size {
                cuts.note_if(held > 0, Cut::TrashFirst);
                add(discarding, Act::Trash);
                continue;
            }
            for (suit, run) in (0..).zip(state.suits) {
                for place in u8::from(misplays)..run.len() as u8 {
                    let card = run.card(place.into());
                    if card >> seat & 1 != 0 && (card != 1 << seat || totals.needed > state.to_play)
                    {
                        add(discarding + 500, Act::Drop { suit, place });
                    }
                }
            }
        }
    }
}
