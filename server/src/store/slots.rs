//! Save slots. Every query names the owner, so nobody can reach another player's.

use hordehall_shared::games::GameKind;
use hordehall_shared::names::{PlayerName, SlotName};
use hordehall_shared::protocol::{Label, SlotSummary};
use sqlx::{AnyConnection, Row};

use super::document::Packed;
use super::{PackedSave, Store, StoreError, now};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Slot {
    pub owner: String,
    pub tick: u64,
    pub summary: SlotSummary,
}

impl Store {
    /// One player's slots, or everyone's. Newest first.
    pub async fn slots(&self, owner: Option<&PlayerName>) -> Result<Vec<Slot>, StoreError> {
        macro_rules! select {
            ($filter:literal) => {
                sqlx::query(concat!(
                    "SELECT players.name AS owner, slots.name, game, level, tick, seconds_played, players, saved_at
                     FROM slots JOIN players ON players.name_key = owner_key ",
                    $filter,
                    " ORDER BY saved_at DESC, slots.name_key"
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
                game: GameKind::from_id(&game).map_or_else(|| Label::new(&game, &game), Label::from),
                level: text("level"),
                seconds_played: number("seconds_played").unsigned_abs(),
                players: text("players").lines().map(String::from).collect(),
                saved_at: number("saved_at"),
            };
            Slot { owner: text("owner"), tick: number("tick").unsigned_abs(), summary }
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
        let (owner, name) = (owner.clone(), name.clone());
        self.writer
            .write(move |db| {
                Box::pin(async move {
                    if let Some(old) = find(db, &owner, &name).await? {
                        if !overwrite {
                            return Err(StoreError::SlotExists(name.to_string()));
                        }
                        remove(db, &old).await?;
                    }
                    insert(db, &owner, &name, save).await?;
                    drop_unused_attachments(db).await
                })
            })
            .await
    }

    pub(crate) async fn read_slot(&self, owner: &PlayerName, name: &SlotName) -> Result<Packed, StoreError> {
        // One transaction, so that an overwrite cannot come between the two reads.
        let mut db = self.pool.begin().await?;
        let id = existing(&mut db, owner, name).await?;
        let row =
            sqlx::query("SELECT document FROM slots WHERE id = $1").bind(&id).fetch_one(&mut *db).await?;
        let attached =
            "SELECT hash, data FROM attachments JOIN slot_attachments USING (hash) WHERE slot_id = $1";
        let attachments = sqlx::query(attached).bind(&id).fetch_all(&mut *db).await?;
        // What is not even of the right type is left out, and unpacking reports the damage.
        let attachments =
            attachments.iter().filter_map(|row| Some((row.try_get(0).ok()?, row.try_get(1).ok()?)));
        Ok(Packed { document: row.try_get(0).unwrap_or_default(), attachments: attachments.collect() })
    }

    pub(crate) async fn rename_slot(
        &self,
        owner: &PlayerName,
        from: &SlotName,
        to: &SlotName,
    ) -> Result<(), StoreError> {
        let (owner, from, to) = (owner.clone(), from.clone(), to.clone());
        self.writer
            .write(move |db| {
                Box::pin(async move {
                    let id = existing(db, &owner, &from).await?;
                    if from != to && find(db, &owner, &to).await?.is_some() {
                        return Err(StoreError::SlotExists(to.to_string()));
                    }
                    let update = sqlx::query("UPDATE slots SET name_key = $1, name = $2 WHERE id = $3");
                    update.bind(to.folded()).bind(to.as_str()).bind(id).execute(db).await?;
                    Ok(())
                })
            })
            .await
    }

    pub async fn delete_slot(&self, owner: &PlayerName, name: &SlotName) -> Result<(), StoreError> {
        let (owner, name) = (owner.clone(), name.clone());
        self.writer
            .write(move |db| {
                Box::pin(async move {
                    let id = existing(db, &owner, &name).await?;
                    remove(db, &id).await?;
                    drop_unused_attachments(db).await
                })
            })
            .await
    }
}

async fn find(
    db: &mut AnyConnection,
    owner: &PlayerName,
    name: &SlotName,
) -> Result<Option<String>, StoreError> {
    let query = sqlx::query_scalar("SELECT id FROM slots WHERE owner_key = $1 AND name_key = $2");
    Ok(query.bind(owner.folded()).bind(name.folded()).fetch_optional(db).await?)
}

async fn existing(db: &mut AnyConnection, owner: &PlayerName, name: &SlotName) -> Result<String, StoreError> {
    find(db, owner, name).await?.ok_or_else(|| StoreError::NoSuchSlot(name.to_string()))
}

async fn insert(
    db: &mut AnyConnection,
    owner: &PlayerName,
    name: &SlotName,
    save: PackedSave,
) -> Result<(), StoreError> {
    let id = hex::encode(rand::random::<[u8; 16]>());
    sqlx::query(
        "INSERT INTO slots (id, owner_key, name_key, name, game, level, tick, seconds_played, players, saved_at, document)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)",
    )
    .bind(&id)
    .bind(owner.folded())
    .bind(name.folded())
    .bind(name.as_str())
    .bind(save.game.id())
    .bind(save.progress.level)
    .bind(save.progress.tick as i64)
    .bind(save.progress.seconds_played as i64)
    .bind(save.players.join("\n"))
    .bind(now())
    .bind(save.packed.document)
    .execute(&mut *db)
    .await?;
    for (hash, data) in save.packed.attachments {
        // Writing over a copy that differs mends it, should it have been damaged.
        let keep = "INSERT INTO attachments (hash, data) VALUES ($1, $2)
                    ON CONFLICT (hash) DO UPDATE SET data = excluded.data WHERE attachments.data <> excluded.data";
        sqlx::query(keep).bind(&hash).bind(data).execute(&mut *db).await?;
        let tie = "INSERT INTO slot_attachments (slot_id, hash) VALUES ($1, $2)";
        sqlx::query(tie).bind(&id).bind(&hash).execute(&mut *db).await?;
    }
    Ok(())
}

async fn remove(db: &mut AnyConnection, id: &str) -> Result<(), StoreError> {
    sqlx::query("DELETE FROM slots WHERE id = $1").bind(id).execute(db).await?;
    Ok(())
}

async fn drop_unused_attachments(db: &mut AnyConnection) -> Result<(), StoreError> {
    let unused = "DELETE FROM attachments
                  WHERE NOT EXISTS (SELECT 1 FROM slot_attachments WHERE slot_attachments.hash = attachments.hash)";
    sqlx::query(unused).execute(db).await?;
    Ok(())
}
