//! Adam is an optimiser whose gradient steps are about as long for rarely used weights as for
//! common ones.

/// Each running mean keeps the first share of its old value, and takes the second of the new one.
/// Both are written out, as a subtraction in `f32` would round differently.
const MEAN_DECAY: f32 = 0.9;
const MEAN_GAIN: f32 = 0.1;
const SQUARE_DECAY: f32 = 0.99;
const SQUARE_GAIN: f32 = 0.01;

/// These are the running means of one weight's slope, and of its square.
#[derive(Clone, Copy, Default)]
struct Moments {
    mean: f32,
    square: f32,
}

pub(crate) struct Adam {
    moments: Vec<Moments>,
    steps: f32,
    /// Slopes smaller than this hardly move a weight.
    epsilon: f32,
}

impl Adam {
    pub(crate) fn new(weight_count: usize, epsilon: f32) -> Self {
        Self {
            moments: vec![Moments::default(); weight_count],
            steps: 0.0,
            epsilon,
        }
    }

    /// Moves each weight one step up its slope.
    pub(crate) fn climb(
        &mut self,
        weights: &mut [f32],
        slopes: impl IntoIterator<Item = f32>,
        rate: f32,
    ) {
        self.steps += 1.0;
        // The mean of the squares begins at 0, so it is too small during the first steps.
        let bias_correction = 1.0 - SQUARE_DECAY.powf(self.steps);

        let weights = weights.iter_mut().zip(&mut self.moments);
        for ((weight, moments), slope) in weights.zip(slopes) {
            moments.mean = MEAN_DECAY * moments.mean + MEAN_GAIN * slope;
            moments.square = SQUARE_DECAY * moments.square + SQUARE_GAIN * slope * slope;
            let usual_slope = (moments.square / bias_correction).sqrt();
            *weight += rate * moments.mean / (usual_slope + self.epsilon);
        }
    }
}
