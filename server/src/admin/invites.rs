//! This module tells a host what the server's invites carry, and withdraws them.

use std::sync::Arc;

use anyhow::{anyhow, bail};
use hordehall_shared::address::{Fingerprint, Pass, Security, ServerAddress};
use hordehall_shared::protocol::ServerMessage;
use serde::{Deserialize, Serialize};

use crate::members::OnlineMembers;
use crate::net::{AccessControl, Internet, InternetStatus, JoinRequests};

/// This is what an invite to the server carries.
#[derive(Default, Serialize, Deserialize)]
pub struct InviteKeys {
    /// This is `None` if the host has named a certificate.
    pub fingerprint: Option<Fingerprint>,
    /// This is `None` unless a window hosts on a port.
    pub guest_password: Option<String>,
    pub internet: Option<InternetStatus>,
}

impl InviteKeys {
    pub fn added_to(&self, address: ServerAddress) -> ServerAddress {
        let pass = self.guest_password.as_deref().map(Pass::of_password);
        address.with_security(match self.fingerprint {
            Some(fingerprint) => Security::Key { fingerprint, pass },
            None => Security::Authority,
        })
    }
}

#[derive(Clone)]
pub(crate) struct Invites {
    pub own_fingerprint: Option<Fingerprint>,
    pub access: Arc<AccessControl>,
    pub join_requests: Arc<JoinRequests>,
    pub internet: Arc<Internet>,
    pub online: Arc<OnlineMembers>,
}

impl Invites {
    pub(super) async fn keys(&self) -> InviteKeys {
        InviteKeys {
            fingerprint: self.own_fingerprint,
            guest_password: self.access.guest_password(),
            internet: self.internet.status().await,
        }
    }

    pub(super) async fn for_internet(&self) -> anyhow::Result<String> {
        match self.internet.status().await {
            Some(status) => Ok(status.invite.to_string()),
            None => bail!("The server is not open to the internet; start it with --internet."),
        }
    }

    /// Withdraws the invite for the internet and a window's for its network, as one who is to be
    /// kept out may have both.
    pub(super) async fn withdraw(&self) -> anyhow::Result<String> {
        let had_key = self.internet.withdraw().await?;
        let had_password = self.access.change_guest_password();
        let had_password = had_password.map_err(|why| anyhow!(why))?;
        if !had_key && !had_password {
            bail!(
                "This server has no invite to withdraw; its `password` is what keeps people out."
            );
        }
        self.join_requests.forget_answers();
        self.online.send_to_all(ServerMessage::InviteWithdrawn);
        tracing::info!("the invite is withdrawn");

        Ok(match self.internet.status().await {
            Some(status) => format!(
                "The old invite is withdrawn. The new one is {}",
                status.invite
            ),
            None => "The old invite is withdrawn.".into(),
        })
    }

    /// Returns what a host who has just banned someone should know, if anything.
    pub(super) async fn note_on_bans(&self) -> &'static str {
        match self.internet.status().await {
            Some(_) => {
                " From now on the invite admits only those who have been here; `admin new-invite` makes one for newcomers. Guests from the internet can be banned only by name."
            }
            None => "",
        }
    }
}
