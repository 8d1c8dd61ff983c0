//! This module checks a Tiled map's contents, and paints them as terrain with a spawn point.

use hordehall_shared::map::{MAX_SIDE, TerrainId, Tile, yes_or_no};

use super::contents::{Contents, Corner, Object, Patch, Size, TileInfo};
use crate::maps::document::Document;
use crate::maps::error::MapFileError;
use crate::maps::legend::Legend;
use crate::maps::painter::Painter;

/// This limits all layers together. More would let a small file keep the server busy for minutes.
const MAX_CELLS: i64 = 32 * (MAX_SIDE as i64).pow(2);
/// An object with one of these words in its name or class is the spawn point. Earlier ones win.
const SPAWN_WORDS: [&str; 4] = ["spawn", "start", "player", "hero"];
/// An object with one of these words is never the heroes' spawn point.
const NOT_HERO_WORDS: [&str; 6] = ["enem", "monster", "mob", "boss", "npc", "item"];
/// Games commonly mark walls with these properties.
const BLOCKING_PROPERTIES: [&str; 4] = ["solid", "collides", "collision", "blocked"];

/// This is the area of Tiled's grid that becomes our map.
struct Bounds {
    origin: Corner,
    size: Size,
}

impl Contents<'_> {
    pub(super) fn paint<'a>(
        mut self,
        document: Document<'_>,
        legend: &'a Legend,
    ) -> Result<Painter<'a>, MapFileError> {
        // These checks come before anything is unpacked.
        self.check_orientation(document)?;
        self.check_patch_sizes(document)?;
        let Bounds { origin, size } = self.bounds();
        let mut painter = Painter::blank(size.width, size.height, legend)
            .map_err(|cause| document.error_at(self.header, cause))?;

        painter.warnings = std::mem::take(&mut self.warnings);
        painter.name = self.properties.remove("name");
        painter.sketch.wraps = self.wraps();
        painter.sketch.spawn = self.spawn_tile(origin);
        self.give_tiles_terrains(&mut painter);

        for patch in &self.patches {
            if patch.layer.is_hidden {
                warn_of_hidden_layer(&patch.layer.name, &mut painter.warnings);
            } else {
                self.paint_patch(patch, origin, document, &mut painter)?;
            }
        }
        Ok(painter)
    }

    fn check_orientation(&self, document: Document<'_>) -> Result<(), MapFileError> {
        let kind = match self.orientation.to_lowercase().as_str() {
            "orthogonal" | "" => return Ok(()),
            "staggered" => "isometric (staggered)".to_owned(),
            other => other.escape_debug().to_string(),
        };
        let cause = format!("this map is {kind}, and only orthogonal maps can be played");
        Err(document.error_at(self.header, cause))
    }

    fn check_patch_sizes(&self, document: Document<'_>) -> Result<(), MapFileError> {
        let allowed_sides = 0..=i64::from(MAX_SIDE);
        let mut cells = 0;
        for patch in &self.patches {
            let Size { width, height } = patch.size;
            if !allowed_sides.contains(&width) || !allowed_sides.contains(&height) {
                let cause = format!(
                    "this is {width} by {height} tiles, but a map is at most {MAX_SIDE} tiles \
                     wide and high"
                );
                return Err(document.error_at(patch.source, cause));
            }

            cells += width * height;
            if cells > MAX_CELLS {
                let cause = "there are too many layers; merge some";
                return Err(document.error_at(patch.source, cause));
            }
        }
        Ok(())
    }

    /// Returns the map's own size, or for an infinite map the smallest area that holds every patch.
    fn bounds(&self) -> Bounds {
        if !self.is_infinite {
            return Bounds {
                origin: Corner::default(),
                size: self.size,
            };
        }

        let patches = || self.patches.iter();
        let left = patches().map(|patch| self.corner_of(patch).x).min();
        let top = patches().map(|patch| self.corner_of(patch).y).min();
        let right = patches()
            .map(|patch| self.corner_of(patch).x + patch.size.width)
            .max();
        let bottom = patches()
            .map(|patch| self.corner_of(patch).y + patch.size.height)
            .max();
        let origin = Corner {
            x: left.unwrap_or(0),
            y: top.unwrap_or(0),
        };
        let size = Size {
            width: right.unwrap_or(0) - origin.x,
            height: bottom.unwrap_or(0) - origin.y,
        };
        Bounds { origin, size }
    }

    /// Returns where a patch begins, once its layer's offset is rounded to whole tiles.
    fn corner_of(&self, patch: &Patch<'_>) -> Corner {
        let whole_tiles =
            |pixels: f64, per_tile: f64| i64::from((pixels / per_tile).round() as i32);
        let offset = patch.layer.offset;
        Corner {
            x: patch.corner.x + whole_tiles(offset.x, self.tile_size.x),
            y: patch.corner.y + whole_tiles(offset.y, self.tile_size.y),
        }
    }

    fn paint_patch(
        &self,
        patch: &Patch<'_>,
        origin: Corner,
        document: Document<'_>,
        painter: &mut Painter<'_>,
    ) -> Result<(), MapFileError> {
        let corner = self.corner_of(patch);
        let left = corner.x - origin.x;
        let top = corner.y - origin.y;
        let Size { width, height } = patch.size;
        let paint = |index: i64, id: u32| {
            painter.paint(left + index % width, top + index / width, id);
        };
        patch
            .cells
            .visit(document, patch.source, width * height, paint)
    }

    fn wraps(&self) -> bool {
        let value = self.properties.get("wrap").or(self.properties.get("wraps"));
        value.is_some_and(|value| is_yes(value))
    }

    fn give_tiles_terrains(&self, painter: &mut Painter<'_>) {
        for tileset in &self.tilesets {
            for tile in &tileset.tiles {
                let id = tileset.first_id.saturating_add(tile.local_id);
                let stated = match stated_terrain(tile) {
                    Ok(stated) => stated,
                    Err(cause) => {
                        painter.warnings.push(format!("tile {id}: {cause}"));
                        None
                    }
                };
                if let Some(terrain) = stated.or_else(|| implied_terrain(tile)) {
                    painter.tileset_terrains.insert(id, terrain);
                }
            }
        }
    }

    fn spawn_tile(&self, origin: Corner) -> Option<Tile> {
        let centre = self.spawn_object()?.centre;
        let column = (centre.x / self.tile_size.x).floor();
        let row = (centre.y / self.tile_size.y).floor();
        Some(Tile {
            x: (column - origin.x as f64) as i32,
            y: (row - origin.y as f64) as i32,
        })
    }

    fn spawn_object(&self) -> Option<&Object> {
        for spawn_word in SPAWN_WORDS {
            for object in &self.objects {
                let mentions = |word: &str| object.description.contains(word);
                if mentions(spawn_word) && !NOT_HERO_WORDS.into_iter().any(mentions) {
                    return Some(object);
                }
            }
        }
        None
    }
}

