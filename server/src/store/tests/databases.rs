//! These tests check opening a database, and copying one into another.

use super::*;

on_both!(a_copy_holds_everything_and_needs_an_empty_store);

#[tokio::test]
async fn a_database_from_a_newer_release_is_refused() {
    let root = TempDir::new().unwrap();
    let store = with_ada_and_bo(sqlite(&root)).await;
    let later =
        "INSERT INTO _sqlx_migrations VALUES (9999, 'later', CURRENT_TIMESTAMP, TRUE, x'00', 0)";
    execute(&store, later).await;
    store.close().await;

    let reopened = open(sqlite(&root)).await;
    assert!(matches!(reopened, Err(StoreError::TooNew(_))));
}

async fn fill_every_table(store: &Store) {
    add_slot(store, "Ada", "Zoë's", sample(1, &["map"])).await;
    autosave(store, code("KTPW"), sample(2, &["map"])).await;
    let bo = Banned::Player(name("Bo"));
    store.ban(&bo, "rude").await.unwrap();
    store.rate(ada_beats(bot("level1", 500.0))).await.unwrap();

    let row = BoardRow {
        names: vec!["Ada".into()],
        score: 1 << 40,
        note: String::new(),
        loaded: true,
    };
    record(store, GameId::random(), row).await;
    credit_kills(store, "Ada", GameId::random(), 7).await;
}

async fn a_copy_holds_everything_and_needs_an_empty_store(store: &Store) {
    fill_every_table(store).await;

    // The first copy goes to the same kind of database, and the second from there to SQLite.
    let first_root = TempDir::new().unwrap();
    let same_kind = if store.database.is_shared() {
        postgres().await
    } else {
        sqlite(&first_root)
    };
    let first = open(same_kind).await.unwrap();
    let copied = store.copy_into(&first).await.unwrap();
    assert!(copied.0.values().all(|&rows| rows > 0));

    let second_root = TempDir::new().unwrap();
    let second = open(sqlite(&second_root)).await.unwrap();
    first.copy_into(&second).await.unwrap();
    assert_eq!(slot_state(&second, "Ada", "Zoë's").await.unwrap(), 1);
    assert_eq!(room_state(&second, code("KTPW")).await, 2);
    assert_eq!(
        second.boards().await.unwrap(),
        store.boards().await.unwrap()
    );
    assert_eq!(
        second.slots(None).await.unwrap(),
        store.slots(None).await.unwrap()
    );

    let again = store.copy_into(&first).await;
    assert!(matches!(again, Err(StoreError::NotEmpty(_))));

    let select =
        "SELECT COUNT(*) FROM sqlite_master WHERE type = 'table' AND name <> '_sqlx_migrations'";
    let tables = count(&second, select).await as usize;
    assert_eq!(tables, copy::TABLES.len(), "a new table must be copied too");
}
