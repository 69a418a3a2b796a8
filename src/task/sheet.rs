//! A convention file in words, with clues worked through, for someone who is to learn it.

use anyhow::{Context, Result};
use serde::Serialize;

use super::clue_position::Trail;
use super::decode::Decoded;
use super::request::{Error, RuleChoices};
use super::side::Side;
use super::words::{lacking, listed};
use crate::conventions::{Entry, Team};
use crate::formats::code_file::{self, CodeFile, Wording};
use crate::game::{Clue, Deal, Move, Position, Rules};
use crate::hat::{Action, Age, Code, Place, Script, Settle, Signal, TurnRule};

/// The games in which it looks for clues to work through.
const GAMES: u64 = 50;

/// What [`sheet`] is asked. It answers at once, so there is no work to limit or watch.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SheetRequest {
    /// A convention file, or a built-in convention that is one.
    pub side: Side,
    /// Choices over the rules that the file states.
    pub rules: RuleChoices,
}

/// The result of `sheet`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Sheet {
    /// The convention.
    pub name: String,
    /// The rules in force.
    pub rules: String,
    /// The number of sums.
    pub modulus: u8,
    /// `at once` or `in turn`.
    pub decode: &'static str,
    /// How a clue is given and read, a sentence or two for each step.
    pub method: Vec<String>,
    /// Each play or discard that no value calls for, such as `play slot 2`.
    pub lacks: Vec<String>,
    /// Clues from games that it plays, worked through.
    pub examples: Vec<Decoded>,
    pub(crate) table: Vec<Row>,
    pub(crate) cases: Vec<Wording>,
    pub(crate) free: Vec<Wording>,
    pub(crate) turn: Vec<Sentence>,
    /// Why it cannot be played under these rules.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) unplayable: Option<String>,
}

/// What a number stands for as a sum, and as a value.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Row {
    pub(crate) number: u8,
    pub(crate) to: String,
    pub(crate) clue: String,
    pub(crate) says: String,
    pub(crate) is: String,
}

/// A rule, and what it does.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Sentence {
    pub(crate) name: &'static str,
    pub(crate) about: String,
}

/// Describes a convention file: its clue table, its priorities, its turn, and three worked clues.
pub fn sheet(request: SheetRequest) -> Result<Sheet, Error> {
    request.run().map_err(Error::new)
}

impl SheetRequest {
    /// Under the file's own rules.
    pub fn new(side: Side) -> Self {
        Self {
            side,
            rules: RuleChoices::default(),
        }
    }

    fn run(&self) -> Result<Sheet> {
        let (side, rules) = (&self.side, self.side.rules(&self.rules)?);
        if let Some(entry) = side.entry() {
            entry.check_players(rules.players())?;
        }
        let text = side
            .file_text(&rules)
            .with_context(|| format!("{side} is not a convention file, so it has no sheet"))?;
        let (file, code) = (
            code_file::parse(text, "")?,
            side.code(&rules).context("a file has a code")?,
        );
        let on = Vec::from_iter(side.recipe().into_iter().flat_map(|it| it.rules_on(&rules)));
        let mut turn = turn_sentences(&file);
        turn.retain(|it| it.name == Script::LAST || on.contains(&it.name));
        let team = side.team(&rules);
        let numbers = 0..code.modulus().max(file.claims.len() as u8);
        Ok(Sheet {
            name: side.to_string(),
            rules: rules.to_string(),
            modulus: code.modulus(),
            decode: if code.in_turn.is_some() {
                "in turn"
            } else {
                "at once"
            },
            method: method(&code),
            lacks: lacking(&code, &rules),
            examples: team
                .as_ref()
                .map(|it| examples(&code, &**it, &rules))
                .unwrap_or_default(),
            table: numbers.map(|it| row(&code, &file, &rules, it)).collect(),
            turn,
            free: file
                .free
                .into_iter()
                .filter(|it| on.contains(&&*it.name))
                .collect(),
            cases: file.cases,
            unplayable: team.err().map(|it| it.to_string()),
        })
    }
}

fn turn_sentences(file: &CodeFile) -> Vec<Sentence> {
    let Some(script) = &file.code.script else {
        return Vec::from_iter(Entry::stock().rules.iter().map(|it| Sentence {
            name: it.name(),
            about: it.about().into(),
        }));
    };
    let sentence = |TurnRule {
                        name,
                        condition,
                        step,
                    }: &TurnRule| {
        let condition = Some(condition).filter(|it| !it.0.is_empty());
        Sentence {
            name,
            about: format!(
                "{}{}.",
                step.words(),
                condition.map(|it| format!(", if {it}")).unwrap_or_default()
            ),
        }
    };
    let last = "Discard the oldest card that you were not told to keep. At 8 tokens clue or, if that is blocked, play it.";
    script
        .turn
        .iter()
        .map(sentence)
        .chain([Sentence {
            name: Script::LAST,
            about: last.into(),
        }])
        .collect()
}

