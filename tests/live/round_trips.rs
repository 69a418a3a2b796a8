//! What hanahat writes reads back the same, and a slip in a typed position is never passed over.

use std::sync::LazyLock;

use hanahat::formats::live::{Game, Style};
use hanahat::game::{Options, Position, Rules, Seat};
use hanahat::solver::Solver;
use hanahat::task::{self, Answer, SolveRequest};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::site_rules::wander;
use crate::{assert_same_game, hanahat};

const BUDGET: u64 = 20_000;

/// Games of any of the site's variants, under any of its options.
static GAMES: LazyLock<Vec<Game>> = LazyLock::new(|| {
    let mut rng = ChaCha8Rng::seed_from_u64(13);
    let mut below = |bound: u32| (rng.next_u32() % bound) as usize;
    let games = (0..300).filter_map(|seed| {
        // Reversed suits, which no id is likely to hit, are the easiest to write wrongly.
        let id = if seed % 10 == 0 {
            1342 + below(10)
        } else {
            below(2426)
        };
        let seeded: Game = format!("p2v{id}s1").parse().ok()?;
        let (players, mut options) = (2 + below(5), Options::default());
        [options.deck_plays, options.empty_clues, options.speedrun] =
            [4, 4, 4].map(|n| below(n) == 0);
        let usual = [5, 5, 4, 4, 3][players - 2];
        options.hand_size = [usual - 1, usual + 1].get(below(6)).copied();
        options.first_seat = Seat::new(usize::from(below(8) == 0));
        let rules = Rules::new(seeded.rules().variant().clone(), players, options).ok()?;
        let start = wander(&rules, seed, below(40));
        let line = Solver::with_budget(BUDGET).solve(&start.end()).line;
        let line = &line[..line.len().min(below(150))];
        Some(start.continued(start.moves().len() + 1, line).unwrap())
    });
    games.collect()
});

fn range(position: &Position) -> [u8; 2] {
    let solution = Solver::with_budget(BUDGET).score(position);
    [solution.best, solution.upper]
}

fn solve(text: &str) -> Result<Answer, task::Error> {
    let mut request = SolveRequest::new(text);
    request.work.budget = Some(BUDGET);
    task::solve(request)
}

/// Two answers to one question. Only a proven score is sure to be repeated.
#[track_caller]
fn assert_agree([best, upper]: [u8; 2], [other, other_upper]: [u8; 2], text: &str) -> u32 {
    assert!(best <= other_upper && other <= upper, "{text}");
    u32::from(best == upper && other == other_upper)
}

#[test]
fn every_game_and_link_reads_back_or_is_refused() {
    let mut links = [0; 2];
    for game in &*GAMES {
        let (rules, options) = (game.rules(), game.rules().options());
        let carried = options.first_seat.index() == 0;
        let is_plain = *options == Options::default();
        for (written, is_link, must, may) in [
            (game.json(Style::Numbered), false, true, true),
            (game.json(Style::Named), false, carried, carried),
            (
                game.link(Style::Named),
                true,
                carried && !options.speedrun,
                carried,
            ),
            (game.link(Style::Numbered), true, is_plain, carried),
        ] {
            assert!(
                if written.is_ok() { may } else { !must },
                "{rules}: {written:?}"
            );
            let Ok(written) = written else { continue };
            let back: Game = written.parse().unwrap();
            assert_same_game(&back, game, is_link);
            assert_agree(range(&back.start()), range(&game.start()), &written);
            links[usize::from(back.rules() == rules)] += u32::from(is_link && !is_plain);
        }
    }
    assert!(links.iter().all(|&count| count > 20), "{links:?}");
}

/// What `export` makes of every game, one a line.
fn exported(flags: &[&str], games: impl Iterator<Item = String>) -> Vec<String> {
    let input = Vec::from_iter(games).join("\n");
    let written = hanahat(&[&["export", "-"], flags].concat(), input).ok();
    written.lines().map(String::from).collect()
}

/// The games as the site would keep them, which is what the command is given.
fn kept() -> (Vec<Game>, impl Iterator<Item = String>) {
    let texts = GAMES.iter().map(|it| it.json(Style::Numbered).unwrap());
    (texts.clone().map(|it| it.parse().unwrap()).collect(), texts)
}

#[test]
fn every_position_reads_back_to_the_same_best_score() {
    let ((games, texts), mut proven) = (kept(), 0);
    for (game, written) in games.iter().zip(exported(&["--as", "position"], texts)) {
        let answer = solve(&written).unwrap();
        proven += assert_agree([answer.best, answer.upper], range(&game.end()), &written);
        let rules = game.rules().to_string().replace(", seat 1 starts", "");
        assert_eq!((answer.rules, answer.remarks), (rules, vec![]));
    }
    assert!(proven > 270, "{proven}");
    let flags = "--suits 2 --copies 2,2,1 --hand-size 2 --strikes 5 --strikeout-zeroes false \
        --discard-at-max true --players 2 --game 3 --as position";
    let written = hanahat(
        &Vec::from_iter(["export"].into_iter().chain(flags.split_whitespace())),
        "",
    );
    assert_eq!(
        solve(written.ok().trim()).unwrap().rules,
        "2 x 2,2,1, 2 players, 2 cards each, no empty clues, may discard at 8 tokens, strike 5 keeps the score"
    );
}

