//! A relay passes encrypted packets between a host and its guests, where they cannot reach each
//! other.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::error::AddressError;
use super::host::{HTTPS_PORT, join_port, parse_host, split_port};

const HTTP_PORT: u16 = 80;

/// This is written as a URL, such as `http://relay.example.org:7421`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct RelayAddress {
    host: String,
    port: u16,
    has_tls: bool,
}

impl RelayAddress {
    pub fn has_tls(&self) -> bool {
        self.has_tls
    }

    /// An invite leaves out the scheme of a name alone, which is `https`, and that of a name with
    /// a port, which is `http`.
    pub(super) fn shortened(&self) -> String {
        match (self.has_tls, self.port) {
            (false, _) => join_port(&self.host, self.port),
            (true, HTTPS_PORT) => self.host.clone(),
            (true, _) => self.to_string(),
        }
    }

    pub(super) fn from_shortened(text: &str) -> Result<Self, AddressError> {
        text.parse().or_else(|_| format!("https://{text}").parse())
    }
}

impl FromStr for RelayAddress {
    type Err = AddressError;

    fn from_str(typed: &str) -> Result<Self, AddressError> {
        let malformed = || AddressError::Relay(typed.trim().into());
        let url = typed.trim().trim_end_matches('/').to_lowercase();
        let (scheme, authority) = url.split_once("://").unwrap_or(("", &url));
        let (host, port) = split_port(authority).map_err(|_| malformed())?;
        let has_tls = match (scheme, port) {
            ("https", _) => true,
            ("http", _) | ("", Some(_)) => false,
            _ => return Err(malformed()),
        };
        let usual_port = if has_tls { HTTPS_PORT } else { HTTP_PORT };
        Ok(Self {
            host: parse_host(host).ok_or_else(malformed)?,
            port: port.unwrap_or(usual_port),
            has_tls,
        })
    }
}

impl fmt::Display for RelayAddress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let scheme = if self.has_tls { "https" } else { "http" };
        write!(f, "{scheme}://{}", join_port(&self.host, self.port))
    }
}

impl TryFrom<String> for RelayAddress {
    type Error = AddressError;

    fn try_from(typed: String) -> Result<Self, AddressError> {
        typed.parse()
    }
}

impl From<RelayAddress> for String {
    fn from(relay: RelayAddress) -> Self {
        relay.to_string()
    }
}
