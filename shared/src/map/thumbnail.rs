//! This module shrinks a map to a thumbnail, for those who choose among maps.

use super::{Layout, Map, Tile};

impl Map {
    /// Returns a copy of at most `side` tiles each way, in which each tile is the commonest terrain
    /// of its block.
    pub fn shrunk(&self, side: u32) -> Self {
        let block = self.width().max(self.height()).div_ceil(side.max(1));
        let width = self.width().div_ceil(block);
        let height = self.height().div_ceil(block);

        // Each block has a run of counts, one for each terrain.
        let terrain_count = self.terrains().len();
        let mut counts = vec![0_u32; (width * height) as usize * terrain_count];
        for (y, row) in (0..).zip(self.rows()) {
            for (x, &terrain) in (0..).zip(row) {
                let block_index = (y / block * width + x / block) as usize;
                counts[block_index * terrain_count + usize::from(terrain)] += 1;
            }
        }
        let mut tiles: Vec<u8> = counts.chunks(terrain_count).map(commonest).collect();

        // The spawn point keeps its own terrain, as every map must have it on ground.
        let spawn = Tile {
            x: self.spawn().x / block as i32,
            y: self.spawn().y / block as i32,
        };
        let spawn_terrain = self.terrain_index(self.spawn()).unwrap_or(0);
        tiles[(spawn.y * width as i32 + spawn.x) as usize] = spawn_terrain as u8;

        Self(Layout {
            name: self.name().into(),
            width,
            height,
            wraps: self.wraps(),
            spawn,
            terrains: self.terrains().to_vec(),
            tiles,
        })
    }
}

/// Returns the index of the highest count, and of equal ones the last.
fn commonest(counts: &[u32]) -> u8 {
    let terrain = (0..counts.len()).max_by_key(|&terrain| counts[terrain]);
    terrain.unwrap_or(0) as u8
}
