//! This module draws the heroes, and the bodies and ghosts of those who are down.

use egui::Color32;
use hordehall_link::survivor::{HeroActor, Scene};
use hordehall_shared::survivor::space::{PIXEL, Point};

use super::canvas::Canvas;
use super::geometry::Dots;
use super::pose::{Pose, Posture};
use crate::art::Figure;
use crate::art::palette::{self, BONE, INK, LIME, RED};

/// Halos begin to show with this many enemies in view, and are solid with the second number.
const ENEMIES_FOR_FAINT_HALO: f32 = 300.0;
const ENEMIES_FOR_FULL_HALO: f32 = 1000.0;
/// The followed hero always has one, as its own lantern lights the ground to its shade.
const LEAST_OWN_HALO: f32 = 0.25;
const HALO_DOTS: Dots = Dots::still(1.5);

/// A hero's legs move this much faster than an enemy's.
const WALK_RATE: f64 = 1.4;
const HURT_STEPS: f64 = 18.0;
const HURT_TINT: Color32 = Color32::from_rgb(255, 130, 120);
const LANTERN_RADIUS: i32 = 250;
const FRIENDS_LANTERN_RADIUS: i32 = 130;
const AFTERIMAGES: i32 = 3;
const AFTERIMAGE_SPACING: i32 = 11;
const ABSENT_OPACITY: f32 = 0.2;
const BAR_BELOW_CENTRE: i32 = 16;
const STEPS_PER_REVIVAL_CIRCLE_TURN: f64 = 900.0;

#[derive(Default)]
pub(super) struct Heroes {
    by_seat: Vec<Bearing>,
    /// A hero has been hurt in this frame.
    pub has_new_wound: bool,
}

/// This is what is remembered of one hero.
#[derive(Default, Clone, Copy)]
struct Bearing {
    /// A hero who stops keeps facing the way that it went.
    faces_left: bool,
    health: u32,
    hurt_at: Option<f64>,
    /// The body lies here while the ghost drifts about.
    fell_at: Option<Point>,
}

pub(super) fn add_lanterns(canvas: &mut Canvas<'_>, colour: Color32) {
    for hero in canvas.scene.heroes.iter().filter(|hero| hero.view.present) {
        let at = canvas.camera.project(hero.at);
        if canvas.is_followed(hero.seat) {
            canvas.light(at, LANTERN_RADIUS, colour);
        } else {
            canvas.light(at, FRIENDS_LANTERN_RADIUS, colour.gamma_multiply(0.6));
        }
    }
}

