//! What an entry is: a deal, a game or a position.

use super::cards::{card_words, is_like_card};
use super::entries::{Entry, InputError, is_prose};
use super::live::{self, Game};
use super::marks::ClueMark;
use super::position::{self, Hidden, Typed};
use super::text::excerpt;
use super::{deal_file, fields, log};
use crate::game::{Deal, Move, Options, Position, Rules, Seat, Slot, Variant};
use crate::knowledge::Clued;

/// The cause given for a deal when the number of players is not known.
pub(crate) const NEEDS_PLAYERS: &str = "a deal does not say how many play it: give --players N";

const NEEDS_CARDS: &str = "the position has unknown cards (xx), and this needs every card: name \
                           them, or use `endings`, which weighs the ways that they can lie";

/// Whether an argument is an entry rather than the name of a missing file.
pub(crate) fn is_typed(text: &str) -> bool {
    // Deals come by the million, and show it at once.
    if let [
        b'a'..=b'z',
        b'1'..=b'5',
        b' ',
        b'a'..=b'z',
        b'1'..=b'5',
        b' ',
        rest @ ..,
    ] = text.as_bytes()
        && memchr::memchr2(b'.', b'\\', rest).is_none()
    {
        return true;
    }
    let is_no_path = !text.contains(['.', '\\']);
    let several_words = text.contains([' ', ',']) && is_no_path;
    live::resembles(text) && !text.ends_with(".json")
        || fields::resembles(text.as_bytes())
        || live::refuse_number(text).is_some()
        || is_no_path && deal_file::is_mostly_cards(text)
        || several_words && !is_prose(text.as_bytes())
}

/// Whether an entry is a game of the site. A link beside a position or a deal does not take its place.
fn is_of_site(text: &str) -> bool {
    let is_typed_out = || {
        fields::resembles(text.as_bytes())
            || card_words(text).filter(|it| is_like_card(it)).count() >= 10
    };
    live::resembles(text) && (text.contains('{') || !text.contains(' ') || !is_typed_out())
}

/// A parsed entry.
#[derive(Clone, Debug)]
pub(crate) enum Subject<'r> {
    Deal(&'r Rules, Deal),
    /// A hanab.live export, link or seed, or a line of a log.
    Game(Box<Game>),
    Typed(Box<Typed>),
}

impl Subject<'_> {
    /// The same apart from its parser: a deal becomes a game with no moves.
    pub(crate) fn into_owned(self) -> Subject<'static> {
        match self {
            Self::Deal(rules, deal) => Subject::Game(
                Game::new(rules, &deal, &[])
                    .expect("a deal of these rules")
                    .into(),
            ),
            Self::Game(game) => Subject::Game(game),
            Self::Typed(typed) => Subject::Typed(typed),
        }
    }

    pub(crate) fn rules(&self) -> &Rules {
        match self {
            Self::Deal(rules, _) => rules,
            Self::Game(game) => game.rules(),
            Self::Typed(typed) => &typed.rules,
        }
    }

    /// The turn that was asked for, or else the one at which a link opens, or the first.
    pub(crate) fn turn(&self, asked: Option<usize>) -> usize {
        match self {
            Self::Game(game) => asked.or(game.linked_turn()),
            _ => asked,
        }
        .unwrap_or(1)
    }

    /// The position just before this turn, counted from 1, if all its cards are known.
    pub(crate) fn at_turn(&self, turn: usize) -> Result<Position<'_>, String> {
        match self.hidden().any() {
            true => Err(NEEDS_CARDS.into()),
            false => self.placed_at_turn(turn),
        }
    }

    /// The same, but any [`Self::hidden`] cards lie in one of the ways that fit the marks.
    pub(crate) fn placed_at_turn(&self, turn: usize) -> Result<Position<'_>, String> {
        match self {
            Self::Game(game) => game.at_turn(turn).map_err(|error| error.to_string()),
            Self::Typed(typed) if (1..=typed.moves.len() + 1).contains(&turn) => {
                let position = typed.position().after(&typed.moves[..turn - 1]);
                Ok(position.expect("its moves are legal"))
            }
            Self::Deal(rules, deal) if turn == 1 => Ok(Position::new(rules, deal)),
            _ => Err(format!(
                "there is no turn {turn}: only a recorded game has moves"
            )),
        }
    }

    /// The moves from its first turn.
    pub(crate) fn moves(&self) -> &[Move] {
        match self {
            Self::Deal(..) => &[],
            Self::Game(game) => game.moves(),
            Self::Typed(typed) => &typed.moves,
        }
    }

    /// The clues that its cards bear on the first turn.
    pub(crate) fn marks(&self) -> &[(Seat, Slot, ClueMark)] {
        match self {
            Self::Typed(typed) => &typed.marks,
            _ => &[],
        }
    }

    pub(crate) fn hidden(&self) -> Hidden {
        match self {
            Self::Typed(typed) => typed.hidden,
            _ => Hidden::default(),
        }
    }

    /// What clues have told each holder just before a turn that [`Self::placed_at_turn`] accepts.
    pub(crate) fn clued(&self, turn: usize) -> Clued {
        let mut position = self.placed_at_turn(1).expect("there is a first turn");
        let mut clued = Clued::new(&position);
        for &(seat, slot, mark) in self.marks() {
            clued.restrict(seat, slot, mark.faces(self.rules().variant()));
        }
        for &action in &self.moves()[..turn - 1] {
            let before = position;
            let event = position.apply(action).expect("its moves are legal");
            clued.follow(&before, &event);
        }
        clued
    }

    /// Which cards the `x` became, if there are any. It is among the remarks too where it can change
    /// which moves are legal.
    pub(crate) fn trash_read_as(&self) -> Option<String> {
        match self {
            Self::Typed(typed) => typed.trash_read_as(),
            _ => None,
        }
    }

    /// The players' names in seat order.
    pub(crate) fn names(&self) -> Vec<String> {
        match self {
            Self::Game(game) => game.names().to_vec(),
            _ => live::usual_names(self.rules().players()),
        }
    }

    /// What was assumed in reading it, for the user to see.
    pub(crate) fn remarks(&self) -> &[String] {
        match self {
            Self::Game(game) => game.remarks(),
            Self::Typed(typed) => &typed.remarks,
            Self::Deal(..) => &[],
        }
    }
}

