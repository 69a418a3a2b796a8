//! The library's tasks, beside the commands that are built on them.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use hanahat::conventions::Recipe;
use hanahat::game::{Deal, Variant};
use hanahat::task::{
    self, DecodeRequest, EndingsRequest, ExhaustiveRequest, Habits, Input, LosingMove,
    ReviewRequest, Side, SolveRequest, StudyRequest, VerifyRequest, Work,
};
use hanahat::verify::Status;
use hanahat::{Hook, report};
use serde_json::json;

use crate::command::Folder;

const ENDING: &str =
    "stacks: r5 y5 g5 b4 p2; hands: b5 p4 r1 y1 y1 | p5 g1 g1 b1 b1; deck: p3 r2 p4; tokens: 1";
/// Alice discards her two oldest cards, of which the second is the g3's last copy.
const GAME: &str = r#"{"seed": "p3v0s1", "actions": [{"type": 2, "target": 1, "value": 2},
    {"type": 3, "target": 0, "value": 3}, {"type": 3, "target": 0, "value": 3},
    {"type": 1, "target": 0}, {"type": 3, "target": 0, "value": 3},
    {"type": 3, "target": 0, "value": 3}, {"type": 1, "target": 1}]}"#;

/// The result is the command's in every format.
macro_rules! assert_as_command {
    ($folder:expr, $result:expr, $arguments:expr) => {
        let (result, arguments) = (&$result, $arguments);
        let printed = |flags| $folder.text(&format!("{arguments} {flags}"));
        assert_eq!(format!("{}\n", json!(result)), printed("--format json"));
        assert_eq!(report::csv(result), printed("--format csv"));
        assert_eq!(report::text(result), printed("--html page.html"));
        assert_eq!(report::html(result), $folder.read("page.html"));
    };
}

fn side(name: &str) -> Side {
    name.parse().unwrap()
}

/// Cancels once it has been asked so many times.
fn cancel_after(polls: u64) -> Work {
    let (mut work, asked) = (Work::default(), AtomicU64::new(0));
    work.hook = Hook::default().cancel_when(move || asked.fetch_add(1, Relaxed) >= polls);
    work
}

fn small_deck() -> ExhaustiveRequest {
    let mut request = ExhaustiveRequest::default();
    (request.rules.players, request.rules.hand_size) = (Some(2), Some(2));
    (request.rules.suits, request.rules.copies) = (Some(1), Some(vec![3, 2, 2]));
    request
}

#[test]
fn a_task_on_one_entry_gives_what_its_command_prints() {
    let folder = Folder::new();
    folder.write("game.json", GAME);
    folder.write("ending.txt", ENDING);

    let mut request = SolveRequest::new(Input::named("game.json", GAME));
    (request.turn, request.line) = (Some(8), true);
    let answer = task::solve(request).unwrap();
    assert_eq!((answer.best, answer.proven), (22, true));
    assert_eq!(
        json!(answer),
        folder.json("solve game.json --turn 8 --line")
    );
    let typed = task::solve(SolveRequest::new("p3v0s1")).unwrap();
    assert_eq!(json!(typed), folder.json("solve p3v0s1"));

    let mut request = ReviewRequest::new(Input::named("game.json", GAME));
    (request.line, request.luck) = (true, Some(4));
    let review = task::review(request).unwrap();
    assert!(review.losses[0].sentence.starts_with("Alice discarded g3"));
    let arguments = "review game.json --line --luck --reshuffles 4";
    assert_as_command!(folder, review, arguments);
    let mut habits = Habits::default();
    habits.add(review);
    assert_as_command!(folder, habits, format!("{arguments} --summary"));

    let turn = task::endings(EndingsRequest::new(Input::named("ending.txt", ENDING))).unwrap();
    assert_eq!(json!(turn), folder.json("endings ending.txt"));
    assert_eq!(report::text(&turn), folder.text("endings ending.txt"));
}

