//! This module writes the map format of `docs/maps.md`.

use std::fmt;

use super::Map;
use super::terrain::{TERRAINS, Terrain, TerrainId};

/// Each of [`TERRAINS`] has one symbol.
const SYMBOLS: &[u8; TERRAINS.len()] = b".d:#m*a%^r+_/~!W";
/// A map from a later release may have a terrain that this one does not know.
const UNKNOWN_SYMBOL: char = '?';

impl fmt::Display for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let wrap = if self.wraps() { "yes" } else { "no" };
        let spawn = self.spawn();
        writeln!(f, "name = {}", self.name())?;
        writeln!(f, "wrap = {wrap}")?;
        writeln!(f, "spawn = {}, {}", spawn.x, spawn.y)?;

        let symbols: Vec<char> = self.terrains().iter().map(symbol_of).collect();
        writeln!(f, "\n[legend]")?;
        for (symbol, terrain) in symbols.iter().zip(self.terrains()) {
            writeln!(f, "{symbol} = {}", terrain.name)?;
        }

        writeln!(f, "\n[grid]")?;
        for row in self.rows() {
            let line: String = row
                .iter()
                .map(|&terrain| symbols[usize::from(terrain)])
                .collect();
            writeln!(f, "{line}")?;
        }
        Ok(())
    }
}

fn symbol_of(terrain: &Terrain) -> char {
    match TerrainId::named(&terrain.name) {
        Ok(id) => SYMBOLS[id.index()].into(),
        Err(_) => UNKNOWN_SYMBOL,
    }
}
