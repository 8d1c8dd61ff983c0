//! This module makes the server one node of a hall, which is several servers on one database.
//!
//! Nodes never talk to each other. Each one's [`Heartbeat`] writes to PostgreSQL and reads what the
//! others wrote, and its [`Node`] keeps what it has learned.

mod card_exchange;
mod heartbeat;
mod locator;
mod node;
mod notice;

pub(crate) use heartbeat::Heartbeat;
pub(crate) use locator::RoomLocator;
pub(crate) use node::{Location, Node, Peer};
pub(crate) use notice::Notice;
