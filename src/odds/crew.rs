//! Many positions settled on several threads, with one memo and the same result on any number of them.
//!
//! The work goes in rounds. In each, a fixed number of *lanes* search a fixed number of nodes. They
//! read the shared memo and write their own, which join it in order once the round is over.

use super::bounds::Bounds;
use super::cuts::{Cut, Cuts};
use super::memo::{Key, Memo};
use super::search::{Model, Outcome, Search, Tally};
use crate::work::{Hook, parallel};

/// With more cards undrawn than this, a search that takes `PATIENCE` nodes seldom ends at all. So it
/// then makes sure of a narrow range, as any search does once half its budget is gone.
const DEEP: u8 = 14;
const PATIENCE: u64 = 5_000_000;

/// The nodes that a question has left, and who watches it.
pub(super) struct Allowance<'h> {
    left: u64,
    pub(super) spent: u64,
    hook: &'h Hook,
    pub(super) cuts: Cuts,
    /// Whether a narrow range is worth any nodes.
    pub(super) takes_ranges: bool,
}

impl<'h> Allowance<'h> {
    pub(super) fn new(nodes: u64, hook: &'h Hook) -> Self {
        Self {
            left: nodes,
            spent: 0,
            hook,
            cuts: Cuts::default(),
            takes_ranges: true,
        }
    }

    fn is_spent(&self) -> bool {
        self.left == 0 || self.hook.is_cancelled()
    }

    fn charge(&mut self, tally: &mut Tally) {
        let Tally { nodes, cuts, .. } = std::mem::take(tally);
        (self.left, self.spent) = (self.left.saturating_sub(nodes), self.spent + nodes);
        self.cuts.add(cuts);
    }
}

pub(super) struct Crew<M: Model> {
    shared: Memo<M::Key>,
    lanes: Vec<Search<M>>,
}

impl<M: Model> Crew<M> {
    /// A lane for each model, and memos that stay within `bytes`.
    pub(super) fn new(models: impl Iterator<Item = M>, bytes: usize) -> Self {
        Self {
            // The lanes' own memos hold a round's entries, which is far less but for the smallest memory.
            shared: Memo::within(bytes - (bytes / 8).min(16 << 20)),
            lanes: models.map(Search::new).collect(),
        }
    }

    /// A position to be settled, with what is known of it at a glance.
    pub(super) fn outcome(
        &mut self,
        ways: u64,
        state: M::State,
        allowance: &mut Allowance,
    ) -> Outcome<M::State> {
        let lane = &mut self.lanes[0];
        let bounds = lane.model.glance(&state, &mut lane.tally);
        allowance.charge(&mut lane.tally);
        Outcome {
            ways,
            state,
            bounds,
        }
    }

    /// Makes these outcomes exact, the first ones first, or narrows them as far as the allowance goes.
    pub(super) fn settle(
        &mut self,
        outcomes: &mut [&mut Outcome<M::State>],
        allowance: &mut Allowance,
    ) {
        let takes_ranges = allowance.takes_ranges;
        let is_deep = outcomes
            .first()
            .is_some_and(|it| M::key(&it.state).depth() > DEEP);
        let patience = if is_deep { PATIENCE } else { u64::MAX };
        self.search(outcomes, patience.min(allowance.left / 2), allowance);
        for step in (0..).take_while(|_| takes_ranges) {
            let mut open = Vec::from_iter(outcomes.iter_mut().filter(|it| !it.bounds.is_exact()));
            let narrowed = open.iter().map(|it| {
                let (state, bounds) = (
                    M::narrowed(&it.state, step)?,
                    Bounds::at_most(it.bounds.high),
                );
                Some(Outcome {
                    state,
                    bounds,
                    ..***it
                })
            });
            let narrowed: Option<Vec<_>> = narrowed.collect();
            let Some(mut narrowed) = narrowed.filter(|it| !it.is_empty() && !allowance.is_spent())
            else {
                break;
            };
            self.search(&mut Vec::from_iter(&mut narrowed), u64::MAX, allowance);
            for (outcome, narrowed) in open.iter_mut().zip(narrowed) {
                if allowance
                    .cuts
                    .note_if(narrowed.bounds.low > outcome.bounds.low, Cut::Narrowed)
                {
                    outcome.bounds.low = narrowed.bounds.low;
                }
            }
        }
        self.search(outcomes, u64::MAX, allowance);
    }

    fn search(
        &mut self,
        outcomes: &mut [&mut Outcome<M::State>],
        nodes: u64,
        allowance: &mut Allowance,
    ) {
        let (start, mut width) = (allowance.spent, 1);
        while !allowance.is_spent() && allowance.spent - start < nodes {
            let open = outcomes.iter_mut().filter(|it| !it.bounds.is_exact());
            let mut shares: Vec<Vec<&mut Outcome<M::State>>> = Vec::new();
            for (number, outcome) in open.take(M::ROUND as usize).enumerate() {
                shares.resize_with(shares.len().max(number % width + 1), Vec::new);
                shares[number % width].push(outcome);
            }
            if shares.is_empty() {
                return;
            }
            let left = allowance.left.min(nodes - (allowance.spent - start));
            self.round(shares, left);
            self.lanes
                .iter_mut()
                .for_each(|lane| allowance.charge(&mut lane.tally));
            allowance.hook.report("nodes", allowance.spent, None);
            // Most questions are over within a round, and so never wake another thread.
            width = self.lanes.len();
        }
    }

    fn round(&mut self, mut shares: Vec<Vec<&mut Outcome<M::State>>>, left: u64) {
        let limit = M::ROUND.min(left.div_ceil(shares.len() as u64));
        let room = self.shared.room() / shares.len();
        let work =
            |lane: &mut Search<M>, share: Vec<&mut Outcome<M::State>>, shared: &Memo<M::Key>| {
                (lane.tally.limit, lane.most_entries) = (limit, lane.memo.len() + room);
                for outcome in share {
                    outcome.bounds = lane.solve(shared, &outcome.state, outcome.bounds, 0);
                    if lane.tally.is_spent() {
                        break;
                    }
                }
            };
        if shares.len() == 1 {
            let lane = &mut self.lanes[0];
            std::mem::swap(&mut lane.memo, &mut self.shared);
            work(lane, shares.remove(0), &self.shared);
            return std::mem::swap(&mut lane.memo, &mut self.shared);
        }
        parallel::map(self.lanes.iter_mut().zip(shares), |(lane, share)| {
            work(lane, share, &self.shared)
        });
        self.lanes
            .iter_mut()
            .for_each(|lane| self.shared.absorb(&mut lane.memo));
    }
}
