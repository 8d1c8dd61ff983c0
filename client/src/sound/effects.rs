//! Each sound effect, as a few notes.

use super::synth::Wave::{Noise, Pluck, Reed, Sine};
use super::synth::{Note, Wave, render};

/// Lists each sound with the seconds that must pass before it is played again, and its notes.
macro_rules! sounds {
    ($($name:ident $gap:literal $notes:expr;)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub(crate) enum Sound { $($name,)* }

        /// By sound.
        pub(super) fn all() -> Vec<Effect> {
            vec![$(Effect::new($gap, &$notes),)*]
        }
    };
}

// Those that come by the hundred are short, low and quiet. The tuned ones are in the music's key.
sounds! {
    Hit 0.09 [slide(Noise, [1800.0, 700.0], 0.04, 0.10)];
    Kill 0.08 [slide(Sine, [420.0, 140.0], 0.09, 0.17), slide(Noise, [2400.0, 500.0], 0.06, 0.07)];
    Gem 0.07 [slide(Sine, [1320.0, 1760.0], 0.07, 0.09)];
    Spark 0.15 [slide(Noise, [7000.0, 2500.0], 0.10, 0.07), slide(Reed, [1100.0, 500.0], 0.07, 0.03)];
    Bomb 0.12 [slide(Sine, [130.0, 45.0], 0.25, 0.26), slide(Noise, [1400.0, 200.0], 0.25, 0.18)];
    Storm 0.3 [slide(Noise, [9000.0, 1200.0], 0.18, 0.25), slide(Noise, [900.0, 90.0], 0.9, 0.45)];
    Strike 0.15 [slide(Sine, [90.0, 35.0], 0.35, 0.35), slide(Noise, [700.0, 120.0], 0.3, 0.25)];
    Hurt 0.2 [slide(Reed, [240.0, 90.0], 0.2, 0.25), slide(Noise, [1500.0, 400.0], 0.12, 0.2)];
    Warning 1.0 tune(Reed, [220.0, 207.7, 220.0], 0.24, 0.17);
    Pickup 0.1 tune(Pluck, [659.3, 880.0, 1318.5], 0.05, 0.15);
    LevelUp 0.4 tune(Pluck, [440.0, 523.3, 659.3, 880.0, 1046.5], 0.07, 0.17);
    Revival 0.4 tune(Sine, [523.3, 659.3, 784.0, 1046.5], 0.1, 0.2);
    Won 1.0 tune(Reed, [392.0, 523.3, 659.3, 784.0, 659.3, 784.0, 1046.5], 0.13, 0.13);
    Lost 1.0 tune(Reed, [329.6, 293.7, 261.6, 246.9, 220.0], 0.2, 0.14);
    Click 0.05 [slide(Pluck, [660.0, 880.0], 0.05, 0.13)];
    Chat 0.3 tune(Sine, [880.0, 1174.7], 0.06, 0.13);
    Turn 0.3 tune(Pluck, [659.3, 880.0], 0.1, 0.17);
    Dice 0.1 tune(Noise, [3000.0, 4400.0, 2600.0, 3800.0, 2200.0], 0.055, 0.2);
    Step 0.05 [slide(Sine, [300.0, 150.0], 0.06, 0.25), slide(Noise, [2000.0, 700.0], 0.03, 0.1)];
    Capture 0.05 [slide(Sine, [420.0, 130.0], 0.09, 0.28), slide(Noise, [4000.0, 900.0], 0.06, 0.18)];
    Check 0.05 [slide(Sine, [300.0, 150.0], 0.06, 0.25), slide(Pluck, [880.0, 880.0], 0.18, 0.13)];
    Card 0.06 [slide(Noise, [3000.0, 9000.0], 0.07, 0.15)];
}

pub(super) struct Effect {
    pub gap: f32,
    pub samples: Vec<f32>,
}

impl Effect {
    fn new(gap: f32, notes: &[Note]) -> Self {
        let seconds = notes
            .iter()
            .map(|note| note.start + note.length)
            .fold(0.0, f32::max);
        Self {
            gap,
            samples: render(notes, seconds + 0.001),
        }
    }
}

fn slide(wave: Wave, hertz: [f32; 2], length: f32, gain: f32) -> Note {
    Note {
        wave,
        hertz,
        start: 0.0,
        length,
        gain,
    }
}

/// One note every `beat` seconds, of which the last rings on.
fn tune<const N: usize>(wave: Wave, pitches: [f32; N], beat: f32, gain: f32) -> [Note; N] {
    std::array::from_fn(|nth| {
        let length = beat * if nth + 1 == N { 4.0 } else { 1.3 };
        Note {
            wave,
            hertz: [pitches[nth]; 2],
            start: nth as f32 * beat,
            length,
            gain,
        }
    })
}
