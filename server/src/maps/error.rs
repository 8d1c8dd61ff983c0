//! This module says why a map's file cannot be used, in words for whoever made the map.

use std::io;
use std::path::PathBuf;

use hordehall_shared::map::MapError;

/// This leaves room for several layers of the largest map, in the wordiest encoding.
pub(super) const MAX_FILE_MEGABYTES: u64 = 256;

#[derive(Debug, thiserror::Error)]
pub enum MapFileError {
    #[error("{} cannot be read: {}.", .0.display(), .1)]
    Unreadable(PathBuf, io::Error),
    #[error("{} is too large: a map's file has at most {} MB.", .0.display(), MAX_FILE_MEGABYTES)]
    TooLarge(PathBuf),
    #[error("{}, {}.", .0.display(), .1)]
    Broken(PathBuf, MapError),
    /// No one place in the file is to blame.
    #[error("{}: {}.", .0.display(), .1)]
    Unplayable(PathBuf, String),
    #[error("{} is not a map: it is {}.", .0.display(), .1)]
    NoMap(PathBuf, &'static str),
}
