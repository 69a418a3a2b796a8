//! The table's view on the endings of `../shared`: `cargo bench --bench odds [-- PART...]`.
//!
//! The parts are `12`, `15` and `20`, which time a position's own chance on one thread with that many
//! cards undrawn; `threads`; and `plain`, which is `12` beside a plain search. All but `12` run unless
//! some are named. A missed target makes the exit code 1.

#[path = "../support/memory.rs"]
mod memory;
mod plain;

use std::process::ExitCode;
use std::time::{Duration, Instant};

use hanahat::Hook;
use hanahat::game::{Card, Options, Position, Rules, Seat, Setup, Variant};
use hanahat::odds::{Chance, Odds};

fn ending(line: &str) -> (Rules, Setup) {
    let field = |key| {
        line.split("; ")
            .find_map(|it| it.strip_prefix(key))
            .unwrap()
            .trim()
    };
    let cards = |text: &str| {
        Vec::from_iter(
            text.split_whitespace()
                .map(|it| it.parse::<Card>().unwrap()),
        )
    };
    let number = |key| field(key).parse::<u8>().unwrap();
    let mut setup = Setup::new(
        field("hands:").split('|').map(cards).collect(),
        cards(field("deck:")),
    );
    setup.stacks = vec![0; 5];
    (cards(field("stacks:")).iter())
        .for_each(|top| setup.stacks[top.suit().index()] = top.rank().number());
    (setup.half_tokens, setup.strikes) = (2 * number("tokens:"), number("strikes:"));
    setup.mover = Seat::new(usize::from(number("to move:")) - 1);
    let rules = Rules::new(Variant::standard(), setup.hands.len(), Options::default());
    (rules.unwrap(), setup)
}

/// What `work` gives for each ending with this many cards undrawn, and its seconds.
fn timed<T>(undrawn: u32, mut work: impl FnMut(&Position) -> T) -> Vec<(T, f64)> {
    let path = format!(
        "{}/../shared/endings/endings-{undrawn}.txt",
        env!("CARGO_MANIFEST_DIR")
    );
    let time = |(rules, setup): (Rules, Setup)| {
        let (position, start) = (setup.position(&rules).unwrap(), Instant::now());
        (work(&position), start.elapsed().as_secs_f64())
    };
    std::fs::read_to_string(path)
        .unwrap()
        .lines()
        .map(ending)
        .map(time)
        .collect()
}

/// One position's own chance never takes a second thread.
fn chance(position: &Position, seconds: u64) -> Chance {
    let deadline = Instant::now() + Duration::from_secs(seconds);
    let hook = Hook::default().cancel_when(move || Instant::now() > deadline);
    Odds::new(position.rules())
        .with_budget(u64::MAX)
        .with_hook(hook)
        .chance(position, 25)
}

fn quantile(values: impl Iterator<Item = f64>, share: f64) -> f64 {
    let mut values = Vec::from_iter(values);
    values.sort_by(f64::total_cmp);
    let place = share * (values.len() - 1) as f64;
    (values[place.floor() as usize] + values[place.ceil() as usize]) / 2.0
}

fn widths(chances: &[(Chance, f64)]) -> impl Iterator<Item = f64> {
    chances
        .iter()
        .map(|it| it.0.interval())
        .map(|[low, high]| 100.0 * (high - low))
}

fn meets(holds: bool, figure: String, target: &str) -> bool {
    println!(
        "{figure}; target {target}{}",
        if holds { "" } else { ": MISSED" }
    );
    holds
}

fn twelve() -> (Vec<(Chance, f64)>, bool) {
    let chances = timed(12, |it| chance(it, 600));
    let (exact, seconds) = (
        chances.iter().filter(|it| it.0.is_exact()).count(),
        chances.iter().map(|it| it.1),
    );
    let [median, most] = [0.5, 1.0].map(|it| quantile(seconds.clone(), it));
    let figure = format!(
        "12 cards: {exact} exact in {:.1} s, median {:.2} ms, slowest {most:.1} s",
        seconds.sum::<f64>(),
        1e3 * median
    );
    let holds = meets(exact == chances.len(), figure, "all");
    (chances, holds)
}

fn fifteen() -> bool {
    let chances = timed(15, |it| chance(it, 1));
    let exact = chances
        .iter()
        .filter(|it| it.0.is_exact() && it.1 <= 1.0)
        .count();
    meets(
        exact >= 95,
        format!("15 cards: {exact} exact within a second"),
        "95",
    )
}

fn twenty() -> bool {
    let chances = timed(20, |it| chance(it, 5));
    let exact = chances.iter().filter(|it| it.0.is_exact()).count();
    let [median, quartile, most] = [0.5, 0.75, 1.0].map(|it| quantile(widths(&chances), it));
    let figure = format!(
        "20 cards, after 5 s: {exact} exact, median range {median:.2} points, third quartile {quartile:.2}, widest {most:.1}"
    );
    meets(median < 1.0, figure, "a median under 1")
}

fn threads() {
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        let weighed = pool.install(|| timed(12, |it| Odds::new(it.rules()).moves(it, 25)));
        weighed.into_iter().unzip::<_, _, Vec<_>, Vec<_>>()
    };
    let ((alone, one), (together, two)) = (on(1), on(2));
    assert_eq!(alone, together);
    let exact = alone
        .iter()
        .filter(|moves| moves.iter().all(|it| it.1.is_exact()))
        .count();
    let [one, two] = [one, two].map(|it| it.iter().sum::<f64>());
    println!(
        "every move of 12 cards at the default budget: {exact} exact in {one:.1} s, and {:.2} times as fast on two threads",
        one / two
    );
}

fn beside_plain(chances: &[(Chance, f64)]) -> bool {
    let mut pairs = Vec::new();
    for ((chance, ours), (wins, theirs)) in chances.iter().zip(timed(12, plain::wins)) {
        if let Some(wins) = wins {
            assert_eq!(chance.wins(), [wins.into(); 2]);
            pairs.push((*ours, theirs));
        }
    }
    let (ours, theirs) = pairs
        .iter()
        .fold((0.0, 0.0), |sum, it| (sum.0 + it.0, sum.1 + it.1));
    let median = quantile(pairs.iter().map(|it| it.1 / it.0), 0.5);
    let figure = format!(
        "the plain search agrees on the {} that it finishes, in {theirs:.1} s: {:.1} times as long, and {median:.1} times for the median position",
        pairs.len(),
        theirs / ours,
    );
    meets(theirs / ours >= 100.0, figure, "100")
}

fn main() -> ExitCode {
    let named = Vec::from_iter(std::env::args().skip(1).filter(|it| !it.starts_with('-')));
    let runs = |part: &str| named.is_empty() || named.iter().any(|it| it == part);
    let twelve = (runs("12") || runs("plain")).then(twelve);
    let mut met = twelve.as_ref().is_none_or(|it| it.1);
    met &= !runs("15") || fifteen();
    met &= !runs("20") || twenty();
    if runs("threads") {
        threads();
    }
    // Before the plain search, which needs more.
    if let Some(peak) = memory::peak_megabytes(std::process::id()) {
        met &= meets(
            peak < 1e3,
            format!("peak memory: {peak:.0} MB"),
            "under 1,000",
        );
    }
    if let Some((chances, _)) = twelve.filter(|_| runs("plain")) {
        met &= beside_plain(&chances);
    }
    ExitCode::from(u8::from(!met))
}
