//! This layer turns sockets into members and their requests.
//!
//! The [`Listeners`] keep the ports open, and [`Internet`] the door for guests with an invite. The
//! [`Acceptor`] holds each socket or stream to the limits and reads one request from it, which goes
//! to the routes in [`http`]. A request for `/ws` becomes a player's [`connection`].

mod accept;
mod access;
pub(crate) mod connection;
mod guesses;
mod guest_password;
pub(crate) mod http;
mod internet;
mod invite_key;
mod join_requests;
mod lan;
mod limits;
mod linger;
mod listen;
mod listeners;
mod origin;
mod own_key;
mod tls;
mod vitals;

pub(crate) use accept::Acceptor;
pub(crate) use access::AccessControl;
pub(crate) use guesses::GuessLimiter;
pub(crate) use guest_password::GuestPassword;
pub(crate) use internet::{Internet, Opener};
pub use internet::{InternetError, InternetStatus, Relays};
pub use invite_key::InviteKeyError;
pub(crate) use join_requests::JoinRequests;
pub use join_requests::{JoinAnswer, JoinRequest};
pub(crate) use lan::{Announcement, LanAnnouncer};
pub(crate) use limits::ConnectionLimits;
pub(crate) use listen::likely_address;
pub use listen::{Listen, ListenError, network_addresses};
pub(crate) use listeners::Listeners;
pub(crate) use origin::ProxySettings;
pub(crate) use own_key::OwnKey;
pub use own_key::OwnKeyError;
pub(crate) use tls::Tls;
pub use tls::{CertificateFiles, TlsError};
