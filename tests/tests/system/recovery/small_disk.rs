//! These servers run in a namespace of their own, on a disk that can be filled or made read-only.

use std::process::Command;

use hordehall_tests::{TestServer, eventually, in_shell, json_output, request};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::setup::alone_in_a_match;

/// This is what `ProtectSystem=strict` leaves a service. The data folder is the last argument.
const WITH_NO_TEMPORARY_FOLDER: &str = r#"for data; do :; done
    unset TMPDIR SQLITE_TMPDIR; cd /proc
    exec unshare --mount sh -c 'mount --bind "$0" "$0" &&
        for temporary in /tmp /var/tmp /usr/tmp; do
            [ ! -d $temporary ] || { mount --rbind $temporary $temporary && mount -o remount,bind,ro $temporary; }
        done && exec "$@"' "$data" "$@""#;

/// Runs a script among the server's mounts, with its data folder as `$0`.
fn run_beside(server: &TestServer, script: &str) {
    let mut nsenter = Command::new("nsenter");
    nsenter.args([
        "--mount",
        "--root",
        "--target",
        &server.process.id().to_string(),
    ]);
    nsenter.args(["sh", "-c", script]).arg(server.data());
    assert!(nsenter.status().unwrap().success(), "{script}");
}

#[tokio::test]
#[ignore = "needs root, to mount disks in a namespace of its own"]
async fn a_stopped_server_starts_on_a_full_disk() {
    let mut server = TestServer::with_settings("--lockstep", "");
    alone_in_a_match(&server).await.save("Friday").await;
    assert!(server.process.terminate());

    let on_a_full_disk = r#"for data; do :; done; cp -a "$data" "$data.stopped"
        exec unshare --mount sh -c 'mount -t tmpfs -o size=8m small "$0" &&
            cp -a "$0.stopped/." "$0" && ! cat /dev/zero >"$0/filler" && exec "$@"' "$data" "$@""#;
    server.restart_with_shell_setup(on_a_full_disk);
    let ada = server.connect("Ada").await;
    ada.load("Friday").await;
    assert_eq!(ada.tick().await, 30);
}

#[tokio::test]
#[ignore = "needs root, to mount disks in a namespace of its own"]
async fn a_room_with_a_large_save_closes_with_no_temporary_folder() {
    let server = TestServer::with_shell_setup(WITH_NO_TEMPORARY_FOLDER, "--lockstep");
    run_beside(&server, "[ ! -w /tmp ]");

    // Noise does not compress, so the save is large.
    let mut noise = ChaCha8Rng::seed_from_u64(1);
    let mut map = String::from("wrap = no\nspawn = 9, 9\n[legend]\n. = grass\ns = sand\n[grid]\n");
    for _ in 0..900 {
        map.extend((0..900).map(|_| if noise.random() { '.' } else { 's' }));
        map.push('\n');
    }
    std::fs::write(server.data().join("maps/noise.map"), map).unwrap();

    let ada = server.connect("Ada").await;
    ada.create("survivor").await;
    ada.room_where(|room| {
        room.options[0]
            .choices
            .iter()
            .any(|map| map.id == "map:noise")
    })
    .await;
    ada.send(request::choose("map", "map:noise"));
    ada.start().await;
    for _ in 0..2 {
        ada.save("Friday").await;
    }
    ada.leave().await;
    eventually("the autosave", async || {
        assert!(!server.log().contains("ERROR"), "{}", server.log());
        (ada.slot_names().await.len() == 2).then_some(())
    })
    .await;
}

#[tokio::test]
#[ignore = "needs root, to mount disks in a namespace of its own"]
async fn a_store_on_a_read_only_disk_is_copied() {
    let mut server = TestServer::with_settings("--lockstep", "");
    alone_in_a_match(&server).await.save("Friday").await;
    assert!(server.process.terminate());

    let read_only = r#"for data; do :; done
        exec unshare --mount sh -c 'mount --bind -o ro "$0" "$0" && exec "$@"' "$data" "$@""#;
    for (verb, name) in [("backup", "one.db"), ("copy-store --to", "two.db")] {
        let copy = server.computer(name);
        let copying = server.command(&format!("admin {verb} {}", copy.display()));
        assert!(in_shell(read_only, &copying).status().unwrap().success());

        let list = format!("saves list --database sqlite:{}", copy.display());
        assert_eq!(json_output(&mut server.command(&list))[0]["name"], "Friday");
    }
}
