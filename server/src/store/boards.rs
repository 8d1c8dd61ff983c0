//! This module keeps the leaderboards. There is one for each game, mode and size of team.

use hordehall_shared::games::GameKind;
use hordehall_shared::protocol::{Board, BoardRow, Label};
use sqlx::any::AnyRow;
use sqlx::{AnyConnection, Row};

use super::error::StoreError;
use super::{SECONDS_PER_DAY, Store, unix_now};
use crate::ids::GameId;

const ROWS_PER_BOARD: i64 = 10;

/// A score is a finished run's row, and the board that it goes on.
#[derive(Clone)]
pub(crate) struct Score {
    pub run: GameId,
    pub mode: Label,
    pub row: BoardRow,
    /// Without this, the row stays until better ones push it out.
    pub days_kept: Option<u16>,
}

/// This is one result, with the columns that say which board it is on.
struct StoredResult {
    game: String,
    mode: Label,
    team_size: i64,
    row: BoardRow,
}

impl StoredResult {
    fn from_row(row: &AnyRow) -> Result<Self, sqlx::Error> {
        let game = row.try_get(0)?;
        let mode_id: String = row.try_get(1)?;
        let mode_title: String = row.try_get(2)?;
        let team_size = row.try_get(3)?;
        let score: i64 = row.try_get(4)?;
        let note = row.try_get(5)?;
        let players: String = row.try_get(6)?;
        let loaded: i64 = row.try_get(7)?;
        Ok(Self {
            game,
            mode: Label::new(mode_id, mode_title),
            team_size,
            row: BoardRow {
                names: players.lines().map(String::from).collect(),
                score: score as u64,
                note,
                loaded: loaded != 0,
            },
        })
    }

    fn belongs_on(&self, board: &Board) -> bool {
        board.game.id == self.game
            && board.mode.id == self.mode.id
            && i64::from(board.team_size) == self.team_size
    }
}

impl Store {
    /// Puts a result on its board. Of equal scores, the earlier keeps its place. A run has one
    /// row, however often it is finished.
    pub(crate) async fn record(&self, game: GameKind, score: Score) -> Result<(), StoreError> {
        self.writer
            .write(move |db| Box::pin(insert_and_prune(db, game, score)))
            .await
    }

    /// Returns the boards of results, and then those of ratings.
    pub(crate) async fn boards(&self) -> Result<Vec<Board>, StoreError> {
        let select = "
            SELECT game, mode, mode_title, team_size, score, note, players, loaded FROM results
            WHERE expires_at = 0 OR expires_at > $1
            ORDER BY game, mode, team_size, score DESC, finished_at, id";
        let query = sqlx::query(select).bind(unix_now());
        let rows = query.fetch_all(&self.read_pool).await?;

        let mut boards: Vec<Board> = Vec::new();
        for row in rows {
            let result = StoredResult::from_row(&row)?;
            match boards.last_mut() {
                Some(board) if result.belongs_on(board) => board.rows.push(result.row),
                _ => boards.push(Board {
                    game: self.game_label(&result.game),
                    mode: result.mode,
                    team_size: result.team_size as u8,
                    rows: vec![result.row],
                }),
            }
        }
        boards.extend(self.rating_boards().await?);
        Ok(boards)
    }
}

/// The better finish of a run counts, but a copy never takes the row from the team that played the
/// run through.
fn replaces(new: &BoardRow, old: &BoardRow) -> bool {
    let has_all_of =
        |row: &BoardRow, other: &BoardRow| other.names.iter().all(|name| row.names.contains(name));
    if new.score > old.score {
        old.loaded || has_all_of(new, old)
    } else {
        old.loaded && !new.loaded && !has_all_of(old, new)
    }
}

async fn insert_and_prune(
    db: &mut AnyConnection,
    game: GameKind,
    score: Score,
) -> Result<(), StoreError> {
    let Score { mode, row, .. } = score;
    let id = score.run.hex();
    let expires_at = score
        .days_kept
        .map_or(0, |days| unix_now() + i64::from(days) * SECONDS_PER_DAY);
    sqlx::query("DELETE FROM results WHERE expires_at BETWEEN 1 AND $1")
        .bind(unix_now())
        .execute(&mut *db)
        .await?;

    let select = "
        SELECT game, mode, mode_title, team_size, score, note, players, loaded FROM results
        WHERE id = $1";
    let earlier = sqlx::query(select)
        .bind(&id)
        .fetch_optional(&mut *db)
        .await?;
    if let Some(earlier) = earlier {
        if !replaces(&row, &StoredResult::from_row(&earlier)?.row) {
            return Ok(());
        }
        let delete = sqlx::query("DELETE FROM results WHERE id = $1").bind(&id);
        delete.execute(&mut *db).await?;
    }

    let team_size = row.names.len() as i64;
    let insert = "
        INSERT INTO results (game, mode, team_size, id, mode_title, score, note, players, loaded,
                             finished_at, expires_at)
        VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)";
    sqlx::query(insert)
        .bind(game.id())
        .bind(&mode.id)
        .bind(team_size)
        .bind(id)
        .bind(&mode.text)
        .bind(row.score as i64)
        .bind(&row.note)
        .bind(row.names.join("\n"))
        .bind(i64::from(row.loaded))
        .bind(unix_now())
        .bind(expires_at)
        .execute(&mut *db)
        .await?;

    let keep_best = "
        DELETE FROM results WHERE game = $1 AND mode = $2 AND team_size = $3 AND id NOT IN
            (SELECT id FROM results WHERE game = $1 AND mode = $2 AND team_size = $3
             ORDER BY score DESC, finished_at, id LIMIT $4)";
    sqlx::query(keep_best)
        .bind(game.id())
        .bind(&mode.id)
        .bind(team_size)
        .bind(ROWS_PER_BOARD)
        .execute(db)
        .await?;
    Ok(())
}
