//! Orders for a running server from its own host, such as a second window on the same computer.
//!
//! One line of JSON each way, on a loopback port of its own. The token is in a file that only the
//! host's account can read.

use std::io::{self, BufRead, Write};
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use hordehall_shared::survivor::MapSource;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};

use crate::Listen;
use crate::hall::Hall;

const PATIENCE: Duration = Duration::from_secs(10);
const MAX_ORDER_BYTES: u64 = 64 << 20;

#[derive(Serialize, Deserialize)]
enum Order {
    Addresses,
    Listen(Listen),
    AddMap { name: String, text: String },
}

#[derive(Debug, thiserror::Error)]
pub enum ControlError {
    #[error("The server on this computer does not answer: {0}.")]
    Unreachable(#[from] io::Error),
    #[error("{0}")]
    Refused(String),
}

/// The means to give orders to one running server. Its methods block.
#[derive(Clone, Serialize, Deserialize)]
pub struct Control {
    address: SocketAddr,
    token: String,
}

impl Control {
    /// Everywhere that the server listens for players.
    pub fn addresses(&self) -> Result<Vec<SocketAddr>, ControlError> {
        self.give(&Order::Addresses)
    }

    /// Has the server listen here as well, and returns the addresses that this means.
    pub fn listen(&self, listen: Listen) -> Result<Vec<SocketAddr>, ControlError> {
        self.give(&Order::Listen(listen))
    }

    /// Offers a map to the server's rooms, and returns its id among their choices.
    pub fn add_map(&self, map: &MapSource) -> Result<String, ControlError> {
        self.give(&Order::AddMap { name: map.name.clone(), text: map.text.to_string() })
    }

    fn give<T: DeserializeOwned>(&self, order: &Order) -> Result<T, ControlError> {
        let exchange = || -> io::Result<Result<T, String>> {
            let mut stream = std::net::TcpStream::connect_timeout(&self.address, PATIENCE)?;
            stream.set_read_timeout(Some(PATIENCE))?;
            stream.write_all(format!("{}\n{}\n", self.token, serde_json::to_string(order)?).as_bytes())?;
            let mut answer = String::new();
            io::BufReader::new(stream).read_line(&mut answer)?;
            Ok(serde_json::from_str(&answer)?)
        };
        exchange()?.map_err(ControlError::Refused)
    }
}

pub(crate) async fn serve(hall: Arc<Hall>) -> io::Result<Control> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
    let control = Control { address: listener.local_addr()?, token: hex::encode(rand::random::<[u8; 32]>()) };
    let token = control.token.clone();
    tokio::spawn(async move {
        let mut listener = listener;
        loop {
            // axum's accept waits out errors such as having too many open files.
            let (stream, _) = axum::serve::Listener::accept(&mut listener).await;
            tokio::spawn(tokio::time::timeout(PATIENCE, answer(hall.clone(), token.clone(), stream)));
        }
    });
    Ok(control)
}

async fn answer(hall: Arc<Hall>, token: String, stream: TcpStream) -> io::Result<()> {
    let mut stream = BufReader::new(stream);
    let mut shown = String::new();
    (&mut stream).take(token.len() as u64 + 1).read_line(&mut shown).await?;
    // Comparing hashes, the time taken says nothing about the token.
    if Sha256::digest(shown.trim_end()) != Sha256::digest(&token) {
        return Ok(());
    }
    let mut order = String::new();
    (&mut stream).take(MAX_ORDER_BYTES).read_line(&mut order).await?;
    let outcome = obey(&hall, serde_json::from_str(&order)?).await.map_err(|error| error.to_string());
    stream.write_all(format!("{}\n", json!(outcome)).as_bytes()).await
}

async fn obey(hall: &Arc<Hall>, order: Order) -> anyhow::Result<Value> {
    Ok(match order {
        Order::Addresses => json!(hall.doors.addresses().await),
        Order::Listen(listen) => json!(hall.doors.open(hall, listen).await?),
        Order::AddMap { name, text } => {
            json!(tokio::task::block_in_place(|| hall.maps.add(MapSource { name, text: text.into() }))?)
        }
    })
}
