//! These types hold what a tileset says about its tiles, whichever editor it is from.

use std::collections::BTreeMap;
use std::rc::Rc;

use hordehall_shared::map::TerrainId;
use kurbo::{Size, Vec2};

use super::properties::Properties;
use super::shape::Shape;
use super::tile_pictures::{Cutout, Grid, PictureFile};
use super::vocabulary::Words;

/// A tile that is this many times as wide or as high as the map's blocks only where its shapes lie.
const LARGE_TILE: f64 = 1.5;

#[derive(Default)]
pub(super) struct Tileset {
    /// Its tiles are likely to be this terrain, going by its name.
    pub likely_terrain: Option<TerrainId>,
    /// This and the offset are in pixels.
    pub tile_size: Size,
    /// Each tile is drawn this far from its place.
    pub offset: Vec2,
    /// An object that shows a tile is placed by this point, in shares of its size from its bottom left.
    pub anchor: Vec2,
    /// This says whether any of its tiles has a collision shape.
    pub has_shapes: bool,
    pub sheet: Option<(PictureFile, Grid)>,
    /// Only the tiles that say something about themselves are here, by their ids within the tileset.
    pub tiles: BTreeMap<u32, TileInfo>,
}

#[derive(Default)]
pub(super) struct TileInfo {
    pub class: String,
    /// The tile says that it is this terrain, which counts before the legend.
    pub stated: Option<TerrainId>,
    /// This is `None` if nothing but its shapes could say whether it stops heroes.
    pub says_solid: Option<bool>,
    /// These are its collision shapes, in pixels from its top left corner.
    pub shapes: Vec<Shape>,
    /// A terrain set gives it this terrain, which counts after the legend.
    pub from_set: Option<TerrainId>,
    /// This is a guess, from one of its names.
    pub likely_terrain: Option<TerrainId>,
    /// A tile that is not on a sheet has a picture, and so a size, of its own.
    pub picture: Option<(PictureFile, Cutout)>,
    pub size: Option<Size>,
    /// These name what it says that means nothing to us.
    pub not_understood: Vec<String>,
}

impl TileInfo {
    pub(super) fn new(class: &str, properties: &Properties) -> Self {
        let words = Words::of(class);
        let implied = || {
            TerrainId::named(class)
                .ok()
                .or(properties.flagged_terrain())
        };
        let stated = properties.terrain().or_else(implied);
        // The property `terrain` is ours, so whoever sets it has the last word.
        let says_solid = match properties.terrain() {
            Some(terrain) => Some(terrain == TerrainId::WALL),
            None => properties.says_solid().or(words.says_solid()),
        };

        let likely_terrain = words.likely_terrain();
        let mut not_understood: Vec<String> = properties.not_understood().collect();
        let is_explained = stated.is_some() || says_solid.is_some() || likely_terrain.is_some();
        if !class.is_empty() && !is_explained {
            not_understood.push(class.into());
        }
        Self {
            class: class.into(),
            stated,
            says_solid,
            likely_terrain,
            not_understood,
            ..Self::default()
        }
    }
}

/// This is one tile of a tileset, which need not say anything about it.
#[derive(Clone)]
pub(super) struct TileRef {
    pub tileset: Rc<Tileset>,
    local_id: u32,
}

impl TileRef {
    /// Stands in for a tile whose tileset is missing.
    pub(super) fn unknown() -> Self {
        Self {
            tileset: Rc::default(),
            local_id: 0,
        }
    }

    pub(super) fn info(&self) -> Option<&TileInfo> {
        self.tileset.tiles.get(&self.local_id)
    }

    pub(super) fn size(&self) -> Size {
        let own_size = self.info().and_then(|info| info.size);
        own_size.unwrap_or(self.tileset.tile_size)
    }

    /// Returns the shapes that stop heroes.
    pub(super) fn shapes(&self) -> &[Shape] {
        match self.info() {
            Some(info) if info.says_solid != Some(false) => &info.shapes,
            _ => &[],
        }
    }

    pub(super) fn says_solid(&self) -> bool {
        self.info()
            .is_some_and(|info| info.says_solid == Some(true))
    }

    pub(super) fn is_larger_than(&self, map_tile: Size) -> bool {
        let Size { width, height } = self.size();
        width > LARGE_TILE * map_tile.width || height > LARGE_TILE * map_tile.height
    }

    pub(super) fn picture(&self) -> Option<(&PictureFile, Cutout)> {
        if let Some((file, cutout)) = self.info().and_then(|info| info.picture.as_ref()) {
            return Some((file, *cutout));
        }
        let (file, grid) = self.tileset.sheet.as_ref()?;
        let cutout = Cutout::Cell {
            grid: *grid,
            index: self.local_id,
        };
        Some((file, cutout))
    }
}

/// These are a map's tilesets, each by the id that the map has for its first tile.
#[derive(Default, Clone)]
pub(super) struct Tilesets(pub BTreeMap<u32, Rc<Tileset>>);

impl Tilesets {
    pub(super) fn have_shapes(&self) -> bool {
        self.0.values().any(|tileset| tileset.has_shapes)
    }

    pub(super) fn tile(&self, id: u32) -> Option<TileRef> {
        let (first_id, tileset) = self.0.range(..=id).next_back()?;
        Some(TileRef {
            tileset: tileset.clone(),
            local_id: id - first_id,
        })
    }
}
