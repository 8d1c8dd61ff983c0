//! A hand is the state of a hero's choosing: what is on offer, and what has been used up.

use crate::survivor::build::{Deal, Prize, Tokens};
use crate::survivor::command::Picking;
use crate::survivor::ids::UpgradeId;

pub(super) const CARDS_PER_OFFER: usize = 3;

/// This counts prizes of each sort: those that the team has won, or those that a hero has used.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub(super) struct Prizes {
    pub level_ups: u16,
    pub chests: u16,
    pub relics: u16,
}

#[derive(Debug, Default, Clone)]
pub(super) struct Hand {
    /// The list is empty while no pick is due.
    pub offer: Vec<Deal>,
    /// The offer is for this prize.
    pub prize: Prize,
    pub used: Prizes,
    pub answers: u16,
    pub tokens: Tokens,
    /// These are never offered, as they are banished or the player has not unlocked them.
    pub barred: Vec<UpgradeId>,
    pub picking: Picking,
}

impl Prizes {
    pub(super) fn add(&mut self, prize: Prize) {
        let count = match prize {
            Prize::LevelUp => &mut self.level_ups,
            Prize::Chest => &mut self.chests,
            Prize::Relic => &mut self.relics,
        };
        *count = count.saturating_add(1);
    }
}

impl Hand {
    /// Returns the best of the team's prizes that this hero has yet to use.
    pub(super) fn next_prize(&self, won: Prizes) -> Option<Prize> {
        if self.used.relics < won.relics {
            Some(Prize::Relic)
        } else if self.used.chests < won.chests {
            Some(Prize::Chest)
        } else if self.used.level_ups < won.level_ups {
            Some(Prize::LevelUp)
        } else {
            None
        }
    }

    pub(super) fn owed(&self, won: Prizes) -> u16 {
        let level_ups = won.level_ups.saturating_sub(self.used.level_ups);
        let chests = won.chests.saturating_sub(self.used.chests);
        let relics = won.relics.saturating_sub(self.used.relics);
        level_ups.saturating_add(chests).saturating_add(relics)
    }

    /// Takes the offer off the table, and uses up the prize that it was for.
    pub(super) fn close_offer(&mut self) {
        self.offer.clear();
        self.used.add(self.prize);
    }

    /// Notes a change to the offer or the shop, so that no answer to the old one is obeyed.
    pub(super) fn count_answer(&mut self) {
        self.answers = self.answers.wrapping_add(1);
    }
}
