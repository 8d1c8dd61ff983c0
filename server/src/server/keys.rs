//! This module finds the key that a server proves itself with.

use std::io;

use super::config::Config;
use super::error::StartError;
use crate::net::{GuestPassword, OwnKey, Tls};
use crate::store::Store;

pub(super) struct ServerKeys {
    pub tls: Tls,
    pub guest_password: GuestPassword,
}

impl ServerKeys {
    /// A hall takes the key of its first node, so that one invite is good at all of them.
    pub(super) async fn find(config: &Config, store: &Store) -> Result<Self, StartError> {
        let mut key = OwnKey::read_or_make(config.folder.path())?;
        if store.database.is_shared() {
            let halls = store.hall_key(key.pem()).await?;
            let damaged = || io::Error::other("the key in its hall's database is damaged");
            key = OwnKey::from_pem(halls).ok_or_else(damaged)?;
        }

        let tls = match &config.settings.tls {
            Some(files) => Tls::Hosts(files.clone()),
            None => Tls::own(&key)
                .map_err(|error| io::Error::other(format!("server.key is damaged ({error})")))?,
        };
        Ok(Self {
            tls,
            guest_password: GuestPassword::new(config.folder.path(), &key),
        })
    }
}
