//! An address that cannot be read is answered with what a good one looks like.

use crate::names::RoomCodeError;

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
    #[error("That invite is cut short or mistyped; copy all of it again.")]
    CutShort,
    #[error(
        "{0:?} is not a relay's address; one looks like http://relay.example.org:7421 or https://relay.example.org."
    )]
    Relay(String),
    #[error(transparent)]
    Room(#[from] RoomCodeError),
}
