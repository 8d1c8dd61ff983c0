//! A server's address, as people type or paste it.

use std::fmt;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::str::FromStr;

use hordehall_shared::protocol::DEFAULT_PORT;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum AddressError {
    #[error("Type the server's address, such as 192.168.1.20 or hall.example.org:7420.")]
    Empty,
    #[error("{0:?} is not an address; one looks like 192.168.1.20 or hall.example.org:7420.")]
    Malformed(String),
    #[error("{0:?} is not a port; one is a number from 1 to 65535.")]
    Port(String),
    #[error("Hordehall cannot connect over {0}://; give the address alone, or with ws://.")]
    Scheme(String),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ServerAddress {
    /// A name or an IP address, without brackets.
    host: String,
    port: u16,
}

impl ServerAddress {
    pub(crate) fn url(&self) -> String {
        format!("ws://{self}/ws")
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
        Self { host: ip.to_string(), port: address.port() }
    }
}

impl FromStr for ServerAddress {
    type Err = AddressError;

    fn from_str(typed: &str) -> Result<Self, AddressError> {
        let lower = typed.trim().to_lowercase();
        let rest = match lower.split_once("://") {
            None => &lower,
            Some(("ws" | "http", rest)) => rest,
            Some((scheme, _)) => return Err(AddressError::Scheme(scheme.into())),
        };
        let rest = rest.trim_end_matches('/').trim_end_matches("/ws");
        let unbracketed = |host: &str| host.trim().trim_matches(['[', ']']).to_owned();
        let is_ipv6 = |host: &str| host.parse::<Ipv6Addr>().is_ok();

        let (host, port) = match rest.rsplit_once(':') {
            Some((host, port)) if !is_ipv6(&unbracketed(rest)) => {
                let number = port.trim().parse().ok().filter(|&port| port > 0);
                (unbracketed(host), number.ok_or_else(|| AddressError::Port(port.into()))?)
            }
            _ => (unbracketed(rest), DEFAULT_PORT),
        };
        let is_name =
            !host.is_empty() && host.chars().all(|c| c.is_ascii_alphanumeric() || ".-_".contains(c));
        match host.parse() {
            Ok(ip) => Ok(SocketAddr::new(ip, port).into()),
            Err(_) if is_name => Ok(Self { host, port }),
            Err(_) if lower.is_empty() => Err(AddressError::Empty),
            Err(_) => Err(AddressError::Malformed(typed.trim().into())),
        }
    }
}

impl fmt::Display for ServerAddress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { host, port } = self;
        if host.contains(':') { write!(f, "[{host}]:{port}") } else { write!(f, "{host}:{port}") }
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
        ] {
            assert_eq!(typed.parse::<ServerAddress>().unwrap().to_string(), meant);
        }
    }

    #[test]
    fn a_wrong_address_says_what_is_wrong() {
        for (typed, error) in [
            (" ", AddressError::Empty),
            ("my server", AddressError::Malformed("my server".into())),
            (":7420", AddressError::Malformed(":7420".into())),
            ("host:70000", AddressError::Port("70000".into())),
            ("ftp://host", AddressError::Scheme("ftp".into())),
        ] {
            assert_eq!(typed.parse::<ServerAddress>(), Err(error));
        }
    }
}
