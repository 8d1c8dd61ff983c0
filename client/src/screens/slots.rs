//! Save slots: the list that loads, renames and deletes them, and the form that saves one.

use egui::Ui;
use hordehall_link::Link;
use hordehall_shared::names::SlotName;
use hordehall_shared::protocol::{ClientMessage, SlotSummary};
use hordehall_shared::text::minutes_and_seconds;
use jiff::tz::TimeZone;
use jiff::{Timestamp, Zoned};

use crate::art::palette::GOLD;
use crate::ui;

#[derive(Default)]
pub(super) struct SlotList {
    asking: Option<(String, Question)>,
}

enum Question {
    Load,
    Rename(NameField),
    Delete,
}

impl SlotList {
    /// Returns whether a slot is now being loaded. From inside a game, loading asks first.
    pub(super) fn show(&mut self, ui: &mut Ui, link: &Link, height: f32, in_game: bool) -> bool {
        let mut load = None;
        slot_list(ui, link, height, |ui, slot| {
            let mut ask = |question| self.asking = Some((slot.name.clone(), question));
            if ui.button("Delete").clicked() {
                ask(Question::Delete);
            }
            if ui.button("Rename").clicked() {
                ask(Question::Rename(NameField::new(slot.name.clone())));
            }
            match ui::primary(ui, "Load").clicked() {
                true if in_game => ask(Question::Load),
                true => {
                    load = Some(ClientMessage::Load {
                        slot: slot.name.clone(),
                    });
                }
                false => {}
            }
        });
        let request = load.or_else(|| self.answer(ui.ctx()));
        let is_loading = matches!(request, Some(ClientMessage::Load { .. }));
        if let Some(request) = request {
            link.send(request);
        }
        is_loading
    }

    fn answer(&mut self, egui: &egui::Context) -> Option<ClientMessage> {
        let (slot, question) = self.asking.as_mut()?;
        let slot = slot.clone();
        let request = match question {
            Question::Load => {
                let question = format!(
                    "You will leave this game for \"{slot}\". What has not been saved stays behind."
                );
                ui::confirm(egui, "Load it?", &question, "Load")?
                    .then_some(ClientMessage::Load { slot })
            }
            Question::Delete => {
                let question = format!("\"{slot}\" will be gone for good.");
                ui::confirm(egui, "Delete it?", &question, "Delete")?
                    .then_some(ClientMessage::DeleteSlot { slot })
            }
            Question::Rename(field) => {
                let to = ui::dialog(egui, "Rename", 360.0, |ui| field.show(ui, "Rename"))?;
                to.map(|to| ClientMessage::RenameSlot {
                    from: slot,
                    to: to.to_string(),
                })
            }
        };
        self.asking = None;
        request
    }
}

pub(super) struct SaveForm {
    name: NameField,
    step: SaveStep,
}

enum SaveStep {
    Naming,
    AskingToOverwrite(String),
    Waiting(String),
}

impl SaveForm {
    pub(super) fn new(link: &Link) -> Self {
        link.send(ClientMessage::ListSlots);
        let name = Zoned::now().strftime("%a %-d %b, %H:%M").to_string();
        Self {
            name: NameField::new(name),
            step: SaveStep::Naming,
        }
    }

    /// Returns whether the player has backed out.
    pub(super) fn show(&mut self, egui: &egui::Context, link: &Link) -> bool {
        let save = |slot: String, overwrite| {
            link.send(ClientMessage::Save {
                slot: slot.clone(),
                overwrite,
            });
            SaveStep::Waiting(slot)
        };
        if let SaveStep::AskingToOverwrite(slot) = &self.step {
            let question =
                format!("There is already a slot called \"{slot}\". What it holds will be lost.");
            match ui::confirm(egui, "Overwrite it?", &question, "Overwrite") {
                Some(true) => self.step = save(slot.clone(), true),
                Some(false) => self.step = SaveStep::Naming,
                None => {}
            }
            return false;
        }
        ui::dialog(egui, "Save the game", 480.0, |ui| {
            if matches!(self.step, SaveStep::Waiting(_)) {
                return ui::split_row(
                    ui,
                    |ui| drop(ui.label("Saving...")),
                    |ui| ui::cancel(ui, "Close"),
                );
            }
            let answer = self.name.show(ui, "Save");
            slot_list(ui, link, 160.0, |ui, slot| {
                if ui.button("Overwrite").clicked() {
                    self.step = SaveStep::AskingToOverwrite(slot.name.clone());
                }
            });
            if let Some(Some(name)) = &answer {
                self.step = save(name.to_string(), false);
            }
            answer == Some(None)
        })
    }

