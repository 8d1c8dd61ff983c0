//! These two traits are all that a room knows of the game in it.
//!
//! A [`GameDefinition`] is a kind of game that can be set up, and it starts or loads a [`Game`].

mod catalog;
mod seating;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use hordehall_shared::games::{Counts, GameKind, Opening, Seat};
use hordehall_shared::names::PlayerName;
use hordehall_shared::protocol::{
    Choices, Journal, Label, MapCard, Outcome, Payload, Refusal, Report, Role, RoomOption,
};
use tokio::time::Instant;

use crate::ids::ConnectionId;
use crate::members::Member;
use crate::ratings::RatedGame;
use crate::seats::Seats;
use crate::shares::Share;
use crate::store::{Capture, Damage, Progress, Save, Score};
pub use catalog::GameCatalog;
pub(crate) use seating::{Seating, Stakes};

/// This is a kind of game. It owns whatever content its games are played with.
pub(crate) trait GameDefinition: Send + Sync {
    fn kind(&self) -> GameKind;

    fn seat_range(&self) -> RangeInclusive<usize>;

    /// Returns the kinds of bot that the owner can seat.
    fn bots(&self) -> Vec<Label>;

    /// Returns the kind that a bot gets which comes along from another game, as the `nth` to do so.
    fn usual_bot(&self, nth: usize) -> Option<Label>;

    /// Returns the weakest kind of bot, if they differ in strength. Such a bot stays the weakest in
    /// the next game.
    fn easiest_bot(&self) -> Option<Label> {
        None
    }

    /// Returns what a player can choose to be.
    fn roles(&self) -> Vec<Role> {
        Vec::new()
    }

    /// Returns a preview of each map that the game's options offer.
    fn map_cards(&self) -> Vec<MapCard> {
        Vec::new()
    }

    fn pause_rule(&self) -> PauseRule;

