//! `cox-recommend`: the recommendation strategy of Cox et al. (2015).

use super::entry::{Choices, HANSIM, HatCode, Need};
use super::heard::{Told, hat_clue};
use super::rule::{OLDEST, discard, last_resort, strike_to_spare};
use super::{Convention, Decision, Entry, Player, Setting, Without};
use crate::game::{Event, Move, Outcome, Rules, Seat, Slot, View};
use crate::hat::{Action, Code, Marks, TieBreaks};

pub(super) static ENTRY: Entry = Entry {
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
    rules: Turn::RULES,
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
        Ok(Box::new(Recommend {
            code: Code::cox_with(ties),
            ties,
            without: choices.without,
        }))
    },
};

fn tie_breaks(choices: &Choices) -> TieBreaks {
    if choices.reads("tie-breaks", "paper") {
        TieBreaks::Paper
    } else {
        TieBreaks::HanSim
    }
}

struct Recommend {
    code: Code,
    ties: TieBreaks,
    without: Without,
}

impl Convention for Recommend {
    type Player<'a> = Mind<'a>;

    fn player(&self, _: &Rules, _: Seat) -> Mind<'_> {
        Mind {
            convention: self,
            told: Told::default(),
            plays: 0,
        }
    }
}

struct Mind<'a> {
    convention: &'a Recommend,
    told: Told,
    /// The cards played since the latest clue.
    plays: u8,
}

impl Player for Mind<'_> {
    #[inline(always)]
    fn act(&mut self, view: &View) -> Decision {
        let decision = Turn { mind: self, view }.decide(self.convention.without);
        self.told.explain(decision)
    }

    #[inline(always)]
    fn observe(&mut self, view: &View, event: &Event) {
        // Acting on a recommendation does not erase it, so nothing but a clue is passed on.
        if let Move::Clue(..) = event.action {
            self.plays = 0;
            self.told
                .observe(&self.convention.code, view, event, Marks::NONE);
        }
        self.plays += u8::from(matches!(event.outcome, Outcome::Played(_)));
    }
}

struct Turn<'a> {
    mind: &'a Mind<'a>,
    view: &'a View<'a>,
}

impl Turn<'_> {
    crate::rules! {
        "play" play "Play as recommended if nobody has played since the clue.";
        "risk-play" risk_play "Do so after one play too, unless a strike would end the game.";
        "clue" clue "With a token, clue.";
        "discard" discard "Discard as recommended.";
        else "last-resort" last "Discard the newest card, or with the paper's tie-breaks the oldest.";
    }

    fn play(&self) -> Option<Move> {
        let slot = self.mind.told.slot(Action::Play)?;
        (self.mind.plays == 0).then_some(Move::Play(slot))
    }

    fn risk_play(&self) -> Option<Move> {
        let slot = self.mind.told.slot(Action::Play)?;
        (self.mind.plays == 1 && strike_to_spare(self.view)).then_some(Move::Play(slot))
    }

    fn clue(&self) -> Option<Move> {
        hat_clue(&self.mind.convention.code, self.view, Marks::NONE)
    }

    fn discard(&self) -> Option<Move> {
        discard(self.view, self.mind.told.slot(Action::Discard))
    }

    fn last(&self) -> Move {
        let fixed = match self.mind.convention.ties {
            TieBreaks::Paper => OLDEST,
            TieBreaks::HanSim => Slot::new(self.view.hand_len(self.view.seat()) - 1),
        };
        discard(self.view, Some(fixed)).unwrap_or_else(|| last_resort(self.view, || self.clue()))
    }
}
