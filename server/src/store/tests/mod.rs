mod hall;

use hordehall_shared::games::GameKind;
use hordehall_shared::names::{Name, PlayerName, RoomCode};
use hordehall_shared::protocol::{BoardRow, Label};
use sqlx::Connection;
use tempfile::TempDir;

use super::document::tests::{GAMES, sample};
use super::*;
use crate::address::ClientAddress;
use crate::ids::GameId;
use crate::ratings::{Entrant, Participant, RatedGame};

fn code(typed: &str) -> RoomCode {
    typed.parse().unwrap()
}

fn name<const MAX: usize>(typed: &str) -> Name<MAX> {
    typed.parse().unwrap()
}

/// In a folder whose name would trip up a careless URL.
fn sqlite(root: &TempDir) -> Database {
    Database::Sqlite(root.path().join("my dätä %41 #1 &=/hordehall.db"))
}

/// A new database on the throwaway server.
async fn postgres() -> Database {
    let server =
        std::env::var("HORDEHALL_TEST_POSTGRES").expect("./check starts PostgreSQL and names it");
    let name = format!("test_{}", new_id());
    let mut db = sqlx::PgConnection::connect(&format!("{server}/postgres"))
        .await
        .unwrap();
    sqlx::raw_sql(sqlx::AssertSqlSafe(format!("CREATE DATABASE {name}")))
        .execute(&mut db)
        .await
        .unwrap();
    format!("{server}/{name}").parse().unwrap()
}

async fn with_ada_and_bo(database: Database) -> Store {
    let store = Store::open(database, Limits::default(), GAMES.into())
        .await
        .unwrap();
    for (player, key) in [("Ada", 1), ("Bo", 2)] {
        store
            .claim_name(&name(player), [key; 32])
            .await
            .unwrap()
            .unwrap();
    }
    store
}

macro_rules! on_both {
    ($($test:ident),* $(,)?) => {$(
        mod $test {
            use super::*;

            #[tokio::test]
            async fn on_sqlite() {
                let root = TempDir::new().unwrap();
                $test(&with_ada_and_bo(sqlite(&root)).await).await;
            }

            #[tokio::test]
            #[ignore = "needs PostgreSQL"]
            async fn on_postgres() {
                $test(&with_ada_and_bo(postgres().await).await).await;
            }
        }
    )*};
}

on_both!(
    a_name_belongs_to_its_first_key_however_it_is_spelled,
    a_slot_is_overwritten_only_on_request,
    nobody_reaches_another_players_slot,
    renaming_never_replaces_another_slot_and_any_name_is_just_text,
    an_attachment_is_kept_once_and_for_as_long_as_a_slot_needs_it,
    a_refused_write_does_not_undo_the_others_in_its_batch,
    a_board_keeps_its_ten_best_and_each_team_size_has_its_own,
    a_ban_follows_the_key_until_it_is_lifted,
    a_game_is_rated_once,
    a_rooms_autosave_follows_its_attachments_and_ends_as_a_slot,
    a_copy_holds_everything_and_needs_an_empty_store,
);

async fn state(store: &Store, owner: &str, slot: &str) -> Result<u32, StoreError> {
    Ok(store
        .read_slot(&name(owner), &name(slot))
        .await?
        .unpack(Limits::default(), &GAMES)
        .unwrap()
        .state()
        .unwrap())
}

async fn slot_names(store: &Store, owner: &str) -> Vec<String> {
    let slots = store.slots(Some(&name(owner))).await.unwrap();
    slots.into_iter().map(|slot| slot.summary.name).collect()
}

async fn attachment_count(store: &Store) -> i64 {
    sqlx::query_scalar("SELECT COUNT(*) FROM attachments")
        .fetch_one(&store.pool)
        .await
        .unwrap()
}

async fn a_name_belongs_to_its_first_key_however_it_is_spelled(store: &Store) {
    let again: Option<PlayerName> = store.claim_name(&name(" ADA "), [1; 32]).await.unwrap();
    assert_eq!(again.unwrap().as_str(), "Ada");
    assert_eq!(store.claim_name(&name("ada"), [2; 32]).await.unwrap(), None);
}

async fn a_slot_is_overwritten_only_on_request(store: &Store) {
    store
        .save_slot(&name("Ada"), &name("Run"), sample(1, &[]), false)
        .await
        .unwrap();
    let refused = store
        .save_slot(&name("Ada"), &name("RUN"), sample(2, &[]), false)
        .await;
    assert!(matches!(refused, Err(StoreError::SlotExists(_))));
    assert_eq!(state(store, "Ada", "run").await.unwrap(), 1);
    store
        .save_slot(&name("Ada"), &name("Run"), sample(3, &[]), true)
        .await
        .unwrap();
    assert_eq!(state(store, "Ada", "run").await.unwrap(), 3);
    assert_eq!(slot_names(store, "Ada").await, ["Run"]);
}

