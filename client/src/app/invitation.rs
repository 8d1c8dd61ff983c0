//! This module works out where friends can find the server that we are on.

use std::net::SocketAddr;

use hordehall_link::{Contact, ServerAddress};
use hordehall_server::admin::InviteKeys;
use hordehall_server::{Relays, network_addresses};
use hordehall_shared::address::Security;

use crate::screens::{Invitation, OwnServer};

/// This is all that decides how the server on this computer can be joined.
#[derive(Default)]
pub(super) struct Hosting {
    /// This is `None` while it listens for nobody but us.
    pub address: Option<SocketAddr>,
    pub is_announced: bool,
    pub keys: InviteKeys,
}

/// Returns the invitation to a server that is somewhere else.
pub(super) fn to_remote(server: Contact) -> Invitation {
    let description = match &server {
        Contact::Port(address) => format!("On the server at {address}"),
        Contact::Internet(address) => {
            format!("Found through {}", Relays::from(address.relay.clone()))
        }
    };
    Invitation {
        description,
        server: Some(server),
        own: None,
    }
}

/// The invite for the internet comes first, as it is good on the host's own network too.
pub(super) fn to_local(hosting: &Hosting) -> Invitation {
    let keys = &hosting.keys;
    let address = hosting.address.and_then(as_others_see_it);
    let on_port = match (address, &keys.guest_password) {
        (Some(address), _) if address.ip().is_loopback() => {
            format!("This computer only, port {}", address.port())
        }
        (Some(address), Some(password)) => format!("Open at {address}, password {password}"),
        (Some(address), None) => format!("Open to your network, at {address}"),
        (None, _) if hosting.address.is_some() => {
            "Hosting, but this computer is not on a network".into()
        }
        (None, _) => "On this computer".into(),
    };
    let is_on_network = address.is_some_and(|address| !address.ip().is_loopback());
    let for_invite = |address: SocketAddr| {
        let for_friends = ServerAddress::from(address);
        Contact::Port(if is_on_network {
            keys.added_to(for_friends)
        } else {
            for_friends.with_security(Security::Remembered)
        })
    };

    let mut own = OwnServer {
        is_on_lan: hosting.is_announced,
        is_at_relay: keys.internet.as_ref().map(|internet| internet.is_at_relay),
        can_withdraw: keys.internet.is_some() || is_on_network && keys.guest_password.is_some(),
        also_on_port: None,
    };
    let Some(internet) = &keys.internet else {
        return Invitation {
            description: on_port,
            server: address.map(for_invite),
            own: Some(own),
        };
    };

    own.also_on_port = is_on_network.then_some(on_port);
    let description = if internet.is_at_relay {
        format!("Open to the internet, through {}", internet.relays)
    } else {
        format!("Nobody can join yet: trying to reach {}", internet.relays)
    };
    Invitation {
        description,
        server: Some(internet.invite.server.clone()),
        own: Some(own),
    }
}

/// A server that listens on every address is found by this computer's first one on a network.
fn as_others_see_it(listening: SocketAddr) -> Option<SocketAddr> {
    if !listening.ip().is_unspecified() {
        return Some(listening);
    }
    let ip = *network_addresses().first()?;
    Some(SocketAddr::new(ip, listening.port()))
}

/// Points an invitation at another of a hall's nodes, if the one that it names has gone.
///
/// Any node leads to every room.
pub(super) fn keep_to_nodes(invitation: &mut Invitation, nodes: &[String]) {
    let Some(own) = &invitation.server else {
        return;
    };
    let usable: Vec<Contact> = nodes
        .iter()
        .filter_map(|node| own.fellow_node(node))
        .collect();

    if !usable.contains(own)
        && let Some(node) = usable.first()
    {
        *invitation = Invitation {
            own: invitation.own.take(),
            ..to_remote(node.clone())
        };
    }
}
