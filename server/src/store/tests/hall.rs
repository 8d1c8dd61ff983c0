//! These tests check what only PostgreSQL does, which is leases and several nodes at once.

use std::time::Duration;

use futures_util::future::join_all;

use super::*;

const LEASE: Duration = Duration::from_secs(3600);

async fn join_as_node(store: &Store, id: &str) -> NodeConnection {
    let mut node = store.connect_as_node(id).await.unwrap();
    node.renew(id, NodeStanding::Open).await.unwrap();
    node
}

/// Has the node take over what it can, and returns all the leases that it then holds.
async fn taken_by(node: &mut NodeConnection, expiry: Option<Duration>) -> Vec<Lease> {
    node.take_over(expiry, 1).await.unwrap();
    let held = node.held_leases().await.unwrap();
    held.into_iter().map(|held| held.lease).collect()
}

fn sample_under(lease: Lease, state: u32, attachments: &[&str]) -> PackedSave {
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
    let _a = join_as_node(store, "a").await;
    let mut b = join_as_node(store, "b").await;
    let old = store.lease(room, "a").await.unwrap();
    autosave(store, room, sample_under(old, 1, &[])).await;
    assert_eq!(taken_by(&mut b, Some(LEASE)).await, []);

    let oversleep = "UPDATE nodes SET seen_at = now() - INTERVAL '2 hours' WHERE id = 'a'";
    execute(store, oversleep).await;
    assert_eq!(
        taken_by(&mut b, None).await,
        [],
        "not until the database has been there for a lease"
    );
    let new = taken_by(&mut b, Some(LEASE)).await[0];
    autosave(store, room, sample_under(new, 2, &[])).await;

    let stale = sample_under(old, 3, &[]);
    let stale_with_map = sample_under(old, 3, &["another map"]);
    for outcome in [
        store.save_room(room, stale.clone(), None).await,
        store.save_room(room, stale_with_map, None).await,
        store
            .save_slot(&name("Ada"), &name("Run"), stale, true)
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
    let mut a = join_as_node(store, "a").await;
    let mut b = join_as_node(store, "b").await;
    for room in ["BBBB", "CCCC"] {
        store.lease(code(room), "a").await.unwrap();
    }
    let make_too_new = format!("UPDATE leases SET release = {RELEASE} + 1 WHERE code = 'BBBB'");
    execute(store, &make_too_new).await;

    a.leave().await.unwrap();
    let taken = taken_by(&mut b, None).await;
    let codes: Vec<RoomCode> = taken.iter().map(|lease| lease.code).collect();
    assert_eq!(codes, [code("CCCC")]);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_code_is_on_one_node_only_and_all_nodes_have_the_first_ones_key() {
    let store = &with_ada_and_bo(postgres().await).await;
    store.lease(code("BBBB"), "a").await.unwrap();
    let same_code = store.lease(code("BBBB"), "b").await;
    assert!(matches!(same_code, Err(StoreError::Taken)));

    assert_eq!(store.hall_key("first").await.unwrap(), "first");
    assert_eq!(store.hall_key("second").await.unwrap(), "first");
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

    let boards = stores[0].boards().await.unwrap();
    let leader = &boards[0].rows[0];
    assert_eq!(leader.note, "6 won, 0 drawn, 0 lost");
    assert_eq!(leader.score, 1277);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_later_schema_is_used_until_the_store_says_that_this_release_is_too_old() {
    let store = &with_ada_and_bo(postgres().await).await;
    let later = "INSERT INTO _sqlx_migrations VALUES (9999, 'later', now(), TRUE, '', 0)";
    execute(store, later).await;
    assert!(open(store.database.clone()).await.is_ok());

    let shut_out = format!("UPDATE hall SET oldest_release = {RELEASE} + 1");
    execute(store, &shut_out).await;
    let reopened = open(store.database.clone()).await;
    assert!(matches!(reopened, Err(StoreError::TooNew(_))));
}
