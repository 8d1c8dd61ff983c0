//! This module keeps the players' names. A name belongs to the first key that uses it.

use hordehall_shared::names::PlayerName;
use sqlx::AnyConnection;

use super::error::StoreError;
use super::{Store, unix_now};

struct PlayerRow {
    /// This is the name as it was first spelled.
    name: String,
    public_key: Vec<u8>,
}

impl Store {
    /// Returns the name as first spelled if it is free or this key's, and `None` if it is
    /// another's.
    pub(crate) async fn claim_name(
        &self,
        name: &PlayerName,
        key: [u8; 32],
    ) -> Result<Option<PlayerName>, StoreError> {
        let mut player = self.find_player(name).await?;
        if player.is_none() {
            let new_name = name.clone();
            self.writer
                .write(move |db| Box::pin(insert_unless_taken(db, new_name, key)))
                .await?;
            // The row is read back, as someone else may have been a moment quicker.
            player = self.find_player(name).await?;
        }

        match player {
            Some(player) if player.public_key == key => {
                let first_spelling = player.name.parse().unwrap_or_else(|_| name.clone());
                Ok(Some(first_spelling))
            }
            _ => Ok(None),
        }
    }

    pub(crate) async fn key_of(&self, name: &PlayerName) -> Result<[u8; 32], StoreError> {
        let unknown = || StoreError::NoSuchPlayer(name.to_string());
        let player = self.find_player(name).await?.ok_or_else(unknown)?;
        player.public_key.try_into().map_err(|_| unknown())
    }

    pub(crate) async fn set_key(&self, name: &PlayerName, key: [u8; 32]) -> Result<(), StoreError> {
        let update = sqlx::query("UPDATE players SET public_key = $1 WHERE name_key = $2")
            .bind(key.to_vec())
            .bind(name.folded().to_owned());
        self.change_row(update, StoreError::NoSuchPlayer(name.to_string()))
            .await
    }

    /// All else in a store belongs to its players, so one without any has nothing to lose.
    pub async fn has_players(&self) -> Result<bool, StoreError> {
        let select = sqlx::query("SELECT 1 FROM players LIMIT 1");
        Ok(select.fetch_optional(&self.read_pool).await?.is_some())
    }

    async fn find_player(&self, name: &PlayerName) -> Result<Option<PlayerRow>, StoreError> {
        let row = sqlx::query_as("SELECT name, public_key FROM players WHERE name_key = $1")
            .bind(name.folded())
            .fetch_optional(&self.read_pool)
            .await?;
        Ok(row.map(|(name, public_key)| PlayerRow { name, public_key }))
    }
}

/// A slot from another server may seat people who have never been here, and a host may remove one.
pub(super) async fn is_known(
    db: &mut AnyConnection,
    name: &PlayerName,
) -> Result<bool, sqlx::Error> {
    let row = sqlx::query("SELECT 1 FROM players WHERE name_key = $1")
        .bind(name.folded())
        .fetch_optional(db)
        .await?;
    Ok(row.is_some())
}

async fn insert_unless_taken(
    db: &mut AnyConnection,
    name: PlayerName,
    key: [u8; 32],
) -> Result<(), StoreError> {
    let insert = "
        INSERT INTO players (name_key, name, public_key, joined_at) VALUES ($1, $2, $3, $4)
        ON CONFLICT DO NOTHING";
    sqlx::query(insert)
        .bind(name.folded())
        .bind(name.as_str())
        .bind(&key[..])
        .bind(unix_now())
        .execute(db)
        .await?;
    Ok(())
}
