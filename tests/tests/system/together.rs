//! What makes a match a shared evening: heroes, bots, picks, chat, the free camera and leaderboards.

use hordehall_shared::games::Seat;
use hordehall_shared::protocol::{ClientMessage, Phase, Reason};
use hordehall_shared::survivor::messages::{Follow, Roam};
use hordehall_shared::survivor::space::Point;
use hordehall_shared::survivor::{Input, Pick};
use hordehall_tests::{Client, TestServer, eventually};

fn choose(owner: &Client, option: &str, choice: &str) {
    owner.send(ClientMessage::Choose {
        option: option.into(),
        choice: choice.into(),
    });
}

#[tokio::test]
async fn each_player_gets_the_hero_that_they_prefer_and_a_bot_plays_on_after_a_load() {
    let server = TestServer::lockstep();
    let [ada, bo] = [server.connect("Ada").await, server.connect("Bo").await];
    let code = ada.create("survivor").await;
    ada.send(ClientMessage::Prefer {
        role: "cleric".into(),
    });
    ada.send(ClientMessage::AddBot {
        kind: "ranger".into(),
    });
    ada.start().await;
    bo.send(ClientMessage::Prefer {
        role: "knight".into(),
    });
    bo.join(&code).await;
    let builds = bo
        .snapshot_where(|snapshot| snapshot.builds.len() == 3)
        .await
        .builds
        .clone();
    assert_eq!(
        builds.iter().map(|build| build.kind).collect::<Vec<_>>(),
        [3, 2, 1]
    );

    ada.save("start").await;
    ada.load_instead("start").await;
    ada.start().await;
    Client::play(&[&ada], &vec![vec![Input::IDLE]; 900]).await;
    let later = ada.snapshot().await;
    assert!(
        later.heroes[1].kills > 0 && later.builds[1].picks > 0,
        "{:?}",
        later.heroes[1]
    );
}

#[tokio::test]
async fn a_choice_pauses_a_player_who_is_alone_and_nobody_who_is_not() {
    let server = TestServer::start("");
    let [ada, bo] = [server.connect("Ada").await, server.connect("Bo").await];
    let code = ada.create("survivor").await;
    // Its head start leaves three picks to make at once.
    choose(&ada, "map", "map:keep");
    ada.start().await;
    let waiting = ada.snapshot_where(|snapshot| snapshot.pulse.waiting).await;
    ada.send_inputs(&[Input {
        pick: Some(Pick {
            after: waiting.builds[0].picks,
            card: 0,
        }),
        ..Input::IDLE
    }]);
    let next = ada
        .snapshot_where(|snapshot| snapshot.builds[0].picks > waiting.builds[0].picks)
        .await;
    assert_eq!(
        (
            waiting.status.tick.0,
            next.status.tick.0,
            next.pulse.waiting
        ),
        (0, 1, true)
    );

    bo.join(&code).await;
    let later = ada
        .snapshot_where(|snapshot| snapshot.status.tick.0 > 30)
        .await;
    assert_eq!(
        (&later.builds[0].offer, later.pulse.waiting),
        (&next.builds[0].offer, false)
    );
}

#[tokio::test]
async fn chat_reaches_players_and_spectators_in_every_kind_of_room_and_no_other_room() {
    let server = TestServer::start("");
    let cy = server.connect("Cy").await;
    cy.create("uno").await;
    for game in ["survivor", "greed", "uno"] {
        let [ada, eve] = [server.connect("Ada").await, server.connect("Eve").await];
        eve.watch(&ada.create(game).await).await;
        eve.send(ClientMessage::Say {
            text: " <b>hi</b>\n".into(),
        });
        for client in [&ada, &eve] {
            let (_, line) = client.until(|state| state.chat.back().cloned()).await;
            assert_eq!(
                (line.name.as_str(), line.seat, line.text.as_str()),
                ("Eve", None, "<b>hi</b>")
            );
        }
        assert_eq!(
            ada.refusal_of(ClientMessage::Say {
                text: "x".repeat(201)
            })
            .await
            .reason,
            Reason::BAD_CHAT
        );
    }
    cy.send(ClientMessage::Say {
        text: "anyone?".into(),
    });
    assert_eq!(
        cy.until(|state| state.chat.front().cloned()).await.1.name,
        "Cy"
    );
}

#[tokio::test]
async fn a_spectator_has_a_free_camera_and_a_player_does_not() {
    let server = TestServer::start("");
    let [ada, eve] = [server.connect("Ada").await, server.connect("Eve").await];
    eve.watch(&ada.create("survivor").await).await;
    ada.start().await;
    let place = Point::from_pixels(-4000, 900);
    for client in [&ada, &eve] {
        client.link.send_to_game(&Roam(place));
    }
    let tick = eve
        .snapshot_where(|snapshot| snapshot.status.roaming == Some(place))
        .await
        .status
        .tick;
    assert_eq!(
        ada.snapshot_where(|snapshot| snapshot.status.tick.0 > tick.0 + 6)
            .await
            .status
            .roaming,
        None
    );
    eve.link.send_to_game(&Follow(Seat(0)));
    eve.snapshot_where(|snapshot| snapshot.status.roaming.is_none())
        .await;
}

#[tokio::test]
async fn results_go_on_the_board_of_their_mode_and_team_size_and_a_loaded_run_is_marked() {
    let mut server = TestServer::lockstep();
    let ada = server.connect("Ada").await;
    let fall = async || {
        assert!(!Client::play(&[&ada], &vec![vec![Input::IDLE]; 7200]).await);
        let Phase::Finished(outcome) = ada.room_where(|_| true).await.phase else {
            panic!("it goes on")
        };
        outcome
    };
    ada.create("survivor").await;
    choose(&ada, "difficulty", "hard");
    ada.start().await;
    ada.save("start").await;
    let outcome = fall().await;
    let means: Vec<&str> = outcome.standings[0]
        .figures
        .iter()
        .map(|(with, _)| with.id.as_str())
        .collect();
    assert!(
        means.len() == 2
            && means.contains(&"spark")
            && outcome.standings[0].note.ends_with("kills, 0 revives")
    );
    ada.load_instead("start").await;
    ada.start().await;
    fall().await;
    ada.leave().await;
    ada.create("survivor").await;
    choose(&ada, "map", "endless");
    ada.start().await;
    fall().await;

    let boards_of = async |client: &Client| {
        client.send(ClientMessage::ListBoards);
        client.until(|state| state.boards.clone()).await
    };
    let boards = eventually("both boards", async || {
        Some(boards_of(&ada).await).filter(|boards| boards.len() == 2)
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
    assert!(
        boards[0]
            .rows
            .iter()
            .all(|row| Some(row.score) == outcome.team_score && row.names == ["Ada"])
    );
    assert_eq!(boards[0].rows.iter().filter(|row| row.loaded).count(), 1);
    server.restart();
    assert_eq!(boards_of(&server.connect("Bo").await).await, boards);
}
