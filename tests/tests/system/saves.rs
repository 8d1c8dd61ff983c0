//! Matches are saved to slots and loaded again, through the real server and its database.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use hordehall_link::LinkError;
use hordehall_shared::games::Seat;
use hordehall_shared::protocol::{ClientMessage, Phase, Reason, SlotSummary};
use hordehall_shared::survivor::space::PIXEL;
use hordehall_shared::survivor::time::STEPS_PER_SNAPSHOT;
use hordehall_shared::survivor::{Command, Input};
use hordehall_tests::{Client, TestServer, poll_until, request};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Returns the whole saved state, as the database holds it.
async fn document(server: &TestServer, slot: &str) -> Vec<u8> {
    let query = sqlx::query_scalar("SELECT document FROM slots WHERE name = $1").bind(slot);
    query.fetch_one(&mut server.database().await).await.unwrap()
}

/// Waits until the client's slots have exactly these names, which must be given in order.
async fn slots_named(client: &Client, names: &[&str]) -> Vec<SlotSummary> {
    client
        .until(|state| {
            let slots = state.slots.as_ref()?;
            let sorted: BTreeSet<&str> = slots.iter().map(|slot| slot.name.as_str()).collect();
            sorted.iter().eq(names).then(|| slots.clone())
        })
        .await
}

/// Starts a match of Ada and Bo, from nothing or from a slot of Ada's.
async fn two_players(server: &TestServer, slot: Option<&str>) -> [Client; 2] {
    let ada = server.connect("Ada").await;
    let bo = server.connect("Bo").await;
    let code = match slot {
        Some(slot) => ada.load(slot).await,
        None => ada.create("survivor").await,
    };
    bo.join(&code).await;
    ada.start().await;
    [ada, bo]
}

/// This is all that Ada and Bo have sent.
#[derive(Default)]
struct Script {
    /// Each step has a row, with an input for each of them.
    inputs: Vec<Vec<Input>>,
    /// These were given after so many steps.
    commands: BTreeMap<usize, [Vec<Command>; 2]>,
}

/// Lets the autopilot play on to the step `stop`, and adds what it does to the script.
async fn record_script(ada: &Client, bo: &Client, script: &mut Script, stop: usize) {
    const STEPS_PER_DECISION: usize = 6;
    while script.inputs.len() < stop {
        let played = script.inputs.len();
        let commands = [
            ada.command_as_autopilot().await,
            bo.command_as_autopilot().await,
        ];
        if commands.iter().any(|given| !given.is_empty()) {
            script.commands.insert(played, commands);
        }

        let to_next_decision = STEPS_PER_DECISION - played % STEPS_PER_DECISION;
        let steps = to_next_decision.min(stop - played);
        let row = vec![ada.autopilot().await, bo.autopilot().await];
        let rows = vec![row; steps];
        let still_going = Client::play(&[ada, bo], &rows).await;
        assert!(still_going, "the match ended at step {played}");
        script.inputs.extend(rows);
    }
}

/// Restarts the server, loads the save of the step `stop`, and plays the script on to `end`.
/// Returns the saved state there.
async fn replay(server: &mut TestServer, script: &Script, stop: usize, end: usize) -> Vec<u8> {
    server.restart();
    let [ada, bo] = two_players(server, Some(&format!("step {stop}"))).await;
    // It first goes to a step with a snapshot of its own, so that the later waits are short.
    let mut pauses = BTreeSet::from([stop.next_multiple_of(STEPS_PER_SNAPSHOT as usize), end]);
    pauses.extend(script.commands.range(stop..end).map(|(step, _)| step));

    let mut played = stop;
    for pause in pauses {
        assert!(Client::play(&[&ada, &bo], &script.inputs[played..pause]).await);
        played = pause;
        let commands = script.commands.get(&pause).into_iter().flatten();
        for (player, given) in [&ada, &bo].into_iter().zip(commands) {
            for command in given {
                player.link.send_to_game(command);
            }
        }
    }
    assert_eq!(ada.save("again").await, end as u64);
    document(server, "again").await
}

