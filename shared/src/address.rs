//! This module reads a server's address or an invite, however people type or paste it.

use std::fmt;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::str::FromStr;

use crate::names::{RoomCode, RoomCodeError};
use crate::protocol::DEFAULT_PORT;

/// A `wss://` address with no port is most likely a reverse proxy's.
const HTTPS_PORT: u16 = 443;
/// Chat programs wrap links in such characters.
const LINK_WRAPPERS: &str = "<>\"'`\u{200b}\u{feff}";

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum AddressError {
    #[error("Type the server's address, such as 192.168.1.20 or hall.example.org:7420.")]
    Empty,
    #[error("{0:?} is not an address; one looks like 192.168.1.20 or hall.example.org:7420.")]
    Malformed(String),
    #[error("{0:?} is not a port; one is a number from 1 to 65535.")]
    Port(String),
    #[error(
        "Hordehall cannot connect over {0}://; give the address alone, or with ws:// or wss://."
    )]
    Scheme(String),
    #[error(transparent)]
    Room(#[from] RoomCodeError),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ServerAddress {
    /// The host is a name or an IP address, without brackets.
    host: String,
    port: u16,
    /// A secure address is reached over TLS.
    secure: bool,
    /// A reverse proxy may have the server under a path, such as `/hall`. It is usually empty.
    path: String,
}

impl ServerAddress {
    pub fn url(&self) -> String {
        // A secure address is written with its scheme already.
        if self.secure {
            format!("{self}/ws")
        } else {
            format!("ws://{self}/ws")
        }
    }

    pub fn is_secure(&self) -> bool {
        self.secure
    }

    pub fn secured(self, secure: bool) -> Self {
        Self { secure, ..self }
    }

    pub fn is_loopback(&self) -> bool {
        match self.host.parse::<IpAddr>() {
            Ok(ip) => ip.is_loopback(),
            Err(_) => self.host == "localhost",
        }
    }
}

/// An invite names a server and perhaps a room on it, and is written `ADDRESS#CODE`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Invite {
    pub address: ServerAddress,
    pub room: Option<RoomCode>,
}

impl FromStr for Invite {
    type Err = AddressError;

    fn from_str(typed: &str) -> Result<Self, AddressError> {
        let Some((address, code)) = typed.split_once('#') else {
            return Ok(Self {
                address: typed.parse()?,
                room: None,
            });
        };
        let code = code.trim_matches(|c: char| !c.is_alphanumeric());
        Ok(Self {
            address: address.parse()?,
            room: Some(code.parse()?),
        })
    }
}

impl fmt::Display for Invite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.address.fmt(f)?;
        if let Some(code) = self.room {
            write!(f, "#{code}")?;
        }
        Ok(())
    }
}

impl From<SocketAddr> for ServerAddress {
    fn from(address: SocketAddr) -> Self {
        Self {
            host: reachable_ip(address.ip()).to_string(),
            port: address.port(),
            secure: false,
            path: String::new(),
        }
    }
}

/// A server that listens on every address is reached on this computer's own.
fn reachable_ip(ip: IpAddr) -> IpAddr {
    match ip {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => Ipv4Addr::LOCALHOST.into(),
        IpAddr::V6(Ipv6Addr::UNSPECIFIED) => Ipv6Addr::LOCALHOST.into(),
        other => other,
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
        let (scheme, rest) = bare.split_once("://").unwrap_or(("ws", bare));
        let secure = is_secure_scheme(scheme)?;

        let path_start = rest.find('/').unwrap_or(rest.len());
        let (authority, path) = rest.split_at(path_start);
        let path = parse_path(path).ok_or_else(malformed)?;

        let authority = authority.to_lowercase();
        let (host, port) = split_port(&authority)?;
        let host = parse_host(host).ok_or_else(malformed)?;
        let usual_port = if secure { HTTPS_PORT } else { DEFAULT_PORT };
        Ok(Self {
            host,
            port: port.unwrap_or(usual_port),
            secure,
            path,
        })
    }
}

