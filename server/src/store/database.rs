//! Where a store is kept, and all that differs between opening SQLite and opening PostgreSQL.

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use sqlx::any::AnyPoolOptions;
use sqlx::migrate::{MigrateError, Migrator};
use sqlx::postgres::PgConnectOptions;
use sqlx::{AnyConnection, AnyPool, Connection};

use super::{RELEASE, StoreError, cause};
use crate::folder::DataFolder;

/// How long PostgreSQL may take to hand out a connection before it counts as away.
const ANSWER_PATIENCE: Duration = Duration::from_secs(2);
const START_PATIENCE: Duration = Duration::from_secs(10);

#[derive(Clone, PartialEq, Eq)]
pub enum Database {
    /// The file of a server on its own.
    Sqlite(PathBuf),
    /// The URL of a hall. It may hold a password, so it is never shown whole.
    Postgres(String),
}

#[derive(Debug, thiserror::Error)]
#[error(
    "A database is named as postgres://USER@HOST/NAME, with any odd letters of a password percent-encoded, or as sqlite:FILE."
)]
pub struct DatabaseError;

impl From<&DataFolder> for Database {
    fn from(folder: &DataFolder) -> Self {
        Self::Sqlite(folder.database())
    }
}

impl FromStr for Database {
    type Err = DatabaseError;

    fn from_str(typed: &str) -> Result<Self, DatabaseError> {
        let (scheme, rest) = typed.trim().split_once(':').ok_or(DatabaseError)?;
        match (&*scheme.to_lowercase(), rest.strip_prefix("//")) {
            ("postgres" | "postgresql", Some(rest)) => {
                let url = format!("postgres://{rest}");
                url.parse::<PgConnectOptions>()
                    .map(|_| Self::Postgres(url))
                    .map_err(|_| DatabaseError)
            }
            ("sqlite", file) if !file.unwrap_or(rest).is_empty() => {
                Ok(Self::Sqlite(file.unwrap_or(rest).into()))
            }
            _ => Err(DatabaseError),
        }
    }
}

impl fmt::Display for Database {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sqlite(path) => path.display().fmt(f),
            Self::Postgres(url) => {
                let parts: PgConnectOptions = url.parse().unwrap_or_default();
                let name = parts.get_database().unwrap_or(parts.get_username());
                write!(
                    f,
                    "postgres://{}:{}/{name}",
                    parts.get_host(),
                    parts.get_port()
                )
            }
        }
    }
}

pub(super) struct Pools {
    pub readers: AnyPool,
    /// Apart, as a failed write costs its connection, and the readers must outlast a full disk.
    pub writers: AnyPool,
}

impl Database {
    pub fn is_shared(&self) -> bool {
        matches!(self, Self::Postgres(_))
    }

    /// Begins a transaction whose reads are all of one moment.
    pub(super) fn snapshot(&self) -> &'static str {
        if self.is_shared() {
            "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
        } else {
            "BEGIN"
        }
    }

    /// Begins a transaction that waits until no other such is under way, in any process.
    pub(super) fn exclusive(&self) -> &'static str {
        if self.is_shared() {
            "BEGIN; SELECT pg_advisory_xact_lock(7420)"
        } else {
            "BEGIN IMMEDIATE"
        }
    }

    /// Connects, and brings the schema up to date.
    pub(super) async fn open(&self) -> Result<Pools, StoreError> {
        sqlx::any::install_default_drivers();
        let opened = match self {
            Self::Sqlite(path) => open_sqlite(path).await,
            Self::Postgres(url) => open_postgres(url).await,
        };
        let opened = opened.map_err(|error| {
            let cause = match &error {
                MigrateError::Execute(error) | MigrateError::ExecuteMigration(error, _) => {
                    cause(error)
                }
                other => other.to_string(),
            };
            match self {
                Self::Sqlite(path) => StoreError::Unopenable(path.clone(), cause),
                Self::Postgres(_) => StoreError::Unreachable(self.to_string(), cause),
            }
        });
        opened?.ok_or_else(|| StoreError::TooNew(self.to_string()))
    }
}

