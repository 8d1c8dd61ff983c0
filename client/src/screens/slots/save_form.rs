//! This form saves the game to a slot, and asks before it overwrites one.

use egui::Ui;
use hordehall_shared::protocol::{ClientMessage, Reason, Refusal};
use jiff::Zoned;

use super::name_field::{NameAnswer, NameField};
use super::rows;
use crate::frame::Frame;
use crate::game_screen::{GameEntry, ServerContext};
use crate::ui::{self, Assets};

const WIDTH: f32 = 520.0;
const LIST_HEIGHT: f32 = 220.0;

pub(crate) struct SaveForm {
    name: NameField,
    step: SaveStep,
}

enum SaveStep {
    Naming,
    AskingToOverwrite { slot: String },
    Saving { slot: String },
}

impl SaveForm {
    /// Opens the form, with the date and time as the name on offer.
    pub(crate) fn new() -> Self {
        let name = Zoned::now().strftime("%a %-d %b, %H:%M").to_string();
        Self {
            name: NameField::new(name),
            step: SaveStep::Naming,
        }
    }

    /// Shows the form, and returns whether the player has backed out.
    pub(crate) fn show(
        &mut self,
        frame: &Frame<'_>,
        server: ServerContext<'_>,
        games: &[GameEntry],
    ) -> bool {
        let egui = frame.egui;
        let title = "Save the game";
        match &self.step {
            SaveStep::Naming => ui::dialog(egui, title, WIDTH, |ui| {
                self.show_naming(ui, frame.assets, server, games)
            }),
            SaveStep::Saving { .. } => ui::dialog(egui, title, WIDTH, show_saving),
            SaveStep::AskingToOverwrite { slot } => {
                self.ask_to_overwrite(egui, server, slot.clone());
                false
            }
        }
    }

    /// Returns whether this is a refusal that the form turns into a question.
    pub(crate) fn handle_refusal(&mut self, refusal: &Refusal) -> bool {
        let SaveStep::Saving { slot } = &self.step else {
            return false;
        };
        if refusal.reason == Reason::SLOT_EXISTS {
            self.step = SaveStep::AskingToOverwrite { slot: slot.clone() };
            true
        } else {
            self.step = SaveStep::Naming;
            false
        }
    }

    /// Returns whether the player has backed out.
    fn show_naming(
        &mut self,
        ui: &mut Ui,
        assets: &Assets,
        server: ServerContext<'_>,
        games: &[GameEntry],
    ) -> bool {
        let answer = self.name.show(ui, "Save");
        rows::show(ui, assets, server, games, LIST_HEIGHT, |ui, slot| {
            if ui.button("Overwrite").clicked() {
                let slot = slot.name.clone();
                self.step = SaveStep::AskingToOverwrite { slot };
            }
        });

        if let Some(NameAnswer::Named(name)) = &answer {
            let overwrite = false;
            self.save(server, name.to_string(), overwrite);
        }
        matches!(answer, Some(NameAnswer::Cancelled))
    }

    fn ask_to_overwrite(&mut self, egui: &egui::Context, server: ServerContext<'_>, slot: String) {
        let question =
            format!("There is already a saved game called \"{slot}\". What it holds will be lost.");
        let Some(overwrite) = ui::confirm(egui, "Overwrite it?", &question, "Overwrite") else {
            return;
        };
        if overwrite {
            self.save(server, slot, overwrite);
        } else {
            self.step = SaveStep::Naming;
        }
    }

    fn save(&mut self, server: ServerContext<'_>, slot: String, overwrite: bool) {
        self.step = SaveStep::Saving { slot: slot.clone() };
        server.send(ClientMessage::Save { slot, overwrite });
    }
}

/// Returns whether the player has stopped waiting.
fn show_saving(ui: &mut Ui) -> bool {
    ui::split_row(
        ui,
        |ui| ui.label("Saving..."),
        |ui| ui::cancel_button(ui, "Close"),
    )
}
