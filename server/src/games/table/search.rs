//! A bot that searches does so on a thread of its own, which gives way to every other.
//!
//! There is no queue, so no table waits for another. When many search at once, each has its answer
//! in its own time all the same, only from a shallower search.

use std::cell::Cell;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::{Duration, Instant};

use hordehall_shared::table::{Bot, Table};
use rand_chacha::ChaCha8Rng;
use thread_priority::ThreadPriority;
use tokio_util::sync::{CancellationToken, DropGuard};

const LONGEST_REST: Duration = Duration::from_millis(200);

static RUNNING_SEARCHES: AtomicUsize = AtomicUsize::new(0);

/// One core is kept free, or half of the only one. Even at the lowest priority, a crowd of busy
/// threads makes a room late now and then.
static SPARE_CORES: LazyLock<f64> = LazyLock::new(|| {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    (cores as f64 - 1.0).max(0.5)
});

/// This is what the bot in turn needs for a search.
pub(super) struct SearchJob<T: Table> {
    pub bot: T::Bot,
    pub view: T::View,
    pub time_allowed: Duration,
}

/// A search ends when this is dropped.
pub(super) struct Search<T: Table> {
    answer: Receiver<Option<T::Action>>,
    _cancel_on_drop: DropGuard,
}

pub(super) enum SearchStatus<A> {
    Running,
    /// There is no action if the bot has nothing to do, or if its thread has failed.
    Done(Option<A>),
}

impl<T: Table> Search<T> {
    pub(super) fn begin(job: SearchJob<T>, mut rng: ChaCha8Rng) -> Self {
        let (sender, answer) = mpsc::channel();
        let deadline = Instant::now() + job.time_allowed;
        let cancelled = CancellationToken::new();
        let cancel_on_drop = cancelled.clone().drop_guard();

        let search = move || {
            lower_priority();
            let throttle = Throttle::new();
            let must_stop = || {
                throttle.rest(deadline);
                Instant::now() >= deadline || cancelled.is_cancelled()
            };
            let action = job.bot.think(&job.view, &mut rng, &must_stop);
            // The table may have called the search off.
            let _ = sender.send(action);
        };
        let thread = std::thread::Builder::new().name("search".into());
        if let Err(error) = thread.spawn(search) {
            tracing::warn!(%error, "a bot has no thread to think on");
        }

        Self {
            answer,
            _cancel_on_drop: cancel_on_drop,
        }
    }

    pub(super) fn status(&self) -> SearchStatus<T::Action> {
        match self.answer.try_recv() {
            Ok(action) => SearchStatus::Done(action),
            Err(TryRecvError::Disconnected) => SearchStatus::Done(None),
            Err(TryRecvError::Empty) => SearchStatus::Running,
        }
    }
}

/// This makes one search rest for long enough that all of them together keep to the spare cores.
/// The search counts as running until this is dropped.
struct Throttle {
    working_since: Cell<Instant>,
}

impl Throttle {
    fn new() -> Self {
        RUNNING_SEARCHES.fetch_add(1, Ordering::Relaxed);
        Self {
            working_since: Cell::new(Instant::now()),
        }
    }

    /// The rest never goes past the `deadline`.
    fn rest(&self, deadline: Instant) {
        let work = self.working_since.get().elapsed();
        let searches = RUNNING_SEARCHES.load(Ordering::Relaxed);
        let rest = rest_after(work, searches, *SPARE_CORES);
        let time_left = deadline.saturating_duration_since(Instant::now());
        std::thread::sleep(rest.min(time_left));
        self.working_since.set(Instant::now());
    }
}

impl Drop for Throttle {
    fn drop(&mut self) {
        RUNNING_SEARCHES.fetch_sub(1, Ordering::Relaxed);
    }
}

fn rest_after(work: Duration, searches: usize, cores: f64) -> Duration {
    let overload = (searches as f64 / cores - 1.0).max(0.0);
    work.mul_f64(overload).min(LONGEST_REST)
}

/// If the system refuses, the search runs at the usual priority.
#[cfg(target_os = "linux")]
fn lower_priority() {
    use thread_priority::{NormalThreadSchedulePolicy, ThreadSchedulePolicy, thread_native_id};

    let thread = thread_native_id();
    let idle = ThreadSchedulePolicy::Normal(NormalThreadSchedulePolicy::Idle);
    let _ = thread_priority::set_thread_priority_and_policy(thread, ThreadPriority::Min, idle);
}

/// If the system refuses, the search runs at the usual priority.
#[cfg(not(target_os = "linux"))]
fn lower_priority() {
    let _ = ThreadPriority::Min.set_for_current();
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn searches_rest_only_when_there_are_more_than_spare_cores() {
        let work = Duration::from_millis(2);
        for (searches, rest_ms) in [(1, 0), (3, 0), (6, 2), (30, 18)] {
            assert_eq!(rest_after(work, searches, 3.0).as_millis(), rest_ms);
        }
    }
}
