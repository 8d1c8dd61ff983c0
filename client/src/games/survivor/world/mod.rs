//! This module draws a scene as sprites, from the ground up. [`World::draw`] gives the order.

mod animation;
mod blasts;
mod canvas;
mod effects;
mod geometry;
mod ground;
mod heroes;
mod horde;
mod loot;
mod marks;
mod places;
mod pose;
mod rings;
mod shots;
mod zones;

use std::time::Instant;

use hordehall_link::survivor::Scene;
use hordehall_shared::survivor::space::Point;

use super::camera::Camera;
use crate::art::Art;
use crate::picture::Picture;
use crate::profile::Preferences;
use canvas::Canvas;
pub(super) use effects::Effects;
pub(super) use ground::{draw_ground, draw_layers};
use heroes::Heroes;
pub(super) use pose::Pose;

/// This holds what the drawing of the world remembers from one frame to the next.
#[derive(Default)]
pub(super) struct World {
    heroes: Heroes,
    effects: Effects,
}

impl World {
    pub(super) fn effects(&self) -> &Effects {
        &self.effects
    }

    /// Moves the animations on to `now`, and begins those that the scene brings.
    pub(super) fn update(
        &mut self,
        art: &Art,
        scene: &Scene,
        preferences: &Preferences,
        now: Instant,
    ) {
        self.effects.update(art, scene, preferences, now);
    }

    /// Draws the scene with its view moved by `shake`, and returns the camera that it used.
    pub(super) fn draw(
        &mut self,
        picture: &mut Picture,
        art: &Art,
        scene: &Scene,
        preferences: &Preferences,
        shake: Point,
    ) -> Camera {
        picture.show_view(scene.setup.view);
        let camera = Camera::centred(scene.camera + shake, picture.size());
        draw_ground(picture, art, scene.map(), camera.top_left, scene.tick);

        let canvas = &mut Canvas {
            picture,
            art,
            scene,
            camera,
            allows_flashes: preferences.flashes,
        };
        rings::draw_aura_fills(canvas);
        zones::draw_low_zones(canvas);
        places::draw_objective_ground(canvas);
        loot::draw_gems(canvas);
        horde::draw_horde(canvas);

        rings::draw_rings(canvas);
        zones::draw_high_zones(canvas);
        shots::draw_hero_shots(canvas);
        self.effects.draw(canvas);
        places::draw_objective(canvas);
        loot::draw_pickups(canvas);

        // The fills lie under the heroes, who would be lost in several at once.
        marks::draw_fills(canvas);
        self.heroes.draw(canvas);

        places::draw_pings(canvas);

        // Whatever hurts comes last, so that no crowd or effect hides it.
        marks::draw_rims(canvas);
        marks::draw_lanes(canvas);
        shots::draw_enemy_shots(canvas);
        camera
    }
}
