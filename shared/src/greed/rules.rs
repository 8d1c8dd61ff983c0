//! A table's owner chooses between the classic rules and Farkle, and what total ends the game.

use serde::{Deserialize, Serialize};

use super::dice::Roll;
use super::{classic, farkle};
use crate::protocol::{Choices, RoomOption};

pub const RULES_OPTION: &str = "rules";
pub const FARKLE: &str = "farkle";
pub const TARGET_OPTION: &str = "target";

/// The first is the default.
const VARIANTS: &[(&str, &str)] = &[("classic", "Classic"), (FARKLE, "Farkle")];
const TARGET_CHOICES: &[(&str, &str)] =
    &[("2000", "2,000"), ("5000", "5,000"), ("10000", "10,000")];
pub(super) const TARGETS: [u32; 3] = [2000, 5000, 10_000];
const USUAL_TARGET: u32 = 5000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rules {
    pub variant: Variant,
    /// The first total to reach this brings on the end of the game.
    pub target: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Variant {
    Classic,
    Farkle,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            variant: Variant::Classic,
            target: USUAL_TARGET,
        }
    }
}

impl Rules {
    pub(super) fn options() -> Vec<RoomOption> {
        let mut target = RoomOption::new((TARGET_OPTION, "Play to"), TARGET_CHOICES);
        target.choose(&USUAL_TARGET.to_string());
        vec![RoomOption::new((RULES_OPTION, "Rules"), VARIANTS), target]
    }

    pub fn chosen(chosen: Choices<'_>) -> Self {
        let variant = match chosen.get(RULES_OPTION) {
            Some(FARKLE) => Variant::Farkle,
            _ => Variant::Classic,
        };
        let target = chosen.number(TARGET_OPTION).unwrap_or(USUAL_TARGET);
        Self { variant, target }
    }

    /// The round in which someone reaches the target is the last.
    pub(super) fn is_last_round(self, totals: &[u32]) -> bool {
        totals.iter().any(|&total| total >= self.target)
    }
}

impl Variant {
    pub const fn dice(self) -> usize {
        match self {
            Self::Classic => classic::DICE,
            Self::Farkle => farkle::DICE,
        }
    }

    /// Returns what a turn's first roll must score, until its player has banked once.
    pub const fn entry(self) -> u32 {
        match self {
            Self::Classic => classic::ENTRY,
            Self::Farkle => 0,
        }
    }

    /// Returns the points of one of a turn's rolls. In Farkle that holds only the dice kept.
    pub fn points(self, roll: &Roll) -> u32 {
        match self {
            Self::Classic => classic::points(roll),
            Self::Farkle => farkle::points(roll).unwrap_or(0),
        }
    }

    /// Returns the points of a turn's rolls so far.
    pub(super) fn at_risk(self, rolls: &[Roll]) -> u32 {
        rolls.iter().map(|roll| self.points(roll)).sum()
    }

    /// Returns how many dice there are to throw after a turn's rolls so far.
    pub(super) fn dice_left(self, rolls: &[Roll]) -> usize {
        match self {
            Self::Classic => rolls.last().map_or(classic::DICE, classic::next_dice),
            Self::Farkle => {
                let kept: usize = rolls.iter().map(|roll| roll.dice().len()).sum();
                farkle::DICE - kept % farkle::DICE
            }
        }
    }
}
