//! These rows list the keys of each control, and let the player bind others.

use egui::{Button, Label, RichText, Ui, Vec2, vec2};

use super::row::{BUTTON_HEIGHT, row};
use crate::art::palette::ASH;
use crate::frame::Frame;
use crate::profile::{Bindings, Control, KEYS_PER_CONTROL, PadInput};
use crate::ui;

const PAD_LABEL_SIZE: Vec2 = vec2(48.0, BUTTON_HEIGHT);
const KEY_BUTTON_SIZE: Vec2 = vec2(56.0, BUTTON_HEIGHT);
const PROMPT_WIDTH: f32 = 330.0;

const COLUMNS: usize = 2;

/// Shows the controls in two columns, and returns the key that the player has asked to change.
pub(super) fn show(
    ui: &mut Ui,
    frame: &Frame<'_>,
    controls: &[Control],
    height: f32,
) -> Option<Rebinding> {
    let mut rebinding = None;
    let rows: Vec<&[Control]> = controls.chunks(COLUMNS).collect();
    ui::list(ui, height, &rows, "No keys", |ui, pair| {
        ui.columns(COLUMNS, |columns| {
            for (ui, &control) in columns.iter_mut().zip(*pair) {
                let clicked = row(ui, control.title, |ui| show_binding(ui, frame, control));
                if let Some(index) = clicked {
                    rebinding = Some(Rebinding { control, index });
                }
            }
        });
    });
    rebinding
}

/// Shows a control's gamepad button and its keys, and returns the index of a key that was clicked.
fn show_binding(ui: &mut Ui, frame: &Frame<'_>, control: Control) -> Option<usize> {
    let on_pad = RichText::new(describe_on_pad(control)).color(ASH);
    ui.add_sized(PAD_LABEL_SIZE, Label::new(on_pad));

    ui.spacing_mut().button_padding.x = 2.0;
    let keys = frame.preferences.keys.keys(control);
    let mut clicked = None;
    // The row is laid out from the right, so the last key is added first.
    for index in (0..KEYS_PER_CONTROL).rev() {
        let name = match keys.get(index) {
            Some(&key) => frame.keyboard.name(key),
            None => "-".into(),
        };
        let button = ui.add_sized(KEY_BUTTON_SIZE, Button::new(name).truncate());
        if button.clicked() {
            clicked = Some(index);
        }
    }
    clicked
}

fn describe_on_pad(control: Control) -> String {
    control.pad.map(PadInput::name).unwrap_or_default()
}

/// This names the control that is waiting for a key, and which of its keys that will be.
#[derive(Clone, Copy)]
pub(super) struct Rebinding {
    pub control: Control,
    index: usize,
}

impl Rebinding {
    /// Asks for a key, and returns whether one was given or the player has backed out.
    pub(super) fn show(self, frame: &mut Frame<'_>, others: &[Control]) -> bool {
        let pressed = frame.keyboard.first_pressed();
        let new_key = pressed.filter(|&key| Bindings::can_bind(key));
        if let Some(key) = new_key {
            frame
                .preferences
                .keys
                .bind(self.control, self.index, key, others);
        }

        let title = format!("Press a key for {}", self.control.title);
        let note = "It is kept by its place on the keyboard. Esc, F3 and F11 are taken.";
        let is_cancelled = ui::dialog(frame.egui, &title, PROMPT_WIDTH, |ui| {
            ui::dim_label(ui, note);
            ui::button_row(ui, |ui| ui::cancel_button(ui, "Cancel"))
        });
        is_cancelled || new_key.is_some()
    }
}
