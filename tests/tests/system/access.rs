//! Nobody gets in where they do not belong.

use hordehall_shared::protocol::{Access, ClientMessage, Reason};
use hordehall_tests::{Client, TestServer, error_line, json_output, request};

#[tokio::test]
async fn a_password_is_needed_cannot_be_guessed_at_will_and_is_never_logged() {
    let server = TestServer::with_settings(
        "",
        "password = \"sésame\"\n[limits]\nwrong_guesses_per_minute = 1",
    );
    let ada = |password| server.identity("ada", "Ada").with_password(password);
    let refusal = server.refusal_of(ada(None)).await;
    assert_eq!(refusal, "This server needs a password.");
    Client::connect(server.address, ada(Some(" se\u{301}same ")))
        .await
        .create("uno")
        .await;
    let mut swarm = server.swarm("--seconds 0.2");
    swarm.env("HORDEHALL_PASSWORD", "sésame");
    assert_eq!(json_output(&mut swarm)["errors"], 0);

    let refusal = server.refusal_of(ada(Some("mellon"))).await;
    assert_eq!(refusal, "That password is wrong.");
    let refusal = server.refusal_of(ada(Some("sésame"))).await;
    assert!(refusal.starts_with("Too many wrong passwords"));
    let key = std::fs::read_to_string(server.computer("ada").join("player.key")).unwrap();
    for secret in ["same", "mellon", key.trim()] {
        assert!(!server.log().contains(secret), "{secret}");
        assert!(!server.get("/").body.contains(secret), "{secret}");
    }
}

#[tokio::test]
async fn a_private_room_is_listed_nowhere_and_its_code_cannot_be_guessed_at_will() {
    let server = TestServer::with_settings("", "[limits]\nwrong_guesses_per_minute = 2");
    let ada = server.connect("Ada").await;
    let bo = server.connect("Bo").await;
    let cy = server.connect("Cy").await;
    let private = ada.create_private("survivor").await;
    let public = cy.create("uno").await;
    let listed = bo
        .until(|state| {
            let rooms = state.rooms.as_ref()?;
            let has_public = rooms.iter().any(|room| room.code == public);
            has_public.then(|| rooms.clone())
        })
        .await;
    assert_eq!(listed.len(), 1);
    for path in ["/", "/api/rooms"] {
        assert!(server.get(path).body.contains(&public));
        assert!(!server.get(path).body.contains(&private));
    }

    // Only someone whose seat it keeps is shown it.
    bo.join(&private).await;
    ada.start().await;
    bo.leave().await;
    bo.until_true(|state| {
        let mut rooms = state.rooms.iter().flatten();
        rooms.any(|room| room.code == private && room.kept_for_you)
    })
    .await;

    let eve = server.connect("Eve").await;
    for (code, reason) in [
        ("AAAA", Reason::NO_SUCH_ROOM),
        ("EEEE", Reason::NO_SUCH_ROOM),
        (&private, Reason::OVER_LIMIT),
    ] {
        let refusal = eve.refusal_of(request::watch(code)).await;
        assert_eq!(refusal.reason, reason);
    }
    eve.join(&public).await;
    bo.join(&private).await;
}

#[tokio::test]
async fn the_owner_kicks_for_good_and_turns_spectators_off() {
    let server = TestServer::start("");
    let ada = server.connect("Ada").await;
    let eve = server.connect("Eve").await;
    let bo = server.connect_from("bo", "Bo").await;
    let code = ada.create("survivor").await;
    bo.join(&code).await;
    eve.watch(&code).await;
    ada.start().await;
    let no_spectators = ClientMessage::SetAccess(Access {
        no_spectators: true,
        private: false,
    });
    for request in [request::kick("Ada"), no_spectators.clone()] {
        let refusal = bo.refusal_of(request).await;
        assert_eq!(refusal.reason, Reason::NOT_OWNER);
    }

    ada.send(request::kick("bo"));
    ada.send(no_spectators);
    for (client, reason) in [(&bo, Reason::UNWELCOME), (&eve, Reason::NO_SPECTATORS)] {
        let refusal = client.refusal_of(ClientMessage::Ping(0)).await;
        assert_eq!(refusal.reason, reason);
        client.until_true(|state| state.room.is_none()).await;
        let refusal = client.refusal_of(request::watch(&code)).await;
        assert_eq!(refusal.reason, reason);
    }
    let renamed = server.connect_from("bo", "Not Bo").await;
    let refusal = renamed.refusal_of(request::join(&code)).await;
    assert_eq!(refusal.reason, Reason::UNWELCOME);
    eve.join(&code).await;
    assert_eq!(eve.seat().index(), 1, "the kicked player's hero is free");
}

#[tokio::test]
async fn a_key_can_be_carried_and_the_host_can_move_a_name_whose_key_is_lost() {
    let server = TestServer::start("");
    let ada = server.connect_from("old", "Ada").await;
    ada.create("survivor").await;
    ada.start().await;
    ada.save("mine").await;

    std::fs::create_dir(server.computer("laptop")).unwrap();
    let key_on = |computer| server.computer(computer).join("player.key");
    std::fs::copy(key_on("old"), key_on("laptop")).unwrap();
    let carried = server.connect_from("laptop", "Ada").await;
    assert_eq!(carried.slot_names().await, ["mine"]);

    let refusal = server.refusal_of(server.identity("new", "ADA")).await;
    assert!(refusal.contains("belongs to someone else"));
    assert_eq!(
        error_line(&mut server.command("admin move-name Ada --to-key-of Ada2")),
        "Nobody called Ada2 has joined this server."
    );
    server.connect_from("new", "Ada2").await;
    server.run("admin move-name Ada --to-key-of Ada2");
    assert_eq!(
        carried.farewell().await,
        "The host has moved your name to another key."
    );
    let refusal = server.refusal_of(server.identity("old", "Ada")).await;
    assert!(refusal.contains("belongs to someone else"));
    let moved = server.connect_from("new", "Ada").await;
    assert!(moved.slot_names().await.contains(&"mine".into()));
}
