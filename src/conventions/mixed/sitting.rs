//! One game of a mixed table, which can wait for an agent's move.

use super::guest::{Foul, Fouls, Guest, Member, Patience, Seated};
use crate::conventions::{Decision, PlayError, Referee, Takes};
use crate::game::{Event, MAX_PLAYERS, Position, Seat, View};
use crate::knowledge::{Encoding, Remembered};

/// The rule behind each move of an agent, which names none.
const AGENT: &str = "agent";

/// The referee of an ordinary game.
pub(crate) struct ByTheRules;

impl Referee for ByTheRules {}

/// A game that has been played to its end, or forfeited.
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
    has_guests: bool,
    encoding: &'a Encoding,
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
        encoding: &'a Encoding,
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
            has_guests: guests.iter().any(Option::is_some),
            guests,
            encoding,
            remembered: encoding.opening(),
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

    /// As [`Encoding::write`].
    #[inline]
    pub(crate) fn observe(&self, seat: Seat, bytes: &mut [u8]) {
        (self.encoding).write(&self.position.view(seat), &self.remembered, bytes);
    }

    #[inline]
    pub(crate) fn mark_legal(&self, row: &mut [bool]) {
        (self.encoding).mark_legal(&self.position.view(self.position.mover()), row);
    }

    /// Asks the mover, unless the game is over or that is an agent, and says whether it did.
    #[inline]
    pub(crate) fn ask(&mut self, referee: &mut impl Referee) -> Result<bool, PlayError> {
        match &mut self.guests[self.position.mover().index()] {
            Some(guest) if !self.position.is_over() => {
                match guest.act(&self.position) {
                    Ok((decision, event)) => self.make(decision, &event, referee),
                    Err(foul) => self.bear(foul)?,
                }
                Ok(true)
            }
            _ => Ok(false),
        }
    }

    /// Plays on until an agent is to move, or the game is over.
    #[inline]
    pub(crate) fn advance(&mut self, referee: &mut impl Referee) -> Result<(), PlayError> {
        while self.has_guests && self.ask(referee)? {}
        Ok(())
    }

    /// What an agent's move comes to, if it is legal.
    #[inline(always)]
    pub(crate) fn read(&self, number: i64) -> Option<Event> {
        let action = self.encoding.numbers.known(self.position.mover(), number)?;
        self.position.preview(action).ok()
    }

    /// Why it is not.
    #[cold]
    pub(crate) fn refusal(&self, number: i64) -> PlayError {
        let (position, seat) = (&self.position, self.position.mover());
        let cause = match self.encoding.numbers.action(seat, number) {
            Ok(action) => {
                (position.preview(action).err()).map_or(String::new(), |it| it.fault.to_string())
            }
            Err(cause) => cause,
        };
        let seat = seat.index();
        let cause = format!("the agent of seat {seat} chose the illegal action {number}: {cause}");
        PlayError::NoMove(position.turn(), cause)
    }

    /// Makes an agent's move, or counts its foul.
    pub(super) fn answer(
        &mut self,
        number: i64,
        referee: &mut impl Referee,
    ) -> Result<(), PlayError> {
        match self.read(number) {
            Some(event) => self.make_for_agent(&event, referee),
            None => self.bear(Foul::Illegal(self.refusal(number)))?,
        }
        Ok(())
    }

    /// Makes a move that [`Self::read`] has accepted.
    #[inline(always)]
    pub(crate) fn make_for_agent(&mut self, event: &Event, referee: &mut impl Referee) {
        let mut decision = Decision::new(event.action, AGENT);
        decision.takes = Takes::ALL;
        self.make(decision, event, referee);
    }

    #[inline(always)]
    fn make(&mut self, decision: Decision, event: &Event, referee: &mut impl Referee) {
        (self.encoding).follow(&mut self.remembered, &self.position, event);
        self.show(|guest, view| guest.before(view, event));
        referee.commit(&mut self.position, &decision, event);
        self.show(|guest, view| guest.after(view, event));
        self.log.push(decision);
        self.retries = 0;
        if !self.position.is_over() {
            referee.prepare(&mut self.position);
        }
    }

    #[inline(always)]
    fn show(&mut self, mut tell: impl FnMut(&mut dyn Guest, &View)) {
        if !self.has_guests {
            return;
        }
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
            Foul::Crash(error) => (&mut fouls.crashes, error),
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

    /// The record of a game that is over, of which every seat hears. Without that, a bot's process is ended.
    pub(super) fn finish(self) -> Finished<'a> {
        let end = self.position;
        let forfeit = end.is_forfeited().then(|| end.mover());
        (self.guests.into_iter().flatten()).for_each(|guest| guest.end(end.score(), forfeit));
        Finished {
            end,
            log: self.log,
            fouls: self.fouls.as_deref().copied().unwrap_or_default(),
        }
    }
}
