//! Turns notes into samples.

use std::f32::consts::TAU;

use super::SAMPLE_RATE;
use crate::art::scatter;

/// Seconds for a note to swell. Any faster would click.
const ATTACK: f32 = 0.004;

#[derive(Clone, Copy)]
pub(super) enum Wave {
    Sine,
    /// Hollow, like a square wave without its edge.
    Reed,
    /// Bright at first, like a string.
    Pluck,
    /// Its pitch is how high it reaches.
    Noise,
}

#[derive(Clone, Copy)]
pub(super) struct Note {
    pub wave: Wave,
    /// At its start and at its end.
    pub hertz: [f32; 2],
    /// In seconds.
    pub start: f32,
    pub length: f32,
    pub gain: f32,
}

pub(super) fn samples_in(seconds: f32) -> usize {
    (seconds * SAMPLE_RATE as f32) as usize
}

/// A note that runs past the end goes on at the start, so that a loop has no seam.
pub(super) fn render(notes: &[Note], seconds: f32) -> Vec<f32> {
    let mut track = vec![0.0; samples_in(seconds)];
    let total = track.len();
    for note in notes {
        for (sample, at) in note.samples().zip(samples_in(note.start)..) {
            track[at % total] += sample;
        }
    }
    track
}

impl Note {
    fn samples(self) -> impl Iterator<Item = f32> {
        let count = samples_in(self.length);
        let [from, to] = self.hertz;
        let glide = (to / from).powf(1.0 / count as f32);
        let mut turns = 0.0_f32;
        let mut step = from / SAMPLE_RATE as f32;
        (0..count).map(move |nth| {
            turns += step;
            step *= glide;
            let left = 1.0 - nth as f32 / count as f32;
            let swell = (nth as f32 / (ATTACK * SAMPLE_RATE as f32)).min(1.0);
            let harmonic = |nth: f32| (turns.fract() * nth * TAU).sin() / nth;
            let shape = match self.wave {
                Wave::Sine => harmonic(1.0) * left,
                Wave::Reed => {
                    (harmonic(1.0) + 0.7 * harmonic(3.0) + 0.3 * harmonic(5.0))
                        * (left * 2.0).min(1.0)
                }
                Wave::Pluck => {
                    (harmonic(1.0) + left * (harmonic(2.0) + left * harmonic(3.0))) * left
                }
                Wave::Noise => {
                    let knot = |ahead: i32| {
                        (scatter(turns as i32 + ahead, 0, 9) % 2001) as f32 / 1000.0 - 1.0
                    };
                    egui::lerp(knot(0)..=knot(1), turns.fract()) * left
                }
            };
            shape * swell * left.sqrt() * self.gain
        })
    }
}
