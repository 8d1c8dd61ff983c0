//! Tallies count what a hero has done in a run, for the quests.

use serde::{Deserialize, Serialize};

/// Saves hold this as it is, so its fields keep their names.
#[derive(Debug, Default, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Tallies {
    pub kills_by_kind: Tally,
    pub combos: Tally,
    pub objectives: Tally,
    /// Each of the campaign's levels that the hero was in to its end counts 1.
    pub levels: Tally,
    pub unhurt_levels: u64,
    pub is_hurt_in_level: bool,
    pub revivals_in_level: u8,
    pub shared_combos: u64,
    pub criticals: u64,
    pub dashes: u64,
    pub storms: u64,
    pub gold_spent: u64,
    pub gifts: u64,
}

/// A tally has a count for each place in a list, up to the last that is not 0.
#[derive(Debug, Default, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Tally(pub Vec<u64>);

impl Tally {
    pub(super) fn add_one(&mut self, index: usize) {
        if self.0.len() <= index {
            self.0.resize(index + 1, 0);
        }
        count_one(&mut self.0[index]);
    }
}

pub(super) fn count_one(count: &mut u64) {
    *count = count.saturating_add(1);
}
