//! A sketch is a map in the making, for the readers of other formats than ours.

use super::parsed::ParsedMap;
use super::terrain::{TERRAINS, Terrain, TerrainId};
use super::values::sanitise_name;
use super::{Layout, MAX_SIDE, Map, Tile};

/// A sketch is a grid that is painted tile by tile, and then checked and made into a [`Map`].
#[derive(Clone)]
pub struct Sketch {
    width: u32,
    tiles: Vec<TerrainId>,
    pub spawn: Option<Tile>,
    pub wraps: bool,
}

impl Sketch {
    /// Makes a sketch that is all grass. A size that is not allowed takes no memory.
    pub fn new(width: i64, height: i64) -> Result<Self, String> {
        if width < 1 || height < 1 {
            return Err("the map has no tiles".into());
        }
        if width.max(height) > MAX_SIDE.into() {
            return Err(format!(
                "the map is {width} by {height} tiles, but a map is at most {MAX_SIDE} tiles wide and high"
            ));
        }

        Ok(Self {
            width: width as u32,
            tiles: vec![TerrainId::GRASS; (width * height) as usize],
            spawn: None,
            wraps: false,
        })
    }

    /// Sets one tile, and does nothing outside the map.
    #[inline]
    pub fn paint(&mut self, x: i64, y: i64, terrain: TerrainId) {
        if let Some(index) = self.index(x, y) {
            self.tiles[index] = terrain;
        }
    }

    /// Returns a tile's place in the grid, row after row, or `None` outside the map.
    #[inline]
    pub fn index(&self, x: i64, y: i64) -> Option<usize> {
        let width = i64::from(self.width);
        if x < 0 || x >= width || y < 0 {
            return None;
        }
        let index = usize::try_from(y.checked_mul(width)?.checked_add(x)?).ok()?;
        (index < self.tiles.len()).then_some(index)
    }

    pub fn width(&self) -> i64 {
        self.width.into()
    }

    pub fn height(&self) -> i64 {
        self.tiles.len() as i64 / self.width()
    }

    pub fn tiles(&self) -> &[TerrainId] {
        &self.tiles
    }

    pub fn tiles_mut(&mut self) -> &mut [TerrainId] {
        &mut self.tiles
    }

    /// Makes the map, with its spawn point on ground. It fails if there is no ground at all.
    pub fn finish(self, name: &str) -> Result<ParsedMap, &'static str> {
        let (terrains, tiles) = index_terrains(&self.tiles);
        let mut map = Map(Layout {
            name: sanitise_name(name),
            width: self.width,
            height: tiles.len() as u32 / self.width,
            wraps: self.wraps,
            // The real one is found below, from the finished grid.
            spawn: Tile { x: 0, y: 0 },
            terrains,
            tiles,
        });

        let mut warnings = Vec::new();
        match self.spawn {
            Some(spawn) if map.is_on_grid(spawn) => {
                map.0.spawn = spawn;
                if let Some(warning) = map.move_spawn_to_ground()? {
                    warnings.push(warning);
                }
            }
            Some(_) => {
                map.0.spawn = map.default_spawn()?;
                let Tile { x, y } = map.spawn();
                warnings.push(format!(
                    "the spawn point is outside the map, so heroes start at {x}, {y}"
                ));
            }
            None => map.0.spawn = map.default_spawn()?,
        }
        Ok(ParsedMap { map, warnings })
    }
}

/// Lists the terrains that are used, in order of appearance, and gives each tile its index there.
fn index_terrains(tiles: &[TerrainId]) -> (Vec<Terrain>, Vec<u8>) {
    let mut terrains = Vec::new();
    let mut index_by_id = [None; TERRAINS.len()];
    let mut indices = Vec::with_capacity(tiles.len());
    for id in tiles {
        let index = index_by_id[id.index()].get_or_insert_with(|| {
            terrains.push(id.terrain());
            terrains.len() as u8 - 1
        });
        indices.push(*index);
    }
    (terrains, indices)
}
