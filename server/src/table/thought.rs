//! A bot's search, on a thread of its own that gives way to every other.
//!
//! There is no queue, so no table waits for another. When many think at once, each has its answer in
//! its own time all the same, only from a shallower search.

use std::cell::Cell;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::sync::{Arc, LazyLock, Weak};
use std::time::{Duration, Instant};

use hordehall_shared::table::{Bot, Table};
use rand_chacha::ChaCha8Rng;

/// Each search holds a clone, which counts them.
static SEARCHES: LazyLock<Arc<()>> = LazyLock::new(Arc::default);
/// One is kept free. Even at the lowest priority, a crowd of busy threads makes a room late now and then.
static SPARE_CORES: LazyLock<f64> = LazyLock::new(|| {
    (std::thread::available_parallelism().map_or(1, usize::from) as f64 - 1.0).max(0.5)
});
const LONGEST_REST: Duration = Duration::from_millis(200);

pub(super) struct Thought<T: Table> {
    answer: Receiver<Option<T::Action>>,
    /// The search ends when this is dropped.
    _wanted: Arc<()>,
}

impl<T: Table> Thought<T> {
    pub(super) fn begin(bot: T::Bot, view: T::View, mut rng: ChaCha8Rng, time: Duration) -> Self {
        let wanted = Arc::new(());
        let (sender, answer) = mpsc::channel();
        let until = Instant::now() + time;
        let is_wanted: Weak<()> = Arc::downgrade(&wanted);
        let think = move || {
            give_way();
            let searches = SEARCHES.clone();
            let woke = Cell::new(Instant::now());
            let must_stop = || {
                let rest = rest_after(
                    woke.get().elapsed(),
                    Arc::strong_count(&searches) - 1,
                    *SPARE_CORES,
                );
                std::thread::sleep(rest.min(until.saturating_duration_since(Instant::now())));
                woke.set(Instant::now());
                woke.get() >= until || is_wanted.strong_count() == 0
            };
            sender.send(bot.think(&view, &mut rng, &must_stop))
        };
        if let Err(error) = std::thread::Builder::new()
            .name("thought".into())
            .spawn(think)
        {
            tracing::warn!(%error, "a bot has no thread to think on");
        }
        Self {
            answer,
            _wanted: wanted,
        }
    }

    /// `None` while it goes on. It has no action if its thread has failed.
    pub(super) fn outcome(&self) -> Option<Option<T::Action>> {
        match self.answer.try_recv() {
            Ok(action) => Some(action),
            Err(TryRecvError::Disconnected) => Some(None),
            Err(TryRecvError::Empty) => None,
        }
    }
}

/// So that all the searches together keep to `cores`.
fn rest_after(work: Duration, searches: usize, cores: f64) -> Duration {
    work.mul_f64((searches as f64 / cores - 1.0).max(0.0))
        .min(LONGEST_REST)
}

/// If the system refuses, it thinks at the usual priority.
fn give_way() {
    use thread_priority::ThreadPriority;
    #[cfg(target_os = "linux")]
    {
        use thread_priority::{NormalThreadSchedulePolicy, ThreadSchedulePolicy, thread_native_id};
        let idle = ThreadSchedulePolicy::Normal(NormalThreadSchedulePolicy::Idle);
        let _ = thread_priority::set_thread_priority_and_policy(
            thread_native_id(),
            ThreadPriority::Min,
            idle,
        );
    }
    #[cfg(not(target_os = "linux"))]
    let _ = ThreadPriority::Min.set_for_current();
}

#[test]
fn searches_rest_only_when_there_are_more_than_spare_cores() {
    let rests = [1, 3, 6, 30]
        .map(|searches| rest_after(Duration::from_millis(2), searches, 3.0).as_millis());
    assert_eq!(rests, [0, 0, 2, 18]);
}
