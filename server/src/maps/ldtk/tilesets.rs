//! This module gives the values of an LDtk project's IntGrids, and its tiles, ids that a legend can name.
//!
//! The first IntGrid's ids are its values, the second's are 1,000 more, and so on. Tiles follow from
//! 100,000, with as many again for each tileset.

use std::collections::BTreeMap;
use std::rc::Rc;

use hordehall_shared::map::TerrainId;
use kurbo::Size;
use ldtk_rust::IntGridValueDefinition;

use super::project::{Definitions, TilesetDefinition};
use crate::maps::colours;
use crate::maps::document::Document;
use crate::maps::properties::Properties;
use crate::maps::tile_pictures::{Grid, PictureFile, parse_colour};
use crate::maps::tileset::{TileInfo, Tileset, Tilesets};
use crate::maps::vocabulary::Words;

const IDS_PER_INT_GRID: u32 = 1000;
const IDS_PER_TILESET: u32 = 100_000;

#[derive(Default)]
pub(super) struct Numbering {
    pub tilesets: Tilesets,
    /// Each layer's and each tileset's definition has its first id here, by its own `uid`.
    first_ids: BTreeMap<i64, u32>,
}

impl Numbering {
    pub(super) fn new(definitions: &Definitions, document: Document<'_>) -> Self {
        let mut numbering = Self::default();
        let int_grids = definitions
            .layers
            .iter()
            .filter(|layer| !layer.int_grid_values.is_empty());
        let first_ids = (0..IDS_PER_TILESET).step_by(IDS_PER_INT_GRID as usize);
        for (first_id, layer) in first_ids.zip(int_grids) {
            numbering.add(layer.uid, first_id, int_grid(&layer.int_grid_values));
        }
        let first_ids = (IDS_PER_TILESET..u32::MAX).step_by(IDS_PER_TILESET as usize);
        for (first_id, definition) in first_ids.zip(&definitions.tilesets) {
            numbering.add(definition.uid, first_id, sheet(definition, document));
        }
        numbering
    }

    fn add(&mut self, uid: i64, first_id: u32, tileset: Tileset) {
        self.first_ids.insert(uid, first_id);
        self.tilesets.0.insert(first_id, Rc::new(tileset));
    }

    /// Returns the id of a value or a tile of the definition with this `uid`.
    pub(super) fn id(&self, uid: i64, number: i64) -> Option<u32> {
        let first_id = self.first_ids.get(&uid).unwrap_or(&0);
        first_id.checked_add(u32::try_from(number).ok()?)
    }

    /// Returns whether a value's own name says what it is, so that its layer's name has no say.
    pub(super) fn speaks_for_itself(&self, id: u32) -> bool {
        let tile = self.tilesets.tile(id);
        let info = tile.as_ref().and_then(|tile| tile.info());
        info.is_some_and(|info| {
            let words = Words::of(&info.class);
            info.stated.is_some() || words.likely_terrain().is_some() || words.is_passable()
        })
    }
}

fn int_grid(values: &[IntGridValueDefinition]) -> Tileset {
    let mut tileset = Tileset::default();
    for value in values {
        let name = value.identifier.as_deref().unwrap_or_default();
        let mut info = TileInfo::new(name, &Properties::default());
        if name.is_empty() {
            info.likely_terrain = parse_colour(&value.color).map(terrain_of_swatch);
        }
        if let Ok(number) = u32::try_from(value.value) {
            tileset.tiles.insert(number, info);
        }
    }
    tileset
}

/// LDtk begins each IntGrid with a black value, which people draw their walls with.
fn terrain_of_swatch(colour: [u8; 3]) -> TerrainId {
    match colours::terrain_of(colour) {
        TerrainId::ASH => TerrainId::WALL,
        terrain => terrain,
    }
}

fn sheet(definition: &TilesetDefinition, document: Document<'_>) -> Tileset {
    let side = definition.tile_grid_size;
    let grid = Grid {
        tile_size: [side, side],
        margin: definition.padding,
        spacing: definition.spacing,
    };
    let picture = definition.rel_path.as_ref().map(|name| PictureFile {
        path: document.resolve(name),
        transparent: None,
    });

    // A tile's tags are what its true properties are in Tiled.
    let mut tags = BTreeMap::<u32, Properties>::new();
    for tag in &definition.enum_tags {
        for number in tag.tile_ids.iter().filter_map(|&id| u32::try_from(id).ok()) {
            tags.entry(number)
                .or_default()
                .0
                .insert(tag.enum_value_id.clone(), "true".into());
        }
    }
    Tileset {
        likely_terrain: Words::of(&definition.identifier).only_terrain(),
        tile_size: Size::new(side.into(), side.into()),
        sheet: picture.map(|picture| (picture, grid)),
        tiles: tags
            .iter()
            .map(|(&number, tags)| (number, TileInfo::new("", tags)))
            .collect(),
        ..Tileset::default()
    }
}
