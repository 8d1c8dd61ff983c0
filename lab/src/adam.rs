//! Adam: gradient steps that are about as long for rarely used weights as for common ones.

pub(crate) struct Adam {
    /// The running mean of each weight's slope, and of its square.
    moments: Vec<(f32, f32)>,
    steps: f32,
    /// Slopes smaller than this hardly move a weight.
    noise: f32,
}

impl Adam {
    pub(crate) fn new(weights: usize, noise: f32) -> Self {
        Self {
            moments: vec![(0.0, 0.0); weights],
            steps: 0.0,
            noise,
        }
    }

    pub(crate) fn climb(
        &mut self,
        weights: &mut [f32],
        slopes: impl IntoIterator<Item = f32>,
        rate: f32,
    ) {
        self.steps += 1.0;
        let warmth = 1.0 - 0.99_f32.powf(self.steps);
        for ((weight, (mean, square)), slope) in
            weights.iter_mut().zip(&mut self.moments).zip(slopes)
        {
            *mean = 0.9 * *mean + 0.1 * slope;
            *square = 0.99 * *square + 0.01 * slope * slope;
            *weight += rate * *mean / ((*square / warmth).sqrt() + self.noise);
        }
    }
}
