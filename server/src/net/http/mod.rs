//! These are the HTTP routes, of which `/ws` is where players come in. Each has a state of its own,
//! which holds all that it may touch.

mod api;
mod monitoring;
mod status;
mod websocket;

use std::sync::Arc;

use axum::Router;
use axum::routing::get;

use crate::rooms::Directory;
pub(crate) use monitoring::Monitoring;
pub(crate) use status::StatusPage;
pub(crate) use websocket::WebSocketEndpoint;

pub(crate) fn routes(
    status_page: StatusPage,
    monitoring: Monitoring,
    websocket: WebSocketEndpoint,
    directory: Arc<Directory>,
) -> Router {
    let monitoring = Arc::new(monitoring);
    Router::new()
        .route("/", get(status::page).with_state(Arc::new(status_page)))
        .route(
            "/metrics",
            get(monitoring::metrics).with_state(monitoring.clone()),
        )
        .route(
            "/ws",
            get(websocket::upgrade).with_state(Arc::new(websocket)),
        )
        .route("/healthz", get(monitoring::health).with_state(monitoring))
        .route("/api/rooms", get(api::rooms).with_state(directory))
}
