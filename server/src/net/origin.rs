//! An origin says who has made a request, by which way, and so which logins are good on it.

use std::net::IpAddr;

use axum::http::{HeaderMap, HeaderValue};
use hordehall_shared::address::{HostKey, ServerAddress};
use hordehall_shared::protocol::ServerId;

use super::tls::Certificate;
use crate::address::ClientAddress;

/// A proxy adds at least one of these to what it passes on.
const FORWARDING_HEADERS: [&str; 3] = ["x-forwarded-for", "x-real-ip", "forwarded"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Way {
    ThisComputer,
    /// A proxy that the host has named has passed the request on.
    TrustedProxy,
    /// Some other program on this computer has passed it on, such as a tunnel.
    LocalProxy,
    Network,
    /// The guest has shown the pass of an invite, which was made at this second since 1970.
    Internet {
        invited_at: i64,
    },
}

#[derive(Clone)]
pub(super) struct Origin {
    pub address: ClientAddress,
    pub way: Way,
    /// A client that really is at the other end has signed one of these.
    pub server_ids: Vec<ServerId>,
    /// This is set if the request has crossed a network for anyone to read.
    pub is_exposed: bool,
}

impl Origin {
    /// Nothing in the request counts, as no proxy and no browser comes this way.
    pub(super) fn of_guest(host: HostKey, invited_at: i64) -> Self {
        Self {
            address: ClientAddress::INTERNET,
            way: Way::Internet { invited_at },
            server_ids: vec![ServerId::Internet(host)],
            is_exposed: false,
        }
    }
}

/// This is what the host has said of how the server is reached.
pub(crate) struct ProxySettings {
    /// Only these proxies may say whose request they are passing on.
    pub trusted_proxies: Vec<IpAddr>,
    pub public_address: Option<ServerAddress>,
    pub advertised_address: Option<ServerAddress>,
}

impl ProxySettings {
    /// Returns whether a socket from here may carry someone else's request.
    pub(super) fn may_be_proxy(&self, peer: IpAddr) -> bool {
        self.trusted_proxies.contains(&peer) || ClientAddress::from(peer).is_this_computer()
    }

    /// `certificate` is the one that was shown, if the socket has TLS.
    pub(super) fn origin_of(
        &self,
        peer: IpAddr,
        certificate: Option<&Certificate>,
        headers: &HeaderMap,
    ) -> Origin {
        let way = self.way_of(peer, headers);
        let address = match way {
            Way::ThisComputer | Way::Network => peer.into(),
            Way::Internet { .. } => ClientAddress::INTERNET,
            Way::LocalProxy => ClientAddress::hidden_behind(peer),
            Way::TrustedProxy if forwarded_for(headers).is_empty() => {
                ClientAddress::hidden_behind(peer)
            }
            Way::TrustedProxy => {
                ClientAddress::behind_proxies(peer, &forwarded_for(headers), &self.trusted_proxies)
            }
        };

        let asked_at = asked_at(headers);
        let mut server_ids = match certificate {
            Some(certificate) => ids_by_certificate(certificate, asked_at.as_ref()),
            None => Vec::new(),
        };
        let has_proxy_in_front = match way {
            Way::ThisComputer => certificate.is_none(),
            Way::TrustedProxy | Way::LocalProxy => true,
            Way::Network | Way::Internet { .. } => false,
        };
        if has_proxy_in_front {
            server_ids.extend(self.ids_by_name(way, asked_at.as_ref()));
        }
        Origin {
            address,
            way,
            server_ids,
            is_exposed: way == Way::Network && certificate.is_none(),
        }
    }

    fn way_of(&self, peer: IpAddr, headers: &HeaderMap) -> Way {
        let is_local = ClientAddress::from(peer).is_this_computer();
        let is_forwarded = FORWARDING_HEADERS
            .iter()
            .any(|&name| headers.contains_key(name));
        // A web page can have a browser here ask under its own site's name.
        let has_other_name = asked_at(headers).is_some_and(|address| !address.is_loopback());
        if is_local && !is_forwarded && !has_other_name {
            Way::ThisComputer
        } else if self.trusted_proxies.contains(&peer) {
            Way::TrustedProxy
        } else if is_local {
            Way::LocalProxy
        } else {
            Way::Network
        }
    }

    /// Where TLS ends before the server, a login names a host. The proxy's word for which one that
    /// is counts only while the server's host has named none.
    fn ids_by_name(&self, way: Way, asked_at: Option<&ServerAddress>) -> Vec<ServerId> {
        let named = [&self.public_address, &self.advertised_address];
        let mut ids: Vec<ServerId> = named.into_iter().flatten().map(host_id).collect();

        let is_believed = self.public_address.is_none();
        if is_believed {
            ids.extend(asked_at.map(host_id));
        }
        let names_this_computer = asked_at.is_none_or(ServerAddress::is_loopback);
        if names_this_computer && (is_believed || way == Way::ThisComputer) {
            ids.push(ServerId::ThisComputer);
        }
        ids
    }
}

fn ids_by_certificate(
    certificate: &Certificate,
    asked_at: Option<&ServerAddress>,
) -> Vec<ServerId> {
    let mut ids = vec![ServerId::Key(certificate.fingerprint())];
    if let Some(address) = asked_at
        && certificate.is_for(address.host())
    {
        ids.push(host_id(address));
    }
    ids
}

fn host_id(address: &ServerAddress) -> ServerId {
    ServerId::Host(address.host().into())
}

/// Returns the address that a request says it was sent to.
pub(super) fn asked_at(headers: &HeaderMap) -> Option<ServerAddress> {
    headers.get("host")?.to_str().ok()?.parse().ok()
}

/// Returns whether a browser says that the request comes from a page of some site elsewhere.
pub(super) fn is_from_web_page(headers: &HeaderMap) -> bool {
    let is_local = |site: &HeaderValue| {
        let site = site.to_str().unwrap_or_default().parse::<ServerAddress>();
        site.is_ok_and(|site| site.is_loopback())
    };
    headers.get("origin").is_some_and(|site| !is_local(site))
}

/// Joins all the `X-Forwarded-For` headers. One that is not text becomes an entry that is no
/// address.
fn forwarded_for(headers: &HeaderMap) -> String {
    let values = headers.get_all("x-forwarded-for").iter();
    let texts: Vec<&str> = values.map(|value| value.to_str().unwrap_or("?")).collect();
    texts.join(",")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn origin(public_address: Option<&str>, peer: &str, host: &str, forwarded: bool) -> Origin {
        let proxies = ProxySettings {
            trusted_proxies: vec!["10.0.0.1".parse().unwrap()],
            public_address: public_address.map(|typed| typed.parse().unwrap()),
            advertised_address: None,
        };
        let mut headers = HeaderMap::new();
        headers.insert("host", host.parse().unwrap());
        if forwarded {
            headers.insert("x-forwarded-for", "192.0.2.1".parse().unwrap());
        }
        proxies.origin_of(peer.parse().unwrap(), None, &headers)
    }

    #[test]
    fn behind_a_proxy_a_login_names_the_public_address_or_else_what_the_proxy_says() {
        let hall = [ServerId::Host("hall.example".into())];
        let ids = |public, host| origin(public, "10.0.0.1", host, true).server_ids;
        assert_eq!(ids(None, "Hall.example:443"), hall);
        assert_eq!(ids(Some("wss://hall.example"), "other.example"), hall);
        assert_eq!(ids(Some("wss://hall.example"), "localhost"), hall);
    }

    #[test]
    fn no_login_is_good_from_another_computer_without_tls() {
        let origin = origin(None, "192.0.2.9", "localhost", true);
        assert!(origin.is_exposed);
        assert_eq!(origin.server_ids, []);
    }

    #[test]
    fn whoever_comes_through_an_unnamed_proxy_does_not_count_as_this_computer() {
        let address = |host, forwarded| origin(None, "127.0.0.1", host, forwarded).address;
        assert!(address("localhost", false).is_this_computer());
        assert!(!address("localhost", true).is_this_computer());
        assert!(!address("hall", false).is_this_computer());
    }
}
