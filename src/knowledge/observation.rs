//! One seat's view as the bits of hanabi-learning-environment's `vectorized` observation.

use crate::game::{
    Card, CardSet, Clue, Event, MAX_HAND, MAX_PLAYERS, Move, Numbers, Outcome, Rank, Rules, Seat,
    Slots, Suit, Table, Tokens, View,
};

const TOKENS: usize = (Tokens::FULL / Tokens::CLUE) as usize;
const CLUES: usize = Suit::COUNT + Rank::COUNT;

/// What everyone remembers, and an observation needs beside the view. It is kept in the
/// observation's own bits, since it is read more often than it changes.
#[derive(Clone, Copy)]
pub(crate) struct Remembered {
    /// For each card, the faces that literal clues leave, and then the clues that touched it. A spare
    /// place holds the card to be drawn.
    cards: [[u64; MAX_HAND + 1]; MAX_PLAYERS],
    discards: u64,
    /// The last move, and whether it brought a token.
    last: Option<(Event, bool)>,
}

/// The layout of an observation under some rules.
pub(crate) struct Encoding {
    pub(crate) numbers: Numbers,
    /// The bits of an observation.
    pub(crate) len: usize,
    faces: usize,
    undealt: usize,
    /// By face: its bit among the faces, which go by suit, and its first bit among the discards.
    places: [(u8, u8); 32],
    /// The colours and then the ranks.
    clues: [ClueBits; CLUES],
}

#[derive(Clone, Copy, Default)]
struct ClueBits {
    touches: CardSet,
    /// The same, by suit.
    faces: u64,
    may_be_empty: bool,
}

impl Encoding {
    /// The bytes past an observation's end that writing it may set to zero.
    pub(crate) const SLACK: usize = 64;

    pub(crate) fn new(rules: &Rules) -> Self {
        let (variant, numbers) = (rules.variant(), Numbers::new(rules));
        let Numbers {
            players,
            hand,
            colours,
            ranks,
        } = numbers;
        let (faces, deck) = (variant.suits() * ranks, variant.deck_size());
        let (mut places, mut earlier) = ([(0, 0); 32], 0);
        for place in 0..faces {
            let rank = Rank::new((place % ranks) as u8 + 1);
            let card = Card::new(Suit::new(place / ranks), rank);
            places[card.index()] = (place as u8, earlier);
            earlier += variant.copies().count(card);
        }
        let mut clues = [ClueBits::default(); CLUES];
        for clue in variant.clues() {
            let touches = variant.touched_by(clue).unwrap_or_default();
            clues[place_of(numbers, clue)] = ClueBits {
                touches,
                faces: touches.iter().map(|it| 1 << places[it.index()].0).sum(),
                may_be_empty: rules.options().empty_clues || touches.is_empty(),
            };
        }
        let undealt = deck - players * hand;
        let hands = (players - 1) * hand * faces + players;
        let board = undealt + faces + TOKENS + usize::from(rules.options().strikes);
        let last_move = 2 * players + 4 + colours + ranks + 2 * hand + faces + 2;
        let knowledge = players * hand * (faces + colours + ranks);
        Self {
            numbers,
            len: hands + board + deck + last_move + knowledge,
            faces,
            undealt,
            places,
            clues,
        }
    }

    /// What is remembered before the first move.
    pub(crate) fn opening(&self) -> Remembered {
        Remembered {
            cards: [[ones(self.faces); MAX_HAND + 1]; MAX_PLAYERS],
            discards: 0,
            last: None,
        }
    }

    /// Follows a move from this table.
    #[inline]
    pub(crate) fn follow(&self, remembered: &mut Remembered, before: &Table, event: &Event) {
        let mut gains = false;
        if let (Move::Clue(to, clue), Outcome::Clued(touched)) = (event.action, event.outcome) {
            let place = place_of(self.numbers, clue);
            let (faces, named) = (self.clues[place].faces, 1 << (self.faces + place));
            let cards = &mut remembered.cards[to.index()][..self.numbers.hand];
            for (slot, card) in cards.iter_mut().enumerate() {
                let is_touched = u64::from(touched.bits() >> slot & 1).wrapping_neg();
                let ruled_out = faces ^ (is_touched & ones(self.faces));
                *card = *card & !ruled_out | named & is_touched;
            }
        } else if let (Some(slot), Some(card)) = (event.slot(), event.card()) {
            let cards = &mut remembered.cards[event.seat.index()];
            for place in 0..MAX_HAND {
                cards[place] = cards[place + usize::from(place >= slot.index())];
            }
            let is_played = matches!(event.outcome, Outcome::Played(_));
            let lost = self.places[card.index() % 32].1 + before.discarded(card);
            remembered.discards |= u64::from(!is_played) << lost;
            gains = is_played
                && card.rank() == before.rules().variant().top_rank()
                && before.half_tokens() < Tokens::FULL;
        }
        remembered.last = Some((*event, gains));
    }

