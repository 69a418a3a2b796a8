//! Each move of one turn from the mover's seat.

use serde::Serialize;

use super::super::input::Worker;
use super::super::request::Error;
use super::request::EndingsRequest;
use crate::formats::entries::{Entry, InputError, Origin};
use crate::formats::input::Subject;
use crate::game::{CardSet, Move, Position};
use crate::odds::{Chance, Odds, SeatMove, check_seat_view};

const MODEL: &str = "One move is chosen for every hand that the literal clues and the cards in sight allow. \
    After it a player plays a card only once they can tell that it fits, but on their last turn may guess \
    the likeliest slot.";
const LEAVES_OUT: &str = "This is a model and not a bound: conventions say more than literal clues do, \
    and the later moves are chosen with every hand in view.";

/// The moves of one turn for a player who sees neither their own hand nor the deck.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SeatTurn {
    /// The name of the input.
    pub file: String,
    /// The entry's line in it.
    pub line: Option<u64>,
    /// The turn, from 1.
    pub turn: usize,
    /// Whose turn it is.
    pub player: String,
    /// The score with every stack complete.
    pub max: u8,
    /// The cards in the deck.
    pub undrawn: usize,
    /// The rules in force.
    pub rules: String,
    /// `seat`.
    pub view: &'static str,
    /// How the players are taken to play.
    pub model: &'static str,
    /// What that leaves out.
    pub leaves_out: &'static str,
    /// The score that the chances are of.
    pub chance_target: u8,
    /// The chance of the target under best play, or the least that it can be.
    pub chance: f64,
    /// The range that is sure to hold it. Its ends are equal once it is exact.
    pub chance_interval: [f64; 2],
    /// The exact chance, such as `4/5`.
    pub chance_fraction: Option<String>,
    /// A play and a discard of each slot, and each clue, as far as they are legal, in order of their chance.
    pub moves: Vec<SeatChoice>,
    /// What had to be assumed in reading the input.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub remarks: Vec<String>,
    #[serde(skip)]
    pub(crate) subject: Subject<'static>,
    #[serde(skip)]
    pub(crate) target_was_chosen: bool,
}

/// One move of a [`SeatTurn`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SeatChoice {
    /// The move, such as "play slot 2" or "clue 5 to Bob".
    #[serde(rename = "move")]
    pub words: String,
    /// Whether the recorded game made it.
    pub made: bool,
    /// `play`, `discard`, `clue`, or `misplay` for a play that the mover can tell will fail.
    pub action: &'static str,
    /// The card, if the mover can tell which it is.
    pub card: Option<String>,
    /// The card's slot, from 0 for the oldest.
    pub slot: Option<usize>,
    /// The seat that gets the clue, from 0.
    pub to: Option<usize>,
    /// What the clue says, such as `5` or `yellow`.
    pub clue: Option<String>,
    /// The chance of the target under best play, or the least that it can be.
    pub chance: f64,
    /// The range that is sure to hold it. Its ends are equal once it is exact.
    pub chance_interval: [f64; 2],
    /// The exact chance, such as `4/5`.
    pub chance_fraction: Option<String>,
    /// What the card can be.
    #[serde(skip)]
    pub(crate) candidates: CardSet,
    #[serde(skip)]
    pub(crate) weighed: Chance,
    #[serde(skip)]
    #[cfg_attr(not(feature = "browser"), expect(dead_code))]
    pub(crate) of: Move,
}

/// Gives each move its chance of the target from the mover's seat. Once cancelled, it gives ranges.
pub fn seat_endings(request: EndingsRequest) -> Result<SeatTurn, Error> {
    (request.input).answer(&request.rules, &request.work, |worker, entry| {
        request.at_seat(worker, entry)
    })
}

impl EndingsRequest {
    pub(crate) fn at_seat(&self, worker: &Worker, entry: &Entry) -> Result<SeatTurn, InputError> {
        self.with_subject(worker, entry, |subject, remarks| {
            self.seat_of(&entry.origin, subject, remarks)
        })
    }

