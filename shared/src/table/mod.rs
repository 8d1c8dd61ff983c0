//! This module says what all turn-based games have in common.
//!
//! A new one implements [`Table`], and the server's one table runner gives it seats, bots, timers,
//! spectators and saves.

pub mod messages;
mod view;

use std::fmt::Debug;
use std::ops::RangeInclusive;
use std::time::Duration;

use rand::Rng;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::games::{GameKind, Opening, Seat};
use crate::protocol::{Choices, Label, RoomOption, Tagged};
use crate::saving::UnsoundSave;
pub use view::TableView;

/// This says why an action is not allowed, in words for the player.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Illegal(pub &'static str);

impl Illegal {
    pub(crate) const NOT_YOUR_TURN: Self = Self("It is not your turn.");
    pub(crate) const GAME_OVER: Self = Self("The game is over.");
}

/// A finish says how a game ended.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Finish {
    /// Each seat has one score.
    pub scores: Vec<u32>,
    /// Several seats may share the win, and the list is empty if nobody won.
    pub winners: Vec<Seat>,
    pub detail: String,
}

impl Finish {
    /// Gives the win to the highest score, if anyone has scored.
    pub(crate) fn by_highest(scores: Vec<u32>, detail: String) -> Self {
        let highest = scores.iter().copied().max().unwrap_or(0);
        let mut winners = Vec::new();
        for (seat, &score) in Seat::all().zip(&scores) {
            if score > 0 && score == highest {
                winners.push(seat);
            }
        }
        Self {
            scores,
            winners,
            detail,
        }
    }
}

/// A type that implements this has the rules of a turn-based game, and holds one game's state.
pub trait Table: Sized + Send + 'static {
    const GAME: GameKind;
    const SEATS: RangeInclusive<usize>;
    /// A game in which no bot stands in has this made for a player who has walked away from it.
    const RESIGNATION: Option<Self::Action> = None;

    type Action: Tagged + Copy + PartialEq + Debug + Send;
    /// A view is what one viewer may know. It is all that a client or a bot is ever given.
    type View: TableView;
    /// An event is something that happened. Everyone is told, so it holds nothing secret.
    type Event: Tagged + Clone + Send;
    type Bot: Bot<Self>;
    /// This is a stored format. `survivor::SavedMatch` says what that asks of it.
    type Saved: Serialize + DeserializeOwned + Send + 'static;

    /// Returns what the owner can choose, given what has been chosen so far.
    fn options(chosen: Choices<'_>) -> Vec<RoomOption>;

    /// Checks what was typed for an option that takes any text. The error is for the owner.
    fn check_typed(_option: &str, _text: &str) -> Result<(), String> {
        Ok(())
    }

    fn start(chosen: Choices<'_>, opening: Opening, emit: &mut impl FnMut(Self::Event)) -> Self;

    /// Carries out an action, and gives `emit` each event that comes of it.
    ///
    /// An illegal action changes nothing and emits nothing.
    fn act(
        &mut self,
        seat: Seat,
        action: Self::Action,
        emit: &mut impl FnMut(Self::Event),
    ) -> Result<(), Illegal>;

    /// Returns whether an action is made beside the turn. Such a one neither answers a state nor
    /// outdates one.
    fn is_aside(_action: Self::Action) -> bool {
        false
    }

    /// Returns the seat that play cannot go on without.
    fn waiting_for(&self) -> Option<Seat>;

    /// Returns how long it is until something happens by itself.
    fn deadline(&self) -> Option<Duration> {
        None
    }

    /// Lets time pass, and does what its deadline brings.
    fn elapse(&mut self, _time: Duration, _emit: &mut impl FnMut(Self::Event)) {}

    /// Draws again, from `seed`, all that chance has settled but that only the seats in `secret`
    /// or nobody could know. Playing on then gives nothing away about the game as it was.
    fn deal_afresh(&mut self, secret: &[Seat], seed: u64);

    /// Returns what a seat may know, or for `None` what a spectator may.
    fn view(&self, viewer: Option<Seat>) -> Self::View;

    /// Returns a line for the log, as the seat whose name begins it and the rest of its text.
    fn describe<'a>(
        event: &Self::Event,
        name_of: impl Fn(Seat) -> &'a str,
    ) -> (Option<Seat>, String);

    /// Returns how long people need to see an event. Bots and timers wait for that.
    fn showing_time(event: &Self::Event) -> Duration;

    fn seats(&self) -> usize;

    /// Returns how far the game has come, such as "Hand 3".
    fn progress(&self) -> String;

    /// Returns a word or two for why the game was begun as one that is not rated, if it was.
    fn why_unranked(&self) -> Option<&'static str> {
        None
    }

    /// Adds a seat after the last, if this is a moment at which someone can join. Returns whether
    /// it has.
    fn add_seat(&mut self) -> bool {
        false
    }

    /// Gives `add` what an event adds to the figures that the results show, each under its name.
    fn count_figures(event: &Self::Event, add: &mut impl FnMut(Seat, &'static str, u32));

    /// Returns `None` while the game goes on.
    fn finish(&self) -> Option<Finish>;

    fn save(&self) -> Self::Saved;

    fn load(saved: Self::Saved) -> Result<Self, UnsoundSave>;
}

/// Each game has a type that lists its kinds of bot.
pub trait Bot<T: Table>: Copy + Send + 'static {
    /// The weakest comes first.
    const ALL: &'static [Self];
    /// This one plays for someone who is away, if the game lets any.
    const STAND_IN: Option<Self>;

    fn label(self) -> Label;

    /// Returns what the bot counts as in the ratings of those who play it. A newcomer has 1,200.
    fn rating(self) -> u32;

    /// Returns the bot's action, or `None` if it has nothing to do just now.
    fn choose(self, view: &T::View, rng: &mut impl Rng) -> Option<T::Action>;

    /// Returns how long a bot that searches may take over its turn. It is then asked to
    /// [`Self::think`].
    fn time_to_think(self, _view: &T::View) -> Option<Duration> {
        None
    }

    /// Does what [`Self::choose`] does, but on a thread of its own, and until it `must_stop`.
    fn think(
        self,
        view: &T::View,
        rng: &mut impl Rng,
        _must_stop: &dyn Fn() -> bool,
    ) -> Option<T::Action> {
        self.choose(view, rng)
    }

    fn from_id(id: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|bot| bot.label().id == id)
    }
}
