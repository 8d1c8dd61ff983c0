//! The two robots that remember nothing of the room.

use rand::seq::IteratorRandom;
use rand_chacha::ChaCha8Rng;

use super::{Decision, Robot, Senses, Size};

const STEPS_PER_CELL: usize = 20;
const MOST_STEPS: usize = 1_000_000;

pub(super) struct Straight;

impl Robot for Straight {
    fn decide(&mut self, senses: &Senses) -> Decision {
        senses
            .steps()
            .min_by_key(|&step| (senses.goal - (senses.at + step)).span())
            .into()
    }

    fn mind(&self) -> Option<u8> {
        Some(0)
    }
}

pub(super) struct Wanderer {
    patience: usize,
    rng: ChaCha8Rng,
}

impl Wanderer {
    pub(super) fn new(size: Size, rng: ChaCha8Rng) -> Self {
        Self {
            patience: (STEPS_PER_CELL * size.area()).min(MOST_STEPS),
            rng,
        }
    }
}

impl Robot for Wanderer {
    fn decide(&mut self, senses: &Senses) -> Decision {
        let Some(left) = self.patience.checked_sub(1) else {
            return Decision::GiveUp;
        };
        self.patience = left;
        senses.steps().choose(&mut self.rng).into()
    }
}
