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
    /// The advice is several lines, and is left out where only one line is wanted.
    #[error("{} is a grid of symbols that lacks a header and a legend; `hordehall-server map check` shows the lines to add.", .path.display())]
    BareGrid { path: PathBuf, advice: String },
}

/// Gives a mistake in JSON its place, and its cause after `heading`.
pub(super) fn json_error(error: &serde_json::Error, heading: &str) -> MapError {
    let message = error.to_string();
    let without_place = message.split(" at line ").next().unwrap_or_default();
    MapError {
        line: error.line(),
        column: error.column().max(1),
        cause: format!("{heading}: {without_place}"),
    }
}
