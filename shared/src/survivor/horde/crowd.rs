//! How enemies move: straight for the nearest hero, over any terrain, and away from each other.
//!
//! Floats here are offsets between points, never positions, and meet only operations whose
//! results IEEE 754 fixes.

use super::Horde;
use super::grid::{CELL_SIZE, Cell};
use crate::survivor::space::{PIXEL, Point};
use crate::survivor::tuning::EnemyKind;

/// Enemies nearer than this push each other. One cell, so all are in the nine around.
const PERSONAL_SPACE: f32 = CELL_SIZE as f32;
/// The speed, in units a step, that one neighbour on the same spot gives.
const PUSH: f32 = 3.0 * PIXEL as f32;
/// Stops a dense pile from flinging its members across the screen.
const MAX_PUSH: f32 = 4.0 * PIXEL as f32;
/// Velocity moves this part of the way to the wanted one each step. Without it a crowd jitters.
const EASING: f32 = 0.25;

type Offset = [f32; 2];

impl Horde {
    /// Moves every enemy one step. The grid is stale afterwards, until the next sort.
    pub(in crate::survivor) fn advance(&mut self, kinds: &[EnemyKind], heroes: &[Point]) {
        for index in 0..self.len() {
            let speed = kinds[usize::from(self.enemies[index].kind)].speed.0;
            if speed == 0 {
                continue;
            }
            let chase = chase(self.positions[index], heroes, speed as f32);
            let push = self.push_on(index);
            let velocity = &mut self.enemies[index].velocity;
            let ease = |now: i32, wanted: f32| now + ((wanted - now as f32) * EASING).round() as i32;
            *velocity =
                Point::new(ease(velocity.x, chase[0] + push[0]), ease(velocity.y, chase[1] + push[1]));
        }
        // Only now, so that every push was worked out from the same positions.
        for (at, enemy) in self.positions.iter_mut().zip(&self.enemies) {
            *at += enemy.velocity;
        }
    }

    fn push_on(&self, index: usize) -> Offset {
        let at = self.positions[index];
        let Cell { column, row } = Cell::of(at);
        let mut sum = [0.0; 2];
        for row in row - 1..=row + 1 {
            for other in self.grid.run(row, column - 1, column + 1).into_iter().flatten() {
                let mut away = offset(at - self.positions[other]);
                if away == [0.0; 2] {
                    if other == index {
                        continue;
                    }
                    away = any_direction(self.enemies[index].id, self.enemies[other].id);
                }
                let squared = length_squared(away);
                if squared < PERSONAL_SPACE * PERSONAL_SPACE {
                    let strength = PUSH * (1.0 / squared.sqrt() - 1.0 / PERSONAL_SPACE);
                    sum = [sum[0] + away[0] * strength, sum[1] + away[1] * strength];
                }
            }
        }
        at_most(sum, MAX_PUSH)
    }
}

fn chase(from: Point, heroes: &[Point], speed: f32) -> Offset {
    let nearest = heroes.iter().map(|&hero| hero - from).min_by_key(|way| way.length_squared());
    nearest.map_or([0.0; 2], |way| at_most(offset(way), speed))
}

/// A way out for two enemies on the very same spot: opposite for each, and different per pair.
fn any_direction(id: u32, other_id: u32) -> Offset {
    let scrambled = (id.min(other_id).wrapping_mul(0x9e37_79b9) ^ id.max(other_id)).wrapping_mul(0x85eb_ca6b);
    let [x, y, ..] = scrambled.to_be_bytes().map(|byte| (f32::from(byte) - 127.5) / 16.0);
    if id < other_id { [x, y] } else { [-x, -y] }
}

fn offset(way: Point) -> Offset {
    [way.x as f32, way.y as f32]
}

fn length_squared([x, y]: Offset) -> f32 {
    x * x + y * y
}

fn at_most(offset: Offset, limit: f32) -> Offset {
    let length = length_squared(offset).sqrt();
    if length > limit { offset.map(|part| part * limit / length) } else { offset }
}