    /// Returns what the owner can choose, given what is `chosen` so far. Each option is set to its
    /// default.
    fn options(&self, chosen: Choices<'_>) -> Vec<RoomOption>;

    /// Checks what was typed for an option that takes any text. The error is for the owner.
    fn check_typed(&self, _option: &str, _text: &str) -> Result<(), String> {
        Ok(())
    }

    /// Refuses a member whose client is too old to show the game.
    fn check_client(&self, _member: &Member) -> Result<(), Refusal> {
        Ok(())
    }

    /// Refuses a choice that none of those who are seated has unlocked.
    fn check_unlocked(&self, _chosen: Choices<'_>, _seats: Seats<'_>) -> Result<(), Refusal> {
        Ok(())
    }

    /// Reads a player's counts as quests and a collection, if the game has those.
    fn journal(&self, _counts: &Counts) -> Option<Journal> {
        None
    }

    /// Returns the name that a stored leaderboard is shown under. Its text differs from the stored
    /// one only if the board is of an earlier season.
    fn shown_board(&self, stored: &Label) -> Label {
        stored.clone()
    }

    fn start(&self, chosen: Choices<'_>, opening: Opening) -> Result<Box<dyn Game>, Refusal>;

    fn load(&self, save: &Save) -> Result<Box<dyn Game>, Damage>;
}

/// This is a game that has begun. It talks to its viewers itself, through their outboxes.
pub(crate) trait Game: Send {
    fn seat_count(&self) -> usize;

    fn seating(&self) -> Seating;

    /// Catches up with who is in the room and who sits where, after any change to that.
    fn seats_changed(&mut self, seats: Seats<'_>);

    /// Returns whether there is a point in playing on with those who are present.
    fn can_go_on(&self) -> bool;

    /// Returns whether so little has been played in a seat that it need not be kept.
    fn is_visit(&self, _seat: Seat) -> bool {
        false
    }

    /// Returns the seat whose time is being used up, with no bot to stand in for its player.
    fn seat_on_the_clock(&self) -> Option<Seat> {
        None
    }

    /// Returns the seat of the person whom the others are waiting for.
    fn awaited_seat(&self) -> Option<Seat> {
        None
    }

    /// Adds a seat to a game whose seats are fixed, if this is a moment at which someone can join.
    fn add_seat(&mut self) -> bool {
        false
    }

    /// Tells the game that a person is about to take a seat from a bot of this kind.
    fn take_over(&mut self, _seat: Seat, _bot: &str) {}

    /// Tells the game that the player in a seat is breaking it off.
    fn break_off(&mut self, _by: Seat) {}

    /// Makes this a game of its own, as it has been loaded from a slot and the original may go on.
    fn become_copy(&mut self) {}

    /// Tells the game that a seat is about to be taken from its player, who is kicked or away.
    fn oust(&mut self, _seat: Seat) {}

    /// Tells the game that a seat's player has been cut off, and is expected back until then.
    fn expect_back(&mut self, _seat: Seat, _until: Instant) {}

    /// Returns whether someone has left a ranked game, or been put out of it, and is not back.
    fn has_lost_a_player(&self) -> bool {
        false
    }

    /// Ends a ranked game at once, as nobody is going to finish it.
    fn abandon(&mut self) {}

    /// Returns whether a player who sends this has done something in the game.
    fn is_play(&self, payload: &Payload) -> bool;

    /// Handles a member's message. One with a tag that the game does not know is passed over.
    fn receive(
        &mut self,
        from: ConnectionId,
        payload: &Payload,
        game_time: GameTime,
    ) -> Result<(), Refusal>;

    /// Does whatever is due, and says when to call again if nothing else happens first.
    fn advance(&mut self, game_time: GameTime, share: &mut Share) -> Option<Wakeup>;

    fn progress(&self) -> Progress;

    /// Returns the level of [`Self::progress`]. The room asks after every step.
    fn level(&self) -> Cow<'_, str> {
        self.progress().level.into()
    }

    /// Returns `None` until the game is over.
    fn outcome(&self, seats: Seats<'_>) -> Option<Outcome>;

    /// Returns what the results say of each seat of a finished game, beyond its standing.
    fn reports(&self) -> Vec<Report>;

    /// Returns what a list of saves shows of the game, which is no more than a spectator sees.
    fn picture(&self) -> Payload;

    /// Returns what the store should keep of a finished game, if it counts for anything.
    fn result(&self, outcome: &Outcome, seats: Seats<'_>) -> Option<GameResult>;

    /// Copies the game for a save.
    fn capture(&self) -> Capture;

    fn save_schedule(&self) -> SaveSchedule;

    /// Tells a game that is saved after [every move](SaveSchedule::EveryMove) that the store has
    /// this revision, or has failed to take it.
    fn revision_stored(&mut self, _revision: u64) {}
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum PauseRule {
    /// The owner pauses and resumes for everyone.
    ByOwner,
    /// It takes two players to pause, unless there is only one, and any player may resume.
    ByConsent,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct GameTime {
    pub now: Instant,
    /// While this is false, the game stands still but is still shown.
    pub playing: bool,
}

/// This says when a game next wants to be advanced.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Wakeup {
    /// The next steps are so soon that members' messages may as well wait for them.
    Step(Instant),
    /// Something is due then. Messages that come sooner are handled at once.
    Deadline(Instant),
}

impl Wakeup {
    pub(crate) fn at(self) -> Instant {
        match self {
            Self::Step(at) | Self::Deadline(at) => at,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum SaveSchedule {
    /// The game is saved now and then, by the clock.
    Periodic,
    /// The revision rises with each move, and nobody is shown one that the store does not have.
    EveryMove { revision: u64 },
}

impl SaveSchedule {
    pub(crate) fn revision(self) -> Option<u64> {
        match self {
            Self::Periodic => None,
            Self::EveryMove { revision } => Some(revision),
        }
    }
}

pub(crate) enum GameResult {
    /// The score goes on its leaderboard, and each person is credited with their feats.
    Score {
        score: Score,
        feats: Vec<(PlayerName, BTreeMap<String, u64>)>,
    },
    /// The players' ratings move.
    Rated(RatedGame),
}
