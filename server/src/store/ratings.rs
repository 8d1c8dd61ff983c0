//! This module keeps each player's rating at each table game, and the bots that they have beaten.

use hordehall_shared::games::GameKind;
use hordehall_shared::names::PlayerName;
use hordehall_shared::protocol::{Board, BoardRow, Label, Record};
use sqlx::AnyConnection;

use super::error::StoreError;
use super::{SECONDS_PER_DAY, Store, find_game, players, unix_now};
use crate::ratings::{self, Entrant, NEWCOMER_RATING, Participant, RatedGame};

const ROWS_PER_BOARD: i64 = 50;
/// A rated game's id is kept this long. No server stays down for so long with a finished game still
/// in its room.
const GAME_ID_KEPT_SECONDS: i64 = 90 * SECONDS_PER_DAY;

impl Store {
    /// Updates the players' ratings. A game that has been rated before changes nothing.
    pub(crate) async fn rate(&self, rated: RatedGame) -> Result<(), StoreError> {
        self.writer
            .write(move |db| Box::pin(rate_once(db, rated)))
            .await
    }

    pub(crate) async fn records(&self, name: &PlayerName) -> Result<Vec<Record>, StoreError> {
        let select =
            "SELECT game, rating, last_change FROM ratings WHERE name_key = $1 ORDER BY game";
        let ratings: Vec<(String, f64, f64)> = sqlx::query_as(select)
            .bind(name.folded())
            .fetch_all(&self.read_pool)
            .await?;
        let select = "SELECT game, bot FROM beaten_bots WHERE name_key = $1 ORDER BY bot";
        let beaten_bots: Vec<(String, String)> = sqlx::query_as(select)
            .bind(name.folded())
            .fetch_all(&self.read_pool)
            .await?;

        let mut records = Vec::new();
        for (game_id, rating, last_change) in ratings {
            let Some(game) = find_game(&self.games, &game_id) else {
                continue;
            };
            let beaten = beaten_bots
                .iter()
                .filter(|(bots_game, _)| *bots_game == game_id)
                .map(|(_, bot)| bot.clone())
                .collect();
            // Both ratings are rounded first, so that the change agrees with the ratings shown.
            let shown = rating.round();
            let shown_before = (rating - last_change).round();
            records.push(Record {
                game: game.into(),
                rating: shown as u32,
                change: (shown - shown_before) as i32,
                beaten,
            });
        }
        Ok(records)
    }

    /// Returns a board for each game at which anyone has a rating.
    pub(super) async fn rating_boards(&self) -> Result<Vec<Board>, StoreError> {
        let mut boards = Vec::new();
        for &game in &self.games {
            let rows = self.best_rated(game).await?;
            if rows.is_empty() {
                continue;
            }
            let title = format!("{} ratings", game.title());
            boards.push(Board {
                game: game.into(),
                mode: Label::new(ratings::board_id(game.id()), title),
                team_size: 0,
                rows,
            });
        }
        Ok(boards)
    }

