//! One losing move, with what would have avoided it. Every sentence of the ledger is written here.

use serde::Serialize;

use super::words::{
    counted, describe_line, describe_move, faces, past_move, phrase, table_words, tokens,
};
use crate::formats::live::{Game, Style};
use crate::game::{Card, Move, Position};
use crate::loss::{Cause, Loss, Luck};
use crate::solver::Solver;

/// Past this many, a card's candidates are counted rather than listed.
const LISTED_FACES: usize = 5;

/// A turn at which the best score fell, with every card known.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct LosingMove {
    /// The turn, from 1.
    pub turn: usize,
    /// The points lost.
    pub points: u8,
    /// Why they were.
    pub reason: Cause,
    /// Who made the move. Nobody is blamed for a game that stopped, unless they forfeited it.
    pub player: Option<String>,
    /// The move made, such as "discarded g4".
    #[serde(rename = "move")]
    pub made: Option<String>,
    /// The best score before the move.
    pub before: u8,
    /// The best score after it.
    pub after: u8,
    /// The better move, such as "playing b3", if the budget found one.
    pub better: Option<String>,
    /// Whole clue tokens before the move.
    pub tokens: u8,
    /// The same with any half token, which only Clue Starved has.
    pub tokens_exact: f32,
    /// Pace before the move, until the deck is empty.
    pub pace: Option<i8>,
    /// The maximum that the site shows, which counts only the cards that have lost every copy.
    pub site_max: usize,
    /// What the card could have been, for all its holder knew.
    pub knew: Option<String>,
    /// The rule that chose the move, if the game's log names it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rule: Option<String>,
    /// On request, the part that the order of the deck played.
    #[serde(flatten)]
    pub luck: Option<LuckSplit>,
    /// On request, the line that keeps the score.
    #[serde(flatten)]
    pub line: Option<BetterLine>,
    /// The loss in one sentence, which is not part of the JSON.
    #[serde(skip)]
    pub sentence: String,
    #[serde(skip)]
    pub(crate) loss: Loss,
    /// A line that keeps the score; empty if the budget found none.
    #[serde(skip)]
    pub(crate) better_moves: Vec<Move>,
}

/// The figures of a [`Luck`]. All are `None` for a loss with no move or no alternative to weigh.
#[derive(Clone, Copy, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct LuckSplit {
    /// The mean of the points by which the better move beats the move made.
    pub expected: Option<f64>,
    /// The lower end of its 95% interval.
    pub expected_low: Option<f64>,
    /// The upper end.
    pub expected_high: Option<f64>,
    /// The points lost beyond `expected`.
    pub deck_order: Option<f64>,
    /// The orders solved.
    pub orders: Option<u64>,
    /// Whether those were all the orders.
    pub exact: Option<bool>,
}

/// Moves that would have kept the score.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct BetterLine {
    /// Each in words.
    pub moves: Vec<String>,
    /// Their replay link, which opens at the turn of the loss.
    pub link: Option<String>,
}

impl LosingMove {
    /// A loss of this game, with a better line. `rule` chose the move, if a convention played.
    pub(super) fn new(game: &Game, loss: Loss, rule: Option<&str>, solver: &mut Solver) -> Self {
        let before = game.at_turn(loss.turn).expect("a turn of the game");
        let (variant, names) = (game.rules().variant(), game.names());
        let better_moves = loss.better(solver, &before).unwrap_or_default();
        let better = better_moves.first().and_then(|&it| before.preview(it).ok());
        let better = better.map(|event| phrase(variant, names, &event));
        let mut lost = Self {
            turn: loss.turn,
            points: loss.points(),
            reason: loss.reason,
            player: (loss.action.is_some() || game.is_forfeited())
                .then(|| names[loss.seat.index()].clone()),
            made: loss.action.and_then(|it| past_move(&before, names, it)),
            before: loss.before,
            after: loss.after,
            better: better.map(|(verb, rest)| match verb {
                // With every card known, any clue is as good as another.
                "clue" => "a clue".into(),
                _ => format!("{verb}ing {rest}"),
            }),
            tokens: loss.tokens,
            tokens_exact: tokens(&before),
            pace: loss.pace,
            site_max: (before.played() | before.needed()).len(),
            knew: loss.knew.map(|knew| faces(variant, knew)),
            rule: game.rule_name(loss.turn).map(String::from),
            luck: None,
            line: None,
            sentence: String::new(),
            loss,
            better_moves,
        };
        lost.sentence = rule.map_or_else(|| lost.by_player(), |rule| lost.by_rule(&before, rule));
        lost
    }

