//! After a 7, the player picks whom to swap hands with, by a click on their plate or by the keys.

use egui::{Align2, Rect, vec2};
use hordehall_shared::games::Seat;
use hordehall_shared::uno::{Action, Uno};

use crate::art::palette::{GOLD, INK, MIST};
use crate::games::table::{CONFIRM, TableScene};
use crate::ui::BODY;

#[derive(Default)]
pub(super) struct SwapChooser {
    /// This counts the other players, clockwise from our left.
    cursor: usize,
}

impl SwapChooser {
    pub(super) fn show(&mut self, scene: &TableScene<'_, Uno>) -> Option<Action> {
        let view = scene.view;
        let seats = view.players.len();
        let clockwise = (1..seats).map(|step| Seat(((view.turn.index() + step) % seats) as u8));
        let others: Vec<Seat> = clockwise
            .filter(|&seat| view.allows(Action::Swap(seat)))
            .collect();
        if others.is_empty() || !scene.can_move() {
            return None;
        }
        self.cursor = scene.step_cursor(self.cursor, others.len());

        let mut chosen = scene.pressed(CONFIRM).then_some(others[self.cursor]);
        for (index, &seat) in others.iter().enumerate() {
            let plate = Rect::from_center_size(scene.seat_position(seat), vec2(92.0, 30.0));
            let tag =
                Align2::CENTER_TOP.anchor_size(plate.center_bottom(), vec2(plate.width(), 14.0));
            let region = scene.click_region(plate.union(tag), &format!("swap {index}"));
            if region.hovered() {
                self.cursor = index;
            }
            if region.clicked() {
                chosen = Some(seat);
            }

            let is_picked = index == self.cursor;
            let text = if is_picked {
                scene.frame.label("Swap", CONFIRM)
            } else {
                "Swap".into()
            };
            scene.fill_rounded(tag.expand(1.0), INK);
            scene.fill_rounded(tag, if is_picked { GOLD } else { MIST });
            scene.text(tag.center(), Align2::CENTER_CENTER, &text, BODY, INK);
        }
        chosen.map(Action::Swap)
    }
}
