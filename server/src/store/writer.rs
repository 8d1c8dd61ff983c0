//! A task that writes. Whatever has queued up goes into one commit, so many saves at once
//! cost one wait for the disk.

use std::time::Duration;

use futures_util::future::BoxFuture;
use sqlx::{AnyConnection, AnyPool, Connection};
use tokio::sync::{mpsc, oneshot};

use super::{StoreError, cause};

const MAX_BATCH: usize = 64;
/// A database across a network can fall silent for good.
const REMOTE_PATIENCE: Duration = Duration::from_secs(15);

type Outcome = Result<(), StoreError>;
type Change = Box<dyn for<'c> FnOnce(&'c mut AnyConnection) -> BoxFuture<'c, Outcome> + Send>;

#[derive(Clone)]
pub(super) struct Writer(mpsc::Sender<(Change, oneshot::Sender<Outcome>)>);

impl Writer {
    /// Each batch's transaction starts with `begin`.
    pub(super) fn start(pool: AnyPool, begin: &'static str, is_remote: bool) -> Self {
        let patience = if is_remote {
            REMOTE_PATIENCE
        } else {
            Duration::MAX
        };
        let (sender, mut queue) = mpsc::channel::<(Change, oneshot::Sender<Outcome>)>(MAX_BATCH);
        tokio::spawn(async move {
            let mut batch = Vec::new();
            while queue.recv_many(&mut batch, MAX_BATCH).await > 0 {
                let (changes, replies): (Vec<_>, Vec<_>) = batch.drain(..).unzip();
                let outcomes = commit(&pool, begin, patience, changes)
                    .await
                    .unwrap_or_else(|error| {
                        replies
                            .iter()
                            .map(|_| Err(StoreError::Failed(error.clone())))
                            .collect()
                    });
                for (reply, outcome) in replies.into_iter().zip(outcomes) {
                    // Whoever asked may have left; the change stands all the same.
                    let _ = reply.send(outcome);
                }
            }
        });
        Self(sender)
    }

    /// Makes a change whole or not at all, and returns once it is durable.
    pub(super) async fn write(
        &self,
        change: impl for<'c> FnOnce(&'c mut AnyConnection) -> BoxFuture<'c, Outcome> + Send + 'static,
    ) -> Outcome {
        let stopped = || StoreError::Failed("it has been closed".into());
        let (reply, outcome) = oneshot::channel();
        self.0
            .send((Box::new(change), reply))
            .await
            .map_err(|_| stopped())?;
        outcome.await.map_err(|_| stopped())?
    }
}

async fn commit(
    pool: &AnyPool,
    begin: &'static str,
    patience: Duration,
    changes: Vec<Change>,
) -> Result<Vec<Outcome>, String> {
    let mut connection = pool.acquire().await.map_err(|error| cause(&error))?;
    let outcomes = tokio::time::timeout(patience, commit_on(&mut connection, begin, changes)).await;
    let outcomes = outcomes.unwrap_or_else(|_| Err(cause(&sqlx::Error::PoolTimedOut)));
    // On a full disk SQLite undoes a transaction by itself, and sqlx would go on believing in it.
    if outcomes.is_err() {
        connection.close_on_drop();
    }
    outcomes
}

async fn commit_on(
    connection: &mut AnyConnection,
    begin: &'static str,
    changes: Vec<Change>,
) -> Result<Vec<Outcome>, String> {
    let failed = |error| cause(&error);
    let mut batch = Connection::begin_with(connection, begin)
        .await
        .map_err(failed)?;
    let mut outcomes = Vec::new();
    for change in changes {
        // A savepoint each, so that one refused change does not undo the others.
        let mut savepoint = Connection::begin(&mut *batch).await.map_err(failed)?;
        let outcome = change(&mut savepoint).await;
        match &outcome {
            Ok(()) => savepoint.commit().await.map_err(failed)?,
            Err(StoreError::Failed(first)) => {
                savepoint.rollback().await.map_err(|_| first.clone())?;
            }
            Err(_) => savepoint.rollback().await.map_err(failed)?,
        }
        outcomes.push(outcome);
    }
    batch.commit().await.map_err(failed)?;
    Ok(outcomes)
}
