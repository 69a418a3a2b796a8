//! One game as a line of JSON, with all its rules.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::conventions::Decision;
use crate::formats::deal_file;
use crate::formats::entries::{Entry, Origin};
use crate::formats::live::{Game, Reader};
use crate::formats::text::JSON_CUT_OFF;
use crate::game::{CardSet, Deal, Numbers, Options, Position, Rules, Suit, Variant};

/// How every line that is written begins.
pub(crate) const START: &str = "{\"hanahat_log\":";
const FORMAT: u32 = 1;

/// What a line leaves out is as on hanab.live, and so as in hanabi-learning-environment.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Line<'a> {
    hanahat_log: u32,
    pub(super) id: Option<u64>,
    #[serde(skip_deserializing)]
    deal: Option<u64>,
    /// As text, since JavaScript would round a large one.
    #[serde(skip_deserializing)]
    seed: Option<String>,
    pub(super) score: Option<u8>,
    forfeit: bool,
    /// By seat.
    agents: Vec<Cow<'a, str>>,
    players: Option<usize>,
    variant: Option<Cow<'a, str>>,
    suits: usize,
    copies: Vec<u8>,
    hand_size: Option<u8>,
    empty_clues: bool,
    discard_at_max: bool,
    strikes: Option<u8>,
    strikeout_zeroes: Option<bool>,
    cards: Option<String>,
    actions: Option<Vec<i64>>,
    /// By move.
    rule_names: Vec<Cow<'a, str>>,
}

/// Whether an entry is meant as such a line, in whatever order its keys have been put.
pub(crate) fn resembles(text: &str) -> bool {
    let after_key = || text.split("\"hanahat_log\"").skip(1);
    text.starts_with('{') && after_key().any(|rest| rest.trim_start().starts_with(':'))
}

/// The names of the players: an agent's own, with the seat if it has several.
pub(crate) fn player_names(agents: &[impl AsRef<str> + PartialEq]) -> Vec<String> {
    let name = |(seat, agent): (usize, &_)| match agents.iter().filter(|it| *it == agent).count() {
        1 => AsRef::<str>::as_ref(agent).to_owned(),
        _ => format!("{} #{seat}", AsRef::<str>::as_ref(agent)),
    };
    agents.iter().enumerate().map(name).collect()
}

impl<'a> Line<'a> {
    /// A game of the standard rules.
    pub(super) fn plain(players: usize, deal: &Deal, actions: Vec<i64>) -> Self {
        Self {
            hanahat_log: FORMAT,
            players: Some(players),
            cards: Some(deal.to_string()),
            actions: Some(actions),
            ..Self::default()
        }
    }

    /// A game of a study, on the deal of this number and seed.
    pub(crate) fn played(
        id: u64,
        (deal, seed): (u64, Option<u64>),
        agents: Vec<&'a str>,
        log: &[Decision],
        end: &Position,
    ) -> Self {
        let (rules, variant) = (end.rules(), end.rules().variant());
        let (numbers, options) = (Numbers::new(rules), rules.options());
        let actions = (rules.seats().cycle().zip(log)).map(|(mover, made)| {
            let number = numbers.of(mover, made.action);
            number.expect("no study allows a play from the deck") as i64
        });
        let first_suit = variant.faces() & CardSet::of_suit(Suit::new(0));
        Self {
            hanahat_log: FORMAT,
            id: Some(id),
            deal: Some(deal),
            seed: seed.map(|it| it.to_string()),
            score: Some(end.score()),
            forfeit: end.is_forfeited(),
            agents: agents.into_iter().map(Cow::from).collect(),
            players: Some(rules.players()),
            variant: Some(variant.name().to_owned().into()),
            suits: variant.suits(),
            copies: (first_suit.iter().map(|it| variant.copies().count(it))).collect(),
            hand_size: Some(rules.hand_size() as u8),
            empty_clues: options.empty_clues,
            discard_at_max: options.discard_at_max,
            strikes: Some(options.strikes),
            strikeout_zeroes: Some(options.strikeout_zeroes),
            cards: Some(deal_file::write(end.deal(), variant)),
            actions: Some(actions.collect()),
            rule_names: log.iter().map(|made| made.rule.into()).collect(),
        }
    }

