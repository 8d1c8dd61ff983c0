//! The list of moves, and which of its positions the board shows.

use std::rc::Rc;

use egui::{Align, Button, RichText, Ui, vec2};
use hordehall_shared::chess::{Colour, Line};

use super::Scene;
use crate::art::palette::{BONE, MIST};
use crate::games::table::Shortcut;
use crate::input::{KeyCode, PadButton};
use crate::ui;

/// Each with its face, and how many plies it goes.
const STEPS: [(&str, Shortcut, isize); 4] = [
    (
        "|<",
        Shortcut("", &[KeyCode::ArrowUp, KeyCode::Home], None),
        isize::MIN,
    ),
    (
        "<",
        Shortcut("", &[KeyCode::ArrowLeft], Some(PadButton::LeftBumper)),
        -1,
    ),
    (
        ">",
        Shortcut("", &[KeyCode::ArrowRight], Some(PadButton::RightBumper)),
        1,
    ),
    (
        ">|",
        Shortcut("", &[KeyCode::ArrowDown, KeyCode::End], None),
        isize::MAX,
    ),
];
const ROW: f32 = 14.0;

#[derive(Default)]
pub(super) struct Score {
    line: Option<Rc<Line>>,
    sans: Vec<String>,
    /// After so many moves. `None` is the present.
    looking_at: Option<usize>,
    /// What the list was last scrolled to.
    scrolled_to: usize,
}

impl Score {
    pub(super) fn follow(&mut self, scene: &Scene<'_>) {
        if self
            .line
            .as_ref()
            .is_none_or(|line| line.moves() != scene.view.moves)
        {
            self.line = scene.view.line().map(Rc::new);
            let sans = self
                .line
                .iter()
                .flat_map(|line| line.positions().iter().zip(line.moves()));
            self.sans = sans.map(|(before, &played)| before.san(played)).collect();
            // A player's clock may be running now. A spectator can look on at leisure.
            self.looking_at.take_if(|_| scene.view.viewer.is_some());
        }
        for (.., plies) in STEPS
            .into_iter()
            .filter(|&(_, shortcut, _)| scene.pressed(shortcut))
        {
            self.step(plies);
        }
    }

    pub(super) fn line(&self) -> Option<Rc<Line>> {
        self.line.clone()
    }

    pub(super) fn shown(&self) -> usize {
        self.looking_at.unwrap_or(usize::MAX).min(self.sans.len())
    }

    fn step(&mut self, plies: isize) {
        self.look_at(self.shown().saturating_add_signed(plies));
    }

    fn look_at(&mut self, moves: usize) {
        self.looking_at = (moves < self.sans.len()).then_some(moves);
    }

    pub(super) fn show(&mut self, ui: &mut Ui) {
        let Some(start) = self.line().map(|line| line.positions()[0].clone()) else {
            return;
        };
        ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
        ui.columns(STEPS.len(), |columns| {
            for (ui, (face, _, plies)) in columns.iter_mut().zip(STEPS) {
                // Lit while the board is not showing the present.
                let is_way_back = plies == isize::MAX && self.looking_at.is_some();
                if ui::full_width(ui, |ui| {
                    if is_way_back {
                        ui::primary_button(ui, face)
                    } else {
                        ui.button(face)
                    }
                })
                .clicked()
                {
                    self.step(plies);
                }
            }
        });
        let shown = self.shown();
        let gap = usize::from(start.turn() == Colour::Black);
        let has_moved = std::mem::replace(&mut self.scrolled_to, shown) != shown;
        egui::ScrollArea::vertical()
            .auto_shrink(false)
            .show(ui, |ui| {
                ui.spacing_mut().interact_size.y = ROW;
                ui.spacing_mut().button_padding = vec2(2.0, 0.0);
                for row in 0..(self.sans.len() + gap).div_ceil(2) {
                    let line = ui.horizontal(|ui| {
                        let number =
                            RichText::new(format!("{}", usize::from(start.move_number()) + row))
                                .color(crate::art::palette::ASH);
                        ui.add_sized([20.0, ROW], egui::Label::new(number));
                        for ply in [2 * row, 2 * row + 1].map(|place| place.checked_sub(gap)) {
                            let san = ply.and_then(|ply| self.sans.get(ply));
                            let is_shown = ply.is_some_and(|ply| ply + 1 == shown);
                            let text = RichText::new(san.map_or("", String::as_str))
                                .color(if is_shown { BONE } else { MIST });
                            let button = Button::selectable(is_shown, text)
                                .right_text("")
                                .min_size(vec2(50.0, ROW));
                            if ui.add_enabled(san.is_some(), button).clicked() {
                                self.look_at(ply.unwrap_or(0) + 1);
                            }
                        }
                    });
                    if has_moved && row == (shown + gap).saturating_sub(1) / 2 {
                        ui.scroll_to_rect_animation(
                            line.response.rect,
                            Some(Align::Center),
                            egui::style::ScrollAnimation::none(),
                        );
                    }
                }
            });
    }
}
