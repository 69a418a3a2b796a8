//! The review of one game.

use serde_json::{Value, json};

use crate::formats::live::{Ending, Style};
use crate::loss::MoveVerdict;
use crate::report::numbers::{at_least, counted, range};
use crate::report::rows::row_each;
use crate::report::{Bar, Chart, Document, Layout, Replay, Report, Tone};
use crate::task::habits::SHOWN_GAMES;
use crate::task::losing_move::by_rule;
use crate::task::words::table_words;
use crate::task::{BetterLine, LosingMove, LuckSplit, Review, ReviewFinding};

pub(super) const LUCK_METHOD: &str = "Expected losses compare the move with its alternative over other orders \
    of the undrawn cards, both followed by perfect play with every card known.";

pub(super) const ASSUMES: &str =
    "no convention beyond the chop, the oldest unclued card; slot 1 is the newest";

/// What every row says of the game as a whole.
const GAME_COLUMNS: &str =
    "file line max best upper score recorded ending undecided deal_reason rules";
const LOSS_COLUMNS: &str =
    "turn points reason player move before after better tokens pace site_max knew";

const FINDING_COLUMNS: &str = "strike verdict kind cause_turn cause_player advice";

/// The address of a game, by its number from 1, if the page shows it.
pub(super) fn game_address(number: u64) -> Option<String> {
    (number <= SHOWN_GAMES as u64).then(|| format!("game-{number}"))
}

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
    if let Some(first) = review.first_loss() {
        let cause = first.cause_turn.filter(|&it| it != first.turn);
        let cause = cause.map(|turn| format!(", on turn {turn}"));
        document.finding(format_args!(
            "The maximum went on turn {}: {}{}.",
            first.turn,
            first.kind.words(),
            cause.unwrap_or_default()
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
    if review.findings.as_ref().is_some_and(|it| !it.is_empty()) {
        document.fact("Assumes", ASSUMES);
    }
    for remark in &review.remarks {
        document.fact("Note", remark);
    }
    document
}

/// A finding in full, with the loss of its turn if there is one.
fn account(review: &Review, finding: &ReviewFinding, lost: Option<&LosingMove>) -> String {
    let event = match (lost, &finding.player, &finding.made) {
        (Some(lost), ..) => lost.event(),
        (None, Some(player), Some(made)) => {
            let rule = by_rule(finding.rule.as_deref());
            format!("{player} {made}{rule}, which cost a strike and no point")
        }
        _ => String::new(),
    };
    let (verdict, kind) = (finding.verdict.name(), finding.kind.words());
    let table = table_words(
        &review
            .game
            .at_turn(finding.turn)
            .expect("a turn of the game"),
    );
    let mut text = format!("{event}; verdict: {verdict}, {kind} ({table}).");
    if let Some((turn, advice)) = finding.advice.as_ref().and_then(|it| it.split_once(": ")) {
        text += &match finding.cause_turn == Some(finding.turn) {
            true => format!(" {advice}"),
            false => format!(" On {turn} {advice}"),
        };
    }
    text.extend(finding.remark.iter().map(|it| format!(" {it}")));
    text + &(lost.and_then(|it| it.luck?.sentence())).unwrap_or_default()
}

/// One turn that a review stops at.
struct Item<'a> {
    turn: usize,
    tone: Tone,
    text: String,
    cause_turn: Option<usize>,
    lost: Option<&'a LosingMove>,
}

/// The findings, and as the ledger has them the losses that have none.
fn items(review: &Review) -> Vec<Item<'_>> {
    let unjudged = (review.losses.iter()).filter(|lost| review.finding(lost.turn).is_none());
    let losses = unjudged.map(|lost| Item {
        turn: lost.turn,
        tone: Tone::Bad,
        text: format!("{} {}", lost.sentence, lost.context(&review.game)),
        cause_turn: None,
        lost: Some(lost),
    });
    let findings = review.judged().into_iter().flatten().map(|finding| {
        let lost = review.losses.iter().find(|it| it.turn == finding.turn);
        Item {
            turn: finding.turn,
            tone: match finding.verdict {
                MoveVerdict::Error | MoveVerdict::Team => Tone::Bad,
                MoveVerdict::Risk => Tone::Open,
                _ => Tone::Plain,
            },
            text: account(review, finding, lost),
            cause_turn: finding.cause_turn.filter(|&it| it != finding.turn),
            lost,
        }
    });
    findings.chain(losses).collect()
}