    pub(crate) fn position<'g>(&self, game: &'g Game) -> Position<'g> {
        game.at_turn(self.turn).expect("a turn of the game")
    }

    /// The better line in words, and the game with it in place of the rest.
    pub(crate) fn better_line(&self, game: &Game) -> BetterLine {
        let link = self.better_moves.first().and_then(|_| {
            let game = game.continued(self.turn, &self.better_moves).ok()?;
            link_to_turn(&game, self.turn)
        });
        let moves = describe_line(&self.position(game), game.names(), &self.better_moves);
        BetterLine { moves, link }
    }

    /// "Bob discarded g4 and the best score fell from 25 to 23".
    pub(crate) fn event(&self) -> String {
        let Self { before, after, .. } = self;
        match (&self.player, &self.made) {
            (Some(player), Some(made)) => {
                let rule = by_rule(self.rule.as_deref());
                format!("{player} {made}{rule} and the best score fell from {before} to {after}")
            }
            _ => format!("the game stopped at {after} with {before} still reachable"),
        }
    }

    /// That, and "; a clue kept 25."
    fn by_player(&self) -> String {
        let better = self.better.as_ref().filter(|_| self.made.is_some());
        let kept = better.map(|it| format!("; {it} kept {}", self.before));
        format!("{}{}.", self.event(), kept.unwrap_or_default())
    }

    /// The same of a convention, whose rule matters more than its seat.
    fn by_rule(&self, position: &Position, rule: &str) -> String {
        let Loss {
            turn,
            before,
            after,
            reason,
            action,
            ..
        } = self.loss;
        let [made, instead] = [action, self.better_moves.first().copied()]
            .map(|action| describe_move(position, &[], action?));
        let instead = instead.map(|it| format!(" It stays {before} if {it}."));
        let instead = instead.unwrap_or_default();
        let Some(made) = made else {
            return format!(
                "Turn {turn}: the mover forfeits, and the best score falls from {before} to {after}."
            );
        };
        format!(
            "Turn {turn}: {made} by the rule \"{rule}\", and the best score falls from {before} to {after} ({reason}).{instead}"
        )
    }

    /// The reason, the state of the table, what the mover knew, and the part of luck.
    pub(crate) fn context(&self, game: &Game) -> String {
        let (loss, before) = (&self.loss, self.position(game));
        let (reason, table) = (loss.reason, table_words(&before));
        let mut text = format!(
            "Reason: {reason} ({table}, site's max score {}).",
            self.site_max
        );
        let player = self.player.as_deref().unwrap_or_default();
        if let (Some(knew), Some(names)) = (loss.knew, &self.knew) {
            text += &match knew.len() {
                1 => format!(" By the clues and the cards in sight, it could only be {names}."),
                ..=LISTED_FACES => format!(" For all {player} knew, it was one of {names}."),
                many => format!(" For all {player} knew, it was any of {many} cards."),
            };
        }
        if let Some(card) = loss.card
            && before.needed().contains(card)
            && matches!(
                loss.reason,
                Cause::LateTwin | Cause::ForcedDiscard | Cause::Misplay
            )
            && let Some(words) = twin_words(&before, card, player)
        {
            text += &format!(" {words}");
        }
        text + &self.luck.and_then(LuckSplit::sentence).unwrap_or_default()
    }
}

impl LuckSplit {
    pub(super) fn new(luck: Luck) -> Self {
        Self {
            expected: Some(luck.expected),
            expected_low: Some(luck.interval.0),
            expected_high: Some(luck.interval.1),
            deck_order: Some(luck.deck_order),
            orders: Some(luck.orders),
            exact: Some(luck.exact),
        }
    }

    pub(crate) fn sentence(self) -> Option<String> {
        let (low, high) = (self.expected_low?, self.expected_high?);
        let orders = counted(self.orders?, "order");
        let method = match (self.exact?, low < high) {
            (true, false) if self.orders == Some(1) => "the only order".into(),
            (true, false) => format!("all {orders}"),
            (true, true) => format!("{low:.2} to {high:.2}, all {orders}"),
            (false, _) => format!("95% interval {low:.2} to {high:.2}, {orders} sampled"),
        };
        Some(format!(
            " Expected loss {:.2} ({method}); the order of the deck cost {:.2}.",
            self.expected?, self.deck_order?
        ))
    }
}

/// What follows a move whose rule is known.
pub(crate) fn by_rule(rule: Option<&str>) -> String {
    rule.map(|rule| format!(" by the rule \"{rule}\""))
        .unwrap_or_default()
}

/// The hanab.live link of a game at a turn, if the site has its rules.
pub(crate) fn link_to_turn(game: &Game, turn: usize) -> Option<String> {
    Some(format!("{}#{turn}", game.link(Style::Named).ok()?))
}

/// Where the next copy of the mover's card lay in the deck, if no hand holds another.
pub(super) fn twin_words(position: &Position, card: Card, player: &str) -> Option<String> {
    let undrawn = position.deck().iter().filter(|&&it| it == card).count();
    let first = position.deck().iter().position(|&it| it == card)?;
    let (variant, size) = (position.rules().variant(), position.deal().cards().len());
    let (name, place) = (
        variant.card_name(card),
        size - position.deck_left() + first + 1,
    );
    (undrawn + 1 == usize::from(position.unspent().count(card))).then(|| {
        format!("The next {name} lay in the deck as card {place} of {size}, which {player} could not have seen.")
    })
}
