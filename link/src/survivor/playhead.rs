//! Which moment of the match is on screen.
//!
//! It trails the server by one snapshot's gap plus room for jitter. It drifts towards that mark
//! by running a little fast or slow, as a jump would show.

use std::time::Instant;

use hordehall_shared::survivor::time::{STEP, STEPS_PER_SNAPSHOT};

use super::feed::{Arrival, Feed};

/// All in steps.
const MIN_DELAY: f32 = STEPS_PER_SNAPSHOT as f32 + 1.0;
const DELAY_PER_JITTER: f32 = 2.5;
/// Further behind than this, it jumps to the present rather than playing a backlog.
const MAX_LAG: f64 = 20.0;
/// The share of its error that it makes up in a step, and the most that its pace may change.
const PULL: f64 = 0.03;
const MAX_DRIFT: f64 = 0.15;

#[derive(Debug, Default)]
pub(super) struct Playhead {
    tick: f64,
    /// The frame up to which effects have been shown.
    shown: Option<u32>,
}

/// How many steps behind the server to show the match.
pub(super) fn delay(feed: &Feed) -> f32 {
    MIN_DELAY + DELAY_PER_JITTER * feed.jitter
}

impl Playhead {
    pub(super) fn advance(&mut self, feed: &Feed, now: Instant, steps: f32) {
        let (Some(oldest), Some(newest)) = (feed.recent.front(), feed.recent.back()) else {
            return;
        };
        let server_now = newest.tick()
            + now
                .saturating_duration_since(newest.at)
                .div_duration_f64(STEP);
        let mark = server_now - f64::from(delay(feed));
        let error = mark - (self.tick + f64::from(steps));
        let pace = 1.0 + (error * PULL).clamp(-MAX_DRIFT, MAX_DRIFT);
        let tick = if error > MAX_LAG {
            mark
        } else {
            self.tick + f64::from(steps) * pace
        };
        self.tick = tick.clamp(oldest.tick(), newest.tick());
    }

    pub(super) fn tick(&self) -> f64 {
        self.tick
    }

    /// The index in the feed of the last snapshot that has been reached.
    pub(super) fn reached(&self, feed: &Feed) -> usize {
        feed.recent
            .iter()
            .rposition(|arrival| arrival.tick() <= self.tick)
            .unwrap_or(0)
    }

    /// The snapshots that have been reached since the last call.
    pub(super) fn newly_reached<'a>(
        &mut self,
        feed: &'a Feed,
    ) -> impl Iterator<Item = &'a Arrival> + use<'a> {
        let reached = self.reached(feed);
        let before = std::mem::replace(
            &mut self.shown,
            feed.recent.get(reached).map(|arrival| arrival.number),
        );
        feed.recent
            .iter()
            .take(reached + 1)
            .filter(move |arrival| Some(arrival.number) > before)
    }
}
