//! This module simulates robots that cross a room. `docs/robots.md` is the manual.
//!
//! A [`Run`] holds the [`Room`], and shows its robot only the cells beside it. The robots are in
//! `simple`, `walls` and `planners`.

mod algorithm;
mod command;
mod compare;
mod grid;
mod planners;
mod room;
mod run;
mod scenario;
mod search;
mod senses;
mod simple;
mod walls;

pub use algorithm::Algorithm;
pub use command::Command;
pub use grid::Cell;
use grid::Step;
pub use room::Room;
pub use run::{Mark, Run, Verdict};
use senses::Senses;

trait Robot {
    fn decide(&mut self, senses: &Senses) -> Decision;

    /// Returns the robot's whole memory, if that fits in a number below 8. A robot that is in the
    /// same cell with the same memory twice is going in circles.
    fn memory(&self) -> Option<u8> {
        None
    }

    /// Returns the cells that the robot means to cross, from the goal back.
    fn plan(&self) -> &[Cell] {
        &[]
    }
}

/// A robot makes one decision in each turn.
enum Decision {
    Go(Step),
    /// The robot stands still, and searches these cells.
    Search(Vec<Cell>),
    GiveUp,
    /// The robot has proved that it cannot reach the goal.
    NoWay,
}

impl Decision {
    fn go_or_no_way(step: Option<Step>) -> Self {
        match step {
            Some(step) => Self::Go(step),
            None => Self::NoWay,
        }
    }
}

#[cfg(test)]
mod tests;
