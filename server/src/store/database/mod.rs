//! This module names where a store is kept, and holds all that differs between opening SQLite and
//! opening PostgreSQL.

mod migrations;
mod pools;
mod postgres;
mod schema;
mod sqlite;

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use sqlx::AnyConnection;
use sqlx::postgres::PgConnectOptions;

use super::error::StoreError;
use crate::folder::DataFolder;
use pools::OpenError;
pub(super) use pools::Pools;
pub(super) use postgres::is_outdated;
pub(super) use schema::Schema;
pub(super) use sqlite::{files as sqlite_files, has_log as has_sqlite_log};

#[derive(Clone, PartialEq, Eq)]
pub enum Database {
    /// A server on its own keeps its store in this file.
    Sqlite(PathBuf),
    /// A hall keeps its store at this URL. It may hold a password, so it is never shown whole.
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
        match scheme.to_lowercase().as_str() {
            "postgres" | "postgresql" => {
                let address = rest.strip_prefix("//").ok_or(DatabaseError)?;
                let url = format!("postgres://{address}");
                if url.parse::<PgConnectOptions>().is_err() {
                    return Err(DatabaseError);
                }
                Ok(Self::Postgres(url))
            }
            "sqlite" => {
                let file = rest.strip_prefix("//").unwrap_or(rest);
                if file.is_empty() {
                    return Err(DatabaseError);
                }
                Ok(Self::Sqlite(file.into()))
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
                let host = parts.get_host();
                let port = parts.get_port();
                let name = parts.get_database().unwrap_or(parts.get_username());
                write!(f, "postgres://{host}:{port}/{name}")
            }
        }
    }
}

impl Database {
    /// Has any file that it names start from `folder`.
    pub fn with_files_from(&self, folder: &Path) -> Self {
        match self {
            Self::Sqlite(file) => Self::Sqlite(folder.join(file)),
            Self::Postgres(url) => Self::Postgres(postgres::with_files_from(url, folder)),
        }
    }

    /// Returns whether several servers can use it at once, as a hall.
    pub fn is_shared(&self) -> bool {
        matches!(self, Self::Postgres(_))
    }

    /// Returns the statement that begins a transaction whose reads are all of one moment.
    pub(super) fn begin_consistent_read(&self) -> &'static str {
        if self.is_shared() {
            "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
        } else {
            "BEGIN"
        }
    }

    /// Returns the statement that begins a transaction once no other such is under way, in any
    /// process.
    pub(super) fn begin_exclusive(&self) -> &'static str {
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
            Self::Sqlite(path) => sqlite::open(path).await,
            Self::Postgres(url) => postgres::open(url).await,
        };
        opened.map_err(|error| self.explain(error))
    }

    /// Connects to a store that exists, and neither migrates nor writes to it.
    pub(super) async fn open_read_only(&self) -> Result<(Pools, Schema), StoreError> {
        sqlx::any::install_default_drivers();
        let opened = match self {
            Self::Sqlite(path) if !path.exists() => return Err(StoreError::Missing(path.clone())),
            Self::Sqlite(path) => sqlite::open_read_only(path).await,
            Self::Postgres(url) => postgres::open_read_only(url).await,
        };
        match opened {
            Ok((_, Schema::Blank)) => Err(self.explain(OpenError::Blank)),
            Ok((_, Schema::Foreign)) => Err(self.explain(OpenError::NotOurs)),
            other => other.map_err(|error| self.explain(error)),
        }
    }

    /// Reads all of an SQLite file, to find any damage. PostgreSQL looks after its own files.
    pub(super) async fn check(&self, db: &mut AnyConnection) -> Result<(), StoreError> {
        let Self::Sqlite(path) = self else {
            return Ok(());
        };
        let checked = sqlite::check(db, path).await;
        checked.map_err(|error| self.explain(error))
    }

    fn explain(&self, error: OpenError) -> StoreError {
        let shown = self.to_string();
        match (error, self) {
            (OpenError::TooNew, _) => StoreError::TooNew(shown),
            (OpenError::Unverified(cause), _) => StoreError::Unverified(shown, cause),
            (OpenError::NotOurs, _) => StoreError::NotOurs(shown),
            (OpenError::Blank, _) => StoreError::Blank(shown),
            (OpenError::Damaged(cause), _) => StoreError::Damaged(shown, cause),
            (OpenError::Failed(cause), Self::Sqlite(path)) => {
                StoreError::Unopenable(path.clone(), cause)
            }
            (OpenError::Failed(cause), Self::Postgres(_)) => StoreError::Unreachable(shown, cause),
        }
    }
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
