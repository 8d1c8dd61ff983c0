//! The reserve is a file that holds on to a little of the disk, so that a server can still start
//! and stop when the rest is full.

use std::fs;
use std::path::PathBuf;

use crate::folder::DataFolder;

/// This is enough for the files that a start makes, and for the last saves of many rooms.
const RESERVED_BYTES: usize = 1 << 20;

pub(crate) struct Reserve(PathBuf);

impl Reserve {
    pub(crate) fn of(folder: &DataFolder) -> Self {
        Self(folder.path().join("reserved-space"))
    }

    pub(crate) fn release(&self) {
        // If there is none to remove, whatever needs the space says so.
        let _ = fs::remove_file(&self.0);
    }

    pub(crate) fn fill(&self) {
        // A file system that compresses would make nothing of zeroes.
        let mut bytes = vec![0_u8; RESERVED_BYTES];
        rand::fill(&mut bytes[..]);
        // On a full disk, the part that fits is all that can be had.
        let _ = fs::write(&self.0, bytes);
    }
}
