//! A scene is one frame's worth of things to draw, each at the place where it is to be seen.

use std::sync::Arc;

use hordehall_shared::games::Seat;
use hordehall_shared::map::Map;
use hordehall_shared::survivor::Stance;
use hordehall_shared::survivor::ids::IdSet;
use hordehall_shared::survivor::messages::{LevelSetup, Setup};
use hordehall_shared::survivor::snapshot::{
    Build, Effects, GemView, HeroView, PickupView, ShotView, Snapshot, ZoneView,
};
use hordehall_shared::survivor::space::Point;

#[derive(Debug)]
pub struct Scene {
    pub setup: Arc<Setup>,
    /// This is the newest snapshot that we have, for figures such as health and score.
    pub latest: Arc<Snapshot>,
    /// This is the centre of the view, which is where the followed hero is drawn.
    pub camera: Point,
    /// This is the moment that is shown. It stands still during a pause, and so should animations.
    pub tick: f64,
    /// The playhead means to be this many steps behind the server.
    pub delay: f32,
    pub heroes: Vec<HeroActor>,
    pub enemies: Vec<EnemyActor>,
    pub shots: Vec<ShotView>,
    pub pickups: Vec<PickupView>,
    pub gems: Vec<GemView>,
    /// Enemies' marks are as of the newest snapshot, as our hero dodges them in the present.
    pub zones: Vec<ZoneView>,
    /// These effects begin with this scene.
    pub effects: Effects,
}

#[derive(Debug, Clone, Copy)]
pub struct HeroActor {
    pub seat: Seat,
    pub at: Point,
    /// This points the way that the hero is going, and is zero at rest.
    pub heading: Point,
    /// For our own hero the motion in this is the predicted one.
    pub view: HeroView,
}

#[derive(Debug, Clone, Copy)]
pub struct EnemyActor {
    pub id: u32,
    pub kind: u8,
    pub at: Point,
    pub heading: Point,
    /// The enemy is hit before the next snapshot.
    pub is_struck: bool,
    pub stance: Stance,
    pub statuses: IdSet,
}

impl Scene {
    pub fn level(&self) -> &LevelSetup {
        &self.setup.levels[usize::from(self.latest.status.level)]
    }

    pub fn map(&self) -> &Map {
        &self.level().map
    }

    /// Returns the build of the hero that the camera follows.
    pub fn build(&self) -> Option<&Build> {
        self.latest.build(self.latest.status.camera)
    }

    /// Returns the id of the kind of hero in a seat, if the server has named one.
    pub fn kind_of(&self, seat: Seat) -> Option<&str> {
        let build = self.latest.build(seat)?;
        Some(&self.setup.hero_kind(build)?.label.id)
    }
}
