//! This module starts a strategy's process, reads its lines, and sees to it that it ends.

use std::io::{self, Write};
use std::process::Stdio;
use std::sync::Arc;
use std::time::Duration;

use hordehall_shared::text::printable_lines;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, BufReader};
use tokio::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command};
use tokio::task::JoinHandle;
use tokio::time::timeout;

use super::confinement::{Cage, can_confine};
use super::launch::Launch;
use super::{child, one_line};

/// A longer line is cut into several, so that endless printing takes no memory.
const MAX_LINE_BYTES: u64 = 4096;
/// A fault's message quotes this much of a line that was no part of the protocol.
const MAX_STRAY_CHARS: usize = 100;
const STDERR_TAIL_BYTES: usize = 2048;
const STDERR_CHUNK_BYTES: usize = 1 << 16;
/// A process that has closed its output gets this long for its last errors, and again to exit.
const EXIT_GRACE: Duration = Duration::from_millis(500);

/// This says how a strategy is started.
#[derive(Clone, Copy)]
pub(super) struct Manner {
    pub shows_prints: bool,
    /// It is confined only where the system can do that.
    pub is_confined: bool,
}

fn spawn(launch: &Launch, manner: Manner) -> io::Result<(Option<Cage>, Child)> {
    let prepare = |command: &mut Command| {
        command.envs(launch.variables());
        command.env(
            "HORDEHALL_PRINTS",
            if manner.shows_prints { "show" } else { "hide" },
        );
        // It never has the terminal, from which it could read what is typed.
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command.kill_on_drop(true);
    };
    if manner.is_confined && can_confine() {
        let (cage, child) = Cage::start(launch, prepare)?;
        return Ok((Some(cage), child));
    }

    let mut command = Command::from(child::command(&launch.program));
    command.args(&launch.arguments).current_dir(&launch.folder);
    // In a group of its own, ending a script also ends what the script started.
    #[cfg(unix)]
    command.process_group(0);
    prepare(&mut command);
    Ok((None, command.spawn()?))
}

/// Dropping a process kills it.
pub(super) struct Process {
    child: Child,
    pub input: ChildStdin,
    pub output: LineReader,
    /// This is `None` once it has been read.
    stderr_tail: Option<JoinHandle<Vec<u8>>>,
    cage: Option<Cage>,
    _launch: Arc<Launch>,
}

impl Process {
    pub(super) fn start(launch: &Arc<Launch>, manner: Manner) -> io::Result<Self> {
        let shows_prints = manner.shows_prints;
        let (cage, mut child) = spawn(launch, manner)?;
        let input = child.stdin.take().ok_or(io::ErrorKind::BrokenPipe)?;
        let stdout = child.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?;
        let stderr = child.stderr.take();

        let output = LineReader {
            pipe: BufReader::new(stdout),
            buffer: Vec::new(),
            shows_prints,
            last_stray_line: None,
        };
        Ok(Self {
            child,
            input,
            output,
            stderr_tail: stderr.map(|stderr| tokio::spawn(read_tail(stderr, shows_prints))),
            cage,
            _launch: launch.clone(),
        })
    }

    /// Says how a process whose output has closed came to end, such as " with code 3".
    pub(super) async fn describe_exit(mut self) -> String {
        if let Some(excess) = self.cage.as_ref().and_then(Cage::excess) {
            return format!(" (it took {excess})");
        }
        let last_error = self.last_error_line().await;
        self.kill_group();

        let mut description = String::new();
        if let Ok(Ok(status)) = timeout(EXIT_GRACE, self.child.wait()).await
            && let Some(code) = status.code()
        {
            description += &format!(" with code {code}");
        }
        if let Some(line) = last_error {
            description += &format!(", saying \"{line}\"");
        }
        description
    }

    async fn last_error_line(&mut self) -> Option<String> {
        let reading = self.stderr_tail.take()?;
        let Ok(Ok(tail)) = timeout(EXIT_GRACE, reading).await else {
            return None;
        };
        String::from_utf8_lossy(&tail)
            .lines()
            .map(one_line)
            .rfind(|line| !line.is_empty())
    }

    /// Does nothing once the child has been waited for, as its number may then be another's.
    fn kill_group(&mut self) {
        // A cage ends its own group as it is dropped.
        #[cfg(unix)]
        if self.cage.take().is_none()
            && let Some(id) = self.child.id()
        {
            use nix::sys::signal::{SIGKILL, killpg};

            let group = nix::unistd::Pid::from_raw(id as i32);
            // The group may have ended by itself.
            let _ = killpg(group, SIGKILL);
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill_group();
    }
}

/// A line reader picks the protocol's lines out of all that a strategy prints.
pub(super) struct LineReader {
    pipe: BufReader<ChildStdout>,
    buffer: Vec<u8>,
    shows_prints: bool,
    /// A stray line is one that is no part of the protocol.
    pub last_stray_line: Option<String>,
}

impl LineReader {
    /// Reads lines until `parse` makes something of one. Returns `None` if the output closes first.
    pub(super) async fn find_map<T>(
        &mut self,
        mut parse: impl FnMut(&str) -> Option<T>,
    ) -> Option<T> {
        loop {
            self.buffer.clear();
            let mut limited = (&mut self.pipe).take(MAX_LINE_BYTES);
            let length = limited.read_until(b'\n', &mut self.buffer).await.ok()?;
            if length == 0 {
                return None;
            }

            let text = String::from_utf8_lossy(&self.buffer);
            let line = text.trim();
            if let Some(parsed) = parse(line) {
                if self.shows_prints {
                    // What it printed before it answered is shown first.
                    tokio::task::yield_now().await;
                }
                return Some(parsed);
            }
            if line.is_empty() {
                continue;
            }

            if self.shows_prints {
                show(&self.buffer);
            }
            self.last_stray_line = Some(line.chars().take(MAX_STRAY_CHARS).collect());
        }
    }
}

/// Keeps this thread, and the processes that it starts, on one core. When only one of them can work
/// at a time, that is five times as fast as waking another core for every question.
pub(super) fn pin_to_current_core() {
    #[cfg(target_os = "linux")]
    {
        use nix::sched::{CpuSet, sched_getcpu, sched_setaffinity};

        let this_thread = nix::unistd::Pid::from_raw(0);
        let mut cores = CpuSet::new();
        if let Ok(core) = sched_getcpu()
            && cores.set(core).is_ok()
        {
            // A refusal only makes the run slower.
            let _ = sched_setaffinity(this_thread, &cores);
        }
    }
}

fn show(printed: &[u8]) {
    let text = String::from_utf8_lossy(printed).replace('\r', "");
    // A closed terminal is no fault of the strategy's.
    let _ = io::stderr().write_all(printable_lines(text).as_bytes());
}

/// Reads standard error until it closes, and returns its last bytes.
async fn read_tail(mut stderr: ChildStderr, shows_prints: bool) -> Vec<u8> {
    let mut tail = Vec::new();
    let mut chunk = vec![0; STDERR_CHUNK_BYTES];
    while let Ok(length @ 1..) = stderr.read(&mut chunk).await {
        if shows_prints {
            show(&chunk[..length]);
        }
        let start = length.saturating_sub(STDERR_TAIL_BYTES);
        tail.extend(&chunk[start..length]);
        let excess = tail.len().saturating_sub(STDERR_TAIL_BYTES);
        tail.drain(..excess);
    }
    tail
}
