//! This module builds and finds the workspace's binaries, which `cargo test` does not do for us.

use std::collections::HashMap;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use serde_json::Value;

use crate::output::stdout_of;

/// A test that runs itself again where cargo cannot passes the paths on in this variable, as JSON.
pub(crate) const BUILT_ALREADY: &str = "HORDEHALL_TEST_BINARIES";

pub(crate) static BINARIES: LazyLock<HashMap<String, PathBuf>> =
    LazyLock::new(|| match std::env::var(BUILT_ALREADY) {
        Ok(paths) => serde_json::from_str(&paths).unwrap(),
        Err(_) => build_binaries(),
    });

/// Returns a command for one of our binaries. The arguments are split at spaces.
pub fn command(binary: &str, arguments: &str) -> Command {
    let mut command = Command::new(&BINARIES[binary]);
    command
        .args(arguments.split_whitespace())
        .current_dir(std::env::temp_dir())
        .stdin(Stdio::null());
    command
}

/// Returns a shell that runs `setup`, and then becomes the program, which `setup` knows as `"$@"`.
pub fn in_shell(setup: &str, program: &Command) -> Command {
    let script = format!("{setup}; exec \"$@\"");
    let mut shell = Command::new("sh");
    shell.args(["-c", &script, "sh"]);
    shell.arg(program.get_program()).args(program.get_args());
    shell
}

/// Returns the path of each binary, by its name.
fn build_binaries() -> HashMap<String, PathBuf> {
    let messages = stdout_of(&mut cargo_build());
    let mut binaries = HashMap::new();
    for message in serde_json::Deserializer::from_slice(&messages).into_iter::<Value>() {
        let message = message.unwrap();
        if let Some(name) = message["target"]["name"].as_str()
            && let Some(path) = message["executable"].as_str()
        {
            binaries.insert(name.into(), path.into());
        }
    }
    binaries
}

fn cargo_build() -> Command {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(env!("CARGO_MANIFEST_DIR"));
    cargo.args(["build", "--workspace", "--bins"]);
    // Naming a test makes cargo pick the same features as for the tests, and so reuse their build.
    cargo.args(["--test", "system"]);
    cargo.arg("--message-format=json-render-diagnostics");
    if !cfg!(debug_assertions) {
        cargo.arg("--release");
    }
    if cfg!(feature = "devices") {
        cargo.arg("--all-features");
    }

    // Build scripts that watch these variables would run again.
    for (name, _) in std::env::vars_os() {
        if name.to_str().is_some_and(describes_this_package) {
            cargo.env_remove(name);
        }
    }
    cargo
}

fn describes_this_package(variable: &str) -> bool {
    variable.starts_with("CARGO_PKG_") || variable.starts_with("CARGO_MANIFEST_")
}
