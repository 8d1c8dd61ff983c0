//! This benchmark measures what a screen full of enemies costs on the wire, through the real
//! encoder and decoder.

use std::collections::{BTreeMap, HashSet};

use anyhow::{bail, ensure};
use hordehall_shared::protocol::{Payload, ServerMessage, wire};
use hordehall_shared::survivor::messages::{Frame, Setup};
use hordehall_shared::survivor::snapshot::{Decoder, Encoder, Snapshot};
use hordehall_shared::survivor::space::{PIXEL, Point};
use hordehall_shared::survivor::{BenchMatch, Event};
use serde::Serialize;

use super::full_screen::{
    SNAPSHOTS_PER_SECOND, enemies_in_view, new_match, play_to_next_snapshot, settled_match,
    take_snapshot,
};
use crate::samples::Samples;

/// A viewer who keeps up needs only the first keyframe. This one falls behind now and then.
const SNAPSHOTS_PER_KEYFRAME: u32 = 10 * SNAPSHOTS_PER_SECOND;
/// The report counts all of a keyframe under this tag.
const KEYFRAME_TAG: u16 = 0;

#[derive(Debug, Clone, clap::Args)]
pub struct WireArgs {
    /// How much play to record.
    #[arg(long, value_name = "S", default_value_t = 60)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=3600))]
    seconds: u32,
}

/// Times are medians.
#[derive(Debug, Serialize)]
pub struct WireReport {
    /// This is the mean. Snapshots also hold enemies just outside the view, which are not counted.
    enemies_in_view: f64,
    /// This counts the kinds that were seen, bosses included. An elite counts as its kind.
    enemy_kinds: usize,
    deaths_per_second: f64,
    keyframes: u32,
    /// This spreads all bytes of all messages over each enemy in view in each snapshot.
    bits_per_enemy: f64,
    /// This splits those bits by the tag of their section, with all of every keyframe under 0.
    bits_by_section: BTreeMap<u16, f64>,
    plain_bits_per_enemy: f64,
    kilobytes_per_second: f64,
    max_error_px: f64,
    /// Encoding runs from the match to the message, and includes picking out the view.
    encode_us: f64,
    decode_us: f64,
    /// This is the crowd step of the whole match, scaled to as many enemies as are in view.
    crowd_step_us: f64,
}

pub fn run(args: &WireArgs) -> anyhow::Result<WireReport> {
    let mut bench = WireBench::settled()?;
    for number in 1..=args.seconds * SNAPSHOTS_PER_SECOND {
        bench.measure_snapshot(number)?;
    }
    Ok(bench.totals.report(args.seconds))
}

struct WireBench {
    bench_match: BenchMatch,
    /// The crowd step is timed on this copy, so that it does not disturb the match.
    crowd_copy: BenchMatch,
    setup: Setup,
    encoder: Encoder,
    decoder: Decoder,
    totals: Totals,
}

impl WireBench {
    fn settled() -> anyhow::Result<Self> {
        let bench_match = settled_match()?;
        Ok(Self {
            encoder: Encoder::new(0, take_snapshot(&bench_match, &[])),
            decoder: Decoder::default(),
            setup: bench_match.game().setup(),
            bench_match,
            crowd_copy: new_match()?,
            totals: Totals::default(),
        })
    }

    /// Plays on to the snapshot with this number, counted from 1, and sends it there and back.
    fn measure_snapshot(&mut self, number: u32) -> anyhow::Result<()> {
        let is_keyframe = (number - 1).is_multiple_of(SNAPSHOTS_PER_KEYFRAME);
        if is_keyframe {
            self.totals.keyframes += 1;
            // All are staged at first, and then again those that fell before they came into view.
            let seen = &self.totals.kinds_seen;
            self.bench_match
                .stage_set_pieces(|kind| !seen.contains(kind));
        }
        let events = play_to_next_snapshot(&mut self.bench_match);

        let message = self.time_encoding(number, &events, is_keyframe);
        let received = self.time_decoding(&message, is_keyframe)?;
        ensure!(
            take_snapshot(&self.bench_match, &events).is_shown_by(&received),
            "Another snapshot came out than went in."
        );

        let in_view: Vec<_> = enemies_in_view(&self.bench_match).collect();
        for &(id, at) in &in_view {
            self.check_enemy(id, at, &received)?;
        }
        self.totals.bytes += message.len();
        self.totals.plain_bytes += wire::encode(&received).len();
        self.totals.enemies_in_view += in_view.len();
        self.totals.deaths += received.effects.deaths.len();

        self.time_crowd_step(in_view.len());
        Ok(())
    }

