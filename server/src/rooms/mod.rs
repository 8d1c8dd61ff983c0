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
use std::time::Duration;

use hordehall_shared::chess::Chess;
use hordehall_shared::games::GameKind;
use hordehall_shared::greed::Greed;
use hordehall_shared::names::RoomCode;
use hordehall_shared::protocol::{Access, Reason, Refusal};
use hordehall_shared::uno::Uno;
use tokio::sync::mpsc;

use crate::Pace;
use crate::gate::Address;
use crate::hall::Hall;
use crate::store::{Damage, Lease, Packed, PackedSave, Save, SavedRoom, StoreError};
use crate::table::TableRules;
use directory::Listing;
pub(crate) use directory::{Card, Directory};
pub(crate) use game::{Game, GameId, Moment, Rules};
use handle::Command;
pub(crate) use handle::{PendingCapture, Request, RoomHandle, Visit};
use room::Room;
pub(crate) use roster::Roster;

/// The list of games.
fn rules(game: GameKind) -> &'static dyn Rules {
    match game {
        GameKind::Survivor => &crate::survivor::SurvivorRules,
        GameKind::Greed => &TableRules::<Greed>(PhantomData),
        GameKind::Uno => &TableRules::<Uno>(PhantomData),
        GameKind::Chess => &TableRules::<Chess>(PhantomData),
    }
}

pub(crate) fn game_named(id: &str) -> Result<GameKind, Refusal> {
    GameKind::from_id(id)
        .ok_or_else(|| Reason::NO_SUCH_GAME.because("This server does not host that game."))
}

/// Of any game.
pub(crate) fn is_role(hall: &Hall, id: &str) -> bool {
    GameKind::ALL
        .into_iter()
        .flat_map(|game| rules(game).roles(hall))
        .any(|role| role.label.id == id)
}

pub(crate) fn failed() -> Refusal {
    Reason::ROOM_FAILED
        .because("The room ended because of a fault in the server. Your save slots are safe.")
}

/// What a new room begins with.
pub(crate) enum Origin {
    Gather(GameKind, Access),
    /// Paused, with every seat waiting for its holder.
    Resume {
        kind: GameKind,
        /// `None` for a room that was between games when the server stopped.
        game: Option<Box<dyn Game>>,
        room: SavedRoom,
    },
}

impl Origin {
    pub(crate) fn from_save(save: Save, pace: Pace) -> Result<Self, Damage> {
        let game = (!save.room.between_games)
            .then(|| rules(save.game).load(&save, pace))
            .transpose()?;
        if game
            .as_ref()
            .is_some_and(|game| game.seats() != save.room.seats.len())
        {
            return Err(Damage::because("its seats do not match its players"));
        }
        Ok(Self::Resume {
            kind: save.game,
            game,
            room: save.room,
        })
    }

    /// Adds what the list of slots shows to the save that this came from.
    pub(crate) fn describe(&self, packed: Packed) -> Result<PackedSave, Damage> {
        match self {
            Self::Resume {
                kind,
                game: Some(game),
                room,
            } => Ok(PackedSave::of_packed(packed, *kind, game.progress(), room)),
            _ => Err(Damage::because("it holds no game")),
        }
    }

    pub(crate) fn secret_id(&self) -> Option<GameId> {
        match self {
            Self::Gather(..) => None,
            Self::Resume { game, .. } => game.as_ref()?.secret_id(),
        }
    }
}

/// Starts a room. It closes again unless someone joins.
pub(crate) async fn open(
    hall: &Arc<Hall>,
    origin: Origin,
    by: Address,
) -> Result<RoomHandle, Refusal> {
    // Each try is with another code, as a room on another node may have the first.
    for _ in 0..20 {
        let (mut listing, queue) = Listing::new(hall.clone(), by, origin.secret_id())?;
        if let Some(node) = &hall.node {
            match hall
                .store
                .lease(listing.code(), &node.id, origin.secret_id())
                .await
            {
                Err(StoreError::Taken) => continue,
                lease => listing.hold_under(lease?),
            }
        }
        let handle = listing.handle();
        return run(hall, Room::new(hall.clone(), listing, origin), queue).map(|()| handle);
    }
    Err(match origin.secret_id() {
        Some(_) => {
            Reason::STILL_BEING_PLAYED.because("That game has just been loaded in another room.")
        }
        None => Reason::SERVER_FULL
            .because("This hall has all the rooms that it can hold; join one of them."),
    })
}

/// Brings back the rooms that were open when a lone server last stopped. One that cannot be hinders no other.
pub(crate) async fn recover(hall: &Arc<Hall>) -> Result<(), StoreError> {
    for code in hall.store.room_codes().await? {
        if let Err(error) = bring_back(hall, code, None).await {
            report_left(code, &error);
        }
    }
    Ok(())
}

/// Brings back a room that this node has taken over from another.
pub(crate) async fn inherit(hall: &Arc<Hall>, lease: Lease) {
    let Err(error) = bring_back(hall, lease.code, Some(lease)).await else {
        return tracing::info!(room = %lease.code, "taken over");
    };
    let outcome = match (error.downcast_ref(), error.downcast_ref()) {
        (Some(Damage::TooNew), _) => hall.insist(|| hall.store.pass_on(lease)).await,
        // Its node went before the first autosave.
        (_, Some(StoreError::NoSuchRoom)) => {
            hall.insist(|| hall.store.close_room(lease.code, Some(lease), None))
                .await
        }
        _ => return report_left(lease.code, &error),
    };
    outcome.unwrap_or_else(
        |error| tracing::warn!(room = %lease.code, %error, "a lease was not given up"),
    );
}

fn report_left(code: RoomCode, error: &anyhow::Error) {
    tracing::error!("The autosave of room {code} {error}. It has been left as it is.");
}

async fn bring_back(hall: &Arc<Hall>, code: RoomCode, lease: Option<Lease>) -> anyhow::Result<()> {
    let packed = hall.insist(|| hall.store.read_room(code)).await?;
    let limits = hall.policy.limits;
    let pace = hall.policy.pace;
    let origin =
        tokio::task::spawn_blocking(move || Origin::from_save(packed.unpack(limits)?, pace))
            .await??;
    let (mut listing, queue) = loop {
        match Listing::recovered(hall.clone(), code, origin.secret_id()) {
            Some(listed) => break listed,
            // The same room under an earlier lease, which is on its way out.
            None => tokio::time::sleep(Duration::from_millis(50)).await,
        }
    };
    if let Some(lease) = lease {
        listing.hold_under(lease);
    }
    Ok(run(
        hall,
        Room::new(hall.clone(), listing, origin).recovered(),
        queue,
    )?)
}

fn run(hall: &Hall, room: Room, queue: mpsc::Receiver<Command>) -> Result<(), Refusal> {
    let thread = std::thread::Builder::new().name(format!("room {}", room.code()));
    let life = hall.open_rooms.track_future(room.run(queue));
    let started = thread.spawn(move || {
        match tokio::runtime::Builder::new_current_thread()
            .enable_time()
            .build()
        {
            Ok(runtime) => runtime.block_on(life),
            Err(error) => tracing::error!(%error, "a room could not start"),
        }
    });
    started.map(drop).map_err(|error| {
        Reason::SERVER_FULL.because(format!("The server cannot open another room: {error}."))
    })
}

#[cfg(test)]
mod tests;
