//! This module holds every index and magnitude in a save to what the rules rely on, so that a
//! damaged save is refused instead of causing a panic later.

use super::format::{SavedHero, SavedMatch, SavedOwner, SavedPoint};
use crate::saving::{UnsoundSave, require};
use crate::survivor::campaign::Campaign;
use crate::survivor::horde::Afflictions;
use crate::survivor::rules::attack::DamageSource;
use crate::survivor::rules::experience::MAX_GEMS;
use crate::survivor::rules::hand::CARDS_PER_OFFER;
use crate::survivor::rules::hero::Harm;
use crate::survivor::rules::minds::Manoeuvre;
use crate::survivor::rules::pickups::MAX_PICKUPS;
use crate::survivor::rules::spawning::CREDIT_PER_SPAWN;
use crate::survivor::rules::zones::MAX_ZONES;
use crate::survivor::space::{PIXEL, Point, Rect, TILE};
use crate::survivor::tuning::{Tuning, UpgradeKind};
use crate::survivor::{MAX_ENEMIES, MAX_HEROES};

/// Unlike heroes, enemies and shots can be beyond the world's edge, but not by more than this.
const MAX_BEYOND_WORLD: i32 = 5000 * TILE;
const MAX_RADIUS: i32 = 16_384 * PIXEL;
const MAX_SHOT_SPEED: i32 = 1024 * PIXEL;
/// This leaves the tick more than a year to run before it overflows.
const TICK_LIMIT: u32 = u32::MAX / 2;
const MAX_HERALD_BYTES: usize = 200;
const MAX_WARES: usize = 8;

impl SavedMatch {
    pub(super) fn check(&self, campaign: &Campaign) -> Result<(), UnsoundSave> {
        self.check_progress(campaign)?;
        self.check_counts()?;
        self.check_journey(campaign)?;
        self.check_contents(&campaign.tuning)
    }

    fn check_progress(&self, campaign: &Campaign) -> Result<(), UnsoundSave> {
        require("level", is_index(self.level, &campaign.maps))?;
        require(
            "level",
            is_index(self.difficulty, &campaign.tuning.difficulties),
        )?;

        let level = campaign.level(self.level.into());
        let last_step = if level.is_endless() {
            self.tick
        } else {
            level.length.0
        };
        require("clock", self.level_step <= last_step)?;
        require("clock", self.tick < TICK_LIMIT)?;
        require("clock", self.spawn_credit < CREDIT_PER_SPAWN)
    }

    fn check_counts(&self) -> Result<(), UnsoundSave> {
        require("team", (1..=MAX_HEROES).contains(&self.heroes.len()))?;
        require("horde", self.enemies.len() <= MAX_ENEMIES)?;
        require(
            "horde",
            self.journey.outskirts as usize <= self.enemies.len(),
        )?;
        require("field", self.zones.len() <= MAX_ZONES)?;
        require("field", self.gems.len() <= MAX_GEMS)?;
        require("field", self.pickups.len() <= MAX_PICKUPS)
    }

    fn check_journey(&self, campaign: &Campaign) -> Result<(), UnsoundSave> {
        let tuning = &campaign.tuning;
        let journey = &self.journey;
        let roads = journey.camp.iter().flat_map(|camp| camp.roads);
        for twist in roads.chain(journey.road).chain(journey.daily_twist) {
            require("twist", is_index(twist.0, &tuning.twists))?;
        }
        let has_next_level = usize::from(self.level) + 1 < campaign.maps.len();
        require("camp", journey.camp.is_none() || has_next_level)?;

        if let Some(objective) = journey.objective {
            require("objective", is_index(objective.kind.0, &tuning.objectives))?;
            require("objective", is_position(objective.from.into()))?;
            require("objective", is_position(objective.to.into()))?;
        }
        let herald_bytes = journey
            .herald
            .as_ref()
            .map_or(0, |herald| herald.text.len());
        require("herald", herald_bytes <= MAX_HERALD_BYTES)?;
        require("ping", journey.pings.len() <= self.heroes.len())?;

        require("mind", journey.minds.len() <= self.enemies.len())?;
        require("mind", journey.minds.is_sorted_by_key(|mind| mind.id))?;
        for manoeuvre in journey.minds.iter().flat_map(|mind| mind.manoeuvre) {
            require("mind", is_sound_manoeuvre(manoeuvre))?;
        }
        Ok(())
    }

