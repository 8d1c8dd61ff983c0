//! Map files on disk, and the maps that a room's owner can choose from.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use hordehall_shared::map::{Map, MapError, ParsedMap};
use hordehall_shared::protocol::{Label, Role};
use hordehall_shared::survivor::{Campaign, CampaignError, MapSource, Sources};
use hordehall_shared::text;

use crate::hall::lock;

/// Room for the largest map, typed with spaces and saved as UTF-16.
const MAX_FILE_BYTES: u64 = 24 << 20;

#[derive(Debug, thiserror::Error)]
pub enum MapFileError {
    #[error("{} cannot be read: {}.", .0.display(), .1)]
    Unreadable(PathBuf, io::Error),
    #[error("{} is too large to be a map.", .0.display())]
    TooLarge(PathBuf),
    #[error("{}, {}.", .0.display(), .1)]
    Broken(PathBuf, MapError),
}

/// A map file that has been read and checked.
pub struct MapFile {
    pub source: MapSource,
    pub map: Map,
    pub warnings: Vec<String>,
}

impl MapFile {
    pub fn read(path: &Path) -> Result<Self, MapFileError> {
        let mut bytes = Vec::new();
        std::fs::File::open(path)
            .and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes))
            .map_err(|error| MapFileError::Unreadable(path.into(), error))?;
        if bytes.len() as u64 > MAX_FILE_BYTES {
            return Err(MapFileError::TooLarge(path.into()));
        }
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let source = MapSource { name, text: text::decode(&bytes).into() };
        let ParsedMap { map, warnings } = Map::parse(&source.text, &source.name)
            .map_err(|error| MapFileError::Broken(path.into(), error))?;
        Ok(Self { source, map, warnings })
    }

    /// The `.map` files in a folder, in order of name.
    pub fn paths_in(folder: &Path) -> Result<Vec<PathBuf>, MapFileError> {
        let list =
            || std::fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>();
        let mut paths = list().map_err(|error| MapFileError::Unreadable(folder.into(), error))?;
        paths.retain(|path| path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("map")));
        paths.sort();
        Ok(paths)
    }
}

/// The built-in modes, then each added map as a match of one level.
pub struct MapLibrary {
    modes: Mutex<Vec<(Label, Arc<Campaign>)>>,
    /// All modes have the same.
    pub(crate) heroes: Vec<Role>,
    pub(crate) difficulties: Vec<Label>,
}

impl MapLibrary {
    pub fn built_in() -> Result<Self, CampaignError> {
        let modes: Vec<_> =
            Campaign::built_in_modes()?.into_iter().map(|(label, mode)| (label, Arc::new(mode))).collect();
        Ok(Self {
            heroes: modes[0].1.heroes(),
            difficulties: modes[0].1.difficulties(),
            modes: Mutex::new(modes),
        })
    }

    /// Adds a map, in place of one from a file of the same name, and returns its id.
    pub fn add(&self, map: MapSource) -> Result<String, CampaignError> {
        let id = format!("map:{}", map.name);
        let campaign = Campaign::new(Sources::one_level(map))?;
        let entry = (Label::new(&id, campaign.maps()[0].name()), Arc::new(campaign));
        let mut entries = lock(&self.modes);
        match entries.iter_mut().find(|(label, _)| label.id == id) {
            Some(same) => *same = entry,
            None => entries.push(entry),
        }
        Ok(id)
    }

    /// The first is the campaign.
    pub(crate) fn choices(&self) -> Vec<Label> {
        lock(&self.modes).iter().map(|(label, _)| label.clone()).collect()
    }

    pub(crate) fn get(&self, id: &str) -> Option<(Label, Arc<Campaign>)> {
        lock(&self.modes).iter().find(|(label, _)| label.id == id).cloned()
    }
}
