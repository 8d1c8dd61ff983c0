//! This module makes the sound effects and the music at start-up, and plays them.
//!
//! Their notes are in `effects.rs` and `assets/music.txt`.

mod effects;
mod mixer;
mod music;
mod speaker;
pub(crate) mod synth;

pub(crate) use effects::Sound;
pub(crate) use speaker::Speaker;
