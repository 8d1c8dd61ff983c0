//! Save slots, through the real server and its database.

use std::collections::BTreeSet;
use std::time::Duration;

use hordehall_link::LinkError;
use hordehall_shared::games::Seat;
use hordehall_shared::protocol::{ClientMessage, Phase, Reason, SlotSummary};
use hordehall_shared::survivor::Input;
use hordehall_shared::survivor::snapshot::EnemyView;
use hordehall_shared::survivor::space::PIXEL;
use hordehall_tests::{Client, TestServer, eventually};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// The whole saved state, as the database holds it.
async fn document(server: &TestServer, slot: &str) -> Vec<u8> {
    let query = sqlx::query_scalar("SELECT document FROM slots WHERE name = $1").bind(slot);
    query.fetch_one(&mut server.database().await).await.unwrap()
}

async fn slots_named(client: &Client, names: &[&str]) -> Vec<SlotSummary> {
    let sorted = |slots: &Vec<SlotSummary>| {
        slots
            .iter()
            .map(|slot| slot.name.clone())
            .collect::<BTreeSet<_>>()
    };
    client
        .until(|state| {
            state
                .slots
                .clone()
                .filter(|slots| sorted(slots).iter().eq(names))
        })
        .await
}

/// Ada and Bo in a match that has been started, from nothing or from a slot of Ada's.
async fn two_players(server: &TestServer, slot: Option<&str>) -> [Client; 2] {
    let [ada, bo] = [server.connect("Ada").await, server.connect("Bo").await];
    let code = match slot {
        Some(slot) => ada.load(slot).await,
        None => ada.create("survivor").await,
    };
    bo.join(&code).await;
    ada.start().await;
    [ada, bo]
}

#[tokio::test]
async fn a_match_loaded_after_a_restart_ends_byte_for_byte_like_the_one_that_never_stopped() {
    const STEPS: usize = 9000;
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    // Random steps, and those on both sides of the change of level.
    let mut stops: BTreeSet<usize> = (0..24).map(|_| rng.random_range(1..STEPS)).collect();
    stops.extend([0, 7199, 7200]);

    let mut server = TestServer::lockstep();
    let [ada, bo] = two_players(&server, None).await;
    let mut script: Vec<Vec<Input>> = Vec::new();
    for &stop in stops.iter().chain([&STEPS]) {
        while script.len() < stop {
            let steps = (6 - script.len() % 6).min(stop - script.len());
            let rows = vec![vec![ada.autopilot().await, bo.autopilot().await]; steps];
            assert!(
                Client::play(&[&ada, &bo], &rows).await,
                "the match ended at step {}",
                script.len()
            );
            script.extend(rows);
        }
        assert_eq!(ada.save(&format!("step {stop}")).await, stop as u64);
    }
    let never_stopped = document(&server, &format!("step {STEPS}")).await;
    drop((ada, bo));

    let mut replay = async |stop: usize, script: &[Vec<Input>]| {
        server.restart();
        let [ada, bo] = two_players(&server, Some(&format!("step {stop}"))).await;
        // First to a step with a snapshot of its own, so that the later waits are short.
        let (lead_in, rest) = script[stop..].split_at((3 - stop % 3) % 3);
        assert!(
            Client::play(&[&ada, &bo], lead_in).await && Client::play(&[&ada, &bo], rest).await
        );
        assert_eq!(ada.save("again").await, script.len() as u64);
        document(&server, "again").await
    };
    for &stop in &stops {
        assert!(
            replay(stop, &script).await == never_stopped,
            "the match loaded from step {stop} went otherwise"
        );
    }

    let document_after_three = replay(7200, &script[..7203]).await;
    script[7200][1] = Input {
        x: 1,
        ..Input::IDLE
    };
    assert!(
        replay(7200, &script[..7203]).await != document_after_three,
        "one other input must show in the bytes"
    );
}

