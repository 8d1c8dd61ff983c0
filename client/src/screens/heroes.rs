//! Choosing which hero to be.

use egui::{Button, Color32, Ui, vec2};
use hordehall_shared::games::Seat;
use hordehall_shared::protocol::Role;

use crate::ui;
use crate::window::Frame;

/// They wear the colours of `seat`.
pub(super) fn picker(ui: &mut Ui, frame: &mut Frame<'_>, heroes: &[Role], seat: Seat) {
    let Some(chosen) = heroes
        .iter()
        .find(|hero| hero.label.id == frame.preferences.hero)
        .or(heroes.first())
    else {
        return;
    };
    ui.columns(heroes.len(), |columns| {
        for (ui, hero) in columns.iter_mut().zip(heroes) {
            let button = Button::new("")
                .right_text(hero.label.text.as_str())
                .selected(hero == chosen);
            ui.spacing_mut().button_padding.x = 5.0;
            let button = ui.add_sized([ui.available_width(), 26.0], button);
            let step = if hero == chosen {
                (ui.input(|input| input.time) * 4.0) as usize
            } else {
                0
            };
            let sprite = frame.look.art.player(seat, &hero.label.id).frame(step);
            frame.look.paint(
                ui.painter(),
                sprite,
                button.rect.left_center() + vec2(13.0, 0.0),
                1.0,
                Color32::WHITE,
            );
            if button.clicked() {
                frame.preferences.hero = hero.label.id.clone();
            }
        }
    });
    // In a column of its own, or a parent column would stretch its lines.
    ui.vertical(|ui| ui::quiet(ui, &chosen.blurb));
}
