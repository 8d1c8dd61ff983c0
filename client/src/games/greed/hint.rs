//! A hint gives the odds of the next roll and the best move, to a player who asks for it.

use std::thread::{self, JoinHandle};

use egui::{Rect, pos2, vec2};
use hordehall_shared::greed::{Action, Greed, Hint, View};

use crate::art::palette::ICE;
use crate::games::table::{CENTRE, Shortcut, TableScene};
use crate::input::{KeyCode, PadButton};
use crate::ui::BODY;

const TOGGLE: Shortcut = Shortcut::named("H", &[KeyCode::KeyH]).with_pad(PadButton::Y);

#[derive(Default)]
pub(super) struct HintSwitch {
    is_on: bool,
    /// Working out the odds takes a moment, so a thread does it when they are first wanted.
    preparation: Option<JoinHandle<()>>,
}

impl HintSwitch {
    pub(super) fn show(&mut self, scene: &mut TableScene<'_, Greed>) {
        let button = Rect::from_min_size(pos2(6.0, 281.0), vec2(96.0, 19.0));
        let label = if self.is_on { "Hide hint" } else { "Hint" };
        if scene.button(button, label, TOGGLE) {
            self.is_on = !self.is_on;
        }
        if !self.is_on || scene.is_animating() {
            return;
        }

        if let Some(text) = self.hint_text(scene.view) {
            let position = pos2(CENTRE.x + 40.0, button.center().y);
            scene.outlined_text(position, &text, BODY, ICE);
        }
    }

    fn hint_text(&mut self, view: &View) -> Option<String> {
        let preparation = self
            .preparation
            .get_or_insert_with(|| thread::spawn(Hint::prepare));
        if !preparation.is_finished() {
            return Some("Working out the odds...".into());
        }

        let hint = Hint::of(view)?;
        let percent = hint.bust_chance * 100.0;
        let best = match hint.best {
            Action::Roll => "roll",
            Action::Bank => "bank",
        };
        Some(format!(
            "The next roll busts {percent:.0}% of the time. Best move: {best}"
        ))
    }
}
