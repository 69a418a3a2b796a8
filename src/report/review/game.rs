//! The review of one game.

use serde_json::{Value, json};

use crate::formats::live::{Ending, Style};
use crate::report::numbers::{at_least, counted, range};
use crate::report::{Bar, Chart, Document, Layout, Replay, Report, Tone};
use crate::task::{BetterLine, LuckSplit, Review};

pub(super) const LUCK_METHOD: &str = "Expected losses compare the move with its alternative over other orders \
    of the undrawn cards, both followed by perfect play with every card known.";

/// What every row says of the game as a whole.
const GAME_COLUMNS: &str =
    "file line max best upper score recorded ending undecided deal_reason rules";
const LOSS_COLUMNS: &str =
    "turn points reason player move before after better tokens pace site_max knew";

/// What became of a game that was stopped, from the site's name for it.
fn stop(condition: &str) -> &'static str {
    match condition {
        "timeout" => "ran out of time",
        "terminatedByPlayer" => "a player ended the game",
        "terminatedByVote" => "voted to end the game",
        "idleTimeout" => "left the game idle",
        "speedrunFail" => "lost the maximum in a speedrun",
        _ => "the game was stopped",
    }
}

/// The title, the finding and the rules.
fn opening(review: &Review, on_page: bool) -> Document {
    let (max, score, recorded) = (review.max, review.score, review.recorded);
    let mut document = Document::new(if on_page {
        review.title()
    } else {
        review.name()
    });
    document.finding(match review.game.ending() {
            Ending::Strikeout => format!(
                "The team played {score} of {max} cards and struck out, which the site records as {recorded}."
            ),
            Ending::Stopped(how) => format!(
                "The team played {score} of {max} cards and {}, which the site records as {recorded}.", stop(how)
            ),
            Ending::Unfinished => {
                format!("The team had played {score} of {max} cards where the record ends.")
            }
            _ => format!("The team scored {score} of {max}."),
        });
    let allowed = range(review.best, review.upper);
    let why = review
        .deal_reason
        .as_ref()
        .map(|reason| format!(": {reason}"));
    if score < max {
        document.finding(format_args!(
            "With every card known, the deal allowed {allowed}{}.",
            why.unwrap_or_default()
        ));
    }
    if !review.losses.is_empty() {
        let points: u8 = review.losses.iter().map(|it| it.points).sum();
        let (turns, points) = (review.losses.len() as u64, counted(points, "point"));
        document.finding(format_args!(
            "The team lost {}{points} on {}.",
            at_least(review.undecided > 0),
            counted(turns, "turn")
        ));
    }
    if review.undecided > 0 {
        let points = counted(review.undecided, "point");
        document.finding(format_args!(
            "The budget ran out with {points} undecided: raise --budget."
        ));
    }
    match on_page {
        true => document.fact("File", review.name()),
        false => document.fact("Players", review.players.join(", ")),
    };
    document.fact("Rules", &review.rules);
    for remark in &review.remarks {
        document.fact("Note", remark);
    }
    document
}

/// Lists the losses. `page` is what the address of a turn starts with, if they go on one.
fn add_losses(review: &Review, document: &mut Document, page: Option<&str>) {
    let on_page = page.is_some();
    for lost in &review.losses {
        let story = format!("{} {}", lost.sentence, lost.context(&review.game));
        document.verdict(Tone::Bad, &format!("turn {}", lost.turn), story);
        if let Some(start) = page {
            document.at(format!("{start}turn-{}", lost.turn));
        }
        let for_page = on_page.then(|| lost.better_line(&review.game));
        let Some(BetterLine { moves, link }) = for_page.or_else(|| lost.line.clone()) else {
            continue;
        };
        if !on_page && !moves.is_empty() {
            document.text(format_args!(
                "To keep {}: {}.",
                lost.before,
                moves.join("; ")
            ));
        }
        if let Some(link) = link {
            document.link(
                format_args!(
                    "The better line from turn {}{}",
                    lost.turn,
                    if on_page { ", on hanab.live" } else { "" }
                ),
                link,
            );
        }
    }
    if (review.losses.iter()).any(|lost| lost.luck.is_some_and(|luck| luck.orders.is_some())) {
        document.text(LUCK_METHOD);
    }
}

