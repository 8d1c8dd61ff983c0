//! A client with no manners: it sends whatever bytes it is given, and reads only when asked.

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
    pieces: Reassembly,
}

impl RawClient {
    pub async fn open(address: &ServerAddress, headers: &[(&str, &str)]) -> anyhow::Result<Self> {
        let request =
            ClientRequestBuilder::new(address.url().parse()?).with_sub_protocol(SUBPROTOCOL);
        let request = headers.iter().fold(request, |request, &(name, value)| {
            request.with_header(name, value)
        });
        Ok(Self {
            socket: tokio_tungstenite::connect_async(request).await?.0,
            pieces: Reassembly::default(),
        })
    }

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

    /// Under the WebSocket's framing.
    pub fn stream(&mut self) -> &mut MaybeTlsStream<TcpStream> {
        self.socket.get_mut()
    }

    pub async fn next(&mut self) -> anyhow::Result<ServerMessage> {
        loop {
            if let Message::Binary(frame) =
                self.socket.next().await.context("The server hung up.")??
                && let Some(message) = self.pieces.accept(&frame)?
            {
                return Ok(message);
            }
        }
    }
}
