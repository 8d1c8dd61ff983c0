//! This dialog sets volumes, looks and keys. A change takes effect at once, and is remembered.

use egui::{Align2, Button, Key, Label, RichText, Sense, Ui, vec2};

use crate::art::palette::{ASH, BONE, PURPLE};
use crate::frame::Frame;
use crate::profile::{Bindings, Control, InterfaceSize, KEYS_PER_CONTROL, Percent, Preferences};
use crate::sound::Sound;
use crate::ui;

const WIDTH: f32 = 580.0;
const BUTTON_HEIGHT: f32 = 19.0;
/// A click on plus or minus changes a volume by this many percent.
const VOLUME_STEP: u8 = 10;
/// Dragging a volume's bar sets it to a multiple of this many percent.
const VOLUME_NOTCH: f32 = 5.0;
const SMALLER_SIZES_OFFERED: usize = 4;

#[derive(Default)]
pub(super) struct SettingsDialog {
    rebinding: Option<Rebinding>,
}

/// This names the control that is waiting for a key, and which of its keys that will be.
#[derive(Clone, Copy)]
struct Rebinding {
    control: Control,
    index: usize,
}

impl SettingsDialog {
    /// Shows the dialog, and returns whether it has been closed.
    pub(super) fn show(&mut self, frame: &mut Frame<'_>) -> bool {
        if let Some(rebinding) = self.rebinding {
            if rebinding.show(frame) {
                self.rebinding = None;
            }
            return false;
        }

        ui::dialog(frame.egui, "Settings", WIDTH, |ui| {
            ui.spacing_mut().item_spacing = vec2(16.0, 3.0);
            ui.columns_const(|[left, right]| {
                left.spacing_mut().item_spacing.x = 4.0;
                show_devices(left, frame);
                show_interface_size(left, frame.preferences);
                show_switches(left, frame.preferences);

                right.spacing_mut().item_spacing.x = 4.0;
                for control in Control::ALL {
                    row(right, control.title(), |ui| {
                        self.show_binding(ui, frame, control);
                    });
                }
            });

            ui.spacing_mut().item_spacing.x = 5.0;
            ui::button_row(ui, |ui| {
                let is_done =
                    ui::primary_button(ui, "Done").clicked() || ui::take_key(ui, Key::Escape);
                if ui.button("Usual keys").clicked() {
                    frame.preferences.keys = Bindings::default();
                }
                is_done
            })
        })
    }

    /// Shows a control's gamepad button and its keys, from right to left.
    fn show_binding(&mut self, ui: &mut Ui, frame: &Frame<'_>, control: Control) {
        let on_pad = match control.button() {
            _ if Control::MOVES.contains(&control) => "Stick".into(),
            Some(button) => format!("Pad {}", button.name()),
            None => String::new(),
        };
        ui.add_sized(
            [44.0, BUTTON_HEIGHT],
            Label::new(RichText::new(on_pad).color(ASH)),
        );

        let keys = frame.preferences.keys.keys(control);
        for index in (0..KEYS_PER_CONTROL).rev() {
            let name = match keys.get(index) {
                Some(&key) => frame.keyboard.name(key),
                None => "-".into(),
            };
            let button = ui.add_sized([74.0, BUTTON_HEIGHT], Button::new(name).truncate());
            if button.clicked() {
                self.rebinding = Some(Rebinding { control, index });
            }
        }
    }
}

impl Rebinding {
    /// Asks for a key, and returns whether one was given or the player has backed out.
    fn show(self, frame: &mut Frame<'_>) -> bool {
        let key = frame
            .keyboard
            .first_pressed()
            .filter(|&key| Bindings::can_bind(key));
        if let Some(key) = key {
            frame.preferences.keys.bind(self.control, self.index, key);
        }

        let title = format!("Press a key for {}", self.control.title());
        let is_cancelled = ui::dialog(frame.egui, &title, 330.0, |ui| {
            ui::dim_label(
                ui,
                "It is kept by its place on the keyboard. Esc, F3 and F11 are taken.",
            );
            ui::button_row(ui, |ui| ui::cancel_button(ui, "Cancel"))
        });
        is_cancelled || key.is_some()
    }
}

