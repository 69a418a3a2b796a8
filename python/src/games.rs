//! Games that Python steps, as numpy arrays.

use std::sync::{Mutex, MutexGuard, PoisonError};

use hanahat::cli::embedded::{self, Extras, GameState};
use hanahat::task::{StudyRequest, Work};
use numpy::{Element, IntoPyArray, PyArray1, PyArrayDyn, PyArrayMethods, PyReadonlyArray1};
use pyo3::prelude::*;

use crate::options::Options;
use crate::results::{Partly, Shown, error};
use crate::studies::{Seat, carry_out, sides};
use crate::watch::Watch;

type Array<'py, T> = Bound<'py, PyArrayDyn<T>>;

#[pyclass(frozen, module = "hanahat._native")]
pub struct Games {
    games: Mutex<embedded::Games>,
    /// The games, the players, the bits of an observation and the number of actions.
    #[pyo3(get)]
    shape: (usize, usize, usize, usize),
}

impl Games {
    /// Works on the games with the interpreter released.
    fn with<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce(MutexGuard<embedded::Games>) -> T + Send,
    ) -> T {
        py.detach(|| work(self.games.lock().unwrap_or_else(PoisonError::into_inner)))
    }

    fn rows<'py, T: Element>(
        &self,
        py: Python<'py>,
        cells: Vec<T>,
        every_seat: bool,
        width: usize,
    ) -> PyResult<Array<'py, T>> {
        let (games, players, ..) = self.shape;
        let shape = if every_seat {
            &[games, players, width][..]
        } else {
            &[games, width]
        };
        cells.into_pyarray(py).reshape(shape)
    }

    fn column<'py, T: Element + Send>(
        &self,
        py: Python<'py>,
        cell: fn(GameState) -> T,
    ) -> Bound<'py, PyArray1<T>> {
        self.with(py, |games| games.state(cell)).into_pyarray(py)
    }
}

#[pymethods]
impl Games {
    #[new]
    fn new(py: Python, seats: Vec<Seat>, options: Options) -> PyResult<Self> {
        let sides = sides(
            vec![seats],
            &Options::none(),
            &Watch::new(&Options::none())?,
        )?;
        let mut request = StudyRequest::new(sides, options.count("games")?.unwrap_or(1));
        let (decks, every_turn) = (options.take("decks")?, options.take("every_turn")?);
        request.seed = options.seed()?;
        options.rules(&mut request.rules)?;
        options.finish("Games")?;
        let games = py.detach(|| embedded::Games::new(request, decks, every_turn == Some(true)));
        let games = games.map_err(error)?;
        Ok(Self {
            shape: games.shape().into(),
            games: Mutex::new(games),
        })
    }

    fn rules(&self, py: Python) -> String {
        self.with(py, |games| games.rules())
    }

    fn decks(&self, py: Python) -> Vec<String> {
        self.with(py, |games| games.decks())
    }

    fn done<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<bool>> {
        self.column(py, |it| it.done)
    }

    fn numbers<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyArray1<i64>>> {
        let cell: fn(GameState) -> i64 = match name {
            "deals" => |it| it.deal as i64,
            "scores" => |it| it.score.into(),
            "movers" => |it| it.mover.into(),
            "turns" => |it| it.turns.into(),
            "strikes" => |it| it.strikes.into(),
            "last_actions" => |it| it.last_action.map_or(-1, |it| it as i64),
            _ => return Err(error(format_args!("games have no {name}"))),
        };
        Ok(self.column(py, cell))
    }

    fn observations<'py>(&self, py: Python<'py>, every_seat: bool) -> PyResult<Array<'py, u8>> {
        let cells = self.with(py, |games| games.observations(every_seat));
        self.rows(py, cells, every_seat, self.shape.2)
    }

    fn legal<'py>(&self, py: Python<'py>, every_seat: bool) -> PyResult<Array<'py, bool>> {
        let cells = self.with(py, |games| games.legal(every_seat));
        self.rows(py, cells, every_seat, self.shape.3)
    }

    fn step<'py>(
        &self,
        py: Python<'py>,
        actions: PyReadonlyArray1<i64>,
    ) -> PyResult<Bound<'py, PyArray1<i8>>> {
        let actions = actions.as_array().to_vec();
        let rewards = self.with(py, |mut games| games.step(&actions));
        Ok(rewards.map_err(error)?.into_pyarray(py))
    }

    fn reset(&self, py: Python, rows: PyReadonlyArray1<bool>) -> PyResult<()> {
        let rows = rows.as_array().to_vec();
        self.with(py, |mut games| games.reset(&rows)).map_err(error)
    }

    fn values<'py>(
        &self,
        py: Python<'py>,
        options: Options,
    ) -> PyResult<(Array<'py, i8>, Array<'py, i8>)> {
        let (mut work, watch) = (Work::default(), Watch::new(&options)?);
        options.limits(&mut work)?;
        options.finish("values")?;
        work.hook = watch.hook.clone();
        let weigh = self.with(py, |games| games.values());
        match watch.run(py, || weigh(&work))? {
            (_, Some(raised)) => Err(raised),
            ([best, upper], None) => Ok((
                self.rows(py, best, false, self.shape.3)?,
                self.rows(py, upper, false, self.shape.3)?,
            )),
        }
    }

    /// The study of this command, on the games that are over.
    fn study(&self, py: Python, command: &str, options: Options) -> PyResult<Partly<Shown>> {
        let (request, watch) = (
            self.with(py, |games| games.finished()),
            Watch::new(&options)?,
        );
        carry_out(py, command, request, Extras::default(), options, watch)
    }
}
