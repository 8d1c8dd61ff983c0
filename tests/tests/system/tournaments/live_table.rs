//! A strategy can join a table on a real server.

use hordehall_shared::games::Seat;
use hordehall_shared::protocol::ClientMessage;
use hordehall_shared::table::messages::StandIn;
use hordehall_tests::{TestServer, json_output, request};
use serde_json::Value;

use super::class_folder::ClassFolder;

/// Seats a strategy beside a person, who lets a bot play for them, and returns its report.
///
/// The person sends the requests of `setup` before the strategy joins.
pub(super) async fn play_live(
    class: &ClassFolder,
    game: &str,
    player: &str,
    setup: &[ClientMessage],
) -> Value {
    let server = TestServer::start("");
    let ada = server.connect("Ada").await;
    let code = ada.create(game).await;
    for message in setup {
        ada.send(message.clone());
    }
    ada.send(request::choose("pace", "instant"));

    let address = server.address;
    let arguments =
        format!("{game} join {player} --join {address} --room {code} --data keys --matches 1");
    let mut join = class.lab(&arguments);
    let report = tokio::task::spawn_blocking(move || json_output(&mut join));

    ada.room_where(|room| room.players() == 2).await;
    ada.until_true(|state| state.party.ready.len() == 1).await;
    ada.start().await;
    ada.link.send_to_game(&StandIn(Seat(0)));
    ada.outcome().await;
    report.await.unwrap()
}

#[tokio::test]
async fn a_strategy_that_comes_late_is_dealt_in() {
    let server = TestServer::start("");
    let ada = server.connect("Ada").await;
    let code = ada.create("greed").await;
    ada.send(request::choose("pace", "instant"));
    ada.send(request::add_bot("points"));
    ada.start().await;

    let address = server.address;
    let arguments = format!("greed join points --join {address} --room {code} --data keys");
    let class = ClassFolder::new();
    let mut join = class.lab(&format!("{arguments} --matches 1"));
    let report = tokio::task::spawn_blocking(move || json_output(&mut join));

    ada.room_where(|room| room.players() == 2).await;
    ada.link.send_to_game(&StandIn(Seat(0)));
    let report = report.await.unwrap();
    assert!(report["moves"].as_u64() > Some(3), "{report}");
}