fn show_devices(ui: &mut Ui, frame: &mut Frame<'_>) {
    row(ui, "Music", |ui| {
        show_volume(ui, &mut frame.preferences.music_volume);
    });

    let effects_before = frame.preferences.effects_volume;
    row(ui, "Effects", |ui| {
        show_volume(ui, &mut frame.preferences.effects_volume);
    });
    if frame.preferences.effects_volume != effects_before {
        frame.play(Sound::Pickup);
    }

    if let Some(problem) = frame.devices.sound_problem {
        ui::dim_label(ui, problem);
    }
    ui::dim_label(ui, &frame.devices.gamepads);
    ui.separator();
}

/// Shows a bar that can be dragged, between a plus and a minus.
fn show_volume(ui: &mut Ui, Percent(volume): &mut Percent) {
    let step_size = [22.0, BUTTON_HEIGHT];
    if ui.add_sized(step_size, Button::new("+")).clicked() {
        *volume = (*volume + VOLUME_STEP).min(100);
    }

    let (bar, response) = ui.allocate_exact_size(vec2(120.0, 13.0), Sense::CLICK | Sense::DRAG);
    if let Some(pointer) = response.interact_pointer_pos() {
        let notches = egui::remap_clamp(pointer.x, bar.x_range(), 0.0..=100.0 / VOLUME_NOTCH);
        *volume = (notches.round() * VOLUME_NOTCH) as u8;
    }
    let painter = ui.painter();
    ui::progress_bar(painter, bar, f32::from(*volume) / 100.0, PURPLE);
    let text = format!("{volume}%");
    ui::outlined_text(
        painter,
        bar.center(),
        Align2::CENTER_CENTER,
        &text,
        ui::BODY,
        BONE,
    );

    if ui.add_sized(step_size, Button::new("-")).clicked() {
        *volume = volume.saturating_sub(VOLUME_STEP);
    }
}

fn show_interface_size(ui: &mut Ui, preferences: &mut Preferences) {
    let window_pixels = ui.ctx().content_rect().size() * ui.pixels_per_point();
    let largest = ui::largest_scale(window_pixels.round());
    // A size that is too large for this window is shown as large as fits.
    let mut shown = match preferences.interface_size {
        InterfaceSize::Scale(scale) if scale < largest => InterfaceSize::Scale(scale),
        _ => InterfaceSize::Largest,
    };

    row(ui, "Interface size", |ui| {
        if ui::tab(ui, &mut shown, InterfaceSize::Largest, "Largest") {
            preferences.interface_size = shown;
        }
        for scale in (1..largest).rev().take(SMALLER_SIZES_OFFERED) {
            if ui::tab(
                ui,
                &mut shown,
                InterfaceSize::Scale(scale),
                &format!("{scale}x"),
            ) {
                preferences.interface_size = shown;
            }
        }
    });
}

fn show_switches(ui: &mut Ui, preferences: &mut Preferences) {
    show_switch(ui, "Full screen (F11)", &mut preferences.full_screen);
    show_switch(ui, "Screen shake", &mut preferences.screen_shake);
    show_switch(ui, "Flashes", &mut preferences.flashes);
    show_switch(ui, "Damage numbers", &mut preferences.damage_numbers);
    show_switch(ui, "Teach me the controls", &mut preferences.hints);
}

fn show_switch(ui: &mut Ui, title: &str, is_on: &mut bool) {
    let text = if *is_on { "On" } else { "Off" };
    let switch = Button::new(text).selected(*is_on);
    row(ui, title, |ui| {
        if ui.add_sized([44.0, BUTTON_HEIGHT], switch).clicked() {
            *is_on = !*is_on;
        }
    });
}

/// Adds a row with a title at the left, and `content` laid out from the right.
fn row(ui: &mut Ui, title: &str, content: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        ui.label(title);
        ui::from_right(ui, content);
    });
}