    #[inline]
    fn place(&self, card: Card) -> usize {
        self.places[card.index() % 32].0.into()
    }

    /// Writes what this seat observes, a byte for each bit, at the start of bytes that are zero.
    /// There must be [`Self::SLACK`] more of them.
    #[inline]
    pub(crate) fn write(&self, view: &View, remembered: &Remembered, bytes: &mut [u8]) {
        let (
            rules,
            Numbers {
                hand,
                colours,
                ranks,
                ..
            },
        ) = (view.rules(), self.numbers);
        let seats = (0..rules.players()).map(|steps| rules.after(view.seat(), steps));
        let mut row = Row { bytes, at: 0 };

        for (_, cards) in view.others() {
            (cards.cards()).for_each(|card| row.one_of(self.place(card), self.faces));
            row.at += (hand - cards.len()) * self.faces;
        }
        (seats.clone()).for_each(|seat| row.bits::<1>((view.hand_len(seat) < hand).into(), 1));

        let strikes = rules.options().strikes;
        row.bits::<8>(ones(view.deck_left()), self.undealt);
        let tops = view.played() - view.played().predecessors();
        let tops = tops.iter().map(|card| 1 << self.place(card));
        row.bits::<4>(tops.sum(), self.faces);
        row.bits::<1>(ones(view.tokens().into()), TOKENS);
        row.bits::<8>(ones((strikes - view.strikes()).into()), strikes.into());

        // A card that a referee has set aside is not lost.
        let last_copy =
            |card: Card| 1 << (self.places[card.index() % 32].1 + view.discarded(card) - 1);
        let aside: u64 = view.aside().iter().map(last_copy).sum();
        row.bits::<8>(remembered.discards - aside, rules.variant().deck_size());

        self.last_move(view, remembered.last, &mut row);

        let width = self.faces + colours + ranks;
        for seat in seats {
            let held = view.hand_len(seat);
            (remembered.cards[seat.index()][..held].iter())
                .for_each(|&card| row.bits::<6>(card, width));
            row.at += (hand - held) * width;
        }
        debug_assert_eq!(row.at, self.len);
    }

    #[inline]
    fn last_move(&self, view: &View, last: Option<(Event, bool)>, row: &mut Row) {
        let Numbers {
            players,
            hand,
            colours,
            ranks,
        } = self.numbers;
        let (clue_width, card_width) = (players + colours + ranks + hand, hand + self.faces + 2);
        let Some((event, gained)) = last else {
            row.at += players + 4 + clue_width + card_width;
            return;
        };
        // The receiver too counts from the observer, whatever the environment's comment says.
        let seat = |seat: Seat| view.rules().distance(view.seat(), seat);
        row.one_of(seat(event.seat), players);
        if let (Move::Clue(to, clue), Outcome::Clued(touched)) = (event.action, event.outcome) {
            row.one_of(2 + usize::from(matches!(clue, Clue::Rank(_))), 4);
            row.one_of(seat(to), players);
            row.one_of(place_of(self.numbers, clue), colours + ranks);
            row.bits::<1>(touched.bits().into(), hand);
            row.at += card_width;
        } else {
            row.one_of(matches!(event.action, Move::Discard(_)).into(), 4);
            row.at += clue_width;
            row.bits::<1>(
                event.slot().map_or(Slots::EMPTY, Slots::of).bits().into(),
                hand,
            );
            row.one_of(event.card().map_or(0, |card| self.place(card)), self.faces);
            let scored = matches!(event.outcome, Outcome::Played(_));
            row.bits::<1>(u64::from(scored) | u64::from(gained) << 1, 2);
        }
    }

    /// Marks the legal moves of the mover's view by their numbers, unless the game is over. It holds
    /// for the variants that players can be given.
    #[inline]
    pub(crate) fn mark_legal(&self, view: &View, row: &mut [bool]) {
        let Numbers {
            players,
            hand,
            colours,
            ranks,
        } = self.numbers;
        if view.is_over() {
            return;
        }
        let (cards, clues) = row.split_at_mut(2 * hand);
        let (held, may_discard) = (view.hand_len(view.seat()), view.may_discard());
        for slot in 0..held {
            (cards[slot], cards[hand + slot]) = (may_discard, true);
        }
        let (has_token, first_rank) = (view.tokens() > 0, (players - 1) * colours);
        for (skipped, (_, cards)) in view.others().enumerate() {
            let faces = cards.faces();
            let mut mark = |first: usize, kind: &[ClueBits]| {
                for (cell, clue) in clues[first..].iter_mut().zip(kind) {
                    *cell = has_token & (clue.may_be_empty | clue.touches.meets(faces));
                }
            };
            mark(skipped * colours, &self.clues[..colours]);
            mark(
                first_rank + skipped * ranks,
                &self.clues[colours..][..ranks],
            );
        }
    }
}

