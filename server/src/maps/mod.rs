//! This module reads maps from outside, in each of their formats, and offers a folder of them to
//! rooms.
//!
//! Every format is turned into our own as it is read, so nothing else knows of the others.
//! `tiled`, `ldtk` and `pyxel` each find layers, tilesets and objects, and give them to the
//! `painter`. `brushes` decides what each tile id means, and `remarks` words what was doubtful.

mod bare_grid;
mod brushes;
mod colours;
mod document;
mod error;
mod file;
mod folder;
mod layer;
mod ldtk;
mod legend;
mod library;
mod objects;
mod painter;
mod picture;
mod properties;
mod pyxel;
mod remarks;
mod shape;
mod spawn_names;
mod tile_pictures;
mod tiled;
mod tileset;
mod vocabulary;
mod words;

pub use error::MapFileError;
pub use file::{MapFile, is_in_our_format};
pub(crate) use folder::MapFolder;
pub use legend::Legend;
pub(crate) use library::{LibraryMap, MapLibrary, PreparedMap};
pub use picture::png;

#[cfg(test)]
mod tests;
