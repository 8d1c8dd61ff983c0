//! A snapshot is what one camera sees at one step. This module also holds the codec that puts
//! snapshots on the wire, whose format `docs/snapshots.md` gives in full.
//!
//! An [`Encoder`] turns snapshots into frames, and a [`Decoder`] turns them back. Both remember the
//! frame before, so that a frame need hold only what the other end cannot predict. A keyframe is a
//! delta from nothing, which leaves its reader with all that the stream remembers.
//!
//! Start reading at `horde_section`.

mod arrivals;
mod baseline;
mod batch;
mod bearing;
mod correction;
mod crowd;
mod deaths;
mod decoder;
mod encoder;
mod field_encoder;
mod forces;
mod halves;
mod horde_section;
mod lists;
mod model;
mod neighbours;
mod news;
mod packing;
mod pairing;
mod report;
mod reporter;
mod rows;
mod sections;
mod setting;
mod team_encoder;
#[cfg(test)]
mod tests;
mod tracks;
mod views;

use serde::{Deserialize, Serialize};

pub use super::build::{Build, Camper, Deal, Gift, Held, Prize, Ring, Tokens, Ware};
use super::ids::TwistId;
use super::space::{PIXEL, Point};
use super::time::Tick;
use crate::games::Seat;
pub use correction::GRAIN;
pub use decoder::Decoder;
pub use encoder::Encoder;
pub(super) use field_encoder::FieldEncoder;
pub use forces::{Forces, Physics, Throw};
pub(super) use halves::{Field, Team, refill};
pub use news::{CampView, Herald, News, ObjectiveView, Ping, Tone};
pub(super) use team_encoder::TeamEncoder;
pub use views::{
    Blast, BossView, Cause, Collection, Death, Effects, EliteView, EnemyView, GemView, HeroView,
    PickupView, Pixel, ShotView, Wound, ZoneView,
};

/// No list in a snapshot, but for the enemies, is longer than this. The decoder needs a limit, as a
/// few bytes could claim any length.
pub(super) const MAX_LIST_LENGTH: usize = 4096;
/// The lists of the team, of a build and of the news have this limit, so that each index fits a byte.
const MAX_SHORT_LIST_LENGTH: usize = u8::MAX as usize;
/// Each of a hero's rings may have hundreds of blades to draw.
const MAX_RINGS: usize = 32;

/// Replays hold this and all that is in it by name, so a field keeps its name, and a new one needs a
/// default.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Snapshot {
    pub status: Status,
    /// Each seat has one entry here, in `builds` and in `receipts`.
    pub heroes: Vec<HeroView>,
    pub builds: Vec<Build>,
    /// The rules know nothing of input numbers, so the server fills this in.
    pub receipts: Vec<Receipt>,
    /// The server fills this in too.
    pub pulse: Pulse,
    /// The enemies are in order of id.
    pub enemies: Vec<EnemyView>,
    pub shots: Vec<ShotView>,
    pub pickups: Vec<PickupView>,
    pub gems: Vec<GemView>,
    pub zones: Vec<ZoneView>,
    /// Every living boss is here, however far off it is.
    pub bosses: Vec<BossView>,
    pub elites: Vec<EliteView>,
    pub news: News,
    /// These have happened since the snapshot before.
    pub effects: Effects,
}

impl Snapshot {
    pub fn hero(&self, seat: Seat) -> Option<&HeroView> {
        self.heroes.get(seat.index())
    }

    pub fn build(&self, seat: Seat) -> Option<&Build> {
        self.builds.get(seat.index())
    }

    /// Returns whether `received` is this snapshot, but for enemies and shots being up to a pixel
    /// off.
    pub fn is_shown_by(&self, received: &Self) -> bool {
        let mut corrected = received.clone();
        let enemies = corrected.enemies.iter_mut().zip(&self.enemies);
        let enemies = enemies.map(|(shown, exact)| (&mut shown.at, exact.at));
        let shots = corrected.shots.iter_mut().zip(&self.shots);
        let shots = shots.map(|(shown, exact)| (&mut shown.at, exact.at));
        for (shown, exact) in enemies.chain(shots) {
            if !shown.is_within(PIXEL, exact) {
                return false;
            }
            *shown = exact;
        }
        corrected == *self
    }

    /// Returns whether none of its lists is longer than a window should have to draw.
    pub fn is_within_limits(&self) -> bool {
        let effects = &self.effects;
        let long_lists = [
            self.shots.len(),
            self.pickups.len(),
            self.gems.len(),
            self.zones.len(),
            effects.deaths.len(),
            effects.blasts.len(),
            effects.collections.len(),
            effects.wounds.len(),
        ];
        let objective = self.news.objective.as_ref();
        let short_lists = [
            self.heroes.len(),
            self.builds.len(),
            self.receipts.len(),
            self.bosses.len(),
            self.elites.len(),
            self.news.pings.len(),
            objective.map_or(0, |objective| objective.spots.len()),
        ];
        let of_builds = self.builds.iter().flat_map(|build| {
            [
                build.held.len(),
                build.offer.len(),
                build.camper.wares.len(),
            ]
        });
        let mut short_lists = short_lists.into_iter().chain(of_builds);

        long_lists.iter().all(|&length| length <= MAX_LIST_LENGTH)
            && short_lists.all(|length| length <= MAX_SHORT_LIST_LENGTH)
            && self
                .builds
                .iter()
                .all(|build| build.rings.len() <= MAX_RINGS)
    }

    /// Returns the whole team's score.
    pub fn score(&self) -> u64 {
        self.heroes
            .iter()
            .fold(0, |sum, hero| hero.score.saturating_add(sum))
    }
}

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Status {
    pub tick: Tick,
    /// Levels are counted from 0.
    pub level: u8,
    pub level_step: u32,
    /// The team has voted to come to this level by this road.
    pub road: Option<TwistId>,
    /// The snapshot shows this hero's surroundings, unless the camera is `roaming`.
    pub camera: Seat,
    pub roaming: Option<Point>,
    /// The whole team shares its level-ups.
    pub level_ups: u16,
    /// The team has come this many 256ths of the way to its next level-up.
    pub experience: u8,
    /// The team has opened this many chests, those with relics included.
    pub chests: u16,
}

/// A receipt says how far the server has come with one player's inputs.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Receipt {
    /// The hero's position includes the inputs up to this number. It is 0 before the first.
    pub applied: u32,
    /// This many more inputs were waiting.
    pub queued: u8,
}

/// This says how well the room that runs the match is keeping up.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pulse {
    /// This many steps have fallen due in the room, dropped ones included.
    pub steps: u32,
    /// This many were dropped, or ended more than a step's time after their place on the schedule.
    pub late_steps: u32,
    /// The room has lately been dropping steps, so the match runs slow.
    pub slowed: bool,
    /// The match stands still until its players have picked their cards.
    pub waiting: bool,
    /// This counts the enemies in the whole match.
    pub enemies: u32,
    /// These are the low 32 bits of the server's clock, in milliseconds since 1970.
    pub taken_at_ms: u32,
}