#[tokio::test]
async fn a_loaded_room_is_paused_at_the_saved_step_and_each_hero_waits_for_its_owner() {
    let mut server = TestServer::lockstep();
    let [ada, bo] = two_players(&server, None).await;
    Client::play(
        &[&ada, &bo],
        &vec![vec![Input::towards(1, 0), Input::towards(0, 1)]; 700],
    )
    .await;
    bo.save("Friday").await;
    let saved = bo.snapshot().await;
    assert!(!saved.enemies.is_empty());
    server.restart();

    let [bo, ada, cy] = [
        server.connect("BO").await,
        server.connect("Ada").await,
        server.connect("Cy").await,
    ];
    let code = bo.load("friday").await;
    let room = bo.room_where(|_| true).await;
    let loaded = bo.snapshot().await;
    assert_eq!(
        (&room.phase, room.owner, bo.seat()),
        (&Phase::Paused, Some(Seat(1)), Seat(1))
    );
    assert_eq!(
        (loaded.status, loaded.enemies.len(), &loaded.shots),
        (saved.status, saved.enemies.len(), &saved.shots)
    );
    // Each of the two snapshots may be a pixel off.
    let alike = |(one, other): (&EnemyView, &EnemyView)| {
        one.at.is_within(2 * PIXEL, other.at) && (one.id, one.health) == (other.id, other.health)
    };
    assert!(loaded.enemies.iter().zip(&saved.enemies).all(alike));
    assert_eq!(
        (loaded.heroes[0].present, loaded.heroes[1]),
        (false, saved.heroes[1])
    );

    ada.join(&code).await;
    assert_eq!(
        (ada.seat(), &ada.snapshot().await.heroes),
        (Seat(0), &saved.heroes)
    );

    cy.watch(&code).await;
    let give = ClientMessage::GiveSeat {
        seat: Seat(0),
        to: "Cy".into(),
    };
    assert_eq!(
        bo.refusal_of(give.clone()).await.reason,
        Reason::NOT_NOW,
        "Ada is in her seat"
    );
    ada.leave().await;
    assert_eq!(cy.refusal_of(give.clone()).await.reason, Reason::NOT_OWNER);
    bo.send(give);
    cy.room_where(|room| room.seat_of("Cy") == Some(Seat(0)))
        .await;
    assert_eq!(
        cy.snapshot_where(|snapshot| snapshot.heroes[0].present)
            .await
            .heroes,
        saved.heroes
    );
}

#[tokio::test]
async fn slots_are_listed_renamed_overwritten_and_deleted_by_their_owner_alone() {
    let server = TestServer::lockstep();
    let [ada, bo] = two_players(&server, None).await;
    Client::play(&[&ada, &bo], &vec![vec![Input::IDLE; 2]; 130]).await;
    ada.save("one").await;
    let slot = slots_named(&ada, &["one"]).await.remove(0);
    assert_eq!(
        (&*slot.game.id, &*slot.level, slot.seconds_played),
        ("survivor", "Level 1: Mossy Meadow", 2)
    );
    assert!(slot.players == ["Ada", "Bo"] && slot.saved_at > 1_700_000_000);

    let again = ada.link.save("ONE", false).await;
    assert!(
        matches!(again, Err(LinkError::Refused(refusal)) if refusal.reason == Reason::SLOT_EXISTS)
    );
    ada.save("two").await;
    ada.send(ClientMessage::RenameSlot {
        from: "one".into(),
        to: "../éins".into(),
    });
    slots_named(&ada, &["../éins", "two"]).await;

    bo.send(ClientMessage::ListSlots);
    slots_named(&bo, &[]).await;
    for request in [
        ClientMessage::Load { slot: "two".into() },
        ClientMessage::DeleteSlot { slot: "two".into() },
    ] {
        assert_eq!(bo.refusal_of(request).await.reason, Reason::NO_SUCH_SLOT);
    }
    ada.send(ClientMessage::DeleteSlot { slot: "two".into() });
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

    let refusal = ada
        .refusal_of(ClientMessage::Load {
            slot: "hurt".into(),
        })
        .await;
    assert_eq!(refusal.reason, Reason::SLOT_UNREADABLE);
    assert!(
        refusal.text.starts_with("The slot \"hurt\" is damaged"),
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
    let gone = || !server.get("/api/rooms").1.contains(&code);
    tokio::time::timeout(
        Duration::from_secs(60),
        eventually("the loaded room to close", async || gone().then_some(())),
    )
    .await
    .expect("it should not wait out the two minutes that a cut connection gets");
}

#[tokio::test]
async fn a_save_keeps_its_map_when_the_file_is_gone() {
    let maps = tempfile::TempDir::new().unwrap();
    let file = maps.path().join("islet.map");
    std::fs::write(
        &file,
        "wrap = no\nspawn = 0, 0\n[legend]\n. = sand\n[grid]\n....\n",
    )
    .unwrap();
    let mut server = TestServer::start(&format!("--lockstep --maps {}", maps.path().display()));
    let ada = server.connect("Ada").await;
    ada.create("survivor").await;
    ada.send(ClientMessage::Choose {
        option: "map".into(),
        choice: "map:islet".into(),
    });
    ada.start().await;
    ada.save("islet").await;
    std::fs::remove_file(file).unwrap();
    server.restart();

    let ada = server.connect("Ada").await;
    ada.load("islet").await;
    let map = ada
        .until(|state| Some(state.survivor.as_ref()?.setup().levels[0].map.clone()))
        .await;
    assert_eq!((map.name(), map.width()), ("islet", 4));
}
