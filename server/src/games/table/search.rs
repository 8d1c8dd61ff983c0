//! A bot that searches does so on a thread of its own, which gives way to every other.
//!
//! It thinks in short turns of its room's share. When many search at once, each has its answer in
//! its own time all the same, only from a shallower search.

use std::cell::Cell;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::{Duration, Instant};

use hordehall_shared::table::{Bot, Table};
use rand_chacha::ChaCha8Rng;
use thread_priority::ThreadPriority;
use tokio_util::sync::{CancellationToken, DropGuard};

use crate::shares::Worker;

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
    pub(super) fn begin(job: SearchJob<T>, mut rng: ChaCha8Rng, worker: Worker) -> Self {
        let (sender, answer) = mpsc::channel();
        let deadline = Instant::now() + job.time_allowed;
        let cancelled = CancellationToken::new();
        let cancel_on_drop = cancelled.clone().drop_guard();

        let search = move || {
            lower_priority();
            let is_over = || Instant::now() >= deadline || cancelled.is_cancelled();
            let turn = Cell::new(None);
            let must_stop = || {
                drop(turn.take());
                if !is_over() {
                    turn.set(Some(worker.blocking_turn()));
                }
                is_over()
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
