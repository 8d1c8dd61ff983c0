//! What a host sees and does: the settings file, `admin`, the status page and the metrics.

use std::io::{Read, Write};
use std::os::unix::fs::PermissionsExt;

use hordehall_link::Notice;
use hordehall_shared::survivor::Input;
use hordehall_tests::{Client, TestServer, command, complaint, eventually, json};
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
        let complaint = complaint(
            command("hordehall-server", "--listen 0 --config")
                .arg(&path)
                .arg("--data")
                .arg(folder.path()),
        );
        assert!(
            complaint.contains(said) && !complaint.contains("hunter2"),
            "{complaint}"
        );
    }
}

#[tokio::test]
async fn the_host_lists_announces_kicks_bans_and_unbans() {
    let mut server = TestServer::with_settings("", "");
    let [ada, bo] = [server.connect("Ada").await, server.connect("Bo").await];
    let code = ada
        .enter(hordehall_shared::protocol::ClientMessage::CreatePrivateRoom { game: "uno".into() })
        .await;
    assert_eq!(
        json(&mut server.command("admin rooms"))[0]["players"],
        json!(["Ada"])
    );
    let players = json!([{"name": "Ada", "address": "127.0.0.1", "room": code}, {"name": "Bo", "address": "127.0.0.1", "room": null}]);
    assert_eq!(json(&mut server.command("admin players")), players);

    server.run("admin announce Back in five");
    assert_eq!(
        eventually("the news", async || bo.link.take_notice()).await,
        Notice::Announced("Back in five".into())
    );
    server.run("admin kick bo");
    assert_eq!(bo.farewell().await, "The host has disconnected you.");
    assert!(complaint(&mut server.command("admin kick Cy")).starts_with("Cy is not connected"));

    let bo = server.connect("Bo").await;
    server.run("admin ban Bo --reason Rude");
    assert_eq!(bo.farewell().await, "You are banned from this server: Rude");
    server.come_back();
    for name in ["BO", "Bo again"] {
        assert_eq!(
            server.refusal_of(server.identity("players", name)).await,
            "You are banned from this server: Rude"
        );
    }
    // She shares his computer, and was here before.
    server.connect("Ada").await;
    server.run("admin unban Bo");
    let bo = server.connect("Bo").await;

    let sly = server.connect("10.1.1.1").await;
    server.run("admin ban 10.1.1.1 --as-name");
    assert!(sly.farewell().await.contains("banned"));
    server.run("admin unban 10.1.1.1 --as-name");

    server.run("admin ban 127.0.0.1");
    assert_eq!(bo.farewell().await, "You are banned from this server.");
    assert_eq!(
        json(&mut server.command("admin bans")),
        json!([{"who": "127.0.0.1", "reason": ""}])
    );
    assert!(
        server
            .refusal_of(server.identity("other", "Cy"))
            .await
            .contains("banned")
    );
    server.process.kill();
    assert!(complaint(&mut server.command("admin players")).starts_with("No server"));
}

#[tokio::test]
async fn an_order_without_the_hosts_token_is_ignored() {
    let server = TestServer::start("");
    let ada = server.connect("Ada").await;
    let note = server.data().join("server.json");
    assert_eq!(note.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    let note: serde_json::Value = serde_json::from_slice(&std::fs::read(note).unwrap()).unwrap();
    let answer_to = |token: &str| {
        let mut line = std::net::TcpStream::connect(note["address"].as_str().unwrap()).unwrap();
        let mut answer = String::new();
        line.write_all(
            format!("{token}\n{}\n", json!({"Admin": {"Kick": {"name": "Ada"}}})).as_bytes(),
        )
        .unwrap();
        // A reset is a refusal too.
        let _ = line.read_to_string(&mut answer);
        answer
    };
    assert_eq!(answer_to(&"0".repeat(64)), "");
    ada.create("uno").await;
    assert!(answer_to(note["token"].as_str().unwrap()).contains("Ada is disconnected"));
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
    assert!(!Client::play(&[&ada], &vec![vec![Input::IDLE]; 7200]).await);
    ada.refusal_of(hordehall_shared::protocol::ClientMessage::Pause)
        .await;

    let page = eventually("the result", async || {
        Some(server.get("/").1).filter(|page| page.contains("Fell at"))
    })
    .await;
    assert_eq!(
        page.matches("&lt;b&gt;Ada&quot; &amp; x=1").count(),
        2,
        "{page}"
    );
    assert!(
        page.contains(&code)
            && page.contains("wss://hall.example")
            && !page.contains("<b>")
            && !page.contains("<i>")
    );
    assert!(server.log().contains(r#"name="<b>Ada\" & x=1""#));

    let metrics = server.get("/metrics").1;
    let value = |name: &str| {
        let line = metrics
            .lines()
            .find_map(|line| line.strip_prefix(&format!("hordehall_{name} ")));
        line.unwrap_or_else(|| panic!("no {name} in {metrics}"))
            .parse::<f64>()
            .unwrap()
    };
    assert_eq!(
        value("step_seconds_count"),
        f64::from(ada.snapshot().await.status.tick.0)
    );
    let ones = [
        "rooms",
        "players",
        r#"refusals_total{reason="13"}"#,
        r#"saves_total{kind="slot",result="ok"}"#,
    ];
    assert_eq!(ones.map(value), [1.0; 4]);
    assert!(
        value("sent_bytes_total") > 10_000.0
            && value("received_bytes_total") > 1000.0
            && value("connections") >= 1.0
    );
    assert_eq!(value("late_steps_total"), 0.0);
    value("skipped_snapshots_total");
}
