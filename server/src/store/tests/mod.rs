//! These tests run the store on real databases. This file holds what they share.

/// Runs each of the named functions as two tests, on a new store in each kind of database.
macro_rules! on_both {
    ($($test:ident),* $(,)?) => {$(
        mod $test {
            use super::*;

            #[tokio::test]
            async fn on_sqlite() {
                let root = TempDir::new().unwrap();
                let store = with_ada_and_bo(sqlite(&root)).await;
                $test(&store).await;
            }

            #[tokio::test]
            #[ignore = "needs PostgreSQL"]
            async fn on_postgres() {
                let store = with_ada_and_bo(postgres().await).await;
                $test(&store).await;
            }
        }
    )*};
}

mod backups;
mod databases;
mod feats;
mod hall;
mod limits;
mod players;
mod saves;

use hordehall_shared::chess::Chess;
use hordehall_shared::names::{Name, RoomCode};
use hordehall_shared::protocol::{BoardRow, Label};
use hordehall_shared::survivor;
use hordehall_shared::table::Table;
use sqlx::{AssertSqlSafe, Connection, PgConnection};
use tempfile::TempDir;

use super::save::tests::{GAMES, sample, unpack};
use super::*;
use crate::address::ClientAddress;
use crate::ids::GameId;
use crate::ratings::{Entrant, Part, Participant, RatedGame};

const ADAS_KEY: [u8; 32] = [1; 32];
const BOS_KEY: [u8; 32] = [2; 32];
const HERE: Claimant = Claimant::Player(ClientAddress::THIS_COMPUTER);

fn code(typed: &str) -> RoomCode {
    typed.parse().unwrap()
}

fn name<const MAX: usize>(typed: &str) -> Name<MAX> {
    typed.parse().unwrap()
}

/// Names a file in a folder whose name would trip up a careless URL.
fn sqlite(root: &TempDir) -> Database {
    Database::Sqlite(root.path().join("my dätä %41 #1 &=/hordehall.db"))
}

/// Creates a database on the throwaway server.
async fn postgres() -> Database {
    let server =
        std::env::var("HORDEHALL_TEST_POSTGRES").expect("./check starts PostgreSQL and names it");
    let url = format!("{server}/postgres");
    let mut db = PgConnection::connect(&url).await.unwrap();

    let name = format!("test_{}", new_id());
    let create = AssertSqlSafe(format!("CREATE DATABASE {name}"));
    sqlx::raw_sql(create).execute(&mut db).await.unwrap();
    format!("{server}/{name}").parse().unwrap()
}

async fn open(database: Database) -> Result<Store, StoreError> {
    Store::open(database, Limits::default(), GAMES.into()).await
}

async fn with_ada_and_bo(database: Database) -> Store {
    let store = open(database).await.unwrap();
    for (player, key) in [("Ada", ADAS_KEY), ("Bo", BOS_KEY)] {
        let claimed = store.claim_name(&name(player), key, HERE).await.unwrap();
        assert!(claimed.is_some());
    }
    store
}

async fn execute(store: &Store, sql: &str) {
    sqlx::raw_sql(AssertSqlSafe(sql))
        .execute(&store.read_pool)
        .await
        .unwrap();
}

async fn count(store: &Store, select: &'static str) -> i64 {
    let query = sqlx::query_scalar(select);
    query.fetch_one(&store.read_pool).await.unwrap()
}

async fn add_slot(store: &Store, owner: &str, slot: &str, save: PackedSave) {
    let saved = store
        .save_slot(&name(owner), &name(slot), save, false)
        .await;
    saved.unwrap();
}

async fn autosave(store: &Store, room: RoomCode, save: PackedSave) {
    store.save_room(room, save, None).await.unwrap();
}

fn left_by(room: RoomCode, save: PackedSave) -> PlayerAutosave {
    PlayerAutosave {
        code: room,
        sitting: GameId::random(),
        save: save.into(),
        bystanders: Vec::new(),
    }
}

/// Returns the number that [`sample`] put into the slot's save.
async fn slot_state(store: &Store, owner: &str, slot: &str) -> Result<u32, StoreError> {
    let packed = store.read_slot(&name(owner), &name(slot)).await?;
    Ok(unpack(&packed).unwrap().state().unwrap())
}

async fn room_state(store: &Store, room: RoomCode) -> u32 {
    let packed = store.read_room(room).await.unwrap();
    unpack(&packed).unwrap().state().unwrap()
}

async fn record(store: &Store, run: GameId, row: BoardRow) {
    let score = Score {
        run,
        mode: Label::new("m", "M"),
        row,
        days_kept: None,
    };
    store.record(survivor::GAME, score).await.unwrap();
}

async fn credit_kills(store: &Store, player: &str, run: GameId, kills: u64) {
    let feats = [("kills".to_owned(), kills)].into();
    let credited = store.credit(name(player), survivor::GAME, run, feats);
    credited.await.unwrap();
}

fn ada_beats(loser: Participant) -> RatedGame {
    let winner = Entrant {
        who: Participant::Person(name("Ada")),
        place: 0,
        part: Part::Played,
        key: None,
    };
    let loser = Entrant {
        who: loser,
        place: 1,
        ..winner.clone()
    };
    RatedGame {
        game: Chess::GAME,
        id: GameId::random(),
        entrants: vec![winner, loser],
    }
}

fn bot(id: &str, rating: f64) -> Participant {
    Participant::Bot {
        id: id.into(),
        rating,
    }
}
