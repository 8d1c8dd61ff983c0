//! A map is a level's ground: a grid of terrains, a spawn point, and whether the grid repeats.

mod ground;
mod octile;
mod parse;
mod parsed;
mod sketch;
mod source;
mod terrain;
mod thumbnail;
mod values;
mod variation;
mod write;

use serde::{Deserialize, Serialize};

pub use octile::Octile;
pub use parsed::{MapError, ParsedMap};
pub use sketch::Sketch;
pub use source::{BUILT_IN, MapSource};
pub use terrain::{TERRAINS, Terrain, TerrainId};
pub use values::{column_and_row, is_title, unquoted, without_comment, yes_or_no};
pub(crate) use variation::Patches;

/// No map has more tiles than this along either side.
pub const MAX_SIDE: u32 = 2048;

/// A tile has a column and a row, from 0 at the top left. On a wrapping map any pair is valid.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tile {
    pub x: i32,
    pub y: i32,
}

/// A map's grid is always whole, and its spawn point is on ground.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Layout")]
pub struct Map(Layout);

/// A layout has the fields of a map, as they travel and before they are checked.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
struct Layout {
    name: String,
    width: u32,
    height: u32,
    wraps: bool,
    spawn: Tile,
    terrains: Vec<Terrain>,
    /// This holds indices into `terrains`, row after row.
    #[serde(with = "serde_bytes")]
    tiles: Vec<u8>,
}

impl Layout {
    fn has_whole_grid(&self) -> bool {
        let sides = 1..=MAX_SIDE;
        let is_known = |&terrain: &u8| usize::from(terrain) < self.terrains.len();
        sides.contains(&self.width)
            && sides.contains(&self.height)
            && self.tiles.len() == (self.width * self.height) as usize
            && self.tiles.iter().all(is_known)
    }
}

impl TryFrom<Layout> for Map {
    type Error = &'static str;

    fn try_from(layout: Layout) -> Result<Self, Self::Error> {
        let map = Self(layout);
        if map.0.has_whole_grid() && map.is_ground(map.spawn()) {
            Ok(map)
        } else {
            Err("the map's grid or spawn point is not valid")
        }
    }
}

impl Map {
    pub fn name(&self) -> &str {
        &self.0.name
    }

    pub fn width(&self) -> u32 {
        self.0.width
    }

    pub fn height(&self) -> u32 {
        self.0.height
    }

    pub fn wraps(&self) -> bool {
        self.0.wraps
    }

    pub fn set_wrapping(&mut self, wraps: bool) {
        self.0.wraps = wraps;
    }

    pub fn spawn(&self) -> Tile {
        self.0.spawn
    }

    pub fn terrains(&self) -> &[Terrain] {
        &self.0.terrains
    }

    fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.0.tiles.chunks(self.0.width as usize)
    }

    /// Returns whether a tile lies on the grid itself, not on a repeat of it or beyond its edge.
    fn is_on_grid(&self, tile: Tile) -> bool {
        (0..self.0.width as i32).contains(&tile.x) && (0..self.0.height as i32).contains(&tile.y)
    }

    /// Returns a tile's place in the grid, or `None` beyond the edge of a map that does not wrap.
    #[inline]
    fn tile_index(&self, tile: Tile) -> Option<usize> {
        if !self.0.wraps && !self.is_on_grid(tile) {
            return None;
        }
        let width = self.0.width as i32;
        let x = tile.x.rem_euclid(width);
        let y = tile.y.rem_euclid(self.0.height as i32);
        Some((y * width + x) as usize)
    }

    /// Returns which of [`Self::terrains`] lies on a tile, or `None` beyond the edge.
    pub fn terrain_index(&self, tile: Tile) -> Option<usize> {
        let index = self.tile_index(tile)?;
        Some(self.0.tiles[index].into())
    }

    fn terrain_at(&self, tile: Tile) -> Option<&Terrain> {
        Some(&self.0.terrains[self.terrain_index(tile)?])
    }

    /// Returns whether a hero can stand on a tile.
    pub fn is_ground(&self, tile: Tile) -> bool {
        self.pace_percent(tile) > 0
    }

    /// Returns a hero's pace on a tile. Beyond the edge it is 0, as it is in water.
    pub fn pace_percent(&self, tile: Tile) -> u8 {
        self.terrain_at(tile)
            .map_or(0, |terrain| terrain.pace_percent)
    }

    /// Returns each terrain with its number of tiles.
    pub fn census(&self) -> impl Iterator<Item = (&Terrain, usize)> {
        self.0.terrains.iter().zip(0u8..).map(|(terrain, index)| {
            let tiles = self.0.tiles.iter().filter(|&&tile| tile == index);
            (terrain, tiles.count())
        })
    }
}

#[cfg(test)]
mod tests;