/// What each rule does: those of a file's text or, with none, of a built-in convention.
pub(crate) fn sentences(
    entry: Option<&Entry>,
    text: Option<&str>,
    players: usize,
) -> Vec<Sentence> {
    let text = text.or_else(|| code_file::shipped::text(entry?, players));
    let Some(file) = text.and_then(|it| code_file::parse(it, "").ok()) else {
        let rules = entry.into_iter().flat_map(|it| it.rules);
        return rules
            .map(|it| Sentence {
                name: it.name(),
                about: it.about().into(),
            })
            .collect();
    };
    let (mut all, names) = (
        turn_sentences(&file),
        file.code.in_turn.iter().flat_map(|it| &it.free),
    );
    let free = names.zip(&file.free).map(|(rule, it)| {
        let [when, condition] =
            [(" a card that is ", &it.when), (", if ", &it.condition)].map(|(words, text)| {
                if text.is_empty() {
                    String::new()
                } else {
                    format!("{words}{text}")
                }
            });
        Sentence {
            name: rule.name,
            about: format!("Tell the first responder to {}{when}{condition}.", it.value),
        }
    });
    all.splice(all.len() - 1..all.len() - 1, free);
    all
}

fn method(code: &Code) -> Vec<String> {
    let (modulus, slot) = (
        code.modulus(),
        if code.from_newest {
            "Slot 1 is the newest card"
        } else {
            "Slot 0 is the oldest card"
        },
    );
    let mut steps = vec![format!(
        "The giver gives each other hand a value, by the first case that some card fits, or else {}. They add the values modulo {modulus}, and give the clue for that sum. {slot}, and LH1 is the player after the giver.",
        code.otherwise
    )];
    let Some(in_turn) = &code.in_turn else {
        steps.push("Each receiver takes from the sum the values of the hands that they see. What is left is their own, which stands until they move or hear another clue.".into());
        steps.extend(code.duplicates.map(|rule| {
            let mut offsets = rule.offsets[2..].to_vec();
            offsets.dedup();
            let settle = match rule.settle {
                Settle::AnyDiscard => "A holder who is told of a duplicate discards it, but plays it once a playable card has been discarded since the clue.",
                Settle::LastHolder => "A holder who is told of a duplicate discards it, but plays it once every other holder that they see has discarded it.",
                Settle::Offset => "The first holder recognises a later seat's offset, takes it off and plays.",
            };
            let offsets = Vec::from_iter(offsets.iter().map(u8::to_string));
            let by_seat = if offsets.len() > 1 { ", by seat from LH2," } else { "" };
            format!("Going round from LH1, add {}{by_seat} for each hand whose card to play is the same as an earlier hand's. {settle}", listed(&offsets))
        }));
        return steps;
    };
    let full = match in_turn.queue {
        crate::game::MAX_HAND => String::new(),
        1 => " A player with a queued card gets no value.".into(),
        most => format!(" A player with {most} queued cards gets no value."),
    };
    steps.push(format!("A card that you are told to play joins your queue. Players respond in order of shortest queue, then of seat, and the giver works from the last responder back. A hand is judged on the stacks as they will be when it responds, and a copy of a queued card is trash. A player with no turn left gets no value.{full}"));
    steps.push("Play out your queue, then read the oldest clue, on the table as it was. Work out the later responders' values. An earlier one who played a card that the clue could have called had that play; otherwise use the cases that call for no play. What is left of the sum is yours. Unless it is a play, read the next clue too. Give a clue only once you have read them all.".into());
    steps.extend(in_turn.obeys.then(|| "A first responder with no queue plays or discards as told at once, and clues on any other value. The others take the value from that move; for a clue, they use the cases that call for no move. So give no clue that would leave them to clue with no token, and count a discard at 8 tokens as a clue.".into()));
    steps.extend(in_turn.obvious.then(|| "A card that literal clues show to be trash or critical counts as called. One that they show to be playable joins the queue after a clue, newest first, unless it may be a copy of a called card.".into()));
    steps.push("Until the deck is empty, a misplay cancels every call.".into());
    steps
}

