//! What each release has stored, in `tests/releases/`, must open whole and play on.

use std::path::{Path, PathBuf};

use hordehall_link::Keys;
use hordehall_shared::protocol::{ClientMessage, Phase};
use hordehall_tests::{Client, Postgres, TestServer, command, json};
use serde_json::Value;

fn releases() -> Vec<PathBuf> {
    let folders = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("releases")
        .read_dir()
        .unwrap();
    let folders: Vec<_> = folders
        .map(|found| found.unwrap().path())
        .filter(|path| path.is_dir())
        .collect();
    assert!(!folders.is_empty());
    folders
}

fn recorded(release: &Path, name: &str) -> Value {
    serde_json::from_slice(&std::fs::read(release.join(name)).unwrap()).unwrap()
}

/// A later release may add keys.
fn holds(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (Value::Object(_), Value::Object(then)) => {
            then.iter().all(|(key, then)| holds(&now[key], then))
        }
        (Value::Array(now), Value::Array(then)) => {
            now.len() == then.len()
                && then
                    .iter()
                    .all(|then| now.iter().any(|now| holds(now, then)))
        }
        _ => now == then,
    }
}

fn copy(release: &Path, names: &[&str], to: &Path) {
    std::fs::create_dir_all(to).unwrap();
    for name in names {
        std::fs::copy(release.join(name), to.join(name)).unwrap();
    }
}

fn plays_every_slot(server: &TestServer, release: &Path) {
    copy(release, &["player.key"], &server.computer("swarm"));
    for slot in recorded(release, "slots.json").as_array().unwrap() {
        let [owner, name] = ["owner", "name"].map(|key| slot[key].as_str().unwrap());
        let mut swarm = server.swarm(&format!(
            "--name {owner} --players 2 --seconds 1.5 --load {name}"
        ));
        let report = json(swarm.env("HORDEHALL_PASSWORD", "sesame"));
        assert_eq!(
            [&report["game"], &report["first_tick"]],
            [&slot["game"], &slot["tick"]],
            "{name}"
        );
        assert!(
            report["last_tick"] != report["first_tick"] || report["games_finished"] != 0,
            "{name}: {report}"
        );
    }
}

async fn has_the_whole_store(server: &TestServer, database: &str, release: &Path) {
    for (asked, answer) in [
        (&*format!("saves list {database}"), "slots.json"),
        ("admin bans", "bans.json"),
    ] {
        let now = json(&mut server.command(asked));
        assert!(holds(&now, &recorded(release, answer)), "{now:#}");
    }
    plays_every_slot(server, release);

    let keys = Keys::open(&server.computer("swarm")).unwrap();
    let ada = Client::connect(
        server.address,
        keys.claim(&"Ada".parse().unwrap())
            .unwrap()
            .with_password(Some("sesame")),
    )
    .await;
    ada.send(ClientMessage::ListRecords);
    assert!(
        ada.until(|state| state.records.first().map(|record| record.rating))
            .await
            != 1200
    );
    ada.join(recorded(release, "rooms.json")[0]["code"].as_str().unwrap())
        .await;
    let tick = ada.snapshot().await.status.tick.0;
    ada.send(ClientMessage::Start);
    ada.room_where(|room| room.phase == Phase::Playing).await;
    assert!(
        tick > 0
            && ada
                .snapshot_where(|later| later.status.tick.0 > tick)
                .await
                .heroes
                .len()
                == 2
    );
}

#[tokio::test]
async fn a_store_opens_under_its_settings() {
    for release in releases() {
        let mut server = TestServer::start("");
        assert!(server.process.terminate());
        std::fs::remove_dir_all(server.data()).unwrap();
        copy(&release, &["hordehall.db", "server.toml"], &server.data());
        copy(&release, &["island.map"], &server.data().join("maps"));
        server.restart();
        assert!(server.get("/").1.contains("<h1>Friday Hall</h1>"));
        has_the_whole_store(&server, "", &release).await;
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_halls_database_opens() {
    for release in releases() {
        let postgres = Postgres::start();
        let dump = std::fs::read_to_string(release.join("hall.sql")).unwrap();
        sqlx::raw_sql(sqlx::AssertSqlSafe(dump))
            .execute(&mut postgres.connect().await)
            .await
            .unwrap();
        let database = format!("--database {}", postgres.url);
        has_the_whole_store(&TestServer::start(&database), &database, &release).await;
    }
}

#[test]
fn exported_slots_are_imported() {
    for release in releases() {
        let server = TestServer::start("");
        for slot in recorded(&release, "slots.json").as_array().unwrap() {
            let file = release.join(format!("{}.hhslot", slot["name"].as_str().unwrap()));
            assert!(
                server
                    .command("saves import")
                    .arg(file)
                    .output()
                    .unwrap()
                    .status
                    .success()
            );
        }
        plays_every_slot(&server, &release);
    }
}

#[tokio::test]
async fn a_table_that_is_imported_for_another_player_seats_them() {
    let server = TestServer::start("");
    let release = releases().into_iter().next().unwrap();
    let zed = server.connect("Zed").await;
    let mut import = server.command("saves import --owner Zed");
    assert!(
        import
            .arg(release.join("uno.hhslot"))
            .output()
            .unwrap()
            .status
            .success()
    );
    zed.load("uno").await;
    let seats = zed.room_where(|_| true).await.seats;
    assert_eq!(
        seats
            .iter()
            .map(|seat| seat.holder.as_deref())
            .collect::<Vec<_>>(),
        [Some("Zed"), Some("Ada #2")]
    );
}

#[test]
fn a_map_reads_as_it_did() {
    for release in releases() {
        let now = json(command("hordehall-server", "map check").arg(release.join("island.map")));
        assert!(holds(&now, &recorded(&release, "island.json")), "{now:#}");
    }
}
