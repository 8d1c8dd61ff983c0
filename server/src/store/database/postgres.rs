//! This module opens a hall's PostgreSQL database, which nodes of several releases may share.

use std::time::Duration;

use sqlx::{AnyConnection, Connection};
use tokio::time::timeout;

use super::pools::{OpenError, Pools, pool_options};
use crate::store::RELEASE;

const FIRST_CONNECTION_TIMEOUT: Duration = Duration::from_secs(10);
/// PostgreSQL counts as away if it takes longer than this to hand out a connection.
const ACQUIRE_TIMEOUT: Duration = Duration::from_secs(2);
/// A node that freezes in a transaction lets go of its locks well before its leases run out.
const SESSION_SETTINGS: &str = "SET idle_in_transaction_session_timeout = '5s'";
const MAX_READERS: u32 = 4;
/// Each of the store's two writers needs one connection.
const MAX_WRITERS: u32 = 2;

pub(super) async fn open(url: &str) -> Result<Pools, OpenError> {
    let mut first = timeout(FIRST_CONNECTION_TIMEOUT, AnyConnection::connect(url))
        .await
        .map_err(|_| sqlx::Error::PoolTimedOut)??;
    // A new database has no table to ask yet.
    if is_outdated(&mut first).await.unwrap_or(false) {
        return Err(OpenError::TooNew);
    }

    // This takes a lock, so nodes that start together migrate once. Later releases' migrations are
    // no obstacle.
    sqlx::migrate!("migrations/postgres")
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

/// Returns whether the hall has gone on to releases that this one cannot work beside.
pub(in crate::store) async fn is_outdated(db: &mut AnyConnection) -> Result<bool, sqlx::Error> {
    let oldest_allowed: i64 = sqlx::query_scalar("SELECT oldest_release FROM hall")
        .fetch_one(db)
        .await?;
    Ok(RELEASE < oldest_allowed)
}
