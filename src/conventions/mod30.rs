//! `mod30`: each clue identifies one card in every other hand, and nine rules use what is known.

use super::heard::hat_clue;
use super::registry::{EMPTY_CLUES, Need};
use super::rule::{close_gap, discard, last_resort};
use super::{Convention, Decision, Entry, Player, Recipe, Setting, Without};
use crate::game::{CardSet, Event, Hand, MAX_HAND, Move, Rules, Seat, Slot, Slots, View};
use crate::hat::{Code, Marks, Prefer, Sight};

pub(super) static ENTRY: Entry = Entry {
    name: "mod30",
    about: "One clue identifies the newest unidentified card of every other player.",
    players: 4..=5,
    usual_players: 4,
    variant: "rainbow",
    options: EMPTY_CLUES,
    needs: &[Need::EmptyClues, Need::TenClues],
    rules: Turn::RULES,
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
    code: Some(|_, _| Code::mod30()),
    build: |recipe, _| Ok(Box::new(Mod30::new(recipe))),
};

struct Mod30 {
    code: Code,
    without: Without,
    lookahead: bool,
    as_class: bool,
    dead_unblocks: bool,
    cut_off_is_dead: bool,
}

impl Mod30 {
    fn new(recipe: &Recipe) -> Self {
        Self {
            code: Code::mod30(),
            without: recipe.without(),
            lookahead: recipe.reads("lookahead", "true"),
            as_class: recipe.reads("unblock", "class"),
            dead_unblocks: recipe.reads("dead-unblocks", "true"),
            cut_off_is_dead: recipe.reads("dead", "cut-off"),
        }
    }
}

impl Convention for Mod30 {
    type Player<'a> = Mind<'a>;

    fn player(&self, _: &Rules, _: Seat) -> Mind<'_> {
        Mind {
            convention: self,
            identified: Marks::NONE,
            own: [CardSet::EMPTY; MAX_HAND],
            learnt_on: [0; MAX_HAND],
        }
    }
}

struct Mind<'a> {
    convention: &'a Mod30,
    identified: Marks,
    /// The face of each own card that is identified, and the turn of the clue that told it.
    own: [CardSet; MAX_HAND],
    learnt_on: [u8; MAX_HAND],
}

impl Player for Mind<'_> {
    #[inline]
    fn act(&mut self, view: &View) -> Decision {
        let decision = Turn::new(self, view).decide(self.convention.without);
        match decision.action {
            Move::Play(slot) | Move::Discard(slot) if !self.own[slot.index()].is_empty() => {
                decision.told(self.learnt_on[slot.index()].into(), "identified")
            }
            _ => decision,
        }
    }

    #[inline]
    fn observe(&mut self, view: &View, event: &Event) {
        let code = &self.convention.code;
        match (event.action, event.seat == view.seat()) {
            (Move::Clue(to, clue), false) => {
                let sight = Sight::new(view, event.seat, self.identified);
                if let Some(advice) = code.read(&sight, to, clue).map(|it| it.advice)
                    && let (Some(slot), Some(meaning)) = (advice.slot, code.meaning(advice.value))
                {
                    self.own[slot.index()] = meaning.faces(&sight.facts().kinds);
                    self.learnt_on[slot.index()] = view.turn() as u8;
                }
            }
            (Move::Play(slot) | Move::Discard(slot), true) => {
                close_gap(&mut self.own, slot, CardSet::EMPTY);
                close_gap(&mut self.learnt_on, slot, 0);
            }
            _ => {}
        }
        self.identified.observe(code.marking, view, event);
    }
}

/// What the stacks, as they are or as they will be, make of each face.
#[derive(Clone, Copy)]
struct Standing {
    playable: CardSet,
    dead: CardSet,
}

impl Standing {
    /// The standing once these faces, one or none, are played.
    #[inline]
    fn after(self, play: CardSet) -> Self {
        Self {
            playable: (self.playable - play) | play.successors(),
            dead: self.dead | play,
        }
    }
}

struct Turn<'a> {
    mind: &'a Mind<'a>,
    view: &'a View<'a>,
    now: Standing,
    /// The faces of the mover's identified cards.
    own: CardSet,
}

impl<'a> Turn<'a> {
    crate::rules! {
        "unblock" unblock "With no token, win one back for a player who would have nothing safe to do.";
        "play" play "Play the identified playable card of lowest rank.";
        "inform" inform "Clue if another player's only playable or dead cards are unidentified.";
        "discard-dead" discard_dead "Discard an identified dead card.";
        "identify" identify "Clue if another player has an unidentified card.";
        "discard-safe" discard_safe "Discard the highest identified card that has a spare copy.";
        "dummy-clue" clue "Give a clue that identifies nothing.";
        "discard-unidentified" discard_unidentified "Discard the oldest unidentified card.";
        "discard-highest" discard_highest "Discard the highest identified card.";
        else "last-resort" last "Discard the oldest card, or clue at 8 tokens.";
    }

