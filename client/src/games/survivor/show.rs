//! The show turns each scene of a match into a picture and a soundtrack.

use std::sync::Arc;
use std::time::Instant;

use hordehall_link::survivor::Scene;
use hordehall_shared::survivor::snapshot::Snapshot;
use hordehall_shared::survivor::space::Point;

use super::camera::Camera;
use super::milestones::Milestone;
use super::shake::ScreenShake;
use super::sounds;
use super::world::World;
use crate::art::Art;
use crate::picture::Picture;
use crate::profile::Preferences;
use crate::sound::Soundtrack;

pub(super) struct Show {
    pub world: World,
    /// This was the newest snapshot in the frame before.
    previous: Arc<Snapshot>,
    shake: ScreenShake,
    shaken_by: Point,
}

impl Show {
    pub(super) fn new(scene: &Scene) -> Self {
        Self {
            world: World::new(scene),
            previous: Arc::clone(&scene.latest),
            shake: ScreenShake::default(),
            shaken_by: Point::ZERO,
        }
    }

    /// Moves on to a scene, and returns what is to be heard.
    pub(super) fn advance(
        &mut self,
        art: &Art,
        scene: &Scene,
        preferences: &Preferences,
        now: Instant,
    ) -> Soundtrack {
        // What differs in another match, or after a replay has gone back, is no news.
        let has_gone_back = scene.latest.status.tick < self.previous.status.tick;
        if has_gone_back || !self.world.is_of_same_match(scene) {
            *self = Self::new(scene);
        } else if !self.world.shows(scene) {
            self.world = World::new(scene);
        }
        let reached = Milestone::between(&scene.setup, &self.previous, &scene.latest);
        let cues = sounds::cues(scene, &self.previous, &reached);
        self.previous = Arc::clone(&scene.latest);

        self.world.update(art, scene, &reached, preferences, now);
        for &cue in cues.iter().filter(|_| preferences.screen_shake) {
            self.shake.react_to(cue, now);
        }
        self.shaken_by = self.shake.offset(now, preferences.effects_strength.share());

        let music = sounds::music(scene, self.world.place);
        Soundtrack { cues, music }
    }

    pub(super) fn draw(
        &self,
        picture: &mut Picture,
        art: &Art,
        scene: &Scene,
        preferences: &Preferences,
    ) -> Camera {
        self.world
            .draw(picture, art, scene, preferences, self.shaken_by)
    }
}
