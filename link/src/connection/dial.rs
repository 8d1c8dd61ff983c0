//! This module opens a WebSocket to a server that has proved itself.

use std::error::Error as _;
use std::io;
use std::net::IpAddr;

use hordehall_shared::address::{Security, ServerAddress};
use hordehall_shared::protocol::{MAX_FRAME_BYTES, SUBPROTOCOL};
use hyper_util::client::legacy::connect::HttpConnector;
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::Error;
use tokio_tungstenite::tungstenite::client::ClientRequestBuilder;
use tokio_tungstenite::tungstenite::http::Uri;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, client_async_with_config};
use tower_service::Service;

use super::error::ConnectError;
use super::tls;
use crate::identity::Identity;
use crate::known_servers::Credential;

const READ_BUFFER_BYTES: usize = 4096;

pub type Socket = WebSocketStream<MaybeTlsStream<TcpStream>>;

/// Returns the socket, and the address with what the server has proved itself by. A later
/// connection to that address is held to the same.
///
/// `headers` are added to the request, as a proxy would add them.
pub async fn dial(
    address: &ServerAddress,
    identity: &Identity,
    headers: &[(&str, &str)],
) -> Result<(Socket, ServerAddress), ConnectError> {
    let Ok(url) = address.url().parse::<Uri>() else {
        return Err(ConnectError::unreachable(address, "that is not an address"));
    };
    let tcp = connect(url.clone(), identity.source())
        .await
        .map_err(|error| ConnectError::from_io(address, &error))?;

    let mut proved = address.clone();
    let stream = if address.security() == Security::Plain {
        MaybeTlsStream::Plain(tcp)
    } else {
        let (stream, credential) = tls::secure(tcp, address, identity.known_servers()).await?;
        proved = match credential {
            Credential::Key(fingerprint) => proved.with_key(fingerprint),
            Credential::Authority => proved.with_security(Security::Authority),
        };
        MaybeTlsStream::Rustls(stream)
    };

    let mut request = ClientRequestBuilder::new(url).with_sub_protocol(SUBPROTOCOL);
    for &(name, value) in headers {
        request = request.with_header(name, value);
    }
    let socket = upgrade(request, stream, address).await?;
    Ok((socket, proved))
}

/// The connector tries IPv4 and IPv6 side by side, so a dead address holds nothing up.
async fn connect(url: Uri, source: Option<IpAddr>) -> io::Result<TcpStream> {
    let mut connector = HttpConnector::new();
    connector.enforce_http(false);
    // An input is a few bytes, and must not wait for more to fill a packet.
    connector.set_nodelay(true);
    connector.set_local_address(source);

    match connector.call(url).await {
        Ok(stream) => Ok(stream.into_inner()),
        Err(error) => match error
            .source()
            .and_then(|cause| cause.downcast_ref::<io::Error>())
        {
            Some(cause) => Err(io::Error::new(cause.kind(), cause.to_string())),
            None => Err(io::Error::other(error)),
        },
    }
}

async fn upgrade(
    request: ClientRequestBuilder,
    stream: MaybeTlsStream<TcpStream>,
    address: &ServerAddress,
) -> Result<Socket, ConnectError> {
    let limits = WebSocketConfig::default()
        .read_buffer_size(READ_BUFFER_BYTES)
        .max_frame_size(Some(MAX_FRAME_BYTES))
        .max_message_size(Some(MAX_FRAME_BYTES));

    match client_async_with_config(request, stream, Some(limits)).await {
        Ok((socket, _)) => Ok(socket),
        Err(Error::Io(error)) => Err(ConnectError::from_io(address, &error)),
        Err(Error::Http(response)) => {
            let body = response.body().as_deref().unwrap_or_default();
            Err(ConnectError::from_http(address, response.status(), body))
        }
        Err(_) => Err(ConnectError::Stranger(address.clone())),
    }
}
