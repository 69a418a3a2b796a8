//! Moves by number, as hanabi-learning-environment has them.

use super::{Clue, Move, Rules, Seat, Slot};

/// Numbers the discards, the plays, the colour clues and then the rank clues. Clues go by receiver,
/// from the seat after the mover.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Numbers {
    pub(crate) players: usize,
    pub(crate) hand: usize,
    pub(crate) colours: usize,
    pub(crate) ranks: usize,
}

impl Numbers {
    pub(crate) fn new(rules: &Rules) -> Self {
        let colours = rules.variant().clues().filter_map(|clue| match clue {
            Clue::Colour(colour) => Some(usize::from(colour) + 1),
            Clue::Rank(_) => None,
        });
        Self {
            players: rules.players(),
            hand: rules.hand_size(),
            colours: colours.max().unwrap_or(0),
            ranks: rules.variant().top_rank().number().into(),
        }
    }

    /// How many there are. JaxMARL gives the next number to doing nothing.
    #[inline]
    pub(crate) fn count(self) -> usize {
        self.first_rank() + (self.players - 1) * self.ranks
    }

    #[inline]
    fn first_rank(self) -> usize {
        2 * self.hand + (self.players - 1) * self.colours
    }

    /// A move's number. A play from the deck has none.
    #[inline]
    pub(crate) fn of(self, mover: Seat, action: Move) -> Option<usize> {
        let skipped = |to: Seat| match to > mover {
            true => to.index() - mover.index() - 1,
            false => to.index() + self.players - mover.index() - 1,
        };
        Some(match action {
            Move::Discard(slot) => slot.index(),
            Move::Play(slot) => self.hand + slot.index(),
            Move::Clue(to, Clue::Colour(colour)) => {
                2 * self.hand + skipped(to) * self.colours + usize::from(colour)
            }
            Move::Clue(to, Clue::Rank(rank)) => {
                self.first_rank() + skipped(to) * self.ranks + usize::from(rank) - 1
            }
            Move::PlayDeck => return None,
        })
    }

    /// The move of a number, which may yet be illegal.
    pub(crate) fn action(self, mover: Seat, number: i64) -> Result<Move, String> {
        let (players, last) = (self.players, self.count() - 1);
        (self.known(mover, number))
            .ok_or_else(|| format!("with {players} players the actions run from 0 to {last}"))
    }

    /// The same, without the cause.
    #[inline(always)]
    pub(crate) fn known(self, mover: Seat, number: i64) -> Option<Move> {
        let number = usize::try_from(number)
            .ok()
            .filter(|&it| it < self.count())?;
        if number < 2 * self.hand {
            return Some(match number.checked_sub(self.hand) {
                Some(slot) => Move::Play(Slot::new(slot)),
                None => Move::Discard(Slot::new(number)),
            });
        }
        let is_rank = number >= self.first_rank();
        let (first, each) = match is_rank {
            true => (self.first_rank(), self.ranks as u8),
            false => (2 * self.hand, self.colours as u8),
        };
        let (skipped, value) = ((number - first) as u8 / each, (number - first) as u8 % each);
        let to = mover.index() + 1 + usize::from(skipped);
        let clue = if is_rank {
            Clue::Rank(value + 1)
        } else {
            Clue::Colour(value)
        };
        Some(Move::Clue(
            Seat::new(to.min(to.wrapping_sub(self.players))),
            clue,
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Options, Variant};

    #[test]
    fn each_number_is_one_move_and_every_clue_has_a_number() {
        let names = ["standard", "rainbow", "black", "Pink (6 Suits)"];
        let variants = names.map(|name| Variant::named(name).unwrap());
        for variant in variants.into_iter().chain(Variant::custom(4, &[3, 2, 1])) {
            for players in 2..=6 {
                let rules = Rules::new(variant.clone(), players, Options::DEFAULT).unwrap();
                let numbers = Numbers::new(&rules);
                for mover in rules.seats() {
                    let moves = (0..).map_while(|it| numbers.action(mover, it).ok());
                    let moves = Vec::from_iter(moves);
                    let back = moves.iter().map(|&it| numbers.of(mover, it).unwrap());
                    assert!(back.eq(0..numbers.count()));
                    let mut clues = (rules.seats().filter(|&to| to != mover))
                        .flat_map(|to| variant.clues().map(move |clue| Move::Clue(to, clue)));
                    assert!(clues.all(|clue| moves.contains(&clue)));
                }
            }
        }
    }
}
