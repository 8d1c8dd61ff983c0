//! What a camera sees at one step, and the codec that puts it on the wire.

mod codec;
mod horde_section;
mod lists;
mod packing;
mod rows;
mod tracks;

use serde::{Deserialize, Serialize};

use super::space::{PIXEL, Point};
use super::time::Tick;
use crate::games::Seat;
pub use codec::{Decoder, Encoder};

/// The most things of one sort, enemies apart, in a snapshot. A few bytes could claim any number.
pub(super) const MAX_THINGS: usize = 4096;

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Snapshot {
    pub status: Status,
    /// By seat.
    pub heroes: Vec<HeroView>,
    /// By seat.
    pub builds: Vec<Build>,
    /// By seat. The rules know nothing of input numbers, so the server fills this in.
    pub receipts: Vec<Receipt>,
    /// The server fills this in too.
    pub pulse: Pulse,
    /// In order of id.
    pub enemies: Vec<EnemyView>,
    pub shots: Vec<ShotView>,
    pub pickups: Vec<PickupView>,
    pub gems: Vec<GemView>,
    pub zones: Vec<ZoneView>,
    /// All that are alive, however far off.
    pub bosses: Vec<BossView>,
    /// Since the snapshot before.
    pub effects: Effects,
}

impl Snapshot {
    pub fn hero(&self, seat: Seat) -> Option<&HeroView> {
        self.heroes.get(seat.index())
    }

    pub fn build(&self, seat: Seat) -> Option<&Build> {
        self.builds.get(seat.index())
    }

    /// Whether `received` is this snapshot, but for enemies being up to a pixel off.
    pub fn is_shown_by(&self, received: &Self) -> bool {
        let alike = |(true_one, shown): (&EnemyView, &EnemyView)| {
            shown.at.is_within(PIXEL, true_one.at)
                && *true_one
                    == EnemyView {
                        at: true_one.at,
                        ..*shown
                    }
        };
        self.enemies.len() == received.enemies.len()
            && self.enemies.iter().zip(&received.enemies).all(alike)
            && *self
                == Self {
                    enemies: self.enemies.clone(),
                    ..received.clone()
                }
    }

    /// The team's.
    pub fn score(&self) -> u64 {
        self.heroes.iter().map(|hero| u64::from(hero.score)).sum()
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Status {
    pub tick: Tick,
    /// Counted from 0.
    pub level: u8,
    pub level_step: u32,
    /// The hero whose surroundings these are, unless the camera is `roaming`.
    pub camera: Seat,
    pub roaming: Option<Point>,
    /// The team's, and how far it is towards the next, in 256ths.
    pub level_ups: u16,
    pub experience: u8,
}

/// What changes only when a hero levels up.
#[derive(Debug, Default, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Build {
    pub kind: u8,
    pub max_health: u16,
    /// World units a step.
    pub speed: u16,
    /// The storm's, in steps.
    pub attack_cooldown: u32,
    /// By upgrade; 0 for one that it does not have.
    pub ranks: Vec<u8>,
    /// The upgrades to pick from now, if any.
    pub offer: Vec<u8>,
    pub picks: u16,
    pub rings: Vec<Ring>,
}

impl Build {
    pub fn rank(&self, upgrade: u8) -> u8 {
        self.ranks.get(usize::from(upgrade)).copied().unwrap_or(0)
    }
}

/// A weapon that is always round its hero: so many blades, or with none an aura.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ring {
    pub weapon: u8,
    pub blades: u8,
    /// In pixels.
    pub radius: u16,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct HeroView {
    /// Exact, as prediction starts from it.
    pub at: Point,
    pub health: u16,
    pub present: bool,
    /// It cannot be hurt just now.
    pub shielded: bool,
    pub shot_rank: u8,
    pub attack_targets: u8,
    /// Steps until the area attack is ready.
    pub attack_cooldown: u32,
    pub score: u32,
    pub kills: u32,
    /// While it is down: how far friends have come with reviving it.
    pub revival_percent: u8,
}

impl HeroView {
    pub fn is_fighting(&self) -> bool {
        self.present && self.health > 0
    }
}

/// How far the server has come with one player's inputs.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Receipt {
    /// The number of the last input that the hero's position includes; 0 for none.
    pub applied: u32,
    /// How many more were waiting.
    pub queued: u8,
}

/// How the room that runs the match is keeping up.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pulse {
    /// That have fallen due in this room, dropped ones included.
    pub steps: u32,
    /// That were dropped, or ended more than a step's time after their place on the schedule.
    pub late_steps: u32,
    /// It has lately been dropping steps, so the match runs slow.
    pub slowed: bool,
    /// It stands still until its only player has picked an upgrade.
    pub waiting: bool,
    /// In the whole match.
    pub enemies: u32,
    /// The low 32 bits of the server's clock, in milliseconds since 1970.
    pub taken_at_ms: u32,
}

/// A position to the nearest pixel, which is all that drawing needs.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pixel {
    pub x: i32,
    pub y: i32,
}

impl From<Point> for Pixel {
    fn from(point: Point) -> Self {
        let [x, y] = point.pixels();
        Self { x, y }
    }
}

impl From<Pixel> for Point {
    fn from(pixel: Pixel) -> Self {
        Self::from_pixels(pixel.x, pixel.y)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct EnemyView {
    pub id: u32,
    pub kind: u8,
    /// Within a pixel of the truth, once it has crossed the wire.
    pub at: Point,
    pub health: u16,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct ShotView {
    /// `None` for an enemy's shot.
    pub hero: Option<Seat>,
    /// `None` for the straight shot.
    pub weapon: Option<u8>,
    /// Exact, so that its flight can be foreseen.
    pub at: Point,
    /// World units a step.
    pub velocity: Point,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct PickupView {
    pub kind: u8,
    pub at: Pixel,
    pub steps_left: u32,
}

/// Experience on the ground.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct GemView {
    pub at: Pixel,
    /// From 0. Each size holds five times as much.
    pub size: u8,
}

/// A circle on the ground where something will strike, or is burning.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct ZoneView {
    pub cause: Cause,
    pub at: Pixel,
    /// Where it was thrown from.
    pub from: Pixel,
    /// In pixels.
    pub radius: u16,
    pub steps: u32,
    pub steps_left: u32,
}

/// What a zone or a blast is. A number rather than an enum, so that a new one breaks no old client.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Cause(pub u8);

impl Cause {
    pub const ENEMY: Self = Self(0);
    pub const STORM: Self = Self(1);
    pub const BOMB: Self = Self(2);
    pub const FIRE: Self = Self(3);
    pub const SPARK: Self = Self(4);
    pub const REVIVAL: Self = Self(5);
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct BossView {
    pub kind: u8,
    pub at: Pixel,
    pub health: u16,
    pub max_health: u16,
}

#[derive(Debug, Default, Clone, PartialEq, Eq, Serialize)]
pub struct Effects {
    pub deaths: Vec<Death>,
    pub blasts: Vec<Blast>,
    pub collections: Vec<Collection>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Death {
    pub at: Pixel,
    pub kind: u8,
    /// Of the killing hit.
    pub damage: u16,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Blast {
    pub cause: Cause,
    pub at: Pixel,
    /// Where a spark leapt from. Otherwise `at`.
    pub from: Pixel,
    /// In pixels.
    pub radius: u16,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Collection {
    pub at: Pixel,
    pub kind: u8,
    pub by: Seat,
}
