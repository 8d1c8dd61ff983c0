//! A rate limiter lets someone do a few things at once, but only so many in the long run.

use std::time::Duration;

use tokio::time::Instant;

#[derive(Clone, Copy)]
pub(crate) struct RateLimiter {
    /// One unit of cost is paid off in this time.
    interval: Duration,
    burst: u32,
    /// All that has been done so far is paid off at this time.
    paid_off_at: Instant,
}

impl RateLimiter {
    pub(crate) fn new(burst: u32, interval: Duration, now: Instant) -> Self {
        Self {
            interval,
            burst,
            paid_off_at: now,
        }
    }

    pub(crate) fn is_exhausted(&self, now: Instant) -> bool {
        self.paid_off_at + self.interval > now + self.interval * self.burst
    }

    /// Returns when an exhausted limiter can be spent from again.
    pub(crate) fn ready_at(&self) -> Instant {
        self.paid_off_at + self.interval - self.interval * self.burst
    }

    /// A limiter that is paid off is the same as a new one.
    pub(crate) fn is_paid_off(&self, now: Instant) -> bool {
        self.paid_off_at <= now
    }

    /// Returns false, and spends nothing, if the limiter is exhausted.
    pub(crate) fn try_spend(&mut self, cost: u32, now: Instant) -> bool {
        if self.is_exhausted(now) {
            return false;
        }
        self.paid_off_at = self.paid_off_at.max(now) + self.interval * cost;
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burst_is_allowed_and_then_a_steady_rate() {
        let start = Instant::now();
        let mut limiter = RateLimiter::new(6, Duration::from_secs(1), start);
        for (seconds, expected) in [(0, 6), (1, 1), (100, 6)] {
            let now = start + Duration::from_secs(seconds);
            let allowed = (0..20).filter(|_| limiter.try_spend(1, now)).count();
            assert_eq!(allowed, expected);
        }
    }
}
