//! This module finds the key that a server proves itself with, and takes it along on a move.

use std::io;

use super::config::Config;
use super::error::StartError;
use crate::folder::DataFolder;
use crate::net::{GuestPassword, OwnKey, Tls};
use crate::store::{Database, Store};

pub(super) struct ServerKeys {
    pub tls: Tls,
    pub guest_password: GuestPassword,
}

impl ServerKeys {
    /// A hall takes the key of its first node, so that one invite is good at all of them.
    pub(super) async fn find(config: &Config, store: &Store) -> Result<Self, StartError> {
        let mut key = OwnKey::read_or_make(config.folder.path())?;
        if store.database.is_shared() {
            key = read_halls_key(store.hall_key(key.pem()).await?)?;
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

/// Takes the key along after a copy into a hall or out of one, so that every invite stays good.
pub async fn carry_key(from: &Store, to: &Store) -> anyhow::Result<()> {
    match (&from.database, &to.database) {
        (Database::Sqlite(file), Database::Postgres(_)) => {
            if let Some(folder) = DataFolder::around(file) {
                let key = OwnKey::read_or_make(folder.path())?;
                to.hall_key(key.pem()).await?;
            }
        }
        (Database::Postgres(_), Database::Postgres(_)) => {
            if let Some(pem) = from.stored_hall_key().await? {
                to.hall_key(&pem).await?;
            }
        }
        (Database::Postgres(_), Database::Sqlite(file)) => {
            if let Some(folder) = DataFolder::around(file) {
                folder.mark_as_node(false)?;
                if let Some(pem) = from.stored_hall_key().await? {
                    read_halls_key(pem)?.put_into(folder.path())?;
                }
            }
        }
        (Database::Sqlite(_), Database::Sqlite(_)) => {}
    }
    Ok(())
}

fn read_halls_key(pem: String) -> io::Result<OwnKey> {
    let damaged = || io::Error::other("the key in its hall's database is damaged");
    OwnKey::from_pem(pem).ok_or_else(damaged)
}
