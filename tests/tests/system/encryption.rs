//! A server proves itself with a key of its own, and a login is good at that server alone.
//!
//! A client whose connections come from 127.0.0.2 is another computer to the server.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use hordehall_lab::soak::RawClient;
use hordehall_link::{ConnectError, Identity, Invite, Link, Login, ServerAddress, Status, dial};
use hordehall_shared::protocol::{ClientMessage, Reason, Refusal, ServerMessage};
use hordehall_tests::{Client, TestServer, request};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpSocket, TcpStream};

pub(crate) const ELSEWHERE: IpAddr = IpAddr::V4(Ipv4Addr::new(127, 0, 0, 2));

/// Returns the address as a player would type it.
pub(crate) fn typed(address: SocketAddr) -> ServerAddress {
    address.to_string().parse().unwrap()
}

fn from_elsewhere(server: &TestServer, name: &str) -> Identity {
    server.identity(name, name).with_source(ELSEWHERE)
}

async fn farewell_to(client: &mut RawClient) -> Refusal {
    loop {
        match client.next().await.unwrap() {
            ServerMessage::Farewell(refusal) => return refusal,
            ServerMessage::Welcome { .. } => panic!("the client was let in"),
            _ => {}
        }
    }
}

async fn ask_in_the_clear(server: &TestServer, request: &str) -> String {
    let socket = TcpSocket::new_v4().unwrap();
    socket.bind(SocketAddr::new(ELSEWHERE, 0)).unwrap();
    let mut stream = socket.connect(server.address).await.unwrap();
    let request = format!("{request}\r\nhost: hall:7420\r\n\r\n");
    stream.write_all(request.as_bytes()).await.unwrap();
    let mut answer = String::new();
    stream.read_to_string(&mut answer).await.unwrap();
    answer
}

/// Passes one connection on, and returns all that the server said on it.
async fn eavesdrop(listener: TcpListener, server: SocketAddr) -> Vec<u8> {
    let (client, _) = listener.accept().await.unwrap();
    let (mut from_client, mut to_client) = client.into_split();
    let server = TcpStream::connect(server).await.unwrap();
    let (mut from_server, mut to_server) = server.into_split();
    tokio::spawn(async move { tokio::io::copy(&mut from_client, &mut to_server).await });

    let mut heard = Vec::new();
    let mut buffer = [0; 4096];
    while let Ok(length @ 1..) = from_server.read(&mut buffer).await {
        heard.extend_from_slice(&buffer[..length]);
        let _ = to_client.write_all(&buffer[..length]).await;
    }
    heard
}

#[tokio::test]
async fn nothing_can_be_read_on_the_way_unless_this_computer_asks_for_ws() {
    let server = TestServer::start("");
    for (scheme, is_readable) in [("", false), ("ws://", true)] {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let address = format!("{scheme}{}", listener.local_addr().unwrap());
        let heard = tokio::spawn(eavesdrop(listener, server.address));

        let identity = server.identity("ada", "Ada Lovelace");
        drop(
            Link::connect(address.parse::<ServerAddress>().unwrap(), identity)
                .await
                .unwrap(),
        );
        let heard = heard.await.unwrap();
        let has_name = heard.windows(8).any(|bytes| bytes == b"Lovelace");
        assert_eq!(has_name, is_readable, "{address}");
    }
}

#[tokio::test]
async fn another_computer_is_told_to_update_or_sent_on_to_https_if_it_comes_without_tls() {
    let server = TestServer::start("");
    let old_client = "GET /key-with-an-invite/ws HTTP/1.1\r\nupgrade: websocket";
    for request in ["GET /ws HTTP/1.1", old_client] {
        let answer = ask_in_the_clear(&server, request).await;
        assert!(answer.starts_with("HTTP/1.1 426"), "{answer}");
        assert!(answer.ends_with("update yours to join it."), "{answer}");
    }
    for path in ["/", "/api/rooms", "/metrics"] {
        let answer = ask_in_the_clear(&server, &format!("GET {path} HTTP/1.1")).await;
        assert!(
            answer.contains(&format!("location: https://hall:7420{path}\r")),
            "{answer}"
        );
    }
    let health = ask_in_the_clear(&server, "GET /healthz HTTP/1.1").await;
    assert!(health.ends_with("ok\n"), "{health}");
}

