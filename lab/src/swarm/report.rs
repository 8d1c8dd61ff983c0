//! What a swarm saw. The field names are a promise to people's scripts.

use std::fmt;
use std::time::Duration;

use hordehall_shared::protocol::Vitals;
use hordehall_shared::survivor::snapshot::Pulse;
use serde::Serialize;

use super::Plan;
use crate::bench::Samples;

#[derive(Debug, Serialize)]
pub struct Report {
    /// In each room.
    pub players: u8,
    pub spectators: u16,
    pub rooms: usize,
    /// The first room's report, but with its counts taken over all rooms.
    #[serde(flatten)]
    pub overall: RoomReport,
    /// Of survivor matches.
    pub timing: Option<Timing>,
    pub server: Option<ServerLoad>,
    pub by_room: Vec<RoomReport>,
}

#[derive(Debug, Serialize)]
pub struct Timing {
    pub on_time_percent: f64,
    pub worst_room_on_time_percent: f64,
    /// On average, at the end.
    pub enemies_per_room: f64,
    /// From being taken to being decoded. It needs both ends' clocks to agree.
    pub snapshot_age_ms: f64,
    pub snapshot_age_p99_ms: f64,
}

impl Timing {
    fn new(rooms: &[RoomReport]) -> Option<Self> {
        let pulses: Vec<Pulse> = rooms.iter().filter_map(|room| room.pulse).collect();
        let on_time = |pulses: &[Pulse]| {
            let sum =
                |count: fn(&Pulse) -> u32| pulses.iter().map(count).map(f64::from).sum::<f64>();
            100.0 - 100.0 * sum(|pulse| pulse.late_steps) / sum(|pulse| pulse.steps).max(1.0)
        };
        let ages: Samples = rooms
            .iter()
            .flat_map(|room| room.ages_ms.iter().copied())
            .collect();
        Some(Self {
            worst_room_on_time_percent: pulses.chunks(1).map(on_time).min_by(f64::total_cmp)?,
            on_time_percent: on_time(&pulses),
            enemies_per_room: pulses
                .iter()
                .map(|pulse| f64::from(pulse.enemies))
                .sum::<f64>()
                / pulses.len() as f64,
            snapshot_age_ms: ages.median(),
            snapshot_age_p99_ms: ages.percentile(99),
        })
    }
}

#[derive(Debug, Serialize)]
pub struct ServerLoad {
    /// During play. 100 is one core.
    pub cpu_percent: f64,
    /// Resident, at the end.
    pub memory_mb: f64,
    /// All that the server has grown since before the swarm came, rooms included, over its clients.
    pub memory_per_connection_kb: f64,
}

impl ServerLoad {
    pub(super) fn new([empty, before, after]: [Vitals; 3], played: Duration) -> Self {
        let newcomers = after.connections.saturating_sub(empty.connections).max(1);
        Self {
            cpu_percent: after.cpu_ms.saturating_sub(before.cpu_ms) as f64
                / 10.0
                / played.as_secs_f64(),
            memory_mb: after.resident_bytes as f64 / 1e6,
            memory_per_connection_kb: after.resident_bytes.saturating_sub(empty.resident_bytes)
                as f64
                / 1e3
                / f64::from(newcomers),
        }
    }
}

#[derive(Debug, Clone, Default, Serialize)]
pub struct RoomReport {
    pub room: String,
    pub game: &'static str,
    pub first_tick: u64,
    pub last_tick: u64,
    /// The team's, in a survivor match.
    pub score: Option<u64>,
    /// Such as `won` or `lost`, if the game had ended.
    pub result: Option<String>,
    pub saved_tick: Option<u64>,
    /// The fewest that any client got.
    pub snapshots: u64,
    /// Refusals, cuts and failed saves.
    pub errors: usize,
    pub games_finished: u64,
    #[serde(skip)]
    pub(super) pulse: Option<Pulse>,
    #[serde(skip)]
    pub(super) ages_ms: Vec<f64>,
}

impl Report {
    pub(super) fn new(plan: &Plan, by_room: Vec<RoomReport>, server: Option<ServerLoad>) -> Self {
        let overall = RoomReport {
            snapshots: by_room.iter().map(|room| room.snapshots).min().unwrap_or(0),
            errors: by_room.iter().map(|room| room.errors).sum(),
            games_finished: by_room.iter().map(|room| room.games_finished).sum(),
            ..by_room.first().cloned().unwrap_or_default()
        };
        Self {
            players: plan.players,
            spectators: plan.spectators,
            rooms: by_room.len(),
            overall,
            timing: Timing::new(&by_room),
            server,
            by_room,
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for room in &self.by_room {
            write!(f, "Room {}: ", room.room)?;
            match room.score {
                Some(score) => write!(
                    f,
                    "steps {} to {}, score {score}",
                    room.first_tick, room.last_tick
                )?,
                None => write!(
                    f,
                    "games of {} finished: {}",
                    room.game, room.games_finished
                )?,
            }
            if let (Some(result), Some(_)) = (&room.result, room.score) {
                write!(f, ", {result}")?;
            }
            if let Some(tick) = room.saved_tick {
                write!(f, ", saved at step {tick}")?;
            }
            writeln!(f)?;
        }
        if let Some(timing) = &self.timing {
            writeln!(
                f,
                "Steps on time: {:.2}% (worst room {:.2}%). Enemies per room: {:.0}. Snapshot age: {} ms (99%: {} ms).",
                timing.on_time_percent,
                timing.worst_room_on_time_percent,
                timing.enemies_per_room,
                timing.snapshot_age_ms,
                timing.snapshot_age_p99_ms
            )?;
        }
        if let Some(ServerLoad {
            cpu_percent,
            memory_mb,
            memory_per_connection_kb,
        }) = self.server
        {
            writeln!(
                f,
                "Server: {cpu_percent:.0}% of a core, {memory_mb:.0} MB, {memory_per_connection_kb:.0} kB a connection."
            )?;
        }
        write!(
            f,
            "Players per room: {}. Spectators per room: {}. Fewest snapshots: {}. Errors: {}.",
            self.players, self.spectators, self.overall.snapshots, self.overall.errors
        )
    }
}
