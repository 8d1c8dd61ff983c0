//! This module keeps the library in step with the folder of a server's own maps, by looking at it
//! every second.
//!
//! Looking, unlike the system's notices of change, also works on network shares and in containers.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use hordehall_shared::text;
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;

use super::document::{Fetch, list_folder, read_bytes};
use super::error::MapFileError;
use super::file::{MapFile, has_grid_heading};
use super::legend::{Legend, LegendFiles, is_legend};
use super::library::{LibraryMap, MapLibrary, PreparedMap};
use super::pyxel;

const SCAN_PERIOD: Duration = Duration::from_secs(1);
/// A scan begins no file after this long, so a large folder holds up neither a start nor a stop.
const READING_TIME: Duration = Duration::from_secs(2);
/// A file with one of these extensions is meant as a map, so whatever is wrong with it is reported.
const MAP_EXTENSIONS: [&str; 4] = ["map", "tmx", "tmj", "ldtk"];
/// A file with one of these may be a map or anything else, such as notes or a tileset.
const GENERAL_EXTENSIONS: [&str; 4] = ["txt", "json", "xml", "csv"];
/// There is a limit because all the maps' thumbnails go to each client in one message.
const MAX_MAPS: usize = 500;

pub(crate) struct MapFolder<M> {
    path: PathBuf,
    files: BTreeMap<PathBuf, WatchedFile<M>>,
    was_overfull: bool,
}

impl<M: PreparedMap> MapFolder<M> {
    /// The folder need not exist yet.
    pub(crate) fn new(path: PathBuf) -> Self {
        Self {
            path,
            files: BTreeMap::new(),
            was_overfull: false,
        }
    }

    pub(crate) async fn watch(mut self, library: Arc<MapLibrary<M>>, stopping: CancellationToken) {
        while timeout(SCAN_PERIOD, stopping.cancelled()).await.is_err() {
            tokio::task::block_in_place(|| self.scan(&library));
        }
    }

    /// Reads files that are new or have changed, and tells the library if its maps differ.
    pub(crate) fn scan(&mut self, library: &MapLibrary<M>) {
        let deadline = Instant::now() + READING_TIME;
        self.scan_while(library, || Instant::now() < deadline);
    }

    /// Does the same, and leaves for a later scan what it meets after `has_time` has said no.
    pub(super) fn scan_while(&mut self, library: &MapLibrary<M>, has_time: impl Fn() -> bool) {
        let mut paths = list_folder(&self.path);
        paths.sort();
        let legends = LegendFiles::among(&paths);
        let mut candidates = paths
            .into_iter()
            .filter(|path| !is_legend(path) && may_be_map(path));

        let mut earlier_files = std::mem::take(&mut self.files);
        let mut has_new_map = false;
        let mut map_count = 0;
        while map_count < MAX_MAPS
            && let Some(path) = candidates.next()
        {
            let legend = legends.of(&path).cloned();
            let file = match earlier_files.remove(&path) {
                Some(file) if file.is_current(legend.as_deref()) || !has_time() => file,
                None if !has_time() => continue,
                outdated => {
                    let last_sound_map = outdated.and_then(|file| file.map);
                    let mut file = WatchedFile::read(&path, legend, last_sound_map.is_some());
                    match file.map {
                        Some(_) => has_new_map = true,
                        None => file.map = last_sound_map,
                    }
                    file
                }
            };
            map_count += usize::from(file.map.is_some());
            self.files.insert(path, file);
        }

        let is_overfull = candidates.next().is_some();
        if is_overfull && !self.was_overfull {
            let folder = self.path.display();
            tracing::warn!("{folder} has more than {MAX_MAPS} maps, and the rest are left out.");
        }
        self.was_overfull = is_overfull;

        let has_lost_map = earlier_files.values().any(|gone| gone.map.is_some());
        if has_new_map || has_lost_map {
            library.set_folder(self.maps());
        }
    }

    /// Lists the maps. Files that differ only in their extensions are told apart by those.
    fn maps(&self) -> Vec<LibraryMap<M>> {
        let mut maps: Vec<LibraryMap<M>> = Vec::new();
        for (path, file) in &self.files {
            let Some(mut map) = file.map.clone() else {
                continue;
            };
            let label = &mut map.label;
            if maps.iter().any(|earlier| earlier.label.id == label.id) {
                let extension = path.extension().unwrap_or_default().to_string_lossy();
                label.id = format!("{}.{extension}", label.id);
                label.text = format!("{} ({extension})", label.text);
            }
            maps.push(map);
        }
        maps
    }
}

