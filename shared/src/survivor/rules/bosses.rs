//! Every snapshot shows every living boss, however far off. This module keeps that list up to date.

use super::Match;
use crate::survivor::snapshot::BossView;

impl Match {
    /// The horde is searched only while it has a boss.
    pub(super) fn update_boss_views(&mut self) {
        if !self.bosses.is_empty() {
            self.find_bosses();
        }
    }

    /// Searches the whole horde. Whoever adds a boss must call this.
    pub(super) fn find_bosses(&mut self) {
        self.bosses.clear();
        for (at, enemy) in self.horde.iter() {
            if self.campaign.tuning.enemy(enemy.kind).boss.is_some() {
                self.bosses.push(BossView {
                    kind: enemy.kind,
                    at: at.into(),
                    health: enemy.health,
                    max_health: enemy.max_health,
                });
            }
        }
        // The horde's own order changes as its enemies move.
        self.bosses.sort_by_key(|boss| (boss.kind, boss.max_health));
    }
}
