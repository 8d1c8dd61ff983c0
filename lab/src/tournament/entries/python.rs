//! Getting a Python entry ready to run, with our helper module in reach.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use anyhow::{Context, anyhow};
use tempfile::TempDir;

use super::{Launch, Unfit, folder_of, on_path};
use crate::files::read_text;

pub(super) const HELPER: (&str, &str) = (
    "hordehall.py",
    include_str!("../../../kits/python/hordehall.py"),
);

const NO_PYTHON: &str = "Python strategies need Python 3.9 or later, and none was found; install it with \
                         `sudo apt install python3` on Debian or Ubuntu, or from https://www.python.org.";
const CHECK: &str = "import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], 'rb').read(), sys.argv[2], 'exec')";
/// Runs a copy in UTF-8 as if it were the file itself, so that Notepad's encodings do no harm.
const RUN: &str = "import os, sys; _copy = sys.argv.pop(1); sys.argv.pop(0); __file__ = sys.argv[0]; \
                   sys.path[0] = os.path.dirname(__file__); \
                   exec(compile(open(_copy, encoding='utf-8').read(), __file__, 'exec'))";

/// Windows has a `python3` that only advertises the real one, so each is tried.
static PYTHON: LazyLock<Option<PathBuf>> = LazyLock::new(|| {
    let works = |python: &PathBuf| {
        let output = Command::new(python)
            .args(["-c", "import sys; sys.exit(sys.version_info < (3, 9))"])
            .output();
        output.is_ok_and(|output| output.status.success())
    };
    ["python3", "python", "py"]
        .into_iter()
        .filter_map(on_path)
        .find(works)
});

pub(super) fn build(path: &Path) -> anyhow::Result<Result<Launch, Unfit>> {
    let python = PYTHON.as_ref().context(NO_PYTHON)?;
    let text = match read_text(path) {
        Ok(text) => text,
        Err(error) => return Ok(Err(error.to_string())),
    };
    let write = || {
        let build = TempDir::with_prefix("hordehall-")?;
        let copy = build.path().join("strategy.txt");
        std::fs::write(build.path().join(HELPER.0), HELPER.1)?;
        std::fs::write(&copy, text).map(|()| (build, copy))
    };
    let (build, copy) =
        write().map_err(|error| anyhow!("No temporary folder can be written: {error}."))?;

    let checked = Command::new(python)
        .args(["-I", "-c", CHECK])
        .args([&copy, path])
        .output()?;
    if !checked.status.success() {
        return Ok(Err(format!(
            "It does not compile:\n{}",
            String::from_utf8_lossy(&checked.stderr).trim_end()
        )));
    }
    let others = std::env::var_os("PYTHONPATH").unwrap_or_default();
    let others = std::env::split_paths(&others).filter(|folder| !folder.as_os_str().is_empty());
    let modules = std::env::join_paths([build.path().into()].into_iter().chain(others))?;
    let mut arguments: Vec<OsString> = ["-B", "-X", "utf8", "-c", RUN].map(OsString::from).into();
    arguments.extend([copy.into(), std::path::absolute(path)?.into()]);
    Ok(Ok(Launch {
        program: python.into(),
        arguments,
        // Sets of cards then come in the same order on every run.
        variables: vec![("PYTHONPATH", modules), ("PYTHONHASHSEED", "0".into())],
        folder: Some(folder_of(path).into()),
        _build: Some(build),
    }))
}
