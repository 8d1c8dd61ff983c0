//! A raw client sends whatever bytes it is given, and reads only when asked.

use anyhow::{Context, bail};
use futures_util::{SinkExt, StreamExt};
use hordehall_link::{Contact, Identity, Login, ServerAddress, Socket, dial};
use hordehall_shared::protocol::{ClientMessage, Reassembly, ServerMessage, wire};
use tokio::io::AsyncWrite;
use tokio_tungstenite::tungstenite::Message;

pub struct RawClient {
    socket: Socket,
    reassembly: Reassembly,
    identity: Identity,
    /// This has what the server has proved itself by.
    address: Contact,
}

impl RawClient {
    pub async fn open(
        address: &ServerAddress,
        identity: &Identity,
        headers: &[(&str, &str)],
    ) -> anyhow::Result<Self> {
        let (socket, address) = dial(&address.clone().into(), identity, headers).await?;
        Ok(Self {
            socket,
            reassembly: Reassembly::default(),
            identity: identity.clone(),
            address,
        })
    }

    /// Answers the server's challenges, and waits to be welcomed.
    pub async fn log_in(&mut self) -> anyhow::Result<()> {
        let identity = self.identity.clone();
        let address = self.address.clone();
        let mut login = Login::new(&identity, &address);
        loop {
            match self.next().await? {
                ServerMessage::Welcome { .. } => return Ok(()),
                ServerMessage::Farewell(refusal) => bail!(refusal),
                message => {
                    if let Some(answer) = login.answer(&message)? {
                        self.send(&answer).await?;
                    }
                }
            }
        }
    }

    pub async fn send(&mut self, message: &ClientMessage) -> anyhow::Result<()> {
        self.send_bytes(wire::encode(message)).await
    }

    pub async fn send_bytes(&mut self, bytes: Vec<u8>) -> anyhow::Result<()> {
        Ok(self.socket.send(Message::Binary(bytes.into())).await?)
    }

    /// Returns the stream under the WebSocket's framing.
    pub(super) fn stream(&mut self) -> &mut (impl AsyncWrite + Unpin) {
        self.socket.get_mut()
    }

    pub async fn next(&mut self) -> anyhow::Result<ServerMessage> {
        loop {
            let received = self.socket.next().await.context("The server hung up.")?;
            if let Message::Binary(piece) = received?
                && let Some(message) = self.reassembly.accept(&piece)?
            {
                return Ok(message);
            }
        }
    }
}
