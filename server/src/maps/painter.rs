//! Turns an editor's layers of tile ids into terrain. Each tile covers those under it.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use hordehall_shared::map::{ParsedMap, Sketch, TerrainId};

use super::legend::{Legend, Meaning};

/// Ids below this are looked up once. No real tileset has more.
const REMEMBERED: usize = 1 << 16;
const MOST_IDS_NOTED: usize = 10_000;
const MOST_RANGES_TOLD: usize = 60;

pub(super) struct Painter<'a> {
    pub sketch: Sketch,
    /// By id, from the map's own tilesets. They come before the legend.
    pub classes: HashMap<u32, TerrainId>,
    pub name: Option<String>,
    pub warnings: Vec<String>,
    legend: &'a Legend,
    remembered: Vec<Option<Meaning>>,
    unknown: BTreeSet<u32>,
}

impl<'a> Painter<'a> {
    pub(super) fn blank(width: i64, height: i64, legend: &'a Legend) -> Result<Self, String> {
        let mut sketch = Sketch::new(width, height)?;
        if let Some(terrain) = legend.empty {
            for index in 0..width * height {
                sketch.paint(index % width, index / width, terrain);
            }
        }
        Ok(Self::on(sketch, legend))
    }

    pub(super) fn on(sketch: Sketch, legend: &'a Legend) -> Self {
        Self {
            sketch,
            classes: HashMap::new(),
            name: None,
            warnings: Vec::new(),
            legend,
            remembered: vec![None; REMEMBERED],
            unknown: BTreeSet::new(),
        }
    }

    pub(super) fn paint(&mut self, x: i64, y: i64, id: u32) {
        let meaning = self
            .remembered
            .get(id as usize)
            .copied()
            .flatten()
            .unwrap_or_else(|| self.look_up(id));
        if let Meaning::Terrain(terrain) = meaning {
            self.sketch.paint(x, y, terrain);
        }
    }

    fn look_up(&mut self, id: u32) -> Meaning {
        let known = self
            .classes
            .get(&id)
            .copied()
            .map(Meaning::Terrain)
            .or_else(|| self.legend.meaning(id));
        if known.is_none() && self.unknown.len() < MOST_IDS_NOTED {
            self.unknown.insert(id);
        }
        let meaning = known.unwrap_or(Meaning::Terrain(TerrainId::GRASS));
        if let Some(place) = self.remembered.get_mut(id as usize) {
            *place = Some(meaning);
        }
        meaning
    }

    pub(super) fn finish(mut self, name: &str, path: &Path) -> Result<ParsedMap, &'static str> {
        if let Some(first) = self.unknown.first() {
            let ids = ranges(&self.unknown);
            let stem = path.file_stem().unwrap_or_default().to_string_lossy();
            self.warnings.push(format!(
                "these tile ids have no meaning, and became grass: {ids}. To say more, give a legend such as \
                 --legend 'water={first}', or put lines such as `water = {first}` in {stem}.legend beside the map"
            ));
        }
        self.sketch.spawn = self.sketch.spawn.or(self.legend.spawn);
        self.sketch.wraps = self.legend.wraps.unwrap_or(self.sketch.wraps);
        let ParsedMap { map, warnings } = self.sketch.finish(name)?;
        Ok(ParsedMap {
            map,
            warnings: [self.warnings, warnings].concat(),
        })
    }
}

/// As a legend takes them: `0, 14-22`.
fn ranges(ids: &BTreeSet<u32>) -> String {
    let ids: Vec<u32> = ids.iter().copied().collect();
    let mut runs = ids.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    });
    let told: Vec<String> = runs.by_ref().take(MOST_RANGES_TOLD).collect();
    told.join(", ")
        + if runs.next().is_some() {
            " and more"
        } else {
            ""
        }
}
