//! Nothing is lost: not by a stop, a crash, a full disk, or everyone going away.

use std::time::Duration;

use hordehall_link::Status;
use hordehall_shared::games::Seat;
use hordehall_shared::greed::{self, Greed};
use hordehall_shared::protocol::{Access, ClientMessage, Phase, Reason};
use hordehall_shared::survivor::Input;
use hordehall_tests::{Client, TestServer, complaint, eventually, json};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::tables::{table, update_where};

fn save(slot: &str) -> ClientMessage {
    ClientMessage::Save {
        slot: slot.into(),
        overwrite: true,
    }
}

async fn walk(players: &[&Client], steps: usize) {
    Client::play(
        players,
        &vec![vec![Input::towards(1, 0); players.len()]; steps],
    )
    .await;
}

async fn alone_in_a_match(server: &TestServer) -> (Client, String) {
    let ada = server.connect("Ada").await;
    let code = ada.create("survivor").await;
    ada.start().await;
    walk(&[&ada], 30).await;
    (ada, code)
}

#[tokio::test]
async fn after_a_stop_every_room_is_back_and_any_player_resumes_it_with_a_countdown() {
    for signal in ["TERM", "INT"] {
        let mut server = TestServer::with_settings("--lockstep", "");
        let (ada, code) = alone_in_a_match(&server).await;
        let [bo, eve, cy] = [
            server.connect("Bo").await,
            server.connect("Eve").await,
            server.connect("Cy").await,
        ];
        bo.join(&code).await;
        eve.watch(&code).await;
        let gathering = cy
            .enter(ClientMessage::CreatePrivateRoom { game: "uno".into() })
            .await;
        walk(&[&ada, &bo], 90).await;
        let before = bo.snapshot().await;

        assert!(server.process.stop_by(signal));
        for client in [&ada, &bo, &eve, &cy] {
            client.becomes(Status::Reconnecting).await;
            assert_eq!(
                client.link.state().interruption,
                "The server has stopped. This room is saved, and comes back with it."
            );
        }
        server.come_back();
        for client in [&ada, &bo, &eve, &cy] {
            client.becomes(Status::Online).await;
        }
        let room = bo.room_where(|room| room.players() == 2).await;
        let other = cy.room_where(|_| true).await;
        assert_eq!(
            (room.code, room.phase, room.owner, eve.link.state().seat()),
            (code, Phase::Paused, Some(Seat(0)), None)
        );
        assert_eq!(
            (other.code, other.access),
            (
                gathering,
                Access {
                    private: true,
                    no_spectators: false
                }
            )
        );
        let after = bo
            .snapshot_where(|snapshot| snapshot.heroes.iter().all(|hero| hero.present))
            .await;
        assert_eq!(
            (after.status, &after.heroes, after.enemies.len()),
            (before.status, &before.heroes, before.enemies.len())
        );

        assert_eq!(
            eve.refusal_of(ClientMessage::Start).await.reason,
            Reason::NOT_OWNER
        );
        bo.send(ClientMessage::Start);
        assert_eq!(
            ada.room_where(|room| room.countdown.is_some()).await.phase,
            Phase::Paused
        );
        ada.room_where(|room| room.phase == Phase::Playing && !room.recovered)
            .await;
    }
}

