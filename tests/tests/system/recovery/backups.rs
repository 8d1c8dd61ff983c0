//! A server takes its own backups, refuses a damaged store, and lets the host put a backup back.

use std::fs;
use std::path::{Path, PathBuf};

use hordehall_tests::{Postgres, TestServer, command, error_line, json_output, poll_until};
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{Connection, SqliteConnection};
use tempfile::TempDir;

use super::setup::alone_in_a_match;

const FIRST_RELEASE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/releases/0.1.0");

fn backups(data: &Path, occasion: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(data.join("backups")).into_iter().flatten();
    let mut files: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
    files.retain(|file| file.to_string_lossy().ends_with(&format!("-{occasion}.db")));
    files
}

fn slot_count(server: &TestServer, options: &str) -> usize {
    let slots = json_output(&mut server.command(&format!("saves list{options}")));
    slots.as_array().unwrap().len()
}

/// Returns a stopped server and its daily backup, which has Ada's slot.
async fn backed_up_server() -> (TestServer, PathBuf) {
    let mut server = TestServer::with_settings("--lockstep", "");
    alone_in_a_match(&server).await.save("Friday").await;
    server.restart();
    let backup = poll_until("the daily backup", || {
        !backups(&server.data(), "daily").is_empty()
    });
    backup.await;
    assert!(server.process.terminate());
    let backup = backups(&server.data(), "daily").remove(0);
    (server, backup)
}

#[tokio::test]
async fn a_damaged_store_is_refused_untouched_and_its_backup_brings_it_back() {
    let (mut server, backup) = backed_up_server().await;
    let file = server.data().join("hordehall.db");
    let whole = fs::read(&file).unwrap();
    let mut garbled = whole.clone();
    garbled[8192..].fill(0xAA);

    for (damaged, cause) in [
        (&whole[..0], "it is empty"),
        (&whole[..50], "damaged, as"),
        (&whole[..4096], "cut short"),
        (&whole[..whole.len() / 2], "cut short"),
        (&whole[..whole.len() - 1], "cut short"),
        (&garbled, "garbled"),
        (&vec![0; whole.len()], "file is not a database"),
    ] {
        fs::write(&file, damaged).unwrap();
        let error = error_line(&mut server.command("--listen 0"));
        assert!(error.contains(cause), "{error}");
        assert!(error.contains(&format!("admin restore \"{}\"", backup.display())));
        assert!(fs::read(&file).unwrap() == damaged, "{cause}");

        server.run(&format!("admin restore {}", backup.display()));
        assert_eq!(slot_count(&server, ""), 1);
        let replaced = backups(&server.data(), "replaced");
        assert!(
            replaced
                .iter()
                .any(|kept| fs::read(kept).unwrap() == damaged)
        );
        assert!(replaced.len() <= 3);
    }

    server.restart();
    let ada = server.connect("Ada").await;
    ada.load("Friday").await;
    assert_eq!(ada.tick().await, 30);
}

#[tokio::test]
async fn an_emptied_or_missing_store_keeps_the_log_that_a_crash_left_beside_it() {
    let mut server = TestServer::with_settings("--lockstep", "");
    alone_in_a_match(&server).await.save("Friday").await;
    server.process.kill();
    let file = server.data().join("hordehall.db");
    let log = || fs::read(server.data().join("hordehall.db-wal")).unwrap();
    let before = log();

    fs::write(&file, "").unwrap();
    assert!(error_line(&mut server.command("--listen 0")).contains("it is empty"));
    fs::remove_file(&file).unwrap();
    assert!(error_line(&mut server.command("--listen 0")).contains("its file is missing"));
    assert!(log() == before);
}

#[tokio::test]
async fn an_empty_file_in_a_folder_that_was_never_used_becomes_a_new_store() {
    let mut server = TestServer::start("");
    assert!(server.process.terminate());
    fs::remove_dir_all(server.data()).unwrap();
    fs::create_dir(server.data()).unwrap();
    fs::write(server.data().join("hordehall.db"), "").unwrap();

    server.restart();
    assert_eq!(server.connect("Ada").await.slot_names().await.len(), 0);
}

#[tokio::test]
async fn a_restore_refuses_a_running_server_and_any_file_but_a_sound_store() {
    let (mut server, backup) = backed_up_server().await;
    let cut = server.computer("cut.db");
    fs::write(&cut, &fs::read(&backup).unwrap()[..10_000]).unwrap();
    let foreign = server.computer("foreign.db");
    make_foreign_database(&foreign).await;
    let letter = server.computer("letter.txt");
    fs::write(&letter, "Dear Ada,\n".repeat(100)).unwrap();

    for (file, said) in [
        (&cut, "is damaged"),
        (&letter, "is no backup"),
        (&foreign, "is another program's"),
        (&server.computer("none.db"), "There is no backup"),
    ] {
        let error = error_line(server.command("admin restore").arg(file));
        assert!(error.contains(said), "{error}");
    }
    server.restart();
    let error = error_line(server.command("admin restore").arg(&backup));
    assert!(error.contains("stop it first"), "{error}");
    assert_eq!(backups(&server.data(), "replaced").len(), 0);
    assert_eq!(slot_count(&server, ""), 1);
}

