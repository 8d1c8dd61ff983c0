//! This module puts each way of failing to connect into words that a player can act on.

use std::io::{self, ErrorKind};

use hordehall_shared::address::{Contact, Fingerprint, Invite, ServerAddress};
use hordehall_shared::protocol::{Reason, Refusal};
use hordehall_transport::KnockError;
use rustls::CertificateError;
use tokio_tungstenite::tungstenite::http::StatusCode;

/// No more than this is shown of the text with which a server turns us away.
const MAX_REFUSAL_CHARS: usize = 200;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ConnectError {
    #[error("No server answers at {0} ({1}); check the address, and that the server is running.")]
    Unreachable(Contact, String),
    #[error(
        "Something answers at {0}, but it is not a Hordehall server; check the address and port."
    )]
    Stranger(Contact),
    #[error("A secure connection to {0} failed: {1}.")]
    Insecure(Contact, String),
    #[error(
        "The key of {address} has changed since you last joined it, so someone may be posing as that server. If its host has set up a new one, join {}",
        Invite::to(address.clone().with_key(*shown))
    )]
    KeyChanged {
        address: ServerAddress,
        shown: Fingerprint,
    },
    #[error(
        "The server at {0} has another key than its invite names, so someone may be posing as it; ask its host for a new invite."
    )]
    WrongKey(ServerAddress),
    #[error("The server at {0} runs an older Hordehall; ask its host to update it.")]
    OldServer(Contact),
    #[error(transparent)]
    Refused(Refusal),
    #[error(transparent)]
    Internet(#[from] KnockError),
}

impl ConnectError {
    pub(super) fn unreachable(address: &Contact, cause: impl ToString) -> Self {
        Self::Unreachable(address.clone(), cause.to_string())
    }

    pub(super) fn insecure(address: &Contact, cause: impl ToString) -> Self {
        Self::Insecure(address.clone(), cause.to_string())
    }

    pub(super) fn from_io(address: &Contact, error: &io::Error) -> Self {
        if error.kind() == ErrorKind::ConnectionRefused {
            return Self::unreachable(address, "nothing is listening there");
        }
        // A failed TLS handshake comes wrapped in an I/O error.
        match error.get_ref().and_then(|inner| inner.downcast_ref()) {
            Some(tls_error) => Self::from_tls(address, tls_error),
            None => Self::unreachable(address, error),
        }
    }

    pub(super) fn from_http(address: &Contact, status: StatusCode, body: &[u8]) -> Self {
        let text: String = String::from_utf8_lossy(body)
            .chars()
            .filter(|c| !c.is_control())
            .take(MAX_REFUSAL_CHARS)
            .collect();
        // Our own server answers with a sentence, and a proxy with a page.
        let is_ours = text.ends_with('.');

        match status {
            StatusCode::UPGRADE_REQUIRED if is_ours => {
                Self::Refused(Reason::WRONG_PROTOCOL.because(text))
            }
            StatusCode::SERVICE_UNAVAILABLE if is_ours => {
                Self::Refused(Reason::SERVER_FULL.because(text))
            }
            _ if status.is_server_error() => Self::unreachable(address, status),
            _ => Self::Stranger(address.clone()),
        }
    }

    pub(super) fn from_tls(address: &Contact, error: &rustls::Error) -> Self {
        use CertificateError::{BadSignature, Other, UnknownIssuer};

        let cause = match error {
            rustls::Error::InvalidCertificate(UnknownIssuer | BadSignature) => {
                "no authority that this computer trusts vouches for it; if the server has a key \
                 of its own, use its invite or leave out wss://"
                    .into()
            }
            rustls::Error::InvalidCertificate(Other(cause)) => {
                format!("its certificate is not one for a server ({cause})")
            }
            rustls::Error::InvalidMessage(_) => {
                "it does not speak TLS, so it is not a Hordehall server, or one that its host \
                 must update"
                    .into()
            }
            // A server in a flood has no time for more than this.
            rustls::Error::AlertReceived(rustls::AlertDescription::InternalError) => {
                let text = "That server is taking no more connections just now; try again later.";
                return Self::Refused(Reason::SERVER_FULL.because(text));
            }
            other => other.to_string(),
        };
        Self::Insecure(address.clone(), cause)
    }
}
