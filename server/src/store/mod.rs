//! What outlives the process: players, their save slots, open rooms, bans, ratings and the leaderboards, in SQLite.
//!
//! Queries keep to SQL and column types that PostgreSQL has too.

mod attachments;
mod bans;
mod boards;
mod document;
mod players;
mod ratings;
mod rooms;
mod slots;
mod writer;

use std::path::{Path, PathBuf};

use hordehall_shared::protocol::{Reason, Refusal};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use sqlx::any::{AnyArguments, AnyPoolOptions};
use sqlx::migrate::{MigrateError, Migrator};
use sqlx::query::Query;
use sqlx::{Any, AnyPool};

use crate::Limits;
use crate::folder::DataFolder;
pub use bans::Ban;
pub(crate) use bans::Banned;
pub(crate) use document::{
    Barred, Capture, Damage, Envelope, Packed, PackedSave, Progress, Save, SavedRoom, SavedSeat, cbor,
    from_cbor,
};
pub use slots::Slot;
use writer::Writer;

static MIGRATIONS: Migrator = sqlx::migrate!("migrations/sqlite");

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("There are no saves in {}; name the server's data folder with --data.", .0.display())]
    Missing(PathBuf),
    #[error("The database {} cannot be opened ({}); see that its disk has space, restore it from a backup, or name another folder with --data.", .0.display(), .1)]
    Unopenable(PathBuf, String),
    #[error("The database {} was written by a newer Hordehall; update this one.", .0.display())]
    TooNew(PathBuf),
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
        other => other.to_string(),
    }
}

pub struct Store {
    pool: AnyPool,
    /// Apart, as a failed write costs its connection, and the readers must outlast a full disk.
    writers_pool: AnyPool,
    writer: Writer,
    pub(crate) limits: Limits,
}

impl Store {
    /// Opens the folder's store, making it if there is none.
    pub async fn open(folder: &DataFolder, limits: Limits) -> Result<Self, StoreError> {
        let path = folder.database();
        let unopenable = |error: &sqlx::Error| StoreError::Unopenable(path.clone(), cause(error));
        folder.create().map_err(|error| unopenable(&error.into()))?;
        let pool = connect(&path).await.map_err(|error| unopenable(&error))?;
        let (pool, writers_pool) = pool.ok_or_else(|| StoreError::TooNew(path.clone()))?;
        MIGRATIONS.run(&pool).await.map_err(|error| match error {
            MigrateError::Execute(error) => unopenable(&error),
            other => StoreError::Unopenable(path.clone(), other.to_string()),
        })?;
        Ok(Self { writer: Writer::start(writers_pool.clone()), pool, writers_pool, limits })
    }

    /// Opens a store that a server has made. The server may be running.
    pub async fn open_existing(folder: &DataFolder, limits: Limits) -> Result<Self, StoreError> {
        if folder.database().is_file() {
            Self::open(folder, limits).await
        } else {
            Err(StoreError::Missing(folder.path().into()))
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
                    if query.execute(db).await?.rows_affected() > 0 { Ok(()) } else { Err(if_none) }
                })
            })
            .await
    }

    /// Copies the store as of one moment, while others write to it. The copy appears whole or not at all.
    pub async fn back_up(&self, to: &Path) -> Result<(), StoreError> {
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
            Ok(draft.persist_noclobber(to).map(drop).map_err(|failure| failure.error)?)
        };
        copy.await.map_err(|error| StoreError::Backup(to.into(), cause(&error)))
    }

    pub async fn close(&self) {
        self.writers_pool.close().await;
        self.pool.close().await;
    }
}

/// A pool to read with and one to write with. `None`, with nothing written, if a later release has migrated it.
async fn connect(path: &Path) -> Result<Option<(AnyPool, AnyPool)>, sqlx::Error> {
    sqlx::any::install_default_drivers();
    let path = std::path::absolute(path)?;
    let path = path.to_str().ok_or_else(|| std::io::Error::other("its path is not valid Unicode"))?;
    let url = format!("sqlite:{}?mode=rwc", utf8_percent_encode(path, NON_ALPHANUMERIC));
    // Connections are kept, as on a full disk a new one may not open.
    let options =
        AnyPoolOptions::new().min_connections(2).max_connections(4).idle_timeout(None).max_lifetime(None);
    let options = options.after_connect(|connection, _| {
        Box::pin(async move {
            // Readers never wait for the writer, and a commit is on the disk when it returns.
            let durable = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON";
            sqlx::raw_sql(durable).execute(connection).await.map(drop)
        })
    });
    // The pool would hide the reason behind a time-out, so a plain connection goes first.
    let mut first = <sqlx::AnyConnection as sqlx::Connection>::connect(&url).await?;
    let latest = sqlx::query_scalar("SELECT MAX(version) FROM _sqlx_migrations").fetch_one(&mut first).await;
    // A new database has no such table. Any other fault shows again at the next statement.
    if latest.is_ok_and(|version| !MIGRATIONS.version_exists(version)) {
        return sqlx::Connection::close(first).await.map(|()| None);
    }
    sqlx::raw_sql("PRAGMA journal_mode = WAL").execute(&mut first).await?;
    Ok(Some((
        options.clone().connect(&url).await?,
        options.min_connections(0).max_connections(1).connect(&url).await?,
    )))
}

fn new_id() -> String {
    hex::encode(rand::random::<[u8; 16]>())
}

fn now() -> i64 {
    jiff::Timestamp::now().as_second()
}

#[cfg(test)]
mod tests;
