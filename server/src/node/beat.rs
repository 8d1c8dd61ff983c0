//! A node's round, twice a second: renew, read the others, take over what is free, let go of what is lost.

use std::sync::Arc;

use tokio::time::{Instant, sleep, timeout};

use super::{BEAT, LEASE, Node, PROMPT, Peer};
use crate::hall::{Hall, lock};
use crate::store::{NodeLine, Standing, StoreError};
use crate::{admin, rooms};

pub(crate) struct Beat {
    hall: Arc<Hall>,
    node: Arc<Node>,
    /// Empty until the node listens.
    address: String,
    /// `None` after a failure.
    line: Option<NodeLine>,
    /// The first and the latest of the renewals that have followed each other without a gap.
    run: Option<(Instant, Instant)>,
    shown: String,
    last_notice: i64,
}

impl Beat {
    /// Enters the node in the hall, so that the leases that it takes stand.
    pub(crate) async fn enrol(hall: Arc<Hall>, node: Arc<Node>) -> Result<Self, StoreError> {
        let mut line = hall.store.node_line(&node.id).await?;
        let mut last_notice = 0;
        line.renew("", Standing::Leaving, None).await?;
        // They are from before its time.
        line.notices(&mut last_notice).await?;
        Ok(Self {
            hall,
            node,
            address: String::new(),
            line: Some(line),
            run: None,
            shown: String::new(),
            last_notice,
        })
    }

    /// Returns after the first beat. The rest go on until the server's rooms have all been saved and closed.
    pub(crate) async fn start(mut self, address: String) {
        self.address = address;
        self.beat().await;
        self.hall.tasks.clone().spawn(async move {
            let stopping = self.hall.stopping.clone();
let dismissed = self.hall.dismissed.clone();
            loop {
                tokio::select! {
                    biased;
                    () = dismissed.cancelled() => break,
                    () = stopping.cancelled(), if !stopping.is_cancelled() => {}
                    () = sleep(BEAT) => {}
                }
                self.beat().await;
            }
            if !matches!(timeout(PROMPT, async { self.take_line().await?.leave().await }).await, Ok(Ok(()))) {
                tracing::warn!("the hall was not told that this node has left, so its rooms wait for their leases to run out");
            }
        });
    }

    async fn take_line(&mut self) -> Result<NodeLine, StoreError> {
        match self.line.take() {
            Some(line) => Ok(line),
            None => self.hall.store.node_line(&self.node.id).await,
        }
    }

    async fn beat(&mut self) {
        let outcome = timeout(PROMPT, self.round())
            .await
            .unwrap_or(Err(sqlx::Error::PoolTimedOut.into()));
        if outcome.is_err() {
            self.run = None;
        }
        if self
            .node
            .is_away
            .send_if_modified(|away| std::mem::replace(away, outcome.is_err()) != *away)
        {
            match outcome {
                Ok(()) => tracing::info!("the database is back"),
                Err(error) => tracing::error!(%error, "the database is away"),
            }
        }
        self.node.news.notify_waiters();
    }

    async fn round(&mut self) -> Result<(), StoreError> {
        let mut line = self.take_line().await?;
        if line.is_outdated().await? {
            self.node.outdated.cancel();
        }
        let is_steady = self.renew(&mut line).await?;
        let sharers = self.read_peers(&mut line).await?;
        if self.standing() != Standing::Leaving {
            line.take_over(is_steady.then_some(LEASE), sharers).await?;
        }
        self.settle_leases(&mut line).await?;
        for notice in line.notices(&mut self.last_notice).await? {
            admin::heed(&self.hall, &notice);
        }
        self.line = Some(line);
        Ok(())
    }

    fn standing(&self) -> Standing {
        if self.hall.stopping.is_cancelled() || self.node.outdated.is_cancelled() {
            Standing::Leaving
        } else if self.hall.rooms.load(self.hall.policy.limits).is_some() {
            Standing::Open
        } else {
            Standing::Full
        }
    }

    /// Returns whether the database has been there for a whole lease. Until then, a node that has not
    /// renewed may only have had no way to.
    async fn renew(&mut self, line: &mut NodeLine) -> Result<bool, StoreError> {
        let cards = serde_json::json!(self.hall.rooms.own_cards()).to_string();
        let changed = (cards != self.shown || self.run.is_none()).then_some(&*cards);
        line.renew(&self.address, self.standing(), changed).await?;
        let now = Instant::now();
        let since = self
            .run
            .filter(|&(_, latest)| now - latest < PROMPT)
            .map_or(now, |(first, _)| first);
        self.run = Some((since, now));
        self.shown = cards;
        Ok(now - since >= LEASE)
    }

    /// Returns how many nodes can be joined.
    async fn read_peers(&mut self, line: &mut NodeLine) -> Result<usize, StoreError> {
        let known = self.node.peers();
        let mut peers = Vec::new();
        let mut addresses = Vec::new();
        for row in line.nodes(LEASE).await? {
            let same = known.iter().find(|peer| {
                (&peer.row.id, peer.row.cards_version) == (&row.id, row.cards_version)
            });
            let (cards, sent) = match same {
                Some(peer) => (peer.cards.clone(), peer.sent.saturating_sub(1)),
                None => (
                    line.cards_of(&row.id)
                        .await?
                        .and_then(|json| serde_json::from_str(&json).ok())
                        .unwrap_or_default(),
                    0,
                ),
            };
            let is_up = row.standing != Standing::Leaving && row.unseen_for < PROMPT;
            addresses.extend(is_up.then(|| row.address.clone()));
            let is_reachable = is_up && row.address != self.address;
            peers.push(Peer {
                row,
                cards,
                sent,
                is_reachable,
            });
        }
        let others = peers.iter().filter(|peer| peer.row.id != self.node.id);
        self.hall
            .rooms
            .show_elsewhere(others.flat_map(|peer| peer.cards.iter().cloned()));
        *lock(&self.node.peers) = peers;
        addresses.dedup();
        let count = addresses.len();
        self.node
            .addresses
            .send_if_modified(|told| std::mem::replace(told, addresses) != *told);
        Ok(count)
    }

    async fn settle_leases(&mut self, line: &mut NodeLine) -> Result<(), StoreError> {
        // In this order, so that a room that opens meanwhile is not taken for a lost one.
        let running = self.hall.rooms.leases();
        let held = line.holdings().await?;
        let is_held = |lease| held.iter().any(|holding| holding.lease == lease);
        for (_, stop) in running.into_iter().filter(|&(lease, _)| !is_held(lease)) {
            stop.cancel();
        }

        let mut inherited = lock(&self.node.inherited);
        inherited.retain(|&lease, _| is_held(lease));
        for lease in held
            .iter()
            .filter(|holding| holding.is_inherited)
            .map(|holding| holding.lease)
        {
            inherited.entry(lease).or_insert_with(|| {
                let hall = self.hall.clone();
                let node = self.node.clone();
                self.hall.open_rooms.spawn(async move {
                    rooms::inherit(&hall, lease).await;
                    lock(&node.inherited).insert(lease, true);
                    node.news.notify_waiters();
                });
                false
            });
        }
        Ok(())
    }
}
