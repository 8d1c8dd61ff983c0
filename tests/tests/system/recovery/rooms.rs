//! A room comes back after its server has stopped or crashed, and an abandoned one is saved.

use hordehall_link::Status;
use hordehall_shared::games::Seat;
use hordehall_shared::greed::{self, Greed};
use hordehall_shared::protocol::{Access, ClientMessage, Phase, Reason};
use hordehall_tests::{TestServer, poll_until, request};

use super::setup::{alone_in_a_match, walk};
use crate::started_table::StartedTable;

#[tokio::test]
async fn after_a_stop_every_room_is_back_and_any_player_resumes_it_with_a_countdown() {
    for signal in ["TERM", "INT"] {
        let mut server = TestServer::with_settings("--lockstep", "");
        let ada = alone_in_a_match(&server).await;
        let code = ada.room().await.code;
        let bo = server.connect("Bo").await;
        let eve = server.connect("Eve").await;
        let cy = server.connect("Cy").await;
        bo.join(&code).await;
        eve.watch(&code).await;
        let gathering = cy.create_private("uno").await;
        walk(&[&ada, &bo], 90).await;
        let before = bo.snapshot().await;

        assert!(server.process.stop_by(signal));
        for client in [&ada, &bo, &eve, &cy] {
            client.until_status(Status::Reconnecting).await;
            assert_eq!(
                client.link.state().interruption.as_deref(),
                Some("The server has stopped. This room is saved, and comes back with it.")
            );
        }
        server.restart_at_same_address();
        for client in [&ada, &bo, &eve, &cy] {
            client.until_status(Status::Online).await;
        }
        let room = bo.room_where(|room| room.players() == 2).await;
        let other_room = cy.room().await;
        assert_eq!(room.code, code);
        assert_eq!(room.phase, Phase::Paused);
        assert_eq!(room.owner, Some(Seat(0)));
        assert_eq!(eve.link.state().seat(), None);
        assert_eq!(other_room.code, gathering);
        let private = Access {
            private: true,
            no_spectators: false,
        };
        assert_eq!(other_room.access, private);
        let after = bo
            .snapshot_where(|snapshot| snapshot.heroes.iter().all(|hero| hero.present))
            .await;
        assert_eq!(after.status, before.status);
        assert_eq!(after.heroes, before.heroes);
        assert_eq!(after.enemies.len(), before.enemies.len());

        let refusal = eve.refusal_of(ClientMessage::Start).await;
        assert_eq!(refusal.reason, Reason::NOT_OWNER);
        bo.send(ClientMessage::Start);
        let counting_down = ada.room_where(|room| room.countdown.is_some()).await;
        assert_eq!(counting_down.phase, Phase::Paused);
        ada.room_where(|room| room.phase == Phase::Playing && !room.recovered)
            .await;
    }
}

