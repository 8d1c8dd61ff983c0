//! Someone who comes in the middle of a table's game still gets to play.

use hordehall_shared::games::Seat;
use hordehall_shared::greed::Greed;
use hordehall_shared::protocol::{ClientMessage, Reason};
use hordehall_shared::uno::Uno;
use hordehall_tests::{TestServer, request};

use super::party_where;
use crate::started_table::StartedTable;

#[tokio::test]
async fn a_latecomer_takes_over_a_bots_hand_but_nobody_takes_a_persons_or_a_second() {
    let server = TestServer::start("");
    let with_bot = [request::add_bot("first")];
    let StartedTable { bo, code, .. } = &StartedTable::new(&server, "uno", &with_bot).await;
    let cy = server.connect("Cy").await;
    cy.send(ClientMessage::JoinParty { code: code.clone() });
    let party = party_where(&cy, |party| party.waiting == ["Cy"]).await;
    assert_eq!(party.may_take_over, [Seat(2)]);
    assert_eq!(cy.view::<Uno>().await.hand, []);

    let take = |seat| ClientMessage::TakeOver { seat: Seat(seat) };
    assert_eq!(cy.refusal_of(take(1)).await.reason, Reason::NOT_NOW);
    assert_eq!(bo.refusal_of(take(2)).await.reason, Reason::NOT_NOW);
    let watched = cy.update().await;
    cy.send(take(2));
    cy.update_where(|update| update.view != watched.view).await;
    let room = cy.room_where(|room| room.seats[2].bot.is_none()).await;
    assert_eq!(room.seat_of("Cy"), Some(Seat(2)));
    assert_eq!(party_where(&cy, |_| true).await.waiting, [""; 0]);
}

#[tokio::test]
async fn the_easiest_bot_stays_the_easiest_from_game_to_game() {
    let server = TestServer::start("");
    let ada = server.connect("Ada").await;
    ada.create("greed").await;
    ada.send(request::add_bot(&ada.room().await.bots[0].id));
    for game in ["uno", "chess"] {
        ada.send(ClientMessage::Gather { game: game.into() });
        let room = ada.room_where(|room| room.game.id == game).await;
        assert_eq!(room.seats[1].bot.as_ref(), Some(&room.bots[0]));
    }
}

#[tokio::test]
async fn a_bot_makes_way_for_a_friend_in_the_room_and_at_a_restart() {
    let server = TestServer::start("");
    let ada = server.connect("Ada").await;
    let code = ada.create("survivor").await;
    let bot = ada.room().await.bots[0].id.clone();
    for _ in 0..15 {
        ada.send(request::add_bot(&bot));
    }
    ada.room_where(|room| room.free_seats == 0).await;
    let join = ClientMessage::JoinParty { code };
    let bo = server.connect("Bo").await;
    bo.send(join.clone());
    bo.room_where(|room| room.seat_of("Bo").is_some()).await;

    ada.start().await;
    let cy = server.connect("Cy").await;
    cy.send(join);
    party_where(&ada, |party| party.waiting == ["Cy"]).await;
    ada.send(ClientMessage::Restart);
    let room = cy.room_where(|room| room.seat_of("Cy").is_some()).await;
    assert_eq!(room.seats.len(), 16);
    assert!(room.seat_of("Bo").is_some());
}

#[tokio::test]
async fn a_latecomer_is_dealt_in_for_the_next_hand_or_round_and_has_a_result() {
    let server = TestServer::start("");
    let StartedTable { ada, bo, eve, .. } = StartedTable::new(&server, "uno", &[]).await;
    eve.send(ClientMessage::TakeSeat);
    party_where(&ada, |party| party.waiting == ["Eve"]).await;
    let outcomes = tokio::join!(
        ada.play_out::<Uno>(),
        bo.play_out::<Uno>(),
        eve.play_out::<Uno>()
    );
    assert_eq!(outcomes.2.standings.len(), 3);
    assert_eq!(eve.seat(), Seat(2));

    let server = TestServer::start("");
    let farkle = [request::choose("rules", "farkle")];
    let StartedTable { ada, bo, eve, .. } = StartedTable::new(&server, "greed", &farkle).await;
    eve.send(ClientMessage::TakeSeat);
    let outcomes = tokio::join!(
        ada.play_out::<Greed>(),
        bo.play_out::<Greed>(),
        eve.play_out::<Greed>()
    );
    assert_eq!(outcomes.2.standings.len(), 3);
    assert!(eve.view::<Greed>().await.totals[2] > 0);
}
