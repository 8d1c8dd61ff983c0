//! This server as one node of a hall: what it knows of the others, and where a room is or should go.
//!
//! Nodes never talk to each other. Each one's `beat` writes to PostgreSQL and reads what the others wrote.

mod beat;

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::time::Duration;

use hordehall_shared::protocol::{Reason, Refusal};
use tokio::sync::{Notify, watch};
use tokio_util::sync::CancellationToken;

use crate::hall::lock;
use crate::rooms::Card;
use crate::store::{Holding, Lease, NodeRow, Standing};
pub(crate) use beat::Beat;

/// How often a node renews its leases and looks at the others.
const BEAT: Duration = Duration::from_millis(500);
/// Nobody is sent to a node that has not renewed for this long.
const PROMPT: Duration = Duration::from_secs(3);
/// After this long its rooms are taken over.
const LEASE: Duration = Duration::from_secs(8);

pub(crate) const AWAY: &str = "The hall's database is away, so nothing can be saved just now.";

pub(crate) fn stalled() -> Refusal {
    Reason::STORE_FAILED.because(format!(
        "{AWAY} The table goes on by itself when it is back."
    ))
}

pub(crate) struct Node {
    /// New with each process.
    pub id: String,
    /// Whether the latest beat has failed.
    pub is_away: watch::Sender<bool>,
    /// Of all the nodes that can be joined, for clients.
    pub addresses: watch::Sender<Vec<String>>,
    /// The hall has gone on to releases that this one cannot work beside.
    pub outdated: CancellationToken,
    /// Rung after each beat, and when a room has been brought back.
    pub news: Notify,
    /// This node too.
    peers: Mutex<Vec<Peer>>,
    /// The leases that it has taken over, and whether it has done what it can to bring each room back.
    inherited: Mutex<BTreeMap<Lease, bool>>,
}

#[derive(Clone)]
pub(crate) struct Peer {
    pub row: NodeRow,
    pub cards: Vec<Card>,
    /// Rooms that we have sent it since its cards last changed.
    sent: usize,
    /// Whether players can be sent there. Never this node, nor one that had its address before it.
    is_reachable: bool,
}

impl Peer {
    /// Its rooms and the people in them. A room that was sent there has one person.
    fn load(&self) -> usize {
        self.cards.iter().map(Card::load).sum::<usize>() + 2 * self.sent
    }
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Whereabouts {
    Here,
    At(String),
    /// Its node is gone or going, and no other has it yet.
    Moving,
}

impl Node {
    pub(crate) fn new() -> Self {
        Self {
            id: hex::encode(rand::random::<[u8; 8]>()),
            is_away: watch::Sender::default(),
            addresses: watch::Sender::default(),
            outdated: CancellationToken::new(),
            news: Notify::new(),
            peers: Mutex::default(),
            inherited: Mutex::default(),
        }
    }

    pub(crate) fn peers(&self) -> Vec<Peer> {
        lock(&self.peers).clone()
    }

    /// The address of the least loaded node, if that has less than `own_load`. `None` is a node that is full.
    pub(crate) fn place(&self, own_load: Option<usize>) -> Option<String> {
        let mut peers = lock(&self.peers);
        let open = peers
            .iter_mut()
            .filter(|peer| peer.is_reachable && peer.row.standing == Standing::Open);
        let best = open
            .min_by_key(|peer| peer.load())
            .filter(|best| own_load.is_none_or(|own| best.load() < own))?;
        best.sent += 1;
        Some(best.row.address.clone())
    }

    pub(crate) fn whereabouts(&self, held: &Holding) -> Whereabouts {
        if held.node == self.id {
            let is_back =
                !held.is_inherited || lock(&self.inherited).get(&held.lease) == Some(&true);
            return if is_back {
                Whereabouts::Here
            } else {
                Whereabouts::Moving
            };
        }
        let peers = lock(&self.peers);
        let holder = peers
            .iter()
            .find(|peer| peer.row.id == held.node && peer.is_reachable);
        holder.map_or(Whereabouts::Moving, |peer| {
            Whereabouts::At(peer.row.address.clone())
        })
    }
}
