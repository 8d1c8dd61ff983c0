//! Finding and reading the files that people hand in.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

/// Folders that tools make.
const CLUTTER: [&str; 5] = [
    "__MACOSX",
    "__pycache__",
    "node_modules",
    "site-packages",
    "venv",
];

/// In order of their paths.
pub(crate) fn files_in(folder: &Path, depth: usize) -> Vec<PathBuf> {
    let is_clutter = |name: &str| name.starts_with('.') || CLUTTER.contains(&name);
    let walk = WalkDir::new(folder)
        .max_depth(depth)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter();
    let walk = walk.filter_entry(|found| {
        found.depth() == 0 || !is_clutter(&found.file_name().to_string_lossy())
    });
    walk.flatten()
        .filter(|found| found.file_type().is_file())
        .map(walkdir::DirEntry::into_path)
        .collect()
}

pub(crate) fn read(path: &Path) -> anyhow::Result<Vec<u8>> {
    std::fs::read(path)
        .map_err(|error| anyhow::anyhow!("{} cannot be read: {error}.", path.display()))
}

/// Whatever its encoding and line ends.
pub(crate) fn read_text(path: &Path) -> anyhow::Result<String> {
    Ok(hordehall_shared::text::decode(&read(path)?))
}

pub(crate) fn write(path: &Path, bytes: impl AsRef<[u8]>) -> anyhow::Result<()> {
    std::fs::write(path, bytes)
        .map_err(|error| anyhow::anyhow!("{} cannot be written: {error}.", path.display()))
}
