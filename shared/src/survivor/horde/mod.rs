//! The horde holds all the enemies, in flat arrays that are sorted by grid cell after every step.
//!
//! Enemies that are near each other in the world are then near each other in memory, and one
//! structure answers every neighbour, hit, nearest and in-view question.

mod afflictions;
mod columns;
mod grid;
mod lanes;
mod separation;
mod steering;
#[cfg(test)]
mod tests;

use std::mem;

use super::space::{Point, Rect};
use super::stance::Stance;
pub(super) use afflictions::Afflictions;
use columns::Columns;
pub(super) use columns::Enemy;
use grid::{Cell, Grid, Span};
use lanes::{LANES, Offsets};
pub use separation::{PERSONAL_SPACE, PUSH};
pub(super) use steering::Speeds;

/// An enemy's index in the horde is good until the next [`Horde::sort`].
#[derive(Debug, Default, Clone)]
pub(super) struct Horde {
    columns: Columns,
    grid: Grid,
    /// The next sort will drop this many enemies.
    dead_count: usize,

    // The rest are buffers, which are kept so that a step does not allocate.
    /// A sort writes into these columns, and then swaps them with the others.
    spare_columns: Columns,
    /// A sort notes each enemy's bucket here.
    buckets: Vec<u32>,
    /// Each group of four enemies has one entry.
    pushes: Vec<Offsets>,
}

impl Horde {
    pub(super) fn len(&self) -> usize {
        self.columns.enemies.len()
    }

    /// Adds an enemy. The horde must be sorted before it is searched or moved again.
    pub(super) fn add(&mut self, at: Point, enemy: Enemy) {
        self.columns.push(at, enemy);
        if !enemy.is_alive() {
            self.dead_count += 1;
        }
    }

    /// Puts an enemy somewhere else. Like [`Self::add`], this calls for a sort.
    pub(super) fn relocate(&mut self, index: usize, to: Point) {
        self.columns.xs[index] = to.x;
        self.columns.ys[index] = to.y;
    }

    pub(super) fn clear(&mut self) {
        self.columns.enemies.clear();
        self.dead_count = 0;
        self.sort();
    }

    pub(super) fn position(&self, index: usize) -> Point {
        self.columns.position(index)
    }

    pub(super) fn enemy(&self, index: usize) -> &Enemy {
        &self.columns.enemies[index]
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (Point, &Enemy)> {
        self.columns.iter()
    }

    /// Takes health away, and returns whether this was the killing hit.
    pub(super) fn wound(&mut self, index: usize, damage: u32) -> bool {
        let enemy = &mut self.columns.enemies[index];
        let was_alive = enemy.is_alive();
        enemy.health = enemy.health.saturating_sub(damage);

        let killed = was_alive && !enemy.is_alive();
        if killed {
            self.dead_count += 1;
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

    pub(super) fn afflictions_mut(&mut self, index: usize) -> &mut Afflictions {
        &mut self.columns.enemies[index].afflictions
    }

    pub(super) fn set_stance(&mut self, index: usize, stance: Stance) {
        self.columns.enemies[index].stance = stance;
    }

    /// Gives an enemy a velocity that carries it by about `offset` before it has eased away.
    pub(super) fn throw(&mut self, index: usize, offset: Point) {
        let velocity = steering::velocity_to_cover(offset);
        self.columns.enemies[index].velocity = [velocity.x as i16, velocity.y as i16];
    }

    /// Returns the index of each living enemy whose centre is in `area`, but for the buried.
    pub(super) fn within(&self, area: Rect) -> impl Iterator<Item = usize> {
        self.search(area, Enemy::is_exposed)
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
        let first = Cell::of(area.min);
        let last = Cell::of(area.max);
        let cells = last.column.abs_diff(first.column) as usize + 1;

        (first.row..last.row + 1).flat_map(move |row| {
            let first_bucket = self.grid.bucket(Cell { row, ..first });
            let candidates = self.grid.enemies_in(Span {
                first_bucket,
                cells,
            });
            candidates
                .main
                .chain(candidates.wrapped)
                .filter(move |&index| {
                    let at = self.position(index);
                    // Distant cells share buckets, so a candidate may belong to another row.
                    let is_in_row = Cell::of(at).row == row;
                    // `&` does not branch as `&&` would, and these tests are hard to predict.
                    area.contains(at) & is_in_row & counts(self.enemy(index))
                })
        })
    }

    /// Moves every enemy one step: straight for the nearest hero, over any terrain, and away from
    /// each other. The grid is stale afterwards, until the next sort.
    pub(super) fn advance(&mut self, speeds: &Speeds, heroes: &[Point]) {
        separation::compute_pushes(&self.columns, &self.grid, &mut self.pushes);
        steering::move_enemies(&mut self.columns, &self.pushes, speeds, heroes);
    }

    /// Does the same as [`Self::advance`], but is given each enemy's push.
    pub(super) fn advance_with_pushes(
        &mut self,
        pushes: &[[f32; 2]],
        speeds: &Speeds,
        heroes: &[Point],
    ) {
        self.pushes.clear();
        self.pushes
            .extend(pushes.chunks(LANES).map(Offsets::from_pairs));
        steering::move_enemies(&mut self.columns, &self.pushes, speeds, heroes);
    }

    /// Returns the pushes of the latest step, in the order that the enemies had before it.
    pub(super) fn pushes(&self) -> impl Iterator<Item = [f32; 2]> {
        self.pushes.iter().flat_map(|group| group.to_pairs())
    }

    /// Drops the dead and puts the rest in cell order. Sorting twice changes nothing, which is
    /// why a loaded horde steps exactly like the one that was saved.
    pub(super) fn sort(&mut self) {
        let living_count = self.len() - self.dead_count;
        self.dead_count = 0;

        self.grid.reset(living_count);
        self.assign_buckets();
        self.copy_in_bucket_order();
        // The dead are in the discard bucket, which comes last.
        self.spare_columns.resize(living_count);
        mem::swap(&mut self.columns, &mut self.spare_columns);
    }

    fn assign_buckets(&mut self) {
        let grid = &self.grid;
        let buckets = self.columns.iter().map(|(at, enemy)| {
            if enemy.is_alive() {
                grid.bucket(Cell::of(at))
            } else {
                grid.discard_bucket()
            }
        });
        self.buckets.clear();
        self.buckets.extend(buckets);
    }

    fn copy_in_bucket_order(&mut self) {
        let count = self.len();
        let mut sorted_indices = self.grid.count(&self.buckets);

        // The slices have one length, so one bounds check in the loop serves all three.
        self.spare_columns.resize(count);
        let xs = &mut self.spare_columns.xs[..count];
        let ys = &mut self.spare_columns.ys[..count];
        let enemies = &mut self.spare_columns.enemies[..count];
        for ((at, &enemy), &bucket) in self.columns.iter().zip(&self.buckets) {
            let index = sorted_indices.next_in(bucket);
            xs[index] = at.x;
            ys[index] = at.y;
            enemies[index] = enemy;
        }
    }
}
