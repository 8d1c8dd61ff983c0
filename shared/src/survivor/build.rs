//! A build is the part of a hero that changes only with its choices, so it is seldom sent.

use serde::{Deserialize, Serialize};

use super::command::Picking;
use super::ids::{AttackId, RarityId, UpgradeId};
use super::motion::Dash;
use super::stats::Stats;
use crate::games::Seat;

#[derive(Debug, Default, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Build {
    pub kind: u8,
    pub max_health: u32,
    pub dash: Option<Dash>,
    /// The storm takes this many steps to become ready again, and so does a ghost's wail.
    pub attack_cooldown: u32,
    pub held: Vec<Held>,
    /// These leave out what lasts only a moment.
    pub stats: Stats,
    pub rings: Vec<Ring>,
    /// The hero may pick one of these. The list is empty while no pick is due.
    pub offer: Vec<Deal>,
    pub prize: Prize,
    /// The hero has this many picks to make, the one on offer included.
    pub owed: u16,
    /// The hero has given this many answers so far.
    pub answers: u16,
    pub picking: Picking,
    pub tokens: Tokens,
    pub camper: Camper,
}

impl Build {
    pub fn rank(&self, upgrade: UpgradeId) -> u8 {
        let held = self.held.iter().find(|held| held.upgrade == upgrade);
        held.map_or(0, |held| held.rank)
    }
}

/// This is an upgrade that a hero has.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Held {
    pub upgrade: UpgradeId,
    pub rank: u8,
    /// Rare cards have added this to a weapon's damage, in percent, or to a passive's stat.
    pub extra: u32,
}

/// A ring is a weapon that always surrounds its hero.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ring {
    pub attack: AttackId,
    /// A ring with no blades is an aura.
    pub blades: u8,
    /// The radius is in pixels.
    pub radius: u16,
}

// Saves hold the types below as they are, so their fields keep their names.

/// A deal is one card: the next rank of an upgrade, at some rarity.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Deal {
    pub upgrade: UpgradeId,
    pub rarity: RarityId,
}

/// A prize is what earns a hero an offer.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Prize {
    #[default]
    LevelUp,
    /// A chest's card is common only if no rarity would add to it.
    Chest,
    Relic,
}

/// A hero may still turn cards down in these ways.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tokens {
    pub rerolls: u8,
    pub skips: u8,
    pub banishes: u8,
}

/// This is a hero's part in the camp. It is empty during a level.
#[derive(Debug, Default, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Camper {
    pub wares: Vec<Ware>,
    /// A friend has offered the hero this relic.
    pub gift: Option<Gift>,
    /// This friend was the latest to give the hero gold.
    pub gold_from: Option<Seat>,
    pub vote: Option<u8>,
    pub is_ready: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ware {
    pub deal: Deal,
    pub price: u32,
    pub is_sold: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Gift {
    pub from: Seat,
    pub relic: UpgradeId,
}
