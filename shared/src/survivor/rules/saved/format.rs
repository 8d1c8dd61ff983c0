//! These types are a stored format, kept apart from the simulation's so that those stay free to
//! change. Fields are found by name: add new ones with `#[serde(default)]`, and never rename one.
//!
//! Kinds, upgrades and the like are numbered as in the tuning, of which a save keeps its own copy.

use serde::{Deserialize, Serialize};

use crate::saving::SavedRandom;

pub(super) type Pair = [i32; 2];
/// A seat, and the weapon unless it is the straight shot.
pub(super) type Owner = (u8, Option<u8>);

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedMatch {
    pub(super) difficulty: u8,
    pub(super) tick: u32,
    pub(super) level: u8,
    pub(super) level_step: u32,
    pub(super) won: Option<bool>,
    pub(super) level_ups: u16,
    pub(super) experience: u32,
    pub(super) random: SavedRandom,
    pub(super) spawn_credit: u64,
    pub(super) next_id: u32,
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
    pub(super) at: Pair,
    pub(super) health: u16,
    pub(super) autopilot: Option<[i8; 2]>,
    pub(super) mercy: u32,
    pub(super) revival: u32,
    pub(super) shot_rank: u8,
    pub(super) shot_cooldown: u32,
    pub(super) attack_targets: u8,
    pub(super) attack_cooldown: u32,
    pub(super) ranks: Vec<u8>,
    pub(super) cooldowns: Vec<u32>,
    pub(super) offer: Vec<u8>,
    pub(super) picks: u16,
    pub(super) score: u32,
    pub(super) kills: u32,
    pub(super) revives: u32,
    pub(super) damage: Vec<u64>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct SavedEnemy {
    pub(super) id: u32,
    pub(super) kind: u8,
    pub(super) at: Pair,
    pub(super) velocity: [i16; 2],
    pub(super) health: u16,
    pub(super) max_health: u16,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct SavedShot {
    pub(super) owner: Option<Owner>,
    pub(super) at: Pair,
    pub(super) velocity: Pair,
    pub(super) radius: i32,
    pub(super) damage: u16,
    pub(super) steps_left: u32,
    pub(super) hits_left: u8,
    pub(super) pierced: [u32; 8],
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct SavedZone {
    pub(super) owner: Option<Owner>,
    pub(super) burns: bool,
    pub(super) at: Pair,
    pub(super) from: Pair,
    pub(super) radius: i32,
    pub(super) damage: u16,
    pub(super) steps: u32,
    pub(super) steps_left: u32,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct SavedPickup {
    pub(super) kind: u8,
    pub(super) at: Pair,
    pub(super) steps_left: u32,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct SavedGem {
    pub(super) at: Pair,
    pub(super) worth: u32,
}