#[test]
fn a_task_on_a_code_gives_what_its_command_prints() {
    let (folder, code) = (
        Folder::new(),
        include_str!("../../examples/codes/mod20.toml"),
    );
    folder.write("own.toml", code);
    let own = Side::code_file("own.toml", code).unwrap();
    let hands = "r1 b5 y1 m2 | y5 r2 b4 b1 | m3 b1 p1 b4";
    let decoded = task::decode(DecodeRequest::new(own, hands)).unwrap();
    assert_as_command!(folder, decoded, format!("decode own.toml '{hands}'"));
    // The position that one task writes, the others read.
    let mut request = SolveRequest::new(&decoded.position);
    request.rules.variant = Some("rainbow".into());
    assert!(task::solve(request).unwrap().proven);

    let mut request = VerifyRequest::new(side("cox-info"));
    request.games = Some(2);
    let verified = task::verify(request).unwrap();
    assert_eq!(verified.status(), Status::Audited);
    let printed = folder.ends(3, "verify cox-info --games 2 --format json").0;
    assert_eq!(format!("{}\n", json!(verified)), printed);
}

#[test]
fn a_study_gives_what_its_command_prints() {
    let folder = Folder::new();
    let request = |sides: &[&str]| {
        let mut request = StudyRequest::new(sides.iter().map(|name| side(name)), 30);
        (request.seed, request.rules.players, request.examples) = (3, Some(3), true);
        request
    };
    for (arguments, findings) in [
        ("bound", task::bound(request(&[]))),
        ("simulate aww", task::simulate(request(&["aww"]))),
        ("losses mod20", task::losses(request(&["mod20"]))),
        ("analyze cheat", task::analyze(request(&["cheat"]))),
        ("compare sob aww", task::compare(request(&["sob", "aww"]))),
    ] {
        let arguments = format!("{arguments} -n 30 --seed 3 --players 3");
        assert_as_command!(folder, findings.unwrap(), arguments);
    }
    let arguments = "bound --exhaustive -p 2 --hand-size 2 --suits 1 --copies 3,2,2";
    assert_as_command!(folder, task::exhaustive(small_deck()).unwrap(), arguments);
}

#[test]
fn a_team_from_outside_plays_as_it_would_inside() {
    let recipe: Recipe = "cheat".parse().unwrap();
    let outside = Side::outside("mine", move |rules| {
        recipe.team(rules).map_err(|it| it.to_string())
    });
    let findings = task::compare(StudyRequest::new([side("cheat"), outside], 50)).unwrap();
    assert_eq!(findings.tally().mean(1), findings.tally().mean(0));
    assert_eq!(json!(findings)["b"]["convention"], "mine");
}

