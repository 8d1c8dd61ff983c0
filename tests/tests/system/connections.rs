//! Proving a name, losing a connection, and meeting a client from another release.

use futures_util::{SinkExt, StreamExt};
use hordehall_link::{Keys, LinkError, Status};
use hordehall_shared::games::Seat;
use hordehall_shared::protocol::{
    ClientMessage, Payload, Reason, SUBPROTOCOL, ServerMessage, wire,
};
use hordehall_shared::survivor::Input;
use hordehall_tests::{Client, Proxy, TestServer};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::client::ClientRequestBuilder;
use tokio_tungstenite::tungstenite::{Error, Message};
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async};

/// A socket without a link, to send what a link never would.
struct Bare(WebSocketStream<MaybeTlsStream<TcpStream>>);

impl Bare {
    async fn open(server: &TestServer, protocol: &str) -> Result<Self, Error> {
        let request =
            ClientRequestBuilder::new(format!("ws://{}/ws", server.address).parse().unwrap());
        Ok(Self(
            connect_async(request.with_sub_protocol(protocol)).await?.0,
        ))
    }

    /// Also returns the hello that would answer the server's challenge.
    async fn challenged(server: &TestServer) -> (Self, Vec<u8>) {
        let mut bare = Self::open(server, SUBPROTOCOL).await.unwrap();
        let ServerMessage::Challenge { nonce, .. } = bare.next().await else {
            panic!("no challenge came")
        };
        let identity = Keys::open(&server.computer("bare"))
            .unwrap()
            .claim(&"Bare".parse().unwrap())
            .unwrap();
        (bare, wire::encode(&identity.hello(&nonce)))
    }

    async fn send(&mut self, bytes: Vec<u8>) {
        self.0.send(Message::Binary(bytes.into())).await.unwrap();
    }

    /// The next message, lobby news apart.
    async fn next(&mut self) -> ServerMessage {
        loop {
            match wire::decode(&self.0.next().await.unwrap().unwrap().into_data()).unwrap() {
                ServerMessage::Rooms(_) => {}
                message => return message,
            }
        }
    }
}

#[tokio::test]
async fn a_client_of_another_protocol_is_told_both_versions() {
    let server = TestServer::lockstep();
    let Err(Error::Http(response)) = Bare::open(&server, "hordehall.v9").await else {
        panic!("it got in")
    };
    let text = String::from_utf8(response.into_body().unwrap()).unwrap();
    assert!(
        text.contains("hordehall.v1") && text.contains("hordehall.v9"),
        "{text}"
    );
}

#[tokio::test]
async fn a_recorded_hello_is_no_good_on_another_connection() {
    let server = TestServer::lockstep();
    let (_first, hello) = Bare::challenged(&server).await;
    let (mut second, _) = Bare::challenged(&server).await;
    second.send(hello).await;
    assert!(
        matches!(second.next().await, ServerMessage::Farewell(refusal) if refusal.reason == Reason::BAD_MESSAGE)
    );
}

#[tokio::test]
async fn messages_from_a_later_revision_are_passed_over_and_garbled_ones_end_the_connection() {
    let server = TestServer::lockstep();
    let (mut bare, hello) = Bare::challenged(&server).await;
    bare.send(hello).await;
    assert!(matches!(bare.next().await, ServerMessage::Welcome { .. }));
    bare.send(vec![200, 1, 2, 3]).await;
    bare.send(wire::encode(&ClientMessage::Game(Payload {
        tag: 60_000,
        bytes: vec![1],
    })))
    .await;
    bare.send(wire::encode(&ClientMessage::Ping(7))).await;
    assert_eq!(bare.next().await, ServerMessage::Pong(7));

    bare.send(
        wire::encode(&ClientMessage::Load {
            slot: "cut short".into(),
        })[..4]
            .into(),
    )
    .await;
    assert!(
        matches!(bare.next().await, ServerMessage::Farewell(refusal) if refusal.reason == Reason::BAD_MESSAGE)
    );
}

#[tokio::test]
async fn after_a_cut_a_player_gets_their_hero_back_while_the_server_still_believes_in_the_old_socket()
 {
    let server = TestServer::lockstep();
    let proxy = Proxy::to(server.address).await;
    let [ada, bo] = [
        server.connect_through(proxy.address, "Ada").await,
        server.connect("Bo").await,
    ];
    bo.join(&ada.create("survivor").await).await;
    ada.start().await;
    Client::play(&[&ada, &bo], &vec![vec![Input::towards(0, 1); 2]; 30]).await;
    let before = ada.snapshot().await;

    proxy.cut();
    ada.until(|state| (state.status == Status::Reconnecting).then_some(()))
        .await;
    ada.until(|state| (state.status == Status::Online).then_some(()))
        .await;
    Client::play(&[&bo, &ada], &vec![vec![Input::IDLE; 2]; 30]).await;
    let after = ada.snapshot().await;
    let room = ada.room_where(|_| true).await;
    assert_eq!(
        (after.heroes.len(), after.heroes[0].at, after.status.tick.0),
        (2, before.heroes[0].at, 60)
    );
    assert_eq!((ada.seat(), room.owner), (Seat(0), Some(Seat(0))));
}

#[tokio::test]
async fn a_players_newer_connection_replaces_the_older_which_is_told_why() {
    let server = TestServer::lockstep();
    let older = server.connect("Ada").await;
    let _newer = server.connect("ada").await;
    let why = LinkError::Closed("Ada has connected from somewhere else.".into());
    assert_eq!(older.outcome(|_| None::<()>).await, Err(why));
}
