//! This module reads the text of maps' files, and lists their folders.
//!
//! A document is a file's text with its path, so that a mistake can be told by its line and column.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use hordehall_shared::map::MapError;
use hordehall_shared::text;

use super::error::{MAX_FILE_MEGABYTES, MapFileError};

const MAX_FILE_BYTES: u64 = MAX_FILE_MEGABYTES << 20;

/// This gives the bytes of a file. A map may name others, such as tilesets and their pictures.
pub(super) type Fetch<'a> = &'a dyn Fn(&Path) -> Result<Vec<u8>, MapFileError>;

#[derive(Clone, Copy)]
pub(super) struct Document<'a> {
    pub path: &'a Path,
    pub text: &'a str,
}

impl<'a> Document<'a> {
    pub(super) fn new(path: &'a Path, text: &'a str) -> Self {
        Self { path, text }
    }

    /// Returns an error that points at the start of `part`, which is a slice of the text.
    pub(super) fn error_at(self, part: &str, cause: impl Into<String>) -> MapFileError {
        self.broken(MapError::at(self.text, part, cause))
    }

    /// Returns an error that points just past the end of `part`.
    pub(super) fn error_after(self, part: &str, cause: impl Into<String>) -> MapFileError {
        self.error_at(&part[part.len()..], cause)
    }

    pub(super) fn broken(self, error: MapError) -> MapFileError {
        MapFileError::Broken(self.path.into(), error)
    }

    pub(super) fn unplayable(self, cause: impl Into<String>) -> MapFileError {
        MapFileError::Unplayable(self.path.into(), cause.into())
    }

    pub(super) fn too_many_shapes(self) -> MapFileError {
        self.unplayable("its shapes cover the map too many times over; merge some")
    }

    pub(super) fn no_map(self, what_it_is: &'static str) -> MapFileError {
        MapFileError::NoMap(self.path.into(), what_it_is)
    }

    /// Returns the path of a file that this document names.
    pub(super) fn resolve(self, name: &str) -> PathBuf {
        let folder = self.path.parent().unwrap_or(Path::new(""));
        // Tiled on Windows has been known to write its own separators.
        folder.join(name.replace('\\', "/"))
    }
}

pub(super) fn fetch_text(fetch: Fetch<'_>, path: &Path) -> Result<String, MapFileError> {
    Ok(text::decode(&fetch(path)?))
}

pub(super) fn read_text(path: &Path) -> Result<String, MapFileError> {
    fetch_text(&read_bytes, path)
}

pub(super) fn read_bytes(path: &Path) -> Result<Vec<u8>, MapFileError> {
    let unreadable = |error| MapFileError::Unreadable(path.into(), error);
    let metadata = std::fs::metadata(path).map_err(unreadable)?;
    // A pipe or a device might never end.
    if !metadata.is_file() {
        return Err(unreadable(io::Error::other("it is not a file")));
    }
    if metadata.len() > MAX_FILE_BYTES {
        return Err(MapFileError::TooLarge(path.into()));
    }

    let file = File::open(path).map_err(unreadable)?;
    let mut bytes = Vec::new();
    file.take(MAX_FILE_BYTES)
        .read_to_end(&mut bytes)
        .map_err(unreadable)?;
    Ok(bytes)
}

/// Lists what a folder holds, or nothing if it cannot be read.
pub(super) fn list_folder(folder: &Path) -> Vec<PathBuf> {
    let Ok(entries) = std::fs::read_dir(folder) else {
        return Vec::new();
    };
    entries
        .filter_map(Result::ok)
        .map(|entry| entry.path())
        .collect()
}
