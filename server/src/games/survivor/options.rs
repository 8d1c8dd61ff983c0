//! These are the options that a survivor room offers.

use hordehall_shared::protocol::{Choices, Label, RoomOption};
use serde::{Deserialize, Serialize};

pub(super) const MAP: &str = "map";
pub(super) const DIFFICULTY: &str = "difficulty";
const CARDS: &str = "cards";
const UNLOCKS: &str = "unlocks";

const PAUSE: &str = "pause";
const ALL: &str = "all";

/// This is a stored format, so its fields keep their names.
#[derive(Debug, Default, Clone, Copy, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct HouseRules {
    /// The match waits a while for cards, also in a team.
    pub pauses_for_cards: bool,
    pub is_all_open: bool,
}

impl HouseRules {
    pub(super) fn of(chosen: Choices<'_>) -> Self {
        Self {
            pauses_for_cards: chosen.get(CARDS) == Some(PAUSE),
            is_all_open: chosen.get(UNLOCKS) == Some(ALL),
        }
    }
}

pub(super) fn options(modes: Vec<Label>, difficulties: Vec<Label>) -> Vec<RoomOption> {
    let cards = [("play", "Play on"), (PAUSE, "Pause for everyone")];
    let unlocks = [("earned", "What each has earned"), (ALL, "Everything")];
    vec![
        RoomOption::among(Label::new(MAP, "Mode or map"), modes),
        RoomOption::among(Label::new(DIFFICULTY, "Difficulty"), difficulties),
        RoomOption::new((CARDS, "At a level-up"), &cards),
        RoomOption::new((UNLOCKS, "Unlocked"), &unlocks),
    ]
}
