//! A feat is something that a hero has done in a run, counted for the quests.

use std::collections::BTreeMap;

use serde::Deserialize;

/// `content/quests.toml` says what each feat counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Feat {
    Runs,
    Levels,
    UnhurtLevels,
    Wins,
    EndlessMinutes,
    Kills,
    Elites,
    Damage,
    Rank,
    FinalForms,
    Relics,
    Chests,
    Objectives,
    Combos,
    SharedCombos,
    Criticals,
    Dashes,
    Storms,
    Revives,
    GoldSpent,
    Gifts,
}

/// Each count is under its feat's key.
pub type Feats = BTreeMap<String, u64>;

impl Feat {
    /// Returns the key of this feat in all, or of it with one thing. The store keeps these keys, so
    /// they never change.
    pub(super) fn key(self, of: Option<&str>) -> String {
        let name = match self {
            Self::Runs => "runs",
            Self::Levels => "levels",
            Self::UnhurtLevels => "unhurt_levels",
            Self::Wins => "wins",
            Self::EndlessMinutes => "endless_minutes",
            Self::Kills => "kills",
            Self::Elites => "elites",
            Self::Damage => "damage",
            Self::Rank => "rank",
            Self::FinalForms => "final_forms",
            Self::Relics => "relics",
            Self::Chests => "chests",
            Self::Objectives => "objectives",
            Self::Combos => "combos",
            Self::SharedCombos => "shared_combos",
            Self::Criticals => "criticals",
            Self::Dashes => "dashes",
            Self::Storms => "storms",
            Self::Revives => "revives",
            Self::GoldSpent => "gold_spent",
            Self::Gifts => "gifts",
        };
        match of {
            Some(thing) => format!("{name}:{thing}"),
            None => name.into(),
        }
    }
}
