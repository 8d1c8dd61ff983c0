//! Where heroes can stand and walk: the place to begin, and the ground that is cut off from it.

use super::{Map, Tile};
use crate::text::count;

impl Map {
    fn tile_at(&self, index: usize) -> Tile {
        Tile {
            x: (index % self.0.width as usize) as i32,
            y: (index / self.0.width as usize) as i32,
        }
    }

    fn index_of(&self, tile: Tile) -> usize {
        let width = self.0.width as i32;
        let height = self.0.height as i32;
        (tile.y.rem_euclid(height) * width + tile.x.rem_euclid(width)) as usize
    }

    /// By tile.
    fn ground(&self) -> Vec<bool> {
        self.0
            .tiles
            .iter()
            .map(|&tile| !self.0.terrains[usize::from(tile)].stops_heroes())
            .collect()
    }

    /// Of the tiles that are `wanted`, also across the edges of a map that wraps.
    fn nearest(&self, from: Tile, wanted: impl Iterator<Item = bool>) -> Option<Tile> {
        let apart = |a: i32, b: i32, side: u32| {
            let straight = a.abs_diff(b);
            if self.0.wraps {
                straight.min(side - straight)
            } else {
                straight
            }
            .pow(2)
        };
        let tiles = wanted
            .enumerate()
            .filter(|&(_, wanted)| wanted)
            .map(|(index, _)| self.tile_at(index));
        tiles.min_by_key(|tile| {
            apart(tile.x, from.x, self.0.width) + apart(tile.y, from.y, self.0.height)
        })
    }

    /// Takes all that can be walked to from `start` out of `open`, and returns how much that was.
    fn flood(&self, open: &mut [bool], start: usize) -> usize {
        let mut edge = std::collections::VecDeque::from_iter(
            std::mem::take(&mut open[start]).then_some(start),
        );
        let mut reached = 0;
        while let Some(Tile { x, y }) = edge.pop_front().map(|index| self.tile_at(index)) {
            reached += 1;
            for (x, y) in [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)] {
                let is_inside = (x as u32) < self.0.width && (y as u32) < self.0.height;
                let index = self.index_of(Tile { x, y });
                if (is_inside || self.0.wraps) && std::mem::take(&mut open[index]) {
                    edge.push_back(index);
                }
            }
        }
        reached
    }

    /// Moves the spawn point to the nearest ground, and says so if it had to. `None` if there is none.
    pub(super) fn settle_spawn(&mut self) -> Option<Option<String>> {
        let spawn = self.0.spawn;
        if self.is_ground(spawn) {
            return Some(None);
        }
        let ground @ Tile { x, y } = self.nearest(spawn, self.ground().into_iter())?;
        let terrain = &self.0.terrains[self.terrain_index(spawn)?].name;
        let news = format!("the spawn point is in {terrain}, so heroes start at {x}, {y}");
        self.0.spawn = ground;
        Some(Some(news))
    }

    /// On the largest piece of ground, as near to the middle as can be.
    pub(super) fn natural_spawn(&self) -> Option<Tile> {
        let ground = self.ground();
        let mut open = self.ground();
        let (_, start) = (0..ground.len())
            .map(|index| (self.flood(&mut open, index), index))
            .max()?;
        open.clone_from(&ground);
        self.flood(&mut open, start);
        let middle = Tile {
            x: self.0.width as i32 / 2,
            y: self.0.height as i32 / 2,
        };
        self.nearest(
            middle,
            ground
                .iter()
                .zip(open)
                .map(|(&ground, open)| ground && !open),
        )
    }

    /// A warning, if there is ground that no hero can walk to.
    pub fn unreachable_ground(&self) -> Option<String> {
        let mut open = self.ground();
        let reached = self.flood(&mut open, self.index_of(self.0.spawn));
        let Tile { x, y } = self.tile_at(open.iter().position(|&open| open)?);
        let cut_off = count(open.iter().filter(|&&open| open).count(), "tile");
        Some(format!(
            "{cut_off} of ground cannot be reached from the spawn point, as at {x}, {y}; {reached} can"
        ))
    }
}
