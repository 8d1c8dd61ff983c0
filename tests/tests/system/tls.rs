//! Clients connect by `wss://` straight to the server, with no proxy between them.

use std::net::SocketAddr;
use std::path::Path;

use hordehall_tests::{TestServer, command, error_line, json_output};
use tokio::io::{AsyncReadExt, AsyncWriteExt};

/// Writes a new key and a certificate that it has signed itself, and returns the key.
fn issue_certificate(folder: &Path) -> String {
    let names: Vec<String> = (1..=255).map(|nth| format!("127.1.0.{nth}")).collect();
    let issued = rcgen::generate_simple_self_signed(names).unwrap();
    std::fs::write(folder.join("key.pem"), issued.signing_key.serialize_pem()).unwrap();
    std::fs::write(folder.join("cert.pem"), issued.cert.pem()).unwrap();
    issued.signing_key.serialize_pem()
}

#[tokio::test]
async fn clients_play_over_tls_if_they_trust_the_certificate_which_is_renewed_without_a_restart() {
    let folder = tempfile::TempDir::new().unwrap();
    let key = issue_certificate(folder.path());
    let certificate = folder.path().join("cert.pem");
    let old = folder.path().join("old.pem");
    let key_file = folder.path().join("key.pem");
    let settings = format!("[tls]\ncertificate = {certificate:?}\nkey = {key_file:?}");
    let server = TestServer::with_settings("", &settings);
    let swarm = |address: SocketAddr, trusted: &Path| {
        let arguments = format!("swarm --join wss://{address} --players 2 --seconds 0.5");
        let mut swarm = command("hordehall-lab", &arguments);
        swarm
            .arg("--data")
            .arg(server.computer("swarm"))
            .env("SSL_CERT_FILE", trusted)
            .env_remove("SSL_CERT_DIR");
        swarm
    };
    let report = json_output(&mut swarm(server.address, &certificate));
    assert!(report["snapshots"].as_u64() > Some(0));

    std::fs::copy(&certificate, &old).unwrap();
    issue_certificate(folder.path());
    let report = json_output(&mut swarm(server.address, &certificate));
    assert_eq!(report["errors"], 0);
    let error = error_line(&mut swarm(server.address, &old));
    assert!(error.starts_with("A secure connection to wss://"));

    let plain_server = TestServer::start("");
    assert!(error_line(&mut swarm(plain_server.address, &old)).contains("leave out wss://"));
    assert!(!server.log().contains(key.lines().nth(1).unwrap()));

    // Only this computer's own address may do without TLS.
    assert_eq!(server.get("/healthz").status, 200);
    let socket = tokio::net::TcpSocket::new_v4().unwrap();
    socket.bind("127.0.0.2:0".parse().unwrap()).unwrap();
    let mut plain = socket.connect(server.address).await.unwrap();
    let mut answer = String::new();
    plain
        .write_all(b"GET /ws HTTP/1.1\r\nhost: hall\r\n\r\n")
        .await
        .unwrap();
    plain.read_to_string(&mut answer).await.unwrap();
    assert!(
        answer.ends_with("This server needs wss:// before its address."),
        "{answer}"
    );
}
