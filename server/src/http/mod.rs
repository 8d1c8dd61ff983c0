//! The HTTP routes, of which `/ws` is where players come in.

mod door;
mod status;

use std::sync::Arc;

use axum::extract::{State, WebSocketUpgrade};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Extension, Json, Router};
use hordehall_shared::protocol::{MAX_FRAME_BYTES, SUBPROTOCOL};
use serde::Serialize;

use crate::connection;
use crate::hall::Hall;
use crate::metrics::METRICS;
use door::Pass;
pub(crate) use door::serve;

fn routes(hall: Arc<Hall>) -> Router {
    Router::new()
        .route("/", get(status::page))
        .route("/metrics", get(metrics))
        .route("/ws", get(upgrade))
        .route("/healthz", get(health))
        .route("/api/rooms", get(rooms))
        .with_state(hall)
}

async fn upgrade(
    State(hall): State<Arc<Hall>>,
    Extension(pass): Extension<Arc<Pass>>,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Response {
    let upgrade = upgrade.protocols([SUBPROTOCOL]);
    if upgrade.selected_protocol().is_none() {
        let theirs = headers
            .get(header::SEC_WEBSOCKET_PROTOCOL)
            .and_then(|value| value.to_str().ok());
        let theirs = theirs.unwrap_or("no protocol at all");
        let text = format!(
            "This server speaks {SUBPROTOCOL} and your client speaks {theirs}; update the older one."
        );
        return (StatusCode::UPGRADE_REQUIRED, text).into_response();
    }
    // The defaults take 128 KiB a socket up front, accept 64 MiB and buffer writes without limit.
    let largest = hall.policy.limits.message_bytes.0;
    upgrade
        .read_buffer_size(1024)
        .write_buffer_size(0)
        .max_write_buffer_size(4 * MAX_FRAME_BYTES)
        .max_frame_size(largest)
        .max_message_size(largest)
        .on_upgrade(move |socket| {
            hall.tasks.clone().track_future(async move {
                connection::serve(hall, socket, pass.address).await;
                drop(pass);
            })
        })
}

async fn health(State(hall): State<Arc<Hall>>) -> (StatusCode, String) {
    if hall
        .node
        .as_ref()
        .is_some_and(|node| *node.is_away.borrow())
    {
        return (
            StatusCode::SERVICE_UNAVAILABLE,
            format!("{}\n", crate::node::AWAY),
        );
    }
    (StatusCode::OK, "ok\n".into())
}

async fn metrics(State(hall): State<Arc<Hall>>) -> impl IntoResponse {
    (
        [(
            header::CONTENT_TYPE,
            "application/openmetrics-text; version=1.0.0; charset=utf-8",
        )],
        METRICS.text(&hall),
    )
}

#[derive(Serialize)]
struct PublicRoom {
    code: String,
    game: String,
    status: String,
    players: Vec<String>,
    spectators: u32,
}

async fn rooms(State(hall): State<Arc<Hall>>) -> Json<Vec<PublicRoom>> {
    let rooms = hall.rooms.list(None).into_iter().map(|room| PublicRoom {
        code: room.code,
        game: room.game.id,
        status: room.status,
        players: room.players,
        spectators: room.spectators,
    });
    Json(rooms.collect())
}
