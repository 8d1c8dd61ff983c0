//! The robot room runs several robots side by side, in a room that the user can edit.

mod comparison;
mod editor;
mod pane;

use std::collections::BTreeSet;
use std::time::Instant;

use egui::{Align2, Button, Key, Rect, Sense, Ui, UiBuilder, Vec2, vec2};
use hordehall_lab::robot::Algorithm;

use super::tool::{FULL_WIDTH, Tool};
use crate::art::palette::ASH;
use crate::frame::Frame;
use crate::ui::{self, BODY};
use comparison::Comparison;
use editor::RoomEditor;

const NORMAL_SPEED: f32 = 20.0;
/// Each speed is in turns a second.
const SPEEDS: [(f32, &str); 4] = [
    (4.0, "Slow"),
    (NORMAL_SPEED, "Normal"),
    (200.0, "Fast"),
    (1e7, "Instant"),
];

const FIRST_CHOSEN: [Algorithm; 3] = [
    Algorithm::Straight,
    Algorithm::WallFollower,
    Algorithm::AStar,
];

/// The sidebar and the panes share this area, above the controls.
const MAIN_AREA: Vec2 = vec2(FULL_WIDTH, 314.0);
const SIDEBAR_WIDTH: f32 = 116.0;
const SIDEBAR_GAP: f32 = 8.0;
const SIDEBAR_BUTTON: Vec2 = vec2(SIDEBAR_WIDTH, 19.0);
const HINT_HEIGHT: f32 = 16.0;

pub(super) struct RobotRoom {
    editor: RoomEditor,
    chosen: BTreeSet<Algorithm>,
    comparison: Comparison,
    turns_per_second: f32,
}

impl Default for RobotRoom {
    fn default() -> Self {
        let editor = RoomEditor::default();
        let chosen = BTreeSet::from(FIRST_CHOSEN);
        let comparison = Comparison::new(&editor.room, &chosen, editor.seed);
        Self {
            editor,
            chosen,
            comparison,
            turns_per_second: NORMAL_SPEED,
        }
    }
}

impl Tool for RobotRoom {
    fn show(&mut self, frame: &mut Frame<'_>) -> bool {
        self.comparison.advance(frame.now, self.turns_per_second);

        let has_left = ui::panel(frame.egui, "robots", ui::CENTRE, FULL_WIDTH, |ui| {
            let (place, _) = ui.allocate_exact_size(MAIN_AREA, Sense::hover());
            let sidebar = place.with_max_x(place.left() + SIDEBAR_WIDTH);
            let panes = place.with_min_x(sidebar.right() + SIDEBAR_GAP);
            self.show_sidebar(&mut ui.new_child(UiBuilder::new().max_rect(sidebar)));
            self.show_panes(ui, panes);
            ui.horizontal(|ui| self.show_controls(ui, frame.now)).inner
        });
        self.editor.show_dialogs(frame.egui, frame.now);

        if !self.comparison.is_of(&self.editor.room, &self.chosen) {
            self.restart();
        }
        has_left
    }
}

impl RobotRoom {
    fn restart(&mut self) {
        self.comparison = Comparison::new(&self.editor.room, &self.chosen, self.editor.seed);
    }

    fn show_sidebar(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 2.0;
        for algorithm in Algorithm::ALL {
            if let Some(heading) = heading_above(algorithm) {
                ui::dim_label(ui, heading);
            }
            self.show_switch(ui, algorithm);
        }
        ui.add_space(4.0);
        self.editor.show_form(ui);
    }

    fn show_switch(&mut self, ui: &mut Ui, algorithm: Algorithm) {
        let is_chosen = self.chosen.contains(&algorithm);
        let button = Button::new(algorithm.title()).selected(is_chosen);
        let response = ui.add_sized(SIDEBAR_BUTTON, button);
        if !response.on_hover_text(algorithm.rule()).clicked() {
            return;
        }

        if is_chosen {
            self.chosen.remove(&algorithm);
        } else {
            self.chosen.insert(algorithm);
        }
    }

    fn show_panes(&mut self, ui: &Ui, place: Rect) {
        let painter = ui.painter();
        painter.text(
            place.center_top(),
            Align2::CENTER_TOP,
            self.hint(),
            BODY,
            ASH,
        );

        let below_hint = place.with_min_y(place.top() + HINT_HEIGHT);
        for drag in self.comparison.show(ui, below_hint) {
            self.editor.drag(drag);
        }
    }

    fn hint(&self) -> String {
        if self.comparison.is_empty() {
            return "Pick one or more robots on the left.".into();
        }
        let way = match self.comparison.shortest_way() {
            Some(length) => format!("The shortest way is {length:.1}."),
            None => "No way exists.".into(),
        };
        format!("{way} Drag to draw walls, or to move the start or the goal.")
    }

    /// Returns whether Back was pressed.
    fn show_controls(&mut self, ui: &mut Ui, now: Instant) -> bool {
        let keys_are_free = ui::nothing_has_focus(ui);
        let take_shortcut = |ui: &Ui, key| keys_are_free && ui::take_key(ui, key);

        let toggles = self.show_run_button(ui) || take_shortcut(ui, Key::Space);
        if toggles {
            if self.comparison.is_over() {
                self.restart();
            }
            self.comparison.toggle_running(now);
        }

        let steps = ui.button("Step (S)").clicked() || take_shortcut(ui, Key::S);
        if steps {
            self.comparison.step();
        }

        let restarts = ui.button("Restart (R)").clicked() || take_shortcut(ui, Key::R);
        if restarts {
            self.restart();
        }

        ui.add_space(10.0);
        for (speed, text) in SPEEDS {
            let is_clicked = ui::tab(ui, &mut self.turns_per_second, speed, text);
            if is_clicked {
                self.comparison.forget_backlog(now);
            }
        }
        ui::from_right(ui, |ui| ui::cancel_button(ui, "Back"))
    }

    /// Returns whether the button was clicked.
    fn show_run_button(&self, ui: &mut Ui) -> bool {
        let text = if self.comparison.is_running() {
            "Pause (Space)"
        } else {
            "Run (Space)"
        };
        let button = ui.allocate_ui(SIDEBAR_BUTTON, |ui| {
            ui::full_width(ui, |ui| ui::primary_button(ui, text).clicked())
        });
        button.inner
    }
}

/// The sidebar lists the algorithms in two families, with a heading above the first of each.
fn heading_above(algorithm: Algorithm) -> Option<&'static str> {
    match algorithm {
        Algorithm::Straight => Some("Sense what is near"),
        Algorithm::BreadthFirst => Some("Know the room"),
        _ => None,
    }
}
