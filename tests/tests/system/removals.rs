//! A host closes a room, or removes a player.

use hordehall_shared::chess::{Action, Chess};
use hordehall_shared::protocol::ClientMessage;
use hordehall_shared::survivor::Input;
use hordehall_tests::{Client, TestServer, error_line, json_output};

use crate::started_table::StartedTable;

#[tokio::test]
async fn a_closed_room_sends_everyone_to_the_lobby_and_leaves_each_player_the_game() {
    let mut server = TestServer::lockstep();
    let ada = server.connect("Ada").await;
    let bo = server.connect("Bo").await;
    let eve = server.connect("Eve").await;
    let code = ada.create("survivor").await;
    bo.join(&code).await;
    eve.watch(&code).await;
    ada.start().await;
    Client::hold_input(&[&ada, &bo], Input::towards(1, 0), 30).await;

    assert_eq!(
        server.run(&format!("admin close-room {}", code.to_lowercase())),
        format!("Room {code} is closed, and its game is kept as an autosave for 2 players.\n")
    );
    for member in [&ada, &bo, &eve] {
        let told = member.next_error().await.to_string();
        assert!(told.starts_with("The host has closed this room."), "{told}");
        member.until_true(|state| state.room.is_none()).await;
    }
    assert_eq!(eve.slot_names().await.len(), 0);

    server.restart();
    let again = error_line(&mut server.command(&format!("admin close-room {code}")));
    assert!(again.starts_with("There is no room"), "{again}");
    let bo = server.connect("Bo").await;
    bo.load(&format!("Autosave {code}")).await;
    assert_eq!(bo.tick().await, 30);
}

#[tokio::test]
async fn a_player_is_removed_only_after_the_host_has_been_told_what_goes_with_them() {
    let server = TestServer::start("");
    let StartedTable { ada, bo, .. } = StartedTable::new(&server, "chess", &[]).await;
    ada.save("Ours").await;
    bo.save("Ours").await;
    ada.link.act::<Chess>(&ada.update().await, Action::Resign);
    ada.until_true(|state| !state.records.is_empty()).await;

    let belongings = "1 saved game, 0 autosaves, 1 rating and 0 rows on the leaderboards";
    assert_eq!(
        error_line(&mut server.command("admin remove-player Ada")),
        format!("Ada has {belongings}. Nothing is removed yet; add --yes to remove it all.")
    );
    assert_eq!(ada.slot_names().await, ["Ours"]);

    assert_eq!(
        server.run("admin remove-player Ada --yes"),
        format!("Ada is removed, with {belongings}.\n")
    );
    assert_eq!(
        ada.farewell().await,
        "The host has removed your name from this server."
    );
    let slots = json_output(&mut server.command("saves list"));
    assert_eq!(slots.as_array().unwrap().len(), 1);
    assert_eq!(slots[0]["owner"], "Bo");
    bo.send(ClientMessage::ListBoards);
    let boards = bo.until(|state| state.boards.clone()).await;
    let [only] = &boards[0].rows[..] else {
        panic!("only Bo must be rated");
    };
    assert_eq!(only.names, ["Bo"]);

    let newcomer = server.connect_from("elsewhere", "Ada").await;
    assert_eq!(newcomer.slot_names().await.len(), 0);
    let unknown = error_line(&mut server.command("admin remove-player Zed --yes"));
    assert_eq!(unknown, "Nobody called Zed has joined this server.");
}

#[tokio::test]
async fn a_reason_or_an_announcement_that_is_too_long_is_told_by_its_own_name() {
    let server = TestServer::start("");
    let long = "x".repeat(201);
    for (order, subject) in [
        ("ban 127.9.9.9 --reason", "A ban's reason"),
        ("announce", "An announcement"),
    ] {
        let error = error_line(&mut server.command(&format!("admin {order} {long}")));
        assert_eq!(error, format!("{subject} has 1 to 200 characters."));
    }
}
