//! An entry is a strategy that someone has named or handed in. This module finds entries, and
//! builds them into players.

mod build;
mod build_error;
mod command;
mod company;
#[cfg(unix)]
mod downloads;
mod folder;
mod installations;
mod java;
mod kit;
mod list;
mod namesakes;
mod own_files;
mod paths;
mod python;
mod rows;
mod starter;

use std::path::{Path, PathBuf};

use anyhow::bail;
use hordehall_shared::table::Bot;

use super::contest::Contest;
use crate::java::is_java;
pub(super) use build::{Build, SortedEntries, build_all};
use company::Company;
pub(super) use folder::find_in_folder;
use java::JavaFile;
pub(super) use list::read_list;
pub use namesakes::tell_apart;
pub(super) use paths::is_python;
use paths::{file_stem, find_on_path, is_program};
pub(super) use starter::{Language, write_starter};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Entry {
    pub name: String,
    pub source: Source,
    company: Company,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Source {
    BuiltIn {
        id: String,
    },
    Java(PathBuf),
    Python(PathBuf),
    Command {
        program: PathBuf,
        arguments: Vec<String>,
    },
    /// This file was handed in, but cannot be run for this reason.
    Unusable(PathBuf, String),
}

impl Entry {
    fn new(name: String, source: Source) -> Self {
        Self {
            name,
            source,
            company: Company::Unknown,
        }
    }

    pub(super) fn built_ins<G: Contest>() -> impl Iterator<Item = Self> {
        G::Bot::ALL.iter().map(|bot| {
            let id = bot.label().id;
            Self::new(id.clone(), Source::BuiltIn { id })
        })
    }

    /// Lists the built-ins for a message, with commas between them.
    pub(super) fn built_in_names<G: Contest>() -> String {
        let names: Vec<String> = Self::built_ins::<G>().map(|entry| entry.name).collect();
        names.join(", ")
    }

    fn built_in_named<G: Contest>(name: &str) -> Option<Self> {
        Self::built_ins::<G>().find(|entry| entry.name.eq_ignore_ascii_case(name))
    }

    /// Takes a PLAYER of the command line, which is a built-in, a file or a command.
    pub(super) fn from_argument<G: Contest>(argument: &str) -> anyhow::Result<Self> {
        if let Some(built_in) = Self::built_in_named::<G>(argument.trim()) {
            return Ok(built_in);
        }

        let path = Path::new(argument);
        if path.is_dir() {
            bail!("{argument} is a folder; name a strategy's file in it.");
        }
        if path.exists() {
            return Self::from_file(path);
        }

        if let Some(entry) = Self::from_command(argument)? {
            return Ok(entry);
        }
        let built_ins = Self::built_in_names::<G>();
        bail!(
            "There is no file or program called {argument}; name one, or a built-in: {built_ins}."
        )
    }

    /// Returns `None` unless the command's first word is a program.
    fn from_command(command: &str) -> anyhow::Result<Option<Self>> {
        // Backslashes are separators on Windows, and not escapes.
        let command = if cfg!(windows) {
            command.replace('\\', "/")
        } else {
            command.to_owned()
        };
        let words = shlex::split(&command).unwrap_or_default();
        let Some((first_word, arguments)) = words.split_first() else {
            return Ok(None);
        };
        let program = if Path::new(first_word).is_file() {
            PathBuf::from(first_word)
        } else if let Some(program) = find_on_path(first_word) {
            program
        } else {
            return Ok(None);
        };

        // A script makes a better name than its interpreter does.
        let script = arguments.iter().find(|word| Path::new(word).is_file());
        let source = Source::Command {
            program: std::path::absolute(program)?,
            arguments: arguments.into(),
        };
        Ok(Some(Self::new(
            file_stem(script.unwrap_or(first_word)),
            source,
        )))
    }

    pub(super) fn from_file(path: &Path) -> anyhow::Result<Self> {
        if is_java(path) {
            let name = JavaFile::read(path)?.student_name();
            return Ok(Self::new(name, Source::Java(path.into())));
        }

        let source = if is_python(path) {
            Source::Python(path.into())
        } else if is_program(path) {
            Source::Command {
                program: std::path::absolute(path)?,
                arguments: Vec::new(),
            }
        } else {
            bail!(
                "{} is not a strategy; name a .java file, a .py file or a program that can be run.",
                path.display()
            )
        };
        Ok(Self::new(file_stem(path), source))
    }

    /// Returns a Java entry's own file and its helpers. Any other entry has none.
    pub fn java_files(&self) -> anyhow::Result<Vec<PathBuf>> {
        let Source::Java(path) = &self.source else {
            return Ok(Vec::new());
        };
        let files = java::with_helpers(JavaFile::read(path)?, self.company);
        Ok(files.into_iter().map(|file| file.path).collect())
    }

    pub fn is_built_in(&self) -> bool {
        matches!(self.source, Source::BuiltIn { .. })
    }

    pub fn path(&self) -> Option<&Path> {
        match &self.source {
            Source::BuiltIn { .. } => None,
            Source::Java(path)
            | Source::Python(path)
            | Source::Command { program: path, .. }
            | Source::Unusable(path, _) => Some(path),
        }
    }

    /// Returns the path as it is shown, which is empty for a built-in.
    pub(super) fn path_text(&self) -> String {
        match self.path() {
            Some(path) => path.display().to_string(),
            None => String::new(),
        }
    }
}

#[cfg(test)]
mod tests;
