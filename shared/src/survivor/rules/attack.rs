//! These types say who deals damage and with what, so that the right hero gets the credit.

use crate::games::Seat;

/// A hero deals damage with one of these.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum DamageSource {
    StraightShot,
    Storm,
    Weapon(u8),
}

impl DamageSource {
    /// Every hero has the straight shot and the storm, and these come before the weapons.
    const INNATE_COUNT: usize = 2;

    pub(super) fn count(weapon_count: usize) -> usize {
        Self::INNATE_COUNT + weapon_count
    }

    /// Returns its place among a hero's totals of damage. Saves keep this order.
    pub(super) fn index(self) -> usize {
        match self {
            Self::StraightShot => 0,
            Self::Storm => 1,
            Self::Weapon(weapon) => Self::INNATE_COUNT + usize::from(weapon),
        }
    }

    pub(super) fn weapon(self) -> Option<u8> {
        match self {
            Self::Weapon(weapon) => Some(weapon),
            Self::StraightShot | Self::Storm => None,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Attacker {
    pub seat: Seat,
    pub source: DamageSource,
}

/// A hit is damage that a hero deals, with all its bonuses counted in.
#[derive(Debug, Clone, Copy)]
pub(super) struct Hit {
    pub attacker: Attacker,
    pub damage: u16,
}

/// A shot or a zone belongs to one side, and hurts only the other.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Horde,
    Hero(Attacker),
}
