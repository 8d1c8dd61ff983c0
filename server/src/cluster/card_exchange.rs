//! At each heartbeat a node writes the cards of its own rooms that have changed, and reads those of
//! the others. What stays the same costs the hall nothing.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use hordehall_shared::names::RoomCode;
use serde_json::json;

use crate::rooms::{CardChange, Directory, Holder, RoomCard};
use crate::store::{NodeConnection, NodeRecord, Occupancy, StoreError};

/// A node's versions begin after this one.
const NO_VERSION: i64 = 0;
/// This is half as long as a closed room's row is kept.
const MAX_GAP: Duration = Duration::from_secs(30);

#[derive(Default)]
pub(super) struct CardExchange {
    /// The database has these cards of ours. With `None`, it is not known what it has.
    published: BTreeMap<RoomCode, Option<Arc<RoomCard>>>,
    /// Each other node's cards have been read up to this version.
    read: BTreeMap<Arc<str>, i64>,
    /// This clock goes on while the computer is suspended.
    last_read: Option<SystemTime>,
    is_reading_afresh: bool,
}

impl CardExchange {
    /// After a long gap, rows that were never read may be gone, and so may our own.
    pub(super) fn start_afresh_if_out_of_touch(&mut self) {
        let gap = self.last_read.and_then(|at| at.elapsed().ok());
        if gap.is_some_and(|gap| gap < MAX_GAP) {
            return;
        }
        for card in self.published.values_mut() {
            *card = None;
        }
        self.is_reading_afresh = true;
    }

    pub(super) async fn publish(
        &mut self,
        db: &mut NodeConnection,
        directory: &Directory,
    ) -> Result<(), StoreError> {
        let cards = directory.local_cards();
        let mut changes = BTreeMap::new();
        for (&code, card) in &cards {
            let published = self.published.entry(code).or_default();
            if published.as_ref() != Some(card) {
                *published = None;
                changes.insert(code.to_string(), Some(card));
            }
        }
        let closed = self
            .published
            .keys()
            .filter(|code| !cards.contains_key(code));
        changes.extend(closed.map(|code| (code.to_string(), None)));
        if changes.is_empty() {
            return Ok(());
        }

        let occupancy = Occupancy {
            rooms: cards.len(),
            people: cards.values().map(|card| card.people()).sum(),
        };
        db.publish_cards(&json!(changes).to_string(), occupancy)
            .await?;
        self.published = cards
            .into_iter()
            .map(|(code, card)| (code, Some(card)))
            .collect();
        Ok(())
    }

    /// Brings the directory up to the cards of these nodes, and forgets those of any other.
    pub(super) async fn read(
        &mut self,
        db: &mut NodeConnection,
        directory: &Directory,
        others: &[&NodeRecord],
    ) -> Result<(), StoreError> {
        let mut versions = BTreeMap::new();
        let mut behind = BTreeMap::new();
        for node in others {
            let known = self
                .read
                .get(node.id.as_str())
                .filter(|_| !self.is_reading_afresh);
            let known = known.copied().unwrap_or(NO_VERSION);
            if known != node.cards_version {
                behind.insert(node.id.as_str(), known);
            }
            versions.insert(Arc::<str>::from(node.id.as_str()), node.cards_version);
        }

        let mut rows = Vec::new();
        if !behind.is_empty() {
            rows = db.cards_since(&behind).await?;
        }
        let changes = rows.into_iter().filter_map(|row| {
            let (node, _) = versions.get_key_value(row.node.as_str())?;
            Some(CardChange {
                holder: Holder::Node(node.clone()),
                code: row.code.parse().ok()?,
                // A card that cannot be read counts as none.
                card: row.card.and_then(|json| serde_json::from_str(&json).ok()),
            })
        });

        let is_stale = |node: &&Arc<str>| self.is_reading_afresh || !versions.contains_key(*node);
        let stale = self.read.keys().filter(is_stale).cloned().map(Holder::Node);
        directory.update_cards(&stale.collect::<Vec<_>>(), changes.collect());
        self.read = versions;
        self.last_read = Some(SystemTime::now());
        self.is_reading_afresh = false;
        Ok(())
    }
}
