//! The writer is a task that makes the store's changes. Whatever has queued up goes into one
//! commit, so many saves at once cost one wait for the disk.

use std::time::Duration;

use futures_util::future::BoxFuture;
use sqlx::{AnyConnection, AnyPool, Connection};
use tokio::sync::{mpsc, oneshot};
use tokio::time::timeout;

use super::error::{StoreError, cause};

const MAX_BATCH: usize = 64;
/// A database across a network can fall silent for good.
const REMOTE_TIMEOUT: Duration = Duration::from_secs(15);

type Outcome = Result<(), StoreError>;
type Change = Box<dyn for<'c> FnOnce(&'c mut AnyConnection) -> BoxFuture<'c, Outcome> + Send>;

struct Request {
    change: Change,
    reply: oneshot::Sender<Outcome>,
}

#[derive(Clone)]
pub(super) struct Writer {
    queue: mpsc::Sender<Request>,
}

impl Writer {
    /// Starts the task. It begins each batch's transaction with the statement `begin`.
    pub(super) fn start(pool: AnyPool, begin: &'static str, is_remote: bool) -> Self {
        let timeout = if is_remote {
            REMOTE_TIMEOUT
        } else {
            Duration::MAX
        };
        let task = WriterTask {
            pool,
            begin,
            timeout,
        };
        let (queue, requests) = mpsc::channel(MAX_BATCH);
        tokio::spawn(task.run(requests));
        Self { queue }
    }

    /// Makes a change whole or not at all, and returns once it is durable.
    pub(super) async fn write(
        &self,
        change: impl for<'c> FnOnce(&'c mut AnyConnection) -> BoxFuture<'c, Outcome> + Send + 'static,
    ) -> Outcome {
        let stopped = || StoreError::Failed("it has been closed".into());
        let (reply, outcome) = oneshot::channel();
        let request = Request {
            change: Box::new(change),
            reply,
        };
        self.queue.send(request).await.map_err(|_| stopped())?;
        outcome.await.map_err(|_| stopped())?
    }
}

/// This holds the reason why a whole batch was not committed.
struct BatchFailure(String);

impl From<sqlx::Error> for BatchFailure {
    fn from(error: sqlx::Error) -> Self {
        Self(cause(&error))
    }
}

struct WriterTask {
    pool: AnyPool,
    begin: &'static str,
    timeout: Duration,
}

impl WriterTask {
    async fn run(self, mut requests: mpsc::Receiver<Request>) {
        let mut batch = Vec::new();
        while requests.recv_many(&mut batch, MAX_BATCH).await > 0 {
            let mut changes = Vec::new();
            let mut replies = Vec::new();
            for request in batch.drain(..) {
                changes.push(request.change);
                replies.push(request.reply);
            }

            // Whoever asked may have left, and the change stands all the same.
            match self.commit(changes).await {
                Ok(outcomes) => {
                    for (reply, outcome) in replies.into_iter().zip(outcomes) {
                        let _ = reply.send(outcome);
                    }
                }
                Err(BatchFailure(cause)) => {
                    for reply in replies {
                        let _ = reply.send(Err(StoreError::Failed(cause.clone())));
                    }
                }
            }
        }
    }

    /// Returns the outcome of each change, in order.
    async fn commit(&self, changes: Vec<Change>) -> Result<Vec<Outcome>, BatchFailure> {
        let mut connection = self.pool.acquire().await?;
        let committing = commit_on(&mut connection, self.begin, changes);
        let outcomes = match timeout(self.timeout, committing).await {
            Ok(outcomes) => outcomes,
            Err(_elapsed) => Err(sqlx::Error::PoolTimedOut.into()),
        };
        // On a full disk SQLite undoes a transaction by itself, and sqlx would go on believing in
        // it.
        if outcomes.is_err() {
            connection.close_on_drop();
        }
        outcomes
    }
}

async fn commit_on(
    connection: &mut AnyConnection,
    begin: &'static str,
    changes: Vec<Change>,
) -> Result<Vec<Outcome>, BatchFailure> {
    let mut batch = Connection::begin_with(connection, begin).await?;
    let mut outcomes = Vec::new();
    for change in changes {
        // Each change has a savepoint, so that one that is refused does not undo the others.
        let mut savepoint = Connection::begin(&mut *batch).await?;
        let outcome = change(&mut savepoint).await;
        match &outcome {
            Ok(()) => savepoint.commit().await?,
            Err(StoreError::Failed(first_cause)) => {
                // If the rollback fails too, the first failure is the one that explains it.
                if savepoint.rollback().await.is_err() {
                    return Err(BatchFailure(first_cause.clone()));
                }
            }
            Err(_) => savepoint.rollback().await?,
        }
        outcomes.push(outcome);
    }
    batch.commit().await?;
    Ok(outcomes)
}
