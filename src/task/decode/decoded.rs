//! Each seat's arithmetic, and what comes of it.

use serde::Serialize;

use crate::formats::position;
use crate::game::{Clue, Hand, Move, Position, Rules, Setup, Slot, Slots};
use crate::hat::{Action, Code, Kinds, Place};
use crate::verify::{Fault, Faults, MarkedSetup, Receiver};

/// One clue on one table.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Decoded {
    /// The rules in force.
    pub rules: String,
    /// The table as a typed position. That does not hold the marks.
    pub position: String,
    /// The height of each stack.
    pub stacks: Vec<u8>,
    /// The discards.
    pub discards: Vec<String>,
    /// The sum of the receivers' values.
    pub total: u32,
    /// That sum, reduced by the modulus.
    pub sum: u8,
    /// Its clue, such as `rank 3 to LH1`, if it has one.
    pub clue: Option<String>,
    /// The receivers, from the giver's left.
    pub seats: Vec<DecodedSeat>,
    /// The name of each way in which the clue fails.
    pub faults: Vec<&'static str>,
    /// Where the code is decoded in turn: the free rule that gave the first responder's value.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub free_rule: Option<&'static str>,
    /// The sum that the cases alone give, if it has no legal clue.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub blocked_sum: Option<u8>,
    /// Whether the clue is not given, since its first responder would have to clue with no token.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub withheld: bool,
    /// What had to be assumed in reading the table.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub remarks: Vec<String>,
    #[serde(skip)]
    pub(crate) failures: Faults,
    #[serde(skip)]
    pub(crate) table: (Code, Rules, Setup),
}

/// One receiver's part in a clue.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct DecodedSeat {
    /// `LH1` for the player on the giver's left, and so on.
    pub seat: String,
    /// The cards, oldest first.
    pub hand: String,
    /// The marked slots.
    pub marked: Vec<usize>,
    /// The case of the code that gives the hand its value.
    pub case: Option<String>,
    /// The value that the giver adds for it.
    pub assigned: u8,
    /// What this seat takes the other hands to add up to.
    pub sees: u32,
    /// The value that it is left with.
    pub decodes: u8,
    /// What that value tells it.
    pub told: String,
    /// The move that it then makes, such as `plays r1`.
    #[serde(rename = "move")]
    pub does: Option<String>,
    /// The name of each way in which the clue fails here.
    pub faults: Vec<&'static str>,
    /// Where the code is decoded in turn: this seat's place among the responders, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub responds: Option<usize>,
    /// The slots that it was already to play, in order. These are numbered as in the code's file.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub queue: Vec<usize>,
    /// Those that it was already to discard.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub to_discard: Vec<usize>,
    /// Those that it was already to hold.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub to_hold: Vec<usize>,
    /// Those that all know not to be critical, where the code counts open cards.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub not_critical: Vec<usize>,
    /// Whether it comes to decode the clue.
    #[serde(skip)]
    pub(crate) reads: bool,
    /// The slot that the case picks.
    #[serde(skip)]
    pub(crate) named: Slots,
}

impl Decoded {
    pub(in crate::task) fn new(code: &Code, rules: &Rules, table: &MarkedSetup) -> Self {
        let (position, check) = (&table.position(rules), table.check_clue(code, rules));
        let variant = rules.variant();
        let seat = |(steps, receiver): (usize, &Receiver)| {
            let seat = rules.after(position.mover(), steps);
            let (hand, named) = (position.hand(seat), receiver.pick.named);
            let (called, number) = (&table.calls[steps], |slot| code.slot_number(slot, rules));
            let counts_open = code.meanings().any(|it| matches!(it.place, Place::Open(_)));
            DecodedSeat {
                responds: receiver.responds,
                queue: called.queue().map(number).collect(),
                to_discard: called.discard.iter().map(number).collect(),
                to_hold: called.hold.iter().map(number).collect(),
                not_critical: (called.safe - called.any())
                    .iter()
                    .filter(|_| counts_open)
                    .map(number)
                    .collect(),
                reads: receiver.reads,
                seat: format!("LH{steps}"),
                hand: variant.card_names(hand.cards()).join(" "),
                marked: table.marks.of(seat).iter().map(Slot::index).collect(),
                case: code.case_name(&receiver.pick).map(String::from),
                assigned: receiver.assigned,
                sees: receiver.reading.seen.into(),
                decodes: receiver.reading.advice.value,
                told: told(code, position, receiver),
                does: does(position, hand, receiver),
                faults: receiver.faults.iter().map(Fault::name).collect(),
                named: named.map_or(Slots::EMPTY, |(_, slot)| Slots::of(slot)),
            }
        };
        Self {
            rules: rules.to_string(),
            position: position::write(position),
            stacks: position.heights(),
            discards: variant.card_names(position.discards()),
            total: check.total,
            sum: code.clues.reduce(check.total),
            clue: check.clue.and_then(|action| clue(position, action)),
            seats: (1..).zip(check.receivers()).map(seat).collect(),
            faults: check.faults.iter().map(Fault::name).collect(),
            free_rule: check.plan.and_then(|it| it.rule),
            blocked_sum: check.plan.and_then(|it| it.usual.1.map(|_| it.usual.0)),
            withheld: check.plan.is_some_and(|it| it.withheld),
            remarks: Vec::new(),
            failures: check.faults,
            table: (code.clone(), rules.clone(), table.setup.clone()),
        }
    }
}

fn clue(position: &Position, action: Move) -> Option<String> {
    let (rules, Move::Clue(to, clue)) = (position.rules(), action) else {
        return None;
    };
    let (name, steps) = (
        rules.variant().clue_name(clue),
        rules.distance(position.mover(), to),
    );
    Some(match clue {
        Clue::Rank(_) => format!("rank {name} to LH{steps}"),
        Clue::Colour(_) => format!("{name} to LH{steps}"),
    })
}

/// What the decoded value tells its holder.
fn told(code: &Code, position: &Position, receiver: &Receiver) -> String {
    let advice = receiver.reading.advice;
    let Some((meaning, slot)) = code.meaning(advice.value).zip(advice.slot) else {
        let must_clue = receiver.reads && receiver.must_obey;
        return if must_clue { "give a clue" } else { "nothing" }.into();
    };
    let slot = code.slot_number(slot, position.rules());
    match advice.action {
        Action::Duplicate => format!("slot {slot} is a duplicate"),
        Action::Nothing => {
            let faces = meaning.faces(&Kinds::on(position));
            let variant = position.rules().variant();
            let names = variant.card_names((faces & variant.faces()).iter());
            match names.len() {
                1..=6 => format!("slot {slot} is {}", names.join("/")),
                count => format!("slot {slot} is one of {count} cards"),
            }
        }
        action => format!("{} slot {slot}", action.name()),
    }
}

fn does(position: &Position, hand: Hand, receiver: &Receiver) -> Option<String> {
    let Some(action) = receiver.action else {
        return (receiver.reads && receiver.must_obey).then(|| "gives a clue".into());
    };
    let (verb, slot) = match action {
        Move::Play(slot) => ("plays", slot),
        Move::Discard(slot) => ("discards", slot),
        _ => return None,
    };
    let card = position.rules().variant().card_name(hand.card(slot));
    Some(format!("{verb} {card}"))
}