/// Warns only once of a layer that comes in several chunks.
fn warn_of_hidden_layer(name: &str, warnings: &mut Vec<String>) {
    let warning = format!("the layer {name:?} is hidden, and was left out");
    if warnings.last() != Some(&warning) {
        warnings.push(warning);
    }
}

/// Returns the terrain that a tile's `terrain` property names, if it has one.
fn stated_terrain(tile: &TileInfo) -> Result<Option<TerrainId>, String> {
    match tile.properties.get("terrain") {
        Some(name) if !name.is_empty() => Ok(Some(TerrainId::named(name)?)),
        _ => Ok(None),
    }
}

/// Finds a terrain in the tile's class, or else in a property that is set to true.
fn implied_terrain(tile: &TileInfo) -> Option<TerrainId> {
    if let Ok(terrain) = TerrainId::named(&tile.class) {
        return Some(terrain);
    }

    let mut is_blocking = false;
    for (name, value) in &tile.properties {
        if !is_yes(value) {
            continue;
        }
        if let Ok(terrain) = TerrainId::named(name) {
            return Some(terrain);
        }
        if BLOCKING_PROPERTIES.contains(&name.as_str()) {
            is_blocking = true;
        }
    }
    is_blocking.then_some(TerrainId::WATER)
}

fn is_yes(value: &str) -> bool {
    yes_or_no(value) == Some(true)
}
