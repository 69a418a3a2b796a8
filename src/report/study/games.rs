//! Example games: to step through in HTML, or to read in the terminal.

use super::records::{names, words};
use crate::analysis::{Example, Played};
use crate::formats::live::{Game, Style, usual_names};
use crate::game::{Move, Position, Rules, Slot, Slots};
use crate::loss::{Cause, Ledger, Loss};
use crate::report::{Document, Grid, Hands, Replay};
use crate::solver::Solver;

/// The most moves of a line that the terminal shows.
const LINE: usize = 12;
/// Past this many, a card's candidates are counted rather than listed.
const LISTED_FACES: usize = 8;

/// The hanab.live link of a game at a turn, if the site has its rules.
fn link(start: &Position, moves: &[Move], turn: usize) -> Option<String> {
    let game = Game::new(start.rules(), start.deal(), moves).ok()?;
    Some(format!("{}#{turn}", game.link(Style::Named).ok()?))
}

/// What a loss was, and the better move if the line has one.
fn sentence(before: &Position, loss: &Loss, rule: &str, better: &[Move]) -> String {
    let made = loss
        .action
        .and_then(|action| words(before, action))
        .unwrap_or_default();
    let instead = better.first().and_then(|&action| words(before, action));
    format!(
        "Turn {}: {made} by the rule \"{rule}\", and the best score falls from {} to {} ({}).{}",
        loss.turn,
        loss.before,
        loss.after,
        loss.reason,
        instead.map_or(String::new(), |instead| format!(
            " It stays {} if {instead}.",
            loss.before
        )),
    )
}

/// A game with every loss marked, which leads to its first of this cause.
pub(super) fn replay(
    example: &Example,
    cause: Cause,
    rules: &Rules,
    solver: &mut Solver,
) -> Option<Replay> {
    let (start, moves) = (example.start(rules)?, &example.moves);
    let ledger = Ledger::scored(solver, &start, moves).ok()?;
    let title = format!(
        "Deal {}: scored {}, where {} was possible",
        example.index, ledger.score, ledger.best
    );
    let mut replay = Replay::new(title, &start, moves, &[], ledger.best);
    replay.rules(example.rules.iter().map(|rule| &**rule));
    for loss in &ledger.losses {
        let before = start.after(&moves[..loss.turn - 1]).ok()?;
        let better = loss.better(solver, &before).unwrap_or_default();
        let note = sentence(&before, loss, example.rules.get(loss.turn - 1)?, &better);
        replay.mark(&before, loss.after, note, &better);
    }
    let turn = ledger.losses.iter().find(|loss| loss.reason == cause)?.turn;
    replay.focus(turn);
    link(&start, moves, turn)
        .into_iter()
        .for_each(|url| replay.link(url));
    Some(replay)
}

/// Adds why a deal falls short, and the best line on it.
pub(super) fn best_line(
    example: &Example,
    rules: &Rules,
    solver: &mut Solver,
    page: &mut Document,
) {
    let Some(start) = example.start(rules) else {
        return;
    };
    let solution = solver.solve(&start);
    if let Some(reason) = solution.reason {
        page.text(format_args!(
            "Deal {}: {}.",
            example.index,
            reason.describe(&start)
        ));
    }
    let title = format!("A line for {} of {}", solution.best, solution.max);
    let mut replay = Replay::new(title, &start, &solution.line, &[], solution.best);
    link(&start, &solution.line, 1)
        .into_iter()
        .for_each(|url| replay.link(url));
    page.replay(replay);
}

/// What the convention took each needed card, and the one moved, to be after these moves.
/// `None` if it keeps no such record.
fn common_knowledge(played: &Played, loss: &Loss, moves: &[Move]) -> Option<Grid> {
    let (mut position, rules) = (*played.start, played.start.rules());
    let mut mind = played.team?.seat(rules, loss.seat)?;
    for &action in moves {
        mind.observe(&position.view(loss.seat), &position.preview(action).ok()?);
        position.apply(action).ok()?;
    }
    let mut grid = Grid::new(["Player", "Card", "All knew it as"]);
    for (seat, name) in rules.seats().zip(usual_names(rules.players())) {
        for (slot, card) in position.hand(seat).cards().enumerate() {
            let faces = mind.public_faces(seat, Slot::new(slot))?;
            if position.needed().contains(card) || (seat, Some(card)) == (loss.seat, loss.card) {
                let known = match faces.len() {
                    ..=LISTED_FACES => names(rules.variant(), faces),
                    many => format!("one of {many}"),
                };
                grid.row([name.clone(), rules.variant().card_name(card), known]);
            }
        }
    }
    Some(grid)
}

