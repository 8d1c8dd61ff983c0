//! This module opens an SQLite file, so that it is durable and stays readable on a full disk.

use std::io;
use std::path::Path;

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use sqlx::migrate::Migrator;
use sqlx::{AnyConnection, Connection};

use super::pools::{OpenError, Pools, pool_options};

static MIGRATIONS: Migrator = sqlx::migrate!("migrations/sqlite");

/// With these, readers never wait for the writer, and a commit is on the disk when it returns.
const PRAGMAS: &str = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON";
const MIN_READERS: u32 = 2;
const MAX_READERS: u32 = 4;

/// Opens the file, and makes it and its folder if they are missing.
pub(super) async fn open(path: &Path) -> Result<Pools, OpenError> {
    let url = make_folder_and_url(path).map_err(sqlx::Error::from)?;
    // The pool would hide the reason behind a time-out, so a plain connection goes first.
    let mut first = AnyConnection::connect(&url).await?;
    if has_later_migration(&mut first).await {
        first.close().await?;
        return Err(OpenError::TooNew);
    }
    sqlx::raw_sql("PRAGMA journal_mode = WAL")
        .execute(&mut first)
        .await?;

    // Connections are kept, as on a full disk a new one may not open.
    let options = pool_options(PRAGMAS).idle_timeout(None).max_lifetime(None);
    let read = options
        .clone()
        .min_connections(MIN_READERS)
        .max_connections(MAX_READERS)
        .connect(&url)
        .await?;
    MIGRATIONS.run(&read).await?;
    let write = options.max_connections(1).connect(&url).await?;
    Ok(Pools { read, write })
}

async fn has_later_migration(db: &mut AnyConnection) -> bool {
    let latest = sqlx::query_scalar("SELECT MAX(version) FROM _sqlx_migrations")
        .fetch_one(db)
        .await;
    // A new database has no such table. Any other fault shows again at the next statement.
    latest.is_ok_and(|version| !MIGRATIONS.version_exists(version))
}

fn make_folder_and_url(path: &Path) -> io::Result<String> {
    let path = std::path::absolute(path)?;
    if let Some(folder) = path.parent() {
        std::fs::create_dir_all(folder)?;
    }

    let Some(path) = path.to_str() else {
        return Err(io::Error::other("its path is not valid Unicode"));
    };
    let encoded = utf8_percent_encode(path, NON_ALPHANUMERIC);
    Ok(format!("sqlite:{encoded}?mode=rwc"))
}
