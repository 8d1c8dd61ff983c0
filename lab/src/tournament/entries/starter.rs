//! A working strategy to begin from, with the API beside it for an editor to find.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{anyhow, ensure};

use super::{Contest, java, python};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Language {
    Java,
    Python,
}

/// Returns the strategy's own file. No file that is there already is touched.
pub(crate) fn write_starter<G: Contest>(
    name: &str,
    language: Language,
    folder: &Path,
) -> anyhow::Result<PathBuf> {
    let name = name
        .trim()
        .trim_end_matches(".java")
        .trim_end_matches(".py")
        .trim_end_matches("_UnoPlayer");
    ensure!(
        name.starts_with(|c: char| c.is_ascii_alphabetic())
            && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
            && !name.eq_ignore_ascii_case("hordehall"),
        "A strategy's name begins with a letter and has only a to z, digits and underscores, such as Ada or jsmith."
    );
    let (file, starter, api) = match language {
        Language::Java => {
            ensure!(
                G::HAS_JAVA,
                "Java strategies play only Uno; use --lang python."
            );
            (
                format!("{name}_UnoPlayer.java"),
                include_str!("../../../kits/java/Starter.java"),
                &java::API_FILES[..],
            )
        }
        Language::Python => (
            format!("{name}.py"),
            G::PYTHON_STARTER,
            &[python::HELPER][..],
        ),
    };
    // Editors expect a package's files in a folder of its name.
    let is_there = std::path::absolute(folder)?.ends_with("uno");
    let folder = if language == Language::Java && !is_there {
        folder.join("uno")
    } else {
        folder.into()
    };
    let path = folder.strip_prefix(".").unwrap_or(&folder).join(file);
    ensure!(
        !path.exists(),
        "{} is there already; pick another name.",
        path.display()
    );

    let write = || {
        fs::create_dir_all(&folder)?;
        for (file, text) in api {
            let file = folder.join(file.trim_start_matches("uno/"));
            if !file.exists() {
                fs::write(file, text)?;
            }
        }
        fs::write(&path, starter.replace("Starter", name))
    };
    write().map_err(|error| anyhow!("{} cannot be written: {error}.", path.display()))?;
    Ok(path)
}
