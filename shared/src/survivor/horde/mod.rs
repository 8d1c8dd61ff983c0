//! All the enemies, in flat arrays that are sorted by grid cell after every step.
//!
//! Enemies that are near each other in the world are then near each other in memory, and one
//! structure answers every neighbour, hit, nearest and in-view question.

mod crowd;
mod grid;

use super::space::{Point, Rect};
use grid::{Cell, Grid};

/// Spawning pauses while a match has this many enemies.
pub(super) const MAX_ENEMIES: usize = 100_000;

/// What an enemy is, apart from where it is.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub(super) struct Enemy {
    pub id: u32,
    pub kind: u8,
    /// 0 from the killing hit until the next [`Horde::sort`].
    pub health: u16,
    pub velocity: Point,
}

/// An index into these arrays is good until the next [`Horde::sort`].
#[derive(Debug, Default, Clone)]
pub(super) struct Horde {
    positions: Vec<Point>,
    enemies: Vec<Enemy>,
    grid: Grid,
    /// What the next sort writes into, kept so that a step does not allocate.
    spare_positions: Vec<Point>,
    spare_enemies: Vec<Enemy>,
}

impl Horde {
    pub(super) fn len(&self) -> usize {
        self.enemies.len()
    }

    /// Adds an enemy, which searches will find after the next sort.
    pub(super) fn add(&mut self, at: Point, enemy: Enemy) {
        self.positions.push(at);
        self.enemies.push(enemy);
    }

    pub(super) fn clear(&mut self) {
        self.positions.clear();
        self.enemies.clear();
        self.sort();
    }

    pub(super) fn position(&self, index: usize) -> Point {
        self.positions[index]
    }

    pub(super) fn enemy(&self, index: usize) -> &Enemy {
        &self.enemies[index]
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (Point, &Enemy)> {
        self.positions.iter().copied().zip(&self.enemies)
    }

    /// Takes health away, and says whether this was the killing hit.
    pub(super) fn wound(&mut self, index: usize, damage: u16) -> bool {
        let health = &mut self.enemies[index].health;
        let was_alive = *health > 0;
        *health = health.saturating_sub(damage);
        was_alive && *health == 0
    }

    /// The living enemies whose centres are in `area`, each once.
    pub(super) fn within(&self, area: Rect) -> impl Iterator<Item = usize> {
        let (first, last) = (Cell::of(area.min), Cell::of(area.max));
        (first.row..=last.row).flat_map(move |row| {
            let candidates = self.grid.run(row, first.column, last.column).into_iter().flatten();
            // Distant cells share buckets, so a candidate may belong to another row.
            candidates.filter(move |&index| {
                let at = self.positions[index];
                area.contains(at) && Cell::of(at).row == row && self.enemies[index].health > 0
            })
        })
    }

    /// Drops the dead and puts the rest in cell order. Sorting twice changes nothing, which is
    /// why a loaded horde steps exactly like the one that was saved.
    pub(super) fn sort(&mut self) {
        let living = || self.positions.iter().zip(&self.enemies).filter(|(_, enemy)| enemy.health > 0);
        let count = living().count();
        self.spare_positions.resize(count, Point::ZERO);
        self.spare_enemies.resize(count, Enemy::default());

        let mut places = self.grid.rebuild(count, living().map(|(&at, _)| at));
        for (&at, &enemy) in living() {
            let place = places.next_for(at);
            self.spare_positions[place] = at;
            self.spare_enemies[place] = enemy;
        }
        std::mem::swap(&mut self.positions, &mut self.spare_positions);
        std::mem::swap(&mut self.enemies, &mut self.spare_enemies);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::survivor::space::{PIXEL, TILE};

    proptest! {
        #![proptest_config(crate::seeded(200))]

        #[test]
        fn a_search_finds_exactly_what_a_full_scan_finds(
            spots in prop::collection::vec((-3..=3, -900..900, -900..900, 0..4u16), 0..400),
            (x, y, reach) in (-900..900, -900..900, 0..50_000i32),
        ) {
            let mut horde = Horde::default();
            for (id, (cluster, x, y, health)) in (0..).zip(spots) {
                let at = Point::from_pixels(x, y) + Point::new(cluster / 2 * 20_000 * TILE, 0);
                horde.add(at, Enemy { id, health, ..Enemy::default() });
            }
            let reach = if reach % 8 == 0 { reach } else { reach % 600 };
            let area = Rect::at(Point::from_pixels(x, y)).grown(reach * PIXEL);
            let scan = horde.iter().filter(|(at, enemy)| enemy.health > 0 && area.contains(*at));
            let expected: Vec<u32> = scan.map(|(_, enemy)| enemy.id).collect();

            horde.sort();
            let mut found: Vec<u32> = horde.within(area).map(|index| horde.enemy(index).id).collect();
            found.sort();
            prop_assert_eq!(found, expected);

            let order = horde.enemies.clone();
            horde.sort();
            prop_assert_eq!(horde.enemies, order);
        }
    }
}
