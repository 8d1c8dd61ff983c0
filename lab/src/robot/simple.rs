//! These two robots remember nothing of the room.

use rand::seq::IteratorRandom;
use rand_chacha::ChaCha8Rng;

use super::grid::{Size, Step};
use super::senses::Senses;
use super::{Decision, Robot};

/// A random walker gives up after this many steps for each cell of the room, or at `MAX_STEPS`.
const STEPS_PER_CELL: usize = 20;
const MAX_STEPS: usize = 1_000_000;

pub(super) struct Straight;

impl Robot for Straight {
    fn decide(&mut self, senses: &Senses) -> Decision {
        let distance_left = |&step: &Step| (senses.goal - (senses.at + step)).distance_squared();
        Decision::go_or_no_way(senses.allowed_steps().min_by_key(distance_left))
    }

    fn memory(&self) -> Option<u8> {
        Some(0)
    }
}

pub(super) struct RandomWalker {
    steps_left: usize,
    rng: ChaCha8Rng,
}

impl RandomWalker {
    pub(super) fn new(size: Size, rng: ChaCha8Rng) -> Self {
        Self {
            steps_left: (STEPS_PER_CELL * size.area()).min(MAX_STEPS),
            rng,
        }
    }
}

impl Robot for RandomWalker {
    fn decide(&mut self, senses: &Senses) -> Decision {
        if self.steps_left == 0 {
            return Decision::GiveUp;
        }
        self.steps_left -= 1;
        Decision::go_or_no_way(senses.allowed_steps().choose(&mut self.rng))
    }
}
