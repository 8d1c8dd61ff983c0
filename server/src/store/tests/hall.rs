//! What only PostgreSQL does: leases, and several nodes at once.

use std::time::Duration;

use futures_util::future::join_all;

use super::*;

const LEASE: Duration = Duration::from_secs(3600);

async fn node(store: &Store, id: &str) -> NodeConnection {
    let mut line = store.connect_as_node(id).await.unwrap();
    line.renew(id, NodeStanding::Open, None).await.unwrap();
    line
}

async fn run(store: &Store, sql: &'static str) {
    sqlx::raw_sql(sql).execute(&store.pool).await.unwrap();
}

async fn taken_by(line: &mut NodeConnection, expiry: Option<Duration>) -> Vec<Lease> {
    line.take_over(expiry, 1).await.unwrap();
    line.held_leases()
        .await
        .unwrap()
        .into_iter()
        .map(|holding| holding.lease)
        .collect()
}

fn under(lease: Lease, state: u32, attachments: &[&str]) -> PackedSave {
    PackedSave {
        lease: Some(lease),
        ..sample(state, attachments)
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_node_that_has_slept_through_a_takeover_can_write_nothing() {
    let store = &with_ada_and_bo(postgres().await).await;
    let room = code("KTPW");
    let _a = node(store, "a").await;
    let mut b = node(store, "b").await;
    let old = store.lease(room, "a", None).await.unwrap();
    store
        .save_room(room, under(old, 1, &[]), None)
        .await
        .unwrap();
    assert_eq!(taken_by(&mut b, Some(LEASE)).await, []);

    run(
        store,
        "UPDATE nodes SET seen_at = now() - INTERVAL '2 hours' WHERE id = 'a'",
    )
    .await;
    assert_eq!(
        taken_by(&mut b, None).await,
        [],
        "not until the database has been there for a lease"
    );
    let new = taken_by(&mut b, Some(LEASE)).await[0];
    store
        .save_room(room, under(new, 2, &[]), None)
        .await
        .unwrap();
    for outcome in [
        store.save_room(room, under(old, 3, &[]), None).await,
        store
            .save_room(room, under(old, 3, &["another map"]), None)
            .await,
        store
            .save_slot(&name("Ada"), &name("Run"), under(old, 3, &[]), true)
            .await,
        store.close_room(room, Some(old), None).await,
    ] {
        assert!(matches!(outcome, Err(StoreError::Moved)));
    }
    assert_eq!(room_state(store, room).await, 2);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn the_rooms_of_a_node_that_leaves_go_at_once_to_those_that_can_read_them() {
    let store = &with_ada_and_bo(postgres().await).await;
    let mut a = node(store, "a").await;
    let mut b = node(store, "b").await;
    for room in ["BBBB", "CCCC"] {
        store.lease(code(room), "a", None).await.unwrap();
    }
    run(
        store,
        "UPDATE leases SET release = release + 1 WHERE code = 'BBBB'",
    )
    .await;
    a.leave().await.unwrap();
    let taken = taken_by(&mut b, None).await;
    assert_eq!(
        taken.iter().map(|lease| lease.code).collect::<Vec<_>>(),
        [code("CCCC")]
    );
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_code_and_a_game_with_secrets_are_on_one_node_only() {
    let store = &with_ada_and_bo(postgres().await).await;
    let game = GameId::random();
    store.lease(code("BBBB"), "a", Some(game)).await.unwrap();
    assert!(matches!(
        store.lease(code("BBBB"), "b", None).await,
        Err(StoreError::Taken)
    ));
    assert!(matches!(
        store.lease(code("CCCC"), "b", Some(game)).await,
        Err(StoreError::Taken)
    ));
    assert_eq!(store.holder_of_game(game).await.unwrap().unwrap().node, "a");
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn nodes_that_start_and_write_together_migrate_once_and_lose_no_write() {
    let database = postgres().await;
    let stores = join_all((0..6).map(|_| with_ada_and_bo(database.clone()))).await;
    let rated = stores
        .iter()
        .map(|store| store.rate(ada_beats(Participant::Person(name("Bo")))));
    assert!(join_all(rated).await.iter().all(Result::is_ok));
    let board = stores[0].boards().await.unwrap().remove(0);
    assert_eq!(
        (&*board.rows[0].note, board.rows[0].score),
        ("6 won, 0 drawn, 0 lost", 1277)
    );
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_later_schema_is_used_until_the_store_says_that_this_release_is_too_old() {
    let store = &with_ada_and_bo(postgres().await).await;
    run(
        store,
        "INSERT INTO _sqlx_migrations VALUES (9999, 'later', now(), TRUE, '', 0)",
    )
    .await;
    assert!(
        Store::open(store.database.clone(), store.limits, GAMES.into())
            .await
            .is_ok()
    );
    run(store, "UPDATE hall SET oldest_release = oldest_release + 1").await;
    assert!(matches!(
        Store::open(store.database.clone(), store.limits, GAMES.into()).await,
        Err(StoreError::TooNew(_))
    ));
}
