//! From a failing tuple of classes to real cards: a complete search, within a budget.

use crate::game::{Card, CardSet, Setup};
use crate::hat::Marks;
use crate::verify::classes::{Class, Constraints, Shape, TupleSet};
use crate::verify::clue::{Held, MarkedSetup};
use crate::verify::{Fault, Faults};

/// The search for a table of one tuple.
pub(crate) struct Dealer<'a> {
    pub(crate) set: &'a TupleSet<'a>,
    pub(crate) fault: Fault,
    /// Failures that the table must not have.
    pub(crate) unwanted: Faults,
    /// Only a table smaller than this will do.
    pub(crate) limit: usize,
    /// The cards that may still be tried. At zero, finding nothing proves nothing.
    pub(crate) budget: u64,
}

/// The cards dealt so far, by receiver and slot.
type Hands = Vec<Vec<Option<Held>>>;

impl<'a> Dealer<'a> {
    /// A table of these classes on which the real interpreter shows the fault. `constraints`
    /// has their pins.
    pub(crate) fn find(
        &mut self,
        tuple: &[&'a Class],
        constraints: Constraints,
    ) -> Option<MarkedSetup> {
        self.choose(tuple, &mut Vec::new(), constraints)
    }

    fn spend(&mut self, cards: usize) -> Option<()> {
        self.budget = self.budget.saturating_sub(cards as u64);
        (self.budget > 0).then_some(())
    }

    /// Chooses a shape for each receiver.
    fn choose(
        &mut self,
        tuple: &[&'a Class],
        shapes: &mut Vec<&'a Shape>,
        constraints: Constraints,
    ) -> Option<MarkedSetup> {
        self.spend(1)?;
        if !self.allows(shapes, &constraints) {
            return None;
        }
        let Some(class) = tuple.get(shapes.len()) else {
            self.spend(shapes.len() * self.set.domain.cards.len())?;
            let mut hands = shapes.iter().map(|it| vec![None; it.slots.len()]).collect();
            return self.fill(shapes, &self.order(shapes), &mut hands, constraints);
        };
        let limit = self.limit;
        let mut small_enough = class.shapes.iter().take_while(|it| it.0 < limit);
        small_enough.find_map(|(_, shape)| {
            shapes.push(shape);
            let found = self.choose(tuple, shapes, constraints);
            shapes.pop();
            found
        })
    }

    /// Whether a position with these outlines and constraints can exist, and be small enough.
    fn allows(&self, shapes: &[&Shape], constraints: &Constraints) -> bool {
        let domain = self.set.domain;
        if domain.fixed.is_some() {
            return true;
        }
        let (rules, short) = (
            domain.rules,
            shapes.iter().filter(|it| it.outline.idle).count(),
        );
        let undealt = domain.undealt();
        let marks: usize = shapes.iter().map(|it| it.outline.marks.len()).sum();
        let gone = if short > 0 {
            undealt + short
        } else {
            constraints.gone()
        };
        let still_to_choose = rules.players() - 1 - shapes.len();
        let reserve = rules.players() * usize::from(domain.last_token);
        constraints.gone() + reserve <= undealt + short + still_to_choose
            && gone + marks < self.limit
    }

    /// The cards that a slot may hold, one of each kind.
    fn candidates(&self, shapes: &[&Shape], (hand, slot): (usize, usize)) -> Vec<Held> {
        let (domain, avoid) = (self.set.domain, self.set.avoid()[hand + 1]);
        let allowed = shapes[hand].slots[slot].either() & domain.kinds_before(self.limit);
        let fits = |held: &Held| held.is_in(&allowed) && !avoid.contains(held.card);
        let mut cards: Vec<_> = domain.cards.iter().copied().filter(fits).collect();
        cards.dedup_by_key(|held| (held.card, held.status, held.kept > 1));
        cards
    }

    /// Every slot with its candidates, those with the least choice first.
    fn order(&self, shapes: &[&Shape]) -> Vec<((usize, usize), Vec<Held>)> {
        let places = (0..shapes.len())
            .flat_map(|hand| (0..shapes[hand].slots.len()).map(move |slot| (hand, slot)));
        let mut order: Vec<_> = places.map(|it| (it, self.candidates(shapes, it))).collect();
        order.sort_by_key(|(_, cards)| cards.len());
        order
    }

    fn fill(
        &mut self,
        shapes: &[&Shape],
        order: &[((usize, usize), Vec<Held>)],
        hands: &mut Hands,
        constraints: Constraints,
    ) -> Option<MarkedSetup> {
        let Some((((hand, slot), cards), rest)) = order.split_first() else {
            return self.finish(shapes, hands, &constraints);
        };
        self.spend(cards.len())?;
        let exact = self.set.domain.fixed.is_some();
        let mut options = Vec::new();
        for &held in cards {
            hands[*hand][*slot] = Some(held);
            if let Some(owed) = twins_owed(shapes[*hand], &hands[*hand])
                && let Some(constraints) = &constraints.holding(held, exact)
                && self.allows(shapes, constraints)
            {
                options.push(((owed, constraints.gone()), held));
            }
        }
        options.sort_by_key(|option| option.0);
        let found = options.into_iter().find_map(|(_, held)| {
            hands[*hand][*slot] = Some(held);
            self.fill(shapes, rest, hands, constraints.holding(held, exact)?)
        });
        hands[*hand][*slot] = None;
        found
    }

    /// Adds the stacks, the giver's hand and the deck, and lets the interpreter judge the table.
    fn finish(
        &mut self,
        shapes: &[&Shape],
        hands: &Hands,
        constraints: &Constraints,
    ) -> Option<MarkedSetup> {
        let domain = self.set.domain;
        let (rules, fault, unwanted, limit) = (domain.rules, self.fault, self.unwanted, self.limit);
        let fails = |table: &MarkedSetup| {
            let faults = domain.faults(table);
            faults.contains(fault) && !faults.meets(unwanted)
        };
        let cards = |hand: &Vec<Option<Held>>| -> Vec<Card> {
            hand.iter().flatten().map(|held| held.card).collect()
        };
        if let Some((table, position)) = &domain.fixed {
            let held: Vec<_> = hands.iter().flat_map(cards).collect();
            let mut left = position.unspent();
            held.iter().for_each(|&card| left.remove(CardSet::of(card)));
            let mut table = (*table).clone();
            table.deal(held.into_iter().chain(left.cards()));
            self.spend(100)?;
            return fails(&table).then_some(table);
        }

        let all = [Vec::new()].into_iter().chain(hands.iter().map(cards));
        let mut table = MarkedSetup {
            setup: Setup::new(all.collect(), Vec::new()),
            marks: Marks::NONE,
            calls: Default::default(),
        };
        table.setup.half_tokens = domain.half_tokens();
        table.setup.turns_left = shapes
            .iter()
            .position(|it| it.outline.idle)
            .map(|it| it + 1);
        for (marks, shape) in table.marks.0[1..].iter_mut().zip(shapes) {
            *marks = shape.outline.marks;
        }
        let wanted = rules.hand_size() + rules.players() * usize::from(domain.last_token);
        let stopped = constraints.complete(&mut table, rules, wanted, &mut |table| {
            self.spend(100).is_none() || (table.size(rules) < limit && fails(table))
        });
        (stopped && self.budget > 0).then_some(table)
    }
}

/// The cards of a partly dealt hand that fit only once a second copy joins them. `None` if the
/// hand cannot come to fit its shape.
fn twins_owed(shape: &Shape, hand: &[Option<Held>]) -> Option<usize> {
    let mut owed = 0;
    for (allowed, held) in shape.slots.iter().zip(hand) {
        let Some(held) = held else { continue };
        let copies = hand.iter().flatten().filter(|it| it.card == held.card);
        let is_twin = copies.count() > 1;
        if is_twin || !held.is_in(&allowed.single) {
            held.is_in(&allowed.twin).then_some(())?;
            owed += usize::from(!is_twin);
        }
    }
    (owed <= hand.iter().filter(|it| it.is_none()).count()).then_some(owed)
}
