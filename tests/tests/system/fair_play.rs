//! A player's saves, seat and rating change only by their own doing, or by the rules of their game.
//!
//! The soak's rogues try the other ways.

use hordehall_lab::soak::RawClient;
use hordehall_shared::chess::{Action, Chess};
use hordehall_shared::games::Seat;
use hordehall_shared::greed::{self, Greed};
use hordehall_shared::protocol::{Board, ClientMessage, Phase, Reason, ServerMessage};
use hordehall_shared::survivor::Input;
use hordehall_shared::table::messages::StandIn;
use hordehall_tests::{Client, TestServer, eventually, request};

use crate::chess::{play, record_where};
use crate::encryption::{ELSEWHERE, typed};
use crate::started_table::StartedTable;

/// A hero who stands still has fallen long before this.
const LEVEL_STEPS: usize = 7200;

async fn autosave_of(client: &Client, code: &str) -> String {
    let name = format!("Autosave {code}");
    eventually("an autosave", async || {
        client.slot_names().await.contains(&name).then_some(())
    })
    .await;
    name
}

async fn boards_where(client: &Client, holds: impl Fn(&[Board]) -> bool) -> Vec<Board> {
    eventually("the leaderboards", async || {
        client.send(ClientMessage::ListBoards);
        let boards = client.until(|state| state.boards.clone()).await;
        holds(&boards).then_some(boards)
    })
    .await
}

#[tokio::test]
async fn a_run_stays_its_players_though_a_stranger_plays_it_on_and_loses_it() {
    let server = TestServer::lockstep();
    let ada = server.connect("Ada").await;
    let mal = server.connect("Mal").await;
    let code = ada.create("survivor").await;
    ada.start().await;
    Client::hold_input(&[&ada], Input::IDLE, 60).await;
    mal.watch(&code).await;
    ada.leave().await;

    mal.send(ClientMessage::TakeSeat);
    let refusal = mal.refusal_of(request::give_seat(Seat(0), "Mal")).await;
    assert_eq!(refusal.reason, Reason::NOT_NOW);
    mal.start().await;
    assert!(!Client::hold_input(&[&mal], Input::IDLE, LEVEL_STEPS).await);

    ada.load(&autosave_of(&ada, &code).await).await;
    assert_eq!(ada.seat(), Seat(0));
    assert_eq!(ada.tick().await, 60);
}

#[tokio::test]
async fn whoever_began_a_match_gets_its_room_back_from_a_latecomer() {
    let server = TestServer::lockstep();
    let ada = server.connect("Ada").await;
    let mal = server.connect("Mal").await;
    let code = ada.create("survivor").await;
    ada.start().await;
    mal.join(&code).await;
    Client::hold_input(&[&ada, &mal], Input::towards(1, 0), 3).await;
    ada.leave().await;
    mal.room_where(|room| room.owner == Some(Seat(1))).await;

    ada.join(&code).await;
    let refusal = mal.refusal_of(request::kick("Ada")).await;
    assert_eq!(refusal.reason, Reason::NOT_OWNER);
    ada.send(request::kick("Mal"));
    assert_eq!(
        mal.refusal_of(ClientMessage::Ping(0)).await.reason,
        Reason::UNWELCOME
    );
    mal.until_true(|state| state.room.is_none()).await;
    mal.load(&autosave_of(&mal, &code).await).await;
    assert_eq!(mal.seat(), Seat(1), "being kicked costs nobody their run");
}

#[tokio::test]
async fn a_game_in_which_a_player_has_done_nothing_pushes_out_no_autosave_of_theirs() {
    let server = TestServer::with_settings("--lockstep", "[limits]\nautosaves_per_player = 2");
    let ada = server.connect("Ada").await;
    let mal = server.connect("Mal").await;
    let mut own = Vec::new();
    for _ in 0..2 {
        let code = ada.create("survivor").await;
        ada.start().await;
        ada.leave().await;
        own.push(autosave_of(&ada, &code).await);

        for game in ["survivor", "uno"] {
            let code = mal.create(game).await;
            ada.join(&code).await;
            mal.start().await;
            mal.send(request::kick("Ada"));
            assert!(ada.next_error().await.to_string().contains("put you out"));
            mal.leave().await;
            autosave_of(&mal, &code).await;
        }
        let names = ada.slot_names().await;
        assert_eq!(names.len(), 2);
        assert!(own.iter().all(|name| names.contains(name)), "{names:?}");
    }
}

