//! Many games that the caller steps at once, for agents that take arrays.

use anyhow::{Result, anyhow, ensure};

use super::request::Error;
use super::study::{Prepared, StudyRequest};
use crate::analysis::{Given, Job, Work};
use crate::conventions::{ByTheRules, Lineup, PlayError, Sitting};
use crate::formats::{deal_file, log::hle};
use crate::game::{Deal, Move, Position, Seat};
use crate::knowledge::Encoding;
use crate::solver::Solver;
use crate::task::Input;
use crate::work::pipeline::in_order;

/// Their observations for every seat then take up to 7 GB.
const MAX_GAMES: u64 = 1 << 20;

/// Games that wait for the moves of their agents. Each array that it gives has a row for each game.
pub struct Games {
    tables: Tables,
    /// A step makes one move, also where that is a convention's.
    every_turn: bool,
    /// The number of the next deal.
    dealt: u64,
}

struct Dealer {
    prepared: Prepared,
    /// In place of the seed's.
    decks: Option<Vec<Deal>>,
}

/// Each with the number of its deal.
type Sittings<'a> = Vec<(u64, Sitting<'a>)>;

self_cell::self_cell!(
    struct Tables {
        owner: Dealer,
        #[not_covariant]
        dependent: Sittings,
    }
);

/// What [`Games::state`] tells of one game.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct GameState {
    /// The number of its deal.
    pub deal: u64,
    /// Whether it is over.
    pub done: bool,
    /// The score under the rules.
    pub score: u8,
    /// Whose turn it is.
    pub mover: u8,
    /// The moves made.
    pub turns: u8,
    /// The misplays among them.
    pub strikes: u8,
    /// The number of the last, if there is one.
    pub last_action: Option<usize>,
}

impl Dealer {
    fn lineup(&self) -> &Lineup {
        self.prepared.lineup().expect("it was checked")
    }

    fn sit(&self, index: u64, every_turn: bool) -> Result<(u64, Sitting<'_>)> {
        let rules = &self.prepared.plan.rules;
        let deal = match &self.decks {
            Some(decks) => decks[index as usize],
            None => Deal::random(rules.variant(), self.prepared.request.seed, index),
        };
        let mut game = self
            .lineup()
            .sit(Some(index), Position::new(rules, &deal))?;
        if !every_turn {
            (game.advance(&mut ByTheRules)).map_err(|cause| anyhow!("deal {index}, {cause}"))?;
        }
        Ok((index, game))
    }

    fn check_decks(&self, wanted: u64) -> Result<()> {
        let given = self.decks.as_ref().map_or(u64::MAX, |it| it.len() as u64);
        ensure!(
            wanted <= given,
            "{wanted} decks are needed, and {given} were given"
        );
        Ok(())
    }
}

impl Games {
    /// The request's deals, for its one side of agents and conventions. `decks` takes the place of
    /// the seed.
    pub fn new(
        request: StudyRequest,
        decks: Option<Vec<String>>,
        every_turn: bool,
    ) -> Result<Self, Error> {
        Self::dealt(request, decks, every_turn).map_err(Error::new)
    }

    fn dealt(
        mut request: StudyRequest,
        decks: Option<Vec<String>>,
        every_turn: bool,
    ) -> Result<Self> {
        let count = request.deals;
        ensure!(
            (1..=MAX_GAMES).contains(&count),
            "give from 1 to {MAX_GAMES} games, not {count}"
        );
        request.deal_file = decks.as_ref().map(|_| Input::named("the decks", ""));
        let prepared = request.prepare(Job::Simulate)?;
        ensure!(
            prepared.lineup().is_some_and(|it| !it.has_bot()),
            "a seat of these games is the agent's or a convention's, and no outside bot's"
        );
        let variant = prepared.plan.rules.variant();
        let read = |(index, text): (usize, &String)| {
            hle::any_deal(text, variant).map_err(|cause| anyhow!("deck {index}: {cause}"))
        };
        let decks = decks
            .map(|all| all.iter().enumerate().map(read).collect())
            .transpose()?;
        let dealer = Dealer { prepared, decks };
        dealer.check_decks(count)?;
        let tables = Tables::try_new(dealer, |dealer| {
            (0..count)
                .map(|index| dealer.sit(index, every_turn))
                .collect()
        })?;
        Ok(Self {
            tables,
            every_turn,
            dealt: count,
        })
    }

    fn encoding(&self) -> &Encoding {
        &self.tables.borrow_owner().lineup().encoding
    }

