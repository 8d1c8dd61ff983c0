//! Opening either kind of database ends in two pools of connections, or in one of these errors.

use std::io;

use sqlx::AnyPool;
use sqlx::any::AnyPoolOptions;
use sqlx::migrate::MigrateError;
use sqlx::sqlite::SqliteError;

use crate::store::error::cause;

const SQLITE_CORRUPT: u8 = 11;
const SQLITE_NOTADB: u8 = 26;

/// The pools are apart because a failed write costs its connection, and reading must outlast a full
/// disk.
pub(in crate::store) struct Pools {
    pub read: AnyPool,
    pub write: AnyPool,
}

impl Pools {
    /// A store that is only read has one pool, which refuses any write.
    pub(super) fn only(pool: AnyPool) -> Self {
        Self {
            read: pool.clone(),
            write: pool,
        }
    }
}

/// Nothing has been written to a database that ends in any of these but the last.
pub(super) enum OpenError {
    /// A later release has taken the database over.
    TooNew,
    /// The server has not proved that it is the one that was named.
    Unverified(String),
    NotOurs,
    Blank,
    Damaged(String),
    Failed(String),
}

impl From<sqlx::Error> for OpenError {
    fn from(error: sqlx::Error) -> Self {
        match sqlite_code(&error) {
            Some(SQLITE_CORRUPT) => Self::Damaged("it is cut short or garbled".into()),
            Some(SQLITE_NOTADB) => {
                Self::Damaged(format!("its beginning is garbled ({})", cause(&error)))
            }
            _ => Self::Failed(cause(&error)),
        }
    }
}

/// Returns SQLite's primary result code, which is the low byte of its extended one.
fn sqlite_code(error: &sqlx::Error) -> Option<u8> {
    let error = error.as_database_error()?;
    error.try_downcast_ref::<SqliteError>()?;
    let extended: u32 = error.code()?.parse().ok()?;
    Some(extended as u8)
}

impl From<io::Error> for OpenError {
    fn from(error: io::Error) -> Self {
        Self::Failed(error.to_string())
    }
}

impl From<MigrateError> for OpenError {
    fn from(error: MigrateError) -> Self {
        match error {
            MigrateError::Execute(error) | MigrateError::ExecuteMigration(error, _) => error.into(),
            other => Self::Failed(other.to_string()),
        }
    }
}

/// Returns the options for a pool that runs `setup_sql` on each new connection.
pub(super) fn pool_options(setup_sql: &'static str) -> AnyPoolOptions {
    AnyPoolOptions::new().after_connect(move |db, _| {
        Box::pin(async move {
            sqlx::raw_sql(setup_sql).execute(db).await?;
            Ok(())
        })
    })
}
