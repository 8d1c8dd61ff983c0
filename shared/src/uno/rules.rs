//! This module has the ways to play Uno, and the options by which a table's owner picks among
//! them. `docs/tables.md` compares them.

use serde::{Deserialize, Serialize};

use crate::protocol::{Choices, RoomOption};

pub const RULES_OPTION: &str = "rules";
pub const LENGTH_OPTION: &str = "length";
const STACKING_OPTION: &str = "stacking";
const DRAWING_OPTION: &str = "draw-until-playable";
pub const SEVEN_ZERO_OPTION: &str = "seven-zero";
pub const JUMP_IN_OPTION: &str = "jump-in";
pub const CLASSROOM: &str = "classroom";

// The first choice of each list is the default.
const RULE_SETS: &[(&str, &str)] = &[("standard", "Standard"), (CLASSROOM, "Classroom")];
const STANDARD_LENGTHS: &[(&str, &str)] = &[
    ("500-points", "To 500"),
    ("300-points", "To 300"),
    ("200-points", "To 200"),
    ("1", "One hand"),
];
const CLASSROOM_LENGTHS: &[(&str, &str)] = &[
    ("5", "5 games"),
    ("1", "1 game"),
    ("3", "3 games"),
    ("10", "10 games"),
];
const OFF_OR_ON: &[(&str, &str)] = &[("off", "Off"), ("on", "On")];

const STANDARD_POINTS: u32 = 500;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rules {
    pub set: RuleSet,
    pub length: Length,
    /// A draw card may be answered with one of its kind, which passes the sum on.
    pub stacking: bool,
    pub draw_until_playable: bool,
    #[serde(skip)]
    pub house: HouseRules,
}

/// These rules bring actions of their own, and go only with the standard set.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct HouseRules {
    /// A 7 swaps its player's hand with another, and a 0 passes every hand on.
    pub seven_zero: bool,
    /// The twin of the top card may be played out of turn.
    pub jump_in: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum RuleSet {
    Standard,
    /// Programming courses use these rules, with nothing to call, challenge or choose but the card.
    Classroom,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Length {
    ToPoints(u32),
    Hands(u32),
}

impl Rules {
    /// Returns the rules for one hand, with no house rules.
    pub fn single_hand(set: RuleSet) -> Self {
        Self {
            set,
            length: Length::Hands(1),
            stacking: false,
            draw_until_playable: false,
            house: HouseRules::default(),
        }
    }

    #[inline]
    pub(super) fn is_standard(self) -> bool {
        self.set == RuleSet::Standard
    }

    pub(super) fn options(chosen: Choices<'_>) -> Vec<RoomOption> {
        let set = Self::chosen(chosen).set;
        let lengths = match set {
            RuleSet::Standard => STANDARD_LENGTHS,
            RuleSet::Classroom => CLASSROOM_LENGTHS,
        };
        let mut options = vec![
            RoomOption::new((RULES_OPTION, "Rules"), RULE_SETS),
            RoomOption::new((LENGTH_OPTION, "Match"), lengths),
            RoomOption::new((STACKING_OPTION, "Stack draw cards"), OFF_OR_ON),
            RoomOption::new((DRAWING_OPTION, "Draw until you can play"), OFF_OR_ON),
        ];
        if set == RuleSet::Standard {
            options.push(RoomOption::new(
                (SEVEN_ZERO_OPTION, "7-0: swap hands"),
                OFF_OR_ON,
            ));
            options.push(RoomOption::new((JUMP_IN_OPTION, "Jump in"), OFF_OR_ON));
        }
        options
    }

    pub(super) fn chosen(chosen: Choices<'_>) -> Self {
        let set = match chosen.get(RULES_OPTION) {
            Some(CLASSROOM) => RuleSet::Classroom,
            _ => RuleSet::Standard,
        };
        let points = chosen
            .get(LENGTH_OPTION)
            .and_then(|id| id.strip_suffix("-points")?.parse().ok());
        let length = match chosen.number(LENGTH_OPTION) {
            Some(hands) => Length::Hands(hands),
            None => Length::ToPoints(points.unwrap_or(STANDARD_POINTS)),
        };
        let is_on = |option| chosen.get(option) == Some("on");
        Self {
            set,
            length,
            stacking: is_on(STACKING_OPTION),
            draw_until_playable: is_on(DRAWING_OPTION),
            house: HouseRules {
                seven_zero: set == RuleSet::Standard && is_on(SEVEN_ZERO_OPTION),
                jump_in: set == RuleSet::Standard && is_on(JUMP_IN_OPTION),
            },
        }
    }
}
