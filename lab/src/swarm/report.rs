//! This module reports what a swarm saw. Its fields' names are a promise to people's scripts.

use std::fmt;
use std::time::Duration;

use hordehall_shared::protocol::Vitals;
use hordehall_shared::survivor::snapshot::Pulse;
use serde::Serialize;

use super::args::SwarmArgs;
use crate::samples::Samples;

/// One percent of a core is this much processor time in each second.
const CPU_MS_PER_PERCENT: f64 = 10.0;
const BYTES_PER_KB: f64 = 1e3;
const BYTES_PER_MB: f64 = 1e6;

#[derive(Debug, Serialize)]
pub struct SwarmReport {
    /// Each room has this many players, and this many spectators.
    players: u8,
    spectators: u16,
    rooms: usize,
    /// This is the first room's report, but with its counts taken over all rooms.
    #[serde(flatten)]
    overall: RoomReport,
    /// Only survivor matches are timed.
    timing: Option<Timing>,
    server: Option<ServerLoad>,
    by_room: Vec<RoomReport>,
}

impl SwarmReport {
    pub(super) fn new(
        args: &SwarmArgs,
        by_room: Vec<RoomReport>,
        server: Option<ServerLoad>,
    ) -> Self {
        let overall = RoomReport {
            snapshots: by_room.iter().map(|room| room.snapshots).min().unwrap_or(0),
            relayed: by_room.iter().map(|room| room.relayed).sum(),
            errors: by_room.iter().map(|room| room.errors).sum(),
            games_finished: by_room.iter().map(|room| room.games_finished).sum(),
            ..by_room.first().cloned().unwrap_or_default()
        };
        Self {
            players: args.players,
            spectators: args.spectators,
            rooms: by_room.len(),
            overall,
            timing: Timing::new(&by_room),
            server,
            by_room,
        }
    }

    pub fn is_clean(&self) -> bool {
        self.overall.errors == 0
    }
}

impl fmt::Display for SwarmReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for room in &self.by_room {
            writeln!(f, "{room}")?;
        }
        if let Some(timing) = &self.timing {
            writeln!(f, "{timing}")?;
        }
        if let Some(server) = &self.server {
            writeln!(f, "{server}")?;
        }
        write!(
            f,
            "Players per room: {}. Spectators per room: {}. Fewest snapshots: {}. Errors: {}.",
            self.players, self.spectators, self.overall.snapshots, self.overall.errors
        )
    }
}

#[derive(Debug, Clone, Default, Serialize)]
pub(super) struct RoomReport {
    pub room: String,
    pub game: &'static str,
    pub first_tick: u64,
    pub last_tick: u64,
    /// This is the team's score in a survivor match. A table has none.
    pub score: Option<u64>,
    /// This is a word such as `won` or `lost`, if the game had ended.
    pub result: Option<String>,
    pub saved_tick: Option<u64>,
    /// This is the fewest that any client got.
    pub snapshots: u64,
    /// This many clients were going through a relay at the end.
    pub relayed: usize,
    /// Refusals, cut connections and failed saves all count.
    pub errors: usize,
    pub games_finished: u64,
    #[serde(skip)]
    pub pulse: Option<Pulse>,
    #[serde(skip)]
    pub snapshot_ages_ms: Vec<f64>,
}

impl fmt::Display for RoomReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Room {}: ", self.room)?;
        if let Some(score) = self.score {
            write!(f, "steps {} to {}", self.first_tick, self.last_tick)?;
            write!(f, ", score {score}")?;
            if let Some(result) = &self.result {
                write!(f, ", {result}")?;
            }
        } else {
            write!(
                f,
                "games of {} finished: {}",
                self.game, self.games_finished
            )?;
        }

        if let Some(tick) = self.saved_tick {
            write!(f, ", saved at step {tick}")?;
        }
        if self.relayed > 0 {
            write!(f, ", {} through a relay", self.relayed)?;
        }
        Ok(())
    }
}

#[derive(Debug, Serialize)]
struct Timing {
    on_time_percent: f64,
    worst_room_on_time_percent: f64,
    /// This is the mean at the end of play.
    enemies_per_room: f64,
    /// A snapshot ages from being taken to being decoded. That needs both ends' clocks to agree.
    snapshot_age_ms: f64,
    snapshot_age_p99_ms: f64,
}

impl Timing {
    /// Returns `None` unless some room played a survivor match.
    fn new(rooms: &[RoomReport]) -> Option<Self> {
        let pulses: Vec<Pulse> = rooms.iter().filter_map(|room| room.pulse).collect();
        let worst_room_on_time_percent = pulses
            .iter()
            .map(|pulse| on_time_percent(pulse.late_steps.into(), pulse.steps.into()))
            .min_by(f64::total_cmp)?;

        let mut steps = 0.0;
        let mut late_steps = 0.0;
        let mut enemies = 0.0;
        for pulse in &pulses {
            steps += f64::from(pulse.steps);
            late_steps += f64::from(pulse.late_steps);
            enemies += f64::from(pulse.enemies);
        }

        let ages: Samples = rooms
            .iter()
            .flat_map(|room| &room.snapshot_ages_ms)
            .copied()
            .collect();
        Some(Self {
            on_time_percent: on_time_percent(late_steps, steps),
            worst_room_on_time_percent,
            enemies_per_room: enemies / pulses.len() as f64,
            snapshot_age_ms: ages.median(),
            snapshot_age_p99_ms: ages.percentile(99),
        })
    }
}

fn on_time_percent(late_steps: f64, steps: f64) -> f64 {
    100.0 - 100.0 * late_steps / steps.max(1.0)
}

impl fmt::Display for Timing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "Steps on time: {:.2}% (worst room {:.2}%). ",
            self.on_time_percent, self.worst_room_on_time_percent
        )?;
        write!(f, "Enemies per room: {:.0}. ", self.enemies_per_room)?;
        write!(
            f,
            "Snapshot age: {} ms (99%: {} ms).",
            self.snapshot_age_ms, self.snapshot_age_p99_ms
        )
    }
}

pub(super) struct VitalsReadings {
    pub before_joining: Vitals,
    pub before_play: Vitals,
    pub after_play: Vitals,
}

#[derive(Debug, Serialize)]
pub(super) struct ServerLoad {
    /// This is measured during play, and 100 is one core.
    cpu_percent: f64,
    /// This is the resident memory at the end.
    memory_mb: f64,
    /// This is all that the server has grown since before the swarm came, rooms included, divided
    /// by the swarm's clients.
    memory_per_connection_kb: f64,
}

impl ServerLoad {
    pub(super) fn new(readings: &VitalsReadings, played: Duration) -> Self {
        let empty = &readings.before_joining;
        let end = &readings.after_play;
        let cpu_ms = end.cpu_ms.saturating_sub(readings.before_play.cpu_ms);
        let grown_bytes = end.resident_bytes.saturating_sub(empty.resident_bytes);
        // The connection that took the first reading counted itself.
        let others = empty.connections.saturating_sub(1);
        let newcomers = end.connections.saturating_sub(others).max(1);
        Self {
            cpu_percent: cpu_ms as f64 / CPU_MS_PER_PERCENT / played.as_secs_f64(),
            memory_mb: end.resident_bytes as f64 / BYTES_PER_MB,
            memory_per_connection_kb: grown_bytes as f64 / BYTES_PER_KB / f64::from(newcomers),
        }
    }
}

impl fmt::Display for ServerLoad {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "Server: {:.0}% of a core, {:.0} MB, {:.0} kB a connection.",
            self.cpu_percent, self.memory_mb, self.memory_per_connection_kb
        )
    }
}
