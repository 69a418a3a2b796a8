//! The table's view on packed states: exact where cards move alike, and otherwise a ceiling.

mod counting;
mod run;
mod solitaire;
mod state;
mod steps;

use super::bounds::{Bounds, Wins, orders};
use super::cuts::Cut;
use super::search::{Model, Outcome, Tally};
use crate::game::{Rules, Tokens};
use counting::{Counter, last_round_wins};
use run::{EACH, Run, UNDRAWN, sort_six};
use solitaire::Solitaire;
use state::PackedKey;
pub(super) use state::State;
use steps::{Act, Limits, Step};

/// The true game and then the narrower ones: the most undrawn cards at which each tries more than one
/// move, and whether it draws the twins of held cards, rather than taking them for trash.
const GAMES: [(u8, bool); 5] = [
    (u8::MAX, true),
    (3, false),
    (9, false),
    (4, true),
    (8, true),
];

pub(super) struct Packed {
    limits: Limits,
    counter: Counter,
    solitaire: Solitaire,
    steps: Vec<Step>,
}

impl Packed {
    /// Its own tables stay within `bytes`.
    pub(super) fn new(rules: &Rules, bytes: usize) -> Self {
        let limits = Limits::new(rules);
        Self {
            limits,
            counter: Counter::new(limits.players, limits.tokens),
            solitaire: Solitaire::new(limits.players, limits.deck_plays, bytes),
            steps: Vec::new(),
        }
    }

    /// The state after a step, but for its draw.
    #[inline(always)]
    fn after(&self, state: &State, step: Step, tally: &mut Tally) -> State {
        let (
            mut next,
            Limits {
                players, tokens, ..
            },
        ) = (*state, self.limits);
        let seat = if usize::from(step.clues) == players {
            0
        } else {
            step.clues.into()
        };
        next.half_tokens -= step.clues * Tokens::CLUE;
        next.left -= 1;
        if let Act::Play { suit } | Act::PlayDeck { suit } = step.act {
            let run = &mut next.suits[usize::from(suit)];
            next.half_tokens = tokens.after_play(next.half_tokens, run.is_at_top());
            (*run, next.to_play) = (run.played(), next.to_play - 1);
        } else if let Act::Trash | Act::Drop { .. } = step.act {
            next.spare_strikes -= u8::from(self.limits.bar_discards(next.half_tokens));
            next.half_tokens = tokens.after_discard(next.half_tokens);
        }
        if let Act::Drop { suit, place } = step.act {
            let run = &mut next.suits[usize::from(suit)];
            *run = run.without(place.into(), seat);
        }
        // With these tokens anyone can take each draw. Below 8 of them, the cap cannot prevent that.
        let enough = (players as u8 - 1) * next.left;
        if enough < 8 && next.half_tokens > enough * Tokens::CLUE {
            tally.cuts.note_if(enough > 0, Cut::Tokens);
            next.half_tokens = enough * Tokens::CLUE;
        }
        for run in &mut next.suits {
            *run = run.turned(seat + 1, players);
        }
        sort_six(&mut next.suits);
        next
    }
}

/// The wins of a state that waits for no draw.
#[inline(always)]
fn decided(mut state: State) -> Wins {
    let seats = 0..state.last_turns.into();
    orders(state.left.into())
        * Wins::from(last_round_wins(
            &mut state.suits,
            seats,
            state.to_play.into(),
        ))
}

impl Model for Packed {
    type State = State;
    type Key = PackedKey;
    type Move = Step;
    const ROUND: u64 = 1 << 13;

    #[inline(always)]
    fn key(state: &State) -> PackedKey {
        state.key()
    }

    fn glance(&mut self, state: &State, tally: &mut Tally) -> Bounds {
        tally.nodes += 1;
        if state.to_play == 0 || state.left == 0 {
            return Bounds::exactly(decided(*state));
        }
        let totals = self.counter.totals(state);
        match totals.turns.rule_out(&mut tally.cuts) {
            true => Bounds::exactly(0),
            false => Bounds::at_most(self.solitaire.wins(totals.cards)),
        }
    }

    fn narrowed(state: &State, step: u8) -> Option<State> {
        let mut state = State {
            narrowing: step + 1,
            ..*state
        };
        if !GAMES.get(usize::from(state.narrowing))?.1 {
            state.suits = state.suits.map(Run::without_twins);
            sort_six(&mut state.suits);
        }
        Some(state)
    }

