//! What each release has stored, in `tests/releases/`, must open whole and play on.

use std::path::{Path, PathBuf};

use hordehall_link::Keys;
use hordehall_shared::protocol::ClientMessage;
use hordehall_tests::{Client, Postgres, TestServer, command, json_output};
use serde_json::Value;

const FIRST_RELEASE: &str = "0.1.0";

fn releases() -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("releases");
    let entries = root.read_dir().unwrap();
    let mut folders: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
    folders.retain(|path| path.is_dir());
    folders.sort();
    assert!(folders.len() >= 2);
    folders
}

fn recorded(release: &Path, name: &str) -> Value {
    serde_json::from_slice(&std::fs::read(release.join(name)).unwrap()).unwrap()
}

/// Says whether `now` has all that `then` has. A later release may add keys, and reorder a list.
fn includes(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (Value::Object(_), Value::Object(then)) => {
            then.iter().all(|(key, then)| includes(&now[key], then))
        }
        (Value::Array(now), Value::Array(then)) => {
            let is_still_there = |old| now.iter().any(|new| includes(new, old));
            now.len() == then.len() && then.iter().all(is_still_there)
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

fn assert_plays_every_slot(server: &TestServer, release: &Path) {
    copy(release, &["player.key"], &server.computer("swarm"));
    for slot in recorded(release, "slots.json").as_array().unwrap() {
        let owner = slot["owner"].as_str().unwrap();
        let name = slot["name"].as_str().unwrap();
        let mut swarm = server.swarm(&format!(
            "--name {owner} --players 2 --seconds 1.5 --load {name}"
        ));
        let report = json_output(swarm.env("HORDEHALL_PASSWORD", "sesame"));
        assert_eq!(report["game"], slot["game"], "{name}");
        assert_eq!(report["first_tick"], slot["tick"], "{name}");
        assert!(
            report["last_tick"] != report["first_tick"] || report["games_finished"] != 0,
            "{name}: {report}"
        );
    }
}

/// Returns the report of the run that left a score, progress and a replay. Release 0.1.0 has none.
fn finished_run(release: &Path) -> Option<Value> {
    (!release.ends_with(FIRST_RELEASE)).then(|| recorded(release, "run.json"))
}

async fn connect_as_ada(server: &TestServer) -> Client {
    let keys = Keys::open(&server.computer("swarm")).unwrap();
    let identity = keys.claim(&"Ada".parse().unwrap()).unwrap();
    Client::connect(server.address, identity.with_password(Some("sesame"))).await
}

/// That run cleared a level, which is the first quest.
async fn assert_has_progress(ada: &Client) {
    ada.send(ClientMessage::ListJournals);
    let journal = ada.until(|state| state.journals.first().cloned()).await;
    assert!(journal.quests[0].is_done(), "{:?}", journal.quests[0]);
    assert!(!journal.is_locked("cleaver"));
}

async fn assert_has_the_whole_store(server: &TestServer, database: &str, release: &Path) {
    for (asked, answer) in [
        (&*format!("saves list {database}"), "slots.json"),
        ("admin bans", "bans.json"),
    ] {
        let now = json_output(&mut server.command(asked));
        assert!(includes(&now, &recorded(release, answer)), "{now:#}");
    }
    assert_plays_every_slot(server, release);

    let ada = connect_as_ada(server).await;
    if let Some(run) = finished_run(release) {
        assert_has_progress(&ada).await;
        ada.send(ClientMessage::ListBoards);
        let boards = ada.until(|state| state.boards.clone()).await;
        let mut rows = boards.iter().flat_map(|board| &board.rows);
        assert!(rows.any(|row| row.score == run["score"]), "{boards:?}");
    }
    ada.send(ClientMessage::ListRecords);
    let rating = ada.until(|state| Some(state.records.first()?.rating)).await;
    assert_ne!(rating, 1200, "that is a new player's rating");

    let rooms = recorded(release, "rooms.json");
    ada.join(rooms[0]["code"].as_str().unwrap()).await;
    let tick = ada.tick().await;
    ada.start().await;
    assert!(tick > 0);
    assert_eq!(ada.snapshot_after(tick).await.heroes.len(), 2);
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
        assert!(server.get("/").body.contains("<h1>Friday Hall</h1>"));
        assert_has_the_whole_store(&server, "", &release).await;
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
        assert_has_the_whole_store(&TestServer::start(&database), &database, &release).await;
    }
}

#[tokio::test]
async fn exported_slots_are_imported() {
    for release in releases() {
        let server = TestServer::start("");
        for slot in recorded(&release, "slots.json").as_array().unwrap() {
            let file = release.join(format!("{}.hhslot", slot["name"].as_str().unwrap()));
            let output = server.command("saves import").arg(file).output().unwrap();
            assert!(output.status.success());
        }
        assert_plays_every_slot(&server, &release);
        if finished_run(&release).is_some() {
            assert_has_progress(&connect_as_ada(&server).await).await;
        }
    }
}

#[test]
fn a_replay_plays_through_to_the_result_of_its_run() {
    for release in releases() {
        let Some(run) = finished_run(&release) else {
            continue;
        };
        let mut info = command("hordehall-lab", "replay info");
        let info = json_output(info.arg(release.join("run.hhreplay")));
        assert_eq!(info["score"], run["score"]);
        assert_eq!(info["result"], "won");
        assert_eq!(info["cut_off"], false);
    }
}

#[test]
fn a_servers_key_still_gives_the_same_invite() {
    let mut releases = releases();
    releases.retain(|release| !release.ends_with(FIRST_RELEASE));
    for release in releases {
        let mut server = TestServer::start("");
        copy(&release, &["server.key"], &server.data());
        server.restart();
        let key = std::fs::read_to_string(release.join("key.txt")).unwrap();
        assert!(server.get("/").body.contains(key.trim()));
    }
}

#[tokio::test]
async fn a_table_that_is_imported_for_another_player_seats_them() {
    let server = TestServer::start("");
    let release = releases().into_iter().next().unwrap();
    let zed = server.connect("Zed").await;
    let mut import = server.command("saves import --owner Zed");
    import.arg(release.join("uno.hhslot"));
    assert!(import.output().unwrap().status.success());

    zed.load("uno").await;
    let seats = zed.room().await.seats;
    let holders: Vec<_> = seats.iter().map(|seat| seat.holder.as_deref()).collect();
    assert_eq!(holders, [Some("Zed"), Some("Ada #2")]);
}

#[test]
fn a_map_reads_as_it_did() {
    for release in releases() {
        let now =
            json_output(command("hordehall-server", "map check").arg(release.join("island.map")));
        assert!(
            includes(&now, &recorded(&release, "island.json")),
            "{now:#}"
        );
    }
}
