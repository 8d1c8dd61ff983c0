//! The on-screen keyboard lets a gamepad type into whichever field has the focus.
//!
//! It is only painted, and sends what is typed as events, so the field keeps the focus throughout.

use egui::{Align2, Event, Id, Key, LayerId, Modifiers, Order, Rect, Vec2, vec2};

use super::bevel;
use super::focus::focused_widget;
use super::text::outlined_text;
use super::theme::BODY;
use crate::art::palette::{BONE, FLAGSTONE, GOLD, INK, MIST, NIGHT};
use crate::input::{Gamepad, PadButton, tap};

const LOWER_ROWS: [&str; 4] = ["1234567890-", "qwertyuiop/", "asdfghjkl:#", "zxcvbnm.,?!"];
const UPPER_ROWS: [&str; 4] = ["1234567890_", "QWERTYUIOP@", "ASDFGHJKL'+", "ZXCVBNM[]()"];
const COLUMNS: usize = LOWER_ROWS[0].len();
const KEY_PITCH: Vec2 = vec2(26.0, 21.0);
const MARGIN: f32 = 10.0;
const LEGEND_HEIGHT: f32 = 16.0;
const LEGEND: &str = "X: delete  Y: space  LB: shift  Start: done  B: close";

#[derive(Default)]
pub(crate) struct OnScreenKeyboard {
    is_open: bool,
    is_shifted: bool,
    row: usize,
    column: usize,
}

impl OnScreenKeyboard {
    /// Returns the events that a gamepad's presses stand for, in a field or else in a menu.
    pub(crate) fn read(&mut self, egui: &egui::Context, pad: &Gamepad) -> Vec<Event> {
        let is_in_field = egui.text_edit_focused();
        self.is_open &= is_in_field && pad.is_in_use();
        if self.is_open {
            return self.type_with(pad);
        }
        if is_in_field && pad.was_pressed(PadButton::A) {
            self.is_open = true;
            return Vec::new();
        }
        pad.menu_keys()
    }

    fn type_with(&mut self, pad: &Gamepad) -> Vec<Event> {
        let step = |back, forward, count: usize| {
            usize::from(pad.was_pressed(forward)) + (count - 1) * usize::from(pad.was_pressed(back))
        };
        self.row =
            (self.row + step(PadButton::Up, PadButton::Down, LOWER_ROWS.len())) % LOWER_ROWS.len();
        self.column = (self.column + step(PadButton::Left, PadButton::Right, COLUMNS)) % COLUMNS;
        self.is_shifted ^= pad.was_pressed(PadButton::LeftBumper);
        self.is_open = !pad.was_pressed(PadButton::B) && !pad.was_pressed(PadButton::Start);

        if pad.was_pressed(PadButton::A) {
            vec![Event::Text(self.letter_at(self.row, self.column).into())]
        } else if pad.was_pressed(PadButton::Y) {
            vec![Event::Text(" ".into())]
        } else if pad.was_pressed(PadButton::X) {
            tap(Key::Backspace, Modifiers::NONE).into()
        } else if pad.was_pressed(PadButton::Start) {
            tap(Key::Enter, Modifiers::NONE).into()
        } else {
            Vec::new()
        }
    }

    fn letter_at(&self, row: usize, column: usize) -> &'static str {
        let rows = if self.is_shifted {
            UPPER_ROWS
        } else {
            LOWER_ROWS
        };
        &rows[row][column..=column]
    }

    /// Draws the keys in the half of the window that the field is not in, or else how to get them.
    pub(crate) fn show(&self, egui: &egui::Context, pad: &Gamepad) {
        let Some(field) =
            focused_widget(egui).filter(|_| egui.text_edit_focused() && pad.is_in_use())
        else {
            return;
        };
        let painter = egui.layer_painter(LayerId::new(Order::Debug, Id::unique("keys")));
        if !self.is_open {
            let corner = field.rect.right_center() - vec2(4.0, 0.0);
            outlined_text(
                &painter,
                corner,
                Align2::RIGHT_CENTER,
                "A: type",
                BODY,
                GOLD,
            );
            return;
        }

        let window = egui.content_rect();
        let keys_size = KEY_PITCH * vec2(COLUMNS as f32, LOWER_ROWS.len() as f32);
        let size = keys_size + vec2(2.0 * MARGIN, 2.0 * MARGIN + LEGEND_HEIGHT);
        let side = if field.rect.center().y < window.center().y {
            Align2::CENTER_BOTTOM
        } else {
            Align2::CENTER_TOP
        };
        let panel = side.align_size_within_rect(size, window.shrink(6.0));
        painter.rect_filled(panel, bevel::PANEL, NIGHT);

        for row in 0..LOWER_ROWS.len() {
            for column in 0..COLUMNS {
                let corner = panel.min.round()
                    + Vec2::splat(MARGIN)
                    + KEY_PITCH * vec2(column as f32, row as f32);
                let key = Rect::from_min_size(corner, KEY_PITCH - Vec2::splat(1.0));
                let is_picked = row == self.row && column == self.column;
                painter.rect_filled(key, bevel::BUTTON, if is_picked { GOLD } else { FLAGSTONE });
                let letter = self.letter_at(row, column);
                painter.text(
                    key.center(),
                    Align2::CENTER_CENTER,
                    letter,
                    BODY,
                    if is_picked { INK } else { BONE },
                );
            }
        }
        let foot = panel.center_bottom() - vec2(0.0, MARGIN + LEGEND_HEIGHT / 2.0 - 2.0);
        outlined_text(&painter, foot, Align2::CENTER_CENTER, LEGEND, BODY, MIST);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::PadEvent;
    use crate::ui;

    #[test]
    fn a_pad_alone_types_a_name_mends_it_and_submits_it() {
        use PadButton::{A, Down, LeftBumper, Right, Start, X};

        let egui = egui::Context::default();
        let mut keyboard = OnScreenKeyboard::default();
        let mut pad = Gamepad::default();
        let mut name = String::new();
        let mut submitted = None;
        let presses = [
            Down, A, Down, Down, LeftBumper, A, LeftBumper, Right, A, X, Right, A, Start,
        ];
        for press in [None, None]
            .into_iter()
            .chain(presses.into_iter().flat_map(|press| [Some(press), None]))
        {
            if let Some(button) = press {
                pad.apply(PadEvent::Pressed(button));
            }
            let mut input = egui::RawInput {
                events: keyboard.read(&egui, &pad),
                ..Default::default()
            };
            ui::guide_arrows(&egui, &mut input.events);
            let mut output = egui.run_ui(input, |ui| {
                let field = ui::text_field(ui, &mut name, "", 100.0, 9);
                if ui::submitted(ui, &field) {
                    submitted = Some(name.clone());
                }
            });
            output.textures_delta.clear();
            pad.end_frame();
        }
        assert_eq!(submitted.as_deref(), Some("Ad"));
    }
}
