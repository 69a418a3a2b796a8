//! What the conventions that play a [`Code`] share: the team, the mind and the common rules.
//!
//! Each has a type `M` for what else a seat remembers. It implements [`Player`] for its [`Mind`],
//! and lists its rules, common or its own, in an `impl` of its [`Turn`].

use super::entry::Choices;
use super::heard::Told;
use super::rule::{discard, last_resort};
use super::{BuiltIn, Convention, Player, Without};
use crate::game::{Move, Rules, Seat, Slot, View};
use crate::hat::{Action, Code, Marks, Sight};

/// The team that plays a code, each seat starting with the memory that `fresh` makes.
pub(super) fn team<M: 'static>(
    code: Code,
    choices: &Choices,
    fresh: impl Fn(&Rules) -> M + Send + Sync + 'static,
) -> Box<dyn BuiltIn>
where
    for<'a> Mind<'a, M>: Player + Send,
{
    Box::new(Coded(code, choices.without, fresh))
}

struct Coded<F>(Code, Without, F);

impl<M: 'static, F: Fn(&Rules) -> M + Send + Sync + 'static> Convention for Coded<F>
where
    for<'a> Mind<'a, M>: Player,
{
    type Player<'a> = Mind<'a, M>;

    fn takes_the_table(&self) -> bool {
        true
    }

    fn player(&self, rules: &Rules, _: Seat) -> Mind<'_, M> {
        let Self(code, without, fresh) = self;
        Mind {
            code,
            without: *without,
            told: Told::default(),
            marks: Marks::NONE,
            memory: fresh(rules),
        }
    }
}

/// One seat's mind. A convention keeps `told` and `marks` up to date only if it needs them.
pub(super) struct Mind<'a, M> {
    pub(super) code: &'a Code,
    pub(super) without: Without,
    pub(super) told: Told,
    pub(super) marks: Marks,
    pub(super) memory: M,
}

pub(super) struct Turn<'a, M> {
    pub(super) mind: &'a Mind<'a, M>,
    pub(super) view: &'a View<'a>,
}

impl<M> Turn<'_, M> {
    #[inline(always)]
    pub(super) fn play(&self) -> Option<Move> {
        (self.mind.told.play(self.mind.code))
            .filter(|it| it.slot().is_some_and(|it| self.holds(it)))
    }

    /// The clue of a player who follows another convention may name a slot that the hand lacks.
    #[inline(always)]
    fn holds(&self, slot: Slot) -> bool {
        slot.index() < self.view.hand_len(self.view.seat())
    }

    #[inline(always)]
    fn discard_told(&self, action: Action) -> Option<Move> {
        discard(
            self.view,
            self.mind.told.slot(action).filter(|&it| self.holds(it)),
        )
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
        self.discard_told(Action::Duplicate)
    }

    #[inline(always)]
    pub(super) fn clue_next(&self) -> Option<Move> {
        // Everyone but the giver of the latest clue has yet to act on it.
        self.clue_next_if(|next| self.mind.told.giver == next)
    }

    #[inline(always)]
    pub(super) fn clue_next_if(&self, is_idle: impl Fn(Seat) -> bool) -> Option<Move> {
        self.mind.told.slot(Action::Discard)?;
        let (next, hand) = self.view.others().next()?;
        (self.view.tokens() >= 2 && is_idle(next) && hand.faces().meets(self.view.playable()))
            .then(|| self.clue())?
    }

    #[inline(always)]
    pub(super) fn discard(&self) -> Option<Move> {
        self.discard_told(Action::Discard)
    }

    /// The clue that the code calls for, if there is a token.
    pub(super) fn clue(&self) -> Option<Move> {
        let (view, mind) = (self.view, self.mind);
        let sight = (view.tokens() > 0).then(|| Sight::new(view, view.seat(), mind.marks))?;
        mind.code.clue(view.rules().variant(), &sight)
    }

    #[inline(always)]
    pub(super) fn discard_held(&self) -> Option<Move> {
        self.discard_told(Action::Hold)
    }

    pub(super) fn last(&self) -> Move {
        last_resort(self.view, || self.clue())
    }
}
