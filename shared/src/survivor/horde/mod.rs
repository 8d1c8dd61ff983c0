//! All the enemies, in flat arrays that are sorted by grid cell after every step.
//!
//! Enemies that are near each other in the world are then near each other in memory, and one
//! structure answers every neighbour, hit, nearest and in-view question.

mod grid;
mod separation;
mod steering;

use wide::{f32x4, i32x4};

use super::space::{Point, Rect};
use super::tuning::EnemyKind;
use grid::{Cell, Grid};
pub use separation::{PERSONAL_SPACE, PUSH};

/// Spawning pauses while a match has this many enemies.
pub(super) const MAX_ENEMIES: usize = 120_000;
/// How many enemies are worked on at once.
const LANES: usize = 4;

/// What an enemy is, apart from where it is.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub(super) struct Enemy {
    pub id: u32,
    pub kind: u8,
    /// 0 from the killing hit until the next [`Horde::sort`].
    pub health: u16,
    pub max_health: u16,
    pub velocity: [i16; 2],
}

/// After a sort the positions have [`LANES`] spare entries, so a load never runs off the end.
#[derive(Debug, Default, Clone)]
struct Columns {
    xs: Vec<i32>,
    ys: Vec<i32>,
    enemies: Vec<Enemy>,
}

/// An index into these arrays is good until the next [`Horde::sort`].
#[derive(Debug, Default, Clone)]
pub(super) struct Horde {
    columns: Columns,
    grid: Grid,
    /// Since the last sort.
    dead: usize,
    /// What the next sort works in, and each four's pushes. Kept so that a step does not allocate.
    spare: Columns,
    buckets: Vec<u32>,
    pushes: Vec<[f32x4; 2]>,
}

impl Horde {
    pub(super) fn len(&self) -> usize {
        self.columns.enemies.len()
    }

    /// Adds an enemy. The horde must be sorted before it is searched or moved again.
    pub(super) fn add(&mut self, at: Point, enemy: Enemy) {
        let Columns {
            xs, ys, enemies, ..
        } = &mut self.columns;
        xs.insert(enemies.len(), at.x);
        ys.insert(enemies.len(), at.y);
        enemies.push(enemy);
        self.dead += usize::from(enemy.health == 0);
    }

    pub(super) fn clear(&mut self) {
        self.columns.enemies.clear();
        self.dead = 0;
        self.sort();
    }

    pub(super) fn position(&self, index: usize) -> Point {
        self.columns.position(index)
    }

    /// Like [`Self::add`], this calls for a sort.
    pub(super) fn relocate(&mut self, index: usize, to: Point) {
        self.columns.xs[index] = to.x;
        self.columns.ys[index] = to.y;
    }

