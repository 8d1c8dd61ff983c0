//! A tally counts a soak's visits, and those in which a well-behaved client came to harm.

use std::collections::BTreeMap;

#[derive(Default)]
pub(super) struct Tally {
    /// Visits are counted by the description of their behaviour.
    pub visits: BTreeMap<&'static str, u32>,
    pub failures: u32,
}

impl Tally {
    pub(super) fn count(&mut self, description: &'static str, outcome: anyhow::Result<()>) {
        *self.visits.entry(description).or_default() += 1;
        if let Err(error) = outcome {
            eprintln!("The visit of a client that {description} failed: {error}");
            self.failures += 1;
        }
    }

    pub(super) fn add(&mut self, other: Self) {
        for (description, count) in other.visits {
            *self.visits.entry(description).or_default() += count;
        }
        self.failures += other.failures;
    }
}
