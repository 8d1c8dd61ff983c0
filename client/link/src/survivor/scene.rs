//! One frame's worth of things to draw, blended from the two snapshots around the playhead.

use std::sync::Arc;

use hordehall_shared::games::Seat;
use hordehall_shared::map::Map;
use hordehall_shared::survivor::messages::{LevelSetup, Setup};
use hordehall_shared::survivor::snapshot::{Effects, EnemyView, HeroView, PickupView, ShotView, Snapshot};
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
    /// Those that begin with this scene.
    pub effects: Effects,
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
    /// It is being hit just now.
    pub hurt: bool,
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
        let (before, after, latest) = (&before.snapshot, &after.snapshot, feed.latest()?);

        let heroes = Seat::all().zip(&latest.heroes).map(|(seat, &view)| {
            let [from, to] = [before, after].map(|snapshot| snapshot.hero(seat).unwrap_or(&view).at);
            let (at, heading) = match own {
                Some((own_seat, predicted)) if own_seat == seat => predicted,
                // Where the camera already was, rather than back along the path that led there.
                _ if view.health == 0 => (view.at, Point::ZERO),
                _ => (blend(from, to, share), to - from),
            };
            HeroActor { seat, at, heading, view }
        });
        let heroes: Vec<HeroActor> = heroes.collect();

        let mut effects = Effects::default();
        for arrival in playhead.newly_reached(feed) {
            effects.deaths.extend(&arrival.snapshot.effects.deaths);
            effects.blasts.extend(&arrival.snapshot.effects.blasts);
            effects.collections.extend(&arrival.snapshot.effects.collections);
        }

        let flown = |shot: &ShotView| blend(Point::ZERO, shot.velocity, steps_past as f32) + shot.at;
        Some(Self {
            setup: feed.setup().clone(),
            latest: latest.clone(),
            camera: heroes.get(latest.status.camera.index())?.at,
            tick: playhead.tick(),
            delay: super::playhead::delay(feed),
            heroes,
            enemies: enemies_between(&before.enemies, &after.enemies, share),
            shots: before.shots.iter().map(|shot| ShotView { at: flown(shot), ..*shot }).collect(),
            pickups: before.pickups.clone(),
            effects,
        })
    }

    pub fn level(&self) -> &LevelSetup {
        &self.setup.levels[usize::from(self.latest.status.level)]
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
        let (from, to) = (old.at, new.at);
        EnemyActor {
            id: old.id,
            kind: old.kind,
            at: blend(from, to, share),
            heading: to - from,
            hurt: new.health < old.health,
        }
    };
    before.iter().map(actor).collect()
}

/// Only the offset passes through floats, so this is as exact far out as at the origin.
pub(super) fn blend(from: Point, to: Point, share: f32) -> Point {
    let way = to - from;
    from + Point::new((way.x as f32 * share) as i32, (way.y as f32 * share) as i32)
}
