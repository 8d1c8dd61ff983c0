//! The editor makes the robots' room: at random, from a map, or with the mouse.

use std::path::Path;
use std::time::Instant;

use egui::{Button, DragValue, Key, Ui, Vec2, vec2};
use hordehall_lab::robot::{Cell, Room};
use hordehall_shared::map::BUILT_IN;

use super::pane::Drag;
use crate::ui::{self, Toasts};
use crate::workshop::file_browser::{Answer, FileBrowser, file_name};

// The list of sources has these choices, and then the built-in maps.
const RANDOM: &str = "Random";
const EMPTY: &str = "Empty, to draw in";
const FILE: &str = "A .map file...";

const ROW_HEIGHT: f32 = 19.0;
/// A number changes by this much for each point that it is dragged.
const DRAG_SPEED: f64 = 0.3;

pub(super) struct RoomEditor {
    pub room: Room,
    pub seed: u32,
    source: Source,
    side: u16,
    wall_percent: u8,
    dragged: Dragged,
    browser: Option<FileBrowser>,
    toasts: Toasts,
}

/// A source is where the room came from, before anything was drawn in it.
#[derive(PartialEq)]
enum Source {
    Random,
    Empty,
    /// This has the name of a built-in map or of a file.
    Map(String),
}

impl Source {
    fn named(name: &str) -> Self {
        match name {
            RANDOM => Self::Random,
            EMPTY => Self::Empty,
            _ => Self::Map(name.into()),
        }
    }

    fn name(&self) -> &str {
        match self {
            Self::Random => RANDOM,
            Self::Empty => EMPTY,
            Self::Map(name) => name,
        }
    }
}

/// This is what the latest drag took hold of.
enum Dragged {
    Start,
    Goal,
    Brush { last_cell: Cell, clears_walls: bool },
}

impl Default for RoomEditor {
    fn default() -> Self {
        let side = 24;
        let wall_percent = 25;
        let seed = 3;
        Self {
            room: random_room(side, wall_percent, seed),
            seed,
            source: Source::Random,
            side,
            wall_percent,
            dragged: Dragged::Start,
            browser: None,
            toasts: Toasts::default(),
        }
    }
}

impl RoomEditor {
    pub(super) fn show_form(&mut self, ui: &mut Ui) {
        ui::dim_label(ui, "Room");
        let row_size = vec2(ui.available_width(), ROW_HEIGHT);
        self.show_source_list(ui, row_size);

        let mut has_changed = false;
        if matches!(self.source, Source::Random | Source::Empty) {
            let side = DragValue::new(&mut self.side)
                .range(2..=256)
                .speed(DRAG_SPEED)
                .prefix("Size ");
            has_changed |= ui.add_sized(row_size, side).changed();
        }
        if self.source == Source::Random {
            has_changed |= self.show_random_settings(ui, row_size);
        }
        if has_changed {
            self.remake_room();
        }
    }

    fn show_source_list(&mut self, ui: &mut Ui, row_size: Vec2) {
        let mut choices = vec![RANDOM, EMPTY, FILE];
        choices.extend(BUILT_IN.map(|(name, _)| name));
        let source_name = self.source.name();
        let current = choices.iter().position(|&choice| choice == source_name);

        let button = ui.add_sized(row_size, Button::new(source_name).truncate());
        let Some(picked) = ui::drop_down(&button, &choices, current) else {
            return;
        };
        match choices[picked] {
            FILE => self.browser = Some(FileBrowser::new(&["map"])),
            name => {
                self.source = Source::named(name);
                self.remake_room();
            }
        }
    }

    /// Returns whether any of them has changed.
    fn show_random_settings(&mut self, ui: &mut Ui, row_size: Vec2) -> bool {
        let walls = DragValue::new(&mut self.wall_percent)
            .range(0..=100)
            .speed(DRAG_SPEED)
            .prefix("Walls ")
            .suffix("%");
        let walls_changed = ui.add_sized(row_size, walls).changed();

        let seed = DragValue::new(&mut self.seed).prefix("Seed ");
        let seed_changed = ui.add_sized(row_size, seed).changed();

        let next_button = ui.add_sized(row_size, Button::new("Next room (N)"));
        let wants_next = next_button.clicked() || ui::take_key(ui, Key::N);
        if wants_next {
            self.seed = self.seed.wrapping_add(1);
        }
        walls_changed || seed_changed || wants_next
    }

    fn remake_room(&mut self) {
        let empty_room = || random_room(self.side, 0, self.seed);
        self.room = match &self.source {
            Source::Random => random_room(self.side, self.wall_percent, self.seed),
            Source::Empty => empty_room(),
            Source::Map(name) => built_in_room(name).unwrap_or_else(empty_room),
        };
    }

    /// Shows the file browser and any warnings, and loads the maps that are picked or dropped.
    pub(super) fn show_dialogs(&mut self, egui: &egui::Context, now: Instant) {
        self.show_browser(egui);
        for path in ui::dropped_paths(egui) {
            self.load(&path);
        }
        self.toasts.show(egui, now);
    }

    fn show_browser(&mut self, egui: &egui::Context) {
        let Some(browser) = &mut self.browser else {
            return;
        };
        let Some(answer) = browser.show(egui, "Open a map", None) else {
            return;
        };
        self.browser = None;
        if let Answer::Picked(path) = answer {
            self.load(&path);
        }
    }

    fn load(&mut self, path: &Path) {
        match Room::read(path) {
            Ok(room) => {
                self.room = room;
                self.source = Source::named(&file_name(path));
            }
            Err(error) => self.toasts.warn(error.to_string()),
        }
    }

    /// Moves the start or the goal if the drag began on it, and otherwise draws or clears walls.
    pub(super) fn drag(&mut self, drag: Drag) {
        let cell = drag.cell;
        if drag.has_just_begun {
            self.dragged = self.grab(cell);
        }

        match &mut self.dragged {
            Dragged::Start => {
                self.room.move_ends(cell, self.room.goal());
            }
            Dragged::Goal => {
                self.room.move_ends(self.room.start(), cell);
            }
            Dragged::Brush {
                last_cell,
                clears_walls,
            } => {
                self.room.paint(*last_cell, cell, *clears_walls);
                *last_cell = cell;
            }
        }
    }

    fn grab(&self, cell: Cell) -> Dragged {
        if cell == self.room.goal() {
            Dragged::Goal
        } else if cell == self.room.start() {
            Dragged::Start
        } else {
            Dragged::Brush {
                last_cell: cell,
                clears_walls: !self.room.is_open(cell),
            }
        }
    }
}

fn random_room(side: u16, wall_percent: u8, seed: u32) -> Room {
    let density = f64::from(wall_percent) / 100.0;
    Room::random(side, density, seed.into())
}

fn built_in_room(name: &str) -> Option<Room> {
    let (_, text) = BUILT_IN.iter().find(|(known, _)| *known == name)?;
    Room::parse(text).ok()
}
