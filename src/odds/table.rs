//! The table's view: every hand is seen, and the order of the deck is not.

use super::bounds::{Bounds, MAX_UNDRAWN, orders};
use super::ceiling::Ceiling;
use super::chance::Chance;
use super::crew::{Allowance, Crew};
use super::cuts::{Cut, Cuts};
use super::draws::{Kinds, after, each_draw, result, waste};
use super::legal::{self, Legal};
use super::packed::{self, Packed};
use super::search::{Model, Outcome};
use crate::game::{Move, Position, Rules};
use crate::solver::Solver;
use crate::work::Hook;

/// The most threads that one question keeps busy. It is fixed, since it has a say in a range.
pub(super) const LANES: usize = 4;

/// An exact solver for the table's view. It keeps what it has proven, so use one for all the moves
/// and turns of a game. That makes later answers cheaper and their ranges narrower.
pub struct Odds<'r> {
    pub(super) rules: &'r Rules,
    pub(super) budget: u64,
    pub(super) memory: usize,
    pub(super) hook: Hook,
    packed: Option<Crew<Packed>>,
    legal: Option<Crew<Legal<'r>>>,
    nodes: u64,
    cuts: Cuts,
}

/// The positions that a question averages over, with the ways to each.
type Cases<'r> = Vec<(u64, Position<'r>)>;

impl<'r> Odds<'r> {
    /// With more cards undrawn than this, a chance is given as anything from 0 to 1.
    pub const MAX_UNDRAWN: usize = MAX_UNDRAWN;

    /// A solver for positions under these rules, with the [solver's budget](Solver::DEFAULT_BUDGET)
    /// and at most 768 MiB.
    pub fn new(rules: &'r Rules) -> Self {
        Self {
            rules,
            budget: Solver::DEFAULT_BUDGET,
            memory: 768 << 20,
            hook: Hook::default(),
            packed: None,
            legal: None,
            nodes: 0,
            cuts: Cuts::default(),
        }
    }

    /// The same solver, which gives a range once a question has taken this many nodes.
    #[must_use]
    pub fn with_budget(self, nodes: u64) -> Self {
        Self {
            budget: nodes,
            ..self
        }
    }

    /// The same solver, with its tables emptied and held to this many bytes, or to 1 MiB if that is
    /// more. Less memory may cost nodes or leave a range, but makes no answer wrong.
    #[must_use]
    pub fn with_memory(self, bytes: usize) -> Self {
        Self {
            memory: bytes.max(1 << 20),
            packed: None,
            legal: None,
            ..self
        }
    }

    /// The same solver, which the hook can cancel. A question then ends as if its budget had run out.
    #[must_use]
    pub fn with_hook(self, hook: Hook) -> Self {
        Self { hook, ..self }
    }

    /// The nodes that all its questions have taken.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Whether a rule has saved work yet. This is for tests.
    #[doc(hidden)]
    pub fn has_used(&self, cut: Cut) -> bool {
        self.cuts.has(cut)
    }

    /// The chance that the best play scores `target` or more. Panics on a position of other rules.
    pub fn chance(&mut self, position: &Position<'r>, target: u8) -> Chance {
        self.answer(position, target, &[None], true)[0]
    }

    /// The same for each legal play and discard, and then for one clue that stands for all. The
    /// position's own chance is the best of these. They share one budget, and the threads.
    pub fn moves(&mut self, position: &Position<'r>, target: u8) -> Vec<(Move, Chance)> {
        let moves = Vec::from_iter(position.distinct_moves());
        // A clue is the longest job, since it leaves the next player all their choices.
        let mut asked = moves.clone();
        asked.sort_by_key(|&it| (!matches!(it, Move::Clue(..)), waste(position, it)));
        // Moves that come to the same are asked once, or two lanes would search the same positions.
        let first_alike = |action| {
            asked
                .iter()
                .copied()
                .find(|&it| are_alike(position, it, action))
        };
        let asked = Vec::from_iter(
            asked
                .iter()
                .map(|&it| Some(it))
                .filter(|&it| it.and_then(first_alike) == it),
        );
        let chances = self.answer(position, target, &asked, true);
        let chance = |action| {
            let place = asked.iter().position(|&it| it == first_alike(action));
            (action, chances[place.expect("one of each was asked")])
        };
        moves.into_iter().map(chance).collect()
    }

