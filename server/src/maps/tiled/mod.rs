//! Tiled's maps. `tmx` and `json` each find the same [`Contents`], which are then painted here.

mod cells;
mod json;
mod tmx;

use std::collections::BTreeMap;

use hordehall_shared::map::{MAX_SIDE, TerrainId, Tile, yes_or_no};

use super::file::{Document, Fetch, MapFileError};
use super::legend::Legend;
use super::painter::Painter;
use cells::Cells;
pub(super) use json::read as read_json;
pub(super) use tmx::read as read_tmx;

/// In all layers together. More would let a small file keep the server busy for minutes.
const MOST_CELLS: i64 = 32 * (MAX_SIDE as i64).pow(2);
const DEEPEST_NESTING: usize = 40;
/// An object with one of these words in its name or class is the spawn point. Earlier ones win.
const SPAWN_WORDS: [&str; 4] = ["spawn", "start", "player", "hero"];
/// Unless it has one of these too.
const OTHERS_WORDS: [&str; 6] = ["enem", "monster", "mob", "boss", "npc", "item"];
/// Properties that games commonly mark walls with.
const BLOCKING: [&str; 4] = ["solid", "collides", "collision", "blocked"];

/// By name in lower case.
type Properties = BTreeMap<String, String>;

/// The top four bits say how a tile is flipped and turned.
pub(super) fn unflipped(id: u32) -> u32 {
    id & 0x0fff_ffff
}

/// What matters to us of a map. Its slices are of the document, so that they can be blamed.
#[derive(Default)]
struct Contents<'a> {
    header: &'a str,
    orientation: String,
    is_infinite: bool,
    size: [i64; 2],
    tile_size: [f64; 2],
    properties: Properties,
    /// Each with the id of its first tile.
    tilesets: Vec<(u32, Tileset)>,
    /// From the bottom up.
    patches: Vec<Patch<'a>>,
    objects: Vec<Object>,
    warnings: Vec<String>,
}

/// Each tile that says something about itself: its id there, its class and its properties.
type Tileset = Vec<(u32, String, Properties)>;

/// A whole layer, or a chunk of one.
struct Patch<'a> {
    at: &'a str,
    layer: Inherited,
    corner: [i64; 2],
    size: [i64; 2],
    cells: Cells<'a>,
}

/// What a layer has from itself and from the groups round it.
#[derive(Default, Clone)]
struct Inherited {
    name: String,
    is_hidden: bool,
    /// In pixels.
    offset: [f64; 2],
}

impl Inherited {
    fn within(&self, name: &str, is_hidden: bool, [x, y]: [f64; 2]) -> Self {
        Self {
            name: name.into(),
            is_hidden: self.is_hidden || is_hidden,
            offset: [self.offset[0] + x, self.offset[1] + y],
        }
    }
}

struct Object {
    /// Its name and class.
    words: String,
    /// In pixels.
    centre: [f64; 2],
}

impl Object {
    /// An object that shows a tile is placed by its bottom left corner, and any other by its top left.
    fn new(
        words: String,
        layer: &Inherited,
        [x, y, width, height]: [f64; 4],
        is_tile: bool,
    ) -> Self {
        let down = if is_tile { -height } else { height };
        Self {
            words: words.to_lowercase(),
            centre: [
                layer.offset[0] + x + width / 2.0,
                layer.offset[1] + y + down / 2.0,
            ],
        }
    }
}

/// A tileset in a file of its own, in either format. Without it a legend can still do.
fn external_tileset(
    document: Document<'_>,
    source: &str,
    fetch: Fetch<'_>,
    warnings: &mut Vec<String>,
) -> Result<Tileset, MapFileError> {
    let path = document.beside(source);
    match fetch(&path) {
        Ok(text) if text.trim_start().starts_with('{') => json::tileset(Document {
            path: &path,
            text: &text,
        }),
        Ok(text) => tmx::tileset(
            Document {
                path: &path,
                text: &text,
            },
            &text,
        ),
        Err(error) => {
            let error = error.to_string();
            warnings.push(format!(
                "the tileset {}, so its classes are unknown",
                error.trim_end_matches('.')
            ));
            Ok(Tileset::new())
        }
    }
}

