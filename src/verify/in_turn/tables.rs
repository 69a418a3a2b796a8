//! Real tables with their called cards: random ones of a given size, or all of a small deck.

use crate::game::{
    Card, CardSet, Copies, Position, Rank, Rules, Setup, Shuffler, Slot, Slots, Suit, Tokens,
};
use crate::hat::in_turn::{Calls, InTurn, Traits};
use crate::hat::{Action, Code, Gauge, Marks, Place};
use crate::verify::blocked::Blocked;
use crate::verify::clue::{MarkedSetup, queues_fit};
use crate::verify::count::{each_deal, sequences};

/// What a code can tell apart of a table, besides its cards and queues.
pub(super) struct Tables<'a> {
    rules: &'a Rules,
    in_turn: &'a InTurn,
    /// The calls that it reads. `Nothing` stands for a card that is known not to be critical.
    calls: Vec<Action>,
    /// From the most. With neither a token to spare nor room for one, a first responder has no choice.
    tokens: Vec<u8>,
    strikes: std::ops::Range<u8>,
}

impl<'a> Tables<'a> {
    pub(super) fn new(code: &Code, in_turn: &'a InTurn, rules: &'a Rules) -> Self {
        let counts_open = code.meanings().any(|it| matches!(it.place, Place::Open(_)));
        let reads = (in_turn.choices.iter()).fold(in_turn.reads, |all, it| all | it.unless);
        let asks = |gauge| in_turn.free.iter().any(|it| it.condition.reads(gauge));
        let of_discards = Traits::TO_DISCARD | Traits::TWIN | Traits::REPEAT | Traits::ELSEWHERE;
        let calls = [
            (Action::Play, true),
            (
                Action::Discard,
                counts_open || reads & of_discards != 0 || asks(Gauge::Needy),
            ),
            (Action::Hold, counts_open || reads & Traits::TO_HOLD != 0),
            (Action::Nothing, counts_open && in_turn.obvious),
        ];
        Self {
            rules,
            in_turn,
            calls: calls.into_iter().filter(|it| it.1).map(|it| it.0).collect(),
            tokens: (1..=8)
                .rev()
                .filter(|&it| it == 8 || (it == 1 && in_turn.obeys) || asks(Gauge::Tokens))
                .collect(),
            strikes: 0..if asks(Gauge::Strikes) || asks(Gauge::Lives) {
                rules.options().strikes
            } else {
                1
            },
        }
    }

    /// The most cards that can be played or discarded before a clue.
    pub(super) fn most_gone(&self) -> usize {
        let players = self.rules.players();
        self.rules.variant().deck_size() - players * self.rules.hand_size() + players - 1
    }

    /// The calls with one more, if the card has none and the queues allow it.
    fn with_call(
        &self,
        position: &Position,
        mut calls: Calls,
        (steps, slot): (usize, Slot),
        action: Action,
    ) -> Option<Calls> {
        let called = &mut calls[steps];
        let has_a_turn = position.turns_left().is_none_or(|it| steps < it);
        (has_a_turn && !(called.any() | called.safe).contains(slot)).then_some(())?;
        match action {
            Action::Nothing => called.safe |= Slots::of(slot),
            _ => called.call(action, slot),
        }
        (called.len() <= self.in_turn.queue).then_some(calls)
    }

