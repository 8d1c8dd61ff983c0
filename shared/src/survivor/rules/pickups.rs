//! Power-ups: dropped by kills, and collected by the nearest hero who comes within reach.

use rand::RngExt;

use super::hero::Hero;
use super::spawning::pick_weighted;
use super::{Event, Match};
use crate::games::Seat;
use crate::survivor::space::Point;
use crate::survivor::tuning::{Power, Tuning};

/// Kills drop nothing while a match has this many pickups lying about.
const MAX_PICKUPS: usize = 100;
/// How many tiles a drop over water, or beyond the boundary, may move to reach ground.
const MAX_DRIFT: u32 = 8;

#[derive(Debug, Clone, Copy)]
pub(super) struct Pickup {
    pub kind: u8,
    pub at: Point,
    pub steps_left: u32,
}

impl Match {
    pub(super) fn maybe_drop_pickup(&mut self, at: Point) {
        let tuning = &self.campaign.tuning;
        if self.pickups.len() >= MAX_PICKUPS || !self.rng.random_ratio(1, tuning.drops.one_kill_in.get()) {
            return;
        }
        let kinds = (0..=u8::MAX).zip(&tuning.pickups).map(|(kind, pickup)| (kind, pickup.weight.into()));
        let kind = pick_weighted(&mut self.rng, kinds);
        if let (Some(kind), Some(ground)) = (kind, self.map().nearest_ground(at.tile(), MAX_DRIFT)) {
            let at = if ground == at.tile() { at } else { Point::centre_of(ground) };
            self.pickups.push(Pickup { kind, at, steps_left: tuning.drops.lifetime.0 });
        }
    }

    pub(super) fn collect_pickups(&mut self) {
        let tuning = &self.campaign.tuning;
        self.pickups.retain_mut(|pickup| {
            let Pickup { kind, at, .. } = *pickup;
            let collector = Seat::all()
                .zip(&mut self.heroes)
                .filter(|(_, hero)| hero.is_fighting() && hero.at.is_within(tuning.hero.reach.0, at))
                .min_by_key(|(_, hero)| (hero.at - at).length_squared());
            if let Some((by, hero)) = collector {
                empower(hero, tuning.pickups[usize::from(kind)].power, tuning);
                self.events.push(Event::Collected { at, kind, by });
                return false;
            }
            pickup.steps_left = pickup.steps_left.saturating_sub(1);
            pickup.steps_left > 0
        });
    }
}

fn empower(hero: &mut Hero, power: Power, tuning: &Tuning) {
    match power {
        Power::FasterShot => hero.shot_rank = (hero.shot_rank + 1).min(tuning.shot.ranks.len() as u8 - 1),
        Power::MoreTargets => {
            hero.attack_targets = hero.attack_targets.saturating_add(1).min(tuning.area_attack.max_targets);
        }
        Power::Heal(amount) => hero.health = hero.health.saturating_add(amount).min(tuning.hero.health),
    }
}
