//! This module varies a map by chance, so that its ground differs from run to run.

use rand::{Rng, RngExt};
use serde::{Deserialize, Deserializer, de};

use super::{Map, TerrainId, Tile};

/// No patch comes within this many tiles of the spawn point.
const CLEARING: i32 = 4;
/// A patch is given up after this many places have been tried for it.
const TRIES_PER_PATCH: usize = 8;

/// These are round patches of one terrain, of radii from 1 tile up to `radius`.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Patches {
    #[serde(deserialize_with = "deserialize_terrain")]
    pub terrain: TerrainId,
    pub count: u8,
    pub radius: u8,
}

fn deserialize_terrain<'de, D: Deserializer<'de>>(deserializer: D) -> Result<TerrainId, D::Error> {
    TerrainId::named(&String::deserialize(deserializer)?).map_err(de::Error::custom)
}

/// A patch is an ellipse.
#[derive(Clone, Copy)]
struct Patch {
    centre: Tile,
    across: i32,
    down: i32,
}

impl Patch {
    fn grown(self, margin: i32) -> Self {
        Self {
            across: self.across + margin,
            down: self.down + margin,
            ..self
        }
    }

    fn tiles(self) -> impl Iterator<Item = Tile> {
        // Counting in half tiles makes the ellipse reach to the middle of its outermost tiles.
        let width = i64::from(2 * self.across + 1);
        let height = i64::from(2 * self.down + 1);
        let offsets = (-self.down..=self.down)
            .flat_map(move |y| (-self.across..=self.across).map(move |x| (x, y)));
        offsets
            .filter(move |&(x, y)| {
                let across = 2 * i64::from(x) * height;
                let down = 2 * i64::from(y) * width;
                across * across + down * down <= (width * height).pow(2)
            })
            .map(move |(x, y)| Tile {
                x: self.centre.x + x,
                y: self.centre.y + y,
            })
    }
}

impl Map {
    /// Returns this map, perhaps mirrored either way, with patches strewn over it.
    ///
    /// A patch lies only where there is open ground all round it, so none cuts a way off.
    pub(crate) fn varied(&self, patches: &[Patches], rng: &mut impl Rng) -> Self {
        let mut map = self.clone();
        if rng.random() {
            map.mirror_across();
        }
        if rng.random() {
            map.turn_upside_down();
        }
        for kind in patches {
            for _ in 0..kind.count {
                if let Some(patch) = map.find_room(kind.radius, rng) {
                    map.paint(patch, kind.terrain);
                }
            }
        }
        map
    }

    fn mirror_across(&mut self) {
        for row in self.0.tiles.chunks_mut(self.0.width as usize) {
            row.reverse();
        }
        self.0.spawn.x = self.0.width as i32 - 1 - self.0.spawn.x;
    }

    fn turn_upside_down(&mut self) {
        self.0.tiles.reverse();
        self.0.spawn.x = self.0.width as i32 - 1 - self.0.spawn.x;
        self.0.spawn.y = self.0.height as i32 - 1 - self.0.spawn.y;
    }

    fn find_room(&self, radius: u8, rng: &mut impl Rng) -> Option<Patch> {
        let radii = 1..=i32::from(radius.max(1));
        let spawn = self.tile_index(self.spawn());
        let mut tries = (0..TRIES_PER_PATCH).map(|_| Patch {
            centre: Tile {
                x: rng.random_range(0..self.width() as i32),
                y: rng.random_range(0..self.height() as i32),
            },
            across: rng.random_range(radii.clone()),
            down: rng.random_range(radii.clone()),
        });
        tries.find(|patch| {
            let is_open = patch.grown(2).tiles().all(|tile| self.is_ground(tile));
            let mut clearing = patch.grown(CLEARING).tiles();
            is_open && clearing.all(|tile| self.tile_index(tile) != spawn)
        })
    }

    fn paint(&mut self, patch: Patch, terrain: TerrainId) {
        let terrain = terrain.terrain();
        let terrains = &mut self.0.terrains;
        let known = terrains.iter().position(|known| *known == terrain);
        let number = known.unwrap_or(terrains.len());
        if known.is_none() {
            terrains.push(terrain);
        }
        for tile in patch.tiles() {
            if let Some(index) = self.tile_index(tile) {
                self.0.tiles[index] = number as u8;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::map::BUILT_IN;

    #[test]
    fn each_seed_has_a_ground_of_its_own_and_no_pond_cuts_any_of_it_off() {
        let ponds = [Patches {
            terrain: TerrainId::WATER,
            count: 60,
            radius: 3,
        }];
        for (name, text) in BUILT_IN {
            let map = Map::parse(text, name).unwrap().map;
            let varied = |seed| map.varied(&ponds, &mut ChaCha8Rng::seed_from_u64(seed));
            for seed in 0..20 {
                let ground = varied(seed);
                assert!(ground == varied(seed) && ground != varied(seed + 1));
                assert!(ground.is_ground(ground.spawn()));
                assert_eq!(ground.unreachable_ground(), None, "{name}, seed {seed}");
            }
        }
    }
}
