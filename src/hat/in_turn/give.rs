//! The giver's part: every value, the free choice and the clue.

use super::cases::{Among, Traits};
use super::scene::{Scene, next};
use crate::game::{CardSet, Clue, MAX_PLAYERS, Table, Tokens};
use crate::hat::case::Pick;
use crate::hat::clues::Block;
use crate::hat::code::Picks;
use crate::hat::meaning::Action;
use crate::hat::script::Gauge;

/// The clue that the mover would give.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Plan {
    /// By steps. A receiver who does not respond has the default, which adds nothing.
    pub(crate) picks: Picks,
    pub(crate) total: u32,
    /// The receiver's steps, and the clue.
    pub(crate) clue: Result<(usize, Clue), Block>,
    /// The sum that the cases alone give, and why it has no clue if it has none.
    pub(crate) usual: (u8, Option<Block>),
    /// The free rule that chose the first responder's value.
    pub(crate) rule: Option<&'static str>,
    /// The first responder would have to clue with no token, so the clue is not given.
    pub(crate) withheld: bool,
}

impl Scene<'_> {
    /// `table` is the one that the scene shows.
    pub(crate) fn give(&self, table: &Table) -> Plan {
        let (mut picks, mut taken, mut total) = ([Pick::default(); MAX_PLAYERS], CardSet::EMPTY, 0);
        let mut before_first = taken;
        for steps in self.responders().rev() {
            before_first = taken;
            picks[steps] = self.assign(steps, &mut taken);
            total += u32::from(picks[steps].value);
        }
        let clue = self.send(total);
        let usual = (self.code.clues.reduce(total), clue.err());
        let mut plan = Plan {
            picks,
            total,
            clue,
            usual,
            rule: None,
            withheld: false,
        };
        if let Some(first) = self.free() {
            self.choose(&mut plan, table, first, before_first);
        }
        plan
    }

    #[inline]
    pub(crate) fn send(&self, total: u32) -> Result<(usize, Clue), Block> {
        let clues = &self.code.clues;
        clues.send(self.rules, clues.reduce(total), &self.seen.hands)
    }

    /// Gives the first responder the value of the first free rule that has a legal clue, or else
    /// the usual one if they can obey it.
    fn choose(&self, plan: &mut Plan, table: &Table, first: usize, taken: CardSet) {
        // Everyone before the first responder plays the head of their queue.
        let (variant, mut halves) = (
            self.rules.variant(),
            table.half_tokens().saturating_sub(Tokens::CLUE),
        );
        for steps in 1..first {
            let head = self.calls[steps].nth(0);
            let card = head.and_then(|it| self.seen.hands[steps].cards().nth(it.index()));
            let completes = card.is_some_and(|it| it.rank() == variant.top_rank());
            halves = variant.tokens().after_play(halves, completes);
        }
        let may_discard = halves < Tokens::FULL || self.rules.options().discard_at_max;
        let action = |pick: &Pick| self.advice(first, pick.value).action;
        let can_obey = |pick: &Pick| match action(pick) {
            Action::Play => true,
            Action::Discard => may_discard,
            _ => halves >= Tokens::CLUE,
        };
        let (picks, blocked, usual) = (plan.picks, plan.clue.is_err(), plan.picks[first]);
        let others = plan.total - u32::from(usual.value);
        let read = |gauge| match gauge {
            Gauge::Tokens => (halves / Tokens::CLUE).into(),
            Gauge::Deck => table.deck_left().saturating_sub(first - 1) as i32,
            Gauge::ToldPlay => (action(&usual) == Action::Play).into(),
            Gauge::ToldDiscard => (action(&usual) == Action::Discard).into(),
            Gauge::ToldHold => (action(&usual) == Action::Hold).into(),
            Gauge::Blocked => blocked.into(),
            _ => (gauge.on(table)).unwrap_or_else(|| self.count(gauge, &picks, first)),
        };
        let look =
            std::cell::LazyCell::new(|| self.look(first, taken, self.elsewhere(&picks, first)));
        let mut take = |pick: Pick, rule| {
            let total = others + u32::from(pick.value);
            let clue = self.send(total);
            // With no free rule left, the value stands even if it has no clue.
            let stands = Option::is_none(&rule) || (clue.is_ok() && can_obey(&pick));
            if stands {
                (plan.picks[first], plan.total, plan.clue, plan.rule) = (pick, total, clue, rule);
            }
            stands
        };
        for rule in self
            .in_turn
            .free
            .iter()
            .filter(|it| it.condition.holds(read))
        {
            let mut look = *look;
            if rule.choices == 0 && take(self.usual(&look, Among::NoMove), Some(rule.name)) {
                return;
            }
            while let Some(
                pick @ Pick {
                    named: Some((_, slot)),
                    ..
                },
            ) = self.best(&look, rule.choices, Among::All)
            {
                if take(pick, Some(rule.name)) {
                    return;
                }
                look.fits[slot.index()] = 0;
            }
        }
        if action(&usual) == Action::Discard && !may_discard {
            take(self.usual(&look, Among::NoMove), None);
        }
        plan.withheld = !can_obey(&plan.picks[first]);
    }

    /// The faces that the receivers other than `first` hold and are not to discard.
    fn elsewhere(&self, picks: &Picks, first: usize) -> CardSet {
        if self.in_turn.reads & Traits::ELSEWHERE == 0 {
            return CardSet::EMPTY;
        }
        let mut faces = CardSet::EMPTY;
        for steps in (1..self.rules.players()).filter(|&it| it != first) {
            let (hand, mut called) = (&self.seen.hands[steps], self.calls[steps]);
            if self.responds(steps) {
                called.hear(self.advice(steps, picks[steps].value), hand.len());
            }
            for slot in 0..self.rules.hand_size() {
                let face = CardSet::from_bits(1 << hand.byte(slot));
                faces |= CardSet::only_if(called.discard.bits() >> slot & 1 == 0, face);
            }
        }
        faces
    }

    /// A gauge of the clue with these picks, which leaves the receiver at `apart` out of the count.
    pub(crate) fn count(&self, gauge: Gauge, picks: &Picks, apart: usize) -> i32 {
        // Masks of steps.
        let (mut plays, mut discards, mut busy, mut has_trash, mut queued) =
            (0u8, 0u8, 0u8, 0u8, 0);
        for (steps, called) in self
            .calls
            .iter()
            .enumerate()
            .take(self.rules.players())
            .skip(1)
        {
            let action = self.in_turn.order(picks[steps].value).0;
            plays |= u8::from(action == Action::Play) << steps;
            discards |= u8::from(action == Action::Discard) << steps;
            busy |= u8::from(called.len() > 0) << steps;
            has_trash |= u8::from(!called.discard.is_empty()) << steps;
            queued += called.len() as u32;
        }
        let others = self.responding & !(1 << apart);
        let (plays, idle) = (plays & others, others & !plays & !busy);
        (match gauge {
            Gauge::Queued => queued,
            Gauge::Plays => plays.count_ones(),
            Gauge::NextPlays => u32::from(plays & !busy) >> 1 & 1,
            Gauge::ForcesDiscard => self.free().map_or(0, |it| u32::from(discards >> it & 1)),
            Gauge::Needy => (idle & !discards & !has_trash).count_ones(),
            Gauge::Unlocks => {
                let among = |mask: u8| self.responders().filter(move |it| mask >> it & 1 != 0);
                let told = |down, it: usize| down | self.told(it, picks[it].value, Action::Play);
                let fitting = next(among(plays).fold(self.promised, told)) & self.seen.needed;
                among(idle)
                    .filter(|&it| self.seen.hands[it].faces().meets(fitting))
                    .count() as u32
            }
            _ => 0,
        }) as i32
    }
}
