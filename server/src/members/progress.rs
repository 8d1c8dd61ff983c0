//! A member carries their progress with them, so that a room can read it without the store.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use hordehall_shared::games::{Counts, GameKind};

use crate::sync::lock;

/// All copies of one member share this.
#[derive(Clone, Default)]
pub(crate) struct MemberProgress(Arc<Mutex<BTreeMap<String, Counts>>>);

impl MemberProgress {
    pub(crate) fn in_game(&self, game: GameKind) -> Counts {
        lock(&self.0).get(game.id()).cloned().unwrap_or_default()
    }

    /// Each game's counts are under its id.
    pub(crate) fn replace(&self, games: BTreeMap<String, Counts>) {
        *lock(&self.0) = games;
    }
}
