//! Making the room: at random, from a map, or with the mouse.

use std::path::Path;
use std::time::Instant;

use egui::{DragValue, Ui};
use hordehall_lab::robot::{Cell, Room};
use hordehall_shared::map::BUILT_IN;

use crate::ui::{self, Toasts};
use crate::workshop::browser::{self, Browser};

const RANDOM: &str = "Random";
const EMPTY: &str = "Empty, to draw in";
const FILE: &str = "A .map file...";

enum Held {
    Start,
    Goal,
    Brush { last: Cell, opens: bool },
}

pub(super) struct Setup {
    pub room: Room,
    pub seed: u32,
    /// One of the choices, or a file's name.
    source: String,
    side: u16,
    percent: u8,
    held: Held,
    browser: Option<Browser>,
    toasts: Toasts,
}

impl Default for Setup {
    fn default() -> Self {
        let side = 24;
        let percent = 25;
        let seed = 3;
        Self {
            room: Room::random(side, f64::from(percent) / 100.0, seed.into()),
            seed,
            source: RANDOM.into(),
            side,
            percent,
            held: Held::Start,
            browser: None,
            toasts: Toasts::default(),
        }
    }
}

impl Setup {
    pub(super) fn form(&mut self, ui: &mut Ui) {
        ui::dim_label(ui, "Room");
        let choices: Vec<&str> = [RANDOM, EMPTY, FILE]
            .into_iter()
            .chain(BUILT_IN.map(|(name, _)| name))
            .collect();
        let row = [ui.available_width(), 19.0];
        let button = ui.add_sized(row, egui::Button::new(&self.source).truncate());
        let picked = ui::drop_down(
            &button,
            &choices,
            choices.iter().position(|&choice| choice == self.source),
        );
        match picked.map(|nth| choices[nth]) {
            Some(FILE) => self.browser = Some(Browser::new(&["map"])),
            Some(choice) => {
                self.source = choice.into();
                self.make();
            }
            None => {}
        }
        let mut has_changed = false;
        if [RANDOM, EMPTY].contains(&&*self.source) {
            has_changed |= ui
                .add_sized(
                    row,
                    DragValue::new(&mut self.side)
                        .range(2..=256)
                        .speed(0.3)
                        .prefix("Size "),
                )
                .changed();
        }
        if self.source == RANDOM {
            let density = DragValue::new(&mut self.percent)
                .range(0..=100)
                .speed(0.3)
                .prefix("Walls ")
                .suffix("%");
            has_changed |= ui.add_sized(row, density).changed();
            has_changed |= ui
                .add_sized(row, DragValue::new(&mut self.seed).prefix("Seed "))
                .changed();
            if ui
                .add_sized(row, egui::Button::new("Next room (N)"))
                .clicked()
                || ui::take_key(ui, egui::Key::N)
            {
                self.seed = self.seed.wrapping_add(1);
                has_changed = true;
            }
        }
        if has_changed {
            self.make();
        }
    }

    fn make(&mut self) {
        let density = if self.source == RANDOM {
            f64::from(self.percent) / 100.0
        } else {
            0.0
        };
        let map = BUILT_IN
            .iter()
            .find(|(name, _)| *name == self.source)
            .and_then(|(_, text)| Room::parse(text).ok());
        self.room = map.unwrap_or_else(|| Room::random(self.side, density, self.seed.into()));
    }

    pub(super) fn show_dialogs(&mut self, egui: &egui::Context, now: Instant) {
        let picked = self
            .browser
            .as_mut()
            .and_then(|browser| browser.show(egui, "Open a map", None));
        self.browser.take_if(|_| picked.is_some());
        for path in picked.flatten().into_iter().chain(browser::dropped(egui)) {
            self.load(&path);
        }
        self.toasts.show(egui, now);
    }

    fn load(&mut self, path: &Path) {
        match Room::read(path) {
            Ok(room) => {
                self.room = room;
                self.source = path
                    .file_name()
                    .unwrap_or_default()
                    .to_string_lossy()
                    .into();
            }
            Err(error) => self.toasts.warn(error.to_string()),
        }
    }

    /// A drag moves the end that it begins on. Any other turns cells into what its first was not.
    pub(super) fn drag(&mut self, cell: Cell, is_first: bool) {
        let start = self.room.start();
        let goal = self.room.goal();
        if is_first {
            self.held = match cell {
                _ if cell == goal => Held::Goal,
                _ if cell == start => Held::Start,
                _ => Held::Brush {
                    last: cell,
                    opens: !self.room.is_open(cell),
                },
            };
        }
        match &mut self.held {
            Held::Start => drop(self.room.move_ends(cell, goal)),
            Held::Goal => drop(self.room.move_ends(start, cell)),
            Held::Brush { last, opens } => {
                self.room.paint(std::mem::replace(last, cell), cell, *opens);
            }
        }
    }
}
