//! An outside bot in a seat, and its processes between games.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use serde::de::IgnoredAny;

use super::process::Process;
use super::protocol::{self, Hands, Happening, Lapse, Message, State, Terms, VERSION, read_reply};
use crate::analysis::SEATS;
use crate::conventions::{Decision, Foul, Guest, Host, PlayError};
use crate::formats::text::excerpt;
use crate::game::{Event, MAX_PLAYERS, Position, Seat, View};
use crate::task::Side;
use crate::work::Hook;

/// The time for one move, which for the first includes the start of the process.
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);

/// A team of shell commands: one for every seat, or one each. Each thread that plays starts its own
/// processes, which last until the team is dropped. `hook` can cancel the wait for a move.
pub(crate) fn side(commands: &str, timeout: Option<Duration>, hook: Hook) -> Side {
    let bot = |typed: &str| {
        let (name, command) = named(typed).unwrap_or((typed, typed));
        let (command, hook) = (command.to_owned(), hook.clone());
        Side::bot(name, typed, move || match command.trim().is_empty() {
            true => Err("a bot's command is empty".into()),
            false => Ok(Box::new(Bots {
                command: command.clone(),
                timeout: timeout.unwrap_or(DEFAULT_TIMEOUT),
                hook: hook.clone(),
                has_answered: AtomicBool::new(false),
                idle: Mutex::default(),
            })),
        })
    };
    Side::mixed(commands.split(SEATS).map(bot).collect())
}

/// The parts of `[NAME] COMMAND`. The shell's own `[` has a space after it.
fn named(typed: &str) -> Option<(&str, &str)> {
    let (name, command) = typed.trim_start().strip_prefix('[')?.split_once(']')?;
    (name.starts_with(|it: char| !it.is_whitespace() && it != '['))
        .then(|| (name.trim_end(), command))
}

fn failure(turn: usize, seat: Seat, cause: &anyhow::Error) -> PlayError {
    PlayError::NoMove(turn, format!("the bot of seat {} {cause:#}", seat.index()))
}

/// The processes of one command.
struct Bots {
    command: String,
    timeout: Duration,
    hook: Hook,
    has_answered: AtomicBool,
    /// By seat, those that are between games.
    idle: Mutex<[Vec<Bot>; MAX_PLAYERS]>,
}

impl Bots {
    fn idle(&self) -> MutexGuard<'_, [Vec<Bot>; MAX_PLAYERS]> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A process for this seat, which is to hear first of this opening.
    fn summon(&self, view: &View, hands: Hands, deal: Option<u64>) -> Result<Bot, PlayError> {
        let waiting = self.idle()[view.seat().index()].pop();
        let mut bot = (waiting.map_or_else(|| Bot::start(&self.command, view), Ok))
            .map_err(|cause| failure(view.turn(), view.seat(), &cause))?;
        bot.queue(&Message::Start { hands, deal });
        Ok(bot)
    }
}

impl Host for Bots {
    fn seat(&self, view: &View, deal: Option<u64>) -> Result<Box<dyn Guest + '_>, PlayError> {
        let hands = protocol::hands(view);
        Ok(Box::new(Seated {
            bots: self,
            seat: view.seat(),
            bot: Some(self.summon(view, hands.clone(), deal)?),
            opening: (hands, deal),
            events: Vec::new(),
            told: 0,
            refused: None,
        }))
    }
}

impl Drop for Bots {
    fn drop(&mut self) {
        let mut bots = Vec::from_iter(std::mem::take(&mut *self.idle()).into_iter().flatten());
        (bots.iter_mut()).for_each(|bot| bot.process.dismiss(&bot.unsent));
        let dismissed = Instant::now();
        (bots.iter_mut()).for_each(|bot| _ = bot.process.await_exit(dismissed));
    }
}

