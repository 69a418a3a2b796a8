//! One game of a mixed table, which can wait for an agent's move.

use super::guest::{Foul, Fouls, Guest, Member, Patience, Seated};
use crate::conventions::{Decision, PlayError, Referee, Takes};
use crate::game::{Event, MAX_PLAYERS, Numbers, Position, Seat};
use crate::knowledge::{Encoding, Remembered};

/// The rule behind each move of an agent, which names none.
const AGENT: &str = "agent";

/// The referee of an ordinary game.
pub(crate) struct ByTheRules;

impl Referee for ByTheRules {}

/// A game that has been played to its end, or forfeited.
#[derive(Clone)]
pub(crate) struct Finished<'a> {
    pub(crate) end: Position<'a>,
    pub(crate) log: Vec<Decision>,
    /// By seat.
    pub(crate) fouls: [Fouls; MAX_PLAYERS],
}

pub(crate) struct Sitting<'a> {
    pub(crate) position: Position<'a>,
    pub(crate) log: Vec<Decision>,
    /// With `None` for an agent.
    guests: [Option<Box<dyn Guest + 'a>>; MAX_PLAYERS],
    remembered: Remembered,
    patience: Patience,
    /// Few games have any.
    fouls: Option<Box<[Fouls; MAX_PLAYERS]>>,
    /// On this turn.
    retries: u8,
}

impl<'a> Sitting<'a> {
    /// An opening position, with these members in its seats.
    pub(super) fn new(
        start: Position<'a>,
        deal: Option<u64>,
        members: impl Iterator<Item = &'a Member>,
        patience: Patience,
    ) -> Result<Self, PlayError> {
        let mut guests: [Option<Box<dyn Guest>>; MAX_PLAYERS] = Default::default();
        for (seat, member) in start.rules().seats().zip(members) {
            guests[seat.index()] = match member {
                Member::BuiltIn(team) => (team.guest(start.rules(), seat))
                    .map(|player| Box::new(Seated(player, team.takes(&[]))) as _),
                Member::Bot(host) => Some(host.seat(&start.view(seat), deal)?),
                Member::Agent(_) => None,
            };
        }
        Ok(Self {
            position: start,
            log: Vec::new(),
            guests,
            remembered: Remembered::new(&start),
            patience,
            fouls: None,
            retries: 0,
        })
    }

    /// Whether the game goes on, and the move is an agent's.
    #[inline]
    pub(crate) fn awaits_agent(&self) -> bool {
        !self.position.is_over() && self.guests[self.position.mover().index()].is_none()
    }

    #[inline]
    pub(crate) fn observe(&self, encoding: &Encoding, seat: Seat, row: &mut [u8]) {
        encoding.write(&self.position.view(seat), &self.remembered, row);
    }

    /// Asks the mover, unless the game is over or that is an agent, and says whether it did.
    #[inline]
    pub(crate) fn ask(&mut self, referee: &mut dyn Referee) -> Result<bool, PlayError> {
        match &mut self.guests[self.position.mover().index()] {
            Some(guest) if !self.position.is_over() => {
                let answer = guest.act(&self.position);
                self.settle(answer, referee).map(|()| true)
            }
            _ => Ok(false),
        }
    }

    /// Plays on until an agent is to move, or the game is over.
    #[inline]
    pub(crate) fn advance(&mut self, referee: &mut dyn Referee) -> Result<(), PlayError> {
        while self.ask(referee)? {}
        Ok(())
    }

    /// What an agent's move would come to.
    #[inline]
    pub(crate) fn read(&self, numbers: Numbers, number: i64) -> Result<Event, PlayError> {
        let (position, mover) = (&self.position, self.position.mover());
        let event = (numbers.action(mover, number))
            .and_then(|action| position.preview(action).map_err(|it| it.fault.to_string()));
        event.map_err(|cause| {
            let seat = mover.index();
            let cause =
                format!("the agent of seat {seat} chose the illegal action {number}: {cause}");
            PlayError::NoMove(position.turn(), cause)
        })
    }

    /// Makes an agent's move, or counts its foul.
    #[inline]
    pub(crate) fn answer(
        &mut self,
        read: Result<Event, PlayError>,
        referee: &mut dyn Referee,
    ) -> Result<(), PlayError> {
        let decided = |event: Event| {
            let mut decision = Decision::new(event.action, AGENT);
            decision.takes = Takes::ALL;
            (decision, event)
        };
        self.settle(read.map(decided).map_err(Foul::Illegal), referee)
    }

    #[inline]
    fn settle(
        &mut self,
        answer: Result<(Decision, Event), Foul>,
        referee: &mut dyn Referee,
    ) -> Result<(), PlayError> {
        let (decision, event) = match answer {
            Ok(made) => made,
            Err(foul) => return self.bear(foul),
        };
        self.remembered.follow(&self.position, &event);
        self.show(|guest, view| guest.before(view, &event));
        referee.commit(&mut self.position, &decision, &event);
        self.show(|guest, view| guest.after(view, &event));
        self.log.push(decision);
        self.retries = 0;
        if !self.position.is_over() {
            referee.prepare(&mut self.position);
        }
        Ok(())
    }

    #[inline]
    fn show(&mut self, mut tell: impl FnMut(&mut dyn Guest, &crate::game::View)) {
        for (seat, guest) in self.position.rules().seats().zip(&mut self.guests) {
            if let Some(guest) = guest {
                tell(&mut **guest, &self.position.view(seat));
            }
        }
    }

    #[cold]
    fn bear(&mut self, foul: Foul) -> Result<(), PlayError> {
        let fouls = &mut self.fouls.get_or_insert_default()[self.position.mover().index()];
        let (count, error) = match foul {
            Foul::Illegal(error) => (&mut fouls.illegal, error),
            Foul::Timeout(error) => (&mut fouls.timeouts, error),
            Foul::Fatal(error) => return Err(error),
        };
        *count += 1;
        if self.retries < self.patience.retries {
            self.retries += 1;
        } else if self.patience.forfeit {
            fouls.forfeits += 1;
            self.position.forfeit();
        } else {
            return Err(error);
        }
        Ok(())
    }

    /// The record of a game that is over.
    pub(crate) fn record(&self) -> Finished<'a> {
        Finished {
            end: self.position,
            log: self.log.clone(),
            fouls: self.fouls.as_deref().copied().unwrap_or_default(),
        }
    }

    /// The same, once every seat has heard of the end. Without that, a bot's process is ended.
    pub(super) fn finish(self) -> Finished<'a> {
        let (game, end) = (self.record(), self.position);
        let forfeit = end.is_forfeited().then(|| end.mover());
        (self.guests.into_iter().flatten()).for_each(|guest| guest.end(end.score(), forfeit));
        game
    }
}
