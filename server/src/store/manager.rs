//! The manager looks after a server's store: it refuses a damaged one, takes backups, and puts one
//! back.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;
use std::{fs, io};

use hordehall_shared::games::GameKind;
use jiff::Timestamp;

use super::Store;
use super::backup_file::{Backup, Occasion};
use super::backup_folder::BackupFolder;
use super::database::{Database, Schema, has_sqlite_log, sqlite_files};
use super::error::{DamagedStore, StoreError};
use crate::folder::{DataFolder, FolderLock};
use crate::settings::Limits;

/// A running server looks this often whether its daily backup is due.
const CHECK_INTERVAL: Duration = Duration::from_mins(10);
/// A daily backup leaves this much of the disk for saves.
const SPACE_LEFT_FOR_PLAY: u64 = 16 << 20;

pub struct StoreManager {
    database: Database,
    limits: Limits,
    games: Vec<GameKind>,
    folder: DataFolder,
    backups: BackupFolder,
    /// A server had run in the data folder before this manager was made.
    was_used: bool,
}

impl StoreManager {
    /// This must be called before the folder is locked, as that marks it as used.
    pub fn new(
        folder: &DataFolder,
        database: Database,
        limits: Limits,
        games: Vec<GameKind>,
    ) -> Self {
        Self {
            backups: BackupFolder::of(&database, folder),
            was_used: folder.has_been_used(),
            folder: folder.clone(),
            database,
            limits,
            games,
        }
    }

    /// Opens the store for writing. It is made if there has never been one, and is backed up
    /// before it is migrated.
    pub async fn open(&self) -> Result<Store, StoreError> {
        match self.open_sound(self.database.clone()).await {
            Ok(store) => {
                let outcome = self.back_up_before_upgrade(&store).await;
                store.close().await;
                outcome?;
            }
            Err(error) => self.check_is_new(error).await?,
        }
        Store::open(self.database.clone(), self.limits, self.games.clone()).await
    }

    async fn open_sound(&self, database: Database) -> Result<Store, StoreError> {
        Store::open_sound(database, self.limits, self.games.clone()).await
    }

    async fn back_up_before_upgrade(&self, store: &Store) -> Result<(), StoreError> {
        if store.schema == Schema::Earlier && store.has_players().await? {
            let backup = self.back_up(store, Occasion::BeforeUpgrade).await?;
            tracing::info!(file = %backup.file.display(), "backed up before the upgrade");
        }
        Ok(())
    }

    /// Decides whether a store that cannot be read has only not been made yet.
    async fn check_is_new(&self, error: StoreError) -> Result<(), StoreError> {
        let Database::Sqlite(file) = &self.database else {
            return match error {
                StoreError::Blank(_) => Ok(()),
                other => Err(other),
            };
        };

        let has_traces = has_sqlite_log(file) || self.has_backups();
        let cause = match error {
            StoreError::Missing(_) if has_traces => "its file is missing".into(),
            StoreError::Blank(_) if has_traces || self.was_used => "it is empty".into(),
            StoreError::Missing(_) | StoreError::Blank(_) => return Ok(()),
            StoreError::Damaged(_, cause) => cause,
            other => return Err(other),
        };
        Err(StoreError::NeedsRestore(Box::new(DamagedStore {
            file: file.clone(),
            cause,
            backup: self.newest_sound_backup().await,
        })))
    }

    /// Lists the backups that may be offered, newest first.
    fn offered_backups(&self) -> impl Iterator<Item = Backup> {
        let backups = self.backups.list().into_iter();
        backups.filter(|backup| backup.occasion != Occasion::Replaced)
    }

    fn has_backups(&self) -> bool {
        self.offered_backups().next().is_some()
    }

    async fn newest_sound_backup(&self) -> Option<Backup> {
        for backup in self.offered_backups() {
            let database = Database::Sqlite(backup.file.clone());
            if let Ok(store) = self.open_sound(database).await {
                store.close().await;
                return Some(backup);
            }
        }
        None
    }

    /// Takes a backup once a day, for as long as this future is kept.
    pub(crate) async fn back_up_daily(self, store: Arc<Store>) {
        let mut was_failing = false;
        loop {
            let outcome = self.back_up_if_due(&store).await;
            if let Err(error) = &outcome
                && !was_failing
            {
                tracing::warn!("{error} It is tried again every ten minutes.");
            }
            was_failing = outcome.is_err();
            tokio::time::sleep(CHECK_INTERVAL).await;
        }
    }

