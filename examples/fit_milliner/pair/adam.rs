//! Moves each weight down its slope, by the method of Kingma and Ba (2015).

use super::lesson::Model;

/// The share that a step has in the running mean of a slope, and in that of its square.
const MEAN: f32 = 0.1;
const SQUARE: f32 = 0.002;

#[derive(Default)]
pub struct Adam {
    means: Model,
    squares: Model,
    steps: i32,
}

impl Adam {
    /// Follows the sum of these slopes, and clears them.
    pub fn step(&mut self, model: &mut Model, [one, other]: [&mut Model; 2], rate: f32) {
        self.steps += 1;
        let unbias = 1.0 / (1.0 - (1.0 - SQUARE).powi(self.steps));
        let mut all = [model, &mut self.means, &mut self.squares, one, other]
            .map(|it| it.layers().into_iter());
        while let [
            Some((weights, _)),
            Some((means, _)),
            Some((squares, _)),
            Some((one, _)),
            Some((other, _)),
        ] = all.each_mut().map(Iterator::next)
        {
            let moments = means.iter_mut().zip(squares);
            for ((weight, (mean, square)), (one, other)) in weights
                .iter_mut()
                .zip(moments)
                .zip(one.iter_mut().zip(other))
            {
                // Never quite zero, since numbers that fade to nothing are slow.
                let slope = std::mem::take(one) + std::mem::take(other) + 1e-12;
                *mean += MEAN * (slope - *mean);
                *square += SQUARE * (slope * slope - *square);
                *weight -= rate * *mean / ((*square * unbias).sqrt() + 1e-6);
            }
        }
    }
}
