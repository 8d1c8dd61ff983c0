//! A test can signal and limit a child process, which is killed when the test is done with it.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

pub struct Process {
    pub(crate) child: Child,
}

impl Process {
    pub(crate) fn spawn(command: &mut Command) -> Self {
        match command.spawn() {
            Ok(child) => Self { child },
            Err(error) => {
                let program = command.get_program();
                panic!("{program:?} did not start ({error}); ./check installs it")
            }
        }
    }

    /// Starts a program that prints a line when it is ready, and returns that line too.
    pub(crate) fn spawn_until_ready(command: &mut Command) -> (Self, String) {
        let mut process = Self::spawn(command.stdout(Stdio::piped()));
        let stdout = process.child.stdout.as_mut().unwrap();
        let mut line = String::new();
        BufReader::new(stdout).read_line(&mut line).unwrap();
        (process, line.trim().into())
    }

    /// Starts a program, and returns the rest of the first line that begins with `prefix`.
    pub fn spawn_until_line(command: &mut Command, prefix: &str) -> (Self, String) {
        let mut process = Self::spawn(command.stdout(Stdio::piped()));
        let stdout = BufReader::new(process.child.stdout.as_mut().unwrap());
        let mut lines = stdout.lines().map(Result::unwrap);
        let found = lines.find_map(|line| line.strip_prefix(prefix).map(String::from));
        let found = found.unwrap_or_else(|| panic!("{command:?} never printed {prefix:?}"));
        (process, found)
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// Asks it to stop, as a service manager would, and returns whether it did so cleanly.
    #[cfg(unix)]
    pub fn terminate(&mut self) -> bool {
        self.stop_by("TERM")
    }

    /// Sends it a signal, waits for it to end, and returns whether it did so cleanly.
    #[cfg(unix)]
    pub fn stop_by(&mut self, signal: &str) -> bool {
        self.signal(signal);
        self.child.wait().unwrap().success()
    }

    #[cfg(unix)]
    pub fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.id());
        Command::new("sh").args(["-c", &kill]).status().unwrap();
    }

    /// No file can then be written beyond this size. Unlike permissions, that holds for root too.
    #[cfg(target_os = "linux")]
    pub fn limit_file_size(&self, bytes: u64) {
        let soft_and_hard = Some((bytes, rlimit::INFINITY));
        rlimit::prlimit(
            self.id() as i32,
            rlimit::Resource::FSIZE,
            soft_and_hard,
            None,
        )
        .unwrap();
    }

    /// Ends it as abruptly as a crash would.
    pub fn kill(&mut self) {
        // These fail only if it has ended already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}
