//! The verdict on one loss or strike. Every sentence of a verdict is written here.

use serde::Serialize;

use super::losing_move::twin_words;
use super::words::{counted, past_move, points_words, share_words};
use crate::formats::live::Game;
use crate::game::{Card, CardSet, Move, Outcome, Position, Seat, Slot};
use crate::loss::verdict::{Advice, Better, Danger, Flaw, Judged, Remark, Warning};
use crate::loss::{FindingKind, MoveVerdict};

/// A loss or a strike, traced to its cause.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ReviewFinding {
    /// The turn, from 1.
    pub turn: usize,
    /// Who moved. There is nobody where the record stops.
    pub player: Option<String>,
    /// The move, such as "discarded g4".
    #[serde(rename = "move")]
    pub made: Option<String>,
    /// Whether it was a misplay.
    pub strike: bool,
    /// The points that the ledger charges to it.
    pub points: u8,
    /// Who could have done better.
    pub verdict: MoveVerdict,
    /// What happened.
    pub kind: FindingKind,
    /// The turn at fault, if there is one.
    pub cause_turn: Option<usize>,
    /// Its player.
    pub cause_player: Option<String>,
    /// What that player could have found from their own seat.
    pub advice: Option<String>,
    /// What else explains the verdict, with hindsight.
    pub remark: Option<String>,
    /// For a bomb, the chance that the card would fit, by the literal clues and the cards in sight.
    pub fit: Option<f64>,
    /// For a bomb, the turn of the clue that led to it, or may have.
    pub clue_turn: Option<usize>,
    /// For any other move, the mean points that it cost with the deck hidden.
    pub cost: Option<f64>,
    /// The rule that chose the move, if the game's log names it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rule: Option<String>,
}

impl ReviewFinding {
    pub(super) fn new(game: &Game, judged: &Judged) -> Self {
        let (turn, at) = (judged.turn, Turn::of(game, judged.turn));
        let cause = (judged.fault).map(|(turn, advice)| (Turn::of(game, turn), advice));
        let remarks = [
            at.spends_orange()
                .then(|| "The two gestures are swapped for an orange card.".into()),
            at.kind(judged),
            at.asked(judged),
            judged.remark.map(|it| at.remark(it)),
        ];
        Self {
            turn,
            player: at.action.map(|_| at.mover().into()),
            made: at
                .action
                .and_then(|it| past_move(&at.position, game.names(), it)),
            rule: game.rule_name(turn).map(String::from),
            strike: judged.strike,
            points: judged.points,
            verdict: judged.verdict,
            kind: judged.kind,
            cause_turn: cause.as_ref().map(|it| it.0.position.turn()),
            cause_player: cause.as_ref().map(|it| it.0.mover().into()),
            advice: cause
                .map(|(at, advice)| format!("turn {}: {}", at.position.turn(), at.advice(advice))),
            remark: remarks
                .into_iter()
                .flatten()
                .reduce(|a, b| format!("{a} {b}")),
            fit: judged.fit,
            clue_turn: judged.clue_turn,
            cost: judged.cost,
        }
    }
}

/// One turn of a game, to speak of.
struct Turn<'g> {
    game: &'g Game,
    position: Position<'g>,
    action: Option<Move>,
}

impl<'g> Turn<'g> {
    fn of(game: &'g Game, turn: usize) -> Self {
        Self {
            game,
            position: game.at_turn(turn).expect("a turn of the game"),
            action: game.moves().get(turn - 1).copied(),
        }
    }

