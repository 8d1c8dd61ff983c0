//! Greed and Uno are played at tables over real sockets.

use hordehall_shared::games::Seat;
use hordehall_shared::greed::{self, Greed};
use hordehall_shared::protocol::{ClientMessage, Payload, Phase, Reason};
use hordehall_shared::table::messages::{Act, StandIn};
use hordehall_shared::uno::{self, Uno};
use hordehall_tests::{TestServer, error_line, json_output, request};

use crate::started_table::StartedTable;

#[tokio::test]
async fn the_owner_picks_rules_and_bots_and_a_table_needs_two() {
    let server = TestServer::start("");
    let ada = server.connect("Ada").await;
    let bo = server.connect("Bo").await;
    let code = ada.create("uno").await;
    let refusal = ada.refusal_of(ClientMessage::Start).await;
    assert!(refusal.text.starts_with("Uno needs 2 players"));
    let refusal = ada.refusal_of(request::choose("length", "3")).await;
    assert_eq!(
        refusal.reason,
        Reason::NOT_NOW,
        "that is a classroom length",
    );
    bo.join(&code).await;
    let refusal = bo.refusal_of(request::add_bot("best")).await;
    assert_eq!(refusal.reason, Reason::NOT_OWNER);

    ada.send(request::choose("rules", "classroom"));
    ada.send(request::choose("length", "3"));
    ada.send(request::choose("stacking", "on"));
    for _ in 0..8 {
        ada.send(request::add_bot("first"));
    }
    let refusal = ada.refusal_of(request::add_bot("best")).await;
    assert_eq!(refusal.reason, Reason::ROOM_FULL);
    let refusal = ada
        .refusal_of(ClientMessage::RemoveBot { seat: Seat(1) })
        .await;
    assert_eq!(refusal.reason, Reason::NOT_NOW);
    ada.send(ClientMessage::RemoveBot { seat: Seat(2) });
    ada.start().await;
    let view = bo.view::<Uno>().await;
    let rules = uno::Rules {
        length: uno::Length::Hands(3),
        stacking: true,
        ..uno::Rules::single_hand(uno::RuleSet::Classroom)
    };
    assert_eq!(view.rules, rules);
    assert_eq!(view.players.len(), 9);

    let late = server.connect("Late").await;
    late.join(&code).await;
    assert!(late.link.state().is_waiting_for_seat());
    let refusal = ada.refusal_of(ClientMessage::Pause).await;
    assert_eq!(refusal.reason, Reason::NOT_NOW, "nobody can stall a table");
}

#[tokio::test]
async fn everyone_agrees_on_a_game_of_greed_and_a_rematch_has_the_next_seat_first() {
    let server = TestServer::start("");
    let StartedTable { ada, bo, eve, code } =
        StartedTable::new(&server, "greed", &[request::add_bot("best")]).await;
    let roll = ClientMessage::Game(Payload::of(&Act {
        answers: 1,
        action: Payload::of(&greed::Action::Roll),
    }));
    let refusal = bo.refusal_of(roll).await;
    assert_eq!(
        refusal,
        Reason::ILLEGAL_ACTION.because("It is not your turn."),
    );

    let (outcome, bos_outcome) = tokio::join!(ada.play_out::<Greed>(), bo.play_out::<Greed>());
    assert_eq!(bos_outcome, outcome);
    assert_eq!(eve.outcome().await, outcome);
    let totals = eve.view::<Greed>().await.totals;
    assert!(outcome.standings[0].score >= 5000);
    assert_eq!(outcome.standings.len(), 3);
    for standing in &outcome.standings {
        assert_eq!(standing.score, u64::from(totals[standing.seat.index()]));
    }

    ada.start().await;
    let opening = eve.update_where(|update| update.first).await;
    assert_eq!(opening.waiting_for, Some(Seat(1)));
    ada.link.send_to_game(&StandIn(Seat(0)));
    bo.link.send_to_game(&StandIn(Seat(1)));
    ada.outcome().await;

    ada.send(ClientMessage::Gather {
        game: "survivor".into(),
    });
    let room = eve.room_where(|room| room.game.id == "survivor").await;
    assert_eq!(room.code, code);
    assert_eq!(room.seats.len(), 3, "the bot comes along");
}

