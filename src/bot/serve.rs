//! The bot's end of the protocol, for a built-in convention.

use std::io::{BufRead, Write};

use anyhow::{Context, Result, bail, ensure};

use super::protocol::{Happening, MAX_LINE, Message, Reply, VERSION};
use crate::conventions::Player;
use crate::game::{Follower, MAX_HAND, Slots};
use crate::task::Side;

/// Plays one seat until the input ends. The first message gives the rules.
pub(crate) fn serve(mut input: impl BufRead, output: impl Write, side: &Side) -> Result<()> {
    let mut line = 0;
    let next = || {
        line += 1;
        read_message(&mut input)
    };
    play(next, output, side).with_context(|| format!("standard input, line {line}"))
}

fn play(
    mut next: impl FnMut() -> Result<Option<Message>>,
    mut output: impl Write,
    side: &Side,
) -> Result<()> {
    let (seat, rules) = match next()? {
        Some(Message::Hello {
            protocol,
            seat,
            rules,
        }) => {
            ensure!(
                protocol == VERSION,
                "protocol {protocol} is not known: this is version {VERSION}"
            );
            (seat, rules.rules()?)
        }
        Some(_) => bail!("the first message must be `hello`"),
        None => return Ok(()),
    };
    let team = side.team(&rules)?;
    let mut game = None;
    while let Some(message) = next()? {
        match message {
            Message::Start { hands, .. } => {
                let follower = Follower::new(&rules, seat, &hands);
                let follower = follower.context("the seat or the hands do not fit the rules")?;
                let player = (team.seat(&rules, seat))
                    .context("this convention needs more than one seat's view")?;
                game = Some((follower, player));
            }
            Message::Turn { events, .. } => {
                let (follower, player) = game.as_mut().context("a turn before any `start`")?;
                for event in &events {
                    let turn = follower.view().turn();
                    follow(follower, &mut **player, event).with_context(|| {
                        format!("the event of turn {turn} cannot have happened")
                    })?;
                }
                let view = follower.view();
                ensure!(
                    view.mover() == seat && !view.is_over(),
                    "it is not this seat's turn"
                );
                let decision = player.act(&view);
                let reply = Reply {
                    action: decision.action.into(),
                    rule: Some(decision.rule.into()),
                    takes: Default::default(),
                };
                writeln!(output, "{}", serde_json::to_string(&reply)?)?;
                output.flush()?;
            }
            Message::End { .. } => game = None,
            Message::Hello { .. } => bail!("a second `hello`"),
            Message::Unknown => {}
        }
    }
    Ok(())
}

fn follow(follower: &mut Follower, player: &mut dyn Player, told: &Happening) -> Option<()> {
    let mut touched = Slots::EMPTY;
    for &slot in told.touched.iter().flatten() {
        touched |= (slot.index() < MAX_HAND).then(|| Slots::of(slot))?;
    }
    let event = follower.expect(told.action.to_move().ok()?, told.card, touched)?;
    player.observe(&follower.view(), &event);
    follower.follow(&event, told.drawn)
}

fn read_message(input: impl BufRead) -> Result<Option<Message>> {
    let mut line = Vec::new();
    let read = (input.take(MAX_LINE as u64 + 1)).read_until(b'\n', &mut line)?;
    let limit = MAX_LINE >> 10;
    ensure!(read <= MAX_LINE, "the line is longer than {limit} kB");
    let message = (read > 0).then(|| serde_json::from_slice(&line));
    Ok(message.transpose()?)
}
