//! Where a recorded game lost points, and why.

use serde::Serialize;

use super::endings::{EndingStory, EndingsRequest};
use super::finding::ReviewFinding;
use super::input::{Input, Worker};
use super::losing_move::{LosingMove, LuckSplit};
use super::request::{Error, RuleChoices, check_count};
use super::words::{in_site_letters, listed, variant_title};
use crate::analysis::Work;
use crate::formats::entries::{Entry, InputError};
use crate::formats::input::{NEEDS_PLAYERS, Subject};
use crate::formats::live::Game;
use crate::loss::verdict::{Scales, judge};
use crate::loss::{Ledger, Luck, efficiency};

const NO_MOVES: &str = "a deal or a position has no moves to review: use `hanahat solve`";
/// The most undrawn cards, and the nodes for each turn, with which a review tells the ending.
const STORY_REACH: usize = 12;
const STORY_BUDGET: u64 = 300_000;

/// What [`review`] is asked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ReviewRequest {
    /// One hanab.live export or replay link, or one line of a log.
    pub input: Input,
    /// Give the ledger alone, which is far quicker: no findings, and no story.
    pub ledger: bool,
    /// For each losing move, also give a line that keeps the score.
    pub line: bool,
    /// Split each loss into what was to be expected and the order of the deck, over at most this
    /// many orders.
    pub luck: Option<u64>,
    /// Chooses those orders.
    pub seed: u64,
    /// Choices that override the game's own options.
    pub rules: RuleChoices,
    /// The budget, the memory and the hook.
    pub work: Work,
}

/// Where one game's points went.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Review {
    /// The name of the input.
    pub file: String,
    /// The game's line in it.
    pub line: Option<u64>,
    /// Its number on the site or in its log, if it has one.
    pub id: Option<u64>,
    /// The score with every stack complete.
    pub max: u8,
    /// The highest score that a line from the deal was found for.
    pub best: u8,
    /// No line from the deal scores more.
    pub upper: u8,
    /// The cards that the team played.
    pub score: u8,
    /// The score that the site records.
    pub recorded: u8,
    /// How the record ends, as [`Ending`](crate::formats::live::Ending) displays.
    pub ending: String,
    /// The points that the solver could not place.
    pub undecided: u8,
    /// Why the deal could not reach the maximum.
    pub deal_reason: Option<String>,
    /// The rules in force.
    pub rules: String,
    /// The players, in seat order.
    pub players: Vec<String>,
    /// The moves made.
    pub turns: usize,
    /// The misplays among them.
    pub strikes: u8,
    /// What had to be assumed in reading the game.
    pub remarks: Vec<String>,
    /// The turns that cost points, in order.
    pub losses: Vec<LosingMove>,
    /// The cards played, and the needed ones left clued in a hand.
    pub cards_gotten: u8,
    /// The clues given, the bombs, and the stacks finished at 8 tokens.
    pub clues_spent: u8,
    /// A verdict on each losing move and each strike, unless only the ledger was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub findings: Option<Vec<ReviewFinding>>,
    /// The same of a record that stops with points still to play for, which is no move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stop: Option<ReviewFinding>,
    /// The chance through the last turns, if any is within reach.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub story: Option<EndingStory>,
    #[serde(skip)]
    pub(crate) game: Game,
    #[serde(skip)]
    pub(crate) with_lines: bool,
    #[serde(skip)]
    pub(crate) with_luck: bool,
}

/// Charges each point that a game missed to the deal or to one move, and traces each such move and
/// each strike to its cause. Once cancelled, it leaves the points that it has not placed `undecided`,
/// and gives no findings.
pub fn review(request: ReviewRequest) -> Result<Review, Error> {
    request.check()?;
    (request.input).answer(&request.rules, &request.work, |worker, entry| {
        request.on(worker, entry)
    })
}

impl ReviewRequest {
    /// The losses and the findings, without lines or luck.
    pub fn new(input: impl Into<Input>) -> Self {
        Self {
            input: input.into(),
            ledger: false,
            line: false,
            luck: None,
            seed: 0,
            rules: RuleChoices::default(),
            work: Work::default(),
        }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        check_count("orders", self.luck)
    }

    pub(crate) fn on(&self, worker: &mut Worker, entry: &Entry) -> Result<Review, InputError> {
        self.in_steps(worker, entry, |_| {})
    }

