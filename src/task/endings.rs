//! Each move of one turn, weighed over the orders of the undrawn cards.

use serde::Serialize;

use super::input::{Input, Worker};
use super::request::{Error, RuleChoices, check_count};
use super::words::phrase;
use crate::analysis::{Endings, Prospect, Work};
use crate::formats::entries::{Entry, InputError};
use crate::formats::input::Subject;
use crate::game::{Move, Outcome, Position};

/// What [`endings`] is asked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct EndingsRequest {
    /// One game, deal or position.
    pub input: Input,
    /// The turn of a game whose moves to weigh; by default the one that a link names, or the first.
    pub turn: Option<usize>,
    /// The score to keep in reach; by default the highest that the discards allow.
    pub target: Option<u8>,
    /// Solve every order if there are at most this many, counting all trash as alike.
    pub max_orders: u64,
    /// The orders to sample where there are more.
    pub samples: u64,
    /// Chooses the sample.
    pub seed: u64,
    /// What the input leaves unsaid.
    pub rules: RuleChoices,
    /// The budget, the memory and the hook.
    pub work: Work,
}

/// The moves of one turn, each followed by perfect play with every card known.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct WeighedTurn {
    /// The name of the input.
    pub file: String,
    /// The entry's line in it.
    pub line: Option<u64>,
    /// The turn, from 1.
    pub turn: usize,
    /// Whose turn it is.
    pub player: String,
    /// The score with every stack complete.
    pub max: u8,
    /// The score that the shares are of.
    pub target: u8,
    /// The cards in the deck.
    pub undrawn: usize,
    /// The orders weighed, all equally likely.
    pub orders: u64,
    /// Whether those were all the orders.
    pub exact: bool,
    /// The seed of the sample, if they were not. It is text, since JavaScript would round it.
    pub seed: Option<String>,
    /// What the shares assume.
    pub assumes: &'static str,
    /// The rules in force.
    pub rules: String,
    /// Each play and discard, and one clue for all, best first.
    pub moves: Vec<WeighedMove>,
    /// What had to be assumed in reading the input.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub remarks: Vec<String>,
    #[serde(skip)]
    pub(crate) subject: Subject<'static>,
}

/// What one move leads to. Intervals cover the sampling, and any order that was left open.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct WeighedMove {
    /// The move, such as "play b5".
    #[serde(rename = "move")]
    pub words: String,
    /// Whether the recorded game made it.
    pub made: bool,
    /// The orders in which the target is known to stay in reach.
    pub reachable: u64,
    /// The orders in which that was left open.
    pub unresolved: u64,
    /// `reachable` as a share.
    pub share: f64,
    /// Its 95% interval.
    pub share_interval: [f64; 2],
    /// The mean of the best score found, which is too low if any order is unresolved.
    pub mean_best: f64,
    /// Its 95% interval.
    pub mean_best_interval: [f64; 2],
    /// The best score found with the deck as it really lies.
    pub real_best: u8,
    /// No line scores more with that deck.
    pub real_upper: u8,
}

/// Gives each move the share of the deck's orders in which the target stays in reach. Once
/// cancelled, it gives a smaller sample or, of all the orders, counts those left as `unresolved`.
pub fn endings(request: EndingsRequest) -> Result<WeighedTurn, Error> {
    check_count("samples", Some(request.samples))?;
    check_count("orders", Some(request.max_orders))?;
    (request.input).answer(&request.rules, &request.work, |worker, entry| {
        request.on(worker, entry)
    })
}

impl EndingsRequest {
    pub(crate) const MAX_ORDERS: u64 = Endings::DEFAULT.limit;
    pub(crate) const SAMPLES: u64 = Endings::DEFAULT.samples;

    /// The first turn, with the command's defaults.
    pub fn new(input: impl Into<Input>) -> Self {
        Self {
            input: input.into(),
            turn: None,
            target: None,
            max_orders: Self::MAX_ORDERS,
            samples: Self::SAMPLES,
            seed: 0,
            rules: RuleChoices::default(),
            work: Work::default(),
        }
    }

    pub(crate) fn on(&self, worker: &Worker, entry: &Entry) -> Result<WeighedTurn, InputError> {
        let (subject, origin) = (worker.parser.parse(entry)?, &entry.origin);
        let turn = subject.turn(self.turn);
        let position = subject.at_turn(turn).map_err(|it| origin.error(it))?;
        let max = position.rules().variant().max_score();
        if position.is_over() {
            return Err(origin.error(format!("the game is over before turn {turn}")));
        } else if let Some(target) = self.target.filter(|&target| target > max) {
            return Err(origin.error(format!("--target {target} is above the maximum of {max}")));
        }
        let endings = Endings {
            target: self.target,
            limit: self.max_orders,
            samples: self.samples,
            seed: self.seed,
            ..Endings::DEFAULT
        };
        let progress = self.work.hook.counter("orders");
        let mut weighed = endings.weigh_with(&position, &self.work, progress);
        let misplays = |it: &Prospect| {
            let event = position.preview(it.action);
            event.is_ok_and(|event| matches!(event.outcome, Outcome::Misplayed(_)))
        };
        // Among equals, a misplay is the last thing to recommend.
        weighed.moves.sort_by_key(misplays);
        weighed.moves.sort_by(|a, b| {
            let by_mean = b.mean_best.value.total_cmp(&a.mean_best.value);
            b.reachable.cmp(&a.reachable).then(by_mean)
        });
        let made = match &subject {
            Subject::Game(game) => game.moves().get(position.turn() - 1).copied(),
            _ => None,
        };
        let kinds_differ = position.distinct_clues().count() > 1;
        let worded = |it: &Prospect| WeighedMove {
            words: label(&position, it.action),
            made: match (made, it.action) {
                (Some(Move::Clue(_, made)), Move::Clue(_, clue)) => {
                    !kinds_differ || made.kind() == clue.kind()
                }
                _ => made == Some(it.action),
            },
            reachable: it.reachable,
            unresolved: it.open,
            share: it.share.value,
            share_interval: it.share.interval(),
            mean_best: it.mean_best.value,
            mean_best_interval: it.mean_best.interval(),
            real_best: it.real.0,
            real_upper: it.real.1,
        };
        Ok(WeighedTurn {
            file: origin.source.to_string(),
            line: origin.line,
            turn: position.turn(),
            player: subject.names().swap_remove(position.mover().index()),
            max,
            target: weighed.target,
            undrawn: position.deck_left(),
            orders: weighed.orders,
            exact: weighed.exact,
            seed: (!weighed.exact).then(|| self.seed.to_string()),
            assumes: "perfect information afterwards",
            rules: position.rules().to_string(),
            moves: weighed.moves.iter().map(worded).collect(),
            remarks: [&entry.skipped, subject.remarks()].concat(),
            subject: subject.into_owned(),
        })
    }
}

/// A legal move in words. Slot 0 holds the oldest card.
fn label(position: &Position, action: Move) -> String {
    let event = position.preview(action).expect("a legal move");
    let (Some(slot), Some(card)) = (event.slot(), event.card()) else {
        return match action {
            Move::PlayDeck => "play the last card from the deck".into(),
            Move::Clue(_, clue) if position.distinct_clues().count() > 1 => {
                format!("give any {} clue", clue.kind().name())
            }
            _ => "give any clue".into(),
        };
    };
    let (verb, name) = phrase(position.rules().variant(), &[], &event);
    let hand = position.hand(event.seat);
    match hand.cards().filter(|&it| it == card).count() {
        1 => format!("{verb} {name}"),
        _ => format!("{verb} {name} in slot {}", slot.index()),
    }
}
