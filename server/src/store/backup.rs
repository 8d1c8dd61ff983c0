//! This module writes a backup of the store, which is an SQLite file whatever the store is kept in.

use std::io;
use std::path::Path;

use super::Store;
use super::database::Database;
use super::draft::Draft;
use super::error::{StoreError, cause};

impl Store {
    /// Copies the store as of one moment, while others write to it. The copy is read back, and
    /// appears sound or not at all.
    pub async fn back_up(&self, to: &Path) -> Result<(), StoreError> {
        let unwritable = |error: io::Error| StoreError::Backup(to.into(), error.to_string());
        if to.exists() {
            return Err(unwritable(io::Error::other("it exists already")));
        }
        let draft = self.draft_copy(to).await?;
        draft.keep_as(to).map_err(unwritable)
    }

    /// Returns a checked copy that is ready to be moved to `target`.
    pub(super) async fn draft_copy(&self, target: &Path) -> Result<Draft, StoreError> {
        let failed = |cause: String| StoreError::Backup(target.into(), cause);
        let draft = Draft::beside(target).map_err(|error| failed(error.to_string()))?;
        let file = draft.path();

        if self.database.is_shared() {
            self.export_to_sqlite(&file).await?;
        } else {
            let copied = self.vacuum_into(&file).await;
            copied.map_err(|error| failed(cause(&error)))?;
        }

        match self.open_checked(&file).await {
            Ok(copy) => copy.close().await,
            Err(StoreError::Damaged(_, cause)) => {
                return Err(failed(format!("the copy came out damaged, as {cause}")));
            }
            Err(error) => return Err(error),
        }
        Ok(draft)
    }

    async fn export_to_sqlite(&self, file: &Path) -> Result<(), StoreError> {
        // A store that is being written is several files, so one more copy makes a single one.
        let scratch = Database::Sqlite(file.with_extension("scratch"));
        let scratch = Self::open(scratch, self.limits, self.games.clone()).await?;
        let outcome = async {
            self.copy_into(&scratch).await?;
            Ok(scratch.vacuum_into(file).await?)
        };
        let outcome = outcome.await;
        scratch.close().await;
        outcome
    }

    async fn vacuum_into(&self, file: &Path) -> Result<(), sqlx::Error> {
        sqlx::query("VACUUM INTO $1")
            .bind(file.to_string_lossy().into_owned())
            .execute(&self.read_pool)
            .await?;
        Ok(())
    }

    async fn open_checked(&self, file: &Path) -> Result<Self, StoreError> {
        let database = Database::Sqlite(file.into());
        Self::open_sound(database, self.limits, self.games.clone()).await
    }

    /// Returns about how much disk a backup takes while it is written.
    pub(super) async fn backup_bytes(&self) -> Result<u64, StoreError> {
        let select = if self.database.is_shared() {
            "SELECT 2 * pg_database_size(current_database())"
        } else {
            "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        };
        let bytes: i64 = sqlx::query_scalar(select)
            .fetch_one(&self.read_pool)
            .await?;
        Ok(bytes.unsigned_abs())
    }
}
