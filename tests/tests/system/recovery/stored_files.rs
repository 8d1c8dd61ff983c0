//! Stored files that are damaged or too new are left alone, and sound ones move between servers.

use hordehall_tests::{Client, TestServer, error_line, json_output, request};
use sha2::{Digest, Sha256};

use super::setup::alone_in_a_match;

async fn change_database(server: &TestServer, sql: &'static str, value: &str) {
    let mut database = server.database().await;
    let query = sqlx::query(sql).bind(value);
    query.execute(&mut database).await.unwrap();
    sqlx::Connection::close(database).await.unwrap();
}

#[tokio::test]
async fn a_damaged_autosave_hinders_no_other_room_and_a_newer_database_is_left_untouched() {
    let mut server = TestServer::with_settings("--lockstep", "");
    let ada = alone_in_a_match(&server).await;
    let sound = ada.room().await.code;
    let bo = server.connect("Bo").await;
    let damaged = bo.create("uno").await;
    assert!(server.process.terminate());
    drop((ada, bo));

    let damage = "UPDATE rooms SET document = x'00' WHERE code = $1";
    change_database(&server, damage, &damaged).await;
    server.restart_at_same_address();
    let rooms = json_output(&mut server.command("admin rooms"));
    assert_eq!(rooms.as_array().unwrap().len(), 1);
    assert_eq!(rooms[0]["code"], sound);
    let report = format!("The autosave of room {damaged} is damaged");
    assert!(server.log().contains(&report));

    assert!(server.process.terminate());
    let later_migration = "INSERT INTO _sqlx_migrations VALUES (999, $1, 0, 1, x'00', 0)";
    change_database(&server, later_migration, "later").await;
    // A backup is in this journal mode.
    sqlx::raw_sql("PRAGMA journal_mode = DELETE")
        .execute(&mut server.database().await)
        .await
        .unwrap();
    let bytes = || std::fs::read(server.data().join("hordehall.db")).unwrap();
    let before = bytes();
    for command in ["--listen 0", "saves list"] {
        let error = error_line(&mut server.command(command));
        assert!(error.contains("was written by a newer Hordehall"));
    }
    assert!(bytes() == before);
}

#[tokio::test]
async fn a_newer_releases_slot_is_refused_untouched_and_the_size_limit_refuses_only_imports() {
    let maps = tempfile::TempDir::new().unwrap();
    let grid = format!("{}\n", ".".repeat(1100)).repeat(1100);
    let vast_map = format!("wrap = no\nspawn = 9, 9\n[legend]\n. = grass\n[grid]\n{grid}");
    std::fs::write(maps.path().join("vast.map"), vast_map).unwrap();
    let settings = format!("maps = {:?}\n[limits]\nsave_megabytes = 1", maps.path());
    let server = TestServer::with_settings("--lockstep", &settings);
    let ada = alone_in_a_match(&server).await;
    ada.save("later").await;
    ada.leave().await;
    ada.create("survivor").await;
    ada.send(request::choose("map", "map:vast"));
    ada.start().await;
    ada.save("vast").await;

    // This document has a sound checksum, and says that it is in version 2 of the format.
    let later = [&b"HHSV\x02\0"[..], &Sha256::digest(b"\x02\0new"), b"new"].concat();
    let mut database = server.database().await;
    sqlx::query("UPDATE slots SET document = $1 WHERE name = 'later'")
        .bind(&later)
        .execute(&mut database)
        .await
        .unwrap();
    let refusal = ada.refusal_of(request::load("later")).await;
    assert!(
        refusal.text.contains("was saved by a newer Hordehall"),
        "{refusal}"
    );

    ada.leave_and_load("vast").await;
    assert_eq!(ada.first_map().await.width(), 1100);
    let file = server.computer("vast.hhslot");
    server.run(&format!("saves export Ada vast {}", file.display()));
    let error = error_line(server.command("saves import --name again").arg(file));
    assert!(error.contains("more than the 1 MB"), "{error}");

    let kept = sqlx::query_scalar::<_, Vec<u8>>("SELECT document FROM slots WHERE name = 'later'")
        .fetch_one(&mut database)
        .await;
    assert_eq!(kept.unwrap(), later);
}

#[tokio::test]
async fn a_slot_moves_to_another_server_as_one_file_and_a_backup_is_a_whole_store() {
    let here = TestServer::with_settings("--lockstep", "");
    let there = TestServer::with_settings("--lockstep", "");
    let ada = alone_in_a_match(&here).await;
    let code = ada.room().await.code;
    ada.save("Friday").await;
    let path = here.computer("friday.hhslot");
    let export = format!("saves export ada friday {}", path.display());
    let import = format!("saves import {}", path.display());
    here.run(&export);
    assert!(error_line(&mut here.command(&export)).contains("exists already"));
    let export_over_database = format!(
        "saves export Ada Friday {} --overwrite",
        here.data().join("hordehall.db").display()
    );
    let error = error_line(&mut here.command(&export_over_database));
    assert!(error.contains("is not an exported game"));
    assert_eq!(
        there.run(&import),
        "Ada now has the saved game \"Friday\".\n"
    );
    assert!(error_line(&mut there.command(&import)).contains("add --name or --overwrite"));

    let refusal = there.refusal_of(there.identity("stranger", "Ada")).await;
    assert!(refusal.contains("belongs to someone else"));
    let moved = Client::connect(there.address, here.identity("ada", "Ada")).await;
    moved.load("Friday").await;
    assert_eq!(moved.snapshot().await.heroes, ada.snapshot().await.heroes);

    let whole = std::fs::read(&path).unwrap();
    for (bytes, said) in [
        (&whole[..whole.len() - 1], "is damaged"),
        (b"hello", "is not a file that"),
    ] {
        std::fs::write(&path, bytes).unwrap();
        let error = error_line(&mut there.command(&format!("{import} --overwrite")));
        assert!(error.contains(said));
    }

    let mut restored = TestServer::with_settings("--lockstep", "");
    let backup = here.computer("it's.db");
    let back_up = format!("admin backup {}", backup.display());
    here.run(&back_up);
    assert!(error_line(&mut here.command(&back_up)).contains("exists already"));
    assert!(restored.process.terminate());
    std::fs::copy(backup, restored.data().join("hordehall.db")).unwrap();
    restored.restart_at_same_address();
    let again = Client::connect(restored.address, here.identity("ada", "Ada")).await;
    let rooms = again.until(|state| state.rooms.clone()).await;
    assert_eq!(rooms[0].code, code);
    again.load("Friday").await;
    assert_eq!(again.tick().await, 30);
}
