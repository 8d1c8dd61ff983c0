//! This layer turns sockets into members and their requests.
//!
//! The [`Listeners`] keep the ports open. The [`Acceptor`] holds each socket to the limits and
//! reads one request from it, which goes to the routes in [`http`]. A request for `/ws` becomes a
//! player's [`connection`].

mod accept;
pub(crate) mod connection;
mod guesses;
pub(crate) mod http;
mod lan;
mod limits;
mod listen;
mod listeners;
mod tls;
mod vitals;

pub(crate) use accept::Acceptor;
pub(crate) use guesses::GuessLimiter;
pub(crate) use lan::{Announcement, LanAnnouncer};
pub(crate) use limits::ConnectionLimits;
pub(crate) use listen::likely_address;
pub use listen::{Listen, ListenError, network_addresses};
pub(crate) use listeners::Listeners;
pub use tls::{Tls, TlsError};
