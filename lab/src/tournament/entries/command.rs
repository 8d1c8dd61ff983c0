//! This module gets any other program ready to run, with the files that its arguments name.

use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};

use super::build_error::BuildError;
use super::installations::needs_of;
use super::own_files;
use super::paths::is_python;
use crate::tournament::launch::Launch;

/// The user has typed the arguments, so whatever they name is meant for the strategy.
pub(super) fn build(program: &Path, arguments: &[String]) -> Result<Launch, BuildError> {
    let folder = Path::new(".");
    let mut launch = Launch {
        program: program.into(),
        readable: needs_of(program),
        folder: folder.into(),
        ..Launch::default()
    };
    #[cfg(unix)]
    super::downloads::make_runnable(&mut launch).map_err(BuildError::unfit)?;

    let mut files = Vec::new();
    for argument in arguments {
        let path = Path::new(argument);
        let lies_here = path
            .components()
            .all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
        let mut argument = OsString::from(argument);
        if path.exists() && lies_here {
            files.extend(files_named_by(&folder.join(path)));
        } else if let Ok(real) = path.canonicalize() {
            argument = real.clone().into();
            launch.readable.push(real);
        }
        launch.arguments.push(argument);
    }
    launch.own_files = own_files::within(folder, &files);
    Ok(launch)
}

fn files_named_by(path: &Path) -> Vec<PathBuf> {
    if path.is_dir() {
        own_files::all_in(path)
    } else if is_python(path) {
        let mut files = own_files::with_imports(path);
        files.push(path.with_file_name("hordehall.py"));
        files
    } else {
        vec![path.into()]
    }
}
