//! The survivor game's payloads. Tags 100 to 199 are its own.

use serde::{Deserialize, Serialize};

use super::snapshot::Build;
use super::space::Point;
use super::{Gait, Input};
use crate::games::Seat;
use crate::map::Map;
use crate::protocol::{Label, Payload, tags};

/// The server queues at most this many of a player's inputs, and drops the oldest beyond that.
pub const MAX_QUEUED_INPUTS: usize = 30;

/// Server to client, first: what stays the same for the whole match.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setup {
    /// Width and height in pixels. No window shows more.
    pub view: [u16; 2],
    /// In world units.
    pub hero_radius: u16,
    /// How near to stand to a fallen friend, in pixels.
    pub revival_reach: u16,
    /// A snapshot's numbers for kinds and upgrades index these lists.
    pub hero_kinds: Vec<Label>,
    pub enemy_kinds: Vec<EnemySetup>,
    pub pickup_kinds: Vec<Label>,
    /// Weapons first.
    pub upgrades: Vec<Upgrade>,
    pub levels: Vec<LevelSetup>,
}

impl Setup {
    /// Its id.
    pub fn hero_kind(&self, build: &Build) -> Option<&str> {
        Some(&self.hero_kinds.get(usize::from(build.kind))?.id)
    }

    pub fn gait(&self, build: &Build) -> Gait {
        Gait {
            speed: build.speed,
            radius: self.hero_radius,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct EnemySetup {
    pub label: Label,
    pub elite: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Upgrade {
    pub label: Label,
    pub is_weapon: bool,
    /// One for each rank. A weapon's last is its final form.
    pub cards: Vec<Card>,
}

impl Upgrade {
    /// For a hero who has so many ranks of it. The last card stands for any beyond it.
    pub fn card(&self, had: u8) -> Option<&Card> {
        self.cards.get(usize::from(had)).or(self.cards.last())
    }

    pub fn is_final(&self, rank: u8) -> bool {
        self.is_weapon && usize::from(rank) == self.cards.len()
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Card {
    pub name: String,
    pub note: String,
    /// Such as "Damage 10 > 14".
    pub changes: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct LevelSetup {
    pub map: Map,
    /// An endless level goes on after these, and its heralds come round again.
    pub steps: u32,
    pub endless: bool,
    /// What to announce, at which of its steps.
    pub heralds: Vec<(u32, String)>,
}

/// Server to client: one encoded snapshot.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Frame {
    /// Counts a room's snapshots. Not the tick: a paused match changes when someone joins.
    pub number: u32,
    /// The frame that this one is a delta from; `None` for a keyframe.
    pub base: Option<u32>,
    pub sections: Vec<Payload>,
}

/// Client to server: one input a step, numbered from `first`. Numbers start at 1 and only rise.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Inputs {
    pub first: u32,
    pub inputs: Vec<Input>,
}

/// Client to server: every frame up to this number has arrived.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ack(pub u32);

/// Client to server: show me this hero. For spectators, and for players who are down.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Follow(pub Seat);

/// Client to server: show me this place, until I follow a hero again. For spectators.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Roam(pub Point);

tags!(
    Setup = 100,
    Frame = 101,
    Inputs = 102,
    Ack = 103,
    Follow = 104,
    Roam = 105
);
