//! In a hall, a room is written to only under its lease. Each new holder gets a new number, and every
//! write names the number that its node knows, so a node that has slept through a takeover changes nothing.

use hordehall_shared::names::RoomCode;
use sqlx::AnyConnection;

use super::{SAVES_READ_SINCE, Store, StoreError};
use crate::ids::GameId;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Lease {
    pub code: RoomCode,
    pub(super) number: i64,
}

pub(crate) struct HeldLease {
    pub lease: Lease,
    pub node: String,
    /// Whether it was taken over, so that its room comes from an autosave.
    pub is_inherited: bool,
}

impl HeldLease {
    pub(super) fn from_row(
        (code, node, number, inherited): (String, String, i64, i64),
    ) -> Option<Self> {
        Some(Self {
            lease: Lease {
                code: code.parse().ok()?,
                number,
            },
            node,
            is_inherited: inherited != 0,
        })
    }
}

impl Store {
    /// For a new room. It is `Taken` if any room has that code, or one on another node has that game.
    pub(crate) async fn lease(
        &self,
        code: RoomCode,
        node: &str,
        playing: Option<GameId>,
    ) -> Result<Lease, StoreError> {
        let number = sqlx::query_scalar("SELECT nextval('lease_numbers')")
            .fetch_one(&self.pool)
            .await?;
        let insert = "INSERT INTO leases (code, node, number, inherited, release, playing) SELECT $1, $2, $3, 0, $4, $5
                      WHERE NOT EXISTS (SELECT 1 FROM leases WHERE playing = $5 AND playing <> '' AND node <> $2)
                      ON CONFLICT DO NOTHING";
        let insert = sqlx::query(insert)
            .bind(code.to_string())
            .bind(node.to_owned())
            .bind(number);
        let insert = insert.bind(SAVES_READ_SINCE).bind(column(playing));
        self.change_a_row(insert, StoreError::Taken)
            .await
            .map(|()| Lease { code, number })
    }

    pub(crate) async fn holder_of_room(
        &self,
        code: RoomCode,
    ) -> Result<Option<HeldLease>, StoreError> {
        let select =
            sqlx::query_as("SELECT code, node, number, inherited FROM leases WHERE code = $1");
        Ok(select
            .bind(code.to_string())
            .fetch_optional(&self.pool)
            .await?
            .and_then(HeldLease::from_row))
    }

    pub(crate) async fn holder_of_game(
        &self,
        game: GameId,
    ) -> Result<Option<HeldLease>, StoreError> {
        let select =
            sqlx::query_as("SELECT code, node, number, inherited FROM leases WHERE playing = $1");
        Ok(select
            .bind(game.hex())
            .fetch_optional(&self.pool)
            .await?
            .and_then(HeldLease::from_row))
    }

    /// Leaves a room whose autosave has turned out to be too new to the nodes of later releases.
    pub(crate) async fn pass_on(&self, lease: Lease) -> Result<(), StoreError> {
        let update = sqlx::query(
            "UPDATE leases SET node = '', release = $1 WHERE code = $2 AND number = $3",
        );
        let update = update
            .bind(super::RELEASE + 1)
            .bind(lease.code.to_string())
            .bind(lease.number);
        self.change_a_row(update, StoreError::Moved).await
    }
}

fn column(playing: Option<GameId>) -> String {
    playing.map(GameId::hex).unwrap_or_default()
}

/// Fails unless the lease still stands. It cannot then be taken until this transaction ends.
pub(super) async fn fence(
    db: &mut AnyConnection,
    lease: Option<Lease>,
    playing: Option<GameId>,
) -> Result<(), StoreError> {
    let Some(Lease { code, number }) = lease else {
        return Ok(());
    };
    let update =
        sqlx::query("UPDATE leases SET playing = $1, release = $2 WHERE code = $3 AND number = $4");
    let update = update
        .bind(column(playing))
        .bind(SAVES_READ_SINCE)
        .bind(code.to_string())
        .bind(number);
    if update.execute(db).await?.rows_affected() > 0 {
        Ok(())
    } else {
        Err(StoreError::Moved)
    }
}

/// Likewise, and gives it up.
pub(super) async fn end(db: &mut AnyConnection, lease: Option<Lease>) -> Result<(), StoreError> {
    let Some(Lease { code, .. }) = lease else {
        return Ok(());
    };
    fence(db, lease, None).await?;
    sqlx::query("DELETE FROM leases WHERE code = $1")
        .bind(code.to_string())
        .execute(db)
        .await?;
    Ok(())
}

/// For a slot, which may be written after its room has closed, but not after it has gone on elsewhere.
pub(super) async fn refuse_if_moved(
    db: &mut AnyConnection,
    lease: Option<Lease>,
) -> Result<(), StoreError> {
    let Some(Lease { code, number }) = lease else {
        return Ok(());
    };
    let later =
        sqlx::query("SELECT 1 FROM leases WHERE code = $1 AND number <> $2").bind(code.to_string());
    later
        .bind(number)
        .fetch_optional(db)
        .await?
        .map_or(Ok(()), |_| Err(StoreError::Moved))
}
