//! Past each limit the answer is a clear refusal, and the server goes on.

use futures_util::future::join_all;
use hordehall_lab::soak::RawClient;
use hordehall_link::{ConnectError, Link};
use hordehall_shared::protocol::{ClientMessage, Refusal, ServerMessage};
use hordehall_tests::{TestServer, command, eventually, in_shell, json_output, request};
use tokio::io::AsyncReadExt;

/// The server keeps this many of its open files for other things than clients.
const RESERVED_FILES: usize = 104;

/// Connects as a proxy on this computer would pass on a client at `address`.
async fn connect_forwarded(
    server: &TestServer,
    address: &str,
    name: &str,
) -> Result<RawClient, String> {
    let identity = server.identity("players", name);
    let headers = [("x-forwarded-for", address)];
    let client = RawClient::open(&server.address.into(), &identity, &headers).await;
    let mut client = client.map_err(|error| error.to_string())?;
    client.log_in().await.map_err(|error| error.to_string())?;
    Ok(client)
}

async fn next_refusal(client: &mut RawClient) -> String {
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
    let mut ada = connect_forwarded(&server, "", "Ada").await.unwrap();
    ada.send(&request::say("Hello!")).await.unwrap();
    assert_eq!(
        next_refusal(&mut ada).await,
        "On this server a line of chat has at most 5 characters."
    );
    ada.send_bytes(vec![0; 1001]).await.unwrap();
    assert_eq!(
        next_refusal(&mut ada).await,
        "Your client sent a message that is too large."
    );
    let refusal = server.refusal_of(server.identity("players", "Adam")).await;
    assert!(refusal.contains("at most 3 characters"));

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
    let mut idle_tcp = tokio::net::TcpStream::connect(server.address)
        .await
        .unwrap();
    let ada = server.identity("ada", "Ada");
    let mut idle_websocket = RawClient::open(&server.address.into(), &ada, &[])
        .await
        .unwrap();
    assert_eq!(
        next_refusal(&mut idle_websocket).await,
        "Your client took too long to say hello."
    );
    assert_eq!(idle_tcp.read(&mut [0]).await.unwrap(), 0);
}

#[tokio::test]
async fn a_forwarded_address_is_believed_only_from_a_trusted_proxy_and_has_its_own_limits() {
    let limits = "[limits]\nconnections_per_address = 2\nrooms_per_address = 1";
    let server =
        TestServer::with_settings("", &format!("trusted_proxies = [\"127.0.0.1\"]\n{limits}"));
    let mut ada = connect_forwarded(&server, "192.0.2.1", "Ada")
        .await
        .unwrap();
    let mut bo = connect_forwarded(&server, "127.0.0.1, 192.0.2.1", "Bo")
        .await
        .unwrap();
    let third = connect_forwarded(&server, "192.0.2.1", "Cy").await;
    assert!(third.err().unwrap().contains("at most 2 connections"));
    let _elsewhere = connect_forwarded(&server, "192.0.2.2", "Cy").await.unwrap();
    let players = json_output(&mut server.command("admin players"));
    assert_eq!(players[1]["address"], "192.0.2.1");

    let create = request::create_room("uno");
    ada.send(&create).await.unwrap();
    while !matches!(ada.next().await.unwrap(), ServerMessage::Room(_)) {}
    bo.send(&create).await.unwrap();
    let refusal = next_refusal(&mut bo).await;
    assert!(refusal.contains("rooms open for your address"));

    drop([ada, bo]);
    eventually("a place", async || {
        connect_forwarded(&server, "192.0.2.1", "Di").await.ok()
    })
    .await;

    let untrusting = TestServer::with_settings("", limits);
    let _ada = connect_forwarded(&untrusting, "192.0.2.1", "Ada")
        .await
        .unwrap();
    let players = json_output(&mut untrusting.command("admin players"));
    assert_eq!(players[0]["address"], "127.0.0.1");
}

#[tokio::test(flavor = "multi_thread")]
async fn with_256_open_files_extra_clients_are_refused_clearly_and_saves_succeed() {
    rlimit::increase_nofile_limit(u64::MAX).unwrap();
    // The soft limit is lower still, and has to be raised.
    let server = TestServer::with_shell_setup("ulimit -n 256; ulimit -Sn 64", "");
    let ada = server.connect("Ada").await;
    ada.create("survivor").await;
    ada.start().await;

    let identity = server.identity("players", "Guest");
    let mut outcomes = Vec::new();
    for batch in 0..10 {
        let guest = |nth| {
            let name = format!("Guest {batch} {nth}").parse().unwrap();
            Link::connect(server.address, identity.alias(name))
        };
        outcomes.extend(join_all((0..30).map(guest)).await);
    }
    let capacity = 256 - RESERVED_FILES;
    // Ada has one of the places.
    assert_eq!(outcomes.iter().flatten().count(), capacity - 1);
    for error in outcomes.iter().filter_map(|outcome| outcome.as_ref().err()) {
        let ConnectError::Refused(refusal) = error else {
            panic!("{error}")
        };
        assert_eq!(refusal.text, "This server is full; try again later.");
    }

    ada.save("crowded").await;
    let players = json_output(&mut server.command("admin players"));
    assert_eq!(players.as_array().unwrap().len(), capacity);
}

#[test]
fn a_swarm_raises_its_own_limit_on_open_files() {
    let server = TestServer::start("");
    let swarm = server.swarm("--players 1 --spectators 80 --seconds 0.2");
    let mut shell = in_shell("ulimit -Sn 40", &swarm);
    assert_eq!(json_output(&mut shell)["errors"], 0);
}

#[test]
fn in_a_short_soak_no_rogue_does_harm_and_no_room_and_no_player_is_left_behind() {
    let server = TestServer::with_settings("", "[limits]\nabandoned_seconds = 1");
    let arguments = format!("soak --join {} --seconds 6 --clients 12", server.address);
    let report = json_output(&mut command("hordehall-lab", &arguments));
    let rogues = 10;
    assert!(
        report["visits"].as_object().unwrap().len() >= 4 + rogues,
        "{report}"
    );
    let room_counts = report["room_samples"].as_array().unwrap();
    assert!(room_counts.iter().any(|rooms| rooms != 0), "{report}");
    assert!(!server.log().contains("panicked"), "{}", server.log());
}
