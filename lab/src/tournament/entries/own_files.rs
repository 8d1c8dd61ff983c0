//! This module says which files are an entry's own. A confined strategy is given copies of those,
//! and sees no others.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::paths::{folder_of, is_python};
use crate::files::{files_in, read_text};

const MAX_DEPTH: usize = 4;
/// These leave it half of what it may keep in its scratch folder.
const MAX_FILES: usize = 1000;
const MAX_BYTES: u64 = 32 << 20;

/// Returns the files in a folder that is all one entry's.
pub(super) fn all_in(folder: &Path) -> Vec<PathBuf> {
    files_in(folder, MAX_DEPTH)
}

/// Returns a Python file, and the helpers beside it that it imports, itself or through another.
pub(super) fn with_imports(script: &Path) -> Vec<PathBuf> {
    let folder = folder_of(script);
    let mut files = vec![folder.join(script.file_name().unwrap_or_default())];
    let mut seen = BTreeSet::from(["hordehall".to_owned()]);
    let mut next = 0;
    while next < files.len().min(MAX_FILES) {
        let text = read_text(&files[next]).unwrap_or_default();
        for module in imported_words(&text) {
            if seen.insert(module.into()) {
                files.extend(helper_files(folder, module));
            }
        }
        next += 1;
    }
    files
}

/// Returns the files of a module or a package, unless that is somebody's entry.
fn helper_files(folder: &Path, module: &str) -> Vec<PathBuf> {
    let mut files = files_in(&folder.join(module), MAX_DEPTH);
    files.push(folder.join(format!("{module}.py")));
    files.retain(|file| is_python(file) && file.is_file());
    if files
        .iter()
        .any(|file| read_text(file).is_ok_and(|text| runs_itself(&text)))
    {
        return Vec::new();
    }
    files
}

pub(super) fn runs_itself(python: &str) -> bool {
    python.contains("hordehall.run(")
}

/// Returns each word of the lines that import, among which are the names of the modules.
pub(super) fn imported_words(python: &str) -> impl Iterator<Item = &str> {
    python
        .lines()
        .map(str::trim)
        .filter(|line| line.starts_with("import ") || line.starts_with("from "))
        .flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_'))
        .filter(|word| !word.is_empty())
}

/// Returns the paths from `folder` of as many of the files as fit, in their order.
///
/// A link that was handed in could lead to any of the user's files, so what lies outside is left out.
pub(super) fn within(folder: &Path, files: &[PathBuf]) -> Vec<PathBuf> {
    let Ok(real_folder) = folder.canonicalize() else {
        return Vec::new();
    };
    let mut bytes_left = MAX_BYTES;
    let mut own = Vec::new();
    for file in files {
        if let Ok(relative) = file.strip_prefix(folder)
            && own.len() < MAX_FILES
            && !own.iter().any(|known| known == relative)
            && file
                .canonicalize()
                .is_ok_and(|real| real.starts_with(&real_folder))
            && let Ok(metadata) = file.metadata()
            && let Some(left) = bytes_left.checked_sub(metadata.len())
        {
            bytes_left = left;
            own.push(relative.to_owned());
        }
    }
    own
}
