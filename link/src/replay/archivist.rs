//! This is the work of a recorder's thread: to tell one game from the next, and give each its file.

use std::io;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::{Instant, SystemTime};

use hordehall_shared::protocol::{Phase, RoomView};

use super::error::ReplayError;
use super::format::Opening;
use super::reel::{Reel, lock};
use super::take::{self, Take, View};
use super::writer::{CHUNK_TIME, ReplayWriter};

/// A destination says where each game's replay goes.
pub trait Destination: Send + 'static {
    /// Returns the file to write, or `None` to leave this game out. A game that is not played is
    /// only watched.
    fn file_for(&mut self, opening: &Opening, is_played: bool) -> io::Result<Option<PathBuf>>;

    /// This is asked every few seconds, and an error ends the game's recording.
    fn check_space(&self) -> io::Result<()> {
        Ok(())
    }
}

pub(super) enum Order {
    Record(Glimpse),
    Flush,
    Finish,
}

pub(super) struct Glimpse {
    pub at: Instant,
    /// This is the name of whoever has seen it.
    pub name: String,
    /// Each glimpse has the whole room, so that one that is dropped is not missed.
    pub room: Option<Arc<RoomView>>,
    pub view: Option<View>,
}

#[derive(Default)]
pub(super) struct Progress {
    pub reel: Option<Arc<Reel>>,
    pub problem: Option<String>,
}

enum Stage {
    /// No game is under way, or none of it has been seen yet.
    Waiting,
    Recording(Box<Take>),
    /// The rest of this game is left out.
    Skipping,
}

/// The archivist is the recorder's thread.
pub(super) struct Archivist {
    destination: Box<dyn Destination>,
    progress: Arc<Mutex<Progress>>,
    room: Option<Arc<RoomView>>,
    /// This is the latest of the game that is under way, or about to be.
    view: Option<View>,
    take: Stage,
}

impl Archivist {
    pub(super) fn new(destination: impl Destination, progress: Arc<Mutex<Progress>>) -> Self {
        Self {
            destination: Box::new(destination),
            progress,
            room: None,
            view: None,
            take: Stage::Waiting,
        }
    }

    pub(super) fn run(mut self, queue: &Receiver<Order>) {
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
        let is_played = room.seat_of(&recorder).is_some();
        let opening = Opening {
            game: room.game.clone(),
            recorder,
            began_at: since_1970.as_secs() as i64,
        };
        let file = self.destination.file_for(&opening, is_played);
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
