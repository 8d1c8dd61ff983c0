//! The commands report what they did, and each mistake gets one clear sentence.

use std::net::TcpListener;
use std::path::Path;
use std::process::Command;

use hordehall_server::Listen;
use hordehall_server::folder::DataFolder;
use hordehall_tests::{TestServer, command, error_line, json_output, poll_until};
use serde_json::json;
use tempfile::TempDir;

#[track_caller]
fn assert_says(said: String, part: &str) {
    assert!(said.contains(part), "{said}");
}

#[test]
fn a_swarm_plays_saves_and_resumes_at_the_saved_step_after_a_restart() {
    let mut server = TestServer::start("");
    let first = json_output(
        &mut server.swarm("--players 3 --spectators 2 --seconds 1 --name Ada --save night"),
    );
    let fixed =
        ["players", "spectators", "errors", "first_tick"].map(|field| first[field].as_u64());
    assert_eq!(fixed, [3, 2, 0, 0].map(Some));
    assert!(first["snapshots"].as_u64() > Some(0));
    assert!(first["saved_tick"].as_u64() > Some(0));
    assert!(first["score"].is_u64());
    assert_eq!(first["last_tick"], first["saved_tick"]);

    let slots = json_output(&mut server.command("saves list"));
    let listed = ["owner", "name", "game", "players", "tick"].map(|field| slots[0][field].clone());
    assert_eq!(
        json!(listed),
        json!([
            "Ada",
            "night",
            "survivor",
            ["Ada", "Ada #2", "Ada #3"],
            first["saved_tick"]
        ])
    );

    server.restart();
    let second = json_output(&mut server.swarm("--players 3 --seconds 1 --name Ada --load night"));
    assert_eq!(second["first_tick"], first["saved_tick"]);
    assert_eq!(second["errors"], json!(0));
    assert!(second["last_tick"].as_u64() > second["first_tick"].as_u64());

    server.run("saves delete ada NIGHT");
    assert_says(
        error_line(&mut server.swarm("--name Ada --load night")),
        "no saved game called \"night\"",
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn a_swarm_fills_several_rooms_or_joins_one_by_its_code() {
    let server = TestServer::start("");
    let report =
        json_output(&mut server.swarm("--rooms 3 --players 2 --spectators 1 --seconds 0.3"));
    let rooms = report["by_room"].as_array().unwrap();
    assert_eq!(rooms.len(), 3);
    for room in rooms {
        assert!(room["snapshots"].as_u64() > Some(0));
    }

    let ada = server.connect("Ada").await;
    let code = ada.create("survivor").await;
    ada.start().await;
    let report =
        json_output(&mut server.swarm(&format!("--room {code} --players 2 --seconds 0.3")));
    assert_eq!(report["room"], json!(code));
    assert_eq!(report["errors"], json!(0));
    ada.snapshot_where(|snapshot| snapshot.heroes.len() == 3)
        .await;
}

#[test]
fn the_benchmarks_do_the_work_that_they_report() {
    // The run itself fails if the grid and the tree disagree, or a snapshot arrives changed.
    for apart in ["", "--apart"] {
        let arguments = format!("bench horde --enemies 10000 --steps 3 {apart}");
        let horde = json_output(&mut command("hordehall-lab", &arguments));
        assert_eq!(horde["enemies"], 10_000, "{horde}");
        assert!(
            horde["neighbours_per_enemy"].as_f64() > Some(1.0),
            "{horde}"
        );
    }
}

/// The match is seeded, so its bits are the same on every machine.
#[test]
fn a_full_screen_costs_at_most_five_bits_an_enemy() {
    let wire = json_output(&mut command("hordehall-lab", "bench wire"));
    assert!(wire["bits_per_enemy"].as_f64().unwrap() <= 5.0, "{wire}");
    assert!(wire["enemies_in_view"].as_f64() > Some(1800.0), "{wire}");
    assert!(wire["deaths_per_second"].as_f64() > Some(50.0), "{wire}");
    assert!(wire["enemy_kinds"].as_u64() >= Some(19), "{wire}");
    assert!(wire["max_error_px"].as_f64() <= Some(1.0), "{wire}");
}

fn bench_match(file: &str, options: &str) -> Command {
    let mut lab = command("hordehall-lab", &format!("bench match {options}"));
    lab.arg(Path::new(env!("CARGO_MANIFEST_DIR")).join(file));
    lab
}

#[test]
fn a_saved_match_plays_on_to_the_same_state_on_any_threads_and_vectors() {
    let endless = "../lab/saves/endless-50k.hhslot";
    let plain = json_output(&mut bench_match(endless, "--seconds 1"));
    assert_eq!(plain["steps"], 60);
    assert_eq!(plain["cameras"], 1);
    assert!(plain["enemies"].as_f64() > Some(50_000.0), "{plain}");
    assert!(
        plain["kilobytes_per_second"].as_f64() > Some(1.0),
        "{plain}"
    );
    let parts = plain["parts_ms"].as_object().unwrap().values();
    let sum: f64 = parts.map(|part| part.as_f64().unwrap()).sum();
    assert!((sum - plain["step_ms"].as_f64().unwrap()).abs() < 1e-6);

    let checksum = |options| json_output(&mut bench_match(endless, options))["checksum"].clone();
    let other_way = "--seconds 1 --threads 3 --narrow --cameras 0";
    assert_eq!(checksum(other_way), plain["checksum"]);
    assert_ne!(checksum("--seconds 2"), plain["checksum"]);
}

#[test]
fn a_file_with_no_match_in_it_is_not_measured() {
    for (file, cause) in [
        ("releases/0.1.0/uno.hhslot", "it holds a game of uno"),
        ("releases/0.1.0/island.map", "its header is missing"),
        ("no such file", "no such file"),
    ] {
        assert_says(error_line(&mut bench_match(file, "")), cause);
    }
}

#[test]
fn a_busy_port_is_one_clear_message() {
    let data = TempDir::new().unwrap();
    let busy = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = busy.local_addr().unwrap().port();
    for (binary, arguments) in [
        ("hordehall-server", "--listen"),
        ("hordehall", "--host --port"),
    ] {
        let said =
            error_line(command(binary, &format!("{arguments} {port} --data")).arg(data.path()));
        assert_says(said, &format!("Port {port} is in use"));
    }
}

#[test]
fn an_unreachable_server_is_one_clear_message() {
    let data = TempDir::new().unwrap();
    // The socket is bound but does not listen, so that nothing else can take the port meanwhile.
    let closed = tokio::net::TcpSocket::new_v4().unwrap();
    closed.bind("127.0.0.1:0".parse().unwrap()).unwrap();
    let address = closed.local_addr().unwrap();
    for (binary, arguments) in [("hordehall-lab", "swarm --join"), ("hordehall", "--join")] {
        let said =
            error_line(command(binary, &format!("{arguments} {address} --data")).arg(data.path()));
        assert_says(said, &format!("No server answers at {address}"));
    }
}

#[tokio::test]
async fn a_taken_name_is_one_clear_message() {
    let server = TestServer::lockstep();
    server.connect("Ada").await;
    let mut window = command(
        "hordehall",
        &format!("--join {} --name ADA --data", server.address),
    );
    for command in [
        window.arg(server.computer("other")),
        &mut server.swarm("--name ADA"),
    ] {
        assert_eq!(
            error_line(command),
            "The name ADA belongs to someone else on this server; pick another."
        );
    }
}

#[test]
fn a_broken_map_is_one_message_with_its_file_line_and_cause() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("my isle.map");
    let ragged = "wrap = no\nspawn = 0, 0\n[legend]\n. = grass\n[grid]\n...\n..\n";
    std::fs::write(&file, ragged).unwrap();
    let expected = format!(
        "{}, line 7, column 3: this row has 2 tiles, but the first row has 3.",
        file.display()
    );

    let mut check = command("hordehall-server", "map check");
    check.arg(&file);
    assert_eq!(error_line(&mut check), expected);

    let mut window = command("hordehall", "--map");
    window.arg(&file).arg("--data").arg(folder.path());
    assert_eq!(error_line(&mut window), expected);
}

#[cfg(target_os = "linux")]
#[test]
fn no_display_is_one_clear_message() {
    let data = TempDir::new().unwrap();
    let mut window = command("hordehall", "--data");
    window
        .arg(data.path())
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .env_remove("XDG_RUNTIME_DIR");
    assert_says(error_line(&mut window), "There is no display");
}

#[test]
fn a_data_folder_that_is_held_missing_or_ruined_is_one_clear_message() {
    let mut server = TestServer::lockstep();
    let mut second_server = server.command("--listen 0");
    assert_says(
        error_line(&mut second_server),
        "Another server is using the data folder",
    );
    assert_says(
        error_line(command("hordehall-server", "saves list --data").arg(server.computer("typo"))),
        "no saves in",
    );

    server.process.kill();
    let garbage = "not a database, but long enough to look at ".repeat(9);
    for file in ["hordehall.db", "hordehall.db-wal"] {
        std::fs::write(server.data().join(file), &garbage).unwrap();
    }
    assert_says(error_line(&mut second_server), "file is not a database");
}

#[tokio::test]
async fn a_second_program_finds_the_folders_server_while_it_runs_and_opens_a_port_for_as_long_as_it_stays()
 {
    let mut server = TestServer::lockstep();
    let folder = DataFolder::new(Some(server.data())).unwrap();
    let own = server.address;
    let control = folder.running_server().unwrap();
    let leases = [0, own.port()].map(|port| {
        control
            .listen(Listen::ThisComputer(port), false, None)
            .unwrap()
    });
    server.address = leases[0].addresses[0];
    assert_eq!(server.get("/healthz").status, 200);

    drop(leases);
    poll_until("the leases to end", || {
        control.addresses().unwrap() == [own]
    })
    .await;
    server.address = own;
    assert_eq!(server.get("/healthz").status, 200);
    server.process.kill();
    assert!(folder.running_server().is_none());
}

#[test]
fn every_command_has_help_with_an_example_and_a_version() {
    for (binary, subcommands) in [
        ("hordehall", &[""][..]),
        (
            "hordehall-server",
            &[
                "",
                "saves",
                "saves list",
                "saves delete",
                "map",
                "map check",
            ],
        ),
        (
            "hordehall-lab",
            &[
                "",
                "swarm",
                "bench",
                "bench match",
                "bench horde",
                "bench wire",
            ],
        ),
    ] {
        for subcommand in subcommands {
            let print = |flag| {
                let output = command(binary, subcommand).arg(flag).output().unwrap();
                String::from_utf8(output.stdout).unwrap()
            };
            assert_says(print("--help"), "Example");
            assert_says(print("--version"), env!("CARGO_PKG_VERSION"));
        }
    }
}
