//! This module is the geometry of a grid: its cells, the steps between them, and lines across it.

use std::ops::{Add, Sub};

/// Lengths are whole numbers, with this many to a cell, so that equal ways tie exactly.
const STRAIGHT_LENGTH: u64 = 1_000_000_000;
const DIAGONAL_LENGTH: u64 = 1_414_213_562;

/// Converts a sum of [`Step::length`]s to cells.
pub(super) fn length_in_cells(length: u64) -> f64 {
    length as f64 / STRAIGHT_LENGTH as f64
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cell {
    pub x: i32,
    pub y: i32,
}

impl Cell {
    pub(super) const TOP_LEFT: Self = Self { x: 0, y: 0 };
}

/// A step is the offset from one cell to another. Its `y` grows downwards.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Step {
    pub x: i32,
    pub y: i32,
}

impl Step {
    /// These lead to the eight neighbours of a cell. The straight ones come first.
    pub(super) const ALL: [Self; 8] = [
        Self { x: 1, y: 0 },
        Self { x: 0, y: 1 },
        Self { x: -1, y: 0 },
        Self { x: 0, y: -1 },
        Self { x: 1, y: 1 },
        Self { x: -1, y: 1 },
        Self { x: -1, y: -1 },
        Self { x: 1, y: -1 },
    ];
    pub(super) const STRAIGHT: &[Self] = Self::ALL.split_at(4).0;

    /// Returns whether this leads to an open neighbour. A diagonal also needs both cells beside it
    /// to be open.
    pub(super) fn is_allowed(self, from: Cell, is_open: impl Fn(Cell) -> bool) -> bool {
        let leads_to_neighbour = self.x.abs().max(self.y.abs()) == 1;
        let horizontal = Self { x: self.x, y: 0 };
        let vertical = Self { x: 0, y: self.y };
        leads_to_neighbour
            && is_open(from + self)
            && is_open(from + horizontal)
            && is_open(from + vertical)
    }

    /// Returns the length of the shortest way that goes this far in an empty room.
    pub(super) fn length(self) -> u64 {
        let across = u64::from(self.x.unsigned_abs());
        let down = u64::from(self.y.unsigned_abs());
        across.min(down) * DIAGONAL_LENGTH + across.abs_diff(down) * STRAIGHT_LENGTH
    }

    /// Returns the square of the distance in a straight line, in cells.
    pub(super) fn distance_squared(self) -> i32 {
        self.x.pow(2) + self.y.pow(2)
    }

    pub(super) fn turned_right(self) -> Self {
        Self {
            x: -self.y,
            y: self.x,
        }
    }

    pub(super) fn turned_left(self) -> Self {
        Self {
            x: self.y,
            y: -self.x,
        }
    }
}

impl Add<Step> for Cell {
    type Output = Self;

    fn add(self, step: Step) -> Self {
        Self {
            x: self.x + step.x,
            y: self.y + step.y,
        }
    }
}

impl Sub for Cell {
    type Output = Step;

    fn sub(self, from: Self) -> Step {
        Step {
            x: self.x - from.x,
            y: self.y - from.y,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Size {
    pub width: i32,
    pub height: i32,
}

impl Size {
    pub(super) fn area(self) -> usize {
        (self.width * self.height) as usize
    }

    pub(super) fn contains(self, cell: Cell) -> bool {
        (0..self.width).contains(&cell.x) && (0..self.height).contains(&cell.y)
    }

    /// Returns the place of `cell` in [`Self::cells`], unless it is outside the grid.
    pub(super) fn index(self, cell: Cell) -> Option<usize> {
        if !self.contains(cell) {
            return None;
        }
        Some((cell.y * self.width + cell.x) as usize)
    }

    /// Returns every cell, row by row.
    pub(super) fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| Cell { x, y }))
    }

    pub(super) fn bottom_right(self) -> Cell {
        Cell {
            x: self.width - 1,
            y: self.height - 1,
        }
    }
}

/// A staircase is a run of straight steps that keeps close to the line between two cells.
#[derive(Clone, Copy)]
pub(super) struct Staircase {
    from: Cell,
    to: Cell,
}

impl Staircase {
    pub(super) fn between(from: Cell, to: Cell) -> Self {
        Self { from, to }
    }

    pub(super) fn steps(self) -> i32 {
        let whole = self.to - self.from;
        whole.x.abs() + whole.y.abs()
    }

    pub(super) fn cell_after(self, steps: i32) -> Cell {
        let whole = self.to - self.from;
        let all_steps = self.steps().max(1);
        let across = (steps * whole.x.abs() + all_steps / 2) / all_steps;
        let down = steps - across;
        let offset = Step {
            x: across * whole.x.signum(),
            y: down * whole.y.signum(),
        };
        self.from + offset
    }

    /// Returns how many steps along the staircase `cell` lies, if it lies on it.
    pub(super) fn steps_to(self, cell: Cell) -> Option<i32> {
        let steps = Self::between(self.from, cell).steps();
        let is_on_it = steps <= self.steps() && self.cell_after(steps) == cell;
        is_on_it.then_some(steps)
    }
}