#[test]
fn every_deal_and_row_reads_back_to_the_same_best_score() {
    let (games, texts) = kept();
    let deals = exported(&["--as", "deal"], texts);
    let read = |game: &Game, players, cards: &str| {
        let mut request = SolveRequest::new(cards);
        request.rules.variant = Some(game.rules().variant().name().into());
        (request.rules.players, request.work.budget) = (Some(players), Some(BUDGET));
        let answer = task::solve(request).unwrap();
        [answer.best, answer.upper]
    };
    for (place, (game, deal)) in games.iter().zip(deals).enumerate() {
        let rules = Rules::new(game.rules().variant().clone(), 3, Options::default()).unwrap();
        let start = Position::new(&rules, game.start().deal());
        assert_eq!(read(game, 3, &deal), range(&start), "{deal}");
        if place % 5 == 0 {
            let flags = [
                "bound", "-p", "2", "-n", "8", "--rows", "--format", "json", "--budget", "20k",
            ];
            let variant = ["--variant", rules.variant().name()];
            let rows = hanahat(&[&flags[..], &variant].concat(), "").objects();
            assert_eq!(rows.len(), 8);
            for row in rows {
                let [best, upper] = read(game, 2, row["cards"].as_str().unwrap());
                assert_eq!(
                    [&row["best"], &row["upper"]],
                    [best, upper],
                    "{variant:?}: {row}"
                );
            }
        }
    }
}

/// Every text that one insertion, deletion or substitution makes of another.
fn slips(text: &str) -> impl Iterator<Item = String> {
    (0..text.len()).flat_map(move |at| {
        let typed = "x1 :;#|/,\n{\"=".chars().map(String::from);
        let others = typed.flat_map(move |it| [0, 1].map(|gone| (it.clone(), gone)));
        let edits = others.chain([(String::new(), 1)]);
        edits.map(move |(put, gone)| format!("{}{put}{}", &text[..at], &text[at + gone..]))
    })
}

/// Every field is chosen so that the answer shows its loss.
#[test]
fn a_slip_in_a_position_never_drops_a_field() {
    let fields = [
        "stacks: 5 5 5 4 2",
        "variant: Black (5 Suits)",
        "options: hand size 2, strikes 4",
        "tokens: 0",
        "strikes: 3",
        "to move: 2",
        "hands: b5 black3 | black4 r1",
        "deck: black5 r2",
    ];
    let answer = |text: &str| {
        let mut request = SolveRequest::new(task::Input::named("typed", text));
        request.line = true;
        task::solve(request).map(|it| (it.rules, it.best, it.moves, it.remarks))
    };
    let (mut same, mut refused, mut changed) = (0, 0, 0);
    for first in 0..fields.len() {
        let mut fields = fields;
        fields.rotate_left(first);
        for gap in ["\n", ["; ", ", ", "\t"][first % 3]] {
            let text = fields.join(gap);
            let whole = answer(&text).unwrap();
            // Where each value lies. A slip there may well make another position.
            let values = Vec::from_iter(fields.iter().map(|field| {
                let start = text.find(field).unwrap();
                start + field.find(':').unwrap() + 1..start + field.len() + 1
            }));
            for slipped in slips(&text) {
                let Ok(found) = answer(&slipped) else {
                    refused += 1;
                    continue;
                };
                let at = text
                    .bytes()
                    .zip(slipped.bytes())
                    .take_while(|(a, b)| a == b)
                    .count();
                // Putting a # before a whole line is how a field is left out on purpose.
                let comments_out = slipped.len() > text.len()
                    && slipped[at..].starts_with('#')
                    && (at == 0 || text[..at].ends_with('\n'));
                if found == whole {
                    same += 1;
                } else if !comments_out {
                    let field = values.iter().position(|it| it.contains(&at));
                    let field = field.unwrap_or_else(|| panic!("{slipped:?} gives {found:?}"));
                    // It must be read as the same fields, set out cleanly, with that one value changed.
                    let (start, end) = (values[field].start, values[field].end - 1);
                    let value = &slipped[start..end + slipped.len() - text.len()];
                    let value = value.split('#').next().unwrap().replace(['\n', ';'], " ");
                    let key = fields[field].split_once(':').unwrap().0;
                    let mut clean = fields.map(String::from);
                    clean[field] = format!("{key}:{value}");
                    assert_eq!(answer(&clean.join("; ")), Ok(found), "{slipped:?}");
                    changed += 1;
                }
            }
        }
    }
    assert!(
        same > 1000 && refused > 1000 && changed > 20,
        "{same} {refused} {changed}"
    );
}
