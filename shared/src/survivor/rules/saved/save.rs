//! This module copies a match into the stored format.

use super::format::{
    SavedEnemy, SavedGem, SavedHero, SavedHeroDetails, SavedJourney, SavedMatch, SavedOwner,
    SavedPickup, SavedShot, SavedZone,
};
use crate::survivor::horde::Enemy;
use crate::survivor::rules::Match;
use crate::survivor::rules::attack::Side;
use crate::survivor::rules::experience::Gem;
use crate::survivor::rules::hero::{Controller, Hero};
use crate::survivor::rules::pickups::Pickup;
use crate::survivor::rules::results::Verdict;
use crate::survivor::rules::shots::Shot;
use crate::survivor::rules::zones::{Zone, ZoneEffect};
use crate::survivor::space::Point;

impl Match {
    /// Returns a plain copy, which is cheap enough to take between two steps.
    pub fn save(&self) -> SavedMatch {
        let enemies = self.horde.as_stored().map(save_enemy);
        SavedMatch {
            difficulty: self.difficulty as u8,
            tick: self.tick.0,
            level: self.level as u8,
            level_step: self.level_step,
            won: self.verdict.map(|verdict| verdict == Verdict::Won),
            level_ups: self.prizes.level_ups,
            experience: self.experience,
            random: (&self.rng).into(),
            spawn_credit: self.spawn_credit,
            last_enemy_id: self.last_enemy_id,
            heroes: self.heroes.iter().map(save_hero).collect(),
            enemies: enemies.collect(),
            shots: self.shots.iter().map(save_shot).collect(),
            zones: self.zones.iter().map(save_zone).collect(),
            pickups: self.pickups.iter().map(save_pickup).collect(),
            gems: self.gems.iter().map(save_gem).collect(),
            journey: SavedJourney {
                seed: self.seed,
                has_own_ground: self.has_own_ground,
                daily_twist: self.daily_twist,
                road: self.road,
                camp: self.camp,
                objective: self.objective,
                herald: self.herald.clone(),
                pings: self.pings.clone(),
                chests: self.prizes.chests,
                relics: self.prizes.relics,
                minds: self.minds.all().to_vec(),
                outskirts: (self.horde.total() - self.horde.len()) as u32,
            },
        }
    }
}

fn save_hero(hero: &Hero) -> SavedHero {
    let autopilot = match hero.controller {
        Controller::Player => None,
        Controller::Autopilot { held } => Some([held.x, held.y]),
    };
    SavedHero {
        kind: hero.kind,
        at: hero.at.into(),
        health: hero.health,
        autopilot,
        invulnerable_steps: hero.invulnerable_steps,
        revival_progress: hero.revival_progress,
        shot_rank: hero.shot_rank,
        shot_cooldown: hero.shot_cooldown,
        storm_targets: hero.storm_targets,
        storm_cooldown: hero.storm_cooldown,
        ranks: hero.ranks.clone(),
        weapon_cooldowns: hero.weapon_cooldowns.clone(),
        offer: hero.hand.offer.iter().map(|deal| deal.upgrade).collect(),
        picks: hero.hand.used.level_ups,
        score: hero.score,
        kills: hero.kills,
        revives: hero.revives,
        damage_dealt: hero.damage_dealt.clone(),
        more: save_details(hero),
    }
}

fn save_details(hero: &Hero) -> SavedHeroDetails {
    let hand = &hero.hand;
    SavedHeroDetails {
        motion: Some(hero.motion),
        still_steps: hero.still_steps,
        steps_away: hero.steps_away,
        combo_cooldown: hero.combo_cooldown,
        extras: hero.extras.clone(),
        offer_rarities: hand.offer.iter().map(|deal| deal.rarity).collect(),
        rules: hero.rules.clone(),
        prize: hand.prize,
        chests_used: hand.used.chests,
        relics_used: hand.used.relics,
        answers: Some(hand.answers),
        tokens: hand.tokens,
        barred: hand.barred.clone(),
        picking: hand.picking,
        gold: hero.gold,
        camper: hero.camper.clone(),
        gift_rules: hero.gift_rules.clone(),
        last_harm: hero.last_harm,
        tallies: hero.tallies.clone(),
    }
}

fn save_enemy((at, velocity, enemy): (Point, Point, &Enemy)) -> SavedEnemy {
    SavedEnemy {
        id: enemy.id,
        kind: enemy.kind,
        at: at.into(),
        velocity: [velocity.x as i16, velocity.y as i16],
        health: enemy.health,
        max_health: enemy.max_health,
        stance: enemy.stance,
        afflictions: Some(enemy.afflictions.0).filter(|&bits| bits != 0),
    }
}

fn save_shot(shot: &Shot) -> SavedShot {
    SavedShot {
        owner: save_side(shot.side),
        at: shot.at.into(),
        velocity: shot.velocity.into(),
        radius: shot.radius,
        damage: shot.damage,
        steps_left: shot.steps_left,
        hits_left: shot.hits_left,
        pierced: shot.pierced.0,
        flight: shot.flight,
    }
}

fn save_zone(zone: &Zone) -> SavedZone {
    SavedZone {
        owner: save_side(zone.side),
        burns: zone.effect == ZoneEffect::Burn,
        effect: Some(zone.effect),
        hits: zone.hits,
        at: zone.at.into(),
        from: zone.from.into(),
        radius: zone.radius,
        damage: zone.damage,
        steps: zone.steps,
        steps_left: zone.steps_left,
    }
}

/// The storm and statuses leave no shot or zone, so the format needs no word for them.
fn save_side(side: Side) -> Option<SavedOwner> {
    match side {
        Side::Horde => None,
        Side::Hero(attacker) => {
            let attack = attacker.source.attack();
            Some((attacker.seat.0, attack.map(|attack| attack.0)))
        }
    }
}

fn save_pickup(pickup: &Pickup) -> SavedPickup {
    SavedPickup {
        kind: pickup.kind,
        at: pickup.at.into(),
        steps_left: pickup.steps_left,
    }
}

fn save_gem(gem: &Gem) -> SavedGem {
    SavedGem {
        at: gem.at.into(),
        worth: gem.worth,
    }
}
