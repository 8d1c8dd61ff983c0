//! The enemies are stored as parallel arrays, so that the positions of several load as one vector.

use super::afflictions::Afflictions;
use super::lanes::{LANES, Points};
use crate::survivor::space::Point;
use crate::survivor::stance::Stance;

/// This is all of an enemy but its position.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub(in crate::survivor) struct Enemy {
    pub id: u32,
    pub kind: u8,
    pub stance: Stance,
    pub afflictions: Afflictions,
    pub health: u32,
    pub max_health: u32,
    pub velocity: [i16; 2],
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

/// After a sort the positions have [`LANES`] spare entries, so a load never runs off the end.
#[derive(Debug, Default, Clone)]
pub(super) struct Columns {
    pub xs: Vec<i32>,
    pub ys: Vec<i32>,
    pub enemies: Vec<Enemy>,
}

impl Columns {
    pub(super) fn push(&mut self, at: Point, enemy: Enemy) {
        // The position goes in before the spare entries.
        let index = self.enemies.len();
        self.xs.insert(index, at.x);
        self.ys.insert(index, at.y);
        self.enemies.push(enemy);
    }

    /// Makes room for exactly so many enemies, and for the spare positions.
    pub(super) fn resize(&mut self, count: usize) {
        self.xs.resize(count + LANES, 0);
        self.ys.resize(count + LANES, 0);
        self.enemies.resize(count, Enemy::default());
    }

    pub(super) fn position(&self, index: usize) -> Point {
        Point::new(self.xs[index], self.ys[index])
    }

    /// Returns the positions of the four enemies from `first` on.
    #[inline(always)]
    pub(super) fn positions_from(&self, first: usize) -> Points {
        let xs = &self.xs[first..first + LANES];
        let ys = &self.ys[first..first + LANES];
        Points::new([xs[0], xs[1], xs[2], xs[3]], [ys[0], ys[1], ys[2], ys[3]])
    }

    #[inline(always)]
    pub(super) fn iter(&self) -> impl Iterator<Item = (Point, &Enemy)> {
        let coordinates = self.xs.iter().zip(&self.ys);
        let positions = coordinates.map(|(&x, &y)| Point::new(x, y));
        positions.zip(&self.enemies)
    }
}
