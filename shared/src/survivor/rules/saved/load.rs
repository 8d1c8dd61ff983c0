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
use crate::survivor::build::Deal;
use crate::survivor::campaign::Campaign;
use crate::survivor::horde::{Afflictions, Enemy, Horde};
use crate::survivor::ids::AttackId;
use crate::survivor::motion::Motion;
use crate::survivor::movement::Input;
use crate::survivor::rules::attack::{Attacker, DamageSource, Side};
use crate::survivor::rules::experience::Gem;
use crate::survivor::rules::hand::{Hand, Prizes};
use crate::survivor::rules::hero::{Controller, Hero};
use crate::survivor::rules::minds::Minds;
use crate::survivor::rules::notables::Notables;
use crate::survivor::rules::pickups::Pickup;
use crate::survivor::rules::results::Verdict;
use crate::survivor::rules::sheet::Sheet;
use crate::survivor::rules::shots::{PiercedEnemies, Shot};
use crate::survivor::rules::zones::{Zone, ZoneEffect};
use crate::survivor::rules::{Match, Scratch};
use crate::survivor::space::Point;
use crate::survivor::time::Tick;
use crate::survivor::tuning::Tuning;

impl Match {
    /// Returns the match at the step where it was saved, with every hero sitting out.
    pub fn load(campaign: Arc<Campaign>, saved: SavedMatch) -> Result<Self, UnsoundSave> {
        saved.check(&campaign)?;

        let verdict = match saved.won {
            Some(true) => Some(Verdict::Won),
            Some(false) => Some(Verdict::Lost),
            None => None,
        };
        let journey = saved.journey;
        let mut minds = Minds::default();
        for mind in journey.minds {
            minds.set(mind);
        }
        let new = Self::on_ground(campaign, journey.seed, journey.has_own_ground);
        let heroes = saved.heroes.into_iter();
        let heroes = heroes.map(|hero| load_hero(hero, &new.campaign.tuning));

        let mut loaded = Self {
            heroes: heroes.collect(),
            campaign: new.campaign,
            difficulty: saved.difficulty.into(),
            daily_twist: journey.daily_twist,
            road: journey.road,
            seed: journey.seed,
            has_own_ground: journey.has_own_ground,
            rng: saved.random.into(),
            tick: Tick(saved.tick),
            level: saved.level.into(),
            level_step: saved.level_step,
            camp: journey.camp,
            objective: journey.objective,
            herald: journey.herald,
            pings: journey.pings,
            verdict,
            is_defeat_put_off: false,
            prizes: Prizes {
                level_ups: saved.level_ups,
                chests: journey.chests,
                relics: journey.relics,
            },
            experience: saved.experience,
            horde: load_horde(saved.enemies, journey.outskirts as usize),
            minds,
            shots: saved.shots.into_iter().map(load_shot).collect(),
            zones: saved.zones.into_iter().map(load_zone).collect(),
            pickups: saved.pickups.into_iter().map(load_pickup).collect(),
            gems: saved.gems.into_iter().map(load_gem).collect(),
            spawn_credit: saved.spawn_credit,
            last_enemy_id: saved.last_enemy_id,
            grounds: new.grounds,
            twists: new.twists,
            speeds: new.speeds,
            notables: Notables::default(),
            events: Vec::new(),
            scratch: Scratch::default(),
        };
        loaded.work_out_the_rest();
        Ok(loaded)
    }

    fn work_out_the_rest(&mut self) {
        self.apply_twists();
        self.horde.set_clock(self.tick);
        for index in 0..self.horde.len() {
            self.mark_unless_plain(index);
        }
        self.notables.is_search_needed = true;
        self.update_notables();
        for hero in &mut self.heroes {
            if hero.motion == Motion::default() {
                hero.motion = Motion::at_speed(hero.speed(&self.campaign.tuning));
            }
        }
    }
}

fn load_hero(saved: SavedHero, tuning: &Tuning) -> Hero {
    let controller = match saved.autopilot {
        Some([x, y]) => Controller::Autopilot {
            held: Input::walking(x, y),
        },
        None => Controller::Player,
    };
    let hand = load_hand(&saved);
    let mut more = saved.more;
    more.extras.resize(tuning.upgrade_count(), 0);
    Hero {
        kind: saved.kind,
        at: saved.at.into(),
        motion: more.motion.unwrap_or_default(),
        still_steps: more.still_steps,
        health: saved.health,
        present: false,
        steps_away: more.steps_away,
        controller,
        invulnerable_steps: saved.invulnerable_steps,
        revival_progress: saved.revival_progress,
        shot_rank: saved.shot_rank,
        shot_cooldown: saved.shot_cooldown,
        storm_targets: saved.storm_targets,
        storm_cooldown: saved.storm_cooldown,
        combo_cooldown: more.combo_cooldown,
        weapon_cooldowns: saved.weapon_cooldowns,
        ranks: saved.ranks,
        extras: more.extras,
        twists: Vec::new(),
        rules: more.rules,
        sheet: Sheet::default(),
        hand,
        gold: more.gold,
        camper: more.camper,
        gift_rules: more.gift_rules,
        score: saved.score,
        kills: saved.kills,
        revives: saved.revives,
        last_harm: more.last_harm,
        damage_dealt: saved.damage_dealt,
        tallies: more.tallies,
    }
}

fn load_hand(saved: &SavedHero) -> Hand {
    let more = &saved.more;
    let offer = saved
        .offer
        .iter()
        .enumerate()
        .map(|(place, &upgrade)| Deal {
            upgrade,
            rarity: more.offer_rarities.get(place).copied().unwrap_or_default(),
        });
    Hand {
        offer: offer.collect(),
        prize: more.prize,
        used: Prizes {
            level_ups: saved.picks,
            chests: more.chests_used,
            relics: more.relics_used,
        },
        answers: more.answers.unwrap_or(saved.picks),
        tokens: more.tokens,
        barred: more.barred.clone(),
        picking: more.picking,
    }
}

fn load_horde(enemies: Vec<SavedEnemy>, in_outskirts: usize) -> Horde {
    let mut horde = Horde::default();
    let first_aside = enemies.len() - in_outskirts;
    for (index, saved) in enemies.into_iter().enumerate() {
        let enemy = Enemy {
            id: saved.id,
            kind: saved.kind,
            health: saved.health,
            max_health: saved.max_health,
            stance: saved.stance,
            afflictions: Afflictions(saved.afflictions.unwrap_or(0)),
        };
        let [x, y] = saved.velocity.map(i32::from);
        if index < first_aside {
            horde.add(saved.at.into(), Point::new(x, y), enemy);
        } else {
            horde.add_aside(saved.at.into(), Point::new(x, y), enemy);
        }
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
        flight: saved.flight,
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
        effect: saved.effect.unwrap_or(effect),
        hits: saved.hits,
        at: saved.at.into(),
        from: saved.from.into(),
        radius: saved.radius,
        damage: saved.damage,
        steps: saved.steps,
        steps_left: saved.steps_left,
    }
}

fn load_side(owner: Option<SavedOwner>) -> Side {
    let Some((seat, attack)) = owner else {
        return Side::Horde;
    };
    let source = match attack {
        Some(attack) => DamageSource::Attack(AttackId(attack)),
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
