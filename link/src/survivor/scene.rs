//! One frame's worth of things to draw, blended from the two snapshots around the playhead.

use std::sync::Arc;

use hordehall_shared::games::Seat;
use hordehall_shared::map::Map;
use hordehall_shared::survivor::messages::{LevelSetup, Setup};
use hordehall_shared::survivor::snapshot::{
    Build, Cause, Effects, EnemyView, GemView, HeroView, PickupView, ShotView, Snapshot, ZoneView,
};
use hordehall_shared::survivor::space::Point;

use super::feed::Feed;
use super::playhead::Playhead;

#[derive(Debug)]
pub struct Scene {
    pub setup: Arc<Setup>,
    /// The newest that we have, for figures such as health and score.
    pub latest: Arc<Snapshot>,
    /// The centre of the view, which is where the followed hero is drawn.
    pub camera: Point,
    /// The moment shown. It stands still during a pause, and so should animations.
    pub tick: f64,
    /// How far behind the server the playhead means to be, in steps.
    pub delay: f32,
    pub heroes: Vec<HeroActor>,
    pub enemies: Vec<EnemyActor>,
    pub shots: Vec<ShotView>,
    pub pickups: Vec<PickupView>,
    pub gems: Vec<GemView>,
    /// Enemies' marks are as of the newest snapshot, as our hero dodges them in the present.
    pub zones: Vec<ZoneView>,
    /// Those that begin with this scene.
    pub effects: Effects,
    /// Whether this is the first scene after its snapshot, and so the one to show new wounds.
    pub is_fresh: bool,
}

#[derive(Debug, Clone, Copy)]
pub struct HeroActor {
    pub seat: Seat,
    pub at: Point,
    /// Which way it is going; zero at rest.
    pub heading: Point,
    pub view: HeroView,
}

#[derive(Debug, Clone, Copy)]
pub struct EnemyActor {
    pub id: u32,
    pub kind: u8,
    pub at: Point,
    pub heading: Point,
    /// The health that it is losing just now.
    pub wound: u16,
}

impl Scene {
    /// `own` is our seat, with the predicted place and heading of its hero.
    pub(super) fn new(
        feed: &Feed,
        playhead: &mut Playhead,
        own: Option<(Seat, (Point, Point))>,
    ) -> Option<Self> {
        feed.level()?;
        let reached = playhead.reached(feed);
        let before = feed.recent.get(reached)?;
        let after = feed.recent.get(reached + 1).unwrap_or(before);
        let steps_past = (playhead.tick() - before.tick()).max(0.0);
        let share = (steps_past / (after.tick() - before.tick()).max(1.0)) as f32;
        let before = &before.snapshot;
        let after = &after.snapshot;
        let latest = feed.latest()?;

        let heroes = Seat::all().zip(&latest.heroes).map(|(seat, &view)| {
            let [from, to] =
                [before, after].map(|snapshot| snapshot.hero(seat).unwrap_or(&view).at);
            let (at, heading) = match own {
                Some((own_seat, predicted)) if own_seat == seat => predicted,
                // Where the camera already was, rather than back along the path that led there.
                _ if view.health == 0 => (view.at, Point::ZERO),
                _ => (blend(from, to, share), to - from),
            };
            HeroActor {
                seat,
                at,
                heading,
                view,
            }
        });
        let heroes: Vec<HeroActor> = heroes.collect();

        let mut effects = Effects::default();
        let mut is_fresh = false;
        for arrival in playhead.newly_reached(feed) {
            is_fresh = true;
            effects.deaths.extend(&arrival.snapshot.effects.deaths);
            effects.blasts.extend(&arrival.snapshot.effects.blasts);
            effects
                .collections
                .extend(&arrival.snapshot.effects.collections);
        }

        let marks = latest
            .zones
            .iter()
            .filter(|zone| zone.cause == Cause::ENEMY)
            .copied();
        let aged = |&zone: &ZoneView| ZoneView {
            steps_left: zone.steps_left.saturating_sub(steps_past as u32),
            ..zone
        };
        let zones = before
            .zones
            .iter()
            .filter(|zone| zone.cause != Cause::ENEMY)
            .map(aged)
            .chain(marks);
        let followed = heroes.get(latest.status.camera.index())?.at;
        let roamed = before
            .status
            .roaming
            .zip(after.status.roaming)
            .map(|(from, to)| blend(from, to, share));

        let flown =
            |shot: &ShotView| blend(Point::ZERO, shot.velocity, steps_past as f32) + shot.at;
        Some(Self {
            setup: feed.setup().clone(),
            latest: latest.clone(),
            camera: roamed.unwrap_or(followed),
            tick: playhead.tick(),
            delay: super::playhead::delay(feed),
            heroes,
            enemies: enemies_between(&before.enemies, &after.enemies, share),
            shots: before
                .shots
                .iter()
                .map(|shot| ShotView {
                    at: flown(shot),
                    ..*shot
                })
                .collect(),
            pickups: before.pickups.clone(),
            gems: before.gems.clone(),
            zones: zones.collect(),
            effects,
            is_fresh,
        })
    }

    pub fn level(&self) -> &LevelSetup {
        &self.setup.levels[usize::from(self.latest.status.level)]
    }

    /// The build of the hero that the camera follows.
    pub fn build(&self) -> Option<&Build> {
        self.latest.build(self.latest.status.camera)
    }

    /// The id of the kind of hero in a seat.
    pub fn kind_of(&self, seat: Seat) -> &str {
        self.latest
            .build(seat)
            .and_then(|build| self.setup.hero_kind(build))
            .unwrap_or_default()
    }

    pub fn map(&self) -> &Map {
        &self.level().map
    }
}

/// Both lists are in order of id. An enemy that is missing from `after` stays until then.
fn enemies_between(before: &[EnemyView], after: &[EnemyView], share: f32) -> Vec<EnemyActor> {
    let mut after = after.iter().peekable();
    let actor = |old: &EnemyView| {
        while after.next_if(|new| new.id < old.id).is_some() {}
        let new = after.next_if(|new| new.id == old.id).unwrap_or(old);
        let from = old.at;
        let to = new.at;
        EnemyActor {
            id: old.id,
            kind: old.kind,
            at: blend(from, to, share),
            heading: to - from,
            wound: old.health.saturating_sub(new.health),
        }
    };
    before.iter().map(actor).collect()
}

/// Only the offset passes through floats, so this is as exact far out as at the origin.
pub(super) fn blend(from: Point, to: Point, share: f32) -> Point {
    let way = to - from;
    from + Point::new((way.x as f32 * share) as i32, (way.y as f32 * share) as i32)
}