    #[inline]
    fn new(mind: &'a Mind<'a>, view: &'a View<'a>) -> Self {
        let cut_off_is_dead = mind.convention.cut_off_is_dead;
        let now = Standing {
            playable: view.playable(),
            dead: if cut_off_is_dead {
                view.trash()
            } else {
                view.played()
            },
        };
        let own = mind.own.iter().fold(CardSet::EMPTY, |own, &it| own | it);
        Self {
            mind,
            view,
            now,
            own,
        }
    }

    /// The oldest identified own card among the preferred of these faces.
    #[inline]
    fn best(&self, prefer: Prefer, faces: CardSet) -> Option<Slot> {
        let faces = Some(self.own & faces).filter(|it| !it.is_empty())?;
        let faces = prefer.narrow(faces);
        let holds = |i: usize| u8::from(self.mind.own[i].meets(faces)) << i;
        Slots::from_bits((0..MAX_HAND).fold(0, |bits, i| bits | holds(i))).oldest()
    }

    fn safe(&self, standing: Standing) -> CardSet {
        self.view.undiscarded().several() - standing.playable - standing.dead
    }

    /// The first verdict on the other players in turn, each with their hand, their identified slots
    /// and the standing on which the mover judges them.
    #[inline]
    fn first_verdict<T>(
        &self,
        mut standing: Standing,
        judge: impl Fn(Hand, Slots, Standing) -> Option<T>,
    ) -> Option<T> {
        self.view.others().find_map(|(seat, hand)| {
            let identified = self.mind.identified.of(seat);
            let verdict = judge(hand, identified, standing);
            if self.mind.convention.lookahead {
                let plays = (hand.slots(standing.playable) & identified).iter();
                let play = plays
                    .map(|slot| hand.card(slot))
                    .min_by_key(|card| card.rank());
                standing = standing.after(play.into_iter().collect());
            }
            verdict
        })
    }

    fn unblock(&self) -> Option<Move> {
        if self.view.tokens() > 0 {
            return None;
        }
        let convention = self.mind.convention;
        let fives = CardSet::of_rank(self.view.rules().variant().top_rank());
        let own_fives = self.now.playable & fives;
        let mut start = self.now;
        let action = if convention.as_class {
            start.dead = self.view.trash();
            let slot = self.best(Prefer::Nothing, own_fives | start.dead)?;
            let plays = self.mind.own[slot.index()].meets(own_fives);
            if plays {
                Move::Play(slot)
            } else {
                Move::Discard(slot)
            }
        } else {
            (self.best(Prefer::Nothing, own_fives).map(Move::Play))
                .or_else(|| self.discard_dead())
                .or_else(|| self.discard_safe())?
        };
        if convention.lookahead
            && let Some(Move::Play(slot)) = self.play()
        {
            start = start.after(self.mind.own[slot.index()]);
        }
        let blocked = self.first_verdict(start, |hand, identified, standing| {
            let knows = |faces| !(hand.slots(faces) & identified).is_empty();
            let only_if = |holds, faces| if holds { faces } else { CardSet::EMPTY };
            let safe = only_if(!convention.as_class, self.safe(standing));
            let dead = only_if(convention.dead_unblocks, standing.dead);
            if knows(standing.playable & fives | dead | safe) {
                return Some(false);
            }
            (!knows(standing.playable | standing.dead)).then_some(true)
        });
        blocked?.then_some(action)
    }

    fn play(&self) -> Option<Move> {
        self.best(Prefer::LowRank, self.now.playable)
            .map(Move::Play)
    }

    fn inform(&self) -> Option<Move> {
        (self.view.tokens() > 0).then_some(())?;
        self.first_verdict(self.now, |hand, identified, standing| {
            let useful = hand.slots(standing.playable | standing.dead);
            (!useful.is_empty() && (useful & identified).is_empty()).then_some(())
        })?;
        self.clue()
    }

    fn discard_dead(&self) -> Option<Move> {
        discard(self.view, self.best(Prefer::Nothing, self.now.dead))
    }

    fn unidentified(&self, seat: Seat) -> Slots {
        Slots::below(self.view.hand_len(seat)) - self.mind.identified.of(seat)
    }

    fn identify(&self) -> Option<Move> {
        let mut others = self.view.others();
        (others.any(|(seat, _)| !self.unidentified(seat).is_empty())).then(|| self.clue())?
    }

    fn discard_safe(&self) -> Option<Move> {
        discard(self.view, self.best(Prefer::HighRank, self.safe(self.now)))
    }

    fn clue(&self) -> Option<Move> {
        hat_clue(&self.mind.convention.code, self.view, self.mind.identified)
    }

    fn discard_unidentified(&self) -> Option<Move> {
        discard(self.view, self.unidentified(self.view.seat()).oldest())
    }

    fn discard_highest(&self) -> Option<Move> {
        discard(self.view, self.best(Prefer::HighRank, CardSet::ALL))
    }

    fn last(&self) -> Move {
        last_resort(self.view, || self.clue())
    }
}
