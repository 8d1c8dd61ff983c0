//! These tests read the files in `fixtures/maps`, each of which is the same pond in another form,
//! and those in `fixtures/drawn`, each of which draws walls or terrain in another way.

mod drawn;
mod folder;
mod formats;
mod grids;
mod mistakes;

use std::path::{Path, PathBuf};

use hordehall_shared::map::{Map, Tile};

use super::document::{read_bytes, read_text};
use super::*;

const POND: &str = "ggsw gsww gggs at 1, 2";

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("fixtures/maps")
        .join(name)
}

/// Describes a map by the initials of its terrains, row by row, and by its spawn point.
///
/// A wall is `#` and stone is `o`, as their initials are taken.
fn picture(map: &Map) -> String {
    let mut rows = Vec::new();
    for y in 0..map.height() as i32 {
        let mut row = String::new();
        for x in 0..map.width() as i32 {
            let terrain = map.terrain_index(Tile { x, y }).unwrap();
            row.push_str(match map.terrains()[terrain].name.as_str() {
                "wall" => "#",
                "stone" => "o",
                name => &name[..1],
            });
        }
        rows.push(row);
    }
    format!("{} at {}, {}", rows.join(" "), map.spawn().x, map.spawn().y)
}
