//! What a hat code's clues have called for, card by card.

use super::source::Detail;
use crate::conventions::{Decision, Told};
use crate::game::{CardSet, Event, MAX_DECK, MAX_PLAYERS, Move, Position, Seat, Slot};
use crate::hat::{Action, Code, Kinds, Marks};
use crate::verify::{ClueCheck, Fault, Property};

/// What one clue told one receiver.
#[derive(Clone, Copy)]
pub(super) struct Call<'a> {
    /// The case that the giver meant. There is none if the receiver could not have made it out.
    pub(super) case: Option<&'a str>,
    pub(super) failure: Option<Fault>,
    pub(super) action: Action,
    /// Why a strike would come of playing the card.
    pub(super) if_strike: Detail,
    /// A playable card in the hand that nobody was told to play, where its holder was told of no play.
    passed_over: Option<Slot>,
    claim: Option<Kinds>,
}

pub(super) struct Calls<'a> {
    code: &'a Code,
    marks: Marks,
    told: [Told; MAX_PLAYERS],
    /// By seat, until it moves.
    standing: [Option<Call<'a>>; MAX_PLAYERS],
    /// By place in the deal, from the latest clue that named the card.
    of_card: [Option<Call<'a>>; MAX_DECK],
}

impl<'a> Calls<'a> {
    pub(super) fn new(code: &'a Code) -> Self {
        Self {
            code,
            marks: Marks::NONE,
            told: Default::default(),
            standing: [None; MAX_PLAYERS],
            of_card: [None; MAX_DECK],
        }
    }

    /// What the mover was last told, if they have not moved since.
    pub(super) fn standing(&self, position: &Position) -> Option<Call<'a>> {
        self.standing[position.mover().index()]
    }

    /// The legal move that this calls for.
    pub(super) fn called(&self, position: &Position) -> Option<Move> {
        let called = self.told[position.mover().index()].follow(self.code);
        called.filter(|&it| position.preview(it).is_ok())
    }

    /// The play of a card that the standing call passed over, if it still fits.
    pub(super) fn uncalled(&self, position: &Position) -> Option<Move> {
        let slot = self.standing(position)?.passed_over?;
        let card = position.hand(position.mover()).card(slot);
        position
            .playable()
            .contains(card)
            .then_some(Move::Play(slot))
    }

    /// The call on the card that a decision spends, if it was made because of one.
    pub(super) fn behind(&self, position: &Position, decision: &Decision) -> Option<Call<'a>> {
        let slot = decision.told.and(decision.action.slot())?;
        self.of_card[position.order(position.mover(), slot)?.index()]
    }

    /// Follows a move from this position, and says whether it told anyone something new.
    pub(super) fn follow(&mut self, position: &Position, event: &Event) -> bool {
        for seat in position.rules().seats() {
            self.told[seat.index()].observe(self.code, &position.view(seat), event, self.marks);
        }
        self.standing[event.seat.index()] = None;
        let is_news = matches!(event.action, Move::Clue(..)) && self.hear(position, event.action);
        self.marks.observe(self.code.marking, position, event);
        is_news
    }

    fn hear(&mut self, position: &Position, clue: Move) -> bool {
        let (code, rules) = (self.code, position.rules());
        let check = ClueCheck::hearing(code, position, self.marks, Some(clue));
        let unsent = (check.faults & Property::Expressible.faults())
            .iter()
            .next();
        let advice = |seat: Seat| self.told[seat.index()].reading.advice;
        let slot =
            |seat| (advice(seat).slot).filter(|it: &Slot| it.index() < position.hand_len(seat));
        let called = |seat| {
            let plays = matches!(advice(seat).action, Action::Play | Action::Duplicate);
            let card = slot(seat)
                .filter(|_| plays)
                .map(|it| position.hand(seat).card(it));
            card.map(CardSet::of).unwrap_or_default()
        };
        let receivers = (1..rules.players()).map(|steps| rules.after(position.mover(), steps));
        let all_called = receivers
            .clone()
            .fold(CardSet::EMPTY, |all, it| all | called(it));
        let mut is_news = false;
        for (seat, receiver) in receivers.clone().zip(check.receivers()) {
            let failure = unsent.or(receiver.faults.iter().next());
            let is_garbled = unsent.is_some()
                || matches!(
                    failure,
                    Some(Fault::Overflow | Fault::HiddenHand | Fault::Misread)
                );
            let case = (receiver.pick.named)
                .map_or("otherwise", |it| &*code.cases()[usize::from(it.0)].name);
            let is_shared =
                (receivers.clone()).any(|other| other != seat && called(other).meets(called(seat)));
            let uncalled = position
                .hand(seat)
                .slots(position.playable() - all_called)
                .oldest();
            let call = Call {
                passed_over: uncalled.filter(|_| called(seat).is_empty() && code.instructs()),
                case: Some(case).filter(|_| !is_garbled),
                failure,
                action: advice(seat).action,
                if_strike: match called(seat) {
                    card if !card.is_subset(position.playable()) => Detail::FalsePlay,
                    _ if is_shared => Detail::SharedPlay,
                    _ => Detail::StalePlay,
                },
                claim: code.meaning(advice(seat).value).map(|it| it.kinds),
            };
            self.standing[seat.index()] = Some(call);
            if let Some(order) = slot(seat).and_then(|it| position.order(seat, it)) {
                let earlier = self.of_card[order.index()].replace(call);
                is_news |=
                    earlier.is_none_or(|it| (it.action, it.claim) != (call.action, call.claim));
            }
        }
        is_news
    }
}
