//! A grid of open and blocked cells, with a start and a goal, and the steps between them.

use std::ops::{Add, Sub};
use std::path::Path;

use anyhow::anyhow;
use hordehall_shared::map::{Map, Octile, Tile};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::files::read_text;

/// Lengths are whole numbers of these parts of a cell, so that equal ways tie exactly.
pub(super) const STRAIGHT: u64 = 1_000_000_000;
pub(super) const DIAGONAL: u64 = 1_414_213_562;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cell {
    pub x: i32,
    pub y: i32,
}

/// With y downwards.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Step {
    pub x: i32,
    pub y: i32,
}

impl Step {
    /// The four straight ones first.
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

    /// Whether it leads to a neighbour that is open. A diagonal needs both cells beside it too.
    pub(super) fn fits(self, from: Cell, is_open: impl Fn(Cell) -> bool) -> bool {
        self.x.abs().max(self.y.abs()) == 1
            && [self, Self { y: 0, ..self }, Self { x: 0, ..self }]
                .into_iter()
                .all(|part| is_open(from + part))
    }

    /// Of the shortest way that goes so far in an empty room.
    pub(super) fn length(self) -> u64 {
        let [x, y] = [self.x, self.y].map(|part| u64::from(part.unsigned_abs()));
        x.min(y) * DIAGONAL + x.abs_diff(y) * STRAIGHT
    }

    /// Of the straight line, squared.
    pub(super) fn span(self) -> i32 {
        self.x.pow(2) + self.y.pow(2)
    }

    pub(super) fn right(self) -> Self {
        Self {
            x: -self.y,
            y: self.x,
        }
    }

    pub(super) fn left(self) -> Self {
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

    pub(super) fn index(self, cell: Cell) -> Option<usize> {
        ((0..self.width).contains(&cell.x) && (0..self.height).contains(&cell.y))
            .then(|| (cell.y * self.width + cell.x) as usize)
    }

    fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| Cell { x, y }))
    }
}

/// Its start and its goal are always open, and all outside it is blocked.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Room {
    pub(super) size: Size,
    open: Vec<bool>,
    ends: [Cell; 2],
}

impl Room {
    /// A square, to be crossed from corner to corner. Each other cell is blocked with the chance `density`.
    pub fn random(side: u16, density: f64, seed: u64) -> Self {
        let side = i32::from(side.max(1));
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let size = Size {
            width: side,
            height: side,
        };
        let ends = [0, side - 1].map(|along| Cell { x: along, y: along });
        let open = size
            .cells()
            .map(|cell| rng.random::<f64>() >= density || ends.contains(&cell))
            .collect();
        Self { size, open, ends }
    }

    /// From the text of one of our maps or of a Moving AI one. Its ends are the open cells nearest two corners.
    pub fn parse(text: &str) -> anyhow::Result<Self> {
        let map = if Octile::recognises(text) {
            Octile::parse(text)?
                .finish("room")
                .map_err(|cause| anyhow!(cause))?
                .map
        } else {
            Map::parse(text, "room")?.map
        };
        let size = Size {
            width: map.width() as i32,
            height: map.height() as i32,
        };
        let is_open = |&Cell { x, y }: &Cell| map.is_ground(Tile { x, y });
        let ends = [
            Cell { x: 0, y: 0 },
            Cell {
                x: size.width - 1,
                y: size.height - 1,
            },
        ]
        .map(|corner| {
            size.cells()
                .filter(is_open)
                .min_by_key(|&cell| (cell - corner).span())
                .unwrap_or(corner)
        });
        Ok(Self {
            size,
            open: size.cells().map(|cell| is_open(&cell)).collect(),
            ends,
        })
    }

    pub fn read(path: &Path) -> anyhow::Result<Self> {
        Self::parse(&read_text(path)?).map_err(|error| anyhow!("{}, {error}", path.display()))
    }

    pub fn width(&self) -> i32 {
        self.size.width
    }

    pub fn height(&self) -> i32 {
        self.size.height
    }

    pub fn start(&self) -> Cell {
        self.ends[0]
    }

    pub fn goal(&self) -> Cell {
        self.ends[1]
    }

    pub fn is_open(&self, cell: Cell) -> bool {
        self.size.index(cell).is_some_and(|index| self.open[index])
    }

    /// Opens or blocks the cells on a line, but for the start and the goal.
    pub fn paint(&mut self, from: Cell, to: Cell, is_open: bool) {
        for cell in (0..=Line { from, to }.steps()).map(|nth| Line { from, to }.cell(nth)) {
            if let Some(index) = self.size.index(cell).filter(|_| !self.ends.contains(&cell)) {
                self.open[index] = is_open;
            }
        }
    }

    /// Returns whether it has, as both must be open.
    pub fn move_ends(&mut self, start: Cell, goal: Cell) -> bool {
        let fits = self.is_open(start) && self.is_open(goal);
        if fits {
            self.ends = [start, goal];
        }
        fits
    }
}

/// A staircase of straight steps that keeps close to the straight line.
#[derive(Clone, Copy)]
pub(super) struct Line {
    pub from: Cell,
    pub to: Cell,
}

impl Line {
    pub(super) fn steps(self) -> i32 {
        (self.to.x - self.from.x).abs() + (self.to.y - self.from.y).abs()
    }

    pub(super) fn cell(self, nth: i32) -> Cell {
        let whole = self.to - self.from;
        let steps = self.steps().max(1);
        let across = (nth * whole.x.abs() + steps / 2) / steps;
        self.from
            + Step {
                x: across * whole.x.signum(),
                y: (nth - across) * whole.y.signum(),
            }
    }

    /// How far along it `cell` lies, if it does.
    pub(super) fn place_of(self, cell: Cell) -> Option<i32> {
        Some(Self { to: cell, ..self }.steps())
            .filter(|&nth| nth <= self.steps() && self.cell(nth) == cell)
    }
}
