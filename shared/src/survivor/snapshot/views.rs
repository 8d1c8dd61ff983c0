//! A view is as much of one thing in the match as a viewer is told.

use serde::{Deserialize, Serialize};

use crate::games::Seat;
use crate::survivor::ids::{AttackId, IdSet, MAX_STATUSES};
use crate::survivor::motion::Motion;
use crate::survivor::space::Point;
use crate::survivor::stance::Stance;

/// This is a position to the nearest pixel, which is all that drawing needs.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pixel {
    pub x: i32,
    pub y: i32,
}

impl Pixel {
    pub(super) fn offset_from(self, origin: impl Into<Self>) -> [i32; 2] {
        let origin = origin.into();
        [self.x.wrapping_sub(origin.x), self.y.wrapping_sub(origin.y)]
    }

    pub(super) fn from_offset(origin: impl Into<Self>, x: i32, y: i32) -> Self {
        let origin = origin.into();
        Self {
            x: origin.x.wrapping_add(x),
            y: origin.y.wrapping_add(y),
        }
    }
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

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct HeroView {
    /// The position and the motion are exact, as prediction starts from them.
    pub at: Point,
    pub motion: Motion,
    pub health: u32,
    pub present: bool,
    /// The hero is invulnerable for the moment.
    pub shielded: bool,
    pub shot_rank: u8,
    /// The storm strikes up to this many targets.
    pub attack_targets: u8,
    /// The storm is ready after this many steps.
    pub attack_cooldown: u32,
    pub score: u64,
    pub kills: u32,
    pub gold: u32,
    /// While the hero is down, this says how far friends have come with reviving it.
    pub revival_percent: u8,
}

impl HeroView {
    pub fn is_fighting(&self) -> bool {
        self.present && self.health > 0
    }

    /// A wound brings a moment's safety, and health that a hero's own rule takes does not.
    pub fn is_wounded_since(&self, earlier_health: u32) -> bool {
        self.health < earlier_health && self.shielded
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct EnemyView {
    pub id: u32,
    pub kind: u8,
    /// Once it has crossed the wire, this is only within a pixel of the truth.
    pub at: Point,
    pub stance: Stance,
    pub statuses: IdSet,
    /// It has been hit since the snapshot before. Its health is not sent, as nothing shows it.
    pub is_struck: bool,
}

impl EnemyView {
    /// Returns a walking enemy to which nothing has happened.
    pub(super) fn plain(id: u32, kind: u8, at: Point) -> Self {
        Self {
            id,
            kind,
            at,
            stance: Stance::default(),
            statuses: IdSet::default(),
            is_struck: false,
        }
    }

    /// Returns the statuses and the stance as one number, which is 0 for most enemies.
    pub(super) fn state(&self) -> u32 {
        u32::from(self.statuses.0) | (self.stance as u32) << MAX_STATUSES
    }

    pub(super) fn set_state(&mut self, state: u32) {
        let stance = Stance::ALL.get((state >> MAX_STATUSES) as usize);
        self.stance = stance.copied().unwrap_or_default();
        self.statuses = IdSet(state as u8 % (1 << MAX_STATUSES));
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct ShotView {
    /// This is `None` for an enemy's shot.
    pub hero: Option<Seat>,
    /// This is `None` for the straight shot, and for an enemy's.
    pub attack: Option<AttackId>,
    /// Once it has crossed the wire, this is only within a pixel of the truth.
    pub at: Point,
    /// The shot flies this many world units in a step.
    pub velocity: Point,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct PickupView {
    pub kind: u8,
    pub at: Pixel,
    pub steps_left: u32,
}

/// A gem is experience that lies on the ground.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct GemView {
    pub at: Pixel,
    /// Sizes count from 0, and each holds five times as much as the one before.
    pub size: u8,
}

/// A zone is a circle on the ground where something will strike, or is burning.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct ZoneView {
    pub cause: Cause,
    pub at: Pixel,
    /// A bomb was thrown from here, or a lane begins here. For any other zone this equals `at`.
    pub from: Pixel,
    /// The radius is in pixels.
    pub radius: u16,
    pub steps: u32,
    pub steps_left: u32,
}

/// This says what made a zone or a blast.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cause {
    /// An enemy strikes the ground.
    Enemy,
    /// An enemy is about to rush along this lane.
    Lunge,
    /// An enemy heals its neighbours.
    Mending,
    /// An enemy gives its neighbours a status.
    Blessing,
    Revival,
    Storm(Seat),
    Attack(Seat, AttackId),
}

impl Cause {
    /// Returns the hero whose attack it is.
    pub fn seat(self) -> Option<Seat> {
        match self {
            Self::Storm(seat) | Self::Attack(seat, _) => Some(seat),
            _ => None,
        }
    }

    /// Returns whether a hero should keep out of a zone of this cause.
    pub fn is_threat(self) -> bool {
        matches!(self, Self::Enemy | Self::Lunge)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct BossView {
    pub kind: u8,
    pub at: Pixel,
    pub health: u32,
    pub max_health: u32,
    /// Phases count from 0.
    pub phase: u8,
}

/// This adds to the view of an elite that has traits.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct EliteView {
    pub id: u32,
    pub traits: IdSet,
    pub health: u32,
    pub max_health: u32,
}

/// Effects last only a moment, so each is in one snapshot only.
#[derive(Debug, Default, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Effects {
    /// The deaths are in order of enemy.
    pub deaths: Vec<Death>,
    pub blasts: Vec<Blast>,
    pub collections: Vec<Collection>,
    /// These are a few of the wounds that the camera's hero has dealt.
    pub wounds: Vec<Wound>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Death {
    /// This is the enemy's id.
    #[serde(default)]
    pub enemy: u32,
    pub at: Pixel,
    pub kind: u8,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wound {
    pub at: Pixel,
    pub damage: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Blast {
    pub cause: Cause,
    pub at: Pixel,
    /// A spark, a beam or a sweep came from here. For any other blast this equals `at`.
    pub from: Pixel,
    /// The radius is in pixels.
    pub radius: u16,
}

/// A hero has collected a pickup.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Collection {
    pub at: Pixel,
    pub kind: u8,
    pub by: Seat,
}
