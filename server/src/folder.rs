//! This module finds the data folder, locks it for one server, and lets other programs find that
//! server.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use directories::ProjectDirs;
use serde::Serialize;
use serde::de::DeserializeOwned;

const DATABASE_FILE: &str = "hordehall.db";
/// A server tries for the lock more than once, as whoever looks for it holds that for an instant.
const LOCK_ATTEMPTS: usize = 10;
const LOCK_RETRY_INTERVAL: Duration = Duration::from_millis(20);

#[derive(Debug, thiserror::Error)]
pub enum FolderError {
    #[error("This account has no home folder, so name a data folder with --data.")]
    NoHome,
    #[error("The data folder {} cannot be used ({}); see that it is writable and its disk has space, or name another with --data.", .0.display(), .1)]
    Unusable(PathBuf, io::Error),
    #[error("Another server is using the data folder {}; stop it, or name another with --data.", .0.display())]
    Held(PathBuf),
}

#[derive(Debug, Clone)]
pub struct DataFolder(PathBuf);

impl DataFolder {
    /// Takes the folder that the user named, or else the platform's usual one. Nothing is created
    /// yet.
    pub fn new(named: Option<PathBuf>) -> Result<Self, FolderError> {
        if let Some(path) = named {
            return Ok(Self(path));
        }
        let usual = ProjectDirs::from("", "", "hordehall").ok_or(FolderError::NoHome)?;
        Ok(Self(usual.data_local_dir().into()))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub(crate) fn database(&self) -> PathBuf {
        self.0.join(DATABASE_FILE)
    }

    /// Returns the data folder whose own database this is, if it has the name of one.
    pub(crate) fn around(database: &Path) -> Option<Self> {
        let folder = database.parent()?;
        database
            .ends_with(DATABASE_FILE)
            .then(|| Self(folder.into()))
    }

    /// Takes the folder for one server. The system lets go of it when the process ends.
    pub(crate) fn lock(&self) -> Result<FolderLock, FolderError> {
        let file = self
            .create_lock_file()
            .map_err(|error| self.unusable(error))?;
        for _ in 0..LOCK_ATTEMPTS {
            match file.try_lock() {
                Ok(()) => {
                    let lock = FolderLock {
                        folder: self.clone(),
                        _file: file,
                    };
                    lock.remove_note();
                    return Ok(lock);
                }
                Err(TryLockError::WouldBlock) => std::thread::sleep(LOCK_RETRY_INTERVAL),
                Err(TryLockError::Error(error)) => return Err(self.unusable(error)),
            }
        }
        Err(FolderError::Held(self.0.clone()))
    }

    fn create_lock_file(&self) -> io::Result<File> {
        fs::create_dir_all(&self.0)?;
        // Another server may have it locked, and Windows lets nobody change a locked file.
        let mut options = File::options();
        options.write(true).create(true).truncate(false);
        options.open(self.lock_file())
    }

    /// Returns whether a server has ever run here. Each leaves its lock's file behind.
    pub(crate) fn has_been_used(&self) -> bool {
        self.lock_file().exists()
    }

    pub(crate) fn is_locked(&self) -> bool {
        let Ok(file) = File::open(self.lock_file()) else {
            return false;
        };
        matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock))
    }

    /// Reads what the server that holds the folder has [published](FolderLock::publish).
    pub(crate) fn read_server_note<T: DeserializeOwned>(&self) -> Option<T> {
        // The note alone proves nothing: a server that crashed has left its own behind.
        if !self.is_locked() {
            return None;
        }
        let note = fs::read(self.note_file()).ok()?;
        serde_json::from_slice(&note).ok()
    }

    /// Notes whether the folder's latest server was a node of a hall, which leaves any store in the
    /// folder out of date.
    pub(crate) fn mark_as_node(&self, is_node: bool) -> io::Result<()> {
        if is_node == self.belongs_to_node() {
            return Ok(());
        }
        if is_node {
            let text = "This folder's server keeps its database in PostgreSQL.\n";
            fs::write(self.node_file(), text)
        } else {
            fs::remove_file(self.node_file())
        }
    }

    /// Returns the folder for the host's maps. A server whose disk is full starts without it.
    pub(crate) fn make_maps_folder(&self) -> PathBuf {
        let path = self.path().join("maps");
        let _ = fs::create_dir(&path);
        path
    }

    pub fn belongs_to_node(&self) -> bool {
        self.node_file().exists()
    }

    fn node_file(&self) -> PathBuf {
        self.0.join("node.txt")
    }

    fn lock_file(&self) -> PathBuf {
        self.0.join("server.lock")
    }

    fn note_file(&self) -> PathBuf {
        self.0.join("server.json")
    }

    fn unusable(&self, error: io::Error) -> FolderError {
        FolderError::Unusable(self.0.clone(), error)
    }
}

pub(crate) struct FolderLock {
    folder: DataFolder,
    _file: File,
}

impl FolderLock {
    /// Leaves a note of how to reach this server, which only this account can read.
    pub(crate) fn publish(&self, note: &impl Serialize) -> Result<(), FolderError> {
        self.write_note(note)
            .map_err(|error| self.folder.unusable(error))
    }

    fn write_note(&self, note: &impl Serialize) -> io::Result<()> {
        let mut options = File::options();
        options.write(true).create_new(true);
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);

        let mut file = options.open(self.folder.note_file())?;
        file.write_all(&serde_json::to_vec(note)?)
    }

    fn remove_note(&self) {
        // Usually there is none to remove. If one cannot be removed, `publish` says so.
        let _ = fs::remove_file(self.folder.note_file());
    }
}

impl Drop for FolderLock {
    fn drop(&mut self) {
        self.remove_note();
    }
}
