//! Finding the entries in a folder of submissions, among their helpers and the clutter.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::ensure;

use super::java_file::JavaFile;
use super::{Entry, Source, folder_of, has_extension, stem};
use crate::files::{files_in, read_text};
use crate::java::is_java;

const DEEPEST: usize = 12;

/// In order of their paths.
pub(crate) fn find(folder: &Path) -> anyhow::Result<Vec<Entry>> {
    ensure!(folder.is_dir(), "There is no folder {}.", folder.display());
    let files = files_in(folder, DEEPEST);
    let entry = |path: &PathBuf| {
        let unusable = |why| Entry {
            name: stem(path),
            source: Source::Unusable(path.clone(), why),
        };
        match is_entry(path, &files) {
            // One that has been unpacked has a folder of its name beside it.
            _ if has_extension(path, "zip") && !path.with_extension("").is_dir() => {
                Some(unusable("It is an archive; unpack it first.".into()))
            }
            Ok(false) => None,
            entered => Some(
                entered
                    .and_then(|_| Entry::of_file(path))
                    .unwrap_or_else(|error| unusable(error.to_string())),
            ),
        }
    };
    let entries: Vec<Entry> = files.iter().filter_map(entry).collect();
    ensure!(
        !entries.is_empty(),
        "There are no strategies in {}: no Name_UnoPlayer.java, .py file or program.",
        folder.display()
    );
    Ok(entries)
}

fn is_entry(path: &Path, files: &[PathBuf]) -> anyhow::Result<bool> {
    if is_java(path) {
        return Ok(JavaFile::read(path)?.is_strategy());
    } else if !has_extension(path, "py") {
        return Ok(is_program(path));
    }
    // A Python file is a helper if another imports it, or the package that it lies in.
    let is_imported_by = |other: &PathBuf| {
        let module = path
            .strip_prefix(folder_of(other))
            .ok()
            .and_then(|rest| rest.iter().next());
        module
            .zip(read_text(other).ok())
            .is_some_and(|(module, text)| imports(&text, &stem(Path::new(module))))
    };
    let mut others = files
        .iter()
        .filter(|&other| other != path && has_extension(other, "py") && !is_our_helper(other));
    let runs_itself = read_text(path)?.contains("hordehall.run(");
    Ok(!is_our_helper(path) && (runs_itself || !others.any(is_imported_by)))
}

/// Also as a download has renamed it.
fn is_our_helper(path: &Path) -> bool {
    stem(path)
        .split(|c: char| !c.is_alphabetic())
        .rfind(|word| !word.is_empty())
        == Some("hordehall")
}

fn imports(python: &str, module: &str) -> bool {
    let lines = python
        .lines()
        .map(str::trim)
        .filter(|line| line.starts_with("import ") || line.starts_with("from "));
    lines
        .flat_map(|line| line.split([' ', ',', '.']))
        .any(|word| word == module)
}

/// Files from a memory stick are all marked as runnable, so the first bytes must agree.
pub(super) fn is_program(path: &Path) -> bool {
    // A script, Linux, and macOS for one processor. Its kind for several begins as a `.class` file does.
    const BEGINNINGS: [&[u8]; 3] = [b"#!", b"\x7fELF", b"\xcf\xfa\xed\xfe"];
    const UNIVERSAL: [u8; 4] = [0xca, 0xfe, 0xba, 0xbe];
    let mut first = [0; 4];
    let is_read = std::fs::File::open(path)
        .and_then(|mut file| file.read_exact(&mut first))
        .is_ok();
    let for_windows = ["exe", "bat", "cmd"]
        .into_iter()
        .any(|extension| has_extension(path, extension));
    if cfg!(windows) {
        for_windows
    } else {
        let is_universal = first == UNIVERSAL && !has_extension(path, "class");
        is_read && (is_universal || BEGINNINGS.iter().any(|bytes| first.starts_with(bytes)))
    }
}
