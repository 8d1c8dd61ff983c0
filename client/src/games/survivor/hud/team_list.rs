//! The team list, under the vitals, shows each hero's health, name and score.

use egui::{Align2, Pos2, Rect, Vec2, vec2};
use hordehall_link::survivor::HeroActor;

use super::canvas::HudCanvas;
use crate::art::palette::{self, ASH, MIST};
use crate::game_screen::reactions;

const ROW_HEIGHT: f32 = 11.0;
const HEALTH_BAR_SIZE: Vec2 = vec2(26.0, 4.0);
const GAP: f32 = 5.0;

/// Draws the list, and returns where it ends at the bottom right.
pub(super) fn draw_team_list(canvas: &HudCanvas<'_>) -> Pos2 {
    let first_row = canvas.view.min + vec2(7.0, 96.0);
    let mut end = first_row;
    for (row, hero) in canvas.scene.heroes.iter().enumerate() {
        let left_centre = first_row + vec2(0.0, row as f32 * ROW_HEIGHT);
        end = end.max(draw_row(canvas, hero, left_centre));
    }
    end
}

/// Returns the row's bottom right corner.
fn draw_row(canvas: &HudCanvas<'_>, hero: &HeroActor, left_centre: Pos2) -> Pos2 {
    let colour = if hero.view.is_fighting() {
        palette::player(hero.seat)
    } else {
        ASH
    };

    let build = canvas.scene.latest.build(hero.seat);
    let max_health = build.map_or(1, |build| build.max_health);
    let share = hero.view.health as f32 / max_health as f32;
    let bar_corner = left_centre - vec2(0.0, HEALTH_BAR_SIZE.y / 2.0);
    let bar = Rect::from_min_size(bar_corner, HEALTH_BAR_SIZE);
    canvas.bar(bar, share, colour);

    let name = format!("{}{}", canvas.context.name_of(hero.seat), suffix(hero));
    let after_bar = left_centre + vec2(HEALTH_BAR_SIZE.x + GAP, 0.0);
    let name_place = canvas.text(after_bar, Align2::LEFT_CENTER, &name, colour);

    let score = hero.view.score.to_string();
    let after_name = name_place.right_center() + vec2(GAP, 0.0);
    let end = canvas
        .text(after_name, Align2::LEFT_CENTER, &score, MIST)
        .max;

    // A friend who is out of sight has no bubble to be seen.
    if let Some((reaction, _)) = reactions::of_seat(canvas.frame, canvas.context, hero.seat) {
        canvas.icon(
            reactions::control_of(reaction).id,
            Pos2::new(end.x + 10.0, left_centre.y),
        );
    }
    end
}

fn suffix(hero: &HeroActor) -> &'static str {
    if !hero.view.present {
        " (away)"
    } else if hero.view.health == 0 {
        " (down)"
    } else {
        ""
    }
}