/// The game to step through, opening at the losing move of `focus` if one is given.
pub(super) fn replay(review: &Review, focus: Option<usize>) -> Replay {
    let title = match focus {
        Some(_) => format!("{} ({})", review.title(), review.name()),
        None => "Replay".into(),
    };
    let mut replay = Replay::new(
        title,
        &review.game,
        Layout::NewestFirst,
        review.best,
        &review.losses,
    );
    (replay.focus, replay.link) = (focus, review.game.link(Style::Named).ok());
    replay
}

/// A game's page. Where it is one of several, the addresses of its turns start with its own.
pub(super) fn page(review: &Review, address: Option<&str>) -> Document {
    let mut document = opening(review, true);
    let moves = (review.losses.iter()).map(|lost| {
        (
            format!("turn {}: {}", lost.turn, lost.reason),
            lost.points.into(),
        )
    });
    let unplaced = [review.unavoidable(), review.undecided].map(f64::from);
    if review.score < review.max {
        document.chart(waterfall(review.max.into(), unplaced, moves, 0));
    }
    let start = address.map(|it| format!("{it}-")).unwrap_or_default();
    add_losses(review, &mut document, Some(&start));
    let mut replay = replay(review, None);
    replay.address = address.map(String::from);
    document.replay(replay);
    document.reworded(|text| review.on_page(text))
}

impl Report for Review {
    fn document(&self) -> Document {
        let mut document = opening(self, false);
        add_losses(self, &mut document, None);
        document
    }

    fn page(&self) -> Document {
        page(self, None)
    }

    /// A row for each losing move, or one with empty cells for a game that has none.
    fn rows(&self) -> Vec<Value> {
        let game = json!(self);
        let on_request = [
            json!(self.with_luck.then(LuckSplit::default)),
            json!(self.with_lines.then(BetterLine::default)),
        ];
        let row = |loss: &Value| {
            let more = on_request
                .iter()
                .filter_map(Value::as_object)
                .flat_map(|it| it.keys());
            let of_loss = LOSS_COLUMNS
                .split(' ')
                .chain(more.map(String::as_str))
                .chain(["tokens_exact"]);
            let cells = GAME_COLUMNS.split(' ').map(|key| (key, game[key].clone()));
            cells
                .chain(of_loss.map(|key| (key, loss[key].clone())))
                .collect()
        };
        match self.losses.len() {
            0 => vec![row(&Value::Null)],
            losses => (0..losses)
                .map(|place| row(&game["losses"][place]))
                .collect(),
        }
    }
}

/// From the maximum down through the deal's share, the moves and what is undecided, to the score.
pub(super) fn waterfall(
    max: f64,
    [unavoidable, undecided]: [f64; 2],
    moves: impl Iterator<Item = (String, f64)>,
    digits: usize,
) -> Chart {
    let steps = [("the deal".into(), unavoidable, Tone::Plain)]
        .into_iter()
        .chain(moves.map(|(label, points)| (label, points, Tone::Bad)))
        .chain([("undecided".into(), undecided, Tone::Open)]);
    let (mut level, mut bars) = (max, Vec::new());
    for (label, points, tone) in steps.filter(|&(_, points, _)| points > 0.0) {
        let mut bar = Bar::new(label, points, format!("-{points:.digits$}"), tone);
        bar.span = [level, level - points];
        level -= points;
        bars.push(bar);
    }
    let title = format!("From {max:.digits$} down to {:.digits$}", level.max(0.0));
    Chart::bars(title, &bars)
}
