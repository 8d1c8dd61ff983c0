//! The frame clock counts frames, and paces them where the driver has no vertical sync.

use std::time::{Duration, Instant};

use ggez::winit::window::Window;

/// The frame rate is counted, and the monitor's rate is read again, this often.
const COUNTING_TIME: Duration = Duration::from_millis(500);
/// A monitor that reports a lower rate than this, or none, is taken to have this one.
const MIN_MILLIHERTZ: u32 = 60_000;
/// We allow a little over the monitor's rate, so that vertical sync sets the pace where it works.
const SPARE_MILLIHERTZ: u32 = 400;

pub(super) struct FrameClock {
    next_frame: Instant,
    shortest_frame: Duration,
    frames_counted: u32,
    counting_since: Instant,
    fps: u32,
}

impl FrameClock {
    pub(super) fn new() -> Self {
        let now = Instant::now();
        Self {
            next_frame: now,
            shortest_frame: Duration::ZERO,
            frames_counted: 0,
            counting_since: now,
            fps: 0,
        }
    }

    /// Returns the earliest time at which another frame may begin.
    pub(super) fn next_frame(&self) -> Instant {
        self.next_frame
    }

    pub(super) fn fps(&self) -> u32 {
        self.fps
    }

    pub(super) fn begin_frame(&mut self, now: Instant, window: &Window) {
        self.next_frame = (self.next_frame + self.shortest_frame).max(now);
        self.frames_counted += 1;

        let counted_for = now - self.counting_since;
        if counted_for >= COUNTING_TIME {
            self.fps = (self.frames_counted as f32 / counted_for.as_secs_f32()).round() as u32;
            self.frames_counted = 0;
            self.counting_since = now;
            self.shortest_frame = shortest_frame_on(window);
        }
    }
}

fn shortest_frame_on(window: &Window) -> Duration {
    let reported = window
        .current_monitor()
        .and_then(|monitor| monitor.refresh_rate_millihertz());
    let millihertz = reported.unwrap_or(MIN_MILLIHERTZ).max(MIN_MILLIHERTZ);
    Duration::from_secs(1000) / (millihertz + SPARE_MILLIHERTZ)
}