async fn nobody_reaches_another_players_slot(store: &Store) {
    let bo = name("Bo");
    let run = name("Run");
    store
        .save_slot(&name("Ada"), &run, sample(1, &[]), false)
        .await
        .unwrap();
    assert!(slot_names(store, "Bo").await.is_empty());
    assert!(matches!(
        state(store, "Bo", "Run").await,
        Err(StoreError::NoSuchSlot(_))
    ));
    assert!(matches!(
        store.delete_slot(&bo, &run).await,
        Err(StoreError::NoSuchSlot(_))
    ));
    assert!(matches!(
        store.rename_slot(&bo, &run, &name("Mine")).await,
        Err(StoreError::NoSuchSlot(_))
    ));
    store
        .save_slot(&bo, &run, sample(2, &[]), true)
        .await
        .unwrap();
    assert_eq!(state(store, "Ada", "Run").await.unwrap(), 1);
}

async fn renaming_never_replaces_another_slot_and_any_name_is_just_text(store: &Store) {
    let ada = name("Ada");
    let odd = "../x'; DROP TABLE slots; --";
    store
        .save_slot(&ada, &name("a"), sample(1, &[]), false)
        .await
        .unwrap();
    store
        .save_slot(&ada, &name("b"), sample(2, &[]), false)
        .await
        .unwrap();
    assert!(matches!(
        store.rename_slot(&ada, &name("a"), &name("B")).await,
        Err(StoreError::SlotExists(_))
    ));
    store
        .rename_slot(&ada, &name("b"), &name("B"))
        .await
        .unwrap();
    store
        .rename_slot(&ada, &name("a"), &name(odd))
        .await
        .unwrap();
    let mut names = slot_names(store, "Ada").await;
    names.sort();
    assert_eq!(names, [odd, "B"]);
    assert_eq!(state(store, "Ada", odd).await.unwrap(), 1);
}

async fn an_attachment_is_kept_once_and_for_as_long_as_a_slot_needs_it(store: &Store) {
    let ada = name("Ada");
    store
        .save_slot(&ada, &name("a"), sample(1, &["tuning", "meadow"]), false)
        .await
        .unwrap();
    store
        .save_slot(&ada, &name("b"), sample(2, &["tuning", "keep"]), false)
        .await
        .unwrap();
    assert_eq!(attachment_count(store).await, 3);
    store.delete_slot(&ada, &name("a")).await.unwrap();
    assert_eq!(attachment_count(store).await, 2);
    assert_eq!(state(store, "Ada", "b").await.unwrap(), 2);
}

async fn a_refused_write_does_not_undo_the_others_in_its_batch(store: &Store) {
    let ada = name("Ada");
    let slots = ["a", "a", "b"].map(name);
    let saves = (1..)
        .zip(&slots)
        .map(|(state, slot)| store.save_slot(&ada, slot, sample(state, &[]), false));
    let outcomes = futures_util::future::join_all(saves).await;
    assert_eq!(
        outcomes.iter().map(Result::is_ok).collect::<Vec<_>>(),
        [true, false, true]
    );
    assert_eq!(
        (
            state(store, "Ada", "a").await.unwrap(),
            state(store, "Ada", "b").await.unwrap()
        ),
        (1, 3)
    );
}

#[tokio::test]
async fn a_database_from_a_newer_release_is_refused() {
    let root = TempDir::new().unwrap();
    let store = with_ada_and_bo(sqlite(&root)).await;
    let later =
        "INSERT INTO _sqlx_migrations VALUES (9999, 'later', CURRENT_TIMESTAMP, TRUE, x'00', 0)";
    sqlx::query(later).execute(&store.pool).await.unwrap();
    store.close().await;
    assert!(matches!(
        Store::open(sqlite(&root), Limits::default(), GAMES.into()).await,
        Err(StoreError::TooNew(_))
    ));
}

async fn a_board_keeps_its_ten_best_and_each_team_size_has_its_own(store: &Store) {
    for (team, score) in (0..15).map(|nth| (1, nth * 7 % 15)).chain([(2, 1)]) {
        let row = BoardRow {
            names: vec!["'); --".into(); team],
            score,
            note: String::new(),
            loaded: false,
        };
        // The second is a retry, after an answer that was lost.
        for row in [row.clone(), row] {
            store
                .record(
                    format!("{team} {score}"),
                    GameKind::Survivor,
                    Label::new("m", "M"),
                    row,
                )
                .await
                .unwrap();
        }
    }
    let scores: Vec<Vec<u64>> = store
        .boards()
        .await
        .unwrap()
        .iter()
        .map(|board| board.rows.iter().map(|row| row.score).collect())
        .collect();
    assert_eq!(scores, [(5..15).rev().collect(), vec![1]]);
}

