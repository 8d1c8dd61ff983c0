//! This module shows all that a player chooses in a match: cards, the camp, and the build they make.

mod camp;
mod card_face;
mod cards;
mod gifts;
mod partners;
mod sheet;
mod shop;

use egui::Rect;
use hordehall_shared::games::Seat;
use hordehall_shared::survivor::snapshot::Build;
use hordehall_shared::survivor::{Answer, Command};

pub(super) use camp::{show_camp, work_camp_by_keys};
pub(super) use cards::Cards;
pub(super) use sheet::show_sheet;

use super::canvas::HudCanvas;

/// This is our own hero, for which we choose.
#[derive(Clone, Copy)]
pub(super) struct Chooser<'a> {
    pub seat: Seat,
    pub build: &'a Build,
}

impl<'a> Chooser<'a> {
    /// Returns `None` for a spectator.
    pub(super) fn of(canvas: &HudCanvas<'a>) -> Option<Self> {
        let seat = canvas.context.seat?;
        let build = canvas.scene.latest.build(seat)?;
        Some(Self { seat, build })
    }

    fn gold(self, canvas: &HudCanvas<'_>) -> u32 {
        let hero = canvas.scene.latest.hero(self.seat);
        hero.map_or(0, |hero| hero.gold)
    }

    fn answer(self, canvas: &HudCanvas<'_>, answer: Answer) {
        let after = self.build.answers;
        canvas
            .context
            .send_to_game(&Command::Answer { after, answer });
    }
}

/// Returns the places of so many equal things that fill a row.
fn in_a_row(row: Rect, count: usize, gap: f32) -> impl Iterator<Item = Rect> {
    let width = ((row.width() + gap) / count.max(1) as f32 - gap).floor();
    (0..count).map(move |nth| {
        let left = row.left() + nth as f32 * (width + gap);
        row.with_min_x(left).with_max_x(left + width)
    })
}