#[tokio::test]
async fn a_key_lasts_through_a_restart_and_a_new_one_is_noticed_by_address_and_by_invite() {
    let mut server = TestServer::with_settings("", "");
    let ada = from_elsewhere(&server, "Ada");
    let link = Link::connect(typed(server.address), ada.clone())
        .await
        .unwrap();
    let invite = link.address().clone();
    let key = Invite::to(invite.clone()).to_string();
    let (_, key) = key.split_once('/').unwrap();
    assert!(server.get("/").body.contains(key));
    drop(link);

    server.restart_at_same_address();
    let link = Link::connect(typed(server.address), ada.clone())
        .await
        .unwrap();
    assert_eq!(*link.address(), invite);

    std::fs::remove_file(server.data().join("server.key")).unwrap();
    server.restart_at_same_address();
    let closed = link.until(|_| None::<()>).await.unwrap_err();
    assert!(closed.to_string().contains("has another key"), "{closed}");
    let by_invite = Link::connect(invite, from_elsewhere(&server, "Bo")).await;
    assert!(matches!(by_invite, Err(ConnectError::WrongKey(_))));

    let by_address = Link::connect(typed(server.address), ada.clone()).await;
    let sentence = by_address.map(drop).unwrap_err().to_string();
    assert!(
        sentence.contains("has changed since you last joined it"),
        "{sentence}"
    );
    let offered = sentence
        .rsplit(' ')
        .next()
        .unwrap()
        .parse::<ServerAddress>()
        .unwrap();
    drop(Link::connect(offered, ada.clone()).await.unwrap());
    assert!(Link::connect(typed(server.address), ada).await.is_ok());
}

#[tokio::test]
async fn a_server_cannot_use_its_visitors_login_at_another() {
    let real = TestServer::start("");
    let relay = TestServer::start("");
    let ada = real.identity("ada", "Ada");
    let (_, as_ada_sees_it) = dial(&typed(relay.address).into(), &ada, &[]).await.unwrap();

    let with_tls = typed(real.address);
    let without_tls = real.address.into();
    for way_in in [with_tls, without_tls] {
        let thief = real.identity("thief", "Thief");
        let mut thief = RawClient::open(&way_in, &thief, &[]).await.unwrap();
        let challenge = thief.next().await.unwrap();
        let hello = Login::new(&ada, &as_ada_sees_it).answer(&challenge);
        thief.send(&hello.unwrap().unwrap()).await.unwrap();
        assert!(
            farewell_to(&mut thief)
                .await
                .text
                .contains("not for this server")
        );
    }
}

#[tokio::test]
async fn a_login_that_names_no_server_is_good_only_on_this_computer_without_tls() {
    let server = TestServer::start("");
    let ada = from_elsewhere(&server, "Ada");
    let mut old = RawClient::open(&typed(server.address), &ada, &[])
        .await
        .unwrap();
    let challenge = old.next().await.unwrap();
    let plain = server.address.into();
    let mut hello = Login::new(&ada, &plain)
        .answer(&challenge)
        .unwrap()
        .unwrap();
    if let ClientMessage::Hello { revision, .. } = &mut hello {
        *revision = 1;
    }
    old.send(&hello).await.unwrap();
    let farewell = farewell_to(&mut old).await;
    assert_eq!(farewell.reason, Reason::WRONG_PROTOCOL);
    assert!(farewell.text.ends_with("update yours to join it."));
}

#[tokio::test]
async fn a_farewell_arrives_though_the_client_is_still_sending() {
    let server = TestServer::start("");
    let ada = server.identity("ada", "Ada");
    for address in [typed(server.address), server.address.into()] {
        let mut client = RawClient::open(&address, &ada, &[]).await.unwrap();
        client.log_in().await.unwrap();
        client.send_bytes(vec![0; 8 << 20]).await.unwrap();
        let farewell = farewell_to(&mut client).await;
        assert_eq!(
            farewell.text,
            "Your client sent a message that is too large."
        );
    }

    let mut kicked = RawClient::open(&typed(server.address), &ada, &[])
        .await
        .unwrap();
    kicked.log_in().await.unwrap();
    server.run("admin kick Ada");
    for _ in 0..1000 {
        kicked.send(&ClientMessage::Ping(0)).await.unwrap();
    }
    assert_eq!(
        farewell_to(&mut kicked).await.text,
        "The host has disconnected you."
    );
}

#[tokio::test]
async fn a_password_keeps_names_and_rooms_off_the_pages_and_cannot_be_guessed_there_at_will() {
    let settings = "password = \"sésame\"\n[limits]\nwrong_guesses_per_minute = 1";
    let server = TestServer::with_settings("", settings);
    let identity = server.identity("ada", "Ada").with_password(Some("sésame"));
    let ada = Client::connect(server.address, identity).await;
    let code = ada.create("uno").await;
    ada.send(request::add_bot("best"));
    ada.start().await;

    // These are `:sésame` and `:mellon` in Base64.
    let right = "authorization: Basic OnPDqXNhbWU=\r\n";
    let wrong = "authorization: Basic Om1lbGxvbg==\r\n";
    for (path, status) in [
        ("/", 200),
        ("/api/rooms", 401),
        ("/login", 401),
        ("/metrics", 200),
    ] {
        let answer = server.get(path);
        assert_eq!(answer.status, status, "{path}");
        assert!(
            !answer.body.contains("Ada") && !answer.body.contains(&code),
            "{path}"
        );
    }
    for path in ["/", "/api/rooms"] {
        let body = server.get_with(path, right).body;
        assert!(body.contains("Ada") && body.contains(&code), "{path}");
    }

    assert_eq!(server.get_with("/api/rooms", wrong).status, 401);
    assert_eq!(server.get_with("/api/rooms", right).status, 429);
    assert!(!server.get_with("/", right).body.contains("Ada"));
    assert_eq!(ada.link.state().status, Status::Online);
}
