//! The lobby, and who may do what in a room.

use hordehall_shared::games::Seat;
use hordehall_shared::protocol::{ClientMessage, Phase, Reason};
use hordehall_tests::TestServer;
use serde_json::{Value, json};

#[tokio::test]
async fn the_lobby_lists_a_room_with_its_players_until_the_last_one_leaves() {
    let server = TestServer::lockstep();
    let [ada, bo, eve] = [
        server.connect("Ada").await,
        server.connect("Bo").await,
        server.connect("Eve").await,
    ];
    let code = ada.create("survivor").await;
    bo.join(&format!(" {} ", code.to_lowercase())).await;
    let listed = eve
        .until(|state| {
            state
                .rooms
                .as_ref()?
                .first()
                .filter(|room| room.players.len() == 2)
                .cloned()
        })
        .await;
    assert_eq!(
        (&listed.code, &listed.players[..], listed.free_seats),
        (&code, &["Ada", "Bo"].map(String::from)[..], 14)
    );

    eve.watch(&code).await;
    ada.room_where(|room| room.spectator_names == ["Eve"]).await;
    let public: Value = serde_json::from_str(&server.get("/api/rooms").1).unwrap();
    assert_eq!(
        public,
        json!([{"code": code, "game": "survivor", "status": "Gathering", "players": ["Ada", "Bo"], "spectators": 1}])
    );

    for client in [&ada, &bo, &eve] {
        client.leave().await;
    }
    eve.until(|state| state.rooms.as_ref()?.is_empty().then_some(()))
        .await;
    assert_eq!(
        eve.refusal_of(ClientMessage::JoinRoom { code, watch: false })
            .await
            .reason,
        Reason::NO_SUCH_ROOM
    );
    assert_eq!(server.get("/healthz").0, 200);
}

#[tokio::test]
async fn only_the_owner_starts_and_another_player_takes_over_when_the_owner_leaves() {
    let server = TestServer::lockstep();
    let [ada, bo, eve] = [
        server.connect("Ada").await,
        server.connect("Bo").await,
        server.connect("Eve").await,
    ];
    let code = ada.create("survivor").await;
    eve.watch(&code).await;
    bo.join(&code).await;
    assert_eq!(
        bo.refusal_of(ClientMessage::Start).await.reason,
        Reason::NOT_OWNER
    );
    assert_eq!(bo.link.state().phase(), Some(&Phase::Gathering));

    ada.leave().await;
    bo.start().await;
    ada.join(&code).await;
    bo.leave().await;
    let room = eve
        .room_where(|room| room.seats.len() == 2 && room.players() == 1)
        .await;
    assert_eq!(
        (room.holder(room.owner.unwrap()), &room.phase),
        (Some("Ada"), &Phase::Playing)
    );
}

#[tokio::test]
async fn a_match_waits_while_nobody_plays_and_a_returning_player_gets_their_hero_back() {
    let server = TestServer::start("");
    let [ada, eve] = [server.connect("Ada").await, server.connect("Eve").await];
    let code = ada.create("survivor").await;
    eve.watch(&code).await;
    ada.start().await;
    ada.leave().await;
    assert_eq!(
        eve.room_where(|room| room.phase == Phase::Paused)
            .await
            .owner,
        None
    );
    let waiting = eve
        .snapshot_where(|snapshot| !snapshot.heroes[0].present)
        .await;

    ada.join(&code).await;
    let back = ada.snapshot().await;
    assert_eq!(
        (ada.seat(), back.heroes.len(), back.status.tick),
        (Seat(0), 1, waiting.status.tick)
    );
    ada.start().await;
    eve.snapshot_where(|snapshot| snapshot.status.tick > waiting.status.tick)
        .await;
}

#[tokio::test]
async fn the_seventeenth_player_is_refused_a_place_but_may_watch() {
    let server = TestServer::lockstep();
    let mut players = vec![server.connect("Player 1").await];
    let code = players[0].create("survivor").await;
    for number in 2..=16 {
        players.push(server.connect(&format!("Player {number}")).await);
        players[number - 1].join(&code).await;
    }
    players[0].start().await;

    let late = server.connect("Late").await;
    let join = ClientMessage::JoinRoom {
        code: code.clone(),
        watch: false,
    };
    assert_eq!(late.refusal_of(join).await.reason, Reason::ROOM_FULL);
    late.watch(&code).await;
    assert_eq!(
        late.refusal_of(ClientMessage::TakeSeat).await.reason,
        Reason::ROOM_FULL
    );
    assert_eq!(late.snapshot().await.heroes.len(), 16);
}