    /// A table of at most this size, in which each receiver who has any holds one of the `planted` hands. Its cards are
    /// often alike, since failures turn on that.
    pub(super) fn random(
        &self,
        size: usize,
        planted: &[Blocked],
        shuffler: &mut Shuffler,
    ) -> Option<MarkedSetup> {
        let (rules, variant) = (self.rules, self.rules.variant());
        let (players, hand_size) = (rules.players(), rules.hand_size());
        let mut below = |bound: usize| shuffler.below(bound as u32) as usize;
        let calls = below(2) * below(size.min(2 * hand_size) + 1);
        let gone = (size - calls).min(self.most_gone());
        let (likeness, plays) = (below(4), [0, gone, below(gone + 1)][below(3)]);
        let mut left = variant.copies();
        let mut drawn = Vec::new();
        let mut draw = |among: CardSet, below: &mut dyn FnMut(usize) -> usize| {
            let like =
                (below(4) < likeness && !drawn.is_empty()).then(|| drawn[below(drawn.len())]);
            let liked = like.map_or(CardSet::ALL, |card| {
                let face = CardSet::of(card);
                [
                    face,
                    face.successors(),
                    CardSet::of_suit(card.suit()),
                    CardSet::of_rank(card.rank()),
                ][below(4)]
            });
            let faces = [among & liked, among]
                .into_iter()
                .map(|it| it & left.any())
                .find(|it| !it.is_empty())?;
            let card = faces.iter().nth(below(faces.len()))?;
            left = left.without(card);
            drawn.push(card);
            Some(card)
        };

        let short = (gone + players * hand_size).saturating_sub(variant.deck_size());
        let len = |steps| hand_size - usize::from(steps >= players - short);
        let mut hands = vec![Vec::new(); players];
        for (steps, hand) in hands.iter_mut().enumerate().filter(|it| len(it.0) > 0) {
            let fitting = Vec::from_iter(
                planted
                    .iter()
                    .filter(|it| it.steps == steps && it.fills(rules, len(steps))),
            );
            if let Some(blocked) = (!fitting.is_empty()).then(|| fitting[below(fitting.len())]) {
                draw(CardSet::of(blocked.focus), &mut below)?;
                let others = (1..len(steps)).map(|_| draw(blocked.others, &mut below));
                hand.extend(blocked.hand(&others.collect::<Option<Vec<_>>>()?).cards());
            }
        }
        let mut stacks = vec![0; variant.suits()];
        for taken in 0..gone {
            let fitting = variant
                .faces()
                .iter()
                .filter(|it| it.rank().number() == stacks[it.suit().index()] + 1);
            match (taken < plays)
                .then(|| draw(fitting.collect(), &mut below))
                .flatten()
            {
                Some(card) => stacks[card.suit().index()] += 1,
                None => _ = draw(CardSet::ALL, &mut below)?,
            }
        }
        for (steps, hand) in hands.iter_mut().enumerate().rev() {
            while hand.len() < len(steps) {
                hand.push(draw(CardSet::ALL, &mut below)?);
            }
        }
        let mut setup = Setup::new(hands, left.cards().collect());
        setup.turns_left = setup.deck.is_empty().then(|| 1 + below(players - short));
        let tokens = [8, self.tokens[below(self.tokens.len())]][below(2)];
        (setup.stacks, setup.half_tokens) = (stacks, tokens * Tokens::CLUE);
        setup.strikes = below(self.strikes.len()) as u8;

        let mut table = MarkedSetup {
            setup,
            marks: Marks::NONE,
            calls: Calls::default(),
        };
        let position = (calls > 0).then(|| table.position(rules));
        for position in position
            .iter()
            .flat_map(|it| std::iter::repeat_n(it, calls))
        {
            let attempt = |_| {
                let place = (1 + below(players - 1), Slot::new(below(hand_size)));
                let action = self.calls[below(2) * below(self.calls.len())];
                self.with_call(position, table.calls, place, action)
                    .filter(|it| queues_fit(position, it))
            };
            table.calls = (0..8).find_map(attempt).unwrap_or(table.calls);
        }
        Some(table)
    }

    /// The tables that have one call, one discard or one played card fewer, or all the tokens.
    pub(super) fn simpler(&self, table: &MarkedSetup) -> Vec<MarkedSetup> {
        let (position, mut all) = (table.position(self.rules), Vec::new());
        let mut add = |edit: &dyn Fn(&mut MarkedSetup)| {
            let mut table = table.clone();
            edit(&mut table);
            let is_real = table
                .setup
                .position(self.rules)
                .is_ok_and(|it| queues_fit(&it, &table.calls));
            all.extend(is_real.then_some(table));
        };
        for (steps, called) in table.calls.iter().enumerate() {
            (called.any() | called.safe)
                .iter()
                .for_each(|slot| add(&|it| it.calls[steps].forget(slot)));
        }
        for (card, is_top) in
            (position.discards().map(|it| (it, false))).chain(position.tops().map(|it| (it, true)))
        {
            add(&|MarkedSetup { setup, .. }| {
                setup.stacks[card.suit().index()] -= u8::from(is_top);
                match setup
                    .hands
                    .iter_mut()
                    .find(|it| it.len() < self.rules.hand_size())
                {
                    Some(hand) => hand.push(card),
                    None => {
                        setup.deck.push(card);
                        setup.turns_left = None;
                    }
                }
            });
        }
        if table.setup.half_tokens < Tokens::FULL || table.setup.strikes > 0 {
            add(&|it| (it.setup.half_tokens, it.setup.strikes) = (Tokens::FULL, 0));
        }
        all
    }

    /// Whether the deck is small enough for [`Self::each`] to stand a chance.
    pub(super) fn are_few(&self) -> bool {
        let slots = (self.rules.players() - 1) * self.rules.hand_size();
        sequences(self.rules.variant().copies(), slots) <= 20_000.0
    }

