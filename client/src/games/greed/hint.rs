//! A hint gives the odds of the next roll and the best move, to a player who asks for it.

use std::thread::{self, JoinHandle};

use egui::{Rect, pos2, vec2};
use hordehall_shared::greed::{Action, Greed, Hint, View, farkle};

use super::picker::Picker;
use crate::art::palette::ICE;
use crate::games::table::{CENTRE, HINT, TableScene};
use crate::ui::BODY;

const BUTTON: Rect = Rect::from_min_max(pos2(6.0, 281.0), pos2(102.0, 300.0));

#[derive(Default)]
pub(super) struct HintSwitch {
    is_on: bool,
    /// Working out the odds takes a moment, so a thread does it when they are first wanted.
    preparation: Option<JoinHandle<()>>,
    /// This is the latest hint, with the view that it is for.
    latest: Option<(View, Hint)>,
}

impl HintSwitch {
    /// A hint that keeps some dice also picks them.
    pub(super) fn show(&mut self, scene: &mut TableScene<'_, Greed>, picker: &mut Picker) {
        let label = if self.is_on { "Hide hint" } else { "Hint" };
        if scene.button(BUTTON, label, HINT) {
            self.is_on = !self.is_on;
            self.latest = None;
        }
        let view = scene.view;
        let is_others_turn = view.viewer.is_none() || view.viewer != view.turn;
        if !self.is_on || scene.is_animating() || is_others_turn {
            return;
        }

        let position = BUTTON.center() + vec2(CENTRE.x - 10.0, 0.0);
        if !self.is_prepared(view) {
            scene.outlined_text(position, "Working out the odds...", BODY, ICE);
            return;
        }
        if self.latest.as_ref().is_none_or(|(known, _)| known != view)
            && let Some(hint) = Hint::of(view)
        {
            if let Action::KeepAndRoll(selection) = hint.best {
                picker.pick(selection);
            }
            self.latest = Some((view.clone(), hint));
        }
        if let Some((_, hint)) = self.latest {
            scene.outlined_text(position, &describe(view, hint, picker), BODY, ICE);
        }
    }

    fn is_prepared(&mut self, view: &View) -> bool {
        let rules = view.rules;
        if !Hint::is_prepared(rules)
            && self
                .preparation
                .as_ref()
                .is_none_or(JoinHandle::is_finished)
        {
            self.preparation = Some(thread::spawn(move || Hint::prepare(rules)));
        }
        Hint::is_prepared(rules)
    }
}

/// The odds are those of the dice as they are picked, which may not be the best way.
fn describe(view: &View, hint: Hint, picker: &Picker) -> String {
    let dice = match view.thrown {
        Some(thrown) => farkle::keep(&thrown, picker.selection(&thrown)).map(|keep| keep.next_dice),
        None => Some(view.dice_left()),
    };
    let best = match hint.best {
        Action::Roll => "roll".into(),
        Action::Bank => "bank".into(),
        Action::KeepAndRoll(selection) => match selection.count() {
            1 => "keep 1 die and roll".into(),
            count => format!("keep {count} dice and roll"),
        },
    };
    let Some(dice) = dice else {
        return format!("Best: {best}");
    };
    let percent = Hint::bust_chance(view, dice) * 100.0;
    format!("A roll busts {percent:.0}% of the time. Best: {best}")
}
