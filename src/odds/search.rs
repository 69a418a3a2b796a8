//! The search that every view shares: the best move, averaged over what can follow it.
//!
//! It tries the move with the highest ceiling first, and leaves a move once the draws that are still
//! open could not lift it over the best so far (Ballard's Star1).

use super::bounds::{Bounds, Wins};
use super::cuts::{Cut, Cuts};
use super::memo::{Key, Memo};

/// A game of moves and draws. A move's wins are the sum of its outcomes' wins, each times its ways.
pub(super) trait Model: Send {
    type State: Copy + Send + Sync;
    type Key: Key;
    type Move: Copy + Send;
    /// The nodes of a lane's round: far more than it takes to find the way back to where the last ended.
    const ROUND: u64;

    fn key(state: &Self::State) -> Self::Key;

    /// What is known without a search. It is exact once the game is decided.
    fn glance(&mut self, state: &Self::State, tally: &mut Tally) -> Bounds;

    /// Lists enough moves to include a best one, the likeliest first, each with a ceiling.
    fn moves(&mut self, state: &Self::State, tally: &mut Tally, add: impl FnMut(Self::Move, Wins));

    /// Lists the outcomes that need a search, the worst first, and returns the wins of the others.
    fn outcomes(
        &mut self,
        state: &Self::State,
        action: Self::Move,
        tally: &mut Tally,
        add: impl FnMut(Outcome<Self::State>),
    ) -> Wins;

    /// The same position in a game with fewer choices, which is worth no more and costs less. There
    /// are a few such games, from the cheapest at `step` 0.
    fn narrowed(state: &Self::State, step: u8) -> Option<Self::State>;
}

/// The work that a search has done.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    /// The positions looked at.
    pub(super) nodes: u64,
    /// The count of nodes at which the search unwinds, keeping what it has proven.
    pub(super) limit: u64,
    pub(super) cuts: Cuts,
}

impl Tally {
    #[inline(always)]
    pub(super) fn is_spent(&self) -> bool {
        self.nodes >= self.limit
    }
}

/// A position that can follow a move.
#[derive(Clone, Copy)]
pub(super) struct Outcome<S> {
    pub(super) ways: u64,
    pub(super) state: S,
    pub(super) bounds: Bounds,
}

impl<S> Outcome<S> {
    #[inline(always)]
    pub(super) fn sum(outcomes: &[Self]) -> Bounds {
        outcomes
            .iter()
            .fold(Bounds::default(), |sum, it| sum.plus(it.ways, it.bounds))
    }
}

#[derive(Clone, Copy)]
struct Choice<M> {
    action: M,
    bounds: Bounds,
    /// Once they are listed, its outcomes' places on the stack, and the wins of the others.
    outcomes: Option<(usize, usize, Wins)>,
}

/// One thread's search. It reads a shared memo, and writes to its own.
pub(super) struct Search<M: Model> {
    pub(super) model: M,
    pub(super) memo: Memo<M::Key>,
    /// The search unwinds once its memo is this large, and on the way adds an entry for each turn.
    pub(super) most_entries: usize,
    pub(super) tally: Tally,
    /// The moves and outcomes of each position on the current path.
    choices: Vec<Choice<M::Move>>,
    outcomes: Vec<Outcome<M::State>>,
    keys: Vec<(u32, M::Key)>,
}

impl<M: Model> Search<M> {
    pub(super) fn new(model: M) -> Self {
        Self {
            model,
            memo: Memo::default(),
            most_entries: usize::MAX,
            tally: Tally::default(),
            choices: Vec::new(),
            outcomes: Vec::new(),
            keys: Vec::new(),
        }
    }

    #[inline(always)]
    fn recall(&self, shared: &Memo<M::Key>, hash: u32, key: &M::Key) -> Option<Bounds> {
        match self.memo.get(hash, key) {
            None if shared.len() > 0 => shared.get(hash, key),
            own => own,
        }
    }

