//! A room is a grid of open and blocked cells, with a start and a goal.

use std::path::Path;

use anyhow::anyhow;
use hordehall_shared::map::{Map, Octile, Tile};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::grid::{Cell, Size, Staircase};
use crate::files::read_text;

/// The start and the goal are always open, and everything outside the room is blocked.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Room {
    size: Size,
    open: Vec<bool>,
    start: Cell,
    goal: Cell,
}

impl Room {
    /// Makes a square, to be crossed from corner to corner. Each other cell is blocked with the
    /// chance `density`.
    pub fn random(side: u16, density: f64, seed: u64) -> Self {
        let side = i32::from(side.max(1));
        let size = Size {
            width: side,
            height: side,
        };
        let start = Cell::TOP_LEFT;
        let goal = size.bottom_right();

        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let open = size
            .cells()
            .map(|cell| rng.random::<f64>() >= density || cell == start || cell == goal)
            .collect();
        Self {
            size,
            open,
            start,
            goal,
        }
    }

    /// Reads the text of one of our maps or of a Moving AI one. The start and the goal are the open
    /// cells nearest two opposite corners.
    pub fn parse(text: &str) -> anyhow::Result<Self> {
        let map = parse_map(text)?;
        let size = Size {
            width: map.width() as i32,
            height: map.height() as i32,
        };
        let is_open = |Cell { x, y }| map.is_ground(Tile { x, y });
        let open_cell_nearest = |corner: Cell| {
            size.cells()
                .filter(|&cell| is_open(cell))
                .min_by_key(|&cell| (cell - corner).distance_squared())
                .unwrap_or(corner)
        };
        Ok(Self {
            size,
            open: size.cells().map(is_open).collect(),
            start: open_cell_nearest(Cell::TOP_LEFT),
            goal: open_cell_nearest(size.bottom_right()),
        })
    }

    pub fn read(path: &Path) -> anyhow::Result<Self> {
        let text = read_text(path)?;
        Self::parse(&text).map_err(|error| anyhow!("{}, {error}", path.display()))
    }

    pub(super) fn size(&self) -> Size {
        self.size
    }

    pub fn width(&self) -> i32 {
        self.size.width
    }

    pub fn height(&self) -> i32 {
        self.size.height
    }

    pub fn start(&self) -> Cell {
        self.start
    }

    pub fn goal(&self) -> Cell {
        self.goal
    }

    pub fn is_open(&self, cell: Cell) -> bool {
        self.size.index(cell).is_some_and(|index| self.open[index])
    }

    /// Opens or blocks the cells on a line, except for the start and the goal.
    pub fn paint(&mut self, from: Cell, to: Cell, is_open: bool) {
        let line = Staircase::between(from, to);
        for steps in 0..=line.steps() {
            let cell = line.cell_after(steps);
            if cell == self.start || cell == self.goal {
                continue;
            }
            if let Some(index) = self.size.index(cell) {
                self.open[index] = is_open;
            }
        }
    }

    /// Moves the start and the goal if both new cells are open, and returns whether it did.
    pub fn move_ends(&mut self, start: Cell, goal: Cell) -> bool {
        let both_open = self.is_open(start) && self.is_open(goal);
        if both_open {
            self.start = start;
            self.goal = goal;
        }
        both_open
    }
}

fn parse_map(text: &str) -> anyhow::Result<Map> {
    if !Octile::recognises(text) {
        return Ok(Map::parse(text, "room")?.map);
    }
    let draft = Octile::parse(text)?;
    let finished = draft.finish("room").map_err(|cause| anyhow!(cause))?;
    Ok(finished.map)
}
