//! A kill may drop a pickup, which goes to the nearest hero who comes within range of it.

use rand::RngExt;

use super::Match;
use super::event::Event;
use super::hero::Hero;
use super::random::choose_weighted;
use crate::games::Seat;
use crate::survivor::snapshot::Collection;
use crate::survivor::space::Point;
use crate::survivor::tuning::{PickupEffect, Tuning};

/// Kills drop nothing while a match has this many pickups lying about.
pub(super) const MAX_PICKUPS: usize = 100;
/// A drop over water, or beyond the boundary, may move this far to reach ground.
const MAX_DRIFT_TILES: u32 = 8;

#[derive(Debug, Clone, Copy)]
pub(super) struct Pickup {
    pub kind: u8,
    pub at: Point,
    pub steps_left: u32,
}

impl Match {
    pub(super) fn maybe_drop_pickup(&mut self, at: Point, is_guaranteed: bool) {
        if self.pickups.len() >= MAX_PICKUPS {
            return;
        }
        let one_in = self.level_tuning().one_drop_in.get();
        let drops = is_guaranteed || self.rng.random_ratio(1, one_in);
        if !drops {
            return;
        }

        let tuning = &self.campaign.tuning;
        let weights = tuning.pickups.iter().map(|kind| u64::from(kind.weight));
        let Some(kind) = choose_weighted(&mut self.rng, (0..=u8::MAX).zip(weights)) else {
            return;
        };
        let Some(at) = self.drop_position(at) else {
            return;
        };
        self.pickups.push(Pickup {
            kind,
            at,
            steps_left: tuning.drops.lifetime.0,
        });
    }

    /// Returns where a drop comes to lie, or `None` if there is no ground near it.
    pub(super) fn drop_position(&self, at: Point) -> Option<Point> {
        let ground = self.map().nearest_ground(at.tile(), MAX_DRIFT_TILES)?;
        if ground == at.tile() {
            return Some(at);
        }
        Some(Point::centre_of(ground))
    }

    /// Gives each pickup to its collector, or lets it age until it vanishes.
    pub(super) fn update_pickups(&mut self) {
        let tuning = &self.campaign.tuning;
        self.pickups.retain_mut(|pickup| {
            let Some(seat) = collector_of(pickup.at, &self.heroes, tuning) else {
                pickup.steps_left = pickup.steps_left.saturating_sub(1);
                return pickup.steps_left > 0;
            };

            let effect = tuning.pickups[usize::from(pickup.kind)].effect;
            self.heroes[seat.index()].apply_pickup(effect, tuning);
            self.events.push(Event::Collected(Collection {
                at: pickup.at.into(),
                kind: pickup.kind,
                by: seat,
            }));
            false
        });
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
    pub(super) fn apply_pickup(&mut self, effect: PickupEffect, tuning: &Tuning) {
        match effect {
            PickupEffect::FasterShot => {
                self.shot_rank = (self.shot_rank + 1).min(tuning.shot.last_rank());
            }
            PickupEffect::MoreTargets => {
                let targets = self.storm_targets.saturating_add(1);
                self.storm_targets = targets.min(tuning.storm.max_targets);
            }
            PickupEffect::Heal(amount) => self.heal(amount, tuning),
        }
    }
}
