//! This module writes a backup of the store, which is an SQLite file whatever the store is kept in.

use std::io;
use std::path::{self, Path};

use tempfile::{NamedTempFile, TempDir};

use super::Store;
use super::database::Database;
use super::error::{StoreError, cause};

impl Store {
    /// Copies the store as of one moment, while others write to it. The copy appears whole or not
    /// at all.
    pub async fn back_up(&self, to: &Path) -> Result<(), StoreError> {
        if !self.database.is_shared() {
            return self.back_up_sqlite(to).await;
        }

        let folder = temporary_folder_beside(to)
            .map_err(|error| StoreError::Backup(to.into(), error.to_string()))?;
        let draft_file = Database::Sqlite(folder.path().join("draft.db"));
        let draft = Self::open(draft_file, self.limits, self.games.clone()).await?;
        let outcome = match self.copy_into(&draft).await {
            Ok(_) => draft.back_up_sqlite(to).await,
            Err(error) => Err(error),
        };
        draft.close().await;
        outcome
    }

    async fn back_up_sqlite(&self, to: &Path) -> Result<(), StoreError> {
        self.vacuum_into(to)
            .await
            .map_err(|error| StoreError::Backup(to.into(), cause(&error)))
    }

    async fn vacuum_into(&self, to: &Path) -> Result<(), sqlx::Error> {
        if to.exists() {
            return Err(io::Error::other("it exists already").into());
        }
        let to = path::absolute(to)?;
        let draft = NamedTempFile::new_in(folder_of(&to))?;
        sqlx::query("VACUUM INTO $1")
            .bind(draft.path().to_string_lossy().into_owned())
            .execute(&self.read_pool)
            .await?;

        draft.as_file().sync_all()?;
        draft
            .persist_noclobber(to)
            .map_err(|failure| failure.error)?;
        Ok(())
    }
}

fn temporary_folder_beside(file: &Path) -> io::Result<TempDir> {
    let file = path::absolute(file)?;
    TempDir::new_in(folder_of(&file))
}

fn folder_of(absolute: &Path) -> &Path {
    absolute.parent().unwrap_or(absolute)
}
