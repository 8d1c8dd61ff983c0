//! A level's ground: a grid of terrains, a spawn point, and whether the grid repeats.

mod ground;
mod octile;
mod parse;
mod sketch;
mod write;

use serde::{Deserialize, Serialize};

pub use octile::Octile;
pub use parse::{MapError, ParsedMap, column_and_row, without_comment, yes_or_no};
pub use sketch::{Sketch, TerrainId};

/// The most tiles along either side of a map.
pub const MAX_SIDE: u32 = 2048;

/// The levels of `maps/`, by file name without its ending.
pub const BUILT_IN: [(&str, &str); 5] = [
    ("meadow", include_str!("../../../maps/meadow.map")),
    ("keep", include_str!("../../../maps/keep.map")),
    ("marsh", include_str!("../../../maps/marsh.map")),
    ("glacier", include_str!("../../../maps/glacier.map")),
    ("cinder", include_str!("../../../maps/cinder.map")),
];

/// The terrains that a legend may name, each with a hero's pace on it.
pub const TERRAINS: [(&str, u8); 15] = [
    ("grass", 100),
    ("dirt", 100),
    ("sand", 100),
    ("stone", 100),
    ("moss", 100),
    ("snow", 100),
    ("ash", 100),
    ("mud", 65),
    ("drift", 70),
    ("rubble", 70),
    ("road", 125),
    ("planks", 125),
    ("ice", 135),
    ("water", 0),
    ("lava", 0),
];

/// A map carries its terrains' rules, so a client can walk on one that it has never heard of.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Terrain {
    pub name: String,
    /// Of a hero's usual speed.
    pub pace_percent: u8,
}

impl Terrain {
    pub(crate) fn stops_heroes(&self) -> bool {
        self.pace_percent == 0
    }
}

/// A column and a row, from 0 at the top left. On a wrapping map any pair is valid.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tile {
    pub x: i32,
    pub y: i32,
}

/// A map whose grid is whole and whose spawn point is on ground.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Layout")]
pub struct Map(Layout);

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
struct Layout {
    name: String,
    width: u32,
    height: u32,
    wraps: bool,
    spawn: Tile,
    terrains: Vec<Terrain>,
    /// Row after row of indices into `terrains`.
    #[serde(with = "serde_bytes")]
    tiles: Vec<u8>,
}

impl TryFrom<Layout> for Map {
    type Error = &'static str;

    fn try_from(layout: Layout) -> Result<Self, Self::Error> {
        let sides = 1..=MAX_SIDE;
        let known = |&tile: &u8| usize::from(tile) < layout.terrains.len();
        let whole = sides.contains(&layout.width)
            && sides.contains(&layout.height)
            && layout.tiles.len() == (layout.width * layout.height) as usize
            && layout.tiles.iter().all(known);
        let map = Self(layout);
        if whole && map.is_ground(map.spawn()) {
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

    /// Which of [`Self::terrains`] lies on a tile; `None` beyond the boundary.
    pub fn terrain_index(&self, tile: Tile) -> Option<usize> {
        let width = self.0.width as i32;
        let height = self.0.height as i32;
        let x = tile.x.rem_euclid(width);
        let y = tile.y.rem_euclid(height);
        (self.0.wraps || Tile { x, y } == tile)
            .then(|| usize::from(self.0.tiles[(y * width + x) as usize]))
    }

    /// Whether a hero can stand on a tile.
    pub fn is_ground(&self, tile: Tile) -> bool {
        self.pace_percent(tile) > 0
    }

    pub fn pace_percent(&self, tile: Tile) -> u8 {
        self.terrain_index(tile)
            .map_or(0, |terrain| self.0.terrains[terrain].pace_percent)
    }

    /// The ground in the smallest square around `from` that has any, at most `reach` tiles away.
    pub(crate) fn nearest_ground(&self, from: Tile, reach: u32) -> Option<Tile> {
        (0..=reach as i32).find_map(|ring| {
            (-ring..=ring)
                .flat_map(|along| [(along, -ring), (along, ring), (-ring, along), (ring, along)])
                .map(|(dx, dy)| (dx * dx + dy * dy, from.x + dx, from.y + dy))
                .filter(|&(_, x, y)| self.is_ground(Tile { x, y }))
                .min()
                .map(|(_, x, y)| Tile { x, y })
        })
    }

    /// A copy of at most `side` tiles each way, in which each is the commonest terrain of its block.
    pub fn shrunk(&self, side: u32) -> Self {
        let block = self.0.width.max(self.0.height).div_ceil(side.max(1));
        let width = self.0.width.div_ceil(block);
        let height = self.0.height.div_ceil(block);
        let kinds = self.0.terrains.len();
        let mut counts = vec![0_u32; (width * height) as usize * kinds];
        for (y, row) in (0..).zip(self.0.tiles.chunks(self.0.width as usize)) {
            for (x, &tile) in (0..).zip(row) {
                counts[(y / block * width + x / block) as usize * kinds + usize::from(tile)] += 1;
            }
        }
        let commonest = |counts: &[u32]| {
            (0..kinds)
                .max_by_key(|&terrain| counts[terrain])
                .unwrap_or(0) as u8
        };
        let mut tiles: Vec<u8> = counts.chunks(kinds).map(commonest).collect();
        let spawn = Tile {
            x: self.0.spawn.x / block as i32,
            y: self.0.spawn.y / block as i32,
        };
        tiles[(spawn.y * width as i32 + spawn.x) as usize] =
            self.terrain_index(self.0.spawn).unwrap_or(0) as u8;
        let name = self.0.name.clone();
        let terrains = self.0.terrains.clone();
        Self(Layout {
            name,
            width,
            height,
            wraps: self.0.wraps,
            spawn,
            terrains,
            tiles,
        })
    }

    /// Each terrain with its number of tiles.
    pub fn census(&self) -> impl Iterator<Item = (&Terrain, usize)> {
        self.0.terrains.iter().zip(0u8..).map(|(terrain, index)| {
            let tiles = self.0.tiles.iter().filter(|&&tile| tile == index);
            (terrain, tiles.count())
        })
    }
}

#[cfg(test)]
mod tests;
