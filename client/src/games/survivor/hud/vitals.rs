//! The vitals, in the top left corner, are the followed hero's health, storm, dash and build.

use egui::{Align2, Color32, Pos2, Rect, Stroke, StrokeKind, Vec2, vec2};
use hordehall_shared::games::Seat;
use hordehall_shared::survivor::snapshot::{Build, HeroView};
use hordehall_shared::survivor::time::STEPS_PER_SECOND;

use super::build_icons::draw_build_icons;
use super::canvas::HudCanvas;
use crate::art::palette::{BLUE, BONE, DANGER, GOLD, ICE, LEAF, LIME, RED, SLATE};
use crate::profile::Control;

const ROW_HEIGHT: f32 = 14.0;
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
    draw_dash(canvas, seat, build, icon_in_row(2.0));
    draw_build_icons(canvas, seat, icon_in_row(3.0) + vec2(0.0, 1.0));

    if hero.is_fighting() && hero.health <= build.max_health / 4 {
        draw_low_health_border(canvas);
    }
}

fn draw_health(canvas: &HudCanvas<'_>, hero: &HeroView, build: &Build, icon_centre: Pos2) {
    let level = u32::from(canvas.scene.latest.status.level_ups) + 1;
    let gauge = Gauge {
        icon: "heart",
        share: hero.health as f32 / build.max_health as f32,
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
    let is_ghost = hero.health == 0 && canvas.scene.setup.has_ghosts;
    let name = if is_ghost { "Wail" } else { "Storm" };
    let text = readiness_text(canvas, name, Control::STORM, seconds_left);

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

/// The gold is noted beside the dash, as every hero who has the one has the other.
fn draw_dash(canvas: &HudCanvas<'_>, seat: Seat, build: &Build, icon_centre: Pos2) {
    let scene = canvas.scene;
    if let Some(dash) = build.dash
        && let Some(kind) = scene.setup.hero_kind(build)
        && let Some(hero) = scene.heroes.iter().find(|hero| hero.seat == seat)
    {
        let wait = hero.view.motion.dash_wait;
        let seconds_left = u32::from(wait).div_ceil(STEPS_PER_SECOND);
        let gauge = Gauge {
            icon: "dash",
            share: 1.0 - f32::from(wait) / f32::from(dash.cooldown),
            colour: if wait == 0 { LEAF } else { SLATE },
            text: &readiness_text(canvas, &kind.dash_name, Control::DASH, seconds_left),
            note: &format!("{} gold", hero.view.gold),
            note_colour: GOLD,
        };
        gauge.draw(canvas, icon_centre);
    }
}

fn readiness_text(canvas: &HudCanvas<'_>, name: &str, control: Control, seconds: u32) -> String {
    let is_ours = canvas.context.is_you(canvas.scene.latest.status.camera);
    if seconds > 0 {
        format!("{name} in {seconds}")
    } else if is_ours {
        format!("{}: {}!", canvas.frame.prompt(control), name.to_lowercase())
    } else {
        format!("{name} ready")
    }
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
