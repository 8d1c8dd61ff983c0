//! This module reads one map file, in whichever format its first words show.

use std::path::Path;

use hordehall_shared::map::{Map, MapSource, Octile, ParsedMap};

use super::bare_grid::BareGrid;
use super::document::{Document, Fetch, fetch_text, read_bytes};
use super::error::MapFileError;
use super::legend::Legend;
use super::painter::Painter;
use super::{ldtk, pyxel, tiled};

const NOT_TEXT: &str = "not text; from Pyxel Edit, use File > Export tilemap, as plain text";

/// This is a map file that has been read and checked.
pub struct MapFile {
    /// The source is in our own format, whatever the file's was.
    pub source: MapSource,
    pub map: Map,
    pub warnings: Vec<String>,
    /// These lines of a legend say which terrains were guessed, if any were.
    pub guessed_legend: Option<String>,
}

enum Format {
    Tiled,
    Ldtk,
    Pyxel,
    MovingAi,
    Ours,
}

impl Format {
    fn of(document: Document<'_>) -> Result<Self, MapFileError> {
        let text = document.text;
        if text.contains('\0') {
            return Err(document.no_map(NOT_TEXT));
        }
        match text.trim_start().chars().next() {
            None => Err(document.no_map("empty")),
            Some('{') if ldtk::recognises(text) => Ok(Self::Ldtk),
            Some('<' | '{') => Ok(Self::Tiled),
            Some(_) if has_grid_heading(text) => Ok(Self::Ours),
            Some(_) if let Some(grid) = BareGrid::recognise(text) => Err(MapFileError::BareGrid {
                path: document.path.into(),
                advice: grid.advice(),
            }),
            Some(_) if Octile::recognises(text) => Ok(Self::MovingAi),
            Some(_) if pyxel::recognises(text) => Ok(Self::Pyxel),
            Some(_) => Ok(Self::Ours),
        }
    }
}

impl MapFile {
    /// Reads a map. What `legend` leaves open is taken from a legend file beside it.
    pub fn read(path: &Path, legend: Legend) -> Result<Self, MapFileError> {
        Self::read_through(path, legend, &read_bytes)
    }

    pub(super) fn read_through(
        path: &Path,
        mut legend: Legend,
        fetch: Fetch<'_>,
    ) -> Result<Self, MapFileError> {
        let text = fetch_text(fetch, path)?;
        if let Some(legend_path) = Legend::file_beside(path) {
            let legend_text = fetch_text(fetch, &legend_path)?;
            let from_file = Legend::parse(Document::new(&legend_path, &legend_text))?;
            legend = legend.or(from_file);
        }
        Self::parse(path, &text, &legend, fetch)
    }

    /// Parses a map's text. It reads no other file except through `fetch`.
    pub fn parse(
        path: &Path,
        text: &str,
        legend: &Legend,
        fetch: &dyn Fn(&Path) -> Result<Vec<u8>, MapFileError>,
    ) -> Result<Self, MapFileError> {
        let document = Document::new(path, text);
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let painter = match Format::of(document)? {
            Format::Ours => return Self::parse_ours(document, &name, legend),
            Format::Tiled => tiled::read(document, legend, fetch)?,
            Format::Ldtk => ldtk::read(document, legend, fetch)?,
            Format::Pyxel => pyxel::read(document, legend, fetch)?,
            Format::MovingAi => {
                let sketch = Octile::parse(text).map_err(|error| document.broken(error))?;
                Painter::on(sketch, legend, fetch)
            }
        };

        let painting = painter
            .finish(&name)
            .map_err(|cause| document.unplayable(cause))?;
        let converted_text = painting.parsed.map.to_string();
        Ok(Self {
            guessed_legend: painting.guessed_legend,
            ..Self::checked(&name, &converted_text, painting.parsed)
        })
    }

    /// Keeps the text as its author wrote it, unless the legend changes whether the map wraps.
    fn parse_ours(
        document: Document<'_>,
        name: &str,
        legend: &Legend,
    ) -> Result<Self, MapFileError> {
        let mut parsed = Map::parse(document.text, name).map_err(|error| document.broken(error))?;
        if legend.names_tiles() {
            let warning = "the legend is not used, as this map has its own";
            parsed.warnings.push(warning.into());
        }

        if let Some(wraps) = legend.wraps
            && wraps != parsed.map.wraps()
        {
            parsed.map.set_wrapping(wraps);
            let changed_text = parsed.map.to_string();
            return Ok(Self::checked(name, &changed_text, parsed));
        }
        Ok(Self::checked(name, document.text, parsed))
    }

    fn checked(name: &str, text: &str, parsed: ParsedMap) -> Self {
        let ParsedMap { map, mut warnings } = parsed;
        if let Some(warning) = map.unreachable_ground() {
            warnings.push(warning);
        }
        let source = MapSource {
            name: name.into(),
            text: text.into(),
        };
        Self {
            source,
            map,
            warnings,
            guessed_legend: None,
        }
    }
}

/// Returns whether a file is meant as a map in our own format, even one with mistakes.
pub fn is_in_our_format(bytes: &[u8]) -> bool {
    let text = hordehall_shared::text::decode(bytes);
    // A database can hold such a line too, but no text has a zero in it.
    !text.contains('\0') && has_grid_heading(&text)
}

pub(super) fn has_grid_heading(text: &str) -> bool {
    text.lines()
        .any(|line| line.trim().eq_ignore_ascii_case("[grid]"))
}
