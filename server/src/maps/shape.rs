//! This module finds the tiles that a drawn shape blocks.
//!
//! A shape blocks each tile whose middle it covers. Where it passes between two middles and covers
//! neither, it blocks the nearer tile. So the thinnest wall holds, and a door one tile wide stays open.

use std::ops::Range;

use kurbo::{Affine, PathEl, Point, Rect};

/// A curve is followed to within this share of its size.
const CURVE_TOLERANCE: f64 = 0.005;
/// A crossing takes more time and memory than a tile, and so counts as this many.
const TILES_PER_CROSSING: i64 = 16;

#[derive(Clone)]
pub(super) struct Shape {
    pub points: Vec<Point>,
    /// A shape that is not filled is a line, from its first point to its last.
    pub is_filled: bool,
}

/// The shapes of a map would take too long.
#[derive(Clone, Copy)]
pub(super) struct TooMuchWork;

/// This counts down the tiles that a map's shapes may still cover.
pub(super) struct Allowance(pub i64);

impl Allowance {
    fn spend(&mut self, tiles: i64) -> Result<(), TooMuchWork> {
        self.0 -= tiles;
        if self.0 < 0 {
            return Err(TooMuchWork);
        }
        Ok(())
    }
}

impl Shape {
    /// Returns a shape of the size of `frame`, from one that fills the unit square.
    pub(super) fn fitted(unit: &impl kurbo::Shape, frame: Rect) -> Self {
        let mut points = Vec::new();
        kurbo::flatten(
            unit.path_elements(CURVE_TOLERANCE),
            CURVE_TOLERANCE,
            |step| {
                if let PathEl::MoveTo(point) | PathEl::LineTo(point) = step {
                    points.push(point);
                }
            },
        );
        let shape = Self {
            points,
            is_filled: true,
        };
        let stretch = Affine::scale_non_uniform(frame.width(), frame.height());
        shape.moved(stretch.then_translate(frame.origin().to_vec2()))
    }

    pub(super) fn rectangle(frame: Rect) -> Self {
        Self::fitted(&Rect::new(0.0, 0.0, 1.0, 1.0), frame)
    }

    pub(super) fn moved(&self, by: Affine) -> Self {
        Self {
            points: self.points.iter().map(|&point| by * point).collect(),
            is_filled: self.is_filled,
        }
    }

    pub(super) fn outline(&self) -> Self {
        Self {
            points: self
                .points
                .iter()
                .chain(self.points.first())
                .copied()
                .collect(),
            is_filled: false,
        }
    }

    /// Returns the shape as `kurbo` knows it, which measures it.
    pub(super) fn path(&self) -> kurbo::BezPath {
        let mut path = kurbo::BezPath::new();
        if let [first, others @ ..] = &self.points[..] {
            path.move_to(*first);
            for &point in others {
                path.line_to(point);
            }
            path.close_path();
        }
        path
    }

    /// Tells `block` each tile of a map of `size` that the shape blocks. Its points are in tiles.
    pub(super) fn blocked_tiles(
        &self,
        [width, height]: [i64; 2],
        allowance: &mut Allowance,
        mut block: impl FnMut(i64, i64),
    ) -> Result<(), TooMuchWork> {
        allowance.spend(self.points.len() as i64)?;
        if self.points.is_empty() || !self.points.iter().all(|point| point.is_finite()) {
            return Ok(());
        }

        let rows = self.spans([width, height], allowance)?;
        let turned = self.moved(Affine::new([0.0, 1.0, 1.0, 0.0, 0.0, 0.0]));
        let columns = turned.spans([height, width], allowance)?;
        if rows.is_empty() && columns.is_empty() {
            // It is too small to come between any two middles, or else lies off the map.
            let middle = kurbo::Shape::bounding_box(&self.path()).center();
            let is_small = self.points.iter().all(|point| point.distance(middle) < 1.0);
            if is_small {
                block(middle.x.floor() as i64, middle.y.floor() as i64);
            }
        }
        for (y, xs) in rows {
            for x in xs {
                block(x, y);
            }
        }
        for (x, ys) in columns {
            for y in ys {
                block(x, y);
            }
        }
        Ok(())
    }

    /// Returns the runs of tiles that are blocked along the middle of each row.
    fn spans(
        &self,
        [width, height]: [i64; 2],
        allowance: &mut Allowance,
    ) -> Result<Vec<(i64, Range<i64>)>, TooMuchWork> {
        let crossings = self.crossings(height, allowance)?;
        // A filled shape is entered and left by turns.
        let per_span = if self.is_filled { 2 } else { 1 };

        let mut spans = Vec::new();
        for span in crossings.chunks_exact(per_span) {
            let (row, left) = span[0];
            let (_, right) = span[per_span - 1];
            let mut tiles = middles_between(left, right);
            if tiles.is_empty() {
                let nearest = left.midpoint(right).floor() as i64;
                tiles = nearest..nearest.saturating_add(1);
            }
            let on_map = tiles.start.clamp(0, width)..tiles.end.clamp(0, width);
            allowance.spend(on_map.end - on_map.start)?;
            spans.push((row, on_map));
        }
        Ok(spans)
    }

    /// Returns the row and the x at which each edge crosses the middle of a row, in order.
    fn crossings(
        &self,
        height: i64,
        allowance: &mut Allowance,
    ) -> Result<Vec<(i64, f64)>, TooMuchWork> {
        let closing = self.points.first().filter(|_| self.is_filled);
        let ends = self.points.iter().skip(1).chain(closing);

        let mut crossings = Vec::new();
        for (from, to) in self.points.iter().zip(ends) {
            let rows = middles_between(from.y.min(to.y), from.y.max(to.y));
            for row in rows.start.max(0)..rows.end.min(height) {
                allowance.spend(TILES_PER_CROSSING)?;
                let share = (row as f64 + 0.5 - from.y) / (to.y - from.y);
                crossings.push((row, from.lerp(*to, share).x));
            }
        }
        crossings.sort_by(|(row, x), (other_row, other_x)| {
            row.cmp(other_row).then(x.total_cmp(other_x))
        });
        Ok(crossings)
    }
}

/// Returns the tiles along one axis whose middles lie from `low` up to `high`.
fn middles_between(low: f64, high: f64) -> Range<i64> {
    (low - 0.5).ceil() as i64..(high - 0.5).ceil() as i64
}
