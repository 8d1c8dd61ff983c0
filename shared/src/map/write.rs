//! Writes the map format of `docs/maps.md`.

use std::fmt::{self, Write};

use super::{Map, TERRAINS, TerrainId};

/// One for each of [`TERRAINS`].
const SYMBOLS: &[u8; TERRAINS.len()] = b".d:#m*a%^r+_/~!";

impl fmt::Display for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let wrap = if self.0.wraps { "yes" } else { "no" };
        let spawn = self.0.spawn;
        writeln!(
            f,
            "name = {}\nwrap = {wrap}\nspawn = {}, {}\n\n[legend]",
            self.0.name, spawn.x, spawn.y
        )?;
        let symbol =
            |name: &str| TerrainId::named(name).map_or('?', |id| SYMBOLS[id.index()].into());
        let symbols: Vec<char> = self
            .0
            .terrains
            .iter()
            .map(|terrain| symbol(&terrain.name))
            .collect();
        for (symbol, terrain) in symbols.iter().zip(&self.0.terrains) {
            writeln!(f, "{symbol} = {}", terrain.name)?;
        }
        writeln!(f, "\n[grid]")?;
        for row in self.0.tiles.chunks(self.0.width as usize) {
            f.write_str(
                &row.iter()
                    .map(|&tile| symbols[usize::from(tile)])
                    .collect::<String>(),
            )?;
            f.write_char('\n')?;
        }
        Ok(())
    }
}
