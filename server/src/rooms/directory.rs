//! Which rooms exist, under which codes, and what the lobby shows of each.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use hordehall_shared::names::{PlayerName, RoomCode};
use hordehall_shared::protocol::{Reason, Refusal, RoomSummary};
use serde::{Deserialize, Serialize};
use tokio::sync::{mpsc, watch};
use tokio_util::sync::CancellationToken;

use super::{Command, GameId, RoomHandle};
use crate::Limits;
use crate::gate::Address;
use crate::hall::{Hall, lock};
use crate::store::Lease;

#[derive(Default)]
pub(crate) struct Directory {
    rooms: Mutex<BTreeMap<RoomCode, Entry>>,
    /// The rooms of a hall's other nodes.
    elsewhere: Mutex<BTreeMap<RoomCode, Card>>,
    changed: watch::Sender<()>,
}

struct Entry {
    handle: RoomHandle,
    opened_by: Address,
    /// `None` until its first member is in.
    card: Option<Card>,
    /// The game with secrets that it is playing.
    playing: Option<GameId>,
    /// In a hall. With it, the means to stop the room should that be lost.
    lease: Option<(Lease, CancellationToken)>,
}

/// What the lobby knows of a room. Nodes pass these to each other, so new fields need defaults.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Card {
    summary: RoomSummary,
    /// The folded names of those whom it keeps a seat for.
    awaited: Vec<String>,
}

impl Card {
    fn as_listed_for(&self, viewer: Option<&PlayerName>) -> Option<RoomSummary> {
        let kept_for_you =
            viewer.is_some_and(|viewer| self.awaited.iter().any(|name| name == viewer.folded()));
        (kept_for_you || !self.summary.access.private).then(|| RoomSummary {
            kept_for_you,
            ..self.summary.clone()
        })
    }

    /// The room counts as one, and so does each person in it.
    pub(crate) fn load(&self) -> usize {
        1 + self.summary.players.len() + self.summary.spectators as usize
    }
}

fn check_space(
    rooms: &BTreeMap<RoomCode, Entry>,
    limits: Limits,
    by: Address,
) -> Result<(), Refusal> {
    if rooms.len() >= limits.rooms.0 {
        return Err(Reason::SERVER_FULL
            .because("This server has all the rooms that it can hold; join one of them."));
    }
    let most = limits.rooms_per_address.0;
    if !by.is_this_computer()
        && rooms.values().filter(|entry| entry.opened_by == by).count() >= most
    {
        return Err(Reason::OVER_LIMIT.because(format!(
            "This server keeps at most {most} rooms open for your address."
        )));
    }
    Ok(())
}

impl Directory {
    /// Whether `by` could open a room just now.
    pub(crate) fn check_space(&self, limits: Limits, by: Address) -> Result<(), Refusal> {
        check_space(&lock(&self.rooms), limits, by)
    }

    /// On this node.
    pub(crate) fn find(&self, code: RoomCode) -> Option<RoomHandle> {
        lock(&self.rooms)
            .get(&code)
            .map(|entry| entry.handle.clone())
    }

    pub(crate) fn is_listed(&self, code: RoomCode, viewer: &PlayerName) -> bool {
        let own = lock(&self.rooms)
            .get(&code)
            .and_then(|entry| entry.card.clone());
        let card = own.or_else(|| lock(&self.elsewhere).get(&code).cloned());
        card.is_some_and(|card| card.as_listed_for(Some(viewer)).is_some())
    }

    /// One at most, but for two that a crash has brought back from different moments.
    pub(crate) fn playing(&self, game: GameId) -> Vec<RoomHandle> {
        lock(&self.rooms)
            .values()
            .filter(|entry| entry.playing == Some(game))
            .map(|entry| entry.handle.clone())
            .collect()
    }

    /// The public rooms, and any that keeps a seat for `viewer`.
    pub(crate) fn list(&self, viewer: Option<&PlayerName>) -> Vec<RoomSummary> {
        self.in_whole_hall(|card| card.as_listed_for(viewer))
    }

    /// For the host.
    pub(crate) fn all(&self) -> Vec<RoomSummary> {
        self.in_whole_hall(|card| Some(card.summary.clone()))
    }

    fn in_whole_hall(&self, show: impl Fn(&Card) -> Option<RoomSummary>) -> Vec<RoomSummary> {
        let rooms = lock(&self.rooms);
        let elsewhere = lock(&self.elsewhere);
        let own = rooms
            .iter()
            .filter_map(|(code, entry)| Some((code, entry.card.as_ref()?)));
        elsewhere
            .iter()
            .chain(own)
            .collect::<BTreeMap<_, _>>()
            .into_values()
            .filter_map(show)
            .collect()
    }

    pub(crate) fn own_cards(&self) -> Vec<Card> {
        lock(&self.rooms)
            .values()
            .filter_map(|entry| entry.card.clone())
            .collect()
    }

    pub(crate) fn show_elsewhere(&self, cards: impl Iterator<Item = Card>) {
        let cards = cards
            .filter_map(|card| Some((card.summary.code.parse().ok()?, card)))
            .collect();
        let mut elsewhere = lock(&self.elsewhere);
        if std::mem::replace(&mut *elsewhere, cards) != *elsewhere {
            self.changed.send_replace(());
        }
    }