    fn check_contents(&self, tuning: &Tuning) -> Result<(), UnsoundSave> {
        for hero in &self.heroes {
            require("hero", is_sound_hero(hero, tuning))?;
            require("hero", self.has_sound_details(hero, tuning))?;
        }
        for enemy in &self.enemies {
            require("enemy", is_index(enemy.kind, &tuning.enemies))?;
            require("enemy", is_position(enemy.at))?;
            let giver = Afflictions(enemy.afflictions.unwrap_or(0)).giver();
            require("enemy", is_index(giver.0, &self.heroes))?;
        }
        for shot in &self.shots {
            require("shot", self.is_owner(shot.owner, tuning))?;
            require("shot", is_radius(shot.radius))?;
            require("shot", is_position(shot.at))?;
            require("shot", is_shot_velocity(shot.velocity))?;
        }
        for zone in &self.zones {
            require("zone", self.is_owner(zone.owner, tuning))?;
            require("zone", is_radius(zone.radius))?;
            require("zone", is_position(zone.at))?;
        }
        for pickup in &self.pickups {
            require("pickup", is_index(pickup.kind, &tuning.pickups))?;
            require("pickup", is_position(pickup.at))?;
        }
        for gem in &self.gems {
            require("gem", is_position(gem.at))?;
        }
        Ok(())
    }

    fn is_owner(&self, owner: Option<SavedOwner>, tuning: &Tuning) -> bool {
        let Some((seat, attack)) = owner else {
            return true;
        };
        let is_attack = attack.is_none_or(|attack| usize::from(attack) < tuning.attack_count());
        is_index(seat, &self.heroes) && is_attack
    }

    fn has_sound_details(&self, hero: &SavedHero, tuning: &Tuning) -> bool {
        let more = &hero.more;
        let wares = &more.camper.wares;
        let is_sound_gift = more.camper.gift.is_none_or(|gift| {
            is_index(gift.from.0, &self.heroes)
                && is_index(gift.relic.0, &hero.ranks)
                && matches!(tuning.upgrade(gift.relic), UpgradeKind::Relic(_))
        });
        let is_sound_harm = match more.last_harm {
            Some(Harm::Enemy(kind)) => is_index(kind, &tuning.enemies),
            _ => true,
        };
        is_sound_gift
            && is_sound_harm
            && more.barred.len() <= tuning.upgrade_count()
            && wares.len() <= MAX_WARES
            && wares
                .iter()
                .all(|ware| is_index(ware.deal.upgrade.0, &hero.ranks))
    }
}

fn is_sound_hero(hero: &SavedHero, tuning: &Tuning) -> bool {
    is_position(hero.at)
        && is_index(hero.kind, &tuning.heroes)
        && is_index(hero.shot_rank, &tuning.shot.ranks)
        && hero.ranks.len() == tuning.upgrade_count()
        && hero.weapon_cooldowns.len() == tuning.weapons.len()
        && hero.damage_dealt.len() == DamageSource::all(tuning).count()
        && hero.offer.len() <= CARDS_PER_OFFER
        && hero.offer.iter().all(|card| is_index(card.0, &hero.ranks))
}

fn is_sound_manoeuvre(manoeuvre: Manoeuvre) -> bool {
    match manoeuvre {
        Manoeuvre::Lunge { velocity, .. } => is_shot_velocity(velocity.into()),
        Manoeuvre::Tunnel { speed, radius, .. } => {
            (0..=MAX_SHOT_SPEED).contains(&speed) && is_radius(radius)
        }
        Manoeuvre::Surface { .. } => true,
    }
}

fn is_index<T>(index: u8, list: &[T]) -> bool {
    usize::from(index) < list.len()
}

fn is_position(at: SavedPoint) -> bool {
    Rect::WORLD.grown(MAX_BEYOND_WORLD).contains(at.into())
}

fn is_radius(radius: i32) -> bool {
    (0..=MAX_RADIUS).contains(&radius)
}

fn is_shot_velocity(velocity: SavedPoint) -> bool {
    Point::from(velocity).is_within(MAX_SHOT_SPEED, Point::ZERO)
}