impl Contents<'_> {
    fn paint<'a>(
        mut self,
        document: Document<'_>,
        legend: &'a Legend,
    ) -> Result<Painter<'a>, MapFileError> {
        let ([left, top], [width, height]) = self.bounds(document)?;
        let mut painter = Painter::blank(width, height, legend)
            .map_err(|cause| document.wrong(self.header, cause))?;
        painter.warnings = std::mem::take(&mut self.warnings);
        painter.name = self.properties.remove("name");
        let wrap = self.properties.get("wrap").or(self.properties.get("wraps"));
        painter.sketch.wraps = wrap.and_then(|wrap| yes_or_no(wrap)).unwrap_or(false);
        self.classify(&mut painter);

        for patch in &self.patches {
            let warning = format!(
                "the layer {:?} is hidden, and was left out",
                patch.layer.name
            );
            if !patch.layer.is_hidden {
                let [x, y] = self.corner_of(patch);
                let across = patch.size[0];
                let paint = |index: i64, id| {
                    painter.paint(x - left + index % across, y - top + index / across, id);
                };
                patch
                    .cells
                    .each(document, patch.at, across * patch.size[1], paint)?;
            } else if painter.warnings.last() != Some(&warning) {
                painter.warnings.push(warning);
            }
        }
        painter.sketch.spawn = self.spawn().map(|centre| {
            let tile = |axis: usize, origin: i64| {
                ((centre[axis] / self.tile_size[axis]).floor() - origin as f64) as i32
            };
            Tile {
                x: tile(0, left),
                y: tile(1, top),
            }
        });
        Ok(painter)
    }

    fn corner_of(&self, patch: &Patch<'_>) -> [i64; 2] {
        [0, 1].map(|axis| {
            patch.corner[axis]
                + i64::from((patch.layer.offset[axis] / self.tile_size[axis]).round() as i32)
        })
    }

    /// The top left tile and the size. Nothing has been unpacked yet.
    fn bounds(&self, document: Document<'_>) -> Result<([i64; 2], [i64; 2]), MapFileError> {
        let kind = match self.orientation.to_lowercase().as_str() {
            "orthogonal" | "" => None,
            "staggered" => Some("isometric (staggered)".into()),
            other => Some(other.escape_debug().to_string()),
        };
        if let Some(kind) = kind {
            return Err(document.wrong(
                self.header,
                format!("this map is {kind}, and only orthogonal maps can be played"),
            ));
        }
        let mut cells = 0;
        for patch in &self.patches {
            let [width, height] = patch.size;
            if !(0..=MAX_SIDE.into()).contains(&width.max(height)) || width.min(height) < 0 {
                let cause = format!(
                    "this is {width} by {height} tiles, but a map is at most {MAX_SIDE} tiles wide and high"
                );
                return Err(document.wrong(patch.at, cause));
            }
            cells += width * height;
            if cells > MOST_CELLS {
                return Err(document.wrong(patch.at, "there are too many layers; merge some"));
            }
        }
        if !self.is_infinite {
            return Ok(([0, 0], self.size));
        }
        let span = |axis: usize| {
            let start = self
                .patches
                .iter()
                .map(|patch| self.corner_of(patch)[axis])
                .min()
                .unwrap_or(0);
            let end = self
                .patches
                .iter()
                .map(|patch| self.corner_of(patch)[axis] + patch.size[axis])
                .max();
            (start, end.unwrap_or(0) - start)
        };
        let [(left, width), (top, height)] = [0, 1].map(span);
        Ok(([left, top], [width, height]))
    }

    fn classify(&self, painter: &mut Painter<'_>) {
        for (first, tileset) in &self.tilesets {
            for (id, class, properties) in tileset {
                let id = first.saturating_add(*id);
                let by_property = properties
                    .get("terrain")
                    .filter(|name| !name.is_empty())
                    .and_then(|name| {
                        TerrainId::named(name)
                            .map_err(|cause| painter.warnings.push(format!("tile {id}: {cause}")))
                            .ok()
                    });
                let mut flags = properties
                    .iter()
                    .filter(|&(_, value)| yes_or_no(value) == Some(true))
                    .map(|(name, _)| name);
                let by_flag = flags.clone().find_map(|name| TerrainId::named(name).ok());
                let blocks = flags
                    .any(|name| BLOCKING.contains(&name.as_str()))
                    .then_some(TerrainId::WATER);
                let terrain = by_property
                    .or(TerrainId::named(class).ok())
                    .or(by_flag)
                    .or(blocks);
                painter.classes.extend(terrain.map(|terrain| (id, terrain)));
            }
        }
    }

    fn spawn(&self) -> Option<[f64; 2]> {
        let ours = self
            .objects
            .iter()
            .filter(|object| !OTHERS_WORDS.iter().any(|word| object.words.contains(word)));
        SPAWN_WORDS
            .iter()
            .find_map(|word| ours.clone().find(|object| object.words.contains(word)))
            .map(|object| object.centre)
    }
}
