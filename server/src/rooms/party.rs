//! The party is what a room knows of its people from one game to the next: who is ready, what they
//! want to play, and who has won what.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use hordehall_shared::games::GameKind;
use hordehall_shared::protocol::{Outcome, Report, TallyRow};

use crate::ids::ConnectionId;
use crate::store::{SavedSetup, Tally};

/// Beyond this many names, those who have won least leave the tally.
const MAX_TALLIED: usize = 32;

#[derive(Default)]
pub(super) struct Party {
    pub ready: BTreeSet<ConnectionId>,
    pub suggestions: BTreeMap<ConnectionId, GameKind>,
    pub tally: Tally,
    /// This has how the room last had each other game set up, under the game's id.
    pub setups: BTreeMap<String, SavedSetup>,
}

impl Party {
    pub(super) fn forget(&mut self, id: ConnectionId) {
        self.ready.remove(&id);
        self.suggestions.remove(&id);
    }

    pub(super) fn begin_game(&mut self) {
        self.ready.clear();
        self.suggestions.clear();
        self.tally.has_present_game = false;
    }

    pub(super) fn count_result(&mut self, game: GameKind, outcome: &Outcome, reports: &[Report]) {
        let tally = &mut self.tally;
        if tally.has_present_game {
            return;
        }
        tally.has_present_game = true;
        tally.games_played = tally.games_played.saturating_add(1);

        for standing in &outcome.standings {
            let wins = tally.wins.entry(standing.name.clone()).or_default();
            if reports
                .iter()
                .any(|report| report.seat == standing.seat && report.has_won)
            {
                let count = wins.entry(game.id().into()).or_default();
                *count = count.saturating_add(1);
            }
        }
        for row in self.tally_rows().iter().skip(MAX_TALLIED) {
            self.tally.wins.remove(&row.name);
        }
    }

    pub(super) fn tally_rows(&self) -> Vec<TallyRow> {
        let mut rows = Vec::new();
        for (name, wins) in &self.tally.wins {
            rows.push(TallyRow {
                name: name.clone(),
                wins: wins.clone().into_iter().collect(),
            });
        }
        rows.sort_by_key(|row| Reverse(row.total()));
        rows
    }
}
