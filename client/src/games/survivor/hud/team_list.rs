//! The team list, under the vitals, shows each hero's health, name and score.

use std::ops::RangeInclusive;

use egui::{Align2, Pos2, Rect, Vec2, vec2};
use hordehall_link::survivor::HeroActor;

use super::build_icons::draw_build_icons;
use super::canvas::HudCanvas;
use crate::art::palette::{self, ASH, MIST};

/// Spectators get every build of a team of this size. In a larger one they follow each hero for it.
const TEAM_SIZES_WITH_BUILDS: RangeInclusive<usize> = 2..=6;
const ROW_HEIGHT: f32 = 13.0;
const ROW_HEIGHT_WITH_BUILD: f32 = 31.0;
const HEALTH_BAR_SIZE: Vec2 = vec2(26.0, 4.0);
const GAP: f32 = 5.0;

/// Draws the list, and returns how far down the screen it reaches.
pub(super) fn draw_team_list(canvas: &HudCanvas<'_>) -> f32 {
    let heroes = &canvas.scene.heroes;
    let is_spectator = canvas.context.seat.is_none();
    let shows_builds = is_spectator && TEAM_SIZES_WITH_BUILDS.contains(&heroes.len());
    let row_height = if shows_builds {
        ROW_HEIGHT_WITH_BUILD
    } else {
        ROW_HEIGHT
    };

    let first_row = canvas.view.min + vec2(7.0, 68.0);
    for (row, hero) in heroes.iter().enumerate() {
        let left_centre = first_row + vec2(0.0, row as f32 * row_height);
        draw_row(canvas, hero, left_centre);
        if shows_builds {
            draw_build_icons(canvas, hero.seat, left_centre + vec2(6.0, 15.0));
        }
    }
    first_row.y + heroes.len() as f32 * row_height
}

fn draw_row(canvas: &HudCanvas<'_>, hero: &HeroActor, left_centre: Pos2) {
    let colour = if hero.view.is_fighting() {
        palette::player(hero.seat)
    } else {
        ASH
    };

    let build = canvas.scene.latest.build(hero.seat);
    let max_health = build.map_or(1, |build| build.max_health);
    let share = f32::from(hero.view.health) / f32::from(max_health);
    let bar_corner = left_centre - vec2(0.0, HEALTH_BAR_SIZE.y / 2.0);
    let bar = Rect::from_min_size(bar_corner, HEALTH_BAR_SIZE);
    canvas.bar(bar, share, colour);

    let name = format!("{}{}", canvas.context.name_of(hero.seat), suffix(hero));
    let after_bar = left_centre + vec2(HEALTH_BAR_SIZE.x + GAP, 0.0);
    let name_place = canvas.text(after_bar, Align2::LEFT_CENTER, &name, colour);

    let score = hero.view.score.to_string();
    let after_name = name_place.right_center() + vec2(GAP, 0.0);
    canvas.text(after_name, Align2::LEFT_CENTER, &score, MIST);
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
