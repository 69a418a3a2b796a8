//! The stock turn, which plays any hat code: the turn of `mod20`, and a memory for the values that
//! give information rather than an instruction.

use std::ops::Deref;

use super::entry::{EMPTY_CLUES, Need};
use super::heard::Told;
use super::rule::{discard, strike_to_spare};
use super::{Convention, Decision, Entry, Player, Without, mod20};
use crate::game::{CardSet, Clue, Event, Move, Outcome, Rules, Seat, Slot, View};
use crate::hat::{Action, Code, Kinds, Marks, Sight, Signal, Whose};
use crate::knowledge::Notes;

pub(super) static ENTRY: Entry = Entry {
    name: "stock",
    about: "The turn that plays a hat code from a TOML file.",
    players: 2..=6,
    usual_players: 4,
    variant: "standard",
    options: EMPTY_CLUES,
    needs: &[],
    rules: Turn::RULES,
    settings: &[],
    code: None,
    build: |choices, rules| {
        let code = *choices.own_code.clone().ok_or("there is no code to play")?;
        (0..code.modulus()).try_for_each(|sum| check_clue(&code, sum, rules))?;
        let informs = code.meanings().any(|it| it.action == Action::Nothing);
        Ok(Box::new(Stock {
            informs,
            code,
            without: choices.without,
        }))
    },
};

/// Checks that the rules always allow the clue for a sum, since the giver has no other to give.
fn check_clue(code: &Code, sum: u8, rules: &Rules) -> Result<(), String> {
    let (steps, signal) = (code.clues.signal(sum)).ok_or(format!("the sum {sum} has no clue"))?;
    if steps >= rules.players() {
        let (least, players) = (steps + 1, rules.players());
        return Err(format!(
            "the clue for the sum {sum} goes to LH{steps}, which needs {least} players, not {players}"
        ));
    }
    if !rules.variant().clues().any(|clue| signal.allows(clue)) {
        let variant = rules.variant().name();
        return Err(format!(
            "the clue for the sum {sum} does not exist in the variant {variant}"
        ));
    }
    let always_touches = !matches!(signal, Signal::Exactly(_))
        && Need::CluableCards.is_met(rules)
        && Need::HandAtLeast(2).is_met(rules);
    if always_touches || Need::EmptyClues.is_met(rules) {
        return Ok(());
    }
    Err(format!(
        "the clue for the sum {sum} may touch no card, so the code needs empty clues, but the \
         rules are: {rules}"
    ))
}

struct Stock {
    code: Code,
    without: Without,
    /// Whether some value gives information only.
    informs: bool,
}

impl Convention for Stock {
    type Player<'a> = Mind<'a>;

    fn player(&self, rules: &Rules, _: Seat) -> Mind<'_> {
        Mind {
            stock: self,
            told: Told::default(),
            marks: Marks::NONE,
            notes: Notes::new(rules),
            played_since_clue: false,
        }
    }
}

struct Mind<'a> {
    stock: &'a Stock,
    told: Told,
    marks: Marks,
    notes: Notes,
    played_since_clue: bool,
}

impl Mind<'_> {
    fn take_note(&mut self, view: &View, to: Seat, clue: Clue) -> Option<()> {
        let code = &self.stock.code;
        let sight = Sight::new(view, view.mover(), self.marks);
        let advice = code.read(&sight, to, clue)?.advice;
        let held = |slot: &Slot| slot.index() < view.hand_len(view.seat());
        let slot = (advice.slot.filter(held)).filter(|_| advice.action == Action::Nothing)?;
        let faces = code.meaning(advice.value)?.faces(&Kinds::on(view));
        self.notes
            .write(view.turn(), slot, faces & view.rules().variant().faces());
        Some(())
    }
}

impl Player for Mind<'_> {
    fn act(&mut self, view: &View) -> Decision {
        let (code, marks) = (&self.stock.code, self.marks);
        // A faulty code can name a slot that the hand lacks.
        if self.told.reading.advice.slot >= Some(Slot::new(view.hand_len(view.seat()))) {
            self.told.expire();
        }
        let told = &self.told;
        let base = mod20::Turn {
            code,
            view,
            marks,
            told,
        };
        let mut decision = Turn { base, mind: self }.decide(self.stock.without);
        if let Move::Play(slot) | Move::Discard(slot) = decision.action
            && let Some(turn) = self.notes.turn(slot)
        {
            decision = decision.told(turn, "information");
        }
        self.told.explain(decision)
    }

    fn observe(&mut self, view: &View, event: &Event) {
        let own = event.seat == view.seat();
        match event.action {
            Move::Clue(to, clue) => {
                self.played_since_clue = false;
                if self.stock.informs && !own {
                    self.take_note(view, to, clue);
                }
            }
            Move::Play(slot) | Move::Discard(slot) if own => self.notes.spend(slot),
            _ => {}
        }
        self.played_since_clue |= matches!(event.outcome, Outcome::Played(_));
        self.told.observe(&self.stock.code, view, event, self.marks);
        self.marks.observe(self.stock.code.marking, view, event);
    }
}

struct Turn<'a> {
    base: mod20::Turn<'a>,
    mind: &'a Mind<'a>,
}

impl<'a> Deref for Turn<'a> {
    type Target = mod20::Turn<'a>;

    fn deref(&self) -> &Self::Target {
        &self.base
    }
}

impl Turn<'_> {
    crate::rules! {
        "play" sure_play "Play as told, unless the code ignores duplicates and a card has been played since.";
        "risk-play" risk_play "Play as told all the same, unless a strike would end the game.";
        "play-known" play_known "Play a card that information values have shown to be playable.";
        "full-tokens" full_tokens "At 8 tokens, clue.";
        "stall" stall "With at least as many tokens as cards in the deck, clue.";
        "discard-duplicate" discard_duplicate "Discard a duplicate.";
        "clue-next" clue_next "Told to discard, with 2 tokens: clue if the next player has a play and no instruction.";
        "discard" discard "Discard as told.";
        "discard-known" discard_known "Discard a card that information values have shown to be trash.";
        "clue" clue "With a token, clue.";
        "discard-held" discard_held "Discard the card that you were told to hold.";
        "discard-spare" discard_spare "Discard a card that information values have shown not to be critical.";
        else "last-resort" last "Discard the oldest card, or clue at 8 tokens.";
    }

    /// Whether another receiver may have been told to play the same card, and have played it.
    fn is_risky(&self) -> bool {
        let code = self.code;
        self.mind.played_since_clue && code.duplicates.is_none() && code.whose == Whose::default()
    }

    fn sure_play(&self) -> Option<Move> {
        self.play().filter(|_| !self.is_risky())
    }

    fn risk_play(&self) -> Option<Move> {
        self.play()
            .filter(|_| self.is_risky() && strike_to_spare(self.view))
    }

    /// The oldest own card that is known to be one of these faces.
    fn known(&self, faces: CardSet) -> Option<Slot> {
        let notes = &self.mind.notes;
        (notes.known().known_as(faces).iter()).find(|&slot| notes.turn(slot).is_some())
    }

    fn play_known(&self) -> Option<Move> {
        self.known(self.view.playable()).map(Move::Play)
    }

    fn discard_known(&self) -> Option<Move> {
        discard(self.view, self.known(self.view.trash()))
    }

    fn discard_spare(&self) -> Option<Move> {
        discard(self.view, self.known(CardSet::ALL - self.view.critical()))
    }
}
