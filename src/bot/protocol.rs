//! The messages of the protocol. Each is built from one seat's [`View`], so it cannot leak a card.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Mutex, PoisonError};

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use crate::conventions::{Decision, Takes};
use crate::game::{
    Card, CardSet, Clue, Event, Move, Options, Outcome, Rank, Rules, Seat, Slot, Suit, Variant,
    View,
};

/// Raised only by a change that would break a bot. Added fields and types of message do not.
pub(super) const VERSION: u32 = 1;
/// The longest line in either direction, in bytes.
pub(super) const MAX_LINE: usize = 1 << 16;
const MAX_RULE_LENGTH: usize = 64;
const MAX_RULES: usize = 1000;

/// What a bot reads.
#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub(super) enum Message {
    /// The first line that a process gets.
    Hello {
        protocol: u32,
        seat: Seat,
        rules: Terms,
    },
    Start {
        hands: Hands,
        #[serde(skip_deserializing)]
        deal: Option<u64>,
    },
    /// The only message that takes an answer.
    Turn {
        events: Vec<Happening>,
        #[serde(flatten, skip_deserializing)]
        state: State,
        /// Why the last answer was not taken, where the turn is asked again.
        #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
        refused: Option<String>,
    },
    End {
        events: Vec<Happening>,
        score: u8,
        #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
        forfeit: Option<Seat>,
    },
    #[serde(other)]
    Unknown,
}

/// By seat, oldest card first, with `None` for the reader's own.
pub(super) type Hands = Vec<Option<Vec<Card>>>;

pub(super) fn hands(view: &View) -> Hands {
    let cards = |seat| Some(view.hand(seat)?.cards().collect());
    view.rules().seats().map(cards).collect()
}

/// The rules in force.
#[derive(Serialize, Deserialize)]
pub(super) struct Terms {
    variant: String,
    players: usize,
    hand_size: u8,
    suits: usize,
    copies: BTreeMap<Card, u8>,
    clues: Vec<ClueTerms>,
    empty_clues: bool,
    discard_at_max: bool,
    strikes: u8,
    strikeout_zeroes: bool,
    deck_plays: bool,
    first_seat: Seat,
}

#[derive(Serialize, Deserialize)]
struct ClueTerms {
    #[serde(flatten)]
    clue: Said,
    name: String,
    touches: Vec<Card>,
}

impl Terms {
    pub(super) fn new(rules: &Rules) -> Self {
        let (variant, options) = (rules.variant(), rules.options());
        let copies = variant.faces().iter();
        let clues = variant.clues().map(|clue| ClueTerms {
            clue: clue.into(),
            name: variant.clue_name(clue),
            touches: variant.touched_by(clue).unwrap_or_default().into(),
        });
        Self {
            variant: variant.name().into(),
            players: rules.players(),
            hand_size: rules.hand_size() as u8,
            suits: variant.suits(),
            copies: copies
                .map(|card| (card, variant.copies().count(card)))
                .collect(),
            clues: clues.collect(),
            empty_clues: options.empty_clues,
            discard_at_max: options.discard_at_max,
            strikes: options.strikes,
            strikeout_zeroes: options.strikeout_zeroes,
            deck_plays: options.deck_plays,
            first_seat: options.first_seat,
        }
    }

    pub(super) fn rules(&self) -> Result<Rules> {
        let red = |rank| self.copies.get(&Card::new(Suit::new(0), Rank::new(rank)));
        let copies: Vec<u8> = (1..=Rank::COUNT as u8).map_while(red).copied().collect();
        let variant = Variant::described(&self.variant, self.suits, &copies)?;
        let options = Options {
            empty_clues: self.empty_clues,
            discard_at_max: self.discard_at_max,
            strikes: self.strikes,
            strikeout_zeroes: self.strikeout_zeroes,
            deck_plays: self.deck_plays,
            hand_size: Some(self.hand_size),
            first_seat: self.first_seat,
            ..Options::DEFAULT
        };
        Ok(Rules::new(variant, self.players, options)?)
    }
}

/// The table as the mover sees it. All of it follows from the events, and spares a bot the work.
#[derive(Serialize, Default)]
pub(super) struct State {
    turn: usize,
    hands: Hands,
    stacks: Vec<u8>,
    discards: Vec<Card>,
    tokens: u8,
    tokens_exact: f32,
    strikes: u8,
    deck: usize,
    turns_left: Option<usize>,
    legal: Vec<Action>,
}

impl State {
    /// Which moves are legal depends on no card that the mover cannot see.
    pub(super) fn new(view: &View, legal: impl Iterator<Item = Move>) -> Self {
        // A bot works out from the discards what is cut off, which a card that was set aside is not.
        let mut aside = view.aside();
        let is_lost = |&card: &Card| {
            let is_aside = aside.contains(card);
            aside -= CardSet::of(card);
            !is_aside
        };
        Self {
            turn: view.turn(),
            hands: hands(view),
            stacks: view.heights(),
            discards: view.discards().filter(is_lost).collect(),
            tokens: view.tokens(),
            tokens_exact: f32::from(view.half_tokens()) / 2.0,
            strikes: view.strikes(),
            deck: view.deck_left(),
            turns_left: view.turns_left(),
            legal: legal.map(Action::from).collect(),
        }
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Kind {
    Play,
    Discard,
    Clue,
    Deck,
}

/// What a clue names: one of the two.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Said {
    #[serde(alias = "colour", skip_serializing_if = "Option::is_none")]
    color: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rank: Option<u8>,
}

impl From<Clue> for Said {
    fn from(clue: Clue) -> Self {
        let (color, rank) = match clue {
            Clue::Colour(color) => (Some(color), None),
            Clue::Rank(rank) => (None, Some(rank)),
        };
        Self { color, rank }
    }
}

/// A move.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Action {
    #[serde(rename = "type")]
    kind: Kind,
    #[serde(skip_serializing_if = "Option::is_none")]
    slot: Option<Slot>,
    #[serde(skip_serializing_if = "Option::is_none")]
    to: Option<Seat>,
    #[serde(flatten)]
    clue: Said,
}

