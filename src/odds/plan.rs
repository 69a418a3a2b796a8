//! A best way to play an ending: what to do after each draw.

use super::chance::Chance;
use super::draws::{Kinds, after, each_draw, result, waste};
use super::table::Odds;
use crate::game::{Card, Move, Position};

/// The part of a plan between two draws.
pub(crate) struct Branch<'r> {
    /// The cards drawn so far, each with whether it was trash by then.
    pub(crate) draws: Vec<(Card, bool)>,
    /// The chance of those draws.
    pub(crate) share: f64,
    pub(crate) position: Position<'r>,
    pub(crate) chance: Chance,
    /// The moves up to the next draw of an unknown card, or to the target. None if it is lost.
    pub(crate) moves: Vec<Move>,
    /// Whether draws follow for which the plan has no branch.
    pub(crate) goes_on: bool,
}

impl<'r> Odds<'r> {
    /// Up to `most` branches, for the likeliest draws, each before those that follow it. It is empty
    /// unless the budget settles the first.
    pub(crate) fn plan(
        &mut self,
        position: &Position<'r>,
        target: u8,
        most: usize,
    ) -> Vec<Branch<'r>> {
        let Some((root, next)) = self.branch(*position, target, Vec::new(), 1.0) else {
            return Vec::new();
        };
        // Each branch with its place in the tree, and the positions that follow it.
        let mut plan = vec![(Vec::new(), root, next)];
        loop {
            let open = plan.iter().enumerate().filter(|(_, it)| !it.2.is_empty());
            let likeliest = open.min_by(|(_, a), (_, b)| b.1.share.total_cmp(&a.1.share));
            let Some((index, _)) = likeliest.filter(|(_, it)| plan.len() + it.2.len() <= most)
            else {
                break;
            };
            let (next, (place, parent, _)) = (std::mem::take(&mut plan[index].2), &plan[index]);
            let copies: u64 = next.iter().map(|it| it.0).sum();
            let child = |(number, (ways, draw, position)): (usize, Draw<'r>)| {
                let (draws, share) = (
                    [&parent.draws[..], &[draw]].concat(),
                    parent.share * ways as f64 / copies as f64,
                );
                let (branch, next) = self.branch(position, target, draws, share)?;
                Some(([&place[..], &[number]].concat(), branch, next))
            };
            let Some(children) = next
                .into_iter()
                .enumerate()
                .map(child)
                .collect::<Option<Vec<_>>>()
            else {
                break;
            };
            plan[index].1.goes_on = false;
            plan.extend(children);
        }
        plan.sort_by(|a, b| a.0.cmp(&b.0));
        plan.into_iter().map(|it| it.1).collect()
    }

    fn branch(
        &mut self,
        start: Position<'r>,
        target: u8,
        draws: Vec<(Card, bool)>,
        share: f64,
    ) -> Option<(Branch<'r>, Vec<Draw<'r>>)> {
        let chance = self.exact(&start, target, None)?;
        let (mut position, mut moves, mut next) = (start, Vec::new(), Vec::new());
        while !chance.is_nil() && next.is_empty() && result(&position, target).is_none() {
            let action = self.best_move(&position, target)?;
            moves.push(action);
            // The card that is played may make its twin trash.
            let (kinds, then) = (Kinds::new(&position), after(&position, action));
            each_draw(
                &position,
                action,
                |card| kinds.of(&then, card),
                |ways, stacked| {
                    let top = stacked
                        .deck()
                        .first()
                        .map(|&card| (card, then.trash().contains(card)));
                    next.extend(top.map(|top| (ways, top, after(stacked, action))));
                },
            );
            if next.len() < 2 || result(&then, target).is_some() {
                next.clear();
            }
            position = then;
        }
        next.reverse();
        let goes_on = !next.is_empty();
        Some((
            Branch {
                draws,
                share,
                position: start,
                chance,
                moves,
                goes_on,
            },
            next,
        ))
    }

    /// Of the moves that keep the position's chance, the one that gives up the least. `None` if the
    /// budget leaves that open.
    pub(crate) fn best_move(&mut self, position: &Position<'r>, target: u8) -> Option<Move> {
        let chance = self.exact(position, target, None)?;
        let mut moves = Vec::from_iter(position.distinct_moves());
        moves.sort_by_key(|&it| waste(position, it));
        moves
            .into_iter()
            .find(|&it| self.exact(position, target, Some(it)) == Some(chance))
    }
}

/// The copies of a kind of card, one of them with whether it is trash, and the position that it leaves.
type Draw<'r> = (u64, (Card, bool), Position<'r>);
