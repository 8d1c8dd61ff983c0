//! This module finds all that the store holds of one player, and removes it.

use hordehall_shared::names::PlayerName;
use sqlx::{AnyConnection, AssertSqlSafe};

use super::attachments::delete_unused;
use super::error::StoreError;
use super::{Store, execute_or};
use crate::new_names::REMOVED_NAME;

pub(crate) struct Belongings {
    pub slots: usize,
    pub autosaves: usize,
    pub ratings: usize,
    pub leaderboard_rows: usize,
}

/// This is a row of a leaderboard, as it will be without the player.
struct ResultWithout {
    id: String,
    /// This is `None` if they played alone.
    players: Option<String>,
}

impl Store {
    pub(crate) async fn belongings(&self, player: &PlayerName) -> Result<Belongings, StoreError> {
        // This fails for a name that nobody has used.
        self.key_of(player).await?;

        let slots = self.slots(Some(player)).await?;
        let autosaves = slots.iter().filter(|slot| slot.summary.automatic).count();
        let ratings = self.records(player).await?.len();
        let mut db = self.begin_read().await?;
        let leaderboard_rows = results_without(&mut db, player).await?.len();
        Ok(Belongings {
            slots: slots.len() - autosaves,
            autosaves,
            ratings,
            leaderboard_rows,
        })
    }

    /// Removes a player with all their belongings, which frees their name. A ban on it stays.
    pub(crate) async fn remove_player(&self, player: &PlayerName) -> Result<(), StoreError> {
        let player = player.clone();
        self.writer
            .write(move |db| Box::pin(remove(db, player)))
            .await
    }
}

async fn remove(db: &mut AnyConnection, player: PlayerName) -> Result<(), StoreError> {
    for result in results_without(db, &player).await? {
        let query = match result.players {
            Some(players) => {
                sqlx::query("UPDATE results SET players = $1 WHERE id = $2").bind(players)
            }
            None => sqlx::query("DELETE FROM results WHERE id = $1"),
        };
        query.bind(result.id).execute(&mut *db).await?;
    }

    for rows in [
        "slots WHERE owner_key",
        "ratings WHERE name_key",
        "beaten_bots WHERE name_key",
        "feats WHERE name_key",
        "credited_runs WHERE name_key",
    ] {
        sqlx::query(AssertSqlSafe(format!("DELETE FROM {rows} = $1")))
            .bind(player.folded())
            .execute(&mut *db)
            .await?;
    }
    delete_unused(db).await?;

    let delete =
        sqlx::query("DELETE FROM players WHERE name_key = $1").bind(player.folded().to_owned());
    execute_or(db, delete, StoreError::NoSuchPlayer(player.to_string())).await
}

/// Finds the rows of the leaderboards that name a player.
async fn results_without(
    db: &mut AnyConnection,
    player: &PlayerName,
) -> Result<Vec<ResultWithout>, sqlx::Error> {
    let rows: Vec<(String, String)> = sqlx::query_as("SELECT id, players FROM results")
        .fetch_all(db)
        .await?;
    let is_player = |name: &str| name.parse().as_ref() == Ok(player);

    let mut results = Vec::new();
    for (id, players) in rows {
        let mut names: Vec<&str> = players.lines().collect();
        let Some(place) = names.iter().position(|name| is_player(name)) else {
            continue;
        };
        names[place] = REMOVED_NAME;
        let players = (names.len() > 1).then(|| names.join("\n"));
        results.push(ResultWithout { id, players });
    }
    Ok(results)
}
