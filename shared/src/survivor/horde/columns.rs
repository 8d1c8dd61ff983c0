//! The enemies are stored as parallel arrays, so that the positions of several load as one vector.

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

/// All but `enemies` have [`BATCH`] spare entries, so a load never runs off the end.
#[derive(Debug, Clone)]
pub(super) struct Columns {
    pub xs: Vec<i32>,
    pub ys: Vec<i32>,
    pub velocities: Vec<Velocity>,
    pub enemies: Vec<Enemy>,
}

impl Default for Columns {
    fn default() -> Self {
        Self {
            xs: vec![0; BATCH],
            ys: vec![0; BATCH],
            velocities: vec![Velocity::default(); BATCH],
            enemies: Vec::new(),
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
        self.whole().set(index, at, velocity, enemy);
    }

    /// Makes room for exactly so many enemies, and for the spare entries.
    pub(super) fn resize(&mut self, count: usize) {
        self.xs.resize(count + BATCH, 0);
        self.ys.resize(count + BATCH, 0);
        self.velocities.resize(count + BATCH, Velocity::default());
        self.enemies.resize(count, Enemy::default());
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

    pub(super) fn whole(&mut self) -> Stretch<'_> {
        let count = self.len();
        Stretch {
            xs: &mut self.xs[..count],
            ys: &mut self.ys[..count],
            velocities: &mut self.velocities[..count],
            enemies: &mut self.enemies,
        }
    }
}

/// A stretch is some enemies that follow each other, for one thread to write.
#[derive(Default)]
pub(super) struct Stretch<'a> {
    xs: &'a mut [i32],
    ys: &'a mut [i32],
    velocities: &'a mut [Velocity],
    enemies: &'a mut [Enemy],
}

impl Stretch<'_> {
    /// Takes so many enemies off the front.
    pub(super) fn split_off(&mut self, count: usize) -> Self {
        Self {
            xs: self.xs.split_off_mut(..count).unwrap_or_default(),
            ys: self.ys.split_off_mut(..count).unwrap_or_default(),
            velocities: self.velocities.split_off_mut(..count).unwrap_or_default(),
            enemies: self.enemies.split_off_mut(..count).unwrap_or_default(),
        }
    }

    #[inline(always)]
    pub(super) fn set(&mut self, index: usize, at: Point, velocity: Velocity, enemy: Enemy) {
        // With one length for all, one bounds check of the index serves all four.
        let count = self.enemies.len();
        self.xs[..count][index] = at.x;
        self.ys[..count][index] = at.y;
        self.velocities[..count][index] = velocity;
        self.enemies[index] = enemy;
    }
}
