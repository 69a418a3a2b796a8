//! `mod30`: each clue identifies one card in every other hand, and nine rules use what is known.

use super::coded::{self, Mind, Turn};
use super::entry::{Choices, EMPTY_CLUES, HatCode, Need};
use super::rule::discard;
use super::{Decision, Entry, Player, Setting};
use crate::game::{Card, CardSet, Event, Hand, Move, Slot, Slots, View};
use crate::hat::{Age, Code, Kinds, Marking, Prefer, Sight};
use crate::knowledge::Notes;

pub(super) const ENTRY: Entry = Entry {
    name: "mod30",
    about: "One clue identifies the newest unidentified card of every other player.",
    players: 4..=5,
    usual_players: 4,
    variant: "rainbow",
    options: EMPTY_CLUES,
    needs: &[Need::EmptyClues, Need::TenClues],
    rules: Turn::<Memory>::RULES,
    settings: &[
        Setting {
            key: "lookahead",
            values: &["false", "true"],
            about: "Judge each other player after the identified plays that come before their turn.",
        },
        Setting {
            key: "unblock",
            values: &["text", "class"],
            about: "Unblock as the text has it, or as the class TryToUnBlock: safe cards count for nothing.",
        },
        Setting {
            key: "dead-unblocks",
            values: &["true", "false"],
            about: "Count on another player with a dead card to unblock.",
        },
        Setting {
            key: "dead",
            values: &["played", "cut-off"],
            about: "A card is dead once a copy is played, or also once discards cut it off.",
        },
    ],
    code: Some(HatCode::Cases(|_, _| Code::mod30())),
    build: |choices, _| {
        let code = Code::mod30();
        let agreed = Agreed::new(&code, choices);
        Ok(coded::team(code, choices, move |rules| Memory {
            agreed,
            notes: Notes::new(rules),
        }))
    },
};

/// The code's own, as a constant for the compiler to fold.
const MARKING: Marking = Marking::Each(Age::Newest);

/// What the team settles before the game.
#[derive(Clone, Copy)]
struct Agreed {
    /// The face that each value stands for.
    cards: [Card; Card::COUNT],
    lookahead: bool,
    as_class: bool,
    dead_unblocks: bool,
    cut_off_is_dead: bool,
}

impl Agreed {
    fn new(code: &Code, choices: &Choices) -> Self {
        let card = |value| code.meaning(value as u8)?.faces(&Kinds::ANY).single();
        Self {
            cards: std::array::from_fn(|value| card(value).expect("each value is one card")),
            lookahead: choices.reads("lookahead", "true"),
            as_class: choices.reads("unblock", "class"),
            dead_unblocks: choices.reads("dead-unblocks", "true"),
            cut_off_is_dead: choices.reads("dead", "cut-off"),
        }
    }
}

/// The mind's marks are on the identified cards.
struct Memory {
    agreed: Agreed,
    notes: Notes,
}

impl Player for Mind<'_, Memory> {
    #[inline(always)]
    fn act(&mut self, view: &View) -> Decision {
        let decision = Turn { mind: self, view }.decide(self.without);
        let noted = (decision.action.slot()).and_then(|slot| self.memory.notes.turn(slot));
        noted.map_or(decision, |turn| decision.told(turn, "identified"))
    }

    #[inline(always)]
    fn observe(&mut self, view: &View, event: &Event) {
        let (code, memory) = (self.code, &mut self.memory);
        match (event.action, event.seat == view.seat()) {
            (Move::Clue(to, clue), false) => {
                let sight = Sight::new(view, event.seat, self.marks);
                if let Some(slot) = self.marks.unmarked(view, view.seat()).newest()
                    && let Some(value) = code.read_value(&sight, to, clue)
                {
                    let card = memory.agreed.cards[usize::from(value)];
                    memory.notes.write(view.turn(), slot, CardSet::of(card));
                }
            }
            (Move::Play(slot) | Move::Discard(slot), true) => memory.notes.spend(slot),
            _ => {}
        }
        debug_assert_eq!(code.marking, MARKING);
        self.marks.observe(MARKING, view, event);
    }
}

/// The stacks, as they are or as they will be.
#[derive(Clone, Copy)]
struct Stacks {
    playable: CardSet,
    dead: CardSet,
}

impl Stacks {
    /// The stacks once these faces, one or none, are played.
    #[inline]
    fn after(self, play: CardSet) -> Self {
        Self {
            playable: (self.playable - play) | play.successors(),
            dead: self.dead | play,
        }
    }

    /// The stacks once the holder of a hand has made the play that the rule `play` picks, if any.
    fn after_lowest(self, hand: Hand, identified: Slots) -> Self {
        let plays = (hand.slots(self.playable) & identified).iter();
        let play = plays
            .map(|slot| hand.card(slot))
            .min_by_key(|card| card.rank());
        self.after(play.into_iter().collect())
    }
}