    /// The chance of a position, or of one legal move, if the budget settles it.
    pub(super) fn exact(
        &mut self,
        position: &Position<'r>,
        target: u8,
        action: Option<Move>,
    ) -> Option<Chance> {
        Some(self.answer(position, target, &[action], false)[0]).filter(Chance::is_exact)
    }

    /// The chance of each move, or for `None` that of the position.
    fn answer(
        &mut self,
        position: &Position<'r>,
        target: u8,
        asked: &[Option<Move>],
        takes_ranges: bool,
    ) -> Vec<Chance> {
        let kinds = Kinds::new(position);
        let cases = |action: &Option<Move>| {
            let Some(action) = *action else {
                return vec![(1, *position)];
            };
            let (mut cases, kind) = (Vec::new(), |card| kinds.of(position, card));
            each_draw(position, action, kind, |ways, it| {
                cases.push((ways, after(it, action)))
            });
            cases
        };
        let questions = Vec::from_iter(asked.iter().map(cases));
        let (rules, memory, variant) = (self.rules, self.memory, self.rules.variant());
        assert!(position.rules() == rules, "a position of other rules");
        if position.deck_left() > MAX_UNDRAWN {
            return questions
                .iter()
                .map(|it| out_of_reach(it, target))
                .collect();
        }
        let mut allowance = Allowance::new(self.budget, &self.hook);
        allowance.takes_ranges = takes_ranges;
        let is_packed = rules.cards_move_alike()
            && (!rules.options().speedrun || target >= variant.max_score())
            && variant
                .faces()
                .iter()
                .all(|card| variant.copies().count(card) <= 3);
        let wins = if is_packed {
            self.legal = None;
            let lanes = (0..LANES).map(|_| Packed::new(rules, memory / 8 / LANES));
            let crew = self
                .packed
                .get_or_insert_with(|| Crew::new(lanes, memory / 8 * 7));
            let state =
                |it: &Position| packed::State::new(it, target).expect("at most three copies");
            wins(crew, &questions, state, target, &mut allowance)
        } else {
            self.packed = None;
            // One lane, since each would work out the same ceilings.
            let lane = std::iter::once_with(|| Legal {
                ceiling: Ceiling::new(rules, memory / 2),
            });
            let crew = self
                .legal
                .get_or_insert_with(|| Crew::new(lane, memory / 2));
            wins(
                crew,
                &questions,
                |it| legal::State::new(*it, target),
                target,
                &mut allowance,
            )
        };
        self.nodes += allowance.spent;
        self.cuts.add(allowance.cuts);
        let cases = orders(position.deck_left());
        wins.into_iter()
            .map(|wins| Chance { wins, cases })
            .collect()
    }
}

/// Whether two legal moves leave positions that the table's view does not tell apart.
pub(crate) fn are_alike(position: &Position, a: Move, b: Move) -> bool {
    let (hand, kinds) = (position.hand(position.mover()), Kinds::new(position));
    match (a, b) {
        (Move::Play(a), Move::Play(b)) | (Move::Discard(a), Move::Discard(b)) => {
            kinds.of(position, hand.card(a)) == kinds.of(position, hand.card(b))
        }
        _ => a == b,
    }
}

/// What can be said with too many cards to count their orders.
fn out_of_reach(cases: &Cases, target: u8) -> Chance {
    let position = &cases[0].1;
    match result(position, target) {
        Some(won) => Chance::certain(won),
        None if (position.played() | position.needed()).len() < target.into() => {
            Chance::certain(false)
        }
        None => Chance::UNKNOWN,
    }
}

fn wins<'r, M: Model>(
    crew: &mut Crew<M>,
    questions: &[Cases<'r>],
    state: impl Fn(&Position<'r>) -> M::State,
    target: u8,
    allowance: &mut Allowance,
) -> Vec<Bounds> {
    let mut outcome = |(ways, position): &(u64, Position<'r>)| {
        let mut outcome = crew.outcome(*ways, state(position), allowance);
        // The packed game does not know that a strikeout ends it.
        if let Some(won) = result(position, target) {
            outcome.bounds = Bounds::exactly(u128::from(won) * orders(position.deck_left()));
        }
        outcome
    };
    let mut outcomes: Vec<Vec<_>> = questions
        .iter()
        .map(|it| it.iter().map(&mut outcome).collect())
        .collect();
    crew.settle(
        &mut Vec::from_iter(outcomes.iter_mut().flatten()),
        allowance,
    );
    outcomes.iter().map(|it| Outcome::sum(it)).collect()
}