#[test]
fn a_bad_request_is_an_error_that_names_the_cause() {
    let from_file = |text: &str| {
        let mut request = StudyRequest::new([], 0);
        request.deal_file = Some(Input::named("deals.txt", text));
        task::bound(request).err()
    };
    let mut no_token = DecodeRequest::new(side("mod20"), "r1 r1 r1 r2 r2 | b1 b1 b1 b2 b2");
    no_token.tokens = 200;
    let mut endless = EndingsRequest::new(ENDING);
    endless.samples = u64::MAX;
    let solve = |text: &str| task::solve(SolveRequest::new(Input::named("in", text))).err();
    for (error, cause) in [
        (solve(""), "in: there is no deal"),
        (task::solve(SolveRequest::new("")).err(), "the input: there"),
        (task::endings(endless).err(), "from 1 to 1e12 samples"),
        (solve("p3v0s1\np3v0s2"), "in, line 2: a second entry"),
        (
            task::review(ReviewRequest::new(ENDING)).err(),
            "has no moves to review",
        ),
        (
            Side::code_file("own.toml", "\nmodulus =").err(),
            "own.toml: line 2",
        ),
        (task::decode(no_token).err(), "from 1 to 8 tokens"),
        (
            task::losses(StudyRequest::new([], 9)).err(),
            "losses takes 1 side, not 0",
        ),
        (task::bound(StudyRequest::new([], 0)).err(), "deals, not 0"),
        (from_file("# none\n\nr1 r2"), "deals.txt, line 3: 2 cards"),
        (
            side("mod20").with("without=nap").err(),
            "mod20 has no rule \"nap\"",
        ),
    ] {
        let error = error.expect(cause).to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn progress_counts_up_to_its_total() {
    let heard = Arc::new(Mutex::new(Vec::new()));
    let (mut request, log) = (EndingsRequest::new("p2v0s1"), heard.clone());
    request.samples = 100;
    request.work.hook = Hook::default().on_progress(move |it| log.lock().unwrap().push(it));
    task::endings(request).unwrap();
    let heard = heard.lock().unwrap();
    assert!(heard.len() > 1 && heard.is_sorted_by_key(|it| it.done));
    let last = heard[heard.len() - 1];
    assert_eq!(
        (last.unit, last.done, last.total),
        ("orders", 100, Some(100))
    );
}

#[test]
fn cancelled_endings_give_intervals_that_hold_the_true_shares() {
    let request = EndingsRequest::new(ENDING.replace("deck: p3", "deck: y2 p3 g2 p3"));
    let whole = task::endings(request.clone()).unwrap();
    assert!(whole.exact && whole.orders > 32);
    for polls in [0, 1, 30] {
        let mut request = request.clone();
        request.work = cancel_after(polls);
        let cut = task::endings(request).unwrap();
        assert!(polls > 1 || cut.moves.iter().all(|it| it.unresolved > 0));
        for weighed in &cut.moves {
            let truth = whole
                .moves
                .iter()
                .find(|it| it.words == weighed.words)
                .unwrap();
            let holds = |[low, high]: [f64; 2], value| low <= value && value <= high;
            assert!(holds(weighed.share_interval, truth.share), "{weighed:?}");
            assert!(
                holds(weighed.mean_best_interval, truth.mean_best),
                "{weighed:?}"
            );
        }
    }
}

#[test]
fn a_cancelled_study_is_the_study_of_its_first_deals() {
    let request = |deals| {
        let mut request = StudyRequest::new([side("mod20")], deals);
        request.luck = Some(40);
        request
    };
    for polls in [100, 400, 700, 1_000] {
        let mut long = request(1_000_000);
        long.work = cancel_after(polls);
        let cut = task::losses(long).unwrap();
        assert_eq!(json!(cut)["complete"], false);
        // The other threads may have used up the polls first.
        if let deals @ 1.. = cut.tally().deals() {
            assert_eq!(cut.tally(), task::losses(request(deals)).unwrap().tally());
        }
    }
}

#[test]
fn a_cancelled_study_of_a_file_says_so() {
    let deal = Deal::random(&Variant::standard(), 0, 0);
    let mut request = StudyRequest::new([], 0);
    request.deal_file = Some(format!("{deal}\n").repeat(9).into());
    request.work = cancel_after(5);
    let cut = task::bound(request).unwrap();
    assert_eq!(json!(cut)["complete"], false);
    assert!(report::text(&cut).contains("from the input (unfinished)"));
}

#[test]
fn a_cancelled_review_keeps_only_what_it_settled() {
    let whole = task::review(ReviewRequest::new(GAME)).unwrap();
    let undecided = [0, 1, 50].map(|polls| {
        let mut request = ReviewRequest::new(GAME);
        // Without the cancel, these orders would take weeks.
        (request.luck, request.work) = (Some(1_000_000_000_000), cancel_after(polls));
        let cut = task::review(request).unwrap();
        for lost in &cut.losses {
            let same = |it: &LosingMove| (it.turn, it.reason) == (lost.turn, lost.reason);
            assert!(whole.losses.iter().any(same), "{lost:?}");
            assert_eq!(lost.luck.unwrap().expected, None);
        }
        cut.undecided
    });
    assert!(undecided[0] > 0 && undecided[2] == 0, "{undecided:?}");
}

#[test]
fn a_cancelled_sample_of_orders_is_a_smaller_sample() {
    let mut request = EndingsRequest::new("p3v0s1");
    (request.samples, request.work) = (1_000_000_000_000, cancel_after(400));
    let cut = task::endings(request).unwrap();
    assert!((32..=400).contains(&cut.orders), "{}", cut.orders);
    assert!(cut.moves[0].unresolved == 0 && cut.moves[0].mean_best > 24.5);
}

#[test]
fn other_cancelled_tasks_claim_nothing_that_they_did_not_settle() {
    let mut request = VerifyRequest::new(side("modbot"));
    request.work = cancel_after(0);
    assert_eq!(task::verify(request).unwrap().status(), Status::Undecided);

    let mut request = small_deck();
    request.work = cancel_after(5);
    assert!(task::exhaustive(request).is_err());

    // One suit of single cards makes many deals hard.
    let ranges = (1..=30).map(|seed| {
        let mut request = SolveRequest::new(format!("p4v2s{seed}"));
        let whole = task::solve(request.clone()).unwrap();
        request.work = cancel_after(0);
        let cut = task::solve(request).unwrap();
        assert!(cut.best <= whole.best && whole.upper <= cut.upper);
        cut.proven
    });
    assert!(ranges.filter(|proven| !proven).count() > 0);
}
