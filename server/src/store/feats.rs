//! This module keeps what each player has done in each game, which their unlocks follow from.

use std::collections::BTreeMap;

use hordehall_shared::games::{Count, Counts, GameKind};
use hordehall_shared::names::PlayerName;
use sqlx::AnyConnection;

use super::error::StoreError;
use super::{Store, players, unix_now};
use crate::ids::GameId;

/// The store remembers this many of a player's runs as credited.
const RUNS_REMEMBERED: i64 = 500;
/// A player has no more counts than this, and no key is longer than this.
const MAX_FEATS: i64 = 2000;
const MAX_KEY_BYTES: usize = 100;

/// Each game's counts are under its id.
pub(crate) type CountsByGame = BTreeMap<String, Counts>;

/// This says how a count joins the one that is stored.
#[derive(Clone, Copy)]
enum Merge {
    Add,
    KeepGreater,
}

impl Store {
    pub(crate) async fn counts(&self, name: &PlayerName) -> Result<CountsByGame, StoreError> {
        let mut db = self.read_pool.acquire().await?;
        if !self.has_table(&mut db, "feats").await? {
            return Ok(CountsByGame::new());
        }
        read_counts(&mut db, name).await
    }

    /// Adds a run's feats to a player's. If the run has been credited before, it only raises those
    /// counts that it alone exceeds.
    pub(crate) async fn credit(
        &self,
        name: PlayerName,
        game: GameKind,
        run: GameId,
        feats: BTreeMap<String, u64>,
    ) -> Result<(), StoreError> {
        self.writer
            .write(move |db| Box::pin(credit(db, name, game, run, feats)))
            .await
    }

    /// Takes in counts from another server. Doing so twice adds nothing.
    pub(crate) async fn import_counts(
        &self,
        name: PlayerName,
        games: CountsByGame,
    ) -> Result<(), StoreError> {
        self.writer
            .write(move |db| Box::pin(import(db, name, games)))
            .await
    }
}

async fn import(
    db: &mut AnyConnection,
    name: PlayerName,
    games: CountsByGame,
) -> Result<(), StoreError> {
    for (game, counts) in games {
        merge(db, &name, &game, counts, Merge::KeepGreater).await?;
    }
    Ok(())
}

async fn credit(
    db: &mut AnyConnection,
    name: PlayerName,
    game: GameKind,
    run: GameId,
    feats: BTreeMap<String, u64>,
) -> Result<(), StoreError> {
    if !players::is_known(db, &name).await? {
        return Ok(());
    }
    let how = if note_run(db, &name, run).await? {
        Merge::Add
    } else {
        Merge::KeepGreater
    };
    let counts = feats
        .into_iter()
        .map(|(key, best)| (key, Count { total: best, best }));
    merge(db, &name, game.id(), counts.collect(), how).await
}

/// Returns whether the run is new to this player.
async fn note_run(db: &mut AnyConnection, name: &PlayerName, run: GameId) -> sqlx::Result<bool> {
    let forget_oldest = "
        DELETE FROM credited_runs WHERE name_key = $1 AND run NOT IN
            (SELECT run FROM credited_runs WHERE name_key = $1 ORDER BY credited_at DESC LIMIT $2)";
    let query = sqlx::query(forget_oldest).bind(name.folded());
    query.bind(RUNS_REMEMBERED).execute(&mut *db).await?;

    let insert = "
        INSERT INTO credited_runs (name_key, run, credited_at) VALUES ($1, $2, $3)
        ON CONFLICT DO NOTHING";
    let query = sqlx::query(insert).bind(name.folded()).bind(run.hex());
    let inserted = query.bind(unix_now()).execute(db).await?;
    Ok(inserted.rows_affected() > 0)
}

async fn read_counts(
    db: &mut AnyConnection,
    name: &PlayerName,
) -> Result<CountsByGame, StoreError> {
    let select = "SELECT game, feat, total, best FROM feats WHERE name_key = $1";
    let query = sqlx::query_as(select).bind(name.folded());
    let rows: Vec<(String, String, i64, i64)> = query.fetch_all(db).await?;

    let mut games = CountsByGame::new();
    for (game, feat, total, best) in rows {
        let count = Count {
            total: total as u64,
            best: best as u64,
        };
        games.entry(game).or_default().insert(feat, count);
    }
    Ok(games)
}

async fn merge(
    db: &mut AnyConnection,
    name: &PlayerName,
    game: &str,
    counts: Counts,
    how: Merge,
) -> Result<(), StoreError> {
    let mut games = read_counts(db, name).await?;
    let mut room = MAX_FEATS - games.values().map(Counts::len).sum::<usize>() as i64;
    let of_game = games.remove(game).unwrap_or_default();

    for (key, count) in counts {
        let stored = of_game.get(&key);
        if stored.is_none() {
            if room <= 0 || !is_storable(game) || !is_storable(&key) {
                continue;
            }
            room -= 1;
        }
        let old_total = stored.map_or(0, |old| old.total as i64);
        let old_best = stored.map_or(0, |old| old.best as i64);
        let in_range = |number: u64| i64::try_from(number).unwrap_or(i64::MAX);
        let total = match how {
            Merge::Add => old_total.saturating_add(in_range(count.total)),
            Merge::KeepGreater => old_total.max(in_range(count.total)),
        };

        let upsert = "
            INSERT INTO feats (name_key, game, feat, total, best) VALUES ($1, $2, $3, $4, $5)
            ON CONFLICT (name_key, game, feat) DO UPDATE SET total = $4, best = $5";
        sqlx::query(upsert)
            .bind(name.folded())
            .bind(game)
            .bind(key)
            .bind(total)
            .bind(old_best.max(in_range(count.best)))
            .execute(&mut *db)
            .await?;
    }
    Ok(())
}

/// Keys may come from an imported file, or from the tuning of an imported save.
fn is_storable(key: &str) -> bool {
    key.len() <= MAX_KEY_BYTES && !key.contains(char::is_control)
}
