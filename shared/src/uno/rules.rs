//! This module has the ways to play Uno, and the options by which a table's owner picks among
//! them. `docs/tables.md` compares them.

use serde::{Deserialize, Serialize};

use crate::protocol::{Choices, RoomOption};

const RULES_OPTION: &str = "rules";
const LENGTH_OPTION: &str = "length";
const STACKING_OPTION: &str = "stacking";
const DRAWING_OPTION: &str = "draw-until-playable";

// The first choice of each list is the default.
const RULE_SETS: &[(&str, &str)] = &[("standard", "Standard"), ("classroom", "Classroom")];
const STANDARD_LENGTHS: &[(&str, &str)] =
    &[("500-points", "To 500 points"), ("1", "A single hand")];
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
        }
    }

    #[inline]
    pub(super) fn is_standard(self) -> bool {
        self.set == RuleSet::Standard
    }

    pub(super) fn options(chosen: Choices<'_>) -> Vec<RoomOption> {
        let lengths = match Self::chosen(chosen).set {
            RuleSet::Standard => STANDARD_LENGTHS,
            RuleSet::Classroom => CLASSROOM_LENGTHS,
        };
        vec![
            RoomOption::new((RULES_OPTION, "Rules"), RULE_SETS),
            RoomOption::new((LENGTH_OPTION, "Match"), lengths),
            RoomOption::new((STACKING_OPTION, "Stack draw cards"), OFF_OR_ON),
            RoomOption::new((DRAWING_OPTION, "Draw until you can play"), OFF_OR_ON),
        ]
    }

    pub(super) fn chosen(chosen: Choices<'_>) -> Self {
        let set = match chosen.get(RULES_OPTION) {
            Some("classroom") => RuleSet::Classroom,
            _ => RuleSet::Standard,
        };
        let length = match chosen.number(LENGTH_OPTION) {
            Some(hands) => Length::Hands(hands),
            None => Length::ToPoints(STANDARD_POINTS),
        };
        Self {
            set,
            length,
            stacking: chosen.get(STACKING_OPTION) == Some("on"),
            draw_until_playable: chosen.get(DRAWING_OPTION) == Some("on"),
        }
    }
}
