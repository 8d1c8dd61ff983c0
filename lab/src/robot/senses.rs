//! A robot is told only where it is, where the goal is, and which cells beside it are open.

use super::grid::{Cell, Step};
use super::room::Room;

/// These are the offsets of the sensed rows, and of the sensed columns, from the robot.
const OFFSETS: [i32; 3] = [-1, 0, 1];

pub(super) struct Senses {
    pub at: Cell,
    pub goal: Cell,
    /// These are three rows of three cells, with the robot in the middle.
    open: [[bool; 3]; 3],
}

impl Senses {
    pub(super) fn new(room: &Room, at: Cell) -> Self {
        let sense_row = |y| OFFSETS.map(|x| room.is_open(at + Step { x, y }));
        Self {
            at,
            goal: room.goal(),
            open: OFFSETS.map(sense_row),
        }
    }

    /// Counts a cell that is too far away to sense as blocked.
    pub(super) fn is_open(&self, cell: Cell) -> bool {
        let offset = cell - self.at;
        if offset.x.abs() > 1 || offset.y.abs() > 1 {
            return false;
        }
        let row = (offset.y + 1) as usize;
        let column = (offset.x + 1) as usize;
        self.open[row][column]
    }

    pub(super) fn allows(&self, step: Step) -> bool {
        step.is_allowed(self.at, |cell| self.is_open(cell))
    }

    pub(super) fn allowed_steps(&self) -> impl Iterator<Item = Step> {
        Step::ALL.into_iter().filter(|&step| self.allows(step))
    }
}
