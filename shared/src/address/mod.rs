//! This module reads a server's address or an invite, however people type or paste it.

mod contact;
mod error;
mod host;
mod internet;
mod invite;
mod key;
mod pasted;
mod relay;
mod server;
#[cfg(test)]
mod tests;

pub use contact::Contact;
pub use error::AddressError;
pub use internet::{HostKey, InternetAddress};
pub use invite::Invite;
pub use key::{Fingerprint, Pass};
pub use relay::RelayAddress;
pub use server::{DEFAULT_PORT, Security, ServerAddress};
