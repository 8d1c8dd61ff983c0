//! Rooms: gathering, seats, spectators, saving and results, written once for every game.
//!
//! A room is one task with one ordered queue, so its state needs no lock. Each has a thread to
//! itself, so a huge horde delays neither sockets nor other rooms, and a panic ends only that room.

mod directory;
mod game;
mod handle;
mod plan;
mod room;
mod roster;

use std::marker::PhantomData;
use std::sync::Arc;

use hordehall_shared::games::GameKind;
use hordehall_shared::greed::Greed;
use hordehall_shared::protocol::{Reason, Refusal};
use hordehall_shared::uno::Uno;

use crate::Pace;
use crate::hall::Hall;
use crate::store::{Damage, Save, SavedRoom};
use crate::table::TableRules;
pub(crate) use directory::Directory;
pub(crate) use game::{Game, GameId, Moment, Rules};
pub(crate) use handle::{PendingCapture, Request, RoomHandle, Visit};
use room::Room;
pub(crate) use roster::Roster;

/// The list of games.
fn rules(game: GameKind) -> &'static dyn Rules {
    match game {
        GameKind::Survivor => &crate::survivor::SurvivorRules,
        GameKind::Greed => &TableRules::<Greed>(PhantomData),
        GameKind::Uno => &TableRules::<Uno>(PhantomData),
    }
}

pub(crate) fn game_named(id: &str) -> Result<GameKind, Refusal> {
    GameKind::from_id(id).ok_or_else(|| Reason::NO_SUCH_GAME.because("This server does not host that game."))
}

/// Of any game.
pub(crate) fn is_role(hall: &Hall, id: &str) -> bool {
    GameKind::ALL.into_iter().flat_map(|game| rules(game).roles(hall)).any(|role| role.label.id == id)
}

pub(crate) fn failed() -> Refusal {
    Reason::ROOM_FAILED.because("The room ended because of a fault in the server. Your save slots are safe.")
}

/// What a new room begins with.
pub(crate) enum Origin {
    Gather(GameKind),
    /// Paused, with every seat waiting for its holder.
    Resume {
        kind: GameKind,
        game: Box<dyn Game>,
        room: SavedRoom,
    },
}

impl Origin {
    pub(crate) fn from_save(save: Save, pace: Pace) -> Result<Self, Damage> {
        let game = rules(save.game).load(&save, pace)?;
        if game.seats() != save.room.seats.len() {
            return Err(Damage::because("its seats do not match its players"));
        }

        Ok(Self::Resume { kind: save.game, game, room: save.room })
    }

    pub(crate) fn secret_id(&self) -> Option<GameId> {
        match self {
            Self::Gather(_) => None,
            Self::Resume { game, .. } => game.secret_id(),
        }
    }
}

/// Starts a room. It closes again unless someone joins.
pub(crate) fn open(hall: &Arc<Hall>, origin: Origin) -> Result<RoomHandle, Refusal> {
    let (handle, queue) = RoomHandle::new();
    let listing = directory::Listing::new(hall.clone(), handle.clone(), origin.secret_id())?;
    let thread = std::thread::Builder::new().name(format!("room {}", listing.code()));
    let room = Room::new(hall.clone(), listing, origin);
    let started =
        thread.spawn(move || match tokio::runtime::Builder::new_current_thread().enable_time().build() {
            Ok(runtime) => runtime.block_on(room.run(queue)),
            Err(error) => tracing::error!(%error, "a room could not start"),
        });
    started.map_err(|error| {
        Reason::SERVER_FULL.because(format!("The server cannot open another room: {error}."))
    })?;
    Ok(handle)
}

#[cfg(test)]
mod tests;
