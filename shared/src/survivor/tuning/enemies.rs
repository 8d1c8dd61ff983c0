//! These types hold the tables of `content/enemies.toml` and `bosses.toml`.

use serde::Deserialize;

use super::units::{Length, Percent, Speed, Steps};
use crate::survivor::demise::Demise;
use crate::survivor::ids::StatusId;

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct EnemyKind {
    pub id: String,
    pub name: String,
    #[serde(default)]
    pub blurb: String,
    #[serde(default)]
    pub demise: Demise,
    pub health: u32,
    pub speed: Speed,
    pub radius: Length,
    /// The enemy deals this damage by touch.
    pub damage: u32,
    pub score: u32,
    pub experience: u32,
    #[serde(default, rename = "charges")]
    pub movement: Movement,
    /// The enemy comes no nearer to a hero than this.
    pub keeps_off: Option<Length>,
    /// The enemy runs from a hero who is this near, and otherwise stands.
    pub flees_within: Option<Length>,
    pub gun: Option<Gun>,
    #[serde(default)]
    pub abilities: Vec<Ability>,
    /// The enemy leaves this attack behind when it is killed.
    #[serde(rename = "burst")]
    pub death_attack: Option<GroundAttack>,
    #[serde(default)]
    pub on_death: Vec<Deed>,
    /// Each kind of pickup here is left where it dies.
    #[serde(default)]
    pub leaves: Vec<u8>,
    /// Its health grows with the team, as a boss's does.
    #[serde(default)]
    pub grows_with_team: bool,
    pub boss: Option<Boss>,
    #[serde(skip)]
    pub elite: bool,
}

impl EnemyKind {
    pub(crate) fn is_champion(&self) -> bool {
        self.elite || self.boss.is_some()
    }

    /// Returns whether such an enemy may do more than to walk.
    pub(crate) fn acts(&self) -> bool {
        self.gun.is_some() || self.thinks()
    }

    /// Returns whether such an enemy may do more than to walk and to fire a gun.
    pub(crate) fn thinks(&self) -> bool {
        self.is_champion()
            || self.keeps_off.is_some()
            || self.flees_within.is_some()
            || !self.abilities.is_empty()
    }
}

/// The tuning writes this as `charges = true`, or leaves it out.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(from = "bool")]
pub(crate) enum Movement {
    /// The enemy heads for the nearest hero, and gives way to its neighbours.
    #[default]
    Chase,
    /// The enemy keeps the velocity that it was spawned with.
    Charge,
}

impl From<bool> for Movement {
    fn from(charges: bool) -> Self {
        if charges { Self::Charge } else { Self::Chase }
    }
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Gun {
    pub cooldown: Steps,
    pub speed: Speed,
    pub radius: Length,
    pub range: Length,
    pub damage: u32,
}

/// An enemy does this again and again, while a hero is near enough.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Ability {
    pub every: Steps,
    pub within: Length,
    #[serde(rename = "do")]
    pub deed: Deed,
}

/// `content/enemies.toml` says what each deed does.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Deed {
    Mark(GroundAttack),
    Fan(Volley),
    Circle(Volley),
    Summon {
        enemy: u8,
        count: u8,
    },
    Heal {
        radius: Length,
        percent: u8,
    },
    Bless {
        radius: Length,
        status: StatusId,
    },
    Lunge {
        warning: Steps,
        distance: Length,
        speed: Speed,
    },
    Burrow {
        lasts: Steps,
        speed: Speed,
        mark: GroundAttack,
    },
}

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Volley {
    pub count: u8,
    pub speed: Speed,
    pub damage: u32,
}

/// A ground attack marks a circle as a warning, and then hurts the heroes who are still in it.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct GroundAttack {
    pub radius: Length,
    pub warning: Steps,
    pub damage: u32,
}

/// An elite has a few of these.
#[derive(Debug, Default, Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Trait {
    pub name: String,
    pub health: Percent,
    pub swift: bool,
    pub abilities: Vec<Ability>,
    pub on_death: Vec<Deed>,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Boss {
    pub cooldown: Steps,
    /// The boss makes these attacks in turn.
    pub attacks: Vec<BossAttack>,
    /// These follow the first phase, in order.
    #[serde(default)]
    pub phases: Vec<Phase>,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Phase {
    /// The phase begins when the boss has less than this much of its health, in percent.
    pub below: u8,
    pub herald: String,
    pub cooldown: Steps,
    pub attacks: Vec<BossAttack>,
    #[serde(default)]
    pub swift: bool,
    #[serde(default)]
    pub on_entry: Vec<Deed>,
    /// The boss has these beside those of its kind.
    #[serde(default)]
    pub abilities: Vec<Ability>,
}

/// A boss's attack is `count` ground attacks, laid out in a shape.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct BossAttack {
    pub shape: AttackShape,
    pub count: u8,
    #[serde(rename = "mark")]
    pub ground_attack: GroundAttack,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum AttackShape {
    Under,
    Line,
    Ring,
    Scattered,
    Cross,
}
