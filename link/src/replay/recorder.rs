//! A recorder writes each game that a link is shown, on a thread of its own.
//!
//! The link only hands over a pointer to what it has decoded anyway, and never waits. If the disk is
//! so slow that the queue fills, the replay has a jump where the game had none.

use std::io;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant, SystemTime};

use hordehall_shared::protocol::{Phase, RoomView};

use super::error::ReplayError;
use super::format::Opening;
use super::reel::{Reel, lock};
use super::take::{self, Take, View};
use super::writer::{CHUNK_TIME, ReplayWriter};
use crate::state::State;

/// This is twelve seconds of a match.
const MAX_WAITING: usize = 256;
/// A program that ends waits no longer than this for the last of a recording.
const FINISH_TIMEOUT: Duration = Duration::from_secs(3);

/// A destination says where each game's replay goes.
pub trait Destination: Send + 'static {
    /// Returns the file to write, or `None` to leave this game out.
    fn file_for(&mut self, opening: &Opening) -> io::Result<Option<PathBuf>>;

    /// This is asked every few seconds, and an error ends the game's recording.
    fn check_space(&self) -> io::Result<()> {
        Ok(())
    }
}

enum Order {
    Record(Glimpse),
    Flush,
    Finish,
}

struct Glimpse {
    at: Instant,
    /// This is the name of whoever has seen it.
    name: String,
    /// Each glimpse has the whole room, so that one that is dropped is not missed.
    room: Option<Arc<RoomView>>,
    view: Option<View>,
}

#[derive(Default)]
struct Progress {
    reel: Option<Arc<Reel>>,
    problem: Option<String>,
}

/// Dropping a recorder ends its recording in good order.
pub struct Recorder {
    orders: SyncSender<Order>,
    progress: Arc<Mutex<Progress>>,
    /// Nothing is sent on this. It closes when the thread has ended.
    finished: Mutex<Receiver<()>>,
}

impl Recorder {
    pub fn start(destination: impl Destination) -> Self {
        let (orders, queue) = sync_channel(MAX_WAITING);
        let (alive, finished) = sync_channel(0);
        let progress = Arc::default();
        let studio = Studio {
            destination: Box::new(destination),
            progress: Arc::clone(&progress),
            room: None,
            view: None,
            take: Stage::Waiting,
        };
        std::thread::spawn(move || {
            studio.run(&queue);
            drop(alive);
        });
        Self {
            orders,
            progress,
            finished: Mutex::new(finished),
        }
    }

    /// Returns the end that [`Link::connect_and_record`](crate::Link::connect_and_record) takes.
    pub fn tap(&self) -> Tap {
        Tap {
            orders: self.orders.clone(),
            room: None,
            views_seen: 0,
        }
    }

    /// Returns the replay of the room's game. There is none between games, or if the recording has
    /// failed.
    pub fn reel(&self) -> Option<Arc<Reel>> {
        lock(&self.progress).reel.clone()
    }

    /// Has the last seconds written at once, as someone wants to see them.
    pub fn flush(&self) {
        // A queue that is full gets its chunks written soon enough.
        let _ = self.orders.try_send(Order::Flush);
    }

    /// Says, once, why a game's recording has ended early.
    pub fn take_problem(&self) -> Option<String> {
        lock(&self.progress).problem.take()
    }

    /// Waits until all that has been seen is in its file.
    pub fn finish(&self) {
        let _ = self.orders.try_send(Order::Finish);
        let _ = lock(&self.finished).recv_timeout(FINISH_TIMEOUT);
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        let _ = self.orders.try_send(Order::Finish);
    }
}

/// A tap is a recorder's end at the link.
pub struct Tap {
    orders: SyncSender<Order>,
    room: Option<Arc<RoomView>>,
    views_seen: u64,
}

impl Tap {
    /// Passes on whatever is new in a state that has just taken a message in.
    pub fn observe(&mut self, state: &State, at: Instant) {
        let has_new_view =
            std::mem::replace(&mut self.views_seen, state.snapshots) != state.snapshots;
        if !has_new_view && self.room.as_deref() == state.room.as_ref() {
            return;
        }
        if !has_new_view || self.room.is_none() {
            self.room = state.room.clone().map(Arc::new);
        }

        let view = match (&state.survivor, &state.table) {
            _ if !has_new_view => None,
            (Some(feed), _) => {
                let setup = Arc::clone(feed.setup());
                feed.latest()
                    .map(|latest| View::Match(setup, Arc::clone(latest)))
            }
            (None, Some(feed)) => Some(View::Table(Arc::new(feed.latest().update.clone()))),
            (None, None) => None,
        };
        let room = self.room.clone();
        let _ = self.orders.try_send(Order::Record(Glimpse {
            at,
            name: state.name.clone(),
            room,
            view,
        }));
    }
}

