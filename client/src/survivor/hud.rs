//! The figures and names over a match: health, cooldown, time, score and the team.

use egui::{Align2, Color32, Painter, Pos2, Rect, Stroke, StrokeKind, vec2};
use hordehall_link::survivor::Scene;
use hordehall_shared::protocol::{ClientMessage, Phase};
use hordehall_shared::survivor::snapshot::HeroView;
use hordehall_shared::survivor::space::Point;
use hordehall_shared::survivor::time::STEPS_PER_SECOND;
use hordehall_shared::text::minutes_and_seconds;

use super::Camera;
use super::effects::Effects;
use crate::art::palette::{self, *};
use crate::screens::Stay;
use crate::ui::{self, BODY, LARGE, outlined};
use crate::window::Frame;

/// The controls show for this many steps at the start of a match.
const HINT_STEPS: u32 = 10 * STEPS_PER_SECOND;

struct Hud<'a> {
    frame: &'a Frame<'a>,
    stay: &'a Stay<'a>,
    scene: &'a Scene,
    painter: Painter,
    /// Where the world is on screen.
    view: Rect,
}

pub(super) fn show(frame: &Frame<'_>, stay: &Stay<'_>, scene: &Scene, camera: Camera, effects: &Effects) {
    let view = frame.picture.place_in(frame.egui.content_rect());
    let painter = frame.egui.layer_painter(egui::LayerId::background()).with_clip_rect(view);
    let hud = Hud { frame, stay, scene, painter, view };
    hud.labels(camera, effects);
    if let Some(followed) = scene.latest.hero(scene.latest.status.camera) {
        hud.vitals(followed);
    }
    hud.clock();
    hud.score();
    if scene.heroes.len() > 1 || stay.seat.is_none() {
        hud.team();
    }
    if stay.room.phase == Phase::Playing {
        hud.advice();
    }
}

