//! Robots that cross a room. `docs/robots.md` is the manual.
//!
//! A [`Run`] holds the [`Room`], and shows its robot only the cells beside it. `simple`, `walls` and
//! `planners` are the robots.

mod command;
mod compare;
mod planners;
mod room;
mod run;
mod scenario;
mod search;
mod simple;
mod walls;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

pub use command::Command;
pub use room::{Cell, Room};
use room::{Size, Step};
pub use run::{Mark, Run, Verdict};
use search::Order;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Algorithm {
    Straight,
    RandomWalk,
    WallFollower,
    Bug2,
    Mapper,
    BreadthFirst,
    AStar,
}

impl Algorithm {
    pub const ALL: [Self; 7] = [
        Self::Straight,
        Self::RandomWalk,
        Self::WallFollower,
        Self::Bug2,
        Self::Mapper,
        Self::BreadthFirst,
        Self::AStar,
    ];

    pub fn title(self) -> &'static str {
        match self {
            Self::Straight => "Head straight",
            Self::RandomWalk => "Random walk",
            Self::WallFollower => "Wall follower",
            Self::Bug2 => "Bug2",
            Self::Mapper => "Map and replan",
            Self::BreadthFirst => "Breadth-first",
            Self::AStar => "A*",
        }
    }

    pub fn rule(self) -> &'static str {
        match self {
            Self::Straight => {
                "Steps to whichever free cell is nearest the goal, and remembers nothing."
            }
            Self::RandomWalk => "Steps anywhere, until its patience runs out.",
            Self::WallFollower => "Keeps its right hand on a wall.",
            Self::Bug2 => "Follows the line to the goal, and goes round whatever is on it.",
            Self::Mapper => {
                "Hopes that all it has not seen is free, and plans again when it is wrong."
            }
            Self::BreadthFirst => "Knows the room. Searches outwards, for the fewest steps.",
            Self::AStar => "Knows the room. Searches towards the goal, for the shortest way.",
        }
    }

    pub fn knows_the_room(self) -> bool {
        matches!(self, Self::BreadthFirst | Self::AStar)
    }

    fn build(self, room: &Room, seed: u64) -> Box<dyn Robot> {
        match self {
            Self::Straight => Box::new(simple::Straight),
            Self::RandomWalk => Box::new(simple::Wanderer::new(
                room.size,
                ChaCha8Rng::seed_from_u64(!seed),
            )),
            Self::WallFollower => Box::<walls::Follower>::default(),
            Self::Bug2 => Box::new(walls::Bug2::new(room.start())),
            Self::Mapper => Box::new(planners::Mapper::new(room.size)),
            Self::BreadthFirst => Box::new(planners::Planner::new(room, Order::FewestSteps)),
            Self::AStar => Box::new(planners::Planner::new(room, Order::Shortest)),
        }
    }
}

/// All that a robot is told.
struct Senses {
    at: Cell,
    goal: Cell,
    /// The three rows round it.
    open: [[bool; 3]; 3],
}

impl Senses {
    fn new(room: &Room, at: Cell) -> Self {
        let open = [-1, 0, 1].map(|y| [-1, 0, 1].map(|x| room.is_open(at + Step { x, y })));
        Self {
            at,
            goal: room.goal(),
            open,
        }
    }

    fn is_open(&self, cell: Cell) -> bool {
        let [column, row] =
            [cell.x - self.at.x, cell.y - self.at.y].map(|offset| (offset + 1) as usize);
        self.open.get(row).and_then(|row| row.get(column)) == Some(&true)
    }

    fn allows(&self, step: Step) -> bool {
        step.fits(self.at, |cell| self.is_open(cell))
    }

    fn steps(&self) -> impl Iterator<Item = Step> {
        Step::ALL.into_iter().filter(|&step| self.allows(step))
    }
}

enum Decision {
    Go(Step),
    /// It stands still, and searches these cells.
    Think(Vec<Cell>),
    GiveUp,
    /// It has proved that.
    NoWay,
}

impl From<Option<Step>> for Decision {
    fn from(step: Option<Step>) -> Self {
        step.map_or(Self::NoWay, Self::Go)
    }
}

trait Robot {
    fn decide(&mut self, senses: &Senses) -> Decision;

    /// Its whole memory, if that is a number below 8. Twice the same in one cell is a circle.
    fn mind(&self) -> Option<u8> {
        None
    }

    /// The cells that it means to cross, from the goal back.
    fn plan(&self) -> &[Cell] {
        &[]
    }
}

#[cfg(test)]
mod tests;
