//! This baseline finds the crowd's pushes as a good engineer would write it first: a uniform grid,
//! filled by a counting sort, and a scalar loop over the nine cells round each enemy.
//!
//! The cells wrap round a table, as the world is too large for one each. It keeps its buffers, and
//! gets the enemies in an order that is kind to its cache.

use hordehall_shared::survivor::space::Point;
use hordehall_shared::survivor::{BenchMatch, PERSONAL_SPACE};

use super::push::push_from;

const CELL_SIZE: i32 = PERSONAL_SPACE as i32;
const CELLS_PER_ENEMY: usize = 2;

#[derive(Default)]
pub(super) struct PlainGrid {
    positions: Vec<Point>,
    /// The table has this many rows and columns. It is a power of two.
    side: usize,
    /// Cell `c` holds `by_cell[starts[c]..starts[c + 1]]`.
    starts: Vec<u32>,
    by_cell: Vec<Point>,
    pub pushes: Vec<[f32; 2]>,
}

impl PlainGrid {
    pub(super) fn step(&mut self, bench_match: &mut BenchMatch) {
        self.positions.clear();
        self.positions
            .extend(bench_match.enemies().map(|(_, at)| at));
        self.fill_cells();

        self.pushes.clear();
        for &at in &self.positions {
            self.pushes.push(self.push_at(at));
        }
        bench_match.step_crowd_by(&self.pushes);
    }

    fn fill_cells(&mut self) {
        let cells = self.positions.len() * CELLS_PER_ENEMY;
        self.side = cells.isqrt().next_power_of_two().max(4);
        self.starts.clear();
        self.starts.resize(self.side * self.side + 1, 0);
        for &at in &self.positions {
            let cell = self.cell_beside(at, 0, 0);
            self.starts[cell] += 1;
        }

        // Each entry becomes its cell's end, and is then counted back down to its start.
        let mut sum = 0;
        for entry in &mut self.starts {
            sum += *entry;
            *entry = sum;
        }
        self.by_cell.resize(self.positions.len(), Point::ZERO);
        for &at in &self.positions {
            let cell = self.cell_beside(at, 0, 0);
            self.starts[cell] -= 1;
            self.by_cell[self.starts[cell] as usize] = at;
        }
    }

    fn push_at(&self, at: Point) -> [f32; 2] {
        let mut push = [0.0; 2];
        for down in -1..=1 {
            for across in -1..=1 {
                let cell = self.cell_beside(at, across, down);
                let run = self.starts[cell] as usize..self.starts[cell + 1] as usize;
                for &other in &self.by_cell[run] {
                    if let Some([x, y]) = push_from(other, at) {
                        push[0] += x;
                        push[1] += y;
                    }
                }
            }
        }
        push
    }

    fn cell_beside(&self, at: Point, across: i32, down: i32) -> usize {
        let column = (at.x.div_euclid(CELL_SIZE) + across) as usize & (self.side - 1);
        let row = (at.y.div_euclid(CELL_SIZE) + down) as usize & (self.side - 1);
        row * self.side + column
    }
}
