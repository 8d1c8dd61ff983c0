//! These types say who deals damage and with what, so that the right hero gets the credit.

use crate::games::Seat;
use crate::survivor::ids::{AttackId, IdSet, StatusId};
use crate::survivor::snapshot::Cause;
use crate::survivor::space::Point;
use crate::survivor::tuning::Tuning;

/// A hero deals damage with one of these.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum DamageSource {
    StraightShot,
    Storm,
    Attack(AttackId),
    Status(StatusId),
}

impl DamageSource {
    /// Every hero has the straight shot and the storm, and these come before the rest.
    const INNATE_COUNT: usize = 2;

    /// Lists the sources in the order of a hero's totals of damage. Saves keep this order.
    pub(super) fn all(tuning: &Tuning) -> impl Iterator<Item = Self> {
        let attacks = AttackId::all().take(tuning.attack_count());
        let statuses = StatusId::all().take(tuning.statuses.len());
        [Self::StraightShot, Self::Storm]
            .into_iter()
            .chain(attacks.map(Self::Attack))
            .chain(statuses.map(Self::Status))
    }

    /// Returns its place among [`Self::all`].
    pub(super) fn index(self, tuning: &Tuning) -> usize {
        match self {
            Self::StraightShot => 0,
            Self::Storm => 1,
            Self::Attack(attack) => Self::INNATE_COUNT + attack.index(),
            Self::Status(status) => Self::INNATE_COUNT + tuning.attack_count() + status.index(),
        }
    }

    pub(super) fn attack(self) -> Option<AttackId> {
        match self {
            Self::Attack(attack) => Some(attack),
            Self::StraightShot | Self::Storm | Self::Status(_) => None,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Attacker {
    pub seat: Seat,
    pub source: DamageSource,
}

impl Attacker {
    /// Only attacks and the storm make zones and blasts.
    pub(super) fn cause(self) -> Cause {
        match self.source.attack() {
            Some(attack) => Cause::Attack(self.seat, attack),
            None => Cause::Storm(self.seat),
        }
    }
}

/// A hit is damage that a hero deals, with all the bonuses that do not depend on its target.
#[derive(Debug, Clone, Copy)]
pub(super) struct Hit {
    pub attacker: Attacker,
    pub damage: u32,
}

/// This is an enemy as it was when a hit reached it.
#[derive(Debug, Clone, Copy)]
pub(super) struct Target {
    pub index: usize,
    pub at: Point,
    pub statuses: IdSet,
    pub is_champion: bool,
}

/// A shot or a zone belongs to one side, and hurts only the other.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Horde,
    Hero(Attacker),
}
