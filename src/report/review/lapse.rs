//! One losing move of a recorded game, in words and as fields.

use serde_json::{Value, json};

use crate::formats::live::{Game, Style};
use crate::game::{Card, Event, Move, Outcome, Position};
use crate::loss::{Cause, Loss, Luck};
use crate::report::numbers::counted;

pub(super) const FIELDS: [&str; 12] = [
    "turn", "points", "reason", "player", "move", "before", "after", "better", "tokens", "pace",
    "site_max", "knew",
];
pub(super) const LUCK_FIELDS: [&str; 6] = [
    "expected",
    "expected_low",
    "expected_high",
    "deck_order",
    "orders",
    "exact",
];

/// Past this many, a card's candidates are counted rather than listed.
const LISTED_FACES: usize = 5;

/// A loss with what would have avoided it.
#[derive(Clone)]
pub(crate) struct Lapse {
    pub(crate) loss: Loss,
    /// A line that keeps the score; empty if the budget found none.
    pub(crate) better: Vec<Move>,
    pub(crate) luck: Option<Luck>,
}

impl Lapse {
    pub(super) fn before<'g>(&self, game: &'g Game) -> Position<'g> {
        game.at_turn(self.loss.turn).expect("a turn of the game")
    }

    /// Who made the move. Nobody is blamed for a game that stopped.
    pub(super) fn player<'g>(&self, game: &'g Game) -> Option<&'g str> {
        (self.loss.action).map(|_| &*game.names()[self.loss.seat.index()])
    }

    /// The game with the better line in place of the rest, opening at this turn.
    pub(super) fn link(&self, game: &Game) -> Option<String> {
        self.better.first()?;
        let game = game.continued(self.loss.turn, &self.better).ok()?;
        let link = game.link(Style::Named).ok()?;
        Some(format!("{link}#{}", self.loss.turn))
    }

    /// The move made, such as "discarded g4".
    fn made(&self, game: &Game) -> Option<String> {
        let event = self.before(game).preview(self.loss.action?).ok()?;
        let variant = game.rules().variant();
        Some(match (event.action, event.card()) {
            (Move::Clue(to, clue), _) => {
                let receiver = &game.names()[to.index()];
                format!("clued {} to {receiver}", variant.clue_name(clue))
            }
            (_, card) => format!("{}ed {}", verb(&event), variant.card_name(card?)),
        })
    }

    /// The better move, such as "playing b3". With every card known, any clue is as good as another.
    fn instead(&self, game: &Game) -> Option<String> {
        let event = self.before(game).preview(*self.better.first()?).ok()?;
        let name = |card| game.rules().variant().card_name(card);
        Some(match event.card() {
            Some(card) => format!("{}ing {}", verb(&event), name(card)),
            None => "a clue".into(),
        })
    }

    /// "Bob discarded g4 and the best score fell from 25 to 23; a clue kept 25".
    pub(super) fn sentence(&self, game: &Game) -> String {
        let Loss { before, after, .. } = self.loss;
        let Some((player, made)) = self.player(game).zip(self.made(game)) else {
            return format!("the game stopped at {after} with {before} still reachable");
        };
        let kept = self.instead(game).map(|it| format!("; {it} kept {before}"));
        let kept = kept.unwrap_or_default();
        format!("{player} {made} and the best score fell from {before} to {after}{kept}")
    }

    /// The reason, the state of the table, what the mover knew, and the part of luck.
    pub(super) fn context(&self, game: &Game) -> String {
        let (loss, before) = (&self.loss, self.before(game));
        let pace = loss
            .pace
            .map_or("last round".into(), |it| format!("pace {it}"));
        let mut text = format!(
            "Reason: {} ({}, {pace}, site's max score {}).",
            loss.reason,
            counted(loss.tokens, "token"),
            site_max(&before),
        );
        let player = self.player(game).unwrap_or_default();
        let variant = game.rules().variant();
        if let Some(faces) = self.candidates(game) {
            text += &match &faces[..] {
                [only] => format!(" By the clues and the cards in sight, it could only be {only}."),
                few if few.len() <= LISTED_FACES => {
                    format!(" For all {player} knew, it was one of {}.", few.join(" "))
                }
                many => format!(
                    " For all {player} knew, it was any of {} cards.",
                    many.len()
                ),
            };
        }
        if let Some(card) = loss.card
            && before.needed().contains(card)
            && matches!(
                loss.reason,
                Cause::LateTwin | Cause::ForcedDiscard | Cause::Misplay
            )
            && let Some(place) = next_copy(&before, card)
        {
            text += &format!(
                " The next {} lay in the deck as card {place} of {}, which {player} could not have seen.",
                variant.card_name(card),
                variant.deck_size(),
            );
        }
        text + &self.luck.map(luck_sentence).unwrap_or_default()
    }

    /// What the card could have been, for all its holder knew.
    fn candidates(&self, game: &Game) -> Option<Vec<String>> {
        let mut faces: Vec<Card> = self.loss.knew?.iter().collect();
        faces.sort_by_key(|card| card.suit());
        let name = |card| game.rules().variant().card_name(card);
        Some(faces.into_iter().map(name).collect())
    }

    pub(super) fn json(&self, game: &Game, with_luck: bool) -> Value {
        let loss = &self.loss;
        let values: [Value; FIELDS.len()] = [
            json!(loss.turn),
            json!(loss.points()),
            json!(loss.reason.name()),
            json!(self.player(game)),
            json!(self.made(game)),
            json!(loss.before),
            json!(loss.after),
            json!(self.instead(game)),
            json!(loss.tokens),
            json!(loss.pace),
            json!(site_max(&self.before(game))),
            json!(self.candidates(game).map(|faces| faces.join(" "))),
        ];
        let luck = self.luck.map(|luck| {
            let (low, high) = luck.interval;
            let [expected, low, high, order] =
                [luck.expected, low, high, luck.deck_order].map(Value::from);
            [
                expected,
                low,
                high,
                order,
                json!(luck.orders),
                json!(luck.exact),
            ]
        });
        let luck = LUCK_FIELDS.into_iter().zip(luck.unwrap_or_default());
        (FIELDS.into_iter().zip(values))
            .chain(luck.filter(|_| with_luck))
            .collect()
    }
}

/// The stem of the verb for a move with a card.
fn verb(event: &Event) -> &'static str {
    match event.outcome {
        Outcome::Played(_) => "play",
        Outcome::Misplayed(_) => "misplay",
        _ => "discard",
    }
}

/// The maximum that the site shows, which counts only the cards that have lost every copy.
fn site_max(position: &Position) -> usize {
    (position.played() | position.needed()).len()
}

/// The place in the deal, from 1, of the next copy of the mover's card, if no hand holds another.
fn next_copy(position: &Position, card: Card) -> Option<usize> {
    let undrawn = position.deck().iter().filter(|&&it| it == card).count();
    let first = position.deck().iter().position(|&it| it == card)?;
    let drawn = position.deal().cards().len() - position.deck_left();
    (undrawn + 1 == usize::from(position.unspent().count(card))).then_some(drawn + first + 1)
}

fn luck_sentence(luck: Luck) -> String {
    let (low, high) = luck.interval;
    let orders = counted(luck.orders, "order");
    let method = match (luck.exact, low < high) {
        (true, false) => format!("all {orders}"),
        (true, true) => format!("{low:.2} to {high:.2}, all {orders}"),
        (false, _) => format!("95% interval {low:.2} to {high:.2}, {orders} sampled"),
    };
    format!(
        " Expected loss {:.2} ({method}); the order of the deck cost {:.2}.",
        luck.expected, luck.deck_order
    )
}
