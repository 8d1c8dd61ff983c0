//! This module tells what kind of file a path names, and finds the programs on this computer.

use std::env::consts::EXE_SUFFIX;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

const WINDOWS_PROGRAM_EXTENSIONS: [&str; 3] = ["exe", "bat", "cmd"];
pub(super) const SCRIPT_MAGIC: &[u8] = b"#!";
const MAX_FIRST_LINE_BYTES: u64 = 256;
const LINUX_MAGIC: &[u8] = b"\x7fELF";
const MACOS_MAGIC: &[u8] = b"\xcf\xfa\xed\xfe";
/// A macOS program for several processors begins as a Java `.class` file does.
const MACOS_UNIVERSAL_MAGIC: &[u8] = b"\xca\xfe\xba\xbe";

pub(super) fn file_stem(path: impl AsRef<Path>) -> String {
    let stem = path.as_ref().file_stem().unwrap_or_default();
    stem.to_string_lossy().into()
}

pub(super) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension()
        .is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

pub(in crate::tournament) fn is_python(path: &Path) -> bool {
    has_extension(path, "py")
}

/// Goes by a file's first bytes on Unix, as files from a memory stick are all marked as runnable.
pub(super) fn is_program(path: &Path) -> bool {
    if cfg!(windows) {
        return WINDOWS_PROGRAM_EXTENSIONS
            .iter()
            .any(|extension| has_extension(path, extension));
    }

    let Ok(start) = first_bytes(path) else {
        return false;
    };
    if start == MACOS_UNIVERSAL_MAGIC {
        return !has_extension(path, "class");
    }
    [SCRIPT_MAGIC, LINUX_MAGIC, MACOS_MAGIC]
        .iter()
        .any(|magic| start.starts_with(magic))
}

fn first_bytes(path: &Path) -> io::Result<[u8; 4]> {
    let mut bytes = [0; 4];
    File::open(path)?.read_exact(&mut bytes)?;
    Ok(bytes)
}

/// Returns the folder that a file lies in, also if it was named without one.
pub(super) fn folder_of(path: &Path) -> &Path {
    match path.parent() {
        Some(folder) if !folder.as_os_str().is_empty() => folder,
        _ => Path::new("."),
    }
}

pub(super) fn find_on_path(program: &str) -> Option<PathBuf> {
    let folders = std::env::var_os("PATH")?;
    let file_name = executable_name(program);
    std::env::split_paths(&folders)
        .map(|folder| folder.join(&file_name))
        .find(|file| file.is_file())
}

/// Adds `.exe` on Windows, unless it is there already.
pub(super) fn executable_name(program: &str) -> String {
    let stem = program.trim_end_matches(EXE_SUFFIX);
    format!("{stem}{EXE_SUFFIX}")
}

/// Returns a script's first line, with its end.
pub(super) fn first_line(script: &Path) -> io::Result<Vec<u8>> {
    let mut line = Vec::new();
    let start = File::open(script)?.take(MAX_FIRST_LINE_BYTES);
    BufReader::new(start).read_until(b'\n', &mut line)?;
    Ok(line)
}