    fn time_encoding(&mut self, number: u32, events: &[Event], is_keyframe: bool) -> Vec<u8> {
        self.totals.encode_ms.time(|| {
            let snapshot = take_snapshot(&self.bench_match, events);
            let forces = self.bench_match.game().forces(events);
            self.encoder.advance(number, snapshot, forces);
            let frame = if is_keyframe {
                self.encoder.keyframe()
            } else {
                self.encoder.delta()
            };
            wire::encode(&ServerMessage::Game(Payload::of(&frame)))
        })
    }

    fn time_decoding(&mut self, message: &[u8], is_keyframe: bool) -> anyhow::Result<Snapshot> {
        self.totals.decode_ms.time(|| {
            let ServerMessage::Game(payload) = wire::decode(message)? else {
                bail!("Another message came out than went in.");
            };
            let frame: Frame = payload.read()?;
            for section in &frame.sections {
                let tag = if is_keyframe {
                    KEYFRAME_TAG
                } else {
                    section.tag
                };
                *self.totals.bytes_by_section.entry(tag).or_default() += section.bytes.len();
            }
            Ok(self.decoder.decode(&frame)?)
        })
    }

    /// Checks that an enemy in view was received, and notes its kind and how far off it is.
    fn check_enemy(&mut self, id: u32, exact: Point, received: &Snapshot) -> anyhow::Result<()> {
        let Ok(index) = received.enemies.binary_search_by_key(&id, |enemy| enemy.id) else {
            bail!("An enemy in view was not sent.");
        };
        let enemy = &received.enemies[index];

        let error_squared = (enemy.at - exact).length_squared();
        self.totals.worst_error_squared = self.totals.worst_error_squared.max(error_squared);

        let kind = &self.setup.enemy_kinds[usize::from(enemy.kind)].label.id;
        if !self.totals.kinds_seen.contains(kind) {
            self.totals.kinds_seen.insert(kind.clone());
        }
        Ok(())
    }

    fn time_crowd_step(&mut self, in_view: usize) {
        self.crowd_copy.copy_crowd(&self.bench_match);
        let mut whole_ms = Samples::default();
        whole_ms.time(|| self.crowd_copy.step_crowd());

        let in_match = self.bench_match.enemies().count();
        let scaled_ms = whole_ms.median() * in_view as f64 / in_match as f64;
        self.totals.crowd_step_ms.add(scaled_ms);
    }
}

/// These are taken over all of the measured snapshots.
#[derive(Default)]
struct Totals {
    bytes: usize,
    bytes_by_section: BTreeMap<u16, usize>,
    /// The snapshots would take this many bytes without the codec.
    plain_bytes: usize,
    enemies_in_view: usize,
    kinds_seen: HashSet<String>,
    deaths: usize,
    keyframes: u32,
    worst_error_squared: i64,
    encode_ms: Samples,
    decode_ms: Samples,
    crowd_step_ms: Samples,
}

impl Totals {
    fn report(&self, seconds: u32) -> WireReport {
        let snapshots = f64::from(seconds * SNAPSHOTS_PER_SECOND);
        let seconds = f64::from(seconds);
        let enemies = self.enemies_in_view as f64;

        let mut bits_by_section = BTreeMap::new();
        for (&tag, &bytes) in &self.bytes_by_section {
            let hundredths_of_bits = bytes as f64 * 800.0 / enemies;
            bits_by_section.insert(tag, hundredths_of_bits.round() / 100.0);
        }

        WireReport {
            enemies_in_view: enemies / snapshots,
            enemy_kinds: self.kinds_seen.len(),
            deaths_per_second: self.deaths as f64 / seconds,
            keyframes: self.keyframes,
            bits_per_enemy: self.bytes as f64 * 8.0 / enemies,
            bits_by_section,
            plain_bits_per_enemy: self.plain_bytes as f64 * 8.0 / enemies,
            kilobytes_per_second: self.bytes as f64 / 1000.0 / seconds,
            max_error_px: (self.worst_error_squared as f64).sqrt() / f64::from(PIXEL),
            encode_us: self.encode_ms.median() * 1000.0,
            decode_us: self.decode_ms.median() * 1000.0,
            crowd_step_us: self.crowd_step_ms.median() * 1000.0,
        }
    }
}
