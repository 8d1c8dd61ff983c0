//! This module lists the names and addresses that the host keeps out.

use std::fmt;

use hordehall_shared::names::PlayerName;
use serde::{Deserialize, Serialize};

use super::error::StoreError;
use super::{Store, unix_now};
use crate::address::ClientAddress;

#[derive(Clone)]
pub(crate) enum Banned {
    Player(PlayerName),
    Address(ClientAddress),
}

#[derive(Serialize, Deserialize)]
pub struct Ban {
    pub who: String,
    pub reason: String,
}

impl Banned {
    /// Returns the key of this ban's row.
    fn target(&self) -> String {
        match self {
            Self::Player(name) => format!("name:{}", name.folded()),
            Self::Address(address) => format!("address:{}", address.ip()),
        }
    }
}

impl fmt::Display for Banned {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Player(name) => name.fmt(f),
            Self::Address(address) => address.ip().fmt(f),
        }
    }
}

impl Store {
    pub(crate) async fn ban(&self, who: &Banned, reason: &str) -> Result<(), StoreError> {
        if let Banned::Player(name) = who {
            // This fails for a name that nobody has used.
            self.key_of(name).await?;
        }

        let upsert = "
            INSERT INTO bans (target, shown, reason, banned_at) VALUES ($1, $2, $3, $4)
            ON CONFLICT (target) DO UPDATE SET reason = excluded.reason";
        let query = sqlx::query(upsert)
            .bind(who.target())
            .bind(who.to_string())
            .bind(reason.to_owned())
            .bind(unix_now());
        self.change_row(query, StoreError::NoSuchPlayer(who.to_string()))
            .await
    }

    pub(crate) async fn unban(&self, who: &Banned) -> Result<(), StoreError> {
        let query = sqlx::query("DELETE FROM bans WHERE target = $1").bind(who.target());
        self.change_row(query, StoreError::NotBanned(who.to_string()))
            .await
    }

    pub(crate) async fn bans(&self) -> Result<Vec<Ban>, StoreError> {
        let rows = sqlx::query_as("SELECT shown, reason FROM bans ORDER BY banned_at, target")
            .fetch_all(&self.read_pool)
            .await?;
        let bans = rows.into_iter().map(|(who, reason)| Ban { who, reason });
        Ok(bans.collect())
    }

    /// Returns when the latest ban that still holds was made, in seconds since 1970.
    pub(crate) async fn latest_ban(&self) -> Result<Option<i64>, StoreError> {
        let select =
            sqlx::query_scalar("SELECT banned_at FROM bans ORDER BY banned_at DESC LIMIT 1");
        Ok(select.fetch_optional(&self.read_pool).await?)
    }

    /// Returns the reason, if this player is kept out. A banned player's key gets no new name, but
    /// those who already share it may stay.
    pub(crate) async fn ban_on(
        &self,
        name: &PlayerName,
        key: [u8; 32],
        address: ClientAddress,
    ) -> Result<Option<String>, StoreError> {
        let select = "
            SELECT reason FROM bans WHERE target IN ($1, $2)
            OR target IN (SELECT 'name:' || name_key FROM players WHERE public_key = $3)
                AND NOT EXISTS (SELECT 1 FROM players WHERE name_key = $4)";
        let reason = sqlx::query_scalar(select)
            .bind(Banned::Player(name.clone()).target())
            .bind(Banned::Address(address).target())
            .bind(&key[..])
            .bind(name.folded())
            .fetch_optional(&self.read_pool)
            .await?;
        Ok(reason)
    }
}
