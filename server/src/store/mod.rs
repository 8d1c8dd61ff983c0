//! What outlives the process: players, their save slots, open rooms, bans, ratings and the leaderboards.
//!
//! The same queries run on SQLite and on PostgreSQL. Only `leases` and `nodes` are PostgreSQL's alone.

mod attachments;
mod bans;
mod boards;
mod copy;
mod database;
mod document;
mod leases;
mod nodes;
mod players;
mod ratings;
mod rooms;
mod slots;
mod writer;

use std::path::{Path, PathBuf};

use hordehall_shared::games::GameKind;
use hordehall_shared::names::PlayerName;
use hordehall_shared::protocol::{Label, Reason, Refusal};
use sqlx::any::AnyArguments;
use sqlx::query::Query;
use sqlx::{Any, AnyPool};

use crate::settings::Limits;
pub use bans::Ban;
pub(crate) use bans::Banned;
pub use copy::CopiedRows;
pub use database::{Database, DatabaseError};
pub(crate) use document::{
    Barred, Capture, Damage, Envelope, Packed, PackedSave, Progress, Save, SavedRoom, SavedSeat,
    cbor, from_cbor,
};
pub(crate) use leases::{HeldLease, Lease};
pub(crate) use nodes::{NodeConnection, NodeRecord, NodeStanding};
pub use slots::Slot;
use writer::Writer;

/// Rises with each release that changes what is stored. A hall's nodes compare it.
pub(crate) const RELEASE: i64 = 1;
/// The oldest release that can read every autosave that this one writes.
const SAVES_READ_SINCE: i64 = 1;

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("There are no saves in {}, as it does not exist; name the server's data folder with --data.", .0.display())]
    Missing(PathBuf),
    #[error("The database {} cannot be opened ({}); see that its disk has space, restore it from a backup, or name another folder with --data.", .0.display(), .1)]
    Unopenable(PathBuf, String),
    #[error(
        "The database {0} cannot be used ({1}); check its address, name, user and password, and that it is running."
    )]
    Unreachable(String, String),
    #[error("The database {0} was written by a newer Hordehall; update this one.")]
    TooNew(String),
    #[error("The database {0} is not empty, so nothing was copied; name a new one.")]
    NotEmpty(String),
    #[error("This room has moved to another server.")]
    Moved,
    /// The store has no such room, or not in the form that was expected.
    #[error("That room has no autosave.")]
    NoSuchRoom,
    #[error("Another room has that code or that game.")]
    Taken,
    #[error("There is no slot called \"{0}\".")]
    NoSuchSlot(String),
    #[error("There is already a slot called \"{0}\".")]
    SlotExists(String),
    #[error("A player can have {} here; delete or overwrite one.", hordehall_shared::text::count(*.0, "slot"))]
    TooManySlots(usize),
    #[error("Nobody called {0} has joined this server.")]
    NoSuchPlayer(String),
    #[error("{0} is not banned; `admin bans` lists who is.")]
    NotBanned(String),
    #[error("The backup {} cannot be written: {}.", .0.display(), .1)]
    Backup(PathBuf, String),
    #[error("The server's database failed ({0}), so nothing was changed.")]
    Failed(String),
}

impl From<sqlx::Error> for StoreError {
    fn from(error: sqlx::Error) -> Self {
        Self::Failed(cause(&error))
    }
}

impl From<tokio::task::JoinError> for StoreError {
    fn from(error: tokio::task::JoinError) -> Self {
        Self::Failed(error.to_string())
    }
}

impl From<StoreError> for Refusal {
    fn from(error: StoreError) -> Self {
        let reason = match error {
            StoreError::NoSuchSlot(_) => Reason::NO_SUCH_SLOT,
            StoreError::SlotExists(_) => Reason::SLOT_EXISTS,
            StoreError::TooManySlots(_) => Reason::OVER_LIMIT,
            _ => {
                tracing::error!(%error);
                Reason::STORE_FAILED
            }
        };
        reason.because(error.to_string())
    }
}

/// The database's own words, without sqlx's wrapping.
fn cause(error: &sqlx::Error) -> String {
    match error {
        sqlx::Error::Database(error) => error.message().into(),
        sqlx::Error::Io(error) => error.to_string(),
        sqlx::Error::PoolTimedOut => "it does not answer".into(),
        other => other.to_string(),
    }
}

