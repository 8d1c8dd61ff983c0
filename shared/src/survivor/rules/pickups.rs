//! A kill may drop a pickup, which goes to the nearest hero who comes within range of it.

use rand::RngExt;

use super::Match;
use super::event::Event;
use super::hero::Hero;
use super::random::choose_weighted;
use super::remains::walk_towards;
use crate::games::Seat;
use crate::survivor::build::Prize;
use crate::survivor::snapshot::Collection;
use crate::survivor::space::{PIXEL, Point};
use crate::survivor::tuning::{PickupEffect, Tuning};

/// Kills drop nothing by chance while a match has this many pickups lying about.
const MAX_PICKUPS_BY_CHANCE: usize = 100;
/// With this many, what is owed is handed to the team at once.
pub(super) const MAX_PICKUPS: usize = 200;
/// Several pickups that are left at once lie this far from their middle.
const SCATTER: i32 = 22 * PIXEL;

#[derive(Debug, Clone, Copy)]
pub(super) struct Pickup {
    pub kind: u8,
    pub at: Point,
    pub steps_left: u32,
}

impl Match {
    pub(super) fn maybe_drop_pickup(&mut self, landing: Option<Point>, is_guaranteed: bool) {
        if self.pickups.len() >= MAX_PICKUPS_BY_CHANCE {
            return;
        }
        let one_in = self.level_tuning().one_drop_in.get();
        let drops = is_guaranteed || self.rng.random_ratio(1, one_in);
        if !drops {
            return;
        }

        let tuning = &self.campaign.tuning;
        let weights = tuning.pickups.iter().map(|kind| u64::from(kind.weight));
        if let Some(kind) = choose_weighted(&mut self.rng, (0..=u8::MAX).zip(weights))
            && let Some(at) = landing
        {
            self.lay_pickup(kind, at);
        }
    }

    /// Lays pickups round a place on the ground.
    pub(super) fn leave_pickups(&mut self, kinds: &[u8], centre: Point) {
        for (nth, &kind) in (0..).zip(kinds) {
            if self.pickups.len() >= MAX_PICKUPS {
                self.give_to_team(self.campaign.tuning.pickups[usize::from(kind)].effect);
                continue;
            }
            let wanted = centre + Point::on_circle(SCATTER, nth, kinds.len() as u64);
            self.lay_pickup(kind, walk_towards(self.map(), centre, wanted));
        }
    }

    fn lay_pickup(&mut self, kind: u8, at: Point) {
        let tuning = &self.campaign.tuning;
        let steps_left = if tuning.pickups[usize::from(kind)].effect.is_prize() {
            i32::MAX as u32
        } else {
            tuning.drops.lifetime.0
        };
        self.pickups.push(Pickup {
            kind,
            at,
            steps_left,
        });
    }

    /// Gives each pickup to its collector, or lets it age until it vanishes.
    pub(super) fn update_pickups(&mut self) {
        for index in 0..self.pickups.len() {
            let tuning = &self.campaign.tuning;
            let pickup = &mut self.pickups[index];
            let Some(seat) = collector_of(pickup.at, &self.heroes, tuning) else {
                pickup.steps_left = pickup.steps_left.saturating_sub(1);
                continue;
            };
            pickup.steps_left = 0;
            self.events.push(Event::Collected(Collection {
                at: pickup.at.into(),
                kind: pickup.kind,
                by: seat,
            }));

            let effect = tuning.pickups[usize::from(pickup.kind)].effect;
            self.heroes[seat.index()].take_power_up(effect, tuning);
            self.give_to_team(effect);
        }
        self.pickups.retain(|pickup| pickup.steps_left > 0);
    }

    pub(super) fn collect_all_prizes(&mut self) {
        for index in 0..self.pickups.len() {
            let kind = usize::from(self.pickups[index].kind);
            let effect = self.campaign.tuning.pickups[kind].effect;
            if effect.is_prize() {
                self.give_to_team(effect);
            }
        }
    }

    fn give_to_team(&mut self, effect: PickupEffect) {
        match effect {
            PickupEffect::Gold(amount) => {
                for hero in &mut self.heroes {
                    hero.earn(amount.into());
                }
            }
            PickupEffect::Gather => self.collect_all_gems(),
            PickupEffect::Chest => self.prizes.add(Prize::Chest),
            PickupEffect::Relic => self.prizes.add(Prize::Relic),
            PickupEffect::FasterShot | PickupEffect::MoreTargets | PickupEffect::Heal(_) => {}
        }
    }
}

fn collector_of(pickup: Point, heroes: &[Hero], tuning: &Tuning) -> Option<Seat> {
    let (seat, _) = Seat::all()
        .zip(heroes)
        .filter(|(_, hero)| hero.is_fighting())
        .filter(|(_, hero)| hero.at.is_within(hero.pickup_range(tuning), pickup))
        .min_by_key(|(_, hero)| hero.at.distance_squared(pickup))?;
    Some(seat)
}

impl Hero {
    /// Takes what a pickup gives to its collector alone.
    pub(super) fn take_power_up(&mut self, effect: PickupEffect, tuning: &Tuning) {
        match effect {
            PickupEffect::FasterShot => {
                self.shot_rank = (self.shot_rank + 1).min(tuning.shot.last_rank());
            }
            PickupEffect::MoreTargets => {
                let targets = self.storm_targets.saturating_add(1);
                self.storm_targets = targets.min(tuning.storm.max_targets);
            }
            PickupEffect::Heal(amount) => self.mend(amount.into(), tuning),
            PickupEffect::Gold(_)
            | PickupEffect::Gather
            | PickupEffect::Chest
            | PickupEffect::Relic => {}
        }
    }
}
