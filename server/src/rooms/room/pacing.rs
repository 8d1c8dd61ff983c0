//! This module keeps a room from sending faster than a client can read, whoever keeps changing it.
//!
//! Without it, one member could overfill the others' outboxes, and so have them cut off.

use std::time::Duration;

use hordehall_shared::protocol::{Reason, Refusal};
use tokio::time::Instant;

use crate::rate_limit::RateLimiter;

/// This many changes are announced at once. Further ones are gathered into one announcement in each
/// interval.
const ANNOUNCEMENT_BURST: u32 = 40;
const ANNOUNCEMENT_INTERVAL: Duration = Duration::from_millis(100);
/// The players together may say this much, and so may the spectators.
const CHAT_BURST: u32 = 50;
const CHAT_INTERVAL: Duration = Duration::from_millis(100);
/// However many are impatient, a table has one nudge in this time.
const NUDGE_INTERVAL: Duration = Duration::from_secs(5);

pub(super) struct Pacing {
    nudges: RateLimiter,
    announcements: RateLimiter,
    players_chat: RateLimiter,
    spectators_chat: RateLimiter,
}

impl Pacing {
    pub(super) fn new(now: Instant) -> Self {
        let chat = RateLimiter::new(CHAT_BURST, CHAT_INTERVAL, now);
        Self {
            announcements: RateLimiter::new(ANNOUNCEMENT_BURST, ANNOUNCEMENT_INTERVAL, now),
            nudges: RateLimiter::new(1, NUDGE_INTERVAL, now),
            players_chat: chat,
            spectators_chat: chat,
        }
    }

    /// Counts an announcement, or else says when there can be one.
    pub(super) fn announce(&mut self, now: Instant) -> Result<(), Instant> {
        if self.announcements.try_spend(1, now) {
            Ok(())
        } else {
            Err(self.announcements.ready_at())
        }
    }

    pub(super) fn nudge(&mut self, now: Instant) -> Result<(), Refusal> {
        if !self.nudges.try_spend(1, now) {
            return Err(Reason::NOT_NOW.because("Someone has just been nudged."));
        }
        Ok(())
    }

    pub(super) fn say(&mut self, is_player: bool, now: Instant) -> Result<(), Refusal> {
        let limiter = if is_player {
            &mut self.players_chat
        } else {
            &mut self.spectators_chat
        };
        if !limiter.try_spend(1, now) {
            let text = "That was not sent: too many are talking at once.";
            return Err(Reason::BAD_CHAT.because(text));
        }
        Ok(())
    }
}
