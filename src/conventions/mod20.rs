//! `mod20`: the mod-20 hat as the forum post words it, with a turn modelled on its author's bot.

use super::entry::{Choices, EMPTY_CLUES, HatCode, Need};
use super::heard::{Told, hat_clue};
use super::rule::{discard, last_resort};
use super::{Convention, Decision, Entry, Player, Setting, Without};
use crate::game::{Event, Move, Rules, Seat, Slot, View};
use crate::hat::{Action, Code, Marks};

pub(super) static ENTRY: Entry = Entry {
    name: "mod20",
    about: "One clue tells every other player which slot to play, discard or hold.",
    players: 3..=5,
    usual_players: 4,
    variant: "rainbow",
    options: EMPTY_CLUES,
    needs: &[Need::EmptyClues, Need::TenClues, Need::HandAtMost(5)],
    rules: Turn::RULES,
    settings: &[Setting {
        key: "repair",
        values: &["false", "true"],
        about: "Play a duplicate only once every other holder in sight has discarded it.",
    }],
    code: Some(HatCode::Cases(code)),
    build: |choices, rules| Ok(Box::new(Mod20(code(choices, rules), choices.without))),
};

fn code(choices: &Choices, _: &Rules) -> Code {
    if choices.reads("repair", "true") {
        Code::mod20_repaired()
    } else {
        Code::mod20()
    }
}

struct Mod20(Code, Without);

impl Convention for Mod20 {
    type Player<'a> = Mind<'a>;

    fn player(&self, _: &Rules, _: Seat) -> Mind<'_> {
        Mind {
            convention: self,
            told: Told::default(),
        }
    }
}

struct Mind<'a> {
    convention: &'a Mod20,
    told: Told,
}

impl Player for Mind<'_> {
    #[inline(always)]
    fn act(&mut self, view: &View) -> Decision {
        let Mod20(code, without) = self.convention;
        let told = &self.told;
        let turn = Turn {
            code,
            view,
            marks: Marks::NONE,
            told,
        };
        let decision = turn.decide(*without);
        self.told.explain(decision)
    }

    #[inline(always)]
    fn observe(&mut self, view: &View, event: &Event) {
        self.told
            .observe(&self.convention.0, view, event, Marks::NONE);
    }
}

/// The stock turn builds on this one.
pub(super) struct Turn<'a> {
    pub(super) code: &'a Code,
    pub(super) view: &'a View<'a>,
    pub(super) marks: Marks,
    pub(super) told: &'a Told,
}

impl Turn<'_> {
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

    #[inline(always)]
    fn named(&self, action: Action) -> Option<Slot> {
        self.told.slot(action)
    }

    #[inline(always)]
    pub(super) fn play(&self) -> Option<Move> {
        self.told.play(self.code).map(Move::Play)
    }

    #[inline(always)]
    pub(super) fn full_tokens(&self) -> Option<Move> {
        (self.view.tokens() == 8).then(|| self.clue())?
    }

    #[inline(always)]
    pub(super) fn stall(&self) -> Option<Move> {
        (usize::from(self.view.tokens()) >= self.view.deck_left()).then(|| self.clue())?
    }

    #[inline(always)]
    pub(super) fn discard_duplicate(&self) -> Option<Move> {
        discard(self.view, self.named(Action::Duplicate))
    }

    #[inline(always)]
    pub(super) fn clue_next(&self) -> Option<Move> {
        self.named(Action::Discard)?;
        let (next, hand) = self.view.others().next()?;
        // Everyone but the giver of the latest clue has yet to act on it.
        let idle = self.told.giver == next;
        (self.view.tokens() >= 2 && idle && hand.faces().meets(self.view.playable()))
            .then(|| self.clue())?
    }

    #[inline(always)]
    pub(super) fn discard(&self) -> Option<Move> {
        discard(self.view, self.named(Action::Discard))
    }

    pub(super) fn clue(&self) -> Option<Move> {
        hat_clue(self.code, self.view, self.marks)
    }

    #[inline(always)]
    pub(super) fn discard_held(&self) -> Option<Move> {
        discard(self.view, self.named(Action::Hold))
    }

    pub(super) fn last(&self) -> Move {
        last_resort(self.view, || self.clue())
    }
}
