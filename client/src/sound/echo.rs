//! The echo gives the music a room to sound in.

use super::stereo::Stereo;
use super::synth::samples_in;

/// These are no multiples of each other, so that the repeats blur.
const DELAY_SECONDS: [f32; 4] = [0.113, 0.167, 0.241, 0.353];
const FEEDBACK: f32 = 0.42;
/// Each repeat follows its input by this share in a sample, and so is duller than the last.
const BRIGHTNESS: f32 = 0.35;
/// This is far below hearing. It keeps a dying repeat from becoming subnormal, which is slow.
const FLOOR: f32 = 1e-12;

pub(super) struct Echo([Delay; 4]);

struct Delay {
    samples: Vec<f32>,
    next: usize,
    dulled: f32,
}

impl Echo {
    pub(super) fn new() -> Self {
        Self(DELAY_SECONDS.map(|seconds| Delay {
            samples: vec![0.0; samples_in(seconds)],
            next: 0,
            dulled: 0.0,
        }))
    }

    pub(super) fn answer(&mut self, input: f32) -> Stereo {
        let [first, second, third, fourth] = self.0.each_mut().map(|delay| delay.answer(input));
        Stereo {
            left: first + fourth,
            right: second + third,
        }
    }
}

impl Delay {
    fn answer(&mut self, input: f32) -> f32 {
        self.dulled += (self.samples[self.next] - self.dulled) * BRIGHTNESS;
        self.samples[self.next] = input + self.dulled * FEEDBACK + FLOOR;
        self.next = (self.next + 1) % self.samples.len();
        self.dulled
    }
}
