//! A build is the part of a hero that changes only when it levels up, so it is seldom sent.

use serde::{Deserialize, Serialize};

#[derive(Debug, Default, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Build {
    pub kind: u8,
    pub max_health: u16,
    /// The hero walks this many world units in a step.
    pub speed: u16,
    /// The storm takes this many steps to become ready again.
    pub attack_cooldown: u32,
    /// Each upgrade has one entry, which is 0 until the hero picks it.
    pub ranks: Vec<u8>,
    /// The hero may pick one of these upgrades. The list is empty while no pick is due.
    pub offer: Vec<u8>,
    /// The hero has picked this many upgrades so far.
    pub picks: u16,
    pub rings: Vec<Ring>,
}

impl Build {
    pub fn rank(&self, upgrade: u8) -> u8 {
        self.ranks.get(usize::from(upgrade)).copied().unwrap_or(0)
    }
}

/// A ring is a weapon that always surrounds its hero.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ring {
    pub weapon: u8,
    /// A ring with no blades is an aura.
    pub blades: u8,
    /// The radius is in pixels.
    pub radius: u16,
}
