//! This module reads a level of an LDtk project. `project` finds the level, `tilesets` gives its
//! values and tiles their ids, and `paint` turns it into terrain.

mod paint;
mod project;
mod tilesets;

pub(super) use paint::read;

/// A level that is kept in a file of its own is recognised too, so that its reader can be told.
pub(super) fn recognises(text: &str) -> bool {
    text.contains("\"jsonVersion\"") || text.contains("\"layerInstances\"")
}
