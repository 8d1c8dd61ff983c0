//! Twice a second, a node renews its leases, reads the other nodes, takes over the rooms that are
//! free, and lets go of those that it has lost.

use std::collections::BTreeSet;
use std::collections::btree_map::Entry;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::watch;
use tokio::time::{Instant, sleep, timeout};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use super::card_exchange::CardExchange;
use super::node::{Node, Peer, Takeover};
use super::notice::Notice;
use crate::members::OnlineMembers;
use crate::rooms::{Directory, RoomLauncher};
use crate::store::{Lease, NodeConnection, NodeRecord, NodeStanding, Store, StoreError};
use crate::sync::lock;

const INTERVAL: Duration = Duration::from_millis(500);
/// A heartbeat that takes this long has failed, and nobody is sent to a node that has not renewed
/// for this long.
const LATE_AFTER: Duration = Duration::from_secs(3);
/// A node that has not renewed for this long has its rooms taken over.
const LEASE_DURATION: Duration = Duration::from_secs(8);

pub(crate) struct Heartbeat {
    node: Arc<Node>,
    store: Arc<Store>,
    directory: Arc<Directory>,
    launcher: Arc<RoomLauncher>,
    online: Arc<OnlineMembers>,
    stopping: CancellationToken,
    /// After a failure this is `None`, and the next heartbeat connects again.
    connection: Option<NodeConnection>,
    streak: Option<RenewalStreak>,
    cards: CardExchange,
    last_notice_id: i64,
}

/// These renewals have followed each other without a failure.
struct RenewalStreak {
    /// They have also been on time since this one.
    on_time_since: Instant,
    latest_at: Instant,
}

impl Heartbeat {
    pub(crate) fn new(
        node: Arc<Node>,
        store: Arc<Store>,
        directory: Arc<Directory>,
        launcher: Arc<RoomLauncher>,
        online: Arc<OnlineMembers>,
        stopping: CancellationToken,
    ) -> Self {
        Self {
            node,
            store,
            directory,
            launcher,
            online,
            stopping,
            connection: None,
            streak: None,
            cards: CardExchange::default(),
            last_notice_id: 0,
        }
    }

    /// Enters the node in the hall, so that the leases that it takes stand. It has no address yet,
    /// so nobody is sent to it.
    pub(crate) async fn register(&mut self) -> Result<(), StoreError> {
        let mut db = self.take_connection().await?;
        db.renew("", NodeStanding::Leaving).await?;
        // The notices so far are from before this node's time, so they are passed over.
        db.notices(&mut self.last_notice_id).await?;
        self.connection = Some(db);
        Ok(())
    }

    /// Returns after the first heartbeat. The rest go on among `tasks` until `rooms_closed`.
    pub(crate) async fn start(
        mut self,
        address: String,
        tasks: &TaskTracker,
        rooms_closed: CancellationToken,
    ) {
        self.beat(&address).await;
        tasks.spawn(self.run(address, rooms_closed));
    }

    async fn run(mut self, address: String, rooms_closed: CancellationToken) {
        loop {
            tokio::select! {
                biased;
                () = rooms_closed.cancelled() => break,
                // The hall is told at once that this node is leaving.
                () = self.stopping.cancelled(), if !self.stopping.is_cancelled() => {}
                () = sleep(INTERVAL) => {}
            }
            self.beat(&address).await;
        }

        let left = timeout(LATE_AFTER, self.leave()).await;
        if !matches!(left, Ok(Ok(()))) {
            tracing::warn!(
                "the hall was not told that this node has left, so its rooms wait for their leases to run out"
            );
        }
    }

    async fn leave(&mut self) -> Result<(), StoreError> {
        let mut db = self.take_connection().await?;
        db.leave().await
    }

    async fn take_connection(&mut self) -> Result<NodeConnection, StoreError> {
        match self.connection.take() {
            Some(db) => Ok(db),
            None => self.store.connect_as_node(&self.node.id).await,
        }
    }

    async fn beat(&mut self, address: &str) {
        let outcome = match timeout(LATE_AFTER, self.try_beat(address)).await {
            Ok(outcome) => outcome,
            Err(_) => Err(sqlx::Error::PoolTimedOut.into()),
        };
        if outcome.is_err() {
            self.streak = None;
        }

        let has_changed = send_if_different(&self.node.database_away, outcome.is_err());
        if has_changed {
            match outcome {
                Ok(()) => tracing::info!("the database is back"),
                Err(error) => tracing::error!(%error, "the database is away"),
            }
        }
        self.node.updated.notify_waiters();
    }

