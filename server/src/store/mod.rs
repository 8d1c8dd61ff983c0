//! What outlives the process: players, their save slots and the leaderboards, in SQLite.
//!
//! Queries keep to SQL and column types that PostgreSQL has too.

mod boards;
mod document;
mod players;
mod slots;
mod writer;

use std::path::{Path, PathBuf};

use hordehall_shared::protocol::{Reason, Refusal};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use sqlx::AnyPool;
use sqlx::any::AnyPoolOptions;
use sqlx::migrate::MigrateError;

use crate::folder::DataFolder;
pub(crate) use document::{Capture, Damage, PackedSave, Progress, Save, SavedRoom, SavedSeat};
pub use slots::Slot;
use writer::Writer;

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("There are no saves in {}; name the server's data folder with --data.", .0.display())]
    Missing(PathBuf),
    #[error("The database {} cannot be opened ({}); restore it from a backup, or name another folder with --data.", .0.display(), .1)]
    Unopenable(PathBuf, String),
    #[error("The database {} was written by a newer Hordehall; update this one.", .0.display())]
    TooNew(PathBuf),
    #[error("There is no slot called \"{0}\".")]
    NoSuchSlot(String),
    #[error("There is already a slot called \"{0}\".")]
    SlotExists(String),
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
    error.as_database_error().map_or_else(|| error.to_string(), |error| error.message().into())
}

pub struct Store {
    pool: AnyPool,
    writer: Writer,
}

impl Store {
    /// Opens the folder's store, making it if there is none.
    pub(crate) async fn open(folder: &DataFolder) -> Result<Self, StoreError> {
        let path = folder.database();
        let unopenable = |error: &sqlx::Error| StoreError::Unopenable(path.clone(), cause(error));
        let pool = connect(&path).await.map_err(|error| unopenable(&error))?;
        sqlx::migrate!("migrations/sqlite").run(&pool).await.map_err(|error| match error {
            MigrateError::VersionMissing(_) => StoreError::TooNew(path.clone()),
            MigrateError::Execute(error) => unopenable(&error),
            other => StoreError::Unopenable(path.clone(), other.to_string()),
        })?;
        Ok(Self { writer: Writer::start(pool.clone()), pool })
    }

    /// Opens a store that a server has made. The server may be running.
    pub async fn open_existing(folder: &DataFolder) -> Result<Self, StoreError> {
        if folder.database().is_file() {
            Self::open(folder).await
        } else {
            Err(StoreError::Missing(folder.path().into()))
        }
    }

    pub async fn close(&self) {
        self.pool.close().await;
    }
}

async fn connect(path: &Path) -> Result<AnyPool, sqlx::Error> {
    sqlx::any::install_default_drivers();
    let path = std::path::absolute(path)?;
    let path = path.to_str().ok_or_else(|| std::io::Error::other("its path is not valid Unicode"))?;
    let url = format!("sqlite:{}?mode=rwc", utf8_percent_encode(path, NON_ALPHANUMERIC));
    let options = AnyPoolOptions::new().max_connections(4).after_connect(|connection, _| {
        Box::pin(async move {
            // Readers never wait for the writer, and a commit is on the disk when it returns.
            let durable = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON";
            sqlx::raw_sql(durable).execute(connection).await.map(drop)
        })
    });
    // The pool would hide the reason behind a time-out, so a plain connection goes first.
    let mut first = <sqlx::AnyConnection as sqlx::Connection>::connect(&url).await?;
    sqlx::raw_sql("PRAGMA journal_mode = WAL").execute(&mut first).await?;
    options.connect(&url).await
}

fn now() -> i64 {
    jiff::Timestamp::now().as_second()
}

#[cfg(test)]
mod tests;
