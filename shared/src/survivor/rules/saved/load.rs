//! This module rebuilds a match from the stored format.
//!
//! It names every field of every part. So a field that is added to the simulation does not compile
//! until it is given a way to be loaded.

use std::sync::Arc;

use super::format::{
    SavedEnemy, SavedGem, SavedHero, SavedMatch, SavedOwner, SavedPickup, SavedShot, SavedZone,
};
use crate::games::Seat;
use crate::saving::UnsoundSave;
use crate::survivor::campaign::Campaign;
use crate::survivor::horde::{Enemy, Horde};
use crate::survivor::movement::Input;
use crate::survivor::rules::attack::{Attacker, DamageSource, Side};
use crate::survivor::rules::experience::Gem;
use crate::survivor::rules::hero::{Controller, Hero};
use crate::survivor::rules::pickups::Pickup;
use crate::survivor::rules::results::Verdict;
use crate::survivor::rules::shots::{PiercedEnemies, Shot};
use crate::survivor::rules::zones::{Zone, ZoneEffect};
use crate::survivor::rules::{Match, Scratch};
use crate::survivor::time::Tick;

impl Match {
    /// Returns the match at the step where it was saved, with every hero sitting out.
    pub fn load(campaign: Arc<Campaign>, saved: SavedMatch) -> Result<Self, UnsoundSave> {
        saved.check(&campaign)?;

        let verdict = match saved.won {
            Some(true) => Some(Verdict::Won),
            Some(false) => Some(Verdict::Lost),
            None => None,
        };
        let mut loaded = Self {
            campaign,
            difficulty: saved.difficulty.into(),
            rng: saved.random.into(),
            tick: Tick(saved.tick),
            level: saved.level.into(),
            level_step: saved.level_step,
            verdict,
            level_ups: saved.level_ups,
            experience: saved.experience,
            heroes: saved.heroes.into_iter().map(load_hero).collect(),
            horde: load_horde(saved.enemies),
            shots: saved.shots.into_iter().map(load_shot).collect(),
            zones: saved.zones.into_iter().map(load_zone).collect(),
            pickups: saved.pickups.into_iter().map(load_pickup).collect(),
            gems: saved.gems.into_iter().map(load_gem).collect(),
            spawn_credit: saved.spawn_credit,
            last_enemy_id: saved.last_enemy_id,
            bosses: Vec::new(),
            events: Vec::new(),
            is_defeat_put_off: false,
            scratch: Scratch::default(),
        };
        loaded.find_bosses();
        Ok(loaded)
    }
}

fn load_hero(saved: SavedHero) -> Hero {
    let controller = match saved.autopilot {
        Some([x, y]) => Controller::Autopilot {
            held: Input::walking(x, y),
        },
        None => Controller::Player,
    };
    Hero {
        kind: saved.kind,
        at: saved.at.into(),
        health: saved.health,
        present: false,
        last_harm: None,
        controller,
        invulnerable_steps: saved.invulnerable_steps,
        revival_progress: saved.revival_progress,
        shot_rank: saved.shot_rank,
        shot_cooldown: saved.shot_cooldown,
        storm_targets: saved.storm_targets,
        storm_cooldown: saved.storm_cooldown,
        ranks: saved.ranks,
        weapon_cooldowns: saved.weapon_cooldowns,
        offer: saved.offer,
        picks: saved.picks,
        score: saved.score,
        kills: saved.kills,
        revives: saved.revives,
        damage_dealt: saved.damage_dealt,
    }
}

fn load_horde(enemies: Vec<SavedEnemy>) -> Horde {
    let mut horde = Horde::default();
    for saved in enemies {
        let enemy = Enemy {
            id: saved.id,
            kind: saved.kind,
            health: saved.health,
            max_health: saved.max_health,
            velocity: saved.velocity,
        };
        horde.add(saved.at.into(), enemy);
    }
    horde.sort();
    horde
}

fn load_shot(saved: SavedShot) -> Shot {
    Shot {
        side: load_side(saved.owner),
        at: saved.at.into(),
        velocity: saved.velocity.into(),
        radius: saved.radius,
        damage: saved.damage,
        steps_left: saved.steps_left,
        hits_left: saved.hits_left,
        pierced: PiercedEnemies(saved.pierced),
    }
}

fn load_zone(saved: SavedZone) -> Zone {
    let effect = if saved.burns {
        ZoneEffect::Burn
    } else {
        ZoneEffect::Explode
    };
    Zone {
        side: load_side(saved.owner),
        effect,
        at: saved.at.into(),
        from: saved.from.into(),
        radius: saved.radius,
        damage: saved.damage,
        steps: saved.steps,
        steps_left: saved.steps_left,
    }
}

fn load_side(owner: Option<SavedOwner>) -> Side {
    let Some((seat, weapon)) = owner else {
        return Side::Horde;
    };
    let source = match weapon {
        Some(weapon) => DamageSource::Weapon(weapon),
        None => DamageSource::StraightShot,
    };
    Side::Hero(Attacker {
        seat: Seat(seat),
        source,
    })
}

fn load_pickup(saved: SavedPickup) -> Pickup {
    Pickup {
        kind: saved.kind,
        at: saved.at.into(),
        steps_left: saved.steps_left,
    }
}

fn load_gem(saved: SavedGem) -> Gem {
    Gem {
        at: saved.at.into(),
        worth: saved.worth,
    }
}
