//! In a hall, a room is written to only under its lease. Each new holder gets a new number, and
//! every write names the number that its node knows. So a node that has slept through a takeover
//! changes nothing.
//!
//! A server on its own has no leases, and each check here passes when it is given none.

use hordehall_shared::names::RoomCode;
use sqlx::any::AnyRow;
use sqlx::{AnyConnection, Row};

use super::error::StoreError;
use super::{RELEASE, SAVES_READ_SINCE, Store};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Lease {
    pub code: RoomCode,
    number: i64,
}

pub(crate) struct HeldLease {
    pub lease: Lease,
    pub node: String,
    /// An inherited lease was taken over, so its room comes from an autosave.
    pub is_inherited: bool,
}

impl HeldLease {
    /// Reads `code, node, number, inherited`. Returns `None` if the code is not a room's code.
    pub(super) fn from_row(row: &AnyRow) -> Result<Option<Self>, StoreError> {
        let code: String = row.try_get(0)?;
        let node = row.try_get(1)?;
        let number = row.try_get(2)?;
        let inherited: i64 = row.try_get(3)?;

        let Ok(code) = code.parse() else {
            return Ok(None);
        };
        Ok(Some(Self {
            lease: Lease { code, number },
            node,
            is_inherited: inherited != 0,
        }))
    }
}

impl Store {
    /// Takes the lease for a new room. It is `Taken` if any room has that code.
    pub(crate) async fn lease(&self, code: RoomCode, node: &str) -> Result<Lease, StoreError> {
        let number = sqlx::query_scalar("SELECT nextval('lease_numbers')")
            .fetch_one(&self.read_pool)
            .await?;

        let insert = "
            INSERT INTO leases (code, node, number, inherited, release, playing)
            VALUES ($1, $2, $3, 0, $4, '') ON CONFLICT DO NOTHING";
        let query = sqlx::query(insert)
            .bind(code.to_string())
            .bind(node.to_owned())
            .bind(number)
            .bind(SAVES_READ_SINCE);
        self.change_row(query, StoreError::Taken).await?;
        Ok(Lease { code, number })
    }

    pub(crate) async fn holder_of_room(
        &self,
        code: RoomCode,
    ) -> Result<Option<HeldLease>, StoreError> {
        let select = "SELECT code, node, number, inherited FROM leases WHERE code = $1";
        let row = sqlx::query(select)
            .bind(code.to_string())
            .fetch_optional(&self.read_pool)
            .await?;
        match row {
            Some(row) => HeldLease::from_row(&row),
            None => Ok(None),
        }
    }

    /// Leaves a room whose autosave has turned out to be too new to the nodes of later releases.
    pub(crate) async fn pass_on(&self, lease: Lease) -> Result<(), StoreError> {
        let update = "UPDATE leases SET node = '', release = $1 WHERE code = $2 AND number = $3";
        let query = sqlx::query(update)
            .bind(RELEASE + 1)
            .bind(lease.code.to_string())
            .bind(lease.number);
        self.change_row(query, StoreError::Moved).await
    }
}

/// Fails unless the lease still stands. It cannot then be taken until this transaction ends.
pub(super) async fn fence(db: &mut AnyConnection, lease: Option<Lease>) -> Result<(), StoreError> {
    let Some(lease) = lease else {
        return Ok(());
    };
    let update = "UPDATE leases SET release = $1 WHERE code = $2 AND number = $3";
    let updated = sqlx::query(update)
        .bind(SAVES_READ_SINCE)
        .bind(lease.code.to_string())
        .bind(lease.number)
        .execute(db)
        .await?;
    if updated.rows_affected() == 0 {
        return Err(StoreError::Moved);
    }
    Ok(())
}

/// Gives a lease up, and fails unless it still stood.
pub(super) async fn give_up(
    db: &mut AnyConnection,
    lease: Option<Lease>,
) -> Result<(), StoreError> {
    let Some(lease) = lease else {
        return Ok(());
    };
    fence(db, Some(lease)).await?;
    sqlx::query("DELETE FROM leases WHERE code = $1")
        .bind(lease.code.to_string())
        .execute(db)
        .await?;
    Ok(())
}

/// Fails if the room has gone on elsewhere. This is for a slot, which may be written after its room
/// has closed.
pub(super) async fn refuse_if_moved(
    db: &mut AnyConnection,
    lease: Option<Lease>,
) -> Result<(), StoreError> {
    let Some(lease) = lease else {
        return Ok(());
    };
    let later_lease = sqlx::query("SELECT 1 FROM leases WHERE code = $1 AND number <> $2")
        .bind(lease.code.to_string())
        .bind(lease.number)
        .fetch_optional(db)
        .await?;
    if later_lease.is_some() {
        return Err(StoreError::Moved);
    }
    Ok(())
}
