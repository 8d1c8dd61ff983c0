//! The lab is run in a folder of students' files, as a teacher would run it.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;

use hordehall_tests::{command, json_output};
use serde_json::Value;
use tempfile::TempDir;

pub(super) struct ClassFolder(TempDir);

pub(super) struct Run {
    pub succeeded: bool,
    /// This is its standard output, and then its standard error.
    pub said: String,
}

impl ClassFolder {
    /// The folder's name has spaces and an accent, which the lab must cope with.
    pub(super) fn new() -> Self {
        Self(TempDir::with_prefix("a clàss ").unwrap())
    }

    pub(super) fn path(&self) -> &Path {
        self.0.path()
    }

    /// Writes a file that can be run as a program.
    pub(super) fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        let path = self.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, bytes).unwrap();
        fs::set_permissions(path, Permissions::from_mode(0o755)).unwrap();
    }

    pub(super) fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path().join(path)).unwrap()
    }

    pub(super) fn lab(&self, arguments: &str) -> Command {
        let mut lab = command("hordehall-lab", arguments);
        lab.current_dir(self.path());
        lab
    }

    pub(super) fn json(&self, arguments: &str) -> Value {
        json_output(&mut self.lab(arguments))
    }

    pub(super) fn run(&self, arguments: &str) -> Run {
        let output = self.lab(arguments).output().unwrap();
        Run {
            succeeded: output.status.success(),
            said: String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
        }
    }
}
