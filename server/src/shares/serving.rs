//! The runtime's own threads serve the sockets and step the light rooms, and take no turns. This
//! module measures how many cores they keep busy.

use std::time::{Duration, Instant};

use tokio::runtime::Handle;

/// The load is the mean over at least this long.
const WINDOW: Duration = Duration::from_millis(250);

#[derive(Default)]
pub(super) struct ServingLoad {
    latest: Option<Reading>,
    busy_cores: usize,
}

#[derive(Clone, Copy)]
struct Reading {
    at: Instant,
    busy_so_far: Duration,
}

impl ServingLoad {
    /// Returns the nearest whole number. This must be called within the runtime.
    pub(super) fn busy_cores(&mut self) -> usize {
        let latest = *self.latest.get_or_insert_with(Reading::take);
        if latest.at.elapsed() >= WINDOW {
            let now = Reading::take();
            let busy = now.busy_so_far.saturating_sub(latest.busy_so_far);
            self.busy_cores = busy.div_duration_f32(now.at - latest.at).round() as usize;
            self.latest = Some(now);
        }
        self.busy_cores
    }
}

impl Reading {
    fn take() -> Self {
        let metrics = Handle::current().metrics();
        let workers = 0..metrics.num_workers();
        let busy = workers.map(|worker| metrics.worker_total_busy_duration(worker));
        Self {
            at: Instant::now(),
            busy_so_far: busy.sum(),
        }
    }
}
