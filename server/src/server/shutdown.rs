//! A server stops in stages, so that every room is saved before anyone is disconnected.

use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

/// The fields are in the order of the stages.
#[derive(Default, Clone)]
pub(super) struct Shutdown {
    /// This closes the ports, and has each room save itself and see its members off.
    pub stopping: CancellationToken,
    pub rooms: TaskTracker,
    /// This ends the connections that are left, and a node's heartbeat.
    pub rooms_closed: CancellationToken,
    /// These are the connections, and the writes to the store that are under way.
    pub tasks: TaskTracker,
}

impl Shutdown {
    /// Returns once nothing uses the store any more.
    pub(super) async fn run(&self) {
        self.stopping.cancel();
        self.rooms.close();
        self.rooms.wait().await;

        self.rooms_closed.cancel();
        self.tasks.close();
        self.tasks.wait().await;
    }
}
