//! A team of outside bots.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};
use std::{fmt, mem};

use anyhow::{Context, Result, anyhow, ensure};

use super::process::Process;
use super::protocol::{self, Happening, Message, State, Terms, VERSION, read_reply};
use crate::conventions::{Decision, PlayError, Team};
use crate::formats::text::excerpt;
use crate::game::{Event, Position, Rules, Seat};
use crate::task::Side;

/// The shell commands of a team: one for every seat, or one each.
#[derive(Clone, Debug)]
pub(crate) struct Lineup {
    commands: Vec<String>,
    timeout: Duration,
}

impl Lineup {
    /// The time for one move, which for the first includes the start of the process.
    pub(crate) const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);

    pub(crate) fn new(commands: Vec<String>, timeout: Duration) -> Self {
        Self { commands, timeout }
    }

    /// The team as a task takes it.
    pub(crate) fn side(self) -> Side {
        let (name, seats) = (self.to_string(), self.seats());
        let mut side = Side::outside(name, move |rules| {
            self.team(rules).map_err(|it| it.to_string())
        });
        side.usual_players = seats.unwrap_or(side.usual_players);
        side
    }

    /// The number of players, if each seat has its own command.
    fn seats(&self) -> Option<usize> {
        Some(self.commands.len()).filter(|&seats| seats != 1)
    }

    /// The team. Each thread that plays starts its own processes, which last until it is dropped.
    fn team(&self, rules: &Rules) -> Result<Box<dyn Team>> {
        let (given, players) = (self.commands.len(), rules.players());
        ensure!(
            self.seats().is_none_or(|seats| seats == players),
            "{given} bots for {players} players: give one for all seats, or one for each"
        );
        ensure!(
            self.commands.iter().all(|it| !it.trim().is_empty()),
            "a bot's command is empty"
        );
        Ok(Box::new(Bots {
            lineup: self.clone(),
            idle: Mutex::default(),
        }))
    }

    fn command(&self, seat: Seat) -> &str {
        &self.commands[seat.index() % self.commands.len()]
    }
}

fn failure(position: &Position, seat: Seat, cause: anyhow::Error) -> PlayError {
    let cause = format!("the bot of seat {} {cause:#}", seat.index());
    PlayError::NoMove(position.turn(), cause)
}

impl fmt::Display for Lineup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "bot:{}", self.commands.join(" ;; "))
    }
}

struct Bots {
    lineup: Lineup,
    /// Tables of processes that are between games.
    idle: Mutex<Vec<Vec<Bot>>>,
}

impl Team for Bots {
    fn play<'r>(
        &self,
        mut position: Position<'r>,
        log: &mut Vec<Decision>,
    ) -> Result<Position<'r>, PlayError> {
        let (rules, lineup) = (position.rules(), &self.lineup);
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let start = |seat| {
            let bot = Bot::start(lineup.command(seat), rules, seat).context("did not start");
            bot.map_err(|cause| failure(&position, seat, cause))
        };
        let waiting = idle().pop();
        // After a failure the table is dropped, which kills its processes.
        let mut table = waiting.map_or_else(|| rules.seats().map(start).collect(), Ok)?;
        for (seat, bot) in rules.seats().zip(&mut table) {
            let hands = protocol::hands(&position.view(seat));
            bot.queue(&Message::Start { hands });
        }
        log.clear();
        while !position.is_over() {
            let mover = position.mover();
            let (decision, event) = (table[mover.index()].act(&position, lineup.timeout))
                .map_err(|cause| failure(&position, mover, cause))?;
            position.commit(&event);
            log.push(decision);
            for (seat, bot) in rules.seats().zip(&mut table) {
                bot.events
                    .push(Happening::new(&event, &position.view(seat)));
            }
        }
        for bot in &mut table {
            let (events, score) = (mem::take(&mut bot.events), position.score());
            bot.queue(&Message::End { events, score });
        }
        idle().push(table);
        Ok(position)
    }
}

impl Drop for Bots {
    fn drop(&mut self) {
        let tables = self.idle.get_mut().unwrap_or_else(PoisonError::into_inner);
        let mut bots: Vec<_> = tables.drain(..).flatten().collect();
        (bots.iter_mut()).for_each(|bot| bot.process.dismiss(&bot.unsent));
        let dismissed = Instant::now();
        (bots.iter_mut()).for_each(|bot| _ = bot.process.await_exit(dismissed));
    }
}

/// One seat. What it has seen is sent with its next turn, so a move costs one exchange.
struct Bot {
    process: Process,
    unsent: Vec<u8>,
    events: Vec<Happening>,
}

impl Bot {
    fn start(command: &str, rules: &Rules, seat: Seat) -> Result<Self> {
        let mut bot = Self {
            process: Process::start(command)?,
            unsent: Vec::new(),
            events: Vec::new(),
        };
        bot.queue(&Message::Hello {
            protocol: VERSION,
            seat,
            rules: Terms::new(rules),
        });
        Ok(bot)
    }

    fn queue(&mut self, message: &Message) {
        serde_json::to_writer(&mut self.unsent, message).expect("a message is plain data");
        self.unsent.push(b'\n');
    }

    fn act(&mut self, position: &Position, timeout: Duration) -> Result<(Decision, Event)> {
        let state = State::new(&position.view(position.mover()), position.legal_moves());
        let events = mem::take(&mut self.events);
        self.queue(&Message::Turn { events, state });
        let line = self.process.ask(&self.unsent, timeout)?;
        self.unsent.clear();
        let shown = || excerpt(String::from_utf8_lossy(line).trim());
        let decision = read_reply(line).with_context(|| format!("answered `{}`", shown()))?;
        let event = (position.preview(decision.action))
            .map_err(|illegal| anyhow!("made the illegal move `{}`: {}", shown(), illegal.fault))?;
        Ok((decision, event))
    }
}
