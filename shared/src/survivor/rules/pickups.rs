//! Power-ups: dropped by kills, and collected by the nearest hero who comes within reach.

use rand::RngExt;

use super::hero::Hero;
use super::spawning::pick_weighted;
use super::{Event, Match};
use crate::games::Seat;
use crate::survivor::snapshot::Collection;
use crate::survivor::space::Point;
use crate::survivor::tuning::{Power, Stat, Tuning};

/// Kills drop nothing while a match has this many pickups lying about.
pub(super) const MAX_PICKUPS: usize = 100;
/// How many tiles a drop over water, or beyond the boundary, may move to reach ground.
const MAX_DRIFT: u32 = 8;

#[derive(Debug, Clone, Copy)]
pub(super) struct Pickup {
    pub kind: u8,
    pub at: Point,
    pub steps_left: u32,
}

impl Match {
    pub(super) fn maybe_drop_pickup(&mut self, at: Point, for_certain: bool) {
        let tuning = &self.campaign.tuning;
        let one_in = self.level_tuning().one_drop_in.get();
        if self.pickups.len() >= MAX_PICKUPS || !(for_certain || self.rng.random_ratio(1, one_in)) {
            return;
        }
        let kinds = (0..=u8::MAX)
            .zip(&tuning.pickups)
            .map(|(kind, pickup)| (kind, pickup.weight.into()));
        if let (Some(kind), Some(at)) = (pick_weighted(&mut self.rng, kinds), self.ground_near(at))
        {
            self.pickups.push(Pickup {
                kind,
                at,
                steps_left: tuning.drops.lifetime.0,
            });
        }
    }

    /// Where a drop comes to lie.
    pub(super) fn ground_near(&self, at: Point) -> Option<Point> {
        let ground = self.map().nearest_ground(at.tile(), MAX_DRIFT)?;
        Some(if ground == at.tile() {
            at
        } else {
            Point::centre_of(ground)
        })
    }

    pub(super) fn collect_pickups(&mut self) {
        let tuning = &self.campaign.tuning;
        self.pickups.retain_mut(|pickup| {
            let Pickup { kind, at, .. } = *pickup;
            let collector = Seat::all()
                .zip(&mut self.heroes)
                .filter(|(_, hero)| {
                    hero.is_fighting()
                        && hero
                            .at
                            .is_within(hero.boosted(tuning.body.reach.0, Stat::Reach, tuning), at)
                })
                .min_by_key(|(_, hero)| (hero.at - at).length_squared());
            if let Some((by, hero)) = collector {
                hero.empower(tuning.pickups[usize::from(kind)].power, tuning);
                self.events.push(Event::Collected(Collection {
                    at: at.into(),
                    kind,
                    by,
                }));
                return false;
            }
            pickup.steps_left = pickup.steps_left.saturating_sub(1);
            pickup.steps_left > 0
        });
    }
}

impl Hero {
    pub(super) fn empower(&mut self, power: Power, tuning: &Tuning) {
        match power {
            Power::FasterShot => {
                self.shot_rank = (self.shot_rank + 1).min(tuning.shot.ranks.len() as u8 - 1);
            }
            Power::MoreTargets => {
                self.attack_targets = self
                    .attack_targets
                    .saturating_add(1)
                    .min(tuning.area_attack.max_targets);
            }
            Power::Heal(amount) => self.heal(amount, tuning),
        }
    }
}
