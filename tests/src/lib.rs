//! The rig for whole-system tests: the real binaries, on free loopback ports and in temporary folders.

// A failed step of a test should stop that test where it stands.
#![allow(clippy::unwrap_used)]

mod binaries;
mod client;
#[cfg(target_os = "linux")]
mod desktop;
#[cfg(target_os = "linux")]
mod postgres;
mod proxy;
mod server;

use std::time::Duration;

pub use binaries::{Process, command, complaint, json};
pub use client::Client;
#[cfg(target_os = "linux")]
pub use desktop::Desktop;
#[cfg(target_os = "linux")]
pub use postgres::Postgres;
pub use proxy::{Line, Proxy};
pub use server::TestServer;

/// Only there so that a broken test ends. Nothing is timed against it.
const PATIENCE: Duration = Duration::from_secs(120);

/// Polls for something that gives no signal of its own.
pub async fn eventually<T>(what: &str, mut look: impl AsyncFnMut() -> Option<T>) -> T {
    let polling = async {
        loop {
            if let Some(found) = look().await {
                return found;
            }
            tokio::time::sleep(Duration::from_millis(50)).await;
        }
    };
    tokio::time::timeout(PATIENCE, polling)
        .await
        .unwrap_or_else(|_| panic!("gave up waiting for {what}"))
}