    /// `so_far` sees the review before each slow step: with its ledger, and then with each finding.
    pub(crate) fn in_steps(
        &self,
        worker: &mut Worker,
        entry: &Entry,
        mut so_far: impl FnMut(&Review),
    ) -> Result<Review, InputError> {
        let game = match worker.parser.parse(entry) {
            Ok(Subject::Game(game)) => *game,
            Err(error) if error.cause != NEEDS_PLAYERS => return Err(error),
            _ => return Err(entry.origin.error(NO_MOVES)),
        };
        let (solver, start) = (&mut worker.solver, game.start());
        let ledger = Ledger::new(solver, &start, game.moves()).expect("a game's moves are legal");
        let deal = (ledger.unavoidable > 0).then(|| solver.score(&start));
        let (mut best, mut upper) = (ledger.best, ledger.max - ledger.unavoidable);
        // The cards of a speedrun that did not finish are no score, and may be more than any is.
        if let Some(deal) = deal
            .as_ref()
            .filter(|_| game.rules().options().speedrun && best == ledger.score)
        {
            (best, upper) = (deal.best, upper.min(deal.upper));
        }
        let total = Some(ledger.losses.len() as u64);
        let losses = (1..).zip(&ledger.losses).map(|(done, loss)| {
            let mut lost = LosingMove::new(&game, *loss, None, solver);
            let weigh =
                |orders| Luck::weigh(solver, &lost.position(&game), loss, orders, self.seed);
            lost.luck = (self.luck.map(weigh)).map(|it| it.map(LuckSplit::new).unwrap_or_default());
            lost.line = self.line.then(|| lost.better_line(&game));
            self.work.hook.report("losses", done, total);
            lost
        });
        let losses = losses.collect();
        let (cards_gotten, clues_spent) = efficiency(&start, game.moves());
        let mut review = Review {
            file: entry.origin.source.to_string(),
            line: entry.origin.line,
            id: game.id,
            max: ledger.max,
            best,
            upper,
            score: ledger.score,
            recorded: game.recorded_score(),
            ending: game.ending().to_string(),
            undecided: ledger.undecided,
            deal_reason: deal
                .and_then(|deal| deal.reason)
                .map(|reason| reason.describe(&start)),
            rules: game.rules().to_string(),
            players: game.names().to_vec(),
            turns: game.moves().len(),
            strikes: game.end().strikes(),
            remarks: [&entry.skipped, game.remarks()].concat(),
            losses,
            cards_gotten,
            clues_spent,
            findings: None,
            stop: None,
            story: None,
            with_lines: self.line,
            with_luck: self.luck.is_some(),
            game: game.clone(),
        };
        if self.ledger {
            return Ok(review);
        }
        review.findings = Some(Vec::new());
        so_far(&review);
        let mut scales = Scales {
            solver: self.work(Scales::SOLVER_BUDGET).solver(),
            odds: self.work(Scales::ODDS_BUDGET).odds(game.rules()),
        };
        for judged in judge(&mut scales, &start, game.moves(), &ledger.losses) {
            match ReviewFinding::new(&game, &judged) {
                stop if stop.made.is_none() => review.stop = Some(stop),
                finding => review.findings.get_or_insert_default().push(finding),
            }
            so_far(&review);
        }
        drop(scales);
        // Moves that were weighed in part would get the wrong verdicts.
        if self.work.hook.is_cancelled() {
            (review.findings, review.stop) = (None, None);
        }
        review.story = self.story(entry, &game);
        Ok(review)
    }

    /// The same limits with a budget of their own, so that `--budget` moves no verdict.
    fn work(&self, budget: u64) -> Work {
        Work {
            budget: Some(budget),
            ..self.work.clone()
        }
    }

    fn story(&self, entry: &Entry, game: &Game) -> Option<EndingStory> {
        let is_near = |&turn: &usize| {
            game.at_turn(turn)
                .is_ok_and(|it| it.deck_left() <= STORY_REACH)
        };
        let request = EndingsRequest {
            turn: Some((1..=game.moves().len()).find(is_near)?),
            work: self.work(STORY_BUDGET),
            ..EndingsRequest::new(self.input.clone())
        };
        let subject = Subject::Game(Box::new(game.clone()));
        request.tell(entry, &subject, Vec::new()).ok()
    }
}

impl Review {
    /// Most files hold one game, so their first line goes without saying.
    pub(crate) fn name(&self) -> String {
        match (self.line, self.id) {
            (_, Some(id)) if self.game.is_logged => format!("{}, game {id}", self.file),
            (Some(line @ 2..), _) => format!("{}, line {line}", self.file),
            _ => self.file.clone(),
        }
    }

    /// The findings and then the stop, unless there is only the ledger.
    pub(crate) fn judged(&self) -> Option<impl Iterator<Item = &ReviewFinding>> {
        Some(self.findings.as_ref()?.iter().chain(&self.stop))
    }

    pub(crate) fn finding(&self, turn: usize) -> Option<&ReviewFinding> {
        self.judged()?.find(|it| it.turn == turn)
    }

    /// The finding that put the maximum out of reach.
    pub(crate) fn first_loss(&self) -> Option<&ReviewFinding> {
        self.finding(self.losses.first().filter(|it| it.before == self.max)?.turn)
    }

    /// Who moves on a turn of the game.
    pub(crate) fn mover(&self, turn: usize) -> &String {
        let position = self.game.at_turn(turn).expect("a turn of the game");
        &self.players[position.mover().index()]
    }

    /// The players and the variant.
    pub(crate) fn title(&self) -> String {
        let variant = variant_title(self.game.rules().variant());
        format!("{}: {variant}", listed(&self.players))
    }

    /// Words about this game, with its cards named as on a page.
    pub(crate) fn on_page(&self, text: &str) -> String {
        in_site_letters(self.game.rules().variant(), &self.players, text)
    }

    /// The points that no line could have scored.
    pub(crate) fn unavoidable(&self) -> u8 {
        self.max - self.upper.max(self.score)
    }
}
