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
    latest: Option<(View, String)>,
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
            self.latest = Some((view.clone(), describe(view, hint)));
        }
        if let Some((_, text)) = &self.latest {
            scene.outlined_text(position, text, BODY, ICE);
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

fn describe(view: &View, hint: Hint) -> String {
    let keep = view.thrown.and_then(|thrown| match hint.best {
        Action::KeepAndRoll(selection) => farkle::keep(&thrown, selection),
        _ => farkle::richest_keep(&thrown),
    });
    let dice = keep.map_or(view.dice_left(), |keep| keep.next_dice);
    let percent = Hint::bust_chance(view, dice) * 100.0;
    let best = match hint.best {
        Action::Roll => "roll".into(),
        Action::Bank => "bank".into(),
        Action::KeepAndRoll(selection) => format!("keep {} and roll", selection.count()),
    };
    format!("The next roll busts {percent:.0}% of the time. Best: {best}")
}
