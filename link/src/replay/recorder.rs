//! A recorder writes each game that a link is shown, on a thread of its own.
//!
//! The link only hands over a pointer to what it has decoded anyway, and never waits. If the disk is
//! so slow that the queue fills, the replay has a jump where the game had none.

use std::sync::mpsc::{Receiver, SyncSender, TrySendError, sync_channel};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::archivist::{Archivist, Destination, Order, Progress};
use super::reel::{Reel, lock};
use super::tap::Tap;

/// This is twelve seconds of a match.
const MAX_WAITING: usize = 256;
/// A program that ends waits no longer than this for the last of a recording.
const FINISH_TIMEOUT: Duration = Duration::from_secs(3);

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
        let archivist = Archivist::new(destination, Arc::clone(&progress));
        std::thread::spawn(move || {
            archivist.run(&queue);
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
        Tap::new(self.orders.clone())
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
        self.order_finish();
        let _ = lock(&self.finished).recv_timeout(FINISH_TIMEOUT);
    }

    /// This order must not be lost to a full queue, so then another thread waits to give it.
    fn order_finish(&self) {
        if let Err(TrySendError::Full(order)) = self.orders.try_send(Order::Finish) {
            let orders = self.orders.clone();
            std::thread::spawn(move || orders.send(order).is_ok());
        }
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        self.order_finish();
    }
}