enum Stage {
    /// No game is under way, or none of it has been seen yet.
    Waiting,
    Recording(Box<Take>),
    /// The rest of this game is left out.
    Skipping,
}

/// The studio is the recorder's thread.
struct Studio {
    destination: Box<dyn Destination>,
    progress: Arc<Mutex<Progress>>,
    room: Option<Arc<RoomView>>,
    /// This is the latest of the game that is under way, or about to be.
    view: Option<View>,
    take: Stage,
}

impl Studio {
    fn run(mut self, queue: &Receiver<Order>) {
        let mut next_check = Instant::now() + CHUNK_TIME;
        loop {
            let outcome = match queue.recv_timeout(CHUNK_TIME) {
                Ok(Order::Record(glimpse)) => self.record(glimpse),
                Ok(Order::Flush) | Err(RecvTimeoutError::Timeout) => self.flush(),
                Ok(Order::Finish) | Err(RecvTimeoutError::Disconnected) => break,
            };
            self.note(outcome);

            if Instant::now() >= next_check && matches!(self.take, Stage::Recording(_)) {
                next_check = Instant::now() + CHUNK_TIME;
                let space = self.destination.check_space();
                self.note(space.map_err(ReplayError::Unwritable));
            }
        }
        self.end_take();
    }

    fn note(&mut self, outcome: Result<(), ReplayError>) {
        if let Err(error) = outcome {
            self.take = Stage::Skipping;
            *lock(&self.progress) = Progress {
                reel: None,
                problem: Some(format!("The replay {error}")),
            };
        }
    }

    fn record(&mut self, glimpse: Glimpse) -> Result<(), ReplayError> {
        let Glimpse {
            at,
            name,
            room,
            view,
        } = glimpse;
        self.end_take_if_left(room.as_deref(), view.as_ref());
        self.room.clone_from(&room);
        if view.is_some() {
            self.view.clone_from(&view);
        }
        let Some(room) = room else {
            return Ok(());
        };

        match &mut self.take {
            Stage::Recording(take) => {
                take.add_room(&room)?;
                view.map_or(Ok(()), |view| take.add_view(view, at))
            }
            // A game's first view can come before or after the room says that it has begun.
            Stage::Waiting if matches!(room.phase, Phase::Playing | Phase::Paused) => {
                self.begin_take(name, room, at)
            }
            Stage::Waiting | Stage::Skipping => Ok(()),
        }
    }

    fn end_take_if_left(&mut self, room: Option<&RoomView>, view: Option<&View>) {
        let Some(before) = self.room.clone() else {
            return;
        };
        if !room.is_some_and(|room| take::holds_same_game(&before, room)) {
            let is_of_next_game = matches!(self.take, Stage::Waiting)
                && room.is_some_and(|room| room.phase != Phase::Gathering);
            self.view.take_if(|_| !is_of_next_game);
            self.end_take();
        } else if let Some((old, new)) = self.view.as_ref().zip(view)
            && !take::goes_on(old, new, &before)
        {
            self.end_take();
        }
    }

    fn begin_take(
        &mut self,
        recorder: String,
        room: Arc<RoomView>,
        at: Instant,
    ) -> Result<(), ReplayError> {
        let Some(view) = self.view.clone() else {
            return Ok(());
        };
        let since_1970 = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        let opening = Opening {
            game: room.game.clone(),
            recorder,
            began_at: since_1970.as_secs() as i64,
        };
        let file = self.destination.file_for(&opening);
        let Some(path) = file.map_err(ReplayError::Unwritable)? else {
            self.take = Stage::Skipping;
            return Ok(());
        };

        let writer = ReplayWriter::create(&path, opening, view.setup(), &room)?;
        let take = Take::begin(writer, room, view, at)?;
        lock(&self.progress).reel = Some(Arc::clone(take.writer.reel()));
        self.take = Stage::Recording(take.into());
        Ok(())
    }

    fn flush(&mut self) -> Result<(), ReplayError> {
        match &mut self.take {
            Stage::Recording(take) => take.writer.flush(),
            Stage::Waiting | Stage::Skipping => Ok(()),
        }
    }

    fn end_take(&mut self) {
        if let Stage::Recording(take) = std::mem::replace(&mut self.take, Stage::Waiting) {
            self.note(take.writer.finish());
        }
        self.take = Stage::Waiting;
        lock(&self.progress).reel = None;
    }
}
