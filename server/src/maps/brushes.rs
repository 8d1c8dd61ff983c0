//! This module decides what each tile id paints.
//!
//! What a tileset states comes first, then the legend, then a terrain set, and last a guess.

use hordehall_shared::map::TerrainId;
use kurbo::Size;

use super::document::Fetch;
use super::layer::Layer;
use super::legend::{Legend, Meaning};
use super::remarks::{LeftOut, Remarks};
use super::tile_pictures::TilePictures;
use super::tileset::{TileRef, Tilesets};

/// Ids below this are looked up only once.
const CACHED_IDS: usize = 1 << 20;
/// A tileset that is named for one of these has other things too, as a beach has its sea.
const SETTINGS: [TerrainId; 3] = [TerrainId::GRASS, TerrainId::SAND, TerrainId::DIRT];

#[derive(Clone, Copy)]
pub(super) struct Brush {
    /// This is `None` for an id that nothing explains.
    pub meaning: Option<Meaning>,
    pub source: Source,
    pub is_solid: bool,
}

/// This says where a brush's meaning is from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Source {
    Tileset,
    Legend,
    TerrainSet,
    Guess,
}

impl Brush {
    /// Returns the terrain of a tile that is water, lava or wall.
    pub(super) fn blocking_terrain(self) -> Option<TerrainId> {
        match self.meaning {
            Some(Meaning::Terrain(terrain)) if terrain.stops_heroes() => Some(terrain),
            _ => None,
        }
    }

    /// Returns whether the legend says to pass over the tile, whatever else is known of it.
    pub(super) fn is_ignored(self) -> bool {
        self.source == Source::Legend && self.meaning == Some(Meaning::Ignore)
    }
}

pub(super) struct Brushes<'a> {
    legend: &'a Legend,
    tilesets: Tilesets,
    /// This is the size of the map's tiles, in pixels.
    map_tile: Size,
    pictures: TilePictures<'a>,
    cached: Vec<Option<Brush>>,
}

impl<'a> Brushes<'a> {
    pub(super) fn new(legend: &'a Legend, fetch: Fetch<'a>) -> Self {
        Self {
            legend,
            tilesets: Tilesets::default(),
            map_tile: Size::ZERO,
            pictures: TilePictures::new(fetch),
            cached: vec![None; CACHED_IDS],
        }
    }

    pub(super) fn use_tilesets(&mut self, tilesets: Tilesets, map_tile: Size) {
        self.tilesets = tilesets;
        self.map_tile = map_tile;
    }

    pub(super) fn picture_problem(&self) -> Option<&str> {
        self.pictures.problem.as_deref()
    }

    /// The `layer` in which an id is first met has a say in the guess.
    #[inline]
    pub(super) fn of(&mut self, id: u32, layer: &Layer, remarks: &mut Remarks) -> Brush {
        if let Some(&Some(cached)) = self.cached.get(id as usize) {
            return cached;
        }
        let brush = self.look_up(id, layer, remarks);
        if let Some(cached) = self.cached.get_mut(id as usize) {
            *cached = Some(brush);
        }
        brush
    }

    fn look_up(&mut self, id: u32, layer: &Layer, remarks: &mut Remarks) -> Brush {
        let tile = self.tilesets.tile(id);
        let info = tile.as_ref().and_then(TileRef::info);
        let in_legend = self.legend.meaning(id);
        let (meaning, source) = if let Some(terrain) = info.and_then(|info| info.stated) {
            (Some(Meaning::Terrain(terrain)), Source::Tileset)
        } else if in_legend.is_some() {
            (in_legend, Source::Legend)
        } else if let Some(terrain) = info.and_then(|info| info.from_set) {
            (Some(Meaning::Terrain(terrain)), Source::TerrainSet)
        } else {
            (self.guess(tile.as_ref(), layer), Source::Guess)
        };

        if let Some(info) = info.filter(|_| source != Source::Legend) {
            for name in &info.not_understood {
                remarks.leave_out(LeftOut::Property, name);
            }
        }
        let is_solid = tile.is_some_and(|tile| {
            let fills_its_square = !tile.shapes().is_empty() && !tile.is_larger_than(self.map_tile);
            tile.says_solid() || fills_its_square
        });
        Brush {
            meaning,
            source,
            is_solid,
        }
    }

    /// Goes by the tile's name, its tileset's name, its colours, and last its layer's name.
    fn guess(&mut self, tile: Option<&TileRef>, layer: &Layer) -> Option<Meaning> {
        if self.legend.guesses == Some(false) {
            return None;
        }
        let by_layer = layer.likely_terrain.map(Meaning::Terrain);
        let Some(tile) = tile else {
            return by_layer;
        };

        let picture = tile.picture();
        let by_colour = picture.and_then(|(file, cutout)| self.pictures.guess(file, cutout));
        let own_name = tile.info().and_then(|info| info.likely_terrain);
        let is_only_a_setting =
            |terrain: &TerrainId| SETTINGS.contains(terrain) && by_colour.is_some();
        let tilesets_name = tile
            .tileset
            .likely_terrain
            .filter(|terrain| !is_only_a_setting(terrain));
        let bridge = layer
            .likely_terrain
            .filter(|&terrain| terrain == TerrainId::PLANKS);
        match own_name.or(tilesets_name).or(bridge) {
            // A fence or a bridge does its work though one sees through it, but a tuft of grass does not.
            Some(terrain @ (TerrainId::WALL | TerrainId::PLANKS)) => {
                Some(Meaning::Terrain(terrain))
            }
            Some(terrain) if by_colour != Some(Meaning::Ignore) => Some(Meaning::Terrain(terrain)),
            _ => by_colour.or(by_layer),
        }
    }
}
