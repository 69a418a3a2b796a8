//! Turns text into a checked game: finds the rules, checks the deck and replays the actions.

use std::str::FromStr;

use super::game::usual_names;
use super::record::{Action, Record};
use super::{Error, Game, Result, VariantList, deck, json_reader, link, refuse, seed};
use crate::formats::text::excerpt;
use crate::game::{Clue, Fault, Move, Options, Position, Rules, Seat, Slot, Variant};

/// What the user adds to a record.
pub(crate) struct Reader {
    /// The variant of a game whose id is not in the list.
    pub(crate) variant: Option<Variant>,
    pub(crate) list: VariantList,
    /// The players of a record that does not count them.
    pub(crate) players: Option<usize>,
    /// Lays the user's flags over the record's options.
    pub(crate) adjust: Box<dyn Fn(Options) -> Options + Send + Sync>,
}

impl Default for Reader {
    fn default() -> Self {
        Self {
            variant: None,
            list: VariantList::default(),
            players: None,
            adjust: Box::new(|options| options),
        }
    }
}

impl FromStr for Game {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Reader::default().read(text)
    }
}

/// Whether the text is meant as JSON, a link or a seed, right or wrong.
pub(crate) fn resembles(text: &str) -> bool {
    let text = bare(text);
    let is_seed = matches!(text.as_bytes(), [b'p' | b'P', b'0'..=b'9', b'v' | b'V', ..]);
    let is_seed = (is_seed || text.starts_with("legacy-"))
        && !text
            .split('#')
            .next()
            .is_some_and(|it| it.contains(['.', '/']));
    is_seed || text.starts_with('{') || link::resembles(text)
}

/// What to do about a game's number on the site, if that is all that the text holds.
pub(crate) fn refuse_number(text: &str) -> Option<String> {
    let number = bare(text).trim_start_matches('#');
    (number.parse::<u64>().ok()).map(|_| {
        format!(
            "this looks like a game's number, and {}",
            link::offline(number)
        )
    })
}

/// Without the spaces, quotes, Markdown and label that come along when text is pasted.
fn bare(text: &str) -> &str {
    let is_mark = |c: char| c.is_whitespace() || "\"'`*_".contains(c);
    let text = text
        .trim_end_matches(|c| is_mark(c) || c == '.')
        .trim_start_matches(is_mark);
    match text.split_once(':') {
        Some((label, seed))
            if label.trim().eq_ignore_ascii_case("seed") && seed.contains(['v', 'V']) =>
        {
            seed.trim_start_matches(is_mark)
        }
        _ => text,
    }
}

impl Reader {
    /// Reads an export, a link or a seed.
    pub(crate) fn read(&self, text: &str) -> Result<Game> {
        if text.trim_start().starts_with('{') {
            return self.check(&json_reader::read(text)?);
        }
        let text = bare(text);
        let of_seed = |seed: &str| {
            self.check(&Record {
                seed: Some(seed.to_owned()),
                ..Record::default()
            })
        };
        if let Some(seed) = link::after(link::SEED_PAGE, text)? {
            return of_seed(seed.split(['#', '?']).next().unwrap_or_default());
        } else if link::resembles(text) {
            return self.read_link(text);
        }
        // Only the suffix is the players' own, and its letter case changes the deck.
        let word = text
            .split([' ', '\t', '#', ',', ';'])
            .next()
            .unwrap_or_default();
        let (head, suffix) = word.split_at(word.find(['s', 'S']).map_or(0, |at| at + 1));
        let seed = head.to_ascii_lowercase() + suffix;
        let rest = text[word.len()..].trim_start_matches([' ', '\t', ',', ';']);
        if seed::parse(&seed).is_none() || !(rest.is_empty() || rest.starts_with('#')) {
            refuse!("{:?} is not a seed such as p3v0s1", excerpt(text));
        }
        of_seed(&seed)
    }

    fn read_link(&self, text: &str) -> Result<Game> {
        let (mut games, mut errors) = (Vec::new(), Vec::new());
        for reading in link::read(text)? {
            match reading.and_then(|record| self.check(&record)) {
                Ok(game) => games.push(game),
                Err(error) => errors.push(error),
            }
        }
        if games.is_empty() {
            let furthest = errors.into_iter().rev().max_by_key(|error| error.progress);
            return Err(furthest.expect("a link has a reading"));
        }
        let mut game = games.remove(0);
        if games.iter().any(|other| other.moves != game.moves) {
            let remark = "the link is legal both as an old and as a new one; it was read as its number of parts suggests";
            game.remarks.push(remark.into());
        }
        Ok(game)
    }

