//! The causes of a convention's losses: its mishaps, and what lifting them gains.

use super::{compare, games, rules};
use crate::analysis::{Estimate, Ranked, Run, Tally};
use crate::loss::mishap::{Detail, ENDING, Mishap, Source};
use crate::report::numbers::{Figure, INTERVAL, count, counted};
use crate::report::{Chart, Document, Grid};
use crate::task::study::{Examples, SHOWN_CAUSES};
use crate::verify::Property;

const UNMEASURED: &str = "A gain is missing where the team cannot play on once the mishap is lifted. An outside \
    bot gets its gains by adding to every move \"takes\": [\"tokens\", \"strikes\", \"stacks\"], or those of \
    them that it reads from the table. An agent gets them when it is given as a function.";

/// "strikes from two players told to play one card".
pub(super) fn what(source: &Source<String>) -> String {
    let detail = source.detail.map(|it| format!(" {}", it.words()));
    format!("{}{}", source.mishap.words(), detail.unwrap_or_default())
}

/// `by the rule "risk-play", in the case "playable"`.
fn whence(source: &Source<String>) -> String {
    let rule = match source.mishap {
        Mishap::NoToken => format!("after the rule \"{}\" spent the last", source.rule),
        _ => format!("by the rule \"{}\"", source.rule),
    };
    let case = source
        .case
        .as_ref()
        .map(|it| format!(", in the case \"{it}\""));
    let failure = source
        .failure
        .map(|it| format!(", on clues that the audit fails as \"{}\"", it.name()));
    format!(
        "{rule}{}{}",
        case.unwrap_or_default(),
        failure.unwrap_or_default()
    )
}

/// Where to look for the mend, which is often not the rule that made the move.
fn lead(source: &Source<String>) -> &'static str {
    let is_unsound = source
        .failure
        .is_some_and(|it| it.property() != Property::Safety);
    match (source.mishap, source.detail) {
        (_, Some(Detail::SharedPlay)) => "Try a rule for duplicates.",
        _ if is_unsound => "`hanahat verify` shows such a clue.",
        (Mishap::Strike, _) => "Try a stricter test before that play.",
        (Mishap::LastCopy, _) => "Try to save such cards, or to give their holder another move.",
        (Mishap::Unfollowed, _) => {
            "See why the rule that would follow the instruction passes it over."
        }
        (Mishap::Uncalled, _) => {
            "The case that calls for a play is too narrow, or this one comes before it."
        }
        (Mishap::NoToken, _) => "Try to get more moves from each clue, or to discard sooner.",
        (Mishap::IdleClue, _) => {
            "Try to give that clue only when it has news, unless it is meant to stall."
        }
        (Mishap::Ending, Some(Detail::BetterPlay)) => {
            "The mover held a card to play: if no clue had said so, the mend is in the clues before, not in this rule."
        }
        (Mishap::Ending, Some(Detail::BetterCard)) => "Try another preference among the cards.",
        (Mishap::Ending, _) => "Try a rule that counts the turns left.",
    }
}

/// The first cause, if its gain is beyond doubt.
pub(super) fn leading<'a, 'r>(ranked: &'a [Ranked<'r>]) -> Option<(&'a Ranked<'r>, Estimate)> {
    let first = ranked.first()?;
    Some((first, first.gain.filter(|gain| gain.low > 0.0)?))
}

/// The same, unless forfeits, which no remedy lifts, cost more.
fn largest<'a, 'r>(tally: &Tally, ranked: &'a [Ranked<'r>]) -> Option<(&'a Ranked<'r>, Estimate)> {
    leading(ranked).filter(|(_, gain)| gain.value > super::fouls::cost(tally).value)
}

pub(super) fn finding(Run { tally, .. }: &Run, page: &mut Document) {
    let ranked = tally.causes.ranked();
    let is_partial = ranked.iter().any(|it| it.gain.is_none());
    if let Some((cause, gain)) = largest(tally, &ranked) {
        page.finding(format_args!(
            "The largest cause of loss{} is {}: {} gains {} points a game.",
            if is_partial { " that was measured" } else { "" },
            what(cause.source),
            cause.source.mishap.remedy(),
            Figure::points(gain).value,
        ));
    }
}

