//! Holds every index and magnitude in a save to what the rules rely on.

use super::format::{Owner, Pair, SavedHero};
use super::{SavedMatch, point};
use crate::saving::{UnsoundSave, require};
use crate::survivor::horde::MAX_ENEMIES;
use crate::survivor::rules::experience::MAX_GEMS;
use crate::survivor::rules::pickups::MAX_PICKUPS;
use crate::survivor::rules::spawning::CREDIT_PER_SPAWN;
use crate::survivor::rules::upgrades::CARDS;
use crate::survivor::rules::zones::MAX_ZONES;
use crate::survivor::space::{PIXEL, Point, Rect, TILE};
use crate::survivor::tuning::Tuning;
use crate::survivor::{Campaign, MAX_HEROES};

fn is_place(at: Pair) -> bool {
    Rect::WORLD.grown(5000 * TILE).contains(point(at))
}

fn is_radius(radius: i32) -> bool {
    (0..=16_384 * PIXEL).contains(&radius)
}

impl SavedMatch {
    pub(super) fn check(&self, campaign: &Campaign) -> Result<(), UnsoundSave> {
        let tuning = &campaign.tuning;
        let is_owner = |owner: Option<Owner>| {
            owner.is_none_or(|(seat, weapon)| {
                usize::from(seat) < self.heroes.len()
                    && weapon.is_none_or(|weapon| usize::from(weapon) < tuning.weapons.len())
            })
        };

        require(
            "level",
            usize::from(self.level) < campaign.maps.len()
                && usize::from(self.difficulty) < tuning.difficulties.len(),
        )?;
        let level = campaign.level(self.level.into());
        let in_level = self.level_step
            <= if level.endless.is_some() {
                self.tick
            } else {
                level.length.0
            };
        require(
            "clock",
            in_level && self.tick < u32::MAX / 2 && self.spawn_credit < CREDIT_PER_SPAWN,
        )?;
        require("team", (1..=MAX_HEROES).contains(&self.heroes.len()))?;
        require("horde", self.enemies.len() <= MAX_ENEMIES)?;
        require(
            "field",
            self.zones.len() <= MAX_ZONES
                && self.gems.len() <= MAX_GEMS
                && self.pickups.len() <= MAX_PICKUPS,
        )?;
        require("hero", self.heroes.iter().all(|hero| hero.is_sound(tuning)))?;
        require(
            "enemy",
            self.enemies
                .iter()
                .all(|enemy| usize::from(enemy.kind) < tuning.enemies.len() && is_place(enemy.at)),
        )?;
        for shot in &self.shots {
            let is_velocity = point(shot.velocity).is_within(1024 * PIXEL, Point::ZERO);
            require(
                "shot",
                is_owner(shot.owner) && is_radius(shot.radius) && is_place(shot.at) && is_velocity,
            )?;
        }
        require(
            "zone",
            self.zones
                .iter()
                .all(|zone| is_owner(zone.owner) && is_radius(zone.radius) && is_place(zone.at)),
        )?;
        require(
            "pickup",
            self.pickups.iter().all(|pickup| {
                usize::from(pickup.kind) < tuning.pickups.len() && is_place(pickup.at)
            }),
        )?;
        require("gem", self.gems.iter().all(|gem| is_place(gem.at)))
    }
}

impl SavedHero {
    fn is_sound(&self, tuning: &Tuning) -> bool {
        let weapons = tuning.weapons.len();
        let upgrades = tuning.upgrades();
        is_place(self.at)
            && usize::from(self.kind) < tuning.heroes.len()
            && usize::from(self.shot_rank) < tuning.shot.ranks.len()
            && (self.ranks.len(), self.cooldowns.len(), self.damage.len())
                == (upgrades, weapons, 2 + weapons)
            && self.offer.len() <= CARDS
            && self
                .offer
                .iter()
                .all(|&upgrade| usize::from(upgrade) < upgrades)
    }
}
