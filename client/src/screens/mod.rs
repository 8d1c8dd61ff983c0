//! The screens that every game shares, one a file.

mod backdrop;
mod boards;
mod chat;
mod gathering;
mod heroes;
mod invite;
mod lan;
mod lobby;
mod maps;
mod menu;
mod results;
mod seats;
mod session;
mod settings;
mod slots;
mod title;

use hordehall_link::Link;
use hordehall_shared::games::{GameKind, Seat};
use hordehall_shared::protocol::RoomView;

use crate::chess::ChessBoard;
use crate::greed::GreedBoard;
use crate::survivor::MatchScreen;
use crate::table::TableScreen;
use crate::uno::UnoBoard;
use crate::window::Frame;
pub(crate) use backdrop::Backdrop;
use invite::Invitation;
pub(crate) use session::{Parting, Session};
pub(crate) use title::{Exit, Title};

/// The list of games.
fn screen_for(game: GameKind) -> Box<dyn GameScreen> {
    match game {
        GameKind::Survivor => Box::<MatchScreen>::default(),
        GameKind::Greed => Box::<TableScreen<GreedBoard>>::default(),
        GameKind::Uno => Box::<TableScreen<UnoBoard>>::default(),
        GameKind::Chess => Box::<TableScreen<ChessBoard>>::default(),
    }
}

/// A game that has begun, under the menu and the result that all games share.
pub(crate) trait GameScreen {
    /// Without `has_keys` a menu is open, and typing in it must not play the game.
    fn show(&mut self, frame: &mut Frame<'_>, stay: &Stay<'_>, has_keys: bool) -> Focus;
}

/// What a game's screen wants the keyboard to go to next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Focus {
    Game,
    /// One of its own.
    Dialog,
    Menu,
}

/// The room that we are in, as it stands this frame.
pub(crate) struct Stay<'a> {
    pub link: &'a Link,
    pub invitation: &'a Invitation,
    pub room: RoomView,
    /// `None` while we watch.
    pub seat: Option<Seat>,
}

impl Stay<'_> {
    pub(crate) fn is_owner(&self) -> bool {
        self.seat.is_some() && self.seat == self.room.owner
    }

    pub(crate) fn name_of(&self, seat: Seat) -> &str {
        self.room.holder(seat).unwrap_or("Unclaimed")
    }

    /// The name of the figure that stands for whoever holds a seat.
    pub(crate) fn figure_of(&self, seat: Seat) -> String {
        let state = self.link.state();
        let roles = &self.room.roles;
        let in_match = || {
            state
                .survivor
                .as_ref()
                .and_then(|feed| feed.setup().hero_kind(feed.latest()?.build(seat)?))
        };
        match self.room.seats.get(seat.index()) {
            Some(view) if view.bot.is_some() && roles.is_empty() => "bot".into(),
            view => {
                let by_turn = || {
                    roles
                        .iter()
                        .cycle()
                        .nth(seat.index())
                        .map(|role| role.label.id.as_str())
                };
                in_match()
                    .or(view.and_then(|view| view.role.as_deref()))
                    .or_else(by_turn)
                    .unwrap_or_default()
                    .into()
            }
        }
    }

    /// The people who are in the room now: spectators, then players.
    fn people(&self) -> impl Iterator<Item = &str> {
        let players = self
            .room
            .seats
            .iter()
            .filter(|seat| seat.present && seat.bot.is_none());
        let players = players.filter_map(|seat| seat.holder.as_ref());
        self.room
            .spectator_names
            .iter()
            .chain(players.rev())
            .map(String::as_str)
    }

    fn may_resume(&self) -> bool {
        self.is_owner()
            || self.seat.is_some() && (!self.room.owner_may_pause || self.room.recovered)
    }

    /// Such as "Waiting for Ada to start".
    fn waiting_for_owner(&self, to: &str) -> String {
        let owner = self
            .room
            .owner
            .map_or("a player", |owner| self.name_of(owner));
        format!("Waiting for {owner} to {to}")
    }

    /// Whether we are watching, and there is a free seat or one kept for us.
    pub(crate) fn can_take_seat(&self) -> bool {
        let name = self.link.state().name.clone();
        let kept = self.room.seats.iter().any(|seat| seat.is_held_by(&name));
        self.seat.is_none() && (kept || self.room.free_seats > 0)
    }
}
