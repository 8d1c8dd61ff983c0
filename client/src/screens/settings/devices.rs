//! These rows set the volumes, and say what sound card and gamepad were found.

use egui::Ui;

use super::percent_bar;
use super::row::row;
use crate::frame::Frame;
use crate::sound::Sound;
use crate::ui;

pub(super) fn show(ui: &mut Ui, frame: &mut Frame<'_>) {
    row(ui, "Music", |ui| {
        percent_bar::show(ui, &mut frame.preferences.music_volume);
    });

    let effects_before = frame.preferences.effects_volume;
    row(ui, "Sounds", |ui| {
        percent_bar::show(ui, &mut frame.preferences.effects_volume);
    });
    // The player gets to hear how loud the effects are now.
    if frame.preferences.effects_volume != effects_before {
        frame.play(Sound::Pickup);
    }

    if let Some(problem) = frame.devices.sound_problem {
        ui::dim_label(ui, problem);
    }
    ui::dim_label(ui, &frame.devices.gamepads);
    ui.separator();
}