    pub(crate) fn json(&self) -> String {
        serde_json::to_string(self).expect("a line is plain data")
    }

    /// The line as an entry of a file that has no lines.
    pub(super) fn entry(&self, origin: &Origin, remark: Option<&str>) -> Entry {
        Entry {
            origin: origin.clone(),
            bytes: self.json().into(),
            is_latest: false,
            skipped: remark.into_iter().map(String::from).collect(),
        }
    }

    /// The game of a line, under the user's choices.
    pub(crate) fn read(text: &str, choices: &Reader) -> Result<Game, String> {
        #[derive(Deserialize)]
        struct Format {
            hanahat_log: u32,
        }
        let broken = |error: serde_json_lenient::Error| match error.is_eof() {
            true => JSON_CUT_OFF.to_owned(),
            false => format!("the logged game is broken: {error} of the entry"),
        };
        let Format { hanahat_log } = serde_json_lenient::from_str(text).map_err(broken)?;
        if hanahat_log > FORMAT {
            return Err(format!(
                "the log has the newer format {hanahat_log}, and this hanahat reads up to format {FORMAT}"
            ));
        }
        let line: Line = serde_json_lenient::from_str(text).map_err(broken)?;
        let game = line.id.map(|id| format!("game {id}: ")).unwrap_or_default();
        line.game(choices).map_err(|cause| game + &cause)
    }

    fn rules(&self, choices: &Reader) -> anyhow::Result<Rules> {
        let variant = match &self.variant {
            Some(name) => Variant::described(name, self.suits, &self.copies)?,
            None => choices.variant.clone().unwrap_or_else(Variant::standard),
        };
        let Some(players) = self.players.or(choices.players) else {
            anyhow::bail!("`players` is missing");
        };
        let usual = Options::DEFAULT;
        let options = (choices.adjust)(Options {
            empty_clues: self.empty_clues,
            discard_at_max: self.discard_at_max,
            strikes: self.strikes.unwrap_or(usual.strikes),
            strikeout_zeroes: self.strikeout_zeroes.unwrap_or(usual.strikeout_zeroes),
            hand_size: (self.hand_size).filter(|&it| Some(it) != Rules::usual_hand_size(players)),
            ..usual
        });
        Ok(Rules::new(variant, players, options)?)
    }

    fn game(self, choices: &Reader) -> Result<Game, String> {
        let rules = self.rules(choices).map_err(|it| it.to_string())?;
        let cards = self.cards.ok_or("`cards` is missing")?;
        let actions = self.actions.ok_or("`actions` is missing")?;
        let deal = deal_file::parse(&cards, rules.variant())?;
        let (mut end, numbers) = (Position::new(&rules, &deal), Numbers::new(&rules));
        let make = |&number: &i64| {
            let (turn, action) = (end.turn(), numbers.action(end.mover(), number));
            (action.and_then(|it| end.apply(it).map(|_| it).map_err(|it| it.fault.to_string())))
                .map_err(|cause| format!("turn {turn}: the action {number} is illegal: {cause}"))
        };
        let moves = actions.iter().map(make).collect::<Result<Vec<_>, _>>()?;
        for (key, given, wanted) in [
            ("agents", self.agents.len(), rules.players()),
            ("rule_names", self.rule_names.len(), moves.len()),
        ] {
            if given > 0 && given != wanted {
                return Err(format!(
                    "`{key}` has {given} names, and should have {wanted}"
                ));
            }
        }
        let rule_names = self.rule_names.into_iter().map(String::from).collect();
        let mut game = (Game::new(&rules, &deal, &moves).map_err(|it| it.to_string())?).logged(
            self.id,
            player_names(&self.agents),
            rule_names,
        );
        if self.forfeit && !end.is_over() {
            game = game.forfeited();
            end.forfeit();
        }
        Ok(match self.score {
            Some(score) if score != end.score() && score != end.cards_played() => {
                let real = end.score();
                game.remarked(format!(
                    "the log gives the score {score}, and its moves {real}"
                ))
            }
            _ => game,
        })
    }
}