/// Parses entries, with the user's flags for what an entry leaves unsaid.
pub(crate) struct Parser {
    site: live::Reader,
    variant: Variant,
    /// The rules for deals, once the number of players is known.
    rules: Option<Rules>,
}

impl Parser {
    pub(crate) fn new(site: live::Reader) -> anyhow::Result<Self> {
        let players = site.players;
        let variant = site.variant.clone().unwrap_or_else(Variant::standard);
        let rules =
            players.map(|n| Rules::new(variant.clone(), n, (site.adjust)(Options::DEFAULT)));
        Ok(Self {
            rules: rules.transpose()?,
            site,
            variant,
        })
    }

    /// The rules for deals, if the number of players was given.
    pub(crate) fn rules(&self) -> Option<&Rules> {
        self.rules.as_ref()
    }

    /// An entry as a game of the site, which a typed position cannot be.
    pub(crate) fn game(&self, subject: &Subject) -> Option<Game> {
        let mut game = match subject {
            Subject::Deal(rules, deal) => Game::new(rules, deal, &[]).ok()?,
            Subject::Game(game) => Game::clone(game),
            Subject::Typed(..) => return None,
        };
        game.look_up_id(&self.site.list);
        Some(game)
    }

    pub(crate) fn parse(&self, entry: &Entry) -> Result<Subject<'_>, InputError> {
        let (text, origin) = (entry.text()?, &entry.origin);
        // Deals come by the million, so they go first, and only a failure asks what else it is.
        let deal = self
            .rules
            .as_ref()
            .map(|rules| (rules, deal_file::parse(text, &self.variant)));
        let subject = match deal {
            Some((rules, Ok(deal))) => return Ok(Subject::Deal(rules, deal)),
            _ if log::resembles(text) => {
                let game = log::Line::read(text, &self.site);
                Subject::Game(Box::new(game.map_err(|cause| origin.error(cause))?))
            }
            _ if is_of_site(text) => match self.site.read(text) {
                Ok(game) => Subject::Game(Box::new(game)),
                Err(error) => {
                    let mut error_at = origin.clone();
                    error_at.line = origin.line.map(|line| line + error.lines_down());
                    return Err(error_at.error(error));
                }
            },
            _ if fields::resembles(text.as_bytes()) || fields::is_misspelt(text) => {
                let typed = position::parse(text, &self.variant, &self.site.adjust);
                Subject::Typed(Box::new(typed.map_err(|cause| origin.error(cause))?))
            }
            _ if let Some(cause) = live::refuse_number(text) => return Err(origin.error(cause)),
            _ if text.contains("\"suitIndex\"") || text.contains("\"actions\"") => {
                return Err(
                    origin.error("this is part of an export: copy all of it, from the first {")
                );
            }
            _ if !deal_file::resembles(text) => {
                return Err(origin.error(format_args!(
                    "{:?} is no deal, game, seed, link or position; start a comment with #",
                    excerpt(text)
                )));
            }
            Some((_, Err(cause))) => return Err(origin.error(cause)),
            None => return Err(origin.error(NEEDS_PLAYERS)),
        };
        let seated = subject.rules().players();
        match self.site.players {
            Some(players) if players != seated => Err(origin.error(format_args!(
                "it has {seated} players, but --players says {players}"
            ))),
            _ => Ok(subject),
        }
    }
}