    async fn best_rated(&self, game: GameKind) -> Result<Vec<BoardRow>, StoreError> {
        let select = "
            SELECT name, rating, won, drawn, lost FROM ratings JOIN players USING (name_key)
            WHERE game = $1 ORDER BY rating DESC, name_key LIMIT $2";
        let players: Vec<(String, f64, i64, i64, i64)> = sqlx::query_as(select)
            .bind(game.id())
            .bind(ROWS_PER_BOARD)
            .fetch_all(&self.read_pool)
            .await?;

        let mut rows = Vec::new();
        for (name, rating, won, drawn, lost) in players {
            rows.push(BoardRow {
                names: vec![name],
                score: rating.round() as u64,
                note: format!("{won} won, {drawn} drawn, {lost} lost"),
                loaded: false,
            });
        }
        Ok(rows)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum PlayerResult {
    Won,
    Drawn,
    Lost,
}

impl PlayerResult {
    fn of(entrant: &Entrant, all: &[Entrant]) -> Self {
        let in_first_place = all.iter().filter(|other| other.place == 0).count();
        if entrant.place > 0 {
            Self::Lost
        } else if in_first_place > 1 {
            Self::Drawn
        } else {
            Self::Won
        }
    }
}

struct RatingUpdate {
    before: f64,
    change: f64,
    result: PlayerResult,
}

async fn rate_once(db: &mut AnyConnection, rated: RatedGame) -> Result<(), StoreError> {
    sqlx::query("DELETE FROM rated_games WHERE rated_at < $1")
        .bind(unix_now() - GAME_ID_KEPT_SECONDS)
        .execute(&mut *db)
        .await?;

    let insert = "INSERT INTO rated_games (id, rated_at) VALUES ($1, $2) ON CONFLICT DO NOTHING";
    let inserted = sqlx::query(insert)
        .bind(rated.id.hex())
        .bind(unix_now())
        .execute(&mut *db)
        .await?;
    if inserted.rows_affected() > 0 {
        update_ratings(db, &rated).await?;
    }
    Ok(())
}

async fn update_ratings(db: &mut AnyConnection, rated: &RatedGame) -> Result<(), sqlx::Error> {
    let game = rated.game;
    let entrants = &rated.entrants;
    let mut before = Vec::new();
    for entrant in entrants {
        before.push(current_rating(db, game, &entrant.who).await?);
    }

    for (index, entrant) in entrants.iter().enumerate() {
        let Participant::Person(name) = &entrant.who else {
            continue;
        };
        if !players::is_known(db, name).await? {
            continue;
        }
        let Some(change) = rated.change(index, &before) else {
            sqlx::query("UPDATE ratings SET last_change = 0 WHERE name_key = $1 AND game = $2")
                .bind(name.folded())
                .bind(game.id())
                .execute(&mut *db)
                .await?;
            continue;
        };
        let update = RatingUpdate {
            before: before[index],
            change,
            result: PlayerResult::of(entrant, entrants),
        };
        write_rating(db, game, name, &update).await?;

        // A bot counts as beaten only in a game for two.
        if update.result == PlayerResult::Won && entrants.len() == 2 {
            note_beaten_bots(db, game, name, entrants).await?;
        }
    }
    Ok(())
}

async fn current_rating(
    db: &mut AnyConnection,
    game: GameKind,
    who: &Participant,
) -> Result<f64, sqlx::Error> {
    let name = match who {
        Participant::Bot { rating, .. } => return Ok(*rating),
        Participant::Person(name) => name,
    };
    let rating = sqlx::query_scalar("SELECT rating FROM ratings WHERE name_key = $1 AND game = $2")
        .bind(name.folded())
        .bind(game.id())
        .fetch_optional(db)
        .await?;
    Ok(rating.unwrap_or(NEWCOMER_RATING))
}

async fn write_rating(
    db: &mut AnyConnection,
    game: GameKind,
    name: &PlayerName,
    update: &RatingUpdate,
) -> Result<(), sqlx::Error> {
    let upsert = "
        INSERT INTO ratings (name_key, game, rating, last_change, won, drawn, lost)
        VALUES ($1, $2, $3, $4, $5, $6, $7)
        ON CONFLICT (name_key, game) DO UPDATE SET rating = $3, last_change = $4,
            won = ratings.won + $5, drawn = ratings.drawn + $6, lost = ratings.lost + $7";
    let one_if = |result: PlayerResult| i64::from(update.result == result);
    sqlx::query(upsert)
        .bind(name.folded())
        .bind(game.id())
        .bind(update.before + update.change)
        .bind(update.change)
        .bind(one_if(PlayerResult::Won))
        .bind(one_if(PlayerResult::Drawn))
        .bind(one_if(PlayerResult::Lost))
        .execute(db)
        .await?;
    Ok(())
}

async fn note_beaten_bots(
    db: &mut AnyConnection,
    game: GameKind,
    winner: &PlayerName,
    entrants: &[Entrant],
) -> Result<(), sqlx::Error> {
    let insert = "
        INSERT INTO beaten_bots (name_key, game, bot) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING";
    for entrant in entrants {
        if let Participant::Bot { id, .. } = &entrant.who {
            sqlx::query(insert)
                .bind(winner.folded())
                .bind(game.id())
                .bind(id)
                .execute(&mut *db)
                .await?;
        }
    }
    Ok(())
}
