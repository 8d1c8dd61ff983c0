//! This module works out where heroes can stand and walk: the place to begin, and the ground that
//! is cut off from it.

use std::collections::VecDeque;

use super::{Map, Tile};
use crate::text::count;

const NO_GROUND: &str = "the map is all water, lava or wall, so there is no ground to spawn on";

impl Map {
    fn tile_at(&self, index: usize) -> Tile {
        let width = self.width() as usize;
        Tile {
            x: (index % width) as i32,
            y: (index / width) as i32,
        }
    }

    /// Returns for each tile, row after row, whether a hero can stand on it.
    fn ground_mask(&self) -> Vec<bool> {
        let is_ground = |&terrain: &u8| !self.terrains()[usize::from(terrain)].stops_heroes();
        self.0.tiles.iter().map(is_ground).collect()
    }

    /// On a map that wraps, this also measures across the edges.
    fn squared_distance(&self, from: Tile, to: Tile) -> u32 {
        let mut dx = from.x.abs_diff(to.x);
        let mut dy = from.y.abs_diff(to.y);
        if self.wraps() {
            dx = dx.min(self.width() - dx);
            dy = dy.min(self.height() - dy);
        }
        dx * dx + dy * dy
    }

    /// Returns the nearest tile whose index is `wanted`, and of equally near ones the first.
    fn nearest_tile(&self, from: Tile, wanted: impl Fn(usize) -> bool) -> Option<Tile> {
        (0..self.0.tiles.len())
            .filter(|&index| wanted(index))
            .map(|index| self.tile_at(index))
            .min_by_key(|&tile| self.squared_distance(from, tile))
    }

    /// Takes all that can be walked to from `start` out of `unvisited`, and returns how many tiles
    /// that was.
    fn flood_fill(&self, unvisited: &mut [bool], start: usize) -> usize {
        if !unvisited[start] {
            return 0;
        }
        unvisited[start] = false;

        let mut frontier = VecDeque::from([start]);
        let mut reached = 0;
        while let Some(index) = frontier.pop_front() {
            reached += 1;
            let Tile { x, y } = self.tile_at(index);
            for (x, y) in [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)] {
                if let Some(neighbour) = self.tile_index(Tile { x, y })
                    && unvisited[neighbour]
                {
                    unvisited[neighbour] = false;
                    frontier.push_back(neighbour);
                }
            }
        }
        reached
    }

    /// Moves the spawn point to the nearest ground, and returns a warning if it had to.
    pub(super) fn move_spawn_to_ground(&mut self) -> Result<Option<String>, &'static str> {
        let spawn = self.spawn();
        if self.is_ground(spawn) {
            return Ok(None);
        }

        let ground = self.ground_mask();
        self.0.spawn = self
            .nearest_tile(spawn, |index| ground[index])
            .ok_or(NO_GROUND)?;

        let terrain = &self.terrain_at(spawn).ok_or(NO_GROUND)?.name;
        let Tile { x, y } = self.spawn();
        Ok(Some(format!(
            "the spawn point is in {terrain}, so heroes start at {x}, {y}"
        )))
    }

    /// Finds a spawn point on the largest piece of ground, as near to the middle as can be.
    pub(super) fn default_spawn(&self) -> Result<Tile, &'static str> {
        let ground = self.ground_mask();

        let mut unvisited = ground.clone();
        let mut largest_size = 0;
        let mut largest_start = 0;
        for start in 0..ground.len() {
            let size = self.flood_fill(&mut unvisited, start);
            if size >= largest_size {
                largest_size = size;
                largest_start = start;
            }
        }

        let mut other_ground = ground.clone();
        self.flood_fill(&mut other_ground, largest_start);
        let is_on_largest = |index: usize| ground[index] && !other_ground[index];
        let middle = Tile {
            x: self.width() as i32 / 2,
            y: self.height() as i32 / 2,
        };
        self.nearest_tile(middle, is_on_largest).ok_or(NO_GROUND)
    }

    /// Returns a warning, if there is ground that no hero can walk to.
    pub fn unreachable_ground(&self) -> Option<String> {
        let mut unvisited = self.ground_mask();
        let reached = self.flood_fill(&mut unvisited, self.tile_index(self.spawn())?);

        let example = unvisited.iter().position(|&is_cut_off| is_cut_off)?;
        let Tile { x, y } = self.tile_at(example);
        let cut_off = unvisited.iter().filter(|&&is_cut_off| is_cut_off).count();
        let cut_off = count(cut_off, "tile");
        Some(format!(
            "{cut_off} of ground cannot be reached from the spawn point, as at {x}, {y}; {reached} can"
        ))
    }

    /// Returns the ground in the smallest square round `from` that has any, at most `reach` tiles
    /// away.
    pub(crate) fn nearest_ground(&self, from: Tile, reach: u32) -> Option<Tile> {
        (0..=reach as i32).find_map(|radius| self.nearest_ground_in_ring(from, radius))
    }

    /// Of equally near tiles, this returns the leftmost and then the topmost.
    fn nearest_ground_in_ring(&self, centre: Tile, radius: i32) -> Option<Tile> {
        let ring = (-radius..=radius).flat_map(|along| {
            [
                (along, -radius),
                (along, radius),
                (-radius, along),
                (radius, along),
            ]
        });
        let tile_at = |(dx, dy)| Tile {
            x: centre.x + dx,
            y: centre.y + dy,
        };
        let nearest = ring
            .filter(|&offset| self.is_ground(tile_at(offset)))
            .min_by_key(|&(dx, dy)| (dx * dx + dy * dy, dx, dy))?;
        Some(tile_at(nearest))
    }
}