/// One seat for one game. What it has seen is sent with its next turn, so a move costs one exchange.
/// If the game fails, dropping this kills the process.
struct Seated<'a> {
    bots: &'a Bots,
    seat: Seat,
    /// There is none after a foul that may have left an answer on its way, to be taken for the next.
    bot: Option<Bot>,
    /// With `events`, what a new process needs to catch up.
    opening: (Hands, Option<u64>),
    events: Vec<Happening>,
    told: usize,
    refused: Option<String>,
}

impl Seated<'_> {
    fn news(&mut self) -> Vec<Happening> {
        let told = std::mem::replace(&mut self.told, self.events.len());
        self.events[told..].to_vec()
    }
}

impl Guest for Seated<'_> {
    fn act(&mut self, position: &Position) -> Result<(Decision, Event), Foul> {
        let (view, bots) = (position.view(self.seat), self.bots);
        let blame = |cause: &anyhow::Error| failure(view.turn(), view.seat(), cause);
        let mut bot = match self.bot.take() {
            Some(bot) => bot,
            None => {
                self.told = 0;
                let (hands, deal) = self.opening.clone();
                bots.summon(&view, hands, deal).map_err(Foul::Fatal)?
            }
        };
        bot.queue(&Message::Turn {
            events: self.news(),
            state: State::new(&view, position.legal_moves()),
            refused: self.refused.take(),
        });
        let mut refuse = |cause: &anyhow::Error| {
            self.refused = Some(format!("you {cause:#}"));
            Foul::Illegal(blame(cause))
        };
        let line = (bot.process.ask(&bot.unsent, bots.timeout, &bots.hook)).map_err(|cause| {
            match cause.downcast_ref() {
                Some(Lapse::Late(_)) => Foul::Timeout(blame(&cause)),
                Some(Lapse::Garbled(_)) => refuse(&cause),
                // A command that has never answered is a mistake, and would lose every game.
                Some(Lapse::Gone(_)) if bots.has_answered.load(Relaxed) => {
                    Foul::Crash(blame(&cause))
                }
                _ => Foul::Fatal(blame(&cause)),
            }
        })?;
        bots.has_answered.store(true, Relaxed);
        let answer = read_move(line, position);
        // What is no JSON may be the first of several lines.
        if answer.is_ok() || serde_json::from_slice::<IgnoredAny>(line).is_ok() {
            bot.unsent.clear();
            self.bot = Some(bot);
        }
        answer.map_err(|cause| refuse(&cause))
    }

    fn after(&mut self, view: &View, event: &Event) {
        self.events.push(Happening::new(event, view));
    }

    fn end(mut self: Box<Self>, score: u8, forfeit: Option<Seat>) {
        if let Some(mut bot) = self.bot.take() {
            bot.queue(&Message::End {
                events: self.news(),
                score,
                forfeit,
            });
            self.bots.idle()[self.seat.index()].push(bot);
        }
    }
}

fn read_move(line: &[u8], position: &Position) -> Result<(Decision, Event)> {
    let shown = || excerpt(String::from_utf8_lossy(line).trim());
    let decision = read_reply(line).with_context(|| format!("answered `{}`", shown()))?;
    let event = (position.preview(decision.action))
        .map_err(|illegal| anyhow!("made the illegal move `{}`: {}", shown(), illegal.fault))?;
    Ok((decision, event))
}

/// A process, with the messages that wait for its next turn.
struct Bot {
    process: Process,
    unsent: Vec<u8>,
}

impl Bot {
    fn start(command: &str, view: &View) -> Result<Self> {
        let mut bot = Self {
            process: Process::start(command).context("did not start")?,
            unsent: Vec::new(),
        };
        bot.queue(&Message::Hello {
            protocol: VERSION,
            seat: view.seat(),
            rules: Terms::new(view.rules()),
        });
        Ok(bot)
    }

    fn queue(&mut self, message: &Message) {
        serde_json::to_writer(&mut self.unsent, message).expect("a message is plain data");
        self.unsent.push(b'\n');
    }
}
