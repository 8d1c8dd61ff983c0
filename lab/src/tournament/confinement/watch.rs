//! A watch ends a group of processes that takes too much in all, which no limit on each can do.

use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, OnceLock};
use std::thread::{self, JoinHandle};
use std::time::Duration;
use std::{fs, io};

use nix::sys::signal::{SIGKILL, killpg};
use nix::unistd::{Pid, getpgid};
use walkdir::WalkDir;

const PERIOD: Duration = Duration::from_millis(50);
const MAX_PROCESSES: u64 = 32;
const MAX_THREADS: u64 = 512;
const MAX_MEMORY_MEGABYTES: u64 = 1024;
const MAX_FILES: u64 = 2000;
const MAX_DISK_MEGABYTES: u64 = 64;
/// The system gives these in kilobytes. Its libraries, which all programs share, are not among them.
const MEMORY_KEYS: [&str; 3] = ["RssAnon:", "RssShmem:", "VmSwap:"];

pub(super) struct Watch {
    excess: Arc<OnceLock<String>>,
    /// The thread stops when the sender is dropped.
    running: Option<(Sender<()>, JoinHandle<()>)>,
}

impl Watch {
    pub(super) fn start(group: Pid, scratch: PathBuf) -> io::Result<Self> {
        let excess = Arc::new(OnceLock::new());
        let found = excess.clone();
        let (stop, stopped) = mpsc::channel();
        let thread = thread::Builder::new().spawn(move || {
            while stopped.recv_timeout(PERIOD) == Err(RecvTimeoutError::Timeout) {
                if let Err(what) = check_processes(group).and_then(|()| check_folder(&scratch)) {
                    found.get_or_init(|| what);
                    // The group may have ended by itself.
                    let _ = killpg(group, SIGKILL);
                    return;
                }
            }
        })?;
        Ok(Self {
            excess,
            running: Some((stop, thread)),
        })
    }

    pub(super) fn excess(&self) -> Option<&str> {
        self.excess.get().map(String::as_str)
    }
}

impl Drop for Watch {
    /// Waits for the thread, as the group's number may soon be another's.
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.running.take() {
            drop(stop);
            let _ = thread.join();
        }
    }
}

fn check(used: u64, most: u64, what: &str) -> Result<(), String> {
    if used > most {
        return Err(format!("more than {most} {what}"));
    }
    Ok(())
}

fn check_processes(group: Pid) -> Result<(), String> {
    let mut processes = 0;
    let mut threads = 0;
    let mut kilobytes = 0;
    for process in members_of(group) {
        let status = fs::read_to_string(format!("/proc/{process}/status")).unwrap_or_default();
        processes += 1;
        threads += figure(&status, "Threads:");
        kilobytes += MEMORY_KEYS
            .iter()
            .map(|key| figure(&status, key))
            .sum::<u64>();
        check(processes, MAX_PROCESSES, "processes")?;
    }
    check(threads, MAX_THREADS, "threads")?;
    check(kilobytes >> 10, MAX_MEMORY_MEGABYTES, "MB of memory")
}

/// The group's leader is ours, and is left out.
fn members_of(group: Pid) -> impl Iterator<Item = Pid> {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    let numbers = entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    numbers
        .map(Pid::from_raw)
        .filter(move |&process| process != group && getpgid(Some(process)) == Ok(group))
}

fn figure(status: &str, key: &str) -> u64 {
    let value = status.lines().find_map(|line| line.strip_prefix(key));
    let number = value.and_then(|value| value.split_whitespace().next()?.parse().ok());
    number.unwrap_or(0)
}

fn check_folder(scratch: &Path) -> Result<(), String> {
    let mut bytes = 0;
    for (files, entry) in (0..).zip(WalkDir::new(scratch)) {
        match entry.and_then(|entry| entry.metadata()) {
            Ok(metadata) => bytes += metadata.blocks() * 512,
            Err(error)
                if error
                    .io_error()
                    .is_some_and(|error| error.kind() == io::ErrorKind::NotFound) => {}
            Err(_) => return Err("a folder that cannot be looked into".into()),
        }
        check(files, MAX_FILES, "files")?;
    }
    check(bytes >> 20, MAX_DISK_MEGABYTES, "MB of disk")
}
