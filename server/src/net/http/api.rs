//! `GET /api/rooms` lists the public rooms as JSON, for other programs.

use std::sync::Arc;

use axum::Json;
use axum::extract::{RawQuery, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use hordehall_shared::names::RoomCode;
use hordehall_shared::protocol::RoomSummary;
use serde::Serialize;
use url::form_urlencoded;

use crate::rooms::Directory;

const ROOMS_PER_ANSWER: usize = 1000;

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

/// A hall with more public rooms than fit one answer has `?from=CODE` in a `Link` to the next.
pub(super) async fn rooms(
    State(directory): State<Arc<Directory>>,
    RawQuery(query): RawQuery,
) -> Response {
    let query = query.unwrap_or_default();
    let mut pairs = form_urlencoded::parse(query.as_bytes());
    let from = pairs.find(|(key, _)| key == "from");
    let page = match from.map_or(Ok(RoomCode::FIRST), |(_, code)| code.parse()) {
        Ok(from) => directory.page(from, ROOMS_PER_ANSWER, None),
        Err(error) => return (StatusCode::BAD_REQUEST, error.to_string()).into_response(),
    };

    let rooms = page.summaries(None).into_iter().map(PublicRoom::from);
    let next = page.others.and_then(|others| others.next);
    let link = next.map(|code| [(header::LINK, format!("<?from={code}>; rel=\"next\""))]);
    (link, Json(rooms.collect::<Vec<_>>())).into_response()
}
