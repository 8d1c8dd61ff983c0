//! These commands copy and restore a whole store, and need no running server.

use std::path::{Path, PathBuf};

use anyhow::anyhow;
use hordehall_server::folder::DataFolder;
use hordehall_server::store::{CopiedRows, Database, Store, StoreError, StoreManager};
use hordehall_server::{Limits, built_in_games, carry_key};
use hordehall_shared::text::count;

#[tokio::main(flavor = "current_thread")]
pub(super) async fn back_up(
    database: Database,
    limits: Limits,
    file: &Path,
) -> anyhow::Result<String> {
    let games = built_in_games()?;
    let store = Store::open_read_only(database, limits, games.kinds()).await?;
    let outcome = store.back_up(file).await;
    store.close().await;
    outcome?;
    Ok(format!("The database is copied to {}.", file.display()))
}

#[tokio::main(flavor = "current_thread")]
pub(super) async fn restore(manager: &StoreManager, file: &Path) -> anyhow::Result<String> {
    let restored = format!("The database is restored from {}.", file.display());
    match manager.restore(file).await? {
        Some(replaced) => Ok(format!(
            "{restored} The one that it replaces is kept as {}.",
            replaced.file.display()
        )),
        None => Ok(restored),
    }
}

/// Takes a database's URL, a SQLite file or a data folder.
pub(super) fn parse_database(typed: &str) -> anyhow::Result<Database> {
    if typed.contains("://") || typed.starts_with("sqlite:") {
        return Ok(typed.parse()?);
    }

    let path = PathBuf::from(typed);
    let ends_in_db = path
        .extension()
        .is_some_and(|ending| ending.eq_ignore_ascii_case("db"));
    if path.is_file() || ends_in_db {
        return Ok(Database::Sqlite(path));
    }

    let folder = DataFolder::new(Some(path))?;
    Ok(Database::from(&folder))
}

#[tokio::main(flavor = "current_thread")]
pub(super) async fn copy_store(
    from: Database,
    to: Database,
    limits: Limits,
) -> anyhow::Result<String> {
    let games = built_in_games()?;
    let source = Store::open_sound(from.clone(), limits, games.kinds()).await?;
    // Opening it for writing would migrate a store that is in use.
    if let Ok(target) = Store::open_read_only(to.clone(), limits, games.kinds()).await {
        let is_in_use = target.has_players().await;
        target.close().await;
        if is_in_use? {
            return Err(StoreError::NotEmpty(to.to_string()).into());
        }
    }
    let copy = Store::open(to.clone(), limits, games.kinds()).await?;
    let outcome = copy_with_key(&source, &copy).await;
    source.close().await;
    copy.close().await;

    let copied = outcome?;
    let players = count(copied.rows_in("players"), "player");
    let slots = count(copied.rows_in("slots"), "saved game");
    let rooms = count(copied.rows_in("rooms"), "open room");
    Ok(format!(
        "{from} is copied to {to}, with {players}, {slots} and {rooms}. The original is as it was."
    ))
}

async fn copy_with_key(source: &Store, copy: &Store) -> anyhow::Result<CopiedRows> {
    let copied = source.copy_into(copy).await?;
    let carried = carry_key(source, copy).await;
    carried.map_err(|error| anyhow!("All is copied but the server's key. {error}"))?;
    Ok(copied)
}