    /// Narrows what is `known` until it is exact, or no more than `alpha`, or the nodes are spent.
    pub(super) fn solve(
        &mut self,
        shared: &Memo<M::Key>,
        state: &M::State,
        known: Bounds,
        alpha: Wins,
    ) -> Bounds {
        let key = M::key(state);
        let hash = key.hash();
        let known = self
            .recall(shared, hash, &key)
            .map_or(known, |it| it.and(known));
        if known.settles(alpha) || self.tally.is_spent() {
            return known;
        }
        let start = self.tally.nodes;
        let found = self.best_move(shared, state, known, alpha);
        let cost = (self.tally.nodes - start + 1).ilog2();
        self.memo.learn(hash, key, found, cost as u8);
        if self.memo.len() >= self.most_entries {
            self.tally.limit = 0;
        }
        found
    }

    #[inline(always)]
    fn best_move(
        &mut self,
        shared: &Memo<M::Key>,
        state: &M::State,
        mut known: Bounds,
        alpha: Wins,
    ) -> Bounds {
        let (first, first_outcome) = (self.choices.len(), self.outcomes.len());
        self.model.moves(state, &mut self.tally, |action, ceiling| {
            let (bounds, outcomes) = (Bounds::at_most(ceiling.min(known.high)), None);
            self.choices.push(Choice {
                action,
                bounds,
                outcomes,
            });
        });
        loop {
            let (mut best, mut high) = (first, known.low);
            for (index, choice) in (first..).zip(&self.choices[first..]) {
                if choice.bounds.high > high {
                    (best, high) = (index, choice.bounds.high);
                }
            }
            known.high = high;
            if known.settles(alpha) || self.tally.is_spent() {
                self.tally.cuts.note_if(
                    self.choices[first..]
                        .last()
                        .is_some_and(|it| it.outcomes.is_none()),
                    Cut::Moves,
                );
                break;
            }
            let bounds = match self.choices[best].outcomes {
                Some((from, to, wins)) => self.weigh(shared, from..to, wins, alpha.max(known.low)),
                None => self.expand(shared, state, best),
            };
            self.choices[best].bounds = self.choices[best].bounds.and(bounds);
            known.low = known.low.max(bounds.low);
        }
        self.choices.truncate(first);
        self.outcomes.truncate(first_outcome);
        known
    }

    /// Lists a move's outcomes, with what the memos know of them.
    #[inline(always)]
    fn expand(&mut self, shared: &Memo<M::Key>, state: &M::State, choice: usize) -> Bounds {
        let (from, action) = (self.outcomes.len(), self.choices[choice].action);
        let large = if shared.len() > self.memo.len() {
            shared
        } else {
            &self.memo
        };
        self.keys.clear();
        let wins = self.model.outcomes(
            state,
            action,
            &mut self.tally,
            #[inline(always)]
            |outcome| {
                let key = M::key(&outcome.state);
                let hash = key.hash();
                large.fetch_slot(hash);
                self.keys.push((hash, key));
                self.outcomes.push(outcome);
            },
        );
        self.keys.iter().for_each(|it| large.fetch_entry(it.0));
        let mut sum = Bounds::exactly(wins);
        for (index, (hash, key)) in (from..).zip(&self.keys) {
            if let Some(bounds) = self.recall(shared, *hash, key) {
                self.outcomes[index].bounds = self.outcomes[index].bounds.and(bounds);
            }
            sum = sum.plus(self.outcomes[index].ways, self.outcomes[index].bounds);
        }
        self.choices[choice].outcomes = Some((from, self.outcomes.len(), wins));
        sum
    }

    /// The same as [`Self::solve`] for the sum of some `wins` and the outcomes at these places.
    #[inline(always)]
    fn weigh(
        &mut self,
        shared: &Memo<M::Key>,
        places: std::ops::Range<usize>,
        wins: Wins,
        alpha: Wins,
    ) -> Bounds {
        let mut sum = Outcome::sum(&self.outcomes[places.clone()]).plus(1, Bounds::exactly(wins));
        for index in places {
            if self.outcomes[index].bounds.is_exact() {
                continue;
            } else if sum.high <= alpha {
                self.tally.cuts.note(Cut::Draws);
                break;
            }
            let Outcome {
                ways,
                state,
                bounds,
            } = self.outcomes[index];
            let others = sum.less(ways, bounds);
            let short = alpha.saturating_sub(others.high);
            let bar = if ways == 1 {
                short
            } else {
                short / Wins::from(ways)
            };
            self.outcomes[index].bounds = self.solve(shared, &state, bounds, bar);
            sum = others.plus(ways, self.outcomes[index].bounds);
        }
        sum
    }
}