impl Turn<'_, Memory> {
    crate::rules! {
        "unblock" unblock "With no token, win one back for a player who would have nothing safe to do.";
        "play" play_lowest "Play the identified playable card of lowest rank.";
        "inform" inform "Clue if another player's only playable or dead cards are unidentified.";
        "discard-dead" discard_dead "Discard an identified dead card.";
        "identify" identify "Clue if another player has an unidentified card.";
        "discard-safe" discard_safe "Discard the highest identified card that has a spare copy.";
        "dummy-clue" clue "Give a clue that identifies nothing.";
        "discard-unidentified" discard_unidentified "Discard the oldest unidentified card.";
        "discard-highest" discard_highest "Discard the highest identified card.";
        else "last-resort" last "Discard the oldest card, or clue at 8 tokens.";
    }

    #[inline(always)]
    fn now(&self) -> Stacks {
        let dead = if self.mind.memory.agreed.cut_off_is_dead {
            self.view.trash()
        } else {
            self.view.played()
        };
        let playable = self.view.playable();
        Stacks { playable, dead }
    }

    /// The oldest identified own card among the preferred of these faces.
    #[inline(always)]
    fn best(&self, prefer: Prefer, faces: CardSet) -> Option<Slot> {
        let own = self.mind.memory.notes.known();
        let faces = Some(own.identified_faces() & faces).filter(|it| !it.is_empty())?;
        own.surely(prefer.narrow(faces)).oldest()
    }

    fn safe(&self, stacks: Stacks) -> CardSet {
        self.view.undiscarded().several() - stacks.playable - stacks.dead
    }

    /// The stacks on which the mover judges whoever follows the holder of this hand.
    #[inline(always)]
    fn after_turn(&self, stacks: Stacks, hand: Hand, identified: Slots) -> Stacks {
        if self.mind.memory.agreed.lookahead {
            stacks.after_lowest(hand, identified)
        } else {
            stacks
        }
    }

    #[inline(always)]
    fn unblock(&self) -> Option<Move> {
        (self.view.tokens() == 0).then(|| self.unblocking_move())?
    }

    fn unblocking_move(&self) -> Option<Move> {
        let Memory { agreed, notes } = &self.mind.memory;
        let fives = CardSet::of_rank(self.view.rules().variant().top_rank());
        let own_fives = self.view.playable() & fives;
        let mut stacks = self.now();
        let action = if agreed.as_class {
            stacks.dead = self.view.trash();
            let slot = self.best(Prefer::Nothing, own_fives | stacks.dead)?;
            if notes.known()[slot].meets(own_fives) {
                Move::Play(slot)
            } else {
                Move::Discard(slot)
            }
        } else {
            (self.best(Prefer::Nothing, own_fives).map(Move::Play))
                .or_else(|| self.discard_dead())
                .or_else(|| self.discard_safe())?
        };
        if agreed.lookahead
            && let Some(Move::Play(slot)) = self.play_lowest()
        {
            stacks = stacks.after(notes.known()[slot]);
        }
        for (seat, hand) in self.view.others() {
            let identified = self.mind.marks.of(seat);
            let knows = |faces| !(hand.slots(faces) & identified).is_empty();
            let safe = CardSet::only_if(!agreed.as_class, self.safe(stacks));
            let dead = CardSet::only_if(agreed.dead_unblocks, stacks.dead);
            if knows(stacks.playable & fives | dead | safe) {
                return None;
            }
            if !knows(stacks.playable | stacks.dead) {
                return Some(action);
            }
            stacks = self.after_turn(stacks, hand, identified);
        }
        None
    }

    #[inline(always)]
    fn play_lowest(&self) -> Option<Move> {
        self.best(Prefer::LowRank, self.view.playable())
            .map(Move::Play)
    }

    #[inline(always)]
    fn inform(&self) -> Option<Move> {
        (self.view.tokens() > 0).then_some(())?;
        // No early exit: one hard branch costs less than three.
        let (mut stacks, mut ill_informed) = (self.now(), false);
        for (_, seat, &hand) in self.view.others_after(self.view.seat()) {
            let identified = self.mind.marks.of(seat);
            let useful = hand.slots(stacks.playable | stacks.dead);
            ill_informed |= !useful.is_empty() & (useful & identified).is_empty();
            stacks = self.after_turn(stacks, hand, identified);
        }
        ill_informed.then(|| self.clue())?
    }

    #[inline(always)]
    fn discard_dead(&self) -> Option<Move> {
        discard(self.view, self.best(Prefer::Nothing, self.now().dead))
    }

    fn identify(&self) -> Option<Move> {
        let mut others = self.view.others_after(self.view.seat());
        (others.any(|(_, seat, _)| !self.mind.marks.unmarked(self.view, seat).is_empty()))
            .then(|| self.clue())?
    }

    fn discard_safe(&self) -> Option<Move> {
        discard(
            self.view,
            self.best(Prefer::HighRank, self.safe(self.now())),
        )
    }

    fn discard_unidentified(&self) -> Option<Move> {
        let own = self.mind.marks.unmarked(self.view, self.view.seat());
        discard(self.view, own.oldest())
    }

    fn discard_highest(&self) -> Option<Move> {
        discard(self.view, self.best(Prefer::HighRank, CardSet::ALL))
    }
}
