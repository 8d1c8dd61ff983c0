//! The results say how a game went, and offer what to do next.

mod outcome;
mod standings;
mod summary;

use egui::{Align2, Area, Button, Key, Ui, Vec2};
use hordehall_shared::games::Seat;
use hordehall_shared::protocol::{ClientMessage, Outcome};

use super::leaderboards::Leaderboards;
use crate::frame::Frame;
use crate::game_screen::{Focus, GameEntry, RoomContext};
use crate::sound::Sound;
use crate::ui;
use outcome::{is_loss_for, is_team_game};

const WIDTH: f32 = 480.0;

/// This lasts for as long as one result shows.
pub(super) struct Results {
    /// These show in place of the standings.
    leaderboards: Option<Leaderboards>,
    /// The results can be hidden, so that the table behind them can be looked at.
    is_hidden: bool,
}

impl Results {
    /// Begins to show an outcome, with the sound of a win or a loss.
    pub(super) fn new(frame: &Frame<'_>, own_seat: Option<Seat>, outcome: &Outcome) -> Self {
        let sound = if is_loss_for(outcome, own_seat) {
            Sound::Lost
        } else {
            Sound::Won
        };
        frame.play(sound);
        Self {
            leaderboards: None,
            is_hidden: false,
        }
    }

    /// Shows the results, and returns whether they take the keys from the game.
    ///
    /// If they are hidden, whatever would open the menu brings them back.
    pub(super) fn show(
        &mut self,
        frame: &Frame<'_>,
        context: &RoomContext<'_>,
        game: Option<&GameEntry>,
        outcome: &Outcome,
        focus: Focus,
    ) -> bool {
        if self.is_hidden {
            let is_clicked = show_reopen_button(frame.egui);
            let wants_to_reopen = is_clicked || focus == Focus::Menu || frame.pressed_menu();
            self.is_hidden = !wants_to_reopen;
            return wants_to_reopen;
        }

        ui::dialog(frame.egui, &outcome.verdict.text, WIDTH, |ui| {
            summary::show(ui, frame, context, outcome);

            self.close_leaderboards_on_escape(ui);
            if let Some(leaderboards) = &mut self.leaderboards {
                let boards = context.server.state.boards.as_deref();
                leaderboards.show(ui, boards, standings::MAX_HEIGHT);
            } else {
                standings::show(ui, frame.assets, context, game, outcome);
            }

            if !context.is_owner() {
                ui::dim_label(ui, context.waiting_for_owner("start the next game"));
            }
            ui::button_row(ui, |ui| self.show_buttons(ui, context, outcome));
        });
        true
    }

    fn close_leaderboards_on_escape(&mut self, ui: &Ui) {
        if self.leaderboards.is_none() {
            return;
        }
        let escaped = ui::take_key(ui, Key::Escape);
        if escaped {
            self.leaderboards = None;
        }
    }

    fn show_buttons(&mut self, ui: &mut Ui, context: &RoomContext<'_>, outcome: &Outcome) {
        if context.is_owner() {
            show_next_game_buttons(ui, context, outcome);
        }
        if context.can_take_seat() && ui.button("Take a place").clicked() {
            context.send(ClientMessage::TakeSeat);
        }
        self.show_leaderboard_switch(ui, context, outcome);
        if !is_team_game(outcome) && ui.button("Look back").clicked() {
            self.is_hidden = true;
        }
        if ui.button("Leave").clicked() {
            context.send(ClientMessage::LeaveRoom);
        }
    }

    fn show_leaderboard_switch(
        &mut self,
        ui: &mut Ui,
        context: &RoomContext<'_>,
        outcome: &Outcome,
    ) {
        let Some(mode) = &outcome.mode else {
            return;
        };
        let is_showing = self.leaderboards.is_some();
        let switch = ui.add(Button::new("Leaderboard").selected(is_showing));
        if !switch.clicked() {
            return;
        }

        if is_showing {
            self.leaderboards = None;
        } else {
            context.send(ClientMessage::ListBoards);
            let team_size = is_team_game(outcome).then_some(outcome.standings.len());
            self.leaderboards = Some(Leaderboards::opened_at(&mode.id, team_size));
        }
    }
}

fn show_next_game_buttons(ui: &mut Ui, context: &RoomContext<'_>, outcome: &Outcome) {
    let again = if is_team_game(outcome) {
        "Play again"
    } else {
        "Rematch"
    };
    if ui::default_button(ui, again) {
        context.send(ClientMessage::Start);
    }
    if ui.button("Choose another").clicked() {
        let game = context.room.game.id.clone();
        context.send(ClientMessage::Gather { game });
    }
}

/// Shows the button that brings the results back, and returns whether it was clicked.
fn show_reopen_button(egui: &egui::Context) -> bool {
    let area = Area::new("result".into())
        .anchor(Align2::CENTER_TOP, Vec2::ZERO)
        .fade_in(false);
    let button = area.show(egui, |ui| {
        ui::primary_button(ui, "Back to the result (Esc)")
    });
    button.inner.clicked()
}
