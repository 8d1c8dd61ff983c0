//! Opening either kind of database ends in two pools of connections, or in one of these errors.

use sqlx::AnyPool;
use sqlx::any::AnyPoolOptions;
use sqlx::migrate::MigrateError;

use crate::store::error::cause;

/// The pools are apart because a failed write costs its connection, and reading must outlast a full
/// disk.
pub(in crate::store) struct Pools {
    pub read: AnyPool,
    pub write: AnyPool,
}

pub(super) enum OpenError {
    /// A later release has taken the database over, and nothing has been written to it.
    TooNew,
    Failed(String),
}

impl From<sqlx::Error> for OpenError {
    fn from(error: sqlx::Error) -> Self {
        Self::Failed(cause(&error))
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