#[tokio::test]
async fn a_match_loaded_after_a_restart_ends_byte_for_byte_like_the_one_that_never_stopped() {
    const STEPS: usize = 9000;
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    // The match is saved at random steps, and on both sides of the way into the camp.
    let mut stops: BTreeSet<usize> = (0..24).map(|_| rng.random_range(1..STEPS)).collect();
    stops.extend([0, 7199, 7200]);

    let mut server = TestServer::lockstep();
    let [ada, bo] = two_players(&server, None).await;
    let mut script = Script::default();
    for &stop in stops.iter().chain([&STEPS]) {
        record_script(&ada, &bo, &mut script, stop).await;
        assert_eq!(ada.save(&format!("step {stop}")).await, stop as u64);
    }
    let never_stopped = document(&server, &format!("step {STEPS}")).await;
    assert_eq!(ada.snapshot().await.status.level, 1);
    drop((ada, bo));

    for &stop in &stops {
        let replayed = replay(&mut server, &script, stop, STEPS).await;
        assert!(
            replayed == never_stopped,
            "the match loaded from step {stop} went otherwise"
        );
    }

    let unchanged = replay(&mut server, &script, 0, 3).await;
    script.inputs[0][1] = Input {
        x: 1,
        ..Input::IDLE
    };
    let changed = replay(&mut server, &script, 0, 3).await;
    assert!(
        changed != unchanged,
        "one other input must show in the bytes"
    );
}

#[tokio::test]
async fn a_loaded_room_is_paused_at_the_saved_step_and_each_hero_waits_for_its_owner() {
    let mut server = TestServer::lockstep();
    let [ada, bo] = two_players(&server, None).await;
    let walk_apart = vec![Input::towards(1, 0), Input::towards(0, 1)];
    Client::play(&[&ada, &bo], &vec![walk_apart; 700]).await;
    bo.save("Friday").await;
    let saved = bo.snapshot().await;
    assert!(!saved.enemies.is_empty());
    server.restart();

    let bo = server.connect("BO").await;
    let ada = server.connect("Ada").await;
    let cy = server.connect("Cy").await;
    let code = bo.load("friday").await;
    let room = bo.room().await;
    let loaded = bo.snapshot().await;
    assert_eq!(room.phase, Phase::Paused);
    assert_eq!(room.owner, Some(Seat(1)));
    assert_eq!(bo.seat(), Seat(1));
    assert_eq!(loaded.status, saved.status);
    assert_eq!(loaded.enemies.len(), saved.enemies.len());
    assert_eq!(loaded.shots.len(), saved.shots.len());
    // Each of the two snapshots may be a pixel off.
    for (now, then) in loaded.shots.iter().zip(&saved.shots) {
        assert!(now.at.is_within(2 * PIXEL, then.at));
        assert_eq!((now.hero, now.attack), (then.hero, then.attack));
        assert_eq!(now.velocity, then.velocity);
    }
    for (now, then) in loaded.enemies.iter().zip(&saved.enemies) {
        assert!(now.at.is_within(2 * PIXEL, then.at));
        assert_eq!(now.id, then.id);
        assert_eq!(now.kind, then.kind);
        assert_eq!(now.statuses, then.statuses);
    }
    assert!(!loaded.heroes[0].present);
    assert_eq!(loaded.heroes[1], saved.heroes[1]);

    ada.join(&code).await;
    assert_eq!(ada.seat(), Seat(0));
    assert_eq!(ada.snapshot().await.heroes, saved.heroes);

    cy.watch(&code).await;
    let give = request::give_seat(Seat(0), "Cy");
    let refusal = bo.refusal_of(give.clone()).await;
    assert_eq!(refusal.reason, Reason::NOT_NOW, "Ada is in her seat");
    ada.leave().await;
    let refusal = cy.refusal_of(give.clone()).await;
    assert_eq!(refusal.reason, Reason::NOT_OWNER);
    bo.send(give);
    cy.room_where(|room| room.seat_of("Cy") == Some(Seat(0)))
        .await;
    let seated = cy
        .snapshot_where(|snapshot| snapshot.heroes[0].present)
        .await;
    assert_eq!(seated.heroes, saved.heroes);
}