impl From<Move> for Action {
    fn from(action: Move) -> Self {
        let (kind, slot, to, clue) = match action {
            Move::Play(slot) => (Kind::Play, Some(slot), None, Said::default()),
            Move::Discard(slot) => (Kind::Discard, Some(slot), None, Said::default()),
            Move::Clue(to, clue) => (Kind::Clue, None, Some(to), clue.into()),
            Move::PlayDeck => (Kind::Deck, None, None, Said::default()),
        };
        Self {
            kind,
            slot,
            to,
            clue,
        }
    }
}

impl Action {
    pub(super) fn to_move(self) -> Result<Move, &'static str> {
        let slot = self.slot.ok_or("a play or a discard needs `slot`");
        let to = self.to.ok_or("a clue needs `to`");
        match (self.kind, self.clue.color, self.clue.rank) {
            (Kind::Play, ..) => slot.map(Move::Play),
            (Kind::Discard, ..) => slot.map(Move::Discard),
            (Kind::Deck, ..) => Ok(Move::PlayDeck),
            (Kind::Clue, Some(color), None) => Ok(Move::Clue(to?, Clue::Colour(color))),
            (Kind::Clue, None, Some(rank)) => Ok(Move::Clue(to?, Clue::Rank(rank))),
            (Kind::Clue, ..) => Err("a clue needs either `color` or `rank`"),
        }
    }
}

/// A move as one seat saw it.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Happening {
    seat: Seat,
    #[serde(flatten)]
    pub(super) action: Action,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) card: Option<Card>,
    #[serde(skip_serializing_if = "Option::is_none")]
    success: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) touched: Option<Vec<Slot>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    drew: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) drawn: Option<Card>,
}

impl Happening {
    /// An event, from the view just after it.
    pub(super) fn new(event: &Event, view: &View) -> Self {
        let drew = (event.slot()).map(|_| view.hand_len(event.seat) == view.rules().hand_size());
        let hand = view.hand(event.seat).filter(|_| drew == Some(true));
        let (success, touched) = match event.outcome {
            Outcome::Played(_) => (Some(true), None),
            Outcome::Misplayed(_) => (Some(false), None),
            Outcome::Discarded(_) => (None, None),
            Outcome::Clued(slots) => (None, Some(slots.iter().collect())),
        };
        Self {
            seat: event.seat,
            action: event.action.into(),
            card: event.card(),
            success,
            touched,
            drew,
            drawn: hand.and_then(|hand| hand.cards().next_back()),
        }
    }
}

/// Why a process gave no line to read. After any of these it is of no more use.
#[derive(Debug, thiserror::Error)]
pub(super) enum Lapse {
    #[error("gave no move in {0} s: flush after each line, or raise --bot-timeout")]
    Late(f64),
    #[error("{0}")]
    Garbled(String),
    #[error("{0}")]
    Gone(String),
}

/// What a bot writes.
#[derive(Serialize, Deserialize)]
#[serde(expecting = "an object such as {\"type\":\"play\",\"slot\":0}")]
pub(super) struct Reply {
    #[serde(flatten)]
    pub(super) action: Action,
    pub(super) rule: Option<String>,
    /// What the bot reads from each `turn`. Release 0.1.0 passed over this field, whatever it held.
    #[serde(default, skip_serializing)]
    pub(super) takes: serde_json::Value,
}

/// A bot's line as a move, which may yet be illegal.
pub(crate) fn read_reply(line: &[u8]) -> Result<Decision> {
    let mut reply: Reply = serde_json::from_slice(line)?;
    let action = reply.action.to_move().map_err(anyhow::Error::msg)?;
    let rule = reply.rule.filter(|name| !name.trim().is_empty());
    // In `{"tokens": false}` the name declares nothing.
    if let Some(parts) = reply.takes.as_object_mut() {
        parts.retain(|_, is_taken| *is_taken == true);
    }
    let declared = reply.takes.to_string().to_lowercase();
    let [tokens, strikes, stacks] =
        ["token", "strike", "stack"].map(|part| declared.contains(part));
    let mut decision = Decision::new(action, rule.map_or(Ok("unnamed"), lasting)?);
    decision.takes = Takes {
        tokens,
        strikes,
        stacks,
    };
    Ok(decision)
}

/// One copy of a rule's name for the life of the process, as the built-in names are.
fn lasting(name: String) -> Result<&'static str> {
    static NAMES: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
    let mut names = NAMES.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(known) = names.get(name.as_str()) {
        return Ok(known);
    }
    ensure!(
        name.chars().count() <= MAX_RULE_LENGTH,
        "a rule's name has at most {MAX_RULE_LENGTH} characters"
    );
    ensure!(
        names.len() < MAX_RULES,
        "the bots have named over {MAX_RULES} rules: `rule` names a kind of move, not one move"
    );
    let name = &*name.leak();
    names.insert(name);
    Ok(name)
}
