//! A name belongs to the first key that uses it.

use hordehall_shared::names::PlayerName;

use super::{Store, StoreError, now};

impl Store {
    /// The name as first spelled, if it is free or this key's. `None` if it is another key's.
    pub(crate) async fn claim_name(
        &self,
        name: &PlayerName,
        key: [u8; 32],
    ) -> Result<Option<PlayerName>, StoreError> {
        let mut holder = self.holder_of(name).await?;
        if holder.is_none() {
            self.register(name.clone(), key).await?;
            // Read back, as someone else may have been a moment quicker.
            holder = self.holder_of(name).await?;
        }
        let ours = holder.filter(|(_, held_by)| *held_by == key);
        Ok(ours.map(|(spelling, _)| spelling.parse().unwrap_or_else(|_| name.clone())))
    }

    pub(crate) async fn key_of(&self, name: &PlayerName) -> Result<[u8; 32], StoreError> {
        let key = self
            .holder_of(name)
            .await?
            .and_then(|(_, key)| key.try_into().ok());
        key.ok_or_else(|| StoreError::NoSuchPlayer(name.to_string()))
    }

    pub(crate) async fn set_key(&self, name: &PlayerName, key: [u8; 32]) -> Result<(), StoreError> {
        let update = sqlx::query("UPDATE players SET public_key = $1 WHERE name_key = $2");
        let update = update.bind(key.to_vec()).bind(name.folded().to_owned());
        self.change_a_row(update, StoreError::NoSuchPlayer(name.to_string()))
            .await
    }

    async fn holder_of(&self, name: &PlayerName) -> Result<Option<(String, Vec<u8>)>, StoreError> {
        let query = sqlx::query_as("SELECT name, public_key FROM players WHERE name_key = $1");
        Ok(query.bind(name.folded()).fetch_optional(&self.pool).await?)
    }

    async fn register(&self, name: PlayerName, key: [u8; 32]) -> Result<(), StoreError> {
        let insert =
            "INSERT INTO players (name_key, name, public_key, joined_at) VALUES ($1, $2, $3, $4)
                      ON CONFLICT DO NOTHING";
        self.writer
            .write(move |db| {
                Box::pin(async move {
                    let query = sqlx::query(insert)
                        .bind(name.folded())
                        .bind(name.as_str())
                        .bind(&key[..]);
                    query.bind(now()).execute(db).await?;
                    Ok(())
                })
            })
            .await
    }
}
