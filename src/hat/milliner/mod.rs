//! The code of `milliner`: every clue narrows what all know of every other hand.
//!
//! A hand's value answers yes-or-no questions that public facts alone choose. The giver sends the
//! sum of the values, modulo the number of codes that the other hands are sure to offer.
//! Other moves speak too: a choice among equals is a smaller sum, and so is not giving a clue.

mod forecast;
mod knowledge;
mod lemmas;
mod menu;
mod questions;
pub(crate) mod weights;

use forecast::Forecast;
use knowledge::{Knowledge, told};
pub(crate) use knowledge::{SEATS, SLOTS, Sets, identified, surely};
pub(crate) use menu::{CLUES, Group, Menu, Palette, place};
pub(crate) use questions::Interval;
use questions::{Inquiry, Scale};
use weights::{CODE_WEIGHTS, CodeWeights, FREE_DECK};

use crate::game::{CardSet, Clue, Event, Move, Outcome, Rules, Seat, Slot, Slots, Table, View};

/// The code for one set of rules.
#[derive(Clone, Debug)]
pub(crate) struct Code {
    pub(crate) palette: Palette,
    pub(crate) most_copies: usize,
    /// Whether players clue whenever they [must](Common::must_clue), so that a discard speaks.
    pub(crate) prompts: bool,
    pub(crate) weights: CodeWeights,
}

impl Code {
    /// `None` if the variant's clues are not of the usual or the rainbow kind.
    pub(crate) fn new(rules: &Rules) -> Option<Self> {
        let copies = rules.variant().copies();
        let most = copies.any().iter().map(|card| copies.count(card)).max()?;
        Some(Self {
            palette: Palette::new(rules.variant())?,
            most_copies: most.into(),
            prompts: true,
            weights: CODE_WEIGHTS,
        })
    }
}

/// One seat's copy of the common knowledge. All copies stay equal.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Common<'a> {
    code: &'a Code,
    knowledge: Knowledge,
}

impl<'a> Common<'a> {
    pub(crate) fn new(code: &'a Code, rules: &Rules) -> Self {
        Self {
            code,
            knowledge: Knowledge::new(rules),
        }
    }

    /// The faces that each of a seat's cards may have.
    #[inline]
    pub(crate) fn hand(&self, seat: Seat) -> &Sets {
        self.knowledge.hand(seat)
    }

    /// The clue that the mover must give, if they give one.
    pub(crate) fn clue(&self, view: &View) -> Option<Move> {
        let (menus, modulus) = self.menus(view);
        let mut after = *self;
        let mut code = after.hear(view, modulus, None);
        let (seat, hand) = view.others().find(|(seat, _)| {
            let len = menus[seat.index()].len();
            let found = code < len;
            code -= if found { 0 } else { len };
            found
        })?;
        // Of the clues that say the same, give the one whose literal meaning tells most.
        let scale = Scale::new(self.knowledge.free());
        let variant = view.rules().variant();
        let mut best = (f32::MAX, None);
        for clue in variant.clues() {
            let faces = variant.touched_by(clue)?;
            let touched = hand.slots(faces);
            if touched.is_empty() || menus[seat.index()].code(clue, touched) != code {
                continue;
            }
            let doubt = |(slot, &set): (usize, &CardSet)| {
                let left = told(set, faces, touched.contains(Slot::new(slot)));
                scale.weigh(left & view.needed())
                    + f32::from(left.meets(view.trash())) * self.code.weights.trash_doubt
                    + self.code.weights.base_doubt
            };
            let doubt = after.hand(seat).iter().enumerate().map(doubt).product();
            if doubt < best.0 {
                best = (doubt, Some(Move::Clue(seat, clue)));
            }
        }
        best.1
    }

    /// The move to make in place of `action`: a choice among cards that all know to be trash, or
    /// all know to fit, is itself a sum.
    pub(crate) fn signal(&self, view: &View, action: Move) -> Move {
        let choices = self.choices(view, action);
        if choices.len() < 2 {
            return action;
        }
        let mut after = *self;
        after.read_silence(view, action);
        let sum = after.hear(view, choices.len() as u8, None);
        match (action, choices.iter().nth(sum.into())) {
            (Move::Play(_), Some(slot)) => Move::Play(slot),
            (Move::Discard(_), Some(slot)) => Move::Discard(slot),
            _ => action,
        }
    }

    /// What all will know from the sum, if the mover gives a clue.
    pub(crate) fn after_clue(&self, view: &View) -> Self {
        let mut after = *self;
        after.hear(view, self.menus(view).1, None);
        after
    }

    /// Whether all know that the next player has trash to discard.
    #[inline]
    pub(crate) fn next_has_trash(&self, table: &Table) -> bool {
        let next = table.rules().after(table.mover(), 1);
        !surely(self.hand(next), table.trash()).is_empty()
    }

    /// Whether tokens are so short that a discard may be meant only to leave one more.
    #[inline]
    pub(crate) fn is_hungry(&self, table: &Table) -> bool {
        table.tokens() <= 1 && !self.next_has_trash(table)
    }

    /// Whether a discard would be taken to deny what is so: that a player soon to move holds a card
    /// that will fit, and knows of none.
    pub(crate) fn must_clue(&self, view: &View) -> bool {
        if view.tokens() == 0 || self.is_hungry(view) {
            return false;
        }
        let forecast = Forecast::new(&self.knowledge, view, &self.code.weights);
        (view.others().take(self.code.weights.silence_reach))
            .any(|(seat, hand)| hand.faces().meets(self.unnoticed(&forecast, seat)))
    }

