//! A notice is what a host's order means for those who are connected, to whichever node.

use std::net::IpAddr;

use hordehall_shared::names::PlayerName;
use hordehall_shared::protocol::{Reason, ServerMessage};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::node::Node;
use crate::members::{Member, OnlineMembers};
use crate::rooms::Directory;
use crate::store::{Store, StoreError};

/// The nodes of a hall pass these to each other as JSON, so the names must not change.
#[derive(Serialize, Deserialize)]
pub(crate) enum Notice {
    Announce(String),
    /// Whoever has this folded name is disconnected, `unless` they have that key.
    DismissName {
        name: String,
        unless: Option<[u8; 32]>,
        why: String,
    },
    DismissAddress {
        address: IpAddr,
        why: String,
    },
    /// Whichever node has the room with this code closes it.
    CloseRoom(String),
}

impl Notice {
    pub(crate) fn dismiss_name(name: &PlayerName, unless: Option<[u8; 32]>, why: &str) -> Self {
        Self::DismissName {
            name: name.folded().into(),
            unless,
            why: why.into(),
        }
    }

    /// Carries the notice out on this server, and returns how many it has reached.
    pub(crate) fn apply(&self, online: &OnlineMembers, directory: &Directory) -> usize {
        match self {
            Self::CloseRoom(code) => close_room(directory, code),
            Self::Announce(text) => online.send_to_all(ServerMessage::Announcement(text.clone())),
            Self::DismissName { name, unless, why } => dismiss(online, why, |member| {
                member.name.folded() == name && Some(member.public_key) != *unless
            }),
            Self::DismissAddress { address, why } => {
                dismiss(online, why, |member| member.address.ip() == *address)
            }
        }
    }

    /// Has the hall's other nodes carry the notice out, at their next heartbeats.
    pub(crate) async fn post(&self, from: &Node, store: &Store) -> Result<(), StoreError> {
        store.post_notice(&from.id, json!(self).to_string()).await
    }
}

fn close_room(directory: &Directory, code: &str) -> usize {
    let Some(room) = code.parse().ok().and_then(|code| directory.find(code)) else {
        return 0;
    };
    // The room logs a failure itself.
    tokio::spawn(room.close());
    1
}

fn dismiss(online: &OnlineMembers, why: &str, is_meant: impl Fn(&Member) -> bool) -> usize {
    let mut meant = online.all();
    meant.retain(|presence| is_meant(&presence.member));
    for presence in &meant {
        presence.member.outbox.close(Reason::UNWELCOME.because(why));
    }
    meant.len()
}
