//! A node keeps what its heartbeat has learned of the hall, for the rest of the server to read.

use std::collections::BTreeMap;
use std::sync::Mutex;

use tokio::sync::{Notify, watch};
use tokio_util::sync::CancellationToken;

use crate::rooms::{NodeStatus, RoomCard};
use crate::store::{HeldLease, Lease, NodeRecord, NodeStanding, Occupancy, RELEASE};
use crate::sync::lock;

pub(crate) struct Node {
    /// The id is new with each process.
    pub(super) id: String,
    /// This is true from a heartbeat that fails until one that succeeds.
    pub(super) database_away: watch::Sender<bool>,
    /// Clients are told these addresses of all the nodes that can be joined.
    pub(super) joinable_addresses: watch::Sender<Vec<String>>,
    /// This is cancelled when the hall has gone on to releases that this one cannot work beside.
    pub(super) outdated: CancellationToken,
    /// This is notified after each heartbeat, and when a room has been brought back.
    pub(super) updated: Notify,
    /// The list includes this node.
    pub(super) peers: Mutex<Vec<Peer>>,
    pub(super) takeovers: Mutex<BTreeMap<Lease, Takeover>>,
}

/// This says how far a node has come with a room whose lease it has taken over.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Takeover {
    UnderWay,
    /// The node has done what it can to bring the room back.
    Done,
}

#[derive(Clone)]
pub(crate) struct Peer {
    pub row: NodeRecord,
    /// We have sent it this many rooms that its cards do not show yet.
    pub(super) rooms_sent: usize,
    /// Players can be sent there. That never holds for this node, nor for one that had its address
    /// before it.
    pub(super) is_reachable: bool,
}

impl Peer {
    fn load(&self) -> usize {
        let Occupancy { rooms, people } = self.row.occupancy;
        rooms + people + self.rooms_sent * RoomCard::LOAD_WHILE_OPENING
    }
}

/// This says where a room is, or where a new one should go.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Location {
    Here,
    At(String),
    /// The room's node is gone or going, and no other has it yet.
    Moving,
}

impl Node {
    pub(crate) fn new() -> Self {
        Self {
            id: hex::encode(rand::random::<[u8; 8]>()),
            database_away: watch::Sender::default(),
            joinable_addresses: watch::Sender::default(),
            outdated: CancellationToken::new(),
            updated: Notify::new(),
            peers: Mutex::default(),
            takeovers: Mutex::default(),
        }
    }

    pub(crate) fn status(&self) -> NodeStatus {
        NodeStatus {
            id: self.id.clone(),
            database_away: self.database_away.subscribe(),
        }
    }

    pub(crate) fn joinable_addresses(&self) -> watch::Receiver<Vec<String>> {
        self.joinable_addresses.subscribe()
    }

    /// Waits until the hall has gone on to releases that this one cannot work beside.
    pub(crate) async fn outdated(&self) {
        self.outdated.cancelled().await;
    }

    pub(crate) fn peers(&self) -> Vec<Peer> {
        lock(&self.peers).clone()
    }

    /// Gives a new room to the least loaded node, if that has less than `own_load`. A node that is
    /// full passes `None` as its load.
    pub(super) fn place_room(&self, own_load: Option<usize>) -> Location {
        let mut peers = lock(&self.peers);
        let least_loaded = peers
            .iter_mut()
            .filter(|peer| peer.is_reachable && peer.row.standing == NodeStanding::Open)
            // A room that this release's players ask for may be of a game that an older one lacks.
            .filter(|peer| peer.row.release >= RELEASE)
            .min_by_key(|peer| peer.load());
        match least_loaded {
            Some(peer) if own_load.is_none_or(|own| peer.load() < own) => {
                peer.rooms_sent += 1;
                Location::At(peer.row.address.clone())
            }
            _ => Location::Here,
        }
    }

    pub(super) fn locate(&self, held: &HeldLease) -> Location {
        if held.node == self.id {
            if held.is_inherited && !self.is_takeover_done(held.lease) {
                return Location::Moving;
            }
            return Location::Here;
        }

        let peers = lock(&self.peers);
        let holder = peers
            .iter()
            .find(|peer| peer.row.id == held.node && peer.is_reachable);
        match holder {
            Some(peer) => Location::At(peer.row.address.clone()),
            None => Location::Moving,
        }
    }

    fn is_takeover_done(&self, lease: Lease) -> bool {
        lock(&self.takeovers).get(&lease) == Some(&Takeover::Done)
    }
}
