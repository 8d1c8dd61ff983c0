//! Maps from outside: reading each format, and offering a folder of them to rooms.
//!
//! Every format is turned into our own as it is read, so nothing else knows of the others.

mod file;
mod folder;
mod legend;
mod library;
mod painter;
mod picture;
mod pyxel;
mod tiled;

pub use file::{MapFile, MapFileError};
pub(crate) use folder::MapFolder;
pub use legend::Legend;
pub(crate) use library::{LibraryMap, MapLibrary, PreparedMap};
pub use picture::png;

#[cfg(test)]
mod tests;
