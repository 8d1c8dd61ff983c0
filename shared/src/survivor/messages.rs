//! This module defines the survivor game's payloads. Tags 100 to 199 are its own.

use serde::{Deserialize, Serialize};

use super::build::Build;
use super::movement::{Input, Walker};
use super::space::Point;
use crate::games::Seat;
use crate::map::{Map, Terrain};
use crate::protocol::{Label, Payload, tags};

/// The server queues at most this many of a player's inputs, and drops the oldest beyond that.
pub const MAX_QUEUED_INPUTS: usize = 30;

/// The server sends this first. It holds what stays the same for the whole match.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setup {
    /// This is the view's width and height, in pixels. No window shows more.
    pub view: [u16; 2],
    /// The radius is in world units.
    pub hero_radius: u16,
    /// A hero revives a fallen friend from within this many pixels.
    pub revival_reach: u16,
    /// A snapshot's numbers for kinds and upgrades index these lists.
    pub hero_kinds: Vec<Label>,
    pub enemy_kinds: Vec<EnemySetup>,
    pub pickup_kinds: Vec<Label>,
    /// The weapons come first, and then the passives.
    pub upgrades: Vec<Upgrade>,
    pub levels: Vec<LevelSetup>,
}

impl Setup {
    /// Returns the id of the kind of hero that has this build.
    pub fn hero_kind(&self, build: &Build) -> Option<&str> {
        let kind = self.hero_kinds.get(usize::from(build.kind))?;
        Some(&kind.id)
    }

    pub fn walker(&self, build: &Build) -> Walker {
        Walker {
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
    /// Each rank has one card. A weapon's last is its final form.
    pub cards: Vec<Card>,
}

impl Upgrade {
    /// Returns the card that is offered to a hero who holds this rank. The last card stands for any
    /// beyond it.
    pub fn card(&self, held_rank: u8) -> Option<&Card> {
        let next = self.cards.get(usize::from(held_rank));
        next.or(self.cards.last())
    }

    pub fn is_final(&self, rank: u8) -> bool {
        self.is_weapon && usize::from(rank) == self.cards.len()
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Card {
    pub name: String,
    pub note: String,
    /// Each change is a line such as "Damage 10 > 14".
    pub changes: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct LevelSetup {
    pub map: Map,
    /// The level lasts this many steps. An endless one goes on after them, and its heralds come
    /// round again.
    pub steps: u32,
    pub endless: bool,
    /// Each herald is a step of the level, and the words to announce at it.
    pub heralds: Vec<(u32, String)>,
}

/// The server sends each encoded snapshot as a frame.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Frame {
    /// This counts a room's snapshots. The tick would not do, as a paused match changes when
    /// someone joins.
    pub number: u32,
    /// This frame is a delta from the frame with this number. A keyframe has no base.
    pub base: Option<u32>,
    pub sections: Vec<Payload>,
}

/// A client sends one input a step, numbered from `first`. Numbers start at 1 and only rise.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Inputs {
    pub first: u32,
    pub inputs: Vec<Input>,
}

/// A client says that every frame up to this number has arrived.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ack(pub u32);

/// A spectator, or a player who is down, asks to be shown this hero.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Follow(pub Seat);

/// A spectator asks to be shown this place, until it follows a hero again.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Roam(pub Point);

/// A moment is a small picture of a saved match, with its first hero in the middle.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Moment {
    pub terrains: Vec<Terrain>,
    /// Each row of tiles has indices into `terrains`, and `None` for what lies beyond the map.
    pub ground: Vec<Vec<Option<u8>>>,
    /// Places are in pixels from the top left of the ground.
    pub centre: [i16; 2],
    pub figures: Vec<MomentFigure>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct MomentFigure {
    /// This is the id of a kind of hero or of enemy.
    pub kind: String,
    /// Only a hero has a seat.
    pub seat: Option<Seat>,
    pub at: [i16; 2],
}

tags!(
    Setup = 100,
    Frame = 101,
    Inputs = 102,
    Ack = 103,
    Follow = 104,
    Roam = 105,
    Moment = 106
);
