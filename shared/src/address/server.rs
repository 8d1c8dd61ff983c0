//! A server's address says where it is, and how it must prove that it is the one that was meant.

use std::fmt;
use std::net::{IpAddr, SocketAddr};
use std::str::FromStr;

use super::error::AddressError;
use super::host::{HTTPS_PORT, join_port, parse_host, reachable_ip, split_port};
use super::key::{Fingerprint, Pass};

pub const DEFAULT_PORT: u16 = 7420;
/// A `wss://` address with no port is most likely a reverse proxy's.
/// Chat programs wrap links in such characters, and so do the sentences that they stand in.
const LINK_WRAPPERS: &str = "<>()\"'`“”‘’«».,;!?\u{200b}\u{200e}\u{200f}\u{feff}";
/// The key is written as a path, so that a client that is too old still reaches the server and is
/// told to update.
pub(super) const KEY_PREFIX: &str = "/key-";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Security {
    /// Nothing is encrypted. Only `ws://` before an address of this computer asks for that.
    Plain,
    /// The server must show a certificate from an authority, or else the one that it showed the
    /// first time.
    Remembered,
    /// The server must show a certificate from an authority. `wss://` asks for that.
    Authority,
    /// The server must show the certificate that an invite names.
    Key {
        fingerprint: Fingerprint,
        pass: Option<Pass>,
    },
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ServerAddress {
    /// The host is a name or an IP address, without brackets.
    host: String,
    port: u16,
    /// A reverse proxy may have the server under a path, such as `/hall`. It is usually empty.
    path: String,
    security: Security,
}

impl ServerAddress {
    pub fn url(&self) -> String {
        let scheme = match self.security {
            Security::Plain => "ws",
            _ => "wss",
        };
        format!("{scheme}://{}{}/ws", self.host_and_port(), self.path)
    }

    pub fn host(&self) -> &str {
        &self.host
    }

    pub fn host_and_port(&self) -> String {
        join_port(&self.host, self.port)
    }

    pub fn security(&self) -> Security {
        self.security
    }

    pub fn pass(&self) -> Option<Pass> {
        match self.security {
            Security::Key { pass, .. } => pass,
            _ => None,
        }
    }

    /// Another computer is never reached without encryption, whatever is asked for.
    pub fn with_security(self, wanted: Security) -> Self {
        let security = match wanted {
            Security::Plain if !self.is_loopback() => Security::Remembered,
            other => other,
        };
        Self { security, ..self }
    }

    /// Returns the address as an invite names it, with the server's key.
    pub fn with_key(self, fingerprint: Fingerprint) -> Self {
        let pass = self.pass();
        self.with_security(Security::Key { fingerprint, pass })
    }

    /// Returns the address as its own server hands it out. An authority's word needs no key.
    pub fn with_own_key(self, own: Option<Fingerprint>) -> Self {
        match own {
            Some(fingerprint) if self.security != Security::Authority => self.with_key(fingerprint),
            _ => self,
        }
    }

    /// Reads the address that the server here has given for another node of its hall. That node
    /// must prove as much as this one has.
    pub fn fellow_node(&self, address: &str) -> Option<Self> {
        let node: Self = address.parse().ok()?;
        match (self.security, node.security) {
            (_, Security::Authority) => Some(node),
            (Security::Authority, _) => None,
            // The nodes of a hall share one key.
            (own, _) => Some(node.with_security(own)),
        }
    }

    pub fn is_loopback(&self) -> bool {
        match self.host.parse::<IpAddr>() {
            Ok(ip) => ip.is_loopback(),
            Err(_) => self.host == "localhost",
        }
    }
}

/// An address of this computer is taken as `ws://`, and any other as if it had been typed.
impl From<SocketAddr> for ServerAddress {
    fn from(socket: SocketAddr) -> Self {
        let address = Self {
            host: reachable_ip(socket.ip()).to_string(),
            port: socket.port(),
            path: String::new(),
            security: Security::Remembered,
        };
        address.with_security(Security::Plain)
    }
}

impl FromStr for ServerAddress {
    type Err = AddressError;

    fn from_str(typed: &str) -> Result<Self, AddressError> {
        let typed = typed.trim();
        if typed.is_empty() {
            return Err(AddressError::Empty);
        }
        let malformed = || AddressError::Malformed(typed.into());

        let bare = typed.trim_matches(|c: char| c.is_whitespace() || LINK_WRAPPERS.contains(c));
        let (by_scheme, rest) = split_scheme(bare)?;
        let (rest, by_key) = split_key(rest)?;

        let path_start = rest.find('/').unwrap_or(rest.len());
        let (authority, path) = rest.split_at(path_start);
        let path = parse_path(path).ok_or_else(malformed)?;

        let authority = authority.to_lowercase();
        let (host, port) = split_port(&authority)?;
        let host = parse_host(host).ok_or_else(malformed)?;
        let usual_port = match by_scheme {
            Security::Authority => HTTPS_PORT,
            _ => DEFAULT_PORT,
        };
        let address = Self {
            host,
            port: port.unwrap_or(usual_port),
            path,
            security: Security::Remembered,
        };
        Ok(address.with_security(by_key.unwrap_or(by_scheme)))
    }
}

fn split_scheme(text: &str) -> Result<(Security, &str), AddressError> {
    let Some((scheme, rest)) = text.split_once("://") else {
        return Ok((Security::Remembered, text));
    };
    match scheme.trim().to_lowercase().as_str() {
        "ws" | "http" => Ok((Security::Plain, rest)),
        "wss" | "https" => Ok((Security::Authority, rest)),
        other => Err(AddressError::Scheme(other.into())),
    }
}

/// Takes `/key-FINGERPRINT` or `/key-FINGERPRINT-PASS` off the end of an address.
fn split_key(text: &str) -> Result<(&str, Option<Security>), AddressError> {
    let Some(start) = text.to_ascii_lowercase().find(KEY_PREFIX) else {
        return Ok((text, None));
    };
    let key = text[start + KEY_PREFIX.len()..].trim_end_matches('/');
    let security = match key.split_once('-') {
        Some((fingerprint, pass)) => Security::Key {
            fingerprint: fingerprint.parse()?,
            pass: Some(pass.parse()?),
        },
        None => Security::Key {
            fingerprint: key.parse()?,
            pass: None,
        },
    };
    Ok((&text[..start], Some(security)))
}

/// Returns the path without the `/ws` that [`ServerAddress::url`] adds.
fn parse_path(typed: &str) -> Option<String> {
    let path = typed.trim_end_matches('/').trim_end_matches("/ws");
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || "/.-_~".contains(c);
    path.chars().all(is_allowed).then(|| path.into())
}

/// The key and the pass are left out, so that an address can go into a log or an error.
impl fmt::Display for ServerAddress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.security == Security::Authority {
            f.write_str("wss://")?;
        }
        write!(f, "{}{}", self.host_and_port(), self.path)
    }
}
