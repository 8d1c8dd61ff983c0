//! A cage holds one running strategy, with every process that it starts.

use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Stdio;
use std::sync::LazyLock;
use std::{env, fs, io, thread};

use caps::CapSet;
use nix::sys::signal::{SIGKILL, killpg};
use nix::unistd::Pid;
use tempfile::TempDir;
use tokio::process::{Child, Command};
use tokio::runtime::Handle;

use super::watch::Watch;
use super::{calls, files};
use crate::tournament::launch::Launch;

const SHELL: &str = "/bin/sh";
/// The rest of the user's variables may hold secrets.
const INHERITED_VARIABLES: [&str; 6] = [
    "PATH",
    "LANG",
    "LC_ALL",
    "LC_CTYPE",
    "TZ",
    "LD_LIBRARY_PATH",
];
/// The system itself holds each process to these, which leave room for what the watch allows.
const MAX_DATA_KILOBYTES: u64 = 2 << 20;
const MAX_FILE_BLOCKS: u64 = (32 << 20) / 512;
const MAX_OPEN_FILES: u64 = 128;
/// The system counts all of the user's threads together, so this is beyond those that there are.
const MAX_NEW_THREADS: u64 = 4096;
/// The keeper's input closes when we end, however we do.
const KEEPER_SCRIPT: &str = "read -r _; kill -KILL 0";

/// Returns whether this system can confine a strategy. It finds out by confining a thread.
pub fn can_confine() -> bool {
    static CAN_CONFINE: LazyLock<bool> = LazyLock::new(|| {
        let trial = thread::spawn(|| confine_this_thread(&[], None, Pid::this()));
        matches!(trial.join(), Ok(Ok(())))
    });
    *CAN_CONFINE
}

/// Dropping a cage ends all that is in it.
pub(in crate::tournament) struct Cage {
    watch: Watch,
    _keeper: Keeper,
    _scratch: TempDir,
}

impl Cage {
    /// Starts the strategy, with what `prepare` adds to its command.
    pub(in crate::tournament) fn start(
        launch: &Launch,
        prepare: impl FnOnce(&mut Command),
    ) -> io::Result<(Self, Child)> {
        let scratch = scratch_folder_for(launch)?;
        let keeper = Keeper::start()?;
        let group = keeper.group();
        let mut command = limited_command(launch, scratch.path());
        command.process_group(group.as_raw());
        prepare(&mut command);

        let readable: Vec<&Path> = launch.readable.iter().map(AsRef::as_ref).collect();
        // A child inherits the bonds of the thread that starts it, and no thread can shed its own.
        let runtime = Handle::current();
        let spawn = || {
            confine_this_thread(&readable, Some(scratch.path()), group)?;
            let _entered = runtime.enter();
            command.spawn()
        };
        let outcome = thread::scope(|scope| scope.spawn(spawn).join());
        let child = outcome.map_err(|_| io::Error::other("it could not be confined"))??;

        let cage = Self {
            watch: Watch::start(group, scratch.path().into())?,
            _keeper: keeper,
            _scratch: scratch,
        };
        Ok((cage, child))
    }

    /// Says what the strategy took too much of, if it was ended for that.
    pub(in crate::tournament) fn excess(&self) -> Option<&str> {
        self.watch.excess()
    }
}

fn confine_this_thread(readable: &[&Path], scratch: Option<&Path>, group: Pid) -> io::Result<()> {
    let signals = files::restrict(readable, scratch)?;
    // Without this, a strategy that root starts could lift its own limits.
    for set in [CapSet::Effective, CapSet::Permitted, CapSet::Inheritable] {
        caps::clear(None, set).map_err(io::Error::other)?;
    }
    calls::restrict(group, signals)
}

fn scratch_folder_for(launch: &Launch) -> io::Result<TempDir> {
    let scratch = TempDir::with_prefix("hordehall-")?;
    for file in &launch.own_files {
        let copy = scratch.path().join(file);
        fs::create_dir_all(copy.parent().unwrap_or(scratch.path()))?;
        fs::copy(launch.folder.join(file), copy)?;
    }
    Ok(scratch)
}

/// A shell sets the limits and then becomes the strategy, so that it never runs without them.
fn limited_command(launch: &Launch, scratch: &Path) -> Command {
    let threads = threads_on_this_computer() + MAX_NEW_THREADS;
    // Shells differ in their letter for threads. A limit fails only if it is lower already.
    let script = format!(
        "{{ ulimit -c 0; ulimit -d {MAX_DATA_KILOBYTES}; ulimit -f {MAX_FILE_BLOCKS}; \
         ulimit -n {MAX_OPEN_FILES}; ulimit -u {threads} || ulimit -p {threads}; }} 2>/dev/null; \
         exec \"$@\""
    );
    let mut command = Command::new(SHELL);
    command.args(["-c", &script, "hordehall"]);
    command.arg(&launch.program).args(&launch.arguments);

    command.current_dir(scratch).env_clear();
    command.env("HOME", scratch).env("TMPDIR", scratch);
    for name in INHERITED_VARIABLES {
        command.envs(env::var_os(name).map(|value| (name, value)));
    }
    command
}

/// The system's line is as in `0.20 0.18 0.12 1/80 11206`, where there are 80.
fn threads_on_this_computer() -> u64 {
    let load = fs::read_to_string("/proc/loadavg").unwrap_or_default();
    let count = load.split([' ', '/']).nth(4);
    count.and_then(|count| count.parse().ok()).unwrap_or(0)
}

/// A keeper leads the group of processes that a strategy joins and cannot leave.
struct Keeper(std::process::Child);

impl Keeper {
    fn start() -> io::Result<Self> {
        let mut command = std::process::Command::new(SHELL);
        command
            .args(["-c", KEEPER_SCRIPT])
            .env_clear()
            .process_group(0);
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        Ok(Self(command.spawn()?))
    }

    fn group(&self) -> Pid {
        Pid::from_raw(self.0.id().cast_signed())
    }
}

impl Drop for Keeper {
    fn drop(&mut self) {
        // The group may have ended already. Its number is the keeper's until that is waited for.
        let _ = killpg(self.group(), SIGKILL);
        let _ = self.0.wait();
    }
}
