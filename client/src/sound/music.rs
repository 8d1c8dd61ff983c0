//! Reads `assets/music.txt`, whose first lines describe its format.

use super::synth::{Note, Wave, render};

const SCORE: &str = include_str!("../../assets/music.txt");
/// An eighth, at 126 beats a minute.
const STEP: f32 = 30.0 / 126.0;
const ECHO_STEPS: f32 = 3.0;

pub(super) fn the_loop() -> Vec<f32> {
    let steps = parts().map(|(_, steps)| steps.len()).max().unwrap_or(1);
    let mut notes = Vec::new();
    for (instrument, part) in parts() {
        let part: Vec<&str> = part.into_iter().cycle().take(steps).collect();
        for (nth, name) in part.iter().enumerate() {
            let held = 1 + part[nth + 1..]
                .iter()
                .take_while(|&&next| next == "-")
                .count();
            if let Some(hertz) = pitch(name) {
                notes.extend(play(
                    instrument,
                    hertz,
                    nth as f32 * STEP,
                    held as f32 * STEP,
                ));
            }
        }
    }
    render(&notes, steps as f32 * STEP)
}

fn parts() -> impl Iterator<Item = (&'static str, Vec<&'static str>)> {
    let part = |section: &'static str| {
        let (instrument, steps) = section.split_once(']')?;
        Some((
            instrument,
            steps
                .split_whitespace()
                .filter(|&step| step != "|")
                .collect(),
        ))
    };
    SCORE.split("\n[").skip(1).filter_map(part)
}

fn play(instrument: &str, hertz: f32, start: f32, length: f32) -> Vec<Note> {
    let note = |wave, length, gain| Note {
        wave,
        hertz: [hertz; 2],
        start,
        length,
        gain,
    };
    let echoed = |note: Note| {
        vec![
            note,
            Note {
                start: start + ECHO_STEPS * STEP,
                gain: note.gain * 0.3,
                ..note
            },
        ]
    };
    match instrument {
        "lead" => echoed(note(Wave::Reed, length * 1.1, 0.11)),
        "harp" => echoed(note(Wave::Pluck, length * 1.6, 0.06)),
        "bass" => vec![note(Wave::Pluck, length * 1.2, 0.19)],
        "drum" => vec![Note {
            hertz: [hertz, hertz / 3.0],
            ..note(Wave::Sine, 0.16, 0.3)
        }],
        _ => vec![note(Wave::Noise, 400.0 / hertz, 0.06)],
    }
}

/// Of a name such as `A4` or `G#3`.
fn pitch(name: &str) -> Option<f32> {
    const NAMES: [&str; 12] = [
        "C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B",
    ];
    let (letter, octave) = name.split_at_checked(name.len() - 1)?;
    let semitones = NAMES.iter().position(|&each| each == letter)? as f32
        + 12.0 * octave.parse::<f32>().ok()?;
    Some(440.0 * ((semitones - 57.0) / 12.0).exp2())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_part_is_whole_bars_of_known_notes_and_fits_the_loop() {
        assert_eq!((pitch("A4"), pitch("A2")), (Some(440.0), Some(110.0)));
        let longest = parts().map(|(_, steps)| steps.len()).max().unwrap();
        for (instrument, steps) in parts() {
            assert!(
                steps.len() % 8 == 0 && longest % steps.len() == 0,
                "{instrument}: {}",
                steps.len()
            );
            assert!(
                steps
                    .iter()
                    .all(|step| pitch(step).is_some() || ["-", "."].contains(step)),
                "{instrument}"
            );
        }
    }

    #[test]
    fn the_loop_has_no_click_where_it_joins() {
        let music = the_loop();
        assert!((music[0] - music[music.len() - 1]).abs() < 0.02);
    }
}