impl Heroes {
    pub(super) fn update(&mut self, scene: &Scene) {
        self.by_seat
            .resize(scene.latest.heroes.len(), Bearing::default());
        self.has_new_wound = false;
        for hero in &scene.heroes {
            let bearing = &mut self.by_seat[hero.seat.index()];
            if hero.heading.x != 0 {
                bearing.faces_left = hero.heading.x < 0;
            }
            if hero.view.is_wounded_since(bearing.health) {
                bearing.hurt_at = Some(scene.tick);
                self.has_new_wound = true;
            }
            bearing.health = hero.view.health;
            bearing.fell_at = (bearing.health == 0).then(|| bearing.fell_at.unwrap_or(hero.at));
        }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas<'_>) {
        let scene = canvas.scene;
        // Fighters stand in front of the others, and the followed hero in front of its friends.
        let mut heroes: Vec<&HeroActor> = scene.heroes.iter().collect();
        heroes.sort_by_key(|hero| {
            let is_followed = hero.seat == scene.latest.status.camera;
            (hero.view.is_fighting(), is_followed, hero.at.y)
        });

        let halo_opacity = halo_opacity(scene.enemies.len());
        for hero in &heroes {
            if canvas.is_followed(hero.seat) {
                draw_halo(canvas, hero, halo_opacity.max(LEAST_OWN_HALO));
            } else if hero.view.present && halo_opacity > 0.0 {
                draw_halo(canvas, hero, halo_opacity);
            }
        }

        for hero in heroes {
            let bearing = self.by_seat.get(hero.seat.index()).copied();
            draw_hero(canvas, hero, bearing.unwrap_or_default());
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
    if canvas.is_followed(hero.seat) {
        canvas.disc(at, 25, INK.gamma_multiply(0.93 * opacity.sqrt()));
        canvas.circle(at, 22.0, HALO_DOTS, BONE.gamma_multiply(opacity));
    } else {
        canvas.disc(at, 21, INK.gamma_multiply(0.8 * opacity.sqrt()));
    }
    canvas.circle(at, 20.0, HALO_DOTS, seat_colour.gamma_multiply(opacity));
}

fn draw_hero(canvas: &mut Canvas<'_>, hero: &HeroActor, bearing: Bearing) {
    let [x, y] = canvas.camera.project(hero.at);
    if hero.view.present {
        let feet = [x, y + 9];
        let seat_colour = palette::player(hero.seat);
        canvas
            .picture
            .put_centred(canvas.art.ring, feet, false, seat_colour);
    }

    if hero.view.health == 0 {
        draw_fallen_hero(canvas, hero, [x, y], bearing);
    } else {
        draw_living_hero(canvas, hero, [x, y], bearing);
    }
}

fn draw_fallen_hero(canvas: &mut Canvas<'_>, hero: &HeroActor, [x, y]: [i32; 2], bearing: Bearing) {
    let scene = canvas.scene;
    let can_be_revived =
        hero.view.present && scene.heroes.iter().any(|friend| friend.view.is_fighting());
    if can_be_revived {
        let dots = Dots::turning(7.0, scene.tick, STEPS_PER_REVIVAL_CIRCLE_TURN);
        canvas.circle([x, y], scene.setup.revival_reach.into(), dots, LIME);
        let percent = hero.view.revival_percent.into();
        canvas.bar([x, y + BAR_BELOW_CENTRE], percent, 100, LIME);
    }

    let body = canvas
        .art
        .player(hero.seat, scene.kind_of(hero.seat))
        .fallen;
    let [body_x, body_y] = canvas.camera.project(bearing.fell_at.unwrap_or(hero.at));
    canvas
        .picture
        .put_centred(body, [body_x, body_y + 5], false, tint(hero));

    if scene.setup.has_ghosts && hero.view.present {
        let mut pose = Pose::walking([x, y], scene.tick * 0.6, bearing.faces_left);
        pose.posture = Posture::Hovering(9);
        canvas.figure(canvas.art.player(hero.seat, Some("ghost")), &pose);
    }
}

fn draw_living_hero(canvas: &mut Canvas<'_>, hero: &HeroActor, [x, y]: [i32; 2], bearing: Bearing) {
    let scene = canvas.scene;
    let health = hero.view.health;
    let build = scene.latest.build(hero.seat);
    let max_health = build.map_or(health, |build| build.max_health);
    let is_wounded = hero.view.present && health < max_health;
    let faces_left = bearing.faces_left;
    let was_just_hit = bearing
        .hurt_at
        .is_some_and(|tick| (0.0..HURT_STEPS).contains(&(scene.tick - tick)));

    let mut pose = if hero.heading == Point::ZERO {
        Pose::standing([x, y], faces_left)
    } else {
        Pose::walking([x, y], scene.tick * WALK_RATE, faces_left)
    };
    pose.tint = tint(hero);
    if was_just_hit && canvas.is_flashing {
        pose.posture = Posture::Flashing;
    } else if was_just_hit {
        pose.posture = Posture::Flinching;
        pose.tint = HURT_TINT;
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
            .put_centred(figure.flash, at, faces_left, tint);
    }
}

fn tint(hero: &HeroActor) -> Color32 {
    if hero.view.present {
        Color32::WHITE
    } else {
        Color32::WHITE.gamma_multiply(ABSENT_OPACITY)
    }
}
