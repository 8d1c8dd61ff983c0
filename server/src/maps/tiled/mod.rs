//! This module reads Tiled's maps. A `node` hides whether a file is XML or JSON, so that both are
//! read by the same code: `map` finds the `contents`, which `paint` then turns into terrain.

mod cells;
mod contents;
mod json_object;
mod library;
mod map;
mod node;
mod object;
mod outline;
mod paint;
mod terrain_sets;
mod tileset;
mod xml;

pub(super) use cells::without_flips;
pub(super) use map::read;

/// Groups and elements are read by recursion, so their depth is limited.
const MAX_NESTING: usize = 40;
