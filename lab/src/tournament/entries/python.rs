//! This module gets a Python entry ready to run, with our kit's module in reach.

use std::env::{self, JoinPathsError};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};
use std::{fs, io};

use anyhow::anyhow;
use tempfile::TempDir;

use super::build_error::BuildError;
use super::installations::installation_of;
use super::kit::PYTHON_MODULE;
use super::own_files;
use super::paths::{find_on_path, folder_of};
use crate::files::read_text;
use crate::tournament::child;
use crate::tournament::launch::Launch;

const NO_PYTHON: &str = "Python strategies need Python 3.9 or later, and none was found; install \
                         it with `sudo apt install python3` on Debian or Ubuntu, or from \
                         https://www.python.org.";
/// A copy of the strategy in UTF-8 is what is run, so that Notepad's encodings do no harm.
const COPY_NAME: &str = "strategy.txt";

/// This prints the real interpreter behind any script, and then where it finds its modules.
const DESCRIBE_ITSELF: &str = "import sys; sys.version_info < (3, 9) and sys.exit(1); \
                               print(sys.executable, *sys.path, sep='\\n')";
const CHECK_SYNTAX: &str = "import sys; sys.tracebacklimit = 0; \
                            compile(open(sys.argv[1], 'rb').read(), sys.argv[2], 'exec')";
/// This runs the copy as if it were the file itself.
const RUN_COPY: &str = "import os, sys; _copy = sys.argv.pop(1); sys.argv.pop(0); \
                        __file__ = sys.argv[0] = os.path.abspath(sys.argv[0]); \
                        sys.path[0] = os.path.dirname(__file__); \
                        exec(compile(open(_copy, encoding='utf-8').read(), __file__, 'exec'))";

/// Windows has a `python3` that only advertises the real one, so each name is tried.
static INTERPRETER: LazyLock<Option<Interpreter>> = LazyLock::new(|| {
    ["python3", "python", "py"]
        .into_iter()
        .filter_map(find_on_path)
        .find_map(|python| Interpreter::describe(&python))
});

struct Interpreter {
    program: PathBuf,
    module_folders: Vec<PathBuf>,
}

impl Interpreter {
    /// Returns `None` unless it is a Python that is new enough.
    fn describe(python: &Path) -> Option<Self> {
        let mut command = child::command(python);
        let output = command
            .args(["-X", "utf8", "-c", DESCRIBE_ITSELF])
            .output()
            .ok()?;
        let text = String::from_utf8_lossy(&output.stdout);
        let mut paths = text
            .lines()
            .filter(|line| !line.is_empty())
            .map(PathBuf::from);
        let program = paths.next().filter(|_| output.status.success())?;
        Some(Self {
            program,
            module_folders: paths.collect(),
        })
    }

    /// Returns its installation and its modules, but for any folder that the entry itself lies in.
    fn readable_for(&self, entry: &Path) -> io::Result<Vec<PathBuf>> {
        let entry = entry.canonicalize()?;
        let holds_entry = |folder: &&PathBuf| {
            folder
                .canonicalize()
                .is_ok_and(|real| entry.starts_with(real))
        };
        let mut paths = installation_of(&self.program);
        paths.extend(
            self.module_folders
                .iter()
                .filter(|folder| !holds_entry(folder))
                .cloned(),
        );
        Ok(paths)
    }
}

pub(super) fn build(path: &Path) -> Result<Launch, BuildError> {
    let Some(python) = INTERPRETER.as_ref() else {
        return Err(BuildError::Fatal(anyhow!(NO_PYTHON)));
    };
    let text = read_text(path).map_err(BuildError::unfit)?;
    let build_folder = write_build_folder(&text).map_err(BuildError::no_temporary_folder)?;
    let copy = build_folder.path().join(COPY_NAME);
    check_syntax(&python.program, &copy, path)?;

    let module_path = module_path(build_folder.path(), python).map_err(BuildError::fatal)?;
    let folder = folder_of(path);
    let flags = ["-B", "-X", "utf8", "-c", RUN_COPY];
    let mut arguments: Vec<OsString> = flags.map(OsString::from).into();
    arguments.push(copy.into());
    arguments.push(path.file_name().unwrap_or_default().into());

    let mut readable = python.readable_for(path).map_err(BuildError::unfit)?;
    readable.push(build_folder.path().into());
    Ok(Launch {
        program: python.program.clone(),
        arguments,
        environment: vec![
            ("PYTHONPATH", module_path),
            // Sets of cards then come in the same order on every run.
            ("PYTHONHASHSEED", "0".into()),
        ],
        folder: folder.into(),
        own_files: own_files::within(folder, &own_files::with_imports(path)),
        readable,
        readings: Vec::new(),
        _build_folder: Some(Arc::new(build_folder)),
    })
}

fn write_build_folder(strategy: &str) -> io::Result<TempDir> {
    let folder = TempDir::with_prefix("hordehall-")?;
    fs::write(folder.path().join(PYTHON_MODULE.path), PYTHON_MODULE.text)?;
    fs::write(folder.path().join(COPY_NAME), strategy)?;
    Ok(folder)
}

/// Compiles the copy, with errors that name the original.
fn check_syntax(python: &Path, copy: &Path, original: &Path) -> Result<(), BuildError> {
    let output = child::command(python)
        .args(["-I", "-c", CHECK_SYNTAX])
        .args([copy, original])
        .output()
        .map_err(BuildError::fatal)?;
    if !output.status.success() {
        let complaint = String::from_utf8_lossy(&output.stderr);
        return Err(BuildError::does_not_compile(complaint.trim_end()));
    }
    Ok(())
}

/// Returns the build folder, and then those of the modules. A confined Python would not find the
/// user's own by itself.
fn module_path(build_folder: &Path, python: &Interpreter) -> Result<OsString, JoinPathsError> {
    let others = python.module_folders.iter().map(PathBuf::as_path);
    env::join_paths([build_folder].into_iter().chain(others))
}
