//! This screen is all that shows while we are on a server: the lobby, a room, or its game.
//!
//! Which of those shows follows from what the server has said, never from our own clicks.

use std::collections::BTreeMap;
use std::time::Instant;

use egui::{Align2, LayerId, Order, Rect, Ui, Vec2, vec2};
use hordehall_link::{Notice, State, Status};
use hordehall_shared::protocol::{ClientMessage, Outcome, Phase, RoomView, Suggestion};

use super::chat::Chat;
use super::invite::Invitation;
use super::lobby::{Lobby, Page};
use super::menu::Menu;
use super::pause_request::PauseRequests;
use super::results::Results;
use super::room::{self, RoomScreen};
use crate::art::palette::{BONE, GOLD, INK};
use crate::frame::Frame;
use crate::game_screen::{
    Backdrop, Focus, GameEntry, GameScreen, RoomContext, ServerContext, reactions,
};
use crate::join_plan::Goal;
use crate::profile::Control;
use crate::requests::{LookBack, Request, Requests};
use crate::ui::{self, Toasts};

/// The countdown is this far above the middle, which is between a toast and the hero.
const COUNTDOWN_RISE: f32 = 52.0;
const COUNTDOWN_SIZE: Vec2 = vec2(120.0, 80.0);
const RECONNECTING_WIDTH: f32 = 400.0;

/// This is what the app hands the screen for each frame.
pub(crate) struct SessionInput<'a> {
    pub state: &'a State,
    pub invitation: &'a Invitation,
    pub backdrop: &'a dyn Backdrop,
}

pub(crate) struct SessionScreen {
    games: &'static [GameEntry],
    /// Each is kept under its game's id for as long as the link, so input numbers never repeat.
    game_screens: BTreeMap<&'static str, Box<dyn GameScreen>>,
    /// Someone who came in by Play has never seen the lobby, and leaves to the title screen.
    skips_lobby: bool,
    /// Someone who was moved or thrown out of a room has not asked to leave it.
    has_asked_to_leave: bool,
    lobby: Lobby,
    room: RoomScreen,
    menu: Menu,
    pause_requests: PauseRequests,
    /// We have told of these while a game was on.
    known_suggestions: Vec<Suggestion>,
    chat: Chat,
    results: Option<Results>,
    toasts: Toasts,
    /// This is the role that the server has been told of, on this connection.
    sent_role: Option<String>,
    game_has_keys: bool,
}

impl SessionScreen {
    pub(crate) fn new(games: &'static [GameEntry], goal: Goal) -> Self {
        let first_page = match goal {
            Goal::SavedGames | Goal::Continue(_) => Page::Slots,
            _ => Page::Rooms,
        };
        Self {
            games,
            game_screens: BTreeMap::new(),
            skips_lobby: goal == Goal::QuickPlay,
            has_asked_to_leave: false,
            lobby: Lobby::new(games, first_page),
            room: RoomScreen::default(),
            menu: Menu::default(),
            pause_requests: PauseRequests::default(),
            known_suggestions: Vec::new(),
            chat: Chat::default(),
            results: None,
            toasts: Toasts::default(),
            sent_role: None,
            game_has_keys: false,
        }
    }

    /// Returns whether the next keys are the game's, rather than a menu's or the chat's.
    pub(crate) fn game_has_keys(&self) -> bool {
        self.game_has_keys
    }

    /// The app reports here how a request went that it carried out itself.
    pub(crate) fn toasts(&mut self) -> &mut Toasts {
        &mut self.toasts
    }

    pub(crate) fn handle_notice(&mut self, notice: Notice) {
        match notice {
            Notice::Saved { slot, .. } => {
                self.menu.handle_saved();
                self.toasts.tell(format!("Saved as \"{slot}\"."));
            }
            Notice::Announced(text) => self.toasts.announce(format!("The host says: {text}")),
            Notice::Refused(refusal) => {
                let is_handled = self.menu.handle_refusal(&refusal);
                if !is_handled {
                    self.toasts.warn(refusal.text);
                }
            }
        }
    }

