//! The tasks on given deals, games, positions and codes.

use std::time::{Duration, Instant};

use hanahat::Hook;
use hanahat::cli::embedded::{self, Sitter, shown};
use hanahat::task::{self, EndingsRequest, Input, ReviewRequest, SolveRequest, VerifyRequest};
use pyo3::prelude::*;

use crate::options::{Given, Options, sources};
use crate::results::{Partly, Shown, error};
use crate::watch::Watch;

/// A position that takes longer is solved again where Ctrl-C can reach it.
const BRIEF: Duration = Duration::from_millis(20);

fn input(given: Vec<Given>) -> PyResult<Input> {
    embedded::input(&sources(given), None, None).map_err(error)
}

fn solve_request(given: Vec<Given>, options: &Options) -> PyResult<SolveRequest> {
    let mut request = SolveRequest::new(input(given)?);
    request.turn = options.take("turn")?;
    options.set("line", &mut request.line)?;
    options.rules(&mut request.rules)?;
    options.limits(&mut request.work)?;
    Ok(request)
}

/// One result, unless the work failed. An exception that cancelled it goes before its own error.
fn one<T>(
    (result, raised): Partly<Result<T, task::Error>>,
    show: impl FnOnce(T) -> Box<dyn embedded::Shown>,
) -> PyResult<Partly<Shown>> {
    match result {
        Ok(result) => Ok((Shown(show(result)), raised)),
        Err(cause) => Err(raised.unwrap_or_else(|| error(cause))),
    }
}

type Several = embedded::Partly<Vec<Box<dyn embedded::Shown>>>;

fn several(((results, refusal), raised): Partly<Several>) -> Partly<Vec<Shown>> {
    (
        results.into_iter().map(Shown).collect(),
        raised.or(refusal.map(error)),
    )
}

#[pyfunction]
pub fn solve(py: Python, given: Given, options: Options) -> PyResult<Partly<Shown>> {
    let mut request = solve_request(vec![given], &options)?;
    // One position takes one thread, and has no progress to show.
    options.take::<usize>("threads")?;
    options.take::<Py<PyAny>>("progress")?;
    options.finish("solve")?;
    let (mut brief, end) = (request.clone(), Instant::now() + BRIEF);
    brief.work.hook = Hook::default().cancel_when(move || Instant::now() > end);
    let answer = py.detach(|| task::solve(brief)).map_err(error)?;
    if Instant::now() <= end {
        return Ok((Shown(Box::new(answer)), None));
    }
    let watch = Watch::new(&Options::none())?;
    request.work.hook = watch.hook.clone();
    one(watch.run(py, || task::solve(request))?, |it| Box::new(it))
}

#[pyfunction]
pub fn solve_all(py: Python, given: Vec<Given>, options: Options) -> PyResult<Partly<Vec<Shown>>> {
    let (mut request, watch) = (solve_request(given, &options)?, Watch::new(&options)?);
    options.finish("solve_all")?;
    request.work.hook = watch.hook.clone();
    let (answers, raised) = watch.run(py, || embedded::solve_all(&request))?;
    Ok(several((answers.map_err(error)?, raised)))
}

/// The summary, and then each game's review.
#[pyfunction]
pub fn review(py: Python, given: Vec<Given>, options: Options) -> PyResult<Partly<Vec<Shown>>> {
    let (mut request, watch) = (ReviewRequest::new(""), Watch::new(&options)?);
    let format: Option<String> = options.take("format")?;
    request.luck = options.count("luck")?;
    options.set("ledger", &mut request.ledger)?;
    options.set("line", &mut request.line)?;
    request.seed = options.seed()?;
    options.rules(&mut request.rules)?;
    options.limits(&mut request.work)?;
    options.finish("review")?;
    request.work.hook = watch.hook.clone();
    let (reviews, raised) = watch.run(py, || {
        request.input = embedded::input(&sources(given), format.as_deref(), request.rules.players)?;
        embedded::review_all(&request)
    })?;
    Ok(several((reviews.map_err(error)?, raised)))
}

#[pyfunction]
pub fn endings(py: Python, given: Given, options: Options) -> PyResult<Partly<Shown>> {
    let (mut request, watch) = (
        EndingsRequest::new(input(vec![given])?),
        Watch::new(&options)?,
    );
    let (view, story) = (options.take::<String>("view")?, options.take("story")?);
    (request.turn, request.target) = (options.take("turn")?, options.take("target")?);
    request.max_orders = options.count("max_orders")?.unwrap_or(request.max_orders);
    request.samples = options.count("samples")?.unwrap_or(request.samples);
    request.plan = options.take::<u16>("plan")?.map_or(0, usize::from);
    request.seed = options.seed()?;
    options.rules(&mut request.rules)?;
    options.limits(&mut request.work)?;
    options.finish("endings")?;
    request.work.hook = watch.hook.clone();
    match (
        view.as_deref().unwrap_or("table"),
        story == Some(true),
        request.plan,
    ) {
        ("table", false, _) => one(watch.run(py, || task::endings(request))?, shown),
        ("table", true, 0) => one(watch.run(py, || task::story(request))?, shown),
        ("seat", false, 0) => one(watch.run(py, || task::seat_endings(request))?, shown),
        ("table" | "seat", ..) => Err(error(
            "give only one of the seat's view, a story and a plan",
        )),
        (other, ..) => Err(error(format_args!(
            "the views are table and seat, not {other:?}"
        ))),
    }
}

#[pyfunction]
pub fn verify(py: Python, convention: String, options: Options) -> PyResult<Partly<Shown>> {
    let watch = Watch::new(&options)?;
    let side = embedded::side(vec![Sitter::Named(convention)], None, &watch.hook);
    let mut request = VerifyRequest::new(side.map_err(error)?);
    request.position = (options.take("position")?.map(|it| input(vec![it]))).transpose()?;
    (request.turn, request.games) = (options.take("turn")?, options.take("games")?);
    options.set("opening", &mut request.opening)?;
    request.seed = options.seed()?;
    options.rules(&mut request.rules)?;
    options.finish("verify")?;
    request.work.hook = watch.hook.clone();
    one(watch.run(py, || task::verify(request))?, shown)
}
