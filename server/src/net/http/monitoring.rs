//! `GET /healthz` and `GET /metrics` tell a host's monitoring how the server is doing.

use std::sync::Arc;

use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;

use crate::members::OnlineMembers;
use crate::metrics::METRICS;
use crate::net::limits::ConnectionLimits;
use crate::net::vitals;
use crate::rooms::{DATABASE_AWAY, Directory, NodeStatus};

const OPENMETRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

pub(crate) struct Monitoring {
    pub directory: Arc<Directory>,
    pub online: Arc<OnlineMembers>,
    pub limits: Arc<ConnectionLimits>,
    /// This is `None` for a server on its own.
    pub node: Option<NodeStatus>,
}

pub(super) async fn health(State(monitoring): State<Arc<Monitoring>>) -> (StatusCode, String) {
    match &monitoring.node {
        Some(node) if node.is_database_away() => (
            StatusCode::SERVICE_UNAVAILABLE,
            format!("{DATABASE_AWAY}\n"),
        ),
        _ => (StatusCode::OK, "ok\n".into()),
    }
}

pub(super) async fn metrics(State(monitoring): State<Arc<Monitoring>>) -> impl IntoResponse {
    let vitals = vitals::measure(&monitoring.online, &monitoring.directory);
    let text = METRICS.encode(&vitals, monitoring.limits.open_connections());
    ([(header::CONTENT_TYPE, OPENMETRICS)], text)
}
