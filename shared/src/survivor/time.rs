//! The simulation's only clock is its count of steps.

use std::time::Duration;

use serde::{Deserialize, Serialize};

pub const STEPS_PER_SECOND: u32 = 60;
pub(super) const STEPS_PER_MINUTE: u32 = 60 * STEPS_PER_SECOND;
pub const STEP: Duration = Duration::from_nanos(1_000_000_000 / STEPS_PER_SECOND as u64);
/// Three steps to a snapshot makes 20 snapshots a second.
pub const STEPS_PER_SNAPSHOT: u32 = 3;
/// A team that pauses for cards waits this long. Whoever is not done keeps theirs for later.
pub const MAX_CARD_WAIT: Duration = Duration::from_secs(20);

/// A tick is the number of steps that a match has taken.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Tick(pub u32);

impl Tick {
    /// Returns how many steps have passed since an earlier tick.
    pub fn since(self, earlier: Self) -> u32 {
        self.0.saturating_sub(earlier.0)
    }

    pub fn seconds(self) -> u64 {
        u64::from(self.0 / STEPS_PER_SECOND)
    }
}