    pub(super) async fn back_up_if_due(&self, store: &Store) -> Result<(), StoreError> {
        // A backup of nothing would only hold off the first one of something.
        if !self.backups.is_daily_due(Timestamp::now()) || !store.has_players().await? {
            return Ok(());
        }
        let needed = store.backup_bytes().await? + SPACE_LEFT_FOR_PLAY;
        self.backups
            .make_space(needed)
            .map_err(|error| self.unwritable(error))?;

        let backup = self.back_up(store, Occasion::Daily).await?;
        tracing::info!(file = %backup.file.display(), "backed up");
        Ok(())
    }

    async fn back_up(&self, store: &Store, occasion: Occasion) -> Result<Backup, StoreError> {
        let backup = self.backups.name(occasion, Timestamp::now());
        store.back_up(&backup.file).await?;
        self.prune(&backup);
        Ok(backup)
    }

    fn prune(&self, newest: &Backup) {
        if let Err(error) = self.backups.prune(newest) {
            tracing::warn!(%error, "an old backup could not be removed");
        }
    }

    /// Puts a backup in the store's place, and returns where the store that was there has gone.
    pub async fn restore(&self, file: &Path) -> Result<Option<Backup>, StoreError> {
        let _lock = self.lock()?;
        if !file.is_file() {
            return Err(StoreError::NoSuchBackup(file.into()));
        }
        let source = match self.open_sound(Database::Sqlite(file.into())).await {
            Err(StoreError::Damaged(file, cause)) => Err(StoreError::BadBackup(file, cause)),
            opened => opened,
        }?;
        let outcome = match &self.database {
            Database::Sqlite(target) => self.restore_file(&source, target).await,
            Database::Postgres(_) => self.restore_hall(&source).await,
        };
        source.close().await;

        // Pruning comes last, as the backup may be a store that an earlier restore replaced.
        let replaced = outcome?;
        if let Some(replaced) = &replaced {
            self.prune(replaced);
        }
        Ok(replaced)
    }

    async fn restore_file(
        &self,
        source: &Store,
        target: &Path,
    ) -> Result<Option<Backup>, StoreError> {
        let draft = source.draft_copy(target).await?;
        source.close().await;
        let replaced = self.put_aside(target)?;
        draft
            .keep_as(target)
            .map_err(|error| self.unwritable(error))?;
        Ok(replaced)
    }

    async fn restore_hall(&self, source: &Store) -> Result<Option<Backup>, StoreError> {
        let hall = self.open().await?;
        let replaced = self.backups.name(Occasion::Replaced, Timestamp::now());
        let outcome = async {
            hall.refuse_if_nodes_run().await?;
            hall.back_up(&replaced.file).await?;
            source.copy_over(&hall).await
        };
        let outcome = outcome.await;
        hall.close().await;
        outcome.map(|()| Some(replaced))
    }

    /// Puts a damaged store aside, and makes a new one in its place.
    pub async fn start_over(&self) -> Result<(), StoreError> {
        let _lock = self.lock()?;
        if let Database::Sqlite(file) = &self.database
            && let Some(replaced) = self.put_aside(file)?
        {
            self.prune(&replaced);
        }
        let store = Store::open(self.database.clone(), self.limits, self.games.clone()).await?;
        store.close().await;
        Ok(())
    }

    /// Moves a store's files among the backups as they are, as a damaged one cannot be copied.
    fn put_aside(&self, file: &Path) -> Result<Option<Backup>, StoreError> {
        let replaced = self.backups.name(Occasion::Replaced, Timestamp::now());
        let move_all = || {
            fs::create_dir_all(self.backups.path())?;
            for (from, to) in sqlite_files(file).iter().zip(sqlite_files(&replaced.file)) {
                if from.exists() {
                    fs::rename(from, to)?;
                }
            }
            Ok(())
        };
        move_all().map_err(|error| self.unwritable(error))?;
        Ok(replaced.file.exists().then_some(replaced))
    }

    fn lock(&self) -> Result<FolderLock, StoreError> {
        if self.folder.is_locked() {
            return Err(StoreError::InUse(self.database.to_string()));
        }
        Ok(self.folder.lock()?)
    }

    fn unwritable(&self, error: io::Error) -> StoreError {
        StoreError::Backup(self.backups.path().into(), error.to_string())
    }
}
