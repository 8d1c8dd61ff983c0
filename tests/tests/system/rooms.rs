//! The lobby lists the rooms, and a room decides who may do what.

use hordehall_shared::games::Seat;
use hordehall_shared::protocol::{ClientMessage, Phase, Reason};
use hordehall_tests::{TestServer, request};
use serde_json::{Value, json};

#[tokio::test]
async fn the_lobby_lists_a_room_with_its_players_until_the_last_one_leaves() {
    let server = TestServer::lockstep();
    let ada = server.connect("Ada").await;
    let bo = server.connect("Bo").await;
    let eve = server.connect("Eve").await;
    let code = ada.create("survivor").await;
    bo.join(&format!(" {} ", code.to_lowercase())).await;
    let listed = eve
        .until(|state| {
            let room = state.rooms.as_ref()?.first()?;
            (room.players.len() == 2).then(|| room.clone())
        })
        .await;
    assert_eq!(listed.code, code);
    assert_eq!(listed.players, ["Ada", "Bo"]);
    assert_eq!(listed.free_seats, 14);

    eve.watch(&code).await;
    ada.room_where(|room| room.spectator_names == ["Eve"]).await;
    let public: Value = serde_json::from_str(&server.get("/api/rooms").body).unwrap();
    let expected = json!([{
        "code": code,
        "game": "survivor",
        "status": "Gathering",
        "players": ["Ada", "Bo"],
        "spectators": 1,
    }]);
    assert_eq!(public, expected);

    for client in [&ada, &bo, &eve] {
        client.leave().await;
    }
    eve.until_true(|state| state.rooms.as_ref().is_some_and(Vec::is_empty))
        .await;
    let refusal = eve.refusal_of(request::join(&code)).await;
    assert_eq!(refusal.reason, Reason::NO_SUCH_ROOM);
    assert_eq!(server.get("/healthz").status, 200);
}

#[tokio::test]
async fn only_the_owner_starts_and_another_player_takes_over_when_the_owner_leaves() {
    let server = TestServer::lockstep();
    let ada = server.connect("Ada").await;
    let bo = server.connect("Bo").await;
    let eve = server.connect("Eve").await;
    let code = ada.create("survivor").await;
    eve.watch(&code).await;
    bo.join(&code).await;
    let refusal = bo.refusal_of(ClientMessage::Start).await;
    assert_eq!(refusal.reason, Reason::NOT_OWNER);
    assert_eq!(bo.link.state().phase(), Some(&Phase::Gathering));

    ada.leave().await;
    bo.start().await;
    ada.join(&code).await;
    bo.leave().await;
    let room = eve
        .room_where(|room| room.seats.len() == 2 && room.players() == 1)
        .await;
    assert_eq!(room.holder(room.owner.unwrap()), Some("Ada"));
    assert_eq!(room.phase, Phase::Playing);
}

#[tokio::test]
async fn a_match_waits_while_nobody_plays_and_a_returning_player_gets_their_hero_back() {
    let server = TestServer::start("");
    let ada = server.connect("Ada").await;
    let eve = server.connect("Eve").await;
    let code = ada.create("survivor").await;
    eve.watch(&code).await;
    ada.start().await;
    ada.leave().await;
    let paused = eve.room_where(|room| room.phase == Phase::Paused).await;
    assert_eq!(paused.owner, None);
    let waiting = eve
        .snapshot_where(|snapshot| !snapshot.heroes[0].present)
        .await;

    ada.join(&code).await;
    let back = ada.snapshot().await;
    assert_eq!(ada.seat(), Seat(0));
    assert_eq!(back.heroes.len(), 1);
    assert_eq!(back.status.tick, waiting.status.tick);
    ada.start().await;
    eve.snapshot_after(waiting.status.tick.0).await;
}

#[tokio::test]
async fn the_seventeenth_player_is_refused_a_place_but_may_watch() {
    let server = TestServer::lockstep();
    let mut players = vec![server.connect("Player 1").await];
    let code = players[0].create("survivor").await;
    for number in 2..=16 {
        let player = server.connect(&format!("Player {number}")).await;
        player.join(&code).await;
        players.push(player);
    }
    players[0].start().await;

    let late = server.connect("Late").await;
    let refusal = late.refusal_of(request::join(&code)).await;
    assert_eq!(refusal.reason, Reason::ROOM_FULL);
    late.watch(&code).await;
    let refusal = late.refusal_of(ClientMessage::TakeSeat).await;
    assert_eq!(refusal.reason, Reason::ROOM_FULL);
    assert_eq!(late.snapshot().await.heroes.len(), 16);
}