    /// Takes in a move. `view` is the table just before it.
    #[inline]
    pub(crate) fn observe(&mut self, view: &View, event: &Event) {
        let before = self.knowledge.free().any();
        let mut narrowed = false;
        if let (Move::Clue(seat, clue), Outcome::Clued(touched)) = (event.action, event.outcome) {
            self.read_clue(view, seat, clue, touched);
            narrowed = true;
        } else if let (Some(slot), Some(card)) = (event.slot(), event.card()) {
            narrowed = self.read_silence(view, event.action);
            let choices = self.choices(view, event.action);
            if choices.len() > 1 {
                let sum = (choices & Slots::below(slot.index())).len();
                self.hear(view, choices.len() as u8, Some(sum as u8));
                narrowed = true;
            }
            let (len, draws) = (view.hand_len(event.seat), view.deck_left() > 0);
            self.knowledge.replace(event.seat, slot, card, len, draws);
        }
        if narrowed || self.knowledge.free().any() != before {
            self.knowledge.count();
        }
    }

    fn read_clue(&mut self, view: &View, receiver: Seat, clue: Clue, touched: Slots) {
        let (menus, modulus) = self.menus(view);
        let earlier = listeners(view).take_while(|&seat| seat != receiver);
        let first: u8 = earlier.map(|seat| menus[seat.index()].len()).sum();
        let sum = first + menus[receiver.index()].code(clue, touched);
        self.hear(view, modulus, Some(sum));
        if let Some(faces) = view.rules().variant().touched_by(clue) {
            self.knowledge.touch(receiver, faces, touched);
        }
    }

    /// Takes in what a discard says by not being a clue, and returns whether it says anything.
    #[inline]
    fn read_silence(&mut self, table: &Table, action: Move) -> bool {
        let speaks = matches!(action, Move::Discard(_))
            && self.code.prompts
            && table.deck_left() > FREE_DECK
            && table.tokens() > 0
            && !self.is_hungry(table);
        if speaks {
            let forecast = Forecast::new(&self.knowledge, table, &self.code.weights);
            for seat in listeners(table).take(self.code.weights.silence_reach) {
                let absent = self.unnoticed(&forecast, seat);
                (self.knowledge.hand_mut(seat).iter_mut()).for_each(|set| *set -= absent);
            }
        }
        speaks
    }

    /// The faces that a seat could play on its turn without knowing it.
    fn unnoticed(&self, forecast: &Forecast, seat: Seat) -> CardSet {
        let playable = forecast.playable[seat.index()];
        if surely(self.hand(seat), playable).is_empty() {
            playable & forecast.sought
        } else {
            CardSet::EMPTY
        }
    }

    /// The slots among which `action` is a free choice.
    #[inline]
    fn choices(&self, table: &Table, action: Move) -> Slots {
        let (slot, faces) = match action {
            Move::Discard(slot) => (slot, table.trash()),
            Move::Play(slot) if table.deck_left() > self.code.weights.order_deck => {
                (slot, table.playable())
            }
            _ => return Slots::EMPTY,
        };
        let choices = surely(self.hand(table.mover()), faces);
        if choices.contains(slot) {
            choices
        } else {
            Slots::EMPTY
        }
    }

    /// Each listener's codes, and their total: the modulus.
    #[inline]
    fn menus(&self, table: &Table) -> ([Menu; SEATS], u8) {
        let mut menus = [Menu::default(); SEATS];
        for seat in listeners(table) {
            menus[seat.index()] =
                Menu::new(&self.code.palette, self.hand(seat), self.code.most_copies);
        }
        (menus, menus.iter().map(Menu::len).sum())
    }

    /// Narrows each listener's sets by the answers that its value gives, and returns the sum of the
    /// values in sight. A listener finds its own value as what is missing from `sum`.
    fn hear(&mut self, view: &View, modulus: u8, sum: Option<u8>) -> u8 {
        let modulus = modulus.max(1);
        let forecast = Forecast::new(&self.knowledge, view, &self.code.weights);
        let (scale, weights) = (Scale::new(self.knowledge.free()), &self.code.weights);
        let mut seen = 0;
        for (seat, hand) in view.others().filter(|it| it.0 != view.mover()) {
            let sets = self.knowledge.hand_mut(seat);
            let inquiry = Inquiry::new(sets, scale, &forecast, weights, seat);
            seen += inquiry.run(modulus, |it| it.faces.contains(hand.card(it.slot)));
        }
        seen %= modulus;
        if let Some(sum) = sum.filter(|_| view.seat() != view.mover()) {
            let (seat, value) = (view.seat(), (sum + modulus - seen) % modulus);
            let sets = self.knowledge.hand_mut(seat);
            let inquiry = Inquiry::new(sets, scale, &forecast, weights, seat);
            inquiry.run(modulus, |it| it.yes.contains(value));
        }
        seen
    }
}

/// Everyone but the mover, in turn order.
#[inline]
fn listeners<'a>(table: &Table<'a>) -> impl Iterator<Item = Seat> + use<'a> {
    let (rules, mover) = (table.rules(), table.mover());
    (1..rules.players()).map(move |steps| rules.after(mover, steps))
}
