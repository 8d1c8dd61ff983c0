//! Without a relay of its own, a host is found at whichever of the public ones it has picked.
//!
//! Their names lead to stand-ins here, which only this test's own authority vouches for.

use std::fmt::Write;
use std::net::{Ipv4Addr, SocketAddr};

use hordehall_link::{ConnectError, KnockError, Link};
use hordehall_tests::network::{Computer, authorities_file, sealed_off};
use hordehall_tests::{Process, command};
use iroh::{RelayMode, RelayUrl};
use iroh_relay::server::{CertConfig, RelayConfig, Server, ServerConfig, TlsConfig};
use tempfile::TempDir;
use tokio_rustls::rustls::pki_types::PrivatePkcs8KeyDer;

use super::world::{connect_once_found, contact_in, identity_in, start_server};

fn public_names() -> Vec<String> {
    let urls: Vec<RelayUrl> = RelayMode::Default.relay_map().urls();
    let names = urls.iter().map(|url| url.host_str().unwrap());
    names
        .map(|name| name.trim_end_matches('.').into())
        .collect()
}

fn address_of(index: usize) -> Ipv4Addr {
    Ipv4Addr::new(203, 0, 113, index as u8 + 1)
}

async fn start_stand_ins(names: &[String]) -> Vec<Server> {
    let made = rcgen::generate_simple_self_signed(names).unwrap();
    std::fs::write(authorities_file(), made.cert.pem()).unwrap();
    let key = PrivatePkcs8KeyDer::from(made.signing_key.serialize_der());
    let tls = hordehall_transport::tls::showing(vec![made.cert.into()], key.into()).unwrap();

    let mut stand_ins = Vec::new();
    for ip in (0..names.len()).map(address_of) {
        Computer::THIS.run(&format!("ip address add {ip}/32 dev lo"));
        let mut relay = RelayConfig::new((ip, 80));
        let server_config = tls.clone();
        let certificate = CertConfig::Manual { server_config };
        relay.tls = Some(TlsConfig::new(SocketAddr::from((ip, 443)), certificate));
        let mut config = ServerConfig::default();
        config.relay = Some(relay);
        stand_ins.push(Server::spawn(config).await.unwrap());
    }
    stand_ins
}

fn name_relays(computer: &Computer, names: &[String], folder: &TempDir) {
    let mut hosts = String::new();
    for (index, name) in names.iter().enumerate() {
        writeln!(hosts, "{} {name}", address_of(index)).unwrap();
    }
    let file = folder.path().join("hosts");
    std::fs::write(&file, hosts).unwrap();
    computer.run(&format!("mount --bind {} /etc/hosts", file.display()));
}

#[test]
#[ignore = "needs network namespaces and nftables; ./check sees to it"]
fn a_host_is_found_at_any_of_the_public_relays_and_only_once_it_has_asked_for_them() {
    sealed_off(async || {
        let folder = TempDir::new().unwrap();
        let names = public_names();
        let stand_ins = start_stand_ins(&names).await;
        name_relays(&Computer::THIS, &names, &folder);
        let host = Computer::start();
        host.plug_into(&Computer::THIS, "192.168.1");

        let mut quiet = command("hordehall-server", "--data");
        let mut quiet = host.command(quiet.arg(folder.path()));
        let (quiet, _) = Process::spawn_until_line(&mut quiet, "listening on");
        assert_eq!(host.run("ss -Hua; ss -Ht"), "");
        drop(quiet);

        let mut contact = None;
        for index in 0..names.len() {
            // The host can reach only this one.
            let only = address_of(index);
            host.run("ip route flush via 192.168.1.1");
            host.run(&format!("ip route add {only} via 192.168.1.1"));
            let (_server, invite) = start_server(&host, &folder, "--internet");
            assert_eq!(invite.len(), 55);
            let found = contact.insert(contact_in(&invite));
            connect_once_found(found, identity_in(&folder, "Ada")).await;
        }

        for stand_in in stand_ins {
            stand_in.shutdown().await.unwrap();
        }
        let failure = Link::connect(contact.unwrap(), identity_in(&folder, "Ada")).await;
        let all_down = ConnectError::Internet(KnockError::PublicRelaysDown);
        assert_eq!(failure.err(), Some(all_down));
    });
}
