//! This module renders the music from `assets/music.txt`, whose first lines describe its format.

use super::synth::{Note, Wave, render};

const SCORE: &str = include_str!("../../assets/music.txt");
const HOLD: &str = "-";
const BAR_LINE: &str = "|";

/// A step is an eighth, at 126 beats a minute.
const STEP_SECONDS: f32 = 30.0 / 126.0;
const ECHO_STEPS: f32 = 3.0;
const ECHO_GAIN: f32 = 0.3;
/// A stroke of the brush lasts for this many cycles, so a higher one is shorter.
const BRUSH_CYCLES: f32 = 400.0;

const NOTE_NAMES: [&str; 12] = [
    "C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B",
];
const A4_HERTZ: f32 = 440.0;
const A4_SEMITONES_ABOVE_C0: f32 = 57.0;

/// A part is what one instrument plays.
struct Part {
    instrument: &'static str,
    /// Each step is a note's name, a hold or a rest.
    steps: Vec<&'static str>,
}

/// Returns the samples of the whole loop, which is as long as its longest part.
pub(super) fn render_loop() -> Vec<f32> {
    let parts = read_parts();
    let loop_steps = longest(&parts);
    let notes: Vec<Note> = parts
        .iter()
        .flat_map(|part| part.notes(loop_steps))
        .collect();
    render(&notes, loop_steps as f32 * STEP_SECONDS)
}

fn read_parts() -> Vec<Part> {
    let mut parts = Vec::new();
    // What comes before the first heading is a comment.
    for section in SCORE.split("\n[").skip(1) {
        let Some((instrument, body)) = section.split_once(']') else {
            continue;
        };
        let words = body.split_whitespace();
        let steps = words.filter(|&word| word != BAR_LINE).collect();
        parts.push(Part { instrument, steps });
    }
    parts
}

fn longest(parts: &[Part]) -> usize {
    let lengths = parts.iter().map(|part| part.steps.len());
    lengths.max().unwrap_or(1)
}

impl Part {
    /// Returns the part's notes, repeated to fill a loop of so many steps.
    fn notes(&self, loop_steps: usize) -> Vec<Note> {
        let repeated = self.steps.iter().copied().cycle();
        let steps: Vec<&str> = repeated.take(loop_steps).collect();

        let mut notes = Vec::new();
        for (index, step) in steps.iter().enumerate() {
            let Some(hertz) = pitch(step) else {
                continue;
            };
            let later_steps = steps[index + 1..].iter();
            let holds = later_steps.take_while(|&&later| later == HOLD).count();
            let start = index as f32 * STEP_SECONDS;
            let length = (1 + holds) as f32 * STEP_SECONDS;
            notes.extend(play(self.instrument, hertz, start, length));
        }
        notes
    }
}

/// Returns what an instrument sounds for one written note.
fn play(instrument: &str, hertz: f32, start: f32, written_length: f32) -> Vec<Note> {
    let note = |wave, length, gain| Note {
        wave,
        start_hertz: hertz,
        end_hertz: hertz,
        start,
        length,
        gain,
    };
    match instrument {
        "lead" => with_echo(note(Wave::Reed, written_length * 1.1, 0.11)),
        "harp" => with_echo(note(Wave::Pluck, written_length * 1.6, 0.06)),
        "bass" => vec![note(Wave::Pluck, written_length * 1.2, 0.19)],
        "drum" => vec![Note {
            end_hertz: hertz / 3.0,
            ..note(Wave::Sine, 0.16, 0.3)
        }],
        // Any other instrument is the brush.
        _ => vec![note(Wave::Noise, BRUSH_CYCLES / hertz, 0.06)],
    }
}

fn with_echo(note: Note) -> Vec<Note> {
    let echo = Note {
        start: note.start + ECHO_STEPS * STEP_SECONDS,
        gain: note.gain * ECHO_GAIN,
        ..note
    };
    vec![note, echo]
}

/// Returns the hertz of a note such as `A4` or `G#3`, and `None` for a hold or a rest.
fn pitch(step: &str) -> Option<f32> {
    let (name, octave) = step.split_at_checked(step.len() - 1)?;
    let semitone = NOTE_NAMES.iter().position(|&known| known == name)?;
    let octave: f32 = octave.parse().ok()?;

    let semitones_above_c0 = semitone as f32 + 12.0 * octave;
    let octaves_above_a4 = (semitones_above_c0 - A4_SEMITONES_ABOVE_C0) / 12.0;
    Some(A4_HERTZ * octaves_above_a4.exp2())
}

#[cfg(test)]
mod tests {
    use super::*;

    const REST: &str = ".";
    const STEPS_IN_BAR: usize = 8;

    #[test]
    fn every_part_is_whole_bars_of_known_notes_and_fits_the_loop() {
        assert_eq!(pitch("A4"), Some(440.0));
        assert_eq!(pitch("A2"), Some(110.0));

        let parts = read_parts();
        assert!(!parts.is_empty());
        let loop_steps = longest(&parts);
        for Part { instrument, steps } in parts {
            let length = steps.len();
            assert_eq!(length % STEPS_IN_BAR, 0, "{instrument}: {length}");
            assert_eq!(loop_steps % length, 0, "{instrument}: {length}");
            for step in steps {
                let is_known = pitch(step).is_some() || step == HOLD || step == REST;
                assert!(is_known, "{instrument}");
            }
        }
    }

    #[test]
    fn the_loop_has_no_click_where_it_joins() {
        let music = render_loop();
        assert!((music[0] - music[music.len() - 1]).abs() < 0.02);
    }
}
