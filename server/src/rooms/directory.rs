//! The directory knows which rooms exist, under which codes, and what the lobby shows of each.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex};

use hordehall_shared::names::{PlayerName, RoomCode};
use hordehall_shared::protocol::{Reason, Refusal, RoomSummary};
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;

use super::card::RoomCard;
use super::card_index::{CardChange, CardIndex, Holder, Page};
use super::handle::{CommandQueue, RoomHandle};
use crate::address::ClientAddress;
use crate::settings::Limits;
use crate::store::Lease;
use crate::sync::lock;

type Entries = BTreeMap<RoomCode, Entry>;

pub(crate) struct Directory {
    max_rooms: usize,
    max_rooms_per_address: usize,
    stopping: CancellationToken,
    /// These are this server's rooms. Whoever takes both locks takes this one first.
    local: Mutex<Entries>,
    /// This has the cards of those, and of the rooms on a hall's other nodes.
    index: Mutex<CardIndex>,
    /// A new room under one of these codes would write over an autosave that could not be read.
    reserved: Mutex<BTreeSet<RoomCode>>,
    changed: watch::Sender<()>,
}

struct Entry {
    handle: RoomHandle,
    opened_by: ClientAddress,
    /// This is `None` until the room's first member is in.
    card: Option<Arc<RoomCard>>,
    /// Only a room in a hall has a lease.
    leased: Option<LeasedRoom>,
}

#[derive(Clone)]
pub(crate) struct LeasedRoom {
    pub lease: Lease,
    /// This stops the room, should its lease be lost.
    pub stop: CancellationToken,
}

impl Directory {
    pub(crate) fn new(limits: &Limits, stopping: CancellationToken) -> Self {
        Self {
            max_rooms: limits.rooms.0,
            max_rooms_per_address: limits.rooms_per_address.0,
            stopping,
            local: Mutex::default(),
            index: Mutex::default(),
            reserved: Mutex::default(),
            changed: watch::Sender::default(),
        }
    }

    /// Looks for a room on this server only.
    pub(crate) fn find(&self, code: RoomCode) -> Option<RoomHandle> {
        let local = lock(&self.local);
        Some(local.get(&code)?.handle.clone())
    }

    pub(crate) fn card(&self, code: RoomCode) -> Option<Arc<RoomCard>> {
        lock(&self.index).card(code).cloned()
    }

    pub(crate) fn is_listed(&self, code: RoomCode, viewer: &PlayerName) -> bool {
        let card = self.card(code);
        card.is_some_and(|card| card.listed_for(Some(viewer)).is_some())
    }

    /// Returns so many of the whole hall's public rooms, and any that keep a seat for `viewer`.
    pub(crate) fn page(&self, from: RoomCode, length: usize, viewer: Option<&PlayerName>) -> Page {
        lock(&self.index).page(from, length, viewer)
    }

    /// Returns every room, the private ones too, for the host.
    pub(crate) fn list_all(&self) -> Vec<RoomSummary> {
        let cards = lock(&self.index).all();
        cards.iter().map(|card| card.summary().clone()).collect()
    }

    /// The receiver signals whenever a page may have changed.
    pub(crate) fn changes(&self) -> watch::Receiver<()> {
        self.changed.subscribe()
    }

    pub(crate) fn local_count(&self) -> usize {
        lock(&self.local).len()
    }

    pub(crate) fn local_cards(&self) -> BTreeMap<RoomCode, Arc<RoomCard>> {
        let local = lock(&self.local);
        let entries = local.iter();
        entries
            .filter_map(|(&code, entry)| Some((code, entry.card.clone()?)))
            .collect()
    }

    /// Returns `None` if this server has all the rooms that it may have.
    pub(crate) fn local_load(&self) -> Option<usize> {
        let local = lock(&self.local);
        if local.len() >= self.max_rooms {
            return None;
        }
        let loads = local.values().map(|entry| match &entry.card {
            Some(card) => card.load(),
            None => RoomCard::LOAD_WHILE_OPENING,
        });
        Some(loads.sum())
    }

    pub(crate) fn leased_rooms(&self) -> Vec<LeasedRoom> {
        let local = lock(&self.local);
        local
            .values()
            .filter_map(|entry| entry.leased.clone())
            .collect()
    }

