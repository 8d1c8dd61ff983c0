//! `GET /ws` upgrades a request to the WebSocket that a player's connection runs on.

use std::sync::Arc;

use axum::Extension;
use axum::extract::{State, WebSocketUpgrade};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use hordehall_shared::protocol::{MAX_FRAME_BYTES, SUBPROTOCOL};
use tokio_util::task::TaskTracker;

use crate::net::connection::Connections;
use crate::net::origin::Origin;

// The defaults take 128 KiB a socket up front, accept 64 MiB and buffer writes without limit.
const READ_BUFFER_BYTES: usize = 1024;
const WRITE_BUFFER_BYTES: usize = 4096;
const MAX_WRITE_BUFFER_BYTES: usize = 4 * MAX_FRAME_BYTES;

pub(crate) struct WebSocketEndpoint {
    pub connections: Connections,
    pub max_message_bytes: usize,
    /// The server waits for these to say goodbye before it stops.
    pub tasks: TaskTracker,
}

pub(super) async fn upgrade(
    State(endpoint): State<Arc<WebSocketEndpoint>>,
    Extension(origin): Extension<Origin>,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Response {
    let upgrade = upgrade.protocols([SUBPROTOCOL]);
    if upgrade.selected_protocol().is_none() {
        return wrong_protocol(&headers);
    }

    upgrade
        .read_buffer_size(READ_BUFFER_BYTES)
        .write_buffer_size(WRITE_BUFFER_BYTES)
        .max_write_buffer_size(MAX_WRITE_BUFFER_BYTES)
        .max_frame_size(endpoint.max_message_bytes)
        .max_message_size(endpoint.max_message_bytes)
        .on_upgrade(move |socket| {
            let tasks = endpoint.tasks.clone();
            tasks.track_future(async move {
                endpoint.connections.serve(socket, origin).await;
            })
        })
}

fn wrong_protocol(headers: &HeaderMap) -> Response {
    let theirs = headers
        .get(header::SEC_WEBSOCKET_PROTOCOL)
        .and_then(|value| value.to_str().ok())
        .unwrap_or("no protocol at all");
    let text = format!(
        "This server speaks {SUBPROTOCOL} and your client speaks {theirs}; update the older one."
    );
    (StatusCode::UPGRADE_REQUIRED, text).into_response()
}
