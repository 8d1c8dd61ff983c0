//! A host is a player on this computer's own server, who can open it to others in the midst of a
//! visit.

use hordehall_shared::address::DEFAULT_PORT;

use super::invitation::{self, Hosting};
use super::local_server::LocalServer;
use super::poll::Poll;
use crate::join_plan::{Reach, ServerChoice};
use crate::screens::Invitation;

pub(super) struct Host {
    server: LocalServer,
    /// This is `None` while the player has opened the server to nobody.
    reach: Option<Reach>,
    port: u16,
    relay: Option<String>,
    /// The relay comes and goes, and `admin` can withdraw the invite.
    hosting: Poll<Option<Hosting>>,
}

impl Host {
    /// Returns `None` for a server that is somewhere else.
    pub(super) fn of(
        choice: &ServerChoice,
        server: LocalServer,
        relay: Option<String>,
    ) -> Option<Self> {
        let (reach, port) = match *choice {
            ServerChoice::Remote(_) => return None,
            ServerChoice::Local => (None, DEFAULT_PORT),
            ServerChoice::Hosted { reach, port } => (Some(reach), port),
        };
        Some(Self {
            hosting: poll_hosting(server.clone()),
            server,
            reach,
            port,
            relay,
        })
    }

    /// Returns how to host again on another evening, so that the same friends get back in.
    pub(super) fn choice(&self) -> ServerChoice {
        match self.reach {
            Some(reach) => ServerChoice::Hosted {
                reach,
                port: self.port,
            },
            None => ServerChoice::Local,
        }
    }

    /// Returns `None` until the server has been asked again.
    pub(super) fn fresh_invitation(&self) -> Option<Invitation> {
        Some(invitation::to_local(&self.hosting.take()??))
    }

    pub(super) fn open_to_lan(&mut self) -> anyhow::Result<Invitation> {
        self.port = self.server.open_to_lan(self.port)?;
        if self.reach != Some(Reach::Internet) {
            self.reach = Some(Reach::Lan);
        }
        self.changed_invitation()
    }

    pub(super) fn open_to_internet(&mut self) -> anyhow::Result<Invitation> {
        self.server.open_to_internet(self.relay.as_deref())?;
        self.reach = Some(Reach::Internet);
        self.changed_invitation()
    }

    pub(super) fn withdraw_invite(&mut self) -> anyhow::Result<Invitation> {
        self.server.withdraw_invite()?;
        self.changed_invitation()
    }

    fn changed_invitation(&mut self) -> anyhow::Result<Invitation> {
        // An answer from before the change must not be shown after it.
        self.hosting = poll_hosting(self.server.clone());
        Ok(invitation::to_local(&self.server.hosting()?))
    }
}

fn poll_hosting(server: LocalServer) -> Poll<Option<Hosting>> {
    Poll::begin(move || server.hosting().ok())
}
