//! What a room asks of the game in it.

use std::ops::RangeInclusive;

use hordehall_shared::games::Opening;
use hordehall_shared::protocol::{
    BoardRow, Choices, Label, Outcome, Payload, Refusal, Role, RoomOption,
};
use serde::{Deserialize, Serialize};
use tokio::time::Instant;

use super::Roster;
use crate::Pace;
use crate::connection::ConnectionId;
use crate::hall::Hall;
use crate::ratings::RatedGame;
use crate::store::{Capture, Damage, Progress, Save};

/// A kind of game, before it has begun.
pub(crate) trait Rules: Sync {
    fn seats(&self) -> RangeInclusive<usize>;

    /// The kinds of bot that the owner can seat.
    fn bots(&self, hall: &Hall) -> Vec<Label>;

    /// What a player can choose to be.
    fn roles(&self, _: &Hall) -> Vec<Role> {
        Vec::new()
    }

    /// Whether the owner may pause other people's play. If not, any player may resume it.
    fn owner_may_pause(&self) -> bool;

    /// What the owner can choose, given what is `chosen` so far. Each is set to its default.
    fn options(&self, hall: &Hall, chosen: Choices<'_>) -> Vec<RoomOption>;

    /// Of an option that takes any text. The error is for the owner.
    fn check_typed(&self, _option: &str, _text: &str) -> Result<(), String> {
        Ok(())
    }

    fn start(
        &self,
        hall: &Hall,
        chosen: Choices<'_>,
        opening: Opening,
    ) -> Result<Box<dyn Game>, Refusal>;

    fn load(&self, save: &Save, pace: Pace) -> Result<Box<dyn Game>, Damage>;
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Moment {
    pub now: Instant,
    /// If not, the game stands still but is still shown.
    pub playing: bool,
}

/// Tells one game from every other, through all its saves.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct GameId(#[serde(with = "serde_bytes")] [u8; 16]);

impl GameId {
    pub(crate) fn random() -> Self {
        Self(rand::random())
    }

    pub(crate) fn hex(self) -> String {
        hex::encode(self.0)
    }
}

/// A game that has begun. It talks to its viewers itself, through their outboxes.
pub(crate) trait Game: Send {
    fn seats(&self) -> usize;

    /// Whether seats can be added now that it has begun.
    fn takes_latecomers(&self) -> bool {
        true
    }

    /// Whether the owner may give away the seat of someone who is absent.
    fn seats_may_be_given(&self) -> bool {
        true
    }

    /// Whether a player who is put out would lose a rated game by it.
    fn punishes_absence(&self) -> bool {
        false
    }

    /// For a game with hidden cards or dice. No two rooms may play the same one at once, or a
    /// save would be a way to look.
    fn secret_id(&self) -> Option<GameId> {
        None
    }

    /// Catches up with who is in the room and who sits where, after any change to that.
    fn attend(&mut self, roster: &Roster);

    /// Whether it is due again so soon that commands may as well wait for that.
    fn is_ticking(&self) -> bool {
        false
    }

    /// Whether there is a point in playing on with those who are present.
    fn can_go_on(&self) -> bool;

    /// A payload with a tag that the game does not know is passed over.
    fn receive(
        &mut self,
        from: ConnectionId,
        payload: &Payload,
        moment: Moment,
    ) -> Result<(), Refusal>;

    /// Does whatever is due, and says when to call again if nothing else happens first.
    fn advance(&mut self, moment: Moment) -> Option<Instant>;

    fn progress(&self) -> Progress;

    fn outcome(&self, roster: &Roster) -> Option<Outcome>;

    /// Its mode and its row, if this outcome belongs on a leaderboard.
    fn record(&self, _: &Outcome) -> Option<(Label, BoardRow)> {
        None
    }

    /// Who came where, if it is over and counts for ratings.
    fn rated(&self, _: &Roster) -> Option<RatedGame> {
        None
    }

    fn capture(&self) -> Capture;

    /// For a game that is saved after each move, and not by the clock: a number that rises with each.
    fn revision(&self) -> Option<u64> {
        None
    }

    /// The store has this revision, or has failed to take it. Nobody is shown a later one.
    fn stored(&mut self, _revision: u64) {}
}
