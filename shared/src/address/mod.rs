//! This module reads a server's address or an invite, however people type or paste it.

mod error;
mod invite;
mod key;
mod server;

pub use error::AddressError;
pub use invite::Invite;
pub use key::{Fingerprint, Pass};
pub use server::{DEFAULT_PORT, Security, ServerAddress};
