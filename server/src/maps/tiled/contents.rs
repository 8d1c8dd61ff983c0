//! These types hold what matters to us of a Tiled map, whichever format it came in.
//!
//! Their slices are of the map's document, so that a mistake can be blamed on a place in it.

use super::cells::Cells;
use crate::maps::layer::Layer;
use crate::maps::objects::Object;
use crate::maps::properties::Properties;
use crate::maps::remarks::Remarks;
use crate::maps::tileset::Tilesets;

#[derive(Default)]
pub(super) struct Contents<'a> {
    /// A mistake in the map as a whole is blamed on this.
    pub header: &'a str,
    pub is_infinite: bool,
    pub size: Size,
    /// This is in pixels.
    pub tile_size: kurbo::Size,
    pub properties: Properties,
    pub tilesets: Tilesets,
    /// The layers lie in this order, from the bottom up.
    pub tile_layers: Vec<TileLayer<'a>>,
    pub objects: Vec<Object>,
    pub remarks: Remarks,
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

pub(super) struct TileLayer<'a> {
    pub settings: Layer,
    pub patches: Vec<Patch<'a>>,
}

/// A patch is a whole layer of tiles, or a chunk of one.
pub(super) struct Patch<'a> {
    /// A mistake in the patch is blamed on this.
    pub source: &'a str,
    /// The layer's offset is in this, rounded to whole tiles.
    pub corner: Corner,
    pub size: Size,
    pub cells: Cells<'a>,
}
