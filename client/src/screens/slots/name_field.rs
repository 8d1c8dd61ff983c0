//! This field takes a slot's name, and checks it before it is sent.

use egui::Ui;
use hordehall_shared::names::SlotName;

use crate::ui;

pub(super) struct NameField {
    text: String,
    problem: Option<String>,
    /// The field takes the focus when it first shows, and again after each try.
    needs_focus: bool,
}

pub(super) enum NameAnswer {
    Named(SlotName),
    Cancelled,
}

impl NameField {
    pub(super) fn new(text: String) -> Self {
        Self {
            text,
            problem: None,
            needs_focus: true,
        }
    }

    /// Shows the field, a button that says `action`, and Cancel. It returns `None` until answered.
    pub(super) fn show(&mut self, ui: &mut Ui, action: &str) -> Option<NameAnswer> {
        let mut agreed = false;
        let mut declined = false;
        ui::button_row(ui, |ui| {
            let clicked = ui::primary_button(ui, action).clicked();
            declined = ui::cancel_button(ui, "Cancel");
            let field = self.show_field(ui);
            agreed = clicked || ui::submitted(ui, &field);
        });
        if let Some(problem) = &self.problem {
            ui::error_label(ui, problem);
        }

        if agreed {
            self.check().map(NameAnswer::Named)
        } else {
            declined.then_some(NameAnswer::Cancelled)
        }
    }

    fn show_field(&mut self, ui: &mut Ui) -> egui::Response {
        let hint = "a name for the saved game";
        let field = ui::text_field(ui, &mut self.text, hint, f32::INFINITY, SlotName::MAX_CHARS);
        // A dialog's first frame only measures it, and a field cannot take the focus then.
        if self.needs_focus && !ui.is_sizing_pass() {
            ui::focus_and_select_all(&field, &self.text);
            self.needs_focus = false;
        }
        field
    }

    /// Returns the name if it is allowed, or else notes why it is not.
    fn check(&mut self) -> Option<SlotName> {
        self.needs_focus = true;
        match self.text.parse::<SlotName>() {
            Ok(name) => {
                self.problem = None;
                Some(name)
            }
            Err(error) => {
                self.problem = Some(error.to_string());
                None
            }
        }
    }
}
