//! One seat's view as the bits of hanabi-learning-environment's `vectorized` observation.

use super::Clued;
use crate::game::{
    Card, CardSet, Clue, Event, MAX_HAND, MAX_PLAYERS, Move, Numbers, Outcome, Position, Rank,
    Rules, Seat, Suit, Tokens, View,
};

/// What everyone remembers, and an observation needs beside the view.
#[derive(Clone, Copy)]
pub(crate) struct Remembered {
    clued: Clued,
    /// For each card, the colours and the ranks that clues have named as they touched it.
    named: [[[u8; 2]; MAX_HAND + 1]; MAX_PLAYERS],
    /// The last move, and whether it brought a token.
    last: Option<(Event, bool)>,
}

impl Remembered {
    pub(crate) fn new(start: &Position) -> Self {
        Self {
            clued: Clued::new(start),
            named: Default::default(),
            last: None,
        }
    }

    /// Follows a move from this position.
    #[inline]
    pub(crate) fn follow(&mut self, before: &Position, event: &Event) {
        self.clued.follow(before, event);
        if let (Move::Clue(to, clue), Outcome::Clued(touched)) = (event.action, event.outcome) {
            let [colour, rank] = clue_bits(clue);
            for slot in touched.iter() {
                let named = &mut self.named[to.index()][slot.index()];
                *named = [named[0] | colour, named[1] | rank];
            }
        } else if let Some(slot) = event.slot() {
            // The spare place at the end stays empty, for the card that is drawn.
            self.named[event.seat.index()].copy_within(slot.index() + 1.., slot.index());
        }
        let completes = |card: Card| card.rank() == before.rules().variant().top_rank();
        let gains = matches!(event.outcome, Outcome::Played(card) if completes(card));
        self.last = Some((*event, gains && before.half_tokens() < Tokens::FULL));
    }
}

fn clue_bits(clue: Clue) -> [u8; 2] {
    match clue {
        Clue::Colour(colour) => [1 << colour, 0],
        Clue::Rank(rank) => [0, 1 << (rank - 1)],
    }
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
    /// For each byte of a set of faces, their bits.
    by_suit: [[u32; 256]; 4],
}

