//! Members tell each other things without typing.

use hordehall_shared::games::Seat;
use hordehall_shared::protocol::{ClientMessage, Phase, Reaction, Reason, SignalKind};
use hordehall_tests::{Client, TestServer};

use super::{gather, party_where};
use crate::started_table::StartedTable;

async fn sender_of(client: &Client, kind: SignalKind) -> String {
    client
        .until(|state| {
            let mut signals = state.signals.iter().map(|(_, signal)| signal);
            Some(signals.find(|signal| signal.kind == kind)?.name.clone())
        })
        .await
}

#[tokio::test]
async fn a_guest_is_ready_and_suggests_a_game_and_the_owner_need_not_wait() {
    let server = TestServer::start("");
    let ada = server.connect("Ada").await;
    let bo = server.connect("Bo").await;
    let code = ada.create("survivor").await;
    bo.join(&code).await;
    let suggest = |game: &str| ClientMessage::Suggest {
        game: Some(game.into()),
    };
    let refusal = bo.refusal_of(suggest("poker")).await;
    assert_eq!(refusal.reason, Reason::NO_SUCH_GAME);
    bo.send(ClientMessage::Ready(true));
    bo.send(suggest("uno"));
    let party = party_where(&ada, |party| !party.suggestions.is_empty()).await;
    assert_eq!(party.ready, ["Bo"]);
    assert_eq!(party.suggestions[0].game, "uno");

    ada.send(gather("uno"));
    let party = party_where(&ada, |party| party.suggestions.is_empty()).await;
    assert_eq!(party.ready, [""; 0]);
    ada.start().await;
}

#[tokio::test]
async fn a_pause_takes_the_owner_or_two_players_and_ends_with_a_countdown() {
    for game in ["survivor", "uno"] {
        let server = TestServer::start("");
        let ada = server.connect("Ada").await;
        let bo = server.connect("Bo").await;
        bo.join(&ada.create(game).await).await;
        ada.start().await;

        bo.send(ClientMessage::AskPause);
        assert_eq!(sender_of(&ada, SignalKind::AskedForPause).await, "Bo");
        assert_eq!(ada.room().await.phase, Phase::Playing);
        ada.send(ClientMessage::AskPause);
        bo.room_where(|room| room.phase == Phase::Paused).await;

        ada.send(ClientMessage::Start);
        let counting = bo.room_where(|room| room.countdown.is_some()).await;
        assert_eq!(counting.phase, Phase::Paused);
        bo.room_where(|room| room.phase == Phase::Playing).await;
    }
}

#[tokio::test]
async fn a_player_nudges_whoever_is_awaited_once_and_anyone_reacts() {
    let server = TestServer::start("");
    let StartedTable { ada, bo, eve, .. } = StartedTable::new(&server, "chess", &[]).await;
    for other in [&ada, &eve] {
        let refusal = other.refusal_of(ClientMessage::Nudge).await;
        assert_eq!(refusal.reason, Reason::NOT_NOW);
    }
    bo.send(ClientMessage::Nudge);
    let refusal = bo.refusal_of(ClientMessage::Nudge).await;
    assert_eq!(refusal.text, "Someone has just been nudged.");
    assert_eq!(sender_of(&ada, SignalKind::Nudge(Seat(0))).await, "Bo");

    eve.send(ClientMessage::React(Reaction::Wow));
    let wow = SignalKind::Reaction(Reaction::Wow);
    assert_eq!(sender_of(&bo, wow).await, "Eve");
}