#[tokio::test]
async fn a_player_who_leaves_keeps_the_seat_and_the_hand_while_a_bot_plays_and_a_spectator_sees_no_hand()
 {
    let server = TestServer::start("");
    let StartedTable { ada, bo, eve, code } =
        StartedTable::new(&server, "uno", &[request::choose("length", "1")]).await;
    let hand = bo.view::<Uno>().await.hand;
    let watched = eve.view::<Uno>().await;
    assert!(hand.len() >= 7);
    assert!(watched.hand.is_empty());
    assert!(watched.legal.is_empty());
    assert_eq!(ada.update().await.waiting_for, Some(Seat(0)));

    bo.leave().await;
    eve.update_where(|update| update.stood_in == [Seat(1)])
        .await;
    eve.send(ClientMessage::TakeSeat);
    eve.until_true(|state| state.is_waiting_for_seat()).await;
    assert_eq!(eve.room().await.holder(Seat(1)), Some("Bo"));
    eve.send(ClientMessage::Ready(false));
    let refusal = ada.refusal_of(request::give_seat(Seat(1), "Eve")).await;
    assert_eq!(refusal.reason, Reason::NOT_NOW);
    bo.join(&code).await;
    assert_eq!(bo.seat(), Seat(1));
    assert_eq!(bo.view::<Uno>().await.hand, hand);

    bo.leave().await;
    ada.update_where(|update| update.stood_in == [Seat(1)])
        .await;
    ada.send(ClientMessage::Pause);
    ada.leave().await;
    assert_eq!(eve.outcome().await.verdict.id, "won");
}

#[tokio::test]
async fn a_saved_table_loads_as_an_unranked_copy_while_its_game_goes_on_and_after_a_restart() {
    let mut server = TestServer::start("");
    let setup = [request::add_bot("first"), request::choose("length", "1")];
    let StartedTable {
        ada,
        bo,
        eve: _eve,
        code,
    } = StartedTable::new(&server, "uno", &setup).await;
    let before = ada
        .update_where(|update| update.waiting_for == Some(Seat(0)))
        .await;
    assert!(before.ranked);
    ada.save("peek").await;
    assert_ne!(ada.leave_and_load("peek").await, code);
    assert_eq!(ada.update().await.view, before.view);
    assert!(bo.play_out::<Uno>().await.mode.is_some());
    server.restart();

    let ada = server.connect("Ada").await;
    let code = ada.load("peek").await;
    let after = ada.update().await;
    let room = ada.room().await;
    assert_eq!(after.view, before.view);
    assert_eq!(after.number, before.number);
    assert!(!after.ranked);
    assert_eq!(room.phase, Phase::Paused);
    assert_eq!(room.seats[2].bot.as_ref().unwrap().id, "first");
    let take_bos_seat = request::give_seat(Seat(1), "Ada");
    let refusal = ada.refusal_of(take_bos_seat).await;
    assert!(refusal.text.contains("may not see two hands"));

    let cy = server.connect("Cy").await;
    cy.watch(&code).await;
    ada.send(request::give_seat(Seat(1), "Cy"));
    cy.room_where(|room| room.seat_of("Cy").is_some()).await;
    cy.start().await;
    ada.room_where(|room| room.phase == Phase::Playing).await;
    let (outcome, _) = tokio::join!(ada.play_out::<Uno>(), cy.play_out::<Uno>());
    assert!(outcome.detail.contains("unranked"));
}

#[tokio::test]
async fn someone_who_plays_only_bots_can_go_back_to_a_save_of_that_game() {
    let server = TestServer::start("");
    let ada = server.connect("Ada").await;
    let code = ada.create("greed").await;
    ada.send(request::add_bot("points"));
    ada.start().await;
    ada.save("before").await;
    ada.send(request::load("before"));
    let loaded = ada.room_where(|room| room.code != code).await;
    assert_eq!(loaded.phase, Phase::Paused);
}

#[tokio::test]
async fn a_load_that_a_full_server_refuses_does_not_end_the_game() {
    let server = TestServer::start("--max-rooms 1");
    let ada = server.connect("Ada").await;
    ada.create("greed").await;
    ada.send(request::add_bot("points"));
    ada.start().await;
    ada.save("before").await;
    let refusal = ada.refusal_of(request::load("before")).await;
    assert_eq!(refusal.reason, Reason::SERVER_FULL);
    ada.save("after").await;
    assert_eq!(ada.room().await.phase, Phase::Playing);
}

/// The swarm is given longer until its games end, because only a benchmark may count on speed.
fn swarm_finishes(games: u64, server: &TestServer, arguments: &str) -> bool {
    for seconds in [0.5, 5.0, 60.0] {
        let mut swarm = server.swarm(&format!("{arguments} --seconds {seconds} --save table"));
        let report = json_output(&mut swarm);
        assert_eq!(report["errors"], 0);
        if report["games_finished"].as_u64() >= Some(games) {
            return true;
        }
    }
    false
}

#[test]
fn a_swarm_plays_on_when_its_room_holds_announcements_back() {
    let server = TestServer::start("");
    assert!(swarm_finishes(15, &server, "--game greed --players 2"));
}

#[test]
fn a_swarm_plays_whole_games_at_both_tables() {
    let server = TestServer::start("");
    for arguments in [
        "--game greed --players 3 --spectators 1",
        "--game uno --players 10 --rooms 2",
        "--game uno --players 1",
    ] {
        assert!(swarm_finishes(1, &server, arguments), "{arguments}");
    }
    let error = error_line(&mut server.swarm("--game greed --players 9"));
    assert!(error.starts_with("Greed has room for 8"));
}
