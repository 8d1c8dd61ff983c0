//! This module says what can go wrong in the store, in words for the host or the player.

use std::path::PathBuf;

use hordehall_shared::protocol::{Reason, Refusal};
use hordehall_shared::text::count;

use super::backup_file::Backup;
use crate::folder::FolderError;

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("There are no saves in {}, as it does not exist; name the server's data folder with --data.", .0.display())]
    Missing(PathBuf),
    #[error("The database {} cannot be opened ({}); see that this account may use it and that its disk has space, or name another folder with --data.", .0.display(), .1)]
    Unopenable(PathBuf, String),
    #[error(
        "The database {0} cannot be used ({1}); check its address, name, user and password, and that it is running."
    )]
    Unreachable(String, String),
    #[error(
        "The database {0} has not proved who it is ({1}); give it a certificate for that name, and add ?sslrootcert=FILE to its URL unless a public authority issued that. On a network that you trust, ?sslmode=disable does without."
    )]
    Unverified(String, String),
    #[error("The database {0} was written by a newer Hordehall; update this one.")]
    TooNew(String),
    #[error(
        "The database {0} is another program's, and has been left as it is; name one of Hordehall's."
    )]
    NotOurs(String),
    #[error("The database {0} holds nothing of Hordehall's; check its name.")]
    Blank(String),
    #[error("The database {0} is damaged, as {1}.")]
    Damaged(String, String),
    #[error(transparent)]
    NeedsRestore(Box<DamagedStore>),
    #[error("There is no backup {}; check its name.", .0.display())]
    NoSuchBackup(PathBuf),
    #[error("The file {0} is no backup, or is damaged: {1}. Nothing was restored.")]
    BadBackup(String, String),
    #[error("A server is using the database {0}, so nothing was restored; stop it first.")]
    InUse(String),
    #[error(transparent)]
    Folder(#[from] FolderError),
    #[error("The database {0} is not empty, so nothing was copied; name a new one.")]
    NotEmpty(String),
    #[error("This room has moved to another server.")]
    Moved,
    #[error("That room's autosave must be written whole.")]
    NeedsRewrite,
    #[error("That room has no autosave.")]
    NoSuchRoom,
    #[error("Another room has that code.")]
    Taken,
    #[error(transparent)]
    Refused(Refusal),
    #[error("There is no saved game called \"{0}\".")]
    NoSuchSlot(String),
    #[error("There is already a saved game called \"{0}\".")]
    SlotExists(String),
    #[error("A player can have {} here; delete or overwrite one.", count(*.0, "saved game"))]
    TooManySlots(usize),
    #[error("Nobody called {0} has joined this server.")]
    NoSuchPlayer(String),
    #[error("{0} is not banned; `admin bans` lists who is.")]
    NotBanned(String),
    #[error("A backup cannot be written to {}: {}.", .0.display(), .1)]
    Backup(PathBuf, String),
    #[error("The server's database failed ({0}), so nothing was changed.")]
    Failed(String),
}

/// A server refuses to start on this store, as play would bury what is left of it.
#[derive(Debug, thiserror::Error)]
#[error(
    "The database {} is damaged, as {cause}, and has been left as it is. {}",
    .file.display(),
    self.advice()
)]
pub struct DamagedStore {
    pub file: PathBuf,
    pub cause: String,
    /// This is the newest of the server's own backups that is sound.
    pub backup: Option<Backup>,
}

impl DamagedStore {
    fn advice(&self) -> String {
        let restore = "with the server's own --data or --config";
        match &self.backup {
            Some(backup) => format!(
                "To put its newest backup back, run `hordehall-server admin restore \"{}\"` {restore}.",
                backup.file.display()
            ),
            None => format!(
                "If you have a backup, run `hordehall-server admin restore FILE` {restore}. \
                 Otherwise name a new data folder."
            ),
        }
    }
}

impl From<sqlx::Error> for StoreError {
    fn from(error: sqlx::Error) -> Self {
        Self::Failed(cause(&error))
    }
}

impl From<tokio::task::JoinError> for StoreError {
    fn from(error: tokio::task::JoinError) -> Self {
        Self::Failed(error.to_string())
    }
}

impl From<StoreError> for Refusal {
    fn from(error: StoreError) -> Self {
        let reason = match error {
            StoreError::Refused(refusal) => return refusal,
            StoreError::NoSuchSlot(_) => Reason::NO_SUCH_SLOT,
            StoreError::SlotExists(_) => Reason::SLOT_EXISTS,
            StoreError::TooManySlots(_) => Reason::OVER_LIMIT,
            _ => {
                tracing::error!(%error);
                Reason::STORE_FAILED
            }
        };
        reason.because(error.to_string())
    }
}

/// Returns the database's own words, without sqlx's wrapping.
pub(super) fn cause(error: &sqlx::Error) -> String {
    match error {
        sqlx::Error::Database(error) => error.message().into(),
        sqlx::Error::Io(error) => error.to_string(),
        sqlx::Error::PoolTimedOut => "it does not answer".into(),
        other => other.to_string(),
    }
}