#[tokio::test]
async fn a_match_is_not_lost_while_a_hero_who_stands_is_cut_off() {
    let server = TestServer::lockstep();
    let ada = server.connect("Ada").await;
    let bo = server.connect("Bo").await;
    let code = ada.create("survivor").await;
    bo.join(&code).await;
    ada.start().await;
    Client::hold_input(&[&ada, &bo], Input::IDLE, 3).await;
    // A new connection cuts the old one off.
    let bo = server.connect("Bo").await;
    ada.room_where(|room| !room.seats[1].present).await;

    while ada.room().await.phase == Phase::Playing {
        let tick = ada.tick().await;
        ada.send_inputs(&[Input::IDLE; 6]);
        let is_stopped = ada.room_where(|room| room.phase != Phase::Playing);
        tokio::select! {
            _ = ada.snapshot_after(tick + 3) => {}
            _ = is_stopped => {}
        }
    }
    assert_eq!(ada.room().await.phase, Phase::Paused);
    bo.join(&code).await;
    ada.start().await;
    bo.send_inputs(&[Input::IDLE; 3]);
    let snapshot = bo.snapshot().await;
    assert_eq!(snapshot.heroes[0].health, 0);
    assert!(snapshot.heroes[1].is_fighting());
}

#[tokio::test]
async fn whoever_kicks_the_other_player_and_then_pauses_or_stalls_still_takes_their_result() {
    for pauses in [true, false] {
        let server = TestServer::with_settings("", "[limits]\nabandoned_seconds = 1");
        let StartedTable { ada, bo, .. } = StartedTable::new(&server, "greed", &[]).await;
        bo.link.send_to_game(&StandIn(Seat(1)));
        ada.update_where(|update| update.stood_in == [Seat(1)])
            .await;
        let update = ada.update().await;
        ada.link.act::<Greed>(&update, greed::Action::Roll);
        ada.update_after(&update).await;

        ada.send(request::kick("Bo"));
        if pauses {
            ada.send(ClientMessage::Pause);
        }
        assert_eq!(record_where(&ada, |_| true).await.change.abs(), 16);
    }
}

#[tokio::test]
async fn a_visit_changes_no_board_and_a_run_that_is_finished_again_has_one_row() {
    let server = TestServer::lockstep();
    let ada = server.connect("Ada").await;
    let mal = server.connect("Mal").await;
    let code = ada.create("survivor").await;
    ada.start().await;
    mal.join(&code).await;
    Client::hold_input(&[&ada, &mal], Input::IDLE, 30).await;
    mal.leave().await;
    ada.save("again").await;
    for _ in 0..3 {
        assert!(!Client::hold_input(&[&ada], Input::IDLE, LEVEL_STEPS).await);
        ada.leave_and_load("again").await;
        ada.start().await;
    }

    // Results are written in order, so once this one shows the others have been.
    mal.create("survivor").await;
    mal.start().await;
    assert!(!Client::hold_input(&[&mal], Input::IDLE, LEVEL_STEPS).await);
    let has_mal = |boards: &[Board]| {
        let mut rows = boards.iter().flat_map(|board| &board.rows);
        rows.any(|row| row.names == ["Mal"])
    };
    let boards = boards_where(&ada, has_mal).await;
    assert_eq!(boards.len(), 1);
    assert_eq!(boards[0].team_size, 1);
    assert_eq!(boards[0].rows.len(), 2);
}

#[tokio::test]
async fn a_match_with_no_hero_standing_waits_for_one() {
    let server = TestServer::lockstep();
    let ada = server.connect("Ada").await;
    let bo = server.connect("Bo").await;
    let code = ada.create("survivor").await;
    bo.join(&code).await;
    ada.start().await;
    while ada.snapshot().await.heroes[0].health > 0 {
        bo.command_as_autopilot().await;
        let row = vec![Input::IDLE, bo.autopilot().await];
        assert!(Client::play(&[&ada, &bo], &vec![row; 6]).await);
    }
    ada.save("down").await;

    bo.leave().await;
    assert_eq!(
        ada.refusal_of(ClientMessage::Start).await.reason,
        Reason::NOT_NOW
    );
    let copy = ada.leave_and_load("down").await;
    assert_eq!(
        ada.refusal_of(ClientMessage::Start).await.reason,
        Reason::NOT_NOW
    );
    autosave_of(&ada, &code).await;

    bo.join(&copy).await;
    ada.start().await;
    assert!(Client::hold_input(&[&ada, &bo], Input::IDLE, 3).await);
}

#[tokio::test]
async fn going_back_to_a_slot_keeps_the_newer_play_and_gives_a_ranked_game_its_result() {
    let server = TestServer::start("");
    let ada = server.connect("Ada").await;
    let code = ada.create("chess").await;
    ada.send(request::add_bot("level1"));
    ada.start().await;
    ada.save("start").await;
    play([&ada, &ada], "e2e4").await;

    ada.send(request::load("start"));
    ada.room_where(|room| room.code != code).await;
    assert!(record_where(&ada, |_| true).await.change < 0);
    ada.leave_and_load(&autosave_of(&ada, &code).await).await;
    let view = ada.view::<Chess>().await;
    assert_eq!(view.moves[0].to_string(), "e2e4");
    assert_eq!(view.ending, None);
}

