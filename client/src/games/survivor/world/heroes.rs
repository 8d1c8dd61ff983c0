//! This module draws the heroes, and the ghosts or graves of those who are down.

use crate::art::Figure;
use egui::Color32;
use hordehall_link::survivor::HeroActor;
use hordehall_shared::survivor::space::{PIXEL, Point};

use super::canvas::Canvas;
use super::geometry::Dots;
use super::pose::{Highlight, Pose};
use crate::art::palette::{self, BONE, INK, LIME, RED};

/// Halos begin to show with this many enemies in view, and are solid with the second number.
const ENEMIES_FOR_FAINT_HALO: f32 = 300.0;
const ENEMIES_FOR_FULL_HALO: f32 = 1000.0;
const HALO_DOTS: Dots = Dots::still(1.5);

/// A hero's legs move this much faster than an enemy's.
const WALK_RATE: f64 = 1.4;
const STEPS_PER_FLASH: f64 = 10.0;
const FLASH_STEPS: f64 = 4.0;
const AFTERIMAGES: i32 = 3;
const AFTERIMAGE_SPACING: i32 = 11;
const ABSENT_OPACITY: f32 = 0.2;
const BAR_BELOW_CENTRE: i32 = 16;
const STEPS_PER_REVIVAL_CIRCLE_TURN: f64 = 900.0;

#[derive(Default)]
pub(super) struct Heroes {
    /// This has an entry for each seat, as a hero who stops keeps facing the way that it went.
    faces_left: Vec<bool>,
}

impl Heroes {
    pub(super) fn draw(&mut self, canvas: &mut Canvas<'_>) {
        let scene = canvas.scene;
        self.faces_left.resize(scene.latest.heroes.len(), false);

        // Fighters stand in front of the others, and the followed hero in front of its friends.
        let mut heroes: Vec<&HeroActor> = scene.heroes.iter().collect();
        heroes.sort_by_key(|hero| {
            let is_followed = hero.seat == scene.latest.status.camera;
            (hero.view.is_fighting(), is_followed, hero.at.y)
        });

        let halo_opacity = halo_opacity(scene.enemies.len());
        for hero in &heroes {
            if hero.view.present && halo_opacity > 0.0 {
                draw_halo(canvas, hero, halo_opacity);
            }
        }

        for hero in heroes {
            let faces_left = &mut self.faces_left[hero.seat.index()];
            if hero.heading.x != 0 {
                *faces_left = hero.heading.x < 0;
            }
            draw_hero(canvas, hero, *faces_left);
        }
    }
}

fn halo_opacity(enemies: usize) -> f32 {
    let excess = enemies as f32 - ENEMIES_FOR_FAINT_HALO;
    (excess / (ENEMIES_FOR_FULL_HALO - ENEMIES_FOR_FAINT_HALO)).clamp(0.0, 1.0)
}

/// Draws a pool of shade with a bright rim, which sets a hero apart from a thick crowd.
fn draw_halo(canvas: &mut Canvas<'_>, hero: &HeroActor, opacity: f32) {
    let at = canvas.camera.project(hero.at);
    let seat_colour = palette::player(hero.seat);
    canvas.disc(at, 25, INK.gamma_multiply(0.93 * opacity.sqrt()));
    canvas.circle(at, 22.0, HALO_DOTS, BONE.gamma_multiply(opacity));
    canvas.circle(at, 20.0, HALO_DOTS, seat_colour.gamma_multiply(opacity));
}

fn draw_hero(canvas: &mut Canvas<'_>, hero: &HeroActor, faces_left: bool) {
    let [x, y] = canvas.camera.project(hero.at);
    if hero.view.present {
        let feet = [x, y + 9];
        let seat_colour = palette::player(hero.seat);
        canvas
            .picture
            .put_centred(canvas.art.ring, feet, false, seat_colour);
    }

    if hero.view.health == 0 {
        draw_fallen_hero(canvas, hero, [x, y], faces_left);
    } else {
        draw_living_hero(canvas, hero, [x, y], faces_left);
    }
}

fn draw_fallen_hero(canvas: &mut Canvas<'_>, hero: &HeroActor, [x, y]: [i32; 2], faces_left: bool) {
    let scene = canvas.scene;
    let can_be_revived =
        hero.view.present && scene.heroes.iter().any(|friend| friend.view.is_fighting());
    if can_be_revived {
        let dots = Dots::turning(7.0, scene.tick, STEPS_PER_REVIVAL_CIRCLE_TURN);
        canvas.circle([x, y], scene.setup.revival_reach.into(), dots, LIME);
        let percent = hero.view.revival_percent.into();
        canvas.bar([x, y + BAR_BELOW_CENTRE], percent, 100, LIME);
    }

    if scene.setup.has_ghosts && hero.view.present {
        let pose = Pose::walking([x, y - 2], scene.tick * 0.6, faces_left);
        canvas.figure(canvas.art.player(hero.seat, Some("ghost")), &pose);
        return;
    }
    let mut pose = Pose::standing([x, y + 4], false);
    pose.tint = tint(hero);
    canvas.figure(canvas.art.figure("grave"), &pose);
}

fn draw_living_hero(canvas: &mut Canvas<'_>, hero: &HeroActor, [x, y]: [i32; 2], faces_left: bool) {
    let scene = canvas.scene;
    let health = hero.view.health;
    let build = scene.latest.build(hero.seat);
    let max_health = build.map_or(health, |build| build.max_health);
    let is_wounded = hero.view.present && health < max_health;
    // A new hero is shielded too, and has not been hit.
    let was_just_hit = is_wounded && hero.view.shielded && !hero.view.motion.is_dashing();

    let mut pose = if hero.heading == Point::ZERO {
        Pose::standing([x, y], faces_left)
    } else {
        Pose::walking([x, y], scene.tick * WALK_RATE, faces_left)
    };
    pose.tint = tint(hero);
    if canvas.allows_flashes && was_just_hit && scene.tick % STEPS_PER_FLASH < FLASH_STEPS {
        pose.highlight = Highlight::Flash;
    }
    let figure = canvas.art.player(hero.seat, scene.kind_of(hero.seat));
    if hero.view.motion.is_dashing() {
        draw_afterimages(canvas, hero, figure, faces_left);
    }
    canvas.figure(figure, &pose);

    if is_wounded {
        canvas.bar([x, y + BAR_BELOW_CENTRE], health, max_health, RED);
    }
}

fn draw_afterimages(canvas: &mut Canvas<'_>, hero: &HeroActor, figure: &Figure, faces_left: bool) {
    for nth in (1..=AFTERIMAGES).rev() {
        let behind = hero.heading.with_length(nth * AFTERIMAGE_SPACING * PIXEL);
        let at = canvas.camera.project(hero.at - behind);
        let tint = palette::player(hero.seat).gamma_multiply(0.6 / nth as f32);
        canvas
            .picture
            .put_centred(figure.flash(0), at, faces_left, tint);
    }
}

fn tint(hero: &HeroActor) -> Color32 {
    if hero.view.present {
        Color32::WHITE
    } else {
        Color32::WHITE.gamma_multiply(ABSENT_OPACITY)
    }
}
