//! This module keeps the list of who is connected to this server, and which room each is in.

use std::collections::BTreeMap;
use std::sync::Mutex;

use hordehall_shared::names::{PlayerName, RoomCode};
use hordehall_shared::protocol::{Reason, ServerMessage};

use super::{Encoded, Member};
use crate::sync::lock;

#[derive(Default)]
pub(crate) struct OnlineMembers {
    by_folded_name: Mutex<BTreeMap<String, Presence>>,
}

#[derive(Clone)]
pub(crate) struct Presence {
    pub member: Member,
    pub room: Option<RoomCode>,
}

impl OnlineMembers {
    /// A player has one connection. The newer wins, as the older may be dead without our knowing.
    pub(crate) fn add(&self, member: &Member) {
        let presence = Presence {
            member: member.clone(),
            room: None,
        };
        let mut online = lock(&self.by_folded_name);
        if let Some(older) = online.insert(member.name.folded().into(), presence) {
            let text = format!("{} has connected from somewhere else.", member.name);
            older.member.outbox.close(Reason::REPLACED.because(text));
        }
    }

    /// Does nothing if a newer connection has replaced this one.
    pub(crate) fn remove(&self, member: &Member) {
        let mut online = lock(&self.by_folded_name);
        if let Some(presence) = online.get(member.name.folded())
            && presence.member.id == member.id
        {
            online.remove(member.name.folded());
        }
    }

    /// Does nothing if a newer connection has replaced this one.
    pub(crate) fn set_room(&self, member: &Member, room: Option<RoomCode>) {
        let mut online = lock(&self.by_folded_name);
        if let Some(presence) = online.get_mut(member.name.folded())
            && presence.member.id == member.id
        {
            presence.room = room;
        }
    }

    /// Does nothing if that player is not connected.
    pub(crate) fn send_to(&self, name: &PlayerName, message: ServerMessage) {
        if let Some(presence) = lock(&self.by_folded_name).get(name.folded()) {
            presence.member.outbox.send(message);
        }
    }

    /// Returns how many it has been sent to.
    pub(crate) fn send_to_all(&self, message: ServerMessage) -> usize {
        let message = Encoded::from(message);
        let online = lock(&self.by_folded_name);
        for presence in online.values() {
            presence.member.outbox.send(message.clone());
        }
        online.len()
    }

    pub(crate) fn find(&self, name: &PlayerName) -> Option<Member> {
        let online = lock(&self.by_folded_name);
        Some(online.get(name.folded())?.member.clone())
    }

    pub(crate) fn all(&self) -> Vec<Presence> {
        lock(&self.by_folded_name).values().cloned().collect()
    }

    pub(crate) fn count(&self) -> usize {
        lock(&self.by_folded_name).len()
    }
}
