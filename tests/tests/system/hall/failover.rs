//! Play goes on when a node dies, freezes or stops, and when the database is away.

use hordehall_link::Status;
use hordehall_shared::chess::{self, Chess};
use hordehall_shared::greed::{self, Greed};
use hordehall_shared::protocol::Phase;
use hordehall_shared::survivor::time::STEPS_PER_SECOND;
use hordehall_tests::{poll_until, request};

use super::nodes::{Hall, open_nodes};
use super::running_games::{MatchTicks, RunningGames, update_from_new_node};

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn play_goes_on_when_a_node_is_killed() {
    let mut hall = Hall::start().await;
    let games = RunningGames::start(&hall).await;
    games
        .match_owner
        .snapshot_after(15 * STEPS_PER_SECOND)
        .await;
    let MatchTicks { before, after } = games.outlive(|| hall.nodes[0].process.kill()).await;
    assert!(
        after + 12 * STEPS_PER_SECOND >= before,
        "from tick {before} back to {after}"
    );
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_frozen_node_loses_its_rooms_and_changes_nothing_on_waking() {
    let hall = Hall::start().await;
    let games = RunningGames::start(&hall).await;
    games.outlive(|| hall.nodes[0].process.signal("STOP")).await;
    let holder = hall.node_of(&games.table_code).await;
    let shown = games.roll().await;
    hall.nodes[0].process.signal("CONT");
    poll_until("both rooms to be given up", || {
        let log = hall.nodes[0].log();
        log.matches("has taken this room over").count() == 2
    })
    .await;
    assert_eq!(hall.node_of(&games.table_code).await, holder);
    assert_eq!(games.roll().await.number, shown.number + 1);
    poll_until("it to rejoin", || open_nodes(&hall.nodes[1]) == 3).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_node_that_is_told_to_stop_hands_its_rooms_over_whole() {
    let mut hall = Hall::start().await;
    let games = RunningGames::start(&hall).await;
    let MatchTicks { before, after } = games
        .outlive(|| assert!(hall.nodes[0].process.terminate()))
        .await;
    assert!(after >= before, "from tick {before} back to {after}");
    assert_eq!(
        games.match_owner.link.state().interruption.as_deref(),
        Some("The room is saved, and is moving to another server.")
    );
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_finished_table_keeps_its_result_on_another_node_and_counts_once() {
    let mut hall = Hall::start().await;
    let ada = hall.connect(0, "Ada").await;
    let bo = hall.connect(1, "Bo").await;
    bo.join(&ada.create("chess").await).await;
    ada.start().await;
    let update = bo.update().await;
    bo.link.act::<Chess>(&update, chess::Action::Resign);
    let outcome = bo.outcome().await;

    let serial = bo.link.state().snapshots;
    assert!(hall.nodes[0].process.terminate());
    update_from_new_node(&bo, serial).await;
    assert_eq!(bo.outcome().await, outcome);
    let losses = sqlx::query_scalar("SELECT MAX(lost) FROM ratings")
        .fetch_one(&mut hall.postgres.connect().await)
        .await;
    assert_eq!(losses.ok(), Some(1_i64));
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn without_the_database_matches_go_on_and_tables_wait_and_no_room_moves() {
    let mut hall = Hall::start().await;
    let games = RunningGames::start(&hall).await;
    let shown = games.roll().await;
    let leases_before = hall.lease_numbers().await;

    hall.postgres.crash();
    let mover = games.mover(&shown);
    mover.room_where(|room| room.stalled).await;
    let health = hall.nodes[0].get("/healthz");
    assert_eq!(health.status, 503, "{}", health.body);
    assert!(health.body.contains("database is away"), "{}", health.body);
    mover.link.act::<Greed>(&shown, greed::Action::Roll);
    assert!(mover.farewell().await.contains("database is away"));
    let refusal = games.match_owner.refusal_of(request::save("Run")).await;
    assert!(
        refusal.text.contains("cannot write to the hall's database"),
        "{refusal}"
    );

    // The match goes on for longer than a lease lasts.
    let tick = games.match_owner.tick().await;
    games
        .match_owner
        .snapshot_after(tick + 9 * STEPS_PER_SECOND)
        .await;

    // The rooms' node is the last to notice that the database is back.
    hall.nodes[0].process.signal("STOP");
    hall.postgres.start_again();
    poll_until("another node's recovery", || {
        hall.nodes[1].get("/healthz").status == 200
    })
    .await;
    hall.nodes[0].process.signal("CONT");
    for client in &games.table_players {
        client.until_status(Status::Online).await;
        client
            .room_where(|room| room.phase == Phase::Playing && room.players() == 2)
            .await;
    }
    assert_eq!(games.roll().await.number, shown.number + 1);
    games.match_owner.save("Run").await;
    assert_eq!(hall.lease_numbers().await, leases_before);
    assert_eq!(hall.nodes[0].get("/healthz").status, 200);
}
