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
    /// The fewest that any client got.
    pub snapshots: u64,
    /// Refusals, cuts and failed saves, in all rooms.
    pub errors: usize,
    /// This and the following are the first room's.
    pub room: String,
    pub first_tick: u64,
    pub last_tick: u64,
    pub score: u64,
    pub result: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub saved_tick: Option<u64>,
    pub by_room: Vec<RoomReport>,
}

#[derive(Debug, Clone, Default, Serialize)]
pub struct RoomReport {
    pub room: String,
    pub snapshots: u64,
    pub errors: usize,
    pub first_tick: u64,
    pub last_tick: u64,
    pub score: u64,
    /// `won` or `lost`, if the match ended.
    pub result: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub saved_tick: Option<u64>,
}

impl Report {
    pub(super) fn new(plan: &Plan, by_room: Vec<RoomReport>) -> Self {
        let RoomReport { room, first_tick, last_tick, score, result, saved_tick, .. } =
            by_room.first().cloned().unwrap_or_default();
        Self {
            players: plan.players,
            spectators: plan.spectators,
            rooms: by_room.len(),
            snapshots: by_room.iter().map(|room| room.snapshots).min().unwrap_or(0),
            errors: by_room.iter().map(|room| room.errors).sum(),
            room,
            first_tick,
            last_tick,
            score,
            result,
            saved_tick,
            by_room,
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for room in &self.by_room {
            write!(
                f,
                "Room {}: steps {} to {}, score {}",
                room.room, room.first_tick, room.last_tick, room.score
            )?;
            if let Some(result) = &room.result {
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
            self.players, self.spectators, self.snapshots, self.errors
        )
    }
}
