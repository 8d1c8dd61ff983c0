//! This module reads maps from outside, in each of their formats, and offers a folder of them to
//! rooms.
//!
//! Every format is turned into our own as it is read, so nothing else knows of the others.

mod document;
mod error;
mod file;
mod folder;
mod legend;
mod library;
mod painter;
mod picture;
mod pyxel;
mod tiled;
mod words;

pub use error::MapFileError;
pub use file::{MapFile, is_in_our_format};
pub(crate) use folder::MapFolder;
pub use legend::Legend;
pub(crate) use library::{LibraryMap, MapLibrary, PreparedMap};
pub use picture::png;

#[cfg(test)]
mod tests;