async fn make_foreign_database(file: &Path) {
    let options = SqliteConnectOptions::new()
        .filename(file)
        .create_if_missing(true);
    let mut database = SqliteConnection::connect_with(&options).await.unwrap();
    let create = sqlx::raw_sql("CREATE TABLE recipes (name TEXT)");
    create.execute(&mut database).await.unwrap();
    database.close().await.unwrap();
}

#[tokio::test]
async fn reading_an_earlier_releases_store_leaves_it_alone_and_upgrading_it_takes_a_backup() {
    let mut server = TestServer::start("");
    assert!(server.process.terminate());
    fs::remove_dir_all(server.data()).unwrap();
    fs::create_dir(server.data()).unwrap();
    let file = server.data().join("hordehall.db");
    let released = fs::read(Path::new(FIRST_RELEASE).join("hordehall.db")).unwrap();
    fs::write(&file, &released).unwrap();

    let slots = slot_count(&server, "");
    let copy = server.computer("copy.db");
    server.run(&format!(
        "admin backup {}",
        server.computer("backup.db").display()
    ));
    server.run(&format!("admin copy-store --to {}", copy.display()));
    let back = format!(
        "admin copy-store --from {} --to {}",
        copy.display(),
        file.display()
    );
    assert!(error_line(&mut server.command(&back)).contains("is not empty"));
    assert!(fs::read(&file).unwrap() == released);

    server.restart();
    server.restart();
    let [backup] = &backups(&server.data(), "before-upgrade")[..] else {
        panic!("there must be one backup from before the upgrade");
    };
    for store in [backup, &copy] {
        let option = format!(" --database sqlite:{}", store.display());
        assert_eq!(slot_count(&server, &option), slots);
    }
    let options = SqliteConnectOptions::new().filename(backup).read_only(true);
    let mut database = SqliteConnection::connect_with(&options).await.unwrap();
    let latest = sqlx::query_scalar::<_, i64>("SELECT MAX(version) FROM _sqlx_migrations");
    assert_eq!(latest.fetch_one(&mut database).await.unwrap(), 4);
}

#[tokio::test]
async fn another_programs_database_is_neither_read_nor_written() {
    let folder = TempDir::new().unwrap();
    let foreign = folder.path().join("foreign.db");
    make_foreign_database(&foreign).await;
    let before = fs::read(&foreign).unwrap();
    fs::copy(
        Path::new(FIRST_RELEASE).join("hordehall.db"),
        folder.path().join("ours.db"),
    )
    .unwrap();

    for arguments in [
        "admin backup out.db --database sqlite:foreign.db",
        "admin copy-store --from foreign.db --to out.db",
        "admin copy-store --from ours.db --to foreign.db",
        "--listen 0 --database sqlite:foreign.db",
    ] {
        let mut server = command("hordehall-server", &format!("{arguments} --data ."));
        let error = error_line(server.current_dir(&folder));
        assert!(error.contains("is another program's"), "{error}");
    }
    assert!(fs::read(&foreign).unwrap() == before);
    assert!(!folder.path().join("out.db").exists());
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_postgres_database_without_a_store_gives_no_backup_and_gains_no_table() {
    let postgres = Postgres::start();
    let folder = TempDir::new().unwrap();
    let arguments = format!("admin backup out.db --data . --database {}", postgres.url);
    let error = error_line(command("hordehall-server", &arguments).current_dir(&folder));
    assert!(error.contains("holds nothing of Hordehall's"), "{error}");

    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
    let select = "SELECT COUNT(*) FROM pg_tables WHERE schemaname = 'public'";
    let mut database = postgres.connect().await;
    let tables = sqlx::query_scalar::<_, i64>(select).fetch_one(&mut database);
    assert_eq!(tables.await.unwrap(), 0);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_hall_is_backed_up_before_its_upgrade_and_restored_once_its_nodes_have_stopped() {
    let postgres = Postgres::start();
    let dump = fs::read_to_string(Path::new(FIRST_RELEASE).join("hall.sql")).unwrap();
    let mut database = postgres.connect().await;
    let load = sqlx::raw_sql(sqlx::AssertSqlSafe(dump));
    load.execute(&mut database).await.unwrap();

    let mut node = TestServer::with_settings("", &format!("database = \"{}\"", postgres.url));
    let backup = backups(&node.data(), "before-upgrade").remove(0);
    let slots = slot_count(&node, "");
    node.run("saves delete Ada chess");
    assert_eq!(slot_count(&node, ""), slots - 1);

    let restore = format!(
        "admin restore {} --database {}",
        backup.display(),
        postgres.url
    );
    let mut from_elsewhere = command("hordehall-server", &restore);
    from_elsewhere.arg("--data").arg(node.computer("elsewhere"));
    assert!(error_line(&mut from_elsewhere).contains("stop it first"));

    assert!(node.process.terminate());
    node.run(&restore);
    assert_eq!(slot_count(&node, ""), slots);
    let replaced = backups(&node.data(), "replaced").remove(0);
    let option = format!(" --database sqlite:{}", replaced.display());
    assert_eq!(slot_count(&node, &option), slots - 1);
}
