//! A summary says who played a replay's game, and how it ended.

use hordehall_shared::protocol::{Outcome, Phase};

use super::player::Player;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Summary {
    /// These are in the order of their seats, with the bots.
    pub players: Vec<String>,
    /// This is the team's. A table has none.
    pub score: Option<u64>,
    /// This is `None` if the game had not ended.
    pub outcome: Option<Outcome>,
}

impl Summary {
    /// Returns how things stand where the player is.
    pub fn of(player: &Player) -> Self {
        let state = player.state();
        let seats = state.room.iter().flat_map(|room| &room.seats);
        let snapshot = state.survivor.as_ref().and_then(|feed| feed.latest());
        let outcome = match state.phase() {
            Some(Phase::Finished(outcome)) => Some(outcome.clone()),
            _ => None,
        };
        Self {
            players: seats.filter_map(|seat| seat.holder.clone()).collect(),
            score: snapshot.map(|snapshot| snapshot.score()),
            outcome,
        }
    }
}
