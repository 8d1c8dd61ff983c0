//! Only the invite admits a guest, and limits and bans hold for guests who change their keys.

use hordehall_link::{ConnectError, Contact, KnockError, Link};
use hordehall_shared::address::Pass;
use hordehall_shared::protocol::Reason;
use hordehall_tests::network::sealed_off;
use hordehall_tests::{command, error_line, json_output, request};
use tokio::io::{AsyncReadExt, AsyncWriteExt};

use super::world::{World, connect_once_found, contact_in};

const WITHDRAWN: ConnectError = ConnectError::Internet(KnockError::Withdrawn);

fn reason_of(error: ConnectError) -> Reason {
    match error {
        ConnectError::Refused(refusal) => refusal.reason,
        other => panic!("{other}"),
    }
}

#[test]
#[ignore = "needs network namespaces and nftables; ./check sees to it"]
fn the_hosts_key_alone_admits_nobody_and_the_invite_shows_no_page() {
    sealed_off(async || {
        let world = World::new().await;
        let Contact::Internet(mut address) = world.contact() else {
            panic!("{}", world.invite);
        };

        for path in ["/", "/metrics", "/api/rooms"] {
            let mut stream = hordehall_transport::knock(&address).await.unwrap();
            let request = format!("GET {path} HTTP/1.1\r\nhost: localhost\r\n\r\n");
            stream.write_all(request.as_bytes()).await.unwrap();
            let mut status = [0; 12];
            stream.read_exact(&mut status).await.unwrap();
            assert_eq!(&status, b"HTTP/1.1 404", "{path}");
        }

        address.pass = Pass::of_password("a guess");
        let failure = world.failure(Contact::Internet(address), "Mal").await;
        assert_eq!(failure, WITHDRAWN);
    });
}

#[test]
#[ignore = "needs network namespaces and nftables; ./check sees to it"]
fn a_withdrawn_invite_admits_nobody_new_and_those_who_are_in_stay() {
    sealed_off(async || {
        let mut world = World::new().await;
        let ada = world.guest("Ada").await;
        assert_eq!(world.order("invite"), world.invite);

        let renewed = contact_in(&world.order("new-invite"));
        assert_eq!(world.failure(world.contact(), "Bo").await, WITHDRAWN);
        connect_once_found(&renewed, world.identity("Bo")).await;
        ada.create("greed").await;
        assert_eq!(ada.link.state().interruption, None);
        assert!(ada.link.state().is_invite_withdrawn);

        assert!(world.server.terminate());
        assert_eq!(contact_in(&world.restart_server()), renewed);
    });
}

#[test]
#[ignore = "needs network namespaces and nftables; ./check sees to it"]
fn guests_share_one_addresss_limits_whatever_their_keys() {
    sealed_off(async || {
        let limits =
            "[limits]\nconnections_per_address = 3\nrooms_per_address = 1\nnames_per_address = 2";
        let world = World::with_settings(limits).await;
        let ada = world.guest("Ada").await;
        let bo = world.guest("Bo").await;
        let players = json_output(&mut world.admin("players"));
        assert_eq!(players[0]["address"], "internet");

        ada.create("greed").await;
        let refusal = bo.refusal_of(request::create_room("greed")).await;
        assert_eq!(refusal.reason, Reason::OVER_LIMIT);
        let third_name = world.failure(world.contact(), "Cy").await;
        assert_eq!(reason_of(third_name), Reason::OVER_LIMIT);

        // These say nothing, and so keep their places until their time for a hello is up.
        let mut silent = Vec::new();
        let identity = world.identity("Cy");
        let refusal = loop {
            match hordehall_link::dial(&world.contact(), &identity, &[]).await {
                Ok(socket) => silent.push(socket),
                Err(refusal) => break refusal,
            }
            assert!(silent.len() <= 1);
        };
        assert!(refusal.to_string().contains("at most 3 connections"));
    });
}

#[test]
#[ignore = "needs network namespaces and nftables; ./check sees to it"]
fn a_banned_guest_does_not_get_back_in_with_a_new_key_and_a_new_name() {
    sealed_off(async || {
        let world = World::new().await;
        let mal = world.guest("Mal").await;
        assert!(world.order("ban Mal").contains("new-invite"));
        assert_eq!(mal.farewell().await, "You are banned from this server.");

        for name in ["Mal", "Someone else"] {
            let failure = world.failure(world.contact(), name).await;
            assert_eq!(reason_of(failure), Reason::UNWELCOME);
        }
        world.guest("Ada").await;

        let renewed = contact_in(&world.order("new-invite"));
        connect_once_found(&renewed, world.identity("Newcomer")).await;
        let failure = world.failure(renewed, "Mal").await;
        assert_eq!(reason_of(failure), Reason::UNWELCOME);
    });
}

#[test]
#[ignore = "needs network namespaces and nftables; ./check sees to it"]
fn a_servers_password_is_asked_of_guests_too() {
    sealed_off(async || {
        let mut world = World::new().await;
        assert!(world.server.terminate());
        let settings = world.folder.path().join("server.toml");
        let text = std::fs::read_to_string(&settings).unwrap();
        std::fs::write(settings, format!("password = 'sesame'\n{text}")).unwrap();
        world.restart_server();

        let knowing = world.identity("Ada").with_password(Some("sesame"));
        connect_once_found(&world.contact(), knowing).await;
        let failure = Link::connect(world.contact(), world.identity("Bo")).await;
        assert_eq!(failure.err().map(reason_of), Some(Reason::PASSWORD));
    });
}

#[test]
fn a_relay_alone_does_not_open_a_server_to_the_internet() {
    let folder = tempfile::TempDir::new().unwrap();
    let mut server = command("hordehall-server", "--listen 0 --relay http://127.0.0.1:9");
    let error = error_line(server.arg("--data").arg(folder.path()));
    assert!(error.contains("add --internet"), "{error}");
}
