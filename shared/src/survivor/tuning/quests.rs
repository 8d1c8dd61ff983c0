//! These types hold the tables of `content/quests.toml`.

use serde::Deserialize;

use crate::survivor::feats::Feat;

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Quest {
    pub id: String,
    pub name: String,
    pub blurb: String,
    pub feat: Feat,
    /// Only feats with the thing that has this id count.
    pub of: Option<String>,
    pub need: u64,
    /// The feat must be done in one run, and is not summed over all.
    #[serde(default)]
    pub in_one_run: bool,
    /// This is the id of a hero, a weapon or a relic, or the name of a level's map.
    pub unlocks: String,
}
