//! Logistic regression, by Newton's method, for a sum of which only the sign is used.

/// The terms of a case, and whether the answer was yes.
pub type Case<'a> = (&'a [f64], bool);

/// A slight pull toward 0, which settles the weights that the cases leave open.
const RIDGE: f64 = 0.02;
const MOST_STEPS: usize = 25;
const TOLERANCE: f64 = 1e-4;

/// The log odds are linear in the terms only roughly, and a plain fit bends the boundary to suit the
/// cases that lie far from it. So later passes count each case by its nearness, on this scale.
const NEAR: f64 = 0.3;
const NEAR_PASSES: usize = 4;

fn sum(terms: &[f64], weights: &[f64]) -> f64 {
    terms.iter().zip(weights).map(|(a, b)| a * b).sum()
}

/// The cases that the sign gets right, less those that it gets wrong. A near call counts in part,
/// which takes out some noise.
pub fn lead(cases: &[Case], weights: &[f64]) -> f64 {
    let of_case = |&(terms, yes): &Case| {
        let call = (sum(terms, weights) / NEAR).tanh();
        if yes { call } else { -call }
    };
    cases.iter().map(of_case).sum()
}

/// The weights for cases of `len` terms.
pub fn fit(cases: &[Case], len: usize) -> Vec<f64> {
    let mut weights = likeliest(cases, &vec![1.0; cases.len()], vec![0.0; len]);
    for _ in 0..NEAR_PASSES {
        let nearness = |&(terms, _): &Case| (-0.5 * (sum(terms, &weights) / NEAR).powi(2)).exp();
        weights = likeliest(cases, &Vec::from_iter(cases.iter().map(nearness)), weights);
    }
    weights
}

/// The likeliest weights, starting from these, when each case counts for its `share`.
fn likeliest(cases: &[Case], shares: &[f64], mut weights: Vec<f64>) -> Vec<f64> {
    let len = weights.len();
    for _ in 0..MOST_STEPS {
        // Each row holds the curvature, and then the slope.
        let mut rows = vec![vec![0.0; len + 1]; len];
        for (i, row) in rows.iter_mut().enumerate() {
            (row[i], row[len]) = (RIDGE, -RIDGE * weights[i]);
        }
        for (&(terms, yes), share) in cases.iter().zip(shares) {
            let chance = 1.0 / (1.0 + (-sum(terms, &weights)).exp());
            for (row, term) in rows.iter_mut().zip(terms) {
                for (cell, other) in row.iter_mut().zip(terms) {
                    *cell += share * chance * (1.0 - chance) * term * other;
                }
                row[len] += share * (f64::from(yes) - chance) * term;
            }
        }
        let step = solve(rows);
        weights.iter_mut().zip(&step).for_each(|(it, by)| *it += by);
        if step.iter().all(|it| it.abs() < TOLERANCE) {
            break;
        }
    }
    weights
}

/// Gauss-Jordan elimination. The matrix is positive definite, so no rows need to swap.
fn solve(mut rows: Vec<Vec<f64>>) -> Vec<f64> {
    let len = rows.len();
    for i in 0..len {
        let pivot: Vec<_> = rows[i].iter().map(|it| it / rows[i][i]).collect();
        for row in &mut rows {
            let factor = row[i];
            row.iter_mut()
                .zip(&pivot)
                .for_each(|(it, by)| *it -= factor * by);
        }
        rows[i] = pivot;
    }
    rows.iter().map(|row| row[len]).collect()
}
