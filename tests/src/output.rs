//! These functions run a command to its end, check how it ended, and return what it printed.

use std::process::Command;

use serde_json::Value;

/// Runs a command that must succeed.
pub(crate) fn stdout_of(command: &mut Command) -> Vec<u8> {
    let output = command.output().unwrap();
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{stderr}");
    output.stdout
}

/// Adds `--json` to a command, which must succeed and print one JSON document.
pub fn json_output(command: &mut Command) -> Value {
    let stdout = stdout_of(command.arg("--json"));
    serde_json::from_slice(&stdout).unwrap()
}

/// Runs a command that must fail with one line and no panic, and returns that line.
pub fn error_line(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let stderr = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(1), "{stderr}");
    assert_eq!(stderr.lines().count(), 1, "{stderr}");
    assert_eq!(output.stdout.len(), 0, "{stderr}");
    stderr.trim_end().into()
}
