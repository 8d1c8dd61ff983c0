//! Each player's rating at each table game, and the bots that they have beaten.

use hordehall_shared::names::PlayerName;
use hordehall_shared::protocol::{Board, BoardRow, Label, Record};
use sqlx::AnyConnection;

use super::{Store, StoreError, find_game, now};
use crate::ratings::{self, Entrant, NEWCOMER_RATING, Participant, Placing, RatedGame};

const ROWS: i64 = 50;
/// In seconds. No server stays down for so long with a finished game still in its room.
const GAMES_REMEMBERED_FOR: i64 = 90 * 24 * 60 * 60;

impl Store {
    /// A game that has been rated before changes nothing.
    pub(crate) async fn rate(&self, rated: RatedGame) -> Result<(), StoreError> {
        self.writer
            .write(move |db| {
                Box::pin(async move {
                    let forget = sqlx::query("DELETE FROM rated_games WHERE rated_at < $1");
                    forget.bind(now() - GAMES_REMEMBERED_FOR).execute(&mut *db).await?;
                    let note = sqlx::query(
                        "INSERT INTO rated_games (id, rated_at) VALUES ($1, $2) ON CONFLICT DO NOTHING",
                    );
                    if note.bind(rated.id.hex()).bind(now()).execute(&mut *db).await?.rows_affected() > 0 {
                        apply(db, &rated).await?;
                    }
                    Ok(())
                })
            })
            .await
    }

    pub(crate) async fn records(&self, name: &PlayerName) -> Result<Vec<Record>, StoreError> {
        let ratings = sqlx::query_as(
            "SELECT game, rating, last_change FROM ratings WHERE name_key = $1 ORDER BY game",
        );
        let ratings: Vec<(String, f64, f64)> =
            ratings.bind(name.folded()).fetch_all(&self.pool).await?;
        let beaten =
            sqlx::query_as("SELECT game, bot FROM beaten_bots WHERE name_key = $1 ORDER BY bot");
        let beaten: Vec<(String, String)> =
            beaten.bind(name.folded()).fetch_all(&self.pool).await?;
        let record = |(game, rating, change): (String, f64, f64)| {
            Some(Record {
                beaten: beaten
                    .iter()
                    .filter(|(of, _)| *of == game)
                    .map(|(_, bot)| bot.clone())
                    .collect(),
                game: find_game(&self.games, &game)?.into(),
                rating: rating.round() as u32,
                change: (rating.round() - (rating - change).round()) as i32,
            })
        };
        Ok(ratings.into_iter().filter_map(record).collect())
    }

    pub(super) async fn rating_boards(&self) -> Result<Vec<Board>, StoreError> {
        let select =
            "SELECT name, rating, won, drawn, lost FROM ratings JOIN players USING (name_key)
                      WHERE game = $1 ORDER BY rating DESC, name_key LIMIT $2";
        let row = |(name, rating, won, drawn, lost): (String, f64, i64, i64, i64)| BoardRow {
            names: vec![name],
            score: rating.round() as u64,
            note: format!("{won} won, {drawn} drawn, {lost} lost"),
            loaded: false,
        };
        let mut boards = Vec::new();
        for &game in &self.games {
            let rows: Vec<BoardRow> = sqlx::query_as(select)
                .bind(game.id())
                .bind(ROWS)
                .fetch_all(&self.pool)
                .await?
                .into_iter()
                .map(row)
                .collect();
            let mode = Label::new(
                ratings::board_id(game.id()),
                format!("{} ratings", game.title()),
            );
            boards.extend((!rows.is_empty()).then(|| Board {
                game: game.into(),
                mode,
                team_size: 0,
                rows,
            }));
        }
        Ok(boards)
    }
}

async fn apply(
    db: &mut AnyConnection,
    RatedGame { game, entrants, .. }: &RatedGame,
) -> Result<(), sqlx::Error> {
    let mut before = Vec::new();
    for Entrant { who, place } in entrants {
        let rating = match who {
            Participant::Bot { rating, .. } => *rating,
            Participant::Person(name) => {
                let select = sqlx::query_scalar(
                    "SELECT rating FROM ratings WHERE name_key = $1 AND game = $2",
                );
                select
                    .bind(name.folded())
                    .bind(game.id())
                    .fetch_optional(&mut *db)
                    .await?
                    .unwrap_or(NEWCOMER_RATING)
            }
        };
        before.push(Placing {
            rating,
            place: *place,
        });
    }

    let upsert = "INSERT INTO ratings (name_key, game, rating, last_change, won, drawn, lost) VALUES ($1, $2, $3, $4, $5, $6, $7)
                  ON CONFLICT (name_key, game) DO UPDATE SET rating = $3, last_change = $4,
                  won = ratings.won + $5, drawn = ratings.drawn + $6, lost = ratings.lost + $7";
    let is_shared = entrants.iter().filter(|entrant| entrant.place == 0).count() > 1;
    for ((Entrant { who, place }, &Placing { rating, .. }), change) in
        entrants.iter().zip(&before).zip(ratings::changes(&before))
    {
        let Participant::Person(name) = who else {
            continue;
        };
        let [won, drawn, lost] = [
            *place == 0 && !is_shared,
            *place == 0 && is_shared,
            *place > 0,
        ]
        .map(i64::from);
        let query = sqlx::query(upsert)
            .bind(name.folded())
            .bind(game.id())
            .bind(rating + change)
            .bind(change);
        query
            .bind(won)
            .bind(drawn)
            .bind(lost)
            .execute(&mut *db)
            .await?;

        for other in entrants.iter().filter(|_| won == 1 && entrants.len() == 2) {
            let Participant::Bot { id, .. } = &other.who else {
                continue;
            };
            let insert = sqlx::query(
                "INSERT INTO beaten_bots (name_key, game, bot) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
            );
            insert
                .bind(name.folded())
                .bind(game.id())
                .bind(id)
                .execute(&mut *db)
                .await?;
        }
    }
    Ok(())
}
