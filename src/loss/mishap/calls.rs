//! What a hat code's clues have called for, card by card.

use super::source::Detail;
use crate::conventions::{Decision, Told};
use crate::game::{CardSet, Event, MAX_DECK, MAX_PLAYERS, Move, Position, Rules, Seat, Slot};
use crate::hat::{Action, Advice, Code, Kinds, Marks};
use crate::verify::{ClueCheck, Fault, Onlooker, Property};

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

impl Call<'_> {
    const MISREAD: Self = Self {
        case: None,
        failure: Some(Fault::Misread),
        action: Action::Nothing,
        if_strike: Detail::FalsePlay,
        passed_over: None,
        claim: None,
    };
}

pub(super) struct Calls<'a> {
    code: &'a Code,
    /// For a code that is decoded in turn. No move of such a code can be changed without changing
    /// what it tells the others, so none is ever passed over.
    onlooker: Option<Onlooker<'a>>,
    marks: Marks,
    told: [Told; MAX_PLAYERS],
    /// By seat, until it moves.
    standing: [Option<Call<'a>>; MAX_PLAYERS],
    /// By place in the deal, from the latest clue that named the card.
    of_card: [Option<Call<'a>>; MAX_DECK],
}

impl<'a> Calls<'a> {
    pub(super) fn new(code: &'a Code, rules: &'a Rules) -> Self {
        Self {
            code,
            onlooker: Onlooker::new(code, rules),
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
        if self
            .onlooker
            .as_ref()
            .is_some_and(|it| it.misread(position).next().is_some())
        {
            return Some(Call::MISREAD);
        }
        self.of_card[position.order(position.mover(), slot)?.index()]
    }

    /// Follows a move from this position, and says whether it told anyone something new.
    pub(super) fn follow(&mut self, position: &Position, event: &Event) -> bool {
        self.standing[event.seat.index()] = None;
        let check = match &mut self.onlooker {
            Some(onlooker) => onlooker.follow(position, event),
            None => {
                for seat in position.rules().seats() {
                    self.told[seat.index()].observe_any(
                        self.code,
                        &position.view(seat),
                        event,
                        self.marks,
                    );
                }
                let check =
                    || ClueCheck::hearing(self.code, position, self.marks, Some(event.action));
                matches!(event.action, Move::Clue(..)).then(check)
            }
        };
        let is_news = check.is_some_and(|it| self.hear(position, &it));
        self.marks.observe(self.code.marking, position, event);
        is_news
    }

    fn hear(&mut self, position: &Position, check: &ClueCheck) -> bool {
        let (code, rules, in_turn) = (self.code, position.rules(), self.onlooker.is_some());
        let unsent = (check.faults & Property::Expressible.faults())
            .iter()
            .next()
            // A free rule has found another value.
            .filter(|_| !in_turn || check.clue.is_none());
        let advice = |seat: Seat| -> Advice {
            match rules.distance(position.mover(), seat) {
                steps if in_turn => check.receivers()[steps - 1].reading.advice,
                _ => self.told[seat.index()].reading.advice,
            }
        };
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
            let case = code.case_name(&receiver.pick).unwrap_or("otherwise");
            let is_shared =
                (receivers.clone()).any(|other| other != seat && called(other).meets(called(seat)));
            let uncalled = position
                .hand(seat)
                .slots(position.playable() - all_called)
                .oldest();
            let call = Call {
                passed_over: uncalled
                    .filter(|_| called(seat).is_empty() && code.instructs() && !in_turn),
                case: Some(case).filter(|_| !is_garbled),
                failure,
                action: advice(seat).action,
                if_strike: match called(seat) {
                    _ if in_turn && is_shared => Detail::SharedPlay,
                    _ if in_turn && !receiver.faults.contains(Fault::Strike) => Detail::StalePlay,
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
