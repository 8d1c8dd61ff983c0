//! This layer is the host's: what they can order a running server to do, the port that they order
//! it through, and the files that carry slots from one server to another.

pub mod control;
mod execute;
mod invites;
mod orders;
mod slot_file;

pub(crate) use execute::Admin;
pub use invites::InviteKeys;
pub(crate) use invites::Invites;
pub use orders::{NodeRow, Order, PlayerRow, RoomRow};
pub use slot_file::{ImportOptions, ImportedSlot, SlotFile};
