//! One socket to a server: opening it, proving our name, and reading whole messages from it.

use std::io::ErrorKind;
use std::time::Duration;

use futures_util::stream::{SplitSink, SplitStream};
use futures_util::{SinkExt, StreamExt};
use hordehall_shared::protocol::wire::{self, WireError};
use hordehall_shared::protocol::{
    ClientMessage, Label, MAX_FRAME_BYTES, Reason, Reassembly, Refusal, SUBPROTOCOL, ServerMessage,
};
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::client::ClientRequestBuilder;
use tokio_tungstenite::tungstenite::http::StatusCode;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{Error, Message};
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async_with_config};

use crate::{Identity, ServerAddress};

const CONNECT_PATIENCE: Duration = Duration::from_secs(10);

/// Five heartbeats. Shorter than the server's limit, as a player is waiting and a retry is cheap.
const SILENCE_LIMIT: Duration = Duration::from_secs(5);

type Socket = WebSocketStream<MaybeTlsStream<TcpStream>>;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ConnectError {
    #[error("No server answers at {0} ({1}); check the address, and that the server is running.")]
    Unreachable(ServerAddress, String),
    #[error(
        "Something answers at {0}, but it is not a Hordehall server; check the address and port."
    )]
    Stranger(ServerAddress),
    #[error("A secure connection to {0} failed: {1}.")]
    Insecure(ServerAddress, String),
    #[error(transparent)]
    Refused(Refusal),
}

/// Why a connection stopped.
pub(crate) enum Break {
    Cut,
    Unreadable(WireError),
    Farewell(Refusal),
    GoTo {
        address: Option<String>,
        handled: u32,
    },
}

pub(crate) struct Connection {
    pub name: String,
    pub games: Vec<Label>,
    pub reader: Reader,
    pub writer: Writer,
}

pub(crate) async fn open(
    address: &ServerAddress,
    identity: &Identity,
) -> Result<Connection, ConnectError> {
    let unreachable = |cause: &str| ConnectError::Unreachable(address.clone(), cause.into());
    let attempt = async {
        greet(dial(address).await?, identity)
            .await
            .map_err(|broken| match broken {
                Break::Cut => unreachable("it hung up"),
                Break::Unreadable(_) | Break::GoTo { .. } => {
                    ConnectError::Stranger(address.clone())
                }
                Break::Farewell(refusal) => ConnectError::Refused(refusal),
            })
    };
    timeout(CONNECT_PATIENCE, attempt)
        .await
        .unwrap_or_else(|_| Err(unreachable("timed out")))
}

async fn dial(address: &ServerAddress) -> Result<Socket, ConnectError> {
    let unreachable = |cause: String| ConnectError::Unreachable(address.clone(), cause);
    let url = address
        .url()
        .parse()
        .map_err(|_| unreachable("that is not an address".into()))?;
    let request = ClientRequestBuilder::new(url).with_sub_protocol(SUBPROTOCOL);
    let limits = WebSocketConfig::default()
        .read_buffer_size(4096)
        .max_frame_size(Some(MAX_FRAME_BYTES))
        .max_message_size(Some(MAX_FRAME_BYTES));
    let disable_nagle = true;
    match connect_async_with_config(request, Some(limits), disable_nagle).await {
        Ok((socket, _)) => Ok(socket),
        Err(Error::Io(error)) if error.kind() == ErrorKind::ConnectionRefused => {
            Err(unreachable("nothing is listening there".into()))
        }
        Err(Error::Io(error)) => Err(
            match error.get_ref().and_then(|inner| inner.downcast_ref()) {
                Some(tls) => ConnectError::Insecure(address.clone(), explain(tls)),
                None => unreachable(error.to_string()),
            },
        ),
        Err(Error::Tls(error)) => Err(ConnectError::Insecure(address.clone(), error.to_string())),
        Err(Error::Http(response)) => {
            let text = String::from_utf8_lossy(response.body().as_deref().unwrap_or_default());
            let text: String = text.chars().filter(|c| !c.is_control()).take(200).collect();
            // Ours is a sentence, and a proxy's a page.
            Err(match (response.status(), text.ends_with('.')) {
                (StatusCode::UPGRADE_REQUIRED, true) => {
                    ConnectError::Refused(Reason::WRONG_PROTOCOL.because(text))
                }
                (StatusCode::SERVICE_UNAVAILABLE, true) => {
                    ConnectError::Refused(Reason::SERVER_FULL.because(text))
                }
                (status, _) if status.is_server_error() => unreachable(status.to_string()),
                _ => ConnectError::Stranger(address.clone()),
            })
        }
        Err(_) => Err(ConnectError::Stranger(address.clone())),
    }
}

fn explain(error: &rustls::Error) -> String {
    use rustls::CertificateError::{BadSignature, Other, UnknownIssuer};
    match error {
        rustls::Error::InvalidCertificate(UnknownIssuer | BadSignature) => {
            "this computer does not trust its certificate; if the host made it, name their copy in SSL_CERT_FILE".into()
        }
        rustls::Error::InvalidCertificate(Other(cause)) => {
            format!("its certificate is not one for a server ({cause}); the manual's page on hosting shows how to make one")
        }
        rustls::Error::InvalidMessage(_) => "it does not speak TLS, so leave out wss://".into(),
        other => other.to_string(),
    }
}

async fn greet(socket: Socket, identity: &Identity) -> Result<Connection, Break> {
    let (sink, stream) = socket.split();
    let mut reader = Reader {
        stream,
        pieces: Reassembly::default(),
        bytes: 0,
    };
    let mut writer = Writer(sink);
    loop {
        match reader.next().await? {
            ServerMessage::Challenge { nonce, .. } => writer.send(&identity.hello(&nonce)).await?,
            ServerMessage::Welcome { name, games } => {
                return Ok(Connection {
                    name,
                    games,
                    reader,
                    writer,
                });
            }
            _ => {}
        }
    }
}

pub(crate) struct Reader {
    stream: SplitStream<Socket>,
    pieces: Reassembly,
    /// Received since this was last taken.
    pub bytes: u64,
}

impl Reader {
    pub(crate) async fn next(&mut self) -> Result<ServerMessage, Break> {
        loop {
            let frame = match timeout(SILENCE_LIMIT, self.stream.next()).await {
                Ok(Some(Ok(Message::Binary(frame)))) => frame,
                Ok(Some(Ok(_))) => continue,
                _ => return Err(Break::Cut),
            };
            self.bytes += frame.len() as u64;
            match self.pieces.accept(&frame).map_err(Break::Unreadable)? {
                Some(ServerMessage::Farewell(refusal)) => return Err(Break::Farewell(refusal)),
                Some(ServerMessage::GoTo { address, handled }) => {
                    return Err(Break::GoTo { address, handled });
                }
                Some(message) => return Ok(message),
                None => {}
            }
        }
    }
}

pub(crate) struct Writer(SplitSink<Socket, Message>);

impl Writer {
    pub(crate) async fn send(&mut self, message: &ClientMessage) -> Result<(), Break> {
        self.0
            .send(Message::Binary(wire::encode(message).into()))
            .await
            .map_err(|_| Break::Cut)
    }
}
