//! A soundtrack is what the screens ask to be heard during one frame, as plain data.

use super::effects::Sound;

#[derive(Debug, Default)]
pub(crate) struct Soundtrack {
    pub cues: Vec<Cue>,
    pub music: Music,
}

/// A cue is one playing of a sound.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Cue {
    pub sound: Sound,
    /// This runs from -1 at the left to 1 at the right.
    pub pan: f32,
    pub gain: f32,
}

impl From<Sound> for Cue {
    fn from(sound: Sound) -> Self {
        Self {
            sound,
            pan: 0.0,
            gain: 1.0,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Music {
    /// This names a theme of `assets/music.toml`.
    pub theme: &'static str,
    /// More of the theme's parts play as this rises from 0 to [`Self::MAX_DANGER`].
    pub danger: u8,
}

impl Music {
    pub(crate) const MAX_DANGER: u8 = 3;
    pub(crate) const TITLE: Self = Self::whole("title");
    pub(crate) const TABLES: Self = Self::whole("tables");
    pub(crate) const BOSS: Self = Self::whole("boss");

    /// Returns a theme with all of its parts.
    pub(crate) const fn whole(theme: &'static str) -> Self {
        Self {
            theme,
            danger: Self::MAX_DANGER,
        }
    }
}

impl Default for Music {
    fn default() -> Self {
        Self::TITLE
    }
}
