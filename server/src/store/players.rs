//! This module keeps the players' names. A name belongs to the first key that uses it.

use hordehall_shared::names::PlayerName;
use hordehall_shared::protocol::Reason;
use sqlx::AnyConnection;

use super::error::StoreError;
use super::{SECONDS_PER_DAY, Store, unix_now};
use crate::address::ClientAddress;
use crate::new_names::{self, Look};
use crate::settings::Limits;

/// An address's new names are counted over this long, so that a school's never run out for good.
const NAMES_COUNTED_DAYS: i64 = 30;

#[derive(Clone, Copy)]
pub(crate) enum Claimant {
    Player(ClientAddress),
    /// The host brings in a name that is stored elsewhere, so it is taken as it is.
    Host,
}

impl Claimant {
    /// Returns the address whose limits apply. The server's own computer has none.
    fn limited_address(self) -> Option<String> {
        match self {
            Self::Player(address) if !address.is_this_computer() => Some(address.to_string()),
            _ => None,
        }
    }
}

struct NewPlayer {
    name: PlayerName,
    key: [u8; 32],
    claimant: Claimant,
}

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
        claimant: Claimant,
    ) -> Result<Option<PlayerName>, StoreError> {
        let mut player = self.find_player(name).await?;
        if player.is_none() {
            let new = NewPlayer {
                name: name.clone(),
                key,
                claimant,
            };
            let limits = self.limits;
            self.writer
                .write(move |db| Box::pin(insert_unless_taken(db, new, limits)))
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

    pub(crate) async fn knows(&self, name: &PlayerName) -> Result<bool, StoreError> {
        Ok(self.find_player(name).await?.is_some())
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
    new: NewPlayer,
    limits: Limits,
) -> Result<(), StoreError> {
    if is_known(db, &new.name).await? {
        return Ok(());
    }
    let look = Look::of(&new.name);
    if let Claimant::Player(_) = new.claimant {
        new_names::check(&new.name).map_err(StoreError::Refused)?;
        check_unlike_others(db, &new, &look).await?;
    }
    let address = new.claimant.limited_address();
    if let Some(address) = &address {
        check_limits(db, new.key, address, limits).await?;
    }

    let insert = "
        INSERT INTO players (name_key, name, public_key, joined_at, address, look, key_look)
        VALUES ($1, $2, $3, $4, $5, $6, $7)";
    sqlx::query(insert)
        .bind(new.name.folded())
        .bind(new.name.as_str())
        .bind(&new.key[..])
        .bind(unix_now())
        .bind(address.unwrap_or_default())
        .bind(look.as_spelled)
        .bind(look.folded)
        .execute(db)
        .await?;
    Ok(())
}

async fn check_unlike_others(
    db: &mut AnyConnection,
    new: &NewPlayer,
    look: &Look,
) -> Result<(), StoreError> {
    fill_in_looks(db).await?;
    let select = "SELECT name FROM players WHERE (look = $1 OR key_look = $2) AND public_key <> $3";
    let other: Option<String> = sqlx::query_scalar(select)
        .bind(&look.as_spelled)
        .bind(&look.folded)
        .bind(&new.key[..])
        .fetch_optional(db)
        .await?;
    let Some(other) = other else {
        return Ok(());
    };
    Err(StoreError::Refused(Reason::NAME_TAKEN.because(format!(
        "That name looks too much like {other}, who is someone else on this server; pick another."
    ))))
}

/// An earlier release has written its names without them.
async fn fill_in_looks(db: &mut AnyConnection) -> Result<(), sqlx::Error> {
    let names: Vec<String> = sqlx::query_scalar("SELECT name FROM players WHERE look = ''")
        .fetch_all(&mut *db)
        .await?;
    for name in names
        .iter()
        .filter_map(|name| name.parse::<PlayerName>().ok())
    {
        let look = Look::of(&name);
        sqlx::query("UPDATE players SET look = $1, key_look = $2 WHERE name_key = $3")
            .bind(look.as_spelled)
            .bind(look.folded)
            .bind(name.folded())
            .execute(&mut *db)
            .await?;
    }
    Ok(())
}

async fn check_limits(
    db: &mut AnyConnection,
    key: [u8; 32],
    address: &str,
    limits: Limits,
) -> Result<(), StoreError> {
    let select = "
        SELECT (SELECT COUNT(*) FROM players WHERE public_key = $1),
               (SELECT COUNT(*) FROM players WHERE address = $2 AND joined_at > $3)";
    let (of_key, of_address): (i64, i64) = sqlx::query_as(select)
        .bind(&key[..])
        .bind(address)
        .bind(unix_now() - NAMES_COUNTED_DAYS * SECONDS_PER_DAY)
        .fetch_one(db)
        .await?;

    let text = if of_key as usize >= limits.names_per_key.0 {
        let most = limits.names_per_key.0;
        format!("One computer can have {most} names on this server; use one that you have.")
    } else if of_address as usize >= limits.names_per_address.0 {
        let most = limits.names_per_address.0;
        format!(
            "One address can bring {most} new names to this server in {NAMES_COUNTED_DAYS} days; use one that you have."
        )
    } else {
        return Ok(());
    };
    Err(StoreError::Refused(Reason::OVER_LIMIT.because(text)))
}
