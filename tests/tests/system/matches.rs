//! A survivor match is played and watched over real sockets.

use futures_util::future::join_all;
use hordehall_shared::games::Seat;
use hordehall_shared::protocol::{ClientMessage, Phase, Reason};
use hordehall_shared::survivor::Input;
use hordehall_shared::survivor::messages::Follow;
use hordehall_shared::survivor::space::PIXEL;
use hordehall_tests::{Client, TestServer, request};

const RIGHT: Input = Input::towards(1, 0);

/// Lets the autopilot play a lockstep match to its end, with a new decision every six steps.
async fn autopilot_to_the_end(players: &[&Client]) {
    loop {
        join_all(players.iter().map(|player| player.command_as_autopilot())).await;
        let row = join_all(players.iter().map(|player| player.autopilot())).await;
        let still_going = Client::play(players, &vec![row; 6]).await;
        if !still_going {
            return;
        }
    }
}

#[tokio::test]
async fn four_players_and_two_spectators_agree_on_the_score_and_the_result() {
    let server = TestServer::lockstep();
    let everyone =
        join_all(["Ada", "Bo", "Cy", "Di", "Eve", "Flo"].map(|name| server.connect(name))).await;
    let (players, spectators) = everyone.split_at(4);
    let players: Vec<&Client> = players.iter().collect();
    let code = players[0].create("survivor").await;
    for player in &players[1..] {
        player.join(&code).await;
    }
    join_all(spectators.iter().map(|spectator| spectator.watch(&code))).await;
    players[0].start().await;
    spectators[1].link.send_to_game(&Follow(Seat(3)));

    autopilot_to_the_end(&players).await;

    let outcome = players[0].outcome().await;
    let last = players[0].snapshot().await;
    let survived = last.heroes.iter().any(|hero| hero.health > 0);
    assert_eq!(outcome.verdict.id == "won", survived);
    assert_eq!(
        last.status.level == 4 && last.status.level_step == 7200,
        survived
    );
    assert!(last.status.level >= 1);
    assert!(last.builds.iter().all(|build| build.answers > 5));
    assert_eq!(outcome.standings.len(), 4);
    assert!(outcome.standings.iter().all(|standing| standing.score > 0));
    for client in &everyone {
        assert_eq!(client.outcome().await, outcome);
        let seen = client
            .snapshot_where(|snapshot| snapshot.status.tick == last.status.tick)
            .await;
        assert_eq!(Some(seen.score()), outcome.team_score);
        assert_eq!(seen.heroes, last.heroes);
    }
}

#[tokio::test]
async fn a_hero_who_stands_still_loses_and_the_same_room_plays_again() {
    let server = TestServer::lockstep();
    let ada = server.connect("Ada").await;
    let code = ada.create("survivor").await;
    ada.start().await;
    assert!(!Client::hold_input(&[&ada], Input::IDLE, 7200).await);
    let room = ada.room().await;
    assert!(matches!(room.phase, Phase::Finished(outcome) if outcome.verdict.id == "lost"));

    ada.start().await;
    let fresh = ada
        .snapshot_where(|snapshot| snapshot.heroes[0].health == 100)
        .await;
    assert_eq!(fresh.score(), 0);
    assert_eq!(ada.room().await.code, code);
}

#[tokio::test]
async fn a_spectator_follows_any_hero_changes_nothing_and_can_take_a_place() {
    let server = TestServer::lockstep();
    let ada = server.connect("Ada").await;
    let bo = server.connect("Bo").await;
    let eve = server.connect("Eve").await;
    let code = ada.create("survivor").await;
    ada.start().await;
    Client::hold_input(&[&ada], RIGHT, 60).await;
    bo.join(&code).await;
    eve.watch(&code).await;
    let before = eve
        .snapshot_where(|snapshot| snapshot.heroes.len() == 2)
        .await;
    assert_eq!(before.status.camera, Seat(0));
    assert!(
        before.heroes[1]
            .at
            .is_within(64 * PIXEL, before.heroes[0].at),
        "a late joiner starts beside a friend"
    );

    eve.link.send_to_game(&Follow(Seat(1)));
    eve.send_inputs(&[RIGHT; 30]);
    let refusal = eve.refusal_of(ClientMessage::Pause).await;
    assert_eq!(refusal.reason, Reason::NOT_OWNER);
    let refusal = eve.refusal_of(request::save("x")).await;
    assert_eq!(refusal.reason, Reason::NOT_NOW);
    Client::hold_input(&[&ada, &bo], Input::IDLE, 30).await;
    let after = eve
        .snapshot_where(|snapshot| snapshot.status.tick.0 == 90)
        .await;
    assert_eq!(after.status.camera, Seat(1));
    let places_before = before.heroes.iter().map(|hero| hero.at);
    let places_after = after.heroes.iter().map(|hero| hero.at);
    assert!(places_after.eq(places_before));

    eve.send(ClientMessage::TakeSeat);
    let seated = eve
        .snapshot_where(|snapshot| snapshot.status.camera == Seat(2))
        .await;
    Client::play(&[&eve, &ada, &bo], &[vec![RIGHT, Input::IDLE, Input::IDLE]]).await;
    assert_eq!(
        eve.snapshot().await.heroes[2].at.x,
        seated.heroes[2].at.x + i32::from(seated.heroes[2].motion.speed)
    );
}

#[tokio::test]
async fn sending_inputs_faster_never_moves_a_hero_faster() {
    let server = TestServer::start("");
    let ada = server.connect("Ada").await;
    ada.create("survivor").await;
    ada.start().await;
    let start = ada.snapshot().await;
    for _ in 0..20 {
        ada.send_inputs(&[RIGHT; 100]);
    }
    let end = ada
        .snapshot_where(|snapshot| snapshot.receipts[0].applied == 2000)
        .await;
    let steps = end.status.tick.0 - start.status.tick.0;
    let moved = end.heroes[0].at.x - start.heroes[0].at.x;
    assert!(moved > 0, "{moved} units in {steps} steps");
    assert!(
        moved <= 2 * PIXEL * steps as i32,
        "{moved} units in {steps} steps"
    );
}

#[tokio::test]
async fn a_map_from_the_maps_folder_is_played_and_a_broken_one_hides_no_other() {
    let maps = tempfile::TempDir::new().unwrap();
    let island = "wrap = no\nspawn = 0, 0\n[legend]\n. = sand\n[grid]\n...\n...\n";
    std::fs::write(maps.path().join("Île.MAP"), island).unwrap();
    let broken = island.replace("...\n...", "...\n.x.");
    std::fs::write(maps.path().join("broken.map"), broken).unwrap();
    let server = TestServer::start(&format!("--lockstep --maps {}", maps.path().display()));
    let log = server.log();
    assert!(
        log.contains("broken.map, line 7, column 2: 'x' is not in the legend."),
        "{log}"
    );

    let ada = server.connect("Ada").await;
    ada.create("survivor").await;
    ada.send(request::choose("map", "map:Île"));
    ada.start().await;
    let setup = ada
        .until(|state| Some(state.survivor.as_ref()?.setup().clone()))
        .await;
    assert_eq!(setup.levels.len(), 1);
    assert_eq!(setup.levels[0].map.name(), "Île");
    assert_eq!(setup.levels[0].map.width(), 3);
}