async fn a_ban_follows_the_key_until_it_is_lifted(store: &Store) {
    let ada = Banned::Player(name("Ada"));
    let here = ClientAddress::THIS_COMPUTER;
    store.ban(&ada, "rude").await.unwrap();
    assert_eq!(
        store
            .ban_on(&name("Ada again"), [1; 32], here)
            .await
            .unwrap()
            .as_deref(),
        Some("rude")
    );
    assert_eq!(
        store.ban_on(&name("Bo"), [2; 32], here).await.unwrap(),
        None
    );
    assert_eq!(store.bans().await.unwrap()[0].who, "Ada");
    store.unban(&ada).await.unwrap();
    assert_eq!(
        store.ban_on(&name("Ada"), [1; 32], here).await.unwrap(),
        None
    );
}

fn ada_beats(loser: Participant) -> RatedGame {
    let entrants = vec![
        Entrant {
            who: Participant::Person(name("Ada")),
            place: 0,
        },
        Entrant {
            who: loser,
            place: 1,
        },
    ];
    RatedGame {
        game: GameKind::Chess,
        id: GameId::random(),
        entrants,
    }
}

async fn a_game_is_rated_once(store: &Store) {
    let game = ada_beats(Participant::Person(name("Bo")));
    for rated in [
        game.clone(),
        game,
        ada_beats(Participant::Bot {
            id: "level3".into(),
            rating: 1216.0,
        }),
    ] {
        store.rate(rated).await.unwrap();
    }
    let record = store.records(&name("Ada")).await.unwrap().remove(0);
    assert_eq!(
        (record.rating, record.beaten),
        (1232, vec!["level3".into()])
    );
    let board = store.boards().await.unwrap().remove(0);
    assert_eq!(
        board.rows.iter().map(|row| row.score).collect::<Vec<_>>(),
        [1232, 1184]
    );
}

async fn room_state(store: &Store, room: RoomCode) -> u32 {
    store
        .read_room(room)
        .await
        .unwrap()
        .unpack(Limits::default(), &GAMES)
        .unwrap()
        .state()
        .unwrap()
}

async fn a_rooms_autosave_follows_its_attachments_and_ends_as_a_slot(store: &Store) {
    let room = code("KTPW");
    for (step, map) in [(1, "meadow"), (2, "meadow"), (3, "keep")] {
        store
            .save_room(room, sample(step, &["tuning", map]), None)
            .await
            .unwrap();
        assert_eq!(room_state(store, room).await, step);
    }
    store
        .close_room(
            room,
            None,
            Some((vec![name("Ada"), name("Stranger")], sample(4, &["keep"]))),
        )
        .await
        .unwrap();
    assert_eq!(
        (
            store.room_codes().await.unwrap(),
            attachment_count(store).await
        ),
        (vec![], 1)
    );
    assert_eq!(state(store, "Ada", "Autosave KTPW").await.unwrap(), 4);
}

async fn a_copy_holds_everything_and_needs_an_empty_store(store: &Store) {
    store
        .save_slot(&name("Ada"), &name("Zoë's"), sample(1, &["map"]), false)
        .await
        .unwrap();
    store
        .save_room(code("KTPW"), sample(2, &["map"]), None)
        .await
        .unwrap();
    store
        .ban(&Banned::Player(name("Bo")), "rude")
        .await
        .unwrap();
    store
        .rate(ada_beats(Participant::Bot {
            id: "level1".into(),
            rating: 500.0,
        }))
        .await
        .unwrap();
    let row = BoardRow {
        names: vec!["Ada".into()],
        score: 1 << 40,
        note: String::new(),
        loaded: true,
    };
    store
        .record(new_id(), GameKind::Survivor, Label::new("m", "M"), row)
        .await
        .unwrap();

    // To the same kind of database, and from there to SQLite.
    let roots = [TempDir::new().unwrap(), TempDir::new().unwrap()];
    let same = if store.database.is_shared() {
        postgres().await
    } else {
        sqlite(&roots[0])
    };
    let same = Store::open(same, store.limits, GAMES.into()).await.unwrap();
    let copy = Store::open(sqlite(&roots[1]), store.limits, GAMES.into())
        .await
        .unwrap();
    assert!(
        store
            .copy_into(&same)
            .await
            .unwrap()
            .0
            .values()
            .all(|&rows| rows > 0)
    );
    same.copy_into(&copy).await.unwrap();
    assert_eq!(
        (
            state(&copy, "Ada", "Zoë's").await.unwrap(),
            room_state(&copy, code("KTPW")).await
        ),
        (1, 2)
    );
    assert_eq!(copy.boards().await.unwrap(), store.boards().await.unwrap());
    assert_eq!(
        copy.slots(None).await.unwrap(),
        store.slots(None).await.unwrap()
    );
    assert!(matches!(
        store.copy_into(&same).await,
        Err(StoreError::NotEmpty(_))
    ));

    let tables =
        "SELECT COUNT(*) FROM sqlite_master WHERE type = 'table' AND name <> '_sqlx_migrations'";
    let tables: i64 = sqlx::query_scalar(tables)
        .fetch_one(&copy.pool)
        .await
        .unwrap();
    assert_eq!(
        tables as usize,
        copy::TABLES.len(),
        "a new table must be copied too"
    );
}
