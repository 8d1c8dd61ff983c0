//! What the lab's clients of a live server share.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Context;
use hordehall_link::{Keys, Link, LinkError};
use hordehall_shared::protocol::{ClientMessage, Vitals};
use tokio::time::timeout;

/// For any one answer from the server.
const PATIENCE: Duration = Duration::from_secs(30);

/// In the folder that was named, or else the usual one.
pub(crate) fn open_keys(folder: Option<PathBuf>) -> anyhow::Result<Keys> {
    let usual = || {
        Some(
            directories::ProjectDirs::from("", "", "hordehall")?
                .data_local_dir()
                .into(),
        )
    };
    let folder = folder
        .or_else(usual)
        .context("This account has no home folder, so give --data.")?;
    Ok(Keys::open(&folder)?)
}

pub(crate) async fn vitals(link: &Link) -> anyhow::Result<Vitals> {
    let before = link.state().vitals;
    link.send(ClientMessage::AskVitals);
    answer(link.until(|state| Some(state.vitals.filter(|&now| Some(now) != before)?.0))).await
}

/// Sends a request that leads into a room, and returns the room's code.
pub(crate) async fn enter(link: &Link, request: ClientMessage) -> anyhow::Result<String> {
    link.send(request);
    answer(link.until(|state| Some(state.room.as_ref()?.code.clone()))).await
}

/// Leaving on purpose closes the room at once, where a dropped connection would be waited for.
pub(crate) async fn leave(link: &Link) {
    link.send(ClientMessage::LeaveRoom);
    // The report is complete, so a server that has gone by now changes nothing.
    let _ = answer(link.until(|state| state.room.is_none().then_some(()))).await;
}

pub(crate) async fn answer<T>(
    wait: impl Future<Output = Result<T, LinkError>>,
) -> anyhow::Result<T> {
    Ok(timeout(PATIENCE, wait)
        .await
        .context("The server has stopped answering.")??)
}
