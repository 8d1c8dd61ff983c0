//! This module opens an SQLite file, so that it is durable and stays readable on a full disk.

use std::path::{self, Path, PathBuf};
use std::{fs, io};

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use sqlx::{AnyConnection, Connection};

use super::migrations;
use super::pools::{OpenError, Pools, pool_options};
use super::schema::{self, Schema};
use crate::store::draft::Draft;

/// With the first three, readers never wait for the writer, and a commit is on the disk when it
/// returns. With the last, SQLite needs no temporary folder, which a service may not have.
const PRAGMAS: &str = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
                       PRAGMA temp_store = MEMORY";
const READ_ONLY_PRAGMAS: &str = "PRAGMA temp_store = MEMORY";
const MIN_READERS: u32 = 2;
const MAX_READERS: u32 = 4;

/// Opens the file for writing. It is made if it is missing, and so is its folder.
pub(super) async fn open(path: &Path) -> Result<Pools, OpenError> {
    if !path.exists() {
        create(path).await?;
    }

    // The pool would hide the reason behind a time-out, so a plain connection goes first.
    let url = url(path, "mode=rw")?;
    let mut first = AnyConnection::connect(&url).await?;
    match read_schema(&mut first).await? {
        Schema::Foreign => return Err(OpenError::NotOurs),
        Schema::Later => return Err(OpenError::TooNew),
        Schema::Blank | Schema::Earlier | Schema::Current => {}
    }
    sqlx::raw_sql(PRAGMAS).execute(&mut first).await?;
    migrations::sqlite().run(&mut first).await?;

    // Connections are kept, as on a full disk a new one may not open.
    let options = pool_options(PRAGMAS).idle_timeout(None).max_lifetime(None);
    let read = options
        .clone()
        .min_connections(MIN_READERS)
        .max_connections(MAX_READERS)
        .connect(&url)
        .await?;
    let write = options.max_connections(1).connect(&url).await?;
    first.close().await?;
    Ok(Pools { read, write })
}

/// A new store appears with all its tables, so that a file without them is always damage.
async fn create(path: &Path) -> Result<(), OpenError> {
    let draft = Draft::beside(path)?;
    let mut db = AnyConnection::connect(&url(&draft.path(), "mode=rwc")?).await?;
    // Nothing depends on the draft until it is kept, which waits for the disk once.
    sqlx::raw_sql("PRAGMA synchronous = OFF; PRAGMA temp_store = MEMORY")
        .execute(&mut db)
        .await?;
    migrations::sqlite().run(&mut db).await?;
    db.close().await?;

    match draft.keep_as(path) {
        // Another program has made it meanwhile.
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Ok(()),
        kept => Ok(kept?),
    }
}

/// Opens the file without changing it, even if it is on a disk that cannot be written.
pub(super) async fn open_read_only(path: &Path) -> Result<(Pools, Schema), OpenError> {
    // SQLite would take an empty file for a new database, and delete the log beside it.
    if fs::metadata(path)?.len() == 0 {
        return Err(OpenError::Blank);
    }

    let usual = connect_read_only(url(path, "mode=ro")?).await;
    // Reading beside a writer takes a file of locks, which cannot be made on every disk. Without a
    // log, there is no writer.
    if matches!(usual, Err(OpenError::Failed(_))) && !has_log(path) {
        return connect_read_only(url(path, "mode=ro&immutable=true")?).await;
    }
    usual
}

async fn connect_read_only(url: String) -> Result<(Pools, Schema), OpenError> {
    let mut first = AnyConnection::connect(&url).await?;
    let schema = read_schema(&mut first).await;
    first.close().await?;

    let schema = schema?;
    if schema == Schema::Later {
        return Err(OpenError::TooNew);
    }
    let pool = pool_options(READ_ONLY_PRAGMAS).connect_lazy(&url)?;
    Ok((Pools::only(pool), schema))
}

async fn read_schema(db: &mut AnyConnection) -> Result<Schema, sqlx::Error> {
    let select = "SELECT name FROM sqlite_master WHERE type = 'table'";
    let tables: Vec<String> = sqlx::query_scalar(select).fetch_all(&mut *db).await?;
    if tables.iter().any(|name| name == "_sqlx_migrations") {
        schema::compare(db, &migrations::sqlite()).await
    } else if tables.is_empty() {
        Ok(Schema::Blank)
    } else {
        Ok(Schema::Foreign)
    }
}

/// Reads the whole file, and fails if any of it is missing or out of order.
pub(super) async fn check(db: &mut AnyConnection, path: &Path) -> Result<(), OpenError> {
    // SQLite reads the rest of a cut page as zeroes. Only a log can make up for such a page.
    let page_bytes: i64 = sqlx::query_scalar("PRAGMA page_size")
        .fetch_one(&mut *db)
        .await?;
    let ends_in_a_page = !fs::metadata(path)?.len().is_multiple_of(page_bytes as u64);
    if ends_in_a_page && !has_log(path) {
        return Err(OpenError::Damaged("it is cut short".into()));
    }

    let finding: String = sqlx::query_scalar("PRAGMA quick_check(1)")
        .fetch_one(db)
        .await?;
    if finding != "ok" {
        return Err(OpenError::Damaged("some of its pages are garbled".into()));
    }
    Ok(())
}

/// Returns whether there are commits beside the file that may not be in it yet.
pub(in crate::store) fn has_log(path: &Path) -> bool {
    let [_, log, _] = files(path);
    fs::metadata(log).is_ok_and(|metadata| metadata.len() > 0)
}

/// Returns the database's file, its log, and its file of locks.
pub(in crate::store) fn files(path: &Path) -> [PathBuf; 3] {
    ["", "-wal", "-shm"].map(|ending| {
        let mut name = path.as_os_str().to_owned();
        name.push(ending);
        name.into()
    })
}

fn url(path: &Path, parameters: &str) -> io::Result<String> {
    let path = path::absolute(path)?;
    let Some(path) = path.to_str() else {
        return Err(io::Error::other("its path is not valid Unicode"));
    };
    let encoded = utf8_percent_encode(path, NON_ALPHANUMERIC);
    Ok(format!("sqlite:{encoded}?{parameters}"))
}
