//! This module makes weighted random choices.
//!
//! It does not use `rand`'s own, because a saved match plays on as it would have only if every
//! choice takes exactly this one draw.

use rand::{Rng, RngExt};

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
