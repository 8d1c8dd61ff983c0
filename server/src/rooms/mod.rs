//! Rooms do the gathering, seats, spectators, saving and results, once for every game.
//!
//! A room is one task with one ordered queue, so its state needs no lock. Long work gets a
//! thread, so a busy game delays neither sockets nor other rooms, and a panic ends only that room.
//!
//! The [`RoomLauncher`] starts a room, the [`Directory`] lists it, and connections reach it
//! through a [`RoomHandle`].

mod card;
mod card_index;
mod directory;
mod handle;
mod launcher;
mod origin;
mod party;
mod results;
mod room;
mod roster;
mod set_aside;
mod setup;
mod storage;

pub(crate) use card::RoomCard;
pub(crate) use card_index::{CardChange, Holder, Page};
pub(crate) use directory::Directory;
pub(crate) use handle::{JoinAs, Membership, PendingCapture, RoomHandle, RoomRequest};
pub(crate) use launcher::RoomLauncher;
pub(crate) use origin::RoomOrigin;
pub(crate) use results::ResultRecorder;
pub(crate) use room::RoomSettings;
#[cfg(test)]
pub(crate) use roster::Roster;
pub(crate) use storage::{DATABASE_AWAY, NodeStatus, RoomStorage};

#[cfg(test)]
mod tests;
