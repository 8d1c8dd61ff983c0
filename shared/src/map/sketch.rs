//! A map in the making, for those who read other formats than ours.

use super::{Layout, MAX_SIDE, Map, ParsedMap, TERRAINS, Terrain, Tile};
use crate::names::Name;

/// One of [`TERRAINS`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct TerrainId(u8);

impl TerrainId {
    pub const GRASS: Self = Self(0);
    pub(crate) const MUD: Self = Self(7);
    pub const WATER: Self = Self(13);

    /// In any case. The error says what there is.
    pub fn named(typed: &str) -> Result<Self, String> {
        let index = TERRAINS
            .iter()
            .position(|(name, _)| name.eq_ignore_ascii_case(typed.trim()));
        let names = || TERRAINS.map(|(name, _)| name).join(", ");
        index
            .map(|index| Self(index as u8))
            .ok_or_else(|| format!("{typed:?} is not a terrain; they are {}", names()))
    }

    pub(super) fn terrain(self) -> Terrain {
        let (name, pace_percent) = TERRAINS[usize::from(self.0)];
        Terrain {
            name: name.into(),
            pace_percent,
        }
    }

    pub fn index(self) -> usize {
        self.0.into()
    }
}

pub struct Sketch {
    width: u32,
    tiles: Vec<TerrainId>,
    pub spawn: Option<Tile>,
    pub wraps: bool,
}

impl Sketch {
    /// All grass. A size that is not allowed takes no memory.
    pub fn new(width: i64, height: i64) -> Result<Self, String> {
        if width < 1 || height < 1 {
            return Err("the map has no tiles".into());
        } else if width.max(height) > MAX_SIDE.into() {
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

    /// Does nothing outside the map.
    #[inline]
    pub fn paint(&mut self, x: i64, y: i64, terrain: TerrainId) {
        if (0..i64::from(self.width)).contains(&x)
            && y >= 0
            && let Some(tile) = self.tiles.get_mut((y * i64::from(self.width) + x) as usize)
        {
            *tile = terrain;
        }
    }

    pub fn finish(self, name: &str) -> Result<ParsedMap, &'static str> {
        let mut places = [None; TERRAINS.len()];
        let mut terrains = Vec::new();
        let mut place_of = |id: TerrainId| {
            *places[id.index()].get_or_insert_with(|| {
                terrains.push(id.terrain());
                terrains.len() as u8 - 1
            })
        };
        let tiles: Vec<u8> = self.tiles.into_iter().map(&mut place_of).collect();
        let width = self.width;
        let height = tiles.len() as u32 / self.width;
        let spawn = Tile { x: 0, y: 0 };
        let mut map = Map(Layout {
            name: fit_name(name),
            width,
            height,
            wraps: self.wraps,
            spawn,
            terrains,
            tiles,
        });

        let inside = self
            .spawn
            .filter(|spawn| (spawn.x as u32) < width && (spawn.y as u32) < height);
        map.0.spawn = inside.or_else(|| map.natural_spawn()).ok_or(NO_GROUND)?;
        let mut warnings = Vec::from_iter(map.settle_spawn().ok_or(NO_GROUND)?);
        if inside != self.spawn {
            let Tile { x, y } = map.spawn();
            warnings.push(format!(
                "the spawn point is outside the map, so heroes start at {x}, {y}"
            ));
        }
        Ok(ParsedMap { map, warnings })
    }
}

pub(super) const NO_GROUND: &str =
    "the map is all water or lava, so there is no ground to spawn on";

/// A file's name may be anything, but a map's is shown to everyone, and must survive being written out.
pub(super) fn fit_name(name: &str) -> String {
    let is_visible = |c: &char| c.to_string().parse::<Name<40>>().is_ok();
    let visible: String = name
        .chars()
        .map(|c| Some(c).filter(is_visible).unwrap_or(' '))
        .collect();
    let words: Vec<&str> = visible
        .split_whitespace()
        .filter(|&word| word != "#")
        .collect();
    let short: String = words.join(" ").chars().take(40).collect();
    short
        .parse::<Name<40>>()
        .map_or("Unnamed".into(), |name| name.to_string())
}
