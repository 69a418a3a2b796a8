//! Turns a checked game into a record that the site will take.

use super::record::{Action, Record, Stop, VOTE};
use super::{Error, Game, Result, Style, json_writer, link, refuse, seed};
use crate::game::{Clue, Move, Options, Position, Rules};
use crate::solver::Solver;

/// The nodes that showing an option to be idle may take at one turn.
const IDLE_BUDGET: u64 = 20_000;

impl Game {
    /// The game as one line of the site's JSON, unless that cannot hold its rules. Like a link, it
    /// stops where the site ends a game in which nothing more can be played.
    pub fn json(&self, style: Style) -> Result<String> {
        json_writer::write(&self.record(*self.rules.options(), style)?, style)
    }

    /// The game as a replay link, unless that cannot hold its rules. Add `#N` to open turn N.
    ///
    /// The site may refuse a link that has options, so they are left out wherever no move and no
    /// turn's best score depends on them.
    pub fn link(&self, style: Style) -> Result<String> {
        let mut options = *self.rules.options();
        let switches: [fn(&mut Options) -> &mut bool; 3] = [
            |it| &mut it.deck_plays,
            |it| &mut it.empty_clues,
            |it| &mut it.speedrun,
        ];
        for switch in switches {
            let mut without = options;
            if std::mem::take(switch(&mut without)) && self.is_the_same_under(without) {
                options = without;
            }
        }
        link::write(&self.record(options, style)?, style)
    }

    fn under(&self, options: Options) -> Result<Rules> {
        Rules::new(self.rules.variant().clone(), self.rules.players(), options).map_err(Error::new)
    }

    /// Whether the moves are legal under other options, with the same best score at every turn.
    fn is_the_same_under(&self, options: Options) -> bool {
        let Ok(rules) = self.under(options) else {
            return false;
        };
        let (mut own, mut other) = (self.start(), Position::new(&rules, &self.deal));
        if other.after(&self.moves).is_err() {
            return false;
        }
        let mut solver = Solver::with_budget(IDLE_BUDGET);
        let mut agree = |own: &Position, other: &Position| {
            let [own, other] = [own, other].map(|position| {
                solver.load(position);
                solver.range(position, position.cards_played(), u8::MAX)
            });
            own == other && own.0 == own.1
        };
        let mut moves = self.moves.iter();
        agree(&own, &other)
            && moves.all(|&it| own.apply(it).and(other.apply(it)).is_ok() && agree(&own, &other))
    }

    fn record(&self, options: Options, style: Style) -> Result<Record> {
        let variant = self.rules.variant();
        let Some(name) = variant.site_name() else {
            refuse!("hanab.live has no variant with the deck {}", variant.name());
        };
        let usual = Rules::usual_hand_size(self.rules.players()).map_or(0, usize::from);
        let hand_size = self.rules.hand_size();
        if hand_size.abs_diff(usual) > 1 {
            refuse!(
                "hanab.live deals {} to {} cards each, not {hand_size}",
                usual - 1,
                usual + 1
            );
        }
        let printed = self.deal.cards().iter().map(|&card| variant.printed(card));
        Ok(Record {
            names: self.names.clone(),
            variant_name: Some(name.to_owned()),
            variant_id: self.variant_id,
            deck: printed
                .map(|card| (card.suit().index(), card.rank().number().into()))
                .collect(),
            actions: self.actions(style)?,
            switches: [
                options.deck_plays,
                options.empty_clues,
                hand_size > usual,
                hand_size < usual,
                options.speedrun,
            ],
            starting_player: options.first_seat.index(),
            seed: self.seed.clone().filter(|it| !seed::is_legacy(it)),
            ..Record::default()
        })
    }

    /// The moves as the site names them. Rules that the site lacks matter only if the game used them.
    fn actions(&self, style: Style) -> Result<Vec<Action>> {
        let Options {
            discard_at_max,
            strikes,
            ..
        } = Options::DEFAULT;
        let rules = self.under(Options {
            discard_at_max,
            strikes,
            ..*self.rules.options()
        })?;
        let (mut position, mut actions) = (Position::new(&rules, &self.deal), Vec::new());
        for &action in &self.moves {
            let before = position;
            if !before.can_still_play() && !self.is_written_whole {
                return Ok(actions);
            } else if let Err(illegal) = position.apply(action) {
                refuse!("hanab.live's rules would refuse {illegal}");
            }
            let order = |slot| {
                before
                    .order(before.mover(), slot)
                    .expect("a legal move")
                    .index()
            };
            actions.push(match action {
                Move::Play(slot) => Action::Play(order(slot)),
                Move::PlayDeck => Action::Play(self.deal.cards().len() - 1),
                Move::Discard(slot) => Action::Discard(order(slot)),
                Move::Clue(seat, Clue::Colour(colour)) => {
                    Action::ColourClue(seat.index(), colour.into())
                }
                Move::Clue(seat, Clue::Rank(rank)) => Action::RankClue(seat.index(), rank.into()),
            });
        }
        if position.struck_out() != self.end().struck_out() {
            refuse!(
                "hanab.live ends a game at {strikes} strikes, not {}",
                self.rules.options().strikes
            );
        }
        // The new site wants a player for every stop but a vote. An idle game waits for its mover.
        let charged = |stop: Stop| match (style, stop.condition) {
            (Style::Numbered, _) => stop.seat,
            (Style::Named, VOTE) => None,
            (Style::Named, _) => stop.seat.or(Some(position.mover().index())),
        };
        actions.extend(self.stop.map(|stop| {
            let seat = charged(stop);
            Action::Stop(Stop { seat, ..stop })
        }));
        Ok(actions)
    }
}
