//! This module defines the survivor game's payloads. Tags 100 to 199 are its own.

use serde::{Deserialize, Serialize};

use super::action::{Action, Look};
use super::build::Build;
use super::command::Command;
use super::demise::Demise;
use super::ids::{AttackId, StatusId, TwistId, UpgradeId};
use super::motion::Mover;
use super::movement::Input;
use super::space::Point;
use crate::games::Seat;
use crate::map::{Map, Terrain};
use crate::protocol::{Label, Payload, Role, tags};

/// The server queues at most this many of a player's inputs, and drops the oldest beyond that.
pub const MAX_QUEUED_INPUTS: usize = 30;

/// The server sends this first. It holds what stays the same for the whole match.
///
/// Replays hold it by name, so a field keeps its name, and a new one needs a default.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setup {
    /// This is the view's width and height, in pixels. No window shows more.
    pub view: [u16; 2],
    /// The radius is in world units.
    pub hero_radius: u16,
    /// A hero revives a fallen friend from within this many pixels.
    pub revival_reach: u16,
    /// A hero who is down can drift about and wail.
    pub has_ghosts: bool,
    pub slots: Slots,
    pub prices: Prices,
    /// These twists hold for the whole run.
    pub run_twists: Vec<TwistId>,
    /// A snapshot's numbers and ids index these lists.
    pub hero_kinds: Vec<HeroSetup>,
    pub enemy_kinds: Vec<EnemySetup>,
    pub pickup_kinds: Vec<Label>,
    pub upgrades: Vec<Upgrade>,
    pub rarities: Vec<RaritySetup>,
    pub attacks: Vec<AttackSetup>,
    pub statuses: Vec<StatusSetup>,
    pub combos: Vec<ComboSetup>,
    pub traits: Vec<String>,
    pub objectives: Vec<ObjectiveSetup>,
    pub twists: Vec<Role>,
    pub levels: Vec<LevelSetup>,
}

impl Setup {
    /// Returns the kind of hero that has this build.
    pub fn hero_kind(&self, build: &Build) -> Option<&HeroSetup> {
        self.hero_kinds.get(usize::from(build.kind))
    }

    pub fn upgrade(&self, upgrade: UpgradeId) -> Option<&Upgrade> {
        self.upgrades.get(upgrade.index())
    }

    pub fn attack(&self, attack: AttackId) -> Option<&AttackSetup> {
        self.attacks.get(attack.index())
    }

    pub fn mover(&self, build: &Build) -> Mover {
        Mover {
            radius: self.hero_radius,
            dash: build.dash,
        }
    }
}

/// A hero can hold this many upgrades of each class.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Slots {
    pub weapons: u8,
    pub passives: u8,
    pub relics: u8,
}

/// These are in gold.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Prices {
    pub restock: u16,
    pub gift: u16,
    /// A hero is paid this much for skipping an offer.
    pub skip: u16,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct HeroSetup {
    pub label: Label,
    pub blurb: String,
    /// Both are empty for a hero who has no dash.
    pub dash_name: String,
    pub dash_blurb: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct EnemySetup {
    pub label: Label,
    pub elite: bool,
    pub is_boss: bool,
    /// The enemy does more than to walk, so it is worth singling out.
    pub acts: bool,
    pub demise: Demise,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Upgrade {
    pub label: Label,
    pub class: Class,
    /// Each rank has one card. A weapon's last is its final form.
    pub cards: Vec<Card>,
    /// Each rarity has one line, which says what it adds to a card. It is empty if that is nothing.
    pub extras: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Class {
    Weapon {
        /// The final form needs this.
        partner: UpgradeId,
        status: Option<StatusId>,
    },
    Passive,
    /// This is a passive that has no limit and takes no slot.
    Gain,
    Relic,
}

impl Upgrade {
    /// Returns the card that is offered to a hero who holds this rank. The last card stands for any
    /// beyond it.
    pub fn card(&self, held_rank: u8) -> Option<&Card> {
        let next = self.cards.get(usize::from(held_rank));
        next.or(self.cards.last())
    }

    pub fn is_weapon(&self) -> bool {
        matches!(self.class, Class::Weapon { .. })
    }

    pub fn is_final(&self, rank: u8) -> bool {
        self.is_weapon() && usize::from(rank) == self.cards.len()
    }
}

#[derive(Debug, Default, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Card {
    pub name: String,
    pub note: String,
    /// Each change is a line such as "Damage 10 > 14".
    pub changes: Vec<String>,
    /// This says what a relic costs its bearer.
    pub price: String,
    /// These are a weapon's figures once the card is taken, such as "Damage 14".
    pub figures: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct RaritySetup {
    pub name: String,
    pub colour: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct AttackSetup {
    /// The label's id names an icon.
    pub label: Label,
    pub action: Action,
    pub look: Look,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct StatusSetup {
    pub label: Label,
    pub colour: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct ComboSetup {
    pub statuses: [StatusId; 2],
    pub attack: AttackId,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ObjectiveSetup {
    pub label: Label,
    pub blurb: String,
    /// Heroes must stand in a circle of this many pixels. It is `None` where they must kill.
    pub radius: Option<u16>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct LevelSetup {
    pub map: Map,
    /// The level lasts this many steps. An endless one goes on after them.
    pub steps: u32,
    pub endless: bool,
    /// Every window scatters the same scenery from this. It tells nothing of the match's seed.
    pub scenery_seed: u32,
}

/// The server sends each encoded snapshot as a frame.
#[derive(Debug, Default, Clone, PartialEq, Eq, Serialize, Deserialize)]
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

/// A moment is a small picture of a match, with one hero in the middle.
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

// Tags 100 to 102 have been released with other contents, so they are not used.
tags!(
    Ack = 103,
    Follow = 104,
    Roam = 105,
    Moment = 106,
    Setup = 107,
    Frame = 108,
    Inputs = 109,
    Command = 110
);
