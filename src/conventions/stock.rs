//! The stock turn, which plays any hat code: the turn of `mod20`, and a memory for the values that
//! give information rather than an instruction.

use super::coded::{self, Mind, Turn};
use super::entry::{EMPTY_CLUES, Need};
use super::rule::{discard, strike_to_spare};
use super::{Decision, Entry, Player};
use crate::game::{CardSet, Event, Move, Outcome, Rules, Slot, View};
use crate::hat::{Action, Code, Kinds, Signal, Whose};
use crate::knowledge::Notes;

pub(super) static ENTRY: Entry = Entry {
    name: "stock",
    about: "The turn that plays a hat code from a TOML file.",
    players: 2..=6,
    usual_players: 4,
    variant: "standard",
    options: EMPTY_CLUES,
    needs: &[],
    rules: Turn::<Memory>::RULES,
    settings: &[],
    code: None,
    build: |choices, rules| {
        let code = choices.own_code(rules).ok_or("there is no code to play")?;
        (0..code.modulus()).try_for_each(|sum| check_clue(&code, sum, rules))?;
        Ok(coded::team(code, choices, |rules| Memory {
            notes: Notes::new(rules),
            played_since_clue: false,
        }))
    },
};

/// The clue for a sum, unless there is none or the table has no seat for it.
pub(super) fn check_seat(code: &Code, sum: u8, rules: &Rules) -> Result<Signal, String> {
    let (steps, signal) = (code.clues.signal(sum)).ok_or(format!("the sum {sum} has no clue"))?;
    if steps >= rules.players() {
        let (least, players) = (steps + 1, rules.players());
        return Err(format!(
            "the clue for the sum {sum} goes to LH{steps}, which needs {least} players, not {players}"
        ));
    }
    Ok(signal)
}

/// Checks that the rules always allow the clue for a sum, since the giver has no other to give.
fn check_clue(code: &Code, sum: u8, rules: &Rules) -> Result<(), String> {
    let signal = check_seat(code, sum, rules)?;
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

struct Memory {
    notes: Notes,
    played_since_clue: bool,
}

impl Mind<'_, Memory> {
    /// Notes what the clue just heard says of a card, if it gives information only.
    fn take_note(&mut self, view: &View) -> Option<()> {
        let advice = self.told.reading.advice;
        let held = |slot: &Slot| slot.index() < view.hand_len(view.seat());
        let slot = advice.slot_to(Action::Nothing).filter(held)?;
        let faces = self.code.meaning(advice.value)?.faces(&Kinds::on(view));
        let faces = faces & view.rules().variant().faces();
        self.memory.notes.write(view.turn(), slot, faces);
        Some(())
    }
}

impl Player for Mind<'_, Memory> {
    fn act(&mut self, view: &View) -> Decision {
        // A faulty code can name a slot that the hand lacks.
        if self.told.reading.advice.slot >= Some(Slot::new(view.hand_len(view.seat()))) {
            self.told.expire();
        }
        let mut decision = Turn { mind: self, view }.decide(self.without);
        if let Some(turn) = (decision.action.slot()).and_then(|it| self.memory.notes.turn(it)) {
            decision = decision.told(turn, "information");
        }
        self.told.explain(decision)
    }

    fn observe(&mut self, view: &View, event: &Event) {
        let own = event.seat == view.seat();
        self.told.observe(self.code, view, event, self.marks);
        match event.action {
            Move::Clue(..) => {
                self.memory.played_since_clue = false;
                if !own {
                    self.take_note(view);
                }
            }
            Move::Play(slot) | Move::Discard(slot) if own => self.memory.notes.spend(slot),
            _ => {}
        }
        self.memory.played_since_clue |= matches!(event.outcome, Outcome::Played(_));
        self.marks.observe(self.code.marking, view, event);
    }
}

impl Turn<'_, Memory> {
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
        let Mind { code, memory, .. } = self.mind;
        memory.played_since_clue && code.duplicates.is_none() && code.whose == Whose::default()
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
        let notes = &self.mind.memory.notes;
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