/// A clue's place among the colours and then the ranks.
#[inline]
fn place_of(numbers: Numbers, clue: Clue) -> usize {
    match clue {
        Clue::Colour(colour) => colour.into(),
        Clue::Rank(rank) => numbers.colours + usize::from(rank) - 1,
    }
}

/// So many ones from the lowest bit, up to 64.
#[inline]
fn ones(count: usize) -> u64 {
    ((1u128 << count) - 1) as u64
}

struct Row<'a> {
    bytes: &'a mut [u8],
    at: usize,
}

impl Row<'_> {
    #[inline(always)]
    fn one_of(&mut self, place: usize, width: usize) {
        self.bytes[self.at + place] = 1;
        self.at += width;
    }

    /// Writes a field that fits in `BYTES`, and zeros over what is yet to be written.
    #[inline(always)]
    fn bits<const BYTES: usize>(&mut self, field: u64, width: usize) {
        static SPREAD: [[u8; 8]; 256] = {
            let (mut table, mut bit) = ([[0; 8]; 256], 0);
            while bit < 8 * 256 {
                table[bit / 8][bit % 8] = ((bit / 8) >> (bit % 8)) as u8 & 1;
                bit += 1;
            }
            table
        };
        let (eights, _) = self.bytes[self.at..][..8 * BYTES].as_chunks_mut();
        for (eight, byte) in eights.iter_mut().zip(field.to_le_bytes()) {
            *eight = SPREAD[usize::from(byte)];
        }
        self.at += width;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Deal, Options, Position, Shuffler, Variant};
    use crate::knowledge::Clued;

    /// The standard deck is held to the environment itself, in `tests/python`.
    #[test]
    fn on_any_deck_the_bits_are_those_of_the_engine_and_the_literal_clues() {
        let names = [
            "standard",
            "rainbow",
            "black",
            "Pink (6 Suits)",
            "Null (5 Suits)",
            "Color Blind (4 Suits)",
            "Reversed (3 Suits)",
            "Clue Starved (5 Suits)",
        ];
        let variants = names.map(|name| Variant::named(name).unwrap());
        for (index, variant) in (0..).zip(
            variants
                .iter()
                .chain(&Variant::custom(4, &[3, 2, 1]))
                .cycle()
                .take(180),
        ) {
            let options = Options {
                empty_clues: index % 2 == 0,
                discard_at_max: index % 7 == 0,
                strikes: 64,
                ..Options::DEFAULT
            };
            let rules = Rules::new(variant.clone(), 2 + index as usize % 5, options).unwrap();
            let (encoding, mut random) = (Encoding::new(&rules), Shuffler::new(1, 1, index));
            let mut position = Position::new(&rules, &Deal::random(variant, 1, index));
            let (mut remembered, mut clued) = (encoding.opening(), Clued::new(&position));
            while !position.is_over() {
                let (mover, numbers) = (position.mover(), encoding.numbers);
                let (moves, mut legal) = (
                    Vec::from_iter(position.legal_moves()),
                    vec![false; numbers.count()],
                );
                encoding.mark_legal(&position.view(mover), &mut legal);
                let is_legal = |number| moves.contains(&numbers.action(mover, number).unwrap());
                assert_eq!(
                    legal,
                    Vec::from_iter((0..numbers.count() as i64).map(is_legal))
                );

                let mut bytes = vec![0; encoding.len + Encoding::SLACK];
                encoding.write(&position.view(mover), &remembered, &mut bytes);
                assert!(bytes[encoding.len..].iter().all(|&it| it == 0));
                let width = encoding.faces + numbers.colours + numbers.ranks;
                let own = &bytes[encoding.len - numbers.players * numbers.hand * width..];
                for (bits, faces) in own.chunks(width).zip(clued.of(mover).cards()) {
                    let is_marked = |card: &Card| {
                        bits[card.suit().index() * numbers.ranks + card.rank().index()] == 1
                    };
                    assert_eq!(
                        CardSet::from_iter(variant.faces().iter().filter(is_marked)),
                        *faces
                    );
                }
                assert_eq!(
                    remembered.discards.count_ones() as usize,
                    position.discards().count()
                );

                let event = position
                    .preview(moves[random.below(moves.len() as u32) as usize])
                    .unwrap();
                encoding.follow(&mut remembered, &position, &event);
                clued.follow(&position, &event);
                position.commit(&event);
            }
        }
    }
}
