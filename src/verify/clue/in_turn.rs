//! One clue that is decoded in turn, on one real table, with every seat working from its own view.

use super::check::{ClueCheck, Receiver};
use super::judge::{Heard, Held, Round, understand};
use crate::game::{CardSet, MAX_PLAYERS, Move, Position, Slot};
use crate::hat::in_turn::{Calls, Response, Scene};
use crate::hat::{Action, Advice, Code, Picks, Reading};
use crate::verify::{Fault, Faults};

/// The queued cards in the order in which they are played, as the steps of their holder and the slot.
fn queued(calls: &Calls, players: usize) -> impl Iterator<Item = (usize, Slot)> {
    let rounds = calls.iter().map(|it| it.len()).max().unwrap_or(0);
    (0..rounds * players).filter_map(move |turns| {
        Some((
            turns % players,
            calls[turns % players].nth(turns / players)?,
        ))
    })
}

/// Whether each queued card will fit when its turn comes, and the giver has none.
pub(crate) fn queues_fit(position: &Position, calls: &Calls) -> bool {
    let (rules, mut fitting) = (position.rules(), position.playable());
    queued(calls, rules.players()).all(|(steps, slot)| {
        let hand = position.hand(rules.after(position.mover(), steps));
        let card = hand
            .cards()
            .nth(slot.index())
            .filter(|&it| steps > 0 && fitting.contains(it));
        let face = card.map(CardSet::of).unwrap_or_default();
        fitting = (fitting - face) | face.successors();
        card.is_some()
    })
}

impl ClueCheck {
    /// The mover must have a token and no queue, in a game that is not over. `None` for a code that
    /// is decoded at once.
    pub(crate) fn in_turn(code: &Code, position: &Position, calls: &Calls) -> Option<Self> {
        let (rules, giver, players) = (
            position.rules(),
            position.mover(),
            position.rules().players(),
        );
        let card = |steps, slot: Slot| {
            position
                .hand(rules.after(giver, steps))
                .cards()
                .nth(slot.index())
        };
        let scene = |steps: usize| {
            let own = Vec::from_iter(calls[steps].queue().filter_map(|it| card(steps, it)));
            Scene::new(
                code,
                &position.view(rules.after(giver, steps)),
                giver,
                *calls,
                &own,
            )
        };
        let whole = scene(0)?;
        let plan = whole.give(position);
        let mut check = Self {
            receivers: [Receiver::default(); MAX_PLAYERS],
            players,
            total: plan.total,
            clue: plan
                .clue
                .ok()
                .map(|(steps, clue)| Move::Clue(rules.after(giver, steps), clue)),
            faults: plan.usual.1.map(Fault::of_block).into_iter().collect(),
            plan: Some(plan),
        };
        for (place, steps) in (1..).zip(whole.responders()) {
            let receiver = &mut check.receivers[steps];
            (receiver.pick, receiver.assigned) = (plan.picks[steps], plan.picks[steps].value);
            (receiver.responds, receiver.must_obey) = (Some(place), whole.free() == Some(steps));
        }

        let sum = code.clues.reduce(plan.total);
        let mut round = Round::new(Round::to_finish(position));
        let mut responses = [Response::Other; MAX_PLAYERS];
        let rounds = calls.iter().map(|it| it.len()).max().unwrap_or(0) + 1;
        for turns in (0..rounds * players).filter(|_| !plan.withheld) {
            let (steps, called) = (turns % players, &calls[turns % players]);
            let mut reading = Reading::default();
            let responds =
                turns / players == called.len() && check.receivers[steps].responds.is_some();
            let mut values = [0; MAX_PLAYERS];
            if responds {
                let (own, seen);
                (own, (values, seen)) = {
                    let own = scene(steps)?;
                    (own, own.read(steps, sum, |it| responses[it]))
                };
                (reading.advice, reading.seen) = (own.advice(steps, values[steps]), seen as u16);
            } else if let Some(slot) = called.nth(turns / players) {
                reading.advice = Advice {
                    value: 0,
                    action: Action::Play,
                    slot: Some(slot),
                };
            } else {
                continue;
            }
            // By the time of a response, the queued cards are gone.
            let slot = reading
                .advice
                .slot
                .filter(|&it| !responds || !called.queued().contains(it));
            let held = slot
                .and_then(|it| card(steps, it))
                .map(|it| Held::on(position, it));
            let made = round.follow(
                code,
                steps,
                &Heard {
                    reading,
                    card: held,
                },
            );
            let mut faults = made.map_or(Faults::EMPTY, |it| it.1);
            if responds {
                let card = held.map(|it| Held {
                    status: whole.status(steps, it.card),
                    ..it
                });
                faults |= understand(
                    code,
                    &Picks::default(),
                    plan.picks[steps].value,
                    steps,
                    &Heard { reading, card },
                );
                // Only what the reader cannot see sets it apart from an earlier responder who was
                // right, and whose move does not show the value.
                let is_hidden = |other: usize| {
                    let Receiver {
                        assigned, reading, ..
                    } = check.receivers[other];
                    let shows = match code.action(assigned) {
                        Action::Discard => whole.free() == Some(other),
                        action => action == Action::Play,
                    };
                    reading.advice.value == assigned && values[other] != assigned && !shows
                };
                if faults.contains(Fault::Misread)
                    && whole
                        .responders()
                        .take_while(|&it| it != steps)
                        .any(is_hidden)
                {
                    faults = (faults - Fault::Misread.into()) | Fault::HiddenHand.into();
                }
                responses[steps] = match made {
                    Some((Move::Play(slot), _)) => Response::Play(slot),
                    Some((Move::Discard(slot), _)) => Response::Discard(slot),
                    _ => Response::Other,
                };
                let receiver = &mut check.receivers[steps];
                (receiver.reading, receiver.action, receiver.reads) =
                    (reading, made.map(|it| it.0), true);
            } else if turns < players {
                check.receivers[steps].queued = made.map(|it| it.0);
            }
            check.receivers[steps].faults |= faults;
            check.faults |= faults;
            // A misplay cancels the rest of the clue, and nobody moves once the stacks are complete.
            if faults.contains(Fault::Strike) || round.is_finished() {
                break;
            }
        }
        Some(check)
    }
}
