//! These rows set the volumes, and say what sound card and gamepad were found.

use egui::{Align2, Button, Painter, Rect, Sense, Ui, Vec2, vec2};

use super::row::{BUTTON_HEIGHT, row};
use crate::art::palette::{BONE, PURPLE};
use crate::frame::Frame;
use crate::profile::Percent;
use crate::sound::Sound;
use crate::ui;

const STEP_BUTTON_SIZE: Vec2 = vec2(22.0, BUTTON_HEIGHT);
const BAR_SIZE: Vec2 = vec2(120.0, 13.0);
/// A click on plus or minus changes a volume by this many percent.
const VOLUME_STEP: u8 = 10;
/// Dragging a volume's bar sets it to a multiple of this many percent.
const VOLUME_NOTCH: f32 = 5.0;
const NOTCHES_ON_BAR: f32 = 100.0 / VOLUME_NOTCH;

pub(super) fn show(ui: &mut Ui, frame: &mut Frame<'_>) {
    row(ui, "Music", |ui| {
        show_volume(ui, &mut frame.preferences.music_volume);
    });

    let effects_before = frame.preferences.effects_volume;
    row(ui, "Effects", |ui| {
        show_volume(ui, &mut frame.preferences.effects_volume);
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

/// Shows a bar that can be dragged, between a plus and a minus.
fn show_volume(ui: &mut Ui, Percent(volume): &mut Percent) {
    if ui.add_sized(STEP_BUTTON_SIZE, Button::new("+")).clicked() {
        *volume = (*volume + VOLUME_STEP).min(100);
    }

    let (bar, response) = ui.allocate_exact_size(BAR_SIZE, Sense::CLICK | Sense::DRAG);
    if let Some(pointer) = response.interact_pointer_pos() {
        let notches = egui::remap_clamp(pointer.x, bar.x_range(), 0.0..=NOTCHES_ON_BAR);
        *volume = (notches.round() * VOLUME_NOTCH) as u8;
    }
    paint_bar(ui.painter(), bar, *volume);

    if ui.add_sized(STEP_BUTTON_SIZE, Button::new("-")).clicked() {
        *volume = volume.saturating_sub(VOLUME_STEP);
    }
}

fn paint_bar(painter: &Painter, bar: Rect, volume: u8) {
    let share = f32::from(volume) / 100.0;
    ui::progress_bar(painter, bar, share, PURPLE);

    let text = format!("{volume}%");
    let align = Align2::CENTER_CENTER;
    ui::outlined_text(painter, bar.center(), align, &text, ui::BODY, BONE);
}