    fn check(&self, record: &Record) -> Result<Game> {
        let mut remarks = Vec::new();
        let (seed_players, seed_id) = record.seed.as_deref().and_then(seed::parse).unzip();
        let (variant, variant_id) = self.variant(record, seed_id, &mut remarks)?;
        let Some(players) = record.players.or(seed_players).or(self.players) else {
            refuse!(
                "the game has no `players`, and no seed such as p3v0s1 to count them from: give --players N"
            );
        };
        let (deal, seed) = deck::deal(record, &variant, &mut remarks)?;
        if record.is_ancient {
            remarks.push(
                "an export of before April 2020: its suits are shown in today's colours".into(),
            );
        }

        let [deck_plays, empty_clues, one_more, one_less, speedrun] = record.switches;
        let usual = Rules::usual_hand_size(players).filter(|_| one_more != one_less);
        let options = (self.adjust)(Options {
            deck_plays,
            empty_clues,
            speedrun,
            hand_size: usual.map(|usual| usual + u8::from(one_more) - u8::from(one_less)),
            first_seat: Seat::new(record.starting_player),
            ..Options::DEFAULT
        });
        let mut game = Game {
            rules: Rules::new(variant, players, options).map_err(Error::new)?,
            names: if record.names.is_empty() {
                usual_names(players)
            } else {
                record.names.clone()
            },
            deal,
            moves: Vec::new(),
            stop: None,
            variant_id,
            seed: seed.map(str::to_owned),
            turn: record.turn,
            is_written_whole: false,
            remarks,
            id: record.id,
            is_logged: false,
            rule_names: Vec::new(),
        };
        let Err(error) = replay(&mut game, &record.actions) else {
            return Ok(game);
        };
        let (variant, remarks) = (game.rules.variant().clone(), game.remarks.len());
        for (options, remark) in former_rules(&game.rules) {
            game.remarks.truncate(remarks);
            game.remarks.push(remark.into());
            if let Ok(rules) = Rules::new(variant.clone(), players, options) {
                game.rules = rules;
                if replay(&mut game, &record.actions).is_ok() {
                    return Ok(game);
                }
            }
        }
        Err(error)
    }

    /// The variant, and its id if that is known.
    fn variant(
        &self,
        record: &Record,
        seed_id: Option<usize>,
        remarks: &mut Vec<String>,
    ) -> Result<(Variant, Option<usize>)> {
        let id = record.variant_id.or(seed_id).unwrap_or(0);
        let variant = match (
            record.variant_name.as_deref().or(self.list.name(id)),
            &self.variant,
        ) {
            (Some(name), _) => Variant::named(name).map_err(Error::new)?,
            (None, Some(variant)) => variant.clone(),
            (None, None) => refuse!(
                "variant id {id} is newer than those that hanahat knows: give its name with --variant, \
                 or the site's list with --variant-list FILE"
            ),
        };
        let name = variant.site_name().unwrap_or(variant.name());
        if let Some(listed) = record.variant_id.and_then(|id| self.list.name(id))
            && Variant::named(listed).is_ok_and(|listed| listed != variant)
        {
            refuse!("the variant is named {name:?}, but its id {id} stands for {listed:?}");
        }
        if self
            .variant
            .as_ref()
            .is_some_and(|flag| flag.site_name() != variant.site_name())
        {
            remarks.push(format!("the game is of {name}, so --variant was not used"));
        }
        // A seed may be reused in another variant, so its id counts only if it names no other.
        let unlisted = Some(id).filter(|&id| self.list.name(id).is_none());
        let id = self.list.id(name).or(unlisted);
        Ok((variant, id))
    }
}

