//! Nobody gets in where they do not belong.

use hordehall_shared::protocol::{Access, ClientMessage, Reason};
use hordehall_tests::{Client, TestServer, complaint, json};

fn join(code: &str, watch: bool) -> ClientMessage {
    ClientMessage::JoinRoom {
        code: code.into(),
        watch,
    }
}

#[tokio::test]
async fn a_password_is_needed_cannot_be_guessed_at_will_and_is_never_logged() {
    let server = TestServer::with_settings(
        "",
        "password = \"sésame\"\n[limits]\nwrong_guesses_per_minute = 1",
    );
    let ada = |password| server.identity("ada", "Ada").with_password(password);
    assert_eq!(
        server.refusal_of(ada(None)).await,
        "This server needs a password."
    );
    Client::connect(server.address, ada(Some(" se\u{301}same ")))
        .await
        .create("uno")
        .await;
    assert_eq!(
        json(
            server
                .swarm("--seconds 0.2")
                .env("HORDEHALL_PASSWORD", "sésame")
        )["errors"],
        0
    );

    assert_eq!(
        server.refusal_of(ada(Some("mellon"))).await,
        "That password is wrong."
    );
    assert!(
        server
            .refusal_of(ada(Some("sésame")))
            .await
            .starts_with("Too many wrong passwords")
    );
    let key = std::fs::read_to_string(server.computer("ada").join("player.key")).unwrap();
    for secret in ["same", "mellon", key.trim()] {
        assert!(
            !server.log().contains(secret) && !server.get("/").1.contains(secret),
            "{secret}"
        );
    }
}

#[tokio::test]
async fn a_private_room_is_listed_nowhere_and_its_code_cannot_be_guessed_at_will() {
    let server = TestServer::with_settings("", "[limits]\nwrong_guesses_per_minute = 2");
    let [ada, bo, cy] = [
        server.connect("Ada").await,
        server.connect("Bo").await,
        server.connect("Cy").await,
    ];
    let private = ada
        .enter(ClientMessage::CreatePrivateRoom {
            game: "survivor".into(),
        })
        .await;
    let public = cy.create("uno").await;
    let listed = bo
        .until(|state| {
            state
                .rooms
                .clone()
                .filter(|rooms| rooms.iter().any(|room| room.code == public))
        })
        .await;
    assert_eq!(listed.len(), 1);
    assert!(
        ["/", "/api/rooms"]
            .iter()
            .all(|path| server.get(path).1.contains(&public)
                && !server.get(path).1.contains(&private))
    );

    // Only someone whose seat it keeps is shown it.
    bo.join(&private).await;
    ada.start().await;
    bo.leave().await;
    bo.until(|state| {
        state
            .rooms
            .as_ref()?
            .iter()
            .find(|room| room.code == private && room.kept_for_you)
            .map(drop)
    })
    .await;

    let eve = server.connect("Eve").await;
    for (code, reason) in [
        ("AAAA", Reason::NO_SUCH_ROOM),
        ("EEEE", Reason::NO_SUCH_ROOM),
        (&private, Reason::OVER_LIMIT),
    ] {
        assert_eq!(eve.refusal_of(join(code, true)).await.reason, reason);
    }
    eve.join(&public).await;
    bo.join(&private).await;
}

#[tokio::test]
async fn the_owner_kicks_for_good_and_turns_spectators_off() {
    let server = TestServer::start("");
    let [ada, eve] = [server.connect("Ada").await, server.connect("Eve").await];
    let bo = Client::connect(server.address, server.identity("bo", "Bo")).await;
    let code = ada.create("survivor").await;
    bo.join(&code).await;
    eve.watch(&code).await;
    ada.start().await;
    let closed = ClientMessage::SetAccess(Access {
        no_spectators: true,
        private: false,
    });
    for request in [ClientMessage::Kick { name: "Ada".into() }, closed.clone()] {
        assert_eq!(bo.refusal_of(request).await.reason, Reason::NOT_OWNER);
    }

    ada.send(ClientMessage::Kick { name: "bo".into() });
    ada.send(closed);
    for (client, reason) in [(&bo, Reason::UNWELCOME), (&eve, Reason::NO_SPECTATORS)] {
        assert_eq!(
            client.refusal_of(ClientMessage::Ping(0)).await.reason,
            reason
        );
        client
            .until(|state| state.room.is_none().then_some(()))
            .await;
        assert_eq!(client.refusal_of(join(&code, true)).await.reason, reason);
    }
    let renamed = Client::connect(server.address, server.identity("bo", "Not Bo")).await;
    assert_eq!(
        renamed.refusal_of(join(&code, false)).await.reason,
        Reason::UNWELCOME
    );
    eve.join(&code).await;
    assert_eq!(eve.seat().index(), 1, "the kicked player's hero is free");
}

#[tokio::test]
async fn a_key_can_be_carried_and_the_host_can_move_a_name_whose_key_is_lost() {
    let server = TestServer::start("");
    let ada = Client::connect(server.address, server.identity("old", "Ada")).await;
    ada.create("survivor").await;
    ada.start().await;
    ada.save("mine").await;

    std::fs::create_dir(server.computer("laptop")).unwrap();
    std::fs::copy(
        server.computer("old").join("player.key"),
        server.computer("laptop").join("player.key"),
    )
    .unwrap();
    let carried = Client::connect(server.address, server.identity("laptop", "Ada")).await;
    assert_eq!(carried.slots().await, ["mine"]);

    assert!(
        server
            .refusal_of(server.identity("new", "ADA"))
            .await
            .contains("belongs to someone else")
    );
    assert_eq!(
        complaint(&mut server.command("admin move-name Ada --to-key-of Ada2")),
        "Nobody called Ada2 has joined this server."
    );
    Client::connect(server.address, server.identity("new", "Ada2")).await;
    server.run("admin move-name Ada --to-key-of Ada2");
    assert_eq!(
        carried.farewell().await,
        "The host has moved your name to another key."
    );
    assert!(
        server
            .refusal_of(server.identity("old", "Ada"))
            .await
            .contains("belongs to someone else")
    );
    assert!(
        Client::connect(server.address, server.identity("new", "Ada"))
            .await
            .slots()
            .await
            .contains(&"mine".into())
    );
}
