//! These tests cover what people share in a match: heroes, bots, picks, chat, cameras and
//! leaderboards.

use hordehall_shared::games::Seat;
use hordehall_shared::protocol::{Board, ClientMessage, Outcome, Phase, Reason};
use hordehall_shared::survivor::messages::{Follow, Roam};
use hordehall_shared::survivor::space::Point;
use hordehall_shared::survivor::{Answer, Command, Input};
use hordehall_tests::{Client, TestServer, eventually, request};

#[tokio::test]
async fn each_player_gets_the_hero_that_they_prefer_and_a_bot_plays_on_after_a_load() {
    let server = TestServer::lockstep();
    let ada = server.connect("Ada").await;
    let bo = server.connect("Bo").await;
    let code = ada.create("survivor").await;
    ada.send(request::prefer("cleric"));
    ada.send(request::add_bot("ranger"));
    ada.start().await;
    bo.send(request::prefer("knight"));
    bo.join(&code).await;
    let full = bo
        .snapshot_where(|snapshot| snapshot.builds.len() == 3)
        .await;
    let kinds: Vec<_> = full.builds.iter().map(|build| build.kind).collect();
    assert_eq!(kinds, [3, 2, 1]);

    ada.save("start").await;
    ada.leave_and_load("start").await;
    ada.start().await;
    Client::hold_input(&[&ada], Input::IDLE, 900).await;
    let later = ada.snapshot().await;
    assert!(later.heroes[1].kills > 0, "{:?}", later.heroes[1]);
    assert!(later.builds[1].answers > 0, "{:?}", later.heroes[1]);
}

#[tokio::test]
async fn a_choice_pauses_a_player_who_is_alone_and_nobody_who_is_not() {
    let server = TestServer::start("");
    let ada = server.connect("Ada").await;
    let bo = server.connect("Bo").await;
    let code = ada.create("survivor").await;
    // This map's head start leaves three picks to make at once.
    ada.send(request::choose("map", "map:keep"));
    ada.start().await;
    let waiting = ada.snapshot_where(|snapshot| snapshot.pulse.waiting).await;
    let after = waiting.builds[0].answers;
    let answer = Answer::Pick(0);
    ada.link.send_to_game(&Command::Answer { after, answer });
    let next = ada
        .snapshot_where(|snapshot| snapshot.builds[0].answers > after)
        .await;
    assert_eq!(waiting.status.tick.0, 0);
    assert_eq!(next.status.tick.0, 0);
    assert!(next.pulse.waiting);

    bo.join(&code).await;
    let later = ada.snapshot_after(30).await;
    assert_eq!(later.builds[0].offer, next.builds[0].offer);
    assert!(!later.pulse.waiting);
}

#[tokio::test]
async fn chat_reaches_players_and_spectators_in_every_kind_of_room_and_no_other_room() {
    let server = TestServer::start("");
    let cy = server.connect("Cy").await;
    cy.create("uno").await;
    for game in ["survivor", "greed", "uno"] {
        let ada = server.connect("Ada").await;
        let eve = server.connect("Eve").await;
        eve.watch(&ada.create(game).await).await;
        eve.send(request::say(" <b>hi</b>\n"));
        for client in [&ada, &eve] {
            let (_, line) = client.until(|state| state.chat.back().cloned()).await;
            assert_eq!(line.name, "Eve");
            assert_eq!(line.seat, None);
            assert_eq!(line.text, "<b>hi</b>");
        }
        let refusal = ada.refusal_of(request::say(&"x".repeat(201))).await;
        assert_eq!(refusal.reason, Reason::BAD_CHAT);
    }
    cy.send(request::say("anyone?"));
    let (_, first_line) = cy.until(|state| state.chat.front().cloned()).await;
    assert_eq!(first_line.name, "Cy");
}

#[tokio::test]
async fn a_spectator_has_a_free_camera_and_a_player_does_not() {
    let server = TestServer::start("");
    let ada = server.connect("Ada").await;
    let eve = server.connect("Eve").await;
    eve.watch(&ada.create("survivor").await).await;
    ada.start().await;
    let place = Point::from_pixels(-4000, 900);
    for client in [&ada, &eve] {
        client.link.send_to_game(&Roam(place));
    }
    let eves_view = eve
        .snapshot_where(|snapshot| snapshot.status.roaming == Some(place))
        .await;
    let adas_view = ada.snapshot_after(eves_view.status.tick.0 + 6).await;
    assert_eq!(adas_view.status.roaming, None);
    eve.link.send_to_game(&Follow(Seat(0)));
    eve.snapshot_where(|snapshot| snapshot.status.roaming.is_none())
        .await;
}

async fn stand_still_and_lose(player: &Client) -> Outcome {
    assert!(!Client::hold_input(&[player], Input::IDLE, 7200).await);
    let Phase::Finished(outcome) = player.room().await.phase else {
        panic!("it goes on")
    };
    outcome
}

async fn boards_of(client: &Client) -> Vec<Board> {
    client.send(ClientMessage::ListBoards);
    client.until(|state| state.boards.clone()).await
}

#[tokio::test]
async fn results_go_on_the_board_of_their_mode_and_team_size_and_a_loaded_run_is_marked() {
    let mut server = TestServer::lockstep();
    let ada = server.connect("Ada").await;
    ada.create("survivor").await;
    ada.send(request::choose("difficulty", "hard"));
    ada.start().await;
    ada.save("start").await;
    // A run has one row, so the slot is of another run than the one that is finished first.
    ada.leave().await;
    ada.create("survivor").await;
    ada.send(request::choose("difficulty", "hard"));
    ada.start().await;
    let outcome = stand_still_and_lose(&ada).await;
    let weapons: Vec<&str> = outcome.standings[0]
        .figures
        .iter()
        .map(|(weapon, _)| weapon.id.as_str())
        .collect();
    assert!(weapons.contains(&"spark") && weapons.contains(&"haste"));
    assert!(outcome.standings[0].note.ends_with("kills, 0 revives"));
    ada.leave_and_load("start").await;
    ada.start().await;
    stand_still_and_lose(&ada).await;
    ada.leave().await;
    ada.create("survivor").await;
    ada.send(request::choose("map", "endless"));
    ada.start().await;
    stand_still_and_lose(&ada).await;

    let boards = eventually("both boards", async || {
        let boards = boards_of(&ada).await;
        (boards.len() == 2).then_some(boards)
    })
    .await;
    let titles: Vec<_> = boards
        .iter()
        .map(|board| (board.mode.text.as_str(), board.team_size, board.rows.len()))
        .collect();
    assert_eq!(
        titles,
        [("Campaign, hard", 1, 2), ("Endless, normal", 1, 1)]
    );
    for row in &boards[0].rows {
        assert_eq!(Some(row.score), outcome.team_score);
        assert_eq!(row.names, ["Ada"]);
    }
    assert_eq!(boards[0].rows.iter().filter(|row| row.loaded).count(), 1);

    server.restart();
    let bo = server.connect("Bo").await;
    assert_eq!(boards_of(&bo).await, boards);
}