fn autosave_count(server: &TestServer) -> u32 {
    let metrics = server.get("/metrics").body;
    let line = metrics
        .lines()
        .find(|line| line.contains(r#"kind="autosave",result="ok""#));
    let value = line.unwrap().rsplit(' ').next().unwrap();
    value.parse().unwrap()
}

#[tokio::test]
async fn after_a_crash_a_match_is_back_at_its_latest_autosave() {
    let mut server = TestServer::with_settings("--lockstep", "");
    let ada = alone_in_a_match(&server).await;
    let code = ada.room().await.code;
    // One autosave may have been under way already. Nothing but the clock prompts the second.
    let seen = autosave_count(&server);
    poll_until("autosaves", || autosave_count(&server) >= seen + 2).await;

    server.process.kill();
    ada.until_status(Status::Reconnecting).await;
    server.restart_at_same_address();
    let room = ada.room_where(|room| room.recovered).await;
    assert_eq!(room.code, code);
    assert_eq!(room.phase, Phase::Paused);

    // She connects afresh, so that the snapshot is not one from before the crash.
    let ada = server.connect("Ada").await;
    ada.join(&code).await;
    assert_eq!(ada.tick().await, 30);
}

#[tokio::test]
async fn a_table_loses_no_move_that_was_shown_and_stays_ranked() {
    let mut server = TestServer::with_settings("", "");
    let StartedTable { ada, bo, eve, code } = StartedTable::new(&server, "greed", &[]).await;
    let mut shown = eve.update().await;
    for _ in 0..5 {
        let mover = [&ada, &bo][shown.waiting_for.unwrap().index()];
        mover.link.act::<Greed>(&shown, greed::Action::Roll);
        shown = eve.update_after(&shown).await;
    }

    server.process.kill();
    drop([ada, bo, eve]);
    server.restart_at_same_address();

    // A spectator who is first back does not set the bots playing for everyone.
    let eve = server.connect("Eve").await;
    eve.watch(&code).await;
    let again = eve.update().await;
    assert_eq!(again.number, shown.number);
    assert_eq!(again.view, shown.view);
    assert!(again.ranked);
    assert_eq!(eve.room().await.phase, Phase::Paused);
}

async fn until_no_rooms(server: &TestServer) {
    let no_rooms = || server.get("/metrics").body.contains("hordehall_rooms 0");
    poll_until("the rooms to close", no_rooms).await;
}

#[tokio::test]
async fn an_abandoned_room_leaves_each_player_an_autosave_which_is_pruned_and_outside_the_quota() {
    let server = TestServer::with_settings(
        "--lockstep",
        "[limits]\nabandoned_seconds = 1\nslots_per_player = 1\nautosaves_per_player = 2",
    );
    let ada = alone_in_a_match(&server).await;
    let code = ada.room().await.code;
    server.connect("Bo").await.join(&code).await;
    drop(ada);

    until_no_rooms(&server).await;

    let ada = server.connect("Ada").await;
    let bo = server.connect("Bo").await;
    let autosave = format!("Autosave {code}");
    assert_eq!(ada.slot_names().await, [autosave.as_str()]);
    assert_eq!(bo.slot_names().await, [autosave.as_str()]);
    ada.load(&autosave).await;
    assert_eq!(ada.tick().await, 30);
    ada.save("mine").await;
    let refusal = ada.refusal_of(request::save("second")).await;
    assert_eq!(
        refusal.text,
        "A player can have 1 saved game here; delete or overwrite one.",
    );
    let refusal = ada
        .refusal_of(request::rename_slot(&autosave, "kept"))
        .await;
    assert_eq!(refusal.reason, Reason::OVER_LIMIT);

    for _ in 0..3 {
        ada.leave_and_load("mine").await;
    }
    ada.leave().await;
    until_no_rooms(&server).await;
    assert_eq!(ada.slot_names().await.len(), 3);

    // The autosaves are pruned by their age too.
    sqlx::query("UPDATE slots SET saved_at = 1")
        .execute(&mut server.database().await)
        .await
        .unwrap();
    ada.load("mine").await;
    ada.leave().await;
    until_no_rooms(&server).await;
    let left = ada.slot_names().await;
    assert_eq!(left.len(), 2, "{left:?}");
    assert_eq!(left[1], "mine", "{left:?}");
}

#[tokio::test]
#[ignore = "needs util-linux's script, for a terminal"]
async fn closing_its_terminal_saves_the_rooms_but_nohup_keeps_it_running() {
    let in_a_terminal = r#"exec script -qfc "exec $* 2>&3" /dev/null 3>&2 </dev/null"#;
    let mut server = TestServer::with_shell_setup(in_a_terminal, "--lockstep");
    let ada = alone_in_a_match(&server).await;
    server.process.kill();
    ada.until_status(Status::Reconnecting).await;
    let why = ada.link.state().interruption.clone().unwrap();
    assert!(why.contains("This room is saved"));

    let server = TestServer::with_shell_setup("trap '' HUP", "--lockstep");
    server.process.signal("HUP");
    let ada = alone_in_a_match(&server).await;
    assert_eq!(ada.save("on").await, 30);
}