    /// Returns whether this is a refusal that the form turns into a question.
    pub(super) fn refused(&mut self, slot_exists: bool) -> bool {
        let SaveStep::Waiting(slot) = &self.step else {
            return false;
        };
        self.step = if slot_exists {
            SaveStep::AskingToOverwrite(slot.clone())
        } else {
            SaveStep::Naming
        };
        slot_exists
    }
}

/// A slot's name being typed, with its two buttons.
struct NameField {
    text: String,
    problem: Option<String>,
    offered: bool,
}

impl NameField {
    fn new(text: String) -> Self {
        Self {
            text,
            problem: None,
            offered: false,
        }
    }

    /// `None` until it is answered, then the name, or `Some(None)` for Cancel.
    fn show(&mut self, ui: &mut Ui, action: &str) -> Option<Option<SlotName>> {
        let (agreed, declined) = ui::button_row(ui, |ui| {
            let agreed = ui::primary(ui, action).clicked();
            let declined = ui::cancel(ui, "Cancel");
            let field = ui::field(
                ui,
                &mut self.text,
                "a name for the slot",
                f32::INFINITY,
                SlotName::MAX_CHARS,
            );
            // A dialog's first frame only measures it, and a field cannot take focus then.
            if !self.offered && !ui.is_sizing_pass() {
                ui::offer(&field, &self.text);
                self.offered = true;
            }
            (agreed || ui::entered(ui, &field), declined)
        });
        for problem in &self.problem {
            ui::problem(ui, problem);
        }
        if !agreed {
            return declined.then_some(None);
        }
        let name = self.text.parse::<SlotName>();
        self.problem = name.as_ref().err().map(ToString::to_string);
        self.offered = false;
        name.ok().map(Some)
    }
}

const ASK_AGAIN_SECONDS: f64 = 6.0;

fn slot_list(
    ui: &mut Ui,
    link: &Link,
    height: f32,
    mut buttons: impl FnMut(&mut Ui, &SlotSummary),
) {
    let slots = link.state().slots.clone();
    // The first request fails while a hall's database is away.
    let (now, step) = ui.input(|input| (input.time, f64::from(input.unstable_dt)));
    if slots.is_none() && now % ASK_AGAIN_SECONDS < step {
        link.send(ClientMessage::ListSlots);
    }
    let empty = if slots.is_some() {
        "You have no save slots on this server yet."
    } else {
        "Asking the server..."
    };
    ui::list(ui, height, &slots.unwrap_or_default(), empty, |ui, slot| {
        ui::split_row(
            ui,
            |ui| drop(ui.colored_label(GOLD, &slot.name)),
            |ui| buttons(ui, slot),
        );
        let played = minutes_and_seconds(slot.seconds_played);
        ui.label(format!(
            "{} - {} - {played} played",
            slot.game.text, slot.level
        ));
        let date = Timestamp::from_second(slot.saved_at)
            .unwrap_or_default()
            .to_zoned(TimeZone::system());
        let note = if slot.automatic {
            " - rename it to keep it"
        } else {
            ""
        };
        ui::quiet(
            ui,
            format!(
                "{} - {}{note}",
                date.strftime("%-d %b %Y, %H:%M"),
                slot.players.join(", ")
            ),
        );
    });
}
