//! Each level-up lets every hero pick one of three upgrades. An offer stays until it is answered.

use rand::Rng;

use super::Match;
use super::hero::Hero;
use super::random::{choose, choose_weighted};
use crate::games::Seat;
use crate::survivor::autopilot;
use crate::survivor::movement::Input;
use crate::survivor::tuning::{Passive, Tuning, UpgradeKind, Weapon};

pub(super) const CARDS_PER_OFFER: usize = 3;

// An upgrade is offered in proportion to its weight.
const NEW_PASSIVE_WEIGHT: u64 = 2;
const HELD_PASSIVE_WEIGHT: u64 = 3;
const NEW_WEAPON_WEIGHT: u64 = 3;
const HELD_WEAPON_WEIGHT: u64 = 4;
const FINAL_FORM_WEIGHT: u64 = 12;

/// A latecomer makes this many of the picks that it has missed. The autopilot makes the others.
const LATECOMER_PICKS: u16 = 3;
/// A latecomer also gets one of each pickup for so many level-ups that it has missed.
const LEVEL_UPS_PER_FREE_PICKUP: u16 = 5;

impl Match {
    /// Returns whether a hero has upgrades to pick from.
    pub fn has_offer(&self, seat: Seat) -> bool {
        let hero = self.heroes.get(seat.index());
        hero.is_some_and(|hero| !hero.offer.is_empty())
    }

    pub(super) fn apply_picks(&mut self, inputs: &[Input]) {
        for (hero, input) in self.heroes.iter_mut().zip(inputs) {
            if let Some(pick) = input.pick
                && pick.after == hero.picks
            {
                hero.take_card(pick.card, &self.campaign.tuning);
            }
        }
    }

    pub(super) fn make_offers(&mut self) {
        for hero in &mut self.heroes {
            hero.draw_offer_if_due(self.level_ups, &mut self.rng, &self.campaign.tuning);
        }
    }

    /// Makes a hero who has just joined about as strong as the rest of the team.
    pub(super) fn catch_up(&mut self, seat: Seat) {
        let tuning = &self.campaign.tuning;
        let hero = &mut self.heroes[seat.index()];

        for _ in 0..self.level_ups.saturating_sub(LATECOMER_PICKS) {
            hero.draw_offer_if_due(self.level_ups, &mut self.rng, tuning);
            let card = autopilot::best_card(&hero.offer, &hero.ranks, tuning.weapons.len());
            hero.take_card(card, tuning);
        }
        hero.draw_offer_if_due(self.level_ups, &mut self.rng, tuning);

        for _ in 0..self.level_ups / LEVEL_UPS_PER_FREE_PICKUP {
            for pickup in &tuning.pickups {
                hero.apply_pickup(pickup.effect, tuning);
            }
        }
    }
}

impl Hero {
    fn take_card(&mut self, card: u8, tuning: &Tuning) {
        let Some(&upgrade) = self.offer.get(usize::from(card)) else {
            return;
        };
        self.offer.clear();
        self.picks = self.picks.saturating_add(1);

        let old_max_health = self.max_health(tuning);
        let rank = &mut self.ranks[usize::from(upgrade)];
        *rank = rank.saturating_add(1);

        // More maximum health comes filled, but does not raise the fallen.
        if !self.is_down() {
            let gained = self.max_health(tuning) - old_max_health;
            self.heal(gained, tuning);
        }
    }

    fn draw_offer_if_due(&mut self, level_ups: u16, rng: &mut impl Rng, tuning: &Tuning) {
        let is_due = self.offer.is_empty() && self.picks < level_ups;
        if !is_due {
            return;
        }
        while self.offer.len() < CARDS_PER_OFFER
            && let Some(upgrade) = self.draw_card(rng, tuning)
        {
            self.offer.push(upgrade as u8);
        }
    }

    /// Draws an upgrade that is not on offer yet.
    fn draw_card(&self, rng: &mut impl Rng, tuning: &Tuning) -> Option<usize> {
        let candidates =
            (0..tuning.upgrade_count()).filter(|&upgrade| !self.offer.contains(&(upgrade as u8)));

        let weighted = candidates
            .clone()
            .map(|upgrade| (upgrade, self.offer_weight(upgrade, tuning)));
        if let Some(upgrade) = choose_weighted(rng, weighted) {
            return Some(upgrade);
        }

        // The passives that have no limit fill the offer once everything else has run out.
        let unlimited = candidates.filter(|&upgrade| match tuning.upgrade(upgrade) {
            UpgradeKind::Weapon(_) => false,
            UpgradeKind::Passive(passive) => passive.max_rank.is_none(),
        });
        choose(rng, unlimited)
    }

    /// Returns how likely an upgrade is to be offered, which is 0 if it cannot be.
    fn offer_weight(&self, upgrade: usize, tuning: &Tuning) -> u64 {
        let rank = self.ranks[upgrade];
        match tuning.upgrade(upgrade) {
            UpgradeKind::Weapon(weapon) => self.weapon_weight(weapon, rank, tuning),
            UpgradeKind::Passive(passive) => self.passive_weight(passive, rank, tuning),
        }
    }

    fn weapon_weight(&self, weapon: &Weapon, rank: u8, tuning: &Tuning) -> u64 {
        let next_rank = usize::from(rank) + 1;
        let final_rank = weapon.ranks.len();
        if next_rank > final_rank {
            0
        } else if next_rank == final_rank {
            let partner = tuning.find_upgrade(&weapon.partner);
            let has_partner = partner.is_some_and(|partner| self.ranks[partner] > 0);
            if has_partner { FINAL_FORM_WEIGHT } else { 0 }
        } else if rank > 0 {
            HELD_WEAPON_WEIGHT
        } else if self.has_free_weapon_slot(tuning) {
            NEW_WEAPON_WEIGHT
        } else {
            0
        }
    }

    fn passive_weight(&self, passive: &Passive, rank: u8, tuning: &Tuning) -> u64 {
        let Some(max_rank) = passive.max_rank else {
            return 0;
        };
        if rank >= max_rank {
            0
        } else if rank > 0 {
            HELD_PASSIVE_WEIGHT
        } else if self.has_free_passive_slot(tuning) {
            NEW_PASSIVE_WEIGHT
        } else {
            0
        }
    }

    fn has_free_weapon_slot(&self, tuning: &Tuning) -> bool {
        let ranks = &self.ranks[..tuning.weapons.len()];
        let used = ranks.iter().filter(|&&rank| rank > 0).count();
        used < usize::from(tuning.experience.weapon_slots)
    }

    fn has_free_passive_slot(&self, tuning: &Tuning) -> bool {
        let ranks = &self.ranks[tuning.weapons.len()..];
        let passives = tuning.passives.iter().zip(ranks);
        let used = passives
            .filter(|&(passive, &rank)| passive.max_rank.is_some() && rank > 0)
            .count();
        used < usize::from(tuning.experience.passive_slots)
    }
}
