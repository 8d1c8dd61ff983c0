//! The robot room: which robots run, and how fast. `setup` makes the room, and `pane` shows one run.

mod pane;
mod setup;

use std::collections::BTreeSet;
use std::rc::Rc;
use std::time::{Duration, Instant};

use egui::{Key, Rect, Sense, Ui, vec2};
use hordehall_lab::robot::{Algorithm, Room, Run};

use super::{FULL_WIDTH, Tool};
use crate::frame::Frame;
use crate::ui;
use pane::Pane;
use setup::Setup;

/// In turns a second.
const SPEEDS: [(f32, &str); 4] = [
    (4.0, "Slow"),
    (20.0, "Normal"),
    (200.0, "Fast"),
    (1e7, "Instant"),
];
/// Of each frame, so that the window keeps answering in a large room.
const TIME_FOR_TURNS: Duration = Duration::from_millis(12);
const SIDEBAR: f32 = 116.0;
const HEIGHT: f32 = 314.0;

pub(super) struct RobotRoom {
    setup: Setup,
    chosen: BTreeSet<Algorithm>,
    /// As the panes' robots know it.
    room: Rc<Room>,
    shortest: Option<f64>,
    panes: Vec<Pane>,
    speed: f32,
    /// While it runs: up to when the robots have had their turns.
    clock: Option<Instant>,
}

impl Default for RobotRoom {
    fn default() -> Self {
        let setup = Setup::default();
        let mut room = Self {
            chosen: [
                Algorithm::Straight,
                Algorithm::WallFollower,
                Algorithm::AStar,
            ]
            .into(),
            room: setup.room.clone().into(),
            shortest: None,
            panes: Vec::new(),
            speed: SPEEDS[1].0,
            clock: None,
            setup,
        };
        room.restart();
        room
    }
}

impl Tool for RobotRoom {
    fn show(&mut self, frame: &mut Frame<'_>) -> bool {
        self.advance(frame.now);
        let leaves = ui::panel(frame.egui, "robots", ui::CENTRE, FULL_WIDTH, |ui| {
            let (place, _) = ui.allocate_exact_size(vec2(FULL_WIDTH, HEIGHT), Sense::hover());
            let sidebar = place.with_max_x(place.left() + SIDEBAR);
            self.sidebar(&mut ui.new_child(egui::UiBuilder::new().max_rect(sidebar)));
            self.show_panes(ui, place.with_min_x(sidebar.right() + 8.0));
            ui.horizontal(|ui| self.controls(ui, frame.now)).inner
        });
        self.setup.show_dialogs(frame.egui, frame.now);
        if self.setup.room != *self.room
            || !self
                .panes
                .iter()
                .map(|pane| pane.run.algorithm())
                .eq(self.chosen.iter().copied())
        {
            self.restart();
        }
        leaves
    }
}

impl RobotRoom {
    fn restart(&mut self) {
        self.room = self.setup.room.clone().into();
        self.shortest = self.setup.room.shortest();
        self.clock = None;
        let pane = |&algorithm| {
            Pane::new(Run::new(
                algorithm,
                self.room.clone(),
                self.setup.seed.into(),
            ))
        };
        self.panes = self.chosen.iter().map(pane).collect();
    }

    fn is_over(&self) -> bool {
        self.panes.iter().all(|pane| pane.run.verdict().is_some())
    }

    fn turn(&mut self) {
        for pane in &mut self.panes {
            pane.run.turn();
        }
    }

    fn advance(&mut self, now: Instant) {
        let Some(mut clock) = self.clock else { return };
        let turn = Duration::from_secs_f32(1.0 / self.speed);
        let began = Instant::now();
        while clock + turn <= now && !self.is_over() {
            self.turn();
            clock = if began.elapsed() < TIME_FOR_TURNS {
                clock + turn
            } else {
                now
            };
        }
        self.clock = (!self.is_over()).then_some(clock);
    }

    fn sidebar(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 2.0;
        for algorithm in Algorithm::ALL {
            match algorithm {
                Algorithm::Straight => drop(ui::dim_label(ui, "Sense what is near")),
                Algorithm::BreadthFirst => drop(ui::dim_label(ui, "Know the room")),
                _ => {}
            }
            let button =
                egui::Button::new(algorithm.title()).selected(self.chosen.contains(&algorithm));
            if ui
                .add_sized([SIDEBAR, 19.0], button)
                .on_hover_text(algorithm.rule())
                .clicked()
                && !self.chosen.remove(&algorithm)
            {
                self.chosen.insert(algorithm);
            }
        }
        ui.add_space(4.0);
        self.setup.form(ui);
    }

    fn show_panes(&mut self, ui: &mut Ui, place: Rect) {
        let way = self.shortest.map_or("No way exists.".into(), |length| {
            format!("The shortest way is {length:.1}.")
        });
        let hint = format!("{way} Drag to draw walls, or to move the start or the goal.");
        let hint = if self.panes.is_empty() {
            "Pick one or more robots on the left."
        } else {
            &hint
        };
        ui.painter().text(
            place.center_top(),
            egui::Align2::CENTER_TOP,
            hint,
            ui::BODY,
            crate::art::palette::ASH,
        );
        let place = place.with_min_y(place.top() + 16.0);
        let count = self.panes.len();
        let share =
            |columns: usize| place.size() / vec2(columns as f32, count.div_ceil(columns) as f32);
        let scale = |columns: usize| Pane::scale(&self.room, share(columns));
        let columns = (1..=count)
            .max_by(|&one, &other| scale(one).total_cmp(&scale(other)))
            .unwrap_or(1);
        for (nth, pane) in self.panes.iter_mut().enumerate() {
            let corner =
                place.min + share(columns) * vec2((nth % columns) as f32, (nth / columns) as f32);
            if let Some((cell, is_first)) = pane.show(
                ui,
                Rect::from_min_size(corner, share(columns)),
                &self.room,
                self.shortest,
            ) {
                self.setup.drag(cell, is_first);
            }
        }
    }

    fn controls(&mut self, ui: &mut Ui, now: Instant) -> bool {
        let is_free = ui.memory(|memory| memory.focused().is_none());
        let pressed = |ui: &Ui, key| is_free && ui::take_key(ui, key);
        let text = if self.clock.is_some() {
            "Pause (Space)"
        } else {
            "Run (Space)"
        };
        if ui
            .allocate_ui(vec2(SIDEBAR, 19.0), |ui| {
                ui::full_width(ui, |ui| ui::primary_button(ui, text).clicked())
            })
            .inner
            || pressed(ui, Key::Space)
        {
            if self.is_over() {
                self.restart();
            }
            self.clock = self.clock.xor(Some(now));
        }
        if ui.button("Step (S)").clicked() || pressed(ui, Key::S) {
            self.clock = None;
            self.turn();
        }
        if ui.button("Restart (R)").clicked() || pressed(ui, Key::R) {
            self.restart();
        }
        ui.add_space(10.0);
        for (speed, text) in SPEEDS {
            if ui::tab(ui, &mut self.speed, speed, text) {
                self.clock = self.clock.map(|_| now);
            }
        }
        ui::from_right(ui, |ui| ui::cancel_button(ui, "Back"))
    }
}
