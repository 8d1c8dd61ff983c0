//! A server that has started says who can join it, and how.

use std::net::SocketAddr;

use hordehall_server::store::Database;
use hordehall_server::{Config, Relays, Server, network_addresses};
use hordehall_shared::address::{Invite, ServerAddress};

use super::output::{print_line, print_note};

/// This is as much of the configuration as a host is told of.
pub(super) struct Banner {
    has_password: bool,
    scheme: &'static str,
    public_address: Option<ServerAddress>,
    kept_in: String,
    relays: Option<Relays>,
}

impl Banner {
    pub(super) fn of(config: &Config) -> Self {
        let has_tls = config.settings.tls.is_some();
        Self {
            has_password: config.settings.password.is_some(),
            scheme: if has_tls { "wss" } else { "ws" },
            public_address: config.settings.public_address.clone(),
            kept_in: where_saves_are_kept(config),
            relays: config.internet.clone(),
        }
    }

    pub(super) fn print(self, server: &Server, internet_invite: Option<Invite>) {
        let address = server.addresses()[0];
        let public_address = self.public_address.as_ref();
        if self.relays.is_none() || !address.ip().is_loopback() || public_address.is_some() {
            print_note(who_can_join(address, public_address, self.has_password));
        }
        if let Some(relays) = &self.relays {
            print_note(format_args!(
                "Open to the internet through {relays}: anyone who has the invite{} can join.",
                proviso(self.has_password)
            ));
        }
        for invite in invites(server, self.public_address) {
            print_note(format_args!("Its invite for the network is {invite}"));
        }
        print_note(format_args!(
            "Saves are kept in {}. Ctrl-C stops the server.",
            self.kept_in
        ));
        for address in server.addresses() {
            print_line(format_args!("listening on {}://{address}", self.scheme));
        }
        if let Some(invite) = internet_invite {
            print_line(format_args!("invite: {invite}"));
        }
    }
}

fn where_saves_are_kept(config: &Config) -> String {
    match &config.database {
        Some(database) if *database != Database::from(&config.folder) => database.to_string(),
        _ => config.folder.path().display().to_string(),
    }
}

fn who_can_join(
    address: SocketAddr,
    public_address: Option<&ServerAddress>,
    has_password: bool,
) -> String {
    let places: Vec<String> = match public_address {
        Some(public_address) => vec![public_address.to_string()],
        None if address.ip().is_loopback() => {
            return "Only this computer can join; --lan opens the server to the network, and --internet to friends anywhere.".into();
        }
        None => places(address).iter().map(ToString::to_string).collect(),
    };
    if places.is_empty() {
        return "Open to the network, but this computer is not on one just now.".into();
    }

    format!(
        "Open to the network: anyone who can reach {}{} can join.",
        places.join(" or "),
        proviso(has_password)
    )
}

fn proviso(has_password: bool) -> &'static str {
    if has_password {
        " and knows the password"
    } else {
        ""
    }
}

/// Returns where other computers reach a server that listens here.
fn places(listening: SocketAddr) -> Vec<SocketAddr> {
    let ips = match listening.ip() {
        ip if ip.is_loopback() => Vec::new(),
        ip if ip.is_unspecified() => network_addresses(),
        ip => vec![ip],
    };
    let on_our_port = |ip| SocketAddr::new(ip, listening.port());
    ips.into_iter().map(on_our_port).collect()
}

fn invites(server: &Server, public_address: Option<ServerAddress>) -> Vec<Invite> {
    let addresses = match public_address {
        Some(address) => vec![address],
        None => {
            let places = places(server.addresses()[0]);
            places.into_iter().map(ServerAddress::from).collect()
        }
    };
    addresses
        .into_iter()
        .map(|address| address.with_own_key(server.own_fingerprint()))
        .map(Invite::to)
        .collect()
}