impl Encoding {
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
        let by_suit = std::array::from_fn(|byte| {
            std::array::from_fn(|bits| {
                let cards = CardSet::from_bits((bits as u32) << (8 * byte)) & variant.faces();
                cards.iter().map(|it| 1 << places[it.index()].0).sum()
            })
        });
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
            by_suit,
        }
    }

    #[inline]
    fn faces(&self, faces: CardSet) -> u64 {
        let bytes = faces.bits().to_le_bytes();
        let parts = (self.by_suit.iter().zip(bytes)).map(|(bits, byte)| bits[usize::from(byte)]);
        parts.fold(0, |all, part| all | part).into()
    }

    #[inline]
    fn face(&self, card: Card) -> u64 {
        1 << self.places[card.index() % 32].0
    }

    /// Writes what this seat observes, a byte for each of [`Self::len`] bits.
    pub(crate) fn write(&self, view: &View, remembered: &Remembered, row: &mut [u8]) {
        let (rules, hand) = (view.rules(), self.numbers.hand);
        let seats = (0..rules.players()).map(|steps| rules.after(view.seat(), steps));
        let mut bits = Bits::default();

        for (_, cards) in view.others() {
            (cards.cards()).for_each(|card| bits.push(self.face(card), self.faces));
            bits.skip((hand - cards.len()) * self.faces);
        }
        (seats.clone()).for_each(|seat| bits.push((view.hand_len(seat) < hand).into(), 1));

        let strikes = rules.options().strikes;
        bits.push(ones(view.deck_left()), self.undealt);
        let tops = view.played() - view.played().predecessors();
        bits.push(self.faces(tops), self.faces);
        bits.push(ones(view.tokens().into()), TOKENS);
        bits.push(ones((strikes - view.strikes()).into()), strikes.into());

        // A card that a referee has set aside is not lost.
        let lost = rules.variant().faces().iter().map(|card| {
            let copies = view.discarded(card) - u8::from(view.aside().contains(card));
            ones(copies.into()) << self.places[card.index() % 32].1
        });
        bits.push(lost.sum(), rules.variant().deck_size());

        self.last_move(view, remembered.last, &mut bits);

        let Numbers { colours, ranks, .. } = self.numbers;
        for seat in seats {
            let (known, held) = (remembered.clued.of(seat).cards(), view.hand_len(seat));
            for (&faces, [colour, rank]) in known[..held].iter().zip(remembered.named[seat.index()])
            {
                let named = u64::from(colour) | u64::from(rank) << colours;
                let card = self.faces(faces) | named << self.faces;
                bits.push(card, self.faces + colours + ranks);
            }
            bits.skip((hand - held) * (self.faces + colours + ranks));
        }
        debug_assert_eq!(bits.len, self.len);
        bits.spread(row);
    }

    #[inline]
    fn last_move(&self, view: &View, last: Option<(Event, bool)>, bits: &mut Bits) {
        let Numbers {
            players,
            hand,
            colours,
            ranks,
        } = self.numbers;
        let widths = [
            players, 4, players, colours, ranks, hand, hand, self.faces, 2,
        ];
        let Some((event, gained)) = last else {
            return bits.skip(widths.iter().sum());
        };
        // The receiver too counts from the observer, whatever the environment's comment says.
        let seat = |seat: Seat| 1 << view.rules().distance(view.seat(), seat);
        let (kind, to, [colour, rank]) = match event.action {
            Move::Play(_) | Move::PlayDeck => (1, 0, [0; 2]),
            Move::Discard(_) => (2, 0, [0; 2]),
            Move::Clue(to, clue @ Clue::Colour(_)) => (4, seat(to), clue_bits(clue)),
            Move::Clue(to, clue @ Clue::Rank(_)) => (8, seat(to), clue_bits(clue)),
        };
        let (touched, scored) = match event.outcome {
            Outcome::Clued(slots) => (slots.bits(), false),
            outcome => (0, matches!(outcome, Outcome::Played(_))),
        };
        let fields = [
            seat(event.seat),
            kind,
            to,
            colour.into(),
            rank.into(),
            touched.into(),
            event.slot().map_or(0, |slot| 1 << slot.index()),
            event.card().map_or(0, |card| self.face(card)),
            u64::from(scored) | u64::from(gained) << 1,
        ];
        (fields.into_iter().zip(widths)).for_each(|(field, width)| bits.push(field, width));
    }

    /// Marks the mover's legal moves by their numbers, in a row that has none marked.
    #[inline]
    pub(crate) fn mark_legal(&self, position: &Position, row: &mut [bool]) {
        let number = |action| self.numbers.of(position.mover(), action);
        (position.legal_moves().filter_map(number)).for_each(|number| row[number] = true);
    }
}

const TOKENS: usize = (Tokens::FULL / Tokens::CLUE) as usize;

/// So many ones from the lowest bit, up to 64.
#[inline]
fn ones(count: usize) -> u64 {
    ((1u128 << count) - 1) as u64
}

/// Room for six hands of six cards from six suits, under 64 strikes.
struct Bits {
    words: [u64; 64],
    len: usize,
}

impl Default for Bits {
    fn default() -> Self {
        Self {
            words: [0; 64],
            len: 0,
        }
    }
}

impl Bits {
    /// Adds a field of at most 64 bits.
    #[inline]
    fn push(&mut self, field: u64, width: usize) {
        let (word, shifted) = (self.len / 64, u128::from(field) << (self.len % 64));
        self.words[word % 64] |= shifted as u64;
        self.words[(word + 1) % 64] |= (shifted >> 64) as u64;
        self.len += width;
    }

    #[inline]
    fn skip(&mut self, width: usize) {
        self.len += width;
    }

    #[inline]
    fn spread(&self, row: &mut [u8]) {
        static BYTES: [[u8; 8]; 256] = {
            let (mut table, mut bit) = ([[0; 8]; 256], 0);
            while bit < 8 * 256 {
                table[bit / 8][bit % 8] = ((bit / 8) >> (bit % 8)) as u8 & 1;
                bit += 1;
            }
            table
        };
        let bytes = self.words.map(u64::to_le_bytes);
        let (bytes, (whole, rest)) = (bytes.as_flattened(), row.as_chunks_mut());
        for (eight, &byte) in whole.iter_mut().zip(bytes) {
            *eight = BYTES[usize::from(byte)];
        }
        rest.copy_from_slice(&BYTES[usize::from(bytes[whole.len()])][..rest.len()]);
    }
}
