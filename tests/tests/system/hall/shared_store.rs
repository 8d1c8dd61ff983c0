//! A hall's nodes act as one server, and its store can be copied to and from a lone server's.

use std::path::Path;

use hordehall_link::Link;
use hordehall_shared::protocol::{ClientMessage, Phase, Reason};
use hordehall_tests::{Postgres, TestServer, error_line, eventually, json_output, request};
use serde_json::Value;

use super::nodes::Hall;
use crate::encryption::{ELSEWHERE, typed};

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn the_nodes_are_one_hall_to_its_players_and_its_host() {
    let hall = Hall::start().await;
    let ada = hall.connect(0, "Ada").await;
    let bo = hall.connect(0, "Bo").await;
    let cy = hall.connect(2, "Cy").await;
    let eve = hall.connect(2, "Eve").await;
    let adas_code = ada.create("uno").await;
    // These go all at once, so that some are on their way when Bo is sent to another node.
    bo.send(request::create_room("greed"));
    bo.send(request::add_bot("best"));
    bo.send(ClientMessage::Start);
    let bos_room = bo.room_where(|room| room.phase == Phase::Playing).await;
    assert_eq!(hall.node_of(&adas_code).await, 0);
    assert_eq!(bo.link.state().interruption, None);
    assert_ne!(hall.node_of(&bos_room.code).await, 0);

    eve.until_true(|state| state.rooms.as_ref().is_some_and(|rooms| rooms.len() == 2))
        .await;
    cy.join(&adas_code).await;
    ada.room_where(|room| room.players() == 2).await;
    let refusal = eve.refusal_of(request::watch("AAAA")).await;
    assert_eq!(refusal.reason, Reason::NO_SUCH_ROOM);
    let impostor = hall.nodes[0].identity("another computer", "Ada");
    let refusal = hall.nodes[1].refusal_of(impostor).await;
    assert!(refusal.contains("belongs to someone else"));

    // A slot is everywhere, and loads while its game goes on.
    ada.start().await;
    cy.save("Hand").await;
    let cy = hall.connect(1, "Cy").await;
    assert_eq!(cy.slot_names().await, ["Hand"]);
    assert_ne!(cy.load("Hand").await, adas_code);

    // The nodes have one key, so an invite to one is good when it sends its holder to another.
    let di = hall.nodes[0].identity("di", "Di").with_source(ELSEWHERE);
    let di = Link::connect(typed(hall.nodes[2].address), di)
        .await
        .unwrap();
    di.send(request::watch(&adas_code));
    di.until(|state| state.room.clone()).await.unwrap();
    assert_eq!(di.state().interruption, None);

    hall.nodes[1].run("admin ban Eve --reason Rude");
    assert_eq!(
        eve.farewell().await,
        "You are banned from this server: Rude"
    );
    let banned = hall.nodes[0].identity("eve", "Eve");
    let refusal = hall.nodes[0].refusal_of(banned).await;
    assert!(refusal.contains("banned"));
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_lone_server_moves_into_a_hall_and_back() {
    let mut lone = TestServer::start("");
    let postgres = Postgres::start();
    let ada = lone.connect("Ada").await;
    let code = ada.create("survivor").await;
    ada.start().await;
    ada.save("Run").await;
    assert!(lone.process.terminate());
    let copy = format!("admin copy-store --to {}", postgres.url);
    let report = lone.run(&copy);
    assert!(report.contains("with 1 player, 1 saved game and 1 open room"));
    assert!(error_line(&mut lone.command(&copy)).contains("is not empty"));

    let node = TestServer::start(&format!("--database {}", postgres.url));
    assert!(error_line(&mut node.command("saves list")).contains("is a node of a hall"));
    let ada = lone.connect_through(node.address, "Ada").await;
    ada.join(&code).await;
    ada.save("Later").await;

    let back = lone.computer("back");
    let backup = lone.computer("backup.db");
    lone.run(&format!(
        "admin copy-store --from {} --to {}",
        postgres.url,
        back.display()
    ));
    lone.run(&format!(
        "admin backup {} --database {}",
        backup.display(),
        postgres.url
    ));
    // The key went in with the copy, though another node started first, and has come out again.
    let key_in = |folder: &Path| std::fs::read(folder.join("server.key")).unwrap();
    assert_eq!(key_in(&back), key_in(&lone.data()));

    let slots = |store: String| -> Value {
        json_output(&mut lone.command(&format!("saves list --database {store}")))
    };
    let in_hall = slots(postgres.url.clone());
    assert_eq!(in_hall.as_array().unwrap().len(), 2);
    assert_eq!(
        slots(format!("sqlite:{}/hordehall.db", back.display())),
        in_hall
    );
    assert_eq!(slots(format!("sqlite:{}", backup.display())), in_hall);

    postgres.crash();
    let with_password = postgres.url.replace('@', ":secret@");
    let said = error_line(&mut lone.command(&format!("--database {with_password}")));
    assert!(said.contains("cannot be used"), "{said}");
    assert!(!said.contains("secret"), "{said}");
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn any_node_closes_a_room() {
    let hall = Hall::start().await;
    let ada = hall.connect(0, "Ada").await;
    let code = ada.create("survivor").await;
    ada.start().await;

    let other_node = (hall.node_of(&code).await + 1) % hall.nodes.len();
    let bo = hall.connect(other_node, "Bo").await;
    bo.until_true(|state| state.rooms.as_ref().is_some_and(|rooms| rooms.len() == 1))
        .await;
    hall.nodes[other_node].run(&format!("admin close-room {code}"));

    let told = ada.next_error().await.to_string();
    assert!(told.starts_with("The host has closed this room."), "{told}");
    eventually("the autosave", async || ada.slot_names().await.pop()).await;
}
