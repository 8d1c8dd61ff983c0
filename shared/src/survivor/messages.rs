//! The survivor game's payloads. Tags 100 to 199 are its own.

use serde::{Deserialize, Serialize};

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
    pub gait: Gait,
    pub hero_health: u16,
    /// In steps.
    pub attack_cooldown: u32,
    /// In pixels.
    pub blast_radius: u16,
    /// A snapshot's `kind` numbers index these lists.
    pub enemy_kinds: Vec<Label>,
    pub pickup_kinds: Vec<Label>,
    pub levels: Vec<LevelSetup>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct LevelSetup {
    pub map: Map,
    pub steps: u32,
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

tags!(Setup = 100, Frame = 101, Inputs = 102, Ack = 103, Follow = 104);
