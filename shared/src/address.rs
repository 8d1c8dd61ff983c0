//! A server's address, as people type or paste it.

use std::fmt;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::str::FromStr;

use crate::names::{RoomCode, RoomCodeError};
use crate::protocol::DEFAULT_PORT;

/// A `wss://` address with no port is most likely a reverse proxy's.
const HTTPS_PORT: u16 = 443;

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
    /// A name or an IP address, without brackets.
    host: String,
    port: u16,
    /// Whether to use TLS.
    secure: bool,
    /// Where a reverse proxy has the server, such as `/hall`. Usually empty.
    path: String,
}

impl ServerAddress {
    pub fn url(&self) -> String {
        format!("{}{self}/ws", if self.secure { "" } else { "ws://" })
    }

    pub fn is_secure(&self) -> bool {
        self.secure
    }

    pub fn secured(self, secure: bool) -> Self {
        Self { secure, ..self }
    }

    pub fn is_loopback(&self) -> bool {
        self.host
            .parse()
            .map_or(self.host == "localhost", |ip: std::net::IpAddr| {
                ip.is_loopback()
            })
    }
}

/// A server and perhaps a room on it, written `ADDRESS#CODE`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Invite {
    pub address: ServerAddress,
    pub room: Option<RoomCode>,
}

impl FromStr for Invite {
    type Err = AddressError;

    fn from_str(typed: &str) -> Result<Self, AddressError> {
        let code = |room| str::trim_matches(room, |c: char| !c.is_alphanumeric());
        let (address, room) = typed
            .split_once('#')
            .map_or((typed, None), |(address, room)| (address, Some(code(room))));
        Ok(Self {
            address: address.parse()?,
            room: room.map(str::parse).transpose()?,
        })
    }
}

impl fmt::Display for Invite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.address.fmt(f)?;
        self.room.map_or(Ok(()), |code| write!(f, "#{code}"))
    }
}

impl From<SocketAddr> for ServerAddress {
    /// A server that listens on every address is reached on this computer's own.
    fn from(address: SocketAddr) -> Self {
        let ip = match address {
            SocketAddr::V4(v4) if v4.ip().is_unspecified() => Ipv4Addr::LOCALHOST.into(),
            SocketAddr::V6(v6) if v6.ip().is_unspecified() => Ipv6Addr::LOCALHOST.into(),
            other => other.ip(),
        };
        Self {
            host: ip.to_string(),
            port: address.port(),
            secure: false,
            path: String::new(),
        }
    }
}

impl FromStr for ServerAddress {
    type Err = AddressError;

    fn from_str(typed: &str) -> Result<Self, AddressError> {
        // Chat programs wrap links in such things.
        let bare =
            typed.trim_matches(|c: char| c.is_whitespace() || "<>\"'`\u{200b}\u{feff}".contains(c));
        let (scheme, rest) = bare.split_once("://").unwrap_or(("ws", bare));
        let secure = match scheme.trim().to_lowercase().as_str() {
            "ws" | "http" => false,
            "wss" | "https" => true,
            other => return Err(AddressError::Scheme(other.into())),
        };
        let (rest, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
        let rest = &rest.to_lowercase();
        let path = path
            .trim_end_matches('/')
            .trim_end_matches("/ws")
            .to_owned();
        if !path
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || "/.-_~".contains(c))
        {
            return Err(AddressError::Malformed(typed.trim().into()));
        }
        let unbracketed = |host: &str| host.trim().trim_matches(['[', ']']).to_owned();
        let is_ipv6 = |host: &str| host.parse::<Ipv6Addr>().is_ok();

        let (host, port) = match rest.rsplit_once(':') {
            Some((host, port)) if !is_ipv6(&unbracketed(rest)) => {
                let number = port.trim().parse().ok().filter(|&port| port > 0);
                (
                    unbracketed(host),
                    number.ok_or_else(|| AddressError::Port(port.into()))?,
                )
            }
            _ => (
                unbracketed(rest),
                if secure { HTTPS_PORT } else { DEFAULT_PORT },
            ),
        };
        let is_name = !host.is_empty()
            && host
                .chars()
                .all(|c| c.is_ascii_alphanumeric() || ".-_".contains(c));
        match host.parse() {
            Ok(ip) => Ok(Self {
                secure,
                path,
                ..SocketAddr::new(ip, port).into()
            }),
            Err(_) if is_name => Ok(Self {
                host,
                port,
                secure,
                path,
            }),
            Err(_) if typed.trim().is_empty() => Err(AddressError::Empty),
            Err(_) => Err(AddressError::Malformed(typed.trim().into())),
        }
    }
}

impl fmt::Display for ServerAddress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            host,
            port,
            secure,
            path,
        } = self;
        let scheme = if *secure { "wss://" } else { "" };
        let host = if host.contains(':') {
            &format!("[{host}]")
        } else {
            host
        };
        write!(f, "{scheme}{host}:{port}{path}")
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
