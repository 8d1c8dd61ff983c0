//! This module reads and writes the host and the port that every kind of address begins with.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use super::error::AddressError;

pub(super) const HTTPS_PORT: u16 = 443;

/// Splits `host:port`, where the port may be left out.
pub(super) fn split_port(authority: &str) -> Result<(&str, Option<u16>), AddressError> {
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

pub(super) fn parse_host(typed: &str) -> Option<String> {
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

/// A server that listens on every address is reached on this computer's own.
pub(super) fn reachable_ip(ip: IpAddr) -> IpAddr {
    match ip {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => Ipv4Addr::LOCALHOST.into(),
        IpAddr::V6(Ipv6Addr::UNSPECIFIED) => Ipv6Addr::LOCALHOST.into(),
        other => other,
    }
}

pub(super) fn join_port(host: &str, port: u16) -> String {
    let is_ipv6 = host.contains(':');
    if is_ipv6 {
        format!("[{host}]:{port}")
    } else {
        format!("{host}:{port}")
    }
}
