//! This screen is all that shows while we are on a server: the lobby, a room, or its game.
//!
//! Which of those shows follows from what the server has said, never from our own clicks.

use std::collections::BTreeMap;

use egui::{Align2, RichText, Ui, vec2};
use hordehall_link::{Notice, State, Status};
use hordehall_shared::protocol::{ClientMessage, Outcome, Phase, RoomView};

use super::chat::Chat;
use super::gathering;
use super::invite::Invitation;
use super::lobby::{Lobby, Page};
use super::menu::Menu;
use super::results::Results;
use crate::art::palette::GOLD;
use crate::frame::Frame;
use crate::game_screen::{Backdrop, Focus, GameEntry, GameScreen, RoomContext, ServerContext};
use crate::join_plan::Goal;
use crate::requests::{Request, Requests};
use crate::ui::{self, Anchor, Toasts};

const COUNTDOWN_ANCHOR: Anchor = Anchor::new(Align2::CENTER_CENTER, vec2(0.0, -104.0));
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
    menu: Menu,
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
            Goal::SavedGames => Page::Slots,
            _ => Page::Rooms,
        };
        Self {
            games,
            game_screens: BTreeMap::new(),
            skips_lobby: goal == Goal::QuickPlay,
            has_asked_to_leave: false,
            lobby: Lobby::new(games, first_page),
            menu: Menu::default(),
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
        let description = &input.invitation.description;
        self.lobby.show(frame, server, description);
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
        if room.phase != Phase::Gathering {
            return self.show_play(frame, input, &context, game);
        }

        input.backdrop.draw(frame);
        gathering::show(
            frame,
            &context,
            self.games,
            input.invitation,
            &mut self.chat,
        );
        false
    }

    /// Shows a game that has begun and all that lies over it, and returns whether it has the keys.
    fn show_play(
        &mut self,
        frame: &mut Frame<'_>,
        input: &SessionInput<'_>,
        context: &RoomContext<'_>,
        game: Option<&GameEntry>,
    ) -> bool {
        // The chat comes first, so that its Enter and Esc are not a menu's.
        let is_chatting = self.show_chat(frame, context.server);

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

        if focus == Focus::Menu {
            self.menu.open(context);
        }
        let is_covered = if let Phase::Finished(outcome) = &context.room.phase {
            let results_have_keys = self.show_results(frame, context, game, outcome, focus);
            results_have_keys || focus != Focus::Game
        } else if focus == Focus::Dialog {
            true
        } else {
            let game_had_keys = self.game_has_keys;
            self.menu
                .show(frame, context, input.invitation, game_had_keys)
        };
        !is_covered && !is_chatting
    }

    /// Returns whether the chat has the keys.
    fn show_chat(&mut self, frame: &Frame<'_>, server: ServerContext<'_>) -> bool {
        if self.menu.has_dialog() {
            return false;
        }
        self.chat.show_over_game(frame, server)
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
            .get_or_insert_with(|| Results::new(frame, context.seat, outcome));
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

fn show_countdown(egui: &egui::Context, seconds: u8) {
    let text = RichText::new(format!("Going on in {seconds}"))
        .font(ui::LARGE)
        .color(GOLD);
    ui::overlay_text(egui, "countdown", COUNTDOWN_ANCHOR, text);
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
