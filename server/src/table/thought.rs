//! A bot's search, on a thread of its own that gives way to every other.
//!
//! There is no queue, so no table waits for another. When many think at once, each has its answer in
//! its own time all the same, only from a shallower search.

use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use hordehall_shared::table::{Bot, Table};
use rand_chacha::ChaCha8Rng;

pub(super) struct Thought<T: Table> {
    answer: Receiver<Option<T::Action>>,
    /// The search ends when this is dropped.
    _wanted: Arc<()>,
}

impl<T: Table> Thought<T> {
    pub(super) fn begin(bot: T::Bot, view: T::View, mut rng: ChaCha8Rng, time: Duration) -> Self {
        let (wanted, (sender, answer), until) = (Arc::new(()), mpsc::channel(), Instant::now() + time);
        let is_wanted: Weak<()> = Arc::downgrade(&wanted);
        let think = move || {
            give_way();
            sender.send(
                bot.think(&view, &mut rng, &|| Instant::now() >= until || is_wanted.strong_count() == 0),
            )
        };
        if let Err(error) = std::thread::Builder::new().name("thought".into()).spawn(think) {
            tracing::warn!(%error, "a bot has no thread to think on");
        }
        Self { answer, _wanted: wanted }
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

/// If the system refuses, it thinks at the usual priority.
fn give_way() {
    use thread_priority::ThreadPriority;
    #[cfg(target_os = "linux")]
    {
        use thread_priority::{NormalThreadSchedulePolicy, ThreadSchedulePolicy, thread_native_id};
        let idle = ThreadSchedulePolicy::Normal(NormalThreadSchedulePolicy::Idle);
        let _ =
            thread_priority::set_thread_priority_and_policy(thread_native_id(), ThreadPriority::Min, idle);
    }
    #[cfg(not(target_os = "linux"))]
    let _ = ThreadPriority::Min.set_for_current();
}
