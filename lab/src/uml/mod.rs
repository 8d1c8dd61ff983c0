//! Class diagrams of Java programs. `docs/diagrams.md` is the manual.
//!
//! `source` reads what each file declares, and `names` works out which type each name means. That
//! gives a [`Design`], which `notations` writes as text. `layout` places it, and `drawing` turns it
//! into shapes for `svg` and for the window.

mod boxes;
mod command;
pub mod drawing;
mod layout;
mod model;
mod names;
mod notations;
mod source;
mod svg;
mod written;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::ensure;
use rayon::prelude::*;

use crate::{files, java};
pub use command::Command;
pub use model::Design;
pub use notations::Format;

impl Design {
    /// Of `.java` files, and of those in folders. What cannot be read is left out, with a warning.
    pub fn read(paths: &[PathBuf]) -> anyhow::Result<Self> {
        let mut files = Vec::new();
        let mut warnings = Vec::new();
        let mut known = BTreeSet::new();
        for path in paths {
            ensure!(
                path.exists(),
                "There is no file or folder {}.",
                path.display()
            );
            let found: Vec<_> = files::files_in(path, usize::MAX)
                .into_iter()
                .filter(|file| java::is_java(file))
                .collect();
            if found.is_empty() {
                let what = if path.is_dir() {
                    "has no .java files"
                } else {
                    "is not a .java file"
                };
                warnings.push(format!("{} {what}.", path.display()));
            }
            files.extend(
                found
                    .into_iter()
                    .filter(|file| known.insert(file.canonicalize().unwrap_or(file.clone()))),
            );
        }
        let read = |path: &PathBuf| source::Source::read(path, &files::read(path)?);
        let mut sources = Vec::new();
        for outcome in files.par_iter().map(read).collect::<Vec<_>>() {
            match outcome {
                Ok(source) => sources.push(source),
                Err(error) => warnings.push(error.to_string()),
            }
        }
        let design = names::connect(sources, warnings);
        ensure!(
            !design.types.is_empty(),
            "No class, interface, enum or record was found. {}",
            design.warnings.first().map_or("", String::as_str)
        );
        Ok(design)
    }

    /// In the format that the file's extension names, unless another is given.
    pub fn write(
        &self,
        path: &Path,
        format: Option<Format>,
        with_members: bool,
    ) -> anyhow::Result<()> {
        ensure!(
            !java::is_java(path),
            "{} is the name of a source file, so it is not written.",
            path.display()
        );
        files::write(
            path,
            self.render(format.map_or_else(|| Format::of(path), Ok)?, with_members) + "\n",
        )
    }
}

#[cfg(test)]
mod tests;
