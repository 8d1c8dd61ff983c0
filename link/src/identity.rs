//! A player proves a name by signing with their computer's key.

use std::fs::File;
use std::net::IpAddr;
use std::sync::Arc;

use ed25519_dalek::{Signer, SigningKey};
use hordehall_shared::address::{Contact, Pass};
use hordehall_shared::names::PlayerName;

use crate::known_servers::KnownServers;

/// An identity is a name, and the means to prove it.
#[derive(Clone)]
pub struct Identity {
    name: PlayerName,
    key: SigningKey,
    pass: Option<GivenPass>,
    known_servers: KnownServers,
    /// Without this, the system picks the address that connections come from.
    source: Option<IpAddr>,
    /// The name is in use for as long as this file is open.
    _lock: Arc<File>,
}

#[derive(Clone, Copy)]
enum GivenPass {
    Typed(Pass),
    FromEnvironment(Pass),
}

impl Identity {
    pub(crate) fn new(
        name: PlayerName,
        key: SigningKey,
        known_servers: KnownServers,
        lock: File,
    ) -> Self {
        Self {
            name,
            key,
            pass: None,
            known_servers,
            source: None,
            _lock: Arc::new(lock),
        }
    }

    pub fn name(&self) -> &PlayerName {
        &self.name
    }

    /// Returns the same key under another name, which counts as in use only through this one.
    ///
    /// This is for a program that plays a crowd, and derives the crowd's names from its own.
    pub fn alias(&self, name: PlayerName) -> Self {
        Self {
            name,
            ..self.clone()
        }
    }

    /// Adds a password, for a server that asks for one. `HORDEHALL_PASSWORD` is the default.
    pub fn with_password(self, given: Option<&str>) -> Self {
        let pass = match given {
            Some(given) if !given.is_empty() => Some(GivenPass::Typed(Pass::of_password(given))),
            _ => {
                let usual = std::env::var("HORDEHALL_PASSWORD").ok();
                usual.map(|usual| GivenPass::FromEnvironment(Pass::of_password(&usual)))
            }
        };
        Self { pass, ..self }
    }

    /// Has connections come from one of this computer's addresses, so that a test can stand for
    /// several computers.
    pub fn with_source(self, source: IpAddr) -> Self {
        Self {
            source: Some(source),
            ..self
        }
    }

    /// What was typed comes before an invite's pass, and that before the usual password.
    pub(crate) fn pass_for(&self, server: &Contact) -> Option<Pass> {
        let invites = match server {
            Contact::Port(address) => address.pass(),
            // Its pass has been shown before the login begins.
            Contact::Internet(_) => None,
        };
        match self.pass {
            Some(GivenPass::Typed(pass)) => Some(pass),
            Some(GivenPass::FromEnvironment(pass)) => invites.or(Some(pass)),
            None => invites,
        }
    }

    pub(crate) fn source(&self) -> Option<IpAddr> {
        self.source
    }

    pub(crate) fn known_servers(&self) -> &KnownServers {
        &self.known_servers
    }

    pub(crate) fn public_key(&self) -> [u8; 32] {
        self.key.verifying_key().to_bytes()
    }

    pub(crate) fn sign(&self, bytes: &[u8]) -> [u8; 64] {
        self.key.sign(bytes).to_bytes()
    }
}
