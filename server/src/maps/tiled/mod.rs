//! This module reads Tiled's maps. `tmx` and `json` each find the same `contents`, which `paint`
//! then turns into terrain.

mod cells;
mod contents;
mod json;
mod json_object;
mod loader;
mod paint;
mod tileset;
mod tmx;
mod xml;

pub(super) use cells::without_flips;
pub(super) use json::read as read_json;
pub(super) use tmx::read as read_tmx;

/// Groups and elements are read by recursion, so their depth is limited.
const MAX_NESTING: usize = 40;
