//! A strategy's running process: its pipes, what it last said, and its end.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::Stdio;
use std::sync::Arc;
use std::time::Duration;

use tempfile::TempDir;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, BufReader};
use tokio::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command};
use tokio::task::JoinHandle;
use tokio::time::timeout;

/// A longer line is cut into several, so that endless printing takes no memory.
const LONGEST_LINE: u64 = 4096;
const KEPT_OF_ERRORS: usize = 2048;

/// How to start a strategy.
#[derive(Default)]
pub(super) struct Launch {
    pub(super) program: OsString,
    pub(super) arguments: Vec<OsString>,
    pub(super) variables: Vec<(&'static str, OsString)>,
    pub(super) folder: Option<PathBuf>,
    /// What was built for it, kept for as long as it may be started.
    pub(super) _build: Option<TempDir>,
}

pub(super) struct Process {
    child: Child,
    pub input: ChildStdin,
    pub output: Output,
    errors: Option<JoinHandle<Vec<u8>>>,
    _launch: Arc<Launch>,
}

pub(super) struct Output {
    pipe: BufReader<ChildStdout>,
    line: Vec<u8>,
    shows_prints: bool,
    /// The latest line that was no part of the protocol.
    pub stray: String,
}

impl Process {
    pub(super) fn start(launch: &Arc<Launch>, shows_prints: bool) -> io::Result<Self> {
        let mut command = Command::new(&launch.program);
        command
            .args(&launch.arguments)
            .envs(launch.variables.iter().cloned())
            .kill_on_drop(true);
        command.env(
            "HORDEHALL_PRINTS",
            if shows_prints { "show" } else { "hide" },
        );
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        command.stderr(if shows_prints {
            Stdio::inherit()
        } else {
            Stdio::piped()
        });
        if let Some(folder) = &launch.folder {
            command.current_dir(folder);
        }
        // A group of its own, so that ending a script also ends what the script started.
        #[cfg(unix)]
        command.process_group(0);
        // CREATE_NEW_PROCESS_GROUP, so that Ctrl-C stops the run and is not counted as the strategy's exit.
        #[cfg(windows)]
        command.creation_flags(0x200);
        let mut child = command.spawn()?;
        let (input, output) = child
            .stdin
            .take()
            .zip(child.stdout.take())
            .ok_or(io::ErrorKind::BrokenPipe)?;
        let output = Output {
            pipe: BufReader::new(output),
            line: Vec::new(),
            shows_prints,
            stray: String::new(),
        };
        let errors = child
            .stderr
            .take()
            .map(|errors| tokio::spawn(keep_the_end(errors)));
        Ok(Self {
            child,
            input,
            output,
            errors,
            _launch: launch.clone(),
        })
    }

    /// How one whose output has closed came to end, such as " with code 3".
    pub(super) async fn last_words(mut self) -> String {
        const MOMENT: Duration = Duration::from_millis(500);
        let errors = match self.errors.take() {
            Some(errors) => timeout(MOMENT, errors)
                .await
                .ok()
                .and_then(Result::ok)
                .unwrap_or_default(),
            None => Vec::new(),
        };
        self.end_group();
        let code = timeout(MOMENT, self.child.wait())
            .await
            .ok()
            .and_then(|status| status.ok()?.code());
        let errors = String::from_utf8_lossy(&errors);
        let said = errors
            .lines()
            .map(super::one_line)
            .rfind(|line| !line.is_empty());
        let code = code.map(|code| format!(" with code {code}"));
        code.into_iter()
            .chain(said.map(|said| format!(", saying \"{said}\"")))
            .collect()
    }

    /// Does nothing once the child has been waited for, as its number may then be another's.
    fn end_group(&self) {
        #[cfg(unix)]
        if let Some(group) = self.child.id() {
            let _ = nix::sys::signal::killpg(
                nix::unistd::Pid::from_raw(group as i32),
                nix::sys::signal::SIGKILL,
            );
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.end_group();
    }
}

impl Output {
    /// Reads lines until `understand` makes something of one. `None` if the output closes first.
    pub(super) async fn next<T>(
        &mut self,
        mut understand: impl FnMut(&str) -> Option<T>,
    ) -> Option<T> {
        loop {
            self.line.clear();
            let read = (&mut self.pipe)
                .take(LONGEST_LINE)
                .read_until(b'\n', &mut self.line)
                .await;
            read.ok().filter(|&bytes| bytes > 0)?;
            let line = String::from_utf8_lossy(&self.line);
            match understand(line.trim()) {
                Some(meaning) => return Some(meaning),
                None if line.trim().is_empty() => {}
                None => {
                    if self.shows_prints {
                        let _ = io::stderr().write_all(&self.line);
                    }
                    self.stray = line.trim().chars().take(100).collect();
                }
            }
        }
    }
}

/// For this thread and the processes that it starts. When only one of them can work at a time, that
/// is five times as fast as waking another core for every question.
pub(super) fn keep_to_one_core() {
    #[cfg(target_os = "linux")]
    {
        use nix::sched::{CpuSet, sched_getcpu, sched_setaffinity};
        let mut cores = CpuSet::new();
        let _ = sched_getcpu()
            .and_then(|core| cores.set(core))
            .and_then(|()| sched_setaffinity(nix::unistd::Pid::from_raw(0), &cores));
    }
}

async fn keep_the_end(mut errors: ChildStderr) -> Vec<u8> {
    let mut kept = Vec::new();
    let mut piece = vec![0; 1 << 16];
    while let Ok(length @ 1..) = errors.read(&mut piece).await {
        kept.extend(&piece[length.saturating_sub(KEPT_OF_ERRORS)..length]);
        kept.drain(..kept.len().saturating_sub(KEPT_OF_ERRORS));
    }
    kept
}
