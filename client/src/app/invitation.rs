//! This module works out where friends can find the server that we are on.

use std::net::SocketAddr;

use hordehall_link::ServerAddress;
use hordehall_server::admin::control::InviteKeys;
use hordehall_server::network_addresses;
use hordehall_shared::address::Security;

use crate::screens::Invitation;

/// Returns the invitation to a server that is somewhere else.
pub(super) fn to_remote(address: ServerAddress) -> Invitation {
    Invitation {
        description: format!("On the server at {address}"),
        address: Some(address),
        port_to_open: None,
    }
}

/// Returns the invitation to this computer's server, which is `hosted_at` an address or not at all.
pub(super) fn to_local(
    hosted_at: Option<SocketAddr>,
    port_to_open: Option<u16>,
    keys: &InviteKeys,
) -> Invitation {
    let address = hosted_at.and_then(as_others_see_it);
    let description = match (address, &keys.guest_password) {
        (Some(address), _) if address.ip().is_loopback() => {
            format!("Only this computer can join, at {address}")
        }
        (Some(address), Some(password)) => format!("Open at {address}, password {password}"),
        (Some(address), None) => format!("Open to your network, at {address}"),
        (None, _) if hosted_at.is_some() => "Hosting, but this computer is not on a network".into(),
        (None, _) => "On this computer".into(),
    };

    let for_invite = |address: SocketAddr| {
        let for_friends = ServerAddress::from(address);
        if address.ip().is_loopback() {
            for_friends.with_security(Security::Remembered)
        } else {
            keys.added_to(for_friends)
        }
    };
    Invitation {
        description,
        address: address.map(for_invite),
        port_to_open,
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
    let Some(own) = &invitation.address else {
        return;
    };
    let usable: Vec<ServerAddress> = nodes
        .iter()
        .filter_map(|node| own.fellow_node(node))
        .collect();

    if !usable.contains(own)
        && let Some(node) = usable.first()
    {
        *invitation = Invitation {
            port_to_open: invitation.port_to_open,
            ..to_remote(node.clone())
        };
    }
}
