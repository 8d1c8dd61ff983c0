//! This module opens a WebSocket, and puts each way of failing into words that a player can act on.

use std::io::{self, ErrorKind};

use hordehall_shared::address::ServerAddress;
use hordehall_shared::protocol::{MAX_FRAME_BYTES, Reason, Refusal, SUBPROTOCOL};
use rustls::CertificateError;
use tokio_tungstenite::connect_async_with_config;
use tokio_tungstenite::tungstenite::Error;
use tokio_tungstenite::tungstenite::client::ClientRequestBuilder;
use tokio_tungstenite::tungstenite::http::StatusCode;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;

use super::socket::Connection;

const READ_BUFFER_BYTES: usize = 4096;
/// No more than this is shown of the text with which a server turns us away.
const MAX_REFUSAL_CHARS: usize = 200;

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

impl ConnectError {
    pub(super) fn unreachable(address: &ServerAddress, cause: impl ToString) -> Self {
        Self::Unreachable(address.clone(), cause.to_string())
    }
}

pub(super) async fn dial(address: &ServerAddress) -> Result<Connection, ConnectError> {
    let Ok(url) = address.url().parse() else {
        return Err(ConnectError::unreachable(address, "that is not an address"));
    };
    let request = ClientRequestBuilder::new(url).with_sub_protocol(SUBPROTOCOL);
    let limits = WebSocketConfig::default()
        .read_buffer_size(READ_BUFFER_BYTES)
        .max_frame_size(Some(MAX_FRAME_BYTES))
        .max_message_size(Some(MAX_FRAME_BYTES));
    // An input is a few bytes, and must not wait for more to fill a packet.
    let disable_nagle = true;

    match connect_async_with_config(request, Some(limits), disable_nagle).await {
        Ok((socket, _)) => Ok(Connection::new(socket)),
        Err(Error::Io(error)) => Err(explain_io(address, &error)),
        Err(Error::Tls(error)) => Err(ConnectError::Insecure(address.clone(), error.to_string())),
        Err(Error::Http(response)) => {
            let body = response.body().as_deref().unwrap_or_default();
            Err(explain_http(address, response.status(), body))
        }
        Err(_) => Err(ConnectError::Stranger(address.clone())),
    }
}

fn explain_io(address: &ServerAddress, error: &io::Error) -> ConnectError {
    if error.kind() == ErrorKind::ConnectionRefused {
        return ConnectError::unreachable(address, "nothing is listening there");
    }
    // A failed TLS handshake comes wrapped in an I/O error.
    match error.get_ref().and_then(|inner| inner.downcast_ref()) {
        Some(tls_error) => ConnectError::Insecure(address.clone(), explain_tls(tls_error)),
        None => ConnectError::unreachable(address, error),
    }
}

fn explain_http(address: &ServerAddress, status: StatusCode, body: &[u8]) -> ConnectError {
    let text: String = String::from_utf8_lossy(body)
        .chars()
        .filter(|c| !c.is_control())
        .take(MAX_REFUSAL_CHARS)
        .collect();
    // Our own server answers with a sentence, and a proxy with a page.
    let is_ours = text.ends_with('.');

    match status {
        StatusCode::UPGRADE_REQUIRED if is_ours => {
            ConnectError::Refused(Reason::WRONG_PROTOCOL.because(text))
        }
        StatusCode::SERVICE_UNAVAILABLE if is_ours => {
            ConnectError::Refused(Reason::SERVER_FULL.because(text))
        }
        _ if status.is_server_error() => ConnectError::unreachable(address, status),
        _ => ConnectError::Stranger(address.clone()),
    }
}

fn explain_tls(error: &rustls::Error) -> String {
    use CertificateError::{BadSignature, Other, UnknownIssuer};

    match error {
        rustls::Error::InvalidCertificate(UnknownIssuer | BadSignature) => {
            "this computer does not trust its certificate; if the host made it, name their copy \
             in SSL_CERT_FILE"
                .into()
        }
        rustls::Error::InvalidCertificate(Other(cause)) => format!(
            "its certificate is not one for a server ({cause}); the manual's page on hosting \
             shows how to make one"
        ),
        rustls::Error::InvalidMessage(_) => "it does not speak TLS, so leave out wss://".into(),
        other => other.to_string(),
    }
}
