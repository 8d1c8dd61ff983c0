//! The owner changes game, and everyone comes along.

use hordehall_shared::chess::Action::{AcceptTakeback, AskTakeback};
use hordehall_shared::chess::{self, Chess};
use hordehall_shared::games::Seat;
use hordehall_shared::protocol::{ClientMessage, Phase, Reason};
use hordehall_shared::survivor::Input;
use hordehall_shared::survivor::messages::Moment;
use hordehall_shared::table::TableView;
use hordehall_shared::table::messages::Update;
use hordehall_shared::uno::{self, Uno};
use hordehall_tests::{Client, TestServer, request};

use super::{continue_game, gather, holders, party_where};
use crate::chess::{play, record_where};
use crate::started_table::StartedTable;

const FOOLS_MATE: &str = "f2f3 e7e5 g2g4 d8h4";

#[tokio::test]
async fn a_match_is_left_for_a_table_and_taken_up_again_with_every_person_bot_and_hero() {
    let server = TestServer::lockstep();
    let ada = server.connect("Ada").await;
    let bo = server.connect("Bo").await;
    let code = ada.create("survivor").await;
    bo.join(&code).await;
    bo.send(request::prefer("knight"));
    ada.send(request::add_bot(&ada.room().await.bots[0].id));
    let party = ada
        .room_where(|room| room.seats.len() == 3 && room.seats[1].role == Some("knight".into()))
        .await;
    ada.start().await;
    Client::hold_input(&[&ada, &bo], Input::towards(1, 0), 60).await;
    let left_at = bo.snapshot_after(59).await;

    assert_eq!(bo.refusal_of(gather("uno")).await.reason, Reason::NOT_OWNER);
    ada.send(gather("uno"));
    let table = bo.room_where(|room| room.game.id == "uno").await;
    assert_eq!(table.code, code);
    assert_eq!(table.phase, Phase::Gathering);
    assert_eq!(holders(&table), holders(&party));
    assert!(table.seats[2].bot.is_some());
    ada.start().await;
    assert_eq!(bo.view::<Uno>().await.players.len(), 3);

    ada.send(continue_game("survivor"));
    let again = bo.room_where(|room| room.game.id == "survivor").await;
    assert_eq!(again.phase, Phase::Paused);
    assert_eq!(again.seats, party.seats);
    assert_eq!(bo.tick().await, 60);
    assert_eq!(bo.snapshot().await.heroes, left_at.heroes);
    let aside = party_where(&bo, |_| true).await.set_aside;
    assert_eq!(aside.len(), 1);
    assert_eq!(aside[0].game.id, "uno");

    ada.send(gather("survivor"));
    let next = bo.room_where(|room| room.phase == Phase::Gathering).await;
    assert_eq!(next.seats[1].role, Some("knight".into()));
}

#[tokio::test]
async fn a_ranked_game_that_was_set_aside_outlives_the_server_and_is_still_rated() {
    let mut server = TestServer::start("");
    let StartedTable { ada, bo, code, .. } = StartedTable::new(&server, "chess", &[]).await;
    play([&ada, &bo], "f2f3 e7e5").await;
    ada.send(gather("greed"));
    let party = party_where(&bo, |party| !party.set_aside.is_empty()).await;
    assert!(party.set_aside[0].is_ranked);
    assert!(server.process.terminate());
    server.restart();

    let ada = server.connect("Ada").await;
    ada.join(&code).await;
    let refusal = ada.refusal_of(continue_game("chess")).await;
    assert!(refusal.text.contains("only with Bo"), "{}", refusal.text);
    let bo = server.connect("Bo").await;
    bo.join(&code).await;
    ada.send(continue_game("chess"));
    ada.room_where(|room| room.game.id == "chess").await;
    ada.start().await;
    play([&ada, &bo], "g2g4 d8h4").await;
    assert_eq!(record_where(&ada, |_| true).await.change, -16);
}

