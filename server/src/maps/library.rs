//! The library holds the maps that a server offers beside those that are built into a game.

use std::sync::{Arc, Mutex};

use hordehall_shared::map::MapSource;
use hordehall_shared::protocol::Label;
use tokio::sync::watch;

use crate::sync::lock;

/// This is what a game makes of a map. That is slow, so it is done once, as the map comes in.
pub(crate) trait PreparedMap: Sized + Send + Sync + 'static {
    /// Prepares a map. The error is worded for the host.
    fn prepare(source: MapSource) -> Result<Self, String>;

    fn title(&self) -> &str;
}

pub(crate) struct LibraryMap<M> {
    pub label: Label,
    pub prepared: Arc<M>,
}

impl<M: PreparedMap> LibraryMap<M> {
    pub(super) fn prepare(source: MapSource) -> Result<Self, String> {
        let id = format!("map:{}", source.name);
        let prepared = M::prepare(source)?;
        Ok(Self {
            label: Label::new(id, prepared.title()),
            prepared: Arc::new(prepared),
        })
    }
}

// A derived `Clone` would ask for `M: Clone`.
impl<M> Clone for LibraryMap<M> {
    fn clone(&self) -> Self {
        Self {
            label: self.label.clone(),
            prepared: self.prepared.clone(),
        }
    }
}

pub(crate) struct MapLibrary<M> {
    contents: Mutex<Contents<M>>,
    changed: watch::Sender<()>,
}

struct Contents<M> {
    from_folder: Vec<LibraryMap<M>>,
    /// A window on this computer has added these.
    added: Vec<LibraryMap<M>>,
}

impl<M> Default for MapLibrary<M> {
    fn default() -> Self {
        let contents = Contents {
            from_folder: Vec::new(),
            added: Vec::new(),
        };
        Self {
            contents: Mutex::new(contents),
            changed: watch::Sender::default(),
        }
    }
}

impl<M: PreparedMap> MapLibrary<M> {
    /// Adds a map, in place of one from a file of the same name, and returns its id.
    pub(crate) fn add(&self, source: MapSource) -> Result<String, String> {
        let map = LibraryMap::prepare(source)?;
        let id = map.label.id.clone();

        let mut contents = lock(&self.contents);
        contents.added.retain(|older| older.label.id != id);
        contents.added.push(map);
        self.changed.send_replace(());
        Ok(id)
    }

    pub(super) fn set_folder(&self, maps: Vec<LibraryMap<M>>) {
        lock(&self.contents).from_folder = maps;
        self.changed.send_replace(());
    }

    pub(crate) fn changes(&self) -> watch::Receiver<()> {
        self.changed.subscribe()
    }

    /// Returns the map that [`Self::merged_with`] would have under this id.
    pub(crate) fn find(&self, id: &str, built_in: &[LibraryMap<M>]) -> Option<LibraryMap<M>> {
        let contents = lock(&self.contents);
        let mut maps = built_in
            .iter()
            .chain(&contents.from_folder)
            .chain(&contents.added);
        maps.rfind(|map| map.label.id == id).cloned()
    }

    /// Returns a game's own maps, then the folder's, then those that were added. Of two with the
    /// same id, the later takes the place of the earlier.
    pub(crate) fn merged_with(&self, built_in: &[LibraryMap<M>]) -> Vec<LibraryMap<M>> {
        let contents = lock(&self.contents);
        let mut merged: Vec<LibraryMap<M>> = Vec::new();
        for map in built_in
            .iter()
            .chain(&contents.from_folder)
            .chain(&contents.added)
        {
            let same_id = merged
                .iter_mut()
                .find(|earlier| earlier.label.id == map.label.id);
            match same_id {
                Some(earlier) => *earlier = map.clone(),
                None => merged.push(map.clone()),
            }
        }
        merged
    }
}
