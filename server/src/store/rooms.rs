//! This module keeps open rooms' autosaves, and turns them into slots when a room is abandoned.
//!
//! The games that a room has set aside have rows beside its own, under `CODE.0`, `CODE.1` and so on.

use std::sync::Arc;

use hordehall_shared::names::{PlayerName, RoomCode, SlotName};
use sqlx::AnyConnection;

use super::attachments::{ROOM_TABLES, delete_unused};
use super::error::StoreError;
use super::leases::{self, Lease};
use super::save::{Packed, PackedSave};
use super::slots;
use super::space::Usage;
use super::{SECONDS_PER_DAY, Store, players, unix_now};
use crate::ids::GameId;
use crate::settings::Limits;

/// A bystander's autosave is numbered below every other slot, so that it is the first to be pruned.
const BYSTANDERS_NUMBER: i64 = -1;

struct Autosave {
    code: String,
    save: PackedSave,
    set_aside: Option<Vec<Arc<PackedSave>>>,
}

/// This is a game that a room leaves to a player as an automatic slot.
#[derive(Clone)]
pub(crate) struct PlayerAutosave {
    pub code: RoomCode,
    /// This tells one playing of a game in a room from every other.
    pub sitting: GameId,
    pub save: Arc<PackedSave>,
    /// These players have done nothing in it, so for them it takes the place of no game of theirs.
    pub bystanders: Vec<PlayerName>,
}

impl Store {
    /// Writes a room's autosave. The games that it has `set_aside` are given only if they have changed.
    pub(crate) async fn save_room(
        &self,
        code: RoomCode,
        save: PackedSave,
        set_aside: Option<Vec<Arc<PackedSave>>>,
    ) -> Result<(), StoreError> {
        let autosave = Arc::new(Autosave {
            code: code.to_string(),
            save,
            set_aside,
        });

        // Most autosaves change only the document, and so need not wait for other nodes.
        let first_try = autosave.clone();
        let updated = self
            .room_writer
            .write(move |db| Box::pin(update_document(db, first_try)))
            .await;
        if !matches!(updated, Err(StoreError::NeedsRewrite)) {
            return updated;
        }
        self.writer
            .write(move |db| Box::pin(replace_autosave(db, autosave)))
            .await
    }

    /// Forgets a room. If it leaves a game unfinished, each of the named players gets that as a
    /// slot in the same commit.
    pub(crate) async fn close_room(
        &self,
        code: RoomCode,
        lease: Option<Lease>,
        unfinished: Option<(Vec<PlayerName>, PlayerAutosave)>,
    ) -> Result<(), StoreError> {
        let limits = self.limits;
        self.writer
            .write(move |db| {
                Box::pin(async move {
                    leases::give_up(db, lease).await?;
                    delete_row(db, &code.to_string()).await?;
                    delete_set_aside(db, &code.to_string()).await?;
                    if let Some((players, save)) = unfinished {
                        delete_expired_autosaves(db, limits).await?;
                        for player in &players {
                            give_autosave(db, player, &save, limits).await?;
                        }
                    }
                    delete_unused(db).await
                })
            })
            .await
    }

    /// Gives one player a game that goes on without them.
    pub(crate) async fn give_autosave(
        &self,
        player: PlayerName,
        autosave: PlayerAutosave,
    ) -> Result<(), StoreError> {
        let limits = self.limits;
        self.writer
            .write(move |db| {
                Box::pin(async move {
                    leases::refuse_if_moved(db, autosave.save.lease).await?;
                    give_autosave(db, &player, &autosave, limits).await?;
                    delete_unused(db).await
                })
            })
            .await
    }

    /// Lists the rooms that were open when the server last stopped.
    pub(crate) async fn room_codes(&self) -> Result<Vec<RoomCode>, StoreError> {
        let codes: Vec<String> = sqlx::query_scalar("SELECT code FROM rooms")
            .fetch_all(&self.read_pool)
            .await?;
        Ok(codes.iter().filter_map(|code| code.parse().ok()).collect())
    }

    pub(crate) async fn read_room(&self, code: RoomCode) -> Result<Packed, StoreError> {
        let mut db = self.begin_read().await?;
        ROOM_TABLES.read(&mut db, &code.to_string()).await
    }

    pub(crate) async fn read_set_aside(&self, code: RoomCode) -> Result<Vec<Packed>, StoreError> {
        let mut db = self.begin_read().await?;
        let select = "SELECT code FROM rooms WHERE code LIKE $1 ORDER BY code";
        let rows: Vec<String> = sqlx::query_scalar(select)
            .bind(format!("{code}.%"))
            .fetch_all(&mut *db)
            .await?;
        let mut games = Vec::new();
        for row in rows {
            games.push(ROOM_TABLES.read(&mut db, &row).await?);
        }
        Ok(games)
    }
}

/// Fails with `NeedsRewrite` unless the room has an autosave already, which differs in nothing else.
async fn update_document(
    db: &mut AnyConnection,
    autosave: Arc<Autosave>,
) -> Result<(), StoreError> {
    let Autosave {
        code,
        save,
        set_aside,
    } = &*autosave;
    leases::fence(db, save.lease).await?;

    let select = "SELECT hash FROM room_attachments WHERE code = $1";
    let mut attached: Vec<String> = sqlx::query_scalar(select)
        .bind(code)
        .fetch_all(&mut *db)
        .await?;
    attached.sort();
    if set_aside.is_some() || !attached.iter().eq(save.packed.attachments.keys()) {
        return Err(StoreError::NeedsRewrite);
    }

    let updated = sqlx::query("UPDATE rooms SET saved_at = $1, document = $2 WHERE code = $3")
        .bind(unix_now())
        .bind(&save.packed.document[..])
        .bind(code)
        .execute(db)
        .await?;
    if updated.rows_affected() == 0 {
        return Err(StoreError::NeedsRewrite);
    }
    Ok(())
}