fn row(code: &Code, file: &CodeFile, rules: &Rules, number: u8) -> Row {
    let signal = code.clues.signal(number);
    let focus = if code.clues.focus == Age::Newest {
        "newest"
    } else {
        "oldest"
    };
    let clue = |signal: Signal| {
        let allowed = Vec::from_iter(rules.variant().clues().filter(|&it| signal.allows(it)));
        let all = |kind| {
            allowed
                .iter()
                .copied()
                .eq(rules.variant().clues().filter(|it| it.kind() == kind))
        };
        let names = Vec::from_iter(allowed.iter().map(|&it| rules.variant().clue_name(it)));
        let words = match allowed.first() {
            None => "none in this variant".into(),
            _ if allowed.len() == rules.variant().clues().count() => "any clue".into(),
            Some(first) if !matches!(signal, Signal::Exactly(_)) && all(first.kind()) => {
                format!("a {}", first.kind().name())
            }
            Some(Clue::Rank(_)) => format!("rank {}", names.join("/")),
            Some(Clue::Colour(_)) => names.join("/"),
        };
        match signal {
            Signal::Among(_, Some(touches)) => format!(
                "{words} {} the {focus}",
                if touches { "on" } else { "not on" }
            ),
            _ => words,
        }
    };
    let says = code.meaning(number).map(|meaning| {
        let card = match (meaning.place, meaning.place.slot(Default::default())) {
            (_, Some(slot)) => format!("slot {}", code.slot_number(slot, rules)),
            (Place::Open(older), _) => format!("open card {}", older + 1),
            (Place::Unmarked(Age::Oldest), _) => "the oldest unmarked card".into(),
            (Place::Unmarked(Age::Newest), _) => "the newest unmarked card".into(),
            _ if code.in_turn.as_ref().is_some_and(|it| it.obeys) => {
                return "clue, if first".into();
            }
            _ => return "nothing".to_owned(),
        };
        match meaning.action {
            Action::Nothing => card,
            Action::Duplicate => format!("{card} is a duplicate"),
            action => format!("{} {card}", action.name()),
        }
    });
    Row {
        number,
        to: signal
            .map(|it| {
                if it.0 == 0 {
                    "anyone".into()
                } else {
                    format!("LH{}", it.0)
                }
            })
            .unwrap_or_default(),
        clue: signal.map(|it| clue(it.1)).unwrap_or_default(),
        says: says
            .map(|it| {
                if number < code.modulus() {
                    it
                } else {
                    format!("{it} (cannot be sent)")
                }
            })
            .unwrap_or_default(),
        is: file
            .claims
            .get(usize::from(number))
            .cloned()
            .unwrap_or_default(),
    }
}

/// An opening clue, one from the middle of a game and one with a twist, where games have such.
fn examples(code: &Code, team: &dyn Team, rules: &Rules) -> Vec<Decoded> {
    let (mut log, mut best) = (Vec::new(), [const { None::<(usize, Decoded)> }; 3]);
    for index in 0..GAMES {
        let mut position = Position::new(rules, &Deal::random(rules.variant(), 0, index));
        let mut trail = Trail::new(code, rules);
        if team.play(position, &mut log).is_err() {
            continue;
        }
        for made in &log {
            if let Some(table) = trail
                .table(&position)
                .filter(|_| matches!(made.action, Move::Clue(..)))
            {
                let decoded = Decoded::new(code, rules, &table);
                let mut cases = Vec::from_iter(decoded.seats.iter().map(|it| &it.case));
                cases.sort();
                cases.dedup();
                let has_queue = decoded.seats.iter().any(|it| !it.queue.is_empty());
                let is_middle = 3 * position.deck_left()
                    > rules.variant().deck_size() - rules.players() * rules.hand_size();
                let (place, twist) = match (position.turn(), code.in_turn.is_some()) {
                    (1, _) => (
                        0,
                        decoded
                            .seats
                            .iter()
                            .filter(|it| it.told.starts_with("play"))
                            .count()
                            > 1,
                    ),
                    (_, true) if has_queue => (1, is_middle),
                    (_, true) => (
                        2,
                        decoded.free_rule.is_some() && decoded.seats[0].told.starts_with("discard"),
                    ),
                    _ => (if is_middle { 1 } else { 2 }, false),
                };
                let merit = 100 * usize::from(decoded.faults.is_empty())
                    + 10 * usize::from(twist)
                    + cases.len();
                if best[place].as_ref().is_none_or(|it| merit > it.0) {
                    best[place] = Some((merit, decoded));
                }
            }
            let Ok(event) = position.preview(made.action) else {
                break;
            };
            trail.follow(&position, &event);
            position.commit(&event);
        }
    }
    best.into_iter().flatten().map(|it| it.1).collect()
}