/// Lists those turns. `page` is what the address of a turn starts with, if they go on one.
fn add_items(review: &Review, document: &mut Document, page: Option<&str>) {
    let on_page = page.is_some();
    for item in items(review) {
        document.verdict(item.tone, &format!("turn {}", item.turn), item.text);
        if let Some(start) = page {
            document.at(format!("{start}turn-{}", item.turn));
            if let Some(turn) = item.cause_turn {
                document.link(
                    format_args!("The table on turn {turn}"),
                    format!("#{start}turn-{turn}"),
                );
            }
        }
        let Some(lost) = item.lost else {
            continue;
        };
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
                    if on_page {
                        " with every card known, on hanab.live"
                    } else {
                        ""
                    }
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
    if review.findings.is_some() {
        for item in items(review) {
            replay.note(item.turn, review.on_page(&item.text));
        }
    }
    if !review.game.rule_names.is_empty() {
        replay.rules(review.game.rule_names.iter().map(String::as_str), |_| None);
    }
    (replay.focus, replay.link) = (focus, review.game.link(Style::Named).ok());
    replay
}

/// A game's page. Where it is one of several, the addresses of its turns start with its own.
pub(super) fn page(review: &Review, address: Option<&str>) -> Document {
    let mut document = opening(review, true);
    let moves = (review.losses.iter()).map(|lost| {
        let words = review
            .finding(lost.turn)
            .map_or(lost.reason.words(), |it| it.kind.words());
        (format!("turn {}: {words}", lost.turn), lost.points.into())
    });
    let unplaced = [review.unavoidable(), review.undecided].map(f64::from);
    let start = address.map(|it| format!("{it}-")).unwrap_or_default();
    let (mut turns, mut board) = (Document::default(), Document::default());
    add_items(review, &mut turns, Some(&start));
    if review.score < review.max {
        turns.chart(waterfall(review.max.into(), unplaced, moves, 0));
    }
    let mut replay = replay(review, None);
    replay.address = address.map(String::from);
    board.replay(replay);
    document.beside(turns, board);
    document.append(ending(review, Some(&start)));
    document.reworded(|text| review.on_page(text))
}

fn ending(review: &Review, page: Option<&str>) -> Document {
    review
        .story
        .as_ref()
        .map(|it| it.within_review(page))
        .unwrap_or_default()
}

impl Review {
    /// A row for each finding and any stop, with the name of its game.
    fn finding_rows(&self) -> Vec<Value> {
        let game = json!({"file": self.file, "line": self.line, "findings": self.judged().map(Vec::from_iter)});
        let mut rows = row_each(game, "findings");
        for row in &mut rows {
            (row["rule"], row["id"]) = (row["rule"].clone(), json!(self.id));
        }
        rows
    }

    /// The columns that a losing move has in the rows of `losses` too, and not in the JSON.
    fn shared_columns(&self, lost: Option<&LosingMove>) -> [(&'static str, Value); 6] {
        let before = lost.map(|it| it.position(&self.game));
        let card = lost.and_then(|it| it.loss.card);
        [
            ("id", json!(self.id)),
            ("seat", json!(lost.map(|it| it.loss.seat))),
            ("rule", json!(lost.and_then(|it| it.rule.as_ref()))),
            (
                "card",
                json!(card.map(|it| self.game.rules().variant().card_name(it))),
            ),
            ("deck", json!(before.map(|it| it.deck_left()))),
            ("strikes", json!(before.map(|it| it.strikes()))),
        ]
    }
}

impl Report for Review {
    fn document(&self) -> Document {
        let mut document = opening(self, false);
        add_items(self, &mut document, None);
        document.append(ending(self, None));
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
        let row = |place: usize| {
            let loss = &game["losses"][place];
            let more = on_request
                .iter()
                .filter_map(Value::as_object)
                .flat_map(|it| it.keys());
            let of_loss = LOSS_COLUMNS
                .split(' ')
                .chain(more.map(String::as_str))
                .chain(["tokens_exact"]);
            let cells = GAME_COLUMNS.split(' ').map(|key| (key, game[key].clone()));
            let finding = json!(
                loss["turn"]
                    .as_u64()
                    .and_then(|it| self.finding(it as usize))
            );
            let of_finding = FINDING_COLUMNS
                .split(' ')
                .filter(|_| self.findings.is_some());
            cells
                .chain(of_loss.map(|key| (key, loss[key].clone())))
                .chain(of_finding.map(|key| (key, finding[key].clone())))
                .chain(self.shared_columns(self.losses.get(place)))
                .collect()
        };
        (0..self.losses.len().max(1)).map(row).collect()
    }

    fn rows_of(&self, kind: &str) -> Option<Vec<Value>> {
        match kind.to_ascii_lowercase().as_str() {
            "findings" => Some(self.finding_rows()),
            "games" => {
                let game = json!(self);
                let keys = GAME_COLUMNS.split(' ').chain(["id", "turns", "strikes"]);
                Some(vec![keys.map(|key| (key, game[key].clone())).collect()])
            }
            "losses" if self.losses.is_empty() => Some(Vec::new()),
            "losses" => Some(self.rows()),
            _ => None,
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
