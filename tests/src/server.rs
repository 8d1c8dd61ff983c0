//! A test server is a real `hordehall-server` process, with a data folder of its own.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::path::{Path, PathBuf};
use std::process::Command;

use hordehall_link::{ConnectError, Identity, Keys, Link};
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{Connection, SqliteConnection};
use tempfile::TempDir;

use crate::binaries::{command, in_shell};
use crate::client::Client;
use crate::output::stdout_of;
use crate::process::Process;

const ANY_FREE_PORT: &str = "127.0.0.1:0";
const DATA_FOLDER: &str = "data";
const LOG_FILE: &str = "log";

pub struct TestServer {
    pub address: SocketAddr,
    pub process: Process,
    arguments: String,
    /// This holds the data folder, the log, and a folder for each of the players' computers.
    root: TempDir,
}

pub struct HttpResponse {
    pub status: u16,
    pub body: String,
}

impl TestServer {
    pub fn start(arguments: &str) -> Self {
        Self::start_in(TempDir::new().unwrap(), ANY_FREE_PORT, arguments, None)
    }

    /// Starts a server whose matches step as fast as their players send inputs.
    pub fn lockstep() -> Self {
        Self::start("--lockstep")
    }

    /// Starts a server with these lines in its `server.toml`.
    ///
    /// It listens on a loopback address of its own, so that no other test can take its port while
    /// it is down.
    #[cfg(target_os = "linux")]
    pub fn with_settings(arguments: &str, settings: &str) -> Self {
        let root = root_with_settings(settings);
        Self::start_in(root, &unshared_address(), arguments, None)
    }

    /// Starts a server from a shell that first runs `setup`, in which `"$@"` is the server's
    /// command.
    #[cfg(target_os = "linux")]
    pub fn with_shell_setup(setup: &str, arguments: &str) -> Self {
        let root = root_with_settings("");
        Self::start_in(root, &unshared_address(), arguments, Some(setup))
    }

    fn start_in(root: TempDir, listen: &str, arguments: &str, shell_setup: Option<&str>) -> Self {
        let (process, address) = launch(root.path(), listen, arguments, shell_setup);
        Self {
            address,
            process,
            arguments: arguments.into(),
            root,
        }
    }

    /// Kills it, and starts it again on the same data folder and any free port.
    pub fn restart(&mut self) {
        self.relaunch(None);
    }

    /// Does the same, from a shell that first runs `setup`.
    pub fn restart_with_shell_setup(&mut self, setup: &str) {
        self.relaunch(Some(setup));
    }

    fn relaunch(&mut self, shell_setup: Option<&str>) {
        self.process.kill();
        let (process, address) = launch(
            self.root.path(),
            ANY_FREE_PORT,
            &self.arguments,
            shell_setup,
        );
        self.process = process;
        self.address = address;
    }

    /// Kills it, and starts it again where its clients will find it.
    pub fn restart_at_same_address(&mut self) {
        self.process.kill();
        let listen = self.address.to_string();
        let (process, _) = launch(self.root.path(), &listen, &self.arguments, None);
        self.process = process;
    }

    pub fn data(&self) -> PathBuf {
        self.root.path().join(DATA_FOLDER)
    }

    /// Returns a folder that stands for one of the players' computers.
    pub fn computer(&self, name: &str) -> PathBuf {
        self.root.path().join(name)
    }

    /// Returns what it has written to standard error since it last started.
    pub fn log(&self) -> String {
        read_log(self.root.path())
    }

    pub async fn database(&self) -> SqliteConnection {
        let options = SqliteConnectOptions::new().filename(self.data().join("hordehall.db"));
        SqliteConnection::connect_with(&options).await.unwrap()
    }

