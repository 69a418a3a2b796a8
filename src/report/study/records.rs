//! One row for each game or losing move.

use serde_json::{Value, json};

use crate::analysis::Played;
use crate::game::{CardSet, Move, Position, Variant};
use crate::report::describe_move;
use crate::solver::Solver;

/// The row of a deal and of whatever was played on it.
pub(crate) fn game(played: &Played) -> Value {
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
        row["lost"] = ledger
            .losses
            .iter()
            .map(|loss| loss.points())
            .sum::<u8>()
            .into();
        row["undecided"] = ledger.undecided.into();
    }
    row["cards"] = played.start.deal().to_string().into();
    row
}

/// The row of the ledger's loss at `place`.
pub(crate) fn loss(played: &Played, place: usize, solver: &mut Solver) -> Option<Value> {
    let loss = played.ledger?.losses[place];
    let made = played.log[loss.turn - 1];
    let before = played.start.after(&played.moves()[..loss.turn - 1]).ok()?;
    let variant = before.rules().variant();
    let better = loss
        .better(solver, &before)
        .and_then(|line| words(&before, *line.first()?));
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
        "move": words(&before, made.action),
        "card": loss.card.map(|card| variant.card_name(card)),
        "knew": loss.knew.map(|faces| names(variant, faces)),
        "tokens": loss.tokens,
        "pace": loss.pace,
        "deck": before.deck_left(),
        "better": better,
    });
    if let Some(luck) = played.luck.get(place) {
        row["expected"] = luck.map(|luck| luck.expected).into();
        row["deck_order"] = luck.map(|luck| luck.deck_order).into();
    }
    Some(row)
}

/// A move from a position in words, unless it is illegal there.
pub(super) fn words(position: &Position, action: Move) -> Option<String> {
    Some(describe_move(
        position.rules().variant(),
        &[],
        &position.preview(action).ok()?,
    ))
}

/// The faces by name, suit by suit.
pub(super) fn names(variant: &Variant, faces: CardSet) -> String {
    let mut cards: Vec<_> = faces.iter().collect();
    cards.sort_by_key(|card| card.suit());
    cards
        .into_iter()
        .map(|card| variant.card_name(card))
        .collect::<Vec<_>>()
        .join(" ")
}
