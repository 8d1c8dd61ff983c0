//! Open rooms' autosaves, and the slots that they turn into when a room is abandoned.

use std::sync::Arc;

use hordehall_shared::names::{PlayerName, RoomCode, SlotName};
use sqlx::AnyConnection;

use super::attachments::{ROOM, drop_unused};
use super::{Lease, Packed, PackedSave, Store, StoreError, leases, now, slots};
use crate::ids::GameId;
use crate::settings::Limits;

impl Store {
    /// `playing` is the room's game, if that has secrets.
    pub(crate) async fn save_room(
        &self,
        code: RoomCode,
        save: PackedSave,
        playing: Option<GameId>,
    ) -> Result<(), StoreError> {
        let code = code.to_string();
        let save = Arc::new(save);
        let same_code = code.clone();
        let same_save = save.clone();
        let updated = self.room_writer.write(move |db| {
            Box::pin(async move {
                leases::fence(db, same_save.lease, playing).await?;
                update(db, &same_code, &same_save.packed).await
            })
        });
        match updated.await {
            Err(StoreError::NoSuchRoom) => {}
            outcome => return outcome,
        }
        self.writer
            .write(move |db| {
                Box::pin(async move {
                    leases::fence(db, save.lease, playing).await?;
                    remove(db, &code).await?;
                    let insert = sqlx::query(
                        "INSERT INTO rooms (code, saved_at, document) VALUES ($1, $2, $3)",
                    );
                    insert
                        .bind(&code)
                        .bind(now())
                        .bind(&save.packed.document[..])
                        .execute(&mut *db)
                        .await?;
                    ROOM.attach(db, &code, &save.packed.attachments).await
                })
            })
            .await
    }

    /// Forgets a room. In the same commit, each of the `heirs` gets the game that it was playing.
    pub(crate) async fn close_room(
        &self,
        code: RoomCode,
        lease: Option<Lease>,
        legacy: Option<(Vec<PlayerName>, PackedSave)>,
    ) -> Result<(), StoreError> {
        let limits = self.limits;
        self.writer
            .write(move |db| {
                Box::pin(async move {
                    leases::end(db, lease).await?;
                    remove(db, &code.to_string()).await?;
                    if let Some((heirs, save)) = legacy {
                        for heir in &heirs {
                            bequeath(db, heir, code, &save, limits).await?;
                        }
                        let too_old = now() - limits.autosave_days.0 as i64 * 24 * 3600;
                        let prune =
                            sqlx::query("DELETE FROM slots WHERE automatic = 1 AND saved_at < $1");
                        prune.bind(too_old).execute(&mut *db).await?;
                    }
                    drop_unused(db).await
                })
            })
            .await
    }

    /// The rooms that were open when the server last stopped.
    pub(crate) async fn room_codes(&self) -> Result<Vec<RoomCode>, StoreError> {
        let codes: Vec<String> = sqlx::query_scalar("SELECT code FROM rooms")
            .fetch_all(&self.pool)
            .await?;
        Ok(codes.iter().filter_map(|code| code.parse().ok()).collect())
    }

    pub(crate) async fn read_room(&self, code: RoomCode) -> Result<Packed, StoreError> {
        ROOM.read(
            &mut *self.pool.begin_with(self.database.snapshot()).await?,
            &code.to_string(),
        )
        .await
    }
}

/// Replaces the document of an autosave that is there, and that has the same attachments.
async fn update(db: &mut AnyConnection, code: &str, packed: &Packed) -> Result<(), StoreError> {
    let attached = sqlx::query_scalar("SELECT hash FROM room_attachments WHERE code = $1");
    let mut attached: Vec<String> = attached.bind(code).fetch_all(&mut *db).await?;
    attached.sort();
    let update = sqlx::query("UPDATE rooms SET saved_at = $1, document = $2 WHERE code = $3");
    let is_done = attached.iter().eq(packed.attachments.keys())
        && update
            .bind(now())
            .bind(&packed.document[..])
            .bind(code)
            .execute(db)
            .await?
            .rows_affected()
            > 0;
    if is_done {
        Ok(())
    } else {
        Err(StoreError::NoSuchRoom)
    }
}

async fn remove(db: &mut AnyConnection, code: &str) -> Result<(), StoreError> {
    sqlx::query("DELETE FROM rooms WHERE code = $1")
        .bind(code)
        .execute(db)
        .await?;
    Ok(())
}

async fn bequeath(
    db: &mut AnyConnection,
    heir: &PlayerName,
    code: RoomCode,
    save: &PackedSave,
    limits: Limits,
) -> Result<(), StoreError> {
    // A slot from another server may seat people who have never been here.
    let known = sqlx::query("SELECT 1 FROM players WHERE name_key = $1").bind(heir.folded());
    if known.fetch_optional(&mut *db).await?.is_none() {
        return Ok(());
    }
    // Before the new one is added, so that it is never the one to go.
    let prune = "DELETE FROM slots WHERE owner_key = $1 AND automatic = 1 AND id NOT IN
                 (SELECT id FROM slots WHERE owner_key = $1 AND automatic = 1 ORDER BY saved_at DESC, id LIMIT $2)";
    sqlx::query(prune)
        .bind(heir.folded())
        .bind(limits.autosaves_per_player.0 as i64 - 1)
        .execute(&mut *db)
        .await?;

    let wanted: SlotName = format!("Autosave {code}")
        .parse()
        .map_err(|error| StoreError::Failed(format!("{error}")))?;
    let mut name = wanted.clone();
    let mut number = 1;
    while slots::find(db, heir, &name).await?.is_some() {
        number += 1;
        name = wanted.with_suffix(&format!(" {number}"));
    }
    slots::insert(db, heir, &name, save, true).await
}
