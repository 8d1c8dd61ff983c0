//! A client proves its name, loses its connection, or comes from another release.

use futures_util::{SinkExt, StreamExt};
use hordehall_link::{Keys, LinkError, Login, Status};
use hordehall_shared::games::Seat;
use hordehall_shared::protocol::{
    ClientMessage, Payload, Reason, Refusal, SUBPROTOCOL, ServerMessage, wire,
};
use hordehall_shared::survivor::Input;
use hordehall_tests::{Client, Proxy, TestServer, request};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::client::ClientRequestBuilder;
use tokio_tungstenite::tungstenite::{Error, Message};
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async};

/// A socket without a link can send what a link never would.
struct RawSocket(WebSocketStream<MaybeTlsStream<TcpStream>>);

impl RawSocket {
    async fn open(server: &TestServer, protocol: &str) -> Result<Self, Error> {
        let url = format!("ws://{}/ws", server.address).parse().unwrap();
        let upgrade = ClientRequestBuilder::new(url).with_sub_protocol(protocol);
        let (stream, _response) = connect_async(upgrade).await?;
        Ok(Self(stream))
    }

    /// Opens a socket, and returns it with the hello that would answer the server's challenge.
    async fn challenged(server: &TestServer) -> (Self, Vec<u8>) {
        let mut socket = Self::open(server, SUBPROTOCOL).await.unwrap();
        let challenge = socket.next().await;
        let keys = Keys::open(&server.computer("bare")).unwrap();
        let identity = keys.claim(&"Bare".parse().unwrap()).unwrap();
        let hello = Login::new(&identity, &server.address.into()).answer(&challenge);
        (socket, wire::encode(&hello.unwrap().unwrap()))
    }

    async fn send(&mut self, bytes: Vec<u8>) {
        self.0.send(Message::Binary(bytes.into())).await.unwrap();
    }

    /// Returns the next message that is not the lobby's list of rooms.
    async fn next(&mut self) -> ServerMessage {
        loop {
            let frame = self.0.next().await.unwrap().unwrap();
            match wire::decode(&frame.into_data()).unwrap() {
                ServerMessage::Rooms(_) => {}
                message => return message,
            }
        }
    }

    async fn next_refusal(&mut self) -> Refusal {
        loop {
            if let ServerMessage::Refused(refusal) = self.next().await {
                return refusal;
            }
        }
    }

    async fn expect_farewell(&mut self, reason: Reason) {
        match self.next().await {
            ServerMessage::Farewell(refusal) => assert_eq!(refusal.reason, reason),
            other => panic!("expected a farewell, not {other:?}"),
        }
    }
}

#[tokio::test]
async fn a_client_of_another_protocol_is_told_both_versions() {
    let server = TestServer::lockstep();
    let Err(Error::Http(response)) = RawSocket::open(&server, "hordehall.v9").await else {
        panic!("it got in")
    };
    let text = String::from_utf8(response.into_body().unwrap()).unwrap();
    assert!(text.contains("hordehall.v1"), "{text}");
    assert!(text.contains("hordehall.v9"), "{text}");
}

#[tokio::test]
async fn a_client_of_the_first_revision_logs_in_from_this_computer() {
    let server = TestServer::lockstep();
    let (mut socket, mut hello) = RawSocket::challenged(&server).await;
    // The revision is the byte after the message's number.
    hello[1] = 1;
    socket.send(hello).await;
    assert!(matches!(socket.next().await, ServerMessage::Welcome { .. }));
}

#[tokio::test]
async fn a_client_of_the_first_revision_is_told_to_update_when_it_asks_for_a_match() {
    let server = TestServer::lockstep();
    let ada = server.connect("Ada").await;
    let code = ada.create("survivor").await;
    let (mut socket, mut hello) = RawSocket::challenged(&server).await;
    hello[1] = 1;
    socket.send(hello).await;

    for request in [
        request::create_room("survivor"),
        request::join(&code),
        request::watch(&code),
    ] {
        socket.send(wire::encode(&request)).await;
        assert!(socket.next_refusal().await.text.contains("update yours"));
    }

    // It can play at a table, until the party turns to a match.
    ada.leave().await;
    let table = ada.create("chess").await;
    socket.send(wire::encode(&request::join(&table))).await;
    ada.room_where(|room| room.seats.len() == 2).await;
    let game = "survivor".into();
    ada.send(ClientMessage::Gather { game });
    assert!(socket.next_refusal().await.text.contains("update yours"));
}

#[tokio::test]
async fn a_recorded_hello_is_no_good_on_another_connection() {
    let server = TestServer::lockstep();
    let (_first, hello) = RawSocket::challenged(&server).await;
    let (mut second, _) = RawSocket::challenged(&server).await;
    second.send(hello).await;
    second.expect_farewell(Reason::BAD_MESSAGE).await;
}

#[tokio::test]
async fn messages_from_a_later_revision_are_passed_over_and_garbled_ones_end_the_connection() {
    let server = TestServer::lockstep();
    let (mut socket, hello) = RawSocket::challenged(&server).await;
    socket.send(hello).await;
    assert!(matches!(socket.next().await, ServerMessage::Welcome { .. }));

    let unknown_message = vec![200, 1, 2, 3];
    socket.send(unknown_message).await;
    let unknown_to_the_game = ClientMessage::Game(Payload {
        tag: 60_000,
        bytes: vec![1],
    });
    socket.send(wire::encode(&unknown_to_the_game)).await;
    socket.send(wire::encode(&ClientMessage::Ping(7))).await;
    assert_eq!(socket.next().await, ServerMessage::Pong(7));

    let whole = wire::encode(&request::load("cut short"));
    socket.send(whole[..4].into()).await;
    socket.expect_farewell(Reason::BAD_MESSAGE).await;
}

#[tokio::test]
async fn after_a_cut_a_player_gets_their_hero_back_while_the_server_still_believes_in_the_old_socket()
 {
    let server = TestServer::lockstep();
    let proxy = Proxy::to(server.address).await;
    let ada = server.connect_through(proxy.address, "Ada").await;
    let bo = server.connect("Bo").await;
    bo.join(&ada.create("survivor").await).await;
    ada.start().await;
    Client::hold_input(&[&ada, &bo], Input::towards(0, 1), 30).await;
    let before = ada.snapshot().await;

    proxy.cut();
    ada.until_status(Status::Reconnecting).await;
    ada.until_status(Status::Online).await;
    Client::hold_input(&[&bo, &ada], Input::IDLE, 30).await;
    let after = ada.snapshot().await;
    let room = ada.room().await;
    assert_eq!(after.heroes.len(), 2);
    assert_eq!(after.heroes[0].at, before.heroes[0].at);
    assert_eq!(after.status.tick.0, 60);
    assert_eq!(ada.seat(), Seat(0));
    assert_eq!(room.owner, Some(Seat(0)));
}

#[tokio::test]
async fn a_players_newer_connection_replaces_the_older_which_is_told_why() {
    let server = TestServer::lockstep();
    let older = server.connect("Ada").await;
    let _newer = server.connect("ada").await;
    let why = LinkError::Closed("Ada has connected from somewhere else.".into());
    assert_eq!(older.next_error().await, why);
}
