//! Reading a map, in any format, gives either a map with warnings or an error with its place.

use super::Map;
use crate::text;

#[derive(Debug)]
pub struct ParsedMap {
    pub map: Map,
    /// These say what was mended in order to make the map playable.
    pub warnings: Vec<String>,
}

/// This describes a mistake in a map's file. Lines and columns count from 1.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {cause}")]
pub struct MapError {
    pub line: usize,
    pub column: usize,
    pub cause: String,
}

impl MapError {
    /// Points at the start of `part`, which is a slice of `text`.
    pub fn at(text: &str, part: &str, cause: impl Into<String>) -> Self {
        let offset = part.as_ptr().addr().wrapping_sub(text.as_ptr().addr());
        let (line, column) = text::place(text, offset);
        Self {
            line,
            column,
            cause: cause.into(),
        }
    }
}
