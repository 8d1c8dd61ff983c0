//! This module finds a member the room that they ask for, or the node that they must ask instead.

use std::sync::Arc;

use hordehall_shared::names::RoomCode;
use hordehall_shared::protocol::{Reason, Refusal};

use crate::cluster::{Location, RoomLocator};
use crate::members::Member;
use crate::net::guesses::GuessLimiter;
use crate::rooms::{Directory, RoomHandle, RoomLauncher, RoomOrigin};
use crate::store::StoreError;

pub(crate) struct RoomRouter {
    pub locator: RoomLocator,
    pub directory: Arc<Directory>,
    pub launcher: Arc<RoomLauncher>,
    pub guesses: Arc<GuessLimiter>,
}

pub(super) enum Route {
    Local(RoomHandle),
    /// The client must ask again at this address or, without one, at any node.
    Redirect(Option<String>),
}

/// This says how a client has come to ask this node for a room.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Arrival {
    Direct,
    /// The request has been to another node already. That counts for one request only.
    Redirected,
}

impl RoomRouter {
    pub(super) async fn open(
        &self,
        origin: RoomOrigin,
        member: &Member,
        arrival: &mut Arrival,
    ) -> Result<Route, Refusal> {
        let was_redirected = *arrival == Arrival::Redirected;
        let location = self.locator.place(was_redirected);
        if let Some(redirect) = redirect_to(Ok(location), arrival)? {
            return Ok(redirect);
        }
        let room = self.launcher.open(origin, member).await?;
        Ok(Route::Local(room))
    }

    pub(super) async fn find(
        &self,
        code: RoomCode,
        member: &Member,
        arrival: &mut Arrival,
    ) -> Result<Route, Refusal> {
        let location = self.locator.locate(code).await;
        let room = self.directory.find(code);

        // Others' guessing from the same address keeps nobody from a room that they can see.
        if !self.directory.is_listed(code, &member.name) {
            let is_wrong = room.is_none() && matches!(location, Ok(Location::Here));
            let verdict = if is_wrong {
                Err(no_such_room(code))
            } else {
                Ok(())
            };
            self.guesses.check(member.address, verdict)?;
        }

        if let Some(redirect) = redirect_to(location, arrival)? {
            return Ok(redirect);
        }
        room.map(Route::Local).ok_or_else(|| no_such_room(code))
    }
}

/// Returns `None` if this node is the place. Either way the client's redirection is used up.
fn redirect_to(
    location: Result<Location, StoreError>,
    arrival: &mut Arrival,
) -> Result<Option<Route>, Refusal> {
    let was_redirected = *arrival == Arrival::Redirected;
    *arrival = Arrival::Direct;
    match location {
        Ok(Location::Here) => Ok(None),
        Ok(Location::At(address)) => Ok(Some(Route::Redirect(Some(address)))),
        // A refusal would make a client that is finding its way back forget its room.
        Ok(Location::Moving) => Ok(Some(Route::Redirect(None))),
        Err(_) if was_redirected => Ok(Some(Route::Redirect(None))),
        Err(error) => Err(error.into()),
    }
}

fn no_such_room(code: RoomCode) -> Refusal {
    Reason::NO_SUCH_ROOM.because(format!("There is no room {code} on this server."))
}
