//! Results that come game by game, in place of the summary.

use serde_json::{Value, json};

use super::examples::Story;
use crate::analysis::{Plan, Played, Watch};
use crate::formats::deal_file;
use crate::formats::log::player_names;
use crate::loss::{Cause, Loss};
use crate::solver::Solver;
use crate::task::words::{describe_move, faces, tokens};

pub(crate) enum Rows {
    Games,
    Losses,
    /// The first few losing moves of a reason and a rule, either of which may be left open.
    Examples {
        cause: Option<Cause>,
        rule: Option<String>,
        most: u64,
        /// Whether each comes with its game, rather than as a record.
        stories: bool,
    },
}

pub(crate) enum Row {
    Record(Value),
    Story(Box<Story>),
}

/// The rows of a plan.
pub(super) struct Watching<'a>(pub(super) &'a Plan, pub(super) &'a Rows);

impl Rows {
    pub(crate) fn most(&self) -> u64 {
        match self {
            Self::Examples { most, .. } => *most,
            Self::Games | Self::Losses => u64::MAX,
        }
    }
}

impl Watch<Row> for Watching<'_> {
    fn collect(&self, played: &Played, solver: &mut Solver, rows: &mut Vec<Row>) {
        let Self(plan, kind) = self;
        if matches!(kind, Rows::Games) {
            return rows.push(Row::Record(game_record(played)));
        }
        let losses = played.ledger.iter().flat_map(|ledger| &ledger.losses);
        for (place, loss) in losses.enumerate() {
            let mut told = false;
            if let Rows::Examples {
                cause,
                rule,
                most,
                stories,
            } = kind
            {
                let is_other =
                    |rule: &String| !rule.eq_ignore_ascii_case(loss.decision(played.log).rule);
                if rows.len() as u64 >= *most
                    || cause.is_some_and(|it| it != loss.reason)
                    || rule.iter().any(is_other)
                {
                    continue;
                }
                told = *stories;
            }
            rows.extend(if told {
                Story::new(played, place, solver).map(|it| Row::Story(it.into()))
            } else {
                loss_record(plan, played, place, solver).map(Row::Record)
            });
        }
    }
}

/// The row of a deal and of whatever was played on it.
fn game_record(played: &Played) -> Value {
    let mut row = json!({ "deal": played.index });
    match played.ends {
        [] => {}
        [end] => {
            row["score"] = end.score().into();
            row["played"] = end.cards_played().into();
            row["strikes"] = end.strikes().into();
            row["turns"] = played.log.len().into();
        }
        [a, b, ..] => {
            row["a"] = a.score().into();
            row["b"] = b.score().into();
            row["difference"] = (i16::from(a.score()) - i16::from(b.score())).into();
        }
    }
    if let Some((best, upper)) = played.best {
        (row["best"], row["upper"]) = (best.into(), upper.into());
    }
    if let Some(ledger) = played.ledger {
        row["unavoidable"] = ledger.unavoidable.into();
        row["lost"] = ledger.losses.iter().map(Loss::points).sum::<u8>().into();
        row["undecided"] = ledger.undecided.into();
    }
    row["cards"] = deal_file::write(played.start.deal(), played.start.rules().variant()).into();
    row["id"] = played.index.into();
    row
}

/// The row of the ledger's loss at `place`.
fn loss_record(plan: &Plan, played: &Played, place: usize, solver: &mut Solver) -> Option<Value> {
    let loss = played.ledger?.losses[place];
    let made = loss.decision(played.log);
    let before = played.start.after(&played.moves()[..loss.turn - 1]).ok()?;
    let variant = before.rules().variant();
    let better = loss
        .better(solver, &before)
        .and_then(|line| describe_move(&before, &[], *line.first()?));
    let mut row = json!({
        "deal": played.index,
        "turn": loss.turn,
        "seat": loss.seat.index(),
        "points": loss.points(),
        "before": loss.before,
        "after": loss.after,
        "reason": loss.reason.name(),
        "rule": made.rule,
        "told_turn": made.told.map(|told| told.turn),
        "told_case": made.told.map(|told| told.case),
        "move": loss.action.and_then(|it| describe_move(&before, &[], it)),
        "card": loss.card.map(|card| variant.card_name(card)),
        "knew": loss.knew.map(|knew| faces(variant, knew)),
        "tokens": loss.tokens,
        "pace": loss.pace,
        "deck": before.deck_left(),
        "better": better,
    });
    if let Some(luck) = played.luck.get(place) {
        row["expected"] = luck.map(|luck| luck.expected).into();
        row["deck_order"] = luck.map(|luck| luck.deck_order).into();
    }
    row["tokens_exact"] = tokens(&before).into();
    row["strikes"] = before.strikes().into();
    let team = played.team?;
    let case = (played.log.get(..loss.turn)).and_then(|log| team.case(played.start, log));
    row["case"] = case.into();
    // With these it has every column that `review` gives a losing move.
    row["id"] = played.index.into();
    row["player"] = player_names(&plan.seated(team.team, played.index))
        .swap_remove(loss.seat.index())
        .into();
    row["site_max"] = (before.played() | before.needed()).len().into();
    Some(row)
}