/// Rules that the site once had and that no option shows, each with what to tell the user.
fn former_rules(rules: &Rules) -> Vec<(Options, &'static str)> {
    let (options, mut former) = (*rules.options(), Vec::new());
    if rules.players() == 6 && options.hand_size.is_none() {
        let hand_size = Some(4);
        former.push((
            Options {
                hand_size,
                ..options
            },
            "the moves are legal only with four cards each, as six players had in 2019",
        ));
    }
    if !rules.variant().inverted().is_empty() && !options.discard_at_max {
        let discard_at_max = true;
        former.push((
            Options { discard_at_max, ..options },
            "the moves are legal only with discards at 8 tokens, which the old server let pass beside an orange suit",
        ));
    }
    former
}

/// What would let the engine accept a move that breaks this rule.
fn remedy(fault: Fault) -> &'static str {
    match fault {
        Fault::DiscardAtMax | Fault::OrangeAtMax => {
            "; if its rules allowed that, give --discard-at-max true"
        }
        Fault::EmptyClue => "; if its rules allowed that, give --empty-clues true",
        _ => "",
    }
}

fn replay(game: &mut Game, actions: &[Action]) -> Result<()> {
    (game.moves, game.stop) = (Vec::new(), None);
    let mut position = Position::new(&game.rules, &game.deal);
    for (progress, &action) in actions.iter().enumerate() {
        let (turn, mover) = (
            position.turn(),
            excerpt(&game.names[position.mover().index()]),
        );
        let fail = |cause: String| Error {
            progress,
            ..Error::new(format_args!("turn {turn}: {cause}"))
        };
        let value = |value: usize| u8::try_from(value).unwrap_or(u8::MAX);
        let slot = |order| {
            slot_of(&position, order).map_err(|held| {
            fail(format!("{mover} does not hold card {order} and holds {held}; a target is a place in the deck, not in the hand"))
        })
        };
        let action = match action {
            // The site numbers a natural end and a strikeout 1 and 2. The moves show both.
            Action::Stop(stop) if stop.condition <= 2 || position.is_over() => continue,
            Action::Stop(mut stop) => {
                stop.seat = stop.seat.filter(|&seat| seat < game.rules.players());
                game.stop.get_or_insert(stop);
                continue;
            }
            // Some records run on after the site would have ended the game, but a speedrun cannot.
            _ if ends_early(&position) && game.stop.is_none() => break,
            _ if position.struck_out() => {
                let remedy = "if its rules allowed more strikes, give --strikes N";
                return Err(fail(format!("the game is already over; {remedy}")));
            }
            _ if position.speedrun_failed() => {
                return Err(fail(
                    "the game is already over, as a speedrun ends with the loss of a last copy"
                        .into(),
                ));
            }
            _ if game.stop.is_some() || position.is_over() => {
                return Err(fail("the game is already over".into()));
            }
            Action::Discard(order)
                if position.deck_left() == 1 && order + 1 == game.deal.cards().len() =>
            {
                return Err(fail("hanahat does not play a discard from the deck".into()));
            }
            Action::Play(order)
                if position.deck_left() == 1 && order + 1 == game.deal.cards().len() =>
            {
                Move::PlayDeck
            }
            Action::Play(order) => Move::Play(slot(order)?),
            Action::Discard(order) => Move::Discard(slot(order)?),
            Action::ColourClue(seat, colour) => {
                Move::Clue(Seat::new(seat), Clue::Colour(value(colour)))
            }
            Action::RankClue(seat, rank) => Move::Clue(Seat::new(seat), Clue::Rank(value(rank))),
        };
        position.apply(action).map_err(|illegal| {
            fail(format!(
                "{} ({mover}'s move){}",
                illegal.fault,
                remedy(illegal.fault)
            ))
        })?;
        game.moves.push(action);
    }
    Ok(())
}

fn ends_early(position: &Position) -> bool {
    position.rules().options().speedrun && position.is_over() && position.score() > 0
}

/// The mover's slot that holds a card, or else the cards that the mover does hold.
fn slot_of(position: &Position, order: usize) -> std::result::Result<Slot, String> {
    let orders = (0..).map_while(|slot| position.order(position.mover(), Slot::new(slot)));
    let orders: Vec<usize> = orders.map(|order| order.index()).collect();
    orders
        .iter()
        .position(|&held| held == order)
        .map(Slot::new)
        .ok_or_else(|| match orders[..] {
            [first, .., last] if last - first + 1 == orders.len() => format!("{first}-{last}"),
            _ => orders
                .iter()
                .map(usize::to_string)
                .collect::<Vec<_>>()
                .join(", "),
        })
}
