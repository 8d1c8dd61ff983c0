//! Play goes on when the disk fails, and what was saved before stays.

use std::process::Command;

use hordehall_shared::chess::{self, Chess};
use hordehall_shared::greed::{self, Greed};
use hordehall_shared::protocol::Reason;
use hordehall_tests::{Client, TestServer, error_line, poll_until, request};

use super::setup::{alone_in_a_match, walk};
use crate::started_table::StartedTable;

/// These two are still connected after a fault of the disk.
struct Players {
    in_match: Client,
    at_unsaved_table: Client,
}

/// Checks that after the fault a save fails, the old slot stands, and both kinds of game go on.
async fn play_through(server: &TestServer, disk_fault: impl FnOnce()) -> Players {
    let ada = alone_in_a_match(server).await;
    let cy = server.connect("Cy").await;
    let di = server.connect("Di").await;
    let code = cy.create("greed").await;
    di.join(&code).await;
    cy.start().await;
    let before = cy.update().await;
    ada.save("slot").await;

    disk_fault();
    walk(&[&ada], 30).await;
    for _ in 0..6 {
        let refusal = ada.refusal_of(request::save("slot")).await;
        assert_eq!(refusal.reason, Reason::STORE_FAILED, "{refusal}");
        assert!(refusal.text.starts_with("The save failed"), "{refusal}");
    }
    walk(&[&ada], 30).await;

    let mover = [&cy, &di][before.waiting_for.unwrap().index()];
    mover.link.act::<Greed>(&before, greed::Action::Roll);
    cy.update_after(&before).await;
    cy.room_where(|room| room.unsaved).await;

    ada.leave_and_load("slot").await;
    assert_eq!(ada.tick().await, 30);
    Players {
        in_match: ada,
        at_unsaved_table: cy,
    }
}

#[tokio::test]
async fn when_the_disk_takes_no_more_a_save_fails_the_old_slot_stands_and_play_goes_on() {
    let server = TestServer::with_settings("--lockstep", "");
    let players = play_through(&server, || server.process.limit_file_size(0)).await;
    server.process.limit_file_size(rlimit::INFINITY);
    assert_eq!(players.in_match.save("other").await, 30);
    players
        .at_unsaved_table
        .room_where(|room| !room.unsaved)
        .await;
}

#[tokio::test]
#[ignore = "needs root, to mount a disk image in a namespace of its own"]
async fn when_the_disk_turns_read_only_a_save_fails_the_old_slot_stands_and_play_goes_on() {
    // The data folder is the server's last argument.
    let on_its_own_disk = r#"for data; do :; done; mkfs.ext4 -q "$data.img" 64M >&2
        exec unshare --mount sh -c 'mount -o loop "$0.img" "$0" && exec "$@"' "$data" "$@""#;
    let server = TestServer::with_shell_setup(on_its_own_disk, "--lockstep");
    // This is what ext4 does by itself when its disk fails.
    let abort = || {
        let server_id = server.process.id().to_string();
        let mut remount = Command::new("nsenter");
        remount.args(["--mount", "--root", "--target", &server_id]);
        remount
            .args(["mount", "-o", "remount,abort"])
            .arg(server.data());
        assert!(remount.status().unwrap().success());
    };
    play_through(&server, abort).await;
}

#[tokio::test]
async fn a_rating_that_cannot_be_written_waits_until_there_is_room() {
    let server = TestServer::with_settings("", "");
    let StartedTable { ada, bo, .. } = StartedTable::new(&server, "chess", &[]).await;
    // The store's files are past this size already, and the log is not.
    server.process.limit_file_size(4096 * 8);
    ada.link
        .act::<Chess>(&ada.update().await, chess::Action::Resign);
    bo.outcome().await;
    poll_until("the result to wait", || {
        server.log().contains("a result waits")
    })
    .await;

    server.process.limit_file_size(rlimit::INFINITY);
    let rating = bo.until(|state| Some(state.records.first()?.rating)).await;
    assert_eq!(rating, 1216);
}

#[tokio::test]
async fn a_busy_port_is_one_sentence_and_costs_no_room() {
    let mut server = TestServer::with_settings("--lockstep", "");
    let code = alone_in_a_match(&server).await.room().await.code;
    assert!(server.process.terminate());

    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let listen = format!("--listen {}", taken.local_addr().unwrap());
    let error = error_line(&mut server.command(&listen));
    assert!(error.contains("in use"), "{error}");

    server.restart();
    let ada = server.connect("Ada").await;
    ada.join(&code).await;
    assert_eq!(ada.tick().await, 30);
}