    #[inline(always)]
    fn moves(&mut self, state: &State, tally: &mut Tally, mut add: impl FnMut(Step, Wins)) {
        tally.nodes += 1 + std::mem::take(&mut self.solitaire.work);
        let totals = self.counter.totals(state);
        self.limits
            .list(state, &totals, &mut tally.cuts, &mut self.steps);
        // No play does better than the position, whose ceiling the search has.
        let after_discard = self.solitaire.before_draw(totals.cards);
        let ceiling = |step: &Step| match step.act {
            Act::Play { .. } | Act::PlayDeck { .. } => Wins::MAX,
            _ => after_discard,
        };
        let mut steps = self.steps.iter().filter(|it| ceiling(it) > 0);
        if state.left <= GAMES[usize::from(state.narrowing)].0 {
            return steps.for_each(|it| add(*it, ceiling(it)));
        }
        let usual = self.solitaire.wins(totals.cards);
        let unhurt = steps.clone().find(|it| ceiling(it) >= usual);
        unhurt
            .or(steps.next())
            .into_iter()
            .for_each(|it| add(*it, ceiling(it)));
    }

    #[inline(always)]
    fn outcomes(
        &mut self,
        state: &State,
        step: Step,
        tally: &mut Tally,
        mut add: impl FnMut(Outcome<State>),
    ) -> Wins {
        let (mut next, drawer) = (
            self.after(state, step, tally),
            1 << (self.limits.players - 1),
        );
        tally.nodes += 1;
        if next.to_play == 0 || next.left == 0 {
            if !matches!(step.act, Act::MisplayDeck) {
                next.suits
                    .iter_mut()
                    .for_each(|run| run.0 |= (run.undrawn() & EACH) * drawer);
            }
            return Wins::from(state.left) * decided(next);
        }
        let totals = self.counter.totals(&next);
        if totals.turns.run_short(&mut tally.cuts) {
            return 0;
        }
        // One bit for each card that can be drawn: in the byte of its place, the bit of its suit.
        let (mut cards, mut held) = (0, 0);
        for (suit, run) in next.suits.into_iter().enumerate() {
            cards |= ((run.undrawn() | run.undrawn() >> 1) & EACH) << suit;
            held |= run.held() << suit;
        }
        // Solitaire takes trash and the twins of held cards alike.
        let trash = state.left - totals.undrawn;
        let usual = match trash > 0 || cards & held != 0 {
            true => self.solitaire.wins(totals.cards),
            false => 0,
        };
        if trash > 0
            && !tally.cuts.note_if(usual == 0, Cut::Solitaire)
            && !totals.turns.rule_out(&mut tally.cuts)
        {
            add(Outcome {
                ways: trash.into(),
                state: next,
                bounds: Bounds::at_most(usual),
            });
        }
        let twins = if usual > 0 { cards & held } else { 0 };
        for (mut draws, are_twins) in [(twins, true), (cards & !held, false)] {
            while draws != 0 {
                let (suit, shift) = (
                    draws.trailing_zeros() as usize % 8,
                    draws.trailing_zeros() & 56,
                );
                draws &= draws - 1;
                tally.nodes += 1;
                let run = next.suits[suit];
                let mut drawn = Run((run.0 - (UNDRAWN << shift)) | drawer << shift);
                if state.narrowing > 0 && !GAMES[usize::from(state.narrowing)].1 {
                    drawn = drawn.without_twins();
                }
                let (before, after) = (*self.counter.suit(run), *self.counter.suit(drawn));
                if totals.turns.with(&before, &after).rule_out(&mut tally.cuts) {
                    continue;
                }
                let ceiling = match are_twins {
                    true => usual,
                    false => self
                        .solitaire
                        .wins(totals.cards.with(suit, &before, &after)),
                };
                if ceiling > 0 {
                    // A draw makes its suit's word smaller.
                    let (mut state, mut place) = (next, suit);
                    while place < 5 && next.suits[place + 1] > drawn {
                        state.suits[place] = next.suits[place + 1];
                        place += 1;
                    }
                    state.suits[place] = drawn;
                    add(Outcome {
                        ways: run.undrawn() >> shift & 3,
                        state,
                        bounds: Bounds::at_most(ceiling),
                    });
                }
            }
        }
        0
    }
}
