//! Editors let people give properties to maps, layers, tiles and objects. This module reads those
//! that matter for play, and lists the rest.

use std::collections::BTreeMap;

use hordehall_shared::map::{TerrainId, yes_or_no};

use super::vocabulary::Words;

const TERRAIN_KEY: &str = "terrain";

/// Each name is as it was typed, and is matched in any case. Each value is text.
#[derive(Default, Clone)]
pub(super) struct Properties(pub BTreeMap<String, String>);

impl Properties {
    /// Returns a value, unless it is empty.
    pub(super) fn get(&self, wanted: &str) -> Option<&str> {
        let mut set = self.0.iter().filter(|(_, value)| !value.is_empty());
        let (_, value) = set.find(|(name, _)| name.eq_ignore_ascii_case(wanted))?;
        Some(value)
    }

    /// Returns the terrain that the property `terrain` names.
    pub(super) fn terrain(&self) -> Option<TerrainId> {
        TerrainId::named(self.get(TERRAIN_KEY)?).ok()
    }

    /// Returns the terrain for which a true property is named.
    pub(super) fn flagged_terrain(&self) -> Option<TerrainId> {
        let mut flags = self
            .0
            .iter()
            .filter(|(_, value)| yes_or_no(value) == Some(true));
        flags.find_map(|(name, _)| TerrainId::named(name).ok())
    }

    /// Returns whether heroes are stopped, or `None` if no property says.
    pub(super) fn says_solid(&self) -> Option<bool> {
        let verdicts = self
            .0
            .iter()
            .filter_map(|(name, value)| says_solid(name, value));
        verdicts.max()
    }

    /// Names each property that is switched on, and that says nothing of terrain or walls.
    pub(super) fn not_understood(&self) -> impl Iterator<Item = String> {
        self.0.iter().filter_map(|(name, value)| {
            let is_terrain = name.eq_ignore_ascii_case(TERRAIN_KEY);
            let terrain = TerrainId::named(if is_terrain { value } else { name });
            let is_understood = terrain.is_ok() || says_solid(name, value).is_some();
            let is_set = !value.is_empty() && is_on(value);
            match (is_set && !is_understood, is_terrain) {
                (false, _) => None,
                (true, true) => Some(format!("{name} = {value}")),
                (true, false) => Some(name.clone()),
            }
        })
    }
}

fn says_solid(name: &str, value: &str) -> Option<bool> {
    let words = Words::of(name);
    if let Some(is_walkable) = words.says_walkable() {
        return Some(is_walkable != is_on(value));
    }
    words.says_solid()?.then(|| is_on(value))
}

/// Many games look only for a property's name, so one with no value is on too.
fn is_on(value: &str) -> bool {
    !["false", "no", "none", "0", "0.0"].contains(&value.to_lowercase().as_str())
}
