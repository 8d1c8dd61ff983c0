//! This module draws a scene as sprites, from the ground up. [`World::draw`] gives the order.

mod animation;
mod blasts;
mod canvas;
mod ceremonies;
mod deaths;
mod effects;
mod flashes;
mod flinches;
mod geometry;
mod heroes;
mod horde;
mod loot;
mod marks;
mod objectives;
mod pose;
mod rings;
mod shots;
mod stains;
#[cfg(test)]
mod tests;
mod zones;

use std::sync::Arc;
use std::time::Instant;

use hordehall_link::survivor::Scene;
use hordehall_shared::survivor::messages::Setup;
use hordehall_shared::survivor::space::Point;

use super::camera::Camera;
use super::land::{Land, Place, Vantage};
use super::milestones::{Ceremonies, Milestone};
use crate::art::Art;
use crate::picture::{Lighting, Picture};
use crate::profile::Preferences;
use canvas::Canvas;
pub(super) use effects::Effects;
use flashes::Flashes;
use flinches::Flinches;
use heroes::Heroes;
pub(super) use pose::Pose;

/// This holds what the drawing of one level remembers from one frame to the next.
pub(super) struct World {
    setup: Arc<Setup>,
    level: u8,
    pub place: &'static Place,
    pub effects: Effects,
    pub ceremonies: Ceremonies,
    heroes: Heroes,
    flinches: Flinches,
    flashes: Flashes,
}

impl World {
    pub(super) fn new(scene: &Scene) -> Self {
        Self {
            setup: Arc::clone(&scene.setup),
            level: scene.latest.status.level,
            place: Place::of(scene.map()),
            effects: Effects::default(),
            ceremonies: Ceremonies::default(),
            heroes: Heroes::default(),
            flinches: Flinches::default(),
            flashes: Flashes::default(),
        }
    }

    /// Returns whether a scene is of the same level of the same match.
    pub(super) fn shows(&self, scene: &Scene) -> bool {
        self.is_of_same_match(scene) && self.level == scene.latest.status.level
    }

    pub(super) fn is_of_same_match(&self, scene: &Scene) -> bool {
        Arc::ptr_eq(&self.setup, &scene.setup)
    }

    pub(super) fn land<'a>(&self, scene: &'a Scene) -> Land<'a> {
        Land::new(scene.map(), self.place, scene.level().scenery_seed)
    }

    /// Moves the animations on to `now`, and begins those that the scene brings.
    pub(super) fn update(
        &mut self,
        art: &Art,
        scene: &Scene,
        reached: &[Milestone],
        preferences: &Preferences,
        now: Instant,
    ) {
        self.effects.update(art, scene, preferences, now);
        self.ceremonies.update(reached, now);
        self.heroes.update(scene);
        self.flinches.update(scene);

        let has_cause =
            self.flinches.has_new || self.heroes.has_new_wound || !scene.effects.blasts.is_empty();
        self.flashes.update(has_cause && preferences.flashes, now);
    }

    /// Draws the scene with its view moved by `shake`, and returns the camera that it used.
    pub(super) fn draw(
        &self,
        picture: &mut Picture,
        art: &Art,
        scene: &Scene,
        preferences: &Preferences,
        shake: Point,
    ) -> Camera {
        picture.show_view(scene.setup.view);
        let camera = Camera::centred(scene.camera + shake, picture.size());
        let land = self.land(scene);
        let vantage = Vantage {
            top_left: camera.top_left,
            tick: scene.tick,
        };
        land.draw(picture, art, vantage);

        let canvas = &mut Canvas {
            picture,
            art,
            scene,
            camera,
            allows_flashes: preferences.flashes,
            is_flashing: self.flashes.is_lit(),
            strength: preferences.effects_strength.share(),
            opacity: 1.0,
        };
        heroes::add_lanterns(canvas, self.place.lantern.colour());
        self.draw_under_horde(canvas);

        canvas.picture.lighting = Lighting::Slight;
        self.effects.draw_deaths(canvas);
        horde::draw_horde(canvas, &self.flinches);
        canvas.picture.lighting = Lighting::None;

        land.draw_weather(canvas.picture, art, vantage, canvas.strength);
        self.draw_attacks(canvas);
        self.draw_what_matters(canvas);
        camera
    }

    fn draw_under_horde(&self, canvas: &mut Canvas<'_>) {
        self.effects.draw_stains(canvas);
        canvas.picture.lighting = Lighting::None;
        rings::draw_aura_fills(canvas);
        zones::draw_low_zones(canvas);

        canvas.opacity = 1.0;
        objectives::draw_objective_ground(canvas);
        loot::draw_gems(canvas);
    }

    fn draw_attacks(&self, canvas: &mut Canvas<'_>) {
        rings::draw_rings(canvas);
        zones::draw_high_zones(canvas);
        shots::draw_hero_shots(canvas);
        self.effects.draw(canvas);
        for ceremony in self.ceremonies.playing() {
            ceremonies::draw_ceremony(canvas, ceremony);
        }
    }

    /// Neither the light nor any setting dims these.
    fn draw_what_matters(&self, canvas: &mut Canvas<'_>) {
        canvas.opacity = 1.0;
        objectives::draw_objective(canvas);
        loot::draw_pickups(canvas);

        // The fills lie under the heroes, who would be lost in several at once.
        marks::draw_fills(canvas);
        self.heroes.draw(canvas);

        objectives::draw_pings(canvas);

        // Whatever hurts comes last, so that no crowd or effect hides it.
        marks::draw_rims(canvas);
        marks::draw_lanes(canvas);
        shots::draw_enemy_shots(canvas);
    }
}
