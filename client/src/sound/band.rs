//! The band plays the score as it goes, so a part can come in at any bar and a loop has no seam.

use super::echo::Echo;
use super::instrument::Tone;
use super::score::{Part, SCORE, Step, Theme, hertz};
use super::soundtrack::Music;
use super::stereo::Stereo;
use super::synth::samples_in;

/// A theme has this many verses, in which its parts may take turns.
pub(super) const VERSES: usize = 2;
/// A part that has come in stays to the end of a phrase, or the music would follow every lull.
const BARS_PER_PHRASE: usize = 8;
const PAUSE_BETWEEN_THEMES: f32 = 0.35;
/// The steps between the beats are played this much softer.
const OFFBEAT_GAIN: f32 = 0.8;

pub(super) struct Band {
    wanted: Music,
    playing: Music,
    next_step: usize,
    samples_until_step: usize,
    tones: Vec<Tone>,
    echo: Echo,
}

impl Band {
    pub(super) fn new() -> Self {
        Self {
            wanted: Music::default(),
            playing: Music::default(),
            next_step: 0,
            samples_until_step: 0,
            tones: Vec::new(),
            echo: Echo::new(),
        }
    }

    pub(super) fn ask_for(&mut self, music: Music) {
        self.wanted = music;
        if music.theme != self.playing.theme {
            self.playing = music;
            self.next_step = 0;
            self.samples_until_step = samples_in(PAUSE_BETWEEN_THEMES);
            for tone in &mut self.tones {
                tone.let_go();
            }
        }
    }

    pub(super) fn next_sample(&mut self) -> Stereo {
        if self.samples_until_step == 0
            && let Some(theme) = SCORE.themes.get(self.playing.theme)
        {
            self.play_step(theme);
        }
        self.samples_until_step = self.samples_until_step.saturating_sub(1);

        let mut dry = Stereo::default();
        let mut to_echo = 0.0;
        self.tones.retain_mut(|tone| {
            let Some(level) = tone.next() else {
                return false;
            };
            dry += tone.balance * level;
            to_echo += level * tone.instrument.echo;
            true
        });
        dry + self.echo.answer(to_echo)
    }

    fn play_step(&mut self, theme: &Theme) {
        let step = self.next_step;
        if step.is_multiple_of(theme.steps_per_bar * BARS_PER_PHRASE) {
            self.playing.danger = self.wanted.danger;
        } else if step.is_multiple_of(theme.steps_per_bar) {
            self.playing.danger = self.playing.danger.max(self.wanted.danger);
        }

        let verse = step / theme.steps_per_verse() + 1;
        for part in &theme.parts {
            if part.from <= self.playing.danger && part.verse.is_none_or(|own| own == verse) {
                self.play_part(theme, part);
            }
        }

        let swing = if step.is_multiple_of(2) {
            theme.swing
        } else {
            -theme.swing
        };
        self.samples_until_step = samples_in(60.0 / theme.steps_per_minute * (1.0 + swing));
        self.next_step = (step + 1) % (VERSES * theme.steps_per_verse());
    }

    fn play_part(&mut self, theme: &Theme, part: &Part) {
        let step = self.next_step;
        let Some(instrument) = SCORE.instruments.get(&part.by) else {
            return;
        };
        let steps = &part.steps.as_ref().unwrap_or(&theme.melody).0;
        let chord = theme.chords.0[step % theme.steps_per_verse() / theme.steps_per_bar];
        let index = step % steps.len();
        let pitches = match steps[index] {
            Step::Rest | Step::Hold => return,
            Step::Note(pitch) => vec![pitch],
            Step::OfChord(number) => vec![chord.tone(number)],
            Step::WholeChord => (0..3).map(|number| chord.tone(number)).collect(),
        };

        let later = steps[index + 1..].iter();
        let holds = later.take_while(|&&later| later == Step::Hold).count();
        let held_for = samples_in((1 + holds) as f32 * 60.0 / theme.steps_per_minute);
        let accent = if step.is_multiple_of(2) {
            1.0
        } else {
            OFFBEAT_GAIN
        };
        for pitch in pitches {
            let hertz = hertz(pitch, part.octave);
            self.tones
                .push(Tone::new(instrument, hertz, held_for, theme.gain * accent));
        }
    }
}