    async fn try_beat(&mut self, address: &str) -> Result<(), StoreError> {
        let mut db = self.take_connection().await?;
        if db.is_outdated().await? {
            self.node.outdated.cancel();
        }

        let steady_for = self.renew(&mut db, address).await?;
        self.cards.start_afresh_if_out_of_touch();
        self.cards.publish(&mut db, &self.directory).await?;
        let joinable_nodes = self.read_peers(&mut db, address).await?;
        if self.standing() != NodeStanding::Leaving {
            // Until the database has been there for a whole lease, a node that has not renewed may
            // only have had no way to.
            let expiry = (steady_for >= LEASE_DURATION).then_some(LEASE_DURATION);
            db.take_over(expiry, joinable_nodes).await?;
        }
        self.reconcile_leases(&mut db).await?;

        for json in db.notices(&mut self.last_notice_id).await? {
            // A notice that only a later release knows is passed over.
            if let Ok(notice) = serde_json::from_str::<Notice>(&json) {
                notice.apply(&self.online, &self.directory);
            }
        }

        self.connection = Some(db);
        Ok(())
    }

    fn standing(&self) -> NodeStanding {
        if self.stopping.is_cancelled() || self.node.outdated.is_cancelled() {
            NodeStanding::Leaving
        } else if self.directory.local_load().is_some() {
            NodeStanding::Open
        } else {
            NodeStanding::Full
        }
    }

    /// Returns for how long every renewal has been on time.
    async fn renew(
        &mut self,
        db: &mut NodeConnection,
        address: &str,
    ) -> Result<Duration, StoreError> {
        db.renew(address, self.standing()).await?;

        let now = Instant::now();
        let on_time_since = match &self.streak {
            Some(streak) if now - streak.latest_at < LATE_AFTER => streak.on_time_since,
            _ => now,
        };
        self.streak = Some(RenewalStreak {
            on_time_since,
            latest_at: now,
        });
        Ok(now - on_time_since)
    }

    /// Returns how many nodes can be joined.
    async fn read_peers(
        &mut self,
        db: &mut NodeConnection,
        own_address: &str,
    ) -> Result<usize, StoreError> {
        let known = self.node.peers();
        let mut peers = Vec::new();
        let mut joinable = Vec::new();
        for row in db.nodes(LEASE_DURATION).await? {
            let is_up = row.standing != NodeStanding::Leaving && row.unseen_for < LATE_AFTER;
            if is_up {
                joinable.push(row.address.clone());
            }
            let is_reachable = is_up && row.address != own_address;
            peers.push(peer_of(row, is_reachable, &known));
        }

        let rows = peers.iter().map(|peer| &peer.row);
        let others: Vec<_> = rows.filter(|row| row.id != self.node.id).collect();
        self.cards.read(db, &self.directory, &others).await?;
        *lock(&self.node.peers) = peers;

        joinable.dedup();
        let count = joinable.len();
        send_if_different(&self.node.joinable_addresses, joinable);
        Ok(count)
    }

    /// Stops the rooms whose leases are lost, and starts those whose leases are newly taken over.
    async fn reconcile_leases(&mut self, db: &mut NodeConnection) -> Result<(), StoreError> {
        // These are read in this order, so that a room that opens meanwhile is not taken for lost.
        let running = self.directory.leased_rooms();
        let held_leases = db.held_leases().await?;
        let leases: BTreeSet<Lease> = held_leases.iter().map(|held| held.lease).collect();
        let is_held = |lease| leases.contains(&lease);

        for room in running {
            if !is_held(room.lease) {
                room.stop.cancel();
            }
        }

        let mut takeovers = lock(&self.node.takeovers);
        takeovers.retain(|&lease, _| is_held(lease));
        for held in &held_leases {
            if held.is_inherited
                && let Entry::Vacant(entry) = takeovers.entry(held.lease)
            {
                entry.insert(Takeover::UnderWay);
                self.spawn_takeover(held.lease);
            }
        }
        Ok(())
    }

    fn spawn_takeover(&self, lease: Lease) {
        let node = self.node.clone();
        self.launcher.spawn_takeover(lease, move || {
            lock(&node.takeovers).insert(lease, Takeover::Done);
            node.updated.notify_waiters();
        });
    }
}

fn peer_of(row: NodeRecord, is_reachable: bool, known: &[Peer]) -> Peer {
    let unchanged = known
        .iter()
        .find(|peer| peer.row.id == row.id && peer.row.cards_version == row.cards_version);
    // A room that was sent there may never open, so one is forgotten with each heartbeat.
    let rooms_sent = unchanged.map_or(0, |peer| peer.rooms_sent.saturating_sub(1));
    Peer {
        row,
        rooms_sent,
        is_reachable,
    }
}

/// Returns whether the value has changed, which is when the receivers are woken.
fn send_if_different<T: PartialEq>(sender: &watch::Sender<T>, value: T) -> bool {
    sender.send_if_modified(|current| {
        let is_different = *current != value;
        *current = value;
        is_different
    })
}
