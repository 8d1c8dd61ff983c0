//! Playing over a bad connection, and on a server that cannot keep up.

use std::time::{Duration, Instant};

use hordehall_link::survivor::Play;
use hordehall_shared::games::Seat;
use hordehall_shared::protocol::{ClientMessage, Reason};
use hordehall_shared::survivor::Input;
use hordehall_shared::survivor::space::TILE;
use hordehall_shared::survivor::time::STEP;
use hordehall_tests::{Client, Line, Proxy, TestServer};

/// Ada, through the proxy, and Bo in a running match on a strip of grass above water.
async fn match_by_a_shore() -> (TestServer, Proxy, [Client; 2]) {
    let maps = tempfile::TempDir::new().unwrap();
    let shore = "wrap = yes\nspawn = 0, 1\n[legend]\n. = grass\n~ = water\n[grid]\n.\n.\n~\n";
    std::fs::write(maps.path().join("shore.map"), shore).unwrap();
    let server = TestServer::start(&format!("--maps {}", maps.path().display()));
    let proxy = Proxy::to(server.address).await;
    let [ada, bo] = [
        server.connect_through(proxy.address, "Ada").await,
        server.connect("Bo").await,
    ];
    bo.join(&ada.create("survivor").await).await;
    ada.send(ClientMessage::Choose {
        option: "map".into(),
        choice: "map:shore".into(),
    });
    ada.start().await;
    ada.snapshot().await;
    (server, proxy, [ada, bo])
}

#[tokio::test]
async fn at_150_ms_with_jitter_a_hero_moves_at_once_and_walks_along_a_shore_uncorrected() {
    let (_server, proxy, [ada, bo]) = match_by_a_shore().await;
    proxy.set(Line {
        delay: Duration::from_millis(60),
        jitter: Duration::from_millis(30),
        ..Line::default()
    });
    let mut play = Play::default();
    let mut frames = tokio::time::interval(STEP);
    let frame = |play: &mut Play, now, input| {
        play.steer(&ada.link, now, input);
        play.scene(&ada.link.state()).unwrap().camera
    };
    let start = frame(&mut play, Instant::now() - STEP, Input::IDLE);
    assert!(frame(&mut play, Instant::now(), Input::towards(1, 1)).x > start.x);

    while bo.snapshot().await.heroes[0].at.x < start.x + 6 * TILE {
        frames.tick().await;
        frame(&mut play, Instant::now(), Input::towards(1, 1));
    }
    assert_eq!(
        (
            play.corrections(),
            bo.snapshot().await.heroes[0].at.tile().y
        ),
        (0, 1)
    );
}

#[tokio::test]
async fn a_stalled_or_throttled_client_holds_up_nobody_and_comes_back_to_the_present() {
    for line in [
        Line {
            stalled: true,
            ..Line::default()
        },
        Line {
            bytes_a_second: Some(300),
            ..Line::default()
        },
    ] {
        let (_server, proxy, [ada, bo]) = match_by_a_shore().await;
        proxy.set(line);
        let from = bo.snapshot().await.status.tick.0;
        let present = bo
            .snapshot_where(|snapshot| snapshot.status.tick.0 > from + 180)
            .await
            .status
            .tick;
        let had = ada.link.state().snapshots;

        proxy.set(Line::default());
        let (got, tick) = ada
            .until(|state| {
                let tick = state.survivor.as_ref()?.latest()?.status.tick;
                (tick >= present).then_some((state.snapshots - had, tick))
            })
            .await;
        // The window of 12 and a keyframe, of the 60 that were missed; and any that are newer.
        assert!(
            got <= 14 + u64::from(tick.0 - present.0) / 3,
            "{got} snapshots led to the present"
        );
    }
}

#[tokio::test]
async fn a_hero_whose_line_goes_dead_sits_out_while_the_server_still_believes_in_the_socket() {
    let (_server, proxy, [ada, bo]) = match_by_a_shore().await;
    proxy.set(Line {
        stalled: true,
        ..Line::default()
    });
    bo.snapshot_where(|snapshot| !snapshot.heroes[0].present)
        .await;
    assert_eq!(bo.room_where(|_| true).await.players(), 2);

    proxy.set(Line::default());
    bo.snapshot_where(|snapshot| snapshot.heroes[0].present)
        .await;
    assert_eq!(ada.seat(), Seat(0));
}

#[cfg(unix)]
#[tokio::test]
async fn a_match_does_not_fast_forward_after_its_host_was_suspended_and_says_that_it_slowed() {
    let (server, _proxy, [_ada, bo]) = match_by_a_shore().await;
    server.process.signal("STOP");
    // The suspension itself, not a wait for something.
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
    let [ada, bo] = [server.connect("Ada").await, server.connect("Bo").await];
    let code = ada.create("survivor").await;
    assert_eq!(
        bo.refusal_of(ClientMessage::CreateRoom { game: "uno".into() })
            .await
            .reason,
        Reason::SERVER_FULL
    );
    bo.join(&code).await;
    assert_eq!(server.get("/healthz").0, 200);
}
