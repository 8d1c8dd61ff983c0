//! The vitals, in the top left corner, are the followed hero's health, storm and build.

use egui::{Align2, Color32, Pos2, Rect, Stroke, StrokeKind, Vec2, vec2};
use hordehall_shared::survivor::snapshot::{Build, HeroView};
use hordehall_shared::survivor::time::STEPS_PER_SECOND;

use super::build_icons::draw_build_icons;
use super::canvas::HudCanvas;
use crate::art::palette::{BLUE, BONE, DANGER, ICE, LIME, RED, SLATE};
use crate::profile::Control;

const ROW_HEIGHT: f32 = 16.0;
const BAR_SIZE: Vec2 = vec2(104.0, 11.0);

/// A gauge is an icon, then a bar with text on it, and then a note.
struct Gauge<'a> {
    icon: &'a str,
    share: f32,
    colour: Color32,
    text: &'a str,
    note: &'a str,
    note_colour: Color32,
}

pub(super) fn draw_vitals(canvas: &HudCanvas<'_>) {
    let scene = canvas.scene;
    let seat = scene.latest.status.camera;
    let Some(hero) = scene.latest.hero(seat) else {
        return;
    };
    let Some(build) = scene.build() else {
        return;
    };

    let first_icon = canvas.view.min + vec2(13.0, 15.0);
    let icon_in_row = |row: f32| first_icon + vec2(0.0, row * ROW_HEIGHT);
    draw_health(canvas, hero, build, icon_in_row(0.0));
    draw_storm(canvas, hero, build, icon_in_row(1.0));
    draw_build_icons(canvas, seat, icon_in_row(2.0));

    if hero.is_fighting() && hero.health <= build.max_health / 4 {
        draw_low_health_border(canvas);
    }
}

fn draw_health(canvas: &HudCanvas<'_>, hero: &HeroView, build: &Build, icon_centre: Pos2) {
    let level = u32::from(canvas.scene.latest.status.level_ups) + 1;
    let gauge = Gauge {
        icon: "heart",
        share: f32::from(hero.health) / f32::from(build.max_health),
        colour: RED,
        text: &format!("{} / {}", hero.health, build.max_health),
        note: &format!("Lv {level}"),
        note_colour: LIME,
    };
    gauge.draw(canvas, icon_centre);
}

fn draw_storm(canvas: &HudCanvas<'_>, hero: &HeroView, build: &Build, icon_centre: Pos2) {
    let seconds_left = hero.attack_cooldown.div_ceil(STEPS_PER_SECOND);
    let is_ready = seconds_left == 0;
    let is_ours = canvas.context.seat == Some(canvas.scene.latest.status.camera);
    let text = if !is_ready {
        format!("Storm in {seconds_left}")
    } else if is_ours {
        format!("{}: storm!", canvas.frame.prompt(Control::STORM))
    } else {
        "Storm ready".into()
    };

    let gauge = Gauge {
        icon: "storm",
        share: 1.0 - hero.attack_cooldown as f32 / build.attack_cooldown as f32,
        colour: if is_ready { BLUE } else { SLATE },
        text: &text,
        note: &format!("x{}", hero.attack_targets),
        note_colour: ICE,
    };
    gauge.draw(canvas, icon_centre);
}

impl Gauge<'_> {
    fn draw(&self, canvas: &HudCanvas<'_>, icon_centre: Pos2) {
        let bar = Rect::from_min_size(icon_centre + vec2(10.0, -6.0), BAR_SIZE);
        let after_bar = bar.right_center() + vec2(4.0, 0.0);
        canvas.icon(self.icon, icon_centre);
        canvas.bar(bar, self.share, self.colour);
        canvas.text(bar.center(), Align2::CENTER_CENTER, self.text, BONE);
        canvas.text(after_bar, Align2::LEFT_CENTER, self.note, self.note_colour);
    }
}

/// Draws a border round the whole view, which pulses if the player allows flashes.
fn draw_low_health_border(canvas: &HudCanvas<'_>) {
    let pulse = if canvas.frame.preferences.flashes {
        (canvas.scene.tick / 8.0).sin() as f32
    } else {
        0.0
    };
    let opacity = 0.55 + 0.3 * pulse;
    let stroke = Stroke::new(2.0, DANGER.gamma_multiply(opacity));
    canvas
        .painter
        .rect_stroke(canvas.view, 0, stroke, StrokeKind::Inside);
}
