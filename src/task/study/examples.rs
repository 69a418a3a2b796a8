//! Games that show a reason, solved so that a report has only to draw them.

use std::borrow::Cow;

use crate::analysis::{Example, Played, Run};
use crate::conventions::Decision;
use crate::formats::live::Game;
use crate::game::{Card, CardSet, Move, Rules, Seat, Slot};
use crate::loss::{FORFEIT, Ledger, Loss, Luck};
use crate::solver::{ReasonKind, Solution, Solver};
use crate::task::losing_move::LosingMove;

/// The causes that a report lists, and those of them that get an example.
pub(crate) const SHOWN_CAUSES: usize = 10;
const EXAMPLE_CAUSES: usize = 4;

/// The example games of each cause and reason, in the order in which the tally ranks those. There are
/// none unless they were asked for.
#[derive(Clone, Debug, Default)]
pub(crate) struct Examples {
    pub(crate) mishaps: Vec<Option<LostGame>>,
    pub(crate) lost: Vec<Vec<LostGame>>,
    pub(crate) short: Vec<(ReasonKind, Vec<ShortDeal>)>,
}

impl Examples {
    pub(super) fn solve(Run { plan, tally, .. }: &Run, solver: &mut Solver) -> Self {
        let mut solved = Self::default();
        for cause in tally.causes.ranked().iter().take(EXAMPLE_CAUSES) {
            solved
                .mishaps
                .push(LostGame::new(&cause.example.0, &plan.rules, solver));
        }
        for (&cause, _) in tally.losses.by_cause.ranked() {
            let games = tally.losses.examples.of(cause).iter();
            let games = games.filter_map(|it| LostGame::new(it, &plan.rules, solver));
            solved.lost.push(games.collect());
        }
        for (kind, _) in tally.bound.kinds() {
            let deals = tally.bound.examples.of(kind).iter();
            let deals = deals.filter_map(|it| ShortDeal::new(it, &plan.rules, solver));
            solved.short.push((kind, deals.collect()));
        }
        solved
    }
}

/// A convention's game with each of its losses.
#[derive(Clone, Debug)]
pub(crate) struct LostGame {
    pub(crate) index: u64,
    pub(crate) game: Game,
    /// The rule that chose each move.
    pub(crate) rules: Vec<Cow<'static, str>>,
    pub(crate) ledger: Ledger,
    pub(crate) losses: Vec<LosingMove>,
}

impl LostGame {
    /// It is replayed from the stored moves, however the convention plays today.
    fn new(example: &Example, rules: &Rules, solver: &mut Solver) -> Option<Self> {
        let game = Game::new(rules, example.start(rules)?.deal(), &example.moves).ok()?;
        let account = match game.end().is_over() {
            true => Ledger::scored,
            false => Ledger::forfeited,
        };
        let ledger = account(solver, &game.start(), game.moves()).ok()?;
        let losses = ledger.losses.iter().map(|&loss| {
            let rule = example.rules.get(loss.turn - 1).map_or(FORFEIT, |it| it);
            LosingMove::new(&game, loss, Some(rule), solver)
        });
        Some(Self {
            index: example.index,
            rules: example.rules.clone(),
            losses: losses.collect(),
            game,
            ledger,
        })
    }
}

/// A deal that falls short, played along its best line.
#[derive(Clone, Debug)]
pub(crate) struct ShortDeal {
    pub(crate) index: u64,
    pub(crate) game: Game,
    pub(crate) solution: Solution,
}

impl ShortDeal {
    fn new(example: &Example, rules: &Rules, solver: &mut Solver) -> Option<Self> {
        let start = example.start(rules)?;
        let solution = solver.solve(&start);
        Some(Self {
            index: example.index,
            game: Game::new(rules, start.deal(), &solution.line).ok()?,
            solution,
        })
    }
}

/// One losing move, with the game around it.
pub(crate) struct Story {
    pub(crate) index: u64,
    pub(crate) game: Game,
    pub(crate) log: Vec<Decision>,
    pub(crate) ledger: Ledger,
    pub(crate) lost: LosingMove,
    pub(crate) luck: Option<Luck>,
    /// Cards with their holders, and the faces that all held possible.
    pub(crate) known: Option<Vec<(Seat, Card, CardSet)>>,
}

impl Story {
    /// The story of the ledger's loss at `place`.
    pub(super) fn new(played: &Played, place: usize, solver: &mut Solver) -> Option<Self> {
        let (ledger, start) = (played.ledger?, played.start);
        let game = Game::new(start.rules(), start.deal(), &played.moves()).ok()?;
        let loss = ledger.losses[place];
        Some(Self {
            index: played.index,
            log: played.log.to_vec(),
            ledger: ledger.clone(),
            lost: LosingMove::new(&game, loss, Some(loss.decision(played.log).rule), solver),
            luck: played.luck.get(place).copied().flatten(),
            known: common_knowledge(played, &loss, &game.moves()[..loss.turn - 1]),
            game,
        })
    }
}

/// What the convention took each needed card, and the one moved, to be after these moves.
/// `None` if it keeps no such record.
fn common_knowledge(
    played: &Played,
    loss: &Loss,
    moves: &[Move],
) -> Option<Vec<(Seat, Card, CardSet)>> {
    let (mut position, rules) = (*played.start, played.start.rules());
    let mut mind = played.team?.team.seat(rules, loss.seat)?;
    for &action in moves {
        mind.observe(&position.view(loss.seat), &position.preview(action).ok()?);
        position.apply(action).ok()?;
    }
    let mut known = Vec::new();
    for seat in rules.seats() {
        for (slot, card) in position.hand(seat).cards().enumerate() {
            let faces = mind.public_faces(seat, Slot::new(slot))?;
            if position.needed().contains(card) || (seat, Some(card)) == (loss.seat, loss.card) {
                known.push((seat, card, faces));
            }
        }
    }
    Some(known)
}