#[tokio::test]
async fn after_a_crash_a_match_is_back_at_its_latest_autosave() {
    let mut server = TestServer::with_settings("--lockstep", "");
    let (ada, code) = alone_in_a_match(&server).await;
    let autosaves = || {
        let metrics = server.get("/metrics").1;
        let line = metrics
            .lines()
            .find(|line| line.contains(r#"kind="autosave",result="ok""#))
            .unwrap();
        line.rsplit(' ').next().unwrap().parse::<u32>().unwrap()
    };
    // One may have been under way already. Nothing but the clock prompts the last.
    let seen = autosaves();
    eventually("autosaves", async || {
        (autosaves() >= seen + 2).then_some(())
    })
    .await;

    server.process.kill();
    ada.becomes(Status::Reconnecting).await;
    server.come_back();
    let room = ada.room_where(|room| room.recovered).await;
    assert_eq!((&room.code, room.phase), (&code, Phase::Paused));
    // Afresh, so that the snapshot is not one from before the crash.
    let ada = server.connect("Ada").await;
    ada.join(&code).await;
    assert_eq!(ada.snapshot().await.status.tick.0, 30);
}

#[tokio::test]
async fn a_table_loses_no_move_that_was_shown_and_stays_ranked() {
    let mut server = TestServer::with_settings("", "");
    let (clients, code) = table(&server, "greed", &[]).await;
    let mut shown = update_where(&clients[2], |_| true).await;
    for _ in 0..5 {
        clients[shown.waiting_for.unwrap().index()]
            .link
            .act::<Greed>(&shown, greed::Action::Roll);
        shown = update_where(&clients[2], |update| update.number > shown.number).await;
    }
    server.process.kill();
    drop(clients);
    server.come_back();

    // A spectator who is first back does not set the bots playing for everyone.
    let eve = server.connect("Eve").await;
    eve.watch(&code).await;
    let again = update_where(&eve, |_| true).await;
    assert_eq!(
        (again.number, again.view, again.ranked),
        (shown.number, shown.view, true)
    );
    assert_eq!(eve.room_where(|_| true).await.phase, Phase::Paused);
}

#[tokio::test]
async fn an_abandoned_room_leaves_each_player_an_autosave_which_is_pruned_and_outside_the_quota() {
    let server = TestServer::with_settings(
        "--lockstep",
        "[limits]\nabandoned_seconds = 1\nslots_per_player = 1\nautosaves_per_player = 2",
    );
    let (ada, code) = alone_in_a_match(&server).await;
    server.connect("Bo").await.join(&code).await;
    drop(ada);
    let no_rooms = async || {
        eventually("the rooms to close", async || {
            server
                .get("/metrics")
                .1
                .contains("hordehall_rooms 0")
                .then_some(())
        })
        .await;
    };
    no_rooms().await;

    let ada = server.connect("Ada").await;
    let bo = server.connect("Bo").await;
    let first = format!("Autosave {code}");
    assert_eq!(
        (ada.slots().await, bo.slots().await),
        (vec![first.clone()], vec![first.clone()])
    );
    ada.load(&first).await;
    assert_eq!(ada.snapshot().await.status.tick.0, 30);
    ada.save("mine").await;
    assert_eq!(
        ada.refusal_of(save("second")).await.text,
        "A player can have 1 slot here; delete or overwrite one."
    );
    assert_eq!(
        ada.refusal_of(ClientMessage::RenameSlot {
            from: first,
            to: "kept".into()
        })
        .await
        .reason,
        Reason::OVER_LIMIT
    );

    for _ in 0..3 {
        ada.load_instead("mine").await;
    }
    ada.leave().await;
    no_rooms().await;
    assert_eq!(ada.slots().await.len(), 3);

    sqlx::query("UPDATE slots SET saved_at = 1")
        .execute(&mut server.database().await)
        .await
        .unwrap();
    ada.load("mine").await;
    ada.leave().await;
    no_rooms().await;
    let left = ada.slots().await;
    assert!(left.len() == 2 && left[1] == "mine", "{left:?}");
}

/// `HORDEHALL_KILLS` sets the number of rounds.
#[tokio::test(flavor = "multi_thread")]
async fn whenever_it_is_killed_acknowledged_saves_load_and_an_overwrite_is_old_or_new() {
    let rounds = std::env::var("HORDEHALL_KILLS").map_or(6, |rounds| rounds.parse().unwrap());
    let mut server = TestServer::with_settings("--lockstep", "[limits]\nrecovered_seconds = 1");
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut interrupted = [0; 2];
    for round in 0..rounds {
        let (ada, _) = alone_in_a_match(&server).await;
        let mut acknowledged = [ada.save("a").await, ada.save("b").await];
        let mut asked = None;
        let saving = async {
            for nth in (0..2).cycle() {
                walk(&[&ada], 3).await;
                asked = Some((nth, u64::from(ada.snapshot().await.status.tick.0)));
                acknowledged[nth] = ada.save(["a", "b"][nth]).await;
                asked = None;
            }
        };
        let _ =
            tokio::time::timeout(Duration::from_micros(rng.random_range(0..60_000)), saving).await;
        server.process.kill();
        drop(ada);
        server.come_back();

        let ada = server.connect("Ada").await;
        for (nth, slot) in ["a", "b"].into_iter().enumerate() {
            ada.load_instead(slot).await;
            let tick = u64::from(ada.snapshot().await.status.tick.0);
            assert!(
                tick == acknowledged[nth] || asked == Some((nth, tick)),
                "round {round}: {tick}, not {acknowledged:?} or {asked:?}"
            );
            interrupted[usize::from(tick != acknowledged[nth])] +=
                u32::from(asked.is_some_and(|(which, _)| which == nth));
        }
        ada.leave().await;
        assert!(!server.log().contains("ERROR"), "{}", server.log());
    }
    println!(
        "Of {rounds} kills, {} left the old slot in the middle of a save, and {} the new one.",
        interrupted[0], interrupted[1]
    );
}

/// Returns the player of a match, and one at a table that is not saved.
async fn play_through(server: &TestServer, disk_fault: impl FnOnce()) -> (Client, Client) {
    let (ada, _) = alone_in_a_match(server).await;
    let dice = [server.connect("Cy").await, server.connect("Di").await];
    dice[1].join(&dice[0].create("greed").await).await;
    dice[0].start().await;
    let before = update_where(&dice[0], |_| true).await;
    ada.save("slot").await;

    disk_fault();
    walk(&[&ada], 30).await;
    for _ in 0..6 {
        let refusal = ada.refusal_of(save("slot")).await;
        assert!(
            refusal.reason == Reason::STORE_FAILED && refusal.text.starts_with("The save failed"),
            "{refusal}"
        );
    }
    walk(&[&ada], 30).await;
    dice[before.waiting_for.unwrap().index()]
        .link
        .act::<Greed>(&before, greed::Action::Roll);
    update_where(&dice[0], |update| update.number > before.number).await;
    dice[0].room_where(|room| room.unsaved).await;
    ada.load_instead("slot").await;
    assert_eq!(ada.snapshot().await.status.tick.0, 30);
    let [cy, _] = dice;
    (ada, cy)
}

#[tokio::test]
#[ignore = "needs util-linux's script, for a terminal"]
async fn closing_its_terminal_saves_the_rooms_but_nohup_keeps_it_running() {
    let mut server = TestServer::under_limits(
        r#"exec script -qfc "exec $* 2>&3" /dev/null 3>&2 </dev/null"#,
        "--lockstep",
        "",
    );
    let (ada, _) = alone_in_a_match(&server).await;
    server.process.kill();
    ada.becomes(Status::Reconnecting).await;
    assert!(ada.link.state().interruption.contains("This room is saved"));

    let server = TestServer::under_limits("trap '' HUP", "--lockstep", "");
    server.process.signal("HUP");
    assert_eq!(alone_in_a_match(&server).await.0.save("on").await, 30);
}

#[tokio::test]
async fn when_the_disk_takes_no_more_a_save_fails_the_old_slot_stands_and_play_goes_on() {
    let server = TestServer::with_settings("--lockstep", "");
    let (ada, cy) = play_through(&server, || server.process.limit_file_size(0)).await;
    server.process.limit_file_size(rlimit::INFINITY);
    assert_eq!(ada.save("other").await, 30);
    cy.room_where(|room| !room.unsaved).await;
}

#[tokio::test]
#[ignore = "needs root, to mount a disk image in a namespace of its own"]
async fn when_the_disk_turns_read_only_a_save_fails_the_old_slot_stands_and_play_goes_on() {
    // The data folder is the server's last argument.
    let on_its_own_disk = r#"for data; do :; done; mkfs.ext4 -q "$data.img" 64M >&2
        exec unshare --mount sh -c 'mount -o loop "$0.img" "$0" && exec "$@"' "$data" "$@""#;
    let server = TestServer::under_limits(on_its_own_disk, "--lockstep", "");
    // As ext4 does by itself when its disk fails.
    let abort = || {
        let mut mount = std::process::Command::new("nsenter");
        mount.args([
            "--mount",
            "--root",
            "--target",
            &server.process.id().to_string(),
            "mount",
            "-o",
            "remount,abort",
        ]);
        assert!(mount.arg(server.data()).status().unwrap().success());
    };
    play_through(&server, abort).await;
}

#[tokio::test]
async fn a_damaged_autosave_hinders_no_other_room_and_a_newer_database_is_left_untouched() {
    let mut server = TestServer::with_settings("--lockstep", "");
    let (ada, sound) = alone_in_a_match(&server).await;
    let bo = server.connect("Bo").await;
    let damaged = bo.create("uno").await;
    assert!(server.process.terminate());
    drop((ada, bo));
    let change = async |server: &TestServer, sql: &'static str, value: &str| {
        let mut database = server.database().await;
        sqlx::query(sql)
            .bind(value)
            .execute(&mut database)
            .await
            .unwrap();
        sqlx::Connection::close(database).await.unwrap();
    };
    change(
        &server,
        "UPDATE rooms SET document = x'00' WHERE code = $1",
        &damaged,
    )
    .await;
    server.come_back();
    let rooms = json(&mut server.command("admin rooms"));
    assert_eq!(
        (rooms.as_array().unwrap().len(), &rooms[0]["code"]),
        (1, &sound.into())
    );
    assert!(
        server
            .log()
            .contains(&format!("The autosave of room {damaged} is damaged"))
    );

    assert!(server.process.terminate());
    change(
        &server,
        "INSERT INTO _sqlx_migrations VALUES (999, $1, 0, 1, x'00', 0)",
        "later",
    )
    .await;
    // As a backup is.
    sqlx::raw_sql("PRAGMA journal_mode = DELETE")
        .execute(&mut server.database().await)
        .await
        .unwrap();
    let bytes = || std::fs::read(server.data().join("hordehall.db")).unwrap();
    let before = bytes();
    for command in ["--listen 0", "saves list"] {
        assert!(
            complaint(&mut server.command(command)).contains("was written by a newer Hordehall")
        );
    }
    assert!(bytes() == before);
}

#[tokio::test]
async fn a_slot_from_a_newer_release_or_over_the_size_limit_is_refused_untouched() {
    use sha2::{Digest, Sha256};
    let maps = tempfile::TempDir::new().unwrap();
    let grid = format!("{}\n", ".".repeat(1100)).repeat(1100);
    std::fs::write(
        maps.path().join("vast.map"),
        format!("wrap = no\nspawn = 9, 9\n[legend]\n. = grass\n[grid]\n{grid}"),
    )
    .unwrap();
    let server = TestServer::with_settings(
        "--lockstep",
        &format!("maps = {:?}\n[limits]\nsave_megabytes = 1", maps.path()),
    );
    let (ada, _) = alone_in_a_match(&server).await;
    ada.save("later").await;
    ada.leave().await;
    ada.create("survivor").await;
    ada.send(crate::tables::choose("map", "map:vast"));
    ada.start().await;
    ada.save("vast").await;

    let later = [&b"HHSV\x02\0"[..], &Sha256::digest(b"\x02\0new"), b"new"].concat();
    let mut database = server.database().await;
    sqlx::query("UPDATE slots SET document = $1 WHERE name = 'later'")
        .bind(&later)
        .execute(&mut database)
        .await
        .unwrap();
    for (slot, said) in [
        ("later", "was saved by a newer Hordehall"),
        ("vast", "more than the 1 MB"),
    ] {
        let refusal = ada
            .refusal_of(ClientMessage::Load { slot: slot.into() })
            .await;
        assert!(refusal.text.contains(said), "{refusal}");
    }
    let kept = sqlx::query_scalar::<_, Vec<u8>>("SELECT document FROM slots WHERE name = 'later'")
        .fetch_one(&mut database)
        .await;
    assert_eq!(kept.unwrap(), later);
}

#[tokio::test]
async fn a_slot_moves_to_another_server_as_one_file_and_a_backup_is_a_whole_store() {
    let [here, there] = [(); 2].map(|()| TestServer::with_settings("--lockstep", ""));
    let (ada, code) = alone_in_a_match(&here).await;
    ada.save("Friday").await;
    let path = here.computer("friday.hhslot");
    let export = format!("saves export ada friday {}", path.display());
    let import = format!("saves import {}", path.display());
    here.run(&export);
    assert!(complaint(&mut here.command(&export)).contains("exists already"));
    let slip = format!(
        "saves export Ada Friday {} --overwrite",
        here.data().join("hordehall.db").display()
    );
    assert!(complaint(&mut here.command(&slip)).contains("is not an exported slot"));
    assert_eq!(there.run(&import), "Ada now has the slot \"Friday\".\n");
    assert!(complaint(&mut there.command(&import)).contains("add --name or --overwrite"));

    assert!(
        there
            .refusal_of(there.identity("stranger", "Ada"))
            .await
            .contains("belongs to someone else")
    );
    let moved = Client::connect(there.address, here.identity("players", "Ada")).await;
    moved.load("Friday").await;
    assert_eq!(moved.snapshot().await.heroes, ada.snapshot().await.heroes);

    let whole = std::fs::read(&path).unwrap();
    for (bytes, said) in [
        (&whole[..whole.len() - 1], "is damaged"),
        (b"hello", "is not a file that"),
    ] {
        std::fs::write(&path, bytes).unwrap();
        assert!(complaint(&mut there.command(&format!("{import} --overwrite"))).contains(said));
    }

    let mut restored = TestServer::with_settings("--lockstep", "");
    let backup = here.computer("it's.db");
    here.run(&format!("admin backup {}", backup.display()));
    assert!(
        complaint(&mut here.command(&format!("admin backup {}", backup.display())))
            .contains("exists already")
    );
    assert!(restored.process.terminate());
    std::fs::copy(backup, restored.data().join("hordehall.db")).unwrap();
    restored.come_back();
    let again = Client::connect(restored.address, here.identity("players", "Ada")).await;
    assert_eq!(again.until(|state| state.rooms.clone()).await[0].code, code);
    again.load("Friday").await;
    assert_eq!(again.snapshot().await.status.tick.0, 30);
}
