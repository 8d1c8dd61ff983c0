//! The horde holds all the enemies, in flat arrays that are sorted by grid cell after every step.
//!
//! Enemies that are near each other in the world are then near each other in memory, and one
//! structure answers every neighbour, hit, nearest and in-view question.

mod afflictions;
mod columns;
mod grid;
mod lanes;
mod moving;
mod outskirts;
mod separation;
mod sorting;
mod steering;
#[cfg(test)]
mod tests;

use super::processor::Processor;
use super::space::{Point, Rect};
use super::stance::Stance;
pub(super) use afflictions::Afflictions;
use columns::Columns;
pub(super) use columns::Enemy;
use grid::Grid;
use outskirts::Outskirts;
pub use separation::{PERSONAL_SPACE, PUSH};
use sorting::Sorter;
pub(super) use steering::{Chase, EASING_PARTS, MAX_PUSH, Speeds, velocity_to_cover};

/// An enemy's index in the horde is good until the next [`Horde::sort`].
#[derive(Debug, Default, Clone)]
pub(super) struct Horde {
    columns: Columns,
    grid: Grid,
    /// The next sort will drop the enemies with these indices.
    dead: Vec<usize>,
    /// These enemies have no index, and no search finds them.
    outskirts: Outskirts,

    // The rest change no result.
    pub processor: Processor,
    /// Each batch has one entry, which says whether the latest step steered it.
    is_steered: Vec<bool>,
    sorter: Sorter,
}

impl Horde {
    /// Counts the enemies that have an index.
    pub(super) fn len(&self) -> usize {
        self.columns.len()
    }

    /// Counts those of the outskirts too.
    pub(super) fn total(&self) -> usize {
        self.len() + self.outskirts.len()
    }

    /// Adds an enemy. The horde must be sorted before it is searched or moved again.
    pub(super) fn add(&mut self, at: Point, velocity: Point, enemy: Enemy) {
        if !enemy.is_alive() {
            self.dead.push(self.len());
        }
        self.columns.push(at, velocity.into(), enemy);
    }

    /// Puts an enemy somewhere else. Like [`Self::add`], this calls for a sort.
    pub(super) fn relocate(&mut self, index: usize, to: Point) {
        self.columns.xs[index] = to.x;
        self.columns.ys[index] = to.y;
    }

    pub(super) fn clear(&mut self) {
        self.columns.resize(0);
        self.outskirts.clear();
        self.dead.clear();
        self.sort();
    }

    pub(super) fn position(&self, index: usize) -> Point {
        self.columns.position(index)
    }

    #[cfg(test)]
    pub(super) fn velocity(&self, index: usize) -> Point {
        self.columns.velocities[index].into()
    }

    pub(super) fn enemy(&self, index: usize) -> &Enemy {
        &self.columns.enemies[index]
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (Point, &Enemy)> {
        self.columns.iter()
    }

    /// Says whether [`Self::next_marked`] finds an enemy.
    pub(super) fn set_mark(&mut self, index: usize, is_marked: bool) {
        self.columns.marks[index] = is_marked;
    }

    /// Returns the index of the first marked enemy from `start` on. Between two calls, a loop over
    /// them may change the horde.
    pub(super) fn next_marked(&self, start: usize) -> Option<usize> {
        const STRIDE: usize = 32;
        let marks = &self.columns.marks[start..];
        let (strides, _) = marks.as_chunks::<STRIDE>();
        let unmarked = strides
            .iter()
            .take_while(|&marks| *marks == [false; STRIDE]);
        let skipped = unmarked.count() * STRIDE;
        Some(start + skipped + marks[skipped..].iter().position(|&mark| mark)?)
    }

    /// Takes health away, and returns whether this was the killing hit.
    pub(super) fn wound(&mut self, index: usize, damage: u32) -> bool {
        let enemy = &mut self.columns.enemies[index];
        let was_alive = enemy.is_alive();
        enemy.health = enemy.health.saturating_sub(damage);

        let killed = was_alive && !enemy.is_alive();
        if killed {
            self.dead.push(index);
        }
        killed
    }

    /// Has the next sort drop an enemy, whatever its health.
    pub(super) fn despawn(&mut self, index: usize) {
        self.wound(index, u32::MAX);
    }

    /// Gives a living enemy health back, up to its most.
    pub(super) fn heal(&mut self, index: usize, amount: u32) {
        let enemy = &mut self.columns.enemies[index];
        if enemy.is_alive() {
            enemy.health = enemy.health.saturating_add(amount).min(enemy.max_health);
        }
    }

    /// This marks the enemy, as its statuses will need looking after.
    pub(super) fn afflictions_mut(&mut self, index: usize) -> &mut Afflictions {
        self.set_mark(index, true);
        &mut self.columns.enemies[index].afflictions
    }

    pub(super) fn set_stance(&mut self, index: usize, stance: Stance) {
        self.columns.enemies[index].stance = stance;
    }

    /// Gives an enemy a velocity that carries it by about `offset` before it has eased away.
    pub(super) fn throw(&mut self, index: usize, offset: Point) {
        self.columns.velocities[index] = velocity_to_cover(offset).into();
    }

    /// Returns the index of each living enemy whose centre is in `area`, but for the buried.
    pub(super) fn within(&self, area: Rect) -> impl Iterator<Item = usize> {
        self.search(area, Enemy::is_exposed)
    }

    /// Does the same as [`Self::within`] for a circle.
    pub(super) fn within_circle(&self, centre: Point, radius: i32) -> impl Iterator<Item = usize> {
        let near = self.within(Rect::around_circle(centre, radius));
        near.filter(move |&index| self.position(index).is_within(radius, centre))
    }

    /// Does the same as [`Self::within`], and finds the buried too.
    pub(super) fn all_within(&self, area: Rect) -> impl Iterator<Item = usize> {
        self.search(area, Enemy::is_alive)
    }

    fn search(
        &self,
        area: Rect,
        counts: impl Fn(&Enemy) -> bool + Copy,
    ) -> impl Iterator<Item = usize> {
        // Distant cells share buckets, so a candidate may be far from its strip.
        self.grid.rows_of(area).flat_map(move |(strip, run)| {
            let candidates = run.main.chain(run.wrapped);
            candidates.filter(move |&index| {
                strip.contains(self.position(index)) & counts(self.enemy(index))
            })
        })
    }

    /// Drops the dead and puts the rest in cell order. Sorting twice changes nothing, which is
    /// why a loaded horde steps exactly like the one that was saved.
    pub(super) fn sort(&mut self) {
        let columns = &mut self.columns;
        self.sorter
            .sort(columns, &self.dead, &mut self.grid, self.processor);
        self.dead.clear();
    }
}
