//! A hall's list of rooms comes a page at a time, and only what changes in it travels.

use std::collections::BTreeSet;

use hordehall_link::State;
use hordehall_shared::protocol::ClientMessage;
use hordehall_tests::{Client, poll_until};
use serde_json::Value;

use super::nodes::Hall;

const ROOMS: usize = 1200;

/// This copies the hall's one card for a node that is full, and that never lapses.
const ADD_A_BUSY_NODE: &str = "
    INSERT INTO nodes VALUES ('busy', 'busy.invalid:1', 2, 'full', now() + INTERVAL '1 hour', '[]', 1);
    INSERT INTO room_cards
    SELECT 'busy', made, 1, replace(card, code, made) FROM room_cards,
        (SELECT translate(n::TEXT, '0123456789', 'BCDFGHJKLM') AS made
         FROM generate_series(10001, 11200) AS n) AS codes
    WHERE card IS NOT NULL";

async fn execute(hall: &Hall, sql: &'static str) {
    let mut database = hall.postgres.connect().await;
    sqlx::raw_sql(sql).execute(&mut database).await.unwrap();
}

fn listed(state: &State) -> Vec<String> {
    let rooms = state.rooms.iter().flatten();
    rooms.map(|room| room.code.clone()).collect()
}

async fn until_hall_has(viewer: &Client, rooms: usize) {
    let total = |state: &State| match &state.room_pages {
        Some(pages) => pages.rooms as usize,
        None => listed(state).len(),
    };
    viewer.until_true(|state| total(state) == rooms).await;
}

/// Returns a hall of [`ROOMS`] rooms, and someone in its lobby.
async fn large_hall() -> (Hall, Client) {
    let hall = Hall::start().await;
    let ada = hall.connect(0, "Ada").await;
    let eve = hall.connect(2, "Eve").await;
    ada.create("uno").await;
    until_hall_has(&eve, 1).await;
    execute(&hall, ADD_A_BUSY_NODE).await;
    ada.leave().await;
    until_hall_has(&eve, ROOMS).await;
    (hall, eve)
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_large_hall_is_listed_page_by_page_and_has_longer_codes() {
    let (hall, eve) = large_hall().await;
    let mut seen = BTreeSet::new();
    let mut next = Some("CBBBC".to_string());
    while let Some(code) = next {
        eve.send(ClientMessage::ListRoomsFrom { code: code.clone() });
        eve.until_true(|state| listed(state).first() == Some(&code))
            .await;
        let state = eve.link.state();
        assert_eq!(listed(&state).len(), 100);
        seen.extend(listed(&state));
        next = state.room_pages.clone().unwrap().next;
    }
    assert_eq!(seen.len(), ROOMS);

    let over_http = |path| {
        let rooms: Vec<Value> = serde_json::from_str(&hall.nodes[2].get(path).body).unwrap();
        rooms.len()
    };
    assert_eq!(over_http("/api/rooms"), 1000);
    assert_eq!(over_http("/api/rooms?from=CCBBC"), 200);
    assert_eq!(hall.nodes[2].get("/api/rooms?from=12").status, 400);

    for node in &hall.nodes {
        poll_until("every card", || node.get("/").body.contains("of 1200")).await;
    }
    let code = eve.create("uno").await;
    assert_eq!(code.len(), 5);
    let elsewhere = hall.nodes[1].address;
    let bo = hall.nodes[0].connect_through(elsewhere, "Bo").await;
    bo.join(&code).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_node_reads_only_the_cards_that_have_changed_and_forgets_a_node_that_has_gone() {
    let (hall, eve) = large_hall().await;
    // All the cards are written over, but only one says so by its version.
    let change = "
        UPDATE room_cards SET card = replace(card, 'Gathering', 'Paused'),
            version = CASE code WHEN 'CBBBD' THEN 2 ELSE 1 END WHERE node = 'busy';
        UPDATE nodes SET cards_version = 2 WHERE id = 'busy'";
    execute(&hall, change).await;
    let paused = eve.until(|state| {
        let rooms = state.rooms.iter().flatten();
        let paused = rooms.filter(|room| room.status == "Paused");
        let codes: Vec<String> = paused.map(|room| room.code.clone()).collect();
        (!codes.is_empty()).then_some(codes)
    });
    assert_eq!(paused.await, ["CBBBD"]);

    execute(&hall, "DELETE FROM nodes WHERE id = 'busy'").await;
    until_hall_has(&eve, 0).await;
}
