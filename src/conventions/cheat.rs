//! `cheat`: a player who sees its own hand, but not the deck.

use super::entry::KEEP_SCORE;
use super::rule::{any_clue, discard, last_resort};
use super::{BuiltIn, Decision, Entry, PlayError, Player, Referee, Takes, Team, Without};
use crate::game::{Card, CardSet, Hand, Move, Position, Rules, Seat, Slot, View};

pub(super) const ENTRY: Entry = Entry {
    name: "cheat",
    about: "Sees its own hand but not the deck, and uses clues only to pass.",
    players: 2..=6,
    usual_players: 4,
    variant: "standard",
    options: KEEP_SCORE,
    needs: &[],
    rules: OpenView::RULES,
    settings: &[],
    code: None,
    build: |choices, _| Ok(Box::new(Cheat(choices.without))),
};

struct Cheat(Without);

impl BuiltIn for Cheat {
    fn guest<'a>(&'a self, _: &'a Rules, _: Seat) -> Option<Box<dyn Player + Send + 'a>> {
        None
    }
}

impl Team for Cheat {
    fn play<'r>(
        &self,
        mut position: Position<'r>,
        log: &mut Vec<Decision>,
    ) -> Result<Position<'r>, PlayError> {
        log.clear();
        while !position.is_over() {
            let mover = position.mover();
            let open = OpenView {
                view: position.view(mover),
                own: position.hand(mover),
            };
            let decision = open.decide(self.0);
            (position.apply(decision.action))
                .map_err(|illegal| PlayError::Illegal(illegal, decision.rule))?;
            log.push(decision);
        }
        Ok(position)
    }

    fn takes(&self, _: &[Decision]) -> Takes {
        Takes::ALL
    }

    fn play_refereed<'r>(
        &self,
        mut position: Position<'r>,
        referee: &mut dyn Referee,
    ) -> Result<Position<'r>, PlayError> {
        let mut log = Vec::new();
        while !position.is_over() {
            referee.prepare(&mut position);
            // It remembers nothing, so its move is the first of a game from here. A second caller of
            // `decide` would slow the ordinary game by a tenth.
            self.play(position, &mut log)?;
            let event = position
                .preview(log[0].action)
                .expect("it has just been made");
            referee.commit(&mut position, &log[0], &event);
        }
        Ok(position)
    }
}

/// A seat's view and its own cards. Like the view, it cannot reach the deck.
struct OpenView<'a> {
    view: View<'a>,
    own: Hand,
}

impl OpenView<'_> {
    crate::rules! {
        "save-turn" save_turn "Before the last draw, pass with one card left to play if another player has two.";
        "play" play "Play a card that no less burdened player holds, one that another player waits for, the lowest.";
        "discard-early" discard_early "With pace to spare, discard a useless card.";
        "stall" stall "Pass with a clue while another player can play.";
        "discard-useless" discard_useless "Discard trash, or a card held twice.";
        "wait" wait "Pass rather than give up a card that nobody else holds, if another player has trash.";
        "discard-spare" discard_spare "Discard the card that costs least.";
        else "last-resort" last "Discard the oldest card, or pass at 8 tokens.";
    }

    fn slot_of(&self, faces: CardSet) -> Option<Slot> {
        self.own.slots(faces).oldest()
    }

    /// How much of the work that is left only this hand can do. Low last copies weigh most.
    fn burden(&self, hand: Hand) -> usize {
        let (needed, critical) = (hand.faces() & self.view.needed(), self.view.critical());
        let weight = |card: Card| {
            if critical.contains(card) {
                9 - card.rank().index()
            } else {
                1
            }
        };
        needed.iter().map(weight).sum()
    }

    fn save_turn(&self) -> Option<Move> {
        let view = &self.view;
        if view.deck_left() != 1 || (self.own.faces() & view.needed()).single().is_none() {
            return None;
        }
        let busy = |(_, hand): (_, Hand)| {
            let last_copies = hand.faces() & view.critical();
            last_copies.len() > 1 && last_copies.meets(view.playable())
        };
        (view.others().take(view.tokens().into()).any(busy)).then(|| any_clue(view))?
    }

    fn play(&self) -> Option<Move> {
        let mut choices = self.own.faces() & self.view.playable();
        if choices.first() != choices.last() {
            let shares = |&(_, hand): &(_, Hand)| hand.faces().meets(choices);
            let freer = (self.view.others().filter(shares))
                .filter(|&(_, hand)| self.burden(hand) < self.burden(self.own));
            let left = freer.fold(choices, |left, (_, hand)| left - hand.faces());
            choices = preferring(choices, left);
            choices = preferring(choices, self.view.faces_seen().predecessors());
        }
        self.slot_of(CardSet::of(choices.first()?)).map(Move::Play)
    }

    fn discard_early(&self) -> Option<Move> {
        (self.view.pace()? >= self.view.rules().players() as i8).then(|| self.discard_useless())?
    }

    fn stall(&self) -> Option<Move> {
        (self.view.faces_seen().meets(self.view.playable())).then(|| any_clue(&self.view))?
    }

    fn discard_useless(&self) -> Option<Move> {
        let mut useless = self.view.trash();
        let repeat = self.own.cards().position(|card| {
            let found = useless.contains(card);
            useless |= CardSet::of(card);
            found
        });
        discard(&self.view, repeat.map(Slot::new))
    }

    fn wait(&self) -> Option<Move> {
        let seen = self.view.faces_seen();
        let others_can_discard = seen.meets(self.view.trash());
        (others_can_discard && !seen.meets(self.own.faces())).then(|| any_clue(&self.view))?
    }

    fn discard_spare(&self) -> Option<Move> {
        let own = self.own.faces();
        let choices = [
            own & self.view.faces_seen(),
            own - self.view.critical(),
            own,
        ];
        let card = choices.into_iter().find_map(CardSet::last)?;
        discard(&self.view, self.slot_of(CardSet::of(card)))
    }

    fn last(&self) -> Move {
        last_resort(&self.view, || any_clue(&self.view))
    }
}

/// Those of the faces that are among the `preferred`, or all of them if none is.
fn preferring(faces: CardSet, preferred: CardSet) -> CardSet {
    if faces.meets(preferred) {
        faces & preferred
    } else {
        faces
    }
}
