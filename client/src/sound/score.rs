//! The score is `assets/music.toml`, whose first lines describe its format.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::instrument::Instrument;

const NOTE_NAMES: [&str; 12] = [
    "C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B",
];
const OCTAVE: i32 = 12;
const FIFTH: i32 = 7;
const A4: i32 = 57;
const A4_HERTZ: f32 = 440.0;

pub(super) static SCORE: LazyLock<Score> = LazyLock::new(|| {
    toml::from_str(include_str!("../../assets/music.toml")).expect("a test reads the score")
});

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Score {
    pub instruments: BTreeMap<String, Instrument>,
    pub themes: BTreeMap<String, Theme>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Theme {
    pub steps_per_minute: f32,
    pub steps_per_bar: usize,
    #[serde(default)]
    pub swing: f32,
    pub gain: f32,
    pub chords: Words<Chord>,
    pub melody: Words<Step>,
    pub parts: Vec<Part>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Part {
    pub by: String,
    #[serde(default)]
    pub from: u8,
    #[serde(default)]
    pub octave: i32,
    pub verse: Option<usize>,
    pub steps: Option<Words<Step>>,
}

/// These are written with spaces between them, and with bar lines for the eye.
#[derive(Deserialize)]
#[serde(try_from = "String", bound = "T: Word")]
pub(super) struct Words<T>(pub Vec<T>);

pub(super) trait Word: Sized {
    fn read(word: &str) -> Option<Self>;
}

impl<T: Word> TryFrom<String> for Words<T> {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let words = text.split_whitespace().filter(|&word| word != "|");
        let read = words.map(|word| T::read(word).ok_or(format!("`{word}` has no meaning")));
        read.collect::<Result<_, _>>().map(Self)
    }
}

/// Pitches are in semitones above C.
#[derive(Clone, Copy)]
pub(super) struct Chord {
    root: i32,
    third: i32,
}

impl Word for Chord {
    fn read(word: &str) -> Option<Self> {
        let root = semitone(word.trim_end_matches('m'))?;
        Some(Self {
            // Each root is the one nearest to C, so that the parts do not leap about.
            root: if root > 5 { root - OCTAVE } else { root },
            third: if word.ends_with('m') { 3 } else { 4 },
        })
    }
}

impl Chord {
    /// Returns its tones from the root up, through as many octaves as are asked for.
    pub(super) fn tone(self, number: i32) -> i32 {
        let intervals = [0, self.third, FIFTH];
        self.root + intervals[number as usize % 3] + number / 3 * OCTAVE
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Step {
    Rest,
    Hold,
    /// This is so many semitones above C0.
    Note(i32),
    /// This is one of the tones of the bar's chord, from 0.
    OfChord(i32),
    WholeChord,
}

impl Word for Step {
    fn read(word: &str) -> Option<Self> {
        let intervals = ["1", "3", "5", "8", "10", "12"];
        if let Some(number) = intervals.iter().position(|&interval| interval == word) {
            return Some(Self::OfChord(number as i32));
        }
        match word {
            "." => Some(Self::Rest),
            "-" => Some(Self::Hold),
            "*" => Some(Self::WholeChord),
            "x" => Some(Self::Note(0)),
            _ => {
                let (name, octave) = word.split_at_checked(word.len() - 1)?;
                Some(Self::Note(
                    semitone(name)? + OCTAVE * octave.parse::<i32>().ok()?,
                ))
            }
        }
    }
}

fn semitone(name: &str) -> Option<i32> {
    let index = NOTE_NAMES.iter().position(|&known| known == name)?;
    Some(index as i32)
}

pub(super) fn hertz(semitones: i32, octaves: i32) -> f32 {
    let above_a4 = semitones + octaves * OCTAVE - A4;
    A4_HERTZ * (above_a4 as f32 / OCTAVE as f32).exp2()
}

impl Theme {
    /// A verse goes once through the chords.
    pub(super) fn steps_per_verse(&self) -> usize {
        self.chords.0.len() * self.steps_per_bar
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sound::Music;

    #[test]
    fn every_part_is_whole_bars_for_a_known_instrument_and_fits_its_verse() {
        assert_eq!([hertz(A4, 0), hertz(A4, -2)], [440.0, 110.0]);
        for (name, theme) in &SCORE.themes {
            assert_eq!(theme.melody.0.len(), theme.steps_per_verse(), "{name}");
            for part in &theme.parts {
                let length = part.steps.as_ref().unwrap_or(&theme.melody).0.len();
                assert!(
                    SCORE.instruments.contains_key(&part.by),
                    "{name}: {}",
                    part.by
                );
                assert_eq!(length % theme.steps_per_bar, 0, "{name}: {}", part.by);
                assert_eq!(theme.steps_per_verse() % length, 0, "{name}: {}", part.by);
                assert!(part.from <= Music::MAX_DANGER, "{name}: {}", part.by);
            }
        }
    }

    #[test]
    fn each_bar_of_a_melody_begins_in_harmony() {
        for (name, theme) in &SCORE.themes {
            let bars = theme.melody.0.chunks(theme.steps_per_bar);
            for ((bar, chord), number) in bars.zip(&theme.chords.0).zip(1..) {
                if let Step::Note(note) = bar[0] {
                    let fits = (0..3).any(|tone| (note - chord.tone(tone)) % OCTAVE == 0);
                    assert!(fits, "{name}, bar {number}");
                }
            }
        }
    }
}
