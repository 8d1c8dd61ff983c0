//! The dialog of volumes, looks and keys. A change takes effect at once, and is remembered.

use egui::Ui;

use crate::controls::{Bindings, Control, KEYS_PER_CONTROL};
use crate::preferences::Percent;
use crate::sound::Sound;
use crate::ui;
use crate::window::{Frame, largest_scale};

#[derive(Default)]
pub(super) struct SettingsDialog {
    /// The control that is waiting for a key, and which of its keys that will be.
    rebinding: Option<(Control, usize)>,
}

impl SettingsDialog {
    /// Returns whether it has been closed.
    pub(super) fn show(&mut self, frame: &mut Frame<'_>) -> bool {
        if let Some((control, slot)) = self.rebinding {
            self.rebinding.take_if(|_| rebind(frame, control, slot));
            return false;
        }
        ui::dialog(frame.egui, "Settings", 580.0, |ui| {
            ui.spacing_mut().item_spacing = egui::vec2(16.0, 3.0);
            ui.columns_const(|[left, right]| {
                left.spacing_mut().item_spacing.x = 4.0;
                right.spacing_mut().item_spacing.x = 4.0;
                sound(left, frame);
                looks(left, frame);
                self.keys(right, frame);
            });
            ui.spacing_mut().item_spacing.x = 5.0;
            ui::button_row(ui, |ui| {
                let done = ui::primary(ui, "Done").clicked() || ui::take_key(ui, egui::Key::Escape);
                if ui.button("Usual keys").clicked() {
                    frame.preferences.keys = Bindings::default();
                }
                done
            })
        })
    }

    fn keys(&mut self, ui: &mut Ui, frame: &Frame<'_>) {
        for (control, title, _, button) in Control::ALL {
            let keys = frame.preferences.keys.keys(control);
            row(ui, title, |ui| {
                let on_pad = match button {
                    _ if Control::MOVES.contains(&control) => "Stick".into(),
                    button => button
                        .map(|button| format!("Pad {}", button.name()))
                        .unwrap_or_default(),
                };
                ui.add_sized(
                    [44.0, 19.0],
                    egui::Label::new(egui::RichText::new(on_pad).color(crate::art::palette::ASH)),
                );
                for slot in (0..KEYS_PER_CONTROL).rev() {
                    let name = keys
                        .get(slot)
                        .map_or_else(|| "-".into(), |&key| frame.keyboard.name(key));
                    if ui
                        .add_sized([74.0, 19.0], egui::Button::new(name).truncate())
                        .clicked()
                    {
                        self.rebinding = Some((control, slot));
                    }
                }
            });
        }
    }
}

/// Returns whether it is over.
fn rebind(frame: &mut Frame<'_>, control: Control, slot: usize) -> bool {
    let key = frame
        .keyboard
        .first_pressed()
        .filter(|key| !Bindings::RESERVED.contains(key));
    if let Some(key) = key {
        frame.preferences.keys.bind(control, slot, key);
    }
    ui::dialog(
        frame.egui,
        &format!("Press a key for {}", control.title()),
        330.0,
        |ui| {
            ui::quiet(
                ui,
                "It is kept by its place on the keyboard. Esc, F3 and F11 are taken.",
            );
            ui::button_row(ui, |ui| ui::cancel(ui, "Cancel")) || key.is_some()
        },
    )
}

fn sound(ui: &mut Ui, frame: &mut Frame<'_>) {
    volume(ui, "Music", &mut frame.preferences.music_volume);
    if volume(ui, "Effects", &mut frame.preferences.effects_volume) {
        frame.speaker.play(Sound::Pickup);
    }
    if let Some(problem) = frame.speaker.problem() {
        drop(ui::quiet(ui, problem));
    }
    ui::quiet(ui, frame.pads.describe());
    ui.separator();
}

/// Returns whether it has changed.
fn volume(ui: &mut Ui, title: &str, Percent(volume): &mut Percent) -> bool {
    let before = *volume;
    row(ui, title, |ui| {
        if ui.add_sized([22.0, 19.0], egui::Button::new("+")).clicked() {
            *volume = (*volume + 10).min(100);
        }
        let (bar, response) = ui.allocate_exact_size(
            egui::vec2(120.0, 13.0),
            egui::Sense::CLICK | egui::Sense::DRAG,
        );
        if let Some(pointer) = response.interact_pointer_pos() {
            *volume = (egui::remap_clamp(pointer.x, bar.x_range(), 0.0..=20.0).round() * 5.0) as u8;
        }
        ui::bar(
            ui.painter(),
            bar,
            f32::from(*volume) / 100.0,
            crate::art::palette::PURPLE,
        );
        let text = format!("{volume}%");
        ui::outlined(
            ui.painter(),
            bar.center(),
            egui::Align2::CENTER_CENTER,
            &text,
            ui::BODY,
            crate::art::palette::BONE,
        );
        if ui.add_sized([22.0, 19.0], egui::Button::new("-")).clicked() {
            *volume = volume.saturating_sub(10);
        }
    });
    *volume != before
}

fn looks(ui: &mut Ui, frame: &mut Frame<'_>) {
    let pixels = ui.ctx().content_rect().size() * ui.pixels_per_point();
    let preferences = &mut *frame.preferences;
    let largest = largest_scale(pixels.round().into());
    row(ui, "Interface size", |ui| {
        // One that is too large for this window is shown as large as fits.
        let mut size = if preferences.interface_size < largest {
            preferences.interface_size
        } else {
            0
        };
        let sizes = [(0, "Largest".into())].into_iter().chain(
            (1..largest)
                .rev()
                .take(4)
                .map(|size| (size, format!("{size}x"))),
        );
        for (each, text) in sizes {
            if ui::tab(ui, &mut size, each, &text) {
                preferences.interface_size = size;
            }
        }
    });
    for (title, is_on) in [
        ("Full screen (F11)", &mut preferences.full_screen),
        ("Screen shake", &mut preferences.screen_shake),
        ("Flashes", &mut preferences.flashes),
        ("Damage numbers", &mut preferences.damage_numbers),
        ("Teach me the controls", &mut preferences.hints),
    ] {
        let switch = egui::Button::new(if *is_on { "On" } else { "Off" }).selected(*is_on);
        *is_on ^= row(ui, title, |ui| ui.add_sized([44.0, 19.0], switch).clicked());
    }
}

fn row<R>(ui: &mut Ui, title: &str, content: impl FnOnce(&mut Ui) -> R) -> R {
    let laid_out = ui.horizontal(|ui| {
        ui.label(title);
        ui::from_right(ui, content)
    });
    laid_out.inner
}
