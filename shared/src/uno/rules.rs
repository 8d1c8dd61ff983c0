//! The ways to play, and how a table's owner picks among them. `docs/tables.md` compares them.

use serde::{Deserialize, Serialize};

use crate::protocol::{Choices, RoomOption};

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
    /// What programming courses use: nothing to call, challenge or choose but the card.
    Classroom,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Length {
    ToPoints(u32),
    Hands(u32),
}

impl Rules {
    /// One hand, with no house rules.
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
        let lengths: &[_] = match chosen.get("rules") {
            "classroom" => &[
                ("5", "5 games"),
                ("1", "1 game"),
                ("3", "3 games"),
                ("10", "10 games"),
            ],
            _ => &[("500-points", "To 500 points"), ("1", "A single hand")],
        };
        let switch = [("off", "Off"), ("on", "On")];
        vec![
            RoomOption::new(
                ("rules", "Rules"),
                &[("standard", "Standard"), ("classroom", "Classroom")],
            ),
            RoomOption::new(("length", "Match"), lengths),
            RoomOption::new(("stacking", "Stack draw cards"), &switch),
            RoomOption::new(("draw-until-playable", "Draw until you can play"), &switch),
        ]
    }

    pub(super) fn chosen(chosen: Choices<'_>) -> Self {
        Self {
            set: if chosen.get("rules") == "classroom" {
                RuleSet::Classroom
            } else {
                RuleSet::Standard
            },
            length: chosen
                .get("length")
                .parse()
                .map_or(Length::ToPoints(500), Length::Hands),
            stacking: chosen.get("stacking") == "on",
            draw_until_playable: chosen.get("draw-until-playable") == "on",
        }
    }
}
