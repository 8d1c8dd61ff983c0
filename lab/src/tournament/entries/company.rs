//! An entry's company is who else has files in its folder, which decides what it may use of them.

use std::path::{Path, PathBuf};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Company {
    /// It was handed in as a folder, all of whose files are its own.
    Alone,
    /// It lies among the entries of a whole class.
    Rivals,
    /// The user named it, or it is one of several that a student handed in.
    Unknown,
}

impl Company {
    /// Takes the real paths of an entry's folder, of the submissions, and of every entry's folder.
    pub(super) fn of(own: &Path, root: &Path, all: &[PathBuf]) -> Self {
        let inside = all.iter().filter(|folder| folder.starts_with(own)).count();
        if own == root || (inside > 1 && inside == all.len()) {
            Self::Rivals
        } else if inside == 1 && own.starts_with(root) {
            Self::Alone
        } else {
            Self::Unknown
        }
    }
}
