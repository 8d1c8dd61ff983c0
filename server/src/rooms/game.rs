//! What a room asks of the game in it.

use hordehall_shared::protocol::{Outcome, Payload, Refusal, RoomOption};
use tokio::time::Instant;

use super::Roster;
use crate::Pace;
use crate::connection::ConnectionId;
use crate::hall::Hall;
use crate::store::{Capture, Damage, Progress, Save};

/// A kind of game, before it has begun.
pub(crate) trait Rules: Sync {
    fn max_seats(&self) -> usize;

    /// What the owner can choose, each set to its default.
    fn options(&self, hall: &Hall) -> Vec<RoomOption>;

    fn start(&self, hall: &Hall, choices: Choices<'_>, roster: &Roster) -> Result<Box<dyn Game>, Refusal>;

    fn load(&self, save: &Save, pace: Pace) -> Result<Box<dyn Game>, Damage>;
}

/// A room's options as the owner has set them.
#[derive(Clone, Copy)]
pub(crate) struct Choices<'a>(pub &'a [RoomOption]);

impl Choices<'_> {
    pub(crate) fn get(&self, option: &str) -> &str {
        self.0.iter().find(|each| each.label.id == option).map_or("", |each| &each.chosen)
    }
}

/// A game that has begun. It talks to its viewers itself, through their outboxes.
pub(crate) trait Game: Send {
    fn seats(&self) -> usize;

    /// Catches up with who is in the room and who sits where, after any change to that.
    fn attend(&mut self, roster: &Roster);

    /// Whether there is a point in playing on with those who are present.
    fn can_go_on(&self) -> bool;

    /// A payload with a tag that the game does not know is passed over.
    fn receive(&mut self, from: ConnectionId, payload: &Payload) -> Result<(), Refusal>;

    /// Does whatever is due, and says when to call again if nothing else happens first.
    /// While not `playing`, the game stands still but is still shown.
    fn advance(&mut self, now: Instant, playing: bool) -> Option<Instant>;

    fn progress(&self) -> Progress;

    fn outcome(&self, roster: &Roster) -> Option<Outcome>;

    fn capture(&self) -> Capture;
}
