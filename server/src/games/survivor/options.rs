//! These are the options that a survivor room offers.

use hordehall_shared::protocol::{Choices, Label, RoomOption};
use hordehall_shared::survivor::DAILY_MODE;
use serde::{Deserialize, Serialize};

pub(super) const MAP: &str = "map";
pub(super) const DIFFICULTY: &str = "difficulty";
const CARDS: &str = "cards";
const PAUSE: &str = "pause";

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
            is_all_open: chosen.unlocks_everything(),
        }
    }
}

/// Those who share a daily run's board have the same difficulty, and the same things to pick from.
pub(super) fn options(
    chosen: Choices<'_>,
    modes: Vec<Label>,
    mut difficulties: Vec<Label>,
) -> Vec<RoomOption> {
    let cards = [("play", "Play on"), (PAUSE, "Pause for everyone")];
    let mut unlocks = vec![
        ("earned", "What each has earned"),
        (RoomOption::ALL_UNLOCKED, "Everything"),
    ];
    if chosen.get(MAP) == Some(DAILY_MODE) {
        difficulties.truncate(1);
        unlocks.remove(0);
    }
    vec![
        RoomOption::among(Label::new(MAP, "Mode or map"), modes),
        RoomOption::among(Label::new(DIFFICULTY, "Difficulty"), difficulties),
        RoomOption::new((CARDS, "At a level-up"), &cards),
        RoomOption::new((RoomOption::UNLOCKS, "Unlocked"), &unlocks),
    ]
}