    /// Returns `hordehall-server` with these arguments, on this server's data folder.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = command("hordehall-server", arguments);
        command.arg("--data").arg(self.data());
        command
    }

    /// Runs such a command, which must succeed, and returns what it printed.
    pub fn run(&self, arguments: &str) -> String {
        let stdout = stdout_of(&mut self.command(arguments));
        String::from_utf8(stdout).unwrap()
    }

    /// Returns `hordehall-lab swarm`, aimed at this server.
    pub fn swarm(&self, arguments: &str) -> Command {
        let arguments = format!("swarm --join {} {arguments}", self.address);
        let mut swarm = command("hordehall-lab", &arguments);
        swarm.arg("--data").arg(self.computer("swarm"));
        swarm
    }

    /// The identity is an alias, so that a test can connect twice under one name.
    pub fn identity(&self, computer: &str, name: &str) -> Identity {
        let keys = Keys::open(&self.computer(computer)).unwrap();
        let claimed = keys.claim_like(&"Test".parse().unwrap()).unwrap();
        claimed.alias(name.parse().unwrap())
    }

    /// Connects from a computer of this player's own, which is called by their name.
    pub async fn connect(&self, name: &str) -> Client {
        self.connect_through(self.address, name).await
    }

    /// Connects from that same computer to another address, such as a proxy's.
    pub async fn connect_through(&self, address: SocketAddr, name: &str) -> Client {
        Client::connect(address, self.identity(&name.to_lowercase(), name)).await
    }

    pub async fn connect_from(&self, computer: &str, name: &str) -> Client {
        Client::connect(self.address, self.identity(computer, name)).await
    }

    /// Returns the sentence with which someone is turned away.
    pub async fn refusal_of(&self, identity: Identity) -> String {
        match Link::connect(self.address, identity).await {
            Err(ConnectError::Refused(refusal)) => refusal.text,
            other => panic!("expected a refusal, not {:?}", other.map(drop)),
        }
    }

    pub fn get(&self, path: &str) -> HttpResponse {
        self.get_with(path, "")
    }

    /// Each of the `headers` has its own line end.
    pub fn get_with(&self, path: &str, headers: &str) -> HttpResponse {
        let mut stream = TcpStream::connect(self.address).unwrap();
        write!(
            stream,
            "GET {path} HTTP/1.0\r\nhost: localhost\r\n{headers}\r\n"
        )
        .unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();

        let (head, body) = response.split_once("\r\n\r\n").unwrap();
        let status = head.split(' ').nth(1).unwrap();
        HttpResponse {
            status: status.parse().unwrap(),
            body: body.into(),
        }
    }
}

#[cfg(target_os = "linux")]
fn root_with_settings(settings: &str) -> TempDir {
    let root = TempDir::new().unwrap();
    let data = root.path().join(DATA_FOLDER);
    fs::create_dir(&data).unwrap();
    fs::write(data.join("server.toml"), settings).unwrap();
    root
}

/// Returns any free port on a loopback address that no other server of this run is given.
#[cfg(target_os = "linux")]
fn unshared_address() -> String {
    use std::sync::atomic::{AtomicU16, Ordering};

    static NEXT_HOST: AtomicU16 = AtomicU16::new(1);
    let [high, low] = NEXT_HOST.fetch_add(1, Ordering::Relaxed).to_be_bytes();
    format!("127.1.{high}.{low}:0")
}

/// Starts the process, and waits for it to say where it listens.
fn launch(
    root: &Path,
    listen: &str,
    arguments: &str,
    shell_setup: Option<&str>,
) -> (Process, SocketAddr) {
    let log = File::create(root.join(LOG_FILE)).unwrap();
    let arguments = format!("--listen {listen} --seed 1 {arguments}");
    let mut server = command("hordehall-server", &arguments);
    if let Some(setup) = shell_setup {
        server = in_shell(setup, &server);
    }
    server.arg("--data").arg(root.join(DATA_FOLDER));
    server.env("HORDEHALL_LOG", "info,hordehall=trace");
    server.stderr(log);

    let (process, line) = Process::spawn_until_ready(&mut server);
    let plain = line.strip_prefix("listening on ws://");
    let secure = line.strip_prefix("listening on wss://");
    let Some(address) = plain.or(secure) else {
        panic!("the server did not start: {}", read_log(root))
    };
    (process, address.parse().unwrap())
}

fn read_log(root: &Path) -> String {
    fs::read_to_string(root.join(LOG_FILE)).unwrap()
}