    pub(super) fn seat_of(
        &self,
        origin: &Origin,
        subject: &Subject,
        mut remarks: Vec<String>,
    ) -> Result<SeatTurn, String> {
        let ((position, made), names) = (self.position(subject)?, subject.names());
        check_seat_view(position.rules().variant())?;
        let (odds, clued) = (
            self.work.odds(position.rules()),
            subject.clued(position.turn()),
        );
        let best = |moves: &[SeatMove]| Chance::best(moves.iter().map(|it| it.chance));
        let ask = |target| odds.seat_moves(&position, &clued, target);
        let (target, moves) = self.aim(&position, ask, |it| {
            it.as_ref().is_some_and(|it| best(it).is_nil())
        });
        let moves = moves.ok_or_else(|| out_of_reach(&position))?;
        let chance = best(&moves);
        let mut moves = Vec::from_iter(
            moves
                .iter()
                .map(|it| SeatChoice::new(&position, &names, it, made)),
        );
        // Among equals, a play that may fail is the last thing to recommend.
        let risks = |it: &SeatChoice| {
            it.action.ends_with("play") && !it.candidates.is_subset(position.playable())
        };
        moves.sort_by(|a, b| b.weighed.compare(&a.weighed).then(risks(a).cmp(&risks(b))));
        if let Some(read) = subject.trash_read_as() {
            remarks.retain(|it| *it != read);
            remarks.push(format!("{read}; other trash may change what a clue tells"));
        }
        Ok(SeatTurn {
            file: origin.source.to_string(),
            line: origin.line,
            turn: position.turn(),
            player: names[position.mover().index()].clone(),
            max: position.rules().variant().max_score(),
            undrawn: position.deck_left(),
            rules: position.rules().to_string(),
            view: "seat",
            model: MODEL,
            leaves_out: LEAVES_OUT,
            chance_target: target,
            chance: chance.interval()[0],
            chance_interval: chance.interval(),
            chance_fraction: chance.fraction(),
            moves,
            remarks,
            subject: subject.clone().into_owned(),
            target_was_chosen: self.target.is_some(),
        })
    }
}

fn out_of_reach(position: &Position) -> String {
    let (most, turn, undrawn) = (
        Odds::MAX_SEAT_UNDRAWN,
        position.turn(),
        position.deck_left(),
    );
    let cause = match undrawn > most {
        true => format!("takes at most {most} undrawn cards, and turn {turn} has {undrawn}"),
        false => "has too little memory to list the hands that the mover may hold".into(),
    };
    format!("the seat's view {cause}: choose a later --turn")
}

impl SeatChoice {
    fn new(position: &Position, names: &[String], weighed: &SeatMove, made: Option<Move>) -> Self {
        let (
            variant,
            &SeatMove {
                candidates, chance, ..
            },
        ) = (position.rules().variant(), weighed);
        let (action, to, clue) = match weighed.action {
            Move::Clue(to, clue) => ("clue", Some(to.index()), Some(variant.clue_name(clue))),
            Move::Discard(_) => ("discard", None, None),
            _ if candidates.meets(position.playable()) => ("play", None, None),
            _ => ("misplay", None, None),
        };
        let slot = weighed.action.slot().map(|slot| slot.index());
        Self {
            words: match (slot, to.zip(clue.as_ref())) {
                (Some(slot), _) => format!("{action} slot {slot}"),
                (_, Some((to, clue))) => format!("clue {clue} to {}", names[to]),
                _ => format!("{action} the last card from the deck"),
            },
            made: made == Some(weighed.action),
            action,
            card: candidates.single().map(|card| variant.card_name(card)),
            slot,
            to,
            clue,
            chance: chance.interval()[0],
            chance_interval: chance.interval(),
            chance_fraction: chance.fraction(),
            candidates,
            weighed: chance,
            of: weighed.action,
        }
    }
}
