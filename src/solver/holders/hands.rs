//! What the choices say of the hands, turn by turn.

use super::graph::Layer;
use super::problem::{Choices, Problem, Source};
use super::states::{Seats, States};
use crate::game::{Card, CardSet, MAX_PLAYERS};

/// A draw that may be the source of its card.
#[derive(Clone, Copy)]
pub(super) struct Draw {
    pub(super) card: Card,
    pub(super) source: Source,
    /// Who may play the card before this draw.
    pub(super) earlier_seats: Seats,
    /// Whether the card has no other source.
    pub(super) is_sole: bool,
}

/// The hands before one turn.
#[derive(Clone, Copy, Default)]
pub(super) struct Hands {
    /// The cards that are sure to be *kept* in a hand, for as long as they are needed: those with no
    /// source still to come.
    pub(super) kept: CardSet,
    /// Those of them that have one seat left.
    kept_by: [CardSet; MAX_PLAYERS],
    /// The draw of the turn before.
    pub(super) draw: Option<Draw>,
}

impl Hands {
    /// Whether room is short anywhere in a layer. If it is, this drops the states of the vertices
    /// whose kept cards do not fit, and finds those in which the mover has a slot beside them.
    #[inline(always)]
    pub(super) fn restrict(
        &self,
        problem: &Problem,
        layer: Layer,
        turn: usize,
        arrived: &mut [States],
        with_room: &mut [States],
    ) -> bool {
        let (order, size, slots) = (problem.order, problem.hand_size, problem.slots());
        let may_fill = |cards: CardSet, slots| (cards & layer.need).len() >= slots;
        let full = (0..)
            .zip(self.kept_by)
            .filter(|&(_, cards)| may_fill(cards, size));
        let crowded = may_fill(self.kept, slots - 1);
        if !crowded && full.clone().next().is_none() {
            return false;
        }
        for (with_room, states) in with_room.iter_mut().zip(&*arrived) {
            *with_room = states.after_passes();
        }
        for (seat, cards) in full {
            let others = order.to_move(order.everyone() & !(1u8 << seat));
            for ((states, with_room), vertex) in
                arrived.iter_mut().zip(&mut *with_room).zip(layer.vertices)
            {
                let held = (cards & vertex.need).len();
                let fits = States::all_if(held <= size);
                *states &= fits;
                *with_room &=
                    (others[usize::from(vertex.phase) % 8] | States::all_if(held < size)) & fits;
            }
        }
        if crowded {
            let drawn: CardSet = self.draw.map(|draw| draw.card).into_iter().collect();
            for ((states, with_room), vertex) in
                arrived.iter_mut().zip(with_room).zip(layer.vertices)
            {
                let held = self.kept & vertex.need;
                *states &= States::all_if(held.len() <= slots);
                *with_room &= States::all_if(held.len() < slots);
                // The one spare slot holds the card just drawn, so only its holder has room.
                if held.len() + 1 == slots && turn > 0 && !held.meets(drawn) {
                    *with_room &= order.after_a_round(*states);
                }
            }
        }
        true
    }
}

/// Fills `hands` for each turn and the end.
#[inline(always)]
pub(super) fn lay_out(problem: &Problem, choices: &Choices, hands: &mut Vec<Hands>) {
    hands.clear();
    hands.resize(problem.turns + 1, Hands::default());
    for card in problem.root.need.iter() {
        let sources = problem.sources(card).filter(|&source| choices[source] != 0);
        let (mut seats, mut last) = (0, 0);
        for source in sources {
            if let Some(draw) = &mut hands[last].draw {
                draw.is_sole = false;
            }
            last = source.arrival();
            hands[last].draw = (last > 0).then_some(Draw {
                card,
                source,
                earlier_seats: seats,
                is_sole: seats == 0,
            });
            seats |= choices[source];
        }
        hands[last].kept |= CardSet::of(card);
        if seats.is_power_of_two() {
            hands[last].kept_by[seats.ilog2() as usize] |= CardSet::of(card);
        }
    }
    let mut so_far = Hands::default();
    for hands in hands {
        so_far.kept |= hands.kept;
        (so_far.kept_by.iter_mut().zip(hands.kept_by)).for_each(|(all, new)| *all |= new);
        (hands.kept, hands.kept_by) = (so_far.kept, so_far.kept_by);
    }
}
