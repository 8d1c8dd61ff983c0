//! This module holds the requests that all of the lab's clients make of a live server.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Context;
use directories::ProjectDirs;
use hordehall_link::{Keys, Link, LinkError, State};
use hordehall_shared::protocol::ClientMessage;
use tokio::time::timeout;

const ANSWER_TIMEOUT: Duration = Duration::from_secs(30);

/// Opens the keys in the folder that was named, or else in the usual one.
pub(crate) fn open_keys(folder: Option<PathBuf>) -> anyhow::Result<Keys> {
    let folder = folder
        .or_else(usual_data_folder)
        .context("This account has no home folder, so give --data.")?;
    Ok(Keys::open(&folder)?)
}

fn usual_data_folder() -> Option<PathBuf> {
    let folders = ProjectDirs::from("", "", "hordehall")?;
    Some(folders.data_local_dir().into())
}

/// Sends a request that leads into a room, and returns the room's code.
pub(crate) async fn enter(link: &Link, request: ClientMessage) -> anyhow::Result<String> {
    link.send(request);
    let room_code = |state: &State| state.room.as_ref().map(|room| room.code.clone());
    answer(link.until(room_code)).await
}

/// Leaves on purpose, which closes the room at once. A dropped connection would be waited for.
pub(crate) async fn leave(link: &Link) {
    link.send(ClientMessage::LeaveRoom);
    let has_left = |state: &State| state.room.is_none().then_some(());
    // The report is complete, so a server that has gone by now changes nothing.
    let _ = answer(link.until(has_left)).await;
}

/// Waits for one answer from the server, but not for ever.
pub(crate) async fn answer<T>(
    wait: impl Future<Output = Result<T, LinkError>>,
) -> anyhow::Result<T> {
    let answer = timeout(ANSWER_TIMEOUT, wait)
        .await
        .context("The server has stopped answering.")?;
    Ok(answer?)
}
