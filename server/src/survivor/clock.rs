//! When steps are due: on a fixed schedule, so that being late once does not shift the rest.

use hordehall_shared::survivor::time::STEP;
use tokio::time::Instant;

/// A room that is further behind than this gives the time up rather than fast-forwarding.
const MAX_CATCH_UP: u32 = 5;

#[derive(Default)]
pub(super) struct StepClock {
    next: Option<Instant>,
}

impl StepClock {
    /// Whether a step is due. If so, it counts as taken.
    pub(super) fn take_step(&mut self, now: Instant) -> bool {
        let scheduled = self.next.unwrap_or(now);
        let scheduled = if now > scheduled + STEP * MAX_CATCH_UP { now } else { scheduled };
        let is_due = scheduled <= now;
        self.next = Some(if is_due { scheduled + STEP } else { scheduled });
        is_due
    }

    pub(super) fn next_step(&self) -> Option<Instant> {
        self.next
    }

    /// The schedule starts afresh at the next step.
    pub(super) fn stop(&mut self) {
        self.next = None;
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    fn steps_taken(clock: &mut StepClock, now: Instant) -> usize {
        std::iter::from_fn(|| clock.take_step(now).then_some(())).count()
    }

    #[test]
    fn uneven_wake_ups_still_give_sixty_steps_a_second() {
        let (mut clock, start) = (StepClock::default(), Instant::now());
        let wake_ups = (0..=10_000).step_by(40).map(|ms| start + Duration::from_millis(ms));
        assert_eq!(wake_ups.map(|now| steps_taken(&mut clock, now)).sum::<usize>(), 601);
    }

    #[test]
    fn nothing_fast_forwards_after_a_long_stall() {
        let (mut clock, start) = (StepClock::default(), Instant::now());
        steps_taken(&mut clock, start);
        assert_eq!(steps_taken(&mut clock, start + Duration::from_secs(60)), 1);
    }
}
