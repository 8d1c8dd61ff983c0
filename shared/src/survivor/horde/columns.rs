//! The enemies are stored as parallel arrays, so that the positions of several load as one vector.

use std::ops::Range;

use super::afflictions::Afflictions;
use super::lanes::BATCH;
use crate::survivor::space::Point;
use crate::survivor::stance::Stance;

/// This is all of an enemy but its position and its velocity.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub(in crate::survivor) struct Enemy {
    pub id: u32,
    pub kind: u8,
    pub stance: Stance,
    pub afflictions: Afflictions,
    pub health: u32,
    pub max_health: u32,
}

impl Enemy {
    /// A dead enemy stays in the horde until the next sort, so that no index changes.
    #[inline(always)]
    pub(in crate::survivor) fn is_alive(&self) -> bool {
        self.health > 0
    }

    /// Returns whether the enemy can hit and be hit.
    #[inline(always)]
    pub(super) fn is_exposed(&self) -> bool {
        self.is_alive() & (self.stance != Stance::Buried)
    }
}

/// This holds two 16-bit speeds, in world units a step, so that a vector has one in each lane.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub(super) struct Velocity(pub i32);

impl Velocity {
    /// The speed down is in the bits from this one up, and the speed across in those below.
    pub(super) const Y_SHIFT: u32 = 16;
    pub(super) const X_MASK: i32 = 0xffff;
}

impl From<Point> for Velocity {
    #[inline(always)]
    fn from(Point { x, y }: Point) -> Self {
        Self(x & Self::X_MASK | y << Self::Y_SHIFT)
    }
}

impl From<Velocity> for Point {
    #[inline(always)]
    fn from(Velocity(bits): Velocity) -> Self {
        Self::new((bits as i16).into(), bits >> Velocity::Y_SHIFT)
    }
}

/// The first three have [`BATCH`] spare entries, so a load never runs off the end.
#[derive(Debug, Clone)]
pub(super) struct Columns {
    pub xs: Vec<i32>,
    pub ys: Vec<i32>,
    pub velocities: Vec<Velocity>,
    pub enemies: Vec<Enemy>,
    /// The few that the rules must look at in every step are marked, so the many are never read.
    pub marks: Vec<bool>,
}

impl Default for Columns {
    fn default() -> Self {
        Self {
            xs: vec![0; BATCH],
            ys: vec![0; BATCH],
            velocities: vec![Velocity::default(); BATCH],
            enemies: Vec::new(),
            marks: Vec::new(),
        }
    }
}

impl Columns {
    pub(super) fn len(&self) -> usize {
        self.enemies.len()
    }

    pub(super) fn push(&mut self, at: Point, velocity: Velocity, enemy: Enemy) {
        let index = self.len();
        self.resize(index + 1);
        self.xs[index] = at.x;
        self.ys[index] = at.y;
        self.velocities[index] = velocity;
        self.enemies[index] = enemy;
    }

    /// Adds copies of some of another's enemies.
    pub(super) fn extend(&mut self, other: &Self, indices: Range<usize>) {
        fn extend_before_spares<T: Copy>(column: &mut Vec<T>, with_spares: &[T]) {
            column.truncate(column.len() - BATCH);
            column.extend_from_slice(with_spares);
        }

        let with_spares = indices.start..indices.end + BATCH;
        extend_before_spares(&mut self.xs, &other.xs[with_spares.clone()]);
        extend_before_spares(&mut self.ys, &other.ys[with_spares.clone()]);
        extend_before_spares(&mut self.velocities, &other.velocities[with_spares]);
        self.enemies
            .extend_from_slice(&other.enemies[indices.clone()]);
        self.marks.extend_from_slice(&other.marks[indices]);
    }

    /// Moves everyone on by their velocity, for so many steps.
    #[inline(always)]
    pub(super) fn coast(&mut self, steps: i32) {
        let positions = self.xs.iter_mut().zip(&mut self.ys);
        for ((x, y), &velocity) in positions.zip(&self.velocities) {
            let to = Point::new(*x, *y) + Point::from(velocity).times(steps);
            *x = to.x;
            *y = to.y;
        }
    }

    /// Makes room for exactly so many enemies, and for the spare entries.
    pub(super) fn resize(&mut self, count: usize) {
        self.xs.resize(count + BATCH, 0);
        self.ys.resize(count + BATCH, 0);
        self.velocities.resize(count + BATCH, Velocity::default());
        self.enemies.resize(count, Enemy::default());
        self.marks.resize(count, false);
    }

    #[inline(always)]
    pub(super) fn position(&self, index: usize) -> Point {
        Point::new(self.xs[index], self.ys[index])
    }

    #[inline(always)]
    pub(super) fn iter(&self) -> impl Iterator<Item = (Point, &Enemy)> {
        let coordinates = self.xs.iter().zip(&self.ys);
        let positions = coordinates.map(|(&x, &y)| Point::new(x, y));
        positions.zip(&self.enemies)
    }
}
