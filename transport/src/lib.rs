//! This crate has what the server and its clients both need to carry bytes. Only it names iroh.
//!
//! A [`Door`] is a host's way in from the internet. A guest who has its invite can [`knock`], and
//! both then have a [`Stream`], which stands in for a socket. That is one QUIC stream, encrypted
//! from end to end. It begins through a relay, and goes direct as soon as it can.

pub mod authorities;
mod door;
mod endpoint;
mod knock;
#[cfg(feature = "relay")]
mod relay;
mod stream;
pub mod tls;

pub use door::{Door, DoorError};
pub use knock::{KnockError, finish_hanging_up, knock};
#[cfg(feature = "relay")]
pub use relay::{Relay, RelayError};
pub use stream::{Route, RouteGauge, Stream};