/// `None`, with nothing written, if a later release has migrated it.
async fn open_sqlite(path: &Path) -> Result<Option<Pools>, MigrateError> {
    static MIGRATIONS: Migrator = sqlx::migrate!("migrations/sqlite");
    let url = sqlite_url(path).map_err(sqlx::Error::from)?;
    // The pool would hide the reason behind a time-out, so a plain connection goes first.
    let mut first = AnyConnection::connect(&url).await?;
    let latest = sqlx::query_scalar("SELECT MAX(version) FROM _sqlx_migrations")
        .fetch_one(&mut first)
        .await;
    // A new database has no such table. Any other fault shows again at the next statement.
    if latest.is_ok_and(|version| !MIGRATIONS.version_exists(version)) {
        return Ok(first.close().await.map(|()| None)?);
    }
    sqlx::raw_sql("PRAGMA journal_mode = WAL")
        .execute(&mut first)
        .await?;
    // Readers never wait for the writer, and a commit is on the disk when it returns.
    let options =
        pool_options("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON");
    // Connections are kept, as on a full disk a new one may not open.
    let options = options.idle_timeout(None).max_lifetime(None);
    let readers = options
        .clone()
        .min_connections(2)
        .max_connections(4)
        .connect(&url)
        .await?;
    MIGRATIONS.run(&readers).await?;
    Ok(Some(Pools {
        readers,
        writers: options.max_connections(1).connect(&url).await?,
    }))
}

/// Makes the file's folder too.
fn sqlite_url(path: &Path) -> std::io::Result<String> {
    let path = std::path::absolute(path)?;
    path.parent().map(std::fs::create_dir_all).transpose()?;
    let path = path
        .to_str()
        .ok_or_else(|| std::io::Error::other("its path is not valid Unicode"))?;
    Ok(format!(
        "sqlite:{}?mode=rwc",
        utf8_percent_encode(path, NON_ALPHANUMERIC)
    ))
}

/// `None`, with nothing written, if the hall has gone on to releases that this one cannot work beside.
async fn open_postgres(url: &str) -> Result<Option<Pools>, MigrateError> {
    let first = tokio::time::timeout(START_PATIENCE, AnyConnection::connect(url)).await;
    let mut first = first.map_err(|_| sqlx::Error::PoolTimedOut)??;
    if is_outdated(&mut first).await.unwrap_or(false) {
        return Ok(None);
    }
    // It takes a lock, so nodes that start together migrate once. Later releases' migrations are no obstacle.
    sqlx::migrate!("migrations/postgres")
        .set_ignore_missing(true)
        .run(&mut first)
        .await?;
    first.close().await?;
    // A node that freezes in a transaction lets go of its locks well before its leases run out.
    let options = pool_options("SET idle_in_transaction_session_timeout = '5s'")
        .acquire_timeout(ANSWER_PATIENCE);
    let readers = options.clone().max_connections(4).connect_lazy(url)?;
    Ok(Some(Pools {
        readers,
        writers: options.max_connections(2).connect_lazy(url)?,
    }))
}

pub(super) async fn is_outdated(db: &mut AnyConnection) -> Result<bool, sqlx::Error> {
    Ok(
        sqlx::query_scalar::<_, i64>("SELECT oldest_release FROM hall")
            .fetch_one(db)
            .await?
            > RELEASE,
    )
}

fn pool_options(on_connecting: &'static str) -> AnyPoolOptions {
    AnyPoolOptions::new().after_connect(move |db, _| {
        Box::pin(async move { sqlx::raw_sql(on_connecting).execute(db).await.map(drop) })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_database_is_shown_without_its_password() {
        for (typed, shown) in [
            (
                " PostgreSQL://ada:secret@db.example:6000/hall\n",
                "postgres://db.example:6000/hall",
            ),
            (
                "postgres://ada@db.example:5432?password=secret",
                "postgres://db.example:5432/ada",
            ),
            ("sqlite:my hall.db", "my hall.db"),
            ("sqlite:///srv/hall.db", "/srv/hall.db"),
        ] {
            assert_eq!(typed.parse::<Database>().unwrap().to_string(), shown);
        }
        for wrong in [
            "",
            "hall.db",
            "mysql://db/hall",
            "postgres://ada:se/cret@db/hall",
            "sqlite:",
        ] {
            assert!(wrong.parse::<Database>().is_err(), "{wrong}");
        }
    }
}
