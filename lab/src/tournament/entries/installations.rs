//! This module finds what a confined strategy must be able to read in order to run at all: its
//! interpreter, wherever that is installed.

use std::env;
use std::path::{Path, PathBuf};

use super::paths::{find_on_path, first_line};

/// An installation has these beside its `bin`. Its `share` is left out, as in `~/.local` that is private.
const PARTS: [&str; 7] = [
    "bin",
    "lib",
    "lib64",
    "libexec",
    "conf",
    "release",
    "pyvenv.cfg",
];
/// A manager of versions, such as pyenv, has scripts in this folder that lead to its others.
const SHIMS_FOLDER: &str = "shims";

/// Takes a program that the user has installed, and never one that was handed in.
pub(super) fn installation_of(program: &Path) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    // The link of a virtual environment and the program behind it each have an installation.
    for program in [std::path::absolute(program), program.canonicalize()]
        .into_iter()
        .flatten()
    {
        if let Some(folder) = program.parent()
            && let Some(prefix) = folder.parent()
        {
            if folder.ends_with(SHIMS_FOLDER) {
                paths.push(prefix.into());
            } else if folder.ends_with("bin") {
                paths.extend(PARTS.map(|part| prefix.join(part)));
            }
        }
        paths.push(program);
    }
    paths
}

/// Returns the program itself, with the installation of whatever runs it.
pub(super) fn needs_of(program: &Path) -> Vec<PathBuf> {
    let mut paths = vec![program.to_owned()];
    // A stranger may have written the first line, so it counts only if it names an installed program.
    for program in [Some(program.to_owned()), interpreter_of(program)]
        .into_iter()
        .flatten()
    {
        if is_installed(&program) {
            paths.extend(installation_of(&program));
        }
    }
    paths
}

fn is_installed(program: &Path) -> bool {
    let folders = env::var_os("PATH").unwrap_or_default();
    let mut folders = env::split_paths(&folders).filter(|folder| folder.is_absolute());
    program.is_file() && folders.any(|folder| program.parent() == Some(&folder))
}

/// Reads a first line such as `#!/bin/sh` or `#!/usr/bin/env node`.
fn interpreter_of(script: &Path) -> Option<PathBuf> {
    let line = String::from_utf8(first_line(script).ok()?).ok()?;
    let mut words = line.strip_prefix("#!")?.split_whitespace();
    let named = PathBuf::from(words.next()?);
    if named.ends_with("env") {
        return find_on_path(words.find(|word| !word.starts_with('-'))?);
    }
    Some(named)
}
