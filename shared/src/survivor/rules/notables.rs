//! Every snapshot shows the bosses and the objective's quarry, however far off, and says more of
//! the elites. This module keeps those lists up to date.

use super::Match;
use crate::survivor::snapshot::{BossView, EliteView, Pixel};

/// A snapshot has no more of each than this.
const MAX_NOTABLES: usize = 32;

/// These mirror the horde, so that a snapshot need not search it.
#[derive(Debug, Default)]
pub(super) struct Notables {
    pub bosses: Vec<BossView>,
    pub elites: Vec<EliteView>,
    pub quarry: Vec<Pixel>,
    /// The horde is searched only while it may hold one of these.
    pub is_search_needed: bool,
}

impl Match {
    pub(super) fn update_notables(&mut self) {
        let notables = &mut self.notables;
        if !notables.is_search_needed {
            return;
        }
        notables.bosses.clear();
        notables.elites.clear();
        notables.quarry.clear();

        let tuning = &self.campaign.tuning;
        let has_quarry = self.minds.all().iter().any(|mind| mind.is_quarry);
        let mut next = 0;
        while let Some(index) = self.horde.next_marked(next) {
            next = index + 1;
            let enemy = self.horde.enemy(index);
            let kind = tuning.enemy(enemy.kind);
            if !has_quarry && !kind.is_champion() {
                continue;
            }
            let at = self.horde.position(index);
            let mind = self.minds.of(enemy.id);
            if kind.boss.is_some() {
                notables.bosses.push(BossView {
                    kind: enemy.kind,
                    at: at.into(),
                    health: enemy.health,
                    max_health: enemy.max_health,
                    phase: mind.phase,
                });
            } else if !mind.traits.is_empty() {
                notables.elites.push(EliteView {
                    id: enemy.id,
                    traits: mind.traits,
                    health: enemy.health,
                    max_health: enemy.max_health,
                });
            } else if mind.is_quarry {
                notables.quarry.push(at.into());
            }
        }
        notables.put_in_order();
    }
}

impl Notables {
    /// The horde's own order changes as its enemies move.
    fn put_in_order(&mut self) {
        self.bosses.sort_by_key(|boss| (boss.kind, boss.max_health));
        self.elites.sort_unstable_by_key(|elite| elite.id);
        self.quarry.sort_unstable_by_key(|at| (at.x, at.y));
        self.bosses.truncate(MAX_NOTABLES);
        self.elites.truncate(MAX_NOTABLES);
        self.quarry.truncate(MAX_NOTABLES);
        self.is_search_needed = self.bosses.len() + self.elites.len() + self.quarry.len() > 0;
    }
}
