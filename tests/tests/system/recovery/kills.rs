//! A server is killed at random moments while it saves, and no slot is the worse for it.

use std::time::Duration;

use hordehall_tests::TestServer;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::setup::{alone_in_a_match, walk};

const SLOTS: [&str; 2] = ["a", "b"];

/// The server was asked for this save, and has not acknowledged it.
#[derive(Debug, PartialEq)]
struct PendingSave {
    slot: &'static str,
    tick: u64,
}

/// `HORDEHALL_KILLS` sets the number of rounds.
#[tokio::test(flavor = "multi_thread")]
async fn whenever_it_is_killed_acknowledged_saves_load_and_an_overwrite_is_old_or_new() {
    let rounds = match std::env::var("HORDEHALL_KILLS") {
        Ok(rounds) => rounds.parse().unwrap(),
        Err(_) => 6,
    };
    let mut server = TestServer::with_settings("--lockstep", "[limits]\nrecovered_seconds = 1");
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut left_old = 0;
    let mut left_new = 0;
    for round in 0..rounds {
        let ada = alone_in_a_match(&server).await;
        let mut acknowledged = [ada.save(SLOTS[0]).await, ada.save(SLOTS[1]).await];
        let mut pending = None;
        let saving = async {
            for (index, slot) in SLOTS.into_iter().enumerate().cycle() {
                walk(&[&ada], 3).await;
                let tick = u64::from(ada.tick().await);
                pending = Some(PendingSave { slot, tick });
                acknowledged[index] = ada.save(slot).await;
                pending = None;
            }
        };
        let time_to_kill = Duration::from_micros(rng.random_range(0..60_000));
        let _ = tokio::time::timeout(time_to_kill, saving).await;
        server.process.kill();
        drop(ada);
        server.restart_at_same_address();

        let ada = server.connect("Ada").await;
        for (slot, acknowledged_tick) in SLOTS.into_iter().zip(acknowledged) {
            ada.leave_and_load(slot).await;
            let tick = u64::from(ada.tick().await);
            let is_old = tick == acknowledged_tick;
            let is_new = pending == Some(PendingSave { slot, tick });
            assert!(
                is_old || is_new,
                "round {round}: {tick}, not {acknowledged:?} or {pending:?}"
            );

            if pending.as_ref().is_some_and(|save| save.slot == slot) {
                if is_old {
                    left_old += 1;
                } else {
                    left_new += 1;
                }
            }
        }
        ada.leave().await;
        assert!(!server.log().contains("ERROR"), "{}", server.log());
    }
    println!(
        "Of {rounds} kills, {left_old} left the old slot in the middle of a save, and {left_new} the new one."
    );
}
