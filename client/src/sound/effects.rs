//! Each sound effect is written here as a few notes.

use super::synth::Wave::{Noise, Pluck, Reed, Sine};
use super::synth::{Note, Wave, render, samples_in};

// These are the lengths of a tune's notes, in beats.
const NOTE_BEATS: f32 = 1.3;
const LAST_NOTE_BEATS: f32 = 4.0;

/// Makes `Sound` from a table. A cooldown is the seconds before that sound can be played again.
macro_rules! sounds {
    ($($name:ident { cooldown: $cooldown:literal, notes: $notes:expr, })*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
        pub(crate) enum Sound {
            $($name,)*
        }

        impl Sound {
            /// Finds a sound by the name of its variant, in upper or lower case.
            pub(crate) fn named(name: &str) -> Option<Self> {
                let sounds = [$((stringify!($name), Self::$name),)*];
                let (_, sound) = sounds.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(name))?;
                Some(sound)
            }
        }

        /// Returns an effect for each `Sound`, in the order of its variants.
        pub(super) fn render_all() -> Vec<Effect> {
            vec![$(Effect::new($cooldown, &$notes),)*]
        }
    };
}

// Those that come by the hundred are short, low and quiet. The tuned ones are in the music's key.
sounds! {
    Hit {
        cooldown: 0.09,
        notes: [slide(Noise, 1800.0, 700.0, 0.04, 0.10)],
    }
    Kill {
        cooldown: 0.08,
        notes: [slide(Sine, 420.0, 140.0, 0.09, 0.17), slide(Noise, 2400.0, 500.0, 0.06, 0.07)],
    }
    Gem {
        cooldown: 0.07,
        notes: [slide(Sine, 1320.0, 1760.0, 0.07, 0.09)],
    }
    Spark {
        cooldown: 0.15,
        notes: [slide(Noise, 7000.0, 2500.0, 0.10, 0.07), slide(Reed, 1100.0, 500.0, 0.07, 0.03)],
    }
    Swish {
        cooldown: 0.15,
        notes: [slide(Noise, 900.0, 4200.0, 0.13, 0.10), slide(Sine, 200.0, 110.0, 0.1, 0.06)],
    }
    Whirr {
        cooldown: 0.3,
        notes: tune(Noise, [5200.0, 3600.0, 5200.0], 0.035, 0.05),
    }
    Thrust {
        cooldown: 0.2,
        notes: [slide(Noise, 5000.0, 900.0, 0.1, 0.08), slide(Pluck, 196.0, 147.0, 0.12, 0.1)],
    }
    Chime {
        cooldown: 0.22,
        notes: tune(Sine, [2093.0, 2637.0, 3136.0], 0.025, 0.04),
    }
    Hum {
        cooldown: 0.7,
        notes: [slide(Sine, 220.0, 220.0, 0.6, 0.08), slide(Sine, 329.6, 332.0, 0.6, 0.05)],
    }
    Crackle {
        cooldown: 0.4,
        notes: tune(Noise, [700.0, 5000.0, 900.0, 6500.0, 600.0], 0.03, 0.06),
    }
    Twirl {
        cooldown: 0.3,
        notes: tune(Sine, [330.0, 440.0, 330.0, 440.0], 0.045, 0.07),
    }
    Clink {
        cooldown: 0.2,
        notes: tune(Pluck, [1975.5, 2637.0], 0.04, 0.045),
    }
    Snap {
        cooldown: 0.18,
        notes: [slide(Pluck, 150.0, 620.0, 0.07, 0.12), slide(Noise, 2600.0, 500.0, 0.18, 0.07)],
    }
    Rattle {
        cooldown: 0.16,
        notes: [slide(Reed, 520.0, 260.0, 0.035, 0.05), slide(Noise, 3000.0, 1500.0, 0.03, 0.05)],
    }
    Ray {
        cooldown: 0.25,
        notes: [slide(Reed, 1760.0, 440.0, 0.2, 0.035), slide(Sine, 880.0, 870.0, 0.24, 0.06)],
    }
    Gurgle {
        cooldown: 0.5,
        notes: [slide(Sine, 140.0, 420.0, 0.16, 0.12), slide(Noise, 400.0, 1600.0, 0.45, 0.08)],
    }
    Pulse {
        cooldown: 0.2,
        notes: [slide(Sine, 260.0, 70.0, 0.2, 0.17), slide(Noise, 2600.0, 600.0, 0.14, 0.06)],
    }
    Bomb {
        cooldown: 0.18,
        notes: [slide(Sine, 130.0, 45.0, 0.25, 0.26), slide(Noise, 1400.0, 200.0, 0.25, 0.18)],
    }
    // The din ends here.
    Ping {
        cooldown: 0.3,
        notes: [slide(Sine, 880.0, 880.0, 0.3, 0.14), slide(Sine, 1320.0, 1320.0, 0.22, 0.08)],
    }
    Dash {
        cooldown: 0.15,
        notes: [slide(Noise, 500.0, 3000.0, 0.2, 0.12)],
    }
    Stomp {
        cooldown: 0.9,
        notes: [slide(Pluck, 110.0, 50.0, 0.4, 0.3), slide(Noise, 500.0, 100.0, 0.3, 0.2)],
    }
    Rumble {
        cooldown: 1.1,
        notes: tune(Noise, [260.0, 420.0, 300.0, 480.0, 280.0, 440.0, 300.0], 0.11, 0.2),
    }
    Whistle {
        cooldown: 1.2,
        notes: [slide(Sine, 1500.0, 800.0, 0.3, 0.1), slide(Sine, 1590.0, 850.0, 0.3, 0.06)],
    }
    Snarl {
        cooldown: 0.6,
        notes: [slide(Reed, 110.0, 190.0, 0.3, 0.1), slide(Reed, 117.0, 201.0, 0.3, 0.08)],
    }
    Roar {
        cooldown: 2.0,
        notes: [
            slide(Reed, 98.0, 55.0, 1.5, 0.17),
            slide(Reed, 104.0, 58.0, 1.5, 0.14),
            slide(Noise, 1300.0, 150.0, 1.6, 0.3),
        ],
    }
    Chest {
        cooldown: 0.8,
        notes: tune(Pluck, [261.6, 392.0, 523.3, 784.0, 1046.5, 1318.5, 1568.0, 2093.0], 0.075, 0.15),
    }
    Fanfare {
        cooldown: 1.0,
        notes: [
            tune(Reed, [392.0, 392.0, 523.3, 659.3, 784.0], 0.15, 0.11),
            tune(Reed, [261.6, 261.6, 329.6, 392.0, 523.3], 0.15, 0.08),
        ].concat(),
    }
    Storm {
        cooldown: 0.3,
        notes: [slide(Noise, 9000.0, 1200.0, 0.18, 0.25), slide(Noise, 900.0, 90.0, 0.9, 0.45)],
    }
    Strike {
        cooldown: 0.15,
        notes: [slide(Sine, 90.0, 35.0, 0.35, 0.35), slide(Noise, 700.0, 120.0, 0.3, 0.25)],
    }
    Hurt {
        cooldown: 0.2,
        notes: [slide(Reed, 240.0, 90.0, 0.2, 0.25), slide(Noise, 1500.0, 400.0, 0.12, 0.2)],
    }
    Warning {
        cooldown: 1.0,
        notes: tune(Reed, [220.0, 207.7, 220.0], 0.24, 0.17),
    }
    Pickup {
        cooldown: 0.1,
        notes: tune(Pluck, [659.3, 880.0, 1318.5], 0.05, 0.15),
    }
    LevelUp {
        cooldown: 0.4,
        notes: tune(Pluck, [440.0, 523.3, 659.3, 880.0, 1046.5], 0.07, 0.17),
    }
    Revival {
        cooldown: 0.4,
        notes: tune(Sine, [523.3, 659.3, 784.0, 1046.5], 0.1, 0.2),
    }
    Won {
        cooldown: 1.0,
        notes: tune(Reed, [392.0, 523.3, 659.3, 784.0, 659.3, 784.0, 1046.5], 0.13, 0.13),
    }
    Lost {
        cooldown: 1.0,
        notes: tune(Reed, [329.6, 293.7, 261.6, 246.9, 220.0], 0.2, 0.14),
    }
    Click {
        cooldown: 0.05,
        notes: [slide(Pluck, 660.0, 880.0, 0.05, 0.13)],
    }
    Chat {
        cooldown: 0.3,
        notes: tune(Sine, [880.0, 1174.7], 0.06, 0.13),
    }
    Turn {
        cooldown: 0.3,
        notes: tune(Pluck, [659.3, 880.0], 0.1, 0.17),
    }
    Dice {
        cooldown: 0.1,
        notes: tune(Noise, [3000.0, 4400.0, 2600.0, 3800.0, 2200.0], 0.055, 0.2),
    }
    Step {
        cooldown: 0.05,
        notes: [slide(Sine, 300.0, 150.0, 0.06, 0.25), slide(Noise, 2000.0, 700.0, 0.03, 0.1)],
    }
    Capture {
        cooldown: 0.05,
        notes: [slide(Sine, 420.0, 130.0, 0.09, 0.28), slide(Noise, 4000.0, 900.0, 0.06, 0.18)],
    }
    Check {
        cooldown: 0.05,
        notes: [slide(Sine, 300.0, 150.0, 0.06, 0.25), slide(Pluck, 880.0, 880.0, 0.18, 0.13)],
    }
    Card {
        cooldown: 0.06,
        notes: [slide(Noise, 3000.0, 9000.0, 0.07, 0.15)],
    }
}

