//! The top of the view shows how the match stands: experience, time, score, bosses and heralds.

use egui::{Align2, Rect, Vec2, vec2};
use hordehall_shared::protocol::Phase;
use hordehall_shared::survivor::time::STEPS_PER_SECOND;
use hordehall_shared::text::minutes_and_seconds;

use super::canvas::{HudCanvas, LINE_HEIGHT};
use crate::art::palette::{ASH, BONE, GOLD, LILAC, LIME, MIST, ORANGE, PURPLE, RED, TEAL};
use hordehall_shared::survivor::snapshot::Tone;

/// The status counts experience in this many parts of a level-up.
const EXPERIENCE_PARTS: f32 = 256.0;
const EXPERIENCE_BAR_HEIGHT: f32 = 3.0;
/// The clock is gold for this many seconds at the end of a level.
const FINAL_SECONDS: u32 = 10;

/// A level's name and its twists show for this many steps.
const OPENING_STEPS: u32 = 4 * STEPS_PER_SECOND;

/// Announcements lie this far below the top of the view.
pub(super) const ANNOUNCEMENT_DROP: f32 = 98.0;

const MAX_BOSS_BARS: usize = 2;
const BOSS_BAR_SIZE: Vec2 = vec2(180.0, 10.0);
const BOSS_BAR_PITCH: f32 = 14.0;

/// Returns how far down the view the clock and the bosses' bars reach.
pub(super) fn height(canvas: &HudCanvas<'_>) -> f32 {
    let bars = canvas.scene.latest.bosses.len().min(MAX_BOSS_BARS);
    44.0 + bars as f32 * BOSS_BAR_PITCH
}

pub(super) fn draw_progress(canvas: &HudCanvas<'_>) {
    draw_experience_bar(canvas);
    draw_clock(canvas);
    draw_level_title(canvas);
    draw_score(canvas);
    draw_boss_bars(canvas);
    if canvas.context.room.phase == Phase::Playing {
        draw_announcements(canvas);
    }
}

fn draw_experience_bar(canvas: &HudCanvas<'_>) {
    let view = canvas.view;
    let bar = view.with_max_y(view.top() + EXPERIENCE_BAR_HEIGHT);
    let share = f32::from(canvas.scene.latest.status.experience) / EXPERIENCE_PARTS;
    canvas.bar(bar, share, LIME);
}

/// The clock counts up in an endless level, and down in any other.
fn draw_clock(canvas: &HudCanvas<'_>) {
    let level = canvas.scene.level();
    let step = canvas.scene.latest.status.level_step;
    let seconds = if level.endless {
        step / STEPS_PER_SECOND
    } else {
        let steps_left = level.steps.saturating_sub(step);
        steps_left.div_ceil(STEPS_PER_SECOND)
    };

    let is_ending = !level.endless && seconds <= FINAL_SECONDS;
    let colour = if is_ending { GOLD } else { BONE };
    let time = minutes_and_seconds(seconds.into());
    let at = canvas.view.center_top() + vec2(0.0, 17.0);
    canvas.large_text(at, Align2::CENTER_CENTER, &time, colour);
}

fn draw_level_title(canvas: &HudCanvas<'_>) {
    let scene = canvas.scene;
    let level = scene.level();
    let level_count = scene.setup.levels.len();
    let title = if level.endless {
        format!("Horde of {}", scene.latest.pulse.enemies)
    } else if level_count == 1 {
        level.map.name().into()
    } else {
        let number = u16::from(scene.latest.status.level) + 1;
        format!("Level {number} of {level_count}")
    };

    let at = canvas.view.center_top() + vec2(0.0, 35.0);
    canvas.text(at, Align2::CENTER_CENTER, &title, MIST);
}

/// Draws the team's score, with the room's code under it.
fn draw_score(canvas: &HudCanvas<'_>) {
    let right_centre = canvas.view.right_top() + vec2(-7.0, 17.0);
    let score = canvas.scene.latest.score().to_string();
    let score_place = canvas.large_text(right_centre, Align2::RIGHT_CENTER, &score, GOLD);

    let before_score = score_place.left_center() + vec2(-4.0, 3.0);
    canvas.text(before_score, Align2::RIGHT_CENTER, "Score", MIST);

    if canvas.context.is_replay() {
        return;
    }
    let code = &canvas.context.room.code;
    let small_print = format!("Room {code}");
    let under_score = right_centre + vec2(0.0, 18.0);
    canvas.text(under_score, Align2::RIGHT_CENTER, &small_print, ASH);
}

fn draw_boss_bars(canvas: &HudCanvas<'_>) {
    let scene = canvas.scene;
    let bosses = scene.latest.bosses.iter().take(MAX_BOSS_BARS);
    for (row, boss) in bosses.enumerate() {
        let centre = canvas.view.center_top() + vec2(0.0, 50.5 + row as f32 * BOSS_BAR_PITCH);
        let bar = Rect::from_center_size(centre.round(), BOSS_BAR_SIZE);
        let share = boss.health as f32 / boss.max_health as f32;
        canvas.bar(bar, share, if boss.phase == 0 { PURPLE } else { RED });

        if let Some(kind) = scene.setup.enemy_kinds.get(usize::from(boss.kind)) {
            canvas.text(centre, Align2::CENTER_CENTER, &kind.label.text, BONE);
        }
    }
}

/// Draws the map's name and the twists as a level begins, and the heralds after that.
fn draw_announcements(canvas: &HudCanvas<'_>) {
    let scene = canvas.scene;
    let step = scene.latest.status.level_step;
    let at = canvas.view.center_top() + vec2(0.0, ANNOUNCEMENT_DROP);
    if step < OPENING_STEPS {
        canvas.large_text(at, Align2::CENTER_CENTER, scene.map().name(), GOLD);
        for (row, text) in canvas.twist_lines().enumerate() {
            let at = at + vec2(0.0, 20.0 + row as f32 * LINE_HEIGHT);
            canvas.text(at, Align2::CENTER_CENTER, &text, LILAC);
        }
    } else if let Some(herald) = &scene.latest.news.herald {
        let colour = match herald.tone {
            Tone::Threat => ORANGE,
            Tone::Task => TEAL,
            Tone::Triumph => GOLD,
        };
        canvas.large_text(at, Align2::CENTER_CENTER, &herald.text, colour);
    }

    if scene.latest.pulse.slowed {
        let text = "The server is overloaded, so the game runs slow";
        canvas.text(at - vec2(0.0, 18.0), Align2::CENTER_CENTER, text, ORANGE);
    }
}
