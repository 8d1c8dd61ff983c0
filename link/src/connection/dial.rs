//! This module opens a WebSocket to a server that has proved itself.

use std::error::Error as _;
use std::io;
use std::net::IpAddr;

use hordehall_shared::address::{Contact, Security, ServerAddress};
use hordehall_shared::protocol::{MAX_FRAME_BYTES, SUBPROTOCOL};
use hordehall_transport::{Stream, knock};
use hyper_util::client::legacy::connect::HttpConnector;
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::Error;
use tokio_tungstenite::tungstenite::client::ClientRequestBuilder;
use tokio_tungstenite::tungstenite::http::Uri;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, client_async_with_config};
use tokio_util::either::Either;
use tower_service::Service;

use super::error::ConnectError;
use super::tls;
use crate::identity::Identity;
use crate::known_servers::Credential;

const READ_BUFFER_BYTES: usize = 4096;

/// No name leads to a host on the internet, but a request must have one.
const INTERNET_URL: &str = "ws://hordehall.invalid/ws";

type PortStream = MaybeTlsStream<TcpStream>;
pub type Socket = WebSocketStream<Either<PortStream, Stream>>;

/// Returns the socket, and the contact with what the server has proved itself by. A later
/// connection to that contact is held to the same.
///
/// `headers` are added to the request, as a proxy would add them.
pub async fn dial(
    server: &Contact,
    identity: &Identity,
    headers: &[(&str, &str)],
) -> Result<(Socket, Contact), ConnectError> {
    let url = match server {
        Contact::Port(address) => address.url(),
        Contact::Internet(_) => INTERNET_URL.into(),
    };
    let Ok(url) = url.parse::<Uri>() else {
        return Err(ConnectError::unreachable(server, "that is not an address"));
    };

    let (stream, proved) = match server {
        Contact::Port(address) => {
            let (stream, proved) = reach_port(address, url.clone(), identity).await?;
            (Either::Left(stream), proved.into())
        }
        Contact::Internet(address) => (Either::Right(knock(address).await?), server.clone()),
    };

    let mut request = ClientRequestBuilder::new(url).with_sub_protocol(SUBPROTOCOL);
    for &(name, value) in headers {
        request = request.with_header(name, value);
    }
    let socket = upgrade(request, stream, server).await?;
    Ok((socket, proved))
}

async fn reach_port(
    address: &ServerAddress,
    url: Uri,
    identity: &Identity,
) -> Result<(PortStream, ServerAddress), ConnectError> {
    let tcp = connect(url, identity.source())
        .await
        .map_err(|error| ConnectError::from_io(&address.clone().into(), &error))?;
    if address.security() == Security::Plain {
        return Ok((MaybeTlsStream::Plain(tcp), address.clone()));
    }

    let (stream, credential) = tls::secure(tcp, address, identity.known_servers()).await?;
    let proved = match credential {
        Credential::Key(fingerprint) => address.clone().with_key(fingerprint),
        Credential::Authority => address.clone().with_security(Security::Authority),
    };
    Ok((MaybeTlsStream::Rustls(stream), proved))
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
    stream: Either<PortStream, Stream>,
    address: &Contact,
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