    /// Shows one frame, and returns its requests in the order in which they were made.
    pub(crate) fn show(&mut self, frame: &mut Frame<'_>, input: &SessionInput<'_>) -> Vec<Request> {
        let requests = Requests::default();
        let server = ServerContext {
            state: input.state,
            requests: &requests,
        };

        self.send_preferences(server, &frame.preferences.role);
        if !matches!(input.state.phase(), Some(Phase::Finished(_))) {
            self.results = None;
        }

        self.game_has_keys = match &input.state.room {
            Some(room) => self.show_room(frame, input, server, room),
            None => {
                self.show_lobby(frame, input, server);
                false
            }
        };
        if input.state.status == Status::Reconnecting {
            self.game_has_keys = false;
            show_reconnecting(frame.egui, server);
        }
        self.toasts.show(frame.egui, frame.now);

        let requests = requests.into_vec();
        if requests.contains(&Request::Send(ClientMessage::LeaveRoom)) {
            self.has_asked_to_leave = true;
        }
        requests
    }

    /// Does in place of a frame what the game cannot do without, while a replay has the window.
    pub(crate) fn keep_up(&mut self, now: Instant, state: &State) -> Vec<Request> {
        let requests = Requests::default();
        let server = ServerContext {
            state,
            requests: &requests,
        };
        let game = state.room.as_ref().map(|room| room.game.id.as_str());
        if let Some(screen) = game.and_then(|game| self.game_screens.get_mut(game)) {
            screen.keep_up(now, server);
        }
        requests.into_vec()
    }

    /// Tells each new connection which role we prefer, and what the games want to be sent.
    fn send_preferences(&mut self, server: ServerContext<'_>, role: &str) {
        if server.state.status != Status::Online {
            self.sent_role = None;
            return;
        }
        if self.sent_role.as_deref() == Some(role) {
            return;
        }

        self.sent_role = Some(role.into());
        for game in self.games {
            for subscription in game.subscriptions {
                server.send(subscription.clone());
            }
        }
        server.send(ClientMessage::Prefer { role: role.into() });
    }

    fn show_lobby(
        &mut self,
        frame: &mut Frame<'_>,
        input: &SessionInput<'_>,
        server: ServerContext<'_>,
    ) {
        input.backdrop.draw(frame);
        if self.skips_lobby && self.has_asked_to_leave {
            server.requests.push(Request::Disconnect);
            return;
        }
        self.menu = Menu::default();
        self.chat = Chat::default();
        let mut description = input.invitation.description.clone();
        if let Some(connection) = input.invitation.connection(server.state) {
            description = format!("{description}. {connection}.");
        }
        self.lobby.show(frame, server, &description);
    }

    /// Returns whether the next keys are the game's.
    fn show_room(
        &mut self,
        frame: &mut Frame<'_>,
        input: &SessionInput<'_>,
        server: ServerContext<'_>,
        room: &RoomView,
    ) -> bool {
        let game = GameEntry::find(self.games, &room.game.id);
        let role_in_play = game.map(|game| game.role_in_play);
        let context = RoomContext::new(server, room, role_in_play);
        self.lobby.remember_room(&room.code);

        // The chat comes first, so that its Enter and Esc are not a menu's.
        let has_stage = match room.phase {
            Phase::Gathering => true,
            Phase::Finished(_) => !self.results.as_ref().is_some_and(Results::is_hidden),
            Phase::Playing | Phase::Paused => false,
        };
        let is_chatting = self
            .chat
            .show(frame, &context, has_stage.then_some(room::CHAT));
        let had_dialog = self.menu.has_dialog();

        let is_covered = if room.phase == Phase::Gathering {
            input.backdrop.draw(frame);
            self.menu.close();
            self.room
                .show(frame, &context, self.games, input.invitation);
            true
        } else {
            self.show_play(frame, input, &context, game)
        };
        // A dialog first shows in the next frame, or the key that opened it would act in it.
        if had_dialog {
            self.menu
                .show_dialog(frame, &context, self.games, input.invitation);
        }
        self.tell_of_suggestions(&context);
        !is_covered && !is_chatting
    }

    fn tell_of_suggestions(&mut self, context: &RoomContext<'_>) {
        let suggestions = &context.party().suggestions;
        for suggestion in suggestions {
            if context.room.phase != Phase::Gathering
                && !self.known_suggestions.contains(suggestion)
                && let Some(game) = GameEntry::find(self.games, &suggestion.game)
            {
                self.toasts.tell(format!(
                    "{} suggests {}.",
                    suggestion.name,
                    game.kind.title()
                ));
            }
        }
        self.known_suggestions.clone_from(suggestions);
    }

