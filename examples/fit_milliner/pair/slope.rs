//! Carries the slope of a loss back through the layers, and adds it up for each weight.

use hanahat::conventions::fit_milliner::pair::lanes::Lanes;
use hanahat::conventions::fit_milliner::pair::layers::{Layer, Net, Units};
use hanahat::conventions::fit_milliner::pair::terms::{CardLayer, POOL, Seen};

/// Adds the slopes of a layer's weights, from its terms and the slopes of its sums.
#[inline(never)]
pub fn add<const M: usize, const V: usize>(
    slopes: &mut Layer<V>,
    terms: &Lanes<M>,
    of_sums: &Lanes<V>,
) {
    let (slopes, of_sums) = (&mut slopes[..], *of_sums);
    for place in terms.nonzero() {
        slopes[place] = slopes[place] + of_sums * terms[place];
    }
}

/// The slopes of the sums behind a layer's rectified inputs.
#[inline(never)]
fn behind<const M: usize, const V: usize>(
    layer: &[Lanes<V>],
    units: &Lanes<M>,
    of_sums: &Lanes<V>,
) -> Lanes<M> {
    let mut slopes = Lanes::ZERO;
    // The first unit is a constant.
    for place in units.nonzero().skip(1) {
        slopes[place] = (layer[place] * *of_sums).sum();
    }
    slopes
}

/// Goes from a net's outputs to the terms of its move, and gives the slopes of the first layer's sums.
pub fn back<const A: usize, const B: usize, const C: usize, const M: usize>(
    net: &Net<A, B, C>,
    slopes: &mut Net<A, B, C>,
    (terms, units): (&Lanes<M>, &Units<A, B, C>),
    of_out: &[f32],
) -> Lanes<A> {
    let mut of_last = Lanes::ZERO;
    of_last[..of_out.len()].copy_from_slice(of_out);
    add(&mut slopes.last, &units.second, &of_last);
    let of_second = behind(&net.last, &units.second, &of_last);
    add(&mut slopes.middle, &units.first, &of_second);
    let of_first = behind(&net.middle, &units.first, &of_second);
    add(&mut slopes.moves, terms, &of_first);
    of_first
}

/// Goes on to the cards of a hand, whose units are the first inputs of `layer`.
pub fn back_to_cards<const A: usize>(
    layer: &[Lanes<A>],
    slopes: &mut CardLayer,
    seen: &Seen,
    of_first: &Lanes<A>,
) {
    let of_pool = behind(
        layer,
        &seen.units.iter().fold(Lanes::ZERO, |sum, &it| sum + it),
        of_first,
    ) * POOL;
    for (terms, &units) in seen.cards.iter().zip(&seen.units) {
        add(slopes, terms, &of_pool.gated(units));
    }
}
