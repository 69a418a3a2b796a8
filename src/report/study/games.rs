//! Example games: to step through in HTML, or to read in the terminal.

use super::rules;
use crate::analysis::Run;
use crate::game::{Move, Position, Slots};
use crate::loss::{Cause, Ledger};
use crate::report::{Board, Document, Grid, Layout, Replay};
use crate::task::losing_move::link_to_turn;
use crate::task::study::{LostGame, ShortDeal, Story};
use crate::task::words::{counted, describe_move, faces, tokens};

/// The most moves of a line that the terminal shows.
const LINE: usize = 12;
/// Past this many, a card's candidates are counted rather than listed.
const LISTED_FACES: usize = 8;

fn result(Ledger { score, best, .. }: &Ledger) -> String {
    format!("scored {score}, where {best} was possible")
}

/// A game with every loss marked, which opens at this turn.
fn opening_at(run: &Run, example: &LostGame, turn: usize) -> Replay {
    let LostGame {
        game,
        ledger,
        losses,
        ..
    } = example;
    let title = format!("Deal {}: {}", example.index, result(ledger));
    let mut replay = Replay::new(title, game, Layout::OldestFirst, ledger.best, losses);
    let sentences = rules::all(run);
    replay.rules(example.rules.iter().map(|rule| &**rule), |rule| {
        Some(sentences.iter().find(|it| it.name == rule)?.about.clone())
    });
    (replay.focus, replay.link) = (Some(turn), link_to_turn(game, turn));
    replay
}

/// The same at its first loss of this cause.
pub(super) fn replay(run: &Run, example: &LostGame, cause: Cause) -> Option<Replay> {
    let turn = example
        .losses
        .iter()
        .find(|lost| lost.reason == cause)?
        .turn;
    Some(opening_at(run, example, turn))
}

/// The same at a mishap.
pub(super) fn mishap(run: &Run, example: &LostGame, turn: usize, words: &str) -> Replay {
    let mut replay = opening_at(run, example, turn);
    replay.note(turn, format!("Turn {turn} is one of the {words}."));
    replay
}

/// Adds why a deal falls short, and the best line on it.
pub(super) fn best_line(example: &ShortDeal, page: &mut Document) {
    let ShortDeal { game, solution, .. } = example;
    if let Some(reason) = solution.reason {
        let reason = reason.describe(&game.start());
        page.text(format_args!("Deal {}: {reason}.", example.index));
    }
    let title = format!("A line for {} of {}", solution.best, solution.max);
    let mut replay = Replay::new(title, game, Layout::OldestFirst, solution.best, &[]);
    replay.link = link_to_turn(game, 1);
    page.replay(replay);
}

/// What the convention took the cards that matter to be, if it keeps such a record.
fn common_knowledge(Story { game, known, .. }: &Story) -> Option<Grid> {
    let mut grid = Grid::new(["Player", "Card", "All knew it as"]);
    for &(seat, card, possible) in known.as_ref()? {
        let variant = game.rules().variant();
        let known = match possible.len() {
            ..=LISTED_FACES => faces(variant, possible),
            many => format!("one of {many}"),
        };
        grid.row([
            &game.names()[seat.index()],
            &variant.card_name(card),
            &known,
        ]);
    }
    Some(grid)
}

/// A losing move with the table and the moves around it.
pub(crate) fn story(story: &Story) -> Option<Document> {
    let Story {
        game, ledger, lost, ..
    } = story;
    let (loss, better, rules, moves) = (&lost.loss, &lost.better_moves, game.rules(), game.moves());
    let (index, before) = (loss.turn - 1, lost.position(game));
    let words = |position: &Position, action| describe_move(position, &[], action);

    let mut page = Document::default();
    page.finding(&lost.sentence);
    let pace = loss
        .pace
        .map_or(String::new(), |pace| format!(", pace {pace}"));
    page.fact(
        "Table",
        format_args!(
            "tokens {}, strikes {}{pace}",
            tokens(&before),
            before.strikes()
        ),
    );
    page.fact("Game", result(ledger));
    if let Some(knew) = &lost.knew {
        page.fact("Card by literal clues", knew);
    }
    if let Some(luck) = story.luck {
        page.fact(
            "Expected loss",
            format_args!(
                "{:.2} over {} of the deck",
                luck.expected,
                counted(luck.orders, "order")
            ),
        );
    }

    let marked = match loss.action {
        Some(Move::Play(slot) | Move::Discard(slot)) => Slots::of(slot),
        _ => Slots::EMPTY,
    };
    let mut board = Board::new(&before, Layout::OldestFirst);
    board
        .hands(&before, game.names(), None, "to move; oldest card first")
        .ring(marked);
    board.pile("Last copies", before.critical().iter(), "");
    board.pile("Deck", before.deck().iter().copied(), "");
    page.board(board);
    if let Some(grid) = common_knowledge(story) {
        page.grid(grid);
    }

    let mut grid = Grid::new(["Turn", "Tokens", "Move", "Rule", "Better line"]);
    let from = index.saturating_sub(rules.players() + 1);
    let (mut real, mut other) = (game.at_turn(from + 1).ok()?, before);
    for at in from..(index + LINE).min(moves.len().max(index + better.len())) {
        let mut row: [String; 5] = Default::default();
        row[0] = (at + 1).to_string();
        if let Some(made) = story.log.get(at) {
            let told = made.told.map_or(String::new(), |told| {
                format!(" (told on turn {}: {})", told.turn, told.case)
            });
            let lost = ledger.losses.iter().find(|loss| loss.turn == at + 1);
            let lost = lost.map_or(String::new(), |loss| format!(" [-{}]", loss.points()));
            row[1] = tokens(&real).to_string();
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
    if let Some(url) = link_to_turn(game, loss.turn) {
        page.link("Replay", url);
    }
    let mut titled = Document::default();
    titled
        .section(format_args!(
            "Deal {}, turn {}: {}",
            story.index, loss.turn, loss.reason
        ))
        .append(page);
    Some(titled)
}
