//! Finding and running the workspace's binaries, which `cargo test` does not build for us.

use std::collections::HashMap;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;

use serde_json::Value;

static BINARIES: LazyLock<HashMap<String, PathBuf>> = LazyLock::new(|| {
    let mut cargo = Command::new(env!("CARGO"));
    // Naming a test makes cargo pick the same features as for the tests, and so reuse their build.
    cargo.args([
        "build",
        "--workspace",
        "--bins",
        "--test",
        "system",
        "--message-format=json-render-diagnostics",
    ]);
    cargo
        .args((!cfg!(debug_assertions)).then_some("--release"))
        .current_dir(env!("CARGO_MANIFEST_DIR"));
    cargo.args(cfg!(feature = "devices").then_some("--all-features"));
    // Build scripts that watch these would run again.
    for (name, _) in std::env::vars_os() {
        if name.to_str().is_some_and(|name| {
            name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_")
        }) {
            cargo.env_remove(name);
        }
    }
    let output = cargo.output().unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    let messages = serde_json::Deserializer::from_slice(&output.stdout)
        .into_iter::<Value>()
        .map(Result::unwrap);
    let binary = |message: Value| {
        Some((
            message["target"]["name"].as_str()?.into(),
            message["executable"].as_str()?.into(),
        ))
    };
    messages.filter_map(binary).collect()
});

/// One of our binaries, with arguments that are split at spaces.
pub fn command(binary: &str, arguments: &str) -> Command {
    let mut command = Command::new(&BINARIES[binary]);
    command
        .args(arguments.split_whitespace())
        .current_dir(std::env::temp_dir())
        .stdin(Stdio::null());
    command
}

/// Runs a command that must succeed and print one JSON document.
pub fn json(command: &mut Command) -> Value {
    let output = command.arg("--json").output().unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    serde_json::from_slice(&output.stdout).unwrap()
}

/// Runs a command that must fail with one line and no panic, and returns that line.
pub fn complaint(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(1), "{said}");
    assert_eq!(
        (said.lines().count(), output.stdout.len()),
        (1, 0),
        "{said}"
    );
    said.trim_end().into()
}

/// A child that is killed when the test is done with it.
pub struct Process(pub(crate) Child);

impl Process {
    pub fn spawn(command: &mut Command) -> Self {
        let program = command.get_program().to_owned();
        Self(command.spawn().unwrap_or_else(|error| {
            panic!("{program:?} did not start ({error}); ./check installs it")
        }))
    }

    /// Starts a program that prints a line when it is ready, and returns that line too.
    pub fn spawn_until_ready(command: &mut Command) -> (Self, String) {
        let mut process = Self::spawn(command.stdout(Stdio::piped()));
        let mut line = String::new();
        BufReader::new(process.0.stdout.as_mut().unwrap())
            .read_line(&mut line)
            .unwrap();
        (process, line.trim().into())
    }

    pub fn id(&self) -> u32 {
        self.0.id()
    }

    /// Asks it to stop, as a service manager would, and returns whether it did so cleanly.
    #[cfg(unix)]
    pub fn terminate(&mut self) -> bool {
        self.stop_by("TERM")
    }

    #[cfg(unix)]
    pub fn stop_by(&mut self, signal: &str) -> bool {
        self.signal(signal);
        self.0.wait().unwrap().success()
    }

    #[cfg(unix)]
    pub fn signal(&self, name: &str) {
        Command::new("sh")
            .args(["-c", &format!("kill -{name} {}", self.0.id())])
            .status()
            .unwrap();
    }

    /// No file can then be written beyond this size. Unlike permissions, that holds for root too.
    #[cfg(target_os = "linux")]
    pub fn limit_file_size(&self, bytes: u64) {
        rlimit::prlimit(
            self.0.id() as i32,
            rlimit::Resource::FSIZE,
            Some((bytes, rlimit::INFINITY)),
            None,
        )
        .unwrap();
    }

    /// As abruptly as a crash.
    pub fn kill(&mut self) {
        // These fail only if it has ended already.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}
