//! This module reads where to listen, as a host types it after `--listen` or in the settings file.

use std::net::{IpAddr, SocketAddr};

use hordehall_server::Listen;
use hordehall_shared::address::DEFAULT_PORT;

/// Takes a port, an address, or both.
pub(super) fn parse_listen(typed: &str) -> Result<Listen, String> {
    let typed = typed.trim().to_lowercase();
    if let Some(port) = parse_local_port(&typed) {
        return Ok(Listen::ThisComputer(port));
    }
    if let Ok(address) = typed.parse() {
        return Ok(Listen::Exactly(address));
    }
    match typed.trim_matches(['[', ']']).parse::<IpAddr>() {
        Ok(ip) => Ok(Listen::Exactly(SocketAddr::new(ip, DEFAULT_PORT))),
        Err(_) => Err("give a port such as 7420, or an address such as 127.0.0.1:7420".into()),
    }
}

/// Takes `8000`, `:8000`, `localhost:8000` and `localhost`.
fn parse_local_port(typed: &str) -> Option<u16> {
    if typed == "localhost" {
        return Some(DEFAULT_PORT);
    }
    // `::1` is an IPv6 address, and not port 1.
    if typed.starts_with("::") {
        return None;
    }
    let port = typed.strip_prefix("localhost").unwrap_or(typed);
    port.trim_start_matches(':').parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn listen_takes_a_port_an_address_or_both() {
        let exactly = |address: &str| Listen::Exactly(address.parse().unwrap());
        for (typed, listen) in [
            ("0", Listen::ThisComputer(0)),
            (":8000", Listen::ThisComputer(8000)),
            (" LocalHost:8000 ", Listen::ThisComputer(8000)),
            ("localhost", Listen::ThisComputer(7420)),
            ("127.0.0.1:0", exactly("127.0.0.1:0")),
            ("127.0.0.2", exactly("127.0.0.2:7420")),
            ("::1", exactly("[::1]:7420")),
            ("[::1]:9", exactly("[::1]:9")),
        ] {
            assert_eq!(parse_listen(typed), Ok(listen), "{typed}");
        }
        for wrong in ["", "70000", "here:1"] {
            assert!(parse_listen(wrong).is_err(), "{wrong}");
        }
    }
}
