//! A baseline is what a decoder remembers of the frame before. The enemies are not in
//! it, as their tracks stand for them.

use super::lists::FrameContext;
use super::news::News;
use super::views::{BossView, EliteView, GemView, HeroView, PickupView, ShotView, ZoneView};
use super::{Build, Pulse, Receipt, Snapshot, Status};
use crate::survivor::space::Point;
use crate::survivor::time::Tick;

/// The default is the empty baseline, which a keyframe builds on.
#[derive(Debug, Default)]
pub(super) struct Baseline {
    /// The empty baseline has no number.
    pub frame_number: Option<u32>,
    pub status: Status,
    pub pulse: Pulse,
    pub heroes: Vec<HeroView>,
    pub receipts: Vec<Receipt>,
    pub shots: Vec<ShotView>,
    pub pickups: Vec<PickupView>,
    pub builds: Vec<Build>,
    pub gems: Vec<GemView>,
    pub zones: Vec<ZoneView>,
    pub bosses: Vec<BossView>,
    pub elites: Vec<EliteView>,
    pub news: News,
}

impl Baseline {
    pub(super) fn of(frame_number: u32, snapshot: &Snapshot) -> Self {
        Self {
            frame_number: Some(frame_number),
            status: snapshot.status,
            pulse: snapshot.pulse,
            heroes: snapshot.heroes.clone(),
            receipts: snapshot.receipts.clone(),
            shots: snapshot.shots.clone(),
            pickups: snapshot.pickups.clone(),
            builds: snapshot.builds.clone(),
            gems: snapshot.gems.clone(),
            zones: snapshot.zones.clone(),
            bosses: snapshot.bosses.clone(),
            elites: snapshot.elites.clone(),
            news: snapshot.news.clone(),
        }
    }
}

/// Returns the context of a frame that builds on one from the tick `before`.
pub(super) fn context_of(status: Status, origin: Point, before: Tick) -> FrameContext {
    FrameContext {
        origin,
        tick: status.tick,
        elapsed_steps: status.tick.0.wrapping_sub(before.0),
    }
}

/// Positions are sent as offsets from this point, which keeps their numbers small.
pub(super) fn camera_position(status: Status, heroes: &[HeroView]) -> Point {
    if let Some(at) = status.roaming {
        return at;
    }
    match heroes.get(status.camera.index()) {
        Some(hero) => hero.at,
        None => Point::ZERO,
    }
}