fn is_secure_scheme(scheme: &str) -> Result<bool, AddressError> {
    match scheme.trim().to_lowercase().as_str() {
        "ws" | "http" => Ok(false),
        "wss" | "https" => Ok(true),
        other => Err(AddressError::Scheme(other.into())),
    }
}

/// Returns the path without the `/ws` that [`ServerAddress::url`] adds.
fn parse_path(typed: &str) -> Option<String> {
    let path = typed.trim_end_matches('/').trim_end_matches("/ws");
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || "/.-_~".contains(c);
    path.chars().all(is_allowed).then(|| path.into())
}

/// Splits `host:port`, where the port may be left out.
fn split_port(authority: &str) -> Result<(&str, Option<u16>), AddressError> {
    // The last colon of a bare IPv6 address does not begin a port.
    if without_brackets(authority).parse::<Ipv6Addr>().is_ok() {
        return Ok((authority, None));
    }
    let Some((host, port)) = authority.rsplit_once(':') else {
        return Ok((authority, None));
    };
    match port.trim().parse() {
        Ok(0) | Err(_) => Err(AddressError::Port(port.into())),
        Ok(number) => Ok((host, Some(number))),
    }
}

fn parse_host(typed: &str) -> Option<String> {
    let host = without_brackets(typed);
    if let Ok(ip) = host.parse() {
        return Some(reachable_ip(ip).to_string());
    }

    let is_allowed = |c: char| c.is_ascii_alphanumeric() || ".-_".contains(c);
    let is_name = !host.is_empty() && host.chars().all(is_allowed);
    is_name.then(|| host.into())
}

fn without_brackets(host: &str) -> &str {
    host.trim().trim_matches(['[', ']'])
}

impl fmt::Display for ServerAddress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.secure {
            f.write_str("wss://")?;
        }
        let is_ipv6 = self.host.contains(':');
        if is_ipv6 {
            write!(f, "[{}]", self.host)?;
        } else {
            f.write_str(&self.host)?;
        }
        write!(f, ":{}{}", self.port, self.path)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_is_read_however_it_is_typed() {
        for (typed, meant) in [
            ("Hall.Example.org", "hall.example.org:7420"),
            (" 127.0.0.1 : 8000\n", "127.0.0.1:8000"),
            ("::1", "[::1]:7420"),
            ("[::1]", "[::1]:7420"),
            ("[::1]:9", "[::1]:9"),
            ("ws://localhost:81/ws", "localhost:81"),
            ("http://localhost/", "localhost:7420"),
            ("ws://0.0.0.0:7420", "127.0.0.1:7420"),
            (" WSS://Hall.example.org ", "wss://hall.example.org:443"),
            ("https://[::1]:7420/Games/ws/", "wss://[::1]:7420/Games"),
            ("\u{200b}<ws:// hall >\u{a0}", "hall:7420"),
            ("hall:1 # ktpw ", "hall:1#KTPW"),
            ("wss://hall/games#KTPW", "wss://hall:443/games#KTPW"),
        ] {
            assert_eq!(typed.parse::<Invite>().unwrap().to_string(), meant);
            assert_eq!(meant.parse::<Invite>(), typed.parse());
        }
    }

    #[test]
    fn a_wrong_address_says_what_is_wrong() {
        for (typed, error) in [
            (" ", AddressError::Empty),
            ("my server", AddressError::Malformed("my server".into())),
            (":7420", AddressError::Malformed(":7420".into())),
            ("host:70000", AddressError::Port("70000".into())),
            ("host#12", AddressError::Room(RoomCodeError)),
            ("host/a b", AddressError::Malformed("host/a b".into())),
            ("ftp://host", AddressError::Scheme("ftp".into())),
        ] {
            assert_eq!(typed.parse::<Invite>(), Err(error));
        }
    }
}
