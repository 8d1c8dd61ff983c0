//! The synthesiser turns the sound effects' notes into samples.

use std::f32::consts::TAU;

use crate::art::hash_at;

pub(crate) const SAMPLE_RATE: u32 = 44_100;

/// A note takes this long to reach its full volume. Any faster would click.
const ATTACK_SECONDS: f32 = 0.004;
const NOISE_SALT: u32 = 9;

#[derive(Clone, Copy)]
pub(super) enum Wave {
    Sine,
    /// A reed is hollow, like a square wave without its edge.
    Reed,
    /// A pluck is bright at first, like a string.
    Pluck,
    /// The pitch of noise is how high it reaches.
    Noise,
}

/// A note slides from one pitch to another, and fades as it goes.
#[derive(Clone, Copy)]
pub(super) struct Note {
    pub wave: Wave,
    pub start_hertz: f32,
    pub end_hertz: f32,
    /// The start and the length are in seconds.
    pub start: f32,
    pub length: f32,
    pub gain: f32,
}

pub(super) fn samples_in(seconds: f32) -> usize {
    (seconds * SAMPLE_RATE as f32) as usize
}

/// Returns a track that is just long enough for all the notes.
pub(super) fn render(notes: &[Note]) -> Vec<f32> {
    let ends = notes
        .iter()
        .map(|note| samples_in(note.start) + samples_in(note.length));
    let mut track = vec![0.0; ends.max().unwrap_or(0)];
    for note in notes {
        note.add_to(&mut track);
    }
    track
}

impl Note {
    fn add_to(&self, track: &mut [f32]) {
        let first_sample = samples_in(self.start);
        let sample_count = samples_in(self.length);
        let attack_samples = ATTACK_SECONDS * SAMPLE_RATE as f32;
        let slide_per_sample = (self.end_hertz / self.start_hertz).powf(1.0 / sample_count as f32);

        let mut cycles = 0.0;
        let mut cycles_per_sample = self.start_hertz / SAMPLE_RATE as f32;
        for index in 0..sample_count {
            cycles += cycles_per_sample;
            cycles_per_sample *= slide_per_sample;

            let remaining = 1.0 - index as f32 / sample_count as f32;
            let attack = (index as f32 / attack_samples).min(1.0);
            let decay = remaining.sqrt();
            let sample = self.wave.level(cycles, remaining) * attack * decay * self.gain;
            track[first_sample + index] += sample;
        }
    }
}

impl Wave {
    /// Returns the level after so many `cycles`, with a share of the note still `remaining`.
    fn level(self, cycles: f32, remaining: f32) -> f32 {
        let harmonic = |number: f32| (cycles.fract() * number * TAU).sin() / number;
        match self {
            Self::Sine => harmonic(1.0) * remaining,
            Self::Reed => {
                let tone = harmonic(1.0) + 0.7 * harmonic(3.0) + 0.3 * harmonic(5.0);
                // It fades only in its second half.
                let fade = (remaining * 2.0).min(1.0);
                tone * fade
            }
            Self::Pluck => {
                // The higher a harmonic is, the sooner it dies away.
                let overtones = harmonic(2.0) + remaining * harmonic(3.0);
                let tone = harmonic(1.0) + remaining * overtones;
                tone * remaining
            }
            Self::Noise => noise(cycles) * remaining,
        }
    }
}

/// Noise has a random level for each cycle, and moves in a straight line from one to the next.
pub(super) fn noise(cycles: f32) -> f32 {
    let cycle = cycles as i32;
    egui::lerp(
        random_level(cycle)..=random_level(cycle + 1),
        cycles.fract(),
    )
}

/// Returns a level from -1 to 1, which is always the same for the same cycle.
fn random_level(cycle: i32) -> f32 {
    (hash_at(cycle, 0, NOISE_SALT) % 2001) as f32 / 1000.0 - 1.0
}
