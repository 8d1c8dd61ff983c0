//! Past each limit the answer is a clear refusal, and the server goes on.

use futures_util::future::join_all;
use hordehall_lab::soak::RawClient;
use hordehall_link::{ConnectError, Link};
use hordehall_shared::protocol::{ClientMessage, Refusal, ServerMessage};
use hordehall_tests::{TestServer, command, eventually, json};
use tokio::io::AsyncReadExt;

/// As a proxy on this computer would pass on a client at `address`.
async fn from(server: &TestServer, address: &str, name: &str) -> Result<RawClient, String> {
    let client = RawClient::open(&server.address.into(), &[("x-forwarded-for", address)]).await;
    let mut client = client.map_err(|error| error.to_string())?;
    client
        .greet(&server.identity("players", name))
        .await
        .map_err(|error| error.to_string())?;
    Ok(client)
}

async fn refusal(client: &mut RawClient) -> String {
    loop {
        if let ServerMessage::Farewell(Refusal { text, .. })
        | ServerMessage::Refused(Refusal { text, .. }) = client.next().await.unwrap()
        {
            return text;
        }
    }
}

#[tokio::test]
async fn messages_names_and_chat_have_their_limits() {
    let settings = "[limits]\nmessage_bytes = 1000\nmessages_per_second = 100\nname_characters = 3\nchat_characters = 5";
    let server = TestServer::with_settings("", settings);
    let mut ada = from(&server, "", "Ada").await.unwrap();
    ada.send(&ClientMessage::Say {
        text: "Hello!".into(),
    })
    .await
    .unwrap();
    assert_eq!(
        refusal(&mut ada).await,
        "On this server a line of chat has at most 5 characters."
    );
    ada.send_bytes(vec![0; 1001]).await.unwrap();
    assert_eq!(
        refusal(&mut ada).await,
        "Your client sent a message that is too large."
    );
    assert!(
        server
            .refusal_of(server.identity("players", "Adam"))
            .await
            .contains("at most 3 characters")
    );

    let bo = server.connect("Bo").await;
    for _ in 0..600 {
        bo.send(ClientMessage::LeaveRoom);
    }
    assert_eq!(
        bo.farewell().await,
        "Your client sent messages faster than this server allows."
    );
}

#[tokio::test]
async fn whoever_does_not_say_hello_is_sent_away() {
    let server = TestServer::with_settings("", "[limits]\nhello_seconds = 4");
    let mut mute = tokio::net::TcpStream::connect(server.address)
        .await
        .unwrap();
    let mut shy = RawClient::open(&server.address.into(), &[]).await.unwrap();
    assert_eq!(
        refusal(&mut shy).await,
        "Your client took too long to say hello."
    );
    assert_eq!(mute.read(&mut [0]).await.unwrap(), 0);
}

#[tokio::test]
async fn a_forwarded_address_is_believed_only_from_a_trusted_proxy_and_has_its_own_limits() {
    let limits = "[limits]\nconnections_per_address = 2\nrooms_per_address = 1";
    let server =
        TestServer::with_settings("", &format!("trusted_proxies = [\"127.0.0.1\"]\n{limits}"));
    let mut class = [
        from(&server, "192.0.2.1", "Ada").await.unwrap(),
        from(&server, "127.0.0.1, 192.0.2.1", "Bo").await.unwrap(),
    ];
    assert!(
        from(&server, "192.0.2.1", "Cy")
            .await
            .err()
            .unwrap()
            .contains("503")
    );
    let _elsewhere = from(&server, "192.0.2.2", "Cy").await.unwrap();
    assert_eq!(
        json(&mut server.command("admin players"))[1]["address"],
        "192.0.2.1"
    );

    let create = ClientMessage::CreateRoom { game: "uno".into() };
    class[0].send(&create).await.unwrap();
    while !matches!(class[0].next().await.unwrap(), ServerMessage::Room(_)) {}
    class[1].send(&create).await.unwrap();
    assert!(
        refusal(&mut class[1])
            .await
            .contains("rooms open for your address")
    );
    drop(class);
    eventually("a place", async || {
        from(&server, "192.0.2.1", "Di").await.ok()
    })
    .await;

    let wary = TestServer::with_settings("", limits);
    let _ada = from(&wary, "192.0.2.1", "Ada").await.unwrap();
    assert_eq!(
        json(&mut wary.command("admin players"))[0]["address"],
        "127.0.0.1"
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn with_256_open_files_extra_clients_are_refused_clearly_and_saves_succeed() {
    rlimit::increase_nofile_limit(u64::MAX).unwrap();
    // The soft limit is lower still, and has to be raised.
    let server = TestServer::under_limits("ulimit -n 256; ulimit -Sn 64", "", "");
    let ada = server.connect("Ada").await;
    ada.create("survivor").await;
    ada.start().await;

    let identity = server.identity("players", "Guest");
    let mut outcomes = Vec::new();
    for batch in 0..10 {
        let guest = |nth| {
            Link::connect(
                server.address.into(),
                identity.alias(format!("Guest {batch} {nth}").parse().unwrap()),
            )
        };
        outcomes.extend(join_all((0..30).map(guest)).await);
    }
    assert_eq!(outcomes.iter().flatten().count(), 256 - 104 - 1);
    for error in outcomes.iter().filter_map(|outcome| outcome.as_ref().err()) {
        assert!(
            matches!(error, ConnectError::Refused(refusal) if refusal.text == "This server is full; try again later."),
            "{error}"
        );
    }
    ada.save("crowded").await;
    assert_eq!(
        json(&mut server.command("admin players"))
            .as_array()
            .unwrap()
            .len(),
        152
    );
}

#[test]
fn a_swarm_raises_its_own_limit_on_open_files() {
    let server = TestServer::start("");
    let swarm = server.swarm("--players 1 --spectators 80 --seconds 0.2");
    let mut shell = std::process::Command::new("sh");
    shell
        .args(["-c", "ulimit -Sn 40; exec \"$@\"", "sh"])
        .arg(swarm.get_program())
        .args(swarm.get_args());
    assert_eq!(json(&mut shell)["errors"], 0);
}

#[test]
fn a_short_soak_leaves_no_room_and_no_player_behind() {
    let server = TestServer::with_settings("", "[limits]\nabandoned_seconds = 1");
    let report = json(&mut command(
        "hordehall-lab",
        &format!("soak --join {} --seconds 6 --clients 12", server.address),
    ));
    assert!(
        report["visits"].as_object().unwrap().len() >= 4
            && report["room_samples"]
                .as_array()
                .unwrap()
                .iter()
                .any(|rooms| rooms != 0),
        "{report}"
    );
    assert!(!server.log().contains("panicked"), "{}", server.log());
}
