//! These types hold what matters to us of a Tiled map, whichever format it came in.
//!
//! Their slices are of the map's document, so that a mistake can be blamed on a place in it.

use std::collections::BTreeMap;
use std::ops::Add;

use super::cells::Cells;

/// A map that does not say has tiles of this many pixels a side.
pub(super) const DEFAULT_TILE_PIXELS: f64 = 32.0;

/// This maps each property's name, in lower case, to its value.
pub(super) type Properties = BTreeMap<String, String>;

#[derive(Default)]
pub(super) struct Contents<'a> {
    /// A mistake in the map as a whole is blamed on this.
    pub header: &'a str,
    pub orientation: String,
    pub is_infinite: bool,
    pub size: Size,
    pub tile_size: Pixels,
    pub properties: Properties,
    pub tilesets: Vec<Tileset>,
    /// The patches lie in this order, from the bottom up.
    pub patches: Vec<Patch<'a>>,
    pub objects: Vec<Object>,
    pub warnings: Vec<String>,
}

/// A size is counted in tiles.
#[derive(Default, Clone, Copy)]
pub(super) struct Size {
    pub width: i64,
    pub height: i64,
}

/// This is the column and the row of an area's top left tile.
#[derive(Default, Clone, Copy)]
pub(super) struct Corner {
    pub x: i64,
    pub y: i64,
}

/// This is a position, an offset or a size in pixels.
#[derive(Default, Clone, Copy)]
pub(super) struct Pixels {
    pub x: f64,
    pub y: f64,
}

impl Add for Pixels {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            x: self.x + other.x,
            y: self.y + other.y,
        }
    }
}

pub(super) struct Tileset {
    /// The map knows the tileset's first tile by this id.
    pub first_id: u32,
    /// Only the tiles that say something about themselves are listed.
    pub tiles: Vec<TileInfo>,
}

pub(super) struct TileInfo {
    /// This is counted from the start of the tileset.
    pub local_id: u32,
    pub class: String,
    pub properties: Properties,
}

/// A patch is a whole layer of tiles, or a chunk of one.
pub(super) struct Patch<'a> {
    /// A mistake in the patch is blamed on this.
    pub source: &'a str,
    pub layer: Layer,
    pub corner: Corner,
    pub size: Size,
    pub cells: Cells<'a>,
}

/// These are the settings of a layer, or of a group of layers.
#[derive(Default, Clone)]
pub(super) struct Layer {
    pub name: String,
    pub is_hidden: bool,
    pub offset: Pixels,
}

impl Layer {
    /// Adds what a layer inherits from the group round it.
    pub(super) fn within(self, group: &Self) -> Self {
        Self {
            name: self.name,
            is_hidden: group.is_hidden || self.is_hidden,
            offset: group.offset + self.offset,
        }
    }
}

pub(super) struct Object {
    /// This holds the object's name and class, in lower case.
    pub description: String,
    pub centre: Pixels,
}

/// This says where an object lies in its layer.
pub(super) struct Placement {
    pub position: Pixels,
    pub size: Pixels,
    /// An object that shows a tile is placed by its bottom left corner, and any other by its top
    /// left.
    pub shows_tile: bool,
}

impl Object {
    pub(super) fn new(description: &str, layer: &Layer, placement: &Placement) -> Self {
        let size = placement.size;
        let downwards = if placement.shows_tile {
            -size.y
        } else {
            size.y
        };
        let to_centre = Pixels {
            x: size.x / 2.0,
            y: downwards / 2.0,
        };
        Self {
            description: description.to_lowercase(),
            centre: layer.offset + placement.position + to_centre,
        }
    }
}
