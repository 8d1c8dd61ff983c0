//! A swarm records what it plays, and the lab reads replays of this format and of every earlier one.

use std::path::Path;
use std::process::Command;

use hordehall_tests::{TestServer, command, error_line, json_output};
use serde_json::{Value, json};

fn info_of(file: &Path) -> Command {
    let mut info = command("hordehall-lab", "replay info");
    info.arg(file);
    info
}

#[test]
fn a_swarms_match_has_the_score_that_it_reported_and_plays_without_the_server() {
    let server = TestServer::lockstep();
    let file = server.computer("friday.hhreplay");
    let mut swarm = server.swarm("--players 2 --seconds 2 --name Ada --save end");
    let report = json_output(swarm.arg("--record").arg(&file));
    let bytes = std::fs::read(file).unwrap();
    drop(server);

    let folder = tempfile::TempDir::new().unwrap();
    let copy = folder.path().join("a copy.hhreplay");
    std::fs::write(&copy, &bytes).unwrap();
    let info = json_output(&mut info_of(&copy));
    assert_eq!(info["game"], "survivor");
    assert_eq!(info["players"], json!(["Ada", "Ada #2"]));
    assert_eq!(info["score"], report["score"]);
    assert_eq!(info["result"], report["result"]);
    assert_eq!(info["cut_off"], false);
    assert!(info["seconds"].as_f64().unwrap() > 0.0);

    std::fs::write(&copy, &bytes[..bytes.len() - 5]).unwrap();
    assert_eq!(json_output(&mut info_of(&copy))["cut_off"], true);
    std::fs::write(&copy, "PK, and more").unwrap();
    let refusal = error_line(&mut info_of(&copy));
    assert!(refusal.ends_with("a copy.hhreplay is not a Hordehall replay."));
}

#[test]
fn a_swarm_does_not_record_over_a_file_of_another_kind_or_into_a_missing_folder() {
    let server = TestServer::start("");
    let notes = server.computer("notes.txt");
    std::fs::write(&notes, "mine").unwrap();
    let refusal = error_line(server.swarm("").arg("--record").arg(&notes));
    assert!(refusal.contains("is not a replay"), "{refusal}");
    assert_eq!(std::fs::read_to_string(notes).unwrap(), "mine");

    let nowhere = server.computer("missing").join("a.hhreplay");
    let refusal = error_line(server.swarm("").arg("--record").arg(nowhere));
    assert!(refusal.contains("cannot be written"), "{refusal}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_ends_the_recording_and_not_the_game() {
    let server = TestServer::start("");
    let mut swarm = server.swarm("--players 1 --seconds 1 --json");
    let link = server.computer("full.hhreplay");
    std::os::unix::fs::symlink("/dev/full", &link).unwrap();
    let output = swarm.arg("--record").arg(link).output().unwrap();

    let complaint = String::from_utf8(output.stderr).unwrap();
    assert!(
        complaint.contains("The replay cannot be written: No space left"),
        "{complaint}"
    );
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(report["errors"], 1);
    assert!(report["snapshots"].as_u64().unwrap() > 0);
}

#[test]
fn the_replays_of_every_format_play_through_to_what_they_first_did() {
    let formats = Path::new(env!("CARGO_MANIFEST_DIR")).join("replays");
    let mut played = 0;
    for format in formats.read_dir().unwrap() {
        let folder = format.unwrap().path();
        let expected = std::fs::read(folder.join("info.json")).unwrap();
        let expected: Value = serde_json::from_slice(&expected).unwrap();
        for (name, expected) in expected.as_object().unwrap() {
            let info = json_output(&mut info_of(&folder.join(name)));
            for (key, value) in expected.as_object().unwrap() {
                assert_eq!(&info[key], value, "{name}: {key}");
            }
            played += 1;
        }
    }
    assert!(played >= 4);
}