    /// Shows a game that has begun and all that lies over it, and returns whether anything does.
    fn show_play(
        &mut self,
        frame: &mut Frame<'_>,
        input: &SessionInput<'_>,
        context: &RoomContext<'_>,
        game: Option<&GameEntry>,
    ) -> bool {
        let focus = match game {
            Some(game) => self.show_game(frame, context, game),
            None => {
                input.backdrop.draw(frame);
                self.warn_of_unknown_game(&context.room.game.text);
                Focus::Game
            }
        };
        if let Some(seconds) = context.room.countdown {
            show_countdown(frame.egui, seconds);
        }

        self.pause_requests.show(frame, context, self.game_has_keys);
        if self.game_has_keys {
            reactions::send_on_key(frame, context);
            look_back_on_key(frame, context, game);
        }
        // The best moment is often the last, by when the results have the keys.
        if frame.was_pressed(Control::CLIP)
            && !frame.egui.text_edit_focused()
            && !self.menu.has_dialog()
        {
            context.server.requests.push(Request::SaveClip);
        }

        if focus == Focus::Menu {
            self.menu.open(context);
        }
        if let Phase::Finished(outcome) = &context.room.phase {
            let results_have_keys = self.show_results(frame, context, game, outcome, focus);
            results_have_keys || focus != Focus::Game || self.menu.has_dialog()
        } else {
            focus == Focus::Dialog
                || self
                    .menu
                    .show(frame, context, input.invitation, self.game_has_keys)
        }
    }

    fn warn_of_unknown_game(&mut self, title: &str) {
        let warning = format!("Update Hordehall to play {title}.");
        self.toasts.warn(warning);
    }

    /// Returns whether the results have the keys.
    fn show_results(
        &mut self,
        frame: &Frame<'_>,
        context: &RoomContext<'_>,
        game: Option<&GameEntry>,
        outcome: &Outcome,
        focus: Focus,
    ) -> bool {
        // The game is over, so whatever was open no longer applies.
        self.menu.close();

        let results = self
            .results
            .get_or_insert_with(|| Results::new(frame, context, outcome));
        results.show(frame, context, game, outcome, focus)
    }

    fn show_game(
        &mut self,
        frame: &mut Frame<'_>,
        context: &RoomContext<'_>,
        game: &GameEntry,
    ) -> Focus {
        let screen = self
            .game_screens
            .entry(game.kind.id())
            .or_insert_with(game.new_screen);
        screen.show(frame, context, self.game_has_keys)
    }
}

/// Only someone who is not needed in the game can look away from it.
fn look_back_on_key(frame: &Frame<'_>, context: &RoomContext<'_>, game: Option<&GameEntry>) {
    let is_spectator = context.seat.is_none();
    let is_down = game.is_some_and(|game| (game.is_down)(context.server.state));
    let requests = context.server.requests;
    if frame.was_pressed(Control::REWIND) && (is_spectator || is_down) {
        requests.push(Request::LookBack(LookBack::Rewind));
    } else if frame.was_pressed(Control::PAUSE) && is_spectator {
        requests.push(Request::LookBack(LookBack::Pause));
    }
}

fn show_countdown(egui: &egui::Context, seconds: u8) {
    let painter = egui.layer_painter(LayerId::new(
        Order::Foreground,
        egui::Id::unique("countdown"),
    ));
    let centre = egui.content_rect().center() - vec2(0.0, COUNTDOWN_RISE);
    let align = Align2::CENTER_CENTER;
    let plate = Rect::from_center_size(centre - vec2(0.0, 10.0), COUNTDOWN_SIZE);
    painter.rect_filled(plate, 0, INK.gamma_multiply(0.85));
    ui::outlined_text(
        &painter,
        centre - vec2(0.0, 34.0),
        align,
        "Get ready",
        ui::LARGE,
        BONE,
    );
    ui::outlined_text(
        &painter,
        centre,
        align,
        &seconds.to_string(),
        ui::HUGE,
        GOLD,
    );
}

fn show_reconnecting(egui: &egui::Context, server: ServerContext<'_>) {
    ui::alert(egui, RECONNECTING_WIDTH, |ui| {
        if let Some(why) = &server.state.interruption {
            ui::error_label(ui, why);
        }
        let text = |ui: &mut Ui| ui.label("Trying to get back in...");
        let gave_up = ui::split_row(ui, text, |ui| ui.button("Give up").clicked());
        if gave_up {
            server.requests.push(Request::Disconnect);
        }
    });
}
