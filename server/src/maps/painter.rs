//! The painter turns an editor's layers of tile ids into terrain. Each tile covers those under it.

use std::collections::{BTreeSet, HashMap};

use hordehall_shared::map::{ParsedMap, Sketch, TerrainId};

use super::legend::{Legend, Meaning};

/// Ids below this are looked up only once. No real tileset has more.
const CACHED_IDS: usize = 1 << 16;
const MAX_UNKNOWN_IDS: usize = 10_000;
const MAX_RANGES_SHOWN: usize = 60;

pub(super) struct Painter<'a> {
    pub sketch: Sketch,
    /// The map's own tilesets give these ids a terrain, which counts before the legend.
    pub tileset_terrains: HashMap<u32, TerrainId>,
    /// This is the name that the map gives itself, if any.
    pub name: Option<String>,
    pub warnings: Vec<String>,
    legend: &'a Legend,
    cached_meanings: Vec<Option<Meaning>>,
    unknown_ids: BTreeSet<u32>,
}

impl<'a> Painter<'a> {
    pub(super) fn blank(width: i64, height: i64, legend: &'a Legend) -> Result<Self, String> {
        let mut sketch = Sketch::new(width, height)?;
        if let Some(terrain) = legend.empty {
            for y in 0..height {
                for x in 0..width {
                    sketch.paint(x, y, terrain);
                }
            }
        }
        Ok(Self::on(sketch, legend))
    }

    pub(super) fn on(sketch: Sketch, legend: &'a Legend) -> Self {
        Self {
            sketch,
            tileset_terrains: HashMap::new(),
            name: None,
            warnings: Vec::new(),
            legend,
            cached_meanings: vec![None; CACHED_IDS],
            unknown_ids: BTreeSet::new(),
        }
    }

    pub(super) fn paint(&mut self, x: i64, y: i64, id: u32) {
        if let Meaning::Terrain(terrain) = self.meaning(id) {
            self.sketch.paint(x, y, terrain);
        }
    }

    fn meaning(&mut self, id: u32) -> Meaning {
        if let Some(&Some(cached)) = self.cached_meanings.get(id as usize) {
            return cached;
        }
        let meaning = self.look_up(id);
        if let Some(cached) = self.cached_meanings.get_mut(id as usize) {
            *cached = Some(meaning);
        }
        meaning
    }

    /// Takes an id that nothing explains for grass, and notes it for a warning.
    fn look_up(&mut self, id: u32) -> Meaning {
        if let Some(&terrain) = self.tileset_terrains.get(&id) {
            return Meaning::Terrain(terrain);
        }
        if let Some(meaning) = self.legend.meaning(id) {
            return meaning;
        }
        if self.unknown_ids.len() < MAX_UNKNOWN_IDS {
            self.unknown_ids.insert(id);
        }
        Meaning::Terrain(TerrainId::GRASS)
    }

    /// Makes the map. It is named by the legend, or else by itself, or else by its file's `stem`.
    pub(super) fn finish(mut self, stem: &str) -> Result<ParsedMap, &'static str> {
        let mut warnings = self.warnings;
        if let Some(first) = self.unknown_ids.first() {
            let ids = format_ranges(&self.unknown_ids);
            warnings.push(format!(
                "these tile ids have no meaning, and became grass: {ids}. To say more, give a \
                 legend such as --legend 'water={first}', or put lines such as `water = {first}` \
                 in {stem}.legend beside the map"
            ));
        }

        self.sketch.spawn = self.sketch.spawn.or(self.legend.spawn);
        if let Some(wraps) = self.legend.wraps {
            self.sketch.wraps = wraps;
        }
        let given_name = self.legend.name.as_deref().or(self.name.as_deref());
        let finished = self.sketch.finish(given_name.unwrap_or(stem))?;

        warnings.extend(finished.warnings);
        Ok(ParsedMap {
            map: finished.map,
            warnings,
        })
    }
}

/// Writes the ids as a legend takes them, such as `0, 14-22`.
fn format_ranges(ids: &BTreeSet<u32>) -> String {
    let ids: Vec<u32> = ids.iter().copied().collect();
    let ranges: Vec<&[u32]> = ids.chunk_by(|id, next| id + 1 == *next).collect();

    let mut shown = Vec::new();
    for range in ranges.iter().take(MAX_RANGES_SHOWN) {
        shown.push(match range {
            [first, .., last] => format!("{first}-{last}"),
            _ => range[0].to_string(),
        });
    }

    let mut text = shown.join(", ");
    if ranges.len() > MAX_RANGES_SHOWN {
        text.push_str(" and more");
    }
    text
}
