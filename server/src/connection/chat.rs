//! Lets someone say a few things at once, but not fill the others' screens.

use std::time::Duration;

use hordehall_shared::protocol::{Reason, Refusal};
use tokio::time::Instant;

const BURST: u32 = 6;
const PER_LINE: Duration = Duration::from_secs(1);

/// When all that has been said would be over, at one line a second.
pub(super) struct ChatAllowance(Instant);

impl ChatAllowance {
    pub(super) fn new(now: Instant) -> Self {
        Self(now)
    }

    pub(super) fn spend(&mut self, now: Instant) -> Result<(), Refusal> {
        if self.0 >= now + PER_LINE * BURST {
            return Err(Reason::BAD_CHAT.because("That was not sent: wait a moment between lines."));
        }
        self.0 = self.0.max(now) + PER_LINE;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burst_is_allowed_and_then_one_line_a_second() {
        let start = Instant::now();
        let mut allowance = ChatAllowance::new(start);
        let mut said = |now| (0..20).filter(|_| allowance.spend(now).is_ok()).count();
        assert_eq!([0, 1, 100].map(|seconds| said(start + Duration::from_secs(seconds))), [6, 1, 6]);
    }
}
