//! The co-op survivor game: its rules, what a camera sees of them, and how that is sent and saved.
//!
//! Start at [`Match::step`].

pub mod autopilot;
mod campaign;
mod cards;
mod horde;
pub mod messages;
mod movement;
mod rules;
pub mod snapshot;
pub mod space;
pub mod time;
mod tuning;

pub use campaign::{Campaign, CampaignError, MapSource, Sources};
pub use horde::{PERSONAL_SPACE, PUSH};
pub use movement::{Gait, Input, Pick};
pub use rules::{Deeds, Event, Match, SavedMatch, Trial, Verdict, blade_offset};

pub const MAX_HEROES: usize = 16;