    /// Forgets all cards of the holders that are `gone`, and then makes the changes.
    pub(crate) fn update_cards(&self, gone: &[Holder], changes: Vec<CardChange>) {
        if gone.is_empty() && changes.is_empty() {
            return;
        }
        let mut index = lock(&self.index);
        if !gone.is_empty() {
            index.forget(gone);
        }
        for change in changes {
            index.apply(change);
        }
        drop(index);
        self.changed.send_replace(());
    }

    fn set_local_card(&self, code: RoomCode, card: Option<Arc<RoomCard>>) {
        if let Some(entry) = lock(&self.local).get_mut(&code)
            && entry.card != card
        {
            entry.card.clone_from(&card);
            let holder = Holder::ThisServer;
            self.update_cards(&[], vec![CardChange { holder, code, card }]);
        }
    }

    fn check_space(&self, local: &Entries, opener: ClientAddress) -> Result<(), Refusal> {
        if local.len() >= self.max_rooms {
            let text = "This server has all the rooms that it can hold; join one of them.";
            return Err(Reason::SERVER_FULL.because(text));
        }
        if opener.is_this_computer() {
            return Ok(());
        }

        let most = self.max_rooms_per_address;
        let theirs = local.values().filter(|entry| entry.opened_by == opener);
        if theirs.count() >= most {
            let text = format!("This server keeps at most {most} rooms open for your address.");
            return Err(Reason::OVER_LIMIT.because(text));
        }
        Ok(())
    }

    pub(super) fn reserve(&self, code: RoomCode) {
        lock(&self.reserved).insert(code);
    }

    /// Adds a new room under a code that is free on this server.
    pub(super) fn add(
        self: &Arc<Self>,
        opener: ClientAddress,
    ) -> Result<(Listing, CommandQueue), Refusal> {
        let mut local = lock(&self.local);
        self.check_space(&local, opener)?;

        let rooms = lock(&self.index).len().max(local.len());
        let mut code = RoomCode::random(&mut rand::rng(), rooms);
        while local.contains_key(&code) || lock(&self.reserved).contains(&code) {
            code = RoomCode::random(&mut rand::rng(), rooms);
        }
        Ok(self.insert(&mut local, code, opener))
    }

    /// Adds a room under its old code, whatever the limits. Returns `None` while another room here
    /// has that code.
    pub(super) fn add_recovered(
        self: &Arc<Self>,
        code: RoomCode,
        opener: ClientAddress,
    ) -> Option<(Listing, CommandQueue)> {
        let mut local = lock(&self.local);
        if local.contains_key(&code) {
            return None;
        }
        Some(self.insert(&mut local, code, opener))
    }

    fn insert(
        self: &Arc<Self>,
        local: &mut Entries,
        code: RoomCode,
        opened_by: ClientAddress,
    ) -> (Listing, CommandQueue) {
        let (handle, queue) = RoomHandle::new(code);
        let entry = Entry {
            handle: handle.clone(),
            opened_by,
            card: None,
            leased: None,
        };
        local.insert(code, entry);

        let listing = Listing {
            directory: self.clone(),
            handle,
            opened_by,
            lease: None,
            stop: self.stopping.child_token(),
        };
        (listing, queue)
    }
}

/// This is a room's entry in the directory. Dropping it, by a panic too, removes the entry.
pub(super) struct Listing {
    directory: Arc<Directory>,
    handle: RoomHandle,
    pub opened_by: ClientAddress,
    lease: Option<Lease>,
    /// This is cancelled when the server is stopping, or the room has moved to another node.
    pub stop: CancellationToken,
}

impl Listing {
    pub(super) fn code(&self) -> RoomCode {
        self.handle.code()
    }

    pub(super) fn handle(&self) -> RoomHandle {
        self.handle.clone()
    }

    pub(super) fn lease(&self) -> Option<Lease> {
        self.lease
    }

    pub(super) fn set_lease(&mut self, lease: Lease) {
        self.lease = Some(lease);
        if let Some(entry) = lock(&self.directory.local).get_mut(&self.code()) {
            let stop = self.stop.clone();
            entry.leased = Some(LeasedRoom { lease, stop });
        }
    }

    pub(super) fn show(&self, card: RoomCard) {
        self.directory
            .set_local_card(self.code(), Some(card.into()));
    }

    /// The room's code stays taken until the listing is dropped.
    pub(super) fn hide(&self) {
        self.directory.set_local_card(self.code(), None);
    }
}

impl Drop for Listing {
    fn drop(&mut self) {
        self.hide();
        lock(&self.directory.local).remove(&self.code());
        tracing::info!(room = %self.code(), "closed");
    }
}
