//! What all turn-based games have in common. A new one implements [`Table`], and the server's one
//! table runner gives it seats, bots, timers, spectators and saves.

pub mod messages;

use std::fmt::Debug;
use std::ops::RangeInclusive;
use std::time::Duration;

use rand::Rng;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::games::{GameKind, Opening, Seat};
use crate::protocol::{Choices, Label, RoomOption, Tagged};

/// Why an action is not allowed, in words for the player.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Illegal(pub &'static str);

impl Illegal {
    pub(crate) const NOT_YOUR_TURN: Self = Self("It is not your turn.");
    pub(crate) const GAME_OVER: Self = Self("The game is over.");
}

/// How a game ended.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Finish {
    /// By seat.
    pub scores: Vec<u32>,
    /// Several share the win. None means that nobody won.
    pub winners: Vec<Seat>,
    pub detail: String,
}

impl Finish {
    /// Won by the highest score, if anyone has scored.
    pub(crate) fn by_highest(scores: Vec<u32>, detail: String) -> Self {
        let top = scores.iter().copied().max().filter(|&top| top > 0);
        let winners = Seat::all()
            .zip(&scores)
            .filter(|&(_, &score)| Some(score) == top);
        Self {
            winners: winners.map(|(seat, _)| seat).collect(),
            scores,
            detail,
        }
    }
}

/// The rules of a turn-based game, and one game's state.
pub trait Table: Sized + Send + 'static {
    const GAME: GameKind;
    const SEATS: RangeInclusive<usize>;

    type Action: Tagged + Copy + PartialEq + Debug + Send;
    /// What one viewer may know. It is all that a client or a bot is ever given.
    type View: Tagged + Clone + Send;
    /// Something that happened. Everyone is told, so it holds nothing secret.
    type Event: Tagged + Clone + Send;
    type Bot: Bot<Self>;
    /// A stored format: see `survivor::SavedMatch` for what that asks of it.
    type Saved: Serialize + DeserializeOwned + Send + 'static;

    /// What the owner can choose, given what has been chosen so far.
    fn options(chosen: Choices<'_>) -> Vec<RoomOption>;

    /// Of an option that takes any text. The error is for the owner.
    fn check_typed(_option: &str, _text: &str) -> Result<(), String> {
        Ok(())
    }

    fn start(chosen: Choices<'_>, opening: Opening, tell: &mut impl FnMut(Self::Event)) -> Self;

    /// An illegal action changes nothing and tells nothing.
    fn act(
        &mut self,
        seat: Seat,
        action: Self::Action,
        tell: &mut impl FnMut(Self::Event),
    ) -> Result<(), Illegal>;

    /// Whether an action is made beside the turn. It neither answers a state nor outdates one.
    fn is_aside(_action: Self::Action) -> bool {
        false
    }

    /// The seat that play cannot go on without.
    fn waiting_for(&self) -> Option<Seat>;

    /// How long until something happens by itself.
    fn deadline(&self) -> Option<Duration> {
        None
    }

    /// Lets time pass, and does what its deadline brings.
    fn elapse(&mut self, _time: Duration, _tell: &mut impl FnMut(Self::Event)) {}

    /// `None` is a spectator.
    fn view(&self, viewer: Option<Seat>) -> Self::View;

    /// A line for a log: the seat whose name begins it, and the rest.
    fn describe<'a>(
        event: &Self::Event,
        name_of: impl Fn(Seat) -> &'a str,
    ) -> (Option<Seat>, String);

    /// How long people need to see an event. Bots and timers wait for that.
    fn showing_time(event: &Self::Event) -> Duration;

    fn seats(&self) -> usize;

    /// How far it has come, such as "Hand 3".
    fn progress(&self) -> String;

    /// Whether it began in a way that is fair to rate.
    fn is_ranked(&self) -> bool {
        true
    }

    fn finish(&self) -> Option<Finish>;

    fn save(&self) -> Self::Saved;

    fn load(saved: Self::Saved) -> Result<Self, crate::saving::UnsoundSave>;
}

/// A game's computer players.
pub trait Bot<T: Table>: Copy + Send + 'static {
    /// Weakest first.
    const ALL: &'static [Self];
    /// The one that plays for someone who is away, if this game lets any.
    const STAND_IN: Option<Self>;

    fn label(self) -> Label;

    /// What it counts as in the ratings of those who play it. A newcomer has 1,200.
    fn rating(self) -> u32;

    /// `None` if it has nothing to do just now.
    fn choose(self, view: &T::View, rng: &mut impl Rng) -> Option<T::Action>;

    /// For a bot that searches: how long it may take over its turn. It is then asked to [`Self::think`].
    fn time_to_think(self, _view: &T::View) -> Option<Duration> {
        None
    }

    /// Like [`Self::choose`], but on a thread of its own, and until it `must_stop`.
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
