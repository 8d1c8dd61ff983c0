//! A download is not marked as runnable, and a script from Windows has line ends that Unix cannot
//! run. This module runs a mended copy of such a program.

use std::fs::{self, Permissions};
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::sync::Arc;

use tempfile::TempDir;

use super::paths::{SCRIPT_MAGIC, first_line};
use crate::files::read_text;
use crate::tournament::launch::Launch;

const ANYONE_RUNS: u32 = 0o111;
const OWNER_READS_AND_RUNS: u32 = 0o500;

/// Leaves a program that can be run as it is alone.
pub(super) fn make_runnable(launch: &mut Launch) -> anyhow::Result<()> {
    let program = &launch.program;
    let is_from_windows = is_script_from_windows(program).unwrap_or(false);
    if !is_from_windows && program.metadata()?.permissions().mode() & ANYONE_RUNS != 0 {
        return Ok(());
    }

    let folder = TempDir::with_prefix("hordehall-")?;
    let copy = folder.path().join(program.file_name().unwrap_or_default());
    if is_from_windows {
        fs::write(&copy, read_text(program)?.replace("\r\n", "\n"))?;
    } else {
        fs::copy(program, &copy)?;
    }
    fs::set_permissions(&copy, Permissions::from_mode(OWNER_READS_AND_RUNS))?;

    launch.readable.push(copy.clone());
    launch.program = copy;
    launch._build_folder = Some(Arc::new(folder));
    Ok(())
}

fn is_script_from_windows(program: &Path) -> io::Result<bool> {
    let line = first_line(program)?;
    Ok(line.starts_with(SCRIPT_MAGIC) && line.ends_with(b"\r\n"))
}
