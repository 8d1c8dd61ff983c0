//! These are the HTTP routes, of which `/ws` is where players come in. Each has a state of its own,
//! which holds all that it may touch.

mod api;
mod guard;
mod monitoring;
mod status;
mod websocket;

use std::sync::Arc;

use axum::Router;
use axum::middleware::{from_fn, from_fn_with_state};
use axum::response::Redirect;
use axum::routing::get;

use crate::rooms::Directory;
pub(crate) use guard::PasswordCheck;
pub(crate) use monitoring::Monitoring;
pub(crate) use status::StatusPage;
pub(crate) use websocket::WebSocketEndpoint;

/// Each layer guards the routes that stand above it.
pub(crate) fn routes(
    status_page: StatusPage,
    monitoring: Monitoring,
    websocket: WebSocketEndpoint,
    directory: Arc<Directory>,
) -> Router {
    let password = status_page.password.clone();
    let status_page = Arc::new(status_page);
    let monitoring = Arc::new(monitoring);
    let websocket = Arc::new(websocket);
    Router::new()
        .route("/api/rooms", get(api::rooms).with_state(directory))
        .route("/login", get(Redirect::temporary("./")))
        .route_layer(from_fn_with_state(password, guard::require_password))
        .route("/", get(status::page).with_state(status_page))
        .route(
            "/metrics",
            get(monitoring::metrics).with_state(monitoring.clone()),
        )
        .route_layer(from_fn(guard::refuse_guests))
        .route("/ws", get(websocket::upgrade).with_state(websocket))
        .layer(from_fn(guard::refuse_web_pages))
        .layer(from_fn(guard::require_encryption))
        .route("/healthz", get(monitoring::health).with_state(monitoring))
}
