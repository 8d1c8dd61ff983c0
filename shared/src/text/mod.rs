//! This module reads text as people's editors save it, and words numbers for people to read.

mod encoding;
mod toml_keys;
mod wording;

pub use encoding::decode;
pub use toml_keys::from_toml;
pub use wording::{count, minutes_and_seconds, place};
