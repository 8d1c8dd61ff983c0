//! From what people name or hand in to players that can be started.

mod folder;
mod java;
mod java_file;
mod list;
mod python;
mod starter;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, bail};
use hordehall_shared::table::Bot;
use rayon::prelude::*;

use super::process::Launch;
use super::{Contest, one_line};
pub(crate) use folder::find;
pub(crate) use list::read_list;
pub(super) use starter::{Language, write_starter};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Entry {
    pub name: String,
    pub source: Source,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Source {
    BuiltIn(String),
    Java(PathBuf),
    Python(PathBuf),
    /// A program, and its arguments.
    Command(PathBuf, Vec<String>),
    /// Something that was handed in, and why it cannot be run.
    Unusable(PathBuf, String),
}

pub struct Player<G: Contest> {
    pub name: String,
    pub(super) brain: Brain<G>,
}

pub(super) enum Brain<G: Contest> {
    BuiltIn(G::Bot),
    Program(Arc<Launch>),
}

impl<G: Contest> Clone for Player<G> {
    fn clone(&self) -> Self {
        let brain = match &self.brain {
            Brain::BuiltIn(bot) => Brain::BuiltIn(*bot),
            Brain::Program(launch) => Brain::Program(launch.clone()),
        };
        Self {
            name: self.name.clone(),
            brain,
        }
    }
}

/// What is wrong with an entry. The others can go on without it.
pub type Unfit = String;

impl Entry {
    pub(crate) fn built_ins<G: Contest>() -> impl Iterator<Item = Self> {
        G::Bot::ALL.iter().map(|bot| Self {
            name: bot.label().id,
            source: Source::BuiltIn(bot.label().id),
        })
    }

    /// A PLAYER of the command line.
    pub(crate) fn named<G: Contest>(typed: &str) -> anyhow::Result<Self> {
        let path = Path::new(typed);
        if let Some(built_in) =
            Self::built_ins::<G>().find(|entry| entry.name.eq_ignore_ascii_case(typed.trim()))
        {
            return Ok(built_in);
        } else if path.is_dir() {
            bail!("{typed} is a folder; name a strategy's file in it.");
        } else if path.exists() {
            return Self::of_file(path);
        }
        // Backslashes are separators on Windows, and not escapes.
        let words = shlex::split(&if cfg!(windows) {
            typed.replace('\\', "/")
        } else {
            typed.into()
        });
        if let Some((word, arguments)) = words.unwrap_or_default().split_first()
            && let Some(program) = Some(word.into())
                .filter(|path: &PathBuf| path.is_file())
                .or_else(|| on_path(word))
        {
            let script = arguments
                .iter()
                .find(|argument| Path::new(argument).is_file());
            let name = stem(Path::new(script.unwrap_or(word)));
            return Ok(Self {
                name,
                source: Source::Command(std::path::absolute(program)?, arguments.into()),
            });
        }
        let built_ins: Vec<String> = Self::built_ins::<G>().map(|entry| entry.name).collect();
        bail!(
            "There is no file or program called {typed}; name one, or a built-in: {}.",
            built_ins.join(", ")
        )
    }

    pub(crate) fn of_file(path: &Path) -> anyhow::Result<Self> {
        let (name, source) = if crate::java::is_java(path) {
            (
                java_file::JavaFile::read(path)?.student(),
                Source::Java(path.into()),
            )
        } else if has_extension(path, "py") {
            (stem(path), Source::Python(path.into()))
        } else if folder::is_program(path) {
            (
                stem(path),
                Source::Command(std::path::absolute(path)?, Vec::new()),
            )
        } else {
            bail!(
                "{} is not a strategy; name a .java file, a .py file or a program that can be run.",
                path.display()
            )
        };
        Ok(Self { name, source })
    }

    /// A Java entry's own file and its helpers.
    pub fn java_files(&self) -> anyhow::Result<Vec<PathBuf>> {
        let Source::Java(path) = &self.source else {
            return Ok(Vec::new());
        };
        Ok(java::with_helpers(java_file::JavaFile::read(path)?)
            .into_iter()
            .map(|file| file.path)
            .collect())
    }

    pub fn path(&self) -> Option<&Path> {
        match &self.source {
            Source::BuiltIn(_) => None,
            Source::Java(path)
            | Source::Python(path)
            | Source::Command(path, _)
            | Source::Unusable(path, _) => Some(path),
        }
    }

    pub(super) fn file(&self) -> String {
        self.path()
            .map(|path| path.display().to_string())
            .unwrap_or_default()
    }

    /// Fails as a whole only if this computer lacks a tool.
    fn build<G: Contest>(&self) -> anyhow::Result<Result<Brain<G>, Unfit>> {
        let launch = match &self.source {
            Source::BuiltIn(id) => {
                return Ok(G::Bot::from_id(id)
                    .map(Brain::BuiltIn)
                    .ok_or_else(|| format!("It does not play {}.", G::GAME.title())));
            }
            Source::Java(_) if !G::HAS_JAVA => Err("Java strategies play only Uno.".into()),
            Source::Java(path) => java::build(path)?,
            Source::Python(path) => python::build(path)?,
            Source::Command(program, arguments) => Ok(Launch {
                program: program.into(),
                arguments: arguments.iter().map(OsString::from).collect(),
                ..Launch::default()
            }),
            Source::Unusable(_, why) => Err(why.clone()),
        };
        Ok(launch.map(|launch| Brain::Program(launch.into())))
    }
}

/// Compiles each by itself, and gives them all different names. `built` is told of each.
pub(crate) fn prepare<G: Contest>(
    entries: &mut [Entry],
    built: impl Fn() + Sync,
) -> anyhow::Result<Vec<Result<Player<G>, Unfit>>> {
    tell_apart(entries);
    let first_like = |entry: &Entry| {
        entries
            .iter()
            .take_while(|other| other.source != entry.source)
            .count()
    };
    let build = |(nth, entry): (usize, &Entry)| {
        let brain = (first_like(entry) == nth)
            .then(|| entry.build::<G>())
            .transpose()?;
        built();
        Ok(brain.map(|brain| {
            brain.map(|brain| Player {
                name: String::new(),
                brain,
            })
        }))
    };
    let builds: Vec<_> = entries
        .par_iter()
        .enumerate()
        .map(build)
        .collect::<anyhow::Result<_>>()?;
    let player = |entry: &Entry| {
        let build = builds[first_like(entry)]
            .clone()
            .context("An entry was not built.")?;
        Ok(build.map(|player| Player {
            name: entry.name.clone(),
            ..player
        }))
    };
    entries.iter().map(player).collect()
}

/// Those who can play, and the names of the others with their reasons.
pub(super) fn sort_out<G: Contest>(
    built: Vec<Result<Player<G>, Unfit>>,
    entries: Vec<Entry>,
) -> (Vec<Player<G>>, Vec<(String, Unfit)>) {
    let mut players = Vec::new();
    let mut left_out = Vec::new();
    for (player, entry) in built.into_iter().zip(entries) {
        match player {
            Ok(player) => players.push(player),
            Err(why) => left_out.push((entry.name, why)),
        }
    }
    (players, left_out)
}

/// Namesakes get what sets their files apart, such as "Smith (jsmith)", and failing that a number.
pub fn tell_apart(entries: &mut [Entry]) {
    let mark = |entry: &Entry| {
        let others = entries
            .iter()
            .filter(|other| other.name == entry.name && other.source != entry.source);
        let others: Vec<Vec<String>> = others.filter_map(Entry::path).map(words_of).collect();
        let own = words_of(entry.path().filter(|_| !others.is_empty())?);
        own.into_iter()
            .find(|word| others.iter().all(|other| !other.contains(word)))
    };
    let marks: Vec<Option<String>> = entries.iter().map(mark).collect();
    for (nth, mark) in marks.into_iter().enumerate() {
        let name = one_line(&mark.map_or(entries[nth].name.clone(), |mark| {
            format!("{} ({mark})", entries[nth].name)
        }));
        let numbered = (1..).map(|number| {
            if number == 1 {
                name.clone()
            } else {
                format!("{name} #{number}")
            }
        });
        let free = numbered
            .into_iter()
            .find(|name| entries[..nth].iter().all(|earlier| earlier.name != *name));
        entries[nth].name = free.unwrap_or_default();
    }
}

fn words_of(path: &Path) -> Vec<String> {
    let text = path.to_string_lossy();
    text.split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(String::from)
        .collect()
}

fn stem(path: &Path) -> String {
    path.file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .into()
}

pub(super) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension()
        .is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// The folder that a file lies in, also if it was named without one.
fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

fn on_path(program: &str) -> Option<PathBuf> {
    let folders = std::env::var_os("PATH")?;
    let files = std::env::split_paths(&folders).map(|folder| folder.join(executable(program)));
    files.into_iter().find(|file| file.is_file())
}

fn executable(program: &str) -> String {
    format!(
        "{}{}",
        program.trim_end_matches(std::env::consts::EXE_SUFFIX),
        std::env::consts::EXE_SUFFIX
    )
}

#[cfg(test)]
mod tests;
