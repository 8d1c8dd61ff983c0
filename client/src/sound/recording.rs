//! Tests record what the mixer makes, and check it. They also write it to files in the folder that
//! `HORDEHALL_RECORDINGS` names.

use std::path::Path;
use std::sync::mpsc;

use super::band::VERSES;
use super::mixer::{Command, Mixer, Volumes};
use super::score::SCORE;
use super::soundtrack::{Music, Soundtrack};
use super::synth::{SAMPLE_RATE, samples_in};

/// The samples are for each ear in turn, at full volume.
pub(crate) struct Recording(Vec<f32>);

impl Recording {
    /// Plays each soundtrack for so many seconds.
    pub(crate) fn of(
        name: &str,
        seconds: f32,
        frames: impl IntoIterator<Item = Soundtrack>,
    ) -> Self {
        let (commands, queue) = mpsc::channel();
        let mut mixer = Mixer::new(queue);
        let volumes = Volumes {
            effects: 1.0,
            music: 1.0,
        };
        commands.send(Command::SetVolumes(volumes)).unwrap();

        let mut samples = Vec::new();
        for frame in frames {
            commands.send(Command::SetMusic(frame.music)).unwrap();
            for cue in frame.cues {
                commands.send(Command::Play(cue)).unwrap();
            }
            samples.extend(mixer.by_ref().take(2 * samples_in(seconds)));
        }
        let recording = Self(samples);
        if let Some(folder) = std::env::var_os("HORDEHALL_RECORDINGS") {
            recording.write(&Path::new(&folder).join(format!("{name}.wav")));
        }
        recording
    }

    fn of_music(name: &str, music: Music, seconds: f32) -> Self {
        let cues = Vec::new();
        Self::of(name, seconds, [Soundtrack { cues, music }])
    }

    fn write(&self, path: &Path) {
        let format = hound::WavSpec {
            channels: 2,
            sample_rate: SAMPLE_RATE,
            bits_per_sample: 32,
            sample_format: hound::SampleFormat::Float,
        };
        let mut file = hound::WavWriter::create(path, format).unwrap();
        for &sample in &self.0 {
            file.write_sample(sample).unwrap();
        }
        file.finalize().unwrap();
    }

    pub(crate) fn peak(&self) -> f32 {
        self.0.iter().copied().map(f32::abs).fold(0.0, f32::max)
    }

    /// Returns the mean power, where 0 is the most that there can be.
    pub(crate) fn decibels(&self) -> f64 {
        let power: f64 = self.0.iter().map(|&sample| f64::from(sample).powi(2)).sum();
        10.0 * (power / self.0.len() as f64).log10()
    }

    /// Returns the greatest change from one sample to the next, between two times.
    fn sharpest_edge(&self, from: f32, to: f32) -> f32 {
        let samples = &self.0[2 * samples_in(from)..2 * samples_in(to)];
        let edges = samples.windows(3).map(|three| (three[2] - three[0]).abs());
        edges.fold(0.0, f32::max)
    }
}

pub(crate) fn has_theme(name: &str) -> bool {
    SCORE.themes.contains_key(name)
}

#[test]
fn every_theme_is_as_loud_as_the_rest_and_comes_round_with_no_clipping_or_click() {
    let mut faults = Vec::new();
    for (name, theme) in &SCORE.themes {
        let length = (VERSES * theme.steps_per_verse()) as f32 * 60.0 / theme.steps_per_minute;
        let whole = Recording::of_music(name, Music::whole(name), length + 2.0);
        let at_join = whole.sharpest_edge(length - 0.1, length + 0.5);
        let elsewhere = whole.sharpest_edge(0.0, length - 0.1);

        let decibels = whole.decibels();
        let peak = whole.peak();
        if !(-22.0..-18.0).contains(&decibels) || peak > 0.7 || at_join > elsewhere * 1.1 {
            faults.push(format!(
                "{name}: {decibels} dB, peak {peak}, edges {at_join} {elsewhere}"
            ));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn each_rise_in_danger_adds_to_a_fights_music() {
    let is_calm = |name: &str| [Music::TITLE.theme, Music::TABLES.theme].contains(&name);
    for theme in SCORE.themes.keys().filter(|name| !is_calm(name)) {
        let loudness = (0..=Music::MAX_DANGER).map(|danger| {
            let name = format!("{theme}-danger-{danger}");
            Recording::of_music(&name, Music { theme, danger }, 5.0).decibels()
        });
        let loudness: Vec<f64> = loudness.collect();
        assert!(loudness.is_sorted_by(|a, b| a < b), "{theme}: {loudness:?}");
    }
}
