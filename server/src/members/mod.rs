//! A member is a connected player who has proved their name. Every layer above reaches them
//! through their outbox, and so never touches a socket.

mod online;
mod outbox;
mod progress;

use hordehall_shared::names::PlayerName;
use hordehall_shared::protocol::REVISION;

use crate::address::ClientAddress;
use crate::ids::ConnectionId;
pub(crate) use online::OnlineMembers;
pub(crate) use outbox::{Encoded, Outbox, OutboxReceiver, Press};
use progress::MemberProgress;

#[derive(Clone)]
pub(crate) struct Member {
    pub id: ConnectionId,
    pub name: PlayerName,
    pub public_key: [u8; 32],
    pub address: ClientAddress,
    pub outbox: Outbox,
    /// This is the id of one of the roles that a game offers.
    pub preferred_role: Option<String>,
    /// Their client speaks this revision of the protocol.
    pub revision: u32,
    pub progress: MemberProgress,
}

impl Member {
    pub(crate) fn new(
        name: PlayerName,
        public_key: [u8; 32],
        address: ClientAddress,
        outbox: Outbox,
    ) -> Self {
        Self {
            id: ConnectionId::next(),
            name,
            public_key,
            address,
            outbox,
            preferred_role: None,
            revision: REVISION,
            progress: MemberProgress::default(),
        }
    }

    /// Makes a member on this computer, and the means to read what they are sent.
    #[cfg(test)]
    pub(crate) fn for_test(name: &str) -> (Self, OutboxReceiver) {
        let (outbox, receiver) = Outbox::new();
        let name = name.parse().unwrap();
        let member = Self::new(name, rand::random(), ClientAddress::THIS_COMPUTER, outbox);
        (member, receiver)
    }
}
