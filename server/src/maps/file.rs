//! One map file, in whichever format its first words show.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use hordehall_shared::map::{Map, MapError, Octile, ParsedMap};
use hordehall_shared::survivor::MapSource;
use hordehall_shared::text;

use super::painter::Painter;
use super::{Legend, pyxel, tiled};

/// Room for several layers of the largest map, in the wordiest encoding.
const MAX_FILE_BYTES: u64 = 256 << 20;

#[derive(Debug, thiserror::Error)]
pub enum MapFileError {
    #[error("{} cannot be read: {}.", .0.display(), .1)]
    Unreadable(PathBuf, io::Error),
    #[error("{} is too large: a map's file has at most {} MB.", .0.display(), MAX_FILE_BYTES >> 20)]
    TooLarge(PathBuf),
    #[error("{}, {}.", .0.display(), .1)]
    Broken(PathBuf, MapError),
    /// With no one place to blame.
    #[error("{}: {}.", .0.display(), .1)]
    Unplayable(PathBuf, String),
    #[error("{} is not a map: it is {}.", .0.display(), .1)]
    NoMap(PathBuf, &'static str),
}

/// A map file that has been read and checked.
pub struct MapFile {
    /// In our own format.
    pub source: MapSource,
    pub map: Map,
    pub warnings: Vec<String>,
}

/// Gives the text of a file. A map may name others: tilesets and templates.
pub(super) type Fetch<'a> = &'a dyn Fn(&Path) -> Result<String, MapFileError>;

/// A file's text with its name, so that a mistake can be told by the part that holds it.
#[derive(Clone, Copy)]
pub(super) struct Document<'a> {
    pub path: &'a Path,
    pub text: &'a str,
}

impl Document<'_> {
    /// `part` is a slice of the text.
    pub(super) fn wrong(self, part: &str, cause: impl Into<String>) -> MapFileError {
        MapFileError::Broken(self.path.into(), MapError::at(self.text, part, cause))
    }

    pub(super) fn beside(self, name: &str) -> PathBuf {
        // Tiled on Windows has been known to write its own separators.
        self.path
            .parent()
            .unwrap_or(Path::new(""))
            .join(name.replace('\\', "/"))
    }
}

impl MapFile {
    /// What `legend` leaves open is taken from a legend file beside the map.
    pub fn read(path: &Path, legend: Legend) -> Result<Self, MapFileError> {
        Self::read_through(path, legend, &read_text)
    }

    pub(super) fn read_through(
        path: &Path,
        legend: Legend,
        fetch: Fetch<'_>,
    ) -> Result<Self, MapFileError> {
        let text = fetch(path)?;
        let legend = match Legend::file_beside(path) {
            Some(file) => legend.or(Legend::parse(Document {
                path: &file,
                text: &fetch(&file)?,
            })?),
            None => legend,
        };
        Self::parse(path, &text, &legend, fetch)
    }

    /// Reads nothing but through `fetch`.
    pub fn parse(
        path: &Path,
        text: &str,
        legend: &Legend,
        fetch: &dyn Fn(&Path) -> Result<String, MapFileError>,
    ) -> Result<Self, MapFileError> {
        let document = Document { path, text };
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let broken = |error| MapFileError::Broken(path.into(), error);
        let mut painter = match text.trim_start().chars().next() {
            _ if text.contains('\0') => return Err(MapFileError::NoMap(path.into(), NOT_TEXT)),
            None => return Err(MapFileError::NoMap(path.into(), "empty")),
            Some('<') => tiled::read_tmx(document, legend, fetch)?,
            Some('{') => tiled::read_json(document, legend, fetch)?,
            _ if pyxel::recognises(text) => pyxel::read(document, legend)?,
            _ if Octile::recognises(text) => {
                Painter::on(Octile::parse(text).map_err(broken)?, legend)
            }
            _ => {
                let ParsedMap {
                    mut map,
                    mut warnings,
                } = Map::parse(text, &name).map_err(broken)?;
                if legend.names_tiles() {
                    warnings.push("the legend is not used, as this map has its own".into());
                }
                let wraps = legend.wraps.filter(|&wraps| wraps != map.wraps());
                wraps.inspect(|&wraps| map.set_wrapping(wraps));
                let text = if wraps.is_some() {
                    map.to_string().into()
                } else {
                    text.into()
                };
                return Ok(Self::checked(
                    MapSource {
                        name: name.into(),
                        text,
                    },
                    map,
                    warnings,
                ));
            }
        };
        let title = legend
            .name
            .clone()
            .or(painter.name.take())
            .unwrap_or(name.to_string());
        let ParsedMap { map, warnings } = painter
            .finish(&title, path)
            .map_err(|cause| MapFileError::Unplayable(path.into(), cause.into()))?;
        Ok(Self::checked(
            MapSource {
                name: name.into(),
                text: map.to_string().into(),
            },
            map,
            warnings,
        ))
    }

    fn checked(source: MapSource, map: Map, mut warnings: Vec<String>) -> Self {
        warnings.extend(map.unreachable_ground());
        Self {
            source,
            map,
            warnings,
        }
    }
}

const NOT_TEXT: &str = "not text; from Pyxel Edit, use File > Export tilemap, as plain text";

pub(super) fn read_text(path: &Path) -> Result<String, MapFileError> {
    let unreadable = |error| MapFileError::Unreadable(path.into(), error);
    let facts = std::fs::metadata(path).map_err(unreadable)?;
    // A pipe or a device might never end.
    if !facts.is_file() {
        return Err(unreadable(io::Error::other("it is not a file")));
    } else if facts.len() > MAX_FILE_BYTES {
        return Err(MapFileError::TooLarge(path.into()));
    }
    let mut bytes = Vec::new();
    std::fs::File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES).read_to_end(&mut bytes))
        .map_err(unreadable)?;
    Ok(text::decode(&bytes))
}
