//! `cox-recommend`: the recommendation strategy of Cox et al. (2015).

use super::coded::{self, Mind, Turn};
use super::entry::{Choices, HANSIM, HatCode, Need};
use super::rule::{OLDEST, discard, strike_to_spare};
use super::{Decision, Entry, Player, Setting};
use crate::game::{Event, Move, Outcome, Slot, View};
use crate::hat::{Action, Code, Marks, TieBreaks};

pub(super) const ENTRY: Entry = Entry {
    name: "cox-recommend",
    about: "Cox et al.'s mod-8 hat: one clue recommends a play or a discard to everyone.",
    players: 5..=5,
    usual_players: 5,
    variant: "standard",
    options: HANSIM,
    needs: &[
        Need::CluableCards,
        Need::HandAtLeast(2),
        Need::HandAtMost(4),
    ],
    rules: Turn::<Memory>::RULES,
    settings: &[Setting {
        key: "tie-breaks",
        values: &["hansim", "paper"],
        about: "Break ties as the authors' simulator does, by suit, or as the paper does, by age.",
    }],
    code: Some(HatCode::Cases(|choices, _| {
        Code::cox_with(tie_breaks(choices))
    })),
    build: |choices, _| {
        let ties = tie_breaks(choices);
        let fresh = move |_: &_| Memory { ties, plays: 0 };
        Ok(coded::team(Code::cox_with(ties), choices, fresh))
    },
};

fn tie_breaks(choices: &Choices) -> TieBreaks {
    if choices.reads("tie-breaks", "paper") {
        TieBreaks::Paper
    } else {
        TieBreaks::HanSim
    }
}

struct Memory {
    ties: TieBreaks,
    /// The cards played since the latest clue.
    plays: u8,
}

impl Player for Mind<'_, Memory> {
    #[inline(always)]
    fn act(&mut self, view: &View) -> Decision {
        let decision = Turn { mind: self, view }.decide(self.without);
        self.told.explain(decision)
    }

    #[inline(always)]
    fn observe(&mut self, view: &View, event: &Event) {
        // Acting on a recommendation does not erase it, so nothing but a clue is passed on.
        if let Move::Clue(..) = event.action {
            self.memory.plays = 0;
            self.told.observe(self.code, view, event, Marks::NONE);
        }
        self.memory.plays += u8::from(matches!(event.outcome, Outcome::Played(_)));
    }
}

impl Turn<'_, Memory> {
    crate::rules! {
        "play" sure_play "Play as recommended if nobody has played since the clue.";
        "risk-play" risk_play "Do so after one play too, unless a strike would end the game.";
        "clue" clue "With a token, clue.";
        "discard" discard "Discard as recommended.";
        else "last-resort" discard_fixed "Discard the newest card, or with the paper's tie-breaks the oldest.";
    }

    fn sure_play(&self) -> Option<Move> {
        let slot = self.mind.told.slot(Action::Play)?;
        (self.mind.memory.plays == 0).then_some(Move::Play(slot))
    }

    fn risk_play(&self) -> Option<Move> {
        let slot = self.mind.told.slot(Action::Play)?;
        (self.mind.memory.plays == 1 && strike_to_spare(self.view)).then_some(Move::Play(slot))
    }

    fn discard_fixed(&self) -> Move {
        let fixed = match self.mind.memory.ties {
            TieBreaks::Paper => OLDEST,
            TieBreaks::HanSim => Slot::new(self.view.hand_len(self.view.seat()) - 1),
        };
        discard(self.view, Some(fixed)).unwrap_or_else(|| self.last())
    }
}
