//! The folder of a server's own maps, looked at every second.
//!
//! Looking, unlike the system's notices of change, also works on network shares and in containers.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use tokio_util::sync::CancellationToken;

use super::file::{MapFileError, read_text};
use super::library::{LibraryMap, MapLibrary, PreparedMap};
use super::{Legend, MapFile, pyxel};

const INTERVAL: Duration = Duration::from_secs(1);
/// A file with one of these endings is meant as a map, so whatever is wrong with it is reported.
const OF_MAPS: [&str; 3] = ["map", "tmx", "tmj"];
/// And these may be anything, such as notes or a tileset.
const OF_ANYTHING: [&str; 4] = ["txt", "json", "xml", "csv"];
/// Their thumbnails go to each client in one message.
const MOST_MAPS: usize = 500;

type Stamp = Option<(SystemTime, u64)>;

pub(crate) struct MapFolder<M> {
    path: PathBuf,
    known: BTreeMap<PathBuf, Known<M>>,
}

struct Known<M> {
    /// Every file that went into it, or would have, as it was just before it was read.
    sources: Vec<(PathBuf, Stamp)>,
    legend: Option<PathBuf>,
    /// As it was when it could last be played, so that a slip in an edit takes it from no room.
    map: Option<LibraryMap<M>>,
}

fn stamp(path: &Path) -> Stamp {
    let facts = std::fs::metadata(path).ok()?;
    Some((facts.modified().ok()?, facts.len()))
}

fn ends_in(path: &Path, endings: &[&str]) -> bool {
    path.extension().is_some_and(|own| {
        endings
            .iter()
            .any(|ending| own.eq_ignore_ascii_case(ending))
    })
}

impl<M: PreparedMap> MapFolder<M> {
    /// It need not exist yet.
    pub(crate) fn new(path: PathBuf) -> Self {
        Self {
            path,
            known: BTreeMap::new(),
        }
    }

    pub(crate) async fn watch(mut self, library: Arc<MapLibrary<M>>, stopping: CancellationToken) {
        while tokio::time::timeout(INTERVAL, stopping.cancelled())
            .await
            .is_err()
        {
            tokio::task::block_in_place(|| self.scan(&library));
        }
    }

    pub(crate) fn scan(&mut self, library: &MapLibrary<M>) {
        let files: Vec<PathBuf> = std::fs::read_dir(&self.path)
            .into_iter()
            .flatten()
            .flatten()
            .map(|file| file.path())
            .collect();
        let (legends, mut maps): (Vec<_>, Vec<_>) = files.into_iter().partition(|file| {
            file.to_string_lossy()
                .to_lowercase()
                .trim_end_matches(".txt")
                .ends_with(".legend")
        });
        let is_hidden = |file: &Path| {
            file.file_name()
                .is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
        };
        maps.retain(|file| {
            (ends_in(file, &OF_MAPS) || ends_in(file, &OF_ANYTHING))
                && !is_hidden(file)
                && file.is_file()
        });

        let mut before = std::mem::take(&mut self.known);
        let mut has_changed = false;
        for path in maps {
            let mut known = before.remove(&path).unwrap_or_else(Known::new);
            let legend = Legend::file_among(&path, &legends).cloned();
            if known.sources.is_empty()
                || known.legend != legend
                || known
                    .sources
                    .iter()
                    .any(|(file, then)| stamp(file) != *then)
            {
                known.legend = legend;
                has_changed |= known.read(&path);
            }
            self.known.insert(path, known);
        }
        if has_changed || before.values().any(|gone| gone.map.is_some()) {
            library.set_folder(self.maps());
        }
    }

    /// Files that differ only in their endings are told apart by those.
    fn maps(&self) -> Vec<LibraryMap<M>> {
        let mut maps: Vec<LibraryMap<M>> = Vec::new();
        for (path, mut map) in self
            .known
            .iter()
            .filter_map(|(path, known)| Some((path, known.map.clone()?)))
        {
            let label = &mut map.label;
            let ending = path.extension().unwrap_or_default().to_string_lossy();
            if maps.iter().any(|earlier| earlier.label.id == label.id) {
                label.id = format!("{}.{ending}", label.id);
                label.text = format!("{} ({ending})", label.text);
            }
            maps.push(map);
        }
        if maps.len() > MOST_MAPS {
            tracing::warn!(
                "{} has more than {MOST_MAPS} maps, and the rest are left out.",
                self.path.display()
            );
        }
        maps.truncate(MOST_MAPS);
        maps
    }
}

impl<M: PreparedMap> Known<M> {
    fn new() -> Self {
        Self {
            sources: Vec::new(),
            legend: None,
            map: None,
        }
    }

    /// Returns whether there is a new version to play.
    fn read(&mut self, path: &Path) -> bool {
        let sources = RefCell::new(Vec::new());
        let seems_a_map = RefCell::new(ends_in(path, &OF_MAPS));
        let fetch = |file: &Path| {
            sources.borrow_mut().push((file.into(), stamp(file)));
            let text = read_text(file)?;
            *seems_a_map.borrow_mut() |= file == path && resembles_a_map(&text);
            Ok(text)
        };
        // A fault in reading one file must not end the watch over the others.
        let read =
            std::panic::AssertUnwindSafe(|| MapFile::read_through(path, Legend::default(), &fetch));
        let unplayable = |cause: String| MapFileError::Unplayable(path.into(), cause);
        let outcome = std::panic::catch_unwind(read)
            .unwrap_or_else(|_| Err(unplayable("reading it failed".into())));
        let outcome = outcome.and_then(|file| {
            for warning in &file.warnings {
                tracing::warn!("{}: {warning}.", path.display());
            }
            LibraryMap::prepare(file.source).map_err(unplayable)
        });
        self.sources = sources.take();
        match outcome {
            Ok(map) => {
                tracing::info!(map = map.label.id, "on offer");
                self.map = Some(map);
                return true;
            }
            Err(MapFileError::NoMap(..)) if !ends_in(path, &OF_MAPS) => {}
            Err(_) if !seems_a_map.take() => {}
            Err(error) if self.map.is_some() => {
                tracing::warn!("{error} Its last sound version stays on offer.");
            }
            Err(error) => tracing::warn!("{error} This map is left out."),
        }
        false
    }
}

fn resembles_a_map(text: &str) -> bool {
    text.trim_start().starts_with(['<', '{'])
        || pyxel::recognises(text)
        || text
            .lines()
            .any(|line| line.trim().eq_ignore_ascii_case("[grid]"))
}
