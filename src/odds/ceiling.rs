//! The packed game as a ceiling on the slower ones, which allow no move that it lacks.

use std::marker::PhantomData;

use super::bounds::{Wins, orders};
use super::memo::Memo;
use super::packed::{Packed, State};
use super::search::{Model, Search, Tally};
use crate::game::{Position, Rules};

pub(super) struct Ceiling<'r> {
    search: Search<Packed>,
    /// Stays empty, as each lane has its own ceiling.
    shared: Memo<<Packed as Model>::Key>,
    /// It serves positions of the rules that it was made for.
    rules: PhantomData<&'r Rules>,
}

impl<'r> Ceiling<'r> {
    pub(super) fn new(rules: &'r Rules, bytes: usize) -> Self {
        let mut search = Search::new(Packed::new(rules, bytes / 8));
        search.memo = Memo::within(bytes / 8 * 7);
        Self {
            search,
            shared: Memo::default(),

            rules: PhantomData,
        }
    }

    /// No more orders are won. The figure is the packed game's own, unless the nodes run out.
    pub(super) fn of(&mut self, position: &Position<'r>, target: u8, tally: &mut Tally) -> Wins {
        let Some(state) = State::new(position, target) else {
            return orders(position.deck_left());
        };
        let search = &mut self.search;
        let room = search.memo.room();
        (search.tally, search.most_entries) = (*tally, search.memo.len() + room);
        let known = search.model.glance(&state, &mut search.tally);
        let wins = search.solve(&self.shared, &state, known, 0).high;
        *tally = Tally {
            limit: tally.limit,
            ..search.tally
        };
        wins
    }
}
