//! This benchmark records the wire's match as a client sees it, and seeks about in the file.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, ensure};
use hordehall_link::replay::{Opening, Player, Reel, ReplayWriter, Sight};
use hordehall_shared::protocol::RoomView;
use hordehall_shared::survivor::snapshot::{Decoder, Encoder};
use hordehall_shared::survivor::time::STEPS_PER_SNAPSHOT;
use hordehall_shared::survivor::{self, BenchMatch};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::Serialize;

use super::full_screen::{
    SNAPSHOTS_PER_SECOND, enemies_in_view, play_to_next_snapshot, settled_match, take_snapshot,
};
use crate::samples::Samples;

const SEEKS: usize = 200;
const FRAME_MS: f64 = 1000.0 / 60.0;

#[derive(Debug, Clone, clap::Args)]
pub struct ReplayArgs {
    /// How much play to record.
    #[arg(long, value_name = "S", default_value_t = 1200)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=3600))]
    seconds: u32,
}

#[derive(Debug, Serialize)]
pub struct ReplayReport {
    /// This is the mean.
    enemies_in_view: f64,
    megabytes_per_minute: f64,
    /// This is all of the recorder's time, packing and writing included, as a share of the frames of
    /// a window at 60 Hz. It is spent on another thread than theirs.
    percent_of_a_frame: f64,
    /// Opening reads the whole file, to check it.
    open_ms: f64,
    seek_ms: f64,
    slowest_seek_ms: f64,
}

pub fn run(args: &ReplayArgs) -> anyhow::Result<ReplayReport> {
    let file = tempfile::NamedTempFile::new()?;
    let snapshots = args.seconds * SNAPSHOTS_PER_SECOND;
    let recorded = record(&mut settled_match()?, snapshots, file.path())?;

    let mut opening = Samples::default();
    let reel = opening.time(|| Reel::open_verified(file.path()))?;
    let seeks = seek_about(reel, &recorded.ticks)?;

    let frames = f64::from(snapshots * STEPS_PER_SNAPSHOT);
    let megabytes = file.path().metadata()?.len() as f64 / 1e6;
    Ok(ReplayReport {
        enemies_in_view: recorded.enemies_in_view as f64 / f64::from(snapshots),
        megabytes_per_minute: megabytes * 60.0 / f64::from(args.seconds),
        percent_of_a_frame: 100.0 * recorded.writing_ms.sum() / frames / FRAME_MS,
        open_ms: opening.median(),
        seek_ms: seeks.median(),
        slowest_seek_ms: seeks.percentile(100),
    })
}

#[derive(Default)]
struct Recorded {
    /// Each snapshot has its tick here.
    ticks: Vec<u32>,
    enemies_in_view: usize,
    writing_ms: Samples,
}

fn time_of(snapshot: usize) -> Duration {
    Duration::from_secs(snapshot as u64) / SNAPSHOTS_PER_SECOND
}

fn record(bench_match: &mut BenchMatch, snapshots: u32, path: &Path) -> anyhow::Result<Recorded> {
    let opening = Opening {
        game: survivor::GAME.into(),
        recorder: String::new(),
        began_at: 0,
    };
    let room = RoomView::playing(opening.game.clone(), Vec::new());
    let setup = Some(Arc::new(bench_match.game().setup()));
    let mut writer = ReplayWriter::create(path, opening, setup, &room)?;

    let mut encoder = Encoder::new(0, take_snapshot(bench_match, &[]));
    let mut decoder = Decoder::default();
    decoder.decode(&encoder.keyframe())?;

    let mut recorded = Recorded::default();
    for number in 1..=snapshots {
        let events = play_to_next_snapshot(bench_match);
        let forces = bench_match.game().forces(&events);
        encoder.advance(number, take_snapshot(bench_match, &events), forces);
        let seen = decoder.decode(&encoder.delta())?;

        let at = time_of(recorded.ticks.len());
        recorded.ticks.push(seen.status.tick.0);
        recorded.enemies_in_view += enemies_in_view(bench_match).count();
        let sight = Sight::Snapshot(Arc::new(seen));
        recorded.writing_ms.time(|| writer.add(at, sight))?;
    }
    recorded.writing_ms.time(|| writer.finish())?;
    Ok(recorded)
}

fn seek_about(reel: Reel, ticks: &[u32]) -> anyhow::Result<Samples> {
    let mut player = Player::new(Arc::new(reel), Duration::ZERO)?;
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut seeks = Samples::default();
    for _ in 0..SEEKS {
        let wanted = rng.random_range(0..ticks.len());
        seeks.time(|| player.seek(time_of(wanted)))?;

        let shown = player
            .state()
            .survivor
            .as_ref()
            .and_then(|feed| feed.latest());
        let tick = shown.context("A seek has shown nothing.")?.status.tick.0;
        ensure!(tick == ticks[wanted], "A seek has come to another moment.");
    }
    Ok(seeks)
}
