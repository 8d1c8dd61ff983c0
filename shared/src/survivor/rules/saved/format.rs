//! These types are a stored format, kept apart from the simulation's so that those stay free to
//! change. Fields are found by name: add new ones with `#[serde(default)]`, and never change a key.
//!
//! Kinds, upgrades and the like are numbered as in the tuning, of which a save keeps its own copy.

use serde::{Deserialize, Serialize};

use crate::saving::SavedRandom;
use crate::survivor::space::Point;

/// A point is stored as `[x, y]`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct SavedPoint([i32; 2]);

impl From<Point> for SavedPoint {
    fn from(point: Point) -> Self {
        Self([point.x, point.y])
    }
}

impl From<SavedPoint> for Point {
    fn from(SavedPoint([x, y]): SavedPoint) -> Self {
        Self::new(x, y)
    }
}

/// A hero who owns a shot or a zone is stored as a pair: its seat, and the weapon unless it is the
/// straight shot. What belongs to the horde has no owner.
pub(super) type SavedOwner = (u8, Option<u8>);

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedMatch {
    pub(super) difficulty: u8,
    pub(super) tick: u32,
    pub(super) level: u8,
    pub(super) level_step: u32,
    /// This is `None` while the match is undecided.
    pub(super) won: Option<bool>,
    pub(super) level_ups: u16,
    pub(super) experience: u32,
    pub(super) random: SavedRandom,
    pub(super) spawn_credit: u64,
    #[serde(rename = "next_id")]
    pub(super) last_enemy_id: u32,
    pub(super) heroes: Vec<SavedHero>,
    pub(super) enemies: Vec<SavedEnemy>,
    pub(super) shots: Vec<SavedShot>,
    pub(super) zones: Vec<SavedZone>,
    pub(super) pickups: Vec<SavedPickup>,
    pub(super) gems: Vec<SavedGem>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct SavedHero {
    pub(super) kind: u8,
    pub(super) at: SavedPoint,
    pub(super) health: u16,
    /// A hero on autopilot has the direction that it is holding.
    pub(super) autopilot: Option<[i8; 2]>,
    #[serde(rename = "mercy")]
    pub(super) invulnerable_steps: u32,
    #[serde(rename = "revival")]
    pub(super) revival_progress: u32,
    pub(super) shot_rank: u8,
    pub(super) shot_cooldown: u32,
    #[serde(rename = "attack_targets")]
    pub(super) storm_targets: u8,
    #[serde(rename = "attack_cooldown")]
    pub(super) storm_cooldown: u32,
    pub(super) ranks: Vec<u8>,
    #[serde(rename = "cooldowns")]
    pub(super) weapon_cooldowns: Vec<u32>,
    pub(super) offer: Vec<u8>,
    pub(super) picks: u16,
    pub(super) score: u32,
    pub(super) kills: u32,
    pub(super) revives: u32,
    #[serde(rename = "damage")]
    pub(super) damage_dealt: Vec<u64>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct SavedEnemy {
    pub(super) id: u32,
    pub(super) kind: u8,
    pub(super) at: SavedPoint,
    pub(super) velocity: [i16; 2],
    pub(super) health: u16,
    pub(super) max_health: u16,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct SavedShot {
    pub(super) owner: Option<SavedOwner>,
    pub(super) at: SavedPoint,
    pub(super) velocity: SavedPoint,
    pub(super) radius: i32,
    pub(super) damage: u16,
    pub(super) steps_left: u32,
    pub(super) hits_left: u8,
    pub(super) pierced: [u32; 8],
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct SavedZone {
    pub(super) owner: Option<SavedOwner>,
    pub(super) burns: bool,
    pub(super) at: SavedPoint,
    pub(super) from: SavedPoint,
    pub(super) radius: i32,
    pub(super) damage: u16,
    pub(super) steps: u32,
    pub(super) steps_left: u32,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct SavedPickup {
    pub(super) kind: u8,
    pub(super) at: SavedPoint,
    pub(super) steps_left: u32,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct SavedGem {
    pub(super) at: SavedPoint,
    pub(super) worth: u32,
}