#[tokio::test]
async fn neither_a_change_of_game_nor_a_restart_gets_anyone_out_of_a_ranked_loss() {
    for way_out in [gather("uno"), ClientMessage::Restart] {
        let server = TestServer::start("");
        let StartedTable { ada, bo, eve, .. } = StartedTable::new(&server, "chess", &[]).await;
        play([&ada, &bo], "f2f3 e7e5 g2g4").await;
        ada.send(way_out);
        for member in [&eve, &ada, &bo] {
            member.leave().await;
        }
        assert_eq!(record_where(&ada, |_| true).await.change, -16);
        assert_eq!(record_where(&bo, |_| true).await.change, 16);
    }
}

#[tokio::test]
async fn a_slot_that_the_owner_loads_takes_the_party_along_and_has_a_picture() {
    let server = TestServer::lockstep();
    let ada = server.connect("Ada").await;
    let bo = server.connect("Bo").await;
    let code = ada.create("survivor").await;
    bo.join(&code).await;
    ada.start().await;
    Client::hold_input(&[&ada, &bo], Input::IDLE, 30).await;
    ada.save("run").await;
    ada.send(gather("uno"));
    ada.start().await;
    bo.view::<Uno>().await;
    ada.save("cards").await;

    ada.send(request::load("run"));
    let room = bo.room_where(|room| room.game.id == "survivor").await;
    assert_eq!(room.code, code);
    assert_eq!(room.phase, Phase::Paused);
    assert_eq!(bo.seat(), Seat(1));
    assert_eq!(bo.tick().await, 30);

    ada.slot_names().await;
    let picture_of = async |slot: &str| {
        ada.send(ClientMessage::AskPicture { slot: slot.into() });
        ada.until(|state| state.slot_pictures.get(slot).cloned())
            .await
            .unwrap()
    };
    let moment: Moment = picture_of("run").await.read().unwrap();
    let heroes = moment.figures.iter().filter(|figure| figure.seat.is_some());
    assert_eq!(heroes.count(), 2);
    let table = uno::View::from_payload(&*picture_of("cards").await).unwrap();
    assert_eq!(table.players.len(), 2);
    assert_eq!(table.hand, [], "a picture shows no hand");
}

#[tokio::test]
async fn the_tally_counts_who_won_what_and_a_game_for_two_loses_nobody() {
    let server = TestServer::start("");
    let StartedTable { ada, bo, eve, .. } = StartedTable::new(&server, "chess", &[]).await;
    play([&ada, &bo], FOOLS_MATE).await;
    party_where(&eve, |party| party.games_played == 1).await;
    ada.start().await;
    play([&bo, &ada], "e2e4 f7f6 d2d4 g7g5 d1h5").await;
    party_where(&eve, |party| party.games_played == 2).await;

    ada.send(gather("uno"));
    eve.room_where(|room| room.game.id == "uno").await;
    eve.send(ClientMessage::TakeSeat);
    ada.room_where(|room| room.seats.len() == 3).await;
    ada.send(gather("chess"));
    let party = party_where(&eve, |party| party.waiting == ["Eve"]).await;
    assert_eq!(party.tally[0].name, "Bo");
    assert_eq!(party.tally[0].wins, [("chess".into(), 2)]);
    assert_eq!(party.tally[1].total(), 0);

    ada.send(gather("greed"));
    let room = eve.room_where(|room| room.game.id == "greed").await;
    assert_eq!(holders(&room), ["Ada", "Bo", "Eve"]);
}

#[tokio::test]
async fn a_casual_game_of_chess_takes_a_move_back_by_consent_and_is_not_ranked() {
    let server = TestServer::start("");
    let casual = [request::choose("stakes", "casual")];
    let StartedTable { ada, bo, .. } = StartedTable::new(&server, "chess", &casual).await;
    play([&ada, &bo], "f2f3").await;
    let moved = ada.update().await;
    assert!(!moved.ranked);
    ada.link.act::<Chess>(&moved, AskTakeback);
    let is_asked = |update: &_| view_of(update).is_asked_for_takeback();
    let asked = bo.update_where(is_asked).await;
    assert_eq!(view_of(&asked).moves.len(), 1);
    bo.link.act::<Chess>(&asked, AcceptTakeback);
    let undone = ada.update_after(&asked).await;
    assert_eq!(view_of(&undone).moves.len(), 0);
}

fn view_of(update: &Update) -> chess::View {
    TableView::from_payload(&update.view).unwrap()
}