#[tokio::test]
async fn slots_are_listed_renamed_overwritten_and_deleted_by_their_owner_alone() {
    let server = TestServer::lockstep();
    let [ada, bo] = two_players(&server, None).await;
    Client::hold_input(&[&ada, &bo], Input::IDLE, 130).await;
    ada.save("one").await;
    let slot = slots_named(&ada, &["one"]).await.remove(0);
    assert_eq!(slot.game.id, "survivor");
    assert_eq!(slot.level, "Level 1: Mossy Meadow");
    assert_eq!(slot.seconds_played, 2);
    assert_eq!(slot.players, ["Ada", "Bo"]);
    assert!(slot.saved_at > 1_700_000_000);

    let again = ada.link.save("ONE", false).await;
    assert!(
        matches!(again, Err(LinkError::Refused(refusal)) if refusal.reason == Reason::SLOT_EXISTS)
    );
    ada.save("two").await;
    ada.send(request::rename_slot("one", "../éins"));
    slots_named(&ada, &["../éins", "two"]).await;

    bo.send(ClientMessage::ListSlots);
    slots_named(&bo, &[]).await;
    for request in [request::load("two"), request::delete_slot("two")] {
        let refusal = bo.refusal_of(request).await;
        assert_eq!(refusal.reason, Reason::NO_SUCH_SLOT);
    }
    ada.send(request::delete_slot("two"));
    slots_named(&ada, &["../éins"]).await;
}

#[tokio::test]
async fn a_damaged_slot_is_reported_left_as_it_is_and_harms_nothing_else() {
    let server = TestServer::lockstep();
    let [ada, _bo] = two_players(&server, None).await;
    ada.save("sound").await;
    ada.save("hurt").await;
    let mut damaged = document(&server, "hurt").await;
    *damaged.last_mut().unwrap() ^= 1;
    let damage = sqlx::query("UPDATE slots SET document = $1 WHERE name = 'hurt'").bind(&damaged);
    damage.execute(&mut server.database().await).await.unwrap();

    let refusal = ada.refusal_of(request::load("hurt")).await;
    assert_eq!(refusal.reason, Reason::SLOT_UNREADABLE);
    assert!(
        refusal
            .text
            .starts_with("The saved game \"hurt\" is damaged"),
        "{refusal}"
    );
    assert_eq!(
        ada.link.state().phase(),
        Some(&Phase::Playing),
        "she is still in her match"
    );
    assert_eq!(document(&server, "hurt").await, damaged);
    ada.leave().await;
    let code = ada.load("sound").await;

    ada.leave().await;
    let gone = || !server.get("/api/rooms").body.contains(&code);
    let closing = poll_until("the loaded room to close", gone);
    tokio::time::timeout(Duration::from_secs(60), closing)
        .await
        .expect("it should not wait out the two minutes that a cut connection gets");
}

#[tokio::test]
async fn a_save_keeps_its_map_when_the_file_is_gone() {
    let maps = tempfile::TempDir::new().unwrap();
    let file = maps.path().join("islet.map");
    let islet = "wrap = no\nspawn = 0, 0\n[legend]\n. = sand\n[grid]\n....\n";
    std::fs::write(&file, islet).unwrap();
    let mut server = TestServer::start(&format!("--lockstep --maps {}", maps.path().display()));
    let ada = server.connect("Ada").await;
    ada.create("survivor").await;
    ada.send(request::choose("map", "map:islet"));
    ada.start().await;
    ada.save("islet").await;
    std::fs::remove_file(file).unwrap();
    server.restart();

    let ada = server.connect("Ada").await;
    ada.load("islet").await;
    let map = ada.first_map().await;
    assert_eq!(map.name(), "islet");
    assert_eq!(map.width(), 4);
}
