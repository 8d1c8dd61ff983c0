//! In Farkle the player picks which of the dice to keep. All that score are picked to begin with.

use egui::vec2;
use hordehall_shared::greed::{Greed, Roll, Selection, farkle};

use super::dice::{self, Throw};
use crate::art::palette::BONE;
use crate::games::table::{NEXT, PREVIOUS, TableScene};
use crate::input::{KeyCode, PadButton};
use crate::profile::Control;

pub(super) const PICK: Control = Control::new(
    "greed_pick",
    "Keep a die, or not",
    &[KeyCode::Enter, KeyCode::ArrowUp],
)
.with_pad(PadButton::Up);

#[derive(Default)]
pub(super) struct Picker {
    /// This is `None` until the player changes what is picked of the present throw.
    changed: Option<Selection>,
    /// This shows once a key has moved it.
    cursor: Option<usize>,
}

impl Picker {
    /// Follows the player's input, and returns the dice that wait for a pick, if there are any.
    pub(super) fn update(&mut self, scene: &TableScene<'_, Greed>) -> Option<Throw> {
        let thrown = scene.view.thrown.filter(|_| !scene.is_animating());
        let is_ours = scene.view.turn == scene.view.viewer;
        if thrown.is_none() || !is_ours {
            *self = Self::default();
        }
        let roll = thrown?;
        if is_ours
            && scene.can_move()
            && let Some(place) = self.read_toggle(scene, &roll)
        {
            self.changed = Some(self.selection(&roll).toggled(place));
        }

        let raised = self.selection(&roll);
        let points = farkle::keep(&roll, raised).map_or(0, |keep| keep.points);
        Some(Throw {
            roll,
            raised,
            points,
        })
    }

    pub(super) fn pick(&mut self, selection: Selection) {
        self.changed = Some(selection);
    }

    pub(super) fn selection(&self, roll: &Roll) -> Selection {
        let richest = || Some(farkle::richest_keep(roll)?.selection);
        self.changed.or_else(richest).unwrap_or_default()
    }

    /// Returns the place of a die that has been clicked, or picked by key.
    fn read_toggle(&mut self, scene: &TableScene<'_, Greed>, roll: &Roll) -> Option<usize> {
        let count = roll.dice().len();
        for (control, step) in [(NEXT, 1), (PREVIOUS, count - 1)] {
            if scene.pressed(control) {
                self.cursor = Some(self.cursor.map_or(0, |cursor| (cursor + step) % count));
            }
        }
        if scene.pressed(PICK) {
            return Some(*self.cursor.get_or_insert(0));
        }
        let is_clicked = |&place: &usize| {
            let region = scene.click_region(dice::place_of(place, count), &format!("die {place}"));
            region.clicked()
        };
        (0..count).find(is_clicked)
    }

    pub(super) fn draw_cursor(&self, scene: &TableScene<'_, Greed>, throw: Throw) {
        if let Some(cursor) = self.cursor {
            let tip = dice::place_of(cursor, throw.roll.dice().len()).center_bottom();
            scene.triangle([tip, tip + vec2(6.0, 7.0), tip + vec2(-6.0, 7.0)], BONE);
        }
    }
}