    /// Visits every table for as long as `visit` returns true, and says whether it always did.
    /// The giver's cards are the first that are left, since no value reads them.
    pub(super) fn each(&self, visit: &mut dyn FnMut(&MarkedSetup, &Position) -> bool) -> bool {
        let variant = self.rules.variant();
        let heights = vec![usize::from(variant.top_rank().number()) + 1; variant.suits()];
        odometer(&heights, &mut |stacks| {
            let played = (0..).zip(stacks).flat_map(|(suit, &height)| {
                (1..=height).map(move |it| Card::new(Suit::new(suit), Rank::new(it as u8)))
            });
            let unplayed = played.fold(variant.copies(), Copies::without);
            let counts = Vec::from_iter(
                variant
                    .faces()
                    .iter()
                    .map(|it| usize::from(unplayed.count(it)) + 1),
            );
            odometer(&counts, &mut |discards| {
                let gone = variant
                    .faces()
                    .iter()
                    .zip(discards)
                    .flat_map(|(card, &count)| std::iter::repeat_n(card, count));
                self.each_with(stacks, gone.fold(unplayed, Copies::without), visit)
            })
        })
    }

    fn each_with(
        &self,
        stacks: &[usize],
        left: Copies,
        visit: &mut dyn FnMut(&MarkedSetup, &Position) -> bool,
    ) -> bool {
        let (players, size) = (self.rules.players(), self.rules.hand_size());
        let cards = left.total(CardSet::ALL) as usize;
        let (deck, short) = (
            cards.saturating_sub(players * size),
            (players * size).saturating_sub(cards),
        );
        let ends = (1..=players).filter(|&turns| deck == 0 || turns == players);
        // Any of those who have had their last turn may be the ones who are short of a card.
        let shapes = ends.flat_map(|turns| {
            (0..1usize << players)
                .filter(move |it| it.count_ones() as usize == short && it % (1 << turns) == 0)
                .map(move |it| (turns, it))
        });
        { shapes }.all(|(turns, shorts)| {
            let blank = |len| vec![Card::from_index(0); len];
            let mut setup = Setup::new(
                (0..players)
                    .map(|it| blank(size - (shorts >> it & 1)))
                    .collect(),
                blank(deck),
            );
            (setup.stacks, setup.turns_left) = (
                stacks.iter().map(|&it| it as u8).collect(),
                (deck == 0).then_some(turns),
            );
            let mut table = MarkedSetup {
                setup,
                marks: Marks::NONE,
                calls: Calls::default(),
            };
            each_deal(
                left,
                cards - deck - size,
                &mut Vec::new(),
                1,
                &mut |held, rest, _| {
                    table.deal(held.iter().copied().chain(rest.cards()));
                    let mut counters = self
                        .tokens
                        .iter()
                        .flat_map(|&tokens| self.strikes.clone().map(move |it| (tokens, it)));
                    counters.all(|(tokens, strikes)| {
                        (table.setup.half_tokens, table.setup.strikes) =
                            (tokens * Tokens::CLUE, strikes);
                        let position = table.position(self.rules);
                        position.is_over() || self.each_call(&position, &mut table, (1, 0), visit)
                    })
                },
            )
        })
    }

    /// Adds in every way the calls of the hands from `steps` on: a queue, in any order, and then
    /// the other calls of each slot from `slot`.
    fn each_call(
        &self,
        position: &Position,
        table: &mut MarkedSetup,
        (steps, slot): (usize, usize),
        visit: &mut dyn FnMut(&MarkedSetup, &Position) -> bool,
    ) -> bool {
        let (size, before) = (self.rules.hand_size(), table.calls);
        if steps == self.rules.players() {
            return !queues_fit(position, &before) || visit(table, position);
        }
        let is_needed = |it: &usize| {
            let hand = position.hand(self.rules.after(position.mover(), steps));
            hand.cards()
                .nth(*it)
                .is_some_and(|card| position.needed().contains(card))
        };
        let next = if slot + 1 == size {
            (steps + 1, 0)
        } else {
            (steps, slot + 1)
        };
        let queue = (0..size)
            .filter(|it| slot == 0 && is_needed(it))
            .map(|it| (it, Action::Play, (steps, 0)));
        let others = self.calls[1..].iter().map(|&action| (slot, action, next));
        let goes_on = self.each_call(position, table, next, visit)
            && queue.chain(others).all(|(slot, action, next)| {
                let Some(calls) =
                    self.with_call(position, before, (steps, Slot::new(slot)), action)
                else {
                    return true;
                };
                table.calls = calls;
                self.each_call(position, table, next, visit)
            });
        table.calls = before;
        goes_on
    }
}

/// Visits every list of numbers below these bounds, for as long as `visit` returns true.
fn odometer(bounds: &[usize], visit: &mut dyn FnMut(&[usize]) -> bool) -> bool {
    let mut digits = vec![0; bounds.len()];
    while visit(&digits) {
        let Some(place) = (0..bounds.len()).find(|&it| digits[it] + 1 < bounds[it]) else {
            return true;
        };
        digits[..place].fill(0);
        digits[place] += 1;
    }
    false
}
