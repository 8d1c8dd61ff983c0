//! Once a link is up, this module asks the lobby for whatever the join plan was after.

use std::cmp::Reverse;

use hordehall_link::{Link, LinkError};
use hordehall_shared::protocol::{ClientMessage, Phase, RoomSummary};

use super::games;
use crate::join_plan::{Goal, entering};

pub(super) async fn reach_goal(
    link: &Link,
    goal: Goal,
    map_id: Option<String>,
) -> Result<(), LinkError> {
    match goal {
        Goal::Lobby | Goal::SavedGames => Ok(()),
        Goal::NewRoom => {
            create_room(link, map_id);
            wait_for_room(link).await
        }
        Goal::QuickPlay => {
            create_room(link, map_id);
            link.send(ClientMessage::Start);
            wait_for_start(link).await
        }
        Goal::Room { code, watch } => {
            link.send(entering(code.to_string(), watch));
            wait_for_room(link).await
        }
        Goal::Continue(code) => continue_game(link, code.to_string()).await,
        Goal::WatchBusiest => watch_busiest_room(link).await,
    }
}

fn create_room(link: &Link, map_id: Option<String>) {
    let game = games::FEATURED.id().into();
    link.send(ClientMessage::CreateRoom { game });
    if let Some(id) = map_id {
        link.send(games::choose_map(id));
    }
}

/// A friend who came back first has loaded the game already. If neither a room nor the autosave is
/// left, the saved games are the place to look.
async fn continue_game(link: &Link, code: String) -> Result<(), LinkError> {
    link.send(ClientMessage::ListSlots);
    let (rooms, slots) = link
        .until(|state| state.rooms.clone().zip(state.slots.clone()))
        .await?;
    let autosaves = slots
        .into_iter()
        .filter(|slot| slot.automatic && slot.name.contains(&code));
    let latest = autosaves.min_by_key(|slot| Reverse(slot.saved_at));
    let is_friends_copy = |room: &&RoomSummary| {
        let is_same_game = latest.as_ref().is_some_and(|slot| slot.game == room.game);
        room.kept_for_you && is_same_game && !room.players.is_empty()
    };
    let same_room = rooms.iter().find(|room| room.code == code);
    if let Some(room) = same_room.or_else(|| rooms.iter().find(is_friends_copy)) {
        let code = room.code.clone();
        link.send(ClientMessage::JoinParty { code });
    } else if let Some(latest) = latest {
        link.send(ClientMessage::Load { slot: latest.name });
    } else {
        return Ok(());
    }
    wait_for_room(link).await
}

async fn watch_busiest_room(link: &Link) -> Result<(), LinkError> {
    let rooms = link.until(|state| state.rooms.clone()).await?;
    let Some(busiest) = rooms.into_iter().max_by_key(|room| room.players.len()) else {
        // With no room to watch, the lobby is the place to wait for one.
        return Ok(());
    };
    link.send(ClientMessage::JoinRoom {
        code: busiest.code,
        watch: true,
    });
    wait_for_room(link).await
}

async fn wait_for_room(link: &Link) -> Result<(), LinkError> {
    link.until(|state| state.room.is_some().then_some(())).await
}

async fn wait_for_start(link: &Link) -> Result<(), LinkError> {
    link.until(|state| match state.phase() {
        None | Some(Phase::Gathering) => None,
        Some(_) => Some(()),
    })
    .await
}
