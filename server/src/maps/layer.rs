//! These are the settings of a layer, or of a group of layers, in whichever editor.

use hordehall_shared::map::TerrainId;
use kurbo::Vec2;

use super::properties::Properties;
use super::vocabulary::Words;

#[derive(Default, Clone)]
pub(super) struct Layer {
    pub name: String,
    pub is_hidden: bool,
    /// This is in pixels.
    pub offset: Vec2,
    /// Its tiles are likely to be this terrain, going by its name.
    pub likely_terrain: Option<TerrainId>,
    /// This is `None` if nothing about the layer says whether it stops heroes.
    says_solid: Option<bool>,
}

impl Layer {
    pub(super) fn new(name: &str, class: &str, properties: &Properties) -> Self {
        let words = Words::of(name);
        let by_name = || words.says_solid().or(Words::of(class).says_solid());
        Self {
            name: name.into(),
            likely_terrain: properties.terrain().or(words.only_terrain()),
            says_solid: properties.says_solid().or_else(by_name),
            ..Self::default()
        }
    }

    /// Adds what a layer inherits from the group round it.
    pub(super) fn within(self, group: &Self) -> Self {
        Self {
            name: self.name,
            is_hidden: group.is_hidden || self.is_hidden,
            offset: group.offset + self.offset,
            likely_terrain: self.likely_terrain.or(group.likely_terrain),
            says_solid: self.says_solid.or(group.says_solid),
        }
    }

    /// Returns whether all that is in the layer is a wall.
    pub(super) fn holds_walls(&self) -> bool {
        self.says_solid == Some(true)
    }
}
