//! Everything that flashes does so together, and seldom. So however many hits and blasts there are,
//! no part of the screen flashes more than three times in a second.

use std::time::{Duration, Instant};

const LEAST_GAP: Duration = Duration::from_millis(400);
const LENGTH: Duration = Duration::from_millis(70);

#[derive(Default)]
pub(super) struct Flashes {
    latest: Option<Instant>,
    is_lit: bool,
}

impl Flashes {
    /// Begins a flash if one `is_wanted`, and the last was long enough ago.
    pub(super) fn update(&mut self, is_wanted: bool, now: Instant) {
        let is_within = |latest: Option<Instant>, time| {
            latest.is_some_and(|began| now.saturating_duration_since(began) < time)
        };
        if is_wanted && !is_within(self.latest, LEAST_GAP) {
            self.latest = Some(now);
        }
        self.is_lit = is_within(self.latest, LENGTH);
    }

    pub(super) fn is_lit(&self) -> bool {
        self.is_lit
    }
}
