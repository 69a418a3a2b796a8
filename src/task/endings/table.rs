//! Each move of one turn in the table's view, and as if the deck were seen after it.

use serde::Serialize;

use super::super::input::Worker;
use super::super::request::{Error, check_count};
use super::super::words::phrase;
use super::plan::PlanBranch;
use super::request::EndingsRequest;
use crate::analysis::{Endings, Outlook, Prospect};
use crate::formats::entries::{Entry, InputError, Origin};
use crate::formats::input::Subject;
use crate::game::{Move, Position};
use crate::odds::Chance;

const NEEDS_HAND: &str =
    "the table's view sees every hand, but the mover's has xx: give --view seat";

/// The moves of one turn. The chances are those of the table's view: every hand is seen, and the
/// order of the deck is not. The shares are upper bounds, which let the team see the deck after the move.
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
    /// `table`.
    pub view: &'static str,
    /// The score that the chances are of.
    pub chance_target: u8,
    /// The chance of the target under best play, or the least that it can be.
    pub chance: f64,
    /// The range that is sure to hold it. Its ends are equal once it is exact.
    pub chance_interval: [f64; 2],
    /// The exact chance, such as `4/5`.
    pub chance_fraction: Option<String>,
    /// Each play and discard, and one clue for all, in order of their chance.
    pub moves: Vec<WeighedMove>,
    /// If it was asked for, what to do after each draw. It is empty if the budget ran out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub plan: Option<Vec<PlanBranch>>,
    /// What had to be assumed in reading the input.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub remarks: Vec<String>,
    #[serde(skip)]
    pub(crate) subject: Subject<'static>,
}

/// What one move leads to. The intervals of the share and the mean cover the sampling, and any order
/// that was left open.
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
    /// `play`, `discard`, `clue` or `misplay`.
    pub action: &'static str,
    /// The card that leaves the hand or the deck.
    pub card: Option<String>,
    /// Its slot, from 0 for the oldest.
    pub slot: Option<usize>,
    /// The chance of the target under best play, or the least that it can be.
    pub chance: f64,
    /// The range that is sure to hold it. Its ends are equal once it is exact.
    pub chance_interval: [f64; 2],
    /// The exact chance, such as `4/5`.
    pub chance_fraction: Option<String>,
    #[serde(skip)]
    pub(crate) weighed: Chance,
    #[serde(skip)]
    pub(crate) of: Move,
}

/// Gives each move its chance of the target with the deck hidden, and the share of the deck's orders
/// in which the target stays in reach. Once cancelled, it gives the chances as ranges, and a smaller
/// sample or, of all the orders, counts those left as `unresolved`.
pub fn endings(request: EndingsRequest) -> Result<WeighedTurn, Error> {
    check_count("samples", Some(request.samples))?;
    check_count("orders", Some(request.max_orders))?;
    (request.input).answer(&request.rules, &request.work, |worker, entry| {
        request.at_table(worker, entry)
    })
}

impl EndingsRequest {
    pub(crate) fn at_table(
        &self,
        worker: &Worker,
        entry: &Entry,
    ) -> Result<WeighedTurn, InputError> {
        self.with_subject(worker, entry, |subject, remarks| {
            self.table_of(&entry.origin, subject, remarks)
        })
    }

    pub(super) fn table_of(
        &self,
        origin: &Origin,
        subject: &Subject,
        remarks: Vec<String>,
    ) -> Result<WeighedTurn, String> {
        let (position, made) = self.position(subject)?;
        if !subject.hidden().hand.is_empty() {
            return Err(NEEDS_HAND.into());
        }
        let shares = self.shares(&position, subject.hidden().deck);
        let mut odds = self.work.odds(position.rules());
        let best = |moves: &Vec<(Move, Chance)>| Chance::best(moves.iter().map(|it| it.1));
        let (target, chances) = self.aim(
            &position,
            |it| odds.moves(&position, it),
            |it| best(it).is_nil(),
        );
        let weighed =
            |(prospect, &(_, chance))| WeighedMove::new(&position, prospect, chance, made);
        let mut moves = Vec::from_iter(shares.moves.iter().zip(&chances).map(weighed));
        // Among equals, a misplay is the last thing to recommend.
        moves.sort_by(|a, b| {
            let by_chance = b.weighed.compare(&a.weighed);
            let misplays = |it: &WeighedMove| it.action == "misplay";
            let by_share = b
                .reachable
                .cmp(&a.reachable)
                .then(b.mean_best.total_cmp(&a.mean_best));
            by_chance.then(misplays(a).cmp(&misplays(b))).then(by_share)
        });
        let (chance, names) = (best(&chances), subject.names());
        let plan = (self.plan > 0).then(|| match chance.is_exact() {
            true => odds.plan(&position, target, self.plan),
            false => Vec::new(),
        });
        Ok(WeighedTurn {
            file: origin.source.to_string(),
            line: origin.line,
            turn: position.turn(),
            player: names[position.mover().index()].clone(),
            max: position.rules().variant().max_score(),
            target: shares.target,
            undrawn: position.deck_left(),
            orders: shares.orders,
            exact: shares.exact,
            seed: (!shares.exact).then(|| self.seed.to_string()),
            assumes: "perfect information afterwards",
            rules: position.rules().to_string(),
            view: "table",
            chance_target: target,
            chance: chance.interval()[0],
            chance_interval: chance.interval(),
            chance_fraction: chance.fraction(),
            moves,
            plan: plan.map(|it| it.iter().map(|it| PlanBranch::new(it, &names)).collect()),
            remarks,
            subject: subject.clone().into_owned(),
        })
    }

    /// The moves as if the deck were seen after them, in the order of [`Position::distinct_moves`].
    fn shares(&self, position: &Position, order_is_unknown: bool) -> Outlook {
        let endings = Endings {
            target: self.target,
            limit: self.max_orders,
            samples: self.samples,
            seed: self.seed,
            ..Endings::DEFAULT
        };
        let mut shares = endings.weigh_with(position, &self.work, self.work.hook.counter("orders"));
        for prospect in shares.moves.iter_mut().filter(|_| order_is_unknown) {
            prospect.real = (0, (position.played() | position.needed()).len() as u8);
        }
        shares
    }
}

impl WeighedMove {
    fn new(position: &Position, prospect: &Prospect, chance: Chance, made: Option<Move>) -> Self {
        let event = position.preview(prospect.action).expect("a legal move");
        let kinds_differ = position.distinct_clues().count() > 1;
        Self {
            words: label(position, prospect.action),
            made: match (made, prospect.action) {
                (Some(Move::Clue(_, made)), Move::Clue(_, clue)) => {
                    !kinds_differ || made.kind() == clue.kind()
                }
                _ => made == Some(prospect.action),
            },
            reachable: prospect.reachable,
            unresolved: prospect.open,
            share: prospect.share.value,
            share_interval: prospect.share.interval(),
            mean_best: prospect.mean_best.value,
            mean_best_interval: prospect.mean_best.interval(),
            real_best: prospect.real.0,
            real_upper: prospect.real.1,
            action: phrase(position.rules().variant(), &[], &event).0,
            card: event
                .card()
                .map(|card| position.rules().variant().card_name(card)),
            slot: event.slot().map(|slot| slot.index()),
            chance: chance.interval()[0],
            chance_interval: chance.interval(),
            chance_fraction: chance.fraction(),
            weighed: chance,
            of: prospect.action,
        }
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
