//! Forces are what has moved the horde. Nothing shows them, but with them both ends of a stream can
//! foresee where most enemies will be.
//!
//! Wrong forces cost only bits, as every enemy is corrected to where it really is.

use std::array::from_fn;

use serde::{Deserialize, Serialize};

use super::views::{EnemyView, Pixel};
use crate::survivor::ids::{IdSet, MAX_STATUSES};
use crate::survivor::space::Point;
use crate::survivor::time::Tick;

#[derive(Debug, Default, Clone)]
pub struct Forces {
    pub physics: Physics,
    /// These have come since the snapshot before. They are in order of enemy, and then of time.
    pub throws: Vec<Throw>,
}

/// This changes only with the level.
#[derive(Debug, Default, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Physics {
    /// A snapshot reaches this far across and down from its camera.
    pub reach: Point,
    /// Each kind of enemy has one, in world units a step. It is 0 for a kind that does not chase.
    pub speeds: Vec<u16>,
    /// Each status leaves an enemy this percentage of its speed.
    pub paces: [u16; MAX_STATUSES],
}

/// A hit has thrown one enemy.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Throw {
    /// This is the enemy's id.
    pub enemy: u32,
    pub tick: Tick,
    pub from: Pixel,
    /// A negative distance pulls.
    pub pixels: i16,
}

/// This looks up any enemy's speed with no branch.
pub(super) struct Speedometer<'a> {
    speeds: &'a [u16],
    /// Each set of statuses has one.
    percentages: [u16; 1 << MAX_STATUSES],
}

impl<'a> Speedometer<'a> {
    pub(super) fn new(physics: &'a Physics) -> Self {
        let percentage_with = |set: usize| {
            let paces = IdSet(set as u8).pick(&physics.paces);
            paces.fold(100, |percent, &pace| {
                (u32::from(percent) * u32::from(pace) / 100) as u16
            })
        };
        Self {
            speeds: &physics.speeds,
            percentages: from_fn(percentage_with),
        }
    }

    /// Returns 0 for an enemy that the horde does not steer.
    #[inline(always)]
    pub(super) fn speed_of(&self, enemy: &EnemyView) -> f32 {
        let of_kind = self.speeds.get(usize::from(enemy.kind)).unwrap_or(&0);
        let percentage = self.percentages[usize::from(enemy.statuses.0) % self.percentages.len()];
        let speed = u32::from(*of_kind) * u32::from(percentage) / 100;
        f32::from(speed as u16) * enemy.stance.steered_pace()
    }
}
