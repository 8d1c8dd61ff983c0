//! A match is played over a bad connection, and on a server that cannot keep up.

use std::time::{Duration, Instant};

use hordehall_link::survivor::Play;
use hordehall_shared::games::Seat;
use hordehall_shared::protocol::Reason;
use hordehall_shared::survivor::Input;
use hordehall_shared::survivor::space::TILE;
use hordehall_shared::survivor::time::STEP;
use hordehall_tests::{Client, NetworkConditions, Proxy, TestServer, request};

/// This match is running on a strip of grass above water. Only Ada plays through the proxy.
struct ShoreMatch {
    bo: Client,
    ada: Client,
    proxy: Proxy,
    #[cfg_attr(not(unix), expect(dead_code, reason = "only its suspension reads it"))]
    server: TestServer,
}

impl ShoreMatch {
    async fn start() -> Self {
        let maps = tempfile::TempDir::new().unwrap();
        let shore = "wrap = yes\nspawn = 0, 1\n[legend]\n. = grass\n~ = water\n[grid]\n.\n.\n~\n";
        std::fs::write(maps.path().join("shore.map"), shore).unwrap();
        let server = TestServer::start(&format!("--maps {}", maps.path().display()));
        let proxy = Proxy::to(server.address).await;
        let ada = server.connect_through(proxy.address, "Ada").await;
        let bo = server.connect("Bo").await;
        bo.join(&ada.create("survivor").await).await;
        ada.send(request::choose("map", "map:shore"));
        ada.start().await;
        ada.snapshot().await;
        Self {
            bo,
            ada,
            proxy,
            server,
        }
    }
}

#[tokio::test]
async fn at_150_ms_with_jitter_a_hero_moves_at_once_and_walks_along_a_shore_uncorrected() {
    let shore = ShoreMatch::start().await;
    let ShoreMatch { proxy, ada, bo, .. } = &shore;
    proxy.set(NetworkConditions {
        delay: Duration::from_millis(60),
        jitter: Duration::from_millis(30),
        ..NetworkConditions::default()
    });
    let mut play = Play::default();
    let mut frames = tokio::time::interval(STEP);
    let frame = |play: &mut Play, now, input| {
        play.steer(&ada.link, now, input);
        play.scene(&ada.link.state()).unwrap().camera
    };
    let start = frame(&mut play, Instant::now() - STEP, Input::IDLE);
    let first_step = frame(&mut play, Instant::now(), Input::towards(1, 1));
    assert!(first_step.x > start.x);

    while bo.snapshot().await.heroes[0].at.x < start.x + 6 * TILE {
        frames.tick().await;
        frame(&mut play, Instant::now(), Input::towards(1, 1));
    }
    assert_eq!(play.corrections(), 0);
    assert_eq!(bo.snapshot().await.heroes[0].at.tile().y, 1);
}

#[tokio::test]
async fn a_stalled_or_throttled_client_holds_up_nobody_and_comes_back_to_the_present() {
    let stalled = NetworkConditions {
        stalled: true,
        ..NetworkConditions::default()
    };
    let throttled = NetworkConditions {
        bytes_per_second: Some(300),
        ..NetworkConditions::default()
    };
    for conditions in [stalled, throttled] {
        let shore = ShoreMatch::start().await;
        let ShoreMatch { proxy, ada, bo, .. } = &shore;
        proxy.set(conditions);
        let from = bo.tick().await;
        let present = bo.snapshot_after(from + 180).await.status.tick;
        let received_before = ada.link.state().snapshots;

        proxy.set(NetworkConditions::default());
        let (received, tick) = ada
            .until(|state| {
                let tick = state.survivor.as_ref()?.latest()?.status.tick;
                (tick >= present).then_some((state.snapshots - received_before, tick))
            })
            .await;
        // Of the 60 that were missed, she may get the window of 12 and a keyframe, and then the
        // newer ones.
        let newer = u64::from(tick.0 - present.0) / 3;
        assert!(
            received <= 14 + newer,
            "{received} snapshots led to the present"
        );
    }
}

#[tokio::test]
async fn a_hero_whose_line_goes_dead_sits_out_while_the_server_still_believes_in_the_socket() {
    let shore = ShoreMatch::start().await;
    let ShoreMatch { proxy, ada, bo, .. } = &shore;
    proxy.set(NetworkConditions {
        stalled: true,
        ..NetworkConditions::default()
    });
    bo.snapshot_where(|snapshot| !snapshot.heroes[0].present)
        .await;
    assert_eq!(bo.room().await.players(), 2);

    proxy.set(NetworkConditions::default());
    bo.snapshot_where(|snapshot| snapshot.heroes[0].present)
        .await;
    assert_eq!(ada.seat(), Seat(0));
}

#[cfg(unix)]
#[tokio::test]
async fn a_match_does_not_fast_forward_after_its_host_was_suspended_and_says_that_it_slowed() {
    let shore = ShoreMatch::start().await;
    let ShoreMatch { server, bo, .. } = &shore;
    // The first snapshot comes before the match's clock has started.
    bo.snapshot_after(0).await;
    server.process.signal("STOP");
    // This is the suspension itself, and not a wait for something.
    tokio::time::sleep(Duration::from_secs(2)).await;
    server.process.signal("CONT");
    let after = bo
        .snapshot_where(|snapshot| snapshot.pulse.slowed && snapshot.pulse.late_steps > 100)
        .await;
    assert!(
        after.pulse.steps - after.status.tick.0 > 100,
        "the lost steps were dropped, not played"
    );
}

#[tokio::test]
async fn a_full_server_refuses_new_rooms_and_still_answers() {
    let server = TestServer::start("--max-rooms 1");
    let ada = server.connect("Ada").await;
    let bo = server.connect("Bo").await;
    let code = ada.create("survivor").await;
    let refusal = bo.refusal_of(request::create_room("uno")).await;
    assert_eq!(refusal.reason, Reason::SERVER_FULL);
    bo.join(&code).await;
    assert_eq!(server.get("/healthz").status, 200);
}