    /// The games, the players, the bits of an observation and the number of actions.
    pub fn shape(&self) -> [usize; 4] {
        let (games, numbers) = (
            self.tables.with_dependent(|_, it| it.len()),
            self.encoding().numbers,
        );
        [games, numbers.players, self.encoding().len, numbers.count()]
    }

    /// The rules in force.
    pub fn rules(&self) -> String {
        self.tables.borrow_owner().prepared.plan.rules.to_string()
    }

    /// One cell for each game.
    pub fn state<T>(&self, cell: impl Fn(GameState) -> T) -> Vec<T> {
        let numbers = self.encoding().numbers;
        let state = |(deal, game): &(u64, Sitting)| {
            let (table, players) = (&game.position, numbers.players);
            let last_mover = table.rules().after(table.mover(), players - 1);
            cell(GameState {
                deal: *deal,
                done: table.is_over(),
                score: table.score(),
                mover: table.mover().index() as u8,
                turns: game.log.len() as u8,
                strikes: table.strikes(),
                last_action: game
                    .log
                    .last()
                    .and_then(|it| numbers.of(last_mover, it.action)),
            })
        };
        (self.tables).with_dependent(|_, games| games.iter().map(state).collect())
    }

    /// Cells of this width for the mover of each game, or for each of its seats.
    fn cells<T: Copy + Default>(
        &self,
        width: usize,
        every_seat: bool,
        fill: impl Fn(&Sitting, Seat, &mut [T]),
    ) -> Vec<T> {
        let [games, players, ..] = self.shape();
        let seats = if every_seat { players } else { 1 };
        let (len, mut at) = (games * seats * width, 0);
        let mut cells = vec![T::default(); len + Encoding::SLACK];
        self.tables.with_dependent(|_, games| {
            for (_, game) in games {
                let first = if every_seat {
                    0
                } else {
                    game.position.mover().index()
                };
                for seat in first..first + seats {
                    fill(game, Seat::new(seat), &mut cells[at..]);
                    at += width;
                }
            }
        });
        cells.truncate(len);
        cells
    }

    /// What the mover observes, or each seat.
    pub fn observations(&self, every_seat: bool) -> Vec<u8> {
        self.cells(self.encoding().len, every_seat, |game, seat, row| {
            game.observe(seat, row)
        })
    }

    /// Whether each action is legal. None is, out of turn or once the game is over.
    pub fn legal(&self, every_seat: bool) -> Vec<bool> {
        let encoding = self.encoding();
        self.cells(encoding.numbers.count(), every_seat, |game, seat, row| {
            if seat == game.position.mover() {
                game.mark_legal(row);
            }
        })
    }

    /// Makes each action in the game of its row, where an agent is to move, and gives the change in
    /// each score. If one is illegal, no game moves.
    pub fn step(&mut self, actions: &[i64]) -> Result<Vec<i8>, Error> {
        let every_turn = self.every_turn;
        let blame = |row: usize, cause: PlayError| anyhow!("game {row}, {cause}");
        let step = |_: &Dealer, games: &mut Sittings| {
            let (given, wanted) = (actions.len(), games.len());
            ensure!(
                given == wanted,
                "give an action for each of the {wanted} games, not {given}"
            );
            let mut events = Vec::with_capacity(wanted);
            for (row, ((_, game), &action)) in games.iter().zip(actions).enumerate() {
                let event = game.awaits_agent().then(|| game.read(action));
                ensure!(event != Some(None), blame(row, game.refusal(action)));
                events.push(event.flatten());
            }
            let (mut rewards, mut failure) = (Vec::with_capacity(wanted), Ok(()));
            for (row, ((_, game), event)) in games.iter_mut().zip(&events).enumerate() {
                let (before, referee) = (game.position.score(), &mut ByTheRules);
                let mut moved = Ok(());
                match event {
                    Some(event) => game.make_for_agent(event, referee),
                    None => moved = game.ask(referee).map(drop),
                }
                if moved.is_ok() && !every_turn {
                    moved = game.advance(referee);
                }
                if let (Err(cause), Ok(())) = (moved, &failure) {
                    failure = Err(blame(row, cause));
                }
                rewards.push(game.position.score() as i8 - before as i8);
            }
            failure.map(|()| rewards)
        };
        self.tables.with_dependent_mut(step).map_err(Error::new)
    }

