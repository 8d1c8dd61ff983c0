//! A guest gets to the host by whatever route there is, and back after either end or the relay has
//! gone.

use hordehall_link::{ConnectError, KnockError, Link, Route, Status};
use hordehall_shared::protocol::ClientMessage;
use hordehall_tests::network::{Computer, sealed_off};
use hordehall_tests::{Client, command, json_output, request};

use super::world::{RELAY, World, contact_in, home_router, identity_in, start_server};

/// Ada is in a match that is under way.
async fn playing(world: &World, route: Route) -> Client {
    let ada = world.guest("Ada").await;
    ada.create("survivor").await;
    // With a bot beside her, the match does not wait while she is gone.
    ada.send(request::add_bot("knight"));
    ada.start().await;
    ada.until_true(|state| state.route == Some(route)).await;
    ada.snapshot_after(0).await;
    ada
}

async fn until_told(guest: &Client, error: &KnockError) {
    let why = Some(error.to_string());
    guest
        .until_true(|state| state.status == Status::Reconnecting && state.interruption == why)
        .await;
}

async fn until_back_in_play(guest: &Client) {
    let seat = guest.seat();
    guest.until_status(Status::Online).await;
    guest.send(ClientMessage::Start);
    guest.snapshot_after(guest.tick().await + 30).await;
    assert_eq!(guest.seat(), seat);
}

#[test]
#[ignore = "needs network namespaces and nftables; ./check sees to it"]
fn two_nats_are_crossed_directly_and_then_the_relay_is_not_needed() {
    sealed_off(async || {
        let mut world = World::new().await;
        let ada = playing(&world, Route::Direct).await;

        world.relay.kill();
        ada.snapshot_after(ada.tick().await + 360).await;
        assert_eq!(ada.link.state().interruption, None);
    });
}

#[test]
#[ignore = "needs network namespaces and nftables; ./check sees to it"]
fn a_direct_route_that_is_blocked_in_mid_match_gives_way_to_the_relay() {
    sealed_off(async || {
        let world = World::new().await;
        let ada = playing(&world, Route::Direct).await;
        world.guests_router.block_udp();
        ada.until_true(|state| state.route == Some(Route::Relayed))
            .await;
        until_back_in_play(&ada).await;
    });
}

#[test]
#[ignore = "needs network namespaces and nftables; ./check sees to it"]
fn where_no_udp_gets_out_four_play_through_the_relay() {
    sealed_off(async || {
        let world = World::new().await;
        world.guests_router.block_udp();
        let ada = playing(&world, Route::Relayed).await;
        let code = ada.room().await.code;

        let (start, end) = world.invite.split_at(40);
        let mut swarm = command("hordehall-lab", "swarm --players 3 --seconds 3 --join");
        swarm.arg(format!("Come to <\u{200e}{start}\n{end}#{code}>, it is on"));
        let report = json_output(swarm.arg("--data").arg(world.folder.path().join("swarm")));
        assert_eq!(report["room"], code);
        assert_eq!(report["relayed"], 3);
        assert_eq!(report["errors"], 0);
        assert!(report["snapshots"].as_u64().unwrap() > 0);
    });
}

#[test]
#[ignore = "needs network namespaces and nftables; ./check sees to it"]
fn a_guest_is_told_that_the_relay_is_down_and_is_back_when_it_is() {
    sealed_off(async || {
        let mut world = World::new().await;
        world.guests_router.block_udp();
        let ada = playing(&world, Route::Relayed).await;

        world.relay.kill();
        until_told(&ada, &KnockError::RelayDown(RELAY.into())).await;
        world.restart_relay();
        until_back_in_play(&ada).await;
    });
}

#[test]
#[ignore = "needs network namespaces and nftables; ./check sees to it"]
fn a_guest_is_told_that_the_host_is_away_and_finds_it_again_at_another_address() {
    sealed_off(async || {
        let mut world = World::new().await;
        let ada = playing(&world, Route::Direct).await;

        assert!(world.server.terminate());
        until_told(&ada, &KnockError::HostAway).await;
        world.hosts_router.unplug();
        world.hosts_router.plug_into(&world.middle, "198.18.0");
        assert_eq!(world.restart_server(), world.invite);
        until_back_in_play(&ada).await;
    });
}

#[test]
#[ignore = "needs network namespaces and nftables; ./check sees to it"]
fn a_guest_whose_network_changes_plays_on() {
    sealed_off(async || {
        let world = World::new().await;
        let ada = playing(&world, Route::Direct).await;
        let seat = ada.seat();

        let phone = home_router(&world.middle, "198.18.0");
        phone.block_udp();
        Computer::THIS.unplug();
        Computer::THIS.plug_into(&phone, "10.9.9");
        ada.until_true(|state| state.route == Some(Route::Relayed))
            .await;
        until_back_in_play(&ada).await;
        assert_eq!(ada.seat(), seat);
    });
}

#[test]
#[ignore = "needs network namespaces and nftables; ./check sees to it"]
fn a_server_whose_relay_never_answers_still_serves_its_port() {
    sealed_off(async || {
        let folder = tempfile::TempDir::new().unwrap();
        let void = Computer::start();
        Computer::THIS.plug_into(&void, "192.168.2");
        void.run("ip route add blackhole default");

        let options = format!("--internet --relay {RELAY} --lan");
        let (mut server, invite) = start_server(&Computer::THIS, &folder, &options);
        let identity = identity_in(&folder, "Ada");
        let on_the_lan = contact_in("192.168.2.2");
        let ada = Client::connect(on_the_lan, identity.clone()).await;
        ada.create("survivor").await;

        let by_invite = Link::connect(contact_in(&invite), identity);
        let relay_down = ConnectError::Internet(KnockError::RelayDown(RELAY.into()));
        assert_eq!(by_invite.await.err(), Some(relay_down));
        assert!(server.terminate());
    });
}