impl Sound {
    /// Returns whether it comes by the hundred. Such a sound varies a little in pitch, so that a
    /// stream of it does not sound like a machine.
    pub(super) fn is_din(self) -> bool {
        self <= Self::Bomb
    }
}

/// An effect is a sound that is ready to be played.
pub(super) struct Effect {
    pub cooldown_samples: usize,
    pub samples: Vec<f32>,
}

impl Effect {
    fn new(cooldown_seconds: f32, notes: &[Note]) -> Self {
        Self {
            cooldown_samples: samples_in(cooldown_seconds),
            samples: render(notes),
        }
    }
}

/// Returns a note that slides from one pitch to another.
fn slide(wave: Wave, start_hertz: f32, end_hertz: f32, seconds: f32, gain: f32) -> Note {
    Note {
        wave,
        start_hertz,
        end_hertz,
        start: 0.0,
        length: seconds,
        gain,
    }
}

/// Returns a note for each beat, of which the last rings on.
fn tune<const N: usize>(wave: Wave, pitches: [f32; N], beat_seconds: f32, gain: f32) -> Vec<Note> {
    let mut notes = Vec::new();
    for (beat, hertz) in pitches.into_iter().enumerate() {
        let is_last = beat + 1 == N;
        let beats = if is_last { LAST_NOTE_BEATS } else { NOTE_BEATS };
        notes.push(Note {
            wave,
            start_hertz: hertz,
            end_hertz: hertz,
            start: beat as f32 * beat_seconds,
            length: beat_seconds * beats,
            gain,
        });
    }
    notes
}