#[tokio::test]
async fn a_table_that_its_players_leave_has_the_same_result_with_a_spectator_and_without() {
    let mut results = Vec::new();
    for is_watched in [false, true] {
        let server = TestServer::start("");
        let StartedTable { ada, bo, eve, .. } = StartedTable::new(&server, "chess", &[]).await;
        if !is_watched {
            eve.leave().await;
        }
        play([&ada, &bo], "e2e4 e7e5").await;
        bo.leave().await;
        let refusal = ada.refusal_of(ClientMessage::Pause).await;
        assert_eq!(
            refusal.reason,
            Reason::NOT_NOW,
            "her opponent's clock cannot be stopped"
        );
        ada.leave().await;
        results.push(record_where(&ada, |_| true).await.change);
    }
    assert_eq!(results, [16, 16]);
}

#[tokio::test]
async fn whoever_kicks_the_other_player_still_takes_their_result() {
    let server = TestServer::start("");
    let StartedTable { ada, bo, .. } = StartedTable::new(&server, "greed", &[]).await;
    bo.link.send_to_game(&StandIn(Seat(1)));
    ada.update_where(|update| update.stood_in == [Seat(1)])
        .await;
    ada.send(request::kick("Bo"));
    ada.link.send_to_game(&StandIn(Seat(0)));
    assert_eq!(record_where(&ada, |_| true).await.change.abs(), 16);
}

#[tokio::test]
async fn names_of_one_key_do_not_rate_each_other() {
    let server = TestServer::start("");
    let ada = server.connect_from("one", "Ada").await;
    let bo = server.connect_from("one", "Bo").await;
    bo.join(&ada.create("chess").await).await;
    ada.start().await;
    play([&ada, &bo], "f2f3 e7e5 g2g4 d8h4").await;
    let outcome = bo.outcome().await;
    assert_eq!(outcome.mode, None);
    assert!(
        outcome
            .detail
            .ends_with("(played from one computer, so unranked)")
    );
}

#[tokio::test]
async fn after_a_restart_an_absent_players_clock_waits_for_them_but_not_for_ever() {
    for (settings, comes_back) in [("", true), ("[limits]\nabandoned_seconds = 8", false)] {
        let mut server = TestServer::with_settings("", settings);
        let setup = [request::choose("clock", "5+3")];
        let StartedTable { ada, bo, code, .. } = StartedTable::new(&server, "chess", &setup).await;
        play([&ada, &bo], "e2e4").await;
        server.restart();

        let ada = server.connect("Ada").await;
        ada.join(&code).await;
        ada.send(ClientMessage::Start);
        ada.room_where(|room| !room.recovered).await;
        if comes_back {
            let refusal = ada.refusal_of(ClientMessage::Start).await;
            assert!(
                refusal.text.starts_with("The game goes on when Bo is back"),
                "{refusal}"
            );
            assert_eq!(ada.view::<Chess>().await.clocks.unwrap().left[1], 300_000);

            let bo = server.connect("Bo").await;
            bo.join(&code).await;
            bo.room_where(|room| room.phase == Phase::Playing).await;
            let update = bo.update().await;
            bo.link
                .act::<Chess>(&update, Action::Move("e7e5".parse().unwrap()));
            ada.update_after(&update).await;
        } else {
            ada.room_where(|room| room.phase == Phase::Playing).await;
        }
    }
}

#[tokio::test]
async fn a_room_counts_against_the_address_that_opened_it_also_after_a_restart() {
    let mut server = TestServer::with_settings("", "[limits]\nrooms_per_address = 1");
    let mal = server.identity("mal", "Mal").with_source(ELSEWHERE);
    let mut client = RawClient::open(&typed(server.address), &mal, &[])
        .await
        .unwrap();
    client.log_in().await.unwrap();
    client
        .send(&request::create_room("survivor"))
        .await
        .unwrap();
    while !matches!(client.next().await.unwrap(), ServerMessage::Room(_)) {}
    let saved = async || {
        let select = sqlx::query("SELECT 1 FROM rooms");
        select
            .fetch_optional(&mut server.database().await)
            .await
            .unwrap()
    };
    eventually("the room's autosave", saved).await;

    server.restart();
    let link = hordehall_link::Link::connect(typed(server.address), mal)
        .await
        .unwrap();
    link.send(request::create_room("uno"));
    let refusal = link.until(|state| state.room.clone()).await.unwrap_err();
    assert!(refusal.to_string().contains("rooms open for your address"));
}

#[tokio::test]
async fn a_crowd_that_talks_at_once_cuts_nobody_off_and_silences_no_player() {
    let server = TestServer::start("");
    let ada = server.connect("Ada").await;
    let code = ada.create("uno").await;
    let mut crowd = Vec::new();
    for number in 0..120 {
        let spectator = server.connect_from("crowd", &format!("Fan {number}")).await;
        spectator.watch(&code).await;
        crowd.push(spectator);
    }
    for spectator in crowd.iter().cycle().take(6 * 120) {
        spectator.send(request::say("Hooray"));
    }
    let is_refused = |fan: &Client| fan.link.take_notice().is_some();
    hordehall_tests::poll_until("a refusal", || crowd.iter().any(is_refused)).await;

    ada.send(request::say("Quiet, please"));
    ada.until_true(|state| state.chat.iter().any(|(_, line)| line.seat.is_some()))
        .await;
    assert_eq!(ada.link.state().interruption, None);
}