    pub(crate) fn leases(&self) -> Vec<(Lease, CancellationToken)> {
        lock(&self.rooms)
            .values()
            .filter_map(|entry| entry.lease.clone())
            .collect()
    }

    /// `None` if it has all the rooms that it may have. One that is still opening has its maker on the way.
    pub(crate) fn load(&self, limits: Limits) -> Option<usize> {
        let rooms = lock(&self.rooms);
        (rooms.len() < limits.rooms.0).then(|| {
            rooms
                .values()
                .map(|entry| entry.card.as_ref().map_or(2, Card::load))
                .sum()
        })
    }

    pub(crate) fn len(&self) -> usize {
        lock(&self.rooms).len()
    }

    /// Signals whenever [`Self::list`] has changed.
    pub(crate) fn changes(&self) -> watch::Receiver<()> {
        self.changed.subscribe()
    }
}

/// A room's place in the directory, which it loses on being dropped, by a panic too.
pub(super) struct Listing {
    hall: Arc<Hall>,
    code: RoomCode,
    handle: RoomHandle,
    lease: Option<Lease>,
    /// The server is stopping, or the room has moved to another node.
    pub stop: CancellationToken,
}

impl Listing {
    pub(super) fn new(
        hall: Arc<Hall>,
        by: Address,
        playing: Option<GameId>,
    ) -> Result<(Self, mpsc::Receiver<Command>), Refusal> {
        let mut rooms = lock(&hall.rooms.rooms);
        let limits = hall.policy.limits;
        if let Some((code, entry)) = rooms
            .iter()
            .find(|(_, entry)| playing.is_some() && entry.playing == playing)
        {
            let place = entry
                .card
                .as_ref()
                .and_then(|card| card.as_listed_for(None))
                .map_or_else(|| "a private room".into(), |_| format!("room {code}"));
            let text = format!(
                "That game is still being played, in {place}; the slot can be loaded once it is over."
            );
            return Err(Reason::STILL_BEING_PLAYED.because(text));
        }
        check_space(&rooms, limits, by)?;
        let mut code = RoomCode::random(&mut rand::rng());
        while rooms.contains_key(&code) {
            code = RoomCode::random(&mut rand::rng());
        }
        Ok(Self::enter(&hall, &mut rooms, code, by, playing))
    }

    /// Under its old code, whatever the limits. `None` while another room here has that.
    pub(super) fn recovered(
        hall: Arc<Hall>,
        code: RoomCode,
        playing: Option<GameId>,
    ) -> Option<(Self, mpsc::Receiver<Command>)> {
        let mut rooms = lock(&hall.rooms.rooms);
        (!rooms.contains_key(&code))
            .then(|| Self::enter(&hall, &mut rooms, code, Address::THIS_COMPUTER, playing))
    }

    fn enter(
        hall: &Arc<Hall>,
        rooms: &mut BTreeMap<RoomCode, Entry>,
        code: RoomCode,
        opened_by: Address,
        playing: Option<GameId>,
    ) -> (Self, mpsc::Receiver<Command>) {
        let (handle, queue) = RoomHandle::new(code);
        rooms.insert(
            code,
            Entry {
                handle: handle.clone(),
                opened_by,
                card: None,
                playing,
                lease: None,
            },
        );
        (
            Self {
                hall: hall.clone(),
                code,
                handle,
                lease: None,
                stop: hall.stopping.child_token(),
            },
            queue,
        )
    }

    pub(super) fn code(&self) -> RoomCode {
        self.code
    }

    pub(super) fn lease(&self) -> Option<Lease> {
        self.lease
    }

    pub(super) fn hold_under(&mut self, lease: Lease) {
        self.lease = Some(lease);
        if let Some(entry) = lock(&self.hall.rooms.rooms).get_mut(&self.code) {
            entry.lease = Some((lease, self.stop.clone()));
        }
    }

    pub(super) fn handle(&self) -> RoomHandle {
        self.handle.clone()
    }

    /// Its code stays taken until the listing is dropped.
    pub(super) fn hide(&self) {
        if let Some(entry) = lock(&self.hall.rooms.rooms).get_mut(&self.code) {
            entry.card = None;
            entry.playing = None;
        }
    }

    pub(super) fn show(
        &self,
        summary: RoomSummary,
        awaited: Vec<PlayerName>,
        playing: Option<GameId>,
    ) {
        if let Some(entry) = lock(&self.hall.rooms.rooms).get_mut(&self.code) {
            let card = Card {
                summary,
                awaited: awaited.iter().map(|name| name.folded().into()).collect(),
            };
            entry.playing = playing;
            if entry.card.replace(card) != entry.card {
                self.hall.rooms.changed.send_replace(());
            }
        }
    }
}

impl Drop for Listing {
    fn drop(&mut self) {
        lock(&self.hall.rooms.rooms).remove(&self.code);
        self.hall.rooms.changed.send_replace(());
        tracing::info!(room = %self.code, "closed");
    }
}
