//! A raw client sends whatever bytes it is given, and reads only when asked.

use anyhow::{Context, bail};
use futures_util::{SinkExt, StreamExt};
use hordehall_link::{Identity, ServerAddress};
use hordehall_shared::protocol::{ClientMessage, Reassembly, SUBPROTOCOL, ServerMessage, wire};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::client::ClientRequestBuilder;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream};

pub struct RawClient {
    socket: WebSocketStream<MaybeTlsStream<TcpStream>>,
    reassembly: Reassembly,
}

impl RawClient {
    pub async fn open(address: &ServerAddress, headers: &[(&str, &str)]) -> anyhow::Result<Self> {
        let url = address.url().parse()?;
        let mut request = ClientRequestBuilder::new(url).with_sub_protocol(SUBPROTOCOL);
        for &(name, value) in headers {
            request = request.with_header(name, value);
        }

        let (socket, _response) = tokio_tungstenite::connect_async(request).await?;
        Ok(Self {
            socket,
            reassembly: Reassembly::default(),
        })
    }

    /// Answers the server's challenge, and waits to be welcomed.
    pub async fn greet(&mut self, identity: &Identity) -> anyhow::Result<()> {
        loop {
            match self.next().await? {
                ServerMessage::Challenge { nonce, .. } => {
                    self.send(&identity.hello(&nonce)).await?;
                }
                ServerMessage::Welcome { .. } => return Ok(()),
                ServerMessage::Farewell(refusal) => bail!(refusal),
                _ => {}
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
    pub(super) fn stream(&mut self) -> &mut MaybeTlsStream<TcpStream> {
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
