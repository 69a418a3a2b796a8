//! One clue on one real table, with every seat working from its own view.

use super::judge::{Heard, Held, Round, understand};
use crate::game::{self, MAX_PLAYERS, Move, Position};
use crate::hat::in_turn::Plan;
use crate::hat::{Code, Marks, Pick, Reading, Sight};
use crate::verify::{Fault, Faults, Property};

/// One receiver's part in a [`ClueCheck`].
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Receiver {
    /// The card that the giver names in this hand.
    pub(crate) pick: Pick,
    /// The value that the giver adds for it.
    pub(crate) assigned: u8,
    pub(crate) reading: Reading,
    /// The move that the instruction calls for when this receiver's turn comes.
    pub(crate) action: Option<Move>,
    pub(crate) faults: Faults,
    /// Where the code is decoded in turn: the place among the responders, from 1.
    pub(crate) responds: Option<usize>,
    /// Whether they are the first, and must obey at once.
    pub(crate) must_obey: bool,
    /// Whether the receiver comes to decode the clue.
    pub(crate) reads: bool,
    /// The play of a queued card, which comes before any response.
    pub(super) queued: Option<Move>,
}

/// The mover's clue, and what comes of it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ClueCheck {
    /// By steps from the giver.
    pub(super) receivers: [Receiver; MAX_PLAYERS],
    pub(super) players: usize,
    pub(crate) total: u32,
    /// The clue for the sum, legal or not.
    pub(crate) clue: Option<Move>,
    pub(crate) faults: Faults,
    /// The giver's part, where the code is decoded in turn.
    pub(crate) plan: Option<Plan>,
}

impl ClueCheck {
    /// The mover must have a token, in a game that is not over.
    /// The code is decoded at once, and the receivers decode the clue that was `given`, if any.
    #[inline]
    pub(crate) fn hearing(
        code: &Code,
        position: &Position,
        marks: Marks,
        given: Option<Move>,
    ) -> Self {
        let (rules, giver) = (position.rules(), position.mover());
        let sight = |seat| Sight::new(&position.view(seat), giver, marks);
        let own_sight = sight(giver);
        let picks = code.picks(&own_sight);
        let (values, total) = (code.values(&picks), code.total(&picks));
        let mut sum = code.clues.reduce(total);
        let sent = code.clues.has_focus().then(|| code.send(&own_sight, sum));
        let clue = sent.map_or_else(
            || code.clue_for(rules.variant(), &own_sight, sum),
            Result::ok,
        );
        // Of several clues for a sum, version 2 gives another than version 1.
        let clue = code
            .script
            .as_ref()
            .and_then(|_| code.send(&own_sight, sum).ok())
            .or(clue);
        let read = |action| match action {
            Move::Clue(..) if sent.is_some() => {
                code.sum_heard(position, &position.preview(action).ok()?)
            }
            Move::Clue(to, clue) => code.clues.sum(rules.distance(giver, to), clue),
            _ => None,
        };
        let mut faults = match clue.map(|clue| (clue, position.preview(clue))) {
            None => sent
                .and_then(Result::err)
                .map_or(Fault::NoClue, Fault::of_block)
                .into(),
            Some((_, Err(refusal))) if refusal.fault != game::Fault::EmptyClue => {
                Fault::NoClue.into()
            }
            Some((clue, _)) if read(clue) != Some(sum) => Fault::SharedClue.into(),
            Some((_, Err(_))) => Fault::EmptyClue.into(),
            Some(_) => Faults::EMPTY,
        };
        // Where the sum has no clue, the other properties are judged as if it had been sent.
        if let Some(given) = given.filter(|_| faults.is_empty()) {
            sum = read(given).unwrap_or(sum);
        }

        let mut receivers = [Receiver::default(); MAX_PLAYERS];
        let mut round = Round::new(Round::to_finish(position));
        let movers = position.turns_left().unwrap_or(MAX_PLAYERS);
        for steps in 1..rules.players() {
            let seat = rules.after(giver, steps);
            let sight = sight(seat);
            let mut seen = code.picks(&sight);
            let reading = code.read_sum(&sight, sum);
            let card = (reading.advice.slot)
                .and_then(|slot| position.hand(seat).cards().nth(slot.index()))
                .map(|card| Held::on(position, card));
            let heard = Heard { reading, card };
            let mut own = understand(code, &picks, values[steps], steps, &heard);
            if !own.is_empty() {
                seen[steps] = picks[steps];
                let recovery = Property::Recovery.faults();
                if seen != picks && own.meets(recovery) {
                    own = (own - recovery) | Fault::HiddenHand.into();
                }
            }
            let made = (steps < movers)
                .then(|| round.follow(code, steps, &heard))
                .flatten();
            own |= made.map_or(Faults::EMPTY, |made| made.1);
            faults |= own;
            receivers[steps] = Receiver {
                pick: picks[steps],
                assigned: values[steps],
                reading,
                action: made.map(|made| made.0),
                faults: own,
                reads: true,
                ..Receiver::default()
            };
        }
        Self {
            receivers,
            players: rules.players(),
            total,
            clue,
            faults,
            plan: None,
        }
    }

    /// From LH1 on.
    pub(crate) fn receivers(&self) -> &[Receiver] {
        &self.receivers[1..self.players]
    }

    /// The clue and the moves that it calls for, as far as the engine takes them. A receiver with
    /// no instruction passes, by giving any clue.
    pub(crate) fn line(&self, mut position: Position) -> Vec<Move> {
        let (receivers, Some(clue)) = (self.receivers(), self.clue) else {
            return Vec::new();
        };
        let movers = receivers
            .iter()
            .rposition(|it| it.queued.or(it.action).is_some());
        let movers = &receivers[..movers.map_or(0, |last| last + 1)];
        let calls =
            std::iter::once(Some(clue)).chain(movers.iter().map(|it| it.queued.or(it.action)));
        let make = |call: Option<Move>| {
            let action = call.or_else(|| position.legal_clues().next())?;
            position.apply(action).is_ok().then_some(action)
        };
        calls.map_while(make).collect()
    }
}
