//! This is the server's end of the control port.

use std::fmt::Display;
use std::io;
use std::net::Ipv4Addr;
use std::sync::Arc;

use hordehall_shared::map::MapSource;
use serde::Serialize;
use serde_json::json;
use sha2::{Digest, Sha256};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};
use tokio::task::block_in_place;
use tokio::time::timeout;

use super::client::ControlClient;
use super::{ControlRequest, TIMEOUT};
use crate::admin::execute::Admin;
use crate::admin::invites::Invites;
use crate::maps::{MapLibrary, PreparedMap};
use crate::net::{LanAnnouncer, Listen, Listeners, Opener, Relays};

/// A request may hold a whole map.
const MAX_REQUEST_BYTES: u64 = 64 << 20;

type Connection = BufReader<TcpStream>;

pub(crate) struct ControlPort<M> {
    pub admin: Admin,
    pub listeners: Listeners,
    pub lan: LanAnnouncer,
    pub invites: Invites,
    pub maps: Arc<MapLibrary<M>>,
}

impl<M: PreparedMap> ControlPort<M> {
    /// Starts taking orders, and returns the means to give them.
    pub(crate) async fn open(self) -> io::Result<ControlClient> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
        let address = listener.local_addr()?;
        let token = hex::encode(rand::random::<[u8; 32]>());
        tokio::spawn(Arc::new(self).accept_all(listener, token.clone()));
        Ok(ControlClient { address, token })
    }

    async fn accept_all(self: Arc<Self>, mut listener: TcpListener, token: String) {
        loop {
            // axum's accept waits out errors such as having too many open files.
            let (stream, _) = axum::serve::Listener::accept(&mut listener).await;
            tokio::spawn(self.clone().serve(stream, token.clone()));
        }
    }

    async fn serve(self: Arc<Self>, stream: TcpStream, token: String) -> io::Result<()> {
        let mut connection = BufReader::new(stream);
        let request = timeout(TIMEOUT, read_request(&mut connection, &token)).await??;
        let answer = match request {
            ControlRequest::Addresses => encode_ok(self.listeners.addresses().await),
            ControlRequest::Admin(order) => encode(self.admin.execute(order).await),
            ControlRequest::AddMap { name, text } => {
                let text = text.into();
                let added = block_in_place(|| self.maps.add(MapSource { name, text }));
                encode(added)
            }
            ControlRequest::OpenToInternet(relays) => {
                return self.open_while_connected(connection, relays).await;
            }
            ControlRequest::InviteKeys => encode_ok(self.invites.keys().await),
            ControlRequest::JoinRequests => encode_ok(self.invites.join_requests.waiting()),
            ControlRequest::AnswerJoinRequest(request, answer) => {
                self.invites.join_requests.answer(&request, answer);
                encode_ok(())
            }
            ControlRequest::Listen {
                listen,
                announce,
                password,
            } => {
                let expected = self.invites.access.expect_guests(password);
                if expected.is_ok() {
                    return self
                        .listen_while_connected(connection, listen, announce)
                        .await;
                }
                encode(expected)
            }
        };
        connection.write_all(answer.as_bytes()).await
    }

    /// Keeps more ports open for a window that hosts, for as long as it stays connected.
    async fn listen_while_connected(
        &self,
        mut connection: Connection,
        listen: Listen,
        announce: bool,
    ) -> io::Result<()> {
        let opened = self.listeners.open(listen).await;
        let answer = encode(opened.as_ref());
        let answered = connection.write_all(answer.as_bytes()).await;

        if let Ok(addresses) = opened {
            tracing::info!(?addresses, "listening here too, for a window that hosts");
            let _announcement = if announce {
                self.lan.announce(addresses[0])
            } else {
                None
            };
            // Nothing more is ever sent, so this returns when the other end has gone.
            let _ = connection.read_u8().await;
            self.listeners.release(&addresses).await;
            tracing::info!(?addresses, "that window has stopped hosting");
        }
        answered
    }

    async fn open_while_connected(
        &self,
        mut connection: Connection,
        relays: Relays,
    ) -> io::Result<()> {
        let internet = &self.invites.internet;
        let opened = internet.open(relays, Opener::Window).await;
        let answered = connection
            .write_all(encode(opened.as_ref()).as_bytes())
            .await;
        if opened.is_ok() {
            // This too returns when the other end has gone.
            let _ = connection.read_u8().await;
            internet.release(Opener::Window).await;
        }
        answered
    }
}

async fn read_request(connection: &mut Connection, token: &str) -> io::Result<ControlRequest> {
    let shown = read_line(connection, token.len() as u64 + 1).await?;
    // Hashes are compared, so that the time taken says nothing about the token.
    if Sha256::digest(shown.trim_end()) != Sha256::digest(token) {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    let request = read_line(connection, MAX_REQUEST_BYTES).await?;
    Ok(serde_json::from_str(&request)?)
}

async fn read_line(connection: &mut Connection, max_bytes: u64) -> io::Result<String> {
    let mut line = String::new();
    connection.take(max_bytes).read_line(&mut line).await?;
    Ok(line)
}

/// An answer is a `Result` on one line, whose error is a sentence for the host.
fn encode(outcome: Result<impl Serialize, impl Display>) -> String {
    let outcome = outcome.map_err(|error| error.to_string());
    format!("{}\n", json!(outcome))
}

fn encode_ok(answer: impl Serialize) -> String {
    encode(Ok::<_, String>(answer))
}
