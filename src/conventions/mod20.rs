//! `mod20`: the mod-20 hat as the forum post words it, with a turn modelled on its author's bot.

use super::coded::{self, Mind, Turn};
use super::entry::{Choices, EMPTY_CLUES, HatCode, Need};
use super::{Decision, Entry, Player, Setting};
use crate::game::{Event, Rules, View};
use crate::hat::{Code, Marks};

pub(super) const ENTRY: Entry = Entry {
    name: "mod20",
    about: "One clue tells every other player which slot to play, discard or hold.",
    players: 3..=5,
    usual_players: 4,
    variant: "rainbow",
    options: EMPTY_CLUES,
    needs: &[Need::EmptyClues, Need::TenClues, Need::HandAtMost(5)],
    rules: Turn::<Memory>::RULES,
    settings: &[Setting {
        key: "repair",
        values: &["false", "true"],
        about: "Play a duplicate only once every other holder in sight has discarded it.",
    }],
    code: Some(HatCode::Cases(code)),
    build: |choices, rules| Ok(coded::team(code(choices, rules), choices, |_| Memory)),
};

fn code(choices: &Choices, _: &Rules) -> Code {
    if choices.reads("repair", "true") {
        Code::mod20_repaired()
    } else {
        Code::mod20()
    }
}

/// A seat remembers nothing but its instruction.
struct Memory;

impl Player for Mind<'_, Memory> {
    #[inline(always)]
    fn act(&mut self, view: &View) -> Decision {
        let decision = Turn { mind: self, view }.decide(self.without);
        self.told.explain(decision)
    }

    #[inline(always)]
    fn observe(&mut self, view: &View, event: &Event) {
        self.told.observe(self.code, view, event, Marks::NONE);
    }
}

impl Turn<'_, Memory> {
    crate::rules! {
        "play" play "Play as told, or play a duplicate after a playable card was discarded.";
        "full-tokens" full_tokens "At 8 tokens, clue.";
        "stall" stall "With at least as many tokens as cards in the deck, clue.";
        "discard-duplicate" discard_duplicate "Discard a duplicate.";
        "clue-next" clue_next "Told to discard, with 2 tokens: clue if the next player has a play and no instruction.";
        "discard" discard "Discard as told.";
        "clue" clue "With a token, clue.";
        "discard-held" discard_held "Discard the card that you were told to hold.";
        else "last-resort" last "Discard the oldest card, or clue at 8 tokens.";
    }
}
