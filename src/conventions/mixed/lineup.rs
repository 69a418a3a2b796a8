//! Who sits where, and many of their games played in step.

use std::any::Any;

use super::guest::{Agent, Member, Patience, Turns};
use super::sitting::{ByTheRules, Finished, Sitting};
use crate::conventions::{Decision, PlayError, Referee, Takes, Team};
use crate::game::{Position, Rules, Seat};
use crate::knowledge::Encoding;

/// A team whose seats are filled one by one. A *place* is a seat as the team was named.
pub(crate) struct Lineup {
    members: Vec<Member>,
    /// The member in each place.
    places: Vec<usize>,
    /// Whether the places move on by a seat with each deal.
    rotates: bool,
    patience: Patience,
    pub(crate) encoding: Encoding,
}

type Game<'a> = Result<Sitting<'a>, PlayError>;

impl Lineup {
    pub(crate) fn new(
        rules: &Rules,
        members: Vec<Member>,
        places: Vec<usize>,
        rotates: bool,
        patience: Patience,
    ) -> Self {
        Self {
            members,
            places,
            rotates,
            patience,
            encoding: Encoding::new(rules),
        }
    }

    /// A team that is one.
    #[inline]
    pub(crate) fn of(team: &dyn Team) -> Option<&Self> {
        team.as_any()?.downcast_ref()
    }

    /// The place that has a seat on this deal.
    pub(crate) fn place(&self, deal: u64, seat: Seat) -> usize {
        let players = self.places.len();
        match self.rotates {
            true => (seat.index() + players - (deal % players as u64) as usize) % players,
            false => seat.index(),
        }
    }

    /// The same in any team.
    pub(crate) fn place_in(team: &dyn Team, deal: u64, seat: Seat) -> usize {
        Self::of(team).map_or(seat.index(), |it| it.place(deal, seat))
    }

    /// How many games to play at once, if it has an agent. A bot plays one at a time.
    pub(crate) fn batch(&self) -> Option<usize> {
        let most = if self.has_bot() { 1 } else { usize::MAX };
        (self.agents().map(|(_, agent)| agent.batch().clamp(1, most))).min()
    }

    pub(crate) fn has_bot(&self) -> bool {
        self.members.iter().any(|it| matches!(it, Member::Bot(_)))
    }

    fn agents(&self) -> impl Iterator<Item = (usize, &dyn Agent)> {
        (self.members.iter().enumerate()).filter_map(|(number, member)| match member {
            Member::Agent(agent) => Some((number, agent.as_deref()?)),
            _ => None,
        })
    }

    fn member(&self, deal: Option<u64>, seat: Seat) -> usize {
        self.places[self.place(deal.unwrap_or(0), seat)]
    }

    /// A game in which nobody has moved yet.
    pub(crate) fn sit<'a>(&'a self, deal: Option<u64>, start: Position<'a>) -> Game<'a> {
        let members = (start.rules().seats()).map(|seat| &self.members[self.member(deal, seat)]);
        Sitting::new(start, deal, members, &self.encoding, self.patience)
    }

    /// Plays each deal under its own referee. An agent is asked once for all the games that await it.
    pub(crate) fn play_all<'a>(
        &'a self,
        mut deals: impl Iterator<Item = (Option<u64>, Position<'a>, impl Referee)>,
    ) -> impl Iterator<Item = Result<Finished<'a>, PlayError>> {
        let batches = std::iter::from_fn(move || {
            let begin = |(deal, start, mut referee): (_, _, _)| {
                let game = self.sit(deal, start).and_then(|mut game| {
                    Referee::prepare(&mut referee, &mut game.position);
                    game.advance(&mut referee).map(|()| game)
                });
                (deal, game, referee)
            };
            let batch = deals.by_ref().take(self.batch().unwrap_or(1));
            let mut games = Vec::from_iter(batch.map(begin));
            while (self.agents()).fold(false, |any, agent| self.ask(agent, &mut games) | any) {}
            (!games.is_empty())
                .then(|| Vec::from_iter(games.into_iter().map(|it| it.1.map(Sitting::finish))))
        });
        batches.flatten()
    }

    /// Has an agent move wherever it is to, and says whether it was anywhere.
    fn ask(
        &self,
        (member, agent): (usize, &dyn Agent),
        games: &mut [(Option<u64>, Game, impl Referee)],
    ) -> bool {
        let is_its = |deal, game: &Sitting| {
            game.awaits_agent() && self.member(deal, game.position.mover()) == member
        };
        let waiting =
            (games.iter_mut()).filter(|it| it.1.as_ref().is_ok_and(|game| is_its(it.0, game)));
        let waiting = Vec::from_iter(waiting);
        if waiting.is_empty() {
            return false;
        }
        let (encoding, rows) = (&self.encoding, waiting.len());
        let mut turns = Turns {
            rows,
            observations: vec![0; rows * encoding.len + Encoding::SLACK],
            legal: vec![false; rows * encoding.numbers.count()],
        };
        let legal = turns.legal.chunks_mut(encoding.numbers.count());
        for (row, (game, legal)) in waiting.iter().flat_map(|it| &it.1).zip(legal).enumerate() {
            game.observe(
                game.position.mover(),
                &mut turns.observations[row * encoding.len..],
            );
            game.mark_legal(legal);
        }
        turns.observations.truncate(rows * encoding.len);
        let actions = agent.act(turns).and_then(|actions| match actions.len() {
            given if given == rows => Ok(actions),
            given => Err(format!("the agent gave {given} actions for {rows} games")),
        });
        for (row, (_, result, referee)) in waiting.into_iter().enumerate() {
            let Ok(game) = result else { continue };
            let moved = match &actions {
                Ok(actions) => {
                    (game.answer(actions[row], referee)).and_then(|()| game.advance(referee))
                }
                Err(cause) => Err(PlayError::NoMove(game.position.turn(), cause.clone())),
            };
            if let Err(error) = moved {
                *result = Err(error);
            }
        }
        true
    }

    /// Plays one deal, which its bots know by this number, and gives the moves.
    pub(crate) fn play_deal(
        &self,
        deal: Option<u64>,
        start: Position,
    ) -> Result<Vec<Decision>, PlayError> {
        let mut games = self.play_all([(deal, start, ByTheRules)].into_iter());
        Ok(games.next().expect("one deal is one game")?.log)
    }
}

impl Team for Lineup {
    fn play<'r>(
        &self,
        start: Position<'r>,
        log: &mut Vec<Decision>,
    ) -> Result<Position<'r>, PlayError> {
        *log = self.play_deal(None, start)?;
        let moves = Vec::from_iter(log.iter().map(|made| made.action));
        Ok(start.after(&moves).expect("the moves have just been made"))
    }

    fn takes(&self, log: &[Decision]) -> Takes {
        log.iter().fold(Takes::ALL, |all, made| all.and(made.takes))
    }

    fn as_any(&self) -> Option<&dyn Any> {
        Some(self)
    }
}
