//! The painter turns an editor's layers of tile ids, and its shapes, into terrain.
//!
//! Each tile covers those under it, but a wall is not lost under a decoration.

use hordehall_shared::map::{MAX_SIDE, ParsedMap, Sketch, TerrainId, yes_or_no};

use super::brushes::{Brush, Brushes, Source};
use super::document::Fetch;
use super::layer::Layer;
use super::legend::{Legend, Meaning};
use super::properties::Properties;
use super::remarks::{LeftOut, Remarks};
use super::shape::{Allowance, Shape, TooMuchWork};

/// This limits all layers together. More would let a small file keep the server busy for minutes.
pub(super) const MAX_CELLS: i64 = 32 * (MAX_SIDE as i64).pow(2);

/// This says how firmly a tile of the map is held as a wall, whatever terrain it shows.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Hold {
    Open,
    /// A solid tile lies there, which only a bridge or a tile that states its terrain covers.
    Solid,
    /// A collision layer or a shape says so, and nothing covers it.
    Fixed,
}

pub(super) struct Painter<'a> {
    pub sketch: Sketch,
    pub brushes: Brushes<'a>,
    /// This is the name that the map gives itself, if any.
    name: Option<String>,
    pub remarks: Remarks,
    holds: Vec<Hold>,
    /// This has only the terrains that were stated outright, in case the rest leaves no ground.
    stated: Sketch,
    legend: &'a Legend,
    allowance: Allowance,
    /// A run of one id is noted only once.
    last_noted: Option<u32>,
}

pub(super) struct Painting {
    pub parsed: ParsedMap,
    /// These lines of a legend say what was guessed.
    pub guessed_legend: Option<String>,
}

impl<'a> Painter<'a> {
    pub(super) fn blank(
        [width, height]: [i64; 2],
        legend: &'a Legend,
        fetch: Fetch<'a>,
    ) -> Result<Self, String> {
        let mut sketch = Sketch::new(width, height)?;
        if let Some(terrain) = legend.empty {
            sketch.tiles_mut().fill(terrain);
        }
        Ok(Self::on(sketch, legend, fetch))
    }

    pub(super) fn on(sketch: Sketch, legend: &'a Legend, fetch: Fetch<'a>) -> Self {
        Self {
            holds: vec![Hold::Open; sketch.tiles().len()],
            stated: sketch.clone(),
            sketch,
            brushes: Brushes::new(legend, fetch),
            name: None,
            remarks: Remarks::default(),
            legend,
            allowance: Allowance(MAX_CELLS),
            last_noted: None,
        }
    }

    /// Takes the name and the wrapping from a map's own properties.
    pub(super) fn take_settings(&mut self, properties: &Properties) {
        self.name = properties.get("name").map(String::from);
        let wraps = properties
            .get("wrap")
            .or(properties.get("wraps"))
            .and_then(yes_or_no);
        self.sketch.wraps = wraps == Some(true);
        for name in properties.not_understood() {
            let is_used = match name.to_lowercase().as_str() {
                "name" => true,
                "wrap" | "wraps" => wraps.is_some(),
                _ => false,
            };
            if !is_used {
                self.remarks.leave_out(LeftOut::Property, &name);
            }
        }
    }

    /// Returns whether the legend says to pass over a tile, whatever else is known of it.
    pub(super) fn ignores(&self, id: u32) -> bool {
        self.legend.meaning(id) == Some(Meaning::Ignore)
    }

    pub(super) fn is_in_legend(&self, id: u32) -> bool {
        self.legend.meaning(id).is_some()
    }

    pub(super) fn brush(&mut self, id: u32, layer: &Layer) -> Brush {
        self.brushes.of(id, layer, &mut self.remarks)
    }

    /// Paints a tile of an ordinary layer.
    pub(super) fn paint(&mut self, x: i64, y: i64, id: u32, layer: &Layer) {
        let Some(index) = self.sketch.index(x, y) else {
            return;
        };
        let brush = self.brush(id, layer);
        if brush.is_ignored() {
            return;
        }

        self.stated.tiles_mut()[index] = match (brush.meaning, brush.source) {
            (Some(Meaning::Terrain(terrain)), Source::Tileset | Source::Legend) => terrain,
            _ => TerrainId::GRASS,
        };
        if brush.is_solid {
            self.hold(index, Hold::Solid, brush.blocking_terrain());
        } else {
            self.cover(index, id, brush);
        }
    }

