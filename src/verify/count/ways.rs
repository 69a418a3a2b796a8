//! The number of ways to deal cards from one deck into slots that each ask for certain faces.

use hashbrown::HashMap;

use crate::game::{Card, CardSet, Copies};
use crate::hat::Kinds;
use crate::verify::classes::Shape;

/// Some slots that must all hold the same face, one of a set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Demand {
    pub(crate) faces: CardSet,
    pub(crate) slots: u8,
}

/// A signed sum of sorted lists of demands. It stands for the same sum of their counts, so the
/// product of two counts the deals of two hands together.
pub(crate) type Terms = Vec<(Vec<Demand>, i64)>;

fn merged(terms: impl Iterator<Item = (Vec<Demand>, i64)>) -> Terms {
    let mut sums = HashMap::new();
    for (mut demands, factor) in terms {
        demands.sort_unstable();
        *sums.entry(demands).or_insert(0) += factor;
    }
    let mut terms: Terms = sums.into_iter().filter(|term| term.1 != 0).collect();
    terms.sort_unstable();
    terms
}

pub(crate) fn product(a: &Terms, b: &Terms) -> Terms {
    merged(a.iter().flat_map(|(first, x)| {
        (b.iter()).map(move |(second, y)| ([&first[..], second].concat(), x * y))
    }))
}

/// The hands of these shapes, in a position where the faces that they may hold have `kinds`.
pub(crate) fn hands(shapes: &[(usize, Shape)], kinds: &Kinds, deck: Copies) -> Terms {
    merged(shapes.iter().flat_map(|(_, shape)| {
        let blocks = blocks(shape, kinds, deck);
        partitions(&blocks, blocks.len() - 1)
    }))
}

/// For each set of slots, the correction for their all holding one face: factors, with the faces
/// that have each.
///
/// A demand can ask that slots be equal but not that they differ, so a shape that treats twins
/// apart is expanded by inclusion and exclusion. Whether a face fits a set of slots that hold all
/// of its copies in the hand is the sum, over the partitions of the set, of the product of these.
fn blocks(shape: &Shape, kinds: &Kinds, deck: Copies) -> Vec<Vec<(i64, CardSet)>> {
    let sets = 1usize << shape.slots.len();
    let mut blocks = vec![Vec::new(); sets];
    let sides: Vec<_> = (shape.slots.iter())
        .map(|allowed| [allowed.single.among(kinds), allowed.twin.among(kinds)])
        .collect();
    for card in deck.any().iter() {
        let fits = |set: usize| {
            let side = usize::from(set.count_ones() > 1);
            let mut slots = (0..sides.len()).filter(|slot| set >> slot & 1 != 0);
            i64::from(slots.all(|slot| sides[slot][side].contains(card)))
        };
        let mut factors = vec![0; sets];
        for set in (1..sets).filter(|set| set.count_ones() <= deck.count(card).into()) {
            let smaller = first_blocks(set).filter(|&part| part != set);
            let counted: i64 = smaller.map(|part| factors[part] * fits(set - part)).sum();
            factors[set] = fits(set) - counted;
            let same: &mut Vec<(i64, CardSet)> = &mut blocks[set];
            match same.iter_mut().find(|it| it.0 == factors[set]) {
                Some((_, faces)) => *faces |= CardSet::of(card),
                None if factors[set] != 0 => same.push((factors[set], CardSet::of(card))),
                None => {}
            }
        }
    }
    blocks
}

/// The subsets of a set that hold its lowest member.
fn first_blocks(set: usize) -> impl Iterator<Item = usize> {
    let lowest = set & set.wrapping_neg();
    (1..=set).filter(move |part| part & !set == 0 && part & lowest != 0)
}