    pub(super) fn enemy(&self, index: usize) -> &Enemy {
        &self.columns.enemies[index]
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (Point, &Enemy)> {
        let Columns {
            xs, ys, enemies, ..
        } = &self.columns;
        xs.iter()
            .zip(ys)
            .map(|(&x, &y)| Point::new(x, y))
            .zip(enemies)
    }

    /// Takes health away, and says whether this was the killing hit.
    pub(super) fn wound(&mut self, index: usize, damage: u16) -> bool {
        let health = &mut self.columns.enemies[index].health;
        let was_alive = *health > 0;
        *health = health.saturating_sub(damage);
        let killed = was_alive && *health == 0;
        self.dead += usize::from(killed);
        killed
    }

    /// The living enemies whose centres are in `area`, each once.
    pub(super) fn within(&self, area: Rect) -> impl Iterator<Item = usize> {
        let first = Cell::of(area.min);
        let last = Cell::of(area.max);
        let cells = last.column.abs_diff(first.column) as usize + 1;
        (first.row..last.row + 1).flat_map(move |row| {
            let [run, wrapped] = self.grid.run(
                self.grid.bucket(Cell {
                    column: first.column,
                    row,
                }),
                cells,
            );
            run.chain(wrapped).filter(move |&index| {
                // Distant cells share buckets, so a candidate may belong to another row.
                let at = self.position(index);
                area.contains(at) & (Cell::of(at).row == row) & (self.enemy(index).health > 0)
            })
        })
    }

    /// Moves every enemy one step: straight for the nearest hero, over any terrain, and away from
    /// each other. The grid is stale afterwards, until the next sort.
    pub(super) fn advance(&mut self, kinds: &[EnemyKind], heroes: &[Point]) {
        self.work_out_pushes();
        self.steer(kinds, heroes);
    }

    /// Like [`Self::advance`], with pushes from elsewhere.
    pub(super) fn advance_by(
        &mut self,
        pushes: &[[f32; 2]],
        kinds: &[EnemyKind],
        heroes: &[Point],
    ) {
        self.pushes.clear();
        let column = |four: &[[f32; 2]], axis: usize| {
            std::array::from_fn(|lane| four.get(lane).map_or(0.0, |push| push[axis]))
        };
        self.pushes.extend(
            pushes
                .chunks(LANES)
                .map(|four| [0, 1].map(|axis| f32x4::from_array(column(four, axis)))),
        );
        self.steer(kinds, heroes);
    }

    /// Of the latest step, by the order that the enemies had before it.
    pub(super) fn pushes(&self) -> impl Iterator<Item = [f32; 2]> {
        self.pushes
            .iter()
            .flat_map(|[x, y]| x.to_array().into_iter().zip(y.to_array()).map(Into::into))
    }

    /// Drops the dead and puts the rest in cell order. Sorting twice changes nothing, which is
    /// why a loaded horde steps exactly like the one that was saved.
    pub(super) fn sort(&mut self) {
        let Columns { xs, ys, enemies } = &self.columns;
        let sorted = &mut self.spare;
        let grid = &mut self.grid;
        let all = enemies.len();
        let living = enemies.len() - std::mem::take(&mut self.dead);
        grid.reset(living);
        self.buckets.clear();
        self.buckets
            .extend(xs.iter().zip(ys).zip(enemies).map(|((&x, &y), enemy)| {
                if enemy.health > 0 {
                    grid.bucket(Cell::of(Point::new(x, y)))
                } else {
                    grid.discards()
                }
            }));
        let mut places = grid.count(self.buckets.iter().copied());

        sorted.xs.resize(all + LANES, 0);
        sorted.ys.resize(all + LANES, 0);
        sorted.enemies.resize(all, Enemy::default());
        let to_xs = &mut sorted.xs[..all];
        let to_ys = &mut sorted.ys[..all];
        let to_enemies = &mut sorted.enemies[..all];
        for (((&x, &y), &enemy), &bucket) in xs.iter().zip(ys).zip(enemies).zip(&self.buckets) {
            let place = places.next_in(bucket);
            to_xs[place] = x;
            to_ys[place] = y;
            to_enemies[place] = enemy;
        }
        sorted.xs.truncate(living + LANES);
        sorted.ys.truncate(living + LANES);
        sorted.enemies.truncate(living);
        std::mem::swap(&mut self.columns, &mut self.spare);
    }
}

impl Columns {
    fn position(&self, index: usize) -> Point {
        Point::new(self.xs[index], self.ys[index])
    }
}

/// Four neighbouring entries of a padded column.
fn lanes(column: &[i32], first: usize) -> i32x4 {
    let four = &column[first..first + LANES];
    i32x4::from_array([four[0], four[1], four[2], four[3]])
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::survivor::space::{PIXEL, TILE};

    fn scattered(spots: Vec<(i32, i32, i32, u16)>) -> Horde {
        let mut horde = Horde::default();
        for (id, (cluster, x, y, health)) in (0..).zip(spots) {
            let at = Point::from_pixels(x, y) + Point::new(cluster / 2 * 20_000 * TILE + id, 0);
            horde.add(
                at,
                Enemy {
                    id: id as u32,
                    health,
                    ..Enemy::default()
                },
            );
        }
        horde
    }

    proptest! {
        #![proptest_config(crate::seeded(200))]

        #[test]
        fn a_search_finds_exactly_what_a_full_scan_finds(
            spots in prop::collection::vec((-3..=3, -900..900, -900..900, 0..4u16), 0..400),
            (x, y, reach) in (-900..900, -900..900, 0..50_000i32),
        ) {
            let mut horde = scattered(spots);
            let reach = if reach % 8 == 0 { reach } else { reach % 600 };
            let area = Rect::at(Point::from_pixels(x, y)).grown(reach * PIXEL);
            let scan = horde.iter().filter(|(at, enemy)| enemy.health > 0 && area.contains(*at));
            let expected: Vec<u32> = scan.map(|(_, enemy)| enemy.id).collect();

            horde.sort();
            let mut found: Vec<u32> = horde.within(area).map(|index| horde.enemy(index).id).collect();
            found.sort();
            prop_assert_eq!(found, expected);

            let order = horde.columns.enemies.clone();
            horde.sort();
            prop_assert_eq!(horde.columns.enemies, order);
        }

        #[test]
        fn pushes_are_those_of_every_pair_within_reach(
            spots in prop::collection::vec((-3..=3, -90..90, -90..90, 1..2u16), 0..250),
        ) {
            let mut horde = scattered(spots);
            horde.sort();
            horde.work_out_pushes();
            for ((at, _), push) in horde.iter().zip(horde.pushes()) {
                let ways = horde.iter().map(|(other, _)| at - other).filter(|&way| way != Point::ZERO);
                let expected = ways.fold([0.0; 2], |[x, y], way| {
                    let strength = PUSH * (1.0 / (way.length_squared() as f32).sqrt() - 1.0 / PERSONAL_SPACE).max(0.0);
                    [x + way.x as f32 * strength, y + way.y as f32 * strength]
                });
                prop_assert!((push[0] - expected[0]).abs() < 0.01 && (push[1] - expected[1]).abs() < 0.01);
            }
        }
    }
}
