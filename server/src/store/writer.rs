//! The one task that writes. Whatever has queued up goes into one commit, so many saves at once
//! cost one wait for the disk.

use futures_util::future::BoxFuture;
use sqlx::{Acquire, AnyConnection, AnyPool};
use tokio::sync::{mpsc, oneshot};

use super::StoreError;

const MAX_BATCH: usize = 64;

type Outcome = Result<(), StoreError>;
type Change = Box<dyn for<'c> FnOnce(&'c mut AnyConnection) -> BoxFuture<'c, Outcome> + Send>;

pub(super) struct Writer(mpsc::Sender<(Change, oneshot::Sender<Outcome>)>);

impl Writer {
    pub(super) fn start(pool: AnyPool) -> Self {
        let (sender, mut queue) = mpsc::channel::<(Change, oneshot::Sender<Outcome>)>(MAX_BATCH);
        tokio::spawn(async move {
            let mut batch = Vec::new();
            while queue.recv_many(&mut batch, MAX_BATCH).await > 0 {
                let (changes, replies): (Vec<_>, Vec<_>) = batch.drain(..).unzip();
                let outcomes = commit(&pool, changes).await.unwrap_or_else(|error| {
                    replies.iter().map(|_| Err(StoreError::Failed(super::cause(&error)))).collect()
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
        self.0.send((Box::new(change), reply)).await.map_err(|_| stopped())?;
        outcome.await.map_err(|_| stopped())?
    }
}

async fn commit(pool: &AnyPool, changes: Vec<Change>) -> Result<Vec<Outcome>, sqlx::Error> {
    // Immediate, so that it waits for a `saves` command that is writing instead of failing.
    let mut batch = pool.begin_with("BEGIN IMMEDIATE").await?;
    let mut outcomes = Vec::new();
    for change in changes {
        // A savepoint each, so that one refused change does not undo the others.
        let mut savepoint = batch.begin().await?;
        let outcome = change(&mut savepoint).await;
        match outcome {
            Ok(()) => savepoint.commit().await?,
            Err(_) => savepoint.rollback().await?,
        }
        outcomes.push(outcome);
    }
    batch.commit().await?;
    Ok(outcomes)
}
