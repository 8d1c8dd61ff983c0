//! How the run stands: experience, the clock, the score, bosses and what is coming.

use egui::{Align2, Rect, vec2};
use hordehall_shared::protocol::Phase;
use hordehall_shared::survivor::messages::LevelSetup;
use hordehall_shared::survivor::time::STEPS_PER_SECOND;
use hordehall_shared::text::minutes_and_seconds;

use super::Hud;
use crate::art::palette::*;
use crate::ui::{self, LARGE, outlined_text};

const HERALD_STEPS: u32 = 3 * STEPS_PER_SECOND;
const BOSSES_SHOWN: usize = 2;

/// What is being announced at this step of a level.
pub(crate) fn herald(level: &LevelSetup, step: u32) -> Option<&str> {
    let step = if level.endless {
        step % level.steps.max(1)
    } else {
        step
    };
    let (_, text) = level
        .heralds
        .iter()
        .find(|&&(at, _)| step.wrapping_sub(at) < HERALD_STEPS)?;
    Some(text)
}

impl Hud<'_> {
    pub(super) fn progress(&self) {
        let experience = f32::from(self.scene.latest.status.experience) / 256.0;
        ui::progress_bar(
            &self.painter,
            self.view.with_max_y(self.view.top() + 3.0),
            experience,
            LIME,
        );
        self.clock();
        self.score();
        self.bosses();
        if self.context.room.phase == Phase::Playing {
            self.news();
        }
    }

    fn clock(&self) {
        let status = self.scene.latest.status;
        let level = self.scene.level();
        let top = self.view.center_top();
        let seconds = match level.endless {
            true => status.level_step / STEPS_PER_SECOND,
            false => level
                .steps
                .saturating_sub(status.level_step)
                .div_ceil(STEPS_PER_SECOND),
        };
        let colour = if seconds <= 10 && !level.endless {
            GOLD
        } else {
            BONE
        };
        let time = minutes_and_seconds(seconds.into());
        outlined_text(
            &self.painter,
            top + vec2(0.0, 17.0),
            Align2::CENTER_CENTER,
            &time,
            LARGE,
            colour,
        );
        let text = match self.scene.setup.levels.len() {
            _ if level.endless => format!("Horde of {}", self.scene.latest.pulse.enemies),
            1 => level.map.name().into(),
            levels => format!("Level {} of {levels}", u16::from(status.level) + 1),
        };
        self.text(top + vec2(0.0, 35.0), Align2::CENTER_CENTER, &text, MIST);
    }

    fn score(&self) {
        let corner = self.view.right_top() + vec2(-7.0, 17.0);
        let score = self.scene.latest.score().to_string();
        let score = outlined_text(
            &self.painter,
            corner,
            Align2::RIGHT_CENTER,
            &score,
            LARGE,
            GOLD,
        );
        self.text(
            score.left_center() + vec2(-4.0, 3.0),
            Align2::RIGHT_CENTER,
            "Score",
            MIST,
        );
        let small_print = format!("Room {}   {} FPS", self.context.room.code, self.frame.fps);
        self.text(
            corner + vec2(0.0, 18.0),
            Align2::RIGHT_CENTER,
            &small_print,
            ASH,
        );
    }

    fn bosses(&self) {
        for (boss, row) in self
            .scene
            .latest
            .bosses
            .iter()
            .take(BOSSES_SHOWN)
            .zip(0u8..)
        {
            let centre = self.view.center_top() + vec2(0.0, 50.5 + f32::from(row) * 14.0);
            let share = f32::from(boss.health) / f32::from(boss.max_health);
            ui::progress_bar(
                &self.painter,
                Rect::from_center_size(centre.round(), vec2(180.0, 10.0)),
                share,
                PURPLE,
            );
            let kind = self.scene.setup.enemy_kinds.get(usize::from(boss.kind));
            self.text(
                centre,
                Align2::CENTER_CENTER,
                kind.map_or("", |kind| &kind.label.text),
                BONE,
            );
        }
    }

    fn news(&self) {
        let step = self.scene.latest.status.level_step;
        let at = self.view.center_top() + vec2(0.0, 92.0);
        let arrival = (step < HERALD_STEPS).then(|| (self.scene.map().name(), GOLD));
        if let Some((text, colour)) =
            arrival.or(herald(self.scene.level(), step).map(|text| (text, ORANGE)))
        {
            outlined_text(
                &self.painter,
                at,
                Align2::CENTER_CENTER,
                text,
                LARGE,
                colour,
            );
        }
        if self.scene.latest.pulse.slowed {
            let text = "The server is overloaded, so the game runs slow";
            self.text(at + vec2(0.0, 22.0), Align2::CENTER_CENTER, text, ORANGE);
        }
    }
}
