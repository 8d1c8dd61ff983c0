//! This module opens a hall's PostgreSQL database, which nodes of several releases may share.

use std::time::Duration;

use sqlx::migrate::Migrator;
use sqlx::{AnyConnection, Connection};
use tokio::time::timeout;

use super::pools::{OpenError, Pools, pool_options};
use super::schema::{self, Schema};
use crate::store::RELEASE;

const FIRST_CONNECTION_TIMEOUT: Duration = Duration::from_secs(10);
/// PostgreSQL counts as away if it takes longer than this to hand out a connection.
const ACQUIRE_TIMEOUT: Duration = Duration::from_secs(2);
/// A node that freezes in a transaction lets go of its locks well before its leases run out.
const SESSION_SETTINGS: &str = "SET idle_in_transaction_session_timeout = '5s'";
const READ_ONLY_SETTINGS: &str = "SET default_transaction_read_only = on";
const MAX_READERS: u32 = 4;
/// Each of the store's two writers needs one connection.
const MAX_WRITERS: u32 = 2;

pub(super) async fn open(url: &str) -> Result<Pools, OpenError> {
    let mut first = connect(url).await?;
    if read_schema(&mut first).await? == Schema::Foreign {
        return Err(OpenError::NotOurs);
    }

    // This takes a lock, so nodes that start together migrate once. Later releases' migrations are
    // no obstacle.
    migrations()
        .set_ignore_missing(true)
        .run(&mut first)
        .await?;
    first.close().await?;

    let options = pool_options(SESSION_SETTINGS).acquire_timeout(ACQUIRE_TIMEOUT);
    let read = options
        .clone()
        .max_connections(MAX_READERS)
        .connect_lazy(url)?;
    let write = options.max_connections(MAX_WRITERS).connect_lazy(url)?;
    Ok(Pools { read, write })
}

pub(super) async fn open_read_only(url: &str) -> Result<(Pools, Schema), OpenError> {
    let mut first = connect(url).await?;
    let schema = read_schema(&mut first).await?;
    first.close().await?;

    let pool = pool_options(READ_ONLY_SETTINGS)
        .acquire_timeout(FIRST_CONNECTION_TIMEOUT)
        .connect_lazy(url)?;
    Ok((Pools::only(pool), schema))
}

async fn connect(url: &str) -> Result<AnyConnection, sqlx::Error> {
    timeout(FIRST_CONNECTION_TIMEOUT, AnyConnection::connect(url))
        .await
        .map_err(|_| sqlx::Error::PoolTimedOut)?
}

/// A later schema is an error only if the hall has shut this release out.
async fn read_schema(db: &mut AnyConnection) -> Result<Schema, OpenError> {
    let select = "SELECT COUNT(to_regclass('_sqlx_migrations'))";
    let tables: i64 = sqlx::query_scalar(select).fetch_one(&mut *db).await?;
    if tables == 0 {
        return Ok(Schema::Blank);
    }

    let schema = schema::compare(db, &migrations()).await?;
    let has_hall_table = matches!(schema, Schema::Current | Schema::Later);
    if has_hall_table && is_outdated(db).await? {
        return Err(OpenError::TooNew);
    }
    Ok(schema)
}

fn migrations() -> Migrator {
    sqlx::migrate!("migrations/postgres")
}

/// Returns whether the hall has gone on to releases that this one cannot work beside.
pub(in crate::store) async fn is_outdated(db: &mut AnyConnection) -> Result<bool, sqlx::Error> {
    let oldest_allowed: i64 = sqlx::query_scalar("SELECT oldest_release FROM hall")
        .fetch_one(db)
        .await?;
    Ok(RELEASE < oldest_allowed)
}
