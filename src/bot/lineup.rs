//! A team of outside bots.

use std::mem;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};

use super::process::Process;
use super::protocol::{self, Happening, Message, State, Terms, VERSION, read_reply};
use crate::analysis::{BOT, SEATS};
use crate::conventions::{Decision, PlayError, Referee, Takes, Team};
use crate::formats::text::excerpt;
use crate::game::{Event, Position, Rules, Seat};
use crate::task::Side;
use crate::work::Hook;

/// The time for one move, which for the first includes the start of the process.
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);

/// A team of shell commands: one for every seat, or one each. Each thread that plays starts its own
/// processes, which last until the team is dropped. `hook` can cancel the wait for a move.
pub(crate) fn side(commands: &str, timeout: Option<Duration>, hook: Hook) -> Side {
    let name = format!("{BOT}{commands}");
    let commands = Vec::from_iter(commands.split(SEATS).map(String::from));
    let seats = Some(commands.len()).filter(|&seats| seats != 1);
    let mut side = Side::outside(name, move |rules| {
        let players = rules.players();
        if let Some(given) = seats.filter(|&seats| seats != players) {
            return Err(format!(
                "{given} bots for {players} players: give one for all seats, or one for each"
            ));
        } else if commands.iter().any(|it| it.trim().is_empty()) {
            return Err("a bot's command is empty".into());
        }
        Ok(Box::new(Bots {
            commands: commands.clone(),
            timeout: timeout.unwrap_or(DEFAULT_TIMEOUT),
            hook: hook.clone(),
            idle: Mutex::default(),
        }))
    });
    side.usual_players = seats.unwrap_or(side.usual_players);
    side
}

fn failure(position: &Position, seat: Seat, cause: anyhow::Error) -> PlayError {
    let cause = format!("the bot of seat {} {cause:#}", seat.index());
    PlayError::NoMove(position.turn(), cause)
}

/// The referee of an ordinary game.
struct ByTheRules;

impl Referee for ByTheRules {}

struct Bots {
    commands: Vec<String>,
    timeout: Duration,
    hook: Hook,
    /// Tables of processes that are between games.
    idle: Mutex<Vec<Vec<Bot>>>,
}

impl Team for Bots {
    fn play<'r>(
        &self,
        start: Position<'r>,
        log: &mut Vec<Decision>,
    ) -> Result<Position<'r>, PlayError> {
        self.play_under(start, log, &mut ByTheRules)
    }

    fn takes(&self, log: &[Decision]) -> Takes {
        log.iter().fold(Takes::ALL, |all, made| all.and(made.takes))
    }

    fn play_refereed<'r>(
        &self,
        start: Position<'r>,
        referee: &mut dyn Referee,
    ) -> Result<Position<'r>, PlayError> {
        self.play_under(start, &mut Vec::new(), referee)
    }
}

impl Bots {
    fn play_under<'r>(
        &self,
        mut position: Position<'r>,
        log: &mut Vec<Decision>,
        referee: &mut dyn Referee,
    ) -> Result<Position<'r>, PlayError> {
        let rules = position.rules();
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let start = |seat: Seat| {
            let command = &self.commands[seat.index() % self.commands.len()];
            let bot = Bot::start(command, rules, seat).context("did not start");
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
            referee.prepare(&mut position);
            let mover = position.mover();
            let (decision, event) = (table[mover.index()].act(&position, self.timeout, &self.hook))
                .map_err(|cause| failure(&position, mover, cause))?;
            referee.commit(&mut position, &decision, &event);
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

    fn act(
        &mut self,
        position: &Position,
        timeout: Duration,
        hook: &Hook,
    ) -> Result<(Decision, Event)> {
        let state = State::new(&position.view(position.mover()), position.legal_moves());
        let events = mem::take(&mut self.events);
        self.queue(&Message::Turn { events, state });
        let line = self.process.ask(&self.unsent, timeout, hook)?;
        self.unsent.clear();
        let shown = || excerpt(String::from_utf8_lossy(line).trim());
        let decision = read_reply(line).with_context(|| format!("answered `{}`", shown()))?;
        let event = (position.preview(decision.action))
            .map_err(|illegal| anyhow!("made the illegal move `{}`: {}", shown(), illegal.fault))?;
        Ok((decision, event))
    }
}
