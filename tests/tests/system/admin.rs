//! A host runs a server through the settings file, `admin`, the status page and the metrics.

use std::io::{Read, Write};
use std::os::unix::fs::PermissionsExt;

use hordehall_link::Notice;
use hordehall_shared::protocol::ClientMessage;
use hordehall_shared::survivor::Input;
use hordehall_tests::{Client, TestServer, command, error_line, eventually, json_output};
use serde_json::json;

#[test]
fn a_mistake_in_the_settings_is_told_with_its_line_and_without_the_password() {
    let folder = tempfile::TempDir::new().unwrap();
    for (settings, said) in [
        (
            "name = \"Hall\"\r\npasword = \"hunter2\"",
            "line 2, column 1: unknown field `pasword`",
        ),
        (
            "\u{feff}[Limits]\n\nRoms = 3",
            "line 3, column 1: unknown field `roms`",
        ),
        ("password = hunter2", "line 1, column 12: "),
        (
            "password = 222",
            "line 1, column 12: a password is some text in quotes",
        ),
        (
            "[limits]\nconnections = -1",
            "line 2, column 15: this must be from 1 to",
        ),
        ("listen = \"here\"", "line 1, column 10: give a port"),
        (
            "trusted_proxies = [\"nginx\"]",
            "line 1, column 20: invalid IP address",
        ),
        (
            "[tls]\ncertificate = \"hall.toml\"\nkey = \"k\"",
            "does not hold a certificate in PEM form",
        ),
    ] {
        let path = folder.path().join("hall.toml");
        std::fs::write(&path, settings).unwrap();
        let mut server = command("hordehall-server", "--listen 0 --config");
        server.arg(&path).arg("--data").arg(folder.path());
        let error = error_line(&mut server);
        assert!(error.contains(said), "{error}");
        assert!(!error.contains("hunter2"), "{error}");
    }
}

#[tokio::test]
async fn the_host_lists_announces_kicks_bans_and_unbans() {
    let mut server = TestServer::with_settings("", "");
    let ada = server.connect("Ada").await;
    let bo = server.connect_from("ada", "Bo").await;
    let code = ada.create_private("uno").await;
    let rooms = json_output(&mut server.command("admin rooms"));
    assert_eq!(rooms[0]["players"], json!(["Ada"]));
    let players = json!([
        {"name": "Ada", "address": "127.0.0.1", "room": code},
        {"name": "Bo", "address": "127.0.0.1", "room": null},
    ]);
    assert_eq!(json_output(&mut server.command("admin players")), players);

    server.run("admin announce Back in five");
    let notice = eventually("the news", async || bo.link.take_notice()).await;
    assert_eq!(notice, Notice::Announced("Back in five".into()));
    server.run("admin kick bo");
    assert_eq!(bo.farewell().await, "The host has disconnected you.");
    assert!(error_line(&mut server.command("admin kick Cy")).starts_with("Cy is not connected"));

    let bo = server.connect_from("ada", "Bo").await;
    server.run("admin ban Bo --reason Rude");
    assert_eq!(bo.farewell().await, "You are banned from this server: Rude");
    server.restart_at_same_address();
    for name in ["BO", "Bo again"] {
        let refusal = server.refusal_of(server.identity("ada", name)).await;
        assert_eq!(refusal, "You are banned from this server: Rude");
    }
    // She shares his computer, and was here before.
    server.connect("Ada").await;
    server.run("admin unban Bo");
    let bo = server.connect_from("ada", "Bo").await;

    let named_like_an_address = server.connect("10.1.1.1").await;
    server.run("admin ban 10.1.1.1 --as-name");
    assert!(named_like_an_address.farewell().await.contains("banned"));
    server.run("admin unban 10.1.1.1 --as-name");

    server.run("admin ban 127.0.0.1");
    assert_eq!(bo.farewell().await, "You are banned from this server.");
    assert_eq!(
        json_output(&mut server.command("admin bans")),
        json!([{"who": "127.0.0.1", "reason": ""}])
    );
    let refusal = server.refusal_of(server.identity("other", "Cy")).await;
    assert!(refusal.contains("banned"));
    server.process.kill();
    assert!(error_line(&mut server.command("admin players")).starts_with("No server"));
}

#[tokio::test]
async fn an_order_without_the_hosts_token_is_ignored() {
    let server = TestServer::start("");
    let ada = server.connect("Ada").await;
    let path = server.data().join("server.json");
    assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    let control: serde_json::Value = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    let address = control["address"].as_str().unwrap();
    let order = json!({"Admin": {"Kick": {"name": "Ada"}}});
    let answer_to = |token: &str| {
        let mut stream = std::net::TcpStream::connect(address).unwrap();
        let lines = format!("{token}\n{order}\n");
        stream.write_all(lines.as_bytes()).unwrap();
        let mut answer = String::new();
        // A reset is a refusal too.
        let _ = stream.read_to_string(&mut answer);
        answer
    };
    assert_eq!(answer_to(&"0".repeat(64)), "");
    ada.create("uno").await;
    let hosts_token = control["token"].as_str().unwrap();
    assert!(answer_to(hosts_token).contains("Ada is disconnected"));
}

/// Returns the value of a metric, which must be there.
fn metric(metrics: &str, name: &str) -> f64 {
    let prefix = format!("hordehall_{name} ");
    match metrics.lines().find_map(|line| line.strip_prefix(&prefix)) {
        Some(value) => value.parse().unwrap(),
        None => panic!("no {name} in {metrics}"),
    }
}

#[tokio::test]
async fn the_status_page_keeps_names_as_text_and_the_metrics_count() {
    let server = TestServer::with_settings(
        "--lockstep",
        "name = \"<i>Hall\"\npublic_address = \"wss://hall.example\"",
    );
    let ada = server.connect("<b>Ada\" & x=1").await;
    let code = ada.create("survivor").await;
    ada.start().await;
    ada.save("slot").await;
    assert!(!Client::hold_input(&[&ada], Input::IDLE, 7200).await);
    ada.refusal_of(ClientMessage::Pause).await;

    let page = eventually("the result", async || {
        let page = server.get("/").body;
        page.contains("Fell at").then_some(page)
    })
    .await;
    assert_eq!(
        page.matches("&lt;b&gt;Ada&quot; &amp; x=1").count(),
        2,
        "{page}"
    );
    assert!(page.contains(&code));
    assert!(page.contains("wss://hall.example"));
    assert!(!page.contains("<b>"));
    assert!(!page.contains("<i>"));
    assert!(server.log().contains(r#"name="<b>Ada\" & x=1""#));

    let metrics = server.get("/metrics").body;
    let value = |name: &str| metric(&metrics, name);
    assert_eq!(value("step_seconds_count"), f64::from(ada.tick().await));
    let ones = [
        "rooms",
        "players",
        r#"refusals_total{reason="13"}"#,
        r#"saves_total{kind="slot",result="ok"}"#,
    ];
    assert_eq!(ones.map(value), [1.0; 4]);
    assert!(value("sent_bytes_total") > 10_000.0);
    assert!(value("received_bytes_total") > 1000.0);
    assert!(value("connections") >= 1.0);
    assert_eq!(value("late_steps_total"), 0.0);
    // This one has only to be there.
    value("skipped_snapshots_total");
}
