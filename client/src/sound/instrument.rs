//! An instrument sounds the music's notes. `assets/music.toml` says what each of its fields does.

use std::f32::consts::TAU;
use std::sync::OnceLock;

use serde::Deserialize;

use super::stereo::Stereo;
use super::synth::{SAMPLE_RATE, noise, samples_in};

const TABLE_LENGTH: usize = 2048;
const VIBRATO_HERTZ: f32 = 5.2;
const BEND_HALF_LIFE: f32 = 0.012;
const SILENCE: f32 = 0.002;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Instrument {
    harmonics: Vec<f32>,
    attack: f32,
    fades: Option<f32>,
    mellows: Option<f32>,
    release: f32,
    vibrato: f32,
    chorus: f32,
    bend: f32,
    noise: f32,
    hiss: f32,
    gain: f32,
    pan: f32,
    pub echo: f32,
    #[serde(skip)]
    cycle: OnceLock<Vec<Levels>>,
}

/// The two are kept apart, as the overtones of a string or a bell die away first.
#[derive(Clone, Copy)]
struct Levels {
    sine: f32,
    overtones: f32,
}

impl Instrument {
    /// Returns one cycle of its wave. Reading from that is much faster than adding up sines.
    fn cycle(&self) -> &[Levels] {
        self.cycle.get_or_init(|| {
            let angles = (0..TABLE_LENGTH).map(|index| TAU * index as f32 / TABLE_LENGTH as f32);
            angles.map(|angle| self.levels_at(angle)).collect()
        })
    }

    fn levels_at(&self, angle: f32) -> Levels {
        let mut overtones = 0.0;
        for (number, level) in (2_u8..).zip(&self.harmonics) {
            overtones += level * (angle * f32::from(number)).sin();
        }
        Levels {
            sine: angle.sin(),
            overtones,
        }
    }
}

/// A level that halves at a steady rate.
struct Decay {
    level: f32,
    per_sample: f32,
}

impl Decay {
    fn new(half_life: Option<f32>) -> Self {
        let halvings = half_life.map_or(0.0, |seconds| 1.0 / samples_in(seconds).max(1) as f32);
        Self {
            level: 1.0,
            per_sample: 0.5_f32.powf(halvings),
        }
    }

    fn next(&mut self) -> f32 {
        if self.level > SILENCE * SILENCE {
            self.level *= self.per_sample;
        }
        self.level
    }
}

/// A tone is one note while it sounds.
pub(super) struct Tone {
    pub instrument: &'static Instrument,
    pub balance: Stereo,
    cycle: &'static [Levels],
    gain: f32,
    cycles_per_sample: f32,
    /// The second is that of the chorus, which drifts away from the first.
    phases: [f32; 2],
    age: usize,
    held_for: usize,
    body: Decay,
    brightness: Decay,
    bend: Decay,
    release: Decay,
}

impl Tone {
    pub(super) fn new(
        instrument: &'static Instrument,
        hertz: f32,
        held_for: usize,
        gain: f32,
    ) -> Self {
        Self {
            instrument,
            balance: Stereo::panned(instrument.pan),
            cycle: instrument.cycle(),
            gain: gain * instrument.gain,
            cycles_per_sample: hertz / SAMPLE_RATE as f32,
            phases: [0.0; 2],
            age: 0,
            held_for,
            body: Decay::new(instrument.fades),
            brightness: Decay::new(instrument.mellows),
            bend: Decay::new(Some(BEND_HALF_LIFE)),
            release: Decay::new(Some(instrument.release)),
        }
    }

    pub(super) fn let_go(&mut self) {
        self.held_for = 0;
    }

    fn levels_at(&self, phase: f32) -> Levels {
        self.cycle[(phase * TABLE_LENGTH as f32) as usize % TABLE_LENGTH]
    }

    /// Moves the wave on by a sample, and returns its level.
    fn next_of_wave(&mut self, seconds: f32) -> f32 {
        let instrument = self.instrument;
        // A player lets a note settle before the vibrato begins.
        let vibrato = self.levels_at(seconds * VIBRATO_HERTZ).sine * (seconds * 3.0).min(1.0);
        let pitch = 1.0 + instrument.vibrato * vibrato + instrument.bend * self.bend.next();
        let brightness = self.brightness.next();

        let mut level = 0.0;
        for (index, detuning) in [1.0, 1.0 + instrument.chorus].into_iter().enumerate() {
            let phase = self.phases[index] + self.cycles_per_sample * pitch * detuning;
            self.phases[index] = phase - (phase as u32) as f32;
            let levels = self.levels_at(phase);
            level += (levels.sine + levels.overtones * brightness) / 2.0;
        }
        level
    }
}

impl Iterator for Tone {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        let instrument = self.instrument;
        self.age += 1;
        let mut loudness = self.body.next();
        if self.age > self.held_for {
            loudness *= self.release.next();
        }
        if loudness < SILENCE {
            return None;
        }

        let seconds = self.age as f32 / SAMPLE_RATE as f32;
        let mut level = self.next_of_wave(seconds);
        if instrument.noise > 0.0 {
            // The difference of two moments has no rumble left in it.
            let cycles = seconds * instrument.hiss;
            let hiss = noise(cycles) - noise(cycles + 0.5);
            level += (hiss - level) * instrument.noise;
        }
        Some(level * loudness * (seconds / instrument.attack).min(1.0) * self.gain)
    }
}
