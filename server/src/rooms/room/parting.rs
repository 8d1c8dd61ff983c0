//! A player whose game goes on without them gets it as an autosave first. So nothing that others do
//! with it afterwards can cost them their run.

use std::collections::BTreeMap;
use std::time::Duration;

use futures_util::future::join_all;
use hordehall_shared::names::PlayerName;
use tokio::task::JoinHandle;
use tokio::time::{Instant, timeout};

use super::Room;
use crate::game::Seating;
use crate::ids::GameId;
use crate::rooms::storage::UnfinishedGame;

/// Someone who keeps coming and going gets an autosave no more often than this.
const SHORTEST_INTERVAL: Duration = Duration::from_secs(10);
/// A room that closes waits this long for these autosaves. After that they go on by themselves.
const CLOSING_TIMEOUT: Duration = Duration::from_secs(5);

/// This has each player's latest autosave, under their folded name.
#[derive(Default)]
pub(super) struct Partings(BTreeMap<String, Parting>);

struct Parting {
    at: Instant,
    sitting: GameId,
    writing: JoinHandle<()>,
}

impl Partings {
    fn is_recent(&self, player: &PlayerName, now: Instant) -> bool {
        let latest = self.0.get(player.folded());
        latest.is_some_and(|latest| now < latest.at + SHORTEST_INTERVAL)
    }

    pub(super) async fn finish(&mut self) {
        let writes = self.0.values_mut().map(|parting| &mut parting.writing);
        let _ = timeout(CLOSING_TIMEOUT, join_all(writes)).await;
    }
}

impl Room {
    /// Gives the match to those who are away, just before it takes a step without them. A table
    /// needs no such thing, as a person's seat stays theirs, and a bot plays it.
    pub(super) fn autosave_for_absent(&mut self, now: Instant) {
        if !self.is_playing() || self.phase.seating() != Some(Seating::Open) {
            return;
        }
        let mut absent = self.roster.absent_holders();
        absent.retain(|name| {
            !self.roster.tenures().is_visitor(name) && !self.partings.is_recent(name, now)
        });
        self.autosave_for(absent);
    }

    pub(super) fn autosave_for_all(&mut self) {
        self.autosave_for(self.roster.holders().cloned().collect());
    }

    /// Passes over any of them who has been away since their last autosave.
    pub(super) fn autosave_for(&mut self, players: Vec<PlayerName>) {
        let Some(game) = self.unfinished_game(players) else {
            return;
        };
        let at = Instant::now();
        self.partings.0.retain(|_, parting| {
            at < parting.at + SHORTEST_INTERVAL || !parting.writing.is_finished()
        });

        for (player, writing) in self.storage.spawn_player_autosaves(game, &self.share.saves) {
            self.roster.tenures_mut().mark_autosaved(&player);
            let parting = Parting {
                at,
                sitting: self.sitting,
                writing,
            };
            // On a full disk the earlier one may still be waiting, and must not come after this.
            // One of another game has a slot of its own, and goes on.
            if let Some(earlier) = self.partings.0.insert(player.folded().into(), parting)
                && earlier.sitting == self.sitting
            {
                earlier.writing.abort();
            }
        }
    }

    /// Returns `None` unless a game is running, and one of `players` is owed it.
    pub(super) fn unfinished_game(&self, mut players: Vec<PlayerName>) -> Option<UnfinishedGame> {
        players.retain(|name| self.roster.tenures().is_owed_autosave(name));
        if players.is_empty() || !self.phase.is_running() {
            return None;
        }
        let mut bystanders = players.clone();
        bystanders.retain(|name| self.roster.tenures().has_yet_to_play(name));
        Some(UnfinishedGame {
            players,
            bystanders,
            code: self.code(),
            sitting: self.sitting,
            capture: self.capture_slot(),
        })
    }
}
