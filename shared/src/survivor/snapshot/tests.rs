//! These tests send a recording of a crowded match through the encoder and the decoder.

use std::sync::{Arc, LazyLock};

use proptest::prelude::*;

use super::*;
use crate::protocol::Payload;
use crate::survivor::{BenchMatch, Campaign};

/// This is half a minute of crowded play, at 20 snapshots a second.
static RECORDING: LazyLock<Vec<(Snapshot, Forces)>> = LazyLock::new(record);

fn record() -> Vec<(Snapshot, Forces)> {
    let mut bench_match = BenchMatch::new(Arc::new(Campaign::built_in().unwrap()), 3);
    bench_match.stage_set_pieces(|_| true);

    let mut recording = Vec::new();
    for _ in 0..600 {
        bench_match.reinforce(4);
        let mut events = Vec::new();
        for _ in 0..3 {
            events.extend_from_slice(bench_match.step());
        }
        let game = bench_match.game();
        recording.push((game.snapshot(Seat(0), &events), game.forces(&events)));
    }

    let last = &recording[599].0;
    assert!(last.enemies.len() > 400);
    assert!(!last.shots.is_empty());
    assert!(!last.gems.is_empty());
    let ever = |holds: fn(&Snapshot) -> bool| recording.iter().any(|(seen, _)| holds(seen));
    assert!(ever(|seen| !seen.pickups.is_empty()));
    assert!(ever(|seen| !seen.effects.deaths.is_empty()));
    assert!(ever(
        |seen| !seen.zones.is_empty() && !seen.bosses.is_empty()
    ));
    assert!(recording.iter().any(|(_, by)| !by.throws.is_empty()));
    recording
}

fn recorded(index: usize) -> Snapshot {
    RECORDING[index].0.clone()
}

fn show(encoder: &mut Encoder, number: u32, index: usize) {
    encoder.advance(number, recorded(index), RECORDING[index].1.clone());
}

/// Says how many snapshots the stream moves on by, and whether the frame reaches the viewer.
fn advance_and_delivery() -> impl Strategy<Value = (usize, bool)> {
    let advance = prop_oneof![9 => Just(1), 1 => 0..600usize];
    (advance, prop::bool::weighted(0.7))
}

proptest! {
    #![proptest_config(crate::seeded(150))]

    /// The stream may skip any stretch of the match, and its viewer any of the stream's frames.
    #[test]
    fn the_decoder_follows_the_encoder_through_any_pattern_of_skipped_snapshots(
        pattern in prop::collection::vec(advance_and_delivery(), 1..120),
    ) {
        let mut encoder = Encoder::new(0, recorded(0));
        let mut decoder = Decoder::default();
        let mut index = 0;
        let mut last_delivered = None;

        for (number, (advance, is_delivered)) in (1..).zip(pattern) {
            index = (index + advance) % RECORDING.len();
            show(&mut encoder, number, index);
            if !is_delivered {
                continue;
            }

            let frame = if last_delivered == encoder.base() {
                encoder.delta()
            } else {
                encoder.keyframe()
            };
            let received = decoder.decode(&frame).unwrap();
            prop_assert!(recorded(index).is_shown_by(&received));
            last_delivered = Some(number);
        }
    }

    #[test]
    fn a_garbled_frame_is_decoded_or_refused_but_leaves_the_next_keyframe_whole(
        section in 0..4usize,
        damage in prop::collection::vec(any::<(usize, u8)>(), 1..6),
    ) {
        let mut encoder = Encoder::new(0, recorded(500));
        let mut decoder = Decoder::default();
        decoder.decode(&encoder.keyframe()).unwrap();

        show(&mut encoder, 1, 501);
        let mut frame = encoder.delta();
        let bytes = &mut frame.sections[section].bytes;
        for (place, byte) in damage {
            let index = place % bytes.len();
            bytes[index] = byte;
        }
        let _decoded_or_refused = decoder.decode(&frame);

        let received = decoder.decode(&encoder.keyframe()).unwrap();
        prop_assert!(recorded(501).is_shown_by(&received));
    }
}

#[test]
fn a_delta_without_its_base_is_refused_and_an_unknown_section_is_passed_over() {
    let mut encoder = Encoder::new(0, recorded(500));
    show(&mut encoder, 1, 501);
    assert!(Decoder::default().decode(&encoder.delta()).is_err());

    let unknown = Payload {
        tag: 999,
        bytes: vec![1, 2, 3],
    };
    let mut frame = encoder.keyframe();
    frame.sections.insert(0, unknown);
    let received = Decoder::default().decode(&frame).unwrap();
    assert!(recorded(501).is_shown_by(&received));
    assert!(!recorded(500).is_shown_by(&received));
}

/// Returns the bytes of the horde's sections in the recording's last five seconds.
fn horde_bytes(forces_of: impl Fn(&Forces) -> Forces) -> usize {
    let mut encoder = Encoder::new(0, recorded(499));
    let mut decoder = Decoder::default();
    decoder.decode(&encoder.keyframe()).unwrap();

    let mut bytes = 0;
    for (number, (snapshot, forces)) in (1..).zip(&RECORDING[500..]) {
        encoder.advance(number, snapshot.clone(), forces_of(forces));
        let frame = encoder.delta();
        assert!(snapshot.is_shown_by(&decoder.decode(&frame).unwrap()));
        bytes += frame.packed(sections::Packed::Horde).unwrap().len();
    }
    bytes
}

#[test]
fn wrong_forces_cost_bytes_and_move_no_enemy() {
    let with_forces = horde_bytes(Forces::clone);
    let with_no_speeds = horde_bytes(|forces| {
        let mut wrong = forces.clone();
        wrong.physics.speeds.clear();
        wrong
    });
    let with_wild_forces = horde_bytes(|forces| {
        let mut wrong = forces.clone();
        wrong.physics.speeds.fill(u16::MAX);
        wrong.physics.reach = Point::new(i32::MAX, i32::MAX);
        for throw in &mut wrong.throws {
            throw.pixels = i16::MIN;
        }
        wrong
    });
    assert!(with_forces * 3 < with_no_speeds * 2);
    assert!(with_no_speeds < with_wild_forces);
}

#[test]
fn a_build_with_more_than_a_window_should_draw_is_refused() {
    let is_decoded = |change: fn(&mut Snapshot)| {
        let mut snapshot = recorded(500);
        change(&mut snapshot);
        let keyframe = Encoder::new(0, snapshot).keyframe();
        Decoder::default().decode(&keyframe).is_ok()
    };
    const RING: Ring = Ring {
        attack: crate::survivor::ids::AttackId(0),
        blades: u8::MAX,
        radius: 9,
    };
    assert!(is_decoded(
        |seen| seen.builds[0].rings = vec![RING; MAX_RINGS]
    ));
    assert!(!is_decoded(
        |seen| seen.builds[0].rings = vec![RING; MAX_RINGS + 1]
    ));
    assert!(!is_decoded(|seen| seen
        .builds
        .resize(3000, Build::default())));
}
