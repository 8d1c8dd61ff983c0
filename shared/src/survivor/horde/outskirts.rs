//! In a great horde, most enemies are far out of sight, and walk straight. They are put aside in
//! the outskirts, where a step does not touch them at all.
//!
//! For one step in eight they rejoin the horde, as far on as their velocities have carried them, and
//! are steered among all their neighbours. That is the same rule on a slower clock, so a far crowd
//! settles to the same speed and spacing. No camera has a say in this, and one that roams out there
//! is shown where each has coasted to.

use std::mem;

use super::Horde;
use super::columns::{Columns, Enemy};
use crate::survivor::space::{PIXEL, Point, Rect};
use crate::survivor::time::Tick;

/// A horde of up to this many has no outskirts.
const MAX_WITHOUT_OUTSKIRTS: usize = 8192;
const STEPS_PER_ROUND: u32 = 8;
/// Enemies this near to a view are steered in every step. That is further than any dash goes.
pub(super) const MARGIN: i32 = 200 * PIXEL;
/// Those in a rim of this depth beyond it stay in the horde, and coast. So the steered ones still
/// feel the crowd behind them.
const RIM: i32 = 60 * PIXEL;

#[derive(Debug, Default, Clone)]
pub(super) struct Outskirts {
    /// The positions are those at which the enemies were put aside.
    columns: Columns,
    /// That was this many steps ago.
    steps: i32,

    // These two are buffers, which carry nothing between steps.
    stays: Vec<bool>,
    staying: Columns,
}

impl Outskirts {
    pub(super) fn len(&self) -> usize {
        self.columns.len()
    }

    pub(super) fn clear(&mut self) {
        self.columns.resize(0);
    }

    fn position(&self, index: usize) -> Point {
        let velocity = Point::from(self.columns.velocities[index]);
        self.columns.position(index) + velocity.times(self.steps)
    }
}

impl Horde {
    /// Ends a step: puts far enemies aside or brings them back, if either is due, and sorts.
    ///
    /// None is put aside that is marked, or near one of the `views`, or within one of the `targets`.
    pub(in crate::survivor) fn regroup(
        &mut self,
        tick: Tick,
        views: impl Iterator<Item = Rect>,
        targets: impl Iterator<Item = Rect>,
    ) {
        self.set_clock(tick);
        let steps = tick.0 % STEPS_PER_ROUND;
        if steps == STEPS_PER_ROUND - 1 {
            self.recall();
        } else if steps == 0 && self.len() > MAX_WITHOUT_OUTSKIRTS {
            let surroundings = views.map(|view| view.grown(MARGIN + RIM));
            self.choose_who_stays(surroundings.chain(targets));
            self.put_the_rest_aside();
        }
        self.sort();
    }

    pub(in crate::survivor) fn set_clock(&mut self, tick: Tick) {
        self.outskirts.steps = (tick.0 % STEPS_PER_ROUND) as i32;
    }

    /// Brings everyone back from the outskirts. Like [`Self::add`], this calls for a sort.
    pub(in crate::survivor) fn recall(&mut self) {
        let aside = &mut self.outskirts.columns;
        aside.coast(self.outskirts.steps);
        self.columns.extend(aside, 0..aside.len());
        aside.resize(0);
    }

    /// The grid is a step old, which is near enough. It knows nothing of the newborn, so they stay.
    fn choose_who_stays(&mut self, areas: impl Iterator<Item = Rect>) {
        let stays = &mut self.outskirts.stays;
        stays.clone_from(&self.columns.marks);
        stays[self.grid.enemy_count()..].fill(true);
        for &index in &self.dead {
            stays[index] = true;
        }
        for area in areas {
            for (_, run) in self.grid.rows_of(area) {
                stays[run.main].fill(true);
                stays[run.wrapped].fill(true);
            }
        }
    }

    fn put_the_rest_aside(&mut self) {
        let outskirts = &mut self.outskirts;
        outskirts.staying.resize(0);
        let mut start = 0;
        for run in outskirts.stays.chunk_by(bool::eq) {
            let end = start + run.len();
            if run[0] {
                outskirts.staying.extend(&self.columns, start..end);
            } else {
                outskirts.columns.extend(&self.columns, start..end);
            }
            start = end;
        }
        mem::swap(&mut self.columns, &mut outskirts.staying);

        let enemies = &self.columns.enemies;
        let dead = (0..enemies.len()).filter(|&index| !enemies[index].is_alive());
        self.dead.clear();
        self.dead.extend(dead);
    }

    /// Returns the enemies of the outskirts that are in an area by now. It looks at every one.
    pub(in crate::survivor) fn aside_within(
        &self,
        area: Rect,
    ) -> impl Iterator<Item = (Point, &Enemy)> {
        let enemies = self.outskirts.columns.enemies.iter().enumerate();
        let placed = enemies.map(|(index, enemy)| (self.outskirts.position(index), enemy));
        placed.filter(move |&(at, _)| area.contains(at))
    }

    /// Returns each enemy with its position and velocity, as a save keeps them. Those of the
    /// outskirts come last.
    pub(in crate::survivor) fn as_stored(&self) -> impl Iterator<Item = (Point, Point, &Enemy)> {
        let both = [&self.columns, &self.outskirts.columns];
        both.into_iter().flat_map(|columns| {
            let moving = columns.iter().zip(&columns.velocities);
            moving.map(|((at, enemy), &velocity)| (at, velocity.into(), enemy))
        })
    }

    /// Puts an enemy from a save back into the outskirts.
    pub(in crate::survivor) fn add_aside(&mut self, at: Point, velocity: Point, enemy: Enemy) {
        if enemy.is_alive() {
            self.outskirts.columns.push(at, velocity.into(), enemy);
        }
    }
}
