//! Where recorded games lost their points: one game, and a team's habits over many.

mod habits;
mod lapse;

pub(crate) use habits::Habits;
pub(crate) use lapse::Lapse;

use serde_json::{Map, Value, json};

use super::numbers::counted;
use super::solve::describe_line;
use super::{Bar, Chart, Document, Replay, Report, Tone};
use crate::formats::entries::Origin;
use crate::formats::live::{Ending, Game, Style};
use crate::loss::Ledger;

const LUCK_METHOD: &str = "Expected losses compare the move with its alternative over other orders \
    of the undrawn cards, both followed by perfect play with every card known.";

/// One game with its ledger.
#[derive(Clone)]
pub(crate) struct Review {
    pub(crate) origin: Origin,
    pub(crate) game: Game,
    pub(crate) ledger: Ledger,
    /// One for each of the ledger's losses.
    pub(crate) lapses: Vec<Lapse>,
    /// Why the deal could not reach the maximum.
    pub(crate) reason: Option<String>,
    pub(crate) with_lines: bool,
    pub(crate) with_luck: bool,
}

impl Review {
    /// Most files hold one game, so their first line goes without saying.
    fn name(&self) -> String {
        match self.origin.line {
            Some(2..) => self.origin.to_string(),
            _ => self.origin.source.to_string(),
        }
    }

    /// The score that no line beats.
    fn upper(&self) -> u8 {
        self.ledger.max - self.ledger.unavoidable
    }

    /// The title, the finding and the rules.
    fn opening(&self) -> Document {
        let Ledger {
            max, best, score, ..
        } = self.ledger;
        let recorded = self.game.recorded_score();
        let mut document = Document::new(self.name());
        document.finding(match self.game.ending() {
            Ending::Strikeout => format!(
                "The team played {score} of {max} cards and struck out, which the site records as {recorded}."
            ),
            Ending::Stopped(how) => format!(
                "The team played {score} of {max} cards and stopped ({how}), which the site records as {recorded}."
            ),
            Ending::Unfinished => {
                format!("The team had played {score} of {max} cards where the record ends.")
            }
            _ => format!("The team scored {score} of {max}."),
        });
        let allowed = match self.upper() {
            upper if upper > best => format!("{best} to {upper}"),
            _ => best.to_string(),
        };
        let why = self.reason.as_ref().map(|reason| format!(": {reason}"));
        if score < max {
            document.finding(format_args!(
                "With every card known, the deal allowed {allowed}{}.",
                why.unwrap_or_default()
            ));
        }
        if !self.lapses.is_empty() {
            let points: u8 = self.lapses.iter().map(|it| it.loss.points()).sum();
            let (turns, points) = (self.lapses.len() as u64, counted(points, "point"));
            document.finding(format_args!(
                "The team lost {points} on {}.",
                counted(turns, "turn")
            ));
        }
        if self.ledger.undecided > 0 {
            let points = counted(self.ledger.undecided, "point");
            document.finding(format_args!(
                "The budget ran out with {points} undecided: raise --budget."
            ));
        }
        document.fact("Players", self.game.names().join(", "));
        document.fact("Rules", self.game.rules());
        for remark in self.game.remarks() {
            document.fact("Note", remark);
        }
        document
    }

    fn add_lapses(&self, document: &mut Document, on_page: bool) {
        for lapse in &self.lapses {
            let turn = lapse.loss.turn;
            let story = format!(
                "{}. {}",
                lapse.sentence(&self.game),
                lapse.context(&self.game)
            );
            document.verdict(Tone::Bad, &format!("turn {turn}"), story);
            if self.with_lines && !on_page && !lapse.better.is_empty() {
                let line = self.line(lapse).join("; ");
                document.text(format_args!("To keep {}: {line}.", lapse.loss.before));
            }
            if let Some(link) = lapse
                .link(&self.game)
                .filter(|_| self.with_lines || on_page)
            {
                document.link(format_args!("The better line from turn {turn}"), link);
            }
        }
        if self.lapses.iter().any(|lapse| lapse.luck.is_some()) {
            document.text(LUCK_METHOD);
        }
    }

