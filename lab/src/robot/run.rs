//! One robot in one room, a turn at a time, up to a verdict.

use std::rc::Rc;

use super::room::STRAIGHT;
use super::{Algorithm, Cell, Decision, Robot, Room, Senses, Step};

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
    /// Sensed, or searched.
    Seen,
    Trodden,
}

pub struct Run {
    algorithm: Algorithm,
    room: Rc<Room>,
    robot: Box<dyn Robot>,
    /// From the start to where it is.
    trail: Vec<Cell>,
    length: u64,
    marks: Vec<Mark>,
    seen: usize,
    /// For each cell, a bit for each mind that the robot has had there.
    minds: Vec<u8>,
    verdict: Option<Verdict>,
}

impl Run {
    pub fn new(algorithm: Algorithm, room: Rc<Room>, seed: u64) -> Self {
        let mut run = Self {
            algorithm,
            robot: algorithm.build(&room, seed),
            trail: Vec::new(),
            length: 0,
            marks: vec![Mark::Unseen; room.size.area()],
            seen: 0,
            minds: vec![0; room.size.area()],
            verdict: None,
            room,
        };
        run.enter(run.room.start());
        run
    }

    /// Does nothing once there is a verdict.
    pub fn turn(&mut self) {
        if self.verdict.is_some() {
            return;
        }
        match self.robot.decide(&Senses::new(&self.room, self.at())) {
            Decision::Go(step) => {
                self.length += step.length();
                self.enter(self.at() + step);
            }
            Decision::Think(cells) => {
                for cell in cells {
                    self.see(cell);
                }
            }
            Decision::GiveUp => self.verdict = Some(Verdict::GaveUp),
            Decision::NoWay => self.verdict = Some(Verdict::NoWay),
        }
    }

    pub(crate) fn finish(&mut self) -> Verdict {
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
        let Some(index) = self.room.size.index(cell) else {
            return;
        };
        let mind = self.robot.mind().map_or(0, |mind| 1 << mind);
        if cell == self.room.goal() {
            self.verdict = Some(Verdict::Arrived);
        } else if self.minds[index] & mind != 0 {
            self.verdict = Some(Verdict::Circles);
        }
        self.minds[index] |= mind;
        self.marks[index] = Mark::Trodden;
    }

    fn see(&mut self, cell: Cell) {
        if let Some(index) = self
            .room
            .size
            .index(cell)
            .filter(|&index| self.marks[index] == Mark::Unseen)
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

    /// The cells that it means to cross, from the goal back.
    pub fn plan(&self) -> &[Cell] {
        self.robot.plan()
    }

    pub fn steps(&self) -> usize {
        self.trail.len() - 1
    }

    /// In cells.
    pub fn length(&self) -> f64 {
        self.length as f64 / STRAIGHT as f64
    }

    /// How many cells it has sensed or searched.
    pub fn seen(&self) -> usize {
        self.seen
    }

    pub fn mark(&self, cell: Cell) -> Mark {
        self.room
            .size
            .index(cell)
            .map_or(Mark::Unseen, |index| self.marks[index])
    }

    pub fn verdict(&self) -> Option<Verdict> {
        self.verdict
    }
}
