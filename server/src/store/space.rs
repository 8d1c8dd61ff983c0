//! This module limits the bytes that slots take: for a player, for an address and in all.
//!
//! The last quarter of the space is for players who have stored little, and no limit stops an open
//! room's autosave. So whoever fills the store takes nothing from those who are playing.

use std::path::Path;

use hordehall_shared::names::PlayerName;
use hordehall_shared::protocol::Reason;
use sqlx::AnyConnection;

use super::database::Database;
use super::error::StoreError;
use crate::settings::{Limit, Limits};

const MEGABYTE: i64 = 1 << 20;
/// A player has stored little while they have less than one of this many parts of their limit.
const LITTLE_OF_OWN_LIMIT: i64 = 50;
/// A disk with less than this free counts as the last quarter does.
const DISK_NEARLY_FULL: i64 = 256 * MEGABYTE;
/// Slots leave this much of a disk to the open rooms.
const DISK_KEPT_FREE: i64 = 32 * MEGABYTE;

/// These are bytes of slots and autosaves. Maps and tuning are the host's, and do not count.
pub(super) struct Usage {
    own: i64,
    of_address: i64,
}

impl Usage {
    pub(super) async fn of(db: &mut AnyConnection, owner: &PlayerName) -> Result<Self, StoreError> {
        let select = "
            SELECT
                (SELECT COALESCE(SUM(LENGTH(document)), 0) FROM slots WHERE owner_key = $1),
                (SELECT COALESCE(SUM(LENGTH(document)), 0)
                 FROM slots JOIN players ON players.name_key = owner_key
                 WHERE address <> '' AND address = (SELECT address FROM players WHERE name_key = $1))";
        let (own, of_address) = sqlx::query_as(select)
            .bind(owner.folded())
            .fetch_one(db)
            .await?;
        Ok(Self { own, of_address })
    }

    pub(super) fn has_grown_since(&self, before: &Self) -> bool {
        self.own > before.own
    }

    pub(super) fn check_own_limits(&self, limits: &Limits) -> Result<(), StoreError> {
        if self.own > bytes(limits.megabytes_per_player) {
            let most = limits.megabytes_per_player.0;
            return Err(over_limit(format!("A player can store {most} MB here")));
        }
        if self.of_address > bytes(limits.megabytes_per_address) {
            let most = limits.megabytes_per_address.0;
            let text = format!("The players of one address can store {most} MB here");
            return Err(over_limit(text));
        }
        Ok(())
    }

    pub(super) async fn check_all_limits(
        &self,
        db: &mut AnyConnection,
        database: &Database,
        limits: &Limits,
    ) -> Result<(), StoreError> {
        self.check_own_limits(limits)?;

        let select = "SELECT COALESCE(SUM(LENGTH(document)), 0) FROM slots";
        let in_all: i64 = sqlx::query_scalar(select).fetch_one(&mut *db).await?;
        let on_disk = match database {
            Database::Sqlite(file) => free_for(db, file).await?,
            Database::Postgres(_) => i64::MAX,
        };

        let most = bytes(limits.megabytes_in_all);
        // A disk that something else has filled is not this module's to explain.
        let has_filled_disk = on_disk < DISK_KEPT_FREE && in_all > DISK_KEPT_FREE;
        let is_full = in_all > most || has_filled_disk;
        let is_nearly_full = in_all > most / 4 * 3 || on_disk < DISK_NEARLY_FULL;
        let has_little = self.own <= bytes(limits.megabytes_per_player) / LITTLE_OF_OWN_LIMIT;
        if is_full || (is_nearly_full && !has_little) {
            return Err(over_limit("This server is short of space for saves".into()));
        }
        Ok(())
    }
}

/// SQLite never gives space back to the disk, but uses it again.
async fn free_for(db: &mut AnyConnection, file: &Path) -> Result<i64, StoreError> {
    let select = "SELECT freelist_count * page_size FROM pragma_freelist_count, pragma_page_size";
    let in_file: i64 = sqlx::query_scalar(select).fetch_one(db).await?;
    let on_disk = fs4::available_space(file).map_or(i64::MAX, |free| free as i64);
    Ok(on_disk.saturating_add(in_file))
}

fn bytes(megabytes: Limit) -> i64 {
    megabytes.0 as i64 * MEGABYTE
}

fn over_limit(cause: String) -> StoreError {
    StoreError::Refused(
        Reason::OVER_LIMIT.because(format!("{cause}; delete a saved game to make room.")),
    )
}