    fn name(&self, seat: Seat) -> &'g str {
        &self.game.names()[seat.index()]
    }

    fn mover(&self) -> &'g str {
        self.name(self.position.mover())
    }

    fn card(&self, card: Card) -> String {
        self.game.rules().variant().card_name(card)
    }

    /// One of the mover's slots, counted from the newest as on the site.
    fn slot(&self, slot: Slot) -> String {
        format!(
            "slot {}",
            self.position.hand_len(self.position.mover()) - slot.index()
        )
    }

    /// "4 clue to Alice", behind its article.
    fn clue(&self, action: Move) -> String {
        let Move::Clue(to, clue) = action else {
            return "a clue".into();
        };
        let said = self.game.rules().variant().clue_name(clue);
        let article = if said.starts_with(['a', 'e', 'i', 'o', 'u']) {
            "an"
        } else {
            "a"
        };
        format!("{article} {said} clue to {}", self.name(to))
    }

    fn inverted(&self) -> CardSet {
        self.game.rules().variant().inverted()
    }

    fn spends_orange(&self) -> bool {
        let card = self
            .action
            .and_then(|it| self.position.preview(it).ok()?.card());
        card.is_some_and(|it| self.inverted().contains(it))
    }

    /// The move as its maker knew it, which leaves out the face of a card.
    fn deed(&self, counts_tokens: bool) -> String {
        let who = self.mover();
        match self.action {
            Some(clue @ Move::Clue(..)) if counts_tokens && self.position.tokens() == 1 => {
                format!("{who} spent the last token on {}", self.clue(clue))
            }
            Some(clue @ Move::Clue(..)) => format!("{who} gave {}", self.clue(clue)),
            Some(action @ (Move::Play(slot) | Move::Discard(slot)))
                if !self.inverted().is_empty() =>
            {
                let gesture = if matches!(action, Move::Play(_)) != self.spends_orange() {
                    "play"
                } else {
                    "discard"
                };
                format!(
                    "{who} made the gesture of a {gesture} on {}",
                    self.slot(slot)
                )
            }
            Some(Move::Discard(slot)) => format!("{who} discarded {}", self.slot(slot)),
            Some(Move::Play(slot)) => format!("{who} played {}", self.slot(slot)),
            _ => format!("{who} played from the deck"),
        }
    }

    fn advice(&self, advice: Advice) -> String {
        let deed = self.deed(!matches!(advice, Advice::Spare(..) | Advice::Own(..)));
        match advice {
            Advice::Save(danger, clue) => {
                let (holder, card) = (self.name(danger.holder), self.card(danger.card));
                let held = match danger.is_last {
                    true => format!("the last {card}"),
                    false => format!("the only {card} in sight"),
                };
                let place = match danger {
                    Danger { on_chop: true, .. } => " on the chop",
                    Danger { is_clued: true, .. } => " in a locked hand",
                    _ => ", unclued",
                };
                let mend = clue.map_or_else(
                    || {
                        format!(
                            "keeping the token would have let {holder} clue instead of discarding"
                        )
                    },
                    |clue| format!("{} would have saved it", self.clue(clue)),
                );
                format!("{deed} while {holder} held {held}{place}; {mend}.")
            }
            Advice::Tell(danger, clue) => {
                let (holder, card) = (self.name(danger.holder), self.card(danger.card));
                let state = if danger.is_clued {
                    " and could not tell"
                } else {
                    ", unclued"
                };
                format!(
                    "{deed} while {holder} held a playable {card}{state}; {} would have pointed to it.",
                    self.clue(clue)
                )
            }
            Advice::Fix(danger, clue) => format!(
                "{deed} while {} held a clued {} that had become trash; {} would have warned against playing it.",
                self.name(danger.holder),
                self.card(danger.card),
                self.clue(clue)
            ),
            Advice::KeepToken(seat) => format!(
                "{deed}, whose only news was of trash; keeping it would have let {} clue instead of discarding.",
                self.name(seat)
            ),
            Advice::Spare(danger, flaw) => {
                format!("{deed}, which touched {}", self.flaw(danger, flaw))
            }
            Advice::Own(warning, better) => {
                let better = better.map(|it| format!("; from that seat, {}", self.better(it)));
                format!(
                    "{deed}{}{}.",
                    self.warning(warning),
                    better.unwrap_or_default()
                )
            }
        }
    }

    fn flaw(&self, danger: Danger, flaw: Flaw) -> String {
        let card = self.card(danger.card);
        let mend = "choose another clue, or follow it with a fix clue";
        match flaw {
            Flaw::Trash if self.position.played().contains(danger.card) => {
                format!("{card}, already played; {mend}.")
            }
            Flaw::Trash => format!("{card}, dead since a lower card of its suit was lost; {mend}."),
            Flaw::Twin(seat) if seat == danger.holder => {
                format!("a second {card} in that hand; {mend}.")
            }
            Flaw::Twin(seat) => format!(
                "{card} when {} held a clued {card} too; {mend}.",
                self.name(seat)
            ),
            Flaw::OwnTwin => format!(
                "{card} when one of {}'s own clued cards could be the same; wait until that card is known, or give a fix clue once it is.",
                self.mover()
            ),
            Flaw::Finesse(seat, below) => format!(
                "{card} before {0}'s unclued {1} was played; unless the team has agreed on that finesse, clue the {1} first.",
                self.name(seat),
                self.card(below)
            ),
            Flaw::Early => format!(
                "{card} before it was playable, and read as a call to play it; clue it only when it is playable, or needs saving on the chop."
            ),
        }
    }

    fn warning(&self, warning: Warning) -> String {
        match warning {
            Warning::SureBomb => {
                ", which could not be playable, by the clues, the discards and the other hands"
                    .into()
            }
            Warning::Gamble { fit, maybe_save } => {
                let odds = fit.map_or("might not be playable".into(), |it| {
                    format!("had {} to be playable", share_words(it))
                });
                let save = if maybe_save {
                    ", and was clued on the chop, where a clue may be a save"
                } else {
                    ""
                };
                format!(", which by the literal clues {odds}{save}")
            }
            Warning::Clued(last) => format!(
                ", a clued card with {} to be a last copy",
                share_words(last)
            ),
            Warning::OffChop(chop) => format!(
                " instead of the chop in {}, which is the card that teammates watch",
                self.slot(chop)
            ),
            Warning::HadTrash(slot) => format!(
                " although {} was trash, by the clues, the discards and the other hands",
                self.slot(slot)
            ),
            Warning::HadPlay(slot, 1.0) => {
                format!(" although {} was known to be playable", self.slot(slot))
            }
            Warning::HadPlay(slot, fit) => format!(
                " although a clue had asked for {}, with {} to be playable",
                self.slot(slot),
                share_words(fit)
            ),
            Warning::Twin(card, chance) => format!(
                " just after {0} had gone, with {1} that it was the last {0}; a clue would have given the team a turn to save it",
                self.card(card),
                share_words(chance),
            ),
            Warning::Pace => match (
                self.position.pace(),
                counted(self.position.deck_left() as u64, "card"),
            ) {
                (Some(pace @ 0..), deck) => format!(" at pace {pace}, with {deck} in the deck"),
                (Some(_), deck) => format!(" with {deck} in the deck"),
                (None, _) => " on their last turn".into(),
            },
        }
    }

    fn better(&self, Better { action, gain, fit }: Better) -> String {
        let words = match action {
            Move::Play(slot) if fit < 1.0 => format!(
                "trying {}, with {} to be playable,",
                self.slot(slot),
                share_words(fit)
            ),
            Move::Play(slot) => format!("playing {}", self.slot(slot)),
            Move::Discard(slot) => format!("discarding {}", self.slot(slot)),
            Move::Clue(to, _) if self.touches_a_play(to, action) => self.clue(action),
            _ => "stalling with a clue".into(),
        };
        format!("{words} was better by {}", points_words(gain))
    }

    fn touches_a_play(&self, to: Seat, clue: Move) -> bool {
        let playable = self.position.hand(to).slots(self.position.playable());
        matches!(self.position.preview(clue).map(|it| it.outcome), Ok(Outcome::Clued(touched)) if touched.meets(playable))
    }

    /// Why nobody is blamed, where the kind says so.
    fn kind(&self, judged: &Judged) -> Option<String> {
        let cost = judged.cost.map(|cost| match cost < 0.05 {
            true => "Over the orders that the deck might have had, no move was measurably better."
                .into(),
            false => format!(
                "Over the orders that the deck might have had, the move cost only {cost:.2} points."
            ),
        });
        match judged.kind {
            FindingKind::BottomDeck => {
                let card = self.position.preview(self.action?).ok()?.card()?;
                let twin = twin_words(&self.position, card, self.mover()).map(|it| it + " ");
                Some(twin.unwrap_or_default() + &cost?)
            }
            FindingKind::Draws => cost,
            FindingKind::LastGuess if self.action == Some(Move::PlayDeck) => {
                Some("It was the last card, played from the deck.".into())
            }
            FindingKind::LastGuess => Some("From that seat no other move did better.".into()),
            FindingKind::GaveUp => Some("All could see that the maximum was already gone.".into()),
            _ => None,
        }
    }

    fn asked(&self, judged: &Judged) -> Option<String> {
        let turn = judged
            .clue_turn
            .filter(|_| judged.verdict != MoveVerdict::Team)?;
        let then = Self::of(self.game, turn);
        Some(format!(
            "On turn {turn} {} gave {}: if the team's conventions read that as a call for this play, the fault is the clue's.",
            then.mover(),
            then.clue(then.action?)
        ))
    }

    fn remark(&self, remark: Remark) -> String {
        match remark {
            Remark::MeantFor(card) => {
                format!("The clue also touched {}, which was playable.", self.card(card))
            }
            Remark::Waiting(seat, card) => format!(
                "{}'s clued {} had to be played first.",
                self.name(seat),
                self.card(card)
            ),
            Remark::Overtaken => "The card was needed when it was clued, and nobody had a token and a turn to say that it no longer was.".into(),
            Remark::Untold(card) => format!(
                "The turn was needed to play {}, which {} could not tell was playable. On each turn of the last three rounds on which a clue might have helped, the teammate had no token, played, or had another card to clue.",
                self.card(card),
                self.mover()
            ),
            Remark::Unseen => "No teammate saw the danger on a turn when they could have given a clue that would help.".into(),
            Remark::InVain => format!("The move that looked better from {}'s seat would have lost as well.", self.mover()),
            Remark::OtherSave(turn) => {
                let then = Self::of(self.game, turn);
                format!("On turn {turn} {}, which saved another last copy.", then.deed(true))
            }
            Remark::Torn(turn) => format!(
                "On turn {turn} {} had one token, and a player who moved sooner also had a last copy on the chop.",
                Self::of(self.game, turn).mover()
            ),
            Remark::NotChop(chop) => format!(
                "{} had a part in it too, since the card was in {} and the chop in {}.",
                self.mover(),
                self.action.and_then(Move::slot).map(|it| self.slot(it)).unwrap_or_default(),
                self.slot(chop)
            ),
            Remark::Finesse => "The clue got an unclued card played, and a finesse that works is no mistake.".into(),
            Remark::ChopMove => "That chop was a last copy too: if the team's conventions had moved the chop, the save was a teammate's to give.".into(),
            Remark::Unweighed => "This variant hid too much of the table to say who could have known.".into(),
            Remark::OwnCards => format!(
                "From {}'s seat no other move was clearly better.",
                self.mover()
            ),
        }
    }
}
