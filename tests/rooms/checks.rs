//! The rules of the layout. Each check lists what breaks its rule.

use std::collections::{BTreeMap, BTreeSet};

use crate::sources::{Import, Sources};

/// The files beside the rooms, which may import from any.
const ROOTS: [&str; 3] = ["lib", "main", "fuzz"];

/// The rooms that play, solve and prove, and those that reach them only through `task`.
const ENGINES: [&str; 5] = ["solver", "conventions", "verify", "loss", "analysis"];
const FRONTS: [&str; 3] = ["cli", "browser", "report"];

/// Results and descriptions, which a front may use freely: none of their functions plays, solves
/// or proves.
const PLAIN: &str = "
    solver::Solution solver::ReasonKind
    conventions::Entry conventions::Rule conventions::Setting conventions::RecipeError
    conventions::Instruction conventions::Fouls conventions::Patience conventions::Agent
    conventions::Turns
    verify::Status verify::Scope verify::Odds verify::Counterexample verify::Finding
    verify::Verdict verify::Verification verify::Property verify::Fault verify::Faults
    verify::Audit verify::Receiver
    loss::Cause loss::MoveVerdict loss::FindingKind loss::Mishap loss::Detail loss::Source loss::ENDING
    analysis::Ranked analysis::BOT analysis::SEATS
    analysis::Estimate analysis::Histogram analysis::Tally analysis::Bound analysis::Losses
    analysis::Charge analysis::Origin analysis::Example analysis::Job analysis::Deals
    analysis::Extras analysis::Sample analysis::Shard analysis::Run analysis::Outlook
    analysis::Prospect analysis::GameError analysis::TooManyDeals";

/// Results and descriptions that can also do work. A front may name the type, and of its functions
/// those listed here.
const GUARDED: &str = "
    solver::Reason loss::Ledger loss::Loss loss::Luck verify::ClueCheck analysis::Plan
    conventions::Recipe analysis::Work analysis::Work::of analysis::Work::default";

/// The methods by which those types do work. A method call does not show its type.
const WORK: [&str; 6] = ["team", "confirm", "better", "weigh", "solver", "study"];

fn room(file: &str) -> &str {
    file.split(['/', '.']).next().unwrap_or(file)
}

/// The rooms of each row in the first table of `page`.
pub fn rows(page: &str) -> Vec<Vec<&str>> {
    let lines = page.lines().skip_while(|line| !line.starts_with("|-"));
    let cells = lines.skip(1).map_while(|line| line.split('|').nth(1));
    cells
        .map(|cell| cell.split('`').skip(1).step_by(2).collect())
        .collect()
}

/// Modules in no row, and imports from a later row.
pub fn against_the_rows(sources: &Sources, rows: &[Vec<&str>]) -> BTreeSet<String> {
    let row = |file: &str| rows.iter().position(|row| row.contains(&room(file)));
    let mut found = BTreeSet::new();
    for (file, _) in sources.files() {
        if row(file).is_none() && !ROOTS.contains(&room(file)) {
            found.insert(format!("{} is in no row", room(file)));
        }
    }
    for import in sources.imports() {
        let Import { from, item, .. } = &import;
        for other in import.via.iter().chain([&import.to]) {
            if row(from).is_some_and(|own| row(other) > Some(own)) {
                found.insert(format!("{from} imports {item} from {other}"));
            }
        }
    }
    found
}

/// For each import that lies on a circle of files in one of `rooms`, the shortest such circle.
pub fn circles(sources: &Sources, rooms: &[&str]) -> BTreeSet<String> {
    let imports = sources.imports();
    let mut edges: BTreeMap<(&str, &str), BTreeSet<&str>> = BTreeMap::new();
    for import in imports.iter().filter(|import| !import.passed_on) {
        if rooms.contains(&room(&import.from)) && room(&import.from) == room(&import.to) {
            let items = edges.entry((&import.from, &import.to)).or_default();
            items.extend(import.item.split("::").next());
        }
    }
    let circle = |&(from, to): &(&str, &str)| {
        let mut files = shortest_way(edges.keys().copied(), to, from)?;
        let least = (0..files.len()).min_by_key(|&at| files[at])?;
        files.rotate_left(least);
        let steps = files.iter().zip(files.iter().cycle().skip(1));
        let lines = steps.map(|(&from, &to)| {
            let items = Vec::from_iter(edges[&(from, to)].iter().copied());
            format!("{from} takes {} from {to}", items.join(", "))
        });
        Some(lines.collect::<Vec<_>>().join(",\n    "))
    };
    edges.keys().filter_map(circle).collect()
}

fn shortest_way<'a>(
    edges: impl Iterator<Item = (&'a str, &'a str)> + Clone,
    start: &str,
    goal: &str,
) -> Option<Vec<&'a str>> {
    let (start, _) = edges.clone().find(|&(from, _)| from == start)?;
    let mut ways = vec![vec![start]];
    for next in 0.. {
        let way = ways.get(next)?.clone();
        let end = way[way.len() - 1];
        if end == goal {
            return Some(way);
        }
        for (from, to) in edges.clone() {
            if from == end && !ways.iter().any(|way| way.last() == Some(&to)) {
                ways.push([&way[..], &[to]].concat());
            }
        }
    }
    None
}

/// Where a file of `cli` or `report` could set the solver, the verifier or a convention to work.
pub fn work_in_fronts(sources: &Sources) -> BTreeSet<String> {
    let listed = |list: &str, name: &str| list.split_whitespace().any(|entry| entry == name);
    let mut found = BTreeSet::new();
    for Import { from, to, item, .. } in sources.imports() {
        if FRONTS.contains(&room(&from)) && ENGINES.contains(&room(&to)) {
            let name = format!("{}::{item}", room(&to));
            let (owner, member) = item.split_once("::").unwrap_or((&item, ""));
            let owner = format!("{}::{owner}", room(&to));
            let is_function = member.starts_with(char::is_lowercase);
            let guarded = if is_function { &name } else { &owner };
            if !listed(PLAIN, &owner) && !listed(GUARDED, guarded) {
                found.insert(format!("{from} names {guarded}"));
            }
        }
    }
    for (file, code) in sources.files() {
        for call in code.windows(3) {
            if let [".", method, "("] = call
                && FRONTS.contains(&room(file))
                && WORK.contains(method)
            {
                found.insert(format!("{file} calls .{method}()"));
            }
        }
    }
    found
}

/// Where a file outside the front ends could reach a file, a process, a clock or a thread.
pub fn system_outside_fronts(sources: &Sources) -> BTreeSet<String> {
    const SYSTEM: &str =
        "fs process net time stdin stdout stderr println eprintln spawn rayon clap";
    const DOORS: [(&str, &str); 2] = [("formats/text.rs", "fs"), ("work/parallel.rs", "rayon")];
    let mut found = BTreeSet::new();
    for (file, code) in sources.files() {
        let is_front = ["cli", "bot", "main"].contains(&room(file));
        for word in SYSTEM.split(' ').filter(|word| code.contains(word)) {
            if !is_front && !DOORS.contains(&(file, word)) {
                found.insert(format!("{file} names {word}"));
            }
        }
    }
    found
}
