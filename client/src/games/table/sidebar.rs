//! Beside the table: the log of what happened, and the way to the rules and the menu.

use egui::{Rect, UiBuilder, pos2, vec2};

use super::playback::Playback;
use super::{Board, Log, PLAY_WIDTH, Scene, Shortcut};
use crate::art::palette::{self, GOLD, INK, MIST, NIGHT, SLATE};
use crate::game_screen::{Focus, RoomContext};
use crate::input::{KeyCode, PadButton};
use crate::ui;

#[derive(Default)]
pub(super) struct Sidebar {
    showing_rules: bool,
}

impl Sidebar {
    pub(super) fn show<B: Board>(
        &mut self,
        scene: &mut Scene<'_, B::Game>,
        playback: &Playback<B>,
        board: &mut B,
    ) -> Focus {
        let panel = Rect::from_min_max(pos2(PLAY_WIDTH + 2.0, 4.0), pos2(636.0, 356.0));
        scene.fill(panel, SLATE);
        scene.fill(panel.shrink(1.0), NIGHT);
        let context = scene.context;
        let inside = panel.shrink(5.0);

        let mut ui = scene
            .ui
            .new_child(UiBuilder::new().max_rect(scene.on_screen(inside)));
        ui::split_row(
            &mut ui,
            |ui| ui::heading(ui, &context.room.game.text),
            |ui| ui.label(&context.room.code),
        );
        let notes = [
            (!playback.update().ranked).then(|| "Unranked".into()),
            (context.room.spectators > 0).then(|| format!("{} watching", context.room.spectators)),
        ];
        let notes: Vec<String> = notes.into_iter().flatten().collect();
        if !notes.is_empty() {
            ui::dim_label(&mut ui, notes.join(", "));
        }
        if context.room.unsaved {
            ui::error_label(&mut ui, "Not saved");
        }
        egui::Frame::new()
            .fill(INK)
            .inner_margin(3)
            .show(&mut ui, |ui| {
                ui.set_height(ui.available_height() - 23.0);
                board.show_history(ui, context, &playback.log);
            });

        let button = |nth: f32| {
            Rect::from_min_size(
                inside.left_bottom() + vec2(nth * 80.0, -19.0),
                vec2(76.0 - nth * 18.0, 19.0),
            )
        };
        let was_showing = self.showing_rules;
        self.showing_rules |= scene.button(
            button(0.0),
            "Rules",
            Shortcut("F1", &[KeyCode::F1], Some(PadButton::Back)),
            false,
        );
        let wants_menu = scene.button(button(1.0), "Menu", Shortcut::NONE, false);
        if was_showing {
            self.showing_rules = !show_rules(
                scene.frame.egui,
                &context.room.game.text,
                B::rules(playback.view()),
            );
        }
        match (self.showing_rules, wants_menu) {
            (true, _) => Focus::Dialog,
            (false, true) => Focus::Menu,
            (false, false) => Focus::Game,
        }
    }
}

pub(super) fn show_log(ui: &mut egui::Ui, context: &RoomContext<'_>, log: &Log) {
    egui::ScrollArea::vertical()
        .auto_shrink(false)
        .stick_to_bottom(true)
        .show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for (seat, text) in log {
                ui.label(match *seat {
                    Some(seat) => ui::two_tone([
                        (
                            &format!("{} ", context.name_of(seat)),
                            palette::player(seat),
                        ),
                        (text, MIST),
                    ]),
                    None => ui::two_tone([(text, GOLD), ("", MIST)]),
                });
            }
        });
}

/// Returns whether they have been closed.
fn show_rules(egui: &egui::Context, game: &str, rules: Vec<(&str, String)>) -> bool {
    ui::dialog(egui, &format!("How to play {game}"), 540.0, |ui| {
        egui::ScrollArea::vertical()
            .max_height(256.0)
            .min_scrolled_height(256.0)
            .show(ui, |ui| {
                for (heading, text) in rules {
                    ui.label(ui::two_tone([
                        (&format!("{heading}. "), GOLD),
                        (&text, MIST),
                    ]));
                }
            });
        ui::button_row(ui, |ui| {
            ui::cancel_button(ui, "Close") || ui::take_key(ui, egui::Key::F1)
        })
    })
}