    fn cover(&mut self, index: usize, id: u32, brush: Brush) {
        let is_walled = self.holds[index] != Hold::Open || self.is_painted_wall(index);
        let terrain = match brush.meaning {
            Some(Meaning::Terrain(terrain)) => Some(terrain),
            Some(Meaning::Ignore) => None,
            None if is_walled => return,
            None => Some(TerrainId::GRASS),
        };
        self.note(id, brush);

        let Some(terrain) = terrain else {
            return;
        };
        let opens = brush.source == Source::Tileset || terrain == TerrainId::PLANKS;
        if self.holds[index] == Hold::Solid && opens {
            self.holds[index] = Hold::Open;
        }
        self.sketch.tiles_mut()[index] = terrain;
    }

    /// A wall that only fills what is empty gives way to any tile.
    fn is_painted_wall(&self, index: usize) -> bool {
        self.sketch.tiles()[index] == TerrainId::WALL && self.legend.empty != Some(TerrainId::WALL)
    }

    fn note(&mut self, id: u32, brush: Brush) {
        if brush.source != Source::Guess || self.last_noted.replace(id) == Some(id) {
            return;
        }
        match brush.meaning {
            Some(meaning) => self.remarks.note_guess(id, meaning),
            None => self.remarks.note_unknown(id),
        }
    }

    /// Paints a tile of a collision layer. A hidden one only marks the place, whatever it shows.
    pub(super) fn paint_wall(&mut self, x: i64, y: i64, id: u32, layer: &Layer) {
        let Some(index) = self.sketch.index(x, y) else {
            return;
        };
        if self.ignores(id) {
            return;
        }
        let brush = self.brush(id, layer);
        // Markers are often plain blue or red, which is no reason to take them for water or lava.
        let is_known = brush.source != Source::Guess && !layer.is_hidden;
        self.hold(
            index,
            Hold::Fixed,
            brush.blocking_terrain().filter(|_| is_known),
        );
    }

    fn hold(&mut self, index: usize, hold: Hold, look: Option<TerrainId>) {
        self.holds[index] = self.holds[index].max(hold);
        if let Some(terrain) = look {
            self.sketch.tiles_mut()[index] = terrain;
        }
    }

    /// Makes walls of the tiles that a shape blocks. Its points are in tiles.
    pub(super) fn block_shape(&mut self, shape: &Shape) -> Result<(), TooMuchWork> {
        let size = [self.sketch.width(), self.sketch.height()];
        shape.blocked_tiles(size, &mut self.allowance, |x, y| {
            if let Some(index) = self.sketch.index(x, y) {
                self.holds[index] = Hold::Fixed;
            }
        })
    }

    pub(super) fn fill_shape(
        &mut self,
        shape: &Shape,
        terrain: TerrainId,
    ) -> Result<(), TooMuchWork> {
        let size = [self.sketch.width(), self.sketch.height()];
        shape.blocked_tiles(size, &mut self.allowance, |x, y| {
            self.sketch.paint(x, y, terrain);
        })
    }

    /// Makes the map. It is named by the legend, or else by itself, or else by its file's `stem`.
    pub(super) fn finish(mut self, stem: &str) -> Result<Painting, &'static str> {
        self.raise_walls();
        if let Some(problem) = self.brushes.picture_problem()
            && self.remarks.has_unknown_ids()
        {
            let problem = problem.trim_end_matches('.');
            self.remarks.warn(format!(
                "{problem}, so no terrain is guessed from its colours"
            ));
        }

        self.sketch.spawn = self.sketch.spawn.or(self.legend.spawn);
        if let Some(wraps) = self.legend.wraps {
            self.sketch.wraps = wraps;
        }
        let given_name = self.legend.name.as_deref().or(self.name.as_deref());
        let mut parsed = self.sketch.finish(given_name.unwrap_or(stem))?;

        parsed.warnings.splice(..0, self.remarks.to_warnings(stem));
        Ok(Painting {
            parsed,
            guessed_legend: self.remarks.guessed_legend(),
        })
    }

    /// Water that is marked as a wall stays water.
    fn raise_walls(&mut self) {
        for (terrain, &hold) in self.sketch.tiles_mut().iter_mut().zip(&self.holds) {
            if hold != Hold::Open && !terrain.stops_heroes() {
                *terrain = TerrainId::WALL;
            }
        }

        if self
            .sketch
            .tiles()
            .iter()
            .all(|terrain| terrain.stops_heroes())
        {
            self.sketch.tiles_mut().copy_from_slice(self.stated.tiles());
            let warning = "its walls and guessed terrains would leave no ground, so only the \
                           terrains that its tilesets or its legend name are used";
            self.remarks.warn(warning.into());
        }
    }
}