/// The short answer on losses, if a cause was found. The ledger's would name the last straw.
pub(super) fn answer(Run { tally, .. }: &Run) -> Option<String> {
    let ranked = tally.causes.ranked();
    let (
        Ranked {
            source, per_game, ..
        },
        _,
    ) = largest(tally, &ranked)?;
    let times = Figure::points(*per_game).value;
    Some(format!(
        "That cause comes up {times} times a game, {}. {}",
        whence(source),
        lead(source)
    ))
}

pub(super) fn section(run @ Run { tally, .. }: &Run, examples: &Examples, page: &mut Document) {
    let all = tally.causes.ranked();
    let shown = &all[..all.len().min(SHOWN_CAUSES)];
    if shown.is_empty() {
        return;
    }
    let mut grid = Grid::new([
        "Gain", INTERVAL, "A game", "Mishap", "Rule", "Case", "Audit",
    ]);
    let (mut bars, mut remedies) = (Vec::new(), Vec::new());
    for Ranked {
        source,
        per_game,
        gain,
        ..
    } in shown
    {
        let [value, interval] =
            gain.map_or(["-".into(), "-".into()], |it| Figure::gain(it).cells());
        let kind = source
            .detail
            .map_or(String::new(), |it| format!(": {}", it.name()));
        grid.row([
            value,
            interval,
            Figure::points(*per_game).value,
            format!("{}{kind}", source.mishap.name()),
            source.rule.clone(),
            source.case.clone().unwrap_or_default(),
            source.failure.map_or("", |it| it.name()).into(),
        ]);
        let label = format!("{} ({})", what(source), source.rule);
        let gain = gain.filter(|it| it.low.is_finite());
        bars.extend(gain.map(|gain| Figure::gain(gain).bar(label, compare::tone(gain))));
        remedies.push(source.mishap);
    }
    let games = counted(tally.causes.games, "game");
    page.section("Causes").text(match all.iter().any(|it| it.gain.is_some()) {
        true => format!("In {games} the mishaps of each row were lifted, alone, and the deal played again. The gain is in points a game. Gains overlap, and none says that dropping the rule would help."),
        false => format!("The mishaps of {games} were counted."),
    });
    if !bars.is_empty() {
        page.chart(Chart::bars(
            "Points a game gained by lifting each mishap",
            &bars,
        ));
    }
    page.grid(grid);
    if all.len() > shown.len() {
        page.text(format_args!(
            "And {} more, which --format json lists.",
            count((all.len() - shown.len()) as u64)
        ));
    }
    if all.iter().any(|it| it.gain.is_none()) {
        page.text(UNMEASURED);
    }
    remedies.sort();
    remedies.dedup();
    let about = |mishap: Mishap| {
        let counts = match mishap {
            Mishap::Strike => "A misplay".into(),
            Mishap::LastCopy => "The last copy of a needed card is discarded or misplayed".into(),
            Mishap::Unfollowed => {
                "The mover could make the move that the code called for, and made another".into()
            }
            Mishap::Uncalled => {
                "The mover held a playable card, and the code had named no play for them".into()
            }
            Mishap::NoToken => "A discard with no token, under the rule that spent the last".into(),
            Mishap::IdleClue => "A clue that told nobody anything new".into(),
            Mishap::Ending => format!(
                "The first move, with {ENDING} or fewer cards undrawn, that gives up points with every hand in view"
            ),
        };
        (
            mishap.name(),
            format!("{counts}. It is lifted by {}.", mishap.remedy()),
        )
    };
    let named = rules::legend(run, shown.iter().map(|it| &*it.source.rule));
    page.terms(remedies.into_iter().map(about)).terms(named);
    for (cause, game) in shown.iter().zip(&examples.mishaps) {
        let (title, turn) = (
            format!("{}, {}", what(cause.source), whence(cause.source)),
            cause.example.1,
        );
        if let Some(game) = game {
            let mut inner = Document::default();
            inner
                .text(lead(cause.source))
                .replay(games::mishap(run, game, turn, &title));
            page.details(format_args!("Example: {title}"), inner);
        }
    }
}
