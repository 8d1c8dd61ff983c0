//! Circles on the ground: enemies' marks and heroes' bombs, which strike when their time is up,
//! and fires, which burn until then.

use super::{Blow, Event, Match, Means};
use crate::games::Seat;
use crate::survivor::snapshot::Cause;
use crate::survivor::space::Point;
use crate::survivor::tuning::{Mark, Rank};

/// No more are made while a match has this many.
pub(super) const MAX_ZONES: usize = 1000;
const STEPS_PER_BURN: u32 = 20;

#[derive(Debug, Clone, Copy)]
pub(super) struct Zone {
    /// `None` for an enemy's.
    pub owner: Option<(Seat, Means)>,
    pub burns: bool,
    pub at: Point,
    pub from: Point,
    pub radius: i32,
    pub damage: u16,
    pub steps: u32,
    pub steps_left: u32,
}

impl Zone {
    pub(super) fn of_hero(Blow { by, with, damage }: Blow, at: Point, rank: Rank) -> Self {
        let radius = rank.size.0;
        let steps = rank.lasts.0;
        Self {
            owner: Some((by, with)),
            burns: false,
            at,
            from: at,
            radius,
            damage,
            steps,
            steps_left: steps,
        }
    }

    pub(super) fn cause(&self) -> Cause {
        match self.owner {
            None => Cause::ENEMY,
            Some(_) if self.burns => Cause::FIRE,
            Some(_) => Cause::BOMB,
        }
    }
}

impl Match {
    pub(super) fn add_zone(&mut self, zone: Zone) {
        if self.zones.len() < MAX_ZONES {
            self.zones.push(zone);
        }
    }

    /// An enemy's attack, which lands `delay` steps after its warning is up.
    pub(super) fn mark_ground(
        &mut self,
        at: Point,
        Mark {
            radius,
            warning,
            damage,
        }: Mark,
        delay: u32,
    ) {
        let steps = warning.0 + delay;
        self.add_zone(Zone {
            owner: None,
            burns: false,
            at,
            from: at,
            radius: radius.0,
            damage,
            steps,
            steps_left: steps,
        });
    }

    pub(super) fn age_zones(&mut self) {
        // By index, as a kill may add a zone.
        for index in 0..self.zones.len() {
            self.zones[index].steps_left = self.zones[index].steps_left.saturating_sub(1);
            let zone @ Zone {
                at,
                radius,
                damage,
                steps_left,
                ..
            } = self.zones[index];
            if steps_left > 0 && !(zone.burns && steps_left.is_multiple_of(STEPS_PER_BURN)) {
                continue;
            }
            if !zone.burns {
                self.events.push(Event::blast(zone.cause(), at, radius));
            }
            match zone.owner {
                Some((by, with)) => self.strike_around(at, radius, Blow { by, with, damage }),
                None => {
                    for seat in 0..self.heroes.len() {
                        if self.heroes[seat].at.is_within(radius, at) {
                            self.hurt(seat, damage);
                        }
                    }
                }
            }
        }
        self.zones.retain(|zone| zone.steps_left > 0);
    }
}
