//! Spots the mishaps of a game as it goes.

use super::calls::{Call, Calls};
use super::source::{Detail, Mishap, Source};
use crate::conventions::{Decision, Player, Team};
use crate::game::{CardSet, Event, Move, Outcome, Position, Seat, Slot, Slots};
use crate::hat::{Action, Code};
use crate::knowledge::Clued;
use crate::verify::{Fault, Property};

/// A team, with the hat code that it plays if it has one.
#[derive(Clone, Copy)]
pub(crate) struct Watched<'a> {
    pub(crate) team: &'a dyn Team,
    pub(crate) code: Option<&'a Code>,
}

/// How to tell what a clue said.
enum Listener<'a> {
    Code(Box<Calls<'a>>),
    /// A player who keeps a record of what all know.
    Mind(Box<dyn Player + 'a>),
    Literal(Box<Clued>),
}

pub(super) struct Watcher<'a> {
    listener: Listener<'a>,
    /// The rule behind the latest clue.
    spender: &'static str,
}

const FIRST: Seat = Seat::new(0);

impl<'a> Watcher<'a> {
    pub(super) fn new(Watched { team, code }: Watched<'a>, start: &Position<'a>) -> Self {
        let mind = || {
            (team.seat(start.rules(), FIRST))
                .filter(|it| it.public_faces(FIRST, Slot::new(0)).is_some())
        };
        let listener = match code {
            Some(code) => Listener::Code(Calls::new(code, start.rules()).into()),
            None => mind().map_or_else(
                || Listener::Literal(Clued::new(start).into()),
                Listener::Mind,
            ),
        };
        Self {
            listener,
            spender: "",
        }
    }

    fn calls(&self) -> Option<&Calls<'a>> {
        match &self.listener {
            Listener::Code(calls) => Some(calls),
            _ => None,
        }
    }

    /// The case of the code that named the card which a decision spends.
    pub(super) fn case(&self, position: &Position, decision: &Decision) -> Option<&'a str> {
        self.calls()?.behind(position, decision)?.case
    }

    /// What a discard would be here, if there is no token.
    pub(super) fn no_token(&self, position: &Position) -> Option<Source<&'a str>> {
        let call = self.calls().and_then(|it| it.standing(position));
        (position.tokens() == 0).then(|| of_standing(Mishap::NoToken, self.spender, call))
    }

    /// The mishaps of a decision that passes over another move, each with that move.
    pub(super) fn passed_over(
        &self,
        position: &Position,
        decision: &Decision,
    ) -> [Option<(Source<&'a str>, Move)>; 2] {
        let Some(calls) = self.calls() else {
            return [None; 2];
        };
        let (rule, call) = (decision.rule, calls.standing(position));
        let unfollowed = calls
            .called(position)
            .filter(|&it| it != decision.action)
            .map(|called| {
                let detail = match called {
                    Move::Play(_) => Detail::ToldPlay,
                    _ => Detail::ToldDiscard,
                };
                (source(Mishap::Unfollowed, rule, Some(detail), call), called)
            });
        let uncalled = calls
            .uncalled(position)
            .filter(|_| !matches!(decision.action, Move::Play(_)));
        [
            unfollowed,
            uncalled.map(|play| (of_standing(Mishap::Uncalled, rule, call), play)),
        ]
    }

    /// Follows a move from this position, and gives its mishaps.
    pub(super) fn follow(
        &mut self,
        position: &Position,
        decision: &Decision,
        event: &Event,
    ) -> impl Iterator<Item = Source<&'a str>> + use<'a> {
        let (rule, call) = (
            decision.rule,
            self.calls().and_then(|it| it.behind(position, decision)),
        );
        let (mut strike, mut no_token, mut lost) = (None, None, None);
        match event.outcome {
            Outcome::Misplayed(card) => {
                strike = Some(source(
                    Mishap::Strike,
                    rule,
                    call.map(|it| it.if_strike),
                    call,
                ));
                lost = Some(card);
            }
            Outcome::Discarded(card) => (no_token, lost) = (self.no_token(position), Some(card)),
            _ => {}
        }
        // In the last round a discard spoils nothing that could still have been played.
        let lost =
            lost.filter(|&card| position.critical().contains(card) && position.deck_left() > 0);
        let last_copy = lost.map(|_| source(Mishap::LastCopy, rule, call.and_then(told), call));
        let [unfollowed, uncalled] = self.passed_over(position, decision).map(|it| Some(it?.0));
        let (is_news, is_clue) = (
            self.listen(position, event),
            matches!(event.action, Move::Clue(..)),
        );
        if is_clue {
            self.spender = rule;
        }
        let idle = (is_clue && !is_news).then(|| source(Mishap::IdleClue, rule, None, None));
        [strike, last_copy, unfollowed, uncalled, no_token, idle]
            .into_iter()
            .flatten()
    }

    /// Whether the move, if it is a clue, tells anyone something new.
    fn listen(&mut self, position: &Position, event: &Event) -> bool {
        let candidates = |of: &dyn Fn(Seat, Slot) -> Option<CardSet>| -> u32 {
            let seats = position
                .rules()
                .seats()
                .filter(|_| matches!(event.action, Move::Clue(..)));
            let cards = seats.flat_map(|seat| {
                Slots::below(position.hand_len(seat))
                    .iter()
                    .map(move |slot| (seat, slot))
            });
            cards
                .map(|(seat, slot)| of(seat, slot).unwrap_or_default().len() as u32)
                .sum()
        };
        match &mut self.listener {
            Listener::Code(calls) => calls.follow(position, event),
            Listener::Mind(mind) => {
                let before = candidates(&|seat, slot| mind.public_faces(seat, slot));
                mind.observe(&position.view(FIRST), event);
                candidates(&|seat, slot| mind.public_faces(seat, slot)) != before
            }
            Listener::Literal(clued) => {
                let before = candidates(&|seat, slot| Some(clued.of(seat)[slot]));
                clued.follow(position, event);
                candidates(&|seat, slot| Some(clued.of(seat)[slot])) != before
            }
        }
    }
}

fn source<'a>(
    mishap: Mishap,
    rule: &'a str,
    detail: Option<Detail>,
    call: Option<Call<'a>>,
) -> Source<&'a str> {
    Source {
        mishap,
        detail,
        rule,
        case: call.and_then(|it| it.case),
        failure: call.and_then(|it| it.failure),
    }
}

/// A mishap that spends no named card, on which only a false or unsendable call can have a bearing.
fn of_standing<'a>(mishap: Mishap, rule: &'a str, call: Option<Call<'a>>) -> Source<&'a str> {
    let bears = |it: &Fault| matches!(it.property(), Property::Truth | Property::Expressible);
    Source {
        failure: call.and_then(|it| it.failure).filter(bears),
        ..source(mishap, rule, None, call)
    }
}

fn told(call: Call) -> Option<Detail> {
    match call.action {
        Action::Play => Some(Detail::ToldPlay),
        Action::Discard | Action::Duplicate => Some(Detail::ToldDiscard),
        Action::Hold => Some(Detail::ToldHold),
        Action::Nothing => None,
    }
}