fn partitions(blocks: &[Vec<(i64, CardSet)>], set: usize) -> Terms {
    if set == 0 {
        return vec![(Vec::new(), 1)];
    }
    let mut terms = Vec::new();
    for part in first_blocks(set).filter(|&part| !blocks[part].is_empty()) {
        let slots = part.count_ones() as u8;
        for (rest, factor) in partitions(blocks, set - part) {
            terms.extend(blocks[part].iter().map(|&(own, faces)| {
                (
                    [&rest[..], &[Demand { faces, slots }]].concat(),
                    own * factor,
                )
            }));
        }
    }
    terms
}

/// The copies left of each face, padded so as to compare as two numbers.
type Left = [u8; 32];

fn halves(left: &Left) -> [u128; 2] {
    let (halves, _) = left.as_chunks();
    [halves[0], halves[1]].map(u128::from_le_bytes)
}

/// The ways to meet these demands with distinct cards of a deck.
///
/// Demands are met one by one, the narrowest first. Faces that no later demand tells apart are
/// pooled, so nested demands, the usual case, leave a single state.
pub(crate) fn ways(demands: &[Demand], deck: Copies) -> u128 {
    let mut demands = demands.to_vec();
    demands.sort_by_key(|it| (it.faces.len() > 1, it.slots == 1, it.faces.len()));
    // `pools[starts[i]..starts[i + 1]]` are the pools once all but the last `i` demands are met.
    let (mut pools, mut starts) = (vec![deck.any()], vec![0, 1]);
    for (i, demand) in demands.iter().rev().enumerate() {
        for place in starts[i]..starts[i + 1] {
            let parts = [pools[place] & demand.faces, pools[place] - demand.faces];
            pools.extend(parts.into_iter().filter(|part| !part.is_empty()));
        }
        starts.push(pools.len());
    }

    let mut left = Left::default();
    (deck.any().iter()).for_each(|card| left[card.index()] = deck.count(card));
    let (mut states, mut next) = (vec![(left, 1u128)], Vec::new());
    // The faces that may have copies left.
    let mut live = deck.any();
    for (i, demand) in demands.iter().enumerate() {
        let level = demands.len() - i;
        let pools = &pools[starts[level]..starts[level + 1]];
        let pours = demands[i..].iter().all(|it| it.slots == 1);
        // A pool whose copies are all in its first face is in form already.
        let untidy = |&&pool: &&CardSet| (pool & live).single() != pool.first();
        for &pool in pools.iter().filter(untidy) {
            (states.iter_mut()).for_each(|(left, _)| tidy(left, pool, live, pours));
        }
        if pours {
            live = pools.iter().filter_map(|pool| pool.first()).collect();
        }
        states.sort_unstable_by_key(|state| halves(&state.0));
        for same in states.chunk_by(|a, b| halves(&a.0) == halves(&b.0)) {
            let (left, count) = (same[0].0, same.iter().map(|it| it.1).sum::<u128>());
            for card in (demand.faces & live).iter() {
                let copies = left[card.index()];
                if let Some(rest) = copies.checked_sub(demand.slots) {
                    let mut left = left;
                    left[card.index()] = rest;
                    let orders: u64 = (rest + 1..=copies).map(u64::from).product();
                    next.push((left, count * u128::from(orders)));
                }
            }
        }
        states.clear();
        std::mem::swap(&mut states, &mut next);
    }
    states.iter().map(|state| state.1).sum()
}

/// Gives a pool's copies one form: all poured into its first face, or else sorted.
#[inline]
fn tidy(left: &mut Left, pool: CardSet, live: CardSet, pours: bool) {
    let faces = (pool & live).iter().map(Card::index);
    if pours {
        let total = faces.map(|face| std::mem::take(&mut left[face])).sum();
        left[pool.bits().trailing_zeros() as usize] = total;
    } else {
        let mut counts = [0u8; Copies::MAX as usize + 1];
        (faces.clone()).for_each(|face| counts[usize::from(left[face])] += 1);
        let sorted = (0..).zip(counts);
        let sorted = sorted.flat_map(|(copies, faces)| std::iter::repeat_n(copies, faces.into()));
        faces
            .zip(sorted)
            .for_each(|(face, copies)| left[face] = copies);
    }
}