struct WatchedFile<M> {
    /// These are all the files that went into the map, or would have.
    dependencies: Vec<Dependency>,
    legend: Option<PathBuf>,
    /// This is the last version that could be played, so that a slip in an edit takes it from no
    /// room.
    map: Option<LibraryMap<M>>,
}

impl<M: PreparedMap> WatchedFile<M> {
    /// Reads the file, and logs how that went.
    fn read(path: &Path, legend: Option<PathBuf>, has_sound_version: bool) -> Self {
        let dependencies = RefCell::new(Vec::new());
        let text_resembles_map = Cell::new(false);
        let fetch = |file: &Path| {
            dependencies.borrow_mut().push(Dependency::on(file));
            let bytes = read_bytes(file)?;
            if file == path && resembles_map(&text::decode(&bytes)) {
                text_resembles_map.set(true);
            }
            Ok(bytes)
        };
        let outcome = load(path, &fetch);

        match &outcome {
            Ok(map) => tracing::info!(map = map.label.id, "on offer"),
            Err(error) if !is_meant_as_map(path, text_resembles_map.get(), error) => {}
            Err(error) if has_sound_version => {
                tracing::warn!("{error} Its last sound version stays on offer.");
            }
            Err(error) => tracing::warn!("{error} This map is left out."),
        }
        Self {
            dependencies: dependencies.into_inner(),
            legend,
            map: outcome.ok(),
        }
    }

    fn is_current(&self, legend: Option<&Path>) -> bool {
        self.legend.as_deref() == legend && self.dependencies.iter().all(Dependency::is_unchanged)
    }
}

fn load<M: PreparedMap>(path: &Path, fetch: Fetch<'_>) -> Result<LibraryMap<M>, MapFileError> {
    let unplayable = |cause: String| MapFileError::Unplayable(path.into(), cause);
    // A fault in reading one file must not end the watch over the others.
    let read = AssertUnwindSafe(|| MapFile::read_through(path, Legend::default(), fetch));
    let file = match catch_unwind(read) {
        Ok(outcome) => outcome?,
        Err(_panic) => return Err(unplayable("reading it failed".into())),
    };

    for warning in &file.warnings {
        tracing::warn!("{}: {warning}.", path.display());
    }
    LibraryMap::prepare(file.source).map_err(unplayable)
}

struct Dependency {
    path: PathBuf,
    /// This is taken just before the file is read. It is `None` for a file that is not there.
    stamp: Option<Stamp>,
}

impl Dependency {
    fn on(path: &Path) -> Self {
        Self {
            path: path.into(),
            stamp: Stamp::of(path),
        }
    }

    fn is_unchanged(&self) -> bool {
        Stamp::of(&self.path) == self.stamp
    }
}

#[derive(PartialEq)]
struct Stamp {
    modified: SystemTime,
    bytes: u64,
}

impl Stamp {
    fn of(path: &Path) -> Option<Self> {
        let metadata = std::fs::metadata(path).ok()?;
        Some(Self {
            modified: metadata.modified().ok()?,
            bytes: metadata.len(),
        })
    }
}

fn may_be_map(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default();
    let is_hidden = name.as_encoded_bytes().starts_with(b".");
    let has_known_extension =
        has_extension(path, &MAP_EXTENSIONS) || has_extension(path, &GENERAL_EXTENSIONS);
    has_known_extension && !is_hidden && path.is_file()
}

/// Decides whether a file that could not be read is worth a warning.
fn is_meant_as_map(path: &Path, text_resembles_map: bool, error: &MapFileError) -> bool {
    if has_extension(path, &MAP_EXTENSIONS) || matches!(error, MapFileError::BareGrid { .. }) {
        return true;
    }
    text_resembles_map && !matches!(error, MapFileError::NoMap(..))
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    let own = path.extension().unwrap_or_default();
    extensions
        .iter()
        .any(|extension| own.eq_ignore_ascii_case(extension))
}

fn resembles_map(text: &str) -> bool {
    text.trim_start().starts_with(['<', '{']) || pyxel::recognises(text) || has_grid_heading(text)
}
