//! The leaderboards: one for each game, mode and size of team.

use hordehall_shared::games::GameKind;
use hordehall_shared::protocol::{Board, BoardRow, Label};

use super::{Store, StoreError, now};

const ROWS: i64 = 10;

type ResultColumns = (String, String, String, i64, i64, String, String, i64);

impl Store {
    /// Of equal scores, the earlier keeps its place. A second try with the same `id` adds nothing.
    pub(crate) async fn record(
        &self,
        id: String,
        game: GameKind,
        mode: Label,
        row: BoardRow,
    ) -> Result<(), StoreError> {
        let insert = "INSERT INTO results (game, mode, team_size, id, mode_title, score, note, players, loaded, finished_at)
                      VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10) ON CONFLICT DO NOTHING";
        let prune =
            "DELETE FROM results WHERE game = $1 AND mode = $2 AND team_size = $3 AND id NOT IN
                     (SELECT id FROM results WHERE game = $1 AND mode = $2 AND team_size = $3
                      ORDER BY score DESC, finished_at, id LIMIT $4)";
        self.writer
            .write(move |db| {
                Box::pin(async move {
                    let on_board = |sql| {
                        sqlx::query(sql)
                            .bind(game.id())
                            .bind(mode.id.clone())
                            .bind(row.names.len() as i64)
                    };
                    let query = on_board(insert).bind(id).bind(&mode.text);
                    let query = query
                        .bind(row.score as i64)
                        .bind(&row.note)
                        .bind(row.names.join("\n"));
                    query
                        .bind(i64::from(row.loaded))
                        .bind(now())
                        .execute(&mut *db)
                        .await?;
                    on_board(prune).bind(ROWS).execute(db).await?;
                    Ok(())
                })
            })
            .await
    }

    pub(crate) async fn boards(&self) -> Result<Vec<Board>, StoreError> {
        let select =
            "SELECT game, mode, mode_title, team_size, score, note, players, loaded FROM results
                      ORDER BY game, mode, team_size, score DESC, finished_at, id";
        let results: Vec<ResultColumns> = sqlx::query_as(select).fetch_all(&self.pool).await?;
        let mut boards: Vec<Board> = Vec::new();
        for (game, mode, title, team_size, score, note, players, loaded) in results {
            let row = BoardRow {
                names: players.lines().map(String::from).collect(),
                score: score as u64,
                note,
                loaded: loaded != 0,
            };
            match boards.last_mut() {
                Some(board)
                    if (&board.game.id, &board.mode.id, board.team_size.into())
                        == (&game, &mode, team_size) =>
                {
                    board.rows.push(row);
                }
                _ => boards.push(Board {
                    game: self.game_label(&game),
                    mode: Label::new(mode, title),
                    team_size: team_size as u8,
                    rows: vec![row],
                }),
            }
        }
        boards.extend(self.rating_boards().await?);
        Ok(boards)
    }
}
