//! This module finds the entries in a folder of submissions, among their helpers and the clutter.

use std::path::{Path, PathBuf};

use anyhow::ensure;

use super::company::Company;
use super::java::JavaFile;
use super::own_files::{imported_words, runs_itself};
use super::paths::{file_stem, folder_of, has_extension, is_program, is_python};
use super::{Entry, Source};
use crate::files::{files_in, read_text};
use crate::java::is_java;

const MAX_FOLDER_DEPTH: usize = 12;

/// Returns the entries in order of their paths.
pub(in crate::tournament) fn find_in_folder(folder: &Path) -> anyhow::Result<Vec<Entry>> {
    ensure!(folder.is_dir(), "There is no folder {}.", folder.display());

    let files = files_in(folder, MAX_FOLDER_DEPTH);
    let mut entries = Vec::new();
    for path in &files {
        match read_entry(path, &files) {
            Ok(Some(entry)) => entries.push(entry),
            Ok(None) => {}
            Err(error) => {
                let source = Source::Unusable(path.clone(), error.to_string());
                entries.push(Entry::new(file_stem(path), source));
            }
        }
    }
    note_company(&mut entries, folder)?;

    ensure!(
        !entries.is_empty(),
        "There are no strategies in {}: no Name_UnoPlayer.java, .py file or program.",
        folder.display()
    );
    Ok(entries)
}

fn note_company(entries: &mut [Entry], root: &Path) -> anyhow::Result<()> {
    let root = root.canonicalize()?;
    let real_folder = |entry: &Entry| folder_of(entry.path()?).canonicalize().ok();
    let folders: Vec<PathBuf> = entries.iter().filter_map(real_folder).collect();
    for entry in entries {
        if let Some(own) = real_folder(entry) {
            entry.company = Company::of(&own, &root, &folders);
        }
    }
    Ok(())
}

/// Returns `None` for a helper or for clutter, and an error for a submission that cannot be used.
fn read_entry(path: &Path, all_files: &[PathBuf]) -> anyhow::Result<Option<Entry>> {
    if has_extension(path, "zip") {
        // An archive that has been unpacked has a folder of its name beside it.
        let is_unpacked = path.with_extension("").is_dir();
        ensure!(is_unpacked, "It is an archive; unpack it first.");
    }

    let is_strategy = if is_java(path) {
        JavaFile::read(path)?.is_strategy()
    } else if is_python(path) {
        is_python_strategy(path, all_files)?
    } else {
        is_program(path)
    };
    if !is_strategy {
        return Ok(None);
    }
    Ok(Some(Entry::from_file(path)?))
}

/// A Python file is a strategy if it runs itself, or if no other file imports it as a helper.
fn is_python_strategy(path: &Path, all_files: &[PathBuf]) -> anyhow::Result<bool> {
    let text = read_text(path)?;
    if is_python_kit(path) {
        return Ok(false);
    }
    if runs_itself(&text) {
        return Ok(true);
    }

    let is_helper = all_files
        .iter()
        .filter(|&other| other != path && is_python(other) && !is_python_kit(other))
        .any(|other| imports_file(other, path));
    Ok(!is_helper)
}

/// Recognises our own `hordehall.py`, also as a download has renamed it.
fn is_python_kit(path: &Path) -> bool {
    let stem = file_stem(path);
    let last_word = stem
        .split(|c: char| !c.is_alphabetic())
        .rfind(|word| !word.is_empty());
    last_word == Some("hordehall")
}

/// Returns whether `importer` imports `file`, or the package that `file` lies in.
fn imports_file(importer: &Path, file: &Path) -> bool {
    let Ok(relative) = file.strip_prefix(folder_of(importer)) else {
        return false;
    };
    let Some(outermost) = relative.iter().next() else {
        return false;
    };
    let module = file_stem(outermost);
    read_text(importer).is_ok_and(|text| imported_words(&text).any(|word| word == module))
}
