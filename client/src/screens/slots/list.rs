//! This list loads, renames and deletes the player's slots, and asks first where it should.

use egui::Ui;
use hordehall_shared::protocol::{ClientMessage, SlotSummary};

use super::name_field::{NameAnswer, NameField};
use super::rows;
use crate::game_screen::{GameEntry, ServerContext};
use crate::ui::{self, Assets};

const RENAME_WIDTH: f32 = 360.0;

#[derive(Default)]
pub(crate) struct SlotList {
    /// From inside a game, loading asks first.
    is_in_game: bool,
    question: Option<Question>,
}

struct Question {
    slot: String,
    action: SlotAction,
}

enum SlotAction {
    Load,
    Rename(NameField),
    Delete,
}

impl SlotList {
    pub(crate) fn in_game() -> Self {
        Self {
            is_in_game: true,
            question: None,
        }
    }

    /// Shows the list, and returns whether a slot is being loaded.
    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        assets: &Assets,
        server: ServerContext<'_>,
        games: &[GameEntry],
        height: f32,
    ) -> bool {
        let mut request = None;
        rows::show(ui, assets, server, games, height, |ui, slot| {
            let Some(action) = show_buttons(ui, slot) else {
                return;
            };
            let slot = slot.name.clone();
            if matches!(action, SlotAction::Load) && !self.is_in_game {
                request = Some(ClientMessage::Load { slot });
            } else {
                self.question = Some(Question { slot, action });
            }
        });
        if request.is_none() {
            request = self.show_question(ui.ctx(), server);
        }

        let Some(request) = request else {
            return false;
        };
        let is_loading = matches!(request, ClientMessage::Load { .. });
        server.send(request);
        is_loading
    }

    /// Shows the open question, if there is one, and returns the request once it is agreed to.
    fn show_question(
        &mut self,
        egui: &egui::Context,
        server: ServerContext<'_>,
    ) -> Option<ClientMessage> {
        let question = self.question.as_mut()?;
        let slot = question.slot.clone();
        // Each `?` leaves the question open, as it has no answer yet.
        let request = match &mut question.action {
            SlotAction::Load => {
                let text = describe_loading(server, &slot);
                let agreed = ui::confirm(egui, "Load it?", &text, "Load")?;
                agreed.then_some(ClientMessage::Load { slot })
            }
            SlotAction::Delete => {
                let text = format!("\"{slot}\" will be gone for good.");
                let agreed = ui::confirm(egui, "Delete it?", &text, "Delete")?;
                agreed.then_some(ClientMessage::DeleteSlot { slot })
            }
            SlotAction::Rename(field) => {
                let form = |ui: &mut Ui| field.show(ui, "Rename");
                let answer = ui::dialog(egui, "Rename", RENAME_WIDTH, form)?;
                match answer {
                    NameAnswer::Named(name) => Some(ClientMessage::RenameSlot {
                        from: slot,
                        to: name.to_string(),
                    }),
                    NameAnswer::Cancelled => None,
                }
            }
        };
        self.question = None;
        request
    }
}

fn describe_loading(server: ServerContext<'_>, slot: &str) -> String {
    let is_leading = server.state.room.as_ref().is_some_and(|room| {
        room.owner == server.state.seat() && room.players() + room.spectators as usize > 1
    });
    if is_leading {
        format!("Everyone here comes along to \"{slot}\". This game is saved first.")
    } else {
        format!("You will leave this game for \"{slot}\", and keep it as an autosave.")
    }
}

fn show_buttons(ui: &mut Ui, slot: &SlotSummary) -> Option<SlotAction> {
    let mut action = None;
    if ui.button("Delete").clicked() {
        action = Some(SlotAction::Delete);
    }
    if ui.button("Rename").clicked() {
        action = Some(SlotAction::Rename(NameField::new(slot.name.clone())));
    }
    if ui::primary_button(ui, "Load").clicked() {
        action = Some(SlotAction::Load);
    }
    action
}
