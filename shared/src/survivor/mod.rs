//! This module is the co-op survivor game: its rules, what a camera sees of them, and how that is
//! sent and saved.
//!
//! Start reading at [`Match::step`].

pub mod autopilot;
mod build;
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

pub use campaign::{Campaign, CampaignError, Sources};
pub use horde::{PERSONAL_SPACE, PUSH};
pub use movement::{Input, Pick, Walker};
pub use rules::{BenchMatch, Event, HeroTotals, Match, SavedMatch, Verdict, blade_offset};

use crate::games::GameKind;

pub const GAME: GameKind = GameKind::new("survivor", "Survivor");
/// This is the id of the mode that goes on until the team falls.
pub const ENDLESS_MODE: &str = "endless";
pub const MAX_HEROES: usize = 16;
/// Spawning pauses while a match has this many enemies.
const MAX_ENEMIES: usize = 120_000;
/// An enemy's kind is a `u8`, so a table of this length has an entry for any kind.
const MAX_ENEMY_KINDS: usize = 256;
