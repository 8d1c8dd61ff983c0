//! This module says what a game offers to the screens that all games share.
//!
//! The shared screens know a game only by its [`GameEntry`], and a game knows nothing of them.

mod context;
pub(crate) mod reactions;

use std::collections::BTreeSet;
use std::time::Instant;

use egui::{Rect, Ui};
use hordehall_link::State;
use hordehall_shared::games::GameKind;
use hordehall_shared::protocol::{ClientMessage, Payload, Role};

use crate::frame::Frame;
use crate::profile::Control;
use crate::ui::{Assets, Brush};
pub(crate) use context::{RoleInPlay, RoomContext, ServerContext};

/// An entry is one game's line in the app's list of games.
#[derive(Clone, Copy)]
pub(crate) struct GameEntry {
    pub kind: GameKind,
    pub new_screen: fn() -> Box<dyn GameScreen>,
    pub new_lobby_page: Option<fn() -> Box<dyn LobbyPage>>,
    /// These ask the server for what the game's pages show, and are sent on each connection.
    pub subscriptions: &'static [ClientMessage],
    /// This says in a line what the game is.
    pub blurb: &'static str,
    pub draw_cover: fn(&Brush<'_>, Rect),
    /// This draws a slot's picture, from what the server has sent of it.
    pub draw_moment: fn(&Brush<'_>, Rect, &Payload),
    /// This makes such a picture of a game that is being shown.
    pub take_moment: fn(&State) -> Option<Payload>,
    /// This returns whether our own seat is out of the game for now, while that goes on.
    pub is_down: fn(&State) -> bool,
    pub options: OptionsLayout,
    /// These are the game's own, beside those of every game.
    pub controls: &'static [Control],
    pub role_in_play: RoleInPlay,
    /// This names what the figures under each player's result are counting.
    pub figures_title: Option<&'static str>,
}

/// This says how a room shows a game's options. Those that it does not name are folded away.
#[derive(Clone, Copy)]
pub(crate) struct OptionsLayout {
    /// This option's choices are picked by their pictures.
    pub pictured: &'static str,
    pub draw_choice: fn(&Brush<'_>, Rect, &State, &str),
    /// This returns a line about one of those choices.
    pub describe_choice: fn(&State, &str) -> String,
    /// The window lists this choice first and picks it for a new room, unlike the server.
    pub favourite: Option<&'static str>,
    pub in_view: &'static [&'static str],
}

impl GameEntry {
    /// Returns every control of every game.
    pub(crate) fn all_controls(games: &[Self]) -> Vec<Control> {
        let of_games = games.iter().flat_map(|game| game.controls);
        Control::IN_EVERY_GAME
            .iter()
            .chain(of_games)
            .copied()
            .collect()
    }

    /// Returns what to send to a room that has just turned to this game for the first time.
    pub(crate) fn first_choice(&self) -> Option<ClientMessage> {
        Some(ClientMessage::Choose {
            option: self.options.pictured.into(),
            choice: self.options.favourite?.into(),
        })
    }

    /// Looks a game up by its id. A later release's game is not in the list.
    pub(crate) fn find<'a>(games: &'a [Self], id: &str) -> Option<&'a Self> {
        games.iter().find(|game| game.kind.id() == id)
    }
}

/// A game's screen shows a game that has begun, under the menu and the result that all share.
pub(crate) trait GameScreen {
    /// Shows one frame. Without `has_keys` a menu is open, and typing there must not play the game.
    fn show(&mut self, frame: &mut Frame<'_>, context: &RoomContext<'_>, has_keys: bool) -> Focus;

    /// This is called in place of [`Self::show`] while a replay has the window.
    fn keep_up(&mut self, _now: Instant, _server: ServerContext<'_>) {}
}

/// This says where a game's screen wants the keyboard to go next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Focus {
    Game,
    /// The game has a dialog of its own open.
    Dialog,
    /// The player has asked for the shared menu.
    Menu,
}

/// A game can add a page to the lobby, which opens a room that is already set up.
pub(crate) trait LobbyPage {
    /// Returns the text on its tab.
    fn title(&self) -> &'static str;

    /// Asks for what the page shows, each time that its tab is clicked.
    fn open(&self, _server: ServerContext<'_>) {}

    /// Shows the page. Once the player has picked something, it returns what to send to a new room.
    fn show(
        &mut self,
        ui: &mut Ui,
        assets: &Assets,
        server: ServerContext<'_>,
        height: f32,
    ) -> Option<Vec<ClientMessage>>;
}

/// The featured game is the one that Play starts. It also dresses the menus.
pub(crate) struct FeaturedGame {
    /// These are this release's roles, for choosing one before there is a server to ask.
    pub roles: Vec<Role>,
    /// Only a server knows whether a player has unlocked those with these ids.
    pub locked_at_first: BTreeSet<String>,
    pub backdrop: Box<dyn Backdrop>,
}

impl FeaturedGame {
    /// Returns the roles that are open to everyone, and the one that the player has picked.
    pub(crate) fn roles_on_offer(&self, preferred: &str) -> Vec<Role> {
        let is_offered = |role: &&Role| {
            role.label.id == preferred || !self.locked_at_first.contains(&role.label.id)
        };
        self.roles.iter().filter(is_offered).cloned().collect()
    }
}

/// A backdrop is the moving picture behind the menus.
pub(crate) trait Backdrop {
    fn draw(&self, frame: &mut Frame<'_>);
}
