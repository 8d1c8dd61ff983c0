//! This benchmark plays a saved match on, with an autopilot in every seat, and times each part of
//! its steps and snapshots.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::ensure;
use hordehall_shared::games::Seat;
use hordehall_shared::protocol::Payload;
use hordehall_shared::survivor::snapshot::{Pulse, Receipt};
use hordehall_shared::survivor::time::{STEPS_PER_SECOND, STEPS_PER_SNAPSHOT};
use hordehall_shared::survivor::{Aim, Camera, MAX_HEROES, Match, Part, Processor, Studio};
use serde::Serialize;

use super::slot::read_match;
use crate::samples::Samples;

const MAX_SECONDS: i64 = 3600;

#[derive(Debug, Clone, clap::Args)]
pub struct MatchArgs {
    /// A Survivor slot that `hordehall-server saves export` wrote.
    #[arg(value_name = "FILE.hhslot")]
    file: PathBuf,
    /// How many seconds of play to measure, unless the match ends first.
    #[arg(long, value_name = "S", default_value_t = 20)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=MAX_SECONDS))]
    seconds: u32,
    /// How many seconds to play before that.
    #[arg(long, value_name = "S", default_value_t = 0)]
    #[arg(value_parser = clap::value_parser!(u32).range(..=MAX_SECONDS))]
    after: u32,
    /// How many of the heroes get snapshots [default: each that no bot was playing].
    #[arg(long, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u8).range(..=MAX_HEROES as i64))]
    cameras: Option<u8>,
    /// How many threads share the horde and the snapshots.
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=Processor::MAX_THREADS as i64))]
    threads: u8,
    /// Use only the vector instructions that every processor of this kind has.
    #[arg(long)]
    narrow: bool,
}

/// Figures are means over the measured steps unless their name says otherwise.
#[derive(Debug, Serialize)]
pub struct MatchReport {
    steps: usize,
    heroes: usize,
    cameras: usize,
    enemies: f64,
    most_enemies: usize,
    /// This is in the first hero's view.
    enemies_in_view: f64,
    /// A step's time includes its snapshots.
    step_ms: f64,
    step_p99_ms: f64,
    /// These add up to `step_ms`.
    parts_ms: BTreeMap<&'static str, f64>,
    kilobytes_per_second: f64,
    /// This is of the state at the end, which no option but the length changes.
    checksum: String,
}

pub fn run(args: &MatchArgs) -> anyhow::Result<MatchReport> {
    let mut bench = MatchBench::new(read_match(&args.file)?, args);
    let saved_at = bench.game.tick();
    for _ in 0..args.after * STEPS_PER_SECOND {
        bench.game.step(&[]);
    }
    ensure!(
        bench.game.verdict().is_none(),
        "The match is over {} seconds after its save, so there is nothing to measure.",
        bench.game.tick().since(saved_at) / STEPS_PER_SECOND
    );

    for _ in 0..args.seconds * STEPS_PER_SECOND {
        bench.measure_step();
        if bench.game.verdict().is_some() {
            break;
        }
    }
    bench.report()
}

struct MatchBench {
    game: Match,
    studio: Studio,
    cameras: Vec<Camera>,
    payload: Payload,
    laps: Laps,
    step_ms: Samples,
    enemies: Samples,
    enemies_in_view: Samples,
    bytes: usize,
}

impl MatchBench {
    fn new(mut game: Match, args: &MatchArgs) -> Self {
        let mut people = 0;
        for seat in Seat::all().take(game.hero_count()) {
            people += usize::from(!game.is_on_autopilot(seat));
            game.set_present(seat, true);
            game.set_autopilot(seat, true);
        }
        let cameras = args.cameras.map_or(people, usize::from);
        let cameras = (0..cameras.min(game.hero_count())).map(|_| Camera::default());

        let mut processor = Processor::default().with_threads(args.threads.into());
        if args.narrow {
            processor = processor.with_narrowest_vectors();
        }
        game.run_on(processor);

        Self {
            game,
            studio: Studio::default(),
            cameras: cameras.collect(),
            payload: Payload::default(),
            laps: Laps::new(),
            step_ms: Samples::default(),
            enemies: Samples::default(),
            enemies_in_view: Samples::default(),
            bytes: 0,
        }
    }

    fn measure_step(&mut self) {
        let began = Instant::now();
        self.laps.last_ended = began;
        self.game
            .step_in_parts(&[], &mut |part| self.laps.end(name_of(part)));
        self.studio.note(self.game.events());
        if self.game.tick().0.is_multiple_of(STEPS_PER_SNAPSHOT) {
            self.publish();
        }
        self.laps.end("snapshots");
        self.step_ms.add(milliseconds(self.laps.last_ended - began));

        self.enemies.add(self.game.enemy_count() as f64);
        let in_view = self.game.enemies_in_view(Seat(0));
        self.enemies_in_view.add(in_view as f64);
    }

    /// Does what a room does, up to the bytes that it hands to the sockets.
    fn publish(&mut self) {
        let receipt = Receipt {
            applied: self.game.tick().0,
            queued: 1,
        };
        let receipts = std::iter::repeat_n(receipt, self.game.hero_count());
        self.studio
            .begin_frame(&self.game, receipts, Pulse::default());
        for (hero, camera) in Seat::all().zip(&mut self.cameras) {
            let roaming = None;
            self.studio.aim(camera, Aim { hero, roaming });
        }
        self.studio.film(&self.game, self.cameras.iter_mut());
        for camera in &self.cameras {
            self.payload.write(self.studio.delta(camera));
            self.bytes += self.payload.bytes.len();
        }
    }

    fn report(self) -> anyhow::Result<MatchReport> {
        let steps = self.step_ms.count();
        let seconds = steps as f64 / f64::from(STEPS_PER_SECOND);
        let per_step = |(name, total)| (name, milliseconds(total) / steps as f64);

        let mut state = Vec::new();
        ciborium::into_writer(&self.game.save(), &mut state)?;
        Ok(MatchReport {
            steps,
            heroes: self.game.hero_count(),
            cameras: self.cameras.len(),
            enemies: self.enemies.mean(),
            most_enemies: self.enemies.percentile(100) as usize,
            enemies_in_view: self.enemies_in_view.mean(),
            step_ms: self.step_ms.mean(),
            step_p99_ms: self.step_ms.percentile(99),
            parts_ms: self.laps.totals.into_iter().map(per_step).collect(),
            kilobytes_per_second: self.bytes as f64 / 1000.0 / seconds,
            checksum: format!("{:08x}", crc32fast::hash(&state)),
        })
    }
}

/// This adds up the time of each part, where one begins as the last ends.
struct Laps {
    last_ended: Instant,
    totals: BTreeMap<&'static str, Duration>,
}

impl Laps {
    fn new() -> Self {
        Self {
            last_ended: Instant::now(),
            totals: BTreeMap::new(),
        }
    }

    fn end(&mut self, part: &'static str) {
        let now = Instant::now();
        *self.totals.entry(part).or_default() += now - self.last_ended;
        self.last_ended = now;
    }
}

fn name_of(part: Part) -> &'static str {
    match part {
        Part::Autopilots => "autopilots",
        Part::Heroes => "heroes",
        Part::Weapons => "weapons",
        Part::Deeds => "deeds",
        Part::Hits => "hits",
        Part::Crowd => "crowd",
        Part::Spawns => "spawns",
        Part::Sort => "sort",
        Part::Notables => "notables",
    }
}

fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1000.0
}