    /// Gives each marked row the next deal, and forgets the game that was there.
    pub fn reset(&mut self, rows: &[bool]) -> Result<(), Error> {
        let (dealt, every_turn) = (&mut self.dealt, self.every_turn);
        let reset = self.tables.with_dependent_mut(|dealer, games| {
            let (given, wanted) = (rows.len(), games.len());
            ensure!(
                given == wanted,
                "give true or false for each of the {wanted} games, not {given}"
            );
            dealer.check_decks(*dealt + rows.iter().filter(|&&it| it).count() as u64)?;
            for (game, _) in games.iter_mut().zip(rows).filter(|it| *it.1) {
                let mut old = std::mem::replace(game, dealer.sit(*dealt, every_turn)?)
                    .1
                    .log;
                *dealt += 1;
                // The old game's room saves the new one from growing its own.
                old.clone_from(&game.1.log);
                game.1.log = old;
            }
            Ok(())
        });
        reset.map_err(Error::new)
    }

    /// For each action, the best score after it with every card known: the highest that a line was
    /// found for, and the highest not ruled out. Both are -1 where it is illegal.
    pub fn values(&self) -> impl FnOnce(&Work) -> [Vec<i8>; 2] + Send + use<> {
        let (numbers, rules) = (
            self.encoding().numbers,
            self.tables.borrow_owner().prepared.plan.rules.clone(),
        );
        let records = self.records(|_| true);
        move |work| {
            let (mut values, total) = ([Vec::new(), Vec::new()], records.len() as u64);
            let weigh = |solver: &mut Solver, games: &[Given]| {
                let mut ranges = vec![[-1; 2]; games.len() * numbers.count()];
                for (game, row) in games.iter().zip(ranges.chunks_mut(numbers.count())) {
                    let position = game.end(&rules);
                    for (action, range) in weigh_moves(solver, &position) {
                        (numbers.of(position.mover(), action).into_iter())
                            .for_each(|it| row[it] = range);
                    }
                }
                ranges
            };
            in_order(
                records.chunks(16),
                usize::MAX,
                || work.solver(),
                weigh,
                |ranges| {
                    (0..2).for_each(|end| values[end].extend(ranges.iter().map(|it| it[end])));
                    (work.hook).report(
                        "games",
                        (values[0].len() / numbers.count()) as u64,
                        Some(total),
                    );
                    std::ops::ControlFlow::Continue(())
                },
            );
            values
        }
    }

    fn records(&self, wanted: impl Fn(&Position) -> bool) -> Vec<Given> {
        let given = |(index, game): &(u64, Sitting)| Given {
            index: *index,
            deal: *game.position.deal(),
            log: game.log.clone(),
        };
        self.tables.with_dependent(|_, games| {
            games
                .iter()
                .filter(|it| wanted(&it.1.position))
                .map(given)
                .collect()
        })
    }

    /// A study of the games that are over, which plays none. Its work is the caller's to set.
    pub fn finished(&self) -> StudyRequest {
        let mut given = self.records(|it| it.is_over());
        given.sort_by_key(|it| it.index);
        let mut request = self.tables.borrow_owner().prepared.request.clone();
        // After a reset, no count of the seed's first deals names these.
        if self.dealt > request.deals {
            let name = format!("the latest of {} deals", self.dealt);
            request.deal_file = Some(Input::named(name, ""));
        }
        request.given = Some(given.into());
        request
    }

    /// The deck of each game, as a line of a deal file.
    pub fn decks(&self) -> Vec<String> {
        let write = |(_, game): &(u64, Sitting)| {
            deal_file::write(game.position.deal(), game.position.rules().variant())
        };
        self.tables
            .with_dependent(|_, games| games.iter().map(write).collect())
    }
}

/// Each legal move with the range of the best score after it.
fn weigh_moves(solver: &mut Solver, position: &Position) -> Vec<(Move, [i8; 2])> {
    let max = position.rules().variant().max_score();
    solver.load(position);
    let mut weigh = |action| {
        let after = position.after(&[action]).expect("a legal move");
        let (best, upper) = match after.is_over() {
            true => (after.score(), after.score()),
            false => solver.range(&after, after.cards_played(), max),
        };
        [best as i8, upper as i8]
    };
    // With every card known, one clue is as good as another.
    let mut clue = None;
    let value = |action| match action {
        Move::Clue(..) => (action, *clue.get_or_insert_with(|| weigh(action))),
        _ => (action, weigh(action)),
    };
    position.legal_moves().map(value).collect()
}
