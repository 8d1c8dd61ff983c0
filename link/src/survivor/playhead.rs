//! The playhead decides which moment of the match is on screen.
//!
//! It trails the server by one snapshot's gap, plus room for jitter. It drifts towards that target
//! by running a little fast or slow, as a jump would show.

use std::time::Instant;

use hordehall_shared::survivor::time::{STEP, STEPS_PER_SNAPSHOT};

use crate::match_feed::{MatchFeed, Received};

/// Even on a perfect line we are this many steps behind, so that the next snapshot has come.
const MIN_DELAY: f32 = STEPS_PER_SNAPSHOT as f32 + 1.0;
/// Each step of jitter adds this many steps of delay.
const DELAY_PER_JITTER: f32 = 2.5;
/// More steps than this behind its target, the playhead jumps there rather than play a backlog.
const MAX_LAG: f64 = 20.0;
/// The playhead makes up this share of its error in each step.
const CATCH_UP_RATE: f64 = 0.03;
/// Its pace never differs from real time by more than this share.
const MAX_DRIFT: f64 = 0.15;

#[derive(Debug, Default)]
pub(super) struct Playhead {
    /// This has a fraction, as frames fall between steps.
    tick: f64,
    /// This is the number of the last snapshot whose effects have been shown.
    last_shown: Option<u32>,
}

/// Returns how many steps behind the server to show the match.
pub(super) fn delay(feed: &MatchFeed) -> f32 {
    MIN_DELAY + DELAY_PER_JITTER * feed.jitter()
}

impl Playhead {
    pub(super) fn tick(&self) -> f64 {
        self.tick
    }

    /// Lets `steps` of real time pass.
    pub(super) fn advance(&mut self, feed: &MatchFeed, now: Instant, steps: f32) {
        let Some(oldest) = feed.recent().front() else {
            return;
        };
        let newest = feed.recent().back().unwrap_or(oldest);
        let steps = f64::from(steps);

        // The server has gone on playing since its newest snapshot came.
        let steps_since_newest = now
            .saturating_duration_since(newest.at)
            .div_duration_f64(STEP);
        let server_tick = newest.tick() + steps_since_newest;
        let target = server_tick - f64::from(delay(feed));

        let error = target - (self.tick + steps);
        let tick = if error > MAX_LAG {
            target
        } else {
            let pace = 1.0 + (error * CATCH_UP_RATE).clamp(-MAX_DRIFT, MAX_DRIFT);
            self.tick + steps * pace
        };
        // We never guess beyond what we have, so a stall holds the picture still.
        self.tick = tick.clamp(oldest.tick(), newest.tick());
    }

    /// Returns the index in the feed of the last snapshot that has been reached.
    pub(super) fn reached(&self, feed: &MatchFeed) -> usize {
        let is_reached = |received: &Received| received.tick() <= self.tick;
        feed.recent().iter().rposition(is_reached).unwrap_or(0)
    }

    /// Returns the snapshots that have been reached since the last call.
    pub(super) fn take_newly_reached<'a>(
        &mut self,
        feed: &'a MatchFeed,
    ) -> impl Iterator<Item = &'a Received> + use<'a> {
        let reached = self.reached(feed);
        let shown_before = self.last_shown;
        let shown_now = feed.recent().get(reached).map(|received| received.number);
        self.last_shown = shown_now;

        // Whoever has only just begun to look is not shown all that they have missed.
        let is_new = move |received: &&Received| match shown_before {
            Some(shown) => received.number > shown,
            None => Some(received.number) == shown_now,
        };
        feed.recent().iter().take(reached + 1).filter(is_new)
    }
}
