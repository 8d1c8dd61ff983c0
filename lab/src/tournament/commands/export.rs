//! This module writes a command's results to a file, without harm to anything else.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use hordehall_shared::file_names;

use super::console;
use crate::files::{FileKind, read_text};
use crate::java::is_java;
use crate::tournament::entries::is_python;
use crate::tournament::sheet;

/// A file for results is tried before the run, which may be long, and changed only after it.
pub(super) struct ExportFile {
    path: PathBuf,
}

impl ExportFile {
    /// Checks the file that a flag names, if it names one. The command reads `input`, which must
    /// not be written over.
    pub(super) fn check(
        path: Option<&Path>,
        kind: FileKind,
        input: Option<&Path>,
    ) -> anyhow::Result<Option<Self>> {
        let Some(path) = path else {
            return Ok(None);
        };
        let shown = path.display();
        if is_java(path) || is_python(path) {
            bail!("{shown} looks like a strategy; name another file for the results.");
        }
        if input.is_some_and(|input| is_same_file(path, input)) {
            bail!("{shown} is read by this command; name another file for the results.");
        }

        file_names::check(path).with_context(|| unwritable_message(path))?;
        kind.check_may_replace(path)?;

        let is_new = !path.exists();
        let opened = File::options().append(true).create(true).open(path);
        opened.with_context(|| unwritable_message(path))?;
        if is_new {
            fs::remove_file(path)?;
        }
        Ok(Some(Self { path: path.into() }))
    }

    /// Does the same for a sheet. A file with other headings is a person's, or another command's.
    pub(super) fn check_sheet(
        path: Option<&Path>,
        headings: &str,
        input: Option<&Path>,
    ) -> anyhow::Result<Option<Self>> {
        let file = Self::check(path, FileKind::CSV, input)?;
        if let Some(path) = path
            && path.is_file()
            && !sheet::is_replaceable(&read_text(path)?, headings)
        {
            bail!(
                "{} exists already, and has other columns than these results; name another file.",
                path.display()
            );
        }
        Ok(file)
    }

    /// Writes the results, unless those of a stopped run would replace earlier ones.
    pub(super) fn write(self, contents: impl AsRef<[u8]>) -> anyhow::Result<()> {
        if console::was_stopped() && self.path.exists() {
            let shown = self.path.display();
            eprintln!("The run was stopped, so {shown} is left as it was.");
            return Ok(());
        }
        fs::write(&self.path, contents).with_context(|| unwritable_message(&self.path))
    }
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    let Ok(one) = one.canonicalize() else {
        return false;
    };
    other.canonicalize().is_ok_and(|other| other == one)
}

fn unwritable_message(path: &Path) -> String {
    format!(
        "{} cannot be written; see that its folder exists and has space, and that no spreadsheet \
         has it open.",
        path.display()
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_never_replace_a_strategy_or_the_commands_own_input() {
        let folder = tempfile::TempDir::new().unwrap();
        let list = folder.path().join("players.txt");
        fs::write(&list, "Ada,ada").unwrap();
        let refusal = |name| {
            let path = folder.path().join(name);
            let error =
                ExportFile::check_sheet(Some(&path), sheet::GRADE_HEADINGS, Some(&list)).err()?;
            Some(error.to_string())
        };

        for name in ["Ada.PY", "Ada_UnoPlayer.Java", "Ada_UnoPlayer.java.txt"] {
            let reason = refusal(name).unwrap();
            assert!(reason.contains("looks like a strategy"), "{name}");
        }
        let reason = refusal("./players.txt").unwrap();
        assert!(reason.contains("is read by this command"));
        assert_eq!(refusal("results.csv"), None);

        let earlier = format!("\u{feff}{}\r\nAda\r\n", sheet::GRADE_HEADINGS);
        let added_to = earlier.replacen('\r', ",my mark\r", 1);
        for (name, text) in [
            ("hordehall.db", "something"),
            ("earlier.CSV", &earlier),
            ("added to.csv", &added_to),
            ("grades.csv", "name,grade\nBo,A\n"),
            ("standings.csv", sheet::BRACKET_HEADINGS),
            ("quoted.csv", &earlier.replacen("name", "\"name\"", 1)),
            ("empty.csv", ""),
        ] {
            fs::write(folder.path().join(name), text).unwrap();
        }
        for name in ["added to.csv", "grades.csv", "standings.csv"] {
            assert!(refusal(name).unwrap().contains("has other columns"));
        }
        assert!(
            refusal("hordehall.db")
                .unwrap()
                .contains("is not a .csv file")
        );
        for name in ["earlier.CSV", "quoted.csv", "empty.csv", "new.txt"] {
            assert_eq!(refusal(name), None);
        }
    }
}