impl Hud<'_> {
    fn text(&self, at: Pos2, anchor: Align2, text: &str, colour: Color32) -> Rect {
        outlined(&self.painter, at, anchor, text, BODY, colour)
    }

    fn icon(&self, name: &str, centre: Pos2) {
        self.frame.look.paint(
            &self.painter,
            self.frame.look.art.figure(name).frame(0),
            centre,
            1.0,
            Color32::WHITE,
        );
    }

    fn labels(&self, camera: Camera, effects: &Effects) {
        let scale = self.view.width() / self.frame.picture.size()[0] as f32;
        let above = |at: Point, pixels: f32| {
            let [x, y] = camera.project(at);
            self.view.min + vec2(x as f32, y as f32 - pixels) * scale
        };
        let mut taken: Vec<Rect> = Vec::new();
        let named =
            self.scene.heroes.iter().filter(|_| self.scene.heroes.len() > 1 || self.stay.seat.is_none());
        // Where heroes bunch, a name is left out rather than printed over another.
        for hero in named {
            let (at, name) = (above(hero.at, 11.0), self.stay.name_of(hero.seat));
            let size = self.painter.layout_no_wrap(name.into(), BODY, BONE).size();
            let place = Align2::CENTER_BOTTOM.anchor_size(at, size).shrink2(vec2(0.0, 2.0));
            if !taken.iter().any(|other| other.intersects(place)) {
                taken.push(place);
                self.text(
                    at,
                    Align2::CENTER_BOTTOM,
                    name,
                    if hero.view.present { palette::player(hero.seat) } else { ASH },
                );
            }
        }
        for (at, text, colour, progress) in effects.captions() {
            self.text(above(at.into(), 28.0 + progress * 20.0), Align2::CENTER_BOTTOM, text, colour);
        }
    }

    fn vitals(&self, hero: &HeroView) {
        let (setup, corner) = (&self.scene.setup, self.view.min + vec2(13.0, 13.0));
        let gauge = |row: f32, icon: &str, share: f32, colour: Color32, text: &str| {
            let centre = corner + vec2(0.0, row * 16.0);
            let rect = Rect::from_min_size(centre + vec2(10.0, -6.0), vec2(104.0, 11.0));
            self.icon(icon, centre);
            ui::bar(&self.painter, rect, share, colour);
            self.text(rect.center(), Align2::CENTER_CENTER, text, BONE);
            rect.right_center() + vec2(4.0, 0.0)
        };
        let health = format!("{} / {}", hero.health, setup.hero_health);
        gauge(0.0, "heart", f32::from(hero.health) / f32::from(setup.hero_health), RED, &health);

        let (colour, text) = match hero.attack_cooldown.div_ceil(STEPS_PER_SECOND) {
            0 if self.stay.seat == Some(self.scene.latest.status.camera) => (BLUE, "Space: storm!".into()),
            0 => (BLUE, "Storm ready".into()),
            seconds => (SLATE, format!("Storm in {seconds}")),
        };
        let beside = gauge(
            1.0,
            "storm",
            1.0 - hero.attack_cooldown as f32 / setup.attack_cooldown as f32,
            colour,
            &text,
        );
        self.text(beside, Align2::LEFT_CENTER, &format!("x{}", hero.attack_targets), ICE);

        self.icon("haste", corner + vec2(0.0, 32.0));
        let speed = format!("Shot speed {}", u16::from(hero.shot_rank) + 1);
        self.text(corner + vec2(10.0, 32.0), Align2::LEFT_CENTER, &speed, GOLD);

        if hero.is_fighting() && hero.health <= setup.hero_health / 4 {
            let pulse = 0.55 + 0.3 * (self.scene.tick / 8.0).sin() as f32;
            self.painter.rect_stroke(
                self.view,
                0,
                Stroke::new(2.0, DANGER.gamma_multiply(pulse)),
                StrokeKind::Inside,
            );
        }
    }

    fn clock(&self) {
        let (status, top) = (self.scene.latest.status, self.view.center_top());
        let seconds = self.scene.level().steps.saturating_sub(status.level_step).div_ceil(STEPS_PER_SECOND);
        let (time, colour) = (minutes_and_seconds(seconds.into()), if seconds <= 10 { GOLD } else { BONE });
        outlined(&self.painter, top + vec2(0.0, 15.0), Align2::CENTER_CENTER, &time, LARGE, colour);
        let (number, levels, name) =
            (u16::from(status.level) + 1, self.scene.setup.levels.len(), self.scene.map().name());
        self.text(top + vec2(0.0, 34.0), Align2::CENTER_CENTER, &format!("Level {number} of {levels}"), MIST);
        if self.scene.latest.pulse.slowed && self.stay.room.phase == Phase::Playing {
            self.text(
                top + vec2(0.0, 50.0),
                Align2::CENTER_CENTER,
                "The server is overloaded, so the game runs slow",
                ORANGE,
            );
        }
        if status.level_step < 3 * STEPS_PER_SECOND && self.stay.room.phase == Phase::Playing {
            outlined(&self.painter, top + vec2(0.0, 90.0), Align2::CENTER_CENTER, name, LARGE, GOLD);
        }
    }

    fn score(&self) {
        let corner = self.view.right_top() + vec2(-7.0, 15.0);
        let score = outlined(
            &self.painter,
            corner,
            Align2::RIGHT_CENTER,
            &self.scene.latest.score().to_string(),
            LARGE,
            GOLD,
        );
        self.text(score.left_center() + vec2(-4.0, 3.0), Align2::RIGHT_CENTER, "Score", MIST);
        let small_print = format!("Room {}   {} FPS", self.stay.room.code, self.frame.fps);
        self.text(corner + vec2(0.0, 19.0), Align2::RIGHT_CENTER, &small_print, ASH);
    }

    fn team(&self) {
        for (hero, row) in self.scene.heroes.iter().zip(0u8..) {
            let at = self.view.min + vec2(8.0, 68.0 + f32::from(row) * 14.0);
            let colour = if hero.view.is_fighting() { palette::player(hero.seat) } else { ASH };
            let share = f32::from(hero.view.health) / f32::from(self.scene.setup.hero_health);
            ui::bar(&self.painter, Rect::from_min_size(at - vec2(0.0, 2.0), vec2(26.0, 4.0)), share, colour);
            let state = match hero.view {
                HeroView { present: false, .. } => " (away)",
                HeroView { health: 0, .. } => " (down)",
                _ => "",
            };
            let name = format!("{}{state}", self.stay.name_of(hero.seat));
            self.text(at + vec2(64.0, 0.0), Align2::RIGHT_CENTER, &hero.view.score.to_string(), BONE);
            self.text(at + vec2(70.0, 0.0), Align2::LEFT_CENTER, &name, colour);
        }
    }

    /// One line on what this viewer can do now.
    fn advice(&self) {
        let latest = &self.scene.latest;
        let is_last_level = usize::from(latest.status.level) + 1 == self.scene.setup.levels.len();
        let text = match self.stay.seat.and_then(|seat| latest.hero(seat)) {
            None => {
                format!("Watching {}.  Tab: next hero.  Esc: menu", self.stay.name_of(latest.status.camera))
            }
            Some(own) if own.health == 0 && is_last_level => "You are down.  Tab: watch a friend".into(),
            Some(own) if own.health == 0 => "You are down until the next level.  Tab: watch a friend".into(),
            Some(own) if latest.status.tick.0 < HINT_STEPS || own.kills < 3 => {
                "WASD or arrows: move.  Space: storm.  F5: save.  Esc: menu".into()
            }
            Some(_) => return,
        };
        self.text(self.view.center_bottom() - vec2(0.0, 14.0), Align2::CENTER_CENTER, &text, BONE);
        if self.stay.can_take_seat() {
            let area = egui::Area::new("take a place".into()).anchor(Align2::RIGHT_BOTTOM, vec2(-6.0, -5.0));
            if area.show(self.frame.egui, |ui| ui::primary(ui, "Take a place").clicked()).inner {
                self.stay.link.send(ClientMessage::TakeSeat);
            }
        }
    }
}
