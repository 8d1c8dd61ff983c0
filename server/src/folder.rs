//! The data folder: where it is, which server holds it, and how other programs find that server.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::control::Control;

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
    /// The folder that the user named, or else the platform's usual one. Nothing is created yet.
    pub fn new(named: Option<PathBuf>) -> Result<Self, FolderError> {
        let usual = || {
            Some(
                directories::ProjectDirs::from("", "", "hordehall")?
                    .data_local_dir()
                    .into(),
            )
        };
        named.or_else(usual).map(Self).ok_or(FolderError::NoHome)
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// The server that holds this folder now, if one does and has finished starting.
    pub fn running_server(&self) -> Option<Control> {
        // The note alone proves nothing: a server that crashed has left its own behind.
        let held = matches!(
            File::open(self.lock_file()).ok()?.try_lock_shared(),
            Err(TryLockError::WouldBlock)
        );
        held.then(|| serde_json::from_slice(&fs::read(self.note_file()).ok()?).ok())?
    }

    pub(crate) fn create(&self) -> io::Result<()> {
        fs::create_dir_all(&self.0)
    }

    pub(crate) fn database(&self) -> PathBuf {
        self.0.join("hordehall.db")
    }

    /// Takes the folder for one server. The system lets go of it when the process ends.
    pub(crate) fn lock(&self) -> Result<FolderLock, FolderError> {
        let file = self.create().and_then(|()| File::create(self.lock_file()));
        let file = file.map_err(|error| self.unusable(error))?;
        // More than one try, as `running_server` holds the lock for an instant.
        for _ in 0..10 {
            match file.try_lock() {
                Ok(()) => {
                    let lock = FolderLock {
                        folder: self.clone(),
                        _file: file,
                    };
                    lock.withdraw();
                    return Ok(lock);
                }
                Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(20)),
                Err(TryLockError::Error(error)) => return Err(self.unusable(error)),
            }
        }
        Err(FolderError::Held(self.0.clone()))
    }

    /// Notes whether its latest server was a node of a hall, which leaves any store here behind the times.
    pub(crate) fn mark_as_node(&self, is_node: bool) -> io::Result<()> {
        match (is_node, self.is_a_nodes()) {
            (true, false) => fs::write(
                self.node_file(),
                "This folder's server keeps its store in PostgreSQL.\n",
            ),
            (false, true) => fs::remove_file(self.node_file()),
            _ => Ok(()),
        }
    }

    pub fn is_a_nodes(&self) -> bool {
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
    pub(crate) fn publish(&self, control: &Control) -> Result<(), FolderError> {
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let note = options
            .write(true)
            .create_new(true)
            .open(self.folder.note_file());
        note.and_then(|mut note| note.write_all(&serde_json::to_vec(control)?))
            .map_err(|error| self.folder.unusable(error))
    }

    fn withdraw(&self) {
        // Usually there is none to remove. If one cannot be removed, `publish` says so.
        let _ = fs::remove_file(self.folder.note_file());
    }
}

impl Drop for FolderLock {
    fn drop(&mut self) {
        self.withdraw();
    }
}

/// A reader, or whoever looks after a crash, finds the old file or the new one, never a part.
pub fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Such as /dev/stdout, which must not be replaced.
    if path.exists() && !path.is_file() {
        return fs::write(path, bytes);
    }
    let path = std::path::absolute(path)?;
    let create = |draft: &Path| File::create_new(draft);
    let mut draft = tempfile::Builder::new().make_in(path.parent().unwrap_or(&path), create)?;
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft
        .persist(&path)
        .map(drop)
        .map_err(|failure| failure.error)
}
