//! This is a room's loop. It handles its commands and does what is due, within its share of the
//! processors, and then it sleeps.
//!
//! Most steps are far quicker than waking a thread, so they are taken in place, among the tasks of
//! the sockets that they write to. Any work that may be long gets a thread, and holds nobody up.

use tokio::runtime::Handle;
use tokio::sync::watch;
use tokio::task::{spawn_blocking, yield_now};
use tokio::time::{Instant, sleep_until};

use super::Room;
use crate::game::Wakeup;
use crate::rooms::handle::{Command, CommandQueue};
use crate::sync::changed;

/// At most this many commands are handled before the game gets its turn again.
const MAX_BATCH: usize = 2048;

/// This says what a room does after it has worked.
enum Next {
    /// It sleeps until its game's next step, rather than waking for every input and acknowledgement.
    Step(Instant),
    /// It waits for a command, or until this is due.
    Wait(Option<Instant>),
    Close,
}

/// A room goes to another thread together with its commands.
struct Busy {
    room: Box<Room>,
    queue: CommandQueue,
    /// This has been taken off the queue already.
    waking_command: Option<Command>,
}

impl Busy {
    fn work(&mut self) -> Next {
        let room = &mut self.room;
        let began = room.share.begin_work();
        let queued = std::iter::from_fn(|| self.queue.try_recv().ok());
        let commands = self.waking_command.take().into_iter().chain(queued);
        for command in commands.take(MAX_BATCH) {
            room.handle(command);
        }
        let next = room.do_what_is_due();
        room.share.end_work(began);
        next
    }

    /// Returns `None` if the room has panicked, which ends it.
    async fn work_on_a_thread(mut self) -> Option<(Self, Next)> {
        let work = move || {
            let next = self.work_while_heavy();
            (self, next)
        };
        spawn_blocking(work).await.ok()
    }

    /// A heavy room keeps its thread between steps, which spares two wake-ups for each.
    fn work_while_heavy(&mut self) -> Next {
        loop {
            let next = self.work();
            let Next::Step(due) = next else {
                return next;
            };
            if self.room.share.is_light() || self.room.listing.stop.is_cancelled() {
                return next;
            }
            std::thread::sleep(due - Instant::now());
            Handle::current().block_on(self.room.share.wait_for_turn());
        }
    }
}

impl Room {
    /// Runs until the room is empty or is stopped. `content` signals when the game's options may
    /// have changed.
    pub(in crate::rooms) async fn run(
        self: Box<Self>,
        queue: CommandQueue,
        mut content: watch::Receiver<()>,
    ) {
        tracing::info!(room = %self.code(), "opened");
        let stop = self.listing.stop.clone();
        let mut database = self.storage.database_changes();
        let mut busy = Busy {
            room: self,
            queue,
            waking_command: None,
        };
        let mut next = Next::Wait(None);

        while !stop.is_cancelled() {
            busy.room.share.wait_for_turn().await;
            if matches!(next, Next::Step(_)) && busy.room.share.is_light() {
                next = busy.work();
            } else if let Some(done) = busy.work_on_a_thread().await {
                (busy, next) = done;
            } else {
                return;
            }

            let room = &mut busy.room;
            match next {
                // A timer would cost a room that is behind another millisecond.
                Next::Step(due) if due <= Instant::now() => yield_now().await,
                Next::Step(due) => sleep_until_step(due).await,
                Next::Wait(due) => tokio::select! {
                    biased;
                    () = room.autosave.written() => {}
                    command = busy.queue.recv() => busy.waking_command = command,
                    () = changed(Some(&mut content)) => room.refresh_options(),
                    () = changed(database.as_mut()) => room.database_came_or_went(),
                    () = sleep_until(due.unwrap_or_else(Instant::now)), if due.is_some() => {}
                    () = stop.cancelled() => {}
                },
                Next::Close => return Box::pin(busy.room.close(busy.queue)).await,
            }
        }
        if let Some(command) = busy.waking_command {
            busy.room.handle(command);
        }
        Box::pin(busy.room.stop(busy.queue)).await;
    }

    fn do_what_is_due(&mut self) -> Next {
        if self.close_order.is_some() {
            self.eject_everyone();
            return Next::Close;
        }

        let began = Instant::now();
        self.handle_finished_autosave();
        let countdown_due = self.advance_countdown();
        let grace_ends_at = self.advance_grace(began);
        self.autosave_for_absent(began);
        self.watch_for_standstill(began);
        self.abandon_if_due(began);
        let game_wakeup = self.advance_game();

        let now = Instant::now();
        let is_concluding = self.is_abandoned && self.autosave.is_behind(&self.phase);
        let may_close = self.roster.is_empty() && self.abandoned_at().is_none() && !is_concluding;
        let closes_at = may_close.then_some(self.open_until);
        if closes_at.is_some_and(|at| at <= now) {
            return Next::Close;
        }
        if self.announce_at.is_some_and(|at| at <= now) {
            self.announce();
        }
        let autosave_due = self.autosave_if_due(now);

        if let Some(Wakeup::Step(due)) = game_wakeup {
            return Next::Step(due);
        }
        let deadlines = [
            game_wakeup.map(Wakeup::at),
            countdown_due,
            grace_ends_at,
            autosave_due,
            self.abandoned_at(),
            closes_at,
            self.announce_at,
        ];
        Next::Wait(deadlines.into_iter().flatten().min())
    }
}

/// On Windows the runtime's timers tick only 64 times a second, and a thread's own sleep is exact.
async fn sleep_until_step(due: Instant) {
    if cfg!(windows) {
        let sleep = move || std::thread::sleep(due - Instant::now());
        // This fails only while the runtime is shutting down.
        let _ = spawn_blocking(sleep).await;
    } else {
        sleep_until(due).await;
    }
}
