//! The clock says when steps are due. It keeps to a fixed schedule, so that being late once does
//! not shift the rest.
//!
//! All matches keep to the same beat. One wake-up then serves every room, and each finds the code in
//! the processor's caches.
//!
//! Nobody sees a step before its snapshot. So a room may put steps off until then, and take them in
//! one go: it wakes a third as often, and the snapshot is no later.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use hordehall_shared::survivor::snapshot::Pulse;
use hordehall_shared::survivor::time::{STEP, STEPS_PER_SNAPSHOT};
use tokio::time::Instant;

use crate::metrics::METRICS;

/// A room that is behind catches up this many steps. It drops the rest, and does not fast-forward.
const MAX_CATCH_UP: u32 = 5;

/// A room says that it is slowed for this long after it last dropped a step.
const SLOWED_FOR: Duration = Duration::from_secs(2);

static FIRST_BEAT: LazyLock<Instant> = LazyLock::new(Instant::now);

#[derive(Default)]
pub(super) struct StepClock {
    /// This is `None` while the clock is stopped.
    next_step: Option<Instant>,
    /// The very first step waits for this many.
    beats_to_wait: u32,
    /// The next step has been put off by this many, and each after it by one fewer.
    put_off: u32,
    steps: u32,
    late_steps: u32,
    dropped_at: Option<Instant>,
}

impl StepClock {
    /// Matches that begin together would send their snapshots on the same beat, and keep each other
    /// waiting. So each begins a beat later than the one before, in a round.
    pub(super) fn staggered() -> Self {
        static CLOCKS_MADE: AtomicU32 = AtomicU32::new(0);
        Self {
            beats_to_wait: CLOCKS_MADE.fetch_add(1, Ordering::Relaxed) % STEPS_PER_SNAPSHOT,
            ..Self::default()
        }
    }

    /// Returns whether a step is due. If so, it counts as taken.
    pub(super) fn take_step(&mut self, now: Instant) -> bool {
        let wait = STEP * std::mem::take(&mut self.beats_to_wait);
        let mut scheduled = self.next_step.unwrap_or_else(|| beat_from(now) + wait);
        let delay = now.saturating_duration_since(scheduled + STEP * self.put_off);
        let steps_behind = (delay.as_nanos() / STEP.as_nanos()) as u32;
        if steps_behind > MAX_CATCH_UP {
            let dropped = steps_behind - MAX_CATCH_UP;
            scheduled += STEP * dropped;
            self.steps = self.steps.saturating_add(dropped);
            self.late_steps = self.late_steps.saturating_add(dropped);
            self.dropped_at = Some(now);
            METRICS.late_steps.inc_by(dropped.into());
        }

        let is_due = scheduled <= now;
        if is_due {
            scheduled += STEP;
        }
        self.next_step = Some(scheduled);
        is_due
    }

    /// The step that was taken last is on time if it has ended within a step's time of being wanted.
    pub(super) fn step_ended(&mut self, now: Instant) {
        self.steps = self.steps.saturating_add(1);
        if self.wanted_at().is_some_and(|next| now > next) {
            self.late_steps = self.late_steps.saturating_add(1);
            METRICS.late_steps.inc();
        }
        self.put_off = self.put_off.saturating_sub(1);
    }

    pub(super) fn pulse(&self, now: Instant, enemies: usize) -> Pulse {
        Pulse {
            steps: self.steps,
            late_steps: self.late_steps,
            slowed: self.dropped_at.is_some_and(|at| now < at + SLOWED_FOR),
            waiting: false,
            enemies: enemies as u32,
            taken_at_ms: jiff::Timestamp::now().as_millisecond() as u32,
        }
    }

    /// Has the next step wait for so many after it, and returns when they are all due.
    pub(super) fn put_off(&mut self, steps: u32) -> Option<Instant> {
        self.put_off = steps;
        self.wanted_at()
    }

    /// Returns how many steps are due together with the next.
    pub(super) fn steps_put_off(&self) -> u32 {
        self.put_off
    }

    fn wanted_at(&self) -> Option<Instant> {
        Some(self.next_step? + STEP * self.put_off)
    }

    /// The schedule starts afresh at the next step.
    pub(super) fn stop(&mut self) {
        self.next_step = None;
        self.put_off = 0;
    }
}

/// Returns the first beat that is not before `now`.
fn beat_from(now: Instant) -> Instant {
    let since_first = now.saturating_duration_since(*FIRST_BEAT);
    let since_last = Duration::from_nanos((since_first.as_nanos() % STEP.as_nanos()) as u64);
    if since_last.is_zero() {
        return now;
    }
    now + (STEP - since_last)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn steps_taken(clock: &mut StepClock, now: Instant) -> usize {
        let mut steps = 0;
        while clock.take_step(now) {
            clock.step_ended(now);
            steps += 1;
        }
        steps
    }

    #[test]
    fn uneven_wake_ups_still_give_sixty_steps_a_second() {
        let mut clock = StepClock::default();
        let start = *FIRST_BEAT;
        let mut steps = 0;
        for ms in (0..=10_000).step_by(40) {
            steps += steps_taken(&mut clock, start + Duration::from_millis(ms));
        }
        assert_eq!(steps, 601);
    }

    #[test]
    fn clocks_that_start_at_different_moments_step_together() {
        let next_steps = [1, 7, 16].map(|ms| {
            let mut clock = StepClock::default();
            assert!(!clock.take_step(*FIRST_BEAT + Duration::from_millis(ms)));
            clock.put_off(0)
        });
        assert_eq!(next_steps, [Some(*FIRST_BEAT + STEP); 3]);
    }

    #[test]
    fn steps_that_were_put_off_are_late_only_if_the_last_of_them_is() {
        for (delay_ms, late_steps) in [(16, 0), (17, 3)] {
            let mut clock = StepClock::default();
            steps_taken(&mut clock, *FIRST_BEAT);
            let due = clock.put_off(2).unwrap();
            assert_eq!(due, *FIRST_BEAT + 3 * STEP);
            for _ in 0..3 {
                assert!(clock.take_step(due));
                clock.step_ended(due + Duration::from_millis(delay_ms));
            }
            assert!(!clock.take_step(due));
            assert_eq!(clock.pulse(due, 0).late_steps, late_steps);
        }
    }

    #[test]
    fn after_a_stall_a_few_steps_are_caught_up_and_the_rest_count_as_late_and_say_so() {
        let mut clock = StepClock::default();
        let start = *FIRST_BEAT;
        steps_taken(&mut clock, start);
        let later = start + Duration::from_secs(60);
        assert_eq!(steps_taken(&mut clock, later), 6);
        let pulse = clock.pulse(later, 0);
        assert_eq!(pulse.steps, 3601);
        assert_eq!(pulse.late_steps, 3599);
        assert!(pulse.slowed);
        assert!(!clock.pulse(later + SLOWED_FOR, 0).slowed);
    }
}
