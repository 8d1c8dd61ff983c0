//! This module decides what a killed enemy leaves behind, and where that comes to lie.

use std::sync::Arc;

use rand::RngExt;

use super::Match;
use super::event::Event;
use super::hero::fighting_positions;
use super::reactions::Reaction;
use crate::games::Seat;
use crate::map::Map;
use crate::survivor::horde::Enemy;
use crate::survivor::snapshot::Death;
use crate::survivor::space::{Point, TILE};

/// Under a tuning without `within_reach`, a drop moves this far at most to find ground.
const MAX_DRIFT_TILES: u32 = 8;
/// The way to a place is tried in strides of this length, which skip no tile.
const STRIDE: i32 = TILE / 2;
/// No way is followed for more strides than this, which is well out of sight.
const MAX_STRIDES: i64 = 48;

impl Match {
    pub(super) fn leave_remains(&mut self, enemy: &Enemy, at: Point, killer: Seat) {
        self.events.push(Event::Death(Death {
            enemy: enemy.id,
            at: at.into(),
            kind: enemy.kind,
        }));

        let campaign = Arc::clone(&self.campaign);
        let kind = campaign.tuning.enemy(enemy.kind);
        let landing = self.drop_position(at, killer);
        self.drop_gem(landing.unwrap_or(at), kind.experience);
        self.maybe_drop_pickup(landing, kind.is_champion());
        self.leave_pickups(&kind.leaves, landing.unwrap_or(at));
        if let Some(attack) = kind.death_attack {
            self.start_ground_attack(at, attack, 0);
        }

        let traits = self.minds.remove(enemy.id).unwrap_or_default().traits;
        let of_traits = traits.pick(&campaign.tuning.traits);
        for &deed in kind
            .on_death
            .iter()
            .chain(of_traits.flat_map(|each| &each.on_death))
        {
            self.queue(Reaction::LastDeed { deed, at });
        }
        self.take_revenge(at);
    }

    fn take_revenge(&mut self, at: Point) {
        let Some(revenge) = self.twists().find_map(|twist| twist.revenge) else {
            return;
        };
        if self.rng.random_ratio(1, revenge.one_in.get()) {
            let deed = revenge.deed;
            self.queue(Reaction::LastDeed { deed, at });
        }
    }

    /// Returns where a drop comes to lie, or `None` if there is no such place.
    fn drop_position(&self, at: Point, killer: Seat) -> Option<Point> {
        if self.campaign.tuning.drops.within_reach {
            let nearest = at.nearest(fighting_positions(&self.heroes));
            let hero = nearest.unwrap_or(self.heroes[killer.index()].at);
            return Some(walk_towards(self.map(), hero, at));
        }
        let ground = self.map().nearest_ground(at.tile(), MAX_DRIFT_TILES)?;
        if ground == at.tile() {
            return Some(at);
        }
        Some(Point::centre_of(ground))
    }
}

/// Returns how far a straight way from a place on the ground leads before water ends it. A hero at
/// `from` can always walk to the result.
pub(super) fn walk_towards(map: &Map, from: Point, to: Point) -> Point {
    let way = to - from;
    let strides = way.length() / i64::from(STRIDE) + 1;
    let mut at = from;
    for stride in 1..=strides.min(MAX_STRIDES) {
        let next = from + way.scaled(stride, strides);
        // A hero does not fit between two tiles of water that touch at their corners.
        let has_way_round = map.is_ground(Point::new(next.x, at.y).tile())
            || map.is_ground(Point::new(at.x, next.y).tile());
        if !has_way_round || !map.is_ground(next.tile()) {
            break;
        }
        at = next;
    }
    at
}
