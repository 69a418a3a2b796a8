//! The one box: a review of whatever has moves, and else the best score.

use std::path::Path;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::host::Page;
use super::options::Options;
use crate::formats::entries::{Entries, Entry};
use crate::formats::folder;
use crate::formats::input::Parser;
use crate::formats::live::Style;
use crate::report::{Report, solve};
use crate::task::habits::SHOWN_GAMES;
use crate::task::{Habits, Input, ReviewRequest, SolveRequest, Worker};

/// The most rows of a table of best scores, and the most refusals under it.
const MAX_ANSWERS: usize = 500;

/// The text of the box or of a file.
#[derive(Deserialize, Serialize)]
pub(super) struct Source {
    name: Option<String>,
    text: String,
}

#[derive(Deserialize)]
pub(super) struct Request {
    source: Source,
    /// In its place, the paths of the host's files. Those in a folder have a slash.
    files: Vec<String>,
}

impl Source {
    pub(super) fn input(self) -> Input {
        match self.name {
            Some(name) => Input::named(name, self.text),
            None => self.text.trim().into(),
        }
    }

    fn of(entry: &Entry) -> Self {
        Self {
            name: entry.origin.line.map(|_| entry.origin.source.to_string()),
            text: String::from_utf8_lossy(&entry.bytes).into(),
        }
    }
}

/// The files that the command would read of these, in its order.
fn chosen(paths: Vec<String>, page: &Page) -> Result<Input> {
    let is_read = |(_, path): &(usize, String)| match path.split_once('/') {
        Some((_, inside)) => !inside.split('/').any(folder::is_hidden) && folder::holds_games(path),
        None => true,
    };
    let mut files = Vec::from_iter(paths.into_iter().enumerate().filter(is_read));
    ensure!(!files.is_empty(), folder::NO_GAMES);
    files.sort_by(|a, b| Path::new(&a.1).cmp(Path::new(&b.1)));
    let input = |(number, path): (usize, String)| {
        let page = page.clone();
        Input::streamed(path.clone(), move || {
            Ok(Box::new(Entries::new(&path, page.0.open(number))))
        })
    };
    Ok(Input::joined(files.into_iter().map(input).collect()))
}

impl Request {
    pub(super) fn run(self, options: &Options, page: &Page) -> Result<()> {
        let input = match self.files.is_empty() {
            true => self.source.input(),
            false => chosen(self.files, page)?,
        };
        let (rules, work) = (options.rules()?, options.work(page)?);
        let parser = input.parser(&rules)?;
        let first = Vec::from_iter(input.entries()?.take(SHOWN_GAMES).flatten());
        let subjects = Vec::from_iter(first.iter().flat_map(|it| parser.parse(it)));
        if let ([entry], [subject]) = (&first[..], &subjects[..])
            && subject.hidden().any()
        {
            // It has odds, and no one best score.
            page.send("explore", Source::of(entry));
            return Ok(());
        }
        if subjects.iter().any(|it| !it.moves().is_empty()) {
            let mut request = ReviewRequest::new(input);
            (request.rules, request.work) = (rules, work.unheard());
            return review(&request, &parser, page);
        }
        let mut request = SolveRequest::new(input);
        (request.rules, request.work, request.line) = (rules, work, first.len() == 1);
        solve(&request, &parser, page)
    }
}

fn review(request: &ReviewRequest, parser: &Parser, page: &Page) -> Result<()> {
    let total = request.input.entries()?.count() as u64;
    let mut worker = Worker::new(parser, &request.work);
    let (mut habits, mut failure, mut due) = (Habits::default(), None, 1);
    for (done, entry) in (1..).zip(request.input.entries()?) {
        let review = entry.and_then(|entry| {
            let announce = || page.send("game", Source::of(&entry));
            if total == 1 {
                announce();
                return request.in_steps(&mut worker, &entry, |it| page.show(it.page(), true));
            }
            page.progress("games", done - 1, Some(total));
            let is_shown = habits.games() < SHOWN_GAMES as u64;
            (request.on(&mut worker, &entry)).inspect(|_| is_shown.then(announce).unwrap_or(()))
        });
        match review {
            Ok(review) => habits.add(review),
            Err(error) => {
                habits.refuse(error.origin.to_string(), error.cause.clone());
                failure.get_or_insert(error);
            }
        }
        // Ever less often, since each showing costs more than the last.
        if habits.games() >= due && done < total {
            due += due.div_ceil(4);
            page.show(habits.page(), true);
        }
    }
    match failure.filter(|_| habits.games() == 0) {
        Some(error) => return Err(error.into()),
        None => page.show(habits.page(), false),
    }
    Ok(())
}

fn solve(request: &SolveRequest, parser: &Parser, page: &Page) -> Result<()> {
    let mut worker = Worker::new(parser, &request.work);
    let (mut answers, mut refused, mut entries) =
        (Vec::new(), Vec::new(), request.input.entries()?);
    for (done, entry) in (0..MAX_ANSWERS as u64).zip(&mut entries) {
        page.progress("deals", done, None);
        let answer = entry.and_then(|entry| {
            let answer = request.on(&mut worker, &entry)?;
            if request.line && answers.is_empty() {
                // The line is what the reader steps through, and so what they explore.
                let line = answer
                    .game
                    .as_ref()
                    .and_then(|it| it.json(Style::Named).ok());
                let name = Some(answer.file.clone());
                let game = line.map_or_else(|| Source::of(&entry), |text| Source { name, text });
                page.send("game", game);
            }
            Ok(answer)
        });
        match answer {
            Ok(answer) => answers.push(answer),
            Err(error) => refused.push(error.to_string()),
        }
    }
    ensure!(
        !answers.is_empty(),
        "{}",
        refused[..refused.len().min(5)].join("\n")
    );
    let mut document = solve::gathered(&answers, &refused);
    if entries.next().is_some() {
        document.finding(format_args!(
            "Only the first {MAX_ANSWERS} entries were read: the command `hanahat solve` takes any number."
        ));
    }
    page.show(document, false);
    Ok(())
}
