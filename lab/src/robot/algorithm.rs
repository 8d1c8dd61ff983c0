//! This module lists the kinds of robot, describes them, and builds them.

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::Robot;
use super::planners::{Mapper, Planner};
use super::room::Room;
use super::search::Objective;
use super::simple::{RandomWalker, Straight};
use super::walls::{Bug2, WallFollower};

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

    pub(super) fn build(self, room: &Room, seed: u64) -> Box<dyn Robot> {
        match self {
            Self::Straight => Box::new(Straight),
            Self::RandomWalk => {
                // The room may come from the same seed, and the walk must not repeat its draws.
                let rng = ChaCha8Rng::seed_from_u64(!seed);
                Box::new(RandomWalker::new(room.size(), rng))
            }
            Self::WallFollower => Box::new(WallFollower::default()),
            Self::Bug2 => Box::new(Bug2::new(room.start())),
            Self::Mapper => Box::new(Mapper::new(room.size())),
            Self::BreadthFirst => Box::new(Planner::new(room, Objective::FewestSteps)),
            Self::AStar => Box::new(Planner::new(room, Objective::Shortest)),
        }
    }
}
