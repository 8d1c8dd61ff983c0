//! A real `hordehall-server` process, with a data folder of its own.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::path::PathBuf;
use std::process::Command;

use hordehall_link::Keys;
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
        let (process, address) = launch(&root, arguments);
        Self { address, process, arguments: arguments.into(), root }
    }

    /// Kills it, and starts it again on the same data folder.
    pub fn restart(&mut self) {
        self.process.kill();
        (self.process, self.address) = launch(&self.root, &self.arguments);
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
        let keys = Keys::open(&self.computer("players")).unwrap();
        // An alias, so that a test can connect twice under one name.
        let identity = keys.claim_like(&"Test".parse().unwrap()).unwrap().alias(name.parse().unwrap());
        Client::connect(address, identity).await
    }

    /// `hordehall-lab swarm`, aimed at this server.
    pub fn swarm(&self, arguments: &str) -> Command {
        let mut swarm = command("hordehall-lab", &format!("swarm --join {} {arguments}", self.address));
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
        (head.split(' ').nth(1).unwrap().parse().unwrap(), body.into())
    }

    pub async fn database(&self) -> SqliteConnection {
        let options = sqlx::sqlite::SqliteConnectOptions::new().filename(self.data().join("hordehall.db"));
        SqliteConnection::connect_with(&options).await.unwrap()
    }
}

fn launch(root: &TempDir, arguments: &str) -> (Process, SocketAddr) {
    let log = std::fs::File::create(root.path().join("log")).unwrap();
    let mut server = command("hordehall-server", &format!("--listen 127.0.0.1:0 --seed 1 {arguments}"));
    let (process, line) =
        Process::spawn_until_ready(server.arg("--data").arg(root.path().join("data")).stderr(log));
    let address = line.strip_prefix("listening on ws://").unwrap_or_else(|| {
        panic!("the server did not start: {}", std::fs::read_to_string(root.path().join("log")).unwrap())
    });
    (process, address.parse().unwrap())
}
