//! This module reads text as people's editors save it, and makes text fit for people to read.

mod encoding;
mod graphemes;
mod printable;
mod toml_keys;
mod wording;

pub use encoding::decode;
pub use graphemes::{CODE_POINTS_PER_CHARACTER, first_characters, is_longer_than};
pub(crate) use graphemes::{is_invisible, with_hidden_marked};
pub use printable::{printable, printable_lines};
pub use toml_keys::from_toml;
pub use wording::{count, minutes_and_seconds, place};