async fn replace_autosave(
    db: &mut AnyConnection,
    autosave: Arc<Autosave>,
) -> Result<(), StoreError> {
    let Autosave {
        code,
        save,
        set_aside,
    } = &*autosave;
    leases::fence(db, save.lease).await?;

    delete_row(db, code).await?;
    insert_row(db, code, save).await?;
    if let Some(games) = set_aside {
        delete_set_aside(db, code).await?;
        for (index, game) in games.iter().enumerate() {
            insert_row(db, &format!("{code}.{index}"), game).await?;
        }
    }
    Ok(())
}

async fn delete_set_aside(db: &mut AnyConnection, code: &str) -> Result<(), StoreError> {
    sqlx::query("DELETE FROM rooms WHERE code LIKE $1")
        .bind(format!("{code}.%"))
        .execute(db)
        .await?;
    Ok(())
}

async fn insert_row(
    db: &mut AnyConnection,
    code: &str,
    save: &PackedSave,
) -> Result<(), StoreError> {
    sqlx::query("INSERT INTO rooms (code, saved_at, document) VALUES ($1, $2, $3)")
        .bind(code)
        .bind(unix_now())
        .bind(&save.packed.document[..])
        .execute(&mut *db)
        .await?;
    ROOM_TABLES.attach(db, code, &save.packed).await
}

async fn delete_row(db: &mut AnyConnection, code: &str) -> Result<(), StoreError> {
    sqlx::query("DELETE FROM rooms WHERE code = $1")
        .bind(code)
        .execute(db)
        .await?;
    Ok(())
}

/// The autosave takes the place of the player's earlier one from that sitting, or else of their
/// oldest if need be. A player who is over a limit on bytes keeps only the latest two.
async fn give_autosave(
    db: &mut AnyConnection,
    player: &PlayerName,
    autosave: &PlayerAutosave,
    limits: Limits,
) -> Result<(), StoreError> {
    if !players::is_known(db, player).await? {
        return Ok(());
    }
    let mut older_kept = limits.autosaves_per_player.0 as i64 - 1;
    let usage = Usage::of(db, player).await?;
    if usage.check_own_limits(&limits).is_err() {
        older_kept = older_kept.min(1);
    }
    let is_bystander = autosave.bystanders.contains(player);
    if is_bystander {
        let played = played_sittings(db, player).await?;
        if played.len() as i64 > older_kept || played.contains(&autosave.sitting.hex()) {
            return Ok(());
        }
    }

    sqlx::query("DELETE FROM slots WHERE owner_key = $1 AND automatic = 1 AND sitting = $2")
        .bind(player.folded())
        .bind(autosave.sitting.hex())
        .execute(&mut *db)
        .await?;
    // The old ones are pruned before the new one is added, so that it is never the one to go.
    let keep_newest = "
        DELETE FROM slots WHERE owner_key = $1 AND automatic = 1 AND id NOT IN
            (SELECT id FROM slots WHERE owner_key = $1 AND automatic = 1
             ORDER BY number DESC, saved_at DESC, id LIMIT $2)";
    sqlx::query(keep_newest)
        .bind(player.folded())
        .bind(older_kept)
        .execute(&mut *db)
        .await?;

    let name = free_autosave_name(db, player, autosave.code).await?;
    let sitting = Some(autosave.sitting);
    slots::insert(db, player, &name, &autosave.save, sitting).await?;
    if is_bystander {
        sqlx::query("UPDATE slots SET number = $1 WHERE owner_key = $2 AND name_key = $3")
            .bind(BYSTANDERS_NUMBER)
            .bind(player.folded())
            .bind(name.folded())
            .execute(db)
            .await?;
    }
    Ok(())
}

/// Returns the sitting of each autosave that a player has of their own play.
async fn played_sittings(
    db: &mut AnyConnection,
    player: &PlayerName,
) -> Result<Vec<String>, StoreError> {
    let select = "SELECT sitting FROM slots WHERE owner_key = $1 AND automatic = 1 AND number > $2";
    let sittings = sqlx::query_scalar(select)
        .bind(player.folded())
        .bind(BYSTANDERS_NUMBER);
    Ok(sittings.fetch_all(db).await?)
}

async fn free_autosave_name(
    db: &mut AnyConnection,
    player: &PlayerName,
    code: RoomCode,
) -> Result<SlotName, StoreError> {
    let wanted = format!("Autosave {code}")
        .parse::<SlotName>()
        .map_err(|error| StoreError::Failed(error.to_string()))?;

    let mut name = wanted.clone();
    let mut number = 1;
    while slots::find_id(db, player, &name).await?.is_some() {
        number += 1;
        name = wanted.with_suffix(&format!(" {number}"));
    }
    Ok(name)
}

async fn delete_expired_autosaves(
    db: &mut AnyConnection,
    limits: Limits,
) -> Result<(), StoreError> {
    let oldest_kept = unix_now() - limits.autosave_days.0 as i64 * SECONDS_PER_DAY;
    sqlx::query("DELETE FROM slots WHERE automatic = 1 AND saved_at < $1")
        .bind(oldest_kept)
        .execute(db)
        .await?;
    Ok(())
}
