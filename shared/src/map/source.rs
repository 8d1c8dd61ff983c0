//! A map is kept and passed on as its text, whose format is stable.

use std::sync::Arc;

/// These are the files of `maps/`: each one's name without its ending, and its text.
pub const BUILT_IN: [(&str, &str); 8] = [
    ("meadow", include_str!("../../../maps/meadow.map")),
    ("keep", include_str!("../../../maps/keep.map")),
    ("marsh", include_str!("../../../maps/marsh.map")),
    ("glacier", include_str!("../../../maps/glacier.map")),
    ("cinder", include_str!("../../../maps/cinder.map")),
    ("dunes", include_str!("../../../maps/dunes.map")),
    ("isles", include_str!("../../../maps/isles.map")),
    ("arena", include_str!("../../../maps/arena.map")),
];

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct MapSource {
    /// The map has this name unless its text gives one.
    pub name: String,
    pub text: Arc<str>,
}

impl MapSource {
    pub(crate) fn built_in(wanted: &str) -> Option<Self> {
        let (name, text) = BUILT_IN.into_iter().find(|(name, _)| *name == wanted)?;
        Some(Self {
            name: name.into(),
            text: text.into(),
        })
    }
}
