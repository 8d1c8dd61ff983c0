//! This module finds, reads and writes people's files, with errors that name the file.

use std::path::{Path, PathBuf};

use anyhow::{anyhow, ensure};
use hordehall_shared::file_names;
use walkdir::{DirEntry, WalkDir};

/// Tools make these folders, so they hold nothing that a person wrote.
const CLUTTER: [&str; 5] = [
    "__MACOSX",
    "__pycache__",
    "node_modules",
    "site-packages",
    "venv",
];

/// Returns the files down to `depth`, in order of their paths, without hidden files or clutter.
pub(crate) fn files_in(folder: &Path, depth: usize) -> Vec<PathBuf> {
    WalkDir::new(folder)
        .max_depth(depth)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(|entry| entry.depth() == 0 || !is_clutter(entry))
        .filter_map(Result::ok)
        .filter(|entry| entry.file_type().is_file())
        .map(DirEntry::into_path)
        .collect()
}

fn is_clutter(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    name.starts_with('.') || CLUTTER.contains(&name.as_ref())
}

pub(crate) fn read(path: &Path) -> anyhow::Result<Vec<u8>> {
    std::fs::read(path).map_err(|error| anyhow!("{} cannot be read: {error}.", path.display()))
}

/// Reads a file as text, whatever its encoding and line ends.
pub(crate) fn read_text(path: &Path) -> anyhow::Result<String> {
    let bytes = read(path)?;
    Ok(hordehall_shared::text::decode(&bytes))
}

/// This is a kind of file that a command writes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct FileKind {
    pub name: &'static str,
    pub extensions: &'static [&'static str],
    /// A file that begins with this is of the kind too, whatever it is called.
    pub beginning: Option<&'static str>,
}

impl FileKind {
    pub(crate) const CSV: Self = Self {
        name: "a .csv file",
        extensions: &["csv"],
        beginning: None,
    };
    pub(crate) const SVG: Self = Self {
        name: "an SVG picture",
        extensions: &["svg"],
        beginning: Some("<svg"),
    };

    /// Fails if writing to `path` would cost a file of another kind.
    pub(crate) fn check_may_replace(self, path: &Path) -> anyhow::Result<()> {
        let extension = path.extension().unwrap_or_default();
        let is_named_so = self
            .extensions
            .iter()
            .any(|known| extension.eq_ignore_ascii_case(known));
        if is_named_so || !path.is_file() {
            return Ok(());
        }

        let old = read(path)?;
        let begins_so = self
            .beginning
            .is_some_and(|text| old.starts_with(text.as_bytes()));
        ensure!(
            begins_so,
            "{} exists already, and is not {}; name another file.",
            path.display(),
            self.name
        );
        Ok(())
    }
}

pub(crate) fn write(path: &Path, bytes: impl AsRef<[u8]>) -> anyhow::Result<()> {
    file_names::check(path)
        .and_then(|()| std::fs::write(path, bytes))
        .map_err(|error| anyhow!("{} cannot be written: {error}.", path.display()))
}

/// Finds out whether [`write`] would fail, and changes nothing.
#[cfg(feature = "program")]
pub(crate) fn check_writable(path: &Path) -> anyhow::Result<()> {
    let outcome = if path.exists() {
        std::fs::File::options().append(true).open(path)
    } else {
        let folder = std::path::absolute(path)?;
        tempfile::tempfile_in(folder.parent().unwrap_or(&folder))
    };
    match file_names::check(path).and(outcome) {
        Ok(_) => Ok(()),
        Err(error) => Err(anyhow!("{} cannot be written: {error}.", path.display())),
    }
}
