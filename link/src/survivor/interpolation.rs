//! Interpolation builds a scene by blending the two snapshots on either side of the playhead.

use std::sync::Arc;

use hordehall_shared::games::Seat;
use hordehall_shared::survivor::snapshot::{
    Effects, EnemyView, HeroView, ShotView, Snapshot, ZoneView,
};
use hordehall_shared::survivor::space::Point;

use super::blend::{blend, scale};
use super::playhead::{self, Playhead};
use super::prediction::PredictedHero;
use super::scene::{EnemyActor, HeroActor, Scene};
use crate::match_feed::MatchFeed;

/// Returns the scene at the playhead, with our own hero where it is predicted to be.
///
/// There is none before the first snapshot, or if that names a level or a hero that is not there.
pub(super) fn scene(
    feed: &MatchFeed,
    playhead: &mut Playhead,
    own_hero: Option<PredictedHero>,
) -> Option<Scene> {
    // `Scene::level` relies on this check.
    feed.level()?;
    let latest = feed.latest()?;
    let interval = Interval::around(playhead, feed)?;

    let mut effects = Effects::default();
    for received in playhead.take_newly_reached(feed) {
        let new = &received.snapshot.effects;
        effects.deaths.extend(&new.deaths);
        effects.blasts.extend(&new.blasts);
        effects.collections.extend(&new.collections);
        effects.wounds.extend(&new.wounds);
    }

    let heroes: Vec<HeroActor> = Seat::all()
        .zip(&latest.heroes)
        .map(|(seat, &view)| interval.hero(seat, view, own_hero))
        .collect();
    let followed_hero = heroes.get(latest.status.camera.index())?;

    Some(Scene {
        setup: Arc::clone(feed.setup()),
        latest: Arc::clone(latest),
        camera: interval.free_camera().unwrap_or(followed_hero.at),
        tick: playhead.tick(),
        delay: playhead::delay(feed),
        heroes,
        enemies: interval.enemies(),
        shots: interval.shots(),
        pickups: interval.before.pickups.clone(),
        gems: interval.before.gems.clone(),
        zones: interval.zones(latest),
        effects,
    })
}

/// An interval is the two snapshots around the playhead, and its place between them.
struct Interval<'a> {
    before: &'a Snapshot,
    /// This is the same as `before` when the playhead has caught up with the feed.
    after: &'a Snapshot,
    steps_past_before: f64,
    /// This runs from 0 at `before` to 1 at `after`.
    share: f32,
    has_ghosts: bool,
}

impl<'a> Interval<'a> {
    fn around(playhead: &Playhead, feed: &'a MatchFeed) -> Option<Self> {
        let reached = playhead.reached(feed);
        let before = feed.recent().get(reached)?;
        let after = feed.recent().get(reached + 1).unwrap_or(before);

        let steps_past_before = (playhead.tick() - before.tick()).max(0.0);
        let length = (after.tick() - before.tick()).max(1.0);
        Some(Self {
            before: &before.snapshot,
            after: &after.snapshot,
            steps_past_before,
            share: (steps_past_before / length) as f32,
            has_ghosts: feed.setup().has_ghosts,
        })
    }

    /// Places one hero, whose `view` is from the newest snapshot.
    fn hero(&self, seat: Seat, view: HeroView, own_hero: Option<PredictedHero>) -> HeroActor {
        let actor = |at, heading| HeroActor {
            seat,
            at,
            heading,
            view,
        };
        if let Some(own) = own_hero
            && own.seat == seat
        {
            let mut actor = actor(own.at, own.heading);
            actor.view.motion = own.motion;
            return actor;
        }
        if view.health == 0 && !self.has_ghosts {
            // It lies where the camera already was, rather than back along the path that led there.
            return actor(view.at, Point::ZERO);
        }

        let from = self.before.hero(seat).unwrap_or(&view).at;
        let to = self.after.hero(seat).unwrap_or(&view).at;
        actor(blend(from, to, self.share), to - from)
    }

    /// Returns the centre of a spectator's view, while it follows no hero.
    fn free_camera(&self) -> Option<Point> {
        let from = self.before.status.roaming?;
        let to = self.after.status.roaming?;
        Some(blend(from, to, self.share))
    }

    /// Both snapshots list their enemies in order of id, so one pass pairs them.
    fn enemies(&self) -> Vec<EnemyActor> {
        let mut later = self.after.enemies.iter().peekable();
        let mut actors = Vec::with_capacity(self.before.enemies.len());
        for old in &self.before.enemies {
            // An enemy that is only in the later snapshot is not shown yet.
            while later.next_if(|new| new.id < old.id).is_some() {}
            // One that is only in the earlier snapshot stands still until it goes.
            let new = later.next_if(|new| new.id == old.id).unwrap_or(old);
            actors.push(self.enemy(old, new));
        }
        actors
    }

    fn enemy(&self, old: &EnemyView, new: &EnemyView) -> EnemyActor {
        EnemyActor {
            id: old.id,
            kind: old.kind,
            at: blend(old.at, new.at, self.share),
            heading: new.at - old.at,
            is_struck: new.is_struck,
            stance: old.stance,
            statuses: old.statuses,
        }
    }

    /// Shots fly straight, so each is carried on from the earlier snapshot by its own velocity.
    fn shots(&self) -> Vec<ShotView> {
        let steps = self.steps_past_before as f32;
        let flown = |shot: &ShotView| ShotView {
            at: shot.at + scale(shot.velocity, steps),
            ..*shot
        };
        self.before.shots.iter().map(flown).collect()
    }

    /// Returns the heroes' zones as of the playhead, and then the enemies' marks as of `latest`.
    fn zones(&self, latest: &Snapshot) -> Vec<ZoneView> {
        let mut zones = Vec::new();
        for &zone in &self.before.zones {
            if !zone.cause.is_threat() {
                let steps_left = zone
                    .steps_left
                    .saturating_sub(self.steps_past_before as u32);
                zones.push(ZoneView { steps_left, ..zone });
            }
        }
        for &zone in &latest.zones {
            if zone.cause.is_threat() {
                zones.push(zone);
            }
        }
        zones
    }
}
