//! This is a small internet: a relay in the middle, and a host and a guest behind a NAT each.
//!
//! The test itself is the guest's computer.

use std::process::Command;

use hordehall_link::{ConnectError, Contact, Identity, Invite, Keys, KnockError, Link};
use hordehall_tests::network::Computer;
use hordehall_tests::{Client, Process, command, eventually};
use tempfile::TempDir;

pub(super) const RELAY: &str = "http://203.0.113.1:7421";

pub(super) struct World {
    pub middle: Computer,
    pub guests_router: Computer,
    pub hosts_router: Computer,
    pub host: Computer,
    pub relay: Process,
    pub server: Process,
    /// This is the word that the server has printed.
    pub invite: String,
    pub folder: TempDir,
}

impl World {
    pub(super) async fn new() -> Self {
        Self::with_settings("").await
    }

    /// Returns once the host can be found.
    pub(super) async fn with_settings(settings: &str) -> Self {
        let middle = Computer::start();
        middle.run("ip address add 203.0.113.1/32 dev lo");
        let guests_router = home_router(&middle, "198.51.100");
        let hosts_router = home_router(&middle, "192.0.2");
        let host = Computer::start();
        host.plug_into(&hosts_router, "192.168.1");
        Computer::THIS.plug_into(&guests_router, "192.168.2");

        let folder = TempDir::new().unwrap();
        let settings = format!("internet = true\nrelay = '{RELAY}'\n{settings}");
        std::fs::write(folder.path().join("server.toml"), settings).unwrap();
        let relay = start_relay(&middle);
        let (server, invite) = start_server(&host, &folder, "");
        let world = Self {
            middle,
            guests_router,
            hosts_router,
            host,
            relay,
            server,
            invite,
            folder,
        };
        drop(connect_once_found(&world.contact(), world.identity("Ada")).await);
        world
    }

    pub(super) fn restart_relay(&mut self) {
        self.relay = start_relay(&self.middle);
    }

    /// Returns the invite that it prints now.
    pub(super) fn restart_server(&mut self) -> String {
        let (server, invite) = start_server(&self.host, &self.folder, "");
        self.server = server;
        invite
    }

    pub(super) fn contact(&self) -> Contact {
        contact_in(&self.invite)
    }

    pub(super) fn identity(&self, name: &str) -> Identity {
        identity_in(&self.folder, name)
    }

    pub(super) async fn guest(&self, name: &str) -> Client {
        Client::connect(self.contact(), self.identity(name)).await
    }

    pub(super) async fn failure(&self, contact: Contact, name: &str) -> ConnectError {
        let connected = Link::connect(contact, self.identity(name)).await;
        connected.map(drop).unwrap_err()
    }

    pub(super) fn admin(&self, order: &str) -> Command {
        let mut admin = command("hordehall-server", &format!("admin {order}"));
        self.host
            .command(admin.arg("--data").arg(self.folder.path()))
    }

    /// Gives an order that must succeed, and returns the answer.
    pub(super) fn order(&self, order: &str) -> String {
        let answer = hordehall_tests::json_output(&mut self.admin(order));
        answer["message"].as_str().unwrap().into()
    }
}

pub(super) fn home_router(middle: &Computer, subnet: &str) -> Computer {
    let router = Computer::start();
    router.plug_into(middle, subnet);
    router.become_nat();
    router
}

fn start_relay(computer: &Computer) -> Process {
    let relay = command("hordehall-server", "relay --listen 203.0.113.1:7421");
    Process::spawn_until_line(&mut computer.command(&relay), "listening on").0
}

pub(super) fn start_server(host: &Computer, data: &TempDir, options: &str) -> (Process, String) {
    let mut server = command("hordehall-server", options);
    server.arg("--data").arg(data.path());
    Process::spawn_until_line(&mut host.command(&server), "invite: ")
}

pub(super) fn contact_in(text: &str) -> Contact {
    text.parse::<Invite>().unwrap().server
}

/// Each name has a key of its own.
pub(super) fn identity_in(folder: &TempDir, name: &str) -> Identity {
    let keys = Keys::open(&folder.path().join(name)).unwrap();
    let claimed = keys.claim_like(&"Test".parse().unwrap()).unwrap();
    claimed.alias(name.parse().unwrap())
}

/// A server prints its invite before it has reached its relay.
pub(super) async fn connect_once_found(contact: &Contact, identity: Identity) -> Link {
    eventually("the host to reach its relay", async || match Link::connect(
        contact.clone(),
        identity.clone(),
    )
    .await
    {
        Err(ConnectError::Internet(KnockError::HostAway)) => None,
        outcome => Some(outcome.unwrap()),
    })
    .await
}
