//! The followed hero's health, storm and build.

use egui::{Align2, Color32, Pos2, Rect, Stroke, StrokeKind, vec2};
use hordehall_shared::games::Seat;
use hordehall_shared::survivor::time::STEPS_PER_SECOND;

use super::Hud;
use crate::art::palette::*;
use crate::profile::Control;
use crate::ui;

const SLOT: f32 = 15.0;

impl Hud<'_> {
    pub(super) fn vitals(&self) {
        let seat = self.scene.latest.status.camera;
        let corner = self.view.min + vec2(13.0, 15.0);
        let (Some(hero), Some(build)) = (self.scene.latest.hero(seat), self.scene.build()) else {
            return;
        };
        let gauge = |row: f32, icon: &str, share: f32, colour: Color32, text: &str| {
            let centre = corner + vec2(0.0, row * 16.0);
            let rect = Rect::from_min_size(centre + vec2(10.0, -6.0), vec2(104.0, 11.0));
            self.icon(icon, centre);
            ui::progress_bar(&self.painter, rect, share, colour);
            self.text(rect.center(), Align2::CENTER_CENTER, text, BONE);
            rect.right_center() + vec2(4.0, 0.0)
        };
        let health = format!("{} / {}", hero.health, build.max_health);
        let beside = gauge(
            0.0,
            "heart",
            f32::from(hero.health) / f32::from(build.max_health),
            RED,
            &health,
        );
        let level = format!("Lv {}", u32::from(self.scene.latest.status.level_ups) + 1);
        self.text(beside, Align2::LEFT_CENTER, &level, LIME);

        let (colour, text) = match hero.attack_cooldown.div_ceil(STEPS_PER_SECOND) {
            0 if self.context.seat == Some(seat) => (
                BLUE,
                format!("{}: storm!", self.frame.prompt(Control::Storm)),
            ),
            0 => (BLUE, "Storm ready".into()),
            seconds => (SLATE, format!("Storm in {seconds}")),
        };
        let charge = 1.0 - hero.attack_cooldown as f32 / build.attack_cooldown as f32;
        let beside = gauge(1.0, "storm", charge, colour, &text);
        self.text(
            beside,
            Align2::LEFT_CENTER,
            &format!("x{}", hero.attack_targets),
            ICE,
        );
        self.build(seat, corner + vec2(0.0, 32.0));

        if hero.is_fighting() && hero.health <= build.max_health / 4 {
            let pulse = if self.frame.preferences.flashes {
                (self.scene.tick / 8.0).sin() as f32
            } else {
                0.0
            };
            let stroke = Stroke::new(2.0, DANGER.gamma_multiply(0.55 + 0.3 * pulse));
            self.painter
                .rect_stroke(self.view, 0, stroke, StrokeKind::Inside);
        }
    }

    /// A row of icons with their ranks, the straight shot's first. A final form has a gold frame.
    pub(super) fn build(&self, seat: Seat, first: Pos2) {
        let (Some(hero), Some(build)) =
            (self.scene.latest.hero(seat), self.scene.latest.build(seat))
        else {
            return;
        };
        let upgrades = self
            .scene
            .setup
            .upgrades
            .iter()
            .zip(&build.ranks)
            .filter(|&(_, &rank)| rank > 0);
        let upgrades = upgrades
            .map(|(upgrade, &rank)| (upgrade.label.id.as_str(), rank, upgrade.is_final(rank)));
        let slots = [("haste", hero.shot_rank.saturating_add(1), false)]
            .into_iter()
            .chain(upgrades);
        let assets = self.frame.assets;
        let digits = self.frame.assets.art.figure("digits");
        for ((icon, rank, is_final), nth) in slots.zip(0u8..) {
            let centre = (first + vec2(f32::from(nth) * (SLOT + 2.0), 0.0)).round();
            let slot = Rect::from_min_size(centre - vec2(7.0, 7.0), vec2(SLOT - 1.0, SLOT - 1.0));
            let edge = Stroke::new(1.0, if is_final { GOLD } else { INK });
            self.painter.rect(slot, 0, NIGHT, edge, StrokeKind::Outside);
            self.icon(icon, centre);
            for (digit, place) in rank
                .to_string()
                .bytes()
                .rev()
                .zip(0u8..)
                .filter(|_| !is_final)
            {
                let at = centre + vec2(5.5 - 4.0 * f32::from(place), 4.5);
                assets.paint(
                    &self.painter,
                    digits.frame((digit - b'0').into()),
                    at,
                    1.0,
                    Color32::WHITE,
                );
            }
        }
    }
}
