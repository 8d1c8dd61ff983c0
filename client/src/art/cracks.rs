//! Cracks part a surface into plates, each round a point of its own. Lava, ripples and rock are made
//! of them.

use std::f32::consts::TAU;

use egui::{Vec2, vec2};

use super::noise::hash_at;

/// The points are one to each cell of a grid, which repeats.
pub(super) struct Cracks {
    pub cell_size: Vec2,
    /// The pattern repeats after so many cells across and down.
    pub period: [i32; 2],
}

pub(super) struct Plate {
    /// This is about how far the nearest crack is, in cells.
    pub to_crack: f32,
    /// This leads from the plate's point, in cells.
    pub offset: Vec2,
}

impl Cracks {
    /// Each point goes once round a small circle as `turn` runs from 0 to 1.
    pub(super) fn plate_at(&self, x: i32, y: i32, turn: f32) -> Plate {
        let at = vec2(x as f32 + 0.5, y as f32 + 0.5) / self.cell_size;
        let mut nearest = Vec2::INFINITY;
        let mut second = f32::INFINITY;
        for row in at.y as i32 - 1..=at.y as i32 + 1 {
            for column in at.x as i32 - 1..=at.x as i32 + 1 {
                let offset = at - self.point(column, row, turn);
                second = second.min(offset.length().max(nearest.length()));
                if offset.length() < nearest.length() {
                    nearest = offset;
                }
            }
        }
        Plate {
            to_crack: second - nearest.length(),
            offset: nearest,
        }
    }

    fn point(&self, column: i32, row: i32, turn: f32) -> Vec2 {
        let [columns, rows] = self.period;
        let hash = hash_at(column.rem_euclid(columns), row.rem_euclid(rows), 31);
        let [x, y, angle, _] = hash.to_le_bytes().map(|byte| f32::from(byte) / 255.0);
        let rest = vec2(column as f32 + 0.15 + 0.7 * x, row as f32 + 0.15 + 0.7 * y);
        rest + Vec2::angled((angle + turn) * TAU) * 0.11
    }
}
