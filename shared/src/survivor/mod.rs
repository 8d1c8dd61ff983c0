//! This module is the co-op survivor game: its rules, what a camera sees of them, and how that is
//! sent and saved.
//!
//! Start reading at [`Match::step`].

mod action;
pub mod autopilot;
mod build;
mod campaign;
mod cards;
mod command;
mod demise;
mod feats;
mod horde;
pub mod ids;
mod journal;
pub mod messages;
mod moment;
mod motion;
mod movement;
mod processor;
mod rules;
pub mod snapshot;
pub mod space;
mod stance;
mod stats;
mod studio;
pub mod time;
mod tuning;

pub use action::{Action, Look};
pub use campaign::{Campaign, CampaignError, Sources};
pub use command::{Answer, Command, Picking};
pub use demise::Demise;
pub use feats::Feats;
pub use horde::{PERSONAL_SPACE, PUSH};
pub use motion::{Dash, Motion, Mover};
pub use movement::Input;
pub use processor::Processor;
pub use rules::{
    Aim, BenchMatch, Event, HeroTotals, Match, Part, SavedMatch, Verdict, blade_offset,
};
pub use stance::Stance;
pub use stats::{Stat, Stats};
pub use studio::{Camera, Studio};

use crate::games::GameKind;

pub const GAME: GameKind = GameKind::new("survivor", "Survivor");
pub const CAMPAIGN_MODE: &str = "campaign";
/// This is the id of the mode that has one seed and one twist each day.
pub const DAILY_MODE: &str = "daily";
/// This is the id of the mode that goes on until the team falls.
pub const ENDLESS_MODE: &str = "endless";
pub const MAX_HEROES: usize = 16;
/// Spawning pauses while a match has this many enemies, which is about what one core can step.
pub const MAX_ENEMIES: usize = 500_000;
/// An enemy's kind is a `u8`, so a table of this length has an entry for any kind.
const MAX_ENEMY_KINDS: usize = 256;
