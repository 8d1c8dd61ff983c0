//! What a swarm saw. The field names are a promise to people's scripts.

use std::fmt;

use serde::Serialize;

use super::Plan;

#[derive(Debug, Serialize)]
pub struct Report {
    /// In each room.
    pub players: u8,
    pub spectators: u16,
    pub rooms: usize,
    /// The first room's report, but with its counts taken over all rooms.
    #[serde(flatten)]
    pub overall: RoomReport,
    pub by_room: Vec<RoomReport>,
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
    #[serde(skip_serializing_if = "Option::is_none")]
    pub saved_tick: Option<u64>,
    /// The fewest that any client got.
    pub snapshots: u64,
    /// Refusals, cuts and failed saves.
    pub errors: usize,
    pub games_finished: u64,
}

impl Report {
    pub(super) fn new(plan: &Plan, by_room: Vec<RoomReport>) -> Self {
        let overall = RoomReport {
            snapshots: by_room.iter().map(|room| room.snapshots).min().unwrap_or(0),
            errors: by_room.iter().map(|room| room.errors).sum(),
            games_finished: by_room.iter().map(|room| room.games_finished).sum(),
            ..by_room.first().cloned().unwrap_or_default()
        };
        Self { players: plan.players, spectators: plan.spectators, rooms: by_room.len(), overall, by_room }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for room in &self.by_room {
            write!(f, "Room {}: ", room.room)?;
            match room.score {
                Some(score) => write!(f, "steps {} to {}, score {score}", room.first_tick, room.last_tick)?,
                None => write!(f, "games of {} finished: {}", room.game, room.games_finished)?,
            }
            if let (Some(result), Some(_)) = (&room.result, room.score) {
                write!(f, ", {result}")?;
            }
            if let Some(tick) = room.saved_tick {
                write!(f, ", saved at step {tick}")?;
            }
            writeln!(f)?;
        }
        write!(
            f,
            "Players per room: {}. Spectators per room: {}. Fewest snapshots: {}. Errors: {}.",
            self.players, self.spectators, self.overall.snapshots, self.overall.errors
        )
    }
}
