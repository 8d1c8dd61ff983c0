//! The move list shows the game so far, and lets the player look back at any of its positions.
//!
//! A ply is one side's move, and each row of the list has White's and then Black's.

use std::rc::Rc;

use egui::style::ScrollAnimation;
use egui::{Align, Button, Label, RichText, ScrollArea, Ui, vec2};
use hordehall_shared::chess::{Chess, Colour, Line, Position, View};

use super::controls::{EARLIER_MOVE, FIRST_MOVE, LATER_MOVE, LATEST_MOVE};
use crate::art::palette::{ASH, BONE, MIST};
use crate::games::table::TableScene;
use crate::profile::Control;
use crate::ui;

const ROW_HEIGHT: f32 = 14.0;
const NUMBER_WIDTH: f32 = 20.0;
const MOVE_WIDTH: f32 = 50.0;

/// These are the buttons above the list.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Jump {
    Start,
    Back,
    Forward,
    Present,
}

impl Jump {
    const ALL: [Self; 4] = [Self::Start, Self::Back, Self::Forward, Self::Present];

    fn label(self) -> &'static str {
        match self {
            Self::Start => "|<",
            Self::Back => "<",
            Self::Forward => ">",
            Self::Present => ">|",
        }
    }

    fn control(self) -> Control {
        match self {
            Self::Start => FIRST_MOVE,
            Self::Back => EARLIER_MOVE,
            Self::Forward => LATER_MOVE,
            Self::Present => LATEST_MOVE,
        }
    }
}

#[derive(Default)]
pub(super) struct MoveList {
    line: Option<Rc<Line>>,
    /// This has each ply in standard algebraic notation.
    notation: Vec<String>,
    /// While the player looks back, the board shows the position after so many plies.
    looking_back_at: Option<usize>,
    /// The list was last scrolled to the position after so many plies.
    scrolled_to: usize,
}

impl MoveList {
    /// Takes in any new moves, and follows the keys that step through them.
    pub(super) fn update(&mut self, scene: &TableScene<'_, Chess>) {
        let view = scene.view;
        let is_current = self
            .line
            .as_ref()
            .is_some_and(|line| line.moves() == view.moves);
        if !is_current {
            self.rebuild(view);
        }

        for jump in Jump::ALL {
            if scene.pressed(jump.control()) {
                self.jump(jump);
            }
        }
    }

    fn rebuild(&mut self, view: &View) {
        self.line = view.line().map(Rc::new);
        self.notation.clear();
        if let Some(line) = &self.line {
            for (before, &played) in line.positions().iter().zip(line.moves()) {
                self.notation.push(before.san(played));
            }
        }

        // A player's clock may be running now, but a spectator can look on at leisure.
        // A takeback may have removed the move that they were looking at.
        if view.viewer.is_some() || self.looking_back_at >= Some(view.moves.len()) {
            self.looking_back_at = None;
        }
    }

    pub(super) fn line(&self) -> Option<Rc<Line>> {
        self.line.clone()
    }

    /// Returns how many plies lead to the position that the board shows.
    pub(super) fn shown_plies(&self) -> usize {
        let all = self.notation.len();
        self.looking_back_at.unwrap_or(all).min(all)
    }

    fn jump(&mut self, jump: Jump) {
        let plies = match jump {
            Jump::Start => 0,
            Jump::Back => self.shown_plies().saturating_sub(1),
            Jump::Forward => self.shown_plies() + 1,
            Jump::Present => self.notation.len(),
        };
        self.look_at(plies);
    }

    fn look_at(&mut self, plies: usize) {
        let is_past = plies < self.notation.len();
        self.looking_back_at = is_past.then_some(plies);
    }

    pub(super) fn show(&mut self, ui: &mut Ui) {
        let Some(line) = self.line() else {
            return;
        };
        ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
        ui.columns(Jump::ALL.len(), |columns| {
            for (ui, jump) in columns.iter_mut().zip(Jump::ALL) {
                self.show_jump_button(ui, jump);
            }
        });

        let start = &line.positions()[0];
        let area = ScrollArea::vertical().auto_shrink(false);
        area.show(ui, |ui| self.show_rows(ui, start));
    }

    fn show_jump_button(&mut self, ui: &mut Ui, jump: Jump) {
        // The way back is lit while the board is not showing the present.
        let is_lit = jump == Jump::Present && self.looking_back_at.is_some();
        let button = ui::full_width(ui, |ui| {
            if is_lit {
                ui::primary_button(ui, jump.label())
            } else {
                ui.button(jump.label())
            }
        });
        if button.clicked() {
            self.jump(jump);
        }
    }

    fn show_rows(&mut self, ui: &mut Ui, start: &Position) {
        let shown_plies = self.shown_plies();
        let must_scroll = self.scrolled_to != shown_plies;
        self.scrolled_to = shown_plies;

        // If Black moved first, White's cell in the first row stays empty.
        let empty_cells = usize::from(start.turn() == Colour::Black);
        let rows = (empty_cells + self.notation.len()).div_ceil(2);
        let shown_row = (empty_cells + shown_plies).saturating_sub(1) / 2;

        ui.spacing_mut().interact_size.y = ROW_HEIGHT;
        ui.spacing_mut().button_padding = vec2(2.0, 0.0);
        for row in 0..rows {
            let added = ui.horizontal(|ui| {
                show_move_number(ui, usize::from(start.move_number()) + row);
                for cell in [2 * row, 2 * row + 1] {
                    self.show_cell(ui, cell.checked_sub(empty_cells), shown_plies);
                }
            });
            if must_scroll && row == shown_row {
                let rect = added.response.rect;
                ui.scroll_to_rect_animation(rect, Some(Align::Center), ScrollAnimation::none());
            }
        }
    }

    /// Shows one ply as a button. A cell before the first ply or after the last is left blank.
    fn show_cell(&mut self, ui: &mut Ui, ply: Option<usize>, shown_plies: usize) {
        let notation = ply.and_then(|ply| self.notation.get(ply));
        let is_shown = ply.is_some_and(|ply| ply + 1 == shown_plies);
        let colour = if is_shown { BONE } else { MIST };
        let text = RichText::new(notation.map_or("", String::as_str)).color(colour);

        // The empty text on the right pushes the move to the left.
        let button = Button::selectable(is_shown, text)
            .right_text("")
            .min_size(vec2(MOVE_WIDTH, ROW_HEIGHT));
        let response = ui.add_enabled(notation.is_some(), button);
        if response.clicked()
            && let Some(ply) = ply
        {
            self.look_at(ply + 1);
        }
    }
}

fn show_move_number(ui: &mut Ui, number: usize) {
    let text = RichText::new(number.to_string()).color(ASH);
    ui.add_sized([NUMBER_WIDTH, ROW_HEIGHT], Label::new(text));
}
