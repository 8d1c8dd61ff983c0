//! Orders for a running server from its own host, such as `admin` or a second window.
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

use crate::hall::Hall;
use crate::{Listen, admin, lan};

const PATIENCE: Duration = Duration::from_secs(10);
const MAX_ORDER_BYTES: u64 = 64 << 20;

#[derive(Serialize, Deserialize)]
enum Order {
    Addresses,
    Listen { listen: Listen, announce: bool },
    Admin(admin::Order),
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
        Ok(self.give(&Order::Addresses)?.0)
    }

    /// Has the server listen here as well, until the lease is dropped or this process ends.
    pub fn listen(&self, listen: Listen, announce: bool) -> Result<Lease, ControlError> {
        let (addresses, line) = self.give(&Order::Listen { listen, announce })?;
        Ok(Lease {
            addresses,
            _line: line,
        })
    }

    pub fn admin(&self, order: admin::Order) -> Result<Value, ControlError> {
        Ok(self.give(&Order::Admin(order))?.0)
    }

    /// Offers a map to the server's rooms, and returns its id among their choices.
    pub fn add_map(&self, map: &MapSource) -> Result<String, ControlError> {
        Ok(self
            .give(&Order::AddMap {
                name: map.name.clone(),
                text: map.text.to_string(),
            })?
            .0)
    }

    fn give<T: DeserializeOwned>(
        &self,
        order: &Order,
    ) -> Result<(T, std::net::TcpStream), ControlError> {
        let mut line = std::net::TcpStream::connect_timeout(&self.address, PATIENCE)?;
        line.set_read_timeout(Some(PATIENCE))?;
        line.write_all(format!("{}\n{}\n", self.token, json!(order)).as_bytes())?;
        let mut answer = String::new();
        io::BufReader::new(&line).read_line(&mut answer)?;
        let answer: Result<T, String> = serde_json::from_str(&answer).map_err(io::Error::from)?;
        Ok((answer.map_err(ControlError::Refused)?, line))
    }
}

/// Keeps ports open. The server closes them when this connection to it ends.
pub struct Lease {
    pub addresses: Vec<SocketAddr>,
    _line: std::net::TcpStream,
}

pub(crate) async fn serve(hall: Arc<Hall>) -> io::Result<Control> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
    let control = Control {
        address: listener.local_addr()?,
        token: hex::encode(rand::random::<[u8; 32]>()),
    };
    let token = control.token.clone();
    tokio::spawn(async move {
        let mut listener = listener;
        loop {
            // axum's accept waits out errors such as having too many open files.
            let (stream, _) = axum::serve::Listener::accept(&mut listener).await;
            tokio::spawn(answer(hall.clone(), token.clone(), stream));
        }
    });
    Ok(control)
}

async fn answer(hall: Arc<Hall>, token: String, line: TcpStream) -> io::Result<()> {
    let mut line = BufReader::new(line);
    let order = tokio::time::timeout(PATIENCE, read_order(&mut line, &token)).await??;
    let mut leased = Vec::new();
    let announce = matches!(order, Order::Listen { announce: true, .. });
    let outcome = obey(&hall, order, &mut leased)
        .await
        .map_err(|error| error.to_string());
    let told = line
        .write_all(format!("{}\n", json!(outcome)).as_bytes())
        .await;
    if !leased.is_empty() {
        tracing::info!(addresses = ?leased, "listening here too, for a window that hosts");
        let _announcement = announce.then(|| lan::announce(&hall, leased[0]));
        // Nothing more is ever sent, so this returns when the other end has gone.
        let _ = line.read_u8().await;
        hall.doors.release(&hall, &leased).await;
        tracing::info!(addresses = ?leased, "that window has stopped hosting");
    }
    told
}

async fn read_order(line: &mut BufReader<TcpStream>, token: &str) -> io::Result<Order> {
    let mut shown = String::new();
    line.take(token.len() as u64 + 1)
        .read_line(&mut shown)
        .await?;
    // Comparing hashes, the time taken says nothing about the token.
    if Sha256::digest(shown.trim_end()) != Sha256::digest(token) {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    let mut order = String::new();
    line.take(MAX_ORDER_BYTES).read_line(&mut order).await?;
    Ok(serde_json::from_str(&order)?)
}

async fn obey(
    hall: &Arc<Hall>,
    order: Order,
    leased: &mut Vec<SocketAddr>,
) -> anyhow::Result<Value> {
    Ok(match order {
        Order::Addresses => json!(hall.doors.addresses().await),
        Order::Admin(order) => admin::obey(hall, order).await?,
        Order::Listen { listen, .. } => {
            *leased = hall.doors.open(hall, listen).await?;
            json!(leased)
        }
        Order::AddMap { name, text } => {
            json!(tokio::task::block_in_place(|| hall.maps.add(MapSource {
                name,
                text: text.into()
            }))?)
        }
    })
}
