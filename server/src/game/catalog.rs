//! The catalog finds a game by its id, so that the layers above need name none.

use std::sync::Arc;

use hordehall_shared::games::GameKind;
use hordehall_shared::protocol::{Board, Journal, MapCard};
use tokio::sync::watch;

use super::GameDefinition;
use crate::store::CountsByGame;

/// These are the games that a server hosts.
pub struct GameCatalog {
    games: Vec<Arc<dyn GameDefinition>>,
    content_changes: watch::Receiver<()>,
}

impl GameCatalog {
    /// `content_changes` must signal whenever a game's options or maps may have changed.
    pub(crate) fn new(
        games: Vec<Arc<dyn GameDefinition>>,
        content_changes: watch::Receiver<()>,
    ) -> Self {
        Self {
            games,
            content_changes,
        }
    }

    pub fn kinds(&self) -> Vec<GameKind> {
        self.games.iter().map(|game| game.kind()).collect()
    }

    pub(crate) fn find(&self, id: &str) -> Option<Arc<dyn GameDefinition>> {
        self.games
            .iter()
            .find(|game| game.kind().id() == id)
            .cloned()
    }

    /// Returns whether any game has a role with this id.
    pub(crate) fn has_role(&self, id: &str) -> bool {
        let mut roles = self.games.iter().flat_map(|game| game.roles());
        roles.any(|role| role.label.id == id)
    }

    pub(crate) fn map_cards(&self) -> Vec<MapCard> {
        self.games
            .iter()
            .flat_map(|game| game.map_cards())
            .collect()
    }

    /// Returns a player's journal of each game that keeps one.
    pub(crate) fn journals(&self, counts: &CountsByGame) -> Vec<Journal> {
        let journals = self.games.iter().filter_map(|game| {
            let counts = counts.get(game.kind().id()).cloned().unwrap_or_default();
            game.journal(&counts)
        });
        journals.collect()
    }

    /// Names the store's boards as players are to see them. Those of earlier seasons come last.
    pub(crate) fn show_boards(&self, boards: Vec<Board>) -> Vec<Board> {
        let mut earlier = Vec::new();
        let mut current = Vec::new();
        for mut board in boards {
            let stored_title = board.mode.text.clone();
            if let Some(game) = self.find(&board.game.id) {
                board.mode = game.shown_board(&board.mode);
            }
            if board.mode.text == stored_title {
                current.push(board);
            } else {
                earlier.push(board);
            }
        }
        current.append(&mut earlier);
        current
    }

    /// The receiver signals at once, and then whenever a game's options or maps may have changed.
    pub(crate) fn watch_content(&self) -> watch::Receiver<()> {
        let mut changes = self.content_changes.clone();
        changes.mark_changed();
        changes
    }
}
