//! A trial is a copy of a match in which every hero has one weapon or relic, to see what that is
//! worth there.

use std::sync::Arc;

use crate::survivor::ids::UpgradeId;
use crate::survivor::rules::Match;
use crate::survivor::rules::attack::Side;
use crate::survivor::tuning::UpgradeKind;

impl Match {
    /// Returns a copy in which this upgrade, at this rank, takes the place of all that each hero has
    /// of its class. Nobody picks any more cards.
    pub fn with_only(&self, upgrade: UpgradeId, rank: u8) -> Option<Self> {
        let tuning = &self.campaign.tuning;
        let class = |kind: UpgradeKind<'_>| match kind {
            UpgradeKind::Weapon(_) => 0,
            UpgradeKind::Passive(_) => 1,
            UpgradeKind::Relic(_) => 2,
        };
        let (_, tried) = tuning.upgrades().find(|&(id, _)| id == upgrade)?;
        let mut copy = Self::load(Arc::clone(&self.campaign), self.save()).ok()?;

        for (hero, original) in copy.heroes.iter_mut().zip(&self.heroes) {
            hero.present = original.present;
            for (id, kind) in tuning.upgrades() {
                if class(kind) == class(tried) {
                    hero.ranks[id.index()] = 0;
                    hero.extras[id.index()] = 0;
                }
            }
            hero.ranks[upgrade.index()] = rank;
            hero.update_sheet(tuning);
            hero.stop_offers();
        }
        // The bombs and fires of the other weapons must not count for this one.
        copy.zones.retain(|zone| zone.side == Side::Horde);
        Some(copy)
    }
}
