//! A run moves one robot through one room, a turn at a time, until there is a verdict.

use std::rc::Rc;

use super::algorithm::Algorithm;
use super::grid::{Cell, Step, length_in_cells};
use super::room::Room;
use super::senses::Senses;
use super::{Decision, Robot};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Arrived,
    Circles,
    GaveUp,
    NoWay,
}

impl Verdict {
    pub fn words(self) -> &'static str {
        match self {
            Self::Arrived => "Arrived",
            Self::Circles => "Going in circles",
            Self::GaveUp => "Gave up",
            Self::NoWay => "No way exists",
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    Unseen,
    /// The robot has sensed or searched the cell.
    Seen,
    Trodden,
}

pub struct Run {
    algorithm: Algorithm,
    room: Rc<Room>,
    robot: Box<dyn Robot>,
    /// The trail runs from the start to where the robot is, so it is never empty.
    trail: Vec<Cell>,
    length: u64,
    marks: Vec<Mark>,
    seen: usize,
    /// Each cell has one bit for each [`Robot::memory`] that the robot has had there.
    memories: Vec<u8>,
    verdict: Option<Verdict>,
}

impl Run {
    pub fn new(algorithm: Algorithm, room: Rc<Room>, seed: u64) -> Self {
        let start = room.start();
        let area = room.size().area();
        let mut run = Self {
            algorithm,
            robot: algorithm.build(&room, seed),
            trail: Vec::new(),
            length: 0,
            marks: vec![Mark::Unseen; area],
            seen: 0,
            memories: vec![0; area],
            verdict: None,
            room,
        };
        run.enter(start);
        run
    }

    /// Plays one turn, unless there is a verdict already.
    pub fn turn(&mut self) {
        if self.verdict.is_some() {
            return;
        }

        let senses = Senses::new(&self.room, self.at());
        match self.robot.decide(&senses) {
            Decision::Go(step) => {
                self.length += step.length();
                self.enter(self.at() + step);
            }
            Decision::Search(cells) => {
                for cell in cells {
                    self.see(cell);
                }
            }
            Decision::GiveUp => self.verdict = Some(Verdict::GaveUp),
            Decision::NoWay => self.verdict = Some(Verdict::NoWay),
        }
    }

    pub(super) fn finish(&mut self) -> Verdict {
        loop {
            match self.verdict {
                Some(verdict) => return verdict,
                None => self.turn(),
            }
        }
    }

    fn enter(&mut self, cell: Cell) {
        self.trail.push(cell);
        self.see(cell);
        if !self.algorithm.knows_the_room() {
            for step in Step::ALL {
                self.see(cell + step);
            }
        }

        let Some(index) = self.room.size().index(cell) else {
            return;
        };
        self.marks[index] = Mark::Trodden;

        let is_repeat = self.note_memory(index);
        if cell == self.room.goal() {
            self.verdict = Some(Verdict::Arrived);
        } else if is_repeat {
            self.verdict = Some(Verdict::Circles);
        }
    }

    /// Records the robot's memory in a cell, and returns whether it has had the same there before.
    fn note_memory(&mut self, index: usize) -> bool {
        let Some(memory) = self.robot.memory() else {
            return false;
        };
        let bit = 1 << memory;
        let is_repeat = self.memories[index] & bit != 0;
        self.memories[index] |= bit;
        is_repeat
    }

    fn see(&mut self, cell: Cell) {
        if let Some(index) = self.room.size().index(cell)
            && self.marks[index] == Mark::Unseen
        {
            self.marks[index] = Mark::Seen;
            self.seen += 1;
        }
    }

    pub fn algorithm(&self) -> Algorithm {
        self.algorithm
    }

    pub fn at(&self) -> Cell {
        self.trail[self.steps()]
    }

    pub fn trail(&self) -> &[Cell] {
        &self.trail
    }

    /// Returns the cells that the robot means to cross, from the goal back.
    pub fn plan(&self) -> &[Cell] {
        self.robot.plan()
    }

    pub fn steps(&self) -> usize {
        self.trail.len() - 1
    }

    /// Returns the length of the trail, in cells.
    pub fn length(&self) -> f64 {
        length_in_cells(self.length)
    }

    /// Returns how many cells the robot has sensed or searched.
    pub fn seen(&self) -> usize {
        self.seen
    }

    pub fn mark(&self, cell: Cell) -> Mark {
        match self.room.size().index(cell) {
            Some(index) => self.marks[index],
            None => Mark::Unseen,
        }
    }

    pub fn verdict(&self) -> Option<Verdict> {
        self.verdict
    }
}
