//! A real `hordehall-server` process, with a data folder of its own.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::path::PathBuf;
use std::process::Command;

use hordehall_link::{ConnectError, Identity, Keys, Link};
use sqlx::{Connection, SqliteConnection};
use tempfile::TempDir;

use crate::{Client, Process, command};

pub struct TestServer {
    pub address: SocketAddr,
    pub process: Process,
    arguments: String,
    root: TempDir,
}

impl TestServer {
    /// One whose matches step as fast as their players send inputs.
    pub fn lockstep() -> Self {
        Self::start("--lockstep")
    }

    pub fn start(arguments: &str) -> Self {
        let root = TempDir::new().unwrap();
        let (process, address) = launch(&root, "127.0.0.1:0", arguments, "");
        Self {
            address,
            process,
            arguments: arguments.into(),
            root,
        }
    }

    /// One with these lines in its `server.toml`.
    #[cfg(target_os = "linux")]
    pub fn with_settings(arguments: &str, settings: &str) -> Self {
        Self::under_limits("", arguments, settings)
    }

    /// `ulimit` is a line for the shell that starts it. It listens on a loopback address of its
    /// own, so that no other test can take its port while it is down.
    #[cfg(target_os = "linux")]
    pub fn under_limits(ulimit: &str, arguments: &str, settings: &str) -> Self {
        static NEXT: std::sync::atomic::AtomicU8 = std::sync::atomic::AtomicU8::new(1);
        let root = TempDir::new().unwrap();
        let nth = NEXT.fetch_add(1, std::sync::atomic::Ordering::Relaxed);
        std::fs::create_dir(root.path().join("data")).unwrap();
        std::fs::write(root.path().join("data/server.toml"), settings).unwrap();
        let (process, address) = launch(&root, &format!("127.1.0.{nth}:0"), arguments, ulimit);
        Self {
            address,
            process,
            arguments: arguments.into(),
            root,
        }
    }

    /// Starts it again where its clients will find it.
    pub fn come_back(&mut self) {
        self.process.kill();
        (self.process, _) = launch(&self.root, &self.address.to_string(), &self.arguments, "");
    }

    /// `hordehall-server` with these arguments, on this server's data folder.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = command("hordehall-server", arguments);
        command.arg("--data").arg(self.data());
        command
    }

    /// Runs a command that must succeed, and returns what it printed.
    pub fn run(&self, arguments: &str) -> String {
        let output = self.command(arguments).output().unwrap();
        assert!(
            output.status.success(),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
        String::from_utf8(output.stdout).unwrap()
    }

    /// An alias, so that a test can connect twice under one name.
    pub fn identity(&self, computer: &str, name: &str) -> Identity {
        let keys = Keys::open(&self.computer(computer)).unwrap();
        keys.claim_like(&"Test".parse().unwrap())
            .unwrap()
            .alias(name.parse().unwrap())
    }

    /// The sentence with which someone is turned away.
    pub async fn refusal_of(&self, identity: Identity) -> String {
        match Link::connect(self.address.into(), identity).await {
            Err(ConnectError::Refused(refusal)) => refusal.text,
            other => panic!("expected a refusal, not {:?}", other.map(drop)),
        }
    }

    /// Kills it, and starts it again on the same data folder.
    pub fn restart(&mut self) {
        self.process.kill();
        (self.process, self.address) = launch(&self.root, "127.0.0.1:0", &self.arguments, "");
    }

    pub fn data(&self) -> PathBuf {
        self.root.path().join("data")
    }

    /// A folder that stands for one of the players' computers.
    pub fn computer(&self, name: &str) -> PathBuf {
        self.root.path().join(name)
    }

    /// What it has written to standard error.
    pub fn log(&self) -> String {
        std::fs::read_to_string(self.root.path().join("log")).unwrap()
    }

    pub async fn connect(&self, name: &str) -> Client {
        self.connect_through(self.address, name).await
    }

    pub async fn connect_through(&self, address: SocketAddr, name: &str) -> Client {
        Client::connect(address, self.identity("players", name)).await
    }

    /// `hordehall-lab swarm`, aimed at this server.
    pub fn swarm(&self, arguments: &str) -> Command {
        let mut swarm = command(
            "hordehall-lab",
            &format!("swarm --join {} {arguments}", self.address),
        );
        swarm.arg("--data").arg(self.computer("swarm"));
        swarm
    }

    /// The status code and body of an HTTP request.
    pub fn get(&self, path: &str) -> (u16, String) {
        let mut stream = TcpStream::connect(self.address).unwrap();
        write!(stream, "GET {path} HTTP/1.0\r\n\r\n").unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        let (head, body) = response.split_once("\r\n\r\n").unwrap();
        (
            head.split(' ').nth(1).unwrap().parse().unwrap(),
            body.into(),
        )
    }

    pub async fn database(&self) -> SqliteConnection {
        let options =
            sqlx::sqlite::SqliteConnectOptions::new().filename(self.data().join("hordehall.db"));
        SqliteConnection::connect_with(&options).await.unwrap()
    }
}

fn launch(root: &TempDir, listen: &str, arguments: &str, ulimit: &str) -> (Process, SocketAddr) {
    let log = std::fs::File::create(root.path().join("log")).unwrap();
    let mut server = command(
        "hordehall-server",
        &format!("--listen {listen} --seed 1 {arguments}"),
    );
    if !ulimit.is_empty() {
        let mut shell = Command::new("sh");
        shell
            .args(["-c", &format!("{ulimit}; exec \"$@\""), "sh"])
            .arg(server.get_program())
            .args(server.get_args());
        server = shell;
    }
    server.env("HORDEHALL_LOG", "info,hordehall=trace");
    let (process, line) = Process::spawn_until_ready(
        server
            .arg("--data")
            .arg(root.path().join("data"))
            .stderr(log),
    );
    let address = line
        .strip_prefix("listening on ws://")
        .or(line.strip_prefix("listening on wss://"))
        .unwrap_or_else(|| {
            panic!(
                "the server did not start: {}",
                std::fs::read_to_string(root.path().join("log")).unwrap()
            )
        });
    (process, address.parse().unwrap())
}
