//! This module makes weighted random choices.
//!
//! It does not use `rand`'s own, because a saved match plays on as it would have only if every
//! choice takes exactly this one draw.

use rand::{Rng, RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// A plan is drawn from the seed alone, so it is the same however the match has been played.
#[derive(Clone, Copy)]
pub(super) enum Plan {
    Ground,
    DailyTwist,
    Roads,
    Scenery,
    /// An endless level's objectives differ each time that they come round.
    Objectives {
        round: u32,
    },
}

impl Plan {
    pub(super) fn generator(self, seed: u64, level: usize) -> ChaCha8Rng {
        // Stream 0 is the match's own.
        let number = match self {
            Self::Ground => 1,
            Self::DailyTwist => 2,
            Self::Roads => 3,
            Self::Objectives { round } => 4 + u64::from(round),
            Self::Scenery => 1 << 40,
        };
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        rng.set_stream(number << u8::BITS | level as u64);
        rng
    }
}

/// Returns one of `choices`, each as likely as its weight says, or `None` if nothing has any
/// weight. It draws once in either case.
pub(super) fn choose_weighted<T>(
    rng: &mut impl Rng,
    choices: impl Iterator<Item = (T, u64)> + Clone,
) -> Option<T> {
    let total: u64 = choices.clone().map(|(_, weight)| weight).sum();
    let drawn = rng.random_range(0..total.max(1));

    let mut sum = 0;
    for (choice, weight) in choices {
        sum += weight;
        if drawn < sum {
            return Some(choice);
        }
    }
    None
}

/// Returns one of `choices`, all equally likely.
pub(super) fn choose<T>(rng: &mut impl Rng, choices: impl Iterator<Item = T> + Clone) -> Option<T> {
    choose_weighted(rng, choices.map(|choice| (choice, 1)))
}
