//! Save slots. Every query names the owner, so nobody can reach another player's.

use hordehall_shared::names::{PlayerName, SlotName};
use hordehall_shared::protocol::SlotSummary;
use sqlx::{AnyConnection, Row};

use super::attachments::{SLOT, drop_unused};
use super::document::Packed;
use super::{PackedSave, Store, StoreError, leases, new_id, now};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Slot {
    pub owner: String,
    pub tick: u64,
    pub summary: SlotSummary,
}

impl Store {
    /// One player's slots, or everyone's. Newest first, and autosaves last.
    pub async fn slots(&self, owner: Option<&PlayerName>) -> Result<Vec<Slot>, StoreError> {
        macro_rules! select {
            ($filter:literal) => {
                sqlx::query(concat!(
                    "SELECT players.name AS owner, slots.name, game, level, tick, seconds_played, players, saved_at, automatic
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
        let rows = query.fetch_all(&self.pool).await?;
        let slots = rows.iter().map(|row| {
            // A damaged row is still listed, so that it hides no other and can be deleted.
            let text = |column: &str| row.try_get::<String, _>(column).unwrap_or_default();
            let number = |column: &str| row.try_get::<i64, _>(column).unwrap_or_default();
            let game = text("game");
            let summary = SlotSummary {
                name: text("name"),
                game: self.game_label(&game),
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
        });
        Ok(slots.collect())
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
        let most = self.limits.slots_per_player.0;
        self.writer
            .write(move |db| {
                Box::pin(async move {
                    leases::refuse_if_moved(db, save.lease).await?;
                    let old = find(db, &owner, &name).await?;
                    match &old {
                        Some(_) if !overwrite => {
                            return Err(StoreError::SlotExists(name.to_string()));
                        }
                        // Whoever is over a lowered quota can still save over what they have.
                        Some(old) if !is_automatic(db, old).await? => {}
                        _ => keep_to_quota(db, &owner, most).await?,
                    }
                    if let Some(old) = old {
                        remove(db, &old).await?;
                    }
                    insert(db, &owner, &name, &save, false).await?;
                    drop_unused(db).await
                })
            })
            .await
    }

    pub(crate) async fn read_slot(
        &self,
        owner: &PlayerName,
        name: &SlotName,
    ) -> Result<Packed, StoreError> {
        // One transaction, so that an overwrite cannot come between the two reads.
        let mut db = self.pool.begin_with(self.database.snapshot()).await?;
        let id = existing(&mut db, owner, name).await?;
        SLOT.read(&mut db, &id).await
    }

    /// An autosave that is renamed becomes a slot like any other.
    pub(crate) async fn rename_slot(
        &self,
        owner: &PlayerName,
        from: &SlotName,
        to: &SlotName,
    ) -> Result<(), StoreError> {
        let owner = owner.clone();
        let from = from.clone();
        let to = to.clone();
        let most = self.limits.slots_per_player.0;
        self.writer
            .write(move |db| {
                Box::pin(async move {
                    let id = existing(db, &owner, &from).await?;
                    if from != to && find(db, &owner, &to).await?.is_some() {
                        return Err(StoreError::SlotExists(to.to_string()));
                    }
                    if is_automatic(db, &id).await? {
                        keep_to_quota(db, &owner, most).await?;
                    }
                    let update = sqlx::query(
                        "UPDATE slots SET name_key = $1, name = $2, automatic = 0 WHERE id = $3",
                    );
                    update
                        .bind(to.folded())
                        .bind(to.as_str())
                        .bind(id)
                        .execute(db)
                        .await?;
                    Ok(())
                })
            })
            .await
    }

    pub async fn delete_slot(&self, owner: &PlayerName, name: &SlotName) -> Result<(), StoreError> {
        let owner = owner.clone();
        let name = name.clone();
        self.writer
            .write(move |db| {
                Box::pin(async move {
                    let id = existing(db, &owner, &name).await?;
                    remove(db, &id).await?;
                    drop_unused(db).await
                })
            })
            .await
    }
}

pub(super) async fn find(
    db: &mut AnyConnection,
    owner: &PlayerName,
    name: &SlotName,
) -> Result<Option<String>, StoreError> {
    let query = sqlx::query_scalar("SELECT id FROM slots WHERE owner_key = $1 AND name_key = $2");
    Ok(query
        .bind(owner.folded())
        .bind(name.folded())
        .fetch_optional(db)
        .await?)
}

async fn existing(
    db: &mut AnyConnection,
    owner: &PlayerName,
    name: &SlotName,
) -> Result<String, StoreError> {
    find(db, owner, name)
        .await?
        .ok_or_else(|| StoreError::NoSuchSlot(name.to_string()))
}

pub(super) async fn insert(
    db: &mut AnyConnection,
    owner: &PlayerName,
    name: &SlotName,
    save: &PackedSave,
    automatic: bool,
) -> Result<(), StoreError> {
    let id = new_id();
    sqlx::query(
        "INSERT INTO slots (id, owner_key, name_key, name, game, level, tick, seconds_played, players, saved_at, document, automatic)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12)",
    )
    .bind(&id)
    .bind(owner.folded())
    .bind(name.folded())
    .bind(name.as_str())
    .bind(save.game.id())
    .bind(&save.progress.level)
    .bind(save.progress.tick as i64)
    .bind(save.progress.seconds_played as i64)
    .bind(save.players.join("\n"))
    .bind(now())
    .bind(&save.packed.document[..])
.bind(i64::from(automatic))
    .execute(&mut *db)
    .await?;
    SLOT.attach(db, &id, &save.packed.attachments).await
}

async fn remove(db: &mut AnyConnection, id: &str) -> Result<(), StoreError> {
    sqlx::query("DELETE FROM slots WHERE id = $1")
        .bind(id)
        .execute(db)
        .await?;
    Ok(())
}

/// Autosaves do not count.
async fn keep_to_quota(
    db: &mut AnyConnection,
    owner: &PlayerName,
    most: usize,
) -> Result<(), StoreError> {
    let count =
        sqlx::query_scalar("SELECT COUNT(*) FROM slots WHERE owner_key = $1 AND automatic = 0");
    let count: i64 = count.bind(owner.folded()).fetch_one(db).await?;
    if count as usize >= most {
        Err(StoreError::TooManySlots(most))
    } else {
        Ok(())
    }
}

async fn is_automatic(db: &mut AnyConnection, id: &str) -> Result<bool, StoreError> {
    let automatic: i64 = sqlx::query_scalar("SELECT automatic FROM slots WHERE id = $1")
        .bind(id)
        .fetch_one(db)
        .await?;
    Ok(automatic != 0)
}
