//! These types are a stored format, kept apart from the simulation's so that those stay free to
//! change. Fields are found by name: add new ones with `#[serde(default)]`, and never change a key.
//!
//! Kinds, upgrades and the like are numbered as in the tuning, of which a save keeps its own copy.
//! A few small parts have no other form, and are stored as they are. Each says so.

use serde::{Deserialize, Serialize};

use crate::saving::SavedRandom;
use crate::survivor::build::{Camper, Prize, Tokens};
use crate::survivor::command::Picking;
use crate::survivor::ids::{RarityId, TwistId, UpgradeId};
use crate::survivor::motion::Motion;
use crate::survivor::rules::camp::Camp;
use crate::survivor::rules::hero::Harm;
use crate::survivor::rules::minds::Mind;
use crate::survivor::rules::objectives::Objective;
use crate::survivor::rules::sheet::HeldRule;
use crate::survivor::rules::shots::Flight;
use crate::survivor::rules::tallies::Tallies;
use crate::survivor::rules::zones::ZoneEffect;
use crate::survivor::snapshot::{Herald, Ping};
use crate::survivor::space::Point;
use crate::survivor::stance::Stance;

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

/// A hero who owns a shot or a zone is stored as a pair: its seat, and the attack unless it is the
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
    pub(super) experience: u64,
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
    #[serde(default)]
    pub(super) journey: SavedJourney,
}

/// This is what a match has beyond its heroes and its field.
#[derive(Debug, Default, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct SavedJourney {
    pub(super) seed: u64,
    pub(super) has_own_ground: bool,
    pub(super) daily_twist: Option<TwistId>,
    pub(super) road: Option<TwistId>,
    pub(super) camp: Option<Camp>,
    pub(super) objective: Option<Objective>,
    pub(super) herald: Option<Herald>,
    pub(super) pings: Vec<Ping>,
    pub(super) chests: u16,
    pub(super) relics: u16,
    pub(super) minds: Vec<Mind>,
    /// This many of the enemies, at the end of their list, have been put aside.
    pub(super) outskirts: u32,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct SavedHero {
    pub(super) kind: u8,
    pub(super) at: SavedPoint,
    pub(super) health: u32,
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
    pub(super) offer: Vec<UpgradeId>,
    pub(super) picks: u16,
    pub(super) score: u64,
    pub(super) kills: u32,
    pub(super) revives: u32,
    #[serde(rename = "damage")]
    pub(super) damage_dealt: Vec<u64>,
    #[serde(default)]
    pub(super) more: SavedHeroDetails,
}

#[derive(Debug, Default, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct SavedHeroDetails {
    /// Without this, the hero is at rest.
    pub(super) motion: Option<Motion>,
    pub(super) still_steps: u32,
    pub(super) steps_away: u32,
    pub(super) combo_cooldown: u32,
    /// Entries that are left off the end of this list and the next are 0.
    pub(super) extras: Vec<u32>,
    pub(super) offer_rarities: Vec<RarityId>,
    pub(super) rules: Vec<HeldRule>,
    pub(super) prize: Prize,
    pub(super) chests_used: u16,
    pub(super) relics_used: u16,
    /// Without this, the hero's picks are its only answers.
    pub(super) answers: Option<u16>,
    pub(super) tokens: Tokens,
    pub(super) barred: Vec<UpgradeId>,
    pub(super) picking: Picking,
    pub(super) gold: u32,
    pub(super) camper: Camper,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) gift_rules: Vec<HeldRule>,
    pub(super) last_harm: Option<Harm>,
    pub(super) tallies: Tallies,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct SavedEnemy {
    pub(super) id: u32,
    pub(super) kind: u8,
    pub(super) at: SavedPoint,
    pub(super) velocity: [i16; 2],
    pub(super) health: u32,
    pub(super) max_health: u32,
    /// Most enemies have neither of these, so they are left out then.
    #[serde(default, skip_serializing_if = "Stance::is_walking")]
    pub(super) stance: Stance,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) afflictions: Option<u16>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct SavedShot {
    pub(super) owner: Option<SavedOwner>,
    pub(super) at: SavedPoint,
    pub(super) velocity: SavedPoint,
    pub(super) radius: i32,
    pub(super) damage: u32,
    pub(super) steps_left: u32,
    pub(super) hits_left: u8,
    pub(super) pierced: [u32; 8],
    #[serde(default)]
    pub(super) flight: Flight,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct SavedZone {
    pub(super) owner: Option<SavedOwner>,
    pub(super) burns: bool,
    /// Without this, a zone that does not burn explodes.
    #[serde(default)]
    pub(super) effect: Option<ZoneEffect>,
    #[serde(default)]
    pub(super) hits: u8,
    pub(super) at: SavedPoint,
    pub(super) from: SavedPoint,
    pub(super) radius: i32,
    pub(super) damage: u32,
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
