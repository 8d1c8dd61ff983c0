//! `GET /api/rooms` lists the public rooms as JSON, for other programs.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use hordehall_shared::protocol::RoomSummary;
use serde::Serialize;

use crate::rooms::Directory;

#[derive(Serialize)]
pub(super) struct PublicRoom {
    code: String,
    game: String,
    status: String,
    players: Vec<String>,
    spectators: u32,
}

impl From<RoomSummary> for PublicRoom {
    fn from(room: RoomSummary) -> Self {
        Self {
            code: room.code,
            game: room.game.id,
            status: room.status,
            players: room.players,
            spectators: room.spectators,
        }
    }
}

pub(super) async fn rooms(State(directory): State<Arc<Directory>>) -> Json<Vec<PublicRoom>> {
    let rooms = directory.list(None);
    Json(rooms.into_iter().map(PublicRoom::from).collect())
}
