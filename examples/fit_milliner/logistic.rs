//! Logistic regression, by Newton's method.

/// The terms of a case, and whether the answer was yes.
pub type Case<'a> = (&'a [f64], bool);

/// A slight pull toward 0, which settles the weights that the cases leave open.
const RIDGE: f64 = 0.02;
const MOST_STEPS: usize = 25;
const TOLERANCE: f64 = 1e-4;

fn chance(terms: &[f64], weights: &[f64]) -> f64 {
    let sum: f64 = terms.iter().zip(weights).map(|(a, b)| a * b).sum();
    1.0 / (1.0 + (-sum).exp())
}

/// The log of the chance of these answers.
pub fn likelihood(cases: &[Case], weights: &[f64]) -> f64 {
    let of_case = |&(terms, yes): &Case| {
        let chance = chance(terms, weights);
        if yes { chance } else { 1.0 - chance }.ln()
    };
    cases.iter().map(of_case).sum()
}

/// The likeliest weights for cases of `len` terms.
pub fn fit(cases: &[Case], len: usize) -> Vec<f64> {
    let mut weights = vec![0.0; len];
    for _ in 0..MOST_STEPS {
        // Each row holds the curvature, and then the slope.
        let mut rows = vec![vec![0.0; len + 1]; len];
        for (i, row) in rows.iter_mut().enumerate() {
            (row[i], row[len]) = (RIDGE, -RIDGE * weights[i]);
        }
        for &(terms, yes) in cases {
            let chance = chance(terms, &weights);
            for (row, term) in rows.iter_mut().zip(terms) {
                for (cell, other) in row.iter_mut().zip(terms) {
                    *cell += chance * (1.0 - chance) * term * other;
                }
                row[len] += (f64::from(yes) - chance) * term;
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
