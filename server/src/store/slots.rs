//! This module keeps save slots. One is found only by its owner and its name, so nobody can reach
//! another player's.

use hordehall_shared::names::{PlayerName, SlotName};
use hordehall_shared::protocol::SlotSummary;
use sqlx::any::AnyRow;
use sqlx::{AnyConnection, Row};

use super::attachments::{SLOT_TABLES, delete_unused};
use super::error::StoreError;
use super::save::{Packed, PackedSave};
use super::space::Usage;
use super::{Store, leases, new_id, unix_now};
use crate::ids::GameId;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Slot {
    pub owner: String,
    pub tick: u64,
    pub summary: SlotSummary,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum SlotKind {
    /// A player saved it, and it counts against their quota.
    Manual,
    /// A room gave it to its player.
    Automatic,
}

impl Store {
    /// Lists one player's slots, or everyone's. The newest come first, and autosaves last.
    pub async fn slots(&self, owner: Option<&PlayerName>) -> Result<Vec<Slot>, StoreError> {
        macro_rules! select {
            ($filter:literal) => {
                sqlx::query(concat!(
                    "SELECT players.name AS owner, slots.name, game, level, tick, seconds_played,
                            players, saved_at, automatic
                     FROM slots JOIN players ON players.name_key = owner_key ",
                    $filter,
                    " ORDER BY automatic, saved_at DESC, slots.name_key"
                ))
            };
        }
        let query = match owner {
            Some(owner) => select!("WHERE owner_key = $1").bind(owner.folded()),
            None => select!(""),
        };
        let rows = query.fetch_all(&self.read_pool).await?;
        Ok(rows.iter().map(|row| self.slot_from_row(row)).collect())
    }

    /// Reads even a damaged row, so that it hides no other and can be deleted.
    fn slot_from_row(&self, row: &AnyRow) -> Slot {
        let text = |column: &str| row.try_get::<String, _>(column).unwrap_or_default();
        let number = |column: &str| row.try_get::<i64, _>(column).unwrap_or_default();
        let summary = SlotSummary {
            name: text("name"),
            game: self.game_label(&text("game")),
            level: text("level"),
            seconds_played: number("seconds_played").unsigned_abs(),
            players: text("players").lines().map(String::from).collect(),
            saved_at: number("saved_at"),
            automatic: number("automatic") != 0,
        };
        Slot {
            owner: text("owner"),
            tick: number("tick").unsigned_abs(),
            summary,
        }
    }

    pub(crate) async fn save_slot(
        &self,
        owner: &PlayerName,
        name: &SlotName,
        save: PackedSave,
        overwrite: bool,
    ) -> Result<(), StoreError> {
        let owner = owner.clone();
        let name = name.clone();
        let limits = self.limits;
        let database = self.database.clone();
        self.writer
            .write(move |db| {
                Box::pin(async move {
                    let before = Usage::of(db, &owner).await?;
                    write(db, &owner, name, save, overwrite, limits.slots_per_player.0).await?;
                    // Whoever is over a limit can still save over a slot with one that is no larger.
                    let after = Usage::of(db, &owner).await?;
                    if after.has_grown_since(&before) {
                        after.check_all_limits(db, &database, &limits).await?;
                    }
                    Ok(())
                })
            })
            .await
    }

    pub(crate) async fn read_slot(
        &self,
        owner: &PlayerName,
        name: &SlotName,
    ) -> Result<Packed, StoreError> {
        // Both reads are in one transaction, so that an overwrite cannot come between them.
        let mut db = self.begin_read().await?;
        let id = existing_id(&mut db, owner, name).await?;
        SLOT_TABLES.read(&mut db, &id).await
    }

    /// Renames a slot. An autosave that is renamed becomes a slot like any other.
    pub(crate) async fn rename_slot(
        &self,
        owner: &PlayerName,
        from: &SlotName,
        to: &SlotName,
    ) -> Result<(), StoreError> {
        let owner = owner.clone();
        let from = from.clone();
        let to = to.clone();
        let quota = self.limits.slots_per_player.0;
        self.writer
            .write(move |db| Box::pin(rename(db, owner, from, to, quota)))
            .await
    }

    pub async fn delete_slot(&self, owner: &PlayerName, name: &SlotName) -> Result<(), StoreError> {
        let owner = owner.clone();
        let name = name.clone();
        self.writer
            .write(move |db| Box::pin(delete(db, owner, name)))
            .await
    }
}

async fn write(
    db: &mut AnyConnection,
    owner: &PlayerName,
    name: SlotName,
    save: PackedSave,
    overwrite: bool,
    quota: usize,
) -> Result<(), StoreError> {
    leases::refuse_if_moved(db, save.lease).await?;

    match find_id(db, owner, &name).await? {
        None => check_quota(db, owner, quota).await?,
        Some(_) if !overwrite => return Err(StoreError::SlotExists(name.to_string())),
        Some(old_id) => {
            // Whoever is over a lowered quota can still save over the slots that they have.
            if kind_of(db, &old_id).await? == SlotKind::Automatic {
                check_quota(db, owner, quota).await?;
            }
            delete_row(db, &old_id).await?;
        }
    }

    insert(db, owner, &name, &save, None).await?;
    delete_unused(db).await
}

async fn rename(
    db: &mut AnyConnection,
    owner: PlayerName,
    from: SlotName,
    to: SlotName,
    quota: usize,
) -> Result<(), StoreError> {
    let id = existing_id(db, &owner, &from).await?;
    if from != to && find_id(db, &owner, &to).await?.is_some() {
        return Err(StoreError::SlotExists(to.to_string()));
    }
    if kind_of(db, &id).await? == SlotKind::Automatic {
        check_quota(db, &owner, quota).await?;
    }

    sqlx::query("UPDATE slots SET name_key = $1, name = $2, automatic = 0 WHERE id = $3")
        .bind(to.folded())
        .bind(to.as_str())
        .bind(id)
        .execute(db)
        .await?;
    Ok(())
}

async fn delete(
    db: &mut AnyConnection,
    owner: PlayerName,
    name: SlotName,
) -> Result<(), StoreError> {
    let id = existing_id(db, &owner, &name).await?;
    delete_row(db, &id).await?;
    delete_unused(db).await
}

pub(super) async fn find_id(
    db: &mut AnyConnection,
    owner: &PlayerName,
    name: &SlotName,
) -> Result<Option<String>, StoreError> {
    let id = sqlx::query_scalar("SELECT id FROM slots WHERE owner_key = $1 AND name_key = $2")
        .bind(owner.folded())
        .bind(name.folded())
        .fetch_optional(db)
        .await?;
    Ok(id)
}

async fn existing_id(
    db: &mut AnyConnection,
    owner: &PlayerName,
    name: &SlotName,
) -> Result<String, StoreError> {
    let id = find_id(db, owner, name).await?;
    id.ok_or_else(|| StoreError::NoSuchSlot(name.to_string()))
}

/// Only an autosave is from a `sitting`.
pub(super) async fn insert(
    db: &mut AnyConnection,
    owner: &PlayerName,
    name: &SlotName,
    save: &PackedSave,
    sitting: Option<GameId>,
) -> Result<(), StoreError> {
    let id = new_id();
    let insert = "
        INSERT INTO slots (id, owner_key, name_key, name, game, level, tick, seconds_played,
                           players, saved_at, document, automatic, sitting, number)
        VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13,
                (SELECT COALESCE(MAX(number), 0) + 1 FROM slots WHERE owner_key = $2))";
    sqlx::query(insert)
        .bind(&id)
        .bind(owner.folded())
        .bind(name.folded())
        .bind(name.as_str())
        .bind(save.game.id())
        .bind(&save.progress.level)
        .bind(save.progress.tick as i64)
        .bind(save.progress.seconds_played as i64)
        .bind(save.players.join("\n"))
        .bind(unix_now())
        .bind(&save.packed.document[..])
        .bind(i64::from(sitting.is_some()))
        .bind(sitting.map(GameId::hex).unwrap_or_default())
        .execute(&mut *db)
        .await?;
    SLOT_TABLES.attach(db, &id, &save.packed).await
}

async fn delete_row(db: &mut AnyConnection, id: &str) -> Result<(), StoreError> {
    sqlx::query("DELETE FROM slots WHERE id = $1")
        .bind(id)
        .execute(db)
        .await?;
    Ok(())
}

/// Fails unless the owner has room for one more slot. Autosaves do not count.
async fn check_quota(
    db: &mut AnyConnection,
    owner: &PlayerName,
    quota: usize,
) -> Result<(), StoreError> {
    let select = "SELECT COUNT(*) FROM slots WHERE owner_key = $1 AND automatic = 0";
    let count: i64 = sqlx::query_scalar(select)
        .bind(owner.folded())
        .fetch_one(db)
        .await?;
    if count as usize >= quota {
        return Err(StoreError::TooManySlots(quota));
    }
    Ok(())
}

async fn kind_of(db: &mut AnyConnection, id: &str) -> Result<SlotKind, StoreError> {
    let automatic: i64 = sqlx::query_scalar("SELECT automatic FROM slots WHERE id = $1")
        .bind(id)
        .fetch_one(db)
        .await?;
    match automatic {
        0 => Ok(SlotKind::Manual),
        _ => Ok(SlotKind::Automatic),
    }
}