    fn line(&self, lapse: &Lapse) -> Vec<String> {
        describe_line(&lapse.before(&self.game), self.game.names(), &lapse.better)
    }

    /// The game to step through, opening at the losing move of `focus` if one is given.
    fn replay(&self, focus: Option<usize>) -> Replay {
        let (game, best) = (&self.game, self.ledger.best);
        let mut replay = Replay::new(self.name(), &game.start(), game.moves(), game.names(), best);
        for lapse in &self.lapses {
            let note = lapse.sentence(game) + ".";
            replay.mark(&lapse.before(game), lapse.loss.after, note, &lapse.better);
        }
        if let Some(turn) = focus {
            replay.focus(turn);
        }
        if let Ok(link) = game.link(Style::Named) {
            replay.link(link);
        }
        replay
    }

    /// The review with what only a page can show.
    fn page(&self) -> Document {
        let Ledger { max, score, .. } = self.ledger;
        let mut document = self.opening();
        let moves = self.lapses.iter().map(|Lapse { loss, .. }| {
            let label = format!("turn {}: {}", loss.turn, loss.reason);
            (label, loss.points().into())
        });
        let unplaced = [self.ledger.unavoidable, self.ledger.undecided].map(f64::from);
        if score < max {
            document.chart(waterfall(max.into(), unplaced, moves, 0));
        }
        self.add_lapses(&mut document, true);
        document.replay(self.replay(None));
        document
    }

    /// What every row and the JSON say of the game as a whole.
    fn totals(&self) -> Value {
        json!({
            "file": &*self.origin.source,
            "line": self.origin.line,
            "max": self.ledger.max,
            "best": self.ledger.best,
            "upper": self.upper(),
            "score": self.ledger.score,
            "recorded": self.game.recorded_score(),
            "ending": self.game.ending().to_string(),
            "undecided": self.ledger.undecided,
            "deal_reason": self.reason,
            "rules": self.game.rules().to_string(),
        })
    }

    fn lapse_json(&self, lapse: &Lapse) -> Value {
        let mut fields = lapse.json(&self.game, self.with_luck);
        if self.with_lines {
            fields["moves"] = json!(self.line(lapse));
            fields["link"] = json!(lapse.link(&self.game));
        }
        fields
    }
}

impl Report for Review {
    fn document(&self) -> Document {
        let mut document = self.opening();
        self.add_lapses(&mut document, false);
        document
    }

    fn json(&self) -> Value {
        let (mut game, end) = (self.totals(), self.game.end());
        game["players"] = json!(self.game.names());
        game["turns"] = json!(self.game.moves().len());
        game["strikes"] = json!(end.strikes());
        game["remarks"] = json!(self.game.remarks());
        game["losses"] = self.lapses.iter().map(|it| self.lapse_json(it)).collect();
        game
    }

    /// A row for each losing move, or one with empty cells for a game that has none.
    fn rows(&self) -> Vec<Value> {
        let optional = [
            (&lapse::LUCK_FIELDS[..], self.with_luck),
            (&["moves", "link"], self.with_lines),
        ];
        let optional = optional
            .into_iter()
            .filter(|(_, on)| *on)
            .flat_map(|it| it.0);
        let columns = lapse::FIELDS.iter().chain(optional);
        let row = |loss: Value| {
            let cells = columns.clone().map(|&key| (key.into(), loss[key].clone()));
            let mut row: Map<_, _> = self.totals().as_object().cloned().unwrap_or_default();
            row.extend(cells);
            Value::Object(row)
        };
        match &self.lapses[..] {
            [] => vec![row(Value::Null)],
            lapses => lapses.iter().map(|it| row(self.lapse_json(it))).collect(),
        }
    }
}

/// From the maximum down through the deal's share, the moves and what is undecided, to the score.
fn waterfall(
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
