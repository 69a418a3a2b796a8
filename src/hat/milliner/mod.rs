//! The code of `milliner`: every clue narrows what all know of every other hand.
//!
//! A hand's value answers yes-or-no questions that public facts alone choose. The giver sends the
//! sum of the values, modulo the number of codes that the other hands are sure to offer.
//! Other moves speak too: a choice among equals is a smaller sum, and so is not giving a clue.

mod forecast;
mod lemmas;
mod menu;
mod questions;
pub(crate) mod weights;

use forecast::Forecast;
use menu::{ClueGroups, Menu};
pub use questions::SLOTS;
use questions::{FreeCopies, Questions};
use weights::{CODE_WEIGHTS, CodeWeights, FREE_DECK};

use crate::game::{
    CardSet, Clue, Event, MAX_PLAYERS, Move, Outcome, Rules, Seat, Slots, Table, View,
};
use crate::knowledge::{Known, Public};

/// The code for one set of rules.
#[derive(Clone, Debug)]
pub(crate) struct Code {
    clues: ClueGroups,
    most_copies: usize,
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
            clues: ClueGroups::new(rules.variant())?,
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
    public: Public,
}

impl<'a> Common<'a> {
    pub(crate) fn new(code: &'a Code, rules: &Rules) -> Self {
        Self {
            code,
            public: Public::new(rules),
        }
    }

    /// The faces that each of a seat's cards may have.
    #[inline]
    pub(crate) fn hand(&self, seat: Seat) -> &Known {
        self.public.of(seat)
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
        let free = FreeCopies::new(self.public.free());
        let variant = view.rules().variant();
        let mut best = (f32::MAX, None);
        for clue in variant.clues() {
            let faces = variant.touched_by(clue)?;
            let touched = hand.slots(faces);
            if touched.is_empty() || menus[seat.index()].code(clue, touched) != code {
                continue;
            }
            let doubt = |&left: &CardSet| {
                free.weigh(left & view.needed())
                    + f32::from(left.meets(view.trash())) * self.code.weights.trash_doubt
                    + self.code.weights.base_doubt
            };
            let mut known = *after.hand(seat);
            known.hear(view.rules(), clue, touched);
            let doubt = known.cards().iter().map(doubt).product();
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
        !self.hand(next).known_as(table.trash()).is_empty()
    }

    /// Whether tokens are so short that a discard may be meant only to leave one more.
    #[inline]
    pub(crate) fn is_short_of_tokens(&self, table: &Table) -> bool {
        table.tokens() <= 1 && !self.next_has_trash(table)
    }

    /// Whether a discard would be taken to deny what is so: that a player soon to move holds a card
    /// that will fit, and knows of none.
    pub(crate) fn must_clue(&self, view: &View) -> bool {
        if view.tokens() == 0 || self.is_short_of_tokens(view) {
            return false;
        }
        let forecast = Forecast::new(&self.public, view, &self.code.weights);
        (view.others().take(self.code.weights.silence_reach))
            .any(|(seat, hand)| hand.faces().meets(self.unnoticed(&forecast, seat)))
    }

    /// Takes in a move. `view` is the table just before it.
    #[inline]
    pub(crate) fn observe(&mut self, view: &View, event: &Event) {
        let mut narrowed = false;
        if let (Move::Clue(seat, clue), Outcome::Clued(touched)) = (event.action, event.outcome) {
            self.read_clue(view, seat, clue, touched);
            narrowed = true;
        } else if let Some(slot) = event.slot() {
            narrowed = self.read_silence(view, event.action);
            let choices = self.choices(view, event.action);
            if choices.len() > 1 {
                let sum = (choices & Slots::below(slot.index())).len();
                self.hear(view, choices.len() as u8, Some(sum as u8));
                narrowed = true;
            }
            self.public.spend_uncounted(view, event);
        }
        if narrowed || self.public.can_eliminate() {
            self.public.recount();
        }
    }

    fn read_clue(&mut self, view: &View, receiver: Seat, clue: Clue, touched: Slots) {
        let (menus, modulus) = self.menus(view);
        let earlier = listeners(view).take_while(|&seat| seat != receiver);
        let first: u8 = earlier.map(|seat| menus[seat.index()].len()).sum();
        let sum = first + menus[receiver.index()].code(clue, touched);
        self.hear(view, modulus, Some(sum));
        self.public
            .of_mut(receiver)
            .hear(view.rules(), clue, touched);
    }

    /// Takes in what a discard says by not being a clue, and returns whether it says anything.
    #[inline]
    fn read_silence(&mut self, table: &Table, action: Move) -> bool {
        let speaks = matches!(action, Move::Discard(_))
            && self.code.prompts
            && table.deck_left() > FREE_DECK
            && table.tokens() > 0
            && !self.is_short_of_tokens(table);
        if speaks {
            let forecast = Forecast::new(&self.public, table, &self.code.weights);
            for seat in listeners(table).take(self.code.weights.silence_reach) {
                let absent = self.unnoticed(&forecast, seat);
                let known = self.public.of_mut(seat);
                known.rule_out(known.held(), absent);
            }
        }
        speaks
    }

    /// The faces that a seat could play on its turn without knowing it.
    fn unnoticed(&self, forecast: &Forecast, seat: Seat) -> CardSet {
        let playable = forecast.playable[seat.index()];
        if self.hand(seat).known_as(playable).is_empty() {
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
        let choices = self.hand(table.mover()).known_as(faces);
        if choices.contains(slot) {
            choices
        } else {
            Slots::EMPTY
        }
    }

    /// Each listener's codes, and their total: the modulus.
    #[inline]
    fn menus(&self, table: &Table) -> ([Menu; MAX_PLAYERS], u8) {
        let mut menus = [Menu::default(); MAX_PLAYERS];
        for seat in listeners(table) {
            menus[seat.index()] = Menu::new(
                &self.code.clues,
                self.hand(seat).cards(),
                self.code.most_copies,
            );
        }
        (menus, menus.iter().map(Menu::len).sum())
    }

    /// Narrows each listener's sets by the answers that its value gives, and returns the sum of the
    /// values in sight. A listener finds its own value as what is missing from `sum`.
    fn hear(&mut self, view: &View, modulus: u8, sum: Option<u8>) -> u8 {
        let modulus = modulus.max(1);
        let forecast = Forecast::new(&self.public, view, &self.code.weights);
        let (free, weights) = (FreeCopies::new(self.public.free()), &self.code.weights);
        let mut seen = 0;
        for (seat, hand) in view.others().filter(|it| it.0 != view.mover()) {
            let known = self.public.of_mut(seat);
            let questions = Questions::new(known, free, &forecast, weights, seat);
            seen += questions.run(modulus, |it| it.faces.contains(hand.card(it.slot)));
        }
        seen %= modulus;
        if let Some(sum) = sum.filter(|_| view.seat() != view.mover()) {
            let (seat, value) = (view.seat(), (sum + modulus - seen) % modulus);
            let known = self.public.of_mut(seat);
            let questions = Questions::new(known, free, &forecast, weights, seat);
            questions.run(modulus, |it| it.yes.contains(value));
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