/// The ledger's loss at `place`, with the table and the moves around it.
pub(crate) fn story(played: &Played, place: usize, solver: &mut Solver) -> Option<Document> {
    let (ledger, moves, start) = (played.ledger?, played.moves(), played.start);
    let (loss, rules) = (&ledger.losses[place], start.rules());
    let (index, variant) = (loss.turn - 1, rules.variant());
    let before = start.after(&moves[..index]).ok()?;
    let better = loss.better(solver, &before).unwrap_or_default();

    let mut page = Document::default();
    page.finding(sentence(&before, loss, played.log[index].rule, &better));
    let pace = loss
        .pace
        .map_or(String::new(), |pace| format!(", pace {pace}"));
    page.fact(
        "Table",
        format_args!("tokens {}, strikes {}{pace}", loss.tokens, before.strikes()),
    );
    page.fact(
        "Game",
        format_args!(
            "scored {}, where {} was possible",
            ledger.score, ledger.best
        ),
    );
    if let Some(faces) = loss.knew {
        page.fact("Card by literal clues", names(variant, faces));
    }
    if let Some(Some(luck)) = played.luck.get(place) {
        page.fact(
            "Expected loss",
            format_args!(
                "{:.2} over {} orders of the deck",
                luck.expected, luck.orders
            ),
        );
    }

    let mut hands = Hands::default();
    hands.stacks(&before);
    for (seat, name) in rules.seats().zip(usual_names(rules.players())) {
        let (marked, note) = match moves[index] {
            _ if seat != loss.seat => (Slots::EMPTY, ""),
            Move::Play(slot) | Move::Discard(slot) => {
                (Slots::of(slot), "to move; oldest card first")
            }
            _ => (Slots::EMPTY, "to move; oldest card first"),
        };
        hands.row(variant, name, before.hand(seat).cards(), marked, note);
    }
    hands.row(
        variant,
        "Last copies",
        before.critical().iter(),
        Slots::EMPTY,
        "",
    );
    hands.row(
        variant,
        "Deck",
        before.deck().iter().copied(),
        Slots::EMPTY,
        "",
    );
    page.hands(hands);
    if let Some(grid) = common_knowledge(played, loss, &moves[..index]) {
        page.grid(grid);
    }

    let mut grid = Grid::new(["Turn", "Tokens", "Move", "Rule", "Better line"]);
    let from = index.saturating_sub(rules.players() + 1);
    let (mut real, mut other) = (start.after(&moves[..from]).ok()?, before);
    for at in from..(index + LINE).min(moves.len().max(index + better.len())) {
        let mut row = [
            (at + 1).to_string(),
            String::new(),
            String::new(),
            String::new(),
            String::new(),
        ];
        if let Some(made) = played.log.get(at) {
            let told = made.told.map_or(String::new(), |told| {
                format!(" (told on turn {}: {})", told.turn, told.case)
            });
            let lost = ledger.losses.iter().find(|loss| loss.turn == at + 1);
            let lost = lost.map_or(String::new(), |loss| format!(" [-{}]", loss.points()));
            row[1] = real.tokens().to_string();
            row[2] = words(&real, made.action)? + &lost;
            row[3] = format!("{}{told}", made.rule);
            real.apply(made.action).ok()?;
        }
        if let Some(&action) = at.checked_sub(index).and_then(|step| better.get(step)) {
            row[4] = words(&other, action)?;
            other.apply(action).ok()?;
        }
        grid.row(row);
    }
    page.grid(grid);
    if let Some(url) = link(start, &moves, loss.turn) {
        page.link("Replay", url);
    }
    let mut titled = Document::default();
    titled
        .section(format_args!(
            "Deal {}, turn {}: {}",
            played.index, loss.turn, loss.reason
        ))
        .append(page);
    Some(titled)
}