pub struct Store {
    pub(crate) database: Database,
    pool: AnyPool,
    writers_pool: AnyPool,
    /// In a hall, one node's at a time, so a change can check and then write as it does on SQLite.
    writer: Writer,
    /// For a room's later autosaves, which touch no row but the room's own, and so wait for no other node.
    room_writer: Writer,
    pub(crate) limits: Limits,
    /// The server hosts these games. A row of any other was written by a later release.
    games: Vec<GameKind>,
}

impl Store {
    /// Opens a store, making it if there is none.
    pub async fn open(
        database: Database,
        limits: Limits,
        games: Vec<GameKind>,
    ) -> Result<Self, StoreError> {
        let database::Pools { readers, writers } = database.open().await?;
        let writer = Writer::start(writers.clone(), database.exclusive(), database.is_shared());
        let room_writer = if database.is_shared() {
            Writer::start(writers.clone(), "BEGIN", true)
        } else {
            writer.clone()
        };
        Ok(Self {
            database,
            pool: readers,
            writers_pool: writers,
            writer,
            room_writer,
            limits,
            games,
        })
    }

    /// Opens a store that a server has made. The server may be running.
    pub async fn open_existing(
        database: Database,
        limits: Limits,
        games: Vec<GameKind>,
    ) -> Result<Self, StoreError> {
        match &database {
            Database::Sqlite(file) if !file.is_file() => Err(StoreError::Missing(file.clone())),
            _ => Self::open(database, limits, games).await,
        }
    }

    /// Opens a save and checks that it is whole. This is slow, so it belongs on a thread that may
    /// block.
    pub(crate) fn unpack(&self, packed: &Packed) -> Result<Save, Damage> {
        packed.unpack(self.limits, &self.games)
    }

    /// Gives `to` the seat that `from` has in a save, unless they have one already.
    pub(crate) fn hand_over(
        &self,
        packed: &mut Packed,
        from: &PlayerName,
        to: &PlayerName,
    ) -> Result<(), Damage> {
        packed.hand_over(from, to, self.limits, &self.games)
    }

    /// A later release's game goes by its id.
    fn game_label(&self, id: &str) -> Label {
        match find_game(&self.games, id) {
            Some(game) => game.into(),
            None => Label::new(id, id),
        }
    }

    async fn change_a_row(
        &self,
        query: Query<'static, Any, AnyArguments>,
        if_none: StoreError,
    ) -> Result<(), StoreError> {
        self.writer
            .write(move |db| {
                Box::pin(async move {
                    if query.execute(db).await?.rows_affected() > 0 {
                        Ok(())
                    } else {
                        Err(if_none)
                    }
                })
            })
            .await
    }

    /// Copies the store as of one moment, while others write to it. The copy appears whole or not at all.
    pub async fn back_up(&self, to: &Path) -> Result<(), StoreError> {
        if !self.database.is_shared() {
            return self.vacuum_into(to).await;
        }
        let beside = std::path::absolute(to)
            .and_then(|to| tempfile::TempDir::new_in(to.parent().unwrap_or(&to)));
        let beside = beside.map_err(|error| StoreError::Backup(to.into(), error.to_string()))?;
        let draft = Self::open(
            Database::Sqlite(beside.path().join("draft.db")),
            self.limits,
            self.games.clone(),
        )
        .await?;
        let outcome = async {
            self.copy_into(&draft).await.map(drop)?;
            draft.vacuum_into(to).await
        }
        .await;
        draft.close().await;
        outcome
    }

    async fn vacuum_into(&self, to: &Path) -> Result<(), StoreError> {
        let copy = async {
            if to.exists() {
                return Err(std::io::Error::other("it exists already").into());
            }
            let to = std::path::absolute(to)?;
            let draft = tempfile::NamedTempFile::new_in(to.parent().unwrap_or(&to))?;
            sqlx::query("VACUUM INTO $1")
                .bind(draft.path().to_string_lossy().into_owned())
                .execute(&self.pool)
                .await?;
            draft.as_file().sync_all()?;
            Ok(draft
                .persist_noclobber(to)
                .map(drop)
                .map_err(|failure| failure.error)?)
        };
        copy.await
            .map_err(|error| StoreError::Backup(to.into(), cause(&error)))
    }

    pub async fn close(&self) {
        self.writers_pool.close().await;
        self.pool.close().await;
    }
}

fn find_game(games: &[GameKind], id: &str) -> Option<GameKind> {
    games.iter().copied().find(|game| game.id() == id)
}

pub(crate) fn new_id() -> String {
    hex::encode(rand::random::<[u8; 16]>())
}

fn now() -> i64 {
    jiff::Timestamp::now().as_second()
}

#[cfg(test)]
mod tests;
