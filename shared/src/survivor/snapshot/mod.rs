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

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Snapshot {
    pub status: Status,
    /// By seat.
    pub heroes: Vec<HeroView>,
    /// By seat. The rules know nothing of input numbers, so the server fills this in.
    pub receipts: Vec<Receipt>,
    /// The server fills this in too.
    pub pulse: Pulse,
    /// In order of id.
    pub enemies: Vec<EnemyView>,
    pub shots: Vec<ShotView>,
    pub pickups: Vec<PickupView>,
    /// Since the snapshot before.
    pub effects: Effects,
}

impl Snapshot {
    pub fn hero(&self, seat: Seat) -> Option<&HeroView> {
        self.heroes.get(seat.index())
    }

    /// Whether `received` is this snapshot, but for enemies being up to a pixel off.
    pub fn is_shown_by(&self, received: &Self) -> bool {
        let alike = |(true_one, shown): (&EnemyView, &EnemyView)| {
            shown.at.is_within(PIXEL, true_one.at) && *true_one == EnemyView { at: true_one.at, ..*shown }
        };
        self.enemies.len() == received.enemies.len()
            && self.enemies.iter().zip(&received.enemies).all(alike)
            && *self == Self { enemies: self.enemies.clone(), ..received.clone() }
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
    /// The hero whose surroundings these are.
    pub camera: Seat,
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

#[derive(Debug, Default, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Effects {
    pub deaths: Vec<Death>,
    pub blasts: Vec<Blast>,
    pub collections: Vec<Collection>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Death {
    pub at: Pixel,
    pub kind: u8,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Blast {
    pub at: Pixel,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Collection {
    pub at: Pixel,
    pub kind: u8,
    pub by: Seat,
}
