//! This dialog sets volumes, looks and keys. A change takes effect at once, and is remembered.

mod devices;
mod display;
mod keys;
mod percent_bar;
mod row;

use egui::{Key, Ui, vec2};

use crate::art::palette::GOLD;
use crate::frame::Frame;
use crate::game_screen::GameEntry;
use crate::profile::{Bindings, Control};
use crate::ui::{self, Tile, TileLook};
use keys::Rebinding;

const WIDTH: f32 = 590.0;
const TAB_HEIGHT: f32 = 50.0;
const PAGE_HEIGHT: f32 = 190.0;
const COLUMN_GAP: f32 = 24.0;
const GAP_WITHIN_ROW: f32 = 4.0;

#[derive(Default)]
pub(super) struct SettingsDialog {
    page: Page,
    /// This shows in place of the settings while it waits for a key.
    rebinding: Option<Rebinding>,
}

#[derive(Default, Clone, Copy, PartialEq)]
enum Page {
    #[default]
    General,
    KeysOfEveryGame,
    /// This holds an index into the games.
    KeysOf(usize),
}

impl SettingsDialog {
    /// Shows the dialog, and returns whether it has been closed.
    pub(super) fn show(&mut self, frame: &mut Frame<'_>, games: &[GameEntry]) -> bool {
        if let Some(rebinding) = self.rebinding {
            let is_answered = rebinding.show(frame, &controls_beside(rebinding.control, games));
            if is_answered {
                self.rebinding = None;
            }
            return false;
        }

        ui::dialog(frame.egui, "Settings", WIDTH, |ui| {
            self.show_tabs(ui, frame, games);
            ui.allocate_ui(vec2(WIDTH, PAGE_HEIGHT), |ui| {
                ui.set_min_height(PAGE_HEIGHT);
                let height = PAGE_HEIGHT - ui::LIST_MARGINS;
                match self.page {
                    Page::General => show_general(ui, frame),
                    Page::KeysOfEveryGame => {
                        self.rebinding = keys::show(ui, frame, &Control::IN_EVERY_GAME, height);
                    }
                    Page::KeysOf(index) => {
                        self.rebinding = keys::show(ui, frame, games[index].controls, height);
                    }
                }
            });

            ui::button_row(ui, |ui| {
                let is_done =
                    ui::primary_button(ui, "Done").clicked() || ui::take_key(ui, Key::Escape);
                if self.page != Page::General && ui.button("Reset all keys").clicked() {
                    frame.preferences.keys = Bindings::default();
                }
                is_done
            })
        })
    }

    fn show_tabs(&mut self, ui: &mut Ui, frame: &Frame<'_>, games: &[GameEntry]) {
        let mut tabs = vec![
            (Page::General, "General".to_owned()),
            (Page::KeysOfEveryGame, "Common keys".into()),
        ];
        for (index, game) in games.iter().enumerate() {
            tabs.push((Page::KeysOf(index), format!("{} keys", game.kind.title())));
        }
        let size = vec2(ui::tile_width(ui, tabs.len()), TAB_HEIGHT);
        ui.horizontal(|ui| {
            for (page, caption) in &tabs {
                let look = TileLook::among_others(*page == self.page);
                let tile = Tile {
                    caption,
                    size,
                    look,
                }
                .show(ui, frame.assets, |brush, place| match *page {
                    Page::General => ui::draw_emblem(brush, place, "bell"),
                    Page::KeysOfEveryGame => ui::draw_emblem(brush, place, "laugh"),
                    Page::KeysOf(index) => (games[index].draw_cover)(brush, place),
                });
                if tile.clicked() {
                    self.page = *page;
                }
            }
        });
    }
}

/// Returns the controls of every game that has this one, as a key does one thing in a game.
fn controls_beside(control: Control, games: &[GameEntry]) -> Vec<Control> {
    let is_common = Control::IN_EVERY_GAME.contains(&control);
    let games = games
        .iter()
        .filter(|game| is_common || game.controls.contains(&control));
    let of_games = games.flat_map(|game| game.controls);
    let mut controls = Control::IN_EVERY_GAME.to_vec();
    for other in of_games {
        if !controls.contains(other) {
            controls.push(*other);
        }
    }
    controls
}

fn show_general(ui: &mut Ui, frame: &mut Frame<'_>) {
    ui.spacing_mut().item_spacing.x = COLUMN_GAP;
    ui.columns_const(|[left, right]| {
        left.spacing_mut().item_spacing.x = GAP_WITHIN_ROW;
        left.colored_label(GOLD, "Picture");
        display::show(left, frame.preferences);

        right.spacing_mut().item_spacing.x = GAP_WITHIN_ROW;
        right.colored_label(GOLD, "Sound and gamepads");
        devices::show(right, frame);
    });
}
