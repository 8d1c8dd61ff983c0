//! This module reads a design from the Java files and folders that the user names.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::ensure;
use rayon::prelude::{IntoParallelRefIterator, ParallelIterator};

use super::model::Design;
use super::relations::connect;
use super::source::SourceFile;
use crate::files;
use crate::java::is_java;

impl Design {
    /// Reads `.java` files, and those in folders. What cannot be read is left out, with a warning.
    pub fn read(paths: &[PathBuf]) -> anyhow::Result<Self> {
        let mut warnings = Vec::new();
        let java_files = find_java_files(paths, &mut warnings)?;

        let outcomes: Vec<_> = java_files.par_iter().map(|path| read_file(path)).collect();
        let mut sources = Vec::new();
        for outcome in outcomes {
            match outcome {
                Ok(source) => sources.push(source),
                Err(error) => warnings.push(error.to_string()),
            }
        }

        let design = connect(sources, warnings);
        ensure!(
            !design.types.is_empty(),
            "No class, interface, enum or record was found. {}",
            design.warnings.first().map_or("", String::as_str)
        );
        Ok(design)
    }
}

/// Lists each file once, however many of the `paths` lead to it.
fn find_java_files(paths: &[PathBuf], warnings: &mut Vec<String>) -> anyhow::Result<Vec<PathBuf>> {
    let mut java_files = Vec::new();
    let mut seen = BTreeSet::new();
    for path in paths {
        let shown = path.display();
        ensure!(path.exists(), "There is no file or folder {shown}.");

        let mut found = files::files_in(path, usize::MAX);
        found.retain(|file| is_java(file));
        if found.is_empty() {
            let problem = if path.is_dir() {
                "has no .java files"
            } else {
                "is not a .java file"
            };
            warnings.push(format!("{shown} {problem}."));
        }

        for file in found {
            let real_path = file.canonicalize().unwrap_or_else(|_| file.clone());
            if seen.insert(real_path) {
                java_files.push(file);
            }
        }
    }
    Ok(java_files)
}

fn read_file(path: &Path) -> anyhow::Result<SourceFile> {
    let bytes = files::read(path)?;
    SourceFile::parse(path, &bytes)
}
