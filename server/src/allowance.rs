//! Lets someone do a few things at once, but only so many in the long run.

use std::time::Duration;

use tokio::time::Instant;

#[derive(Clone, Copy)]
pub(crate) struct Allowance {
    each: Duration,
    burst: u32,
    /// When all that has been done would be paid for.
    clear_at: Instant,
}

impl Allowance {
    pub(crate) fn new(burst: u32, each: Duration, now: Instant) -> Self {
        Self {
            each,
            burst,
            clear_at: now,
        }
    }

    pub(crate) fn is_spent(&self, now: Instant) -> bool {
        self.clear_at + self.each > now + self.each * self.burst
    }

    pub(crate) fn is_whole(&self, now: Instant) -> bool {
        self.clear_at <= now
    }

    /// Returns whether there was any left.
    pub(crate) fn spend(&mut self, cost: u32, now: Instant) -> bool {
        let is_allowed = !self.is_spent(now);
        if is_allowed {
            self.clear_at = self.clear_at.max(now) + self.each * cost;
        }
        is_allowed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burst_is_allowed_and_then_a_steady_rate() {
        let start = Instant::now();
        let mut allowance = Allowance::new(6, Duration::from_secs(1), start);
        let mut done = |now| (0..20).filter(|_| allowance.spend(1, now)).count();
        assert_eq!(
            [0, 1, 100].map(|seconds| done(start + Duration::from_secs(seconds))),
            [6, 1, 6]
        );
    }
}
