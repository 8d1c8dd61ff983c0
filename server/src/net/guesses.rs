//! This module slows down an address that guesses at passwords or room codes.

use std::collections::HashMap;
use std::sync::Mutex;
use std::time::Duration;

use hordehall_shared::protocol::{Reason, Refusal};
use tokio::time::Instant;

use crate::address::ClientAddress;
use crate::rate_limit::RateLimiter;
use crate::sync::lock;

const MINUTE: Duration = Duration::from_secs(60);

pub(crate) struct GuessLimiter {
    wrong_per_minute: u32,
    by_address: Mutex<HashMap<ClientAddress, RateLimiter>>,
}

impl GuessLimiter {
    pub(crate) fn new(wrong_per_minute: u32) -> Self {
        Self {
            wrong_per_minute,
            by_address: Mutex::default(),
        }
    }

    /// Passes on the `verdict` on a guess, and counts it if it is wrong. An address that has been
    /// wrong too often is refused, and does not learn the verdict.
    pub(super) fn check(
        &self,
        address: ClientAddress,
        verdict: Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        let mut by_address = lock(&self.by_address);
        let now = Instant::now();
        if let Some(limiter) = by_address.get(&address)
            && limiter.is_exhausted(now)
        {
            return Err(Reason::OVER_LIMIT.because(
                "Too many wrong passwords or room codes came from your address; wait a moment.",
            ));
        }

        if verdict.is_err() {
            // Old entries are cleared just before the table would grow.
            if by_address.len() == by_address.capacity() {
                by_address.retain(|_, limiter| !limiter.is_paid_off(now));
            }
            let fresh =
                RateLimiter::new(self.wrong_per_minute, MINUTE / self.wrong_per_minute, now);
            by_address.entry(address).or_insert(fresh).try_spend(1, now);
        }
        verdict
    }
}
